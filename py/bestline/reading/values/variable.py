"""What x or y is called, and how its values are typed."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bestline.errors import InputError, quoted
from bestline.exact import Column
from bestline.expressions.arithmetic import DomainError
from bestline.expressions.expression import Expression
from bestline.fitting.transforms import Transform
from bestline.reading.values.calendar import Calendar
from bestline.reading.values.numbers import form_of, read_number
from bestline.reading.values.units import is_known_unit, unit_key

_BETWEEN_READINGS = re.compile(r"\s*;\s*|,?\s+")


class Origin(NamedTuple):
    """The one column that another is computed from, and the formula, in v."""

    raw: "Variable"
    formula: Expression

    def carry(self, value: Fraction) -> Fraction:
        """Exactly as a cell of that column is. May raise DomainError."""
        from bestline.expressions.evaluation import values_of
        from bestline.expressions.uncertainty import Uncertain

        column, faults = values_of(Uncertain(self.formula.tree), {"v": Column.of([value])}, 1)
        if faults:
            raise DomainError(faults[0])
        return column[0]


@dataclass(frozen=True)
class Variable:
    name: str
    unit: str = ""
    # As on an axis: the heading as it was typed.
    label: str = ""
    mark: str | None = None
    calendar: Calendar | None = None
    # The characters with which the column groups thousands.
    grouping: str = ""
    origin: Origin | None = None

    def read(self, typed: str, purpose: str) -> Fraction:
        """A value that the user typed in an option, read as this column's cells are."""
        try:
            return self._read(typed.strip())
        except InputError as error:
            raise InputError(f"{purpose}: {error}.") from None

    def read_end(self, typed: str, purpose: str) -> Fraction:
        """The end of a range, which takes in all of a year or a month."""
        start = self.read(typed, purpose)
        return start + self.calendar.span_of(typed.strip(), start) if self.calendar else start

    def read_all(self, typed: str, purpose: str) -> list[Fraction]:
        """Replicate readings, between spaces or semicolons."""
        if " " in self.grouping and ";" not in typed and re.search(r"\d \d{3}(?![\d])", typed):
            raise InputError(
                f"{purpose}: {quoted(typed)} could be one reading or several, as the data groups "
                "thousands with spaces. Put semicolons between readings, or leave the spaces out."
            )
        readings: list[str] = []
        by_semicolons = " " in self.grouping and ";" in typed
        for piece in typed.split(";") if by_semicolons else _BETWEEN_READINGS.split(typed.strip()):
            if readings and self.unit and unit_key(piece) == unit_key(self.unit):
                readings[-1] += f" {piece}"
            elif piece:
                readings.append(piece)
        for reading in filter(self._could_be_several, readings):
            # Whoever parts readings with spaces means a comma inside each as its decimal mark.
            if len(readings) > 1 and all(each.count(",") == 1 for each in readings):
                break
            raise InputError(
                f"{purpose}: {quoted(reading)} could be one reading or several. Put spaces between "
                "readings, and write each as the data does."
            )
        return [self.read(reading, purpose) for reading in readings]

    def _could_be_several(self, typed: str) -> bool:
        if "," not in typed or typed.lstrip("-−").startswith("0,"):
            return False
        form = form_of(typed.strip())
        if form is None:
            return True
        if self.mark == "comma" and "comma" in form.decimals:
            return False
        return "," not in self.grouping or "point" not in form.decimals

    def _read(self, typed: str) -> Fraction:
        if self.calendar and (days := self.calendar.read(typed)) is not None:
            return days
        form = form_of(typed)
        if form is None:
            raise InputError(f"{quoted(typed)} is not a number")
        unit = form.unit_in(typed)
        if unit and unit_key(unit) != unit_key(self.unit):
            problem = "is in another unit" if is_known_unit(unit) else "is not a number"
            raise InputError(f"{quoted(typed)} {problem}")
        if " " in typed[form.mantissa] and " " not in self.grouping:
            raise InputError(
                f"{quoted(typed)} could be one number or two. Leave the space out, or give one "
                "value at a time"
            )
        # The page writes its own numbers with a point, and people copy them.
        settled = self.mark or ("point" if "." in typed else None)
        if form.ambiguous and (not settled or ("." in typed and settled == "comma")):
            raise InputError(
                f"{quoted(typed)} could have a decimal or a thousands mark. "
                "Leave the mark out, or add a zero at the end"
            )
        return read_number(typed, settled or "point")

    def through(self, transform: Transform) -> "Variable":
        """As it is fitted: T (s) squared is T² (s²), and its logarithm is ln (T / s)."""
        if transform.is_identity:
            return self
        from bestline.expressions.units import parse_unit, written

        name, unit = transform.label(self.name), written(transform.unit(parse_unit(self.unit)))
        label = f"{name} ({unit})" if unit else name
        if transform.log_base and self.unit and not transform.is_in_kelvin:
            own = written(parse_unit(self.unit)) if self.unit.startswith("1/") else self.unit
            divisor = f"({own})" if re.search("[/ ·]", own) else own
            label = transform.label(f"{self.name} / {divisor}")
        return Variable(name, unit, label, self.mark, grouping=self.grouping)

    def plain(self) -> "Variable":
        """For typed numbers that share this column's decimal mark but not its unit."""
        return Variable(self.name, mark=self.mark, grouping=self.grouping)
