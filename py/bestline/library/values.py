"""One Python value -> an exact number. Its type says what it is, so nothing is guessed."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from math import isnan
from numbers import Rational, Real
from typing import Any

from bestline.errors import InputError, quoted
from bestline.exact import to_decimal
from bestline.reading.limits import MAX_DIGITS, MAX_EXPONENT

# pandas' and numpy's own marks, known by name so that neither has to be imported.
_MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")
_MICROSECOND = timedelta(microseconds=1)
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
    if kind == "datetime64":
        return value.astype("datetime64[us]").item()
    if kind in ("bool", "bool_"):
        return bool(value)
    if isinstance(value, Decimal):
        return None if value.is_nan() else value
    is_missing = kind in _MISSING_TYPES or (isinstance(value, Real) and value != value)
    return None if is_missing else value


def ratio(value: object) -> tuple[int, int]:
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


def days(moment: object) -> tuple[int, int]:
    """On the scale of `date.toordinal`. A time with a zone counts in UTC."""
    if not isinstance(moment, date):
        raise InputError(f"{quoted(str(moment))} is not a date like the others")
    since = timedelta(days=moment.toordinal())
    if isinstance(moment, datetime):
        utc = moment.astimezone(UTC) if moment.tzinfo else moment
        since = timedelta(utc.toordinal(), utc.second, utc.microsecond, 0, utc.minute, utc.hour)
    return since // _MICROSECOND, timedelta(days=1) // _MICROSECOND


def as_typed(value: object) -> str:
    """The value as settings hold it: exactly, in a form that no decimal mark can change."""
    value = native(value)
    if isinstance(value, str):
        return value
    if isinstance(value, date):
        return value.isoformat()
    if value is None:
        raise InputError("a value is missing")
    exact = Fraction(*ratio(value))
    decimal = to_decimal(exact, MAX_DIGITS)
    return f"{decimal:e}" if exact.denominator > 1 and decimal == exact else str(exact)
