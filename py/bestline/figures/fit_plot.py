"""The main plot: the points, their line, and whatever is switched on beside them."""

from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from bestline.arrays import Floats, to_floats
from bestline.exact import Column, sqrt
from bestline.figures.bands import chosen_bands, draw_band
from bestline.figures.chart import Chart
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
from bestline.figures.scale import MARGIN, Scale
from bestline.fitting.fit import Fit
from bestline.fitting.transforms import Transform
from bestline.line import Line
from bestline.reading.values.variable import Variable
from bestline.report.equation import write_equation
from bestline.report.rounding import show


def axis_scale(
    variable: Variable,
    transform: Transform,
    values: list[Fraction],
    margin: Fraction = MARGIN,
) -> Scale:
    calendar = variable.calendar if transform.is_identity else None
    return Scale.around(values, transform.label(variable.label), calendar, margin)


def _ends(*columns: Column) -> list[Fraction]:
    return [end for column in columns if len(column) for end in (column.low, column.high)]


def _bar_ends(values: Column, variance: Column | None) -> list[Fraction]:
    if variance is None:
        return []
    unit = values.high - values.low + sqrt(variance.high)
    centres, bars = to_floats(values, values.low, unit), np.sqrt(to_floats(variance, unit=unit**2))
    return [
        values.low + Fraction(end) * unit
        for end in ((centres - bars).min(), (centres + bars).max())
    ]


def _aside(line: Line) -> tuple[Column, Column, list[int]]:
    """The points that were left out, as far as the transforms can take them."""
    sample, source = line.sample, line.source
    x, y, rows = source.aside.x, source.aside.y, list(source.aside_rows)
    if sample.is_transformed:
        refused = sample.x_transform.refused_rows(x) | sample.y_transform.refused_rows(y)
        kept = [i for i in range(len(rows)) if i not in refused]
        x, y = sample.x_transform.apply(x.take(kept)), sample.y_transform.apply(y.take(kept))
        rows = [rows[i] for i in kept]
    return x, y, rows


def describe_points(fit: Fit, x: Scale, y: Scale) -> str:
    return f"Scatter plot of {y.title} against {x.title}, with {fit.n:,} points"


def fit_plot(axes: Axes, line: Line, look: Look) -> Chart:
    fit, sample, display = line.fit, line.sample, line.settings.display
    aside_x, aside_y, aside_rows = _aside(line)
    anchors, anchor_labels = _anchors(fit) if display.anchors else ({}, [])
    on_line = [*_ends(sample.x), *anchors.values()]
    # A fixed intercept is worth seeing, unless it is far from the data.
    if fit.is_fixed and min(map(abs, on_line)) <= max(on_line) - min(on_line):
        on_line.append(Fraction(0))
    x_values = [*on_line, *_ends(aside_x), *_bar_ends(sample.x, sample.x_variance)]
    x = axis_scale(line.source.x_variable, sample.x_transform, x_values)
    bands = chosen_bands(line, x)
    y_values = [*map(fit.at, on_line), *_ends(sample.y, aside_y)]
    y_values += _bar_ends(sample.y, sample.y_variance)
    y_values += [height for band in bands for height in band.heights]
    y = axis_scale(line.source.y_variable, sample.y_transform, y_values)
    alt = f"{describe_points(fit, x, y)} and the line {write_equation(line).text}."

    chart = Chart(axes, look, x, y, alt)
    u, v = x.place_all(sample.x), y.place_all(sample.y)
    _draw_fitted_line(chart, line, u, v)
    for band in bands:
        draw_band(chart, band)
    _draw_anchors(chart, fit, anchors, anchor_labels)
    draw_points(chart, u, v, line.source.rows)
    ring_points(chart, u, v, line)
    if aside_rows:
        draw_points(chart, x.place_all(aside_x), y.place_all(aside_y), aside_rows, hollow=True)
        chart.key("Left out", **marker_style(look, hollow=True))
    _draw_error_bars(chart, sample.x_variance, sample.y_variance, u, v)
    return chart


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


def _draw_fitted_line(chart: Chart, line: Line, u: Floats, v: Floats) -> None:
    fit, display, look = line.fit, line.settings.display, chart.look
    label = write_equation(line).text if look.standalone else None
    # Over a crowd of points, and under a few.
    draw_line(chart, fit.at, label=label, **line_style(look, zorder=6 if fit.n > 400 else 4))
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
