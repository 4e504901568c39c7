"""One sequence -> an exact column."""

from collections.abc import Mapping, MappingView, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from bestline.errors import InputError
from bestline.exact import Column
from bestline.library.options import is_many
from bestline.library.times import duration_in_days, is_duration, is_moment, moment_in_days
from bestline.library.values import native, ratio
from bestline.reading.limits import check_rows
from bestline.reading.values.calendar import Calendar
from bestline.reading.values.units import split_heading
from bestline.reading.values.variable import Variable


@dataclass(frozen=True)
class Series:
    # Zero in the rows that are missing.
    column: Column
    # Those rows, each with its reason if there is more to say.
    missing: Mapping[int, str]
    name: str | None
    calendar: Calendar | None = None

    def variable(self, heading: str) -> Variable:
        name, unit = split_heading(heading)
        return Variable(name, "days" if self.calendar else unit, heading, calendar=self.calendar)

    def from_earliest(self, skipped: Set[int]) -> "Series":
        """Dates count from the first that is used. Numbers and durations stay as they are."""
        if not self.calendar or self.calendar.is_duration:
            return self
        present = (n for row, n in enumerate(self.column.numerators) if row not in skipped)
        origin = Fraction(min(present, default=0), self.column.denominator)
        calendar = replace(self.calendar, origin=origin)
        return replace(self, column=self.column.minus(origin), calendar=calendar)


def read_series(role: str, sequence: Any) -> Series:
    if isinstance(sequence, Series):
        return sequence
    is_unordered = isinstance(sequence, Mapping | Set) and not isinstance(sequence, MappingView)
    if not is_many(sequence) or getattr(sequence, "ndim", 1) != 1 or is_unordered:
        raise InputError(f"{role} must be a flat sequence of numbers, such as a list or an array.")
    # pandas' Series is read through its array, or it would widen a float32 and spoil its decimal.
    values = list(map(native, getattr(sequence, "array", sequence)))
    check_rows(len(values))
    first = next((value for value in values if value is not None), None)
    convert, calendar = ratio, None
    if is_duration(first) and role != "weights":
        convert, calendar = duration_in_days, Calendar(None, None, is_duration=True)
    elif is_moment(first) and role not in ("weights", "sigma_x", "sigma_y"):
        convert, calendar = moment_in_days, Calendar(None, None)
    tops, bottoms = [], []
    for row, value in enumerate(values, 1):
        try:
            top, bottom = (0, 1) if value is None else convert(value)
        except InputError as error:
            raise InputError(f"On row {row} of {role}, {error}.") from None
        tops.append(top)
        bottoms.append(bottom)
    missing = {row: "" for row, value in enumerate(values) if value is None}
    return Series(Column.of_ratios(tops, bottoms), missing, name_of(sequence), calendar)


def name_of(sequence: Any) -> str | None:
    name = getattr(sequence, "name", None)
    return name if isinstance(name, str) else None


def check_lengths(series: Mapping[str, Series]) -> int:
    (first, count), *others = ((name, len(each.column)) for name, each in series.items())
    for name, own in others:
        if own != count:
            raise InputError(f"{first} has {count:,} values, and {name} has {own:,}.")
    return count


def kept(values: Any) -> Any:
    """An iterator becomes a list, so that it can be read again."""
    return list(values) if is_many(values) and iter(values) is values else values
