"""Text and settings -> Answer: the one entry point for the page, the command and files."""

from dataclasses import dataclass, field, replace

from bestline.fitting.fit import Fit
from bestline.line import Line
from bestline.reading.layout.reader import read_table
from bestline.reading.selection.points import Points, select_points
from bestline.reading.table import Table
from bestline.report.equation import Equation, write_equation
from bestline.report.reading import reading_line
from bestline.settings import Settings
from bestline.source import divide
from bestline.stages import Stages, stage


@dataclass(frozen=True)
class Answer:
    """Each stage is worked out when it is first asked for, and may raise InputError then.

    >>> Answer("1,2\\n2,4\\n3,7", Settings()).equation.text
    'y = 2.5x − 0.6667'
    """

    text: str = field(repr=False)
    settings: Settings
    stages: Stages = field(default_factory=dict, repr=False, compare=False)

    def with_settings(self, settings: Settings) -> "Answer":
        """The same text, keeping every stage that the new settings do not affect."""
        return replace(self, settings=settings)

    @stage("layout")
    def table(self) -> Table:
        return read_table(self.text, self.settings.layout)

    @stage("layout", "selection")
    def points(self) -> Points:
        return select_points(self.table, self.settings.selection)

    @stage("layout", "selection")
    def _lines(self) -> list[Line]:
        return [Line(*divide(self.points, reading_line(self.table, self.points)), self.settings)]

    @property
    def lines(self) -> list[Line]:
        """Each keeps its own stages for as long as its data stays the same."""
        return [replace(line, settings=self.settings) for line in self._lines]

    @property
    def line(self) -> Line:
        """The line on view."""
        return self.lines[0]

    @property
    def fit(self) -> Fit:
        return self.line.fit

    @property
    def equation(self) -> Equation:
        return write_equation(self.line)
