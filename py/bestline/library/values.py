"""One Python value -> an exact number. Its type says what it is, so nothing is guessed."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from bestline.errors import InputError, quoted
from bestline.exact import to_decimal
from bestline.reading.limits import MAX_DIGITS, MAX_EXPONENT

# pandas' and numpy's own marks, known by name so that neither has to be imported.
_MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")
_MICROSECOND = timedelta(microseconds=1)
_LARGEST = 10**MAX_EXPONENT


def native(value: Any) -> Any:
    """None for what is missing, a datetime for numpy's dates, and anything else as it is."""
    kind = type(value).__name__
    if kind == "datetime64":
        return value.astype("datetime64[us]").item()
    if kind in _MISSING_TYPES or (isinstance(value, Real | Decimal) and value != value):
        return None
    return value


def ratio(value: object) -> tuple[int, int]:
    """A float counts as its shortest decimal, so 0.1 is one tenth."""
    # numpy counts a duration as an integer, whatever its unit.
    if not isinstance(value, Real | Decimal) or type(value).__name__ == "timedelta64":
        raise InputError(f"{quoted(str(value))} is a {type(value).__name__}, and not a number")
    if isinstance(value, Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        if not top or (abs(top) <= _LARGEST * bottom and bottom <= _LARGEST * abs(top)):
            return top, bottom
    else:
        decimal = Decimal(str(value))
        if not decimal.is_finite():
            raise InputError(f"{value} is not a finite number")
        if not decimal or -MAX_EXPONENT <= decimal.adjusted() < MAX_EXPONENT:
            return decimal.as_integer_ratio()
        if decimal.copy_abs() == _LARGEST:
            return int(decimal), 1
    raise InputError(f"a number is outside the limits of 1e−{MAX_EXPONENT} to 1e{MAX_EXPONENT}")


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
