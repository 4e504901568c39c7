"""Write the main figure to a file, for the command."""

import warnings
from pathlib import Path

from matplotlib import font_manager
from matplotlib.text import Text

from bestline.analysis import Answer
from bestline.errors import InputError
from bestline.figures.fit_plot import fit_plot
from bestline.figures.look import Look

_DPI = 300


def write_figure(answer: Answer, path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in ("svg", "png", "pdf"):
        raise InputError(
            f"The figure's name must end in .svg, .png or .pdf, and not be {path.name}."
        )
    chart = fit_plot(answer, Look())
    try:
        if kind == "svg":
            path.write_text(chart.svg(), encoding="utf-8")
            return
        for text in chart.figure.findobj(Text):
            text.set_fontfamily(_families_for(text.get_text()))
        with warnings.catch_warnings(action="ignore"):
            chart.figure.savefig(path, format=kind, dpi=_DPI)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _families_for(text: str) -> list[str]:
    """matplotlib's own font, and then installed fonts for the characters that it lacks."""
    families, lacking = [], set(map(ord, text))
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda font: font.name != "DejaVu Sans")
    for font in fonts:
        # matplotlib's list outlives fonts that are uninstalled.
        if lacking and font.style == "normal" and Path(font.fname).exists():
            found = lacking & font_manager.get_font(font.fname).get_charmap().keys()
            families += [font.name] * bool(found)
            lacking -= found
    return families
