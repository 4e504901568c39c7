"""A chart, and the marks on it: lines, points, clouds of points, and the squares of residuals.

Whoever owns the chart's Axes then sets its limits, ticks and legend.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike

from bestline.analysis.line import Line
from bestline.data.points import Aside, Cell, Source
from bestline.data.quantity import Interval
from bestline.exact.floats import Floats, Indices
from bestline.language.messages import gettext
from bestline.present.figures.axes import Scale
from bestline.present.figures.look import Look

# A point on the frame may be rounded to just outside it.
_EDGE = 1e-9

# An x and a y as exact values, which the scales have yet to place.
Point = tuple[Fraction, Fraction]


class Markers(NamedTuple):
    """Their places, the index of each among its line's points, and the cell of such an index."""

    x: Floats
    y: Floats
    indices: Indices
    cell_of: Callable[[int], Cell]


@dataclass
class Chart:
    """Marks are drawn at the places that the scales give. One with a `label` joins the legend."""

    axes: Axes
    look: Look
    x: Scale
    y: Scale
    alt: str
    keys: list[Artist] = field(default_factory=list)
    # The markers that can be pointed at.
    markers: list[Markers] = field(default_factory=list)
    # The residuals' own chart, on an Axes under this one.
    strip: "Chart | None" = None
    # The lines on the main plot, each with its own colour and marker.
    styled_lines: list[tuple[Line, Look]] = field(default_factory=list)
    # For each line that can be dragged: its two handles, as shares of the frame.
    handles: dict[str, list[tuple[float, float]]] = field(default_factory=dict)
    # Its axes are equal, so a unit is as long on one as on the other.
    is_square: bool = False
    # Why an option was passed over, and what the options hide.
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def is_cut(self) -> bool:
        return self.x.is_cut or self.y.is_cut

    def holds(self, x: Any, y: Any) -> Any:
        """Whether a place, or each of many, is in the frame."""
        (left, right), (bottom, top) = self.x.limits, self.y.limits
        across, up = (
            _EDGE * (abs(low) if scale.is_log else high - low)
            for scale, low, high in ((self.x, left, right), (self.y, bottom, top))
        )
        return (left - across <= x) & (x <= right + across) & (bottom - up <= y) & (y <= top + up)

    def add(self, artist: Artist) -> None:
        self.axes.add_artist(artist)
        if artist.get_label():
            self.keys.append(artist)

    def line(self, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
        self.add(Line2D(np.asarray(x, float), np.asarray(y, float), **style))

    def through(self, points: Iterable[Point], **style: Any) -> None:
        """Like `line`, from exact values."""
        places = [(self.x.place(x), self.y.place(y)) for x, y in points]
        self.line(*np.reshape(places, (-1, 2)).T, **style)

    def horizontal(self, y: Fraction | int, **style: Any) -> None:
        self.line(self.x.limits, [self.y.place(Fraction(y))] * 2, **style)

    def key(self, label: str, **style: Any) -> None:
        """An entry in the legend that has no single mark of its own."""
        self.line([], [], label=label, **style)

    def segments(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **style: Any
    ) -> None:
        """Many separate strokes as one artist."""
        a, b, c, d, gap = np.broadcast_arrays(x0, y0, x1, y1, [np.nan])
        self.line(
            np.column_stack([a, c, gap]).ravel(), np.column_stack([b, d, gap]).ravel(), **style
        )

    def polygon(self, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
        corners = np.column_stack([x, y])
        self.add(PathPatch(Path.make_compound_path_from_polys(corners[np.newaxis]), **style))

    def targets(self) -> Iterator[tuple[float, float, Cell]]:
        """Each marker's place, as shares of the frame's width and height, and its cell."""
        for x, y, indices, cell_of in self.markers:
            across, up = self.x.shares(x).round(4).tolist(), self.y.shares(y).round(4).tolist()
            yield from zip(across, up, map(cell_of, indices.tolist()), strict=True)


MOST_MARKERS = 2_000
_MOST_OUTLYING = 600
_FEWEST_STRUNG = 30
_CELL_POINTS = 2.5
_LINE_STEPS = 128
# A point is outlying if its own and the neighbouring cells hold no more points than this.
_SPARSE = 2


def line_style(
    look: Look, color: str | None = None, weight: float = 0.16, **changes: Any
) -> dict[str, Any]:
    """`weight` is the line's width in font sizes."""
    width = weight * look.font_size
    return {"color": color or look.palette.line, "linewidth": width, "zorder": 4} | changes


def extension_style(look: Look) -> dict[str, Any]:
    """The dashes in which a line goes on past its points."""
    return line_style(look, weight=0.12, linestyle=(0, (3, 2.2)))


def marker_style(
    look: Look, count: int = 0, hollow: bool = False, **changes: Any
) -> dict[str, Any]:
    """The more points there are, the smaller their markers."""
    palette, size, count = look.palette, look.font_size, count and max(count, look.crowd_points)
    share = 0.6 if count <= 60 else 0.45 if count <= 400 else 0.3
    return {
        "linestyle": "none",
        "marker": look.marker,
        "markersize": size * look.marker_scale * share,
        "markerfacecolor": "none" if hollow else palette.point,
        "markeredgecolor": palette.muted if hollow else palette.paper,
        "markeredgewidth": size * (0.1 if hollow else 0.05 if count <= 400 else 0),
        "zorder": 5,
    } | changes


def landmark_style(look: Look, marker: str, **changes: Any) -> dict[str, Any]:
    """An outlined marker over everything else, for a place that is no point of the data."""
    colours = {"markeredgecolor": look.palette.contrast, "markerfacecolor": look.palette.paper}
    return marker_style(look, hollow=True, marker=marker, zorder=8) | colours | changes


def heights_on(chart: Chart, line: Callable[[Fraction], Fraction], x: Floats) -> Floats:
    """Where a straight line is at these places."""
    ends = [chart.y.place(line(edge)) for edge in (chart.x.low, chart.x.high)]
    return np.interp(x, chart.x.limits, ends)


def draw_line(
    chart: Chart,
    line: Callable[[Fraction], Fraction],
    span: Interval | None = None,
    **style: Any,
) -> None:
    """Across the frame or a span of x, in steps that keep it true on logarithmic axes."""
    part = chart.x.within(span) if span else chart.x
    low, high = chart.x.place(part.low), chart.x.place(part.high)
    # A caller may yet make the axes of a standalone figure logarithmic.
    may_bend = chart.look.standalone or chart.x.is_log or chart.y.is_log
    x = np.linspace(low, high, _LINE_STEPS if may_bend else 2)
    if may_bend and high > 0:
        x = np.sort(np.append(x, np.geomspace(max(low, high / 1e12), high, _LINE_STEPS)))
    chart.line(x, heights_on(chart, line, x), **style)


def draw_extension(chart: Chart, line: Line, solid: Interval, to: Iterable[Fraction]) -> None:
    """The line in dashes, from the ends of its solid part as far as these values of x."""
    for span in overhangs(solid, to):
        draw_line(chart, line.fit.at, span, **extension_style(chart.look))


def overhangs(solid: Interval, values: Iterable[Fraction]) -> list[Interval]:
    """The spans on either side of `solid` that it would take to reach these values."""
    (low, high), every = solid, [*solid, *values]
    return [(start, end) for start, end in ((min(every), low), (high, max(every))) if start < end]


def draw_points(
    chart: Chart,
    x: Floats,
    y: Floats,
    cell_of: Callable[[int], Cell] | None,
    hollow: bool = False,
    small: bool = False,
) -> None:
    """Markers or, for many points, their density with the outlying ones as markers."""
    count = len(x)
    shown = np.flatnonzero(chart.holds(x, y)) if chart.is_cut else np.arange(count)
    if len(shown) > MOST_MARKERS // min(chart.look.crowd, 10):
        shown = shown[(_thinned if hollow else _draw_density)(chart, x[shown], y[shown])]
    style = marker_style(chart.look, count, hollow, clip_on=not chart.is_cut)
    if small:
        style |= {"markersize": 0.62 * style["markersize"], "markeredgewidth": 0}
    x, y = x[shown], y[shown]
    if not hollow and _are_strung(chart, x, y):
        style["markeredgewidth"] = 0
    chart.line(x, y, **style)
    if cell_of:
        chart.markers.append(Markers(x, y, shown, cell_of))


def _are_strung(chart: Chart, x: Floats, y: Floats) -> bool:
    """Whether most markers lie on the one before, which their pale edges would then rub out."""
    (left, right), (bottom, top), look = chart.x.limits, chart.y.limits, chart.look
    across, up = np.diff(x) / (right - left) * look.width, np.diff(y) / (top - bottom) * look.height
    return len(x) > _FEWEST_STRUNG and bool((np.hypot(across, up) < _CELL_POINTS).mean() > 0.5)


def draw_left_out(chart: Chart, aside: Aside, source: Source) -> None:
    def cell_of(index: int) -> Cell:
        return source.cell(aside.rows[index], aside.y_of[index])

    if len(aside):
        x, y = chart.x.place_all(aside.x), chart.y.place_all(aside.y)
        draw_points(chart, x, y, cell_of, hollow=True)
        chart.key(gettext("Left out"), **marker_style(chart.look, hollow=True))


def note_hidden_points(chart: Chart, u: Floats, v: Floats) -> None:
    if any(scale.is_log and places.min() <= 0 for scale, places in ((chart.x, u), (chart.y, v))):
        chart.key(gettext("Fitted, but not shown: points at or below zero"), linestyle="none")
    elif chart.is_cut and not chart.holds(u, v).any():
        chart.notes.append(
            gettext("Every point lies outside the axes. Limits apply after any transform.")
        )
    elif chart.is_cut and not chart.holds(u, v).all():
        chart.notes.append(gettext("Some points lie outside the axes. They are still fitted."))


def _cells(chart: Chart, x: Floats, y: Floats, size: float) -> tuple[Indices, int, int]:
    """Which patch of the frame each point is in, and how many patches there are across and up."""
    across, up = int(chart.look.width / size), int(chart.look.height / size)
    column, row = _bins(x, chart.x, across), _bins(y, chart.y, up)
    return row * across + column, across, up


def _bins(places: Floats, scale: Scale, count: int) -> Indices:
    return np.clip((scale.shares(places) * count).astype(np.intp), 0, count - 1)


def _thinned(chart: Chart, x: Floats, y: Floats) -> Indices:
    """The index of one point from each patch of the frame that has any."""
    cells, across, up = _cells(chart, x, y, 5 * _CELL_POINTS)
    chosen = np.full(across * up, -1, dtype=np.intp)
    chosen[cells] = np.arange(len(x))
    return chosen[chosen >= 0]


def _draw_density(chart: Chart, x: Floats, y: Floats) -> Indices:
    """Shade the frame by its density of points, and return the indices of the outlying ones."""
    cells, across, up = _cells(chart, x, y, _CELL_POINTS)
    counts = np.bincount(cells, minlength=across * up).reshape(up, across)
    padded = np.pad(counts, 2)
    around = sum(padded[i : i + up, j : j + across] for i in range(5) for j in range(5))
    outlying = np.flatnonzero((np.asarray(around) <= _SPARSE).ravel()[cells])
    look = chart.look
    if len(outlying) > (most := _MOST_OUTLYING // look.crowd):
        outlying = outlying[np.linspace(0, len(outlying) - 1, most).astype(np.intp)]
    pixels = np.empty((up, across, 4), dtype=np.uint8)
    pixels[..., :3] = np.multiply(
        to_rgb(look.palette.muted if look.series is None else look.palette.point), 255
    )
    # Even a cell with one point is plainly visible.
    pixels[..., 3] = np.where(counts, 80 + 100 * np.log1p(counts) / np.log1p(counts.max()), 0)
    is_log = chart.x.is_log or chart.y.is_log
    extent = (0, 1, 0, 1) if is_log else (*chart.x.limits, *chart.y.limits)
    image = AxesImage(chart.axes, interpolation="none", origin="lower", extent=extent, zorder=2)
    image.set_data(pixels)
    image.set_transform(chart.axes.transAxes if is_log else chart.axes.transData)
    chart.add(image)
    return outlying


def few(*arrays: Floats) -> list[Floats]:
    """An even sample of each array, since a stroke or a square on every point hides a cloud."""
    step = -(-len(arrays[0]) // 500)
    return [array[::step] for array in arrays]


class _Squares(PathPatch):
    """Squares on the screen, whatever size the frame has when they are drawn."""

    def __init__(self, x: Floats, y: Floats, on_line: Floats, **style: Any) -> None:
        super().__init__(Path(np.empty((0, 2))), transform=IdentityTransform(), **style)
        self._points, self._feet = np.column_stack([x, y]), np.column_stack([x, on_line])

    def get_path(self) -> Path:
        axes: Any = self.axes
        x, y = axes.transData.transform(self._points).T
        # Far outside the frame, a square's size makes no difference.
        reach = 20 * axes.bbox.height
        foot = np.clip(axes.transData.transform(self._feet)[:, 1], -reach, reach)
        far = x + np.abs(y - foot) * np.where(x < axes.bbox.intervalx.mean(), 1, -1)
        left, right = np.minimum(x, far), np.maximum(x, far)
        low, high = np.minimum(y, foot), np.maximum(y, foot)
        corners = np.array([[left, low], [right, low], [right, high], [left, high]])
        return Path.make_compound_path_from_polys(corners.transpose(2, 0, 1))


def draw_squares(chart: Chart, x: Floats, y: Floats, on_line: Floats, color: str) -> None:
    """A square on each residual, lying towards the middle of the frame."""
    x, y, on_line = few(x, y, on_line)
    shade = {"facecolor": (color, 0.14), "edgecolor": (color, 0.6)}
    chart.add(_Squares(x, y, on_line, linewidth=0.7, zorder=2, **shade))
