"""Every data row as CSV, in order. Those left out keep their cells and give the reason."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bestline.analysis import Answer
from bestline.arrays import Floats
from bestline.combination import Combination
from bestline.exact import Column
from bestline.exports.numerals import numerals
from bestline.exports.spreadsheet import inert, number
from bestline.line import Line
from bestline.nearest import batches, nearest_in
from bestline.reading.values.calendar import Calendar
from bestline.report.point_records import point_measures
from bestline.report.rounding import plain, rounded

# A decimal of up to this many digits is the shortest spelling of its nearest float.
_FLOAT_DIGITS = 15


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
    points, line = answer.points, answer.line
    rows, left_out = range(len(answer.table.body)), [item.row for item in points.left_out]
    lines = np.array(points.row_lines, np.float64)
    lines[left_out] = [item.line for item in points.left_out]
    return [
        ("row", [Part(rows, np.arange(1.0, len(rows) + 1))]),
        ("line", [Part(rows, lines)]),
        *_data_fields(answer),
        *_fit_fields(line),
        ("left_out", [Part(left_out, [item.reason for item in points.left_out])]),
    ]


def _data_fields(answer: Answer) -> list[Field]:
    points = answer.points
    unread = sorted({item.row for item in points.left_out}.difference(points.aside_rows))
    typed = [points.roles.cells(answer.table, row) for row in unread]
    axes = (
        (points.x_variable, points.x, points.aside_x, [x for x, _ in typed]),
        (points.y_variable, points.y, points.aside_y, [y for _, y in typed]),
    )
    return [
        (
            variable.label,
            [
                Part(points.rows, fitted, variable.calendar),
                Part(points.aside_rows, aside, variable.calendar),
                Part(unread, cells),
            ],
        )
        for variable, fitted, aside, cells in axes
    ]


def _fit_fields(line: Line) -> list[Field]:
    headings = {"fitted": f"fitted {line.sample.y_transform.label('y')}"}
    return [
        (headings.get(name, name), [Part(line.source.rows, values)])
        for name, values in point_measures(line).items()
    ]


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
        if not _is_short_decimal(values):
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
    largest = max(column.high, -column.low) * column.denominator
    return largest < 10**_FLOAT_DIGITS and str(column.denominator).rstrip("0") == "1"


def _datum(value: Fraction, mark: str) -> str:
    exact = rounded(value, 50)
    if exact != value:
        return number(value, mark)
    return plain(exact).replace(".", ",") if mark == "comma" else plain(exact)


def _text(text: str, delimiter: str) -> str:
    cell = inert(text)
    return '"' + cell.replace('"', '""') + '"' if re.search(f'["\r\n{delimiter}]', cell) else cell
