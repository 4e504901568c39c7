"""An .xlsx workbook -> one of its sheets as tab-separated text."""

import csv
import io
import warnings
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from bestline.errors import InputError, quoted
from bestline.reading.limits import MAX_ROWS, check_columns, check_rows, check_size


def read_workbook(
    content: bytes, wanted: str | None
) -> tuple[str, tuple[str, ...], str, str | None]:
    """The sheet's text, the names of all sheets, its own name, and its decimal mark if known."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read(content, wanted)
    except (InputError, ImportError, MemoryError):
        raise
    except Exception as error:
        # openpyxl has no exception of its own for a damaged file: it raises whatever it meets.
        raise InputError(
            "This file is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV."
        ) from error


def _read(content: bytes, wanted: str | None) -> tuple[str, tuple[str, ...], str, str | None]:
    with ZipFile(io.BytesIO(content)) as archive:
        check_size(sum(item.file_size for item in archive.infolist()), "Unpacked, the workbook")
    workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    sheets: dict[str, Any] = {sheet.title: sheet for sheet in workbook.worksheets}
    for sheet in sheets.values():
        # Some programs record a wrong size, which would cut the data short.
        sheet.reset_dimensions()
    if wanted is None:
        shown = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"]
        wanted = next((name for name in shown if _has_points(sheets[name])), shown[0])
    elif wanted not in sheets:
        if not (wanted.isdecimal() and 1 <= int(wanted) <= len(sheets)):
            names = ", ".join(map(quoted, sheets))
            raise InputError(f"There is no sheet {quoted(wanted)}. The sheets are {names}.")
        wanted = list(sheets)[int(wanted) - 1]
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    numeric = False
    for count, row in enumerate(islice(sheets[wanted].iter_rows(), 2 * MAX_ROWS)):
        cells = [_cell_text(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        check_columns(len(cells))
        check_rows(count)
        numeric = numeric or any(isinstance(cell.value, float) for cell in row)
        # Lines of equal length show that a gap is an empty cell, not alignment.
        writer.writerow([*cells, ""] if "" in cells else cells)
    return text.getvalue(), tuple(sheets), wanted, "point" if numeric else None


def _has_points(sheet: Any) -> bool:
    rows = islice(sheet.iter_rows(values_only=True), 200)
    counts = (sum(isinstance(v, int | float | datetime | time) for v in row) for row in rows)
    return sum(count > 1 for count in counts) > 1


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(Decimal(str(value.total_seconds())), 60)
        return f"{int(minutes // 60)}:{int(minutes % 60):02}:{seconds:06.3f}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A percentage reads as it shows in the sheet, and as it would if pasted.
        if "%" in cell.number_format and not any(s in cell.number_format for s in ('"%', "\\%")):
            return f"{Decimal(repr(value)).scaleb(2):f}%"
        return repr(value)
    return "" if value is None else " ".join(str(value).split())
