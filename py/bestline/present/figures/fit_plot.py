"""The main plot: the points and their line, as fitted, in the original units, or from totals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from bestline.analysis.family import Family
from bestline.analysis.line import Line
from bestline.analysis.parameters import Moments, moments_of
from bestline.data.points import Aside
from bestline.exact.floats import Floats, to_floats
from bestline.formulas.arithmetic import DomainError
from bestline.formulas.transforms import IDENTITY
from bestline.language.messages import gettext, ngettext
from bestline.language.numbers import coordinates, show, with_semicolons
from bestline.models.fit import Bars, Fit
from bestline.models.worst_lines import Straight
from bestline.present.figures.axes import MARGIN, Extent, Framing, Scale, is_near_zero
from bestline.present.figures.chart import (
    Chart,
    draw_extension,
    draw_left_out,
    draw_line,
    draw_points,
    draw_squares,
    extension_style,
    few,
    heights_on,
    line_style,
    marker_style,
    note_hidden_points,
    overhangs,
)
from bestline.present.figures.guides import (
    Guides,
    centre_label,
    draw_identity,
    draw_offset_line,
    draw_second_line,
    shows_identity,
)
from bestline.present.figures.labels import line_label
from bestline.present.figures.look import Look
from bestline.present.figures.readouts import (
    Readout,
    draw_anchors,
    draw_readouts,
    find_anchors,
    readouts_of,
)
from bestline.present.figures.seasons import seasonal_curve
from bestline.present.figures.several_lines import (
    add_names,
    crossings_in_range,
    draw_crossings,
    draw_splits,
    style_lines,
)
from bestline.present.figures.uncertainty import (
    Band,
    bar_ends,
    chosen_bands,
    draw_band,
    draw_error_bars,
    draw_means,
    mean_bar_ends,
)
from bestline.present.figures.worst_lines import (
    chosen_worst_lines,
    draw_worst_lines,
    worst_corners,
    worst_style,
)
from bestline.present.report.equation import headline, write_equation
from bestline.present.report.worst_lines import worst_title

_CURVE_STEPS = 120

Curve = list[tuple[Fraction, Fraction | None]]


@dataclass(frozen=True)
class _Trace:
    """What one line puts on the main plot, once the x axis is known."""

    line: Line
    look: Look
    readouts: list[Readout]
    # The part of the x axis over which the line is solid.
    solid: Scale
    bands: list[Band]
    season: Curve

    @classmethod
    def of(
        cls, line: Line, look: Look, readouts: list[Readout], x: Scale, fills_frame: bool
    ) -> "_Trace":
        solid = x if fills_frame else x.within(_just_past(_fitted_ends(line)))
        span = x.within([solid.low, solid.high, *_near_x(readouts)])
        return cls(
            line, look, readouts, solid, chosen_bands(line, span), seasonal_curve(line, span)
        )

    @property
    def heights(self) -> list[Fraction]:
        """Those of its bands and its season that the frame should hold."""
        of_bands = [height for band in self.bands for height in band.heights]
        return of_bands + [height for _, height in self.season if height is not None]

    def draw(self, chart: Chart, is_on_view: bool) -> None:
        line, display = self.line, self.line.settings.display
        u, v = chart.x.place_all(line.sample.x), chart.y.place_all(line.sample.y)
        _draw_fitted_line(chart, line, self.solid, u, v)
        for band in self.bands:
            draw_band(chart, band)
        if display.means:
            draw_means(chart, u, v)
        else:
            draw_points(chart, u, v, line.points.cell, small=bool(line.bars))
            draw_error_bars(chart, line.bars, u, v)
        note_hidden_points(chart, u, v)
        draw_left_out(chart, _left_out(line), line.points.source)
        _draw_season(chart, self.season)
        draw_extension(chart, line, (self.solid.low, self.solid.high), _near_x(self.readouts))
        draw_readouts(chart, self.readouts)
        draw_offset_line(chart, line, is_named=is_on_view)


def _near_x(readouts: Sequence[Readout]) -> list[Fraction]:
    return [each.x for each in readouts if each.is_near]


def fit_plot(axes: Axes, line: Line, look: Look, family: Family | None = None) -> Chart:
    """With a family, all its lines are drawn, and `line` is the one on view."""
    if line.totals:
        return totals_plot(axes, line, look)
    # Asking for the fit refuses a line with no points before anything measures them.
    sample, framing = line.fit.sample, Framing(line.settings.display)
    styled = style_lines(family, look) if family else [(line, look)]
    lines = [each for each, _ in styled]
    pairs = crossings_in_range(family) if family and not framing.display.hide_crossings else []
    anchors, anchor_labels = find_anchors(line) if line.settings.display.anchors else ({}, [])
    worst = chosen_worst_lines(line)
    readouts = [readouts_of(each, each.points is line.points, framing.faults) for each in lines]
    marked = [(x, line.fit.at(x)) for x in anchors.values()]
    marked += [(pair.crossing.x.value, pair.crossing.y) for pair in pairs if pair.crossing]
    marked += [corner for own in readouts for each in own for corner in each.corners]
    marked += worst_corners(line, worst)
    guides = Guides.of(line, family, framing.faults)
    marked += guides.corners

    across = sum(map(_x_extent, lines), Extent(others=[x for x, _ in marked]))
    if has_identity := shows_identity(line):
        across = sum(map(_y_extent, lines), across + Extent(others=[y for _, y in marked]))
    x = framing.scale("x", across, line.points.x_variable, sample.x_transform, sample.x_transform)
    # Among others, or in a wider frame, a line stops where its points do and goes on in dashes.
    fills_frame = not (family or x.is_cut or any(readouts) or guides.limits)
    traces = [
        _Trace.of(each, own_look, own_readouts, x, fills_frame)
        for (each, own_look), own_readouts in zip(styled, readouts, strict=True)
    ]
    heights = [height for trace in traces for height in trace.heights]
    up = sum(map(_y_extent, lines), Extent(others=[*heights, *(y for _, y in marked)]))
    if has_identity:
        # Equal axes put the line of identity on the diagonal.
        up = across
    y_variable = family.y_variable if family else line.points.y_variable
    y = framing.scale("y", up, y_variable, sample.y_transform, sample.y_transform)

    chart = Chart(
        axes, look, x, y, _describe(lines, x, y), styled_lines=styled, faults=framing.faults
    )
    if family:
        add_names(chart, family)
        draw_splits(chart, family)
        draw_crossings(chart, pairs)
    keys: dict[object, Artist] = {}
    for trace in traces:
        own = replace(chart, look=trace.look, keys=[])
        trace.draw(own, is_on_view=trace.line.points is line.points)
        # Of the keys that share a label, the earliest line's stays.
        keys = keys | {key.get_label(): key for key in own.keys} | keys
    chart.keys += keys.values()
    if has_identity:
        draw_identity(chart)
    guides.draw(chart)
    draw_second_line(chart, line)
    draw_worst_lines(
        chart, line, worst, None if len(lines) == 1 else _just_past(_fitted_ends(line))
    )
    draw_anchors(chart, line.fit, anchors, anchor_labels)
    return chart


def _just_past(values: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
    room = (max(values) - min(values)) * MARGIN / 4
    return min(values) - room, max(values) + room


def _describe(lines: Sequence[Line], x: Scale, y: Scale) -> str:
    count = sum(line.fit.n for line in lines)
    if len(lines) == 1:
        return ngettext(
            "Scatter plot of {y} against {x}, with {count} point and the line {equation}.",
            "Scatter plot of {y} against {x}, with {count} points and the line {equation}.",
            count,
            y=y.title,
            x=x.title,
            equation=headline(lines[0]).text,
        )
    equations = with_semicolons(f"{line.points.name}, {headline(line).text}" for line in lines)
    return ngettext(
        "Scatter plot of {y} against {x}, with {points} points and {count} line: {equations}.",
        "Scatter plot of {y} against {x}, with {points} points and {count} lines: {equations}.",
        len(lines),
        y=y.title,
        x=x.title,
        points=count,
        equations=equations,
    )


def _draw_fitted_line(chart: Chart, line: Line, solid: Scale, u: Floats, v: Floats) -> None:
    fit, display, look = line.fit, line.settings.display, chart.look
    label = line_label(line, look) if look.series is None else None
    # Over a crowd of points, and under a few.
    is_crowded = fit.n > 400 or look.crowd_points > 60
    style = line_style(look, linestyle=look.dashes, zorder=6 if is_crowded else 4)
    draw_line(chart, fit.at, (solid.low, solid.high), label=label, **style)
    if not (display.squares or display.residuals):
        return
    fitted = heights_on(chart, fit.at, u)
    if fit.season:
        fitted += to_floats(fit.season.offsets, unit=chart.y.unit)
    if display.squares:
        draw_squares(chart, u, v, fitted, look.palette.contrast)
    if display.residuals:
        style = line_style(look, look.palette.contrast, weight=0.09, zorder=3)
        chart.segments(*few(u, v, u, fitted), **style)


def _draw_season(chart: Chart, curve: Curve) -> None:
    if curve:
        style = line_style(chart.look, weight=0.08, alpha=0.75)
        label = gettext("Trend and season") if chart.look.series is None else None
        _draw_curve(chart, curve, label=label, **style)


def _aside_in_view(line: Line) -> Aside:
    points, settings = line.points, line.settings
    if not (settings.display.zoom and settings.selection.has_range):
        return points.aside
    return points.aside.take([i for i, x in enumerate(points.aside.x) if not points.is_outside(x)])


def _left_out(line: Line) -> Aside:
    """The points that were left out, as far as the transforms can take them."""
    sample, aside = line.sample, _aside_in_view(line)
    if not sample.is_transformed:
        return aside
    refused = sample.x_transform.refused_rows(aside.x) | sample.y_transform.refused_rows(aside.y)
    kept = aside.take([i for i in range(len(aside)) if i not in refused])
    return replace(kept, x=sample.x_transform.apply(kept.x), y=sample.y_transform.apply(kept.y))


def _fitted_ends(line: Line) -> list[Fraction]:
    """The points' least and greatest x, and zero if a fixed intercept can be shown."""
    x = line.sample.x
    shows_intercept = line.fit.is_fixed and is_near_zero(x)
    return [x.low, x.high, Fraction(0)] if shows_intercept else [x.low, x.high]


def _x_extent(line: Line) -> Extent:
    x = line.sample.x
    return Extent([x, _left_out(line).x], [*_fitted_ends(line), *bar_ends(x, line.bars.x)])


def _y_extent(line: Line) -> Extent:
    y = line.sample.y
    bars = mean_bar_ends(line) if line.settings.display.means else bar_ends(y, line.bars.y)
    return Extent([y, _left_out(line).y], [*map(line.fit.at, _fitted_ends(line)), *bars])


def curve_plot(axes: Axes, line: Line, look: Look) -> Chart:
    """A transformed fit, drawn in the original variables."""
    fit, sample, points, aside = line.fit, line.sample, line.points, _aside_in_view(line)
    framing = Framing(line.settings.display, is_curve=True)
    bars = Bars(points.sigma_x, points.sigma_y)
    readouts = readouts_of(line, True, framing.faults, original=True)
    marked = [corner for each in readouts for corner in each.corners]
    across = Extent([points.x, aside.x], [*bar_ends(points.x, bars.x), *(x for x, _ in marked)])
    x = framing.scale("x", across, points.x_variable, IDENTITY, sample.x_transform)
    solid = x.within([points.x.low, points.x.high])
    whole = x.within([solid.low, solid.high, *_near_x(readouts)])
    curve, bands = _curve(fit, solid), chosen_bands(line, whole, original=True)
    season = seasonal_curve(line, whole, original=True)
    heights = [y for _, y in (*curve, *season) if y is not None]
    heights += [end for band in bands for _, *ends in band.edges for end in ends]
    held = [*bar_ends(points.y, bars.y), *(y for _, y in marked), points.y.low, points.y.high]
    up = Extent([points.y, aside.y], [*held, *_near(heights, min(held), max(held))])
    y = framing.scale("y", up, points.y_variable, IDENTITY, sample.y_transform)

    written = headline(line)
    alt = ngettext(
        "Scatter plot of {y} against {x}, with {count} point and the curve {equation}.",
        "Scatter plot of {y} against {x}, with {count} points and the curve {equation}.",
        fit.n,
        y=y.title,
        x=x.title,
        equation=written.curve or written.text,
    )
    chart = Chart(axes, look, x, y, alt, faults=framing.faults)
    _draw_curve(chart, curve, label=line_label(line, look, as_curve=True), **line_style(look))
    _draw_season(chart, season)
    for span in overhangs((solid.low, solid.high), (whole.low, whole.high)):
        _draw_curve(chart, _curve(fit, x.within(span)), **extension_style(look))
    for name, straight in chosen_worst_lines(line).items():
        bent = _curve(fit, solid, straight)
        _draw_curve(chart, bent, label=worst_title(name), **worst_style(look, name))
    for band in bands:
        draw_band(chart, band)
    u, v = x.place_all(points.x), y.place_all(points.y)
    draw_points(chart, u, v, points.cell, small=bool(bars))
    draw_error_bars(chart, bars, u, v)
    note_hidden_points(chart, u, v)
    draw_left_out(chart, aside, points.source)
    draw_readouts(chart, readouts)
    return chart


def _near(heights: Sequence[Fraction], low: Fraction, high: Fraction) -> list[Fraction]:
    """The heights that the frame makes room for, which leaves out any run towards a pole."""
    return [each for each in heights if abs(2 * each - low - high) <= 2 * (high - low)]


def _curve(fit: Fit, span: Scale, other: Straight | None = None) -> Curve:
    return [(x, _height(fit, other or fit, x)) for x in span.steps(_CURVE_STEPS)]


def _height(fit: Fit, line: Fit | Straight, x: Fraction) -> Fraction | None:
    sample = fit.sample
    try:
        return sample.y_transform.restore(line.at(sample.x_transform.of(x)), sample.points.y)
    except DomainError:
        return None


def _draw_curve(chart: Chart, curve: Curve, **style: Any) -> None:
    shares = np.array([np.nan if y is None else chart.y.share(y) for _, y in curve])
    heights = np.array([np.nan if y is None else chart.y.place(y) for _, y in curve])
    # A reciprocal's two branches must not be joined across its pole.
    heights[np.abs(np.diff(shares, prepend=shares[0])) > 2] = np.nan
    chart.line([chart.x.place(x) for x, _ in curve], heights, **style)


def graph_paper_plot(axes: Axes, line: Line, look: Look) -> Chart:
    """The points alone, for a line to be drawn by hand."""
    points, framing = line.points, Framing(line.settings.display)
    x = framing.scale("x", Extent([points.x]), points.x_variable, IDENTITY, IDENTITY)
    # The line may end above or below every point.
    room = (points.y.high - points.y.low) * 2 * MARGIN
    lowest = points.y.low - room if points.y.low < 0 else max(points.y.low - room, Fraction(0))
    up = Extent([points.y], [lowest, points.y.high + room])
    y = framing.scale("y", up, points.y_variable, IDENTITY, IDENTITY)
    alt = gettext("The points of {y} against {x}, on graph paper.", y=y.title, x=x.title)
    chart = Chart(axes, look, x, y, alt, faults=framing.faults)
    u, v = x.place_all(points.x), y.place_all(points.y)
    draw_points(chart, u, v, None)
    note_hidden_points(chart, u, v)
    return chart


def totals_plot(axes: Axes, line: Line, look: Look) -> Chart:
    """The line, with the mean and the spread of the points, which totals do not give."""
    fit, sample, points, display = line.fit, line.sample, line.points, line.settings.display
    framing, spread = Framing(display), moments_of(fit)
    readouts = readouts_of(line, True, framing.faults)
    # Q is at Σx²/Σx, which takes n.
    anchors, labels = find_anchors(line) if display.anchors and fit.n else ({}, [])
    corners = [corner for each in readouts for corner in each.corners]
    across = [sample.x.low, sample.x.high, *anchors.values(), *(x for x, _ in corners)]
    x = framing.scale("x", Extent(others=across), points.x_variable, IDENTITY, IDENTITY)
    bands = chosen_bands(line, x)
    up = [*map(fit.at, across), sample.y.low, sample.y.high, *(y for _, y in corners)]
    up += [height for band in bands for height in band.heights]
    y = framing.scale("y", Extent(others=up), points.y_variable, IDENTITY, IDENTITY)
    centre = coordinates(show(spread.mean_x, 4), show(spread.mean_y, 4))
    alt = gettext(
        "The line {equation}, and the point of means {centre}. Totals have no points.",
        equation=write_equation(line).text,
        centre=centre,
    )

    chart = Chart(axes, look, x, y, alt, faults=framing.faults)
    draw_line(chart, fit.at, label=line_label(line, look), **line_style(look))
    for band in bands:
        draw_band(chart, band)
    _draw_spread(chart, spread, centre_label(spread.mean_x, spread.mean_y))
    draw_readouts(chart, readouts)
    draw_second_line(chart, line)
    draw_anchors(chart, fit, anchors, labels)
    if display.residuals or display.squares:
        chart.key(gettext("No residuals: totals have no points"), linestyle="none")
    return chart


def _draw_spread(chart: Chart, spread: Moments, label: str) -> None:
    look, u, v = chart.look, chart.x.place(spread.mean_x), chart.y.place(spread.mean_y)
    chart.line([u], [v], label=label, **marker_style(look))
    if spread.sd_x or spread.sd_y:
        across = float((spread.sd_x or 0) / chart.x.unit)
        up = float((spread.sd_y or 0) / chart.y.unit)
        left, right, low, high = u - across, u + across, v - up, v + up
        style = line_style(look, look.palette.muted, linewidth=1, label=gettext("± 1 SD"))
        chart.segments([left, u], [v, low], [right, u], [v, high], **style)
