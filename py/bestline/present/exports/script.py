"""A Python script that repeats the work: the data, a call to the library, and a check of it."""

import re
import sys
from collections.abc import Iterator, Mapping
from math import ceil, log10
from textwrap import indent
from typing import Any

from bestline.analysis.family import Family
from bestline.analysis.line import Line
from bestline.exact.columns import is_long
from bestline.models.fit import Sample
from bestline.present.exports.script_arguments import Cells, Options, Table, table_of, totals_of
from bestline.present.exports.script_literals import INDENT, WIDTH, Code, comment, enclosed

_IMPORTS = {
    "datetime": ("date", "datetime", "time", "timedelta"),
    "decimal": ("Decimal",),
    "fractions": ("Fraction",),
    "numpy": ("timedelta64",),
}
_TOLERANCE = 1e-6


def python_script(family: Family, wheel: str | None = None) -> str:
    """The script, in English. `wheel` is the address from which it can install Bestline."""
    points = family.on_view.fit.sample.points
    options = Options(family)
    if points.totals:
        given = totals_of(points) | options.keywords
        data, call, check = "", _call("fit_totals", [], given), ""
    else:
        table = table_of(family)
        named = {name: Code(name) for name in table.columns if name not in ("x", "y")}
        data = "\n".join(_data(table))
        call = _call("fit", ["x", "y"], named | table.options | options.keywords)
        check = _check(family, table)
    parts = (
        _header(wheel, bool(check)),
        _imports(data + call + check),
        "\n".join(filter(None, [*map(comment, _notes(family)), data])),
        "\n".join([*map(_left_out, dict.fromkeys(options.faults)), call]),
        "print(result.summary())",
        check,
    )
    return "\n\n".join(filter(None, parts)) + "\n"


def _header(wheel: str | None, has_check: bool) -> str:
    if not wheel:
        return comment("Run this with Python, where Bestline is installed.")
    # Bestline is on no package index, so it is never asked for by its name alone.
    others = ["statsmodels"] * has_check
    lines = (
        "/// script",
        'requires-python = ">=3.11"',
        f"dependencies = {Code.of([f'bestline @ {wheel}', *others])}",
        "///",
    )
    steps = (
        "Save this as fit.py, and run it with:",
        f"{INDENT}uv run fit.py",
        "Or, with pip:",
        f"{INDENT}pip install {' '.join([wheel, *others])}",
        f"{INDENT}python fit.py",
    )
    return "\n\n".join("\n".join(map(comment, each)) for each in (lines, steps))


def _imports(code: str) -> str:
    lines = [f"import {module}" for module in ("json", "math") if f"{module}." in code]
    for module, names in _IMPORTS.items():
        used = [n for n in names if f"{n}(" in code and re.search(rf"\b{n}\(", code)]
        if used:
            lines.append(f"from {module} import {', '.join(used)}")
    return "\n".join([*lines, "", "import bestline"]).strip()


def _notes(family: Family) -> Iterator[str]:
    every = [line.points for line in family.lines]
    if condition := every[0].source.condition:
        yield f"These are only the rows where {condition}."
    for formula in dict.fromkeys(text for each in every for text in each.formulas):
        yield f"Already worked out: {formula}"
    if family.left_out or any(each.left_out for each in every):
        yield "None stands for a value that is missing or is not used."


def _left_out(reason: str) -> str:
    return comment(f"An option is left out: {reason}")


def _data(table: Table) -> Iterator[str]:
    def written(opening: str, cells: Cells, closing: str, margin: str = "") -> str:
        if not (is_long(len(table.rows)) and all(cell[-1].isdigit() for cell in cells.values())):
            return enclosed(
                opening, (cells.get(row, "None") for row in table.rows), closing, margin
            )
        # Python needs a kilobyte to compile each number, and next to nothing to read it as JSON.
        opening, closing = f'{opening[:-1]}json.loads("""[', f']"""){closing[1:]}'
        text = enclosed(opening, (cells.get(row, "null") for row in table.rows), closing, margin)
        return text.removesuffix(f",\n{margin}{closing}") + closing

    for name, column in table.columns.items():
        own: Any = column
        if name in ("y", "sigma_y") and "" not in table.keys:
            each = (written(f"{Code.of(key)}: [", own[key], "],", INDENT) for key in own)
            yield "\n".join([f"{name} = {{", *each, "}"])
        else:
            yield written(f"{name} = [", own, "]")


def _call(function: str, columns: list[str], keywords: Mapping[str, Any]) -> str:
    opening = f"result = bestline.{function}("
    written = {name: f"{name}={Code.of(value)}" for name, value in keywords.items()}
    if len(short := f"{opening}{', '.join([*columns, *written.values()])})") <= WIDTH:
        return short
    lines = [f"{INDENT}{column}," for column in columns]
    for name, value in keywords.items():
        if isinstance(value, list):
            lines.append(enclosed(f"{name}=[", map(Code.of, value), "],", INDENT))
        else:
            lines.append(f"{INDENT}{written[name]},")
    return "\n".join([opening, *lines, ")"])


def _check(family: Family, table: Table) -> str:
    """Empty unless a line is by least squares and has standard errors."""
    # Lines that are fitted alike share a loop.
    loops: dict[str, list[str]] = {}
    checked = [
        (index, line)
        for index, line in enumerate(family.lines)
        if not line.fault and line.sample.is_least_squares and line.fit.df
    ]
    if not checked:
        return ""
    tolerance = max(_tolerance(line.sample) for _, line in checked)
    for index, line in checked:
        steps = [*_refit(line, table), *_verdict(line, tolerance, family.is_several)]
        lines = loops.setdefault("\n".join(steps), [])
        lines.append(f"result[{index}]" if family.is_several else "result")
    skipped = "The check was skipped, because statsmodels is not installed."
    parts = [
        comment("statsmodels fits the same points again, in floating point, as a check."),
        f"try:\n{INDENT}import numpy as np\n{INDENT}import statsmodels.api as sm",
        f"except ImportError:\n{INDENT}print({Code.of(skipped)})\nelse:",
    ]
    for steps_text, lines in loops.items():
        is_all = family.is_several and len(lines) == len(family.lines)
        each = enclosed("for line in [", lines, "]:", INDENT)
        parts += [f"{INDENT}for line in result:" if is_all else each]
        parts += [indent(steps_text, 2 * INDENT)]
    return "\n".join(parts)


def _refit(line: Line, table: Table) -> Iterator[str]:
    sample = line.sample
    for name, axis, transform in (("u", "x", sample.x_transform), ("v", "y", sample.y_transform)):
        value = transform.forward.python({"v": f"p.{axis}"})
        yield f"{name} = np.array([{value} for p in line.points], float)"
    yield from _weights(line, table)
    weights = ", w" if sample.is_weighted else ""
    scale = 'cov_type="fixed scale"' if sample.absolute else ""
    # statsmodels knows only the textbook errors.
    errors = "line.ordinary" if line.has_serial_errors else "line"
    if (intercept := sample.fixed_intercept) is not None:
        yield f"check = sm.WLS(v - {float(intercept)!r}, u{weights}).fit({scale})"
        yield "theirs = np.array([check.params, check.bse])"
        yield f"ours = np.array([[line.slope], [{errors}.slope_se]])"
        return
    yield comment("x is standardised, so that floats keep their digits.")
    yield "centre = np.average(u, weights=w)" if sample.is_weighted else "centre = u.mean()"
    yield "design = np.column_stack([(u - centre) / u.std(), np.ones(len(u))])"
    yield "wanted = np.array([[1 / u.std(), 0], [-centre / u.std(), 1]])"
    if season := line.fit.season:
        yield from _seasons([step % season.period for step in season.steps(sample.points.x)])
    yield f"check = sm.WLS(v, design{weights}).fit({scale})"
    yield "back = check.t_test(wanted)"
    yield "theirs = np.array([back.effect, back.sd])"
    yield f"errors = [{errors}.slope_se, {errors}.intercept_se]"
    yield "ours = np.array([[line.slope, line.intercept], errors])"


def _seasons(of_points: list[int]) -> Iterator[str]:
    yield comment("Each season has an effect, and the effects sum to zero.")
    yield enclosed("season = np.array([", map(str, of_points), "])")
    yield "last, *others = np.unique(season)"
    yield "effects = [1.0 * (season == each) - (season == last) for each in others]"
    yield "design = np.column_stack([design, *effects])"
    yield "wanted = np.pad(wanted, [(0, 0), (0, len(effects))])"


def _weights(line: Line, table: Table) -> Iterator[str]:
    sample, points = line.sample, line.points
    if sample.y_variance is None:
        if rule := sample.options.weight_rule:
            yield f"w = {rule.python({'x': 'u', 'y': 'v'})}"
        elif sample.is_weighted:
            yield "w = np.array([weights[p.row - 1] for p in line.points], float)"
        return
    if common := points.common_sigma:
        size = repr(float(common.size)) + " * abs(p.y)" * common.is_share
        yield f"sigma = np.array([{size} for p in line.points])"
    elif points.headings:
        yield "rows = dict.fromkeys(p.row - 1 for p in line.points)"
        yield "cells = [column[row] for row in rows for column in sigma_y.values()]"
        yield "sigma = np.array([cell for cell in cells if cell is not None], float)"
    else:
        key = f"[{Code.of(table.keys[points.heading])}]" if points.heading else ""
        yield f"sigma = np.array([sigma_y{key}[p.row - 1] for p in line.points], float)"
    if not sample.y_transform.is_identity:
        rate = sample.y_transform.forward.derivative("v").python({"v": "p.y"})
        yield f"sigma *= np.array([{rate} for p in line.points], float)"
    yield "w = 1 / sigma**2"


def _tolerance(sample: Sample) -> float:
    """How closely statsmodels must agree: less so where the values are far from zero."""
    columns = (sample.points.x, sample.points.y, sample.x, sample.y)
    lost = [c.largest_size / (c.high - c.low) for c in columns if c.high > c.low]
    error = 100 * sys.float_info.epsilon * float(max(lost, default=1))
    return max(_TOLERANCE, float(f"1e{ceil(log10(error))}"))


def _verdict(line: Line, tolerance: float, is_named: bool) -> Iterator[str]:
    # A figure that should be zero is judged against the size of the data.
    sizes = "[1 / abs(u).max()]" if line.fit.is_fixed else "[1 / abs(u).max(), 1]"
    yield f"size = abs(ours).sum(axis=0) + abs(v).max() * np.array({sizes}) / 1000"
    agrees = "Checked: statsmodels agrees on the line and its standard errors."
    if line.has_serial_errors:
        agrees = (
            "Checked: statsmodels agrees on the line and its textbook standard errors. "
            "The errors above are wider, to allow for serial correlation."
        )
    differs = "statsmodels does not agree. Its values, above their standard errors, are:"
    name = 'line.name + ":", ' if is_named else ""
    yield f"if (abs(theirs - ours) <= {tolerance:g} * size).all():"
    yield f"{INDENT}print({name}{Code.of(agrees)})"
    yield "else:"
    yield f"{INDENT}print({name}{Code.of(differs)})"
    yield f"{INDENT}print(theirs)"
