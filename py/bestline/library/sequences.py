"""Sequences of numbers -> a Line, with no text in between."""

from collections.abc import Mapping, Set
from typing import Any

from bestline.errors import InputError
from bestline.exact import Column
from bestline.fitting.data import CommonSigma, Data
from bestline.library.series import Series, check_lengths, read_series
from bestline.line import Line
from bestline.reading.selection.points import LeftOut
from bestline.reading.values.sigma import read_sigma
from bestline.reading.values.variable import Variable
from bestline.settings import Selection, Settings
from bestline.source import Source


def line_through(sequences: Mapping[str, Any], settings: Settings) -> Line:
    """`sequences` holds x and y, and perhaps sigma_x, sigma_y or weights."""
    selection = settings.selection
    series = {role: read_series(role, values) for role, values in sequences.items()}
    count = check_lengths(series)
    missing = {
        row: LeftOut(row, row + 1, why or f"{role} is missing", "unreadable")
        for role, each in reversed(series.items())
        for row, why in each.missing.items()
    }
    x, x_variable = _axis(series["x"], selection.x_name or series["x"].name or "x", missing.keys())
    y, y_variable = _axis(series["y"], selection.y_name or series["y"].name or "y", missing.keys())
    chosen_out = _chosen_out(x, x_variable, selection)
    left_out, aside = chosen_out | missing, sorted(chosen_out.keys() - missing.keys())
    rows = [row for row in range(count) if row not in left_out]

    columns = {role: each.column for role, each in series.items()} | {"x": x, "y": y}
    common = {
        "sigma_x": _common_sigma(selection.sigma_x_value, x_variable, "x"),
        "sigma_y": _common_sigma(selection.sigma_y_value, y_variable, "y"),
    }
    for role, sigma in common.items():
        if sigma and role in columns:
            raise InputError(f"Give {role} as a sequence or as one value, not both.")
        if sigma:
            columns[role] = sigma.over(columns[role.removeprefix("sigma_")])
    used = {role: column.take(rows) for role, column in columns.items()}
    source = Source(
        x_variable=x_variable,
        y_variable=y_variable,
        rows=rows,
        row_lines=range(1, count + 1),
        left_out=sorted(left_out.values()),
        aside=Data(x.take(aside), y.take(aside)),
        aside_rows=aside,
        description=f"{len(rows):,} of {count:,} rows used",
        noun="row",
    )
    return Line(Data(**used, common_sigma=common["sigma_y"]), source, settings)


def _axis(series: Series, heading: str, missing: Set[int]) -> tuple[Column, Variable]:
    counted = series.from_earliest(missing)
    return counted.column, counted.variable(heading)


def _chosen_out(x: Column, variable: Variable, selection: Selection) -> dict[int, LeftOut]:
    found: dict[int, LeftOut] = {}
    low = variable.read(selection.x_from, "The x range") if selection.x_from else None
    high = variable.read_end(selection.x_to, "The x range") if selection.x_to else None
    if low is not None and high is not None and low > high:
        raise InputError("The x range starts above its end. Put the lower value first.")
    if low is not None or high is not None:
        for row, value in enumerate(x):
            if (low is not None and value < low) or (high is not None and value > high):
                found[row] = LeftOut(row, row + 1, "outside the x range", "range")
    for number in selection.exclude:
        if not 1 <= number <= len(x):
            raise InputError(f"There is no row {number} to leave out: they are 1 to {len(x):,}.")
        found[number - 1] = LeftOut(number - 1, number, "left out by you", "excluded")
    return found


def _common_sigma(typed: str | None, variable: Variable, axis: str) -> CommonSigma | None:
    return read_sigma(typed, variable, f"The uncertainty of {axis}") if typed else None
