"""What is wrong with a formula, with its place marked and a button for each way to mend it."""

from bestline.errors import AmbiguityError, InputError
from bestline.expressions.tokens import FormulaError
from bestline.page.session import View


def mistake_view(problem: InputError | None) -> View | None:
    if problem is None:
        return None
    view: View = {"text": str(problem), "around": [], "repairs": [], "choices": []}
    if isinstance(problem, AmbiguityError):
        view["choices"] = [
            {"label": choice.label, "change": {problem.setting: choice.value}}
            for choice in problem.choices
        ]
    if isinstance(problem, FormulaError):
        typed, start, end, reason = problem.formula, problem.start, problem.end, problem.reason
        view["text"] = reason[0].upper() + reason[1:]
        view["around"] = [typed[:start], typed[start:end], typed[end:]]
        view["repairs"] = problem.repairs
    return view
