"""The error surface E(m, b) as contours.

With p and q the slope's and the intercept's distance from the best, each scaled to run from −1
to 1, E is its minimum plus a multiple of p² + 2ρpq + q².
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from bestline.arrays import Floats
from bestline.exact import sqrt
from bestline.figures.chart import Chart
from bestline.figures.guess_plot import Guess
from bestline.figures.look import Look
from bestline.figures.marks import line_style, marker_style
from bestline.figures.scale import Scale
from bestline.line import Line
from bestline.report.rounding import magnitude, show, to_place

# Past this ρ the valley is a sliver, and its two lines cannot be told apart.
_THINNEST = 0.95
_RADII = np.linspace(0.11, 1.98, 18)


@dataclass(frozen=True)
class Surface:
    slope: Scale
    height: Scale
    # The second coordinate is the line's height at this x: the intercept, where that is legible.
    origin: Fraction
    rho: float
    least: Fraction
    rise: Fraction
    slope_name: str
    height_name: str

    def ring(self, radius: float | Floats, angles: Floats) -> tuple[Floats, Floats]:
        """The shares of the two axes where p² + 2ρpq + q² is the square of the radius."""
        along = radius * np.cos(angles) / np.sqrt(2 * (1 + self.rho))
        across = radius * np.sin(angles) / np.sqrt(2 * (1 - self.rho))
        return (1 + along + across) / 2, (1 + along - across) / 2

    def places(self, slopes: ArrayLike, heights: ArrayLike) -> tuple[Floats, Floats]:
        """From shares of the two axes."""
        return self.slope.across(slopes), self.height.across(heights)


def error_surface(line: Line) -> Surface:
    fit, notation = line.fit, line.notation
    sums, centred, x = fit.sums, fit.sums.centred, fit.sample.x
    variance, place = centred.xx / sums.w, magnitude(x.high - x.low) - 1
    for origin in (Fraction(0), Fraction(to_place(x.low, place)), sums.mean_x):
        reach = sqrt(variance + (sums.mean_x - origin) ** 2)
        rho = float((sums.mean_x - origin) / reach)
        if abs(rho) <= _THINNEST:
            break
    run = Fraction(5, 4) * sqrt(centred.yy / centred.xx) or Fraction(1)
    name = notation.intercept + "′" * bool(origin)
    title = f"{name}: the line at x = {show(origin, 15)}" if origin else f"Intercept {name}"
    return Surface(
        Scale(fit.slope - run, fit.slope + run, f"Slope {notation.slope}"),
        Scale(fit.at(origin) - run * reach, fit.at(origin) + run * reach, title),
        origin,
        rho,
        fit.sse or Fraction(0),
        sums.w * (run * reach) ** 2,
        notation.slope,
        name,
    )


def landmarks(surface: Surface, look: Look) -> list[tuple[Floats, Floats, dict[str, Any]]]:
    """The minimum, and the two lines on which a partial derivative is zero, with their styles."""
    ink, size = look.palette.ink, look.font_size
    dot = marker_style(look) | {"markerfacecolor": ink, "markersize": 0.75 * size}
    line = line_style(look, ink, linewidth=0.1 * size)
    by_slope = line | {"linestyle": "--", "label": f"∂E/∂{surface.slope_name} = 0"}
    by_height = line | {"linestyle": ":", "label": f"∂E/∂{surface.height_name} = 0"}
    whole, tilted = [0, 1], [(1 + surface.rho) / 2, (1 - surface.rho) / 2]
    return [
        (*surface.places([0.5], [0.5]), dot | {"label": "Minimum"}),
        (*surface.places(tilted, whole), by_slope),
        (*surface.places(whole, tilted), by_height),
    ]


def contour_plot(axes: Axes, line: Line, look: Look, guess: Guess | None) -> Chart:
    surface, color = error_surface(line), look.palette.line
    alt = (
        "Contours of the error over slope and intercept. The two lines on which a partial "
        "derivative is zero cross at the minimum."
    )
    chart = Chart(axes, look, surface.slope, surface.height, alt)
    angles = np.linspace(0, 2 * np.pi, 96, endpoint=False)
    for radius in _RADII:
        shade = {"facecolor": (color, 0.06 if radius < 0.8 else 0), "edgecolor": (color, 0.55)}
        ring = surface.places(*surface.ring(radius, angles))
        chart.polygon(*ring, linewidth=0.6, zorder=1, **shade)
    for x, y, style in landmarks(surface, look):
        chart.line(x, y, **style)
    if guess:
        _draw_guess(chart, surface, guess)
    return chart


def _draw_guess(chart: Chart, surface: Surface, guess: Guess) -> None:
    shares = [surface.slope.share(guess.slope), surface.height.share(guess.at(surface.origin))]
    inside = np.clip(shares, 0.015, 0.985)
    label = "Your line" if np.allclose(shares, inside) else "Your line (off the map)"
    diamond = {"marker": "D", "markerfacecolor": chart.look.palette.contrast, "zorder": 8}
    style = marker_style(chart.look) | diamond
    x, y = surface.places(inside[:1], inside[1:])
    chart.line(x, y, label=label, **style)
