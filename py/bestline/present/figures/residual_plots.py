"""Plots of the residuals: the strip under the main plot, and residual, Q-Q and influence plots."""

from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes

from bestline.analysis.line import Line
from bestline.exact.floats import Floats
from bestline.language.messages import gettext
from bestline.present.figures.axes import Scale
from bestline.present.figures.chart import MOST_MARKERS, Chart, draw_points, line_style
from bestline.present.figures.look import Look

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
    styled = [(each, look) for each, look in main.styled_lines if each.fit.df]
    has_room = main.look.height >= 4 * main.look.strip_height + 60
    if display.no_residual_strip or not (styled and has_room):
        return
    residuals = [plotted_residuals(each) for each, _ in styled]
    reach = max(Fraction(float(np.abs(values).max())) * unit for values, unit, _ in residuals)
    reach = reach * _HEADROOM or Fraction(1)
    is_standardized = any(standardized for _, _, standardized in residuals)
    y = Scale(-reach, reach, gettext("Std. resid.") if is_standardized else gettext("Residual"))
    chart = Chart(axes, _slim(main.look), main.x, y, "")
    zero = main.look.palette.muted if len(main.styled_lines) > 1 else None
    chart.horizontal(0, **line_style(chart.look, zero, linewidth=1))
    for (each, look), (values, unit, _) in zip(styled, residuals, strict=True):
        u, v = main.x.place_all(each.sample.x), values * float(unit / y.unit)
        draw_points(replace(chart, look=_slim(look)), u, v, each.points.cell)
    main.strip = chart
    main.alt += " " + gettext("The residuals are in a strip below it.")


def _slim(look: Look) -> Look:
    return replace(look, height=look.strip_height, font_size=0.8 * look.font_size)


_TAIL_POINTS = 100


def residual_plot(axes: Axes, line: Line, look: Look) -> Chart:
    sample, (values, unit, standardized) = line.sample, plotted_residuals(line)
    title = gettext("Standardized residual") if standardized else gettext("Residual")
    reach = Fraction(float(np.abs(values).max())) * unit
    x = Scale.of(sample.x_variable, [sample.x.low, sample.x.high]).holding(sample.x)
    y = Scale.around([-reach, reach], title)
    alt = gettext("Residuals against {x}. A good fit leaves an even band about zero.", x=x.title)
    chart = Chart(axes, look, x, y, alt)
    chart.horizontal(0, **line_style(look, linewidth=1.2))
    u, v = x.place_all(sample.x), values * float(unit / y.unit)
    draw_points(chart, u, v, line.points.cell)
    return chart


def normal_plot(axes: Axes, line: Line, look: Look) -> Chart:
    found, n = line.diagnostics, line.fit.n
    standardized = bool(np.isfinite(found.standardized).any())
    values = np.nan_to_num(found.standardized) if standardized else found.residuals
    order, ranks = np.argsort(values), np.arange(n)
    if n > MOST_MARKERS:
        # The middle of a long sorted list is a smooth curve. Its ends are what matter.
        middle = np.linspace(_TAIL_POINTS, n - _TAIL_POINTS - 1, 600).astype(np.intp)
        ranks = np.concatenate([ranks[:_TAIL_POINTS], middle, ranks[-_TAIL_POINTS:]])
    # Plotting positions as in R's ppoints.
    offset = 3 / 8 if n <= 10 else 1 / 2
    normal = np.array(
        [NormalDist().inv_cdf((r + 1 - offset) / (n + 1 - 2 * offset)) for r in ranks]
    )
    values = values[order[ranks]]
    x = Scale.around([normal[0], normal[-1]], gettext("Normal quantile"))
    title = gettext("Standardized residual") if standardized else gettext("Scaled residual")
    y = Scale.around([values[0], values[-1], normal[0], normal[-1]], title)
    alt = gettext("Normal Q-Q plot of the residuals. Normal scatter follows the diagonal.")
    chart = Chart(axes, look, x, y, alt)
    chart.line(x.limits, x.limits, **line_style(look, linewidth=1.2))
    draw_points(chart, normal, values, lambda index: line.points.cell(order[ranks[index]]))
    return chart


def influence_plot(axes: Axes, line: Line, look: Look) -> Chart:
    fit, found = line.fit.trend, line.diagnostics
    leverage, values = np.nan_to_num(found.leverage), np.nan_to_num(found.standardized)
    reach = max(2.5, float(np.abs(values).max()))
    x = Scale.around([0, float(leverage.max())], gettext("Leverage"))
    y = Scale.around([-reach, reach], gettext("Standardized residual"))
    style = line_style(look, look.palette.contrast, linewidth=1.1, linestyle="--")
    alt = gettext(
        "Standardized residuals against leverage. Points past the dashed curves move the line."
    )
    chart = Chart(axes, look, x, y, alt)
    chart.key(gettext("Cook's distance 1"), **style)
    chart.horizontal(0, **line_style(look, linewidth=1.2))
    grid = np.linspace(float(x.high) / 200, min(float(x.high), 1), 60)
    for side in (1, -1):
        edge = side * np.sqrt((fit.n - fit.df) * (1 - grid) / grid)
        chart.line(grid, edge, **style)
    draw_points(chart, leverage, values, line.points.cell)
    return chart
