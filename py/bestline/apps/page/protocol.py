"""The kinds of request that the page can make.

Each has a handler, `(answer, request) -> reply`, whose annotations are the types of both.
tools/protocol.py writes the page's TypeScript declarations from them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, NamedTuple, NewType, TypedDict

from bestline.analysis.answer import Answer
from bestline.present.report.tables import Block, Cell
from bestline.settings.changes import Flat


class Kind(NamedTuple):
    # A function of this package. It is imported on first use, which keeps start-up short.
    place: str
    # It is about the data or the user's own line, so it is answered while the best line is hidden.
    is_open: bool = False
    # It answers something that the user did, so the page does not keep the reply for next time.
    is_action: bool = False
    # It needs the plotting library.
    draws: bool = False

    @property
    def handler(self) -> Callable[[Answer, Any], Any]:
        module, name = self.place.split(".")
        found: Callable[[Answer, Any], Any] = getattr(
            import_module(f"bestline.apps.page.{module}"), name
        )
        return found


KINDS = {
    "result": Kind("result.overview"),
    "table": Kind("table.table_view", is_open=True),
    "pointing": Kind("reading.pointing_view", is_open=True, is_action=True),
    "filter": Kind("table.filter_view", is_open=True),
    "formulas": Kind("formulas.formulas_view", is_open=True),
    "quantities": Kind("formulas.quantities_view"),
    "statistics": Kind("tabs.statistics_view"),
    "verdict": Kind("tabs.verdict_view"),
    "checks": Kind("tabs.checks_view"),
    "lines": Kind("tabs.lines_view"),
    "predict": Kind("tabs.predict_view"),
    "paste-unknowns": Kind("tabs.pasted_view", is_action=True),
    "working": Kind("working.working_view"),
    "prepare": Kind("figures.prepare", is_open=True, is_action=True, draws=True),
    "figure": Kind("figures.figure_view", draws=True),
    "targets": Kind("figures.targets_view", draws=True),
    "worst-lines": Kind("figures.worst_lines_view"),
    "move-worst-line": Kind("figures.moved_view", is_action=True),
    "play": Kind("play.play_view", is_open=True, draws=True),
    "guess": Kind("play.guess_view", is_open=True, is_action=True, draws=True),
    "edit": Kind("work.edit_view", is_open=True, is_action=True),
    "settle": Kind("work.settle", is_open=True, is_action=True),
    "share": Kind("work.share_view", is_open=True, is_action=True),
    "report": Kind("paper.report_view", is_action=True, draws=True),
    "worksheet": Kind("paper.worksheet_view", is_action=True, draws=True),
    "copy-table": Kind("exports.copied_table", is_open=True, is_action=True),
    "export": Kind("exports.export_view", is_action=True),
}


class Ignored(NamedTuple):
    """Settings that cannot be used as things stand, and why."""

    names: tuple[str, ...]
    reason: str


class Request(TypedDict):
    """What every handler is given. A subclass adds the details that the page passes to `ask`."""

    kind: str
    settings: Flat
    # The session adds this.
    ignored: list[Ignored]


# A long text, under the key `attached`. It follows the JSON as bytes, since it is slow to escape.
Attached = NewType("Attached", str)


@dataclass(frozen=True)
class AnswerCard:
    """A derived quantity, as it stands above the plot."""

    label: str
    value: Cell
    unit: str = ""
    note: str = ""


# --- What stands beside "What are you finding?". Its code is imported once it is used.


class ColumnAsked(TypedDict):
    label: str
    chosen: int
    # Each is a position from 1, and a heading.
    options: list[tuple[int, str]]


@dataclass(frozen=True)
class ConstantAsked:
    name: str
    label: str
    value: str
    placeholder: str
    # If it is a list: each value, and its label.
    choices: list[tuple[str, str]]
    message: str = ""
    # Values to take with one click.
    options: Sequence[str] = ()


@dataclass
class CalculationView:
    name: str
    why: str = ""
    # For x and y, if there are other columns to choose from.
    columns: Sequence[ColumnAsked] = ()
    constants: Sequence[ConstantAsked] = ()
    problem: str = ""
    # The user has changed the plot or the quantities since, and may want them back.
    is_altered: bool = False
    # The jobs' answers: beside the boxes, above the plot, and under it.
    sentences: list[str] = field(default_factory=list)
    cards: list[AnswerCard] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    has_agreement_plot: bool = False
