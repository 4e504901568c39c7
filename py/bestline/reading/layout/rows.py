"""Read a text whose lines are rows of cells, upright or sideways."""

import re
from collections import Counter
from dataclasses import replace

from bestline.errors import AmbiguityError, Choice, InputError, NoDataError, quoted
from bestline.reading.layout.blocks import Block, find_blocks
from bestline.reading.layout.headers import axis_named
from bestline.reading.layout.list_body import ListBody
from bestline.reading.layout.row_body import RowBody
from bestline.reading.layout.separator import choose_splitter
from bestline.reading.layout.source import Source
from bestline.reading.layout.splitters import Splitter
from bestline.reading.limits import MAX_COLUMNS, check_columns, check_rows
from bestline.reading.shapes import Shaped
from bestline.reading.table import Table
from bestline.reading.values.cells import is_value, is_word
from bestline.settings import Layout

_MOST_SIDEWAYS_ROWS = 12
_MOST_TABLES_LISTED = 200
_COMMA_IN_NUMBER = re.compile(r"^[^.]*\d,\d[^.]*$|(?<![\d.])\d{1,3},\d{3}(?!\d)")


def read_rows(text: str, layout: Layout) -> Table:
    source = Source.of(text)
    splitter = choose_splitter(source.records.texts, layout.separator)
    _refuse_endless_lines(source.records, splitter)
    blocks = find_blocks(source.records, splitter, layout.header)
    if not blocks:
        first = next(line for line in source.records.texts if line.strip())
        raise NoDataError(
            f"There is no data here: the text begins {quoted(first.strip())} and no line has "
            "numbers that Bestline can read. Paste two columns, x and y."
        )
    number = layout.table or 1 + max(range(len(blocks)), key=lambda i: blocks[i].size)
    if not 1 <= number <= len(blocks):
        raise InputError(f"There is no table {number}: the text has {len(blocks)}.")
    block = blocks[number - 1]
    check_rows(len(block.rows))
    rows = source.records.take(block.rows)
    widths = [splitter.width(shape) for shape in rows.shapes]
    check_columns(max(widths))
    if _is_sideways(rows, block, splitter, layout.orientation):
        table = _sideways(text, source, block, splitter)
    else:
        table = _upright(source, block, rows, widths, splitter)
    siblings = tuple(_describe(source, block) for block in blocks[:_MOST_TABLES_LISTED])
    return replace(table, siblings=siblings, number=number)


def _refuse_endless_lines(lines: Shaped, splitter: Splitter) -> None:
    """A quick count, before any line is divided with care. The margin allows for a long note."""
    for shape in lines.shapes:
        if len(shape) > 5 * MAX_COLUMNS:
            pieces = len(shape.split(splitter.joiner.strip(" ") or None, 5 * MAX_COLUMNS))
            check_columns(pieces if pieces > 5 * MAX_COLUMNS else 0)


def _describe(source: Source, block: Block) -> str:
    first, last = (source.line_numbers[block.rows[end]] for end in (0, -1))
    names = [name for name in block.header.names if name][:3] if block.header else []
    return f"Lines {first}–{last}" + (f": {', '.join(names)}" if names else "")


def _upright(
    source: Source, block: Block, rows: Shaped, widths: list[int], splitter: Splitter
) -> Table:
    names = block.header.names if block.header else ()
    expected = _expected_width(rows, widths, splitter, len(names))
    overlong = [
        width > expected and _has_split_number(shape, splitter, expected)
        for shape, width in zip(rows.shapes, widths, strict=True)
    ]
    flaws = {
        row: f"{quoted(rows.texts[row].strip())} has {widths[rows.ids[row]]} cells "
        f"where the table has {expected}"
        for row in rows.where(overlong)
    }
    width = expected if splitter.name == "space" else max(*widths, expected)
    body = RowBody(source, block.rows, rows, splitter, width)
    if 2 * len(flaws) >= len(rows) > 1 and splitter.name == "comma":
        row, reason = next(iter(flaws.items()))
        raise InputError(
            f"On line {body.lines(0)[row]}, {reason}. Commas seem to stand both between the cells "
            "and inside numbers, as decimal or thousands marks. Separate the cells with "
            "semicolons or tabs, or give every column a heading."
        )
    return Table(
        body,
        (*names, *[""] * (width - len(names))),
        splitter.description,
        splitter.name,
        has_row_names=bool(block.header and block.header.has_row_names),
        flaws=flaws,
    )


def _expected_width(rows: Shaped, widths: list[int], splitter: Splitter, named: int) -> int:
    if len(set(widths)) == 1 and named in (0, widths[0]):
        return widths[0]
    counts = Counter(rows.spread(widths))
    usual = max(counts, key=lambda width: (counts[width], width))
    if splitter.name != "comma":
        return max(named, usual)
    pairs = zip(rows.shapes, widths, strict=True)
    full = [width for shape, width in pairs if sum(map(is_value, splitter.cells(shape))) > 1]
    narrowest = min(full, default=usual)
    # One short row among many has lost a cell. It is no sign that the others gained one.
    return named or (narrowest if 4 * counts[narrowest] >= len(rows) else usual)


def _has_split_number(line: str, splitter: Splitter, expected: int) -> bool:
    """Whether a row's extra cell may be the rest of a number that the separator cut in two."""
    if splitter.name not in ("comma", "space"):
        return False
    extra = list(splitter.cells(line))[expected:]
    if splitter.name == "space":
        return any(map(is_value, extra))
    return is_value(extra[0]) and bool(_COMMA_IN_NUMBER.search(line))


def _is_sideways(rows: Shaped, block: Block, splitter: Splitter, wanted: str | None) -> bool:
    if wanted:
        return wanted == "rows"
    if not 2 <= len(rows) <= _MOST_SIDEWAYS_ROWS:
        return False
    cells = [[cell for cell in splitter.cells(line) if cell] for line in rows.texts]
    labelled = all(row and is_word(row[0]) for row in cells)
    if labelled and {"x", "y"} <= {axis_named(row[0]) for row in cells}:
        return True
    values = max(sum(map(is_value, row)) for row in cells)
    names = block.header.names if block.header else ()
    if values <= len(rows) or {"x", "y"} <= set(map(axis_named, names)):
        return False
    headed = sum(map(bool, names)) >= values
    if headed and not (labelled and len(rows) == 2):
        return False
    if not headed and (labelled or (len(rows) == 2 and values > 3)):
        return True
    if len(rows) > 2 and values <= 2 * len(rows):
        return False
    raise AmbiguityError(
        f"The table has {len(rows)} rows of {values} numbers, and may be lying sideways.",
        "orientation",
        Choice("rows", f"x and y run along the rows ({values} points)"),
        Choice("columns", f"x and y run down the columns ({len(rows)} points)"),
    )


def _sideways(text: str, source: Source, block: Block, splitter: Splitter) -> Table:
    check_columns(len(block.rows))
    lines = source.records.texts
    positions = list(block.rows)
    if block.header_row is not None:
        widths = {splitter.width(lines[position]) for position in positions}
        if splitter.width(lines[block.header_row]) in widths:
            positions.insert(0, block.header_row)
    rows = [list(splitter.cells(lines[position])) for position in positions]
    # Empty columns on either side are margins.
    filled = [i for row in rows for i, cell in enumerate(row) if cell]
    first, last = min(filled), max(filled) + 1
    labelled = all(is_word(row[first]) for row in rows[-len(block.rows) :] if len(row) > first)
    names = tuple(row[first].rstrip(":=") if labelled and row[first:] else "" for row in rows)
    spans = []
    for position in positions:
        offset = source.offset(position)
        fields = list(splitter.fields(lines[position]))[first + labelled : last]
        end = offset + len(lines[position])
        spans.append([(offset + a, offset + b) for a, b in fields] or [(end, end)])
    body = ListBody.of_lists(text, names, spans, splitter.joiner)
    return Table(body, names, f"{splitter.description}, sideways", splitter.name, sideways=True)
