"""Every data row as CSV, in order. Those left out keep their cells and give the reason."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bestline.analysis import Answer
from bestline.arrays import Floats
from bestline.combination import Combination
from bestline.errors import InputError
from bestline.exact import Column
from bestline.exports.numerals import numerals
from bestline.exports.spreadsheet import inert, number
from bestline.fitting.fit import FLOAT_DIGITS
from bestline.nearest import batches, nearest_in
from bestline.reading.selection.points import Points
from bestline.reading.values.calendar import Calendar
from bestline.reading.values.number_column import Numbers
from bestline.report.point_records import point_measures
from bestline.report.rounding import plain, rounded
from bestline.several.family import Family
from bestline.several.from_table import titles_of


@dataclass(frozen=True)
class Part:
    """The values in some rows of a column. A `Column` is data, and keeps all its digits."""

    # In order, and counted from 0.
    rows: Sequence[int]
    values: Column | Combination | Floats | Sequence[str]
    calendar: Calendar | None = None


# A heading and the parts of its column. Rows that no part covers are blank.
Field = tuple[str, Sequence[Part]]


def points_csv(answer: Answer, mark: str) -> str:
    delimiter, fields = ";" if mark == "comma" else ",", _fields(answer)
    pieces = [delimiter.join(_text(heading, delimiter) for heading, _ in fields)]
    for batch in batches(len(answer.table.body)):
        columns = [_cells(parts, batch, mark, delimiter) for _, parts in fields]
        pieces.append("\n".join(map(delimiter.join, zip(*columns, strict=True))))
    return "\n".join([*pieces, ""])


def _fields(answer: Answer) -> list[Field]:
    points, family, columns = answer.points, answer.family, answer.y_columns
    rows = range(len(answer.table.body))
    lines = np.array(points.row_lines, np.float64)
    lines[[item.row for item in points.left_out]] = [item.line for item in points.left_out]
    reasons: dict[int, list[str]] = {}
    for item in sorted({item for each in columns for item in each.left_out}):
        reasons.setdefault(item.row, []).append(item.reason)
    headings = titles_of(answer.table, columns) if len(columns) > 1 else [""]
    return [
        ("row", [Part(rows, np.arange(1.0, len(rows) + 1))]),
        ("line", [Part(rows, lines)]),
        *_name_fields(family),
        (points.x_variable.label, [p for each in columns for p in _data_parts(answer, each, 0)]),
        *((each.y_variable.label, _data_parts(answer, each, 1)) for each in columns),
        *_formula_fields(answer),
        *(field for heading in headings for field in _fit_fields(family, heading)),
        ("left_out", [Part(list(reasons), list(map("; ".join, reasons.values())))]),
    ]


def _formula_fields(answer: Answer) -> list[Field]:
    """The computed columns with their uncertainties, and the readings that they come from."""
    table, fields = answer.table, list[Field]()
    written = {answer.points.roles.x, *(points.roles.y for points in answer.y_columns)}

    def add(heading: str, numbers: Numbers) -> None:
        rows = [row for row in range(len(table.body)) if row not in numbers.faults]
        fields.append((heading, [Part(rows, numbers.column.take(rows))]))

    usable = {column: each for column, each in table.computed.items() if not each.problem}
    inputs = {column: read for each in usable.values() for column, read in each.inputs.items()}
    for column in sorted(inputs.keys() - written):
        if inputs[column].note:
            cells = table.body.column(column).texts
            fields.append((table.title(column), [Part(range(len(cells)), cells)]))
        else:
            add(inputs[column].variable.label, inputs[column].numbers)
    for column, each in usable.items():
        if column not in written:
            add(each.variable.label, each.values)
        if each.has_spread:
            with suppress(InputError):
                add(f"uncertainty of {each.variable.label}", each.sigmas)
    return fields


def _name_fields(family: Family) -> list[Field]:
    """Which group or range each row is in."""
    parts = []
    for source in (line.source for line in family.lines):
        name = (
            source.name.removeprefix(source.heading).removeprefix(": ")
            if source.heading
            else source.name
        )
        rows = sorted({*source.rows, *(item.row for item in source.left_out)}) if name else []
        parts += [Part(rows, [name] * len(rows))] if name else []
    return [("group", parts)] if parts else []


def _data_parts(answer: Answer, points: Points, axis: int) -> list[Part]:
    """Of x, which is axis 0, or of y."""
    unread = sorted({item.row for item in points.left_out}.difference(points.aside_rows))
    calendar = (points.x_variable, points.y_variable)[axis].calendar
    return [
        Part(unread, [points.roles.cells(answer.table, row)[axis] for row in unread]),
        Part(points.rows, (points.x, points.y)[axis], calendar),
        Part(points.aside_rows, (points.aside_x, points.aside_y)[axis], calendar),
    ]


def _fit_fields(family: Family, heading: str) -> list[Field]:
    """For one column of y, whose heading is empty if it is the only one."""
    fields: dict[str, list[Part]] = {}
    for line in family.fitted:
        source = line.source
        if not (source.headings or source.heading == heading):
            continue
        own = [i for i, each in enumerate(source.headings) if each == heading]
        for name, values in point_measures(line).items():
            part = Part(source.rows, values)
            if source.headings:
                every = (
                    nearest_in(values, range(line.fit.n))
                    if isinstance(values, Combination)
                    else values
                )
                part = Part([source.rows[i] for i in own], every[own])
            title = f"fitted {line.sample.y_transform.label('y')}" if name == "fitted" else name
            fields.setdefault(f"{title} ({heading})" if heading else title, []).append(part)
    return list(fields.items())


def _cells(parts: Sequence[Part], batch: range, mark: str, delimiter: str) -> list[str]:
    cells = [""] * len(batch)
    for part in parts:
        own = range(bisect_left(part.rows, batch.start), bisect_left(part.rows, batch.stop))
        texts = _spelled(part, own, mark, delimiter) if own else []
        if len(own) == len(batch):
            cells = texts
        else:
            for row, text in zip(part.rows[own.start : own.stop], texts, strict=True):
                cells[row - batch.start] = text
    return cells


def _spelled(part: Part, own: range, mark: str, delimiter: str) -> list[str]:
    values, point = part.values, "," if mark == "comma" else "."
    if isinstance(values, Column):
        if part.calendar:
            return part.calendar.show_all(values.take(own))
        if not (values.rounded or _is_short_decimal(values)):
            return [_datum(values[index], mark) for index in own]
        values = Combination.of(values)
    if isinstance(values, Combination):
        nearest = nearest_in(values, own)
        texts = numerals(nearest, point)
        for index in np.flatnonzero(np.isinf(nearest)).tolist():
            texts[index] = number(values[own[index]], mark)
        return texts
    if isinstance(values, np.ndarray):
        return numerals(values[own.start : own.stop], point)
    return [_text(text, delimiter) for text in values[own.start : own.stop]]


def _is_short_decimal(column: Column) -> bool:
    """Such a decimal is the shortest spelling of its nearest float."""
    largest = max(column.high, -column.low) * column.denominator
    return largest < 10**FLOAT_DIGITS and str(column.denominator).rstrip("0") == "1"


def _datum(value: Fraction, mark: str) -> str:
    exact = rounded(value, 50)
    if exact != value:
        return number(value, mark)
    return plain(exact).replace(".", ",") if mark == "comma" else plain(exact)


def _text(text: str, delimiter: str) -> str:
    cell = inert(text)
    return '"' + cell.replace('"', '""') + '"' if re.search(f'["\r\n{delimiter}]', cell) else cell
