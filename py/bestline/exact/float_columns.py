"""Exact columns made from floats or held in them, without a step of Python for each value."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import frexp
from operator import add
from typing import Any

import numpy as np

from bestline.exact.columns import MACHINE_LIMIT, Column
from bestline.exact.machine import (
    Floats,
    Integers,
    as_indices,
    batches,
    compact,
    exact_product,
    float_parts,
    view,
)
from bestline.exact.rationals import FLOAT_DIGITS, to_float

_FLOAT_BITS = 53
# Below this, floats lie closer than the last decimal place, so only one decimal can be meant.
_LARGEST_NUMERATOR = 2**51
# The greatest power of ten that a float holds exactly.
_MOST_PLACES = 22
_SCALES = np.array([float(10**places) for places in range(_MOST_PLACES + 1)])
# So many values show most columns of full-precision floats to be that.
_GLANCE = 20
# Products of numerators this long, and sums of those, still fit in a float.
_MOST_BITS = 480
# Below this, what an integer's nearest float leaves over fits in another.
_LARGEST_PAIR = 2.0**104


def column_of_floats(values: Floats, smallest: float, largest: float) -> Column | None:
    """Their decimals if all are short, and otherwise their binary values.

    The sizes are the extremes other than zero. None where they are too far apart for either.
    """
    places = _places(values[0])
    while places <= _MOST_PLACES and largest * 10**places < _LARGEST_NUMERATOR:
        numerators = array("q", [0]) * len(values)
        if (misfit := _scale_into(numerators, values, 10.0**places)) is None:
            return Column(numerators, 10**places)
        places = max(places + 1, _places(misfit))
    if _are_short(values[:_GLANCE]) and (column := _of_far_decimals(values)):
        return column
    bits = max(0, _FLOAT_BITS - frexp(smallest)[1])
    if _are_short(values) or bits + frexp(largest)[1] > _MOST_BITS:
        return None
    return BinaryColumn(_Wide([values * 2.0**bits]), 1 << bits)


def _are_short(values: Floats) -> bool:
    return all(float(f"{value:.{FLOAT_DIGITS}g}") == value for value in values)


def _of_far_decimals(values: Floats) -> Column | None:
    """Short decimals of very different sizes, such as 1.25e-12 and 4730. None unless all are."""
    places = (FLOAT_DIGITS - _whole_digits(values)).clip(0, _MOST_PLACES)
    digits = np.rint(values * _SCALES[places])
    if np.abs(digits).max() > 10**FLOAT_DIGITS or (digits / _SCALES[places] != values).any():
        return None
    integers = digits.astype(np.int64)
    for zeros in (8, 4, 2, 1):
        can_drop = (places >= zeros) & (integers % 10**zeros == 0)
        integers[can_drop] //= 10**zeros
        places[can_drop] -= zeros
    most = int(places.max())
    factors = [10 ** (most - each) for each in range(most + 1)]
    return column_of_products(compact(integers), compact(places), factors, 10**most)


def widened(values: np.ndarray) -> Floats:
    """Narrower floats as their shortest decimals, where a cast would make 0.1 into 0.100000001."""
    wide, found = values.astype(np.float64), np.full(len(values), np.nan)
    if values.itemsize == 4:
        whole = _whole_digits(wide)
        # Any float32 has a decimal of 9 digits, and at most one of 6.
        for digits in range(9, 5, -1):
            scales = _SCALES.take(digits - whole, mode="clip")
            rounded = np.rint(wide * scales) / scales
            found = np.where(rounded.astype(np.float32) == values, rounded, found)
        found[(whole > 6) | (whole < 9 - _MOST_PLACES)] = np.nan
    rest = np.isnan(found)
    found[rest] = values[rest].astype(str).astype(np.float64)
    return found


def _whole_digits(values: Floats) -> Integers:
    """How many digits stand before the point: 3 in 250, and −1 in 0.025."""
    sizes = np.where(np.isfinite(values) & (values != 0), np.abs(values), 1)
    return np.floor(np.log10(sizes)).astype(np.int64) + 1


def _places(value: float) -> int:
    return 0 if value.is_integer() else -int(Decimal(str(value)).as_tuple().exponent)


def _scale_into(numerators: "array[int]", values: Floats, scale: float) -> float | None:
    """Stops at the first value that has more decimal places, and returns it."""
    for batch in batches(len(values)):
        part = values[batch.start : batch.stop]
        scaled = np.rint(part * scale)
        if (misfits := scaled / scale != part).any():
            return float(part[misfits.argmax()])
        view(numerators)[batch.start : batch.stop] = scaled
    return None


def column_of_products(
    integers: Sequence[int], kinds: Sequence[int], factors: Sequence[int], denominator: int
) -> Column | None:
    """Each integer times the factor of its kind. None where a pair of floats cannot hold that."""
    if max(map(abs, factors)) > 10**_MOST_PLACES:
        return None
    whole, scales = view(integers), np.array(factors, np.float64)[as_indices(kinds)]
    reach = np.abs(whole * scales).max()
    if reach < MACHINE_LIMIT // 2 and np.abs(scales).max() < MACHINE_LIMIT:
        return Column(compact(whole * scales.astype(np.int64)), denominator)
    if reach > _LARGEST_PAIR:
        return None
    upper, *lower = float_parts(whole)
    product, error = exact_product(upper, scales)
    error += sum(lower) * scales
    nearest = product + error
    return WideColumn(_Wide([nearest, error - (nearest - product)]), denominator)


@dataclass(frozen=True, eq=False)
class _Wide(Sequence[int]):
    """Integers of more than 64 bits, as their nearest floats and any rest."""

    parts: list[Floats]

    def __len__(self) -> int:
        return len(self.parts[0])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self.take(index)._integers
        return sum(int(part[index]) for part in self.parts)

    def __iter__(self) -> Iterator[int]:
        return iter(self._integers)

    @cached_property
    def _integers(self) -> list[int]:
        nearest, *rest = (map(int, part.tolist()) for part in self.parts)
        return list(map(add, nearest, *rest) if rest else nearest)

    def take(self, rows: slice | np.ndarray) -> "_Wide":
        return _Wide([part[rows] for part in self.parts])


class WideColumn(Column):
    """Its numerators are held in floats, and become Python's integers only when they are needed."""

    numerators: _Wide

    @property
    def rough_numerators(self) -> Floats:
        return self.numerators.parts[0]

    @cached_property
    def _bounds(self) -> tuple[int, int]:
        rough, held = self.rough_numerators, self.numerators
        if len(held.parts) == 1:
            return int(rough.min()), int(rough.max())
        return min(held.take(rough == rough.min())), max(held.take(rough == rough.max()))

    def take(self, indices: Iterable[int]) -> Column:
        taken = self.numerators.take(as_indices(indices))
        return replace(self, numerators=taken) if taken else Column([])

    @property
    def is_compact(self) -> bool:
        return True

    def float_parts(self, batch: range) -> list[Floats]:
        return self.numerators.take(slice(batch.start, batch.stop)).parts


class BinaryColumn(WideColumn):
    """The exact values of floats."""

    is_binary = True

    def as_held(self, value: Fraction) -> Fraction:
        nearest = to_float(value)
        return value if nearest is None else Fraction(nearest)
