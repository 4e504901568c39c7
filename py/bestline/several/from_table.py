"""A table -> its lines: one for each column of y, joined if they are repeats, divided by group."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bestline.errors import InputError, quoted
from bestline.line import Line
from bestline.reading.headings import may_be_uncertainty
from bestline.reading.selection.columns import find_column, has_spread
from bestline.reading.selection.labels import MOST_LINES, Labels
from bestline.reading.selection.points import Points, select_points
from bestline.reading.selection.suggestions import repeat_columns
from bestline.reading.table import Table
from bestline.settings import ROW_NUMBER, Selection
from bestline.several.columns import all_left_out, joined, on_one_calendar
from bestline.several.family import Family
from bestline.several.parts import by_label


def further_columns(table: Table, first: Points, selection: Selection) -> list[int]:
    """The columns of y after the first. Unless named, replicates are known by their headings."""
    if selection.replicates and not selection.more_y:
        return repeat_columns(table, first.profiles, first.roles)
    columns = dict.fromkeys(find_column(table, each) for each in selection.more_y)
    return [column for column in columns if column not in (first.roles.x, first.roles.y)]


def further_points(table: Table, first: Points, selection: Selection) -> list[Points]:
    """Each further column of y, read as if it were fitted alone."""
    columns, roles = further_columns(table, first, selection), first.roles
    if len(columns) >= MOST_LINES:
        raise InputError(f"There are {len(columns) + 1} columns of y. The limit is {MOST_LINES}.")
    sigmas: Sequence[str | int | None] = selection.more_sigma_y
    if not sigmas:
        sigmas = [_own_sigma(table, first, column) for column in columns]
    elif len(sigmas) != len(columns):
        raise InputError("Give one column of uncertainties for all the columns of y, or one each.")
    x = ROW_NUMBER if roles.x is None else roles.x + 1
    return [
        select_points(table, replace(selection, x=x, y=column + 1, sigma_y=sigma))
        for column, sigma in zip(columns, sigmas, strict=True)
    ]


def _own_sigma(table: Table, first: Points, column: int) -> int | None:
    """Its own ±, or the column that stands to it as the first y's σ does. Else they share one."""
    sigma, y = first.roles.sigma_y, first.roles.y
    if sigma is None:
        return None
    if sigma == y and not has_spread(table, column):
        own, other = quoted(table.title(y)), quoted(table.title(column))
        raise InputError(f"{own} has ± values and {other} has none. Give both, or no error bars.")
    beside = column + sigma - y
    is_own = 0 <= beside < len(table.headings) and may_be_uncertainty(table.headings[beside])
    return (beside if is_own or sigma == y else sigma) + 1


def family_of(lines: Sequence[Line], titles: Sequence[str], groups: Labels | None) -> Family:
    """From a line for each column of y."""
    settings, left_out = lines[0].settings, all_left_out([line.source for line in lines])
    if len(lines) > 1:
        lines = on_one_calendar(list(map(_named, lines, titles)))
        if settings.selection.replicates:
            lines = [joined(lines)]
            left_out = list(lines[0].source.left_out)
    if groups:
        parts = [part for line in lines for part in by_label(line, groups)]
        # A total's label names no group.
        lines = [part for part in parts if not _is_only_set_aside(part)]
        if not lines:
            raise InputError(f"No row that can be fitted has a value under {quoted(groups.title)}.")
    return Family(lines, settings, left_out)


def _is_only_set_aside(line: Line) -> bool:
    return not len(line.data) and all(item.cause == "set aside" for item in line.source.left_out)


def _named(line: Line, name: str) -> Line:
    return replace(line, source=replace(line.source, name=name, heading=name))


def titles_of(table: Table, columns: Sequence[Points]) -> list[str]:
    """The headings of the columns of y, numbered where they are the same."""
    titles = [table.title(points.roles.y) for points in columns]
    counts = Counter(titles)
    return [f"{t} ({i})" if counts[t] > 1 else t for i, t in enumerate(titles, 1)]
