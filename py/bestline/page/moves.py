"""A point that is dragged on the Play tab. Its cells are rewritten, in the style that they had."""

from dataclasses import dataclass
from fractions import Fraction

from bestline.analysis import Answer
from bestline.figures.board import MOST_MOVABLE, Board
from bestline.figures.scale import Scale
from bestline.fitting.transforms import Transform
from bestline.reading.layout.editing import spliced
from bestline.reading.values.numbers import form_of, read_number
from bestline.reading.values.variable import Variable
from bestline.report.rounding import magnitude, plain, rounded, to_place

# The text is read again at every step of a drag.
_LONGEST_TEXT = 100_000
# A dragged value is rounded to about this share of the frame, and a smaller move is no move.
_STEP = Fraction(1, 150)


@dataclass(frozen=True)
class Move:
    """The row counts from 1, and the columns from 0."""

    row: int
    cells: list[tuple[int, str]]

    @classmethod
    def towards(cls, answer: Answer, index: int, board: Board, u: float, v: float) -> "Move":
        """A value that is not a number in a cell, such as a date, stays as it is."""
        line = answer.line
        sample, source, row = line.sample, line.source, line.source.rows[index]
        x = _Axis(source.x_variable, sample.x_transform, board.x, line.data.x[index])
        y = _Axis(source.y_variable, sample.y_transform, board.y, line.data.y[index])
        cells = []
        for axis, column, share in zip((x, y), _columns(answer), (u, v), strict=True):
            if column is not None and (value := axis.value_at(share)) is not None:
                cells.append((column, axis.rewrite(answer.table.body.cell(row, column), value)))
        return cls(row + 1, cells)


def _columns(answer: Answer) -> tuple[int | None, int | None]:
    """Those whose cells hold the line's x and y as numbers."""
    roles, source = answer.points.roles, answer.line.source
    return (
        None if source.x_variable.calendar else roles.x,
        None if source.y_variable.calendar else roles.y,
    )


def is_movable(answer: Answer) -> bool:
    is_short = len(answer.text) <= _LONGEST_TEXT and len(answer.line.data) <= MOST_MOVABLE
    return is_short and _columns(answer) != (None, None)


def move_point(answer: Answer, move: Move) -> Answer:
    body = answer.table.body
    splices = [each for cell in move.cells for each in body.replace(move.row - 1, *cell)]
    return Answer(spliced(answer.text, splices), answer.settings)


@dataclass(frozen=True)
class _Axis:
    variable: Variable
    transform: Transform
    scale: Scale
    now: Fraction

    def value_at(self, share: float) -> Fraction | None:
        """In round numbers, before any transform. None where the point stays or cannot go."""
        wanted, step = self.scale.value(share), self.scale.span * _STEP
        if abs(wanted - self.transform.of(self.now)) < step:
            return None
        value, beside = self.transform.invert(wanted), self.transform.invert(wanted + step)
        if value is None or beside is None or value == beside:
            return None
        near = Fraction(to_place(value, magnitude(beside - value)))
        return -near if self.transform.is_even and self.now < 0 else near

    def rewrite(self, cell: str, value: Fraction) -> str:
        """The cell with another number in it. Its currency, its unit and its ± stay."""
        form, mark = form_of(cell), self.variable.mark or "point"
        number = plain(rounded(abs(value), 50))
        written = form_of(number)
        if written and written.ambiguous:
            # 1.234 could be read as a thousand and more, and 1.2340 cannot.
            number += "0"
        number = number.replace(".", ",") if mark == "comma" else number
        sign = "-" if value < 0 else ""
        if form is None or read_number(cell, mark) != self.now:
            return sign + number
        spread = f" ± {cell[form.spread]}" if cell[form.spread] else ""
        unit = cell[form.unit]
        if unit and cell[form.unit.start - 1].isspace():
            unit = f" {unit}"
        if spread and "± " not in cell:
            spread = spread.replace(" ", "")
        return f"{sign}{form.currency}{number}{spread}{unit}"
