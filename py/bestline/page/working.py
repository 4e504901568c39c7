"""The Working tab."""

from bestline.analysis import Answer
from bestline.fitting.fit import VerticalLineError
from bestline.page.session import Request, View
from bestline.working.derivation import derive


def working_view(answer: Answer, request: Request) -> View:
    line = answer.line
    try:
        fit = line.fit
    except VerticalLineError:
        if not line.sample.is_least_squares:
            raise
        fit = None
    derivation = derive(line.sample, fit, line.notation)
    route = next((r for r in derivation.routes if r.name == request["route"]), derivation.routes[0])
    can_guess = fit is not None and fit.sample.is_least_squares and not fit.is_fixed
    return {
        "routes": [{"name": each.name, "title": each.title} for each in derivation.routes],
        "route": route.name,
        "credit": route.credit,
        "steps": route.steps,
        "tables": derivation.tables,
        "can_guess": can_guess,
        "slope": line.notation.slope,
        "intercept": line.notation.intercept,
    }
