"""A column of dates or times -> days since the earliest."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction
from itertools import pairwise

from bestline.errors import AmbiguityError, Choice, InputError, quoted
from bestline.exact import Column
from bestline.reading.shapes import Shaped
from bestline.reading.values.dates import (
    NO_YEAR,
    SECONDS_PER_DAY,
    leading_fields,
    match_moment,
    read_moment,
)
from bestline.reading.values.number_column import Numbers, fault_in
from bestline.settings import Selection

_ISO_SHAPE = re.compile(r"9999-99-99(?:[T ]99:99(?::99(?:\.9{1,6})?)?)?")
_MICROSECOND = timedelta(microseconds=1)
# A clock that goes from 23:50 to 00:10 has passed midnight, if the step is no longer than this.
_LONGEST_STEP_OVER_MIDNIGHT = 6 * 3600


@dataclass(frozen=True)
class Calendar:
    """How a column writes moments, and which one counts as zero."""

    order: str | None
    clock: str | None
    # In days, on the scale of `read_moment`.
    origin: Fraction = Fraction(0)

    def read(self, cell: str) -> Fraction:
        seconds = read_moment(cell, self.order or "dmy", self.clock or "h:m")
        if (seconds >= _NO_YEAR_START) != (self.origin * SECONDS_PER_DAY >= _NO_YEAR_START):
            raise InputError(f"{quoted(cell)} is not written like the data")
        return Fraction(seconds, SECONDS_PER_DAY) - self.origin

    def moment(self, days: Fraction) -> datetime | None:
        """The date and time, or None outside the calendar. A time alone is on the first day."""
        since_start = self.origin + days - self.has_dates
        with suppress(OverflowError):
            return datetime.min + round(since_start * SECONDS_PER_DAY * 10**6) * _MICROSECOND
        return None

    @property
    def has_dates(self) -> bool:
        return self.origin * SECONDS_PER_DAY >= _NO_YEAR_START

    @property
    def has_years(self) -> bool:
        return self.origin >= date(NO_YEAR + 1, 1, 1).toordinal()

    @property
    def start(self) -> str:
        """The moment that counts as zero, as it is shown."""
        return self.show(Fraction(0))

    def show(self, days: Fraction) -> str:
        moment = self.moment(days)
        if moment is None:
            return "outside the calendar"
        time = moment.time().isoformat("auto" if moment.second or moment.microsecond else "minutes")
        time = time.rstrip("0") if moment.microsecond else time
        if not self.has_dates:
            later = (moment - datetime.min).days
            return f"{time} + {later} d" if later else time
        day = moment.date().isoformat() if self.has_years else f"{moment.day} {moment:%b}"
        return day if time == "00:00" else f"{day} {time}"


_NO_YEAR_START = date(NO_YEAR, 1, 1).toordinal() * SECONDS_PER_DAY


def read_dates(
    cells: Shaped, lines: Sequence[int], selection: Selection
) -> tuple[Numbers, Calendar]:
    if all(map(_ISO_SHAPE.fullmatch, cells.shapes)):
        with suppress(ValueError):
            return Numbers(_read_iso(cells.texts)), Calendar(None, None)
    order = _date_order(cells, lines, selection.date_order)
    clock = _clock(cells, lines, selection.clock)
    seconds: dict[int, Fraction | int] = {}
    faults: dict[int, str] = {}
    for row, cell in enumerate(cells.texts):
        try:
            seconds[row] = read_moment(cell, order or "dmy", clock or "h:m")
        except InputError as error:
            faults[row] = fault_in(cell, error)
    _check_one_kind(seconds, cells, lines)
    if seconds and max(seconds.values()) < SECONDS_PER_DAY and clock != "m:s":
        seconds = _across_midnight(seconds)
    values = [seconds.get(row, 0) for row in range(len(cells))]
    column = Column.of_ratios([v.numerator for v in values], [v.denominator for v in values])
    days = Column(column.numerators, column.denominator * SECONDS_PER_DAY)
    return Numbers(days, faults), Calendar(order, clock)


def _read_iso(texts: Sequence[str]) -> Column:
    start, day = datetime.min, SECONDS_PER_DAY * 10**6
    moments = map(datetime.fromisoformat, texts)
    return Column([(moment - start) // _MICROSECOND + day for moment in moments], day)


def _date_order(cells: Shaped, lines: Sequence[int], wanted: str | None) -> str | None:
    rows = cells.where([leading_fields(shape) for shape in cells.shapes])
    fields = {row: pair for row in rows if (pair := leading_fields(cells.texts[row]))}
    if wanted or not fields:
        return wanted if fields else None
    day_first = [row for row, (a, b) in fields.items() if 31 >= a > 12 >= b]
    month_first = [row for row, (a, b) in fields.items() if 31 >= b > 12 >= a]
    if day_first and month_first:
        one, other = day_first[0], month_first[0]
        raise InputError(
            f"The dates disagree: {quoted(cells.texts[one])} on line {lines[one]} has the day "
            f"first, and {quoted(cells.texts[other])} on line {lines[other]} the month."
        )
    doubtful = next((row for row, (a, b) in fields.items() if a != b and a * b > 0), None)
    if day_first or month_first or doubtful is None:
        return "mdy" if month_first else "dmy"
    a, b = (min(field, 12) for field in fields[doubtful])
    raise AmbiguityError(
        f"On line {lines[doubtful]}, {quoted(cells.texts[doubtful])} could have the day or the "
        "month first.",
        "date_order",
        Choice("dmy", f"It is {a} {date(2000, b, 1):%B} (day first)"),
        Choice("mdy", f"It is {date(2000, a, 1):%B} {b} (month first)"),
    )


def _clock(cells: Shaped, lines: Sequence[int], wanted: str | None) -> str | None:
    """Whether 12:30 is hours and minutes, or a stopwatch's minutes and seconds."""
    rows = cells.where([re.fullmatch(r"9+:99(?:[.,]9+)?", shape) for shape in cells.shapes])
    if wanted or not rows:
        return wanted if rows else None
    if any(re.search("[.,]", cells.texts[row]) for row in rows):
        return "m:s"
    mixed = any(shape.count(":") == 2 for shape in cells.shapes)
    late = next((row for row in rows if int(cells.texts[row].partition(":")[0]) > 24), None)
    if late is None and not mixed:
        return "h:m"
    row = rows[0] if late is None else late
    raise AmbiguityError(
        f"On line {lines[row]}, {quoted(cells.texts[row])} could be hours and minutes, or minutes "
        "and seconds.",
        "clock",
        Choice("h:m", "Hours and minutes"),
        Choice("m:s", "Minutes and seconds"),
    )


def _check_one_kind(
    seconds: dict[int, Fraction | int], cells: Shaped, lines: Sequence[int]
) -> None:
    """Refuse moments whose distance apart depends on a day or a year that is not given."""
    year_end = _NO_YEAR_START + 366 * SECONDS_PER_DAY
    kinds = {(s >= _NO_YEAR_START) + (s >= year_end): row for row, s in seconds.items()}
    if len(kinds) > 1:
        row = kinds[min(kinds)]
        lacking = "year" if min(kinds) else "date"
        raise InputError(
            f"On line {lines[row]}, {quoted(cells.texts[row])} has no {lacking}, though other "
            "rows do. Write them all alike."
        )
    if 1 in kinds:
        leap_day = date(NO_YEAR, 2, 29).toordinal()
        days = [s // SECONDS_PER_DAY for s in seconds.values()]
        new_year = any(abs(a - b) > 183 for a, b in pairwise(days))
        if new_year or (min(days) < leap_day < max(days) and leap_day not in days):
            raise InputError(
                f"Dates such as {quoted(cells.texts[kinds[1]])} on line {lines[kinds[1]]} have no "
                "year, and the days between them depend on it. Add the year."
            )


def _across_midnight(seconds: dict[int, Fraction | int]) -> dict[int, Fraction | int]:
    drops = [a - b for a, b in pairwise(seconds.values()) if b < a]
    if not drops or min(drops) < SECONDS_PER_DAY - _LONGEST_STEP_OVER_MIDNIGHT:
        return seconds
    unwound: dict[int, Fraction | int] = {}
    days, previous = 0, min(seconds.values())
    for row, time in seconds.items():
        days += time < previous
        unwound[row], previous = time + days * SECONDS_PER_DAY, time
    return unwound


def is_moment(cell: str) -> bool:
    for order in ("dmy", "mdy"):
        with suppress(InputError):
            read_moment(cell, order)
            return True
    return False


def is_time_alone(cell: str) -> bool:
    match = match_moment(cell)
    return bool(match and not match["date"])
