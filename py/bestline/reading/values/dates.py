"""The ways of writing one date or time."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property, lru_cache
from math import gcd

from bestline.data.variables import NO_YEAR, SECONDS_PER_DAY
from bestline.language.errors import InputError
from bestline.language.messages import gettext, quoted
from bestline.reading import cldr
from bestline.reading.headings import (
    may_name_date,
    names_date,
    names_time,
    period_of_word,
    periods_in,
)
from bestline.reading.values.numbers import first_year

MONTHS = {name: number for number, names in cldr.MONTHS.items() for name in names.split()}
# CLDR's short names for these are longer than a spreadsheet's.
MONTHS |= {"mär": 3, "mrz": 3, "fév": 2, "sept": 9}
_ENGLISH_MONTHS = {*cldr.ENGLISH_MONTHS.split(), "sept"}
_WEEKDAYS = {*cldr.WEEKDAYS.split(), "tues", "thur", "thurs"}
# The patterns take any word for a month or a weekday. `match_moment` then looks it up.
_MONTH = r"[^\W\d_]{3,12}+\.?"
WEEKDAY = r"[^\W\d_][^\s\d.,]{1,14}+\.?,? "
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?:\d{4}|'?\d\d)"
NUMERIC_DATE = (
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]{_YEAR}|\d\d?\. \d\d?\. \d{{4}}"
    r"|\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일号]?|\d{4}\. ?\d\d?\. ?\d\d?\."
)
NAMED_DATE = (
    rf"{_DAY}(?: de |[-/ ]?){_MONTH}(?: del? |,?[-/ ]?){_YEAR}(?: [гр]\.)?"
    rf"|{_MONTH}[-/ ]{_DAY}(?:,? |[-/,]){_YEAR}"
    rf"|\d{{4}}(?:[-/ ]|\. ){_MONTH}(?:[-/ ]\d\d?\.?)?|{_MONTH}(?: de |,? ?)\d{{4}}"
)
_PARTIAL_DATE = (
    rf"{_MONTH}(?:[-/]| '){_YEAR}|{_DAY}[- ]{_MONTH}|(?P<english>{_MONTH}[- ]{_DAY})"
    r"|\d{4}(?:[-/M]|-M| M)\d\d?|\d\d?[-/]\d{4}|\d{4}[- ]?[QT]\d|[QT]\d[-/ ]\d{4}|\d\d?\.\d\d?\."
    r"|\d{4} ?[年년] ?\d\d? ?[月월]|\d\d?[月월] ?\d\d?[日일]|\d{4}\. \d\d?\. \d\d?"
)
# Beside a month or a quarter alone, any other number is no year.
_MONTHLY_YEARS = range(1600, 2200)
_AFTERNOON = ("p", "午後", "下午", "오후")
TIME = (
    r"(?:(?P<early_half>午[前後]|[上下]午|오[전후]) ?)?"
    r"(?P<first>\d{1,3}):(?P<second>\d\d)(?::(?P<third>\d\d))?(?:[.,](?P<part>\d{1,9}))?"
    r"(?:\s?(?P<half>[ap])(?:\.\s?)?m\.?)?"
    r"(?: ?(?:Z|Uhr)| ?(?P<named_zone>UTC|GMT|(?-i:[A-Z]{1,3}T)))?"
    r"(?:(?:(?<!\d)| ?(?=[+-]\d\d:?\d\d)|(?<=:\d\d))"
    r"(?P<zone>[+-](?:\d\d(?::?\d\d)?|(?(named_zone)\d(?::\d\d)?|(?!))))(?: \([^()]*\))?)?"
)
# Compiled on first use, since most data has no dates and this pattern is slow to compile.
_MOMENT = (
    rf"(?:(?P<weekday>{WEEKDAY})??(?P<date>{NUMERIC_DATE}|{NAMED_DATE}|{_PARTIAL_DATE})"
    r"(?: ?\([^\W\d]\)| ?星期\w)?)?"
    rf"(?:(?(date)(?:T|,? {{1,2}}|_| at )){TIME})?"
)
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![\d\-/.])(\d\d?)[-/.](\d\d?)(?:[-/.]'?\d|\.(?!\S))")


def match_moment(cell: str) -> re.Match[str] | None:
    """The parts of a cell that is laid out as a date, a time or both."""
    match = re.fullmatch(_MOMENT, cell, re.IGNORECASE) if cell else None
    if not match or not match["date"]:
        return match
    is_weekday = not match["weekday"] or match["weekday"].lower().rstrip("., ") in _WEEKDAYS
    # Elsewhere the day comes first, and 'Set 1' or 'Gen 2' is a label.
    months = _ENGLISH_MONTHS if match["english"] else MONTHS
    is_month = all(word in months for word in _month_words(match["date"].lower()))
    return match if is_weekday and is_month else None


def _month_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]{3,}", text) if word != "del"]


def leading_fields(cell: str) -> tuple[int, int] | None:
    """The 3 and 4 of 03/04/2024, where either could be the day."""
    match = _DAY_OR_MONTH_FIRST.search(cell)
    return (int(match[1]), int(match[2])) if match else None


def leading_end(shape: str) -> int:
    """How much of a cell `leading_fields` needs to see, or 0 if it has none."""
    match = _DAY_OR_MONTH_FIRST.search(shape)
    return match.end() if match else 0


def read_moment(cell: str, order: str = "dmy", clock: str = "h:m") -> Fraction | int:
    """Seconds since the calendar's start or, for a time alone, since midnight."""
    match = match_moment(cell)
    try:
        if match:
            return seconds_of_date(match, order) + seconds_of_time(match, clock)
    except ValueError:
        pass
    raise InputError(gettext("{cell} is not a date or a time", cell=quoted(cell)))


def is_moment(cell: str) -> bool:
    for order in ("dmy", "mdy"):
        with suppress(InputError):
            read_moment(cell, order)
            return True
    return False


def is_time_alone(cell: str) -> bool:
    match = match_moment(cell)
    return bool(match and not match["date"])


def seconds_of_date(match: re.Match[str], order: str) -> int:
    days = _read_date(match["date"].lower(), order).toordinal() if match["date"] else 0
    return days * SECONDS_PER_DAY


@lru_cache(maxsize=1024)
def _read_date(text: str, order: str) -> date:
    fields = re.findall(r"\d+", text)
    numbers = list(map(int, fields))
    if month := next(map(MONTHS.get, _month_words(text)), None):
        if len(fields) == 2:
            day, year = fields[::-1] if len(fields[0]) == 4 else fields
            return date(_full_year(year), month, int(day))
        # Spreadsheets write January 2024 as Jan-24, and the 24th of January as 24-Jan.
        if len(fields[0]) == 4 or re.search(r"[-/']\d\d$", text):
            return date(_full_year(fields[0]), month, 1)
        return date(NO_YEAR, month, numbers[0])
    if len(fields) == 2 and text.endswith(("日", "일")):
        return date(NO_YEAR, *numbers)
    if len(fields) == 2 and text.endswith("."):
        fields.append(f"{NO_YEAR:04}")
    if len(fields) == 2:
        period, year = sorted(fields, key=len)
        if int(year) not in _MONTHLY_YEARS:
            raise ValueError(text)
        return date(int(year), 3 * int(period) - 2 if set("qt") & set(text) else int(period), 1)
    if len(fields[0]) == 4:
        return date(*numbers)
    first, second = numbers[:2]
    return date(_full_year(fields[2]), *((second, first) if order == "dmy" else (first, second)))


def _full_year(year: str) -> int:
    if len(year) == 4:
        return int(year)
    return int(year) + (2000 if int(year) < 69 else 1900)


def seconds_of_time(match: re.Match[str], clock: str) -> Fraction | int:
    if not match["first"]:
        return 0
    first, second, third = int(match["first"]), int(match["second"]), int(match["third"] or 0)
    half = (match["half"] or match["early_half"] or "").lower()
    if second > 59 or third > 60 or first > (12 if half else 24 if match["date"] else 999):
        raise ValueError(match[0])
    if half:
        first = first % 12 + 12 * (half in _AFTERNOON)
    is_stopwatch = clock == "m:s" and not (match["date"] or match["third"] or half)
    seconds = 60 * first + second if is_stopwatch else 3600 * first + 60 * second + third
    if zone := re.fullmatch(r"(.)(\d\d?):?(\d\d)?", match["zone"] or ""):
        seconds -= int(zone[1] + "1") * (3600 * int(zone[2]) + 60 * int(zone[3] or 0))
    return seconds + Fraction(f"0.{match['part']}") if match["part"] else seconds


_FULL_YEAR, _MM, _DD = r"((?:1[89]|20)\d\d)", r"(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"


@dataclass(frozen=True)
class Spelling:
    """A way of writing moments that looks like plain numbers, and how to rewrite it."""

    pattern: str
    template: str
    fits_heading: Callable[[str], bool]
    # Whether such cells could be dates under any heading, and are then a question.
    suggests_dates: Callable[[Sequence[str]], bool] = lambda cells: False

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.IGNORECASE)

    def respell(self, cell: str) -> str:
        match = self._compiled.fullmatch(cell)
        return match.expand(self.template) if match else cell

    def reads(self, cells: Sequence[str], heading: str) -> bool:
        """Whether nearly all of the cells are dates or times once respelled, and not before."""
        if not any(map(self._compiled.fullmatch, cells)):
            return False
        if not (self.fits_heading(heading) or self.suggests_dates(cells)):
            return False
        read = sum(map(is_moment, map(self.respell, cells)))
        return 5 * read > 4 * len(cells) and read > sum(map(is_moment, cells))


def _are_unlike_fractions(cells: Sequence[str]) -> bool:
    """Whether the likes of 3/1, 3/2, 3/3 are days: fractions are in lowest terms."""
    for cell in cells:
        if match := re.fullmatch(r"(\d+)/(\d+)", cell):
            low, high = sorted(map(int, match.groups()))
            reducible = gcd(low, high) > 1 and low != high and high not in (4, 8, 10, 16)
            if reducible or re.search(r"\b0|^(?!1/)\d+/1$", cell):
                return True
    return False


def _names_month(heading: str) -> bool:
    return "month" in periods_in(heading)


def _states_hhmm(heading: str) -> bool:
    return "hhmm" in heading.lower()


# The first that reads a column is taken.
MOMENT_SPELLINGS = (
    Spelling(_FULL_YEAR + _MM + _DD, r"\1-\2-\3", may_name_date, lambda cells: True),
    Spelling(
        _FULL_YEAR + _MM + _DD + r"[T_ ]?(\d\d):?(\d\d)(?::?(\d\d))",
        r"\1-\2-\3 \4:\5:\6",
        names_time,
    ),
    Spelling(_FULL_YEAR + _MM + _DD + r"[T_ ]?(\d\d):?(\d\d)", r"\1-\2-\3 \4:\5", names_time),
    Spelling(_FULL_YEAR + _MM, r"\1-\2", may_name_date, lambda cells: len(cells) > 3),
    Spelling(_FULL_YEAR + r"[.,]" + _MM, r"\1-\2", may_name_date),
    Spelling(r"(\d\d?)\." + _FULL_YEAR, r"\2-\1", may_name_date),
    Spelling(r"(\d\d?)[-/](\d\d)", r"20\2-\1", _names_month),
    Spelling(r"(\d\d?)[-/](\d\d?)", r"\1.\2.", may_name_date, _are_unlike_fractions),
    Spelling(r"(\d\d?)\.(\d\d?)", r"\1.\2.", names_date),
    Spelling(r"(\d\d)" + _MM + _DD, r"20\1-\2-\3", names_date),
    Spelling(r"(\d\d?)\.(\d\d) ?([ap]m|Uhr)", r"\1:\2 \3", lambda heading: True),
    Spelling(r"([01]\d|2[0-3])([0-5]\d)", r"\1:\2", _states_hhmm),
    Spelling(r"(\d\d?) ?([ap]\.?m\.?)", r"\1:00 \2", lambda heading: True),
    Spelling(r"(\d\d?) ?h ?(\d\d)", r"\1:\2", lambda heading: True),
)
OUT_OF = re.compile(r"\[?(\d+)/\d+\]?")


def period_number(cell: str) -> str | None:
    """The 3 of 'Week 3'."""
    match = re.fullmatch(r"([^\W\d]{3,}) ?(\d+)", cell)
    return match[2] if match and period_of_word(match[1]) else None


def are_month_names(cells: Sequence[str]) -> bool:
    return 4 * sum(cell.lower().rstrip(".") in MONTHS for cell in cells) >= 3 * len(cells) > 0


def are_rounds(cells: Sequence[str]) -> bool:
    """Whether the cells count up out of one total, as 1/50, 2/50 and 3/50 do."""
    if len(cells) < 3 or not all(map(OUT_OF.fullmatch, cells)):
        return False
    counts, totals = zip(*(map(int, re.findall(r"\d{1,9}", c)[:2]) for c in cells), strict=True)
    if counts[-1] <= 12 and totals[0] in _MONTHLY_YEARS:
        # These are months, such as 01/2024.
        return False
    is_counting = counts[0] <= 1 and list(counts) == sorted(set(counts)) and counts[-1] <= totals[0]
    return is_counting and len(set(totals)) == 1 and any(gcd(n, totals[0]) > 1 for n in counts)


def are_seasons(cells: Sequence[str]) -> bool:
    """Whether the cells are the likes of 2009-10 and 2010-11, which each span two years."""
    numeric = [cell for cell in cells if cell[:1].isdigit()]
    return 2 * len(numeric) > len(cells) and all(map(first_year, numeric))


def period_counts(cells: Iterable[str]) -> Iterator[str]:
    """Week 3 and 3/50 are 3, the season 2008/09 is 2008, and Nov, Dec, Jan are 11, 12, 13."""
    years = previous = 0
    for cell in (first_year(c) or period_number(c) or OUT_OF.sub(r"\1", c) for c in cells):
        if month := MONTHS.get(cell.lower().rstrip(".")):
            years += month < previous
            previous = month
        yield str(12 * years + month) if month else cell
