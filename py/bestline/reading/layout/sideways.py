"""Tables whose variables run along the rows."""

from collections.abc import Sequence

from bestline.errors import AmbiguityError, Choice
from bestline.reading.headings import axis_of
from bestline.reading.layout.blocks import Block
from bestline.reading.layout.list_body import ListBody, joined_by_name
from bestline.reading.layout.source import Source
from bestline.reading.layout.splitters import Span, Splitter
from bestline.reading.limits import check_columns
from bestline.reading.table import Table
from bestline.reading.values.cells import is_name, is_value
from bestline.reading.values.order import direction_of

_MOST_ROWS = 12


def is_sideways(source: Source, block: Block, splitter: Splitter, wanted: str | None) -> bool:
    if wanted:
        return wanted == "rows"
    if len(block.rows) > _MOST_ROWS:
        return False
    rows = [_filled(splitter.cells(source.records.texts[position])) for position in block.rows]
    names = _filled(block.header.names) if block.header else []
    labels = [row[0] for row in rows if row and is_name(row[0])]
    labelled = len(labels) == len(rows)
    if labelled and {"x", "y"} <= set(map(axis_of, [*labels, *names[:1]])):
        return True
    values = max(sum(map(is_value, row)) for row in rows)
    # Years or doses as headings are a row of data, if the table lies sideways.
    top = (names or rows[0])[-values:]
    counted = labelled and values > 2 and all(map(is_value, top)) and direction_of(top) != 0
    count = len(rows) + bool(names and counted)
    if count < 2 or values < 3 or {"x", "y"} <= set(map(axis_of, names)):
        return False
    headed = len(names) >= values and not counted
    if count == 2 and (values > 3 if headed else labelled or values > 3):
        return labelled or not headed
    if labelled and not names and (values > count or len(set(labels)) == 2 < count):
        # Two labels in turn are x and y, wrapped. In blocks they are groups of points.
        if values > count or labels[2:] == labels[:-2]:
            return True
    if labelled:
        doubtful = values > count + headed or count == 2 or (counted and (names or count <= values))
    else:
        doubtful = not headed and (count == 2 or values > 2 * count)
    if not doubtful:
        return False
    raise AmbiguityError(
        f"The table has {count} rows of {values} numbers, and may be lying sideways.",
        "orientation",
        Choice("rows", f"x and y run along the rows ({values} points)"),
        Choice("columns", f"x and y run down the columns ({len(rows)} points)"),
    )


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def read_sideways(text: str, source: Source, block: Block, splitter: Splitter) -> Table:
    check_columns(len(block.rows))
    lines = source.records.texts
    positions = list(block.rows)
    if block.header_row is not None:
        widths = {splitter.width(lines[position]) for position in positions}
        if splitter.width(lines[block.header_row]) in widths:
            positions.insert(0, block.header_row)
    rows = [splitter.cells(lines[position]) for position in positions]
    # Empty columns on either side are margins.
    filled = [i for row in rows for i, cell in enumerate(row) if cell]
    first, last = min(filled), max(filled) + 1
    labelled = all(is_name(row[first]) for row in rows[-len(block.rows) :] if len(row) > first)
    names = [row[first].rstrip(":=") if labelled and row[first:] else "" for row in rows]
    lists: list[list[Span]] = []
    for position in positions:
        offset = source.offset(position)
        fields = list(splitter.fields(lines[position]))[first + labelled : last]
        end = offset + len(lines[position])
        lists.append([(offset + a, offset + b) for a, b in fields] or [(end, end)])
    names, lists = joined_by_name(text, names, lists)
    body = ListBody.of_lists(text, names, lists, splitter.joiner)
    description = f"{splitter.description}, sideways"
    return Table(body, tuple(names), description, splitter.name, sideways=True)
