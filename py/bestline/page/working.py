"""The Working tab."""

from bestline.analysis import Answer
from bestline.fitting.fit import VerticalLineError
from bestline.page.session import Request, View
from bestline.working.derivation import derive


def working_view(answer: Answer, request: Request) -> View:
    try:
        fit = answer.fit
    except VerticalLineError:
        if not answer.sample.is_least_squares:
            raise
        fit = None
    derivation = derive(answer.sample, fit, answer.notation)
    route = next((r for r in derivation.routes if r.name == request["route"]), derivation.routes[0])
    can_guess = fit is not None and fit.sample.is_least_squares and not fit.is_fixed
    return {
        "routes": [{"name": each.name, "title": each.title} for each in derivation.routes],
        "route": route.name,
        "credit": route.credit,
        "steps": route.steps,
        "tables": derivation.tables,
        "can_guess": can_guess,
        "slope": answer.notation.slope,
        "intercept": answer.notation.intercept,
    }
