"""A file's bytes -> text."""

from dataclasses import dataclass

from bestline.errors import InputError
from bestline.reading.limits import check_size

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Opened:
    text: str
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    # A workbook holds numbers, not text, so its decimal mark is known.
    decimal: str | None = None


def open_bytes(content: bytes, sheet: str | None = None) -> Opened:
    # Each library is imported here, so that the page downloads it only when a file needs it.
    check_size(len(content), "The file")
    if content.startswith(_ZIP):
        from bestline.reading.files.workbook import read_workbook

        return Opened(*read_workbook(content, sheet))
    if content.startswith(_OLD_EXCEL):
        raise InputError("This is an old or password-protected workbook. Save it as .xlsx or CSV.")
    if sheet is not None:
        raise InputError("Only an .xlsx workbook has sheets to choose from.")
    from charset_normalizer import from_bytes

    # Every valid reading is kept and UTF-8 wins, since a short table is too little to score.
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    match = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if match is None or str(match).count("\x00") > 2:
        raise InputError("This file is not text. Open a CSV, TSV, TXT, DAT or .xlsx file.")
    return Opened(str(match))
