"""Exact columns as floats, for drawing and for per-point diagnostics."""

from array import array
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from bestline.exact import Column
from bestline.machine import Integers, view

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_MACHINE_INTEGER = 2**62


def to_floats(
    column: Column, origin: Fraction = Fraction(0), unit: Fraction = Fraction(1)
) -> Floats:
    """(value − origin) / unit. The subtraction is exact, so a distant origin costs no digits."""
    shift = origin * column.denominator
    whole = round(shift)
    step = 1 / (unit * column.denominator)
    integers = _machine_integers(column)
    if integers is not None and abs(whole) < _MACHINE_INTEGER and 1e-250 < abs(step) < 1e250:
        return ((integers - whole) - float(shift - whole)) * float(step)
    top, bottom = step.as_integer_ratio()
    near = np.array([(n - whole) * top / bottom for n in column.numerators], dtype=np.float64)
    return near - float((shift - whole) * step)


def _machine_integers(column: Column) -> Integers | None:
    if isinstance(column.numerators, array):
        return view(column.numerators)
    if len(column) and max(-column.low, column.high) * column.denominator < _MACHINE_INTEGER:
        return np.fromiter(column.numerators, np.int64, len(column))
    return None
