"""One Python value -> an exact number. Its type says what it is, so nothing is guessed."""

from decimal import Decimal
from fractions import Fraction
from math import isnan
from numbers import Rational, Real
from typing import Any

from bestline.errors import InputError, quoted
from bestline.exact import to_decimal
from bestline.library.times import duration_in_days, is_duration, is_moment, on_the_clock
from bestline.reading.limits import MAX_DIGITS, MAX_EXPONENT

# pandas' and numpy's own marks, known by name so that neither has to be imported.
_MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")
_LARGEST_IN_A_FRACTION = 999_999
_LARGEST = 10**MAX_EXPONENT
_DECIMAL_RANGE = Decimal(f"1e-{MAX_EXPONENT}"), Decimal(_LARGEST)
_OUT_OF_RANGE = f"the number is outside the limits of 1e−{MAX_EXPONENT} to 1e{MAX_EXPONENT}"


def native(value: Any) -> Any:
    """None for what is missing, and Python's own type for most of numpy's."""
    if isinstance(value, float):
        return None if isnan(value) else float(value)
    kind = type(value).__name__
    if kind == "ndarray" and not value.ndim:
        return native(value[()])
    if kind in ("datetime64", "timedelta64"):
        return None if value != value else value
    if kind == "Period":
        return value.start_time
    if kind in ("bool", "bool_"):
        return bool(value)
    if isinstance(value, Decimal):
        return None if value.is_nan() else value
    is_missing = kind in _MISSING_TYPES or (isinstance(value, Real) and value != value)
    return None if is_missing else value


def ratio(value: object, /) -> tuple[int, int]:
    """A float counts as its shortest decimal, so 0.1 is one tenth."""
    if isinstance(value, float | Decimal):
        return _decimal_ratio(Decimal(str(value)))
    kind = type(value).__name__
    # numpy counts a duration as an integer, whatever its unit.
    if not isinstance(value, Real) or kind == "timedelta64":
        raise InputError(f"{quoted(str(value))} is of type {kind}, and not a number")
    if not isinstance(value, Rational):
        return _decimal_ratio(Decimal(str(value)))
    top, bottom = int(value.numerator), int(value.denominator)
    if top and (abs(top) > _LARGEST * bottom or bottom > _LARGEST * abs(top)):
        raise InputError(_OUT_OF_RANGE)
    return top, bottom


def _decimal_ratio(decimal: Decimal) -> tuple[int, int]:
    if not decimal.is_finite():
        raise InputError("the number is not finite")
    if decimal and not _DECIMAL_RANGE[0] <= decimal.copy_abs() <= _DECIMAL_RANGE[1]:
        raise InputError(_OUT_OF_RANGE)
    return decimal.as_integer_ratio()


def as_typed(value: Any, sign: str = "") -> str:
    """The value as settings hold it: exactly, in a form that no decimal mark can change."""
    value = native(value)
    if isinstance(value, str):
        return value
    if is_moment(value):
        return value.isoformat() if hasattr(value, "isoformat") else str(value)
    if value is None:
        raise InputError("a value is missing")
    if isinstance(value, bool):
        raise InputError(f"{value} is not a number. Give a number, or leave the option out")
    exact = Fraction(*(duration_in_days if is_duration(value) else ratio)(value))
    if is_duration(value) and max(map(abs, exact.as_integer_ratio())) > _LARGEST_IN_A_FRACTION:
        return on_the_clock(exact)
    decimal = to_decimal(exact, MAX_DIGITS)
    typed = f"{decimal:e}" if exact.denominator > 1 and decimal == exact else str(exact)
    return sign + typed if exact > 0 else typed
