"""The page's markup: index.html, with the parts in static/html put in their places."""

import re
from pathlib import Path

from tools.environment import ROOT

_PARTS = ROOT / "static/html"


def markup(path: Path = ROOT / "index.html") -> str:
    return re.sub(
        r"<!-- include ([\w-]+) -->",
        lambda found: markup(_PARTS / f"{found[1]}.html"),
        path.read_text(encoding="utf-8"),
    )
