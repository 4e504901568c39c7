"""Exact columns as floats, for drawing and for per-point diagnostics."""

from array import array
from fractions import Fraction
from itertools import repeat
from operator import rshift, sub

import numpy as np
from numpy.typing import NDArray

from bestline.exact import MACHINE_LIMIT, Column
from bestline.machine import view

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_LONG_COLUMN = 20_000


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
    if not excess and len(column) > _LONG_COLUMN and abs(whole) <= 2 * reach:
        # An origin this near costs a bit or two, and the conversion is done only once.
        return (np.frombuffer(column.rough_numerators) - float(whole)) * float(step) - rest
    integers = map(sub, column.numerators, repeat(whole))
    shortened = map(rshift, integers, repeat(excess)) if excess else integers
    near = np.fromiter(shortened, np.float64, len(column))
    return near * float(step * 2**excess) - rest
