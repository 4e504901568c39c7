"""Gather the licences of everything that the site bundles into one text."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path
from zipfile import ZipFile

from tools.environment import NODE_MODULES, ROOT

_LICENCE_FILE = re.compile(r"(?:^|/)(?:licen[cs]e|copying)[^/]*$", re.IGNORECASE)
# Needed to resolve matplotlib's dependencies, but no file of theirs is shipped.
_NOT_SHIPPED = ("fonttools", "pytz")
_CHANGES = {
    "matplotlib": "Changed here: it composes no help texts, it takes UTC from Python and not from "
    "dateutil, it imports some modules later or not at all, and its font is cut to Latin.\n"
}


def _npm_packages() -> Iterator[tuple[str, str]]:
    locked = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    for place, package in locked.items():
        if place and not package.get("dev") and not re.search(r"@types/|/(ws|commander)$", place):
            texts = [
                path.read_text(encoding="utf-8")
                for path in sorted((ROOT / place).iterdir())
                if _LICENCE_FILE.search(path.name)
            ]
            name = place.rpartition("node_modules/")[2]
            yield f"{name} {package['version']} ({package.get('license')})", "\n".join(texts)


def _wheels(wheels: Sequence[Path]) -> Iterator[tuple[str, str]]:
    for wheel in wheels:
        if not wheel.name.startswith(_NOT_SHIPPED):
            with ZipFile(wheel) as archive:
                names = filter(_LICENCE_FILE.search, archive.namelist())
                texts = dict.fromkeys(archive.read(name).decode(errors="replace") for name in names)
            name, version, *_ = wheel.name.split("-")
            yield f"{name} {version}", "\n".join([_CHANGES.get(name, ""), *texts])


def _interpreter() -> Iterator[tuple[str, str]]:
    """Pyodide's package carries no licence text, so both come from copies that are at hand."""
    source = "Source code: https://github.com/pyodide/pyodide\n\n"
    yield (
        "Pyodide (MPL-2.0)",
        source + (NODE_MODULES / "axe-core/LICENSE").read_text(encoding="utf-8"),
    )
    places = (
        Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    texts = (place.read_text(encoding="utf-8") for place in places if place.exists())
    yield "CPython (PSF-2.0)", next(texts, "https://docs.python.org/3/license.html")


def licences(wheels: Sequence[Path]) -> str:
    own = ("Bestline (MIT)", (ROOT / "LICENSE").read_text(encoding="utf-8"))
    parts = [own, *_interpreter(), *_wheels(wheels), *_npm_packages()]
    return "\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}\n" for title, text in parts)
