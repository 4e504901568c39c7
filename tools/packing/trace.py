"""Runs inside Pyodide: use every feature once, and record which modules that took."""

import importlib
import io
import json
import logging
import struct
import sys
from pathlib import Path

SITE = "/work/site/"
sys.path[:0] = [SITE, "/py"]
logging.disable(logging.WARNING)

# What PyScript imports, and what is too small or too usual to wait for a bundle of its own.
ALSO_NEEDED = """
    asyncio base64 html inspect json pyodide.code pyodide.ffi pyodide.ffi.wrappers pyodide.http
    bundles precompiled _pylong _strptime traceback
    encodings.ascii encodings.cp437 encodings.cp1252 encodings.latin_1
    encodings.unicode_escape encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be
    encodings.utf_16_le encodings.utf_32 encodings.utf_32_be encodings.utf_32_le
    encodings.mac_roman encodings.cp1250 encodings.cp1251 encodings.cp1253 encodings.cp1254
    encodings.cp1257 encodings.cp850 encodings.cp932 encodings.cp949 encodings.cp950 encodings.gbk
    xlrd
"""
NOT_FOR_THE_PAGE = (
    "bestline.apps.library",
    "bestline.reading.arrays",
    "bestline.apps.command",
    "bestline.present.figures.files",
    "bestline.present.figures.on_axes",
)
SETTINGS = (
    {"confidence_band": True, "prediction_band": True, "squares": True, "anchors": True},
    {"sigma_y": 3, "y_transform": "ln", "predict": ["3"], "unknowns": ["5"]},
    {"sigma_y": 3, "sigma_x": 3, "worst_lines": True, "x_log": True, "fine_grid": True},
    {"method": "theil-sen"},
    {"method": "passing-bablok", "bias_at": ["3"], "agreement": "percent"},
    {"method": "weighted-deming", "lower_limit": "1", "offset_line": "0.2%"},
)


def use_everything() -> None:
    from openpyxl import Workbook

    from bestline.apps.page.session import Session
    from bestline.present.figures.catalogue import NAMES

    session = Session()

    def ask(text: str, settings: object, kind: str, **details: object) -> None:
        request = {"kind": kind, "settings": settings, "route": "", "page": 1, **details}
        reply = json.loads(session.handle(json.dumps(request), text).partition("\n")[0])
        assert "problem" not in reply, reply

    small, dense = ("\n".join(f"{i + 2},{i + 1 + i % 7},0.5" for i in range(n)) for n in (12, 2500))
    for settings in SETTINGS:
        for kind in ("result", "statistics", "checks", "predict", "table", "working", "play"):
            ask(small, settings, kind)
        for kind in ("figure", "targets"):
            ask(small, settings, kind, name="fit", look={})
    ask("2024-01-01,1\n2024-03-01,2\n2024-07-01,4", {}, "figure", name="fit", look={})
    for name in NAMES:
        ask(dense, {}, "figure", name=name, look={"title": "温度"})
    workbook, saved = Workbook(), io.BytesIO()
    workbook.worksheets[0].append([1, 2])
    workbook.save(saved)
    for content in (
        saved.getvalue(),
        *("é,x\n1,2".encode(e) for e in ("utf-8", "utf-16", "cp1252")),
    ):
        assert "problem" not in json.loads(session.open_file(content).partition("\n")[0])


def use_a_catalogue() -> None:
    """`gettext` imports more to read one, and to work out its plural forms."""
    from bestline.language.locales import read_catalogue

    header = b"Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n>1;\n"
    # A catalogue of one entry: the header, under the empty message.
    layout = struct.pack("<11I", 0x950412DE, 0, 1, 28, 36, 0, 0, 0, 44, len(header), 45)
    read_catalogue(layout + b"\0" + header + b"\0").ngettext("row", "rows", 2)


use_everything()
use_a_catalogue()
engine = (
    ".".join(p.relative_to("/py").with_suffix("").parts) for p in Path("/py/bestline").rglob("*.py")
)
for module in [*ALSO_NEEDED.split(), *engine]:
    if not module.startswith(NOT_FOR_THE_PAGE):
        importlib.import_module(module.removesuffix(".__init__"))
files = sorted({str(getattr(module, "__file__", "")) for module in list(sys.modules.values())})
imported = {
    "standard": [path.partition(".zip/")[2] for path in files if ".zip/" in path],
    "packages": [path.removeprefix(SITE) for path in files if path.startswith(SITE)],
}
Path("/work/imported.json").write_text(json.dumps(imported))
