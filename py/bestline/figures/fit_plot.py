"""The main plot: the points, their line, and whatever is switched on beside them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from bestline.arrays import Floats, to_floats
from bestline.exact import Column
from bestline.figures import company
from bestline.figures.bands import Band, chosen_bands, draw_band
from bestline.figures.chart import Chart
from bestline.figures.extent import aside_points, fitted_reach, x_extent, y_extent
from bestline.figures.look import Look
from bestline.figures.marks import (
    draw_line,
    draw_points,
    draw_squares,
    draw_strokes,
    heights_on,
    line_style,
    marker_style,
    ring_points,
)
from bestline.figures.means import draw_means
from bestline.figures.scale import MARGIN, Scale
from bestline.fitting.fit import Fit
from bestline.fitting.transforms import Transform
from bestline.line import Line
from bestline.reading.values.variable import Variable
from bestline.report.equation import write_equation
from bestline.report.rounding import show
from bestline.several.family import Family


def axis_scale(
    variable: Variable,
    transform: Transform,
    values: list[Fraction],
    margin: Fraction = MARGIN,
) -> Scale:
    calendar = variable.calendar if transform.is_identity else None
    return Scale.around(values, transform.label(variable.label), calendar, margin)


def describe_points(count: int, x: Scale, y: Scale) -> str:
    return f"Scatter plot of {y.title} against {x.title}, with {count:,} points"


def fit_plot(axes: Axes, line: Line, look: Look, family: Family | None = None) -> Chart:
    """With a family, all its lines are drawn, and `line` is the one on view."""
    sample = line.sample
    cast = company.cast_of(family, look) if family else [(line, look)]
    lines = [each for each, _ in cast]
    pairs = company.crossings_in_range(family) if family else []
    crossings = [pair.crossing for pair in pairs if pair.crossing]
    anchors, anchor_labels = _anchors(line.fit) if line.settings.display.anchors else ({}, [])
    x_values = [value for each in lines for value in x_extent(each)]
    x_values += [*anchors.values(), *(crossing.x for crossing in crossings)]
    x = axis_scale(line.source.x_variable, sample.x_transform, x_values)
    # Among others, a line and its bands stop where its points do.
    reaches = [
        Scale.around(fitted_reach(each), "", margin=MARGIN / 4) if family else x for each in lines
    ]
    bands = [chosen_bands(*each) for each in zip(lines, reaches, strict=True)]
    y_values = [value for each in lines for value in y_extent(each)]
    y_values += [*map(line.fit.at, anchors.values()), *(crossing.y for crossing in crossings)]
    y_values += [height for own in bands for band in own for height in band.heights]
    y_variable = family.y_variable if family else line.source.y_variable
    y = axis_scale(y_variable, sample.y_transform, y_values)

    chart = Chart(axes, look, x, y, _describe(lines, x, y), cast=cast)
    if family:
        company.add_names(chart, family)
        company.draw_splits(chart, family)
        company.draw_crossings(chart, pairs)
    keys: dict[object, Artist] = {}
    for (each, own_look), reach, own_bands in zip(cast, reaches, bands, strict=True):
        own = replace(chart, look=own_look, keys=[])
        _draw_one(own, each, reach, own_bands, is_on_view=each.data is line.data)
        keys = keys | {key.get_label(): key for key in own.keys} | keys
    chart.keys += keys.values()
    _draw_anchors(chart, line.fit, anchors, anchor_labels)
    return chart


def _describe(lines: Sequence[Line], x: Scale, y: Scale) -> str:
    points = describe_points(sum(line.fit.n for line in lines), x, y)
    if len(lines) == 1:
        return f"{points} and the line {write_equation(lines[0]).text}."
    each = "; ".join(f"{line.source.name}, {write_equation(line).text}" for line in lines)
    return f"{points} and {len(lines)} lines: {each}."


def _draw_one(
    chart: Chart, line: Line, reach: Scale, bands: Sequence[Band], is_on_view: bool
) -> None:
    sample, display, x, y = line.sample, line.settings.display, chart.x, chart.y
    u, v = x.place_all(sample.x), y.place_all(sample.y)
    _draw_fitted_line(chart, line, reach, u, v)
    for band in bands:
        draw_band(chart, band)
    if display.means:
        draw_means(chart, u, v)
    else:
        draw_points(chart, u, v, line.source.rows)
        _draw_error_bars(chart, sample.x_variance, sample.y_variance, u, v)
    if is_on_view and not display.means:
        ring_points(chart, u, v, line)
    aside_x, aside_y, aside_rows = aside_points(line)
    if aside_rows:
        draw_points(chart, x.place_all(aside_x), y.place_all(aside_y), aside_rows, hollow=True)
        chart.key("Left out", **marker_style(chart.look, hollow=True))


def _draw_error_bars(
    chart: Chart, x_variance: Column | None, y_variance: Column | None, u: Floats, v: Floats
) -> None:
    color = chart.look.palette.muted
    if y_variance:
        bars = np.sqrt(to_floats(y_variance, unit=chart.y.unit**2))
        draw_strokes(chart, u, v - bars, u, v + bars, color)
        chart.key("Error bars: ± σ", **line_style(chart.look, color, linewidth=1))
    if x_variance:
        bars = np.sqrt(to_floats(x_variance, unit=chart.x.unit**2))
        draw_strokes(chart, u - bars, v, u + bars, v, color)


def _draw_fitted_line(chart: Chart, line: Line, reach: Scale, u: Floats, v: Floats) -> None:
    fit, display, look = line.fit, line.settings.display, chart.look
    label = write_equation(line).text if look.standalone and look.series is None else None
    # Over a crowd of points, and under a few.
    style = line_style(
        look, linestyle=look.dashes, zorder=6 if fit.n > 400 or look.crowd_points > 60 else 4
    )
    draw_line(chart, fit.at, (reach.low, reach.high), label=label, **style)
    if display.squares:
        draw_squares(chart, u, v, heights_on(chart, fit.at, u), look.palette.contrast)
    if display.residuals:
        draw_strokes(chart, u, v, u, heights_on(chart, fit.at, u), look.palette.contrast)


def _anchors(fit: Fit) -> tuple[dict[str, Fraction], list[str]]:
    """The two points that a least-squares line must pass through: x if it is near, and a label."""
    if not fit.sample.is_least_squares:
        return {}, ["Only a least-squares line has the two points"]
    sums, x = fit.sums, fit.sample.x
    places = {
        "P": Fraction(0) if fit.is_fixed else sums.mean_x,
        "Q": sums.xx / sums.x if sums.x else None,
    }
    near, labels = {}, []
    for name, place in places.items():
        label = f"{name} does not exist: the mean of x is 0"
        if place is not None:
            label = f"{name} ({show(place, 4)}, {show(fit.at(place), 4)})"
            if abs(place - (x.low + x.high) / 2) <= x.high - x.low:
                near[name] = place
            else:
                label += " is off the plot"
        labels.append(label)
    return near, labels


def _draw_anchors(chart: Chart, fit: Fit, anchors: dict[str, Fraction], labels: list[str]) -> None:
    size, color = chart.look.font_size, chart.look.palette.contrast
    style = marker_style(chart.look) | {"marker": "D", "markerfacecolor": color, "zorder": 7}
    for label in labels:
        chart.key(label, **style)
    # Each letter goes above its point, on the side that is clear of the line.
    offset = ((-0.7 if fit.slope > 0 else 0.7) * size, 0.7 * size)
    letter: dict[str, Any] = {"color": color, "size": size, "ha": "center", "zorder": 9}
    for name, place in anchors.items():
        x, y = chart.x.place(place), chart.y.place(fit.at(place))
        chart.line([x], [y], **style)
        chart.axes.annotate(name, (x, y), offset, textcoords="offset points", **letter)
