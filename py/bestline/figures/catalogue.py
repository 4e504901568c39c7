"""Every figure, by name."""

from bestline.analysis import Answer
from bestline.figures.chart import Picture
from bestline.figures.check_plots import influence_plot, normal_plot, residual_plot
from bestline.figures.curve_plot import curve_plot
from bestline.figures.fit_plot import fit_plot
from bestline.figures.guess_plot import Guess, guess_plot, guess_through
from bestline.figures.look import Look
from bestline.figures.surface import contour_plot

_PLAIN = {
    "fit": fit_plot,
    "curve": curve_plot,
    "residuals": residual_plot,
    "normal": normal_plot,
    "influence": influence_plot,
}
NAMES = (*_PLAIN, "guess", "contours", "bowl")


def draw(name: str, answer: Answer, look: Look, guess: Guess | None = None) -> Picture:
    if name == "bowl":
        # Imported late, so that the page downloads the 3-D toolkit only for this figure.
        from bestline.figures.bowl import bowl_plot

        return bowl_plot(answer, look)
    if name == "contours":
        return contour_plot(answer, look, guess)
    if name == "guess":
        return guess_plot(answer, look, guess or guess_through(answer.fit, (0.5, 0.5)))
    return _PLAIN[name](answer, look)
