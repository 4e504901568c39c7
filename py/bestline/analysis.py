"""Text and settings -> Answer: the one entry point for the page, the command and files."""

from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import TYPE_CHECKING

from bestline.errors import NoPointsError
from bestline.fitting.fit import Fit
from bestline.line import Line
from bestline.reading.layout.reader import read_table
from bestline.reading.selection.naming import Namer
from bestline.reading.selection.points import Points, select_points
from bestline.reading.selection.suggestions import categories
from bestline.reading.table import Table
from bestline.reading.totals import may_be_totals
from bestline.report.equation import Equation, write_equation
from bestline.report.reading import reading_line
from bestline.settings import Settings
from bestline.several.family import Family
from bestline.source import divide
from bestline.stages import Stages, stage

if TYPE_CHECKING:
    from bestline.reading.totals.reader import Stated
    from bestline.reading.totals.statements import Found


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
    def found_totals(self) -> "Found | None":
        """Unless the text is points, or the user has said how its rows and columns lie."""
        layout = self.settings.layout
        if layout.header or layout.orientation or not may_be_totals(self.text):
            return None
        from bestline.reading.totals.reader import find_totals

        return find_totals(self.text)

    @stage("layout", "selection")
    def stated(self) -> "Stated":
        from bestline.reading.totals.reader import read_totals

        assert self.found_totals
        return read_totals(self.found_totals, self.settings.selection)

    @stage("layout")
    def own_table(self) -> Table:
        """What the text holds."""
        if self.found_totals:
            raise NoPointsError
        return read_table(self.text, self.settings.layout)

    @stage("layout", "selection")
    def table(self) -> Table:
        """With the computed columns. A formula's mistake is raised when its column is used."""
        if not self.settings.selection.formulas:
            return self.own_table
        from bestline.reading.formulas.table import with_formulas

        return with_formulas(self.own_table, self.settings.selection)

    def require_formulas(self) -> None:
        """For those who have no box in which to show the mistake in an unused formula."""
        for computed in () if self.found_totals else self.table.computed.values():
            if computed.problem:
                raise computed.problem

    @stage("layout", "selection")
    def points(self) -> Points:
        return select_points(self.table, self.settings.selection)

    @stage("layout", "selection")
    def y_columns(self) -> list[Points]:
        """The points of each column of y, of which `points` is the first."""
        table, first, selection = self.table, self.points, self.settings.selection
        if not (selection.more_y or selection.replicates):
            return [first]
        from bestline.several.from_table import further_points

        return [first, *further_points(table, first, selection)]

    @property
    def namer(self) -> Namer:
        """Names a row by all its readings."""
        return replace(self.points.namer, further=tuple(p.roles.y for p in self.y_columns[1:]))

    @stage("layout", "selection")
    def _unsplit(self) -> Family:
        description = reading_line(self.table, *self.y_columns)
        grouping = cache(partial(categories, self.table, self.points))
        parts = (divide(points, description) for points in self.y_columns)
        lines = [Line(data, replace(s, categories=grouping), self.settings) for data, s in parts]
        if self.settings.selection.replicates:
            lines[0] = replace(lines[0], source=replace(lines[0].source, namer=self.namer))
        if len(lines) == 1 and self.points.groups is None:
            return Family(lines, self.settings, lines[0].source.left_out)
        from bestline.several.from_table import family_of, titles_of

        return family_of(lines, titles_of(self.table, self.y_columns), self.points.groups)

    @stage("layout", "selection", "model")
    def _from_totals(self) -> Family:
        from bestline.totals import totals_line

        return Family([totals_line(self.stated, self.settings)], self.settings)

    @property
    def unsplit(self) -> Family:
        """The lines before any split of x."""
        family = self._from_totals if self.found_totals else self._unsplit
        return replace(family, settings=self.settings)

    @stage("layout", "selection", "model")
    def _family(self) -> Family:
        return self.unsplit.split()

    @property
    def family(self) -> Family:
        return replace(self._family, settings=self.settings)

    @property
    def lines(self) -> list[Line]:
        return self.family.lines

    @property
    def line(self) -> Line:
        """The line on view."""
        return self.family.on_view

    @property
    def fit(self) -> Fit:
        return self.line.fit

    @property
    def equation(self) -> Equation:
        return write_equation(self.line)
