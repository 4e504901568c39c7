"""Every figure, by name, with what the page needs to know about it."""

from dataclasses import dataclass, field
from functools import cache

from matplotlib.axes import Axes

from bestline.analysis.family import Family
from bestline.analysis.line import Line
from bestline.language.errors import noting_faults
from bestline.language.messages import gettext
from bestline.present.figures.agreement import agreement_plot
from bestline.present.figures.chart import Chart
from bestline.present.figures.error_surface import contour_plot
from bestline.present.figures.fit_plot import curve_plot, fit_plot, graph_paper_plot
from bestline.present.figures.layout import Sheet
from bestline.present.figures.look import Look, sized, titled
from bestline.present.figures.residual_plots import (
    add_strip,
    influence_plot,
    normal_plot,
    residual_plot,
)
from bestline.present.figures.squares import best_squares_plot, flat_squares_plot, guess_plot
from bestline.present.figures.svg import to_svg

_PLAIN = {
    "curve": curve_plot,
    "residuals": residual_plot,
    "normal": normal_plot,
    "influence": influence_plot,
    "guess": guess_plot,
    "contours": contour_plot,
    "flat-squares": flat_squares_plot,
    "best-squares": best_squares_plot,
}
# These are not for every kind of x. The Bland–Altman plot is only for two measurements.
_SPECIAL = {"agreement": agreement_plot, "graph-paper": graph_paper_plot}
NAMES = ("fit", *_PLAIN, "bowl")

_shared_sheet = cache(Sheet)


# Left, top, width and height, in points.
Frame = tuple[float, float, float, float]


@dataclass(frozen=True)
class Drawing:
    svg: str
    alt: str
    width: float
    height: float
    frame: Frame
    # What the user should know of their options.
    notes: list[str] = field(default_factory=list)
    # What was drawn. The bowl has none.
    chart: Chart | None = None
    strip_frame: Frame | None = None


def draw(name: str, line: Line, look: Look, family: Family | None = None) -> Drawing:
    """The main plot draws all of a family. Every other figure is of one line."""
    if name == "bowl":
        # Imported late, so that the page downloads the 3-D toolkit only for this figure.
        from bestline.present.figures import bowl

        svg = to_svg(bowl.bowl_figure(line, look), look.standalone)
        return Drawing(
            svg, gettext(bowl.BOWL_ALT), look.width, look.height, (0, 0, look.width, look.height)
        )
    sheet = _shared_sheet()
    try:
        chart = draw_on(sheet, name, line, look, family)
        return Drawing(
            to_svg(sheet.figure, look.standalone),
            chart.alt,
            chart.look.width,
            chart.look.height,
            _frame(sheet.axes, chart.look),
            list(dict.fromkeys(chart.faults + chart.notes)),
            chart,
            _frame(sheet.strip, chart.look) if chart.strip else None,
        )
    finally:
        sheet.wipe()


def _frame(axes: Axes, look: Look) -> Frame:
    left, bottom, width, height = axes.bbox.bounds
    return left, look.height - bottom - height, width, height


def draw_on(sheet: Sheet, name: str, line: Line, look: Look, family: Family | None) -> Chart:
    faults: list[str] = []
    if name in ("fit", "curve"):
        look = titled(look, line, as_curve=name == "curve")
    if name in ("fit", "curve", "agreement"):
        with noting_faults(faults):
            look = sized(look, line)
    if name == "fit":
        chart = fit_plot(sheet.start(look), line, look, family)
        add_strip(sheet.strip, chart, line)
    else:
        chart = (_PLAIN | _SPECIAL)[name](sheet.start(look), line, look)
    sheet.finish(chart)
    chart.faults += faults
    return chart
