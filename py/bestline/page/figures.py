"""Figures for the page, with where their frame and their points are."""

from dataclasses import astuple

from bestline.analysis import Answer
from bestline.figures.catalogue import Drawing, draw
from bestline.figures.look import DARK, DARK_SERIES, LIGHT, LIGHT_SERIES, Look
from bestline.page.session import Request, View
from bestline.progress import announce
from bestline.settings import Settings


def prepare(_answer: Answer, _request: Request) -> View:
    """Draw something while the page is idle, so that the first real plot does not wait."""
    draw("fit", Answer("1,2\n2,3\n3,5", Settings()).line, Look())
    return {}


def figure_view(answer: Answer, request: Request) -> View:
    announce("Drawing", 0 if answer.found_totals else len(answer.line.data))
    look = Look(**request["look"])
    family = answer.family
    together = family.is_several and request["name"] == "fit" and not answer.settings.display.alone
    drawing = draw(request["name"], answer.line, look, family if together else None)
    view: View = {
        "svg": drawing.svg,
        "alt": drawing.alt,
        "width": drawing.width,
        "height": drawing.height,
        "frame": drawing.frame,
        "splits": drawing.splits,
        "worst_lines": drawing.worst_lines,
        "notes": drawing.notes,
        "targets": _targets(answer, drawing) if drawing.targets and not look.standalone else [],
    }
    if request["name"] == "fit" and look.dark:
        view["on_paper"] = _on_paper(drawing.svg)
    return view


def _on_paper(svg: str) -> str:
    """The same drawing in the light colours, ready in case the page is printed."""
    colours = (*astuple(DARK), *DARK_SERIES), (*astuple(LIGHT), *LIGHT_SERIES)
    for dark, light in zip(*colours, strict=True):
        svg = svg.replace(f": {dark}", f": {light}")
    return svg


def _targets(answer: Answer, drawing: Drawing) -> list[tuple[float, float, int, str]]:
    source, name = answer.line.source, answer.namer

    def label(row: int) -> str:
        return f"{name(row)} (line {source.row_lines[row]})"

    return [(round(x, 4), round(y, 4), row + 1, label(row)) for x, y, row in drawing.targets]
