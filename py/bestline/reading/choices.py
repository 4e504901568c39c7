"""The choices that apply to any dataset: x ranges, rows and cells left out, and one σ for all."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from fractions import Fraction
from itertools import cycle
from math import ceil, floor

from bestline.data.dataset import Dataset
from bestline.data.points import Cell
from bestline.data.series import Cause, Mask, Omission, Series, overlaid
from bestline.data.variables import Variable
from bestline.language.errors import InputError, SettingsError, blaming
from bestline.language.messages import gettext
from bestline.language.numbers import spell
from bestline.reading.typed import read_range_end, read_sigma, read_typed
from bestline.settings.changes import Flat, OnRow, in_order
from bestline.settings.reading import ColumnRef, LineRange, Selection

# The lowest and the highest x. None is an end that is open.
Range = tuple[Fraction | None, Fraction | None]


def as_chosen(
    dataset: Dataset, selection: Selection, ys_using: Callable[[ColumnRef], Iterable[int]]
) -> Dataset:
    """The dataset with the user's ranges, exclusions and common uncertainties applied.

    `ys_using` gives the indices of the columns of y whose points need a cell of some column.
    """
    x, ys = _from_earliest(dataset)
    if listed := selection.comma_numbers:
        x, *ys = (replace(s, variable=s.variable.with_comma_numbers(listed)) for s in (x, *ys))
    dataset = _within_ranges(replace(dataset, x=x, ys=ys), selection)
    by_you = Omission(Cause.EXCLUDED, gettext("left out by you"))
    rows = {_row(number, dataset): by_you for number in selection.excluded_rows}
    masks: list[dict[int, Omission]] = [{} for _ in ys]
    for cell in selection.excluded_cells:
        row = _row(cell.row, dataset)
        for index in ys_using(cell.column):
            reason = gettext("{column}: {reason}", column=ys[index].title, reason=by_you.reason)
            masks[index][row] = Omission(Cause.EXCLUDED, reason)
    return replace(
        dataset,
        x=_with_sigma(dataset.x, selection.sigma_x_value, "x"),
        ys=[_with_sigma(y, selection.sigma_y_value, "y") for y in _masked(dataset.ys, masks)],
        mask=overlaid(dataset.mask, rows),
    )


def exclusions(selection: Selection) -> list[OnRow]:
    """The rows and cells that are left out, as saved work holds them."""
    return [*selection.excluded_rows, *map(asdict, selection.excluded_cells)]


def leaving_out(selection: Selection, cells: Iterable[Cell]) -> Flat:
    """The change that leaves these cells or rows out as well."""
    more: list[OnRow] = [
        row + 1 if column is None else {"row": row + 1, "column": column} for row, column in cells
    ]
    return {"exclude": in_order([*exclusions(selection), *more])}


def _masked(ys: Sequence[Series], masks: Sequence[Mask]) -> list[Series]:
    return [y.masked(mask) for y, mask in zip(ys, masks, strict=True)]


def _from_earliest(dataset: Dataset) -> tuple[Series, list[Series]]:
    """x and the ys, with any moments counted from the earliest that can be fitted."""

    def counted(columns: Sequence[Series]) -> list[Series]:
        if not any(each.variable.counts_moments for each in columns):
            return list(columns)
        firsts = (
            each.earliest(omitted)
            for each, omitted in zip(cycle(columns), dataset.omissions)
            if each.variable.counts_moments
        )
        origin = min((first for first in firsts if first is not None), default=Fraction(0))
        return [
            each.counted_from(origin) if each.variable.counts_moments else each for each in columns
        ]

    return counted([dataset.x])[0], counted(dataset.ys)


def _row(number: int, dataset: Dataset) -> int:
    if not 1 <= number <= len(dataset):
        raise InputError(
            gettext(
                "There is no row {number} to leave out: the rows are 1 to {count}.",
                number=spell(number),
                count=len(dataset),
            )
        )
    return number - 1


# --- Ranges of x.


def own_ranges(selection: Selection, names: Sequence[str]) -> dict[int, LineRange]:
    """The range of each line that has its own, by the line's index among these names."""
    by_position = {str(index + 1): index for index in range(len(names))}
    index_of = by_position | {name: index for index, name in enumerate(names)}
    known = (each for each in selection.line_ranges if each.line in index_of)
    return {index_of[each.line]: each for each in known}


def range_of(selection: Selection, own: LineRange | None, x: Variable) -> Range:
    """The ends of a line's own range of x, or else of the common one."""
    start, end = (own.low, own.high) if own else (selection.x_from, selection.x_to)
    start_setting, end_setting = ("line_ranges", "line_ranges") if own else ("x_from", "x_to")
    purpose = gettext("The x range")
    with blaming(end_setting):
        high = read_range_end(end, x, purpose) if end else None
    with blaming(start_setting):
        low = read_typed(start, x, purpose) if start else None
    if low is not None and high is not None and low > high:
        message = gettext("The x range starts above its end. Put the lower value first.")
        raise SettingsError(message, start_setting)
    return low, high


def _within_ranges(dataset: Dataset, selection: Selection) -> Dataset:
    x = dataset.x
    if not (selection.has_range and len(x)):
        return dataset
    if not selection.line_ranges:
        common = range_of(selection, None, x.variable)
        return replace(dataset, x=x.masked(_outside(x, common, range(len(x)))))
    lines, _ = dataset.lines(selection.replicates)
    own = own_ranges(selection, [points.name for points in lines])
    masks: list[dict[int, Omission]] = [{} for _ in dataset.ys]
    for index, points in enumerate(lines):
        rows = [*points.rows, *(item.row for item in points.left_out)]
        outside = _outside(x, range_of(selection, own.get(index), x.variable), rows)
        for column in points.y_columns:
            masks[column] |= outside
    return replace(dataset, ys=_masked(dataset.ys, masks))


def _outside(x: Series, ends: Range, rows: Sequence[int]) -> dict[int, Omission]:
    (low, high), values = ends, x.values
    bottom = ceil((values.low if low is None else values.as_held(low)) * values.denominator)
    top = floor((values.high if high is None else values.as_held(high)) * values.denominator)
    pairs = zip(rows, values.take(rows).numerators, strict=True)
    why = Omission(Cause.OUT_OF_RANGE, gettext("outside the x range"))
    return {row: why for row, numerator in pairs if not bottom <= numerator <= top}


def _with_sigma(series: Series, typed: str | None, axis: str) -> Series:
    if typed is None:
        return series
    with blaming(f"sigma_{axis}_value"):
        if series.sigma is not None:
            raise InputError(
                gettext(
                    "Give the uncertainty of {axis} as a column or as one value, not both.",
                    axis=axis,
                )
            )
        purpose = gettext("The uncertainty of {axis}", axis=axis)
        return series.with_common_sigma(read_sigma(typed, series.variable, purpose))
