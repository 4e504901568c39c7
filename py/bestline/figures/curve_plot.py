"""A transformed fit, drawn in the original variables."""

import numpy as np
from matplotlib.axes import Axes

from bestline.analysis import Answer
from bestline.arrays import to_floats
from bestline.figures.chart import Chart
from bestline.figures.fit_plot import describe_points
from bestline.figures.look import Look
from bestline.figures.marks import draw_points, draw_strokes, line_style
from bestline.figures.scale import Scale
from bestline.inference.prediction import restore

_STEPS = 120


def curve_plot(axes: Axes, answer: Answer, look: Look) -> Chart:
    fit, sample, points = answer.fit, answer.sample, answer.points
    low, high = points.x.low, points.x.high
    places = [low + (high - low) * step / _STEPS for step in range(_STEPS + 1)]
    heights = [
        None if place is None else restore(sample.y_transform, fit.at(place), points.y)
        for place in map(sample.x_transform.of, places)
    ]
    ends = [points.y.low, points.y.high]
    # The frame makes room for the curve, unless it runs off towards a pole.
    near = [
        h for h in heights if h is not None and abs(2 * h - sum(ends)) <= 2 * (ends[1] - ends[0])
    ]
    x = Scale.around([low, high], points.x_variable.label, points.x_variable.calendar)
    y = Scale.around(ends + near, points.y_variable.label, points.y_variable.calendar)
    equation = answer.equation.curve or answer.equation.text
    alt = f"{describe_points(fit, x, y)} and the curve {equation}."
    chart = Chart(axes, look, x, y, alt)
    curve = np.array([np.nan if height is None else y.share(height) for height in heights])
    # A reciprocal's two branches must not be joined across its pole.
    curve[np.abs(np.diff(curve, prepend=curve[0])) > 2] = np.nan
    chart.line(list(map(x.place, places)), y.across(curve), label=equation, **line_style(look))
    u, v = x.place_all(points.x), y.place_all(points.y)
    if points.sigma_y:
        bars = to_floats(points.sigma_y, unit=y.unit)
        draw_strokes(chart, u, v - bars, u, v + bars, look.palette.muted)
    draw_points(chart, u, v, points.rows)
    return chart
