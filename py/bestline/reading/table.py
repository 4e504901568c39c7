"""A table of cells, which remembers where in the text each one came from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bestline.language.messages import gettext
from bestline.language.numbers import spell
from bestline.reading.computed import Computed
from bestline.reading.headings import is_total
from bestline.reading.shapes import Shaped, sample_of
from bestline.reading.values.cells import is_word

_MOST_COLUMNS_SEARCHED = 50

# Replace text[start:end] with a string.
Splice = tuple[int, int, str]
# text[start:end] belongs to this row.
Extent = tuple[int, int, int]
# In place of a table's number.
ALL_TABLES = 0
# How a sheet's text records what the workbook hides: a last cell on a row, and a last line.
HIDDEN_ROW = "(hidden row)"
HIDDEN_COLUMNS = "# Hidden columns:"


class Body(ABC):
    """The data rows. Rows and columns count from 0 here, and lines from 1."""

    @abstractmethod
    def __len__(self) -> int: ...

    def column(self, column: int) -> Shaped:
        return Shaped.of(self.cell(row, column) for row in range(len(self)))

    @abstractmethod
    def cell(self, row: int, column: int) -> str: ...

    @abstractmethod
    def lines(self, column: int) -> Sequence[int]: ...

    def labels(self) -> dict[int, str]:
        """The last rows that begin with Total, or with a word where the first row has none."""
        has_words = bool(len(self)) and is_word(self.cell(0, 0))
        cells = {row: self.cell(row, 0) for row in range(max(1, len(self) - 20), len(self))}
        return {row: c for row, c in cells.items() if is_total(c) or (is_word(c) and not has_words)}

    @abstractmethod
    def extents(self) -> Iterable[Extent]:
        """Where each row stands in the text, in as many pieces as it has."""

    @abstractmethod
    def replace(self, row: int, column: int, cell: str) -> list[Splice]: ...

    @abstractmethod
    def remove(self, row: int) -> list[Splice]: ...

    @abstractmethod
    def append(self, cells: Mapping[int, str]) -> list[Splice]: ...


@dataclass(frozen=True)
class Table:
    body: Body
    # One for each column, empty where it has none.
    headings: tuple[str, ...]
    description: str
    separator: str | None = None
    sideways: bool = False
    # The first column holds a data frame's row names.
    has_row_names: bool = False
    # Rows that did not divide into the table's columns, with the reason.
    flaws: Mapping[int, str] = field(default_factory=dict)
    # Rows that the source itself sets aside, with the reason. They can be put back.
    set_aside: Mapping[int, str] = field(default_factory=dict)
    # Rows with a remark after their last cell.
    noted: Mapping[int, str] = field(default_factory=dict)
    hidden_columns: frozenset[int] = frozenset()
    # How many times the headings repeat across the page, while it is open what that means.
    panels: int = 1
    # The titles, headings and comments around the rows.
    notes: Sequence[str] = ()
    # Every table in the text, and which of them this is, counted from 1.
    siblings: tuple[str, ...] = ()
    number: int = 1
    # The columns that formulas give, which come after the text's own.
    computed: Mapping[int, Computed] = field(default_factory=dict)

    @property
    def own_headings(self) -> tuple[str, ...]:
        """Those of the columns that the text holds."""
        return self.headings[: len(self.headings) - len(self.computed)]

    @property
    def has_header(self) -> bool:
        return any(self.own_headings)

    def first_rows(self, count: int) -> range:
        return range(min(len(self.body), count))

    def sampled_rows(self, count: int) -> list[int]:
        return sample_of(range(len(self.body)), count)

    @property
    def searched_columns(self) -> range:
        """The columns in which evidence is looked for. In a wide table, only the first few."""
        return range(min(len(self.own_headings), _MOST_COLUMNS_SEARCHED))

    def is_stray(self, row: int) -> bool:
        """Whether it is a footnote, or has only its first cell, as a half-typed line has."""
        later = self.searched_columns[1:]
        is_alone = bool(later) and not any(self.body.cell(row, column) for column in later)
        return is_alone or row in self._footnotes

    @cached_property
    def _footnotes(self) -> set[int]:
        return {row for row, label in self.body.labels().items() if not is_total(label)}

    def title(self, column: int) -> str:
        return self.headings[column] or gettext("Column {number}", number=spell(column + 1))


@dataclass(frozen=True)
class TablePreview:
    """One of the text's tables, for the user to pick from. Tables and lines count from 1."""

    number: int
    title: str
    first_line: int
    last_line: int
    headings: tuple[str, ...]
    # The first three.
    rows: tuple[tuple[str, ...], ...]
