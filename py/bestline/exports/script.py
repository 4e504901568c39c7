"""A script that reproduces the fit and what was read from it, with the standard library alone."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from bestline.errors import InputError
from bestline.exports.script_errors import (
    column_script,
    errors_script,
    interval_script,
    limits_script,
    serial_script,
)
from bestline.exports.script_quantities import quantities_script
from bestline.exports.script_readings import (
    predictions_script,
    recoveries_script,
    scales_script,
    unknowns_script,
)
from bestline.exports.script_worst_lines import worst_lines_script
from bestline.exports.totals_script import totals_errors_script, totals_script
from bestline.fitting.sample import Sample
from bestline.fitting.transforms import Transform
from bestline.line import Line
from bestline.report.blocks import Block, as_text
from bestline.report.summary import method_line

_MODULES = ("itertools", "math", "statistics")
_PRINTING = """
print(y_name, "against", x_name)
print("slope =", float(slope))
print("intercept =", float(intercept))
"""


# Each builds on those before it, and is empty where it was not asked for.
_READINGS = (quantities_script, limits_script, scales_script, predictions_script, unknowns_script)
_PARTS = (
    errors_script,
    interval_script,
    serial_script,
    worst_lines_script,
    *_READINGS,
    recoveries_script,
)
_TOTALS_PARTS = (totals_errors_script, *_READINGS)


def python_script(line: Line, shown: Sequence[Block]) -> str:
    title = method_line(line.fit).replace("–", "-").replace("²", "^2").replace("−", "-")
    return whole_script(title, line_script(line), shown)


def whole_script(title: str, body: str, shown: Sequence[Block]) -> str:
    """It ends with the tables that were `shown`, to be compared with what it prints."""
    imports = "".join(f"import {module}\n" for module in _MODULES if f"{module}." in body)
    heading = f'"""{title}, as fitted in Bestline."""\n\n{imports}from fractions import Fraction'
    return f"{heading}\n\n{body}\n{_comment(shown)}"


def line_script(line: Line) -> str:
    if line.totals:
        return totals_script(line.totals, line.fit) + _parts(line, _TOTALS_PARTS)
    sample, data = line.sample, line.sample.data
    work = (
        _transforming("x", sample.x_transform, has_sigma=data.sigma_x is not None)
        + _transforming("y", sample.y_transform, has_sigma=data.sigma_y is not None)
        + _weighting(sample)
        + sample.method.script(line.fit)
        + _PRINTING
    )
    return f"{_data(line)}\n{work}{_parts(line, _PARTS)}"


def _parts(line: Line, parts: Sequence[Callable[[Line], str]]) -> str:
    text = ""
    for part in parts:
        # What is wrong with a box is among the things that were shown.
        with suppress(InputError):
            text += part(line)
    return text


def _comment(blocks: Sequence[Block]) -> str:
    text = "\n\n".join(["What Bestline showed, for comparison:", *map(as_text, blocks)])
    # Only a line break could end a comment, and users' text has no other way out of it.
    lines = ("".join(c if c.isprintable() else " " for c in each) for each in text.splitlines())
    return "".join(f"# {each}".rstrip() + "\n" for each in lines)


def _data(line: Line) -> str:
    data, source = line.sample.data, line.source
    # Names are written with ascii(), which leaves no way out of a string.
    text = f"x_name, y_name = {source.x_variable.label!a}, {source.y_variable.label!a}\n"
    if source.condition:
        text += f'print("Only some rows:", {source.condition!a})\n'
    if calendar := source.x_variable.calendar:
        text += f"# x is days since {calendar.start}.\n"
    columns = {
        "x": data.x,
        "y": data.y,
        "sigma_x": data.sigma_x,
        "sigma_y": data.sigma_y,
        "w": data.weights,
    }
    return text + "".join(column_script(name, column) for name, column in columns.items() if column)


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
