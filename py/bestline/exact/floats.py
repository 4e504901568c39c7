"""Exact columns as floats, for drawing and for per-point diagnostics."""

from array import array
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import repeat
from math import inf, lcm, nan
from operator import add, mul, rshift, sub

import numpy as np
from numpy.typing import NDArray

from bestline.exact.columns import MACHINE_LIMIT, Column, Combination, is_long
from bestline.exact.machine import Floats as Floats
from bestline.exact.machine import batches as batches
from bestline.exact.machine import exact_product, view

Indices = NDArray[np.intp]


def to_floats(
    column: Column, origin: Fraction = Fraction(0), unit: Fraction = Fraction(1)
) -> Floats:
    """(value − origin) / unit. The subtraction is exact, so a distant origin costs no digits."""
    shift = origin * column.denominator
    whole = round(shift)
    step = 1 / (unit * column.denominator)
    rest = float((shift - whole) * step)
    if isinstance(column.numerators, array) and abs(whole) < MACHINE_LIMIT:
        return (view(column.numerators) - whole) * float(step) - rest
    reach = max(column.high - origin, origin - column.low) * column.denominator
    # Drop the bits that a float has no room for, so that none of the integers overflows one.
    excess = max(0, int(reach).bit_length() - 400)
    if not excess and is_long(len(column)) and abs(whole) <= 2 * reach:
        # An origin this near costs a bit or two, and the conversion is done only once.
        return (column.rough_numerators - float(whole)) * float(step) - rest
    integers = map(sub, column.numerators, repeat(whole))
    shortened = map(rshift, integers, repeat(excess)) if excess else integers
    near = np.fromiter(shortened, np.float64, len(column))
    return near * float(step * 2**excess) - rest


def gaps(column: Column) -> Sequence[float]:
    """Between each numerator and the next in size, sorted. Past 64 bits they are floats."""
    held = column.numerators
    unit = Fraction(1, column.denominator)
    values = view(held) if isinstance(held, array) else to_floats(column, column.low, unit)
    found = np.sort(np.diff(np.sort(values)))
    return array("q" if isinstance(held, array) else "d", found.tobytes())


# A pair of floats holds 106 bits, of which a few sums and products lose less than this.
_PAIR_ERROR = 2.0**-98
_SAFE_SIZE = 10**100


def nearest_floats(values: Combination) -> Floats:
    """Each value's nearest float, or an infinity where no float holds it."""
    return np.concatenate([np.empty(0), *(nearest_in(values, b) for b in batches(len(values)))])


def nearest_in(values: Combination, batch: range) -> Floats:
    steps = [factor / column.denominator for factor, column in values.terms]
    columns = [column for _, column in values.terms]
    sizes = [abs(number) for number in (*steps, values.constant) if number]
    if not all(c.is_compact for c in columns) or any(max(s, 1 / s) > _SAFE_SIZE for s in sizes):
        integers = [column.numerators[batch.start : batch.stop] for column in columns]
        return _by_integers(steps, integers, values.constant)
    nearest, is_sure = _by_pairs(steps, [c.float_parts(batch) for c in columns], values.constant)
    doubtful = np.flatnonzero(~is_sure)
    if rows := (doubtful + batch.start).tolist():
        rest = [column.take(rows).numerators for column in columns]
        nearest[doubtful] = _by_integers(steps, rest, values.constant)
    return nearest


def nearest_quotients(values: Combination, divisors: Column) -> Floats:
    """Each value over its divisor as the nearest float, or NaN where that is zero."""
    steps = [factor / column.denominator for factor, column in values.terms]
    integers = [column.numerators for _, column in values.terms]
    scale = divisors.denominator
    tops, common = _over_common([scale * each for each in steps], integers, scale * values.constant)
    pairs = zip(tops, divisors.numerators, strict=True)
    return np.array([_quotient(top, common * n) if n else nan for top, n in pairs], np.float64)


def _by_integers(
    steps: Sequence[Fraction], integers: Sequence[Sequence[int]], constant: Fraction
) -> Floats:
    tops, common = _over_common(steps, integers, constant)
    return np.array([_quotient(top, common) for top in tops], np.float64)


def _over_common(
    steps: Sequence[Fraction], integers: Sequence[Sequence[int]], constant: Fraction
) -> tuple[Iterable[int], int]:
    """The numerators of constant + Σ step × integers, and their denominator."""
    common = lcm(constant.denominator, *(step.denominator for step in steps))
    tops: Iterable[int] = repeat(int(constant * common), len(integers[0]))
    for step, each in zip(steps, integers, strict=True):
        tops = map(add, tops, map(mul, each, repeat(int(step * common))))
    return tops, common


def _quotient(top: int, bottom: int) -> float:
    try:
        return top / bottom
    except OverflowError:
        return inf if (top > 0) == (bottom > 0) else -inf


def _by_pairs(
    steps: Sequence[Fraction], parts: Sequence[list[Floats]], constant: Fraction
) -> tuple[Floats, np.ndarray]:
    """Each number is held as a float and what that leaves over. Also says which came out sure."""
    high, low = (np.full(len(parts[0][0]), part) for part in as_pair(constant))
    size = np.abs(high)
    for step, (upper, *lower) in zip(steps, parts, strict=True):
        step_high, step_low = as_pair(step)
        product, error = exact_product(upper, step_high)
        total = high + product
        taken = total - high
        low += (high - (total - taken)) + (product - taken)
        low += error + upper * step_low + sum(lower) * step_high
        high, size = total, size + np.abs(product)
    doubt = size * _PAIR_ERROR
    return high + low, high + (low + doubt) == high + (low - doubt)


def as_pair(value: Fraction) -> tuple[float, float]:
    high = float(value)
    return high, float(value - Fraction(high))
