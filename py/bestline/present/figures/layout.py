"""A figure of Bestline's own: its style, its margins and its grid.

Making an Axes takes longer than drawing it, so a sheet can be wiped and used again.
The margins come from the labels' lengths, because a layout engine would draw everything twice.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import LogLocator

from bestline.exact.floats import Floats
from bestline.exact.rationals import to_decimal
from bestline.language.messages import gettext
from bestline.present.figures.axes import Scale
from bestline.present.figures.chart import Chart
from bestline.present.figures.labels import LEADING, Heading, text_width, wrap, write
from bestline.present.figures.look import Look
from bestline.present.figures.ticks import (
    axis_title,
    date_locator,
    set_scale,
    set_ticks,
    short_number,
    tick_labels,
)

# With this resolution, a pixel of the figure is a point.
_DPI = 72
_MOST_LABEL_LINES = 6
# In font sizes: a title and a row of keys. More makes the figure taller, and spares the frame.
_USUAL_HEADING = 4.7
# A square frame may make the figure this much taller.
_SQUARE_GROWTH = 0.3
# Above the strip of residuals, and above the x axis's labels.
_STRIP_GAP, _TICK_GAP = 0.6, 0.55
# The size of the strip's lettering, against the rest.
_SMALL = 0.85


Labels = dict[float, str]
# As shares of the frame's width and height.
Place = tuple[float, float]


def new_figure() -> Figure:
    return Figure(dpi=_DPI)


class Sheet:
    """A figure with its main Axes and its strip of residuals, to be drawn on and wiped."""

    def __init__(self) -> None:
        self.figure = new_figure()
        self.axes = self.figure.add_axes((0, 0, 1, 1), facecolor="none")
        self.axes.spines[["top", "right"]].set_visible(False)
        self.axes.patch.set_visible(False)
        self.strip = self.figure.add_axes((0, 0, 1, 1), sharex=self.axes, visible=False)
        self.strip.spines[:].set_visible(False)
        for axes in (self.axes, self.strip):
            # A title with a given height spares matplotlib the search for one.
            axes.set_title("", y=1)
            # An Axis only chooses the ticks, which `_TickLabels` and `draw_grid` then draw.
            axes.xaxis.set_visible(False)
            axes.yaxis.set_visible(False)
        self._style: tuple[float, bool] | None = None

    def start(self, look: Look) -> Axes:
        set_paper(self.figure, look)
        self.axes.set_position((0, 0, 1, 1))
        if self._style != (look.font_size, look.dark):
            self._style = look.font_size, look.dark
            self.axes.spines[:].set(color=look.palette.muted, linewidth=0.07 * look.font_size)
            self.strip.set_facecolor((look.palette.grid, 0.45))
        return self.axes

    def finish(self, chart: Chart) -> None:
        """Put the title, the legend, the ticks and the labels around what was drawn."""
        set_scale(self.axes, "x", chart.x)
        set_scale(self.axes, "y", chart.y)
        look, heading = chart.look, Heading(chart.look, chart.keys)
        more = round(max(heading.height - _USUAL_HEADING, 0) * look.font_size)
        if chart.is_square:
            more += round(max(min(look.width - look.height, _SQUARE_GROWTH * look.height), 0))
        if look.may_grow and more:
            chart.look = replace(look, height=look.height + more)
            set_paper(self.figure, chart.look)
        top = heading.draw(self.figure, chart.look)
        _fit_frame(chart, top)
        draw_zero_lines(chart)
        draw_grid(chart)
        _place_strip(chart)

    def wipe(self) -> None:
        self.strip.set_visible(False)
        for axes in (self.axes, self.strip):
            for mark in (*axes.lines, *axes.patches, *axes.images, *axes.collections, *axes.texts):
                mark.remove()
        for artist in (*self.figure.legends, *self.figure.texts, *self.figure.artists):
            artist.remove()


def set_paper(figure: Figure, look: Look) -> None:
    # Even the same size would have every transform worked out again.
    if tuple(figure.get_size_inches()) != (inches := (look.width / _DPI, look.height / _DPI)):
        figure.set_size_inches(inches)
    figure.set_facecolor(look.palette.paper)
    figure.set_frameon(look.standalone)


class _TickLabels(Text):
    """An axis's labels, one to each line of the text.

    matplotlib's own ticks are five artists each, and would take as long as the rest of the figure.
    """

    def __init__(self, labels: Sequence[str], places: Sequence[Place], **style: Any) -> None:
        super().__init__(text="\n".join(labels), **style)
        self._places = places

    def draw(self, renderer: Any) -> None:
        font, pen = self.get_fontproperties(), renderer.new_gc()
        pen.set_foreground(self.get_color())
        # A label hangs below its place, or else stands to the left of it.
        left, down = (0.5, 1) if self.get_horizontalalignment() == "center" else (1, 0.5)
        _, *least = renderer.get_text_width_height_descent("lp", font, False)
        pixels = self.get_transform().transform(self._places).tolist()
        labels = self.get_text().split("\n")
        for label, (x, y) in zip(labels, pixels, strict=True):
            width, *own = renderer.get_text_width_height_descent(label, font, False)
            height, descent = map(max, own, least)
            y -= down * (height - descent)
            if renderer.flipy():
                y = renderer.get_canvas_width_height()[1] - y
            renderer.draw_text(pen, x - left * width, y, label, font, 0, mtext=self)


def _label_ticks(chart: Chart, along: str, labels: Labels, size: float, gap: float) -> None:
    """Below the frame or to the left of it, at a gap that is given in points."""
    if not labels:
        return
    axes, box = chart.axes, chart.axes.bbox
    if along == "x":
        shares = chart.x.shares(list(labels)).tolist()
        places, align = [(across, -gap / box.height) for across in shares], "center"
    else:
        shares = chart.y.shares(list(labels)).tolist()
        places, align = [(-gap / box.width, up) for up in shares], "right"
    style = {"color": chart.look.palette.muted, "size": size, "ha": align}
    _add_lettering(axes, _TickLabels(list(labels.values()), places, **style))


def _add_lettering(axes: Axes, text: Text) -> None:
    """Add text to the figure, since an Axes would first work out how to clip it."""
    text.set_transform(axes.transAxes)
    figure: Any = axes.figure
    figure.add_artist(text)


def _strip_labels(strip: Chart) -> Labels:
    """One round number on each side of zero gives the scale."""
    tick = to_decimal(strip.y.high * Fraction(3, 5), 1)
    return {strip.y.place(Fraction(each)): short_number(each) for each in (-tick, tick)}


def _strip_room(chart: Chart) -> float:
    return chart.look.strip_height + _STRIP_GAP * chart.look.font_size if chart.strip else 0


def _place_strip(chart: Chart) -> None:
    """Put the strip of residuals between the frame and the labels of its x axis."""
    if not (strip := chart.strip):
        return
    look, box, size = chart.look, chart.axes.get_position(), chart.look.font_size
    bottom, height = box.y0 - _strip_room(chart) / look.height, look.strip_height / look.height
    strip.axes.set_visible(True)
    strip.axes.set_position((box.x0, bottom, box.width, height))
    strip.axes.set_ylim(strip.y.limits)
    _label_ticks(strip, "y", _strip_labels(strip), _SMALL * size, _TICK_GAP * size)
    _name_y(strip.axes, strip.y.title, 1.4 * size, color=look.palette.muted, size=_SMALL * size)


def _fit_frame(chart: Chart, top: float) -> None:
    """Choose as many ticks as have room, and margins that hold their labels."""
    axes, look, size = chart.axes, chart.look, chart.look.font_size
    x_name = wrap(axis_title(chart.x, look.x_label), size, look.width - 7 * size, _MOST_LABEL_LINES)
    bottom = (3.7 + LEADING * (len(x_name) - 1)) * size + _strip_room(chart)
    if top < bottom + 3 * size:
        top = bottom + 3 * size
        chart.notes.append(
            gettext("The labels leave no room for the plot. Make the figure larger.")
        )
    # The name may pass the ends of its axis, unless the strip's name stands there.
    length = top - bottom + (-2 * size if chart.strip else size)
    y_name = wrap(axis_title(chart.y, look.y_label), size, length, _MOST_LABEL_LINES)
    set_ticks(axes.yaxis, chart.y, max(3, round((top - bottom + 3.7 * size) / (4 * size))))
    y_labels = tick_labels(axes.yaxis)
    beside_strip = _widest(_strip_labels(chart.strip), _SMALL * size) if chart.strip else 0
    left = (2.7 + LEADING * (len(y_name) - 1)) * size
    left += max(_widest(y_labels, size), beside_strip)
    width = max(look.width - 1.2 * size - left, 3 * size)
    if chart.is_square:
        width = min(width, top - bottom)
        top = bottom + width
    for most in range(max(3, round(width / (4.5 * size))), 1, -1):
        set_ticks(axes.xaxis, chart.x, most)
        labels = tick_labels(axes.xaxis)
        if len(labels) * (_widest(labels, size) + size) <= width:
            break
    for share, label in zip(chart.x.shares(list(labels)).tolist(), labels.values(), strict=True):
        room = look.width - left - text_width(label, size) / 2 - 0.4 * size
        if share * width > room > 0:
            width = room / share
    axes.set_position(
        (left / look.width, bottom / look.height, width / look.width, (top - bottom) / look.height)
    )
    _label_ticks(chart, "x", labels, size, _TICK_GAP * size + _strip_room(chart))
    _label_ticks(chart, "y", y_labels, size, _TICK_GAP * size)
    _name_axes(chart, x_name, y_name)


def _widest(labels: Labels, size: float) -> float:
    return max((text_width(label, size) for label in labels.values()), default=0)


def _name_axes(chart: Chart, x_name: Sequence[str], y_name: Sequence[str]) -> None:
    """Each line is a text of its own, so that the viewer's fonts centre it."""
    axes, size, box = chart.axes, chart.look.font_size, chart.axes.bbox
    style: dict[str, Any] = {"color": chart.look.palette.ink, "size": size}
    # A wide margin on the left must not push a long name off the right of the paper.
    half = max(text_width(words, size) for words in x_name) / 2
    middle = min(0.5, (chart.look.width - half - box.x0) / box.width)
    for index, words in enumerate(x_name):
        top = (1.4 + LEADING * (len(x_name) - 1 - index)) * size
        _name(axes, words, (middle, (top - box.y0) / box.height), va="top", **style)
    for index, words in enumerate(y_name):
        _name_y(axes, words, (1.4 + LEADING * index) * size, **style)


def _name_y(axes: Axes, words: str, from_edge: float, **style: Any) -> None:
    place = (from_edge - axes.bbox.x0) / axes.bbox.width, 0.5
    _name(axes, words, place, va="bottom", rotation=90, rotation_mode="anchor", **style)


def _name(axes: Axes, words: str, place: Place, **style: Any) -> None:
    text = Text(*place, ha="center", **style)
    write(text, words)
    _add_lettering(axes, text)


_CLOSEST_POINTS = 5
_MOST_FINE_DECADES = 12


def draw_grid(chart: Chart) -> None:
    """Draw it as strokes, since a line on each tick would be slower than all the rest."""
    axes, look = chart.axes, chart.look
    plain = {"color": look.palette.grid, "linewidth": 0.07 * look.font_size, "zorder": 0.5}
    fine = {"color": look.palette.muted, "linewidth": 0.5, "zorder": 0.6}
    x, y = (np.asarray(axis.get_major_locator()(), float) for axis in (axes.xaxis, axes.yaxis))
    _rule(chart, x, y, **plain)
    if look.fine_grid:
        across = _between(axes.xaxis, x, chart.x, axes.bbox.width)
        _rule(chart, across, _between(axes.yaxis, y, chart.y, axes.bbox.height), alpha=0.2, **fine)
        _rule(chart, x, y, alpha=0.45, **fine)


def _between(axis: Axis, major: Floats, scale: Scale, length: float) -> Floats:
    """The places of the fine grid's lines, on an axis that is `length` points long."""
    low, high = scale.limits
    if isinstance(axis.get_major_locator(), LogLocator):
        powers = np.arange(np.floor(np.log10(low)), np.ceil(np.log10(high)))
        steps = range(1, 10) if len(powers) <= _MOST_FINE_DECADES else [1]
        return np.outer(10**powers, steps).ravel().astype(float)
    if scale.shows_dates:
        locator = date_locator(scale, round(length / (2 * _CLOSEST_POINTS)))
        locator.set_axis(axis)
        return np.asarray(locator(), float)
    if len(major) < 2:
        return major
    step = major[1] - major[0]
    parts = 10 if length * step / (high - low) >= 10 * _CLOSEST_POINTS else 5
    edges = [major[0] - step, *major, major[-1] + step]
    return np.concatenate([np.linspace(*pair, parts, endpoint=False) for pair in pairwise(edges)])


def draw_zero_lines(chart: Chart) -> None:
    """Where the frame holds an intercept or the origin, it shows the axis that is crossed."""
    display = chart.styled_lines[0][0].settings.display if chart.styled_lines else None
    if not display or not (display.extend or display.include_origin):
        return
    x, y = (
        [scale.place(Fraction(0))] if scale.low < 0 < scale.high else []
        for scale in (chart.x, chart.y)
    )
    _rule(chart, x, y, color=chart.look.palette.muted, linewidth=0.8, zorder=1)


def _rule(chart: Chart, x: Iterable[float], y: Iterable[float], **style: Any) -> None:
    """Lines right across the frame, at those of these places that are in it."""
    (left, right), (bottom, top) = chart.x.limits, chart.y.limits
    strokes = [(at, bottom, at, top) for at in x if left <= at <= right]
    strokes += [(left, at, right, at) for at in y if bottom <= at <= top]
    if strokes:
        chart.segments(*np.transpose(strokes), clip_on=False, **style)
