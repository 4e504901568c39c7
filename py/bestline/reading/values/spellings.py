"""Cells whose meaning depends on their heading, such as 10/7 under Date, respelled to be plain."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import gcd

from bestline.reading.headings import PERIOD_WORDS, names_date, names_month, names_time
from bestline.reading.values.dates import MONTHS, is_moment
from bestline.reading.values.numbers import first_year

_YEAR, _MONTH, _DAY = r"((?:1[89]|20)\d\d)", r"(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"


@dataclass(frozen=True)
class Spelling:
    pattern: str
    template: str
    fits_heading: Callable[[str], bool]
    # Whether such cells could be dates under any heading, and are then a question.
    suggests_dates: Callable[[Sequence[str]], bool] = lambda cells: False

    def respell(self, cell: str) -> str:
        match = re.fullmatch(self.pattern, cell, re.IGNORECASE)
        return match.expand(self.template) if match else cell

    def reads(self, cells: Sequence[str]) -> bool:
        """Whether nearly all of the cells are dates or times once respelled, and not before."""
        if not any(map(re.compile(self.pattern, re.IGNORECASE).fullmatch, cells)):
            return False
        read = sum(map(is_moment, map(self.respell, cells)))
        return 5 * read > 4 * len(cells) and read > sum(map(is_moment, cells))


def _dated(heading: str) -> bool:
    return names_date(heading) or names_month(heading)


def _are_unlike_fractions(cells: Sequence[str]) -> bool:
    """3/1, 3/2, 3/3 are days of a month: as fractions they would be in their lowest terms."""
    for cell in cells:
        if match := re.fullmatch(r"(\d+)/(\d+)", cell):
            low, high = sorted(map(int, match.groups()))
            reducible = gcd(low, high) > 1 and low != high and high not in (4, 8, 10, 16)
            if reducible or re.search(r"\b0|^(?!1/)\d+/1$", cell):
                return True
    return False


def _is_full_date_heading(heading: str) -> bool:
    """Under Day, 1.25 is a day and a quarter."""
    return bool(re.search(r"dat[eu]|fecha", heading, re.IGNORECASE))


def _is_clock_heading(heading: str) -> bool:
    return bool(re.search(r"hhmm|clock|uhrzeit|time of day", heading, re.IGNORECASE))


# The first that reads a column is taken.
MOMENT_SPELLINGS = (
    Spelling(_YEAR + _MONTH + _DAY, r"\1-\2-\3", _dated, lambda cells: True),
    Spelling(
        _YEAR + _MONTH + _DAY + r"[T_ ]?(\d\d):?(\d\d)(?::?(\d\d))",
        r"\1-\2-\3 \4:\5:\6",
        names_time,
    ),
    Spelling(_YEAR + _MONTH + _DAY + r"[T_ ]?(\d\d):?(\d\d)", r"\1-\2-\3 \4:\5", names_time),
    Spelling(_YEAR + _MONTH, r"\1-\2", _dated, lambda cells: len(cells) > 3),
    Spelling(_YEAR + r"[.,]" + _MONTH, r"\1-\2", _dated),
    Spelling(r"(\d\d?)\." + _YEAR, r"\2-\1", _dated),
    Spelling(r"(\d\d?)[-/](\d\d)", r"20\2-\1", names_month),
    Spelling(r"(\d\d?)[-/](\d\d?)", r"\1.\2.", _dated, _are_unlike_fractions),
    Spelling(r"(\d\d?)\.(\d\d?)", r"\1.\2.", _is_full_date_heading),
    Spelling(r"(\d\d)" + _MONTH + _DAY, r"20\1-\2-\3", _is_full_date_heading),
    Spelling(r"(\d\d?)\.(\d\d) ?([ap]m|Uhr)", r"\1:\2 \3", lambda heading: True),
    Spelling(r"([01]\d|2[0-3])([0-5]\d)", r"\1:\2", _is_clock_heading),
    Spelling(r"(\d\d?) ?([ap]\.?m\.?)", r"\1:00 \2", lambda heading: True),
    Spelling(r"(\d\d?) ?h ?(\d\d)", r"\1:\2", lambda heading: True),
)
NUMBERED_PERIOD = Spelling(rf"(?:{PERIOD_WORDS}) ?(\d+)", r"\1", lambda heading: True)
OUT_OF = re.compile(r"\[?(\d+)/\d+\]?")


def are_month_names(cells: Sequence[str]) -> bool:
    return 4 * sum(cell.lower().rstrip(".") in MONTHS for cell in cells) >= 3 * len(cells) > 0


def are_seasons(cells: Sequence[str]) -> bool:
    """2009-10, 2010-11 and so on are years that overlap two, and not months or fractions."""
    numeric = [cell for cell in cells if cell[:1].isdigit()]
    return 2 * len(numeric) > len(cells) and all(map(first_year, numeric))


def period_counts(cells: Iterable[str]) -> Iterator[str]:
    """Week 3 and 3/50 are 3, the season 2008/09 is 2008, and Nov, Dec, Jan are 11, 12, 13."""
    years = previous = 0
    for cell in (first_year(c) or OUT_OF.sub(r"\1", NUMBERED_PERIOD.respell(c)) for c in cells):
        if month := MONTHS.get(cell.lower().rstrip(".")):
            years += month < previous
            previous = month
        yield str(12 * years + month) if month else cell
