"""The data as it was read, a page at a time."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from bestline.analysis import Answer
from bestline.errors import InputError
from bestline.exact import Column
from bestline.page.roles import dividing_roles, held_roles, roles_of
from bestline.page.session import Request, View
from bestline.reading.selection.kinds import Kind, profile_columns
from bestline.reading.selection.naming import label_column
from bestline.reading.selection.points import LeftOut, Points
from bestline.reading.values.variable import Variable
from bestline.report.reading import show_value
from bestline.report.rounding import MINUS
from bestline.settings.references import Flat

PAGE_ROWS = 50
# A very wide table has shorter pages.
_PAGE_CELLS = 1_500
_FEWEST_ROWS = 5
# This many columns show without scrolling sideways.
_COLUMNS_IN_SIGHT = 3


@dataclass(frozen=True)
class _Read:
    """A column's values in the rows that have one."""

    variable: Variable
    parts: list[tuple[Sequence[int], Column]] = field(default_factory=list)

    def shown(self, row: int, typed: str) -> str:
        for rows, values in self.parts:
            if (index := index_of(row, rows)) is not None:
                return _as_read(typed, values[index], self.variable)
        return typed


def index_of(row: int, rows: Sequence[int]) -> int | None:
    index = bisect_left(rows, row)
    return index if index < len(rows) and rows[index] == row else None


def _as_read(typed: str, value: Fraction, variable: Variable) -> str:
    """A plain decimal keeps its zeros, and any other spelling gives way to its value."""
    if not variable.calendar and len(typed) < 60:
        for spelling in (typed, typed.replace(",", ".")):
            with suppress(ValueError, ZeroDivisionError):
                if Fraction(spelling) == value:
                    return spelling.replace("-", MINUS)
    return show_value(variable, value)


def _values_read(y_columns: Sequence[Points]) -> dict[int | None, _Read]:
    read: dict[int | None, _Read] = {}
    for points in y_columns:
        roles, rows, aside = points.roles, points.rows, points.aside_rows
        for column, variable, used, unused in (
            (roles.x, points.x_variable, points.x, points.aside_x),
            (roles.y, points.y_variable, points.y, points.aside_y),
        ):
            read.setdefault(column, _Read(variable, [(rows, used), (aside, unused)]))
        for role in ("sigma_x", "sigma_y", "weights"):
            if (column := getattr(roles, role)) is not None:
                read.setdefault(column, _Read(Variable(""), [(rows, getattr(points, role))]))
    return read


def why_left_out(answer: Answer, row: int) -> LeftOut | None:
    """Nothing, if any column of y uses the row."""
    if any(index_of(row, points.rows) is not None for points in answer.y_columns):
        return None
    left_out = answer.points.left_out
    return left_out[bisect_left(left_out, row, key=lambda item: item.row)]


def _columns(answer: Answer, read: dict[int | None, _Read], flat: Flat) -> list[View]:
    """In their own order, unless that would put x or y out of sight."""
    table = answer.table
    profiles = profile_columns(table, answer.settings.selection.dates)
    order, held = list(range(len(profiles))), {}
    with suppress(InputError):
        roles = roles_of(answer)
        held = held_roles(answer, roles, flat)
        if max(held["x"], held["y"]) > _COLUMNS_IN_SIGHT:
            ahead = {
                label_column(profiles, roles),
                *read,
                *(n - 1 for n in (*held.values(), *dividing_roles(answer))),
            }
            order.sort(key=lambda column: column not in ahead)
    dividing = dividing_roles(answer)
    units = {c: each.variable.unit for c, each in read.items() if not each.variable.calendar}
    return [
        {
            "number": column + 1,
            "title": table.title(column),
            "unit": unit if (unit := units.get(column, "")) not in table.title(column) else "",
            "role": next(
                (role for role, n in held.items() if n == column + 1), dividing.get(column + 1, "")
            ),
            "is_text": profiles[column].kind is Kind.TEXT,
            "is_used": column in read,
            "is_computed": column in table.computed,
        }
        for column in order
    ]


def table_view(answer: Answer, request: Request) -> View:
    """The page that is asked for, or the one that holds `row`."""
    body, read = answer.table.body, {}
    # While a question is open the cells are shown as they were typed.
    with suppress(InputError):
        read = _values_read(answer.y_columns)
    columns = _columns(answer, read, request["settings"])
    size = max(_FEWEST_ROWS, min(PAGE_ROWS, _PAGE_CELLS // len(columns)))
    pages = ceil(len(body) / size)
    wanted = ceil(request["row"] / size) if request.get("row") else request.get("page", 1)
    page = max(1, min(wanted, pages))
    numbers = range((page - 1) * size, min(page * size, len(body)))
    lines = answer.points.row_lines if read else body.lines(0)
    view: View = {
        "columns": columns,
        "by_row_number": None in read,
        "rows": [_row_view(answer, row, lines[row], columns, read) for row in numbers],
        "page": page,
        "pages": pages,
        "measures": None,
    }
    if request.get("measures"):
        from bestline.page.measures import measures_of_rows

        with suppress(InputError):
            view["measures"] = measures_of_rows(answer.line, numbers)
    return view


def _row_view(
    answer: Answer, row: int, line: int, columns: list[View], read: dict[int | None, _Read]
) -> View:
    item = why_left_out(answer, row) if read else None
    if not read and row + 1 in answer.settings.selection.exclude:
        item = LeftOut(row, line, "left out by you", "excluded")
    cells = []
    for column in (each["number"] - 1 for each in columns):
        typed = answer.table.body.cell(row, column)
        is_whole = column not in read or _is_shown_whole(answer, column)
        cells.append([typed, typed if is_whole else read[column].shown(row, typed)])
    return {
        "row": row + 1,
        "line": line,
        "cells": cells,
        "switchable": item is None or item.restorable,
        "reason": item.reason if item else "",
    }


def _is_shown_whole(answer: Answer, column: int) -> bool:
    """A cell such as 2.5 ± 0.1 holds two values, and a computed one is rounded already."""
    if column in answer.table.computed:
        return True
    roles = answer.points.roles
    return column in (roles.x, roles.y) and column in (roles.sigma_x, roles.sigma_y)
