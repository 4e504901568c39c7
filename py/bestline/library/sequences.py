"""Sequences of numbers -> a Line, with no text in between."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Any

from bestline.errors import InputError
from bestline.exact import Column
from bestline.fitting.data import CommonSigma, Data
from bestline.library.options import is_many
from bestline.library.values import days, native, ratio
from bestline.line import Line
from bestline.reading.limits import check_rows
from bestline.reading.selection.points import LeftOut
from bestline.reading.values.calendar import Calendar
from bestline.reading.values.sigma import read_sigma
from bestline.reading.values.units import split_heading
from bestline.reading.values.variable import Variable
from bestline.settings import Selection, Settings
from bestline.source import Source


@dataclass(frozen=True)
class _Series:
    # Zero in the rows that are missing.
    column: Column
    missing: list[int]
    name: str | None
    has_dates: bool


def line_through(sequences: Mapping[str, Any], settings: Settings) -> Line:
    """`sequences` holds x and y, and perhaps sigma_x, sigma_y or weights."""
    selection = settings.selection
    series = {role: _read(role, values) for role, values in sequences.items()}
    count = len(series["x"].column)
    for role, each in series.items():
        if len(each.column) != count:
            raise InputError(f"x has {count:,} values, and {role} has {len(each.column):,}.")
    missing = {
        row: LeftOut(row, row + 1, f"{role} is missing", "unreadable")
        for role, each in reversed(series.items())
        for row in each.missing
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


def _read(role: str, sequence: Any) -> _Series:
    is_flat = is_many(sequence) and getattr(sequence, "ndim", 1) == 1
    if not is_flat or isinstance(sequence, Mapping | Set):
        raise InputError(f"{role} must be a flat sequence of numbers, such as a list or an array.")
    # A Series is read through its array, or it would widen a float32 and spoil its decimal.
    values = list(map(native, getattr(sequence, "array", sequence)))
    check_rows(len(values))
    first = next((value for value in values if value is not None), None)
    has_dates = role in ("x", "y") and isinstance(first, date)
    convert, tops, bottoms = days if has_dates else ratio, [], []
    for row, value in enumerate(values, 1):
        try:
            top, bottom = (0, 1) if value is None else convert(value)
        except InputError as error:
            raise InputError(f"On row {row} of {role}, {error}.") from None
        tops.append(top)
        bottoms.append(bottom)
    missing = [row for row, value in enumerate(values) if value is None]
    name = getattr(sequence, "name", None)
    column = Column.of_ratios(tops, bottoms)
    return _Series(column, missing, name if isinstance(name, str) else None, has_dates)


def _axis(series: _Series, heading: str, missing: Set[int]) -> tuple[Column, Variable]:
    name, unit = split_heading(heading)
    column = series.column
    if not series.has_dates:
        return column, Variable(name, unit, heading)
    present = (n for row, n in enumerate(column.numerators) if row not in missing)
    origin = Fraction(min(present, default=0), column.denominator)
    calendar = Calendar(None, None, origin)
    return column.minus(origin), Variable(name, "days", heading, calendar=calendar)


def _chosen_out(x: Column, variable: Variable, selection: Selection) -> dict[int, LeftOut]:
    found: dict[int, LeftOut] = {}
    low = variable.read(selection.x_from, "The x range") if selection.x_from else None
    high = variable.read(selection.x_to, "The x range") if selection.x_to else None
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
