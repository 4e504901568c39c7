"""A column of cells -> exact numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import gcd

from bestline.errors import InputError, name_lines, quoted
from bestline.exact import Column
from bestline.reading.limits import LimitError
from bestline.reading.shapes import Shaped
from bestline.reading.values.bulk import read_in_bulk
from bestline.reading.values.cells import is_missing
from bestline.reading.values.numbers import Form, form_of, read_number
from bestline.reading.values.units import is_currency, is_known_unit, unit_key

_MULTIPLIERS = ("%", "‰", "k", "K", "M", "B", "bn", "mn", "million", "billion")


@dataclass(frozen=True)
class Numbers:
    """A value for every row. It is zero, and not to be used, in the rows that have a fault."""

    column: Column
    faults: dict[int, str] = field(default_factory=dict)
    unit: str = ""


def read_numbers(cells: Shaped, mark: str, lines: Sequence[int], heading_unit: str = "") -> Numbers:
    forms = [form_of(shape) for shape in cells.shapes]
    column, passed_over = read_in_bulk(cells, mark)
    singles: dict[int, Fraction] = {}
    faults: dict[int, str] = {}
    for row in sorted(passed_over):
        try:
            singles[row] = read_number(cells.texts[row], mark)
        except LimitError as error:
            raise LimitError(f"On line {lines[row]}, {error}.") from None
        except InputError as error:
            faults[row] = fault_in(cells.texts[row], error)
    _refuse_dates_without_years(cells, forms, lines)
    column = _merged(column, singles)
    unit, strays = _unit_of(cells, forms, column, lines, heading_unit)
    return Numbers(column, strays | faults, unit)


def fault_in(cell: str, error: InputError) -> str:
    if is_missing(cell):
        return f"{quoted(cell)} marks a missing value" if cell else "the cell is empty"
    return str(error)


def _merged(column: Column, singles: dict[int, Fraction]) -> Column:
    if not singles:
        return column
    tops, bottoms = list(column.numerators), [column.denominator] * len(column)
    for row, value in singles.items():
        tops[row], bottoms[row] = value.as_integer_ratio()
    return Column.of_ratios(tops, bottoms)


def _refuse_dates_without_years(
    cells: Shaped, forms: list[Form | None], lines: Sequence[int]
) -> None:
    """3/1, 3/2, 3/3 are days of a month: as fractions they would be in their lowest terms."""
    shapes = [shape for shape, form in zip(cells.shapes, forms, strict=True) if form]
    if not shapes or not all(re.fullmatch(r"99?/99?", shape) for shape in shapes):
        return
    parts = {row: sorted(map(int, cells.texts[row].split("/"))) for row in cells.where(forms)}
    if all(1 <= low <= 12 and high <= 31 for low, high in parts.values()):
        for row, (low, high) in parts.items():
            improper = gcd(low, high) > 1 and low != high and high not in (4, 8, 10, 16)
            if improper or re.search(r"\b0|^(?!1/)\d+/1$", cells.texts[row]):
                raise InputError(
                    f"On line {lines[row]}, {quoted(cells.texts[row])} could be a fraction or a "
                    "date. Add the year to dates, or write fractions as decimals."
                )


def _unit_of(
    cells: Shaped, forms: list[Form | None], column: Column, lines: Sequence[int], expected: str
) -> tuple[str, dict[int, str]]:
    """The column's one unit, and the rows where stray letters follow a number."""
    units = [f.unit_in(s) if f else None for f, s in zip(forms, cells.shapes, strict=True)]
    if not any(units):
        return "", {}
    rows: dict[str, list[int]] = {}
    spelling: dict[str, str] = {}
    for row, (cell, form) in enumerate(zip(cells.texts, cells.spread(forms), strict=True)):
        # Zero is zero in any unit.
        if form and ((unit := form.unit_in(cell)) or column.numerators[row]):
            key = unit if unit in spelling else unit_key(unit)
            spelling.setdefault(key, unit)
            rows.setdefault(key, []).append(row)
    bare = rows.pop("", [])
    strays: dict[int, str] = {}
    if len(bare) > sum(map(len, rows.values())):
        for key in [k for k in rows if _is_stray(spelling[k], rows[k], bare, expected)]:
            strays |= {
                row: f"{quoted(cells.texts[row])} is not a plain number like the others"
                for row in rows.pop(key)
            }
    if bare and any(spelling[key] in _MULTIPLIERS and spelling[key] != expected for key in rows):
        rows[""], spelling[""] = bare, "no unit"
    if len(rows) > 1:
        raise mixed_units({spelling[key]: [lines[row] for row in rows[key]] for key in rows})
    return next((spelling[key] for key in rows), ""), strays


def mixed_units(lines_by_unit: dict[str, list[int]]) -> InputError:
    listed = list(lines_by_unit.items())[:4]
    found = "; ".join(f"{unit} on {name_lines(lines)}" for unit, lines in listed)
    return InputError(f"One column mixes units: {found}. Convert them to one unit.")


def _is_stray(unit: str, rows: list[int], bare: list[int], expected: str) -> bool:
    """People write a unit on the first row only. Elsewhere it is a slip or another unit."""
    if is_currency(unit) or unit_key(unit) == unit_key(expected) or unit in _MULTIPLIERS:
        return False
    return not (is_known_unit(unit) and rows[-1] < bare[0])
