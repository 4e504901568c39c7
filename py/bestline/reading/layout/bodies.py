"""Where the cells stand in the text, so that one can be changed without touching the rest."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain, islice, pairwise
from typing import Any

from bestline.language.errors import InputError
from bestline.language.messages import gettext, ngettext, quoted
from bestline.reading.layout.lines import Source
from bestline.reading.layout.splitters import Ruled, Span, Splitter, cell_at, content_of, trimmed
from bestline.reading.limits import check_rows
from bestline.reading.shapes import Shaped, pick
from bestline.reading.table import Body, Extent, Splice
from bestline.reading.values.cells import direction_of, is_word

_NOWHERE = slice(0, 0)
# The first columns are found without dividing the rest of the row.
_FEW_COLUMNS = 8
_MOST_SHAPES_KEPT = 500


def _as_cell(text: str, splitter: Splitter) -> str:
    """Text that the splitter will read back as one cell."""
    if not (splitter.shows_blanks or text):
        return "NA"
    splits = splitter.joiner in text if splitter.shows_blanks else splitter.width(text) > 1
    return '"' + text.replace('"', '""') + '"' if splits or text.startswith('"') else text


@dataclass(frozen=True)
class RowBody(Body):
    """Each row is a line of the text, which a splitter divides into cells."""

    source: Source
    positions: Sequence[int]
    rows: Shaped
    splitter: Splitter
    width: int
    _fields: dict[str, Sequence[Span | None]] = field(default_factory=dict, compare=False)
    _columns: dict[int, Shaped] = field(default_factory=dict, compare=False)
    # Where a cell stands, by the index of its row's shape and its column.
    _slices: dict[tuple[int, int], slice] = field(default_factory=dict, compare=False)

    def __len__(self) -> int:
        return len(self.positions)

    def column(self, column: int) -> Shaped:
        if column not in self._columns:
            find = self.splitter.bare_cell(column).match
            slices = [
                slice(*found.span(1)) if (found := find(shape)) else self._slice(shape, column)
                for shape in self.rows.shapes
            ]
            cells = self.rows.cut(slices)
            if any('""' in shape for shape in cells.shapes):
                texts = list(map(content_of, self.rows.texts, self.rows.spread(slices)))
                cells = Shaped.of(texts)
            self._columns[column] = cells
        return self._columns[column]

    def cell(self, row: int, column: int) -> str:
        if column in self._columns:
            return self._columns[column].text(row)
        place = self.rows.ids[row], column
        if (part := self._slices.get(place)) is None:
            part = self._slice(self.rows.shapes[place[0]], column)
            if len(self._slices) < _MOST_SHAPES_KEPT:
                self._slices[place] = part
        return content_of(self.rows.texts[row], part)

    def lines(self, column: int) -> Sequence[int]:
        return pick(self.source.line_numbers, self.positions)

    def _slice(self, line: str, column: int) -> slice:
        whole = self._field(line, column)
        return slice(*trimmed(line, *whole)) if whole else _NOWHERE

    def _field(self, line: str, column: int) -> Span | None:
        """A cell's span in a line. Each shape is divided once, for all of its columns."""
        if (fields := self._fields.get(line)) is None:
            is_full = len(self._fields) >= _MOST_SHAPES_KEPT
            if (is_full or column < _FEW_COLUMNS) and not self._is_short(line):
                return self.splitter.field(line, column)
            places = self.places(line) if self._is_short(line) else None
            fields = list(
                map(places.get, range(self.width)) if places else self.splitter.fields(line)
            )
            if not is_full:
                self._fields[line] = fields
        return fields[column] if column < len(fields) else None

    def _is_short(self, line: str) -> bool:
        return not self.splitter.shows_blanks and self.splitter.width(line) < self.width

    @cached_property
    def _full_rows(self) -> list[str]:
        full = (shape for shape in self.rows.shapes if self.splitter.width(shape) == self.width)
        return list(islice(full, 200))

    @cached_property
    def _column_spans(self) -> list[Span]:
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
        """The span in each column, for a short row between spaces. None if that is unclear."""
        spans = list(self.splitter.fields(line))
        remarks = [
            cell for row in self._full_rows for cell in self.splitter.cells(row)[len(spans) :]
        ]
        if remarks and all(map(is_word, remarks)):
            return dict(enumerate(spans))
        under = [
            [
                column
                for column, (left, right) in enumerate(self._column_spans)
                if a < right and left < b
            ]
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
            return [(start, start + len(old.strip()), _as_cell(cell, self.splitter))]
        cells = {other: self.cell(row, other) for other in range(self.width)}
        return [(offset, offset + len(line), self._line({**cells, column: cell}))]

    def remove(self, row: int) -> list[Splice]:
        offset = self.source.offset(self.positions[row])
        return [(offset, offset + len(self.rows.texts[row]) + 1, "")]

    def append(self, cells: Mapping[int, str]) -> list[Splice]:
        return self.insert(len(self), cells)

    def insert(self, row: int, cells: Mapping[int, str]) -> list[Splice]:
        """The splice that puts a new row on the line after the row before it."""
        end = self.source.offset(self.positions[row - 1]) + len(self.rows.texts[row - 1])
        return [(end, end, "\n" + self._line(cells))]

    def _line(self, cells: Mapping[int, str]) -> str:
        written = (_as_cell(cells.get(c, ""), self.splitter) for c in range(self.width))
        line = self.splitter.joiner.join(written)
        return self.splitter.frame.format(line) if isinstance(self.splitter, Ruled) else line


@dataclass(frozen=True)
class Placed(Sequence[Span]):
    """A span in each of many pieces of the text, given once for each shape of piece."""

    starts: Sequence[int]
    pieces: Shaped
    places: Sequence[Span]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, row: Any) -> Any:
        if isinstance(row, slice):
            return list(map(self.__getitem__, range(len(self))[row]))
        start, end = self.places[self.pieces.ids[row]]
        return self.starts[row] + start, self.starts[row] + end


@dataclass(frozen=True)
class ListBody(Body):
    """Each column is a list, and each cell a span of the text."""

    text: str
    spans: Sequence[Sequence[Span]]
    joiner: str

    def __len__(self) -> int:
        return len(self.spans[0])

    def cell(self, row: int, column: int) -> str:
        part = slice(*trimmed(self.text, *self.spans[column][row]))
        return content_of(self.text, part).replace("\n", " ")

    def column(self, column: int) -> Shaped:
        if column not in self._columns:
            self._columns[column] = self._in_bulk(self.spans[column]) or super().column(column)
        return self._columns[column]

    def _in_bulk(self, spans: Sequence[Span]) -> Shaped | None:
        """A column cut by its shapes, or None if a cell has quotes or line breaks to undo."""
        if isinstance(spans, Placed):
            pieces, places = spans.pieces, spans.places
        else:
            pieces = Shaped.of_spans(self.text, spans)
            places = [(0, len(shape)) for shape in pieces.shapes]
        pairs = zip(pieces.shapes, places, strict=True)
        cells = pieces.cut([slice(*trimmed(shape, *place)) for shape, place in pairs])
        return None if any('""' in shape or "\n" in shape for shape in cells.shapes) else cells

    @cached_property
    def _columns(self) -> dict[int, Shaped]:
        return {}

    @cached_property
    def _line_ends(self) -> list[int]:
        return list(accumulate(len(line) + 1 for line in self.text.split("\n")))

    def lines(self, column: int) -> Sequence[int]:
        return _Lines(self, column)

    def line_of(self, span: Span) -> int:
        return bisect_left(self._line_ends, trimmed(self.text, *span)[0] + 1) + 1

    def extents(self) -> Iterable[Extent]:
        return ((*span, row) for spans in self.spans for row, span in enumerate(spans))

    def replace(self, row: int, column: int, cell: str) -> list[Splice]:
        start, end = trimmed(self.text, *self.spans[column][row])
        bare = self.text[start - 1 : start] not in "\"'"
        return [(start, end, self._written(cell) if bare else cell)]

    def remove(self, row: int) -> list[Splice]:
        return [self._without_cell(items, row) for items in self.spans]

    def _without_cell(self, items: Sequence[Span], row: int) -> Splice:
        """The splice that removes one item, and leaves any line break in its list."""
        start, end, _ = _without(items, row)
        if "\n" not in self.text[start:end] or row + 1 == len(items):
            return start, end, ""
        return items[row][0], items[row + 1][0], ""

    def append(self, cells: Mapping[int, str]) -> list[Splice]:
        lasts = (spans[-1] for spans in self.spans)
        ends = [start + len(self.text[start:end].rstrip(" \n")) for start, end in lasts]
        return [
            (end, end, self.joiner + self._written(cells.get(column, "NA")))
            for column, end in enumerate(ends)
        ]

    def _written(self, cell: str) -> str:
        return f'"{cell}"' if (self.joiner.strip() or self.joiner) in cell else cell


@dataclass(frozen=True)
class _Lines(Sequence[int]):
    """The line of each cell of a list, found only when it is asked for."""

    body: ListBody
    column: int

    def __len__(self) -> int:
        return len(self.body)

    def __getitem__(self, row: Any) -> Any:
        spans = self.body.spans[self.column][row]
        line_of = self.body.line_of
        return list(map(line_of, spans)) if isinstance(row, slice) else line_of(spans)


@dataclass(frozen=True)
class PairBody(ListBody):
    """Each row is a group such as (1, 2)."""

    groups: Sequence[Span]

    def remove(self, row: int) -> list[Splice]:
        return [_without(self.groups, row)]

    def append(self, cells: Mapping[int, str]) -> list[Splice]:
        """A copy of the last group, with the new values in it."""
        start, end = self.groups[-1]
        between = self.text[self.groups[-2][1] : start] if len(self) > 1 else ", "
        group = self.text[start:end]
        changes = (
            self.replace(len(self) - 1, c, cells.get(c, "NA")) for c in range(len(self.spans))
        )
        for ((left, right, cell),) in sorted(changes, reverse=True):
            group = group[: left - start] + cell + group[right - start :]
        closer = "" if group[-1] in ")]}" else {"(": ")", "[": "]"}.get(group[0], "")
        between = ", " if between.strip(",; \n\t") else between
        return [(end, end, closer + between + group + closer)]


def _without(items: Sequence[Span], index: int) -> Splice:
    """Take an item out along with one of the separators beside it."""
    start, end = items[index]
    if index:
        return items[index - 1][1], end, ""
    return start, items[1][0] if len(items) > 1 else end, ""


@dataclass(frozen=True)
class PanelBody(Body):
    """A table that continues beside itself, as in a book: Year, Value, Year, Value."""

    inner: Body
    # For each row: the row that it stands in, and its panel's columns.
    places: Sequence[tuple[int, list[int]]]

    def __len__(self) -> int:
        return len(self.places)

    def cell(self, row: int, column: int) -> str:
        inner_row, panel = self.places[row]
        return self.inner.cell(inner_row, panel[column])

    def lines(self, column: int) -> Sequence[int]:
        lines = self.inner.lines(0)
        return [lines[row] for row, _ in self.places]

    def extents(self) -> Iterable[Extent]:
        """A row stands wherever its cells would be emptied to remove it."""
        return ((a, b, row) for row in range(len(self)) for a, b, _ in self.remove(row))

    def replace(self, row: int, column: int, cell: str) -> list[Splice]:
        inner_row, panel = self.places[row]
        return self.inner.replace(inner_row, panel[column], cell)

    def remove(self, row: int) -> list[Splice]:
        inner_row, panel = self.places[row]
        return [splice for column in panel for splice in self.inner.replace(inner_row, column, "")]

    def append(self, cells: Mapping[int, str]) -> list[Splice]:
        panel = self.places[-1][1]
        return self.inner.append({panel[column]: cell for column, cell in cells.items()})


def check_lengths(text: str, names: Sequence[str], lists: Sequence[Sequence[Span]]) -> None:
    def called(column: int) -> str:
        """A list with no name is known by its first values."""
        items = lists[column][:3]
        return quoted(names[column] or text[items[0][0] : items[-1][1]].strip())

    for column, items in enumerate(lists):
        check_rows(len(items))
        if len(items) != len(lists[0]):
            raise InputError(
                ngettext(
                    "The lists differ in length: {first} has {count} value and "
                    "{other} has {other_count}. Give every x its y.",
                    "The lists differ in length: {first} has {count} values and "
                    "{other} has {other_count}. Give every x its y.",
                    len(lists[0]),
                    first=called(0),
                    other=called(column),
                    other_count=len(items),
                )
            )


def joined_by_name(
    text: str, names: Sequence[str], lists: Sequence[Sequence[Span]]
) -> tuple[list[str], list[list[Span]]]:
    """The names and the lists, with lists of one name joined end to end.

    x, y, x, y are two lists that wrap. If x starts again they are two sets of data, and are
    refused.
    """
    if len(set(names)) == len(names) or len(set(names)) < 2 or not all(names):
        return list(names), list(map(list, lists))
    parts: dict[str, list[Sequence[Span]]] = {}
    for name, spans in zip(names, lists, strict=True):
        filled = [i for i, (start, end) in enumerate(spans) if text[start:end].strip()]
        parts.setdefault(name, []).append(spans[: max(filled, default=0) + 1])
    keys = [[cell_at(text, span) for span in spans] for spans in parts[names[0]]]
    if all(map(direction_of, keys)) and not direction_of(list(chain(*keys))):
        raise InputError(
            gettext(
                "The text gives {name} {count} times, and its values start again. "
                "Paste one set of data at a time.",
                name=quoted(names[0]),
                count=len(keys),
            )
        )
    return list(parts), [list(chain(*spans)) for spans in parts.values()]
