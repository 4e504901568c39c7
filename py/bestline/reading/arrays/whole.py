"""A whole array of plain numbers or times -> an exact column, by numpy."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd
from typing import Any

import numpy as np

from bestline.exact.columns import MACHINE_LIMIT, Column
from bestline.exact.float_columns import column_of_floats, widened
from bestline.exact.machine import Floats, compact
from bestline.reading.arrays.values import DAYS_IN_UNIT, NUMPY_EPOCH
from bestline.reading.limits import MAX_EXPONENT

_SMALLEST, _LARGEST = float(f"1e-{MAX_EXPONENT}"), float(f"1e{MAX_EXPONENT}")
# From here on, a float no longer holds every integer.
_FIRST_GAP = 2**53
_INTEGERS = {int, np.int64}
_NUMBERS = {*_INTEGERS, float, np.float64, type(None)}


def plain_values(sequence: Any) -> list[Any] | np.ndarray:
    """The values as a numpy array where one can hold them, and otherwise as a list."""
    if type(sequence) is np.ndarray:
        return sequence
    if isinstance(sequence, np.ma.MaskedArray) and sequence.dtype.kind in "fiu":
        is_float = sequence.dtype.kind == "f"
        return np.asarray(sequence.filled(np.nan)) if is_float else list(sequence.tolist())
    dtype = getattr(sequence, "dtype", None) if hasattr(sequence, "to_numpy") else None
    if isinstance(dtype, np.dtype):
        return np.asarray(sequence)
    # pandas' Series is read through its array, or it would widen a float32 and spoil its decimal.
    values = getattr(sequence, "array", sequence)
    match type(dtype).__name__, getattr(dtype, "numpy_dtype", None):
        case "PeriodDtype", _:
            return np.asarray(values.start_time)
        case "CategoricalDtype", _ if values.categories.dtype.kind == "f":
            return np.asarray(values)
        case "DatetimeTZDtype", _:
            return np.asarray(values.tz_convert(None))
        case _, np.dtype(kind="f") as floats:
            return np.asarray(values.to_numpy(floats, na_value=np.nan))
        case _, np.dtype(kind="i" | "u"):
            return list(values.to_numpy(object, na_value=None))
    return list(values)


def read_whole(values: Sequence[Any] | np.ndarray) -> tuple[Column, list[int]] | None:
    """The column and its missing rows. None if each value has to be read, or refused, alone."""
    if not isinstance(values, np.ndarray) or values.dtype == object:
        return _read_list(values)
    match values.dtype.kind:
        case "i" | "u":
            return _read_integers(values)
        case "f" if values.itemsize == 8:
            return _read_floats(values)
        case "f" if values.itemsize < 8:
            return _read_floats(widened(values))
        case "m" | "M":
            return _read_times(values)
    return None


def _read_list(values: Sequence[Any] | np.ndarray) -> tuple[Column, list[int]] | None:
    kinds = set(map(type, values))
    try:
        if kinds <= _INTEGERS:
            return _read_integers(np.array(values, np.int64))
        if kinds <= _NUMBERS:
            floats = np.array(values, np.float64)
            is_rounded = kinds & _INTEGERS and (abs(floats) >= _FIRST_GAP).any()
            return None if is_rounded else _read_floats(floats)
    except OverflowError:
        pass
    return None


def _read_integers(values: np.ndarray) -> tuple[Column, list[int]] | None:
    if max(-int(values.min()), int(values.max())) >= MACHINE_LIMIT:
        return None
    return Column(compact(values.astype(np.int64, copy=False))), []


def _read_floats(values: Floats) -> tuple[Column, list[int]] | None:
    low, high, missing = float(values.min()), float(values.max()), []
    if low != low:
        is_missing = np.isnan(values)
        values, missing = np.where(is_missing, 0.0, values), np.flatnonzero(is_missing).tolist()
        low, high = float(values.min()), float(values.max())
    smallest, largest = low if low > 0 else _least_size(values), max(-low, high)
    if smallest < _SMALLEST or largest > _LARGEST:
        return None
    column = column_of_floats(values, smallest, largest)
    return (column, missing) if column else None


def _least_size(values: Floats) -> float:
    """The least absolute value other than zero."""
    sizes = np.abs(values)
    return float(sizes.min() or sizes.min(where=sizes > 0, initial=_LARGEST))


def _read_times(values: np.ndarray) -> tuple[Column, list[int]] | None:
    """Durations in days, or moments in days on the scale of `date.toordinal`."""
    unit, step = np.datetime_data(values.dtype)
    if step != 1 or unit not in DAYS_IN_UNIT or DAYS_IN_UNIT[unit] > 1:
        return None
    is_missing, per_day = np.isnat(values), DAYS_IN_UNIT[unit].denominator
    counts = np.where(is_missing, 0, values.astype(np.int64))
    shared = gcd(int(np.gcd.reduce(counts)), per_day)
    if not counts.any() or not (found := _read_integers(counts // shared)):
        return None
    days = Column(found[0].numerators, per_day // shared)
    if values.dtype.kind == "M":
        days = days.minus(Fraction(-NUMPY_EPOCH))
    return days, np.flatnonzero(is_missing).tolist()
