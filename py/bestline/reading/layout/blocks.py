"""Find the tables among the titles, notes and metadata of a text.

Each line gets a letter for its kind, so that the text becomes a string to search.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from bestline.errors import InputError
from bestline.reading.layout.headers import COMMENT, Header, find_header, is_header_row, read_header
from bestline.reading.layout.splitters import Splitter
from bestline.reading.selection.summaries import may_be_summary
from bestline.reading.shapes import Shaped
from bestline.reading.values.cells import is_missing, is_value, is_word
from bestline.reading.values.numbers import read_number

DATA, LONE, MISSING, TEXT, NOTE, RULE, BLANK = "DLMTNRB"
_RULE = re.compile(
    r"(?=.*(?:[-=_─═━]{3}|\|[ :]?-|-[ :]?\|))[-=_+|:\s─-╿]+|(?:\s*<\w+>){2,}\s*"
    r"|\s*\\(?:hline|\w+rule|c?line|begin|end|caption|label|centering)\b[^&]*|\s*```\w*\s*"
    r"|\s*\[\d+ rows x \d+ columns\]\s*|sep=."
)
_HEADER_REACH = 8
_FIRST_ROWS = 20


@dataclass(frozen=True)
class Block:
    """One table: the positions of its rows among the lines."""

    rows: Sequence[int]
    size: int
    header: Header | None
    header_row: int | None


@dataclass(frozen=True)
class _Page:
    lines: Shaped
    splitter: Splitter
    kinds: str

    def cells(self, index: int) -> list[str]:
        return list(self.splitter.cells(self.lines.texts[index]))

    def first_rows(self, start: int, end: int) -> list[int]:
        found = re.compile(DATA).finditer(self.kinds, start, end)
        return [match.start() for match in islice(found, _FIRST_ROWS)]

    def texts(self, indices: Sequence[int]) -> list[str]:
        return [self.lines.texts[index] for index in indices]


def find_blocks(lines: Shaped, splitter: Splitter, header: str | None) -> list[Block]:
    kinds = "".join(lines.spread([_kind(shape, splitter) for shape in lines.shapes]))
    if kinds.count(DATA) < min(2, kinds.count(LONE)):
        kinds = kinds.replace(LONE, DATA)
    page = _Page(lines, splitter, kinds)
    extents: list[tuple[int, int]] = []
    for run in re.finditer(f"{DATA}[{DATA}{MISSING}{RULE}{BLANK}]*", kinds):
        start, end = run.start(), kinds.rfind(DATA, *run.span()) + 1
        if extents and not _starts_new_table(page, *extents[-1], start, end):
            extents[-1] = extents[-1][0], end
        else:
            extents.append((start, end))
    floors = [0, *(end for _, end in extents)]
    found = [(start, end, floor) for (start, end), floor in zip(extents, floors, strict=False)]
    tables = [extent for extent in found if extent[1] - extent[0] > 1] or found[-1:]
    return [_block(page, *extent, header) for extent in tables]


def _kind(line: str, splitter: Splitter) -> str:
    if _RULE.fullmatch(line):
        return RULE
    if COMMENT.match(line):
        return NOTE
    values = marks = words = 0
    for cell in splitter.cells(line):
        if is_value(cell):
            values += 1
            if values == 2:
                return DATA
        elif cell:
            marks += is_missing(cell)
            words += not is_missing(cell)
    values = values or ("9" in line and not any(map(str.isalpha, line)))
    return LONE if values else TEXT if words else MISSING if marks else BLANK


def _starts_new_table(page: _Page, top: int, bottom: int, start: int, end: int) -> bool:
    """Whether what lies between two runs of rows is a new heading, or only a bad row or a note."""
    gap = [i for i in range(bottom, start) if _is_prose(page, i)]
    if not gap:
        return False
    before, after = page.cells(bottom - 1), page.cells(start)
    rows = page.texts(page.first_rows(start, end))
    heading = next(
        (i for i in gap[:-3:-1] if read_header(page.lines.texts[i], rows, page.splitter)), None
    )
    set_apart = BLANK in page.kinds[bottom : gap[-1]] and page.kinds[bottom - 2] != BLANK
    lone_row_above = bottom - top == 1
    if _value_positions(before) != _value_positions(after):
        return heading is not None or set_apart or lone_row_above
    earlier = page.lines.texts[max(0, top - _HEADER_REACH) : top]
    if heading is None:
        # Runs that have titles but no header are separate tables.
        untitled = not any(read_header(line, rows, page.splitter) for line in earlier)
        return set_apart and untitled and page.kinds[gap[0]] != NOTE and any(earlier)
    repeated = page.lines.texts[heading] in earlier
    if repeated and _counts_on(before, after):
        return False
    if page.kinds[heading] == NOTE:
        return set_apart and repeated
    named = len(gap) > 1 and sum(map(bool, page.cells(gap[0]))) < len(after)
    return set_apart or named or (lone_row_above and not any(earlier) and end - start > 3)


def _is_prose(page: _Page, index: int) -> bool:
    kind = page.kinds[index]
    return kind in (TEXT, NOTE) or (kind == LONE and not _is_partial_row(page, index, None))


def _value_positions(cells: list[str]) -> list[bool]:
    return [not is_word(cell) for cell in cells]


def _counts_on(before: list[str], after: list[str]) -> bool:
    """Whether the first column keeps rising, as it does across a page break."""
    with suppress(InputError):
        return read_number(after[0], "point") > read_number(before[0], "point")
    return False


def _is_partial_row(page: _Page, index: int, beside: int | None) -> bool:
    """Whether a line with under two values is a damaged row of the table, and not prose."""
    cells = page.cells(index)
    if page.kinds[index] not in (LONE, MISSING):
        return False
    if not any(map(is_word, cells)):
        return page.kinds[index] == LONE or len(cells) > 1
    if len(cells) > 1 and is_value(cells[0]):
        return True
    if beside is None or len(cells) != len(neighbour := page.cells(beside)):
        return False
    # 'abc,2' under a header is a mistyped row. With nothing above it, it is the header.
    return _value_positions(cells) == _value_positions(neighbour) or (
        index > 0 and page.kinds[index - 1] == TEXT and _is_as_wide(page, index - 1, len(cells))
    )


def _is_as_wide(page: _Page, index: int, width: int) -> bool:
    return sum(map(bool, page.cells(index))) == width


def _block(page: _Page, start: int, end: int, floor: int, wanted: str | None) -> Block:
    leading = page.first_rows(start, end)
    size = page.kinds.count(DATA, start, end)
    end = _extend_down(page, end)
    rows = page.texts(leading)
    first, *rest = map(page.cells, leading)
    start = _extend_up(page, start, floor)
    reach = range(start - 1, max(floor, start - _HEADER_REACH) - 1, -1)
    above = [i for i in reach if page.kinds[i] not in (BLANK, RULE)]
    header = None if wanted == "no" else find_header(page.texts(above), rows, page.splitter)
    header_row = above[0] if header else None
    named = header is None and start == leading[0] and is_header_row(first, rest)
    if wanted != "no" and header is None and (named or wanted == "yes") and rest:
        names = page.cells(start)
        corner = [""] * (len(rest[0]) - len(names))
        header, header_row, start = Header((*corner, *names)), start, start + 1
    heading = page.lines.texts[header_row] if header_row is not None else None
    return Block(_row_positions(page, start, end, heading), size, header, header_row)


def _extend_up(page: _Page, start: int, floor: int) -> int:
    first = start
    for index in range(start - 1, floor - 1, -1):
        if page.kinds[index] != BLANK:
            cells = page.cells(index)
            # Above the first full row, a number alone may be a title and dashes may be units.
            alone = len(cells) == 1 and index < start - 1
            if alone or page.kinds[index] == MISSING or not _is_partial_row(page, index, first):
                break
            start = index
    return start


def _extend_down(page: _Page, end: int) -> int:
    last = end - 1
    for index in range(end, len(page.kinds)):
        kind = page.kinds[index]
        if kind not in (BLANK, RULE):
            cells = page.cells(index)
            fits = index == end and kind != NOTE and len(cells) == len(page.cells(last)) > 1
            slip = fits and page.splitter.name != "space" and sum(map(bool, cells)) > 1
            summary = kind == LONE and may_be_summary(cells[0])
            if not (slip or summary or _is_partial_row(page, index, last)):
                break
            end = index + 1
    return end


def _row_positions(page: _Page, start: int, end: int, heading: str | None) -> Sequence[int]:
    kinds = page.kinds
    if not re.compile(f"[{BLANK}{RULE}{NOTE}{TEXT}]").search(kinds, start, end):
        return range(start, end)
    return [
        index
        for index in range(start, end)
        if kinds[index] not in (BLANK, RULE, NOTE) and page.lines.texts[index] != heading
    ]
