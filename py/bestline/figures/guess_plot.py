"""Try your own line: the points, a guess, and the squares of its residuals."""

from dataclasses import dataclass
from fractions import Fraction

from matplotlib.axes import Axes

from bestline.figures.chart import Chart
from bestline.figures.fit_plot import axis_scale, describe_points
from bestline.figures.look import Look
from bestline.figures.marks import draw_line, draw_points, draw_squares, heights_on, line_style
from bestline.figures.scale import Scale
from bestline.line import Line
from bestline.report.rounding import magnitude, to_place

# Where the two handles stand across the frame.
HANDLES = (0.15, 0.85)


@dataclass(frozen=True)
class Guess:
    slope: Fraction
    intercept: Fraction

    def at(self, x: Fraction) -> Fraction:
        return self.slope * x + self.intercept


def guess_scales(line: Line) -> tuple[Scale, Scale]:
    sample, source = line.sample, line.source
    return (
        axis_scale(source.x_variable, sample.x_transform, [sample.x.low, sample.x.high]),
        axis_scale(
            source.y_variable, sample.y_transform, [sample.y.low, sample.y.high], Fraction(1, 4)
        ),
    )


def guess_through(line: Line, heights: tuple[float, float]) -> Guess:
    """The line through the handles, in round numbers that are within a pixel of them."""
    x, y = guess_scales(line)
    (x0, x1), (y0, y1) = map(x.value, HANDLES), map(y.value, heights)
    slope = Fraction(to_place((y1 - y0) / (x1 - x0), magnitude(y.span / x.span / 300)))
    intercept = (y0 + y1 - slope * (x0 + x1)) / 2
    return Guess(slope, Fraction(to_place(intercept, magnitude(y.span / 300))))


def handle_heights(line: Line, guess: Guess) -> list[float]:
    x, y = guess_scales(line)
    return [y.share(guess.at(x.value(position))) for position in HANDLES]


def guess_plot(axes: Axes, line: Line, look: Look, guess: Guess) -> Chart:
    fit, color = line.fit, look.palette.contrast
    x, y = guess_scales(line)
    alt = f"{describe_points(fit, x, y)}, your own line, and a square on each of its residuals."
    chart = Chart(axes, look, x, y, alt)
    u, v = x.place_all(fit.sample.x), y.place_all(fit.sample.y)
    draw_squares(chart, u, v, heights_on(chart, guess.at, u), color)
    draw_line(chart, guess.at, label="Your line", **line_style(look, color))
    if not line.settings.display.hide_best:
        dashed = line_style(look, linestyle="--", linewidth=1.4)
        draw_line(chart, fit.at, label="Best line", **dashed)
    draw_points(chart, u, v, line.source.rows)
    return chart
