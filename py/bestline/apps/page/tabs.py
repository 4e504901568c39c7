"""The Statistics, Checks, Lines and Predict tabs.

The verdict is asked for at every refresh, so each of the others imports what it alone needs.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

from bestline.analysis.answer import Answer
from bestline.analysis.checks.findings import BENDS
from bestline.analysis.family import Family
from bestline.analysis.line import Line
from bestline.apps.page.protocol import Request
from bestline.apps.page.result import LineChoice, line_choices
from bestline.apps.page.table import measure_titles, measures
from bestline.language.errors import InputError
from bestline.language.messages import gettext, ngettext, quoted
from bestline.present.report.checks import (
    Remark,
    about_line,
    checks_block,
    findings_blocks,
    notable_blocks,
    quiet_line,
    remarks,
)
from bestline.present.report.sentences import expected_sentences, trend_test_sentence
from bestline.present.report.statistics import (
    NamedEquation,
    further_blocks,
    leading_blocks,
    named_equation,
)
from bestline.present.report.tables import Block, row, without_undefined
from bestline.settings.changes import Flat
from bestline.settings.fitting import UnknownRow

_MOST_INFLUENTIAL = 10


class StatisticsView(TypedDict):
    named: NamedEquation
    blocks: list[Block]
    # The answer to each test, by the setting that asks for it.
    tests: dict[str, str]
    further: list[Block]


def statistics_view(answer: Answer, request: Request) -> StatisticsView:
    line = answer.line
    tests = {f"expected_{name}": said for name, said in expected_sentences(line).items()}
    faults = {name: each.reason for each in request["ignored"] for name in each.names}
    return {
        "named": named_equation(line),
        "blocks": leading_blocks(line),
        "tests": {"alternative": trend_test_sentence(line), **tests, **faults},
        "further": further_blocks(line),
    }


# --- Checks.

# Of more points than this, an even sample is ringed.
_MOST_NAMED = 20_000


class Verdict(TypedDict):
    findings: list[Remark]
    # Empty where there are findings.
    quiet: str
    # The points that the findings name, to be ringed: each row, with its column if y has several.
    named: list[tuple[int, int | None]]


class ChecksView(Verdict):
    blocks: list[Block]
    figures: list[str]


def verdict_view(answer: Answer, _: Request) -> Verdict:
    found = _with_straight_part(remarks(answer.line), answer)
    return {"findings": found, "quiet": "" if found else _quiet(answer), "named": _named(answer)}


def _named(answer: Answer) -> list[tuple[int, int | None]]:
    indices = sorted({index for finding in answer.line.findings for index in finding.indices})
    cells = map(answer.line.points.cell, indices[:: len(indices) // _MOST_NAMED + 1])
    return [(row + 1, column) for row, column in cells]


def _with_straight_part(found: list[Remark], answer: Answer) -> list[Remark]:
    """The findings, with an offer to fit only the straight part added to that of a curve."""
    bend = next((each for each in found if each.kind in BENDS), None)
    if not bend:
        return found
    from bestline.present.report.straight_part import straight_part_offers

    offers = [*straight_part_offers(answer.family), *bend.offers]
    return [replace(each, offers=offers) if each is bend else each for each in found]


def _quiet(answer: Answer) -> str:
    """What is said where the line on view has no findings. It tells of any other that has."""
    line, family = answer.line, answer.family
    if not family.is_several:
        return quiet_line(line)
    sentences = [about_line(line, quiet_line(line))]
    others = [quoted(each.points.name) for each in family.fitted if each.findings]
    if len(others) == 1:
        sentences.append(gettext("The Lines tab has findings for {name}.", name=others[0]))
    elif others:
        sentences.append(
            ngettext(
                "The Lines tab has findings for {count} other line.",
                "The Lines tab has findings for {count} other lines.",
                len(others),
            )
        )
    return " ".join(sentences)


def checks_view(answer: Answer, request: Request) -> ChecksView:
    line = answer.line
    influence = ["influence"] if line.sample.is_least_squares else []
    return {
        **verdict_view(answer, request),
        "blocks": [*notable_blocks(line), checks_block(line), _influence_block(line)],
        "figures": ["residuals", "normal", *influence],
    }


def _influence_block(line: Line) -> Block:
    import numpy as np

    found, least_squares = line.diagnostics, line.sample.is_least_squares
    notes = [gettext("“Show the fit by row”, under the data, gives these for every point.")]
    if least_squares:
        title = gettext("Points with the most influence")
        size = np.nan_to_num(found.cooks_distance, nan=np.inf)
    else:
        title, size = gettext("Points furthest from the line"), np.abs(found.residuals)
        notes.append(gettext("Leverage and influence are defined only for least squares."))
    indices = np.argsort(-size, kind="stable")[:_MOST_INFLUENTIAL].tolist()
    if least_squares and not np.isfinite(found.studentized[indices]).all():
        notes.append(
            gettext(
                "A figure is left blank where the line must pass through the point, or the other "
                "points have no scatter to compare it with."
            )
        )
    rows = [
        row(line.points.place_of(line.points.rows[i], alone=True), *measures(line, i))
        for i in indices
    ]
    return without_undefined(Block(title, (gettext("Point"), *measure_titles()), rows, notes))


# --- Lines.


class NewData(TypedDict):
    text: str
    settings: Flat


class LinesView(TypedDict):
    lines: list[LineChoice]
    table: Block
    blocks: list[Block]
    # The lines as data, if their names hold numbers.
    slopes: NewData | None


def lines_view(answer: Answer, _: Request) -> LinesView:
    from bestline.present.report.comparison import comparison_blocks, lines_block

    family = answer.family
    if not family.is_several:
        raise InputError(gettext("There is only one line."))
    return {
        "lines": line_choices(family),
        "table": lines_block(family),
        "blocks": [*comparison_blocks(family), *findings_blocks(family.fitted)],
        "slopes": _slopes(family),
    }


def _slopes(family: Family) -> NewData | None:
    from bestline.analysis.slopes import slopes_settings, slopes_table

    with suppress(InputError):
        return {"text": slopes_table(family), "settings": slopes_settings()}
    return None


# --- Predict.


class Section(TypedDict):
    """Tables, or why there are none."""

    blocks: list[Block]
    problem: str


class PredictView(TypedDict):
    predictions: Section
    unknowns: Section
    limits: Section
    standards: Section
    heading: str
    # The label of the box for raw readings, where it applies.
    raw: str
    weighted: bool


def or_problem(make: Callable[[Line], list[Block]], line: Line) -> Section:
    try:
        return {"blocks": make(line), "problem": ""}
    except InputError as error:
        return {"blocks": [], "problem": str(error)}


def predict_view(answer: Answer, _: Request) -> PredictView:
    from bestline.present.report import predictions

    line, queries = answer.line, answer.settings.queries
    # A fault in the fit or the level is the whole tab's problem, and is told once.
    _parameters = line.parameters
    y, heading = line.points.y_variable, gettext("Readings")
    raw = gettext("These are raw readings") if queries.raw_readings else ""
    if y.origin:
        measured = y.origin.raw if queries.raw_readings else y
        heading = gettext("Readings of {name}", name=measured.name)
        raw = gettext(
            "These are raw readings of {name}: put them through {formula}",
            name=y.origin.raw.name,
            formula=predictions.formula_of(y),
        )
    return {
        "predictions": or_problem(predictions.predictions_blocks, line),
        "unknowns": or_problem(predictions.unknowns_blocks, line),
        "limits": or_problem(predictions.limits_blocks, line),
        "standards": or_problem(predictions.recoveries_blocks, line),
        "heading": heading,
        "raw": raw,
        "weighted": line.sample.is_weighted
        or bool(queries.reading_sigma or queries.reading_weight),
    }


class PasteRequest(Request):
    """Text that was pasted into a cell of the table of unknowns."""

    row: int
    column: str
    pasted: str


class Pasted(TypedDict):
    unknowns: list[UnknownRow]
    note: str
    raw_readings: bool


def pasted_view(answer: Answer, request: PasteRequest) -> Pasted:
    from bestline.reading.unknowns import as_row, names_column, paste_unknowns

    rows = list(map(as_row, answer.settings.queries.unknowns))
    text, names, is_raw = request["pasted"], [], answer.settings.queries.raw_readings
    with suppress(InputError):
        y = answer.line.points.y_variable
        names = [y.name]
        if y.origin:
            raw = y.origin.raw.name
            # The first paste's headings can say which was read.
            if not rows and names_column(text, raw) and not names_column(text, y.name):
                is_raw = True
            names = [raw, y.name] if is_raw else [y.name, raw]
    pasted, note = paste_unknowns(rows, request["row"], request["column"], text, names)
    return {"unknowns": pasted, "note": note, "raw_readings": is_raw}
