"""The main plot: the points, their line, and whatever is switched on beside them."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bestline.analysis import Answer
from bestline.arrays import Floats, to_floats
from bestline.exact import Column, sqrt
from bestline.figures.chart import Chart, Key
from bestline.figures.look import Look
from bestline.figures.marks import (
    draw_points,
    draw_squares,
    draw_strokes,
    line_style,
    marker_style,
)
from bestline.figures.scale import Scale
from bestline.fitting.fit import Fit
from bestline.fitting.transforms import Transform
from bestline.inference.parameters import interval
from bestline.reading.values.variable import Variable
from bestline.report.rounding import show
from bestline.report.sentences import level

_BAND_STEPS = 40


@dataclass(frozen=True)
class _Band:
    key: Key
    # x, and the lower and upper edge there.
    edges: list[tuple[Fraction, Fraction, Fraction]]


def axis_scale(
    variable: Variable,
    transform: Transform,
    values: list[Fraction],
    margin: Fraction = Fraction(1, 16),
) -> Scale:
    calendar = None if transform.name else variable.calendar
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


def _aside(fit: Fit) -> tuple[Column, Column, list[int]]:
    """The points that were left out, as far as the transforms can take them."""
    sample, points = fit.sample, fit.sample.points
    x, y, rows = points.aside_x, points.aside_y, list(points.aside_rows)
    if sample.is_transformed:
        kept = [
            i
            for i, (a, b) in enumerate(zip(x.numerators, y.numerators, strict=True))
            if sample.x_transform.allows(a) and sample.y_transform.allows(b)
        ]
        x, y = sample.x_transform.apply(x.take(kept)), sample.y_transform.apply(y.take(kept))
        rows = [rows[i] for i in kept]
    return x, y, rows


def describe_points(fit: Fit, x: Scale, y: Scale) -> str:
    return f"Scatter plot of {y.title} against {x.title}, with {fit.n:,} points"


def fit_plot(answer: Answer, look: Look) -> Chart:
    fit, sample, display = answer.fit, answer.sample, answer.settings.display
    aside_x, aside_y, aside_rows = _aside(fit)
    shown = not display.hide_best
    anchors, anchor_keys = _anchors(fit, look) if display.anchors and shown else ({}, [])
    on_line = [*_ends(sample.x), *anchors.values()]
    # A fixed intercept is worth seeing, unless it is far from the data.
    if fit.is_fixed and min(map(abs, on_line)) <= max(on_line) - min(on_line):
        on_line.append(Fraction(0))
    x_values = [*on_line, *_ends(aside_x), *_bar_ends(sample.x, sample.x_variance)]
    x = axis_scale(sample.points.x_variable, sample.x_transform, x_values)
    bands = _bands(answer, x, look) if shown else []
    y_values = [*map(fit.at, on_line), *_ends(sample.y, aside_y)]
    y_values += _bar_ends(sample.y, sample.y_variance)
    y_values += [edge for band in bands for _, *edges in band.edges[2:-2] for edge in edges]
    y = axis_scale(sample.points.y_variable, sample.y_transform, y_values)

    keys = [Key(answer.equation.text, line_style(look))] if look.standalone and shown else []
    keys += [band.key for band in bands] + anchor_keys
    if aside_rows:
        keys.append(Key("Left out", marker_style(look, hollow=True)))
    if sample.y_variance:
        keys.append(Key("Error bars: ± σ", line_style(look, look.palette.muted, linewidth=1)))
    alt = describe_points(fit, x, y) + (f" and the line {answer.equation.text}." if shown else ".")

    chart = Chart(look, alt, x, y, keys)
    u, v = x.place_all(sample.x), y.place_all(sample.y)
    for band in bands:
        _draw_band(chart, band)
    _draw_error_bars(chart, fit, u, v)
    if shown:
        _draw_line(chart, answer, u, v)
    draw_points(chart, u, v, sample.points.rows)
    if aside_rows:
        draw_points(chart, x.place_all(aside_x), y.place_all(aside_y), aside_rows, hollow=True)
    for name, place in anchors.items():
        across, up = x.place(place), y.place(fit.at(place))
        chart.line([across], [up], **_anchor_style(look))
        chart.label(across, up, name, look.palette.contrast, fit.slope > 0)
    return chart


def _draw_error_bars(chart: Chart, fit: Fit, u: Floats, v: Floats) -> None:
    if variance := fit.sample.y_variance:
        bars = np.sqrt(to_floats(variance, unit=chart.y.span**2))
        draw_strokes(chart, u, v - bars, u, v + bars, chart.palette.muted)
    if variance := fit.sample.x_variance:
        bars = np.sqrt(to_floats(variance, unit=chart.x.span**2))
        draw_strokes(chart, u - bars, v, u + bars, v, chart.palette.muted)


def _draw_line(chart: Chart, answer: Answer, u: Floats, v: Floats) -> None:
    fit, display = answer.fit, answer.settings.display
    start, end = (chart.y.place(fit.at(edge)) for edge in (chart.x.low, chart.x.high))
    # Over a crowd of points, and under a few.
    chart.line([0, 1], [start, end], **line_style(chart.look, zorder=6 if fit.n > 400 else 4))
    if display.squares:
        draw_squares(chart, u, v, start + (end - start) * u, chart.palette.contrast)
    if display.residuals:
        draw_strokes(chart, u, v, u, start + (end - start) * u, chart.palette.contrast)


def _anchor_style(look: Look) -> dict[str, object]:
    return marker_style(look) | {
        "marker": "D",
        "markerfacecolor": look.palette.contrast,
        "zorder": 7,
    }


def _anchors(fit: Fit, look: Look) -> tuple[dict[str, Fraction], list[Key]]:
    """The x of the two points that a least-squares line must pass through, if they are near."""
    if not fit.sample.is_least_squares:
        return {}, [Key("Only a least-squares line has the two points", _anchor_style(look))]
    sums, x = fit.sums, fit.sample.x
    places = {
        "P": Fraction(0) if fit.is_fixed else sums.mean_x,
        "Q": sums.xx / sums.x if sums.x else None,
    }
    near, keys = {}, []
    for name, place in places.items():
        label = f"{name} does not exist: the mean of x is 0"
        if place is not None:
            label = f"{name} ({show(place, 4)}, {show(fit.at(place), 4)})"
            if abs(place - (x.low + x.high) / 2) <= x.high - x.low:
                near[name] = place
            else:
                label += " is off the plot"
        keys.append(Key(label, _anchor_style(look)))
    return near, keys


def _bands(answer: Answer, x: Scale, look: Look) -> list[_Band]:
    fit, display = answer.fit, answer.settings.display
    bands = []
    for name, wanted in (
        ("confidence", display.confidence_band),
        ("prediction", display.prediction_band),
    ):
        if not wanted:
            continue
        predictor, edges = answer.predictor, []
        lacking = "a new reading's σ is unknown" if fit.covariance else "no standard errors"
        for place in (x.low + x.span * step / _BAND_STEPS for step in range(_BAND_STEPS + 1)):
            height = fit.at(place)
            extra = predictor.reading_variance(place, height) if name == "prediction" else 0
            if fit.covariance and extra is not None:
                se = sqrt(fit.covariance.of_line_at(place) + extra)
                edges.append((place, *interval(fit, height, se, predictor.confidence)))
        label = (
            f"{level(predictor.confidence)} {name} band" if edges else f"No {name} band: {lacking}"
        )
        filled = line_style(look, linewidth=0.7 * look.font_size, alpha=0.18, solid_capstyle="butt")
        dashed = line_style(look, linewidth=0.09 * look.font_size, linestyle="--")
        bands.append(_Band(Key(label, filled if name == "confidence" else dashed), edges))
    return bands


def _draw_band(chart: Chart, band: _Band) -> None:
    low = [(chart.x.place(x), chart.y.place(edge)) for x, edge, _ in band.edges]
    high = [(chart.x.place(x), chart.y.place(edge)) for x, _, edge in band.edges]
    if low and "alpha" in band.key.style:
        chart.polygons(
            [low + high[::-1]], facecolor=(chart.palette.line, 0.18), linewidth=0, zorder=1
        )
    elif low:
        for edge in (low, high):
            chart.line(*np.transpose(edge), **band.key.style)
