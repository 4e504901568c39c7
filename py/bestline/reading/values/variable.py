"""What x or y is called, and how its values are typed."""

from dataclasses import dataclass
from fractions import Fraction

from bestline.errors import InputError, quoted
from bestline.reading.values.date_column import Calendar, is_moment
from bestline.reading.values.numbers import form_of, read_number
from bestline.reading.values.units import is_known_unit, unit_key


@dataclass(frozen=True)
class Variable:
    name: str
    unit: str = ""
    # As on an axis: the heading as it was typed.
    label: str = ""
    mark: str | None = None
    calendar: Calendar | None = None

    def read(self, typed: str, purpose: str) -> Fraction:
        """A value that the user typed in an option, read as this column's cells are."""
        typed = typed.strip()
        try:
            if self.calendar and is_moment(typed):
                return self.calendar.read(typed)
            form = form_of(typed)
            unit = form.unit_in(typed) if form else ""
            if unit and unit_key(unit) != unit_key(self.unit):
                problem = "is in another unit" if is_known_unit(unit) else "is not a number"
                raise InputError(f"{quoted(typed)} {problem}")
            # The page writes its own numbers with a point, and people copy them.
            settled = self.mark or ("point" if "." in typed else None)
            if form and form.ambiguous and (not settled or ("." in typed and settled == "comma")):
                raise InputError(
                    f"{quoted(typed)} could have a decimal or a thousands mark. "
                    "Leave the mark out, or add a zero at the end"
                )
            return read_number(typed, settled or "point")
        except InputError as error:
            raise InputError(f"{purpose}: {error}.") from None

    def plain(self) -> "Variable":
        """For typed numbers that share this column's decimal mark but not its unit."""
        return Variable(self.name, mark=self.mark)
