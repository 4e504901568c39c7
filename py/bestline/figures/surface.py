"""The error surface E(m, b) as contours.

With p and q the slope's and the intercept's distance from the best, each scaled to run from −1
to 1, E is its minimum plus a multiple of p² + 2ρpq + q².
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bestline.analysis import Answer
from bestline.arrays import Floats
from bestline.exact import sqrt
from bestline.figures.chart import Chart, Key
from bestline.figures.guess_plot import Guess
from bestline.figures.look import Look
from bestline.figures.marks import line_style, marker_style
from bestline.figures.scale import Scale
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
        """The places, from 0 to 1, where p² + 2ρpq + q² is the square of the radius."""
        along = radius * np.cos(angles) / np.sqrt(2 * (1 + self.rho))
        across = radius * np.sin(angles) / np.sqrt(2 * (1 - self.rho))
        return (1 + along + across) / 2, (1 + along - across) / 2


def error_surface(answer: Answer) -> Surface:
    fit, notation = answer.fit, answer.notation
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


def level_line_styles(look: Look) -> tuple[dict[str, object], dict[str, object]]:
    ink, width = look.palette.ink, 0.1 * look.font_size
    return line_style(look, ink, linewidth=width, linestyle="--"), line_style(
        look, ink, linewidth=width, linestyle=":"
    )


def minimum_style(look: Look) -> dict[str, object]:
    return marker_style(look) | {
        "markerfacecolor": look.palette.ink,
        "markersize": 0.75 * look.font_size,
    }


def level_keys(surface: Surface, look: Look) -> list[Key]:
    by_slope, by_height = level_line_styles(look)
    return [
        Key("Minimum", minimum_style(look)),
        Key(f"∂E/∂{surface.slope_name} = 0", by_slope),
        Key(f"∂E/∂{surface.height_name} = 0", by_height),
    ]


def contour_plot(answer: Answer, look: Look, guess: Guess | None) -> Chart:
    surface, palette = error_surface(answer), look.palette
    keys = level_keys(surface, look)
    own = marker_style(look) | {"marker": "D", "markerfacecolor": palette.contrast, "zorder": 8}
    if guess:
        place = np.array(
            [surface.slope.place(guess.slope), surface.height.place(guess.at(surface.origin))]
        )
        inside = np.clip(place, 0.015, 0.985)
        keys.append(
            Key("Your line" if np.allclose(place, inside) else "Your line (off the map)", own)
        )
    alt = (
        "Contours of the error over slope and intercept. The two lines on which a partial "
        "derivative is zero cross at the minimum."
    )
    chart = Chart(look, alt, surface.slope, surface.height, keys)
    angles = np.linspace(0, 2 * np.pi, 96, endpoint=False)
    for radius in _RADII:
        ring = np.transpose(surface.ring(radius, angles))
        shade = {
            "facecolor": (palette.line, 0.06 if radius < 0.8 else 0),
            "edgecolor": (palette.line, 0.55),
        }
        chart.polygons([ring], linewidth=0.6, zorder=1, **shade)
    ends, (by_slope, by_height) = np.array([-1.0, 1.0]), level_line_styles(look)
    chart.line((1 - surface.rho * ends) / 2, (1 + ends) / 2, **by_slope)
    chart.line((1 + ends) / 2, (1 - surface.rho * ends) / 2, **by_height)
    chart.line([0.5], [0.5], **minimum_style(look))
    if guess:
        chart.line(inside[:1], inside[1:], **own)
    return chart
