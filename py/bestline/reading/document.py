"""The Reading: the text, every decision about it, and the dataset that they give."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from bestline.data.dataset import Dataset
from bestline.data.variables import Variable
from bestline.language.errors import Assumption, InputError, NoPointsError
from bestline.reading.computed import Computed
from bestline.reading.decisions import Decisions, all_assumptions, merged
from bestline.reading.headings import variable_headed
from bestline.reading.layout.bullets import read_bullets
from bestline.reading.layout.lines import with_plain_line_ends
from bestline.reading.layout.tables import Scan, read_table
from bestline.reading.selection.columns import Roles, assign_roles
from bestline.reading.selection.dataset import read_dataset, roles_of_each_y
from bestline.reading.selection.kinds import Kind, Profile, numeric_columns, profile_columns
from bestline.reading.selection.series import ColumnReader
from bestline.reading.selection.several_lines import likely_repeats, repeat_columns
from bestline.reading.table import Table, TablePreview
from bestline.reading.totals import may_be_totals
from bestline.settings.changes import Flat
from bestline.settings.groups import Settings
from bestline.settings.stages import Stages, stage

if TYPE_CHECKING:
    from bestline.reading.totals.reader import Stated
    from bestline.reading.totals.statements import Found


@dataclass(frozen=True)
class Reading:
    """Each stage is worked out when it is first asked for, and may raise InputError then."""

    text: str = field(repr=False)
    settings: Settings
    # What was assumed in opening the file that the text came from.
    given: Sequence[Assumption] = ()
    stages: Stages = field(default_factory=dict, repr=False, compare=False)

    def with_settings(self, settings: Settings) -> "Reading":
        """The same text, keeping every stage that the new settings do not affect."""
        return replace(self, settings=settings)

    @stage("layout")
    def _found_totals(self) -> "Found | None":
        """The totals that the text states. None for points, or if the user gave a layout."""
        layout = self.settings.layout
        is_laid_out = layout.header or layout.header_line or layout.orientation
        if is_laid_out or not may_be_totals(self.text):
            return None
        from bestline.reading.totals.reader import find_totals

        return find_totals(self.text)

    @stage("layout", "selection")
    def _totals(self) -> tuple["Stated | None", Decisions]:
        decisions = self._undecided()
        if not (found := self._found_totals):
            return None, decisions
        from bestline.reading.totals.reader import read_totals

        stated = read_totals(found, self.settings.selection, decisions)
        return replace(stated, assumptions=[*self.given, *decisions.assumptions]), decisions

    @property
    def totals(self) -> "Stated | None":
        """What the text states in place of points."""
        return self._totals[0]

    @property
    def has_totals(self) -> bool:
        return self._found_totals is not None

    @stage("layout")
    def _scan(self) -> Scan:
        return Scan.of(self.text, self.settings.layout)

    def _undecided(self) -> Decisions:
        return Decisions.after(self.settings.selection.resolved)

    @stage("layout", "selection")
    def _own_table(self) -> tuple[Table, Decisions]:
        if self.has_totals:
            raise NoPointsError
        decisions = self._undecided()
        return read_table(self._scan, self.settings.selection, decisions), decisions

    @stage("layout", "selection")
    def _table(self) -> tuple[Table, Decisions]:
        selection, decisions = self.settings.selection, self._undecided()
        if not selection.formulas:
            return self.own_table, decisions
        from bestline.reading.selection.formulas import with_formulas

        return with_formulas(self.own_table, selection, decisions), decisions

    @stage("layout", "selection")
    def _roles(self) -> tuple[Roles, Decisions]:
        decisions = self._undecided()
        roles = assign_roles(self.table, self.profiles, self.settings.selection, decisions)
        return roles, decisions

    @stage("layout", "selection")
    def _dataset(self) -> tuple[Dataset, Decisions]:
        reader = ColumnReader(self.table, self.profiles, self.settings.selection, self._undecided())
        dataset = read_dataset(reader, self.y_roles)
        stages = [self._own_table[1], self._roles[1], self._table[1], reader.decisions]
        source = replace(dataset.source, assumptions=[*self.given, *all_assumptions(stages)])
        return replace(dataset, source=source), reader.decisions

    @property
    def own_table(self) -> Table:
        """The table as the text has it, without the computed columns."""
        return self._own_table[0]

    @property
    def editable_text(self) -> str:
        """The text that the table's positions refer to. No edit can change how its dashes read."""
        likeliest = next(iter(self._scan.bullet_readings), None)
        taken = self._own_table[1].resolved.get("dashes", likeliest)
        return read_bullets(with_plain_line_ends(self.text), taken)

    @property
    def table(self) -> Table:
        """The table with its computed columns. A formula's mistake is raised when it is used."""
        return self._table[0]

    @stage("layout", "selection")
    def profiles(self) -> list[Profile]:
        return profile_columns(self.table, self.settings.selection.dates)

    @property
    def roles(self) -> Roles:
        """The roles for the first y. They are known even where the cells raise a question."""
        return self._roles[0]

    @stage("layout", "selection")
    def y_roles(self) -> list[Roles]:
        """The roles for each column of y."""
        return roles_of_each_y(self.table, self.profiles, self.roles, self.settings.selection)

    @property
    def dataset(self) -> Dataset:
        return self._dataset[0]

    @property
    def _decisions(self) -> list[Decisions]:
        """What each stage decided, as far as the first that fails."""
        stages = []
        with suppress(InputError):
            stages.append(self._totals[1])
            stages.append(self._own_table[1])
            stages.append(self._roles[1])
            stages.append(self._table[1])
            stages.append(self._dataset[1])
        return stages

    @property
    def assumptions(self) -> list[Assumption]:
        """The choices that the text left open, and that the user has not made."""
        return [*self.given, *all_assumptions(self._decisions)]

    @property
    def resolved(self) -> Flat:
        """The settings that give this reading in any locale, and whatever the defaults become."""
        changes = merged(*(each.resolved for each in self._decisions))
        return {name: value for name, value in changes.items() if value is not None}

    @property
    def numeric_columns(self) -> list[tuple[int, str]]:
        """The position from 1 and the title of each column that could be x or y."""
        with suppress(InputError):
            return [(c + 1, self.table.title(c)) for c in numeric_columns(self.profiles)]
        return []

    @property
    def measurements(self) -> dict[int, Variable]:
        """Each column of plain numbers, by its position from 1, as its heading describes it."""
        return {
            column + 1: variable_headed(self.table.title(column))
            for column, profile in enumerate(self.profiles)
            if profile.kind is Kind.NUMBER
        }

    @property
    def repeated_heading(self) -> str | None:
        """The heading of y, if it was not asked for by name and other columns seem to repeat it."""
        selection = self.settings.selection
        if self.has_totals or selection.y is not None or selection.replicates:
            return None
        columns = self.table, self.profiles, self.roles
        has_repeats = repeat_columns(*columns) and likely_repeats(*columns)
        return self.table.title(self.roles.y) if has_repeats else None

    @property
    def computed(self) -> Mapping[int, Computed]:
        """The columns that formulas give, by their position from 0."""
        return {} if self.has_totals else self.table.computed

    @property
    def row_count(self) -> int:
        return len(self.table.body)

    def typed_point(self, row: int, y_index: int) -> tuple[str, str]:
        """A row's x and one of its ys, for an export to repeat where they give no number."""
        return self.y_roles[y_index].cells(self.table, row)

    def typed_column(self, column: int) -> tuple[str, Sequence[str]]:
        """A column's title and values, for an export to repeat as they were written."""
        return self.table.title(column), self.table.body.column(column).texts

    @property
    def tables(self) -> list[TablePreview]:
        """Every table in the text, whether or not one can be fitted."""
        with suppress(InputError):
            return self._scan.under(replace(self.settings.layout, header_line=None)).previews
        return []

    def require_formulas(self) -> None:
        """Raise the first mistake in any formula, even in one that the fit does not use."""
        for computed in self.computed.values():
            if computed.problem:
                raise computed.problem
