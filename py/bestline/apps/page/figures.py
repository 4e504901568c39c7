"""Figures for the page, with where their frame, their points and their handles are."""

from typing import TypedDict

from bestline.analysis.answer import Answer
from bestline.analysis.family import Family
from bestline.apps.page.protocol import Request
from bestline.apps.page.ranges import RangeView, range_view
from bestline.apps.page.tabs import Section, or_problem
from bestline.data.series import Cause
from bestline.language.comma_numbers import typable
from bestline.language.messages import deferred, gettext, name_rows
from bestline.language.numbers import plain
from bestline.language.progress import announce
from bestline.present.figures.catalogue import Drawing, Frame, draw
from bestline.present.figures.chart import Chart
from bestline.present.figures.look import Look
from bestline.present.figures.several_lines import SplitHandles, split_handles
from bestline.present.figures.worst_lines import Grips, grips, line_through
from bestline.settings import Settings
from bestline.settings.changes import Flat
from bestline.settings.stages import kept

# A point's place in its frame from 0 to 1; and its row, with its column if y has several.
Place = tuple[float, float, int, int | None]
# The same, and then what to call the point and what a click on it does.
Target = tuple[float, float, int, int | None, str, str]


class PageLook(TypedDict, total=False):
    """The fields of `Look` that the page chooses."""

    width: float
    height: float
    font_size: float
    dark: bool
    title: str | None
    standalone: bool


class FigureRequest(Request):
    name: str
    look: PageLook


class FigureView(TypedDict):
    svg: str
    alt: str
    width: float
    height: float
    frame: Frame
    splits: SplitHandles | None
    worst_lines: Grips | None
    notes: list[str]


class StripView(TypedDict):
    frame: Frame
    places: list[Place]


class TargetsView(TypedDict):
    """What a figure offers to the pointer. It is asked for apart, so the picture need not wait."""

    targets: list[Target]
    strip: StripView | None
    range: RangeView | None


def prepare(_answer: Answer, _request: Request) -> dict[str, str]:
    """Draw something while the page is idle, so that the first real plot does not wait."""
    draw("fit", Answer.of("1,2\n2,3\n3,5", Settings()).line, Look())
    return {}


def _drawing(answer: Answer, request: FigureRequest) -> Drawing:
    """The latest is kept, since its targets are asked for next."""
    name, look = request["name"], Look(**request["look"])

    def latest_drawing(answer: Answer) -> Drawing:
        rows = 0 if answer.reading.has_totals else len(answer.line.points)
        announce(deferred("Drawing {count} rows"), rows)
        return draw(name, answer.line, look, _drawn_together(answer, name))

    return kept(answer, latest_drawing, (answer.settings, name, look))


def _drawn_together(answer: Answer, name: str) -> Family | None:
    family = answer.family
    return family if name == "fit" and family.is_drawn_together else None


def figure_view(answer: Answer, request: FigureRequest) -> FigureView:
    drawing, family = _drawing(answer, request), _drawn_together(answer, request["name"])
    live = drawing.chart if drawing.chart and not drawing.chart.look.standalone else None
    return {
        "svg": drawing.svg,
        "alt": drawing.alt,
        "width": drawing.width,
        "height": drawing.height,
        "frame": drawing.frame,
        "splits": split_handles(live, family) if live and family else None,
        "worst_lines": grips(live) if live else None,
        "notes": drawing.notes,
    }


def targets_view(answer: Answer, request: FigureRequest) -> TargetsView:
    drawing = _drawing(answer, request)
    view: TargetsView = {"targets": [], "strip": None, "range": None}
    if not (chart := drawing.chart) or answer.line.totals:
        return view
    view["targets"] = _targets(answer, chart)
    if chart.strip and drawing.strip_frame:
        places = [(u, v, row + 1, column) for u, v, (row, column) in chart.strip.targets()]
        view["strip"] = {"frame": drawing.strip_frame, "places": places}
    if request["name"] == "fit":
        view["range"] = range_view(answer, chart.x)
    return view


def _targets(answer: Answer, chart: Chart) -> list[Target]:
    dataset, targets = answer.dataset, []
    actions = {
        None: gettext("Click to leave it out"),
        Cause.EXCLUDED: gettext("Click to put it back"),
        Cause.OUT_OF_RANGE: gettext("Outside the x range"),
    }
    for u, v, (row, column) in chart.targets():
        index = dataset.source.y_positions.index(column) if column else 0
        names = {"point": dataset.name_cell(row, column), "row": name_rows([row])}
        if column:
            label = gettext("{point} ({row}, {column})", column=dataset.ys[index].title, **names)
        else:
            label = gettext("{point} ({row})", **names)
        omission = dataset.omissions[index].get(row)
        action = actions[omission.cause if omission else None]
        targets.append((u, v, row + 1, column, label, action))
    return targets


# --- The steepest and shallowest lines.


class WorstLinesView(TypedDict):
    # A problem at the top of a reply would be that of the whole request.
    table: Section


def worst_lines_view(answer: Answer, _: Request) -> WorstLinesView:
    from bestline.present.report.worst_lines import worst_lines_blocks

    return {"table": or_problem(worst_lines_blocks, answer.line)}


class WorstLineRequest(Request):
    """Where a line's handles were dragged to, with the `axes` of the figure's `Grips`."""

    name: str
    handles: list[tuple[float, float]]
    axes: list[tuple[str, str, bool]]


class MovedLine(TypedDict):
    settings: Flat


def moved_view(answer: Answer, request: WorstLineRequest) -> MovedLine:
    numbers = map(plain, line_through(request["handles"], request["axes"]))
    # They are read back as if they had been typed.
    mark = answer.line.points.y_variable.mark
    names = (f"{request['name']}_{part}" for part in ("slope", "intercept"))
    return {"settings": {n: typable(v, mark) for n, v in zip(names, numbers, strict=True)}}
