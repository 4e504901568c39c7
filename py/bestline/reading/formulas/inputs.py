"""The text's columns as formulas take them. Each is read once, when it is first needed."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from bestline.exact import Column
from bestline.reading.selection.columns import Roles, has_spread
from bestline.reading.selection.kinds import Kind, Profile, profile_columns
from bestline.reading.selection.roles import read_axis, read_uncertainty
from bestline.reading.table import Table
from bestline.reading.values.calendar import Calendar
from bestline.reading.values.number_column import Numbers
from bestline.reading.values.variable import Variable
from bestline.settings import Selection

_SECONDS_A_DAY = 86_400


@dataclass(frozen=True)
class Input:
    numbers: Numbers
    variable: Variable
    # The uncertainties of cells such as 2.5 ± 0.1.
    spread: Numbers | None = None
    # How its dates or times became numbers.
    note: str = ""


class Inputs:
    def __init__(self, table: Table, selection: Selection) -> None:
        self.table, self._selection = table, replace(selection, x_name=None, y_name=None)
        self._read: dict[int, Input] = {}

    def __getitem__(self, column: int) -> Input:
        if column not in self._read:
            self._read[column] = self._input(column)
        return self._read[column]

    @cached_property
    def _profiles(self) -> list[Profile]:
        return profile_columns(self.table, self._selection.dates)

    def _axis(self, column: int) -> tuple[Numbers, Variable]:
        alone = Roles(column, column, None, None, None)
        return read_axis(self.table, self._profiles, alone, "y", self._selection)

    def _input(self, column: int) -> Input:
        numbers, variable = self._axis(column)
        if variable.calendar:
            return self._as_numbers(numbers, variable, variable.calendar)
        if not has_spread(self.table, column):
            return Input(numbers, variable)
        spread = read_uncertainty(self.table, column, numbers.column, variable, self._selection)
        return Input(numbers, variable, spread)

    def _as_numbers(self, days: Numbers, variable: Variable, calendar: Calendar) -> Input:
        if calendar.is_duration or not replace(calendar, origin=days.column.high).has_dates:
            counts = [n * _SECONDS_A_DAY for n in days.column.numerators]
            column, unit = Column(counts, days.column.denominator), "s"
            note = f"{variable.name} counts in seconds."
        else:
            origin = self._first_date
            column, unit = days.column.minus(origin), "days"
            note = f"{variable.name} counts days from {replace(calendar, origin=origin).start}."
        plain = replace(variable, unit=unit, calendar=None)
        return Input(replace(days, column=column), plain, note=note)

    @cached_property
    def _first_date(self) -> Fraction:
        """Every column counts from one day, so that one date can be taken from another."""
        dated = (self._axis(c) for c, p in enumerate(self._profiles) if p.kind is Kind.DATE)
        days = next(numbers for numbers, variable in dated if variable.calendar)
        usable = (n for row, n in enumerate(days.column.numerators) if row not in days.faults)
        return Fraction(min(usable, default=0), days.column.denominator)
