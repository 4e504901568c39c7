import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from bestline.errors import InputError
from bestline.reading.files.opening import open_bytes
from tests.support import pairs, points_of


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if name == "Shares":
            for (cell,) in sheet["B1:B2"]:
                cell.number_format = "0.0%"
    book.save(saved)
    return saved.getvalue()


def points_in(content, sheet=None):
    opened = open_bytes(content, sheet)
    return points_of(opened.text, decimal=opened.decimal)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("header", ["Température (°C);Durée", "µg;Ø €", "x;y"])
def test_the_encodings_that_spreadsheets_save(encoding, header):
    text = f"{header}\r\n1,5;2\r\n2,5;4\r\n"
    assert open_bytes(text.encode(encoding)).text.lstrip("\ufeff") == text


def test_a_workbook_opens_at_its_first_sheet_with_points():
    content = workbook(
        Notes=[["Made-up data"]],
        Data=[["a", None, "b"], [950, None, 1], [1.125, None, 2], [None, None, 3]],
        Dates=[["d", "v"], [datetime(2024, 2, 28), 1], [datetime(2024, 3, 1, 12), 2]],
        Shares=[[1, 0.087], [2, 0.07]],
    )
    assert open_bytes(content).sheets == ("Notes", "Data", "Dates", "Shares")
    assert points_in(content) == pairs(950, 1, 1.125, 2)
    assert points_in(content, "Dates") == points_in(content, "3") == pairs(0, 1, 2.5, 2)
    assert points_in(content, "Shares") == pairs(1, 8.7, 2, 7)
    with pytest.raises(InputError, match=r"no sheet “Other”.*“Notes”"):
        open_bytes(content, "Other")


def test_a_workbook_is_refused_by_its_unpacked_size():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(100_000_001))
    with pytest.raises(InputError, match="100 MB"):
        open_bytes(packed.getvalue())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (workbook(Data=[[1, 2]])[:-200], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(50), "Save it as .xlsx"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(255)), "not text"),
    ],
    ids=["cut short", "xls", "picture"],
)
def test_other_files_get_a_clear_message(content, message):
    with pytest.raises(InputError, match=message):
        open_bytes(content)
