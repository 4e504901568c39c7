"""The numbers beside the plot, how the data was read, and any message or question."""

from contextlib import suppress
from dataclasses import fields

from bestline.analysis import Answer
from bestline.errors import AmbiguityError, InputError
from bestline.page.session import Request, View
from bestline.reading.columns import uncertainty_columns
from bestline.reading.points import Points
from bestline.report.reading import data_summary, reading_line
from bestline.report.sentences import interpret
from bestline.report.summary import coefficient_cards, key_figures, method_line, variables_line
from bestline.settings import Layout, Selection, Settings

_MOST_LEFT_OUT = 200
_MOST_FAULTS_BESIDE_RESULT = 3
# A question shows where each answer leads, if the text is short enough to fit twice more.
_LONGEST_PREVIEWED = 200_000


def result_view(answer: Answer, request: Request) -> View:
    view: View = {"reading": None, "result": None, "message": None}
    if not answer.text or answer.text.isspace():
        return view
    try:
        view["reading"] = _table_view(answer)
        view["reading"] |= _points_view(answer)
        view["result"] = _fit_view(answer)
        view["result"]["sentences"] = interpret(answer.fit, answer.parameters)
    except InputError as error:
        changes: list[tuple[str, View]] = []
        if isinstance(error, AmbiguityError):
            changes = [(choice.label, {error.setting: choice.value}) for choice in error.choices]
        elif not view["reading"] or "x" not in view["reading"]:
            changes = _way_out(request)
        choices = [_choice_view(answer, request, *change) for change in changes]
        view["message"] = {"text": str(error), "choices": choices}
    return view


def _way_out(request: Request) -> list[tuple[str, View]]:
    """A choice made for an earlier state of the text may be why it cannot be read now."""
    names = [field.name for group in (Layout, Selection) for field in fields(group)]
    reset = {name: None for name in names if name in request["settings"]}
    return [("Undo my choices about how it is read", reset)] if reset else []


def _choice_view(answer: Answer, request: Request, label: str, change: View) -> View:
    preview = ""
    if len(answer.text) <= _LONGEST_PREVIEWED:
        with suppress(InputError):
            settings = Settings.from_flat(request["settings"] | change)
            preview = Answer(answer.text, settings).equation.text
    return {"label": label, "preview": preview, "change": change}


def _table_view(answer: Answer) -> View:
    table = answer.table
    return {
        "line": table.description,
        "columns": [table.title(column) for column in range(len(table.headings))],
        "tables": table.siblings if len(table.siblings) > 1 else [],
        "table": table.number,
        "left_out": [],
        "faults": [],
        "offers": [],
    }


def _points_view(answer: Answer) -> View:
    points = answer.points
    faults = [item for item in points.left_out if item.cause in ("unreadable", "summary")]
    shown = [
        f"Line {item.line} is left out: {item.reason}."
        for item in faults[:_MOST_FAULTS_BESIDE_RESULT]
    ]
    if len(faults) > len(shown):
        shown.append(f"So are {len(faults) - len(shown):,} more, listed under the data.")
    listed = sorted(points.left_out, key=lambda item: item.cause == "range")[:_MOST_LEFT_OUT]
    rest = len(points.left_out) - len(listed)
    return {
        "line": reading_line(answer.table, points),
        "x": 0 if points.roles.x is None else points.roles.x + 1,
        "y": points.roles.y + 1,
        "summary": data_summary(answer.table, points),
        "mark": points.y_variable.mark or points.x_variable.mark,
        "left_out": [
            {
                "row": item.row + 1,
                "text": f"Line {item.line}: {item.reason}",
                "restorable": item.restorable,
            }
            for item in sorted(listed)
        ],
        "more_left_out": f"And {rest:,} more, which the Points tab shows." if rest else "",
        "faults": shown,
        "offers": _offers(answer, points),
    }


def _offers(answer: Answer, points: Points) -> list[View]:
    """A column that is headed like an uncertainty is offered, and never used unasked."""
    weighted = points.sigma_y or points.weights or points.weight_rule
    found = uncertainty_columns(answer.table, points.kinds, points.roles)
    if weighted or "sigma_y" not in found or answer.settings.model.method != "least-squares":
        return []
    if answer.settings.model.intercept:
        found.pop("sigma_x", None)
    names = [
        "the ± values"
        if column in (points.roles.x, points.roles.y)
        else f"“{answer.table.title(column)}”"
        for column in found.values()
    ]
    change = {setting: column + 1 for setting, column in found.items()}
    return [{"label": f"Use {' and '.join(dict.fromkeys(names))} as error bars", "change": change}]


def _fit_view(answer: Answer) -> View:
    fit = answer.fit
    return {
        "equation": answer.equation.text,
        "curve": answer.equation.curve or "",
        "variables": variables_line(fit),
        "method": method_line(fit),
        "coefficients": coefficient_cards(fit, answer.notation),
        "figures": key_figures(fit),
        "transformed": fit.sample.is_transformed,
        "sentences": [],
    }
