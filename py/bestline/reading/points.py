"""Table -> Points: the rows to be fitted, and the reason for each one that is not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import filterfalse
from math import ceil, floor
from typing import NamedTuple

from bestline.errors import InputError, name_lines
from bestline.exact import Column
from bestline.progress import announce
from bestline.reading.columns import Kind, Roles, assign_roles, column_kinds, has_spread
from bestline.reading.date_column import read_dates
from bestline.reading.decimal_mark import decimal_mark
from bestline.reading.number_column import Numbers, read_numbers
from bestline.reading.numbers import form_of
from bestline.reading.shapes import Shaped
from bestline.reading.summaries import summary_rows
from bestline.reading.table import Table
from bestline.reading.units import split_heading, unit_key
from bestline.reading.variable import Variable
from bestline.settings import WEIGHT_RULES, Selection


class LeftOut(NamedTuple):
    row: int
    line: int
    reason: str
    # 'unreadable', 'summary', 'excluded' or 'range'
    cause: str


@dataclass(frozen=True)
class Points:
    """Rows count from 0 here. Users see them counted from 1."""

    x: Column
    y: Column
    rows: Sequence[int]
    x_variable: Variable
    y_variable: Variable
    sigma_x: Column | None
    sigma_y: Column | None
    weights: Column | None
    weight_rule: str | None
    # The one uncertainty of y that the user gave for all points.
    common_sigma: Fraction | None
    left_out: Sequence[LeftOut]
    # The points that the user left out, which are still drawn.
    aside_x: Column
    aside_y: Column
    aside_rows: Sequence[int]
    row_lines: Sequence[int]
    kinds: Sequence[Kind]
    roles: Roles

    def __len__(self) -> int:
        return len(self.rows)

    def line(self, index: int) -> int:
        return self.row_lines[self.rows[index]]


def select_points(table: Table, selection: Selection) -> Points:
    announce("Converting", len(table.body))
    kinds = column_kinds(table)
    roles = assign_roles(table, kinds, selection)
    lines = table.body.lines(roles.y if roles.x is None else roles.x)
    y, y_variable = _read_axis(table, kinds, roles.y, "y", selection.y_name, selection)
    x, x_variable = _read_axis(table, kinds, roles.x, "x", selection.x_name, selection)
    extras = {
        role: _read_extra(table, column, column in (roles.x, roles.y), selection)
        for role in ("sigma_x", "sigma_y", "weights")
        if (column := getattr(roles, role)) is not None
    }
    read = [(roles.x, x), (roles.y, y), *((getattr(roles, r), n) for r, n in extras.items())]
    left_out = _unusable_rows(table, read, lines, selection)
    x_column, x_variable = _from_earliest(x.column, x_variable, left_out)
    y_column, y_variable = _from_earliest(y.column, y_variable, left_out)
    chosen_out = _chosen_out(x_column, x_variable, lines, selection)
    aside = sorted(chosen_out.keys() - left_out.keys())
    left_out = chosen_out | left_out
    everything = range(len(lines))
    rows = list(filterfalse(left_out.__contains__, everything)) if left_out else everything

    def used(column: Column) -> Column:
        return column.take(rows) if left_out else column

    def extra(role: str, common: Fraction | None = None) -> Column | None:
        if role in extras:
            return used(extras[role].column)
        if common is None:
            return None
        return Column([common.numerator] * len(rows), common.denominator)

    common_x = _common_sigma(selection.sigma_x_value, x_variable, "x", roles.sigma_x)
    common_y = _common_sigma(selection.sigma_y_value, y_variable, "y", roles.sigma_y)
    return Points(
        x=used(x_column),
        y=used(y_column),
        rows=rows,
        x_variable=x_variable,
        y_variable=y_variable,
        sigma_x=extra("sigma_x", common_x),
        sigma_y=extra("sigma_y", common_y),
        weights=extra("weights"),
        weight_rule=str(selection.weights) if selection.weights in WEIGHT_RULES else None,
        common_sigma=common_y,
        left_out=sorted(left_out.values()),
        aside_x=x_column.take(aside),
        aside_y=y_column.take(aside),
        aside_rows=aside,
        row_lines=lines,
        kinds=kinds,
        roles=roles,
    )


def _read_axis(
    table: Table,
    kinds: Sequence[Kind],
    column: int | None,
    axis: str,
    renamed: str | None,
    selection: Selection,
) -> tuple[Numbers, Variable]:
    heading = renamed or ("Row number" if column is None else table.headings[column]) or axis
    name, unit = split_heading(heading)
    if column is None:
        return Numbers(Column(range(1, len(table.body) + 1))), Variable(name, unit, heading)
    cells, lines = table.body.column(column), table.body.lines(column)
    if kinds[column] not in (Kind.NUMBER, Kind.TEXT):
        days, calendar = read_dates(_date_cells(table, kinds, column), lines, selection)
        return days, Variable(name, "days", heading, calendar=calendar)
    mark = decimal_mark(table, column, cells, selection.decimal)
    numbers = read_numbers(cells, mark or "point", lines, split_heading(table.headings[column])[1])
    _check_unit_column(table, column, numbers)
    label = f"{heading} ({numbers.unit})" if numbers.unit and not unit else heading
    return numbers, Variable(name, unit or numbers.unit, label, mark or selection.decimal)


def _date_cells(table: Table, kinds: Sequence[Kind], column: int) -> Shaped:
    cells = table.body.column(column)
    if kinds[column] is Kind.COMPACT_DATE:
        cells = Shaped.of(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", c) for c in cells.texts)
    # Loggers put the time of day in a column of its own, after the date.
    follows = kinds[column] is not Kind.TIME and Kind.TIME in kinds[column + 1 : column + 2]
    if follows and Kind.NUMBER in kinds and ":" not in cells.shapes[0]:
        times = table.body.column(column + 1).texts
        return Shaped.of(map(" ".join, zip(cells.texts, times, strict=True)))
    return cells


def _check_unit_column(table: Table, column: int, numbers: Numbers) -> None:
    """Units may stand in a column of their own, after the values."""
    following = table.headings[column + 1 : column + 2]
    if not following or not re.fullmatch(r"(?:.*[ _])?units?", following[0], re.IGNORECASE):
        return
    lines: dict[str, list[int]] = {}
    cells = zip(table.body.column(column + 1).texts, table.body.lines(column), strict=True)
    for row, (cell, line) in enumerate(cells):
        if cell and row not in numbers.faults and not form_of(cell):
            lines.setdefault(unit_key(cell), []).append(line)
    if len(lines) > 1:
        found = "; ".join(f"{u} on {name_lines(lines[u])}" for u in list(lines)[:4])
        raise InputError(f"One column mixes units: {found}. Convert them to one unit.")


def _read_extra(table: Table, column: int, is_axis: bool, selection: Selection) -> Numbers:
    cells = table.body.column(column)
    mark = decimal_mark(table, column, cells, selection.decimal)
    if is_axis and has_spread(table, column):
        cells = Shaped.of(c[form.spread] if (form := form_of(c)) else c for c in cells.texts)
    numbers = read_numbers(cells, mark or "point", table.body.lines(column))
    if "%" in (numbers.unit, split_heading(table.headings[column])[1]) and not is_axis:
        others = (table.body.cell(0, c) + h for c, h in enumerate(table.headings) if c != column)
        if not any("%" in other for other in others):
            raise InputError(
                f"{table.title(column)} is in percent, and the values are not. Give "
                "uncertainties in the same unit as the values."
            )
    return numbers


def _unusable_rows(
    table: Table, read: list[tuple[int | None, Numbers]], lines: Sequence[int], selection: Selection
) -> dict[int, LeftOut]:
    found: dict[int, LeftOut] = {}
    for column, numbers in reversed(read):
        if column is not None and numbers.faults:
            own_lines, title = table.body.lines(column), table.title(column)
            for row, fault in numbers.faults.items():
                found[row] = LeftOut(row, own_lines[row], f"{title}: {fault}", "unreadable")
    for row, flaw in table.flaws.items():
        found[row] = LeftOut(row, lines[row], flaw, "unreadable")
    for row, label in summary_rows(table.body.labels(), len(lines)).items():
        if row in found or row + 1 not in selection.include:
            cause = "unreadable" if row in found else "summary"
            found[row] = LeftOut(row, lines[row], f"a summary row ({label})", cause)
    return found


def _from_earliest(
    column: Column, variable: Variable, unusable: dict[int, LeftOut]
) -> tuple[Column, Variable]:
    if variable.calendar is None:
        return column, variable
    usable = (n for row, n in enumerate(column.numerators) if row not in unusable)
    origin = Fraction(min(usable, default=0), column.denominator)
    calendar = replace(variable.calendar, origin=origin)
    return column.minus(origin), replace(variable, calendar=calendar)


def _chosen_out(
    x: Column, variable: Variable, lines: Sequence[int], selection: Selection
) -> dict[int, LeftOut]:
    found: dict[int, LeftOut] = {}
    if selection.x_from or selection.x_to:
        low = variable.read(selection.x_from, "The x range") if selection.x_from else x.low
        high = variable.read(selection.x_to, "The x range") if selection.x_to else x.high
        if low > high and selection.x_from and selection.x_to:
            raise InputError("The x range starts above its end. Put the lower value first.")
        bottom, top = ceil(low * x.denominator), floor(high * x.denominator)
        found = {
            row: LeftOut(row, lines[row], "outside the x range", "range")
            for row, value in enumerate(x.numerators)
            if not bottom <= value <= top
        }
    for number in selection.exclude:
        if not 1 <= number <= len(lines):
            raise InputError(f"There is no row {number} to leave out: there are {len(lines):,}.")
        found[number - 1] = LeftOut(number - 1, lines[number - 1], "left out by you", "excluded")
    return found


def _common_sigma(
    typed: str | None, variable: Variable, axis: str, column: int | None
) -> Fraction | None:
    if typed is None:
        return None
    if column is not None:
        raise InputError(f"Give the uncertainty of {axis} as a column or as one value, not both.")
    sigma = replace(variable, calendar=None).read(typed, f"The uncertainty of {axis}")
    if sigma <= 0:
        raise InputError(f"The uncertainty of {axis} must be greater than zero.")
    return sigma
