"""The columns that `fit` can be given by name: its sequences, `data`, and those of `column`."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from bestline.errors import InputError, quoted
from bestline.library.options import is_many
from bestline.library.series import Series, check_lengths, name_of, read_series
from bestline.reading.formulas.computed import Computed
from bestline.reading.formulas.inputs import Input
from bestline.reading.formulas.names import column_of, column_scope
from bestline.reading.formulas.table import compute
from bestline.reading.values.number_column import Numbers
from bestline.reading.values.units import split_heading
from bestline.settings import Selection


class NamedColumns:
    def __init__(self, own: Mapping[str, Any], data: Any, selection: Selection) -> None:
        if not (data is None or isinstance(data, Mapping) or hasattr(data, "columns")):
            raise InputError("data must be a data frame, or a dict of sequences.")
        self._given = {} if data is None else {str(name): each for name, each in data.items()}
        # A Series answers to its own name too, unless that is the other's letter.
        self._given = {name_of(each) or role: each for role, each in own.items()} | self._given
        self._given |= own
        self._titles = list(self._given)
        self._read: dict[str, Series] = {}
        self._used: set[int] = set()
        self._computed = self._compute(selection) if selection.formulas and self._given else {}
        self._titles += [each.variable.label for each in self._computed.values()]

    def find(self, name: str, role: str) -> Any:
        """As an uncertainty, a formula with a ± in it gives that."""
        scope = column_scope(self._titles, [split_heading(title)[0] for title in self._titles])
        if not (key := str(scope.find(name))).startswith("#"):
            raise InputError(f"In {role}, {scope.unknown(name)}")
        column = column_of(key)
        if (computed := self._computed.get(column)) is None:
            return self._given[self._titles[column]] if role == "group" else self._series(column)
        is_sigma = role.startswith("sigma")
        if is_sigma and column in self._used and not computed.has_spread:
            raise computed.definition.refusal("it has no ±, and so no uncertainty to give")
        self._used |= {column}
        numbers = computed.sigmas if is_sigma and computed.has_spread else computed.values
        return Series(numbers.column, numbers.faults, computed.variable.label)

    def require_all_used(self) -> None:
        """Or the caller would get another line than the one that was meant."""
        needed = self._used.union(*(each.needs for each in self._computed.values()))
        for column in self._computed.keys() - needed:
            name = self._computed[column].variable.name
            raise InputError(f"Nothing uses the column {quoted(name)}. To fit it, pass y={name!r}.")

    def _compute(self, selection: Selection) -> dict[int, Computed]:
        first = next(iter(self._given.values()))
        count = len(first) if is_many(first) else 0
        computed = compute(selection, self._titles, self._input, count)
        if self._read and check_lengths(self._read) != count:
            raise InputError("The columns must all have one length.")
        for each in computed.values():
            if each.problem:
                raise each.problem
        return computed

    def _series(self, column: int) -> Series:
        title = self._titles[column]
        if title not in self._read:
            self._read[title] = replace(read_series(title, self._given[title]), name=title)
        return self._read[title]

    def _input(self, column: int) -> Input:
        series = self._series(column)
        numbers = series.column.minus(self._first_date()) if _has_dates(series) else series.column
        variable = replace(series.variable(self._titles[column]), calendar=None)
        return Input(Numbers(numbers, dict.fromkeys(series.missing, "it is missing")), variable)

    def _first_date(self) -> Fraction:
        """Every column counts from one day, so that one date can be taken from another."""
        first = next(filter(_has_dates, self._read.values()))
        calendar = first.from_earliest(first.missing.keys()).calendar
        return calendar.origin if calendar else Fraction(0)


def _has_dates(series: Series) -> bool:
    return bool(series.calendar and not series.calendar.is_duration)
