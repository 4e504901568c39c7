"""Every figure, by name, as SVG."""

from dataclasses import dataclass, field
from functools import cache

from matplotlib.axes import Axes

from bestline.figures.chart import Chart
from bestline.figures.check_plots import influence_plot, normal_plot, residual_plot
from bestline.figures.curve_plot import curve_plot
from bestline.figures.fit_plot import fit_plot
from bestline.figures.guess_plot import Guess, guess_plot, guess_through
from bestline.figures.look import Look
from bestline.figures.sheet import Sheet, to_svg
from bestline.figures.strip import add_strip
from bestline.figures.surface import contour_plot
from bestline.line import Line

_PLAIN = {
    "fit": fit_plot,
    "curve": curve_plot,
    "residuals": residual_plot,
    "normal": normal_plot,
    "influence": influence_plot,
}
NAMES = (*_PLAIN, "guess", "contours", "bowl")

_shared_sheet = cache(Sheet)


@dataclass(frozen=True)
class Drawing:
    svg: str
    alt: str
    # Left, top, width and height, in points.
    frame: tuple[float, float, float, float]
    # Each point that can be pointed at: its place in the frame from 0 to 1, and its data row.
    targets: list[tuple[float, float, int]] = field(default_factory=list)


def draw(name: str, line: Line, look: Look, guess: Guess | None = None) -> Drawing:
    if name == "bowl":
        # Imported late, so that the page downloads the 3-D toolkit only for this figure.
        from bestline.figures import bowl

        svg = to_svg(bowl.bowl_figure(line, look))
        return Drawing(svg, bowl.ALT, (0, 0, look.width, look.height))
    sheet = _shared_sheet()
    try:
        chart = _plot(name, sheet.start(look), line, look, guess)
        if name == "fit":
            add_strip(sheet.strip, chart, line)
        sheet.finish(chart)
        box = sheet.axes.bbox
        frame = (box.x0, look.height - box.y1, box.width, box.height)
        return Drawing(to_svg(sheet.figure), chart.alt, frame, chart.targets_in_frame())
    finally:
        sheet.wipe()


def _plot(name: str, axes: Axes, line: Line, look: Look, guess: Guess | None) -> Chart:
    if name == "contours":
        return contour_plot(axes, line, look, guess)
    if name == "guess":
        return guess_plot(axes, line, look, guess or guess_through(line, (0.5, 0.5)))
    return _PLAIN[name](axes, line, look)
