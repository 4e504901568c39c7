"""A short Python script that reproduces the fit with the standard library alone."""

import textwrap
from fractions import Fraction

from bestline.analysis import Answer
from bestline.exact import Column
from bestline.report.rounding import plain, rounded
from bestline.report.summary import method_line

_TRANSFORMS = {
    "ln": "Fraction(math.log(v))",
    "log10": "Fraction(math.log10(v))",
    "reciprocal": "1 / v",
    "square": "v * v",
    "sqrt": "Fraction(math.sqrt(v))",
}
_DERIVATIVES = {
    "ln": "1 / v",
    "log10": "1 / (v * math.log(10))",
    "reciprocal": "1 / v**2",
    "square": "2 * v",
    "sqrt": "1 / (2 * math.sqrt(v))",
}
_CENTRE = """\
x0 = sum(wi * xi for wi, xi in zip(w, x)) / sum(w)
y0 = sum(wi * yi for wi, yi in zip(w, y)) / sum(w)
"""
_SUMS = """\
sxx = sum(wi * (xi - x0) ** 2 for wi, xi in zip(w, x))
sxy = sum(wi * (xi - x0) * (yi - y0) for wi, xi, yi in zip(w, x, y))
"""
_DEMING = """\
excess = ratio * sum((yi - y0) ** 2 for yi in y) - sxx
root = math.sqrt(excess**2 + 4 * ratio * sxy**2)
slope = 2 * sxy / (root - excess) if excess < 0 else (excess + root) / (2 * ratio * sxy)
intercept = y0 - slope * x0
"""
_THEIL_SEN = """\
pairs = itertools.combinations(zip(x, y), 2)
slope = statistics.median((y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in pairs if x1 != x2)
intercept = statistics.median(yi - slope * xi for xi, yi in zip(x, y))
"""
_YORK = f"""\
# Bisect York's equation, between two slopes that enclose the least chi-squared.
for _ in range(60):
    slope = (low + high) / 2
    w = [Fraction(1 / (sy**2 + (slope * sx) ** 2)) for sx, sy in zip(sigma_x, sigma_y)]
{textwrap.indent(_CENTRE, "    ")}\
    descent = sum(
        wi**2 * ((xi - x0) * sy**2 + slope * (yi - y0) * sx**2) * (yi - y0 - slope * (xi - x0))
        for wi, xi, yi, sx, sy in zip(w, x, y, sigma_x, sigma_y)
    )
    low, high = (slope, high) if descent > 0 else (low, slope)
intercept = y0 - slope * x0
"""


def _literal(value: Fraction) -> str:
    decimal = rounded(value, 60)
    return plain(decimal) if decimal == value else str(value)


def _column(name: str, column: Column) -> str:
    values = " ".join(map(_literal, column))
    lines = textwrap.fill(values, 88, break_on_hyphens=False, break_long_words=False)
    return f'{name} = [Fraction(v) for v in """\n{lines}\n""".split()]\n'


def python_script(answer: Answer) -> str:
    points, sample = answer.points, answer.sample
    columns = {
        "x": points.x,
        "y": points.y,
        "sigma_x": points.sigma_x,
        "sigma_y": points.sigma_y,
        "w": points.weights,
    }
    # Names are written with ascii(), which leaves no way out of a string.
    body = f"x_name, y_name = {points.x_variable.label!a}, {points.y_variable.label!a}\n"
    if calendar := points.x_variable.calendar:
        body += f"# x is days since {calendar.start}.\n"
    body += "".join(_column(name, column) for name, column in columns.items() if column) + "\n"
    for axis, transform in (("x", sample.x_transform.name), ("y", sample.y_transform.name)):
        if transform and columns[f"sigma_{axis}"]:
            carried = f"Fraction(s * {_DERIVATIVES[transform]})"
            body += f"sigma_{axis} = [{carried} for s, v in zip(sigma_{axis}, {axis})]\n"
        if transform:
            body += f"{axis} = [{_TRANSFORMS[transform]} for v in {axis}]\n"
    body += _method(answer)
    body += '\nprint(y_name, "against", x_name)\n'
    body += 'print("slope =", float(slope))\nprint("intercept =", float(intercept))\n'
    imports = "".join(
        f"import {m}\n" for m in ("itertools", "math", "statistics") if _uses(body, m)
    )
    title = method_line(answer.fit).replace("–", "-").replace("²", "^2").replace("−", "-")
    heading = f'"""{title}, as fitted in Bestline."""'
    return f"{heading}\n\n{imports}from fractions import Fraction\n\n{body}"


def _uses(body: str, module: str) -> bool:
    return f"{module}." in body.partition("\n")[2]


def _method(answer: Answer) -> str:
    fit, sample = answer.fit, answer.sample
    if sample.method == "theil-sen":
        return _THEIL_SEN
    if sample.method == "york":
        reach = (
            abs(fit.slope) or (sample.y.high - sample.y.low) / (sample.x.high - sample.x.low)
        ) / 50
        ends = (plain(rounded(fit.slope + side * reach, 3)) for side in (-1, 1))
        return f"low, high = {', '.join(ends)}\n{_YORK}"
    if rule := sample.points.weight_rule:
        weights = f"w = [1 / v{'**2' * rule.endswith('2')} for v in {rule[2]}]\n"
    elif sample.y_variance:
        weights = "w = [1 / s**2 for s in sigma_y]\n"
    else:
        weights = "" if sample.weights else "w = [1] * len(x)\n"
    if sample.method == "deming":
        ratio = f'ratio = Fraction("{_literal(sample.variance_ratio)}")\n'
        return ratio + weights + _CENTRE + _SUMS + _DEMING
    pivot = f'x0, y0 = 0, Fraction("{_literal(fit.intercept)}")\n' if fit.is_fixed else _CENTRE
    return f"{weights}{pivot}{_SUMS}slope = sxy / sxx\nintercept = y0 - slope * x0\n"
