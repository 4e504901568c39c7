"""The numbers beside the plot, how the data was read, and any message or question."""

from contextlib import suppress
from dataclasses import fields

from bestline.analysis import Answer
from bestline.errors import AmbiguityError, HiddenLineError, InputError
from bestline.page.reading import points_view, table_view
from bestline.page.session import Request, View
from bestline.report.sentences import interpret
from bestline.report.summary import coefficient_cards, key_figures, method_line, variables_line
from bestline.settings import Layout, Selection, Settings

# A question shows where each answer leads, if the text is short enough to fit twice more.
_LONGEST_PREVIEWED = 200_000


def result_view(answer: Answer, request: Request) -> View:
    view: View = {"reading": None, "result": None, "message": None}
    if not answer.text or answer.text.isspace():
        return view
    try:
        view["reading"] = table_view(answer)
        view["reading"] |= points_view(answer)
        view["result"] = _fit_view(answer)
        view["result"]["sentences"] = interpret(answer.line)
    except HiddenLineError:
        pass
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


def _fit_view(answer: Answer) -> View:
    line, fit, equation = answer.line, answer.fit, answer.equation
    return {
        "equation": equation.text,
        "curve": equation.curve or "",
        "variables": variables_line(line),
        "method": method_line(fit),
        "coefficients": coefficient_cards(line),
        "figures": key_figures(fit),
        "transformed": fit.sample.is_transformed,
        "sentences": [],
    }
