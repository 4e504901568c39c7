"""The usual table: one row on each line."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, islice, pairwise
from operator import getitem

from bestline.reading.layout.source import Source
from bestline.reading.layout.splitters import Ruled, Span, Splitter, content_of, trimmed
from bestline.reading.shapes import Shaped
from bestline.reading.table import Body, Extent, Splice
from bestline.reading.values.cells import is_value, is_word
from bestline.reading.values.summary_labels import may_be_summary

_NOWHERE = slice(0, 0)


def as_cell(text: str, splitter: Splitter) -> str:
    """Text that the splitter will read back as one cell."""
    if not (splitter.shows_blanks or text):
        return "NA"
    splits = splitter.joiner in text if splitter.shows_blanks else splitter.width(text) > 1
    return '"' + text.replace('"', '""') + '"' if splits or text.startswith('"') else text


@dataclass(frozen=True)
class RowBody(Body):
    source: Source
    positions: Sequence[int]
    rows: Shaped
    splitter: Splitter
    width: int
    _slices: dict[tuple[str, int], slice] = field(default_factory=dict, compare=False)
    _columns: dict[int, Shaped] = field(default_factory=dict, compare=False)

    def __len__(self) -> int:
        return len(self.positions)

    def column(self, column: int) -> Shaped:
        if column not in self._columns:
            slices = [self._slice(shape, column) for shape in self.rows.shapes]
            shapes = list(map(content_of, self.rows.shapes, slices))
            # Plain slicing is much the quicker.
            has_quotes = any('"' in shape for shape in shapes)
            cut: Callable[[str, slice], str] = content_of if has_quotes else getitem
            texts = list(map(cut, self.rows.texts, self.rows.spread(slices)))
            self._columns[column] = Shaped(texts, self.rows.ids, shapes)
        return self._columns[column]

    def cell(self, row: int, column: int) -> str:
        part = self._slice(self.rows.shapes[self.rows.ids[row]], column)
        return content_of(self.rows.texts[row], part)

    def lines(self, column: int) -> Sequence[int]:
        numbers, positions = self.source.line_numbers, self.positions
        if isinstance(positions, range):
            return numbers[positions.start : positions.stop]
        return list(map(numbers.__getitem__, positions))

    def labels(self) -> dict[int, str]:
        found = [self._label(shape) for shape in self.rows.shapes]
        spans = {row: found[self.rows.ids[row]] or _NOWHERE for row in self.rows.where(found)}
        return {row: self.rows.texts[row][span] for row, span in spans.items()}

    def _label(self, line: str) -> slice | None:
        for position, whole in enumerate(islice(self.splitter.fields(line), 4)):
            span = slice(*trimmed(line, *whole))
            if is_value(line[span]) and position:
                break
            if may_be_summary(line[span]):
                return span
        trailing = re.search(r"(?<=[,;\t ])total$", line[-7:].rstrip(), re.IGNORECASE)
        return slice(line.lower().rindex("total"), None) if trailing else None

    def _slice(self, line: str, column: int) -> slice:
        if (line, column) not in self._slices:
            whole = self._field(line, column)
            self._slices[line, column] = slice(*trimmed(line, *whole)) if whole else _NOWHERE
        return self._slices[line, column]

    def _field(self, line: str, column: int) -> Span | None:
        if not self._is_short(line):
            return self.splitter.field(line, column)
        return (self.places(line) or dict(enumerate(self.splitter.fields(line)))).get(column)

    def _is_short(self, line: str) -> bool:
        return not self.splitter.shows_blanks and self.splitter.width(line) < self.width

    @cached_property
    def _full_rows(self) -> list[str]:
        full = (shape for shape in self.rows.shapes if self.splitter.width(shape) == self.width)
        return list(islice(full, 200))

    @cached_property
    def _extents(self) -> list[Span]:
        """Where each column stands on the page, if the full rows are padded to line up."""
        if not any("  " in row.rstrip() or row[:1] == " " for row in self._full_rows):
            return []
        rows = [list(self.splitter.fields(row)) for row in self._full_rows]
        extents = [
            (min(start for start, _ in spans), max(end for _, end in spans))
            for spans in zip(*rows, strict=True)
        ]
        return extents if all(a[1] <= b[0] for a, b in pairwise(extents)) else []

    def places(self, line: str) -> dict[int, Span] | None:
        """The columns of a row that is short between spaces, or None if nothing shows them."""
        spans = list(self.splitter.fields(line))
        remarks = [
            cell for row in self._full_rows for cell in self.splitter.cells(row)[len(spans) :]
        ]
        if remarks and all(map(is_word, remarks)):
            return dict(enumerate(spans))
        under = [
            [column for column, (left, right) in enumerate(self._extents) if a < right and left < b]
            for a, b in spans
        ]
        columns = [found[0] for found in under if len(found) == 1]
        if "\t" in line or len(set(columns)) < len(spans):
            return None
        return dict(zip(columns, spans, strict=True))

    def extents(self) -> Iterable[Extent]:
        starts = list(accumulate((len(t) + 1 for t in self.source.records.texts), initial=0))
        return ((starts[p], starts[p + 1] - 1, row) for row, p in enumerate(self.positions))

    def replace(self, row: int, column: int, cell: str) -> list[Splice]:
        line, offset = self.rows.texts[row], self.source.offset(self.positions[row])
        whole = self._field(line, column)
        if whole and not self._is_short(line):
            old = line[slice(*whole)]
            start = offset + whole[0] + (len(old) - len(old.lstrip()) if old.strip() else 0)
            return [(start, start + len(old.strip()), as_cell(cell, self.splitter))]
        cells = {other: self.cell(row, other) for other in range(self.width)}
        return [(offset, offset + len(line), self._line({**cells, column: cell}))]

    def remove(self, row: int) -> list[Splice]:
        offset = self.source.offset(self.positions[row])
        return [(offset, offset + len(self.rows.texts[row]) + 1, "")]

    def append(self, cells: Mapping[int, str]) -> list[Splice]:
        return self.insert(len(self), cells)

    def insert(self, row: int, cells: Mapping[int, str]) -> list[Splice]:
        """On the line after the row before it."""
        end = self.source.offset(self.positions[row - 1]) + len(self.rows.texts[row - 1])
        return [(end, end, "\n" + self._line(cells))]

    def _line(self, cells: Mapping[int, str]) -> str:
        written = (as_cell(cells.get(c, ""), self.splitter) for c in range(self.width))
        line = self.splitter.joiner.join(written)
        return self.splitter.frame.format(line) if isinstance(self.splitter, Ruled) else line
