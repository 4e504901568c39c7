"""The slim plot of residuals under the main plot. The eye is the best check of a fit."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
from matplotlib.axes import Axes

from bestline.arrays import Floats
from bestline.figures.chart import Chart
from bestline.figures.marks import draw_points, line_style, ring_points
from bestline.figures.scale import Scale
from bestline.line import Line

_HEADROOM = Fraction(4, 3)


def plotted_residuals(line: Line) -> tuple[Floats, Fraction, bool]:
    """The values, their unit, and whether they are standardized, as they are under weights."""
    found = line.diagnostics
    if line.sample.weights and np.isfinite(found.standardized).any():
        return np.nan_to_num(found.standardized), Fraction(1), True
    return found.residuals, found.residual_unit, False


def add_strip(axes: Axes, main: Chart, line: Line) -> None:
    """Draw it on an Axes that shares the main plot's x axis, unless it is not wanted."""
    display = line.settings.display
    if not line.fit.df or display.no_residual_strip:
        return
    values, unit, standardized = plotted_residuals(line)
    reach = Fraction(float(np.abs(values).max())) * unit * _HEADROOM or Fraction(1)
    y = Scale(-reach, reach, "Std. resid." if standardized else "Residual")
    look = replace(main.look, height=main.look.strip_height, font_size=0.8 * main.look.font_size)
    chart = Chart(axes, look, main.x, y, "")
    chart.line(main.x.limits, [0, 0], **line_style(look, linewidth=1))
    u, v = main.x.place_all(line.sample.x), values * float(unit / y.unit)
    draw_points(chart, u, v, line.source.rows)
    ring_points(chart, u, v, line)
    main.strip = chart
    main.alt += " The residuals are in a strip below it."
