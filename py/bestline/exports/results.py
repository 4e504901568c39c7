"""Everything on screen, to paste into a spreadsheet: a cell for each number, unrounded."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest

from bestline.analysis import Answer
from bestline.exports.contents import (
    answer_blocks,
    data_block,
    own_blocks,
    summary_block,
    unassigned_blocks,
)
from bestline.exports.spreadsheet import inert, number
from bestline.fitting.fit import Fit
from bestline.line import Line
from bestline.report.blocks import Block, Cell

Value = str | Fraction | float
Row = Sequence[Value]

_NOT_AVAILABLE = "#N/A"
_COUNT = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+")


def results(answer: Answer, mark: str) -> str:
    family, rows = answer.family, list[Row]()
    for block in (*answer_blocks(answer), *unassigned_blocks(family)):
        rows += [*block_rows(block), ()]
    for line in family.fitted:
        rows += [(), ("Line", line.source.name)] if family.is_several else []
        rows += _variables(line)
        for block in (summary_block(line), *own_blocks(line), data_block(line)):
            rows += [(), *block_rows(block)]
        rows += _linest(line.fit)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [inert(value) if isinstance(value, str) else number(value, mark) for value in row]
        for row in rows
    )
    return text.getvalue()


def _variables(line: Line) -> list[Row]:
    sample, x, y = line.sample, line.source.x_variable, line.source.y_variable
    return [
        ("x", x.through(sample.x_transform).label),
        ("y", y.through(sample.y_transform).label),
        *([("x counts days from", x.calendar.start)] if x.calendar else []),
    ]


def block_rows(block: Block) -> Iterator[Row]:
    """A cell with several numbers, such as an interval, is spread over as many columns."""
    table = [list(map(_values, cells)) for cells in block.rows]
    widths = [max(map(len, column)) for column in zip_longest(*table, fillvalue=())]
    yield (block.title,)
    if any(block.columns):
        named = zip(block.columns, widths, strict=False)
        yield [part for heading, width in named for part in _headings(heading, width)]
    for cells in table:
        spread = zip(cells, widths, strict=False)
        yield [part for values, width in spread for part in [*values, *[""] * width][:width]]
    yield from ((note,) for note in block.notes)


def _values(cell: Cell) -> Row:
    if _COUNT.fullmatch(cell.text):
        return (cell.text.replace(",", ""),)
    return cell.numbers or (cell.text,)


def _headings(heading: str, width: int) -> list[str]:
    if width == 1:
        return [heading]
    if heading.endswith("interval"):
        return [f"{end} {heading.removesuffix(' interval')}" for end in ("Lower", "Upper")]
    return [heading, *[""] * (width - 1)]


def _linest(fit: Fit) -> list[Row]:
    if fit.sse is None or fit.total is None:
        return []
    block = (
        (fit.slope, fit.intercept, "slope", "intercept"),
        (fit.slope_se, fit.intercept_se, "standard error", "standard error"),
        (fit.r_squared, fit.residual_sd, "R²", "residual SD"),
        (fit.f, fit.df, "F", "degrees of freedom"),
        (fit.total - fit.sse, fit.sse, "regression SS", "residual SS"),
    )
    filled = ([_NOT_AVAILABLE if value is None else value for value in row] for row in block)
    return [(), ("As LINEST lays it out",), *filled]
