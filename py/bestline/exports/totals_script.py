"""The lines of a Python script that get the line from its totals."""

from bestline.exact import literal
from bestline.expressions.expression import Expression
from bestline.fitting.fit import Fit
from bestline.fitting.totals import Totals

_NAMES = {"M": "slope", "B": "intercept"}


def totals_script(totals: Totals, fit: Fit) -> str:
    values, formulas = dict(totals.given), dict(totals.formulas)
    steps = totals.path("B")
    if fit.is_fixed:
        values["B"] = fit.intercept
        formulas["M"] = "(Sxy + n*mean_x*(mean_y - B))/(Sxx + n*mean_x**2)"
        formulas["Sxy"] = formulas.get("Sxy", "").replace("M", f"({totals.formulas['M']})")
        steps = [name for name in totals.path("Sxx", "Sxy", "B") if name != "M"] + ["M"]
    lines = [f'{_NAMES.get(name, name)} = Fraction("{literal(v)}")' for name, v in values.items()]
    lines += [
        f"{_NAMES.get(name, name)} = {Expression.parse(formulas[name]).python(_NAMES)}"
        for name in steps
        if name not in values
    ]
    lines += [f'print("{name} =", float({name}))' for name in _NAMES.values()]
    return "\n".join(lines) + "\n"
