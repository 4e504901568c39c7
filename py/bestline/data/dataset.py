"""The Dataset: typed columns with their units, their uncertainties and a mask by cell.

Text, workbooks, the library's arrays and formulas all make one. A point is fitted unless one of
its own cells is masked, so a gap in one column of y leaves the others whole.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

from bestline.data.points import Aside, LeftOut, Points, Source, all_left_out, as_replicates
from bestline.data.series import MOST_LINES, Cause, Labels, Mask, Omission, Series, overlaid
from bestline.exact.columns import Column, indices_without
from bestline.language.errors import InputError
from bestline.language.messages import gettext, ngettext, quoted
from bestline.language.numbers import spell


@dataclass(frozen=True)
class Dataset:
    x: Series
    ys: Sequence[Series]
    source: Source
    weights: Series | None = None
    groups: Labels | None = None
    # Of whole rows, such as those that fail a filter.
    mask: Mask = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_column_count(len(self.ys))

    def __len__(self) -> int:
        return len(self.x)

    def omissions_of(self, y: Series) -> dict[int, Omission]:
        """The rows that give no point for a column of y, and why."""
        columns = (self.x, y, self.x.sigma, y.sigma, self.weights, self.groups)
        return overlaid(self.mask, *(each.mask for each in columns if each is not None))

    @cached_property
    def omissions(self) -> list[dict[int, Omission]]:
        return list(map(self.omissions_of, self.ys))

    def why_unused(self, row: int) -> Omission | None:
        """Why a row gives no point at all. None if any column of y has a point in it."""
        return self.omissions[0][row] if all(row in each for each in self.omissions) else None

    def name_row(self, row: int) -> str:
        """The row's label, x and all of its readings, as they were typed."""
        return self.source.namer(row, range(len(self.ys))) if self.source.namer else ""

    def name_cell(self, row: int, column: int | None) -> str:
        """As `name_row`, but with only the reading in this column, if it is one of y."""
        if not (self.source.namer and column and column in self.source.y_positions):
            return self.name_row(row)
        return self.source.namer(row, [self.source.y_positions.index(column)])

    @cached_property
    def description(self) -> str:
        """'Tab-separated, decimal comma, 48 of 50 rows used'."""
        return ", ".join([*self.source.conventions, self.rows_used])

    @cached_property
    def rows_used(self) -> str:
        """'48 of 50 rows used, where Site is A'."""
        unused = set(self.omissions[0]).intersection(*self.omissions[1:])
        count = ngettext("{count} row used", "{count} rows used", len(self))
        if unused:
            count = ngettext(
                "{used} of {count} row used",
                "{used} of {count} rows used",
                len(self),
                used=len(self) - len(unused),
            )
        if not self.source.condition:
            return count
        return ", ".join([count, gettext("where {condition}", condition=self.source.condition)])

    @cached_property
    def columns(self) -> list[Points]:
        """The points of each column of y."""
        columns = list(map(self._points, range(len(self.ys))))
        if len(columns) == 1:
            return columns
        ends = [end for each in columns if len(each) for end in (each.x.low, each.x.high)]
        span = max(ends) - min(ends) if ends else None
        titles = Counter(y.title for y in self.ys)
        return [
            replace(
                points,
                heading=f"{y.title} ({spell(number)})" if titles[y.title] > 1 else y.title,
                whole_span=span,
            )
            for number, (points, y) in enumerate(zip(columns, self.ys, strict=True), 1)
        ]

    def lines(self, are_replicates: bool) -> tuple[list[Points], Sequence[LeftOut]]:
        """The points of each line, by column and by group, and all that is left out of any."""
        whole = self.columns
        if are_replicates and len(whole) > 1:
            whole = [as_replicates(whole)]
        left_out = all_left_out(whole) if len(whole) > 1 else whole[0].left_out
        if self.groups is None:
            return whole, left_out
        # A total's label names no group.
        parts = [
            part
            for each in whole
            for part in each.by_label(self.groups)
            if len(part) or any(item.cause is not Cause.SET_ASIDE for item in part.left_out)
        ]
        if not parts:
            title = quoted(self.groups.title)
            raise InputError(
                gettext("No row that can be fitted has a value under {column}.", column=title)
            )
        return parts, left_out

    def _points(self, index: int) -> Points:
        x, y, omitted = self.x, self.ys[index], self.omissions[index]
        rows = indices_without(len(self), omitted)
        by_cause: dict[Cause, list[int]] = defaultdict(list)
        for row, omission in omitted.items():
            by_cause[omission.cause].append(row)
        # Rows that fail a filter are simply other data.
        by_cause.pop(Cause.FILTERED, None)
        listed = sorted(chain(*by_cause.values()))
        left_out = _LeftOutRows(listed, omitted, y.mask, self.source, index)
        aside = sorted(chain(*(each for cause, each in by_cause.items() if cause.is_chosen)))
        columns = (x, y, x.sigma, y.sigma, self.weights)
        formulas = {place: text for c in columns if c for place, text in c.formulas.items()}

        def used(series: Series) -> Column:
            return series.values.take(rows) if omitted else series.values

        return Points(
            used(x),
            used(y),
            sigma_x=None if x.sigma is None else used(x.sigma),
            sigma_y=None if y.sigma is None else used(y.sigma),
            weights=None if self.weights is None else used(self.weights),
            common_sigma=y.common_sigma,
            x_variable=x.variable,
            y_variable=y.variable,
            rows=rows,
            left_out=left_out,
            aside=Aside(x.values.take(aside), y.values.take(aside), aside, [index] * len(aside)),
            source=self.source,
            description=self.description,
            formulas=[formulas[place] for place in sorted(formulas)],
            y_columns=(index,),
        )


@dataclass(frozen=True, eq=False)
class _LeftOutRows(Sequence[LeftOut]):
    """Each is made when it is read, since a range may leave out most of a million rows."""

    rows: Sequence[int]
    omitted: Mask
    y_mask: Mask
    source: Source
    y_index: int

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        rows = self.rows[index]
        return list(map(self._of_row, rows)) if isinstance(index, slice) else self._of_row(rows)

    def __iter__(self) -> Iterator[LeftOut]:
        return map(self._of_row, self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def _of_row(self, row: int) -> LeftOut:
        cause, reason, line = omission = self.omitted[row]
        is_alone = self.y_mask.get(row) is omission and cause is Cause.EXCLUDED
        column = self.source.y_positions[self.y_index] if is_alone else None
        return LeftOut(row, line or self.source.lines[row], reason, cause, column)


def check_column_count(count: int) -> None:
    if count > MOST_LINES:
        raise InputError(
            gettext(
                "There are {count} columns of y. The limit is {limit}.",
                count=count,
                limit=MOST_LINES,
            )
        )
