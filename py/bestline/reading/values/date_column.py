"""A column of dates or times -> days."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import compress, pairwise

from bestline.data.variables import (
    FULL_DATE,
    NO_YEAR,
    SECONDS_PER_DAY,
    YEARLESS,
    Calendar,
    precision_of,
)
from bestline.exact.columns import Column, is_long
from bestline.language.errors import InputError
from bestline.language.messages import deferred, gettext, quoted
from bestline.language.numbers import spell
from bestline.reading.decisions import Candidate, Decisions, question
from bestline.reading.shapes import Shaped
from bestline.reading.values.dates import leading_end, leading_fields, match_moment, read_moment
from bestline.reading.values.number_column import Numbers, fault_in

Seconds = dict[int, Fraction | int]

_HOUR = 3600
# A clock that goes from 23:50 to 00:10 has come round, if the step is no longer than this.
_LONGEST_STEP = 6 * _HOUR


@dataclass(frozen=True)
class DateCells:
    """Cells in a spelling that `read_moment` knows, and as they were typed, for messages."""

    plain: Shaped
    typed: Sequence[str]
    lines: Sequence[int]

    def at(self, row: int) -> dict[str, str]:
        """A cell's line and text, for a message's placeholders."""
        return {"line": spell(self.lines[row]), "cell": quoted(self.typed[row])}


def read_dates(
    cells: DateCells, given: Calendar, may_assume_hours: bool, decisions: Decisions
) -> tuple[Numbers, Calendar]:
    """The cells as days, and their calendar: `given`, with the rest found or asked."""
    order = _date_order(cells, given.order, decisions)
    clock = _clock(cells, given.clock, may_assume_hours, decisions)
    column, unread = _read_seconds(cells.plain, order or "dmy", clock or "h:m")
    faults = {row: fault_in(cells.typed[row], is_moment=True) for row in unread}
    is_read = _all_but(unread, len(column))
    _check_one_series(cells, is_read)
    read = column.without(faults)
    if precision_of(read.low if read else Fraction(0)) < FULL_DATE:
        values = column.numerators if column.denominator == 1 else column
        seconds: Seconds = dict(compress(enumerate(values), is_read))
        _check_one_kind(seconds, cells)
        if seconds and max(seconds.values()) < SECONDS_PER_DAY and not given.is_duration:
            unwound = _unwound(seconds, cells, clock if clock == "m:s" else given.clock)
            column = _as_column(unwound, len(column))
    days = Column(column.numerators, column.denominator * SECONDS_PER_DAY)
    return Numbers(days, faults), replace(given, order=order, clock=clock)


def _read_seconds(cells: Shaped, order: str, clock: str) -> tuple[Column, list[int]]:
    """Each moment in seconds, and the rows that are no moments and are zero there."""
    if is_long(len(cells)):
        from bestline.reading.values.bulk_dates import read_in_bulk

        return read_in_bulk(cells, order, clock)
    seconds: Seconds = {}
    for row, cell in enumerate(cells.texts):
        with suppress(InputError):
            seconds[row] = read_moment(cell, order, clock)
    return _as_column(seconds, len(cells)), [row for row in range(len(cells)) if row not in seconds]


def _all_but(rows: Sequence[int], count: int) -> list[bool]:
    kept = [True] * count
    for row in rows:
        kept[row] = False
    return kept


def _as_column(seconds: Seconds, count: int) -> Column:
    values = [seconds.get(row, 0) for row in range(count)]
    return Column.of_ratios([v.numerator for v in values], [v.denominator for v in values])


def _date_order(cells: DateCells, wanted: str | None, decisions: Decisions) -> str | None:
    """ "dmy" or "mdy", or None if no cell starts with a day and a month in digits."""
    texts, ends = cells.plain.texts, list(map(leading_end, cells.plain.shapes))
    leads = cells.plain.cut(list(map(slice, ends))).texts if any(ends) else []
    # Going backwards leaves each with its first row.
    first_rows = dict(zip(reversed(leads), reversed(range(len(leads))), strict=True)).values()
    fields = {row: pair for row in sorted(first_rows) if (pair := leading_fields(texts[row]))}
    if wanted or not fields:
        return wanted if fields else None
    day_first = [row for row, (a, b) in fields.items() if 31 >= a > 12 >= b]
    month_first = [row for row, (a, b) in fields.items() if 31 >= b > 12 >= a]
    if day_first and month_first:
        raise InputError(
            gettext(
                "The dates disagree: {one} has the day first, and {other} has the month first.",
                one=quoted(cells.typed[day_first[0]]),
                other=quoted(cells.typed[month_first[0]]),
            )
        )
    doubtful = (row for row, (a, b) in fields.items() if a != b and 0 < a <= 12 and 0 < b <= 12)
    if day_first or month_first or (row := next(doubtful, None)) is None:
        return "mdy" if month_first else "dmy"
    (a, b), cell = map(spell, fields[row]), quoted(cells.typed[row])
    candidates = [
        Candidate(
            {"date_order": "dmy"},
            gettext("It is day {day} of month {month} (day first)", day=a, month=b),
            gettext("{cell} has the day first", cell=cell),
        ),
        Candidate(
            {"date_order": "mdy"},
            gettext("It is day {day} of month {month} (month first)", day=b, month=a),
            gettext("{cell} has the month first", cell=cell),
        ),
    ]
    ask = gettext("On line {line}, {cell} could have the day or the month first.", **cells.at(row))
    # Those who put the month first do not write dates with points.
    has_points = re.search(r"(?<![\d:])\d\d?\. ?\d", cells.typed[row])
    return str(decisions.decide("date", candidates, "" if has_points else ask)["date_order"])


def _clock(
    cells: DateCells, wanted: str | None, may_assume_hours: bool, decisions: Decisions
) -> str | None:
    """Whether 12:30 is hours and minutes, or a stopwatch's minutes and seconds."""
    texts, shapes = cells.plain.texts, cells.plain.shapes
    rows = cells.plain.where([re.fullmatch(r"9+:99(?:[.,]9+)?", shape) for shape in shapes])
    if wanted or not rows:
        return wanted if rows or wanted == "12h" else None
    if any(re.search("[.,]", texts[row]) for row in rows):
        return "m:s"
    if cells.typed[rows[0]] != texts[rows[0]]:
        # Such as 9h30.
        return "h:m"
    late = next((row for row in rows if int(texts[row].partition(":")[0]) > 24), None)
    place = cells.at(late or rows[min(1, len(rows) - 1)])
    candidates = [
        Candidate(
            {"clock": "h:m"},
            gettext("Hours and minutes"),
            gettext("{cell} is a time in hours and minutes", **place),
        ),
        Candidate(
            {"clock": "m:s"},
            gettext("Minutes and seconds"),
            gettext("{cell} is a time in minutes and seconds", **place),
        ),
    ]
    ask = gettext(
        "On line {line}, {cell} could be hours and minutes, or minutes and seconds.", **place
    )
    is_safe = may_assume_hours and late is None and not any(s.count(":") == 2 for s in shapes)
    return str(decisions.decide("date", candidates, "" if is_safe else ask)["clock"])


def _check_one_series(cells: DateCells, is_read: Sequence[bool]) -> None:
    """Refuse quarters among other moments: the same figures may be listed by month too."""
    quarterly = [bool(re.search(r"(?<![^\W\d])[QT]9(?![9:])", s)) for s in cells.plain.shapes]
    kinds = enumerate(cells.plain.spread(quarterly)) if any(quarterly) else ()
    rows = {is_quarter: row for row, is_quarter in kinds if is_read[row]}
    if len(rows) > 1:
        raise InputError(
            gettext(
                "On line {line}, {cell} is a quarter, and {other} is not, so "
                "the column may hold two series. Keep the rows of one.",
                other=quoted(cells.typed[rows[False]]),
                **cells.at(rows[True]),
            )
        )


def _check_one_kind(seconds: Seconds, cells: DateCells) -> None:
    """Refuse moments whose distance apart depends on a day or a year that is not given."""
    kinds = {precision_of(moment): row for row, moment in seconds.items()}
    # Moments with no day or no year are kept in the calendar's first years, which can be written.
    for kind, row in list(kinds.items()):
        match = match_moment(cells.plain.texts[row])
        if match and re.search(r"\d{4}", match["date"] or ""):
            kinds[FULL_DATE] = kinds.pop(kind)
    if len(kinds) > 1:
        message = deferred(
            "On line {line}, {cell} has no date, though other rows do. Write them all alike."
        )
        if min(kinds) == YEARLESS:
            message = deferred(
                "On line {line}, {cell} has no year, though other rows do. Write them all alike."
            )
        raise InputError(gettext(message, **cells.at(kinds[min(kinds)])))
    if YEARLESS in kinds:
        leap_day = date(NO_YEAR, 2, 29).toordinal()
        days = [s // SECONDS_PER_DAY for s in seconds.values()]
        new_year = any(abs(a - b) > 183 for a, b in pairwise(days))
        if new_year or (min(days) < leap_day < max(days) and leap_day not in days):
            raise InputError(
                gettext(
                    "On line {line}, {cell} has no year, and the days between these dates "
                    "depend on it. Add the year.",
                    **cells.at(kinds[YEARLESS]),
                )
            )


def _unwound(seconds: Seconds, cells: DateCells, clock: str | None) -> Seconds:
    """Times of day that run on past midnight or, on a 12-hour clock, past twelve."""
    drops = {row: seconds[last] - seconds[row] for last, row in pairwise(seconds)}
    drops = {row: drop for row, drop in drops.items() if drop > 0}
    if not drops or clock == "m:s":
        return seconds
    period = SECONDS_PER_DAY // 2 if clock == "12h" else SECONDS_PER_DAY
    if clock != "12h" and min(drops.values()) < period - _LONGEST_STEP:
        has_halves = any(cells.plain.texts[row][-1].isalpha() for row in seconds)
        fits_dial = min(seconds.values()) >= _HOUR and max(seconds.values()) < 13 * _HOUR
        if clock is None and fits_dial and not has_halves and min(drops.values()) >= _LONGEST_STEP:
            raise question(
                gettext(
                    "On line {line}, {cell} is earlier than the time above it. The times may be "
                    "from a 12-hour clock.",
                    **cells.at(min(drops)),
                ),
                Candidate({"clock": "12h"}, gettext("It is a 12-hour clock, running on")),
                Candidate({"clock": "h:m"}, gettext("Use the times as they are written")),
            )
        return seconds
    unwound: Seconds = {}
    turns = 0
    for row, time in seconds.items():
        turns += row in drops
        unwound[row] = time + turns * period
    return unwound
