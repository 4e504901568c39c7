"""For a spreadsheet, in the user's decimal mark: the formula, the results and the points."""

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest

import numpy as np

from bestline.analysis.answer import Answer
from bestline.analysis.family import Family
from bestline.analysis.line import Line
from bestline.data.series import Series
from bestline.data.variables import Calendar
from bestline.exact.columns import Column, Combination
from bestline.exact.floats import Floats, batches, nearest_floats, nearest_in
from bestline.exact.machine import as_indices
from bestline.exact.rationals import FLOAT_DIGITS, to_float
from bestline.formulas.expression import Expression
from bestline.language.errors import InputError
from bestline.language.messages import gettext, pgettext, with_colons
from bestline.language.numbers import plain, rounded, with_semicolons
from bestline.models.estimate import INTERCEPT, SLOPE
from bestline.present.exports.contents import (
    comparing_blocks,
    data_block,
    equation_in_full,
    own_blocks,
    summary_block,
    unassigned_blocks,
)
from bestline.present.exports.numerals import Spelling, shortest
from bestline.present.exports.point_table import point_headings
from bestline.present.report.statistics import point_measures
from bestline.present.report.summary import errors_notes
from bestline.present.report.tables import Block, Cell

# Day zero of a spreadsheet's dates, 1899-12-30, as a proleptic ordinal.
_SPREADSHEET_EPOCH = 693_594
# Where a cell could begin, whichever separator the spreadsheet expects, and look like a formula.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;,\t\r\n]))(?=[ "]*+[-=+@＝＋－＠])""")


def inert(text: str) -> str:
    """The text with an apostrophe wherever a spreadsheet would take it for a formula.

    >>> inert("=1;=2+2")
    "'=1;'=2+2"
    """
    return _FORMULA_START.sub("'", text)


def number(value: Fraction | float, mark: str) -> str:
    nearest = to_float(value) if isinstance(value, Fraction) else value
    text = plain(rounded(Fraction(value), 17)) if nearest is None else repr(nearest)
    return _in_mark(text.removesuffix(".0"), mark)


def _in_mark(number: str, mark: str) -> str:
    return number.replace(".", ",") if mark == "comma" else number


def formula(line: Line, mark: str) -> str:
    """y, for the x in cell A2."""
    fit, sample = line.fit, line.sample
    numbers = {"m": fit.slope, "b": abs(fit.intercept)}
    x = Expression.parse("A2")
    if calendar := line.points.x_variable.calendar:
        numbers["origin"] = calendar.origin - (_SPREADSHEET_EPOCH if calendar.has_dates else 0)
        x = Expression.parse("A2 - origin")
    straight = Expression.parse("m*x - b" if fit.intercept < 0 else "m*x + b")
    height = straight.substitute(x=sample.x_transform.forward.substitute(v=x))
    y = sample.y_transform.inverse.substitute(v=height)
    if sample.y_transform.is_even and line.points.y.high <= 0:
        y = Expression.parse("-root").substitute(root=y)
    # It has no function that spreadsheets translate, and none with two arguments.
    spelled = {name: number(value, "point") for name, value in numbers.items()}
    return "=" + _in_mark(y.spreadsheet(spelled), mark)


Value = str | Fraction | float
Row = Sequence[Value]


def results(answer: Answer, mark: str) -> str:
    family, rows = answer.family, list[Row]()
    for block in (*comparing_blocks(family), *unassigned_blocks(family)):
        rows += [*block_rows(block), ()]
    for line in family.fitted:
        rows += [(), (gettext("Line"), line.points.name)] if family.is_several else []
        rows += _variables(line)
        for block in (summary_block(line), *own_blocks(line), data_block(line)):
            rows += [(), *block_rows(block)]
        rows += _linest(line)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [inert(value) if isinstance(value, str) else number(value, mark) for value in row]
        for row in rows
    )
    return text.getvalue()


def _variables(line: Line) -> list[Row]:
    sample, x, y = line.sample, line.points.x_variable, line.points.y_variable
    return [
        ("x", x.through(sample.x_transform).label),
        ("y", y.through(sample.y_transform).label),
        *((gettext("Equation"), text) for text in equation_in_full(line)),
    ]


def block_rows(block: Block) -> Iterator[Row]:
    """A cell with several numbers, such as an interval, is spread over as many columns.

    Marks such as † follow the last column, so that numbers stay numbers and keep their places.
    """
    table = [list(map(_values, cells)) for cells in block.rows]
    widths = [max(map(len, column)) for column in zip_longest(*table, fillvalue=())]
    yield (block.title,)
    if any(block.columns):
        ends = block.ends or [()] * len(block.columns)
        headings = zip(block.columns, ends, widths, strict=False)
        yield _spread(
            [pair if pair and width > 1 else (text,) for text, pair, width in headings], widths
        )
    for cells, values in zip(block.rows, table, strict=True):
        marks = " ".join(cell.mark for cell in cells if cell.mark)
        yield [*_spread(values, widths), *filter(None, [marks])]
    yield from ((note,) for note in block.notes)


def _values(cell: Cell) -> Row:
    numbers: Row = [Fraction(each) for each in cell.numbers]
    return numbers or cell.dates or [cell.text.removesuffix(cell.mark).rstrip()]


def _spread(cells: Sequence[Row], widths: Sequence[int]) -> Row:
    padded = zip(cells, widths, strict=False)
    return [part for values, width in padded for part in [*values, *[""] * width][:width]]


def _linest(line: Line) -> list[Row]:
    fit = line.fit
    if fit.sse is None or fit.total is None:
        return []
    error, calendar = gettext("standard error"), line.points.x_variable.calendar
    # F would take the points as independent.
    f = None if line.has_serial_errors else fit.f
    block = (
        (fit.slope, fit.intercept, gettext("slope"), gettext("intercept")),
        (line.estimate.se(SLOPE), line.estimate.se(INTERCEPT), error, error),
        (fit.r_squared, fit.residual_sd, "R²", gettext("residual SD")),
        (f, line.df, "F", gettext("degrees of freedom")),
        (fit.total - fit.sse, fit.sse, gettext("regression SS"), gettext("residual SS")),
    )
    not_available = pgettext("spreadsheet error", "#N/A")
    filled = ([not_available if value is None else value for value in row] for row in block)
    origin = [(gettext("x counts days from"), calendar.show(Fraction(0)))] if calendar else []
    notes = [(note,) for note in errors_notes(line)]
    return [(), (gettext("As LINEST lays it out"),), *filled, *origin, *notes]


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
    for batch in batches(len(answer.dataset)):
        columns = [_cells(parts, batch, mark, delimiter) for _, parts in fields]
        rows = zip(*_numbers_joined(columns, delimiter), strict=True)
        pieces.append("\n".join(map(delimiter.join, rows)))
    return "\n".join([*pieces, ""])


def _numbers_joined(columns: Sequence[Spelling | list[str]], delimiter: str) -> Iterator[list[str]]:
    """Neighbouring columns of numbers become one, so that no string is made for each cell."""
    run: Spelling | None = None
    for column in columns:
        if isinstance(column, Spelling):
            run = run.then(delimiter) + column if run else column
        else:
            yield from [run.cells(), column] if run else [column]
            run = None
    if run:
        yield run.cells()


def _fields(answer: Answer) -> list[Field]:
    dataset, family = answer.dataset, answer.family
    rows, lines = range(len(dataset)), as_indices(dataset.source.lines).astype(np.float64)
    left_out = dataset.columns[0].left_out
    lines[[item.row for item in left_out]] = [item.line for item in left_out]
    reasons: dict[int, list[str]] = {}
    for row, reason in sorted(
        {(r, o.reason) for each in dataset.omissions for r, o in each.items()}
    ):
        reasons.setdefault(row, []).append(reason)
    indices, headings = range(len(dataset.ys)), point_headings()
    return [
        (headings["row"], [Part(rows, np.arange(1.0, len(rows) + 1))]),
        (headings["line"], [Part(rows, lines)]),
        *_name_fields(family),
        (dataset.x.variable.label, [p for i in indices for p in _data_parts(answer, i, 0)]),
        *((dataset.ys[i].variable.label, _data_parts(answer, i, 1)) for i in indices),
        *_formula_fields(answer),
        *(field for each in dataset.columns for field in _fit_fields(family, each.heading)),
        (headings["left_out"], [Part(list(reasons), list(map(with_semicolons, reasons.values())))]),
    ]


def _formula_fields(answer: Answer) -> list[Field]:
    """The computed columns with their uncertainties, and the readings that they come from."""
    reading, fields = answer.reading, list[Field]()
    written = {reading.roles.x, *(roles.y for roles in reading.y_roles)}

    def add(heading: str, series: Series) -> None:
        rows = [row for row in range(reading.row_count) if series.has_value(row)]
        fields.append((heading, [Part(rows, series.values.take(rows))]))

    usable = {column: each for column, each in reading.computed.items() if not each.problem}
    inputs = {column: read for each in usable.values() for column, read in each.inputs.items()}
    for column in sorted(inputs.keys() - written):
        if inputs[column].variable.note:
            title, cells = reading.typed_column(column)
            fields.append((title, [Part(range(len(cells)), cells)]))
        else:
            add(inputs[column].variable.label, inputs[column])
    for column, each in usable.items():
        if column not in written:
            add(each.variable.label, each.values)
        if each.has_spread:
            with suppress(InputError):
                add(gettext("uncertainty of {name}", name=each.variable.label), each.sigmas)
    return fields


def _name_fields(family: Family) -> list[Field]:
    """Which group or range each row is in."""
    parts = []
    for points in (line.points for line in family.lines):
        if name := with_colons(points.group, points.part):
            rows = sorted({*points.rows, *(item.row for item in points.left_out)})
            parts.append(Part(rows, [name] * len(rows)))
    return [(point_headings()["group"], parts)] if parts else []


def _data_parts(answer: Answer, index: int, axis: int) -> list[Part]:
    """The values of x (axis 0) or of y (axis 1) among the points of one column of y."""
    reading, points = answer.reading, answer.dataset.columns[index]
    unread = sorted(answer.dataset.omissions[index].keys() - set(points.aside.rows))
    calendar = (points.x_variable, points.y_variable)[axis].calendar
    return [
        Part(unread, [reading.typed_point(row, index)[axis] for row in unread]),
        Part(points.rows, (points.x, points.y)[axis], calendar),
        Part(points.aside.rows, (points.aside.x, points.aside.y)[axis], calendar),
    ]


def _fit_fields(family: Family, heading: str) -> list[Field]:
    """The fitted values and residuals of one column of y. Alone, its heading is empty."""
    fields: dict[str, list[Part]] = {}
    for line in family.fitted:
        points = line.points
        if not (points.headings or points.heading == heading):
            continue
        own = np.flatnonzero(np.array(points.headings, object) == heading)
        for name, values in point_measures(line).items():
            part = Part(points.rows, values)
            if points.headings:
                every = nearest_floats(values) if isinstance(values, Combination) else values
                part = Part(as_indices(points.rows)[own].tolist(), every[own])
            title = point_headings()[name]
            title += f" {line.sample.y_transform.label('y')}" if name == "fitted" else ""
            fields.setdefault(f"{title} ({heading})" if heading else title, []).append(part)
    return list(fields.items())


def _cells(parts: Sequence[Part], batch: range, mark: str, delimiter: str) -> Spelling | list[str]:
    """The numbers of all the parts are spelled in one go, however many lines there are."""
    numbers, is_number = np.zeros(len(batch)), np.zeros(len(batch), bool)
    written = []
    for part in parts:
        own = range(bisect_left(part.rows, batch.start), bisect_left(part.rows, batch.stop))
        if not own:
            continue
        rows = as_indices(part.rows[own.start : own.stop]) - batch.start
        values = _floats_or_texts(part, own, mark, delimiter)
        is_number[rows] = isinstance(values, np.ndarray)
        if isinstance(values, np.ndarray):
            numbers[rows] = values
        else:
            written.append((rows, values))
    point = "," if mark == "comma" else "."
    if is_number.all():
        return shortest(numbers, point)
    cells = np.full(len(batch), "", object)
    for rows, texts in written:
        cells[rows] = texts
    if is_number.any():
        cells[is_number] = shortest(numbers[is_number], point).cells()
    return list(cells)


def _floats_or_texts(part: Part, own: range, mark: str, delimiter: str) -> Floats | list[str]:
    """Floats, if their shortest spelling is that of the values."""
    values = part.values
    if isinstance(values, Column):
        if part.calendar:
            return part.calendar.show_all(values.take(own))
        if not (values.rounded or _is_short_decimal(values)):
            return [_datum(values[index], mark) for index in own]
        values = Combination.of(values)
    if isinstance(values, Combination):
        nearest = nearest_in(values, own)
        return [number(values[i], mark) for i in own] if np.isinf(nearest).any() else nearest
    if isinstance(values, np.ndarray):
        return values[own.start : own.stop]
    return [_text(text, delimiter) for text in values[own.start : own.stop]]


def _is_short_decimal(column: Column) -> bool:
    """Whether each value is the shortest spelling of its nearest float."""
    largest = column.largest_size * column.denominator
    return largest < 10**FLOAT_DIGITS and str(column.denominator).rstrip("0") == "1"


def _datum(value: Fraction, mark: str) -> str:
    exact = rounded(value, 50)
    if exact != value:
        return number(value, mark)
    return _in_mark(plain(exact), mark)


# A column of text mostly repeats a few names.
@lru_cache(maxsize=256)
def _text(text: str, delimiter: str) -> str:
    cell = inert(text)
    return '"' + cell.replace('"', '""') + '"' if re.search(f'["\r\n{delimiter}]', cell) else cell
