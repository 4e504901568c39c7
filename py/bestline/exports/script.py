"""A short Python script that reproduces the fit with the standard library alone."""

import textwrap

from bestline.exact import Column, literal
from bestline.fitting.sample import Sample
from bestline.fitting.transforms import Transform
from bestline.line import Line
from bestline.report.summary import method_line

_MODULES = ("itertools", "math", "statistics")
_PRINTING = """
print(y_name, "against", x_name)
print("slope =", float(slope))
print("intercept =", float(intercept))
"""


def python_script(line: Line) -> str:
    sample, data = line.sample, line.sample.data
    work = (
        _transforming("x", sample.x_transform, has_sigma=data.sigma_x is not None)
        + _transforming("y", sample.y_transform, has_sigma=data.sigma_y is not None)
        + _weighting(sample)
        + sample.method.script(line.fit)
    )
    imports = "".join(f"import {module}\n" for module in _MODULES if f"{module}." in work)
    title = method_line(line.fit).replace("–", "-").replace("²", "^2").replace("−", "-")
    heading = f'"""{title}, as fitted in Bestline."""'
    return (
        f"{heading}\n\n{imports}from fractions import Fraction\n\n{_data(line)}\n{work}{_PRINTING}"
    )


def _data(line: Line) -> str:
    data, source = line.sample.data, line.source
    # Names are written with ascii(), which leaves no way out of a string.
    text = f"x_name, y_name = {source.x_variable.label!a}, {source.y_variable.label!a}\n"
    if calendar := source.x_variable.calendar:
        text += f"# x is days since {calendar.start}.\n"
    columns = {
        "x": data.x,
        "y": data.y,
        "sigma_x": data.sigma_x,
        "sigma_y": data.sigma_y,
        "w": data.weights,
    }
    return text + "".join(_column(name, column) for name, column in columns.items() if column)


def _column(name: str, column: Column) -> str:
    values = " ".join(map(literal, column))
    lines = textwrap.fill(values, 88, break_on_hyphens=False, break_long_words=False)
    return f'{name} = [Fraction(v) for v in """\n{lines}\n""".split()]\n'


def _transforming(axis: str, transform: Transform, has_sigma: bool) -> str:
    if transform.is_identity:
        return ""
    values = f"{axis} = [{transform.forward.python()} for v in {axis}]\n"
    if not has_sigma:
        return values
    rate = transform.forward.derivative("v").python()
    return f"sigma_{axis} = [s * abs({rate}) for s, v in zip(sigma_{axis}, {axis})]\n{values}"


def _weighting(sample: Sample) -> str:
    if rule := sample.options.weight_rule:
        return f"w = [{rule.python({'x': 'xi', 'y': 'yi'})} for xi, yi in zip(x, y)]\n"
    if sample.weights and sample.y_variance:
        return "w = [1 / s**2 for s in sigma_y]\n"
    return ""
