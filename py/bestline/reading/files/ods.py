"""The sheets of an .ods workbook, the format of LibreOffice."""

import io
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from odf.namespaces import OFFICENS, STYLENS, TABLENS, TEXTNS
from odf.opendocument import load
from odf.style import TableProperties
from odf.table import Table, TableColumn, TableRow
from odf.teletype import extractText

from bestline.reading.files.sheets import Cell, Contents, Percent, Sheet
from bestline.reading.limits import MAX_COLUMNS, check_columns, check_rows
from bestline.reading.values.cells import UNSAVED

_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T(\d+)H(\d+)M([\d.]+)S")


def read_ods(content: bytes) -> list[Sheet]:
    document = load(io.BytesIO(content))
    hidden_styles = {
        style.parentNode.getAttrNS(STYLENS, "name")
        for style in document.getElementsByType(TableProperties)
        if style.getAttrNS(TABLENS, "display") == "false"
    }
    return [
        Sheet(
            table.getAttrNS(TABLENS, "name"),
            table.getAttrNS(TABLENS, "style-name") not in hidden_styles,
            partial(_contents, table),
        )
        for table in document.spreadsheet.getElementsByType(Table)
    ]


def _placed(elements: list[Any], kind: str) -> Iterator[tuple[Any, range]]:
    """Each row, column or cell with the positions that it fills, as one may stand for many."""
    start = 0
    for element in elements:
        end = start + int(element.getAttrNS(TABLENS, f"number-{kind}-repeated") or 1)
        yield element, range(start, end)
        start = end


def _is_hidden(element: Any) -> bool:
    return element.getAttrNS(TABLENS, "visibility") in ("collapse", "filter")


def _contents(table: Any) -> Contents:
    rows: list[list[Cell]] = []
    hidden_rows: set[int] = set()
    for row, places in _placed(table.getElementsByType(TableRow), "rows"):
        # Empty rows are repeated to the end of the sheet, so they count only before a full one.
        if cells := _cells(row):
            check_rows(places.stop)
            rows += [[]] * (places.start - len(rows)) + [cells] * len(places)
            hidden_rows.update(places if _is_hidden(row) else ())
    columns = _placed(table.getElementsByType(TableColumn), "columns")
    hidden = {c for column, places in columns if _is_hidden(column) for c in places[:MAX_COLUMNS]}
    return Contents(rows, hidden_rows, hidden)


def _cells(row: Any) -> list[Cell]:
    cells: list[Cell] = []
    elements = [node for node in row.childNodes if node.nodeType == node.ELEMENT_NODE]
    for cell, places in _placed(elements, "columns"):
        if (value := _value(cell)) != "":
            check_columns(places.stop)
            cells += [None] * (places.start - len(cells)) + [value] * len(places)
    return cells


def _value(cell: Any) -> Cell:
    kind = cell.getAttrNS(OFFICENS, "value-type")
    if kind in ("float", "currency", "percentage"):
        number = float(cell.getAttrNS(OFFICENS, "value"))
        if kind == "percentage":
            return Percent(number)
        return int(number) if number.is_integer() and abs(number) < 1e15 else number
    if kind == "date":
        return datetime.fromisoformat(cell.getAttrNS(OFFICENS, "date-value"))
    if kind == "time" and (match := _DURATION.fullmatch(cell.getAttrNS(OFFICENS, "time-value"))):
        days, hours, minutes, seconds = (float(part or 0) for part in match.groups()[1:])
        length = timedelta(days, hours=hours, minutes=minutes, seconds=seconds)
        return -length if match[1] else length
    # A cell's other children are its comments and drawings.
    paragraphs = [node for node in cell.childNodes if getattr(node, "qname", 0) == (TEXTNS, "p")]
    if not (paragraphs or kind) and cell.getAttrNS(TABLENS, "formula"):
        return UNSAVED
    return " ".join(map(extractText, paragraphs))
