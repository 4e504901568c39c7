"""How a column of dates or times is written, and which moment is its zero."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction

from bestline.errors import InputError, quoted
from bestline.exact import Column
from bestline.reading.values.dates import NO_YEAR, SECONDS_PER_DAY, is_moment, read_moment
from bestline.reading.values.spellings import Spelling

MICROSECOND = timedelta(microseconds=1)
NO_YEAR_START = date(NO_YEAR, 1, 1).toordinal() * SECONDS_PER_DAY
_YEAR = re.compile(r"(1[5-9]\d\d|2[0-4]\d\d)(?:[.,](\d{1,9}))?")
_MONTH_AND_YEAR = re.compile(r"(?:[^\W\d]+\W*|\d\d?[-/])\d{4}|\d{4}[-/]\d\d?")


@dataclass(frozen=True)
class Calendar:
    """How a column writes moments, and which one counts as zero."""

    order: str | None
    clock: str | None
    # In days, on the scale of `read_moment`.
    origin: Fraction = Fraction(0)
    spelling: Spelling | None = None
    # A duration counts from zero, where moments count from the earliest.
    is_duration: bool = False

    def read(self, typed: str) -> Fraction | None:
        """A typed moment in days from the origin, or None if it is no moment."""
        if self.has_years and (year := _YEAR.fullmatch(typed)):
            start, end = (date(int(year[1]) + more, 1, 1).toordinal() for more in (0, 1))
            return start + Fraction(f"0.{year[2] or 0}") * (end - start) - self.origin
        cell = self.spelling.respell(typed) if self.spelling else typed
        if not is_moment(cell):
            return None
        seconds = read_moment(cell, self.order or "dmy", self.clock or "h:m")
        first = self.origin * SECONDS_PER_DAY
        if precision_of(seconds) != precision_of(first):
            raise InputError(f"{quoted(typed)} is not written like the data")
        if self.clock == "12h" and seconds < first:
            seconds += SECONDS_PER_DAY // 2
        return Fraction(seconds, SECONDS_PER_DAY) - self.origin

    def span_of(self, typed: str, start: Fraction) -> Fraction:
        """The days that a typed year or month lasts, less a moment. Anything else lasts none."""
        first = self.moment(start)
        if not (first and self.has_years):
            return Fraction(0)
        if typed.isdecimal() and _YEAR.fullmatch(typed):
            months = 12
        elif _MONTH_AND_YEAR.fullmatch(typed):
            months = 1
        else:
            return Fraction(0)
        years, month = divmod(first.month - 1 + months, 12)
        days = (datetime(first.year + years, month + 1, 1) - first).days
        return days - Fraction(1, SECONDS_PER_DAY * 10**9)

    def moment(self, days: Fraction) -> datetime | None:
        """The date and time, or None outside the calendar. A time alone is on the first day."""
        since_start = self.origin + days - self.has_dates
        with suppress(OverflowError):
            return datetime.min + round(since_start * SECONDS_PER_DAY * 10**6) * MICROSECOND
        return None

    @property
    def has_dates(self) -> bool:
        return self.origin * SECONDS_PER_DAY >= NO_YEAR_START

    @property
    def has_years(self) -> bool:
        return self.origin >= date(NO_YEAR + 1, 1, 1).toordinal()

    @property
    def start(self) -> str:
        """The moment that counts as zero, as it is shown."""
        return self.show(Fraction(0))

    def show(self, days: Fraction) -> str:
        return self._spell(self.moment(days), self.has_dates, self.has_years)

    def show_all(self, days: Column) -> list[str]:
        """Moments of the data, which are all within the calendar."""
        has_dates, has_years = self.has_dates, self.has_years
        since_start = days.minus(has_dates - self.origin)
        scale, bottom = 2 * SECONDS_PER_DAY * 10**6, since_start.denominator
        counts = ((top * scale + bottom) // (2 * bottom) for top in since_start.numerators)
        return [self._spell(datetime.min + n * MICROSECOND, has_dates, has_years) for n in counts]

    @staticmethod
    def _spell(moment: datetime | None, has_dates: bool, has_years: bool) -> str:
        if moment is None:
            return "outside the calendar"
        time = moment.time().isoformat("auto" if moment.second or moment.microsecond else "minutes")
        time = time.rstrip("0") if moment.microsecond else time
        if not has_dates:
            later = (moment - datetime.min).days
            return f"{time} + {later} d" if later else time
        day = moment.date().isoformat() if has_years else f"{moment.day} {moment:%b}"
        return day if time == "00:00" else f"{day} {time}"


def precision_of(seconds: Fraction | int) -> int:
    """0 for a time alone, 1 for a date with no year, and 2 for a full date."""
    return (seconds >= NO_YEAR_START) + (seconds >= NO_YEAR_START + 366 * SECONDS_PER_DAY)
