"""The Calculate tab, and the answers that stand beside the plot."""

from dataclasses import replace

from bestline.analysis import Answer
from bestline.line import Line
from bestline.page.mistakes import mistake_view
from bestline.page.session import Request, View
from bestline.quantities import Quantity
from bestline.report.blocks import figure
from bestline.report.period import has_period
from bestline.report.propagation import propagation
from bestline.report.quantities import as_understood, drift_caution, remarks_on, reported
from bestline.report.rounding import show_interval, with_uncertainty
from bestline.report.sentences import level


def answer_cards(line: Line) -> list[View]:
    cards = []
    for place, each in enumerate(line.quantities):
        if found := each.derived:
            worst = each.worst and with_uncertainty(found.value, each.worst.uncertainty)[1]
            value = figure(found.value, f"derived.{place}.value")
            cards.append(
                {
                    "label": each.name,
                    "error": " ± standard error" if found.se else "",
                    "value": replace(value, text=reported(found.value, found.se)),
                    "unit": each.unit,
                    "note": f"± {worst} by the steepest and shallowest lines"
                    if worst
                    else drift_caution(line, each),
                }
            )
    return cards


def quantities_view(answer: Answer, _: Request) -> View:
    line = answer.line
    slope, intercept, name = line.notation.slope, line.notation.intercept, line.source.name
    per = " per day" if has_period(line) else ""
    whose = f" of the line for {name}" if name else ""
    return {
        "letters": f"{slope} is the slope{per} and {intercept} the intercept{whose}.",
        "rows": [_row(line, place, each) for place, each in enumerate(line.quantities)],
    }


def _row(line: Line, place: int, quantity: Quantity) -> View:
    row: View = {"mistake": mistake_view(quantity.problem), "found": None}
    if not (found := quantity.derived):
        return row
    understood, interval = as_understood(line, quantity), ""
    if found.interval and found.interval[0] != found.interval[1]:
        bounds = f"{show_interval(*found.interval)} {quantity.unit}".rstrip()
        interval = f"{level(line.parameters.confidence)} confidence interval {bounds}"
    steps = [
        {"text": step.text, "symbols": [], "numbers": [each.latex for each in step.lines]}
        for step in propagation(line, quantity)
    ]
    row["found"] = {
        "latex": understood.latex,
        "answer": f"{quantity.name} = {reported(found.value, found.se, quantity.unit)}",
        "se": figure(found.se, f"derived.{place}.se") if found.se else None,
        "interval": interval,
        "notes": remarks_on(line, quantity),
        "steps": steps,
    }
    return row
