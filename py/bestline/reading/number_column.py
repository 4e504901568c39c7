"""A column of cells -> exact numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import gcd
from operator import mul

from bestline.errors import InputError, name_lines, quoted
from bestline.exact import Column
from bestline.reading.cells import is_missing
from bestline.reading.limits import LimitError
from bestline.reading.numbers import Form, form_of, is_negative, read_number
from bestline.reading.shapes import Shaped
from bestline.reading.units import is_currency, is_known_unit, unit_key

_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789\n"))
# Within these, no cell can pass a limit, so none needs checking by itself.
_BULK_DIGITS = 35
_BULK_EXPONENT = 60
_MULTIPLIERS = ("%", "‰", "k", "K", "M", "B", "bn", "mn", "million", "billion")


@dataclass(frozen=True)
class Numbers:
    """A value for every row. It is zero, and not to be used, in the rows that have a fault."""

    column: Column
    faults: dict[int, str] = field(default_factory=dict)
    unit: str = ""


def read_numbers(cells: Shaped, mark: str, lines: Sequence[int], heading_unit: str = "") -> Numbers:
    forms = [form_of(shape) for shape in cells.shapes]
    in_bulk = [
        f if f and _suits_bulk(f, s) else None for f, s in zip(forms, cells.shapes, strict=True)
    ]
    column, passed_over = _read_in_bulk(cells, in_bulk, mark)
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


def _suits_bulk(form: Form, shape: str) -> bool:
    """Whether the cell's digits are just its mantissa followed by its exponent."""
    digits, exponent = shape[form.mantissa].count("9"), shape[form.exponent].count("9")
    plain = shape.count("9") == digits + exponent and bool(exponent) == bool(shape[form.exponent])
    western = digits == sum(map(str.isdigit, shape[form.mantissa]))
    return plain and western and 0 < digits <= _BULK_DIGITS and exponent <= 3


def _read_in_bulk(cells: Shaped, forms: list[Form | None], mark: str) -> tuple[Column, set[int]]:
    """Read the digits of every cell as one integer, then scale each as its shape requires."""
    passed_over = set(cells.where([form is None for form in forms]))
    # Read as thousands, 0,123 would be wrong, and a shape does not show the zero.
    for row in cells.where([f and f.ambiguous and not f.places(mark) for f in forms]):
        if (form := forms[cells.ids[row]]) and cells.texts[row][form.mantissa.start] == "0":
            passed_over.add(row)
    integers = _digits_as_integers(cells.texts, passed_over)
    places = [form.places(mark) if form else 0 for form in forms]
    signs = [-1 if form and form.negative else 1 for form in forms]
    exponents = [s[f.exponent] if f else "" for f, s in zip(forms, cells.shapes, strict=True)]
    if not any(exponents):
        most = max(places)
        factors = [sign * 10 ** (most - own) for sign, own in zip(signs, places, strict=True)]
        if set(factors) != {1}:
            integers = list(map(mul, integers, cells.spread(factors)))
        return Column(integers, 10**most), passed_over
    plans = [
        (10 ** text.count("9"), -1 if text and is_negative(text) else 1, own)
        for text, own in zip(exponents, places, strict=True)
    ]
    powers = [
        integer % modulus * sign - own
        for integer, (modulus, sign, own) in zip(integers, cells.spread(plans), strict=True)
    ]
    scales = {power for power in set(powers) if abs(power) <= _BULK_EXPONENT}
    if len(scales) < len(set(powers)):
        passed_over |= {row for row, power in enumerate(powers) if power not in scales}
    lowest = min(scales | {0})
    factor_of = {power: 10 ** (power - lowest) for power in scales}.get
    moduli, row_signs = cells.spread([plan[0] for plan in plans]), cells.spread(signs)
    integers = [
        integer // modulus * sign * factor_of(power, 0)
        for integer, modulus, sign, power in zip(integers, moduli, row_signs, powers, strict=True)
    ]
    return Column(integers, 10**-lowest), passed_over


def _digits_as_integers(texts: Sequence[str], passed_over: set[int]) -> list[int]:
    digits = "\n".join(texts).encode(errors="replace").translate(None, _NOT_DIGITS).split(b"\n")
    for row in passed_over:
        digits[row] = b"0"
    return list(map(int, digits))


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
        found = "; ".join(
            f"{spelling[key]} on {name_lines([lines[row] for row in rows[key]])}"
            for key in list(rows)[:4]
        )
        raise InputError(f"One column mixes units: {found}. Convert them to one unit.")
    return next((spelling[key] for key in rows), ""), strays


def _is_stray(unit: str, rows: list[int], bare: list[int], expected: str) -> bool:
    """People write a unit on the first row only. Elsewhere it is a slip or another unit."""
    if is_currency(unit) or unit_key(unit) == unit_key(expected) or unit in _MULTIPLIERS:
        return False
    return not (is_known_unit(unit) and rows[-1] < bare[0])
