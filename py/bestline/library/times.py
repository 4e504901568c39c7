"""Dates and durations -> exact days. numpy's and pandas' types are known by name."""

from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from typing import Any

from bestline.errors import InputError, quoted

_MICROSECOND = timedelta(microseconds=1)
_NANOSECONDS_A_DAY = 86_400 * 10**9
_NUMPY_EPOCH = date(1970, 1, 1).toordinal()
_DAYS_IN_UNIT = {"W": Fraction(7), "D": Fraction(1), "h": Fraction(1, 24), "m": Fraction(1, 1440)}
_DAYS_IN_UNIT |= {
    unit: Fraction(1, 86_400 * 1000**power)
    for power, unit in enumerate(("s", "ms", "us", "ns", "ps", "fs", "as"))
}


def is_moment(value: object) -> bool:
    return isinstance(value, date) or type(value).__name__ == "datetime64"


def is_duration(value: object) -> bool:
    return isinstance(value, timedelta) or type(value).__name__ == "timedelta64"


def moment_in_days(moment: Any) -> tuple[int, int]:
    """On the scale of `date.toordinal`. A time with a zone counts in UTC."""
    if not is_moment(moment):
        raise InputError(f"{quoted(str(moment))} is not a date like the others")
    if not isinstance(moment, date):
        # Counted from a day, a year or a month stands for its first day.
        since = moment - type(moment)(0, "D")
        return (_numpy_days(since) + _NUMPY_EPOCH).as_integer_ratio()
    since = timedelta(days=moment.toordinal())
    if isinstance(moment, datetime):
        utc = moment.astimezone(UTC) if moment.tzinfo else moment
        since = timedelta(utc.toordinal(), utc.second, utc.microsecond, 0, utc.minute, utc.hour)
    return since // _MICROSECOND * 1000 + getattr(moment, "nanosecond", 0), _NANOSECONDS_A_DAY


def duration_in_days(duration: Any) -> tuple[int, int]:
    if not is_duration(duration):
        raise InputError(f"{quoted(str(duration))} is not a duration like the others")
    if not isinstance(duration, timedelta):
        return _numpy_days(duration).as_integer_ratio()
    nanoseconds = getattr(duration, "nanoseconds", 0)
    return duration // _MICROSECOND * 1000 + nanoseconds, _NANOSECONDS_A_DAY


def on_the_clock(days: Fraction) -> str:
    """A duration as h:mm:ss, to the nanosecond."""
    seconds, nanoseconds = divmod(round(abs(days) * _NANOSECONDS_A_DAY), 10**9)
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{nanoseconds:09}"
    return f"-{clock}" if days < 0 else clock


def _numpy_days(duration: Any) -> Fraction:
    import numpy as np

    unit, step = np.datetime_data(duration.dtype)
    if unit not in _DAYS_IN_UNIT:
        raise InputError(f"{quoted(str(duration))} is no fixed number of days")
    return int(duration.astype("int64")) * step * _DAYS_IN_UNIT[unit]
