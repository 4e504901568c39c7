"""Where a line's points came from. It travels beside the data, and the fit never sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bestline.errors import name_lines
from bestline.fitting.data import Data
from bestline.reading.headings import names_time, period_named
from bestline.reading.selection.labels import Labels
from bestline.reading.selection.points import LeftOut, Points
from bestline.reading.values.units import unit_key
from bestline.reading.values.variable import Variable
from bestline.settings.display import DAYS_IN


@dataclass(frozen=True)
class Source:
    """Rows count from 0 here. Users see them counted from 1."""

    x_variable: Variable
    y_variable: Variable
    # The row of each fitted point, and the line of the text that holds each row.
    rows: Sequence[int]
    row_lines: Sequence[int]
    left_out: Sequence[LeftOut]
    # The points that the user left out, which are still drawn.
    aside: Data
    aside_rows: Sequence[int]
    # How the data was read, in one line.
    description: str
    # What a point's place is called. Numbers that were handed in have rows, and no lines.
    noun: str = "line"
    # A row's label and values.
    namer: Callable[[int], str] | None = None
    # Those of the computed columns that the points come from.
    formulas: Sequence[str] = ()
    # The filter that the rows passed, in words.
    condition: str = ""
    # Among several lines, this one's name.
    name: str = ""
    # How far x runs over them all, so that their slopes over dates share a unit of time.
    whole_span: Fraction | None = None
    # With replicates, the heading of each point's column. A row is then in `rows` several times.
    headings: Sequence[str] = ()
    # With a line for each column of y, the heading of this one's.
    heading: str = ""
    # The other columns that could group the rows. They are read only for the checks.
    categories: Callable[[], Sequence[Labels]] = tuple

    @property
    def x_is_time(self) -> bool:
        x = self.x_variable
        # Other short names, such as mm and min, may mean something else.
        is_period = period_named(x.label) in ("year", "quarter", "week")
        return x.calendar is not None or names_time(x.label) or is_period

    @property
    def x_counts(self) -> str | None:
        """The unit of time that x counts in: 'year' under Year, and 'day' over dates."""
        x = self.x_variable
        if x.unit:
            return next((name for name in DAYS_IN if unit_key(name) == unit_key(x.unit)), None)
        name = period_named(x.label)
        return name if self.x_is_time and name in DAYS_IN else None

    def line(self, index: int) -> int:
        return self.row_lines[self.rows[index]]

    def name_points(self, indices: Sequence[int]) -> str:
        """'line 4 (0, 0.02)', or 'lines 4 and 5 (the first is 0, 0.02)'."""
        if len(indices) == 1:
            return self.place_of(self.rows[indices[0]])
        lines = name_lines([self.line(index) for index in indices], self.noun)
        return (
            f"{lines} (the first is {self.namer(self.rows[indices[0]])})" if self.namer else lines
        )

    def place_of(self, row: int) -> str:
        """'line 4 (Ann: 3, 57)'. Numbers that were handed in are known by their row alone."""
        place = f"{self.noun} {self.row_lines[row]}"
        return f"{place} ({self.namer(row)})" if self.namer else place


def divide(points: Points, description: str) -> tuple[Data, Source]:
    """The reader's points, as the numbers and their source."""
    data = Data(
        points.x, points.y, points.sigma_x, points.sigma_y, points.weights, points.common_sigma
    )
    return data, Source(
        x_variable=points.x_variable,
        y_variable=points.y_variable,
        rows=points.rows,
        row_lines=points.row_lines,
        left_out=points.reported,
        aside=Data(points.aside_x, points.aside_y),
        aside_rows=points.aside_rows,
        description=description,
        namer=points.namer,
        formulas=points.formulas,
        condition=points.condition,
    )
