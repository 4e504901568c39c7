"""The lines of a Python script that get the line, and its errors, from its totals."""

from bestline.exports.script_errors import exactly, has_errors, inference_script
from bestline.expressions.expression import Expression
from bestline.fitting.fit import Fit
from bestline.fitting.totals import Totals
from bestline.line import Line

_NAMES = {"M": "slope", "B": "intercept"}
_WANTED = ("B", "r", "mean_x", "mean_y", "Sxx", "Sxy", "Syy")
_FIXED = """\
x0, y0, sxx = 0, intercept, Sxx + n * mean_x**2
slope = (Sxy + n * mean_x * (mean_y - intercept)) / sxx
"""
_SCATTER = """\
sse = Syy - 2 * slope * Sxy + slope**2 * Sxx + n * (mean_y - intercept - slope * mean_x) ** 2
scale = sse / df
slope_variance = scale / sxx
"""
_R_SQUARED = 'print("r_squared =", float(1 - sse / (Syy + n * (mean_y - y0) ** 2)))\n'


def totals_script(totals: Totals, fit: Fit) -> str:
    text = "".join(f"{name} = {exactly(value)}\n" for name, value in totals.given.items())
    for name in totals.path(*_WANTED):
        if name in totals.formulas:
            formula = Expression.parse(totals.formulas[name]).python(_NAMES)
            text += f"{_NAMES.get(name, name)} = {formula}\n"
    if fit.is_fixed:
        text += f"intercept = {exactly(fit.intercept)}\n{_FIXED}"
    printed = [*_NAMES.values(), *([] if fit.r is None else ["r"])]
    return text + "".join(f'print("{name} =", float({name}))\n' for name in printed)


def totals_errors_script(line: Line) -> str:
    if not has_errors(line):
        return ""
    text = "" if line.fit.is_fixed else "x0, y0, sxx = mean_x, mean_y, Sxx\n"
    text += f"{_SCATTER}centre, centre_variance = x0, {'0' if line.fit.is_fixed else 'scale / n'}\n"
    return inference_script(line, "int(n)", text, _R_SQUARED)
