"""Rows of totals, means and the like. They are known by their numbers, and so in any language."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist, inf, prod, sqrt
from operator import sub

from bestline.data.series import Series
from bestline.reading.headings import is_total, says_total
from bestline.reading.shapes import shape_of
from bestline.reading.table import Table
from bestline.reading.values.cells import is_word, rough_values
from bestline.reading.values.dates import are_month_names
from bestline.reading.values.numbers import form_of

# Subtotals are looked for in this many last rows, and other statistics in this many.
_ROWS_SUMMED, _FOOT = 5_000, 8
# The odds of agreeing by chance below which a row is set aside: with a label unlike the others,
# at the foot, and in the midst of the table. Below the last, the choice is only offered.
_IF_APART, _AT_FOOT, _IN_MIDST, _WORTH_OFFERING = 1 / 5, 1 / 300, 1 / 1_500, 1 / 30


@dataclass
class _Tally:
    """The values of one column so far. A long column's first ones are only summed."""

    total: float = 0
    count: int = 0
    values: list[float] = field(default_factory=list)

    def add(self, value: float) -> None:
        self.total, self.count = self.total + value, self.count + 1
        self.values.append(value)

    def adds_up_to(self, value: float | None) -> bool:
        return value is not None and abs(value - self.total) <= 1e-11 * abs(value)

    def is_near_mean(self, value: float | None) -> bool:
        """Whether a value is within 5% of a short run's mean: a quick first test."""
        return (
            self.count <= 10 * _FOOT
            and abs((value or 0) * self.count - self.total) <= abs(self.total) / 20
        )

    def statistics(self) -> dict[str, float]:
        ordered, mean = sorted(self.values), self.total / self.count
        if not 1 < len(ordered) == self.count:
            return {"sum": self.total, "mean": mean}
        sd, middle = dist(ordered, [mean] * self.count) / sqrt(self.count - 1), self.count // 2
        return {
            "sum": self.total,
            "mean": mean,
            "sd": sd,
            "population sd": sd * sqrt(1 - 1 / self.count),
            "se": sd / sqrt(self.count),
            "variance": sd * sd,
            "cv": 100 * sd / (mean or inf),
            "min": ordered[0],
            "max": ordered[-1],
            "range": ordered[-1] - ordered[0],
            "median": (ordered[middle] + ordered[~middle]) / 2,
            "count": self.count,
        }

    def chances(self, value: float, unit: float, is_labelled: bool) -> dict[str, float]:
        """Each statistic that a value matches to its last digit, `unit`, and the odds of that."""
        if self.count < 2:
            return {}
        spread = max(self.values, default=0) - min(self.values, default=0)
        found = {}
        for name, statistic in self.statistics().items():
            slack = 0.51 * unit
            if is_labelled:
                # The values may have been rounded since they were summed.
                slack = slack * sqrt(self.count) if name == "sum" else slack + spread / 400
            room = abs(value) if name == "sum" else spread
            if (miss := abs(value - statistic)) <= slack:
                # A point may well repeat the lowest or the highest.
                least = 1 / self.count if name in ("min", "max") else 0
                found[name] = min(1, max(least, (2 * miss + unit) / (room or unit)))
        return found


class Summaries:
    """Finds the rows that are sums, means or other statistics of the rows above them."""

    def __init__(
        self, table: Table, fitted: Mapping[int, Series], unusable: Collection[int]
    ) -> None:
        self._table, self._fitted, self._unusable = table, fitted, unusable
        self._count, width = len(table.body), len(table.own_headings)
        self._label_columns = sorted({*range(min(4, width)), width - 1} - fitted.keys())
        self._lines = table.body.lines(0)
        self._known: dict[int, list[float | None]] = {}
        self.likely: list[int] = []
        # Those that may as well add up by chance.
        self.possible: list[int] = []
        self._search()

    def label(self, row: int) -> str:
        """The row's first cell that is a word, other than one that runs down its column."""
        cell, peers = self._table.body.cell, (int(row == 0) % self._count, (row - 1) % self._count)
        columns = sorted({*self._label_columns, *self._fitted})
        own = (cell(row, c) for c in columns if any(cell(r, c) != cell(row, c) for r in peers))
        return next(filter(is_word, own), "")

    def _search(self) -> None:
        # Only a label or a blank line can mark a subtotal.
        is_bare = not self._label_columns and self._lines[-1] - self._lines[0] < self._count
        start = max(0, self._count - (10 * _FOOT if is_bare else _ROWS_SUMMED))
        whole = [self._tally_above(start, series) for series in self._fitted.values()]
        part = last_run = [_Tally() for _ in whole]
        for row in range(start, self._count):
            if row >= self._count - _FOOT and self._begins_foot(row, whole):
                self.likely += range(row, self._count)
                break
            # Straight after a subtotal, a row may be the mean of the same run.
            run = last_run if self.likely[-1:] == [row - 1] else part
            if self._is_subtotal(row, run) or self._is_subtotal(row, whole):
                self.likely.append(row)
                part, last_run = [_Tally() for _ in whole], run
                continue
            for own, every, value in zip(part, whole, self._values(row), strict=True):
                if value is not None:
                    own.add(value)
                    every.add(value)
        if not start and self._is_top_total(whole):
            self.likely.insert(0, 0)

    @staticmethod
    def _tally_above(row: int, series: Series) -> _Tally:
        gaps = sum(each < row and not series.has_value(each) for each in series.mask)
        return _Tally(float(series.values.take(range(row)).total), row - gaps)

    def _values(self, row: int) -> list[float | None]:
        if row not in self._known:
            self._known[row] = [
                s.values.numerators[row] / s.values.denominator if s.has_value(row) else None
                for s in self._fitted.values()
            ]
        return self._known[row]

    def _chances_by_column(self, row: int, tallies: Sequence[_Tally]) -> Iterator[dict[str, float]]:
        is_labelled = bool(self.label(row))
        for column, value, tally in zip(self._fitted, self._values(row), tallies, strict=True):
            if value is None:
                yield {}
            else:
                yield tally.chances(value, self._last_digit(row, column, value), is_labelled)

    def _chances(self, row: int, tallies: Sequence[_Tally]) -> dict[str, float]:
        """Each statistic that the row matches in every column, and the odds of that."""
        columns = self._chances_by_column(row, tallies)
        shared = next(columns, {})
        while shared and (column := next(columns, None)) is not None:
            shared = {name: odds * column[name] for name, odds in shared.items() if name in column}
        return shared

    def _last_digit(self, row: int, column: int, value: float) -> float:
        """What 1 in the last place of a cell is worth."""
        cell = self._table.body.cell(row, column)
        form = form_of(shape_of(cell))
        digits = re.sub(r"\D", "", cell[form.mantissa]).lstrip("0")[:14] if form else ""
        if digits and value:
            return abs(value) / int(digits)
        return 1 / self._fitted[column].values.denominator

    def _begins_foot(self, row: int, whole: Sequence[_Tally]) -> bool:
        """Whether this row, and every one below it, is about the points and not one of them."""
        below = [r for r in range(row + 1, self._count) if r not in self._unusable]
        is_end = all(self._chances(r, whole) or self._stands_apart(r, row) for r in below)
        later = (self._chances(r, whole) for r in below)
        if is_end and row > 1 and is_total(self.label(row)):
            return True
        if row in self._unusable or not whole or self._is_next_x(row):
            return False
        if is_end and (says_total(self.label(row)) or self._stands_apart(row, row)):
            return self._is_marked_foot(row, whole, any(later))
        if self._is_labelled_in_turn(row):
            return False
        if is_end:
            return self._is_unmarked_foot(row, whole, prod(map(_as_any_statistic, later)))
        # Whatever follows an unmistakable mean is working.
        is_mean = self._chances(row, whole).get("mean", inf) < _AT_FOOT**2
        return is_mean and whole[0].count > 3 and bool(self.label(row))

    def _is_marked_foot(self, row: int, whole: Sequence[_Tally], has_more: bool) -> bool:
        """Whether a row that a label or a gap sets apart begins the foot. Weak odds do."""
        own, label = self._chances(row, whole), self.label(row)
        if _as_sum_or_mean(own) < _IF_APART or (own and has_more):
            return True
        if self._best_sum(row, whole) < (inf if says_total(label) else _WORTH_OFFERING):
            return True
        if label and any(
            self._has_odd_label(row, row, column) for column in self._label_columns[:1]
        ):
            self.possible.append(row)
        return False

    def _is_unmarked_foot(self, row: int, whole: Sequence[_Tally], later: float) -> bool:
        """Whether the numbers alone show a foot. `later` is the odds for the rows below."""
        own, label, count = self._chances(row, whole), self.label(row), whole[0].count
        chance = _as_sum_or_mean(own)
        if label and own and later < 1:
            chance = min(chance, _as_any_statistic(own))
        is_telling = count > (2 if label else 3) and len(whole) > 1 and not _are_collinear(whole)
        if is_telling and chance * later < _AT_FOOT:
            return True
        if label and self._best_sum(row, whole) < _IN_MIDST:
            return True
        if count > 2 and own.get("sum", inf) < _WORTH_OFFERING:
            self.possible.append(row)
        return False

    def _best_sum(self, row: int, whole: Sequence[_Tally]) -> float:
        """The least odds for a sum in any one column, since another may hold a mean."""
        chances = (each.get("sum", inf) for each in self._chances_by_column(row, whole))
        return min(chances) if whole[0].count > 2 else inf

    def _is_subtotal(self, row: int, tallies: Sequence[_Tally]) -> bool:
        if row in self._unusable or not tallies or tallies[0].count < 2:
            return False
        values = self._values(row)
        # The first column nearly always settles it.
        is_sum = tallies[0].adds_up_to(values[0]) and all(map(_Tally.adds_up_to, tallies, values))
        if not (is_sum or (self._label_columns and tallies[0].is_near_mean(values[0]))):
            return False
        chance = self._chances(row, tallies).get("sum" if is_sum else "mean", inf)
        if chance == inf or self._is_next_x(row):
            return False
        if self._stands_apart(row, row):
            return chance < (_IF_APART if is_sum else _WORTH_OFFERING)
        is_telling = len(tallies) > 1 and (tallies[0].count > 2 or not _are_in_proportion(tallies))
        is_sure_sum = is_sum and is_telling and chance < _IN_MIDST
        return is_sure_sum and bool(self.label(row)) and not self._is_labelled_in_turn(row)

    def _is_top_total(self, whole: Sequence[_Tally]) -> bool:
        if self._count < 5 or 0 in self._unusable or not self.label(0):
            return False
        pairs = zip(whole, self._values(0), strict=True)
        below = [_Tally(tally.total - (value or 0), tally.count - 1) for tally, value in pairs]
        agreeing = [each["sum"] for each in self._chances_by_column(0, below) if "sum" in each]
        is_named = is_total(self.label(0)) and bool(agreeing)
        return is_named or (len(agreeing) > 1 and prod(agreeing) < _IN_MIDST)

    def _is_next_x(self, row: int) -> bool:
        """Whether x only goes on as before, as the 3 after 1 and 2 does, though their sum."""
        if row < 2 or not self._fitted:
            return False
        column, series = next(iter(self._fitted.items()))
        a, b, own, *later = series.values.numerators[row - 2 : row + 2]
        has_later = later and row + 1 not in self._unusable
        is_next = a < b < own < later[0] if has_later else own - b == b - a
        is_labelled = any(
            c < column and self._has_odd_label(row, row, c) for c in self._label_columns
        )
        return is_next and not is_labelled and row - 1 not in self.likely[-1:]

    def _stands_apart(self, row: int, foot: int) -> bool:
        """Whether a gap or its label sets a row apart from the points above `foot`."""
        a, b, own = self._lines[foot - 2 : foot + 1] if foot > 1 else (0, 0, 0)
        is_below_gap = row == foot and own - b > b - a > 0
        return is_below_gap or any(
            self._has_odd_label(row, foot, column) for column in self._label_columns
        )

    def _is_labelled_in_turn(self, row: int) -> bool:
        """Whether the label continues a series: D after B and C, or P4 after P3."""
        cells = [
            self._table.body.cell(r, c)
            for c in self._label_columns[:1]
            for r in range(max(0, row - 2), row + 1)
        ]
        if (patterns := set(map(_pattern, cells))) == {"number"}:
            return len({b - a for a, b in pairwise(rough_values(cells))}) == 1
        return len(patterns) == 1 and patterns.isdisjoint(("word", ""))

    def _has_odd_label(self, row: int, foot: int, column: int) -> bool:
        """Whether a label breaks the pattern above `foot`, as Mean does below A, B, C."""
        above = [r for r in range(max(0, foot - 6), foot) if r not in self.likely]
        usual = {_pattern(self._table.body.cell(r, column)) for r in above}
        own = _pattern(self._table.body.cell(row, column))
        return len(above) > 1 and len(usual) == 1 and own not in usual and own != "number"


def _as_sum_or_mean(chances: Mapping[str, float]) -> float:
    return min(chances.get("sum", inf), chances.get("mean", inf))


def _as_any_statistic(chances: Mapping[str, float]) -> float:
    """The odds that a row agrees so well with one of the ten or so statistics."""
    return min(1, 10 * min(chances.values(), default=1))


def _pattern(label: str) -> str:
    """The kind of label that this is: "number", "month", "word", "letter", or "a9" for P4."""
    if form_of(label):
        return "number"
    if re.search(r"\d", label):
        return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "9", label))
    if are_month_names([label]):
        return "month"
    return "word" if len(label) > 1 else "letter" if label.isalpha() else label


def _are_collinear(tallies: Sequence[_Tally]) -> bool:
    """Whether the points are on a perfect line, where the middle one is also the mean."""
    moved = [_Tally(values=[*map(sub, each.values[1:], each.values)]) for each in tallies]
    return _are_in_proportion(moved)


def _are_in_proportion(tallies: Sequence[_Tally]) -> bool:
    x, y = tallies[0].values, tallies[-1].values
    crossed = ((a * y[0], b * x[0]) for a, b in zip(x, y, strict=False))
    return all(abs(one - other) <= 1e-9 * abs(one) for one, other in crossed)
