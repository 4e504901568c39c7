"""Lay out the stock page: untouched PyScript, Pyodide and wheels."""

import shutil
from pathlib import Path

from tools.environment import NODE_MODULES
from tools.wheels import PYODIDE, fetch_wheels


def write_stock_site(folder: Path) -> None:
    shutil.copytree(Path(__file__).parent / "stock", folder)
    shutil.copytree(NODE_MODULES / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(PYODIDE, folder / "pyodide")
    for wheel in fetch_wheels():
        shutil.copy(wheel, folder / "pyodide")
