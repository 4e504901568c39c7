"""A transformed fit, drawn in the original variables."""

from fractions import Fraction

import numpy as np
from matplotlib.axes import Axes

from bestline.arrays import to_floats
from bestline.expressions.arithmetic import DomainError
from bestline.figures.chart import Chart
from bestline.figures.fit_plot import describe_points
from bestline.figures.look import Look
from bestline.figures.marks import draw_points, draw_strokes, line_style, ring_points
from bestline.figures.scale import Scale
from bestline.fitting.fit import Fit
from bestline.line import Line
from bestline.report.equation import write_equation

_STEPS = 120


def curve_plot(axes: Axes, line: Line, look: Look) -> Chart:
    fit, data, source = line.fit, line.data, line.source
    low, high = data.x.low, data.x.high
    places = [low + (high - low) * step / _STEPS for step in range(_STEPS + 1)]
    heights = [_height(fit, place) for place in places]
    ends = [data.y.low, data.y.high]
    # The frame makes room for the curve, unless it runs off towards a pole.
    near = [
        h for h in heights if h is not None and abs(2 * h - sum(ends)) <= 2 * (ends[1] - ends[0])
    ]
    x = Scale.around([low, high], source.x_variable.label, source.x_variable.calendar)
    y = Scale.around(ends + near, source.y_variable.label, source.y_variable.calendar)
    written = write_equation(line)
    equation = written.curve or written.text
    alt = f"{describe_points(fit.n, x, y)} and the curve {equation}."
    chart = Chart(axes, look, x, y, alt)
    curve = np.array([np.nan if height is None else y.share(height) for height in heights])
    # A reciprocal's two branches must not be joined across its pole.
    curve[np.abs(np.diff(curve, prepend=curve[0])) > 2] = np.nan
    chart.line(list(map(x.place, places)), y.across(curve), label=equation, **line_style(look))
    u, v = x.place_all(data.x), y.place_all(data.y)
    if data.sigma_y:
        bars = to_floats(data.sigma_y, unit=y.unit)
        draw_strokes(chart, u, v - bars, u, v + bars, look.palette.muted)
    draw_points(chart, u, v, source.rows)
    ring_points(chart, u, v, line)
    return chart


def _height(fit: Fit, x: Fraction) -> Fraction | None:
    sample = fit.sample
    try:
        return sample.y_transform.restore(fit.at(sample.x_transform.of(x)), sample.data.y)
    except DomainError:
        return None
