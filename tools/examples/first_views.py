"""Have the shipped engine answer, in Pyodide, what the page asks when an example is opened."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tools.cache import cached
from tools.environment import ROOT
from tools.packing.pack import STDLIB, in_pyodide

_SCRIPT = Path(__file__).with_name("answer.py")
_BUNDLES = ("engine.bundle", "writing.bundle", "arrays.bundle", "plotting.bundle")
# The plot on a phone, a laptop and a wide screen. The page stretches the nearest of them, until
# Python has drawn one that fits. Each is a little narrow, so that its legend has rows enough.
_WIDTHS = (332, 544, 680)
_VIEWS: list[dict[str, Any]] = [
    {"kind": "result"},
    {"kind": "table", "page": 1, "measures": False},
    {"kind": "working", "route": ""},
    *({"kind": kind} for kind in "verdict statistics predict formulas quantities lines".split()),
]


def _look(width: int, dark: bool) -> dict[str, Any]:
    """As static/js/views/figures.js asks for it."""
    height, font_size = round(min(max(0.76 * width, 320), 440)), 12 if width < 500 else 13
    size = {"width": width, "height": height, "font_size": font_size}
    return {**size, "dark": dark, "standalone": False}


def _questions() -> list[dict[str, Any]]:
    looks = [_look(width, dark) for dark in (False, True) for width in _WIDTHS]
    plots = [{"name": "fit", "look": look} for look in looks]
    return [*_VIEWS, *({"kind": kind, **plot} for plot in plots for kind in ("figure", "targets"))]


def first_views(runtime: Mapping[str, Path]) -> tuple[list[bytes], bytes]:
    """JSON of each example's questions and replies, and what Python compiled to answer them."""
    examples = json.loads((ROOT / "static/examples.json").read_bytes())
    asked = json.dumps({"examples": examples, "questions": _questions()})

    def work_out() -> dict[str, bytes]:
        with tempfile.TemporaryDirectory() as work:
            Path(work, "asked").write_text(asked, encoding="utf-8")
            for name in _BUNDLES:
                shutil.copy(runtime[name], work)
            in_pyodide(_SCRIPT, {"/work": Path(work)}, runtime[STDLIB])
            made = (*Path(work).glob("*.json"), Path(work, "precompiled"))
            return {path.name: path.read_bytes() for path in made}

    read = [path.read_bytes() for path in (_SCRIPT, *map(runtime.__getitem__, _BUNDLES))]
    *views, precompiled = (path.read_bytes() for path in cached([asked.encode(), *read], work_out))
    return views, precompiled
