"""Read one column in its role: as an axis, as uncertainties or as weights."""

import re
from collections.abc import Sequence

from bestline.errors import InputError, quoted
from bestline.exact import Column
from bestline.reading.selection.columns import Kind, has_spread
from bestline.reading.shapes import Shaped
from bestline.reading.table import Table
from bestline.reading.values.date_column import read_dates
from bestline.reading.values.decimal_mark import decimal_mark
from bestline.reading.values.number_column import Numbers, mixed_units, read_numbers
from bestline.reading.values.numbers import form_of
from bestline.reading.values.units import is_known_unit, split_heading, unit_key
from bestline.reading.values.variable import Variable
from bestline.settings import Selection


def read_axis(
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
        raise mixed_units(lines)


def read_weights(table: Table, column: int, selection: Selection) -> Numbers:
    cells = table.body.column(column)
    mark = decimal_mark(table, column, cells, selection.decimal)
    return read_numbers(cells, mark or "point", table.body.lines(column))


def read_uncertainty(table: Table, column: int, of: Variable, selection: Selection) -> Numbers:
    cells = table.body.column(column)
    mark = decimal_mark(table, column, cells, selection.decimal)
    if has_spread(table, column):
        cells = Shaped.of(c[form.spread] if (form := form_of(c)) else c for c in cells.texts)
    numbers = read_numbers(cells, mark or "point", table.body.lines(column))
    unit = numbers.unit or split_heading(table.headings[column])[1]
    comparable = unit == "%" or (is_known_unit(unit) and is_known_unit(of.unit))
    if comparable and unit_key(unit) != unit_key(of.unit):
        raise InputError(
            f"{quoted(table.title(column))} is in {unit}, and {quoted(of.name)} is not. Give "
            "uncertainties in the same unit as their values."
        )
    return numbers
