"""One Python value -> an exact number. Its type says what it is, so nothing is guessed.

The types of numpy and pandas are known by name, so that neither has to be imported.
"""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from math import isnan
from numbers import Rational, Real
from typing import Any

from bestline.data.totals import SYMBOLS
from bestline.data.variables import MICROSECOND, SECONDS_PER_DAY
from bestline.exact.rationals import to_decimal
from bestline.language.errors import InputError
from bestline.language.messages import gettext, quoted
from bestline.language.numbers import spell
from bestline.reading.limits import MAX_DIGITS, MAX_EXPONENT

_NANOSECONDS_A_DAY = SECONDS_PER_DAY * 10**9
NUMPY_EPOCH = date(1970, 1, 1).toordinal()
DAYS_IN_UNIT = {"W": Fraction(7), "D": Fraction(1), "h": Fraction(1, 24), "m": Fraction(1, 1440)}
DAYS_IN_UNIT |= {
    unit: Fraction(1, SECONDS_PER_DAY * 1000**power)
    for power, unit in enumerate(("s", "ms", "us", "ns", "ps", "fs", "as"))
}
_MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")
_LARGEST_IN_A_FRACTION = 999_999
_LARGEST = 10**MAX_EXPONENT
_DECIMAL_RANGE = Decimal(f"1e-{MAX_EXPONENT}"), Decimal(_LARGEST)

# As in the JSON and in Python's usual case. To `fit`, sigma_x and sigma_y are error bars.
_RENAMED = {
    "s_x": "sd_x",
    "s_y": "sd_y",
    "sigma_x": "population_sd_x",
    "sigma_y": "population_sd_y",
}
TOTALS_KEYWORDS = {_RENAMED.get(name, name.lower()): name for name in SYMBOLS}


def is_date(value: object) -> bool:
    return isinstance(value, date | time) or type(value).__name__ == "datetime64"


def is_duration(value: object) -> bool:
    return isinstance(value, timedelta) or type(value).__name__ == "timedelta64"


def moment_in_days(moment: Any) -> tuple[int, int]:
    """A ratio of days, on the scale of `date.toordinal`. A time alone is on day 0."""
    if not is_date(moment):
        raise InputError(
            gettext("{value} is not a date like the others", value=quoted(str(moment)))
        )
    if isinstance(moment, time):
        clock = datetime.combine(date.min, moment.replace(tzinfo=None)) - datetime.min
        return duration_in_days(clock - (moment.utcoffset() or timedelta()))
    if not isinstance(moment, date):
        # Counted from a day, a year or a month stands for its first day.
        since = moment - type(moment)(0, "D")
        return (_numpy_days(since) + NUMPY_EPOCH).as_integer_ratio()
    since = timedelta(days=moment.toordinal())
    if isinstance(moment, datetime):
        utc = moment.astimezone(UTC) if moment.tzinfo else moment
        since = timedelta(utc.toordinal(), utc.second, utc.microsecond, 0, utc.minute, utc.hour)
    return since // MICROSECOND * 1000 + getattr(moment, "nanosecond", 0), _NANOSECONDS_A_DAY


def duration_in_days(duration: Any) -> tuple[int, int]:
    if not is_duration(duration):
        raise InputError(
            gettext("{value} is not a duration like the others", value=quoted(str(duration)))
        )
    if not isinstance(duration, timedelta):
        return _numpy_days(duration).as_integer_ratio()
    nanoseconds = getattr(duration, "nanoseconds", 0)
    return duration // MICROSECOND * 1000 + nanoseconds, _NANOSECONDS_A_DAY


def on_the_clock(days: Fraction) -> str:
    """A duration as h:mm:ss, to the nanosecond."""
    seconds, nanoseconds = divmod(round(abs(days) * _NANOSECONDS_A_DAY), 10**9)
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{nanoseconds:09}"
    return f"-{clock}" if days < 0 else clock


def _numpy_days(duration: Any) -> Fraction:
    import numpy as np

    unit, step = np.datetime_data(duration.dtype)
    if unit not in DAYS_IN_UNIT:
        raise InputError(gettext("{value} is no fixed number of days", value=quoted(str(duration))))
    return int(duration.astype("int64")) * step * DAYS_IN_UNIT[unit]


def _out_of_range() -> InputError:
    low, high = (f"1e{spell(power)}" for power in (-MAX_EXPONENT, MAX_EXPONENT))
    return InputError(
        gettext("the number is outside the limits of {low} to {high}", low=low, high=high)
    )


def native(value: Any) -> Any:
    """None for what is missing, and Python's own type for most of numpy's."""
    if isinstance(value, float):
        return None if isnan(value) else float(value)
    if isinstance(value, (str, int)):
        return value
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
    """A number's numerator and denominator. A float is its shortest decimal: 0.1 is 1/10."""
    if isinstance(value, (float, Decimal)):
        return _decimal_ratio(Decimal(str(value)))
    kind = type(value).__name__
    # numpy counts a duration as an integer, whatever its unit.
    if not isinstance(value, Real) or kind == "timedelta64":
        raise InputError(
            gettext(
                "{value} is of type {type}, and not a number", value=quoted(str(value)), type=kind
            )
        )
    if not isinstance(value, Rational):
        return _decimal_ratio(Decimal(str(value)))
    top, bottom = int(value.numerator), int(value.denominator)
    if top and (abs(top) > _LARGEST * bottom or bottom > _LARGEST * abs(top)):
        raise _out_of_range()
    return top, bottom


def _decimal_ratio(decimal: Decimal) -> tuple[int, int]:
    if not decimal.is_finite():
        raise InputError(gettext("the number is not finite"))
    if decimal and not _DECIMAL_RANGE[0] <= decimal.copy_abs() <= _DECIMAL_RANGE[1]:
        raise _out_of_range()
    return decimal.as_integer_ratio()


def as_typed(value: Any, sign: str = "") -> str:
    """The value as settings hold it: exactly, in a form that no decimal mark can change."""
    value = native(value)
    if isinstance(value, str):
        return value
    if is_date(value):
        written = value.isoformat() if hasattr(value, "isoformat") else str(value)
        # numpy writes a whole hour without its minutes.
        return re.sub(r"(?<=T\d\d)$", ":00", written)
    if value is None:
        raise InputError(gettext("a value is missing"))
    if isinstance(value, bool):
        raise InputError(
            gettext(
                "{value} is not a number. Give a number, or leave the option out", value=str(value)
            )
        )
    exact = Fraction(*(duration_in_days if is_duration(value) else ratio)(value))
    if is_duration(value) and max(map(abs, exact.as_integer_ratio())) > _LARGEST_IN_A_FRACTION:
        return on_the_clock(exact)
    decimal = to_decimal(exact, MAX_DIGITS)
    typed = f"{decimal:e}" if exact.denominator > 1 and decimal == exact else str(exact)
    return sign + typed if exact > 0 else typed


def is_many(value: object) -> bool:
    """Whether it is a collection of values, as text and an array of no dimensions are not."""
    is_scalar = isinstance(value, str | bytes) or getattr(value, "ndim", None) == 0
    return isinstance(value, Iterable) and not is_scalar
