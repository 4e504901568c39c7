"""Figures for the page, with where their frame and their points are."""

from dataclasses import asdict
from fractions import Fraction

from bestline.analysis import Answer
from bestline.figures.catalogue import Drawing, draw
from bestline.figures.guess_plot import HANDLES, Guess, guess_through, handle_heights
from bestline.figures.look import DARK, LIGHT, Look
from bestline.page.session import Request, View
from bestline.progress import announce
from bestline.reading.values.variable import Variable
from bestline.report.rounding import plain, rounded, show
from bestline.settings import Settings


def prepare(_answer: Answer, _request: Request) -> View:
    """Draw something while the page is idle, so that the first real plot does not wait."""
    draw("fit", Answer("1,2\n2,3\n3,5", Settings()).line, Look())
    return {}


def figure_view(answer: Answer, request: Request) -> View:
    announce("Drawing", answer.fit.n)
    guess = _read_guess(answer, request["guess"]) if request.get("guess") else None
    look = Look(**request["look"])
    drawing = draw(request["name"], answer.line, look, guess)
    view: View = {
        "svg": drawing.svg,
        "alt": drawing.alt,
        "width": look.width,
        "height": look.height,
        "frame": drawing.frame,
        "targets": [] if look.standalone else _targets(answer, drawing),
    }
    if request["name"] == "fit" and look.dark:
        view["on_paper"] = _on_paper(drawing.svg)
    return view


def _on_paper(svg: str) -> str:
    """The same drawing in the light colours, ready in case the page is printed."""
    for dark, light in zip(asdict(DARK).values(), asdict(LIGHT).values(), strict=True):
        svg = svg.replace(f": {dark}", f": {light}")
    return svg


def _targets(answer: Answer, drawing: Drawing) -> list[tuple[float, float, int, str]]:
    table, roles, source = answer.table, answer.points.roles, answer.line.source

    def label(row: int) -> str:
        x, y = roles.cells(table, row)
        return f"{source.place_of(row).capitalize()}: ({x}; {y})"

    return [(round(x, 4), round(y, 4), row + 1, label(row)) for x, y, row in drawing.targets]


def _read_guess(answer: Answer, typed: Request) -> Guess:
    if "heights" in typed:
        return guess_through(answer.line, tuple(typed["heights"]))
    # The page fills these two boxes itself, with a decimal point.
    variable = Variable("", mark="point")
    return Guess(
        variable.read(typed["slope"], "Your slope"),
        variable.read(typed["intercept"], "Your intercept"),
    )


def guess_view(answer: Answer, request: Request) -> View:
    fit, guess = answer.fit, _read_guess(answer, request["guess"])
    error, least = fit.sums.squared_error(guess.slope, guess.intercept), fit.sse or Fraction(0)
    if error <= least:
        comparison = "That is the best line."
    elif error < least * Fraction(2):
        comparison = (
            f"Your error is {show(100 * (error / least - 1), 2)}% above the least possible."
        )
    elif least:
        comparison = f"Your error is {show(error / least, 3)} times the least possible."
    else:
        comparison = "The best line has no error at all."
    return {
        "slope": plain(rounded(guess.slope, 50)),
        "intercept": plain(rounded(guess.intercept, 50)),
        "handles": list(zip(HANDLES, handle_heights(answer.line, guess), strict=True)),
        "error": show(error),
        "least": show(least),
        "comparison": comparison,
    }
