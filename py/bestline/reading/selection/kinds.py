"""What each column holds, judged from its heading and a sample of its cells."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from itertools import pairwise

from bestline.language.errors import InputError
from bestline.reading.headings import clock_named, is_id, period_named, periods_in
from bestline.reading.shapes import shape_of
from bestline.reading.table import Table
from bestline.reading.values.cells import (
    is_missing,
    is_name,
    is_unit,
    lead_of,
    looks_numeric,
    without_note,
)
from bestline.reading.values.dates import (
    MOMENT_SPELLINGS,
    Spelling,
    are_month_names,
    are_rounds,
    are_seasons,
    is_moment,
    is_time_alone,
    period_number,
    read_moment,
)
from bestline.reading.values.numbers import form_of

_SAMPLE_CELLS = 4_000
_HOUR = 3600
_NOTE_ENDS = ")⁰¹²³⁴⁵⁶⁷⁸⁹"
# Labels that begin with a digit: 1A, 2nd, 24-B07, 3f9a.
_CODE = re.compile(r"\d+[-_]?[^\W\d][-\w]*|\d+(?:-\d+){2,}|\d+[-_]0\d+|\d+\.(?:\d+\.)+\d+")
# M01 is a month, but M1 is as likely a machine.
_PERIOD_CODE = re.compile(r"(M(?=\d\d)|Q)0?(\d\d?)")
# Columns that make one moment together, and the pattern that joins their cells.
_JOINS = {
    ("year", "month", "day", "hour", "minute"): "{}-{}-{} {}:{:0>2}",
    ("year", "month", "day", "hour"): "{}-{}-{} {}:00",
    ("year", "month", "day"): "{}-{}-{}",
    ("year", "month"): "{}-{}",
    ("year", "quarter"): "{}-Q{}",
    ("hour", "minute", "second"): "{}:{:0>2}:{:0>2}",
    ("minute", "second"): "{}:{:0>2}",
}


class Kind(Enum):
    NUMBER = "number"
    DATE = "date"
    TIME_OF_DAY = "time of day"
    DURATION = "duration"
    # Jan, Feb, or Week 1, Week 2, or 2008/09, 2009/10: labels, which can also count.
    PERIOD = "period"
    # Meant as numbers, but too few can be read.
    MURKY = "murky"
    TEXT = "text"

    @property
    def is_moment(self) -> bool:
        return self in (Kind.DATE, Kind.TIME_OF_DAY)


@dataclass(frozen=True)
class Profile:
    """What one column holds, as far as a sample shows."""

    kind: Kind
    # The filled cells among the sampled rows.
    sample: Sequence[str]
    spelling: Spelling | None = None
    # The columns that make one moment with this one, and the pattern that joins them.
    parts: tuple[int, ...] = ()
    joined_as: str = ""
    # Numbers that could as well be dates.
    may_be_dates: bool = False
    # Some of the sampled rows have no value.
    has_gaps: bool = False

    @property
    def joins_periods(self) -> bool:
        """Whether its parts are the likes of Year and Month, and not a date and a time."""
        return bool(self.parts) and self.joined_as in _JOINS.values()


def profile_columns(table: Table, dates: str | None) -> list[Profile]:
    """One for each column. `dates` is the setting for cells that may be numbers or dates."""
    width = len(table.own_headings)
    rows = table.sampled_rows(max(10, min(60, _SAMPLE_CELLS // width)))
    rows = [row for row in rows if row not in table.flaws] or rows
    profiles = []
    for column, heading in enumerate(table.own_headings):
        cells = [cell for row in rows if _is_filled(cell := table.body.cell(row, column))]
        has_gaps = len(cells) < len(rows)
        if not cells and width <= 20:
            # A sparse column may have no value among the sampled rows.
            whole = table.body.column(column)
            filled = whole.where([_is_filled(shape) for shape in whole.shapes])
            cells = [whole.texts[row] for row in filled[:60]]
        profiles.append(replace(_profile(cells, heading, dates), has_gaps=has_gaps))
    if dates != "no":
        _join_periods(table, profiles)
    _join_times(profiles)
    return profiles + [Profile(Kind.NUMBER, ())] * len(table.computed)


def numeric_columns(profiles: Sequence[Profile]) -> list[int]:
    """The columns that could be x or y."""
    return [c for c, each in enumerate(profiles) if each.kind not in (Kind.TEXT, Kind.MURKY)]


def moment_parts(profiles: Sequence[Profile]) -> set[int]:
    """The columns that are read together with others as one date or time."""
    return {part for profile in profiles for part in profile.parts}


def _is_filled(cell: str) -> bool:
    return not is_missing(cell) or cell.startswith("###")


def _profile(cells: list[str], heading: str, dates: str | None) -> Profile:
    if not cells:
        return Profile(Kind.TEXT, cells)
    if are_seasons(cells):
        return Profile(Kind.PERIOD, cells)
    spellings = [each for each in MOMENT_SPELLINGS if dates != "no" and each.reads(cells, heading)]
    for spelling in spellings:
        if spelling.fits_heading(heading) or (dates == "yes" and spelling.suggests_dates(cells)):
            kind = _moment_kind(list(map(spelling.respell, cells)), heading)
            return Profile(kind, cells, spelling)
    if dates != "no" and are_rounds(cells):
        return Profile(Kind.PERIOD, cells)
    may_be_dates = any(spelling.suggests_dates(cells) for spelling in spellings)
    return Profile(_kind(cells, heading), cells, may_be_dates=may_be_dates)


def _kind(cells: list[str], heading: str) -> Kind:
    shapes = _shapes_without_notes(cells)
    units = [form.unit_in(shape) for shape in shapes if (form := form_of(shape))]
    number_count = len(units)
    if number_count < len(cells) or any(units) or any("/" in shape for shape in shapes):
        moments = [cell for cell in cells if is_moment(cell)]
        if moments and 2 * len(moments) >= len(cells):
            return _moment_kind(moments, heading)
    is_half = 2 * number_count == len(cells)
    is_readable = 2 * number_count > len(cells) or (is_half and not any(units))
    if is_readable and not _are_lettered(shapes, units) and not _are_pairs(cells):
        return Kind.NUMBER
    if are_month_names(cells) or 5 * sum(bool(period_number(c)) for c in cells) >= 4 * len(cells):
        return Kind.PERIOD
    numeric = [c for c in cells if looks_numeric(c) and not is_name(c) and not _CODE.fullmatch(c)]
    is_murky = not is_id(heading) and len(numeric) > 1 and 4 * len(numeric) >= len(cells)
    return Kind.MURKY if is_murky else Kind.TEXT


def _shapes_without_notes(cells: list[str]) -> list[str]:
    """The cells' shapes, less any notes. Words after most numbers, as in addresses, stay."""
    shapes = shape_of("\n".join(cells)).split("\n")
    are_bare = 2 * sum(bool(form_of(shape)) for shape in shapes) >= len(cells)

    def may_have_note(shape: str) -> bool:
        return not form_of(shape) and bool(are_bare or lead_of(shape) or shape[-1] in _NOTE_ENDS)

    return [(may_have_note(shape) and without_note(shape)) or shape for shape in shapes]


def _are_lettered(shapes: list[str], units: list[str]) -> bool:
    """Whether they are labels such as 1A, 1B and 2C. '5 apples' on every row is a number."""
    unknown = [unit for unit in units if unit and not is_unit(unit)]
    suffixes = [shape[-1].lower() for shape in filter(_CODE.fullmatch, shapes)]
    has_varied_words = len(set(unknown)) > 1 and 2 * len(unknown) > len(units)
    return has_varied_words or ({"a", "b"} <= set(suffixes) and 2 * len(suffixes) > len(units))


def _are_pairs(cells: list[str]) -> bool:
    """Whether they are pairs such as a blood pressure of 118/76, and not fractions."""
    if not all(re.fullmatch(r"\d+/\d{2,}", cell) for cell in cells):
        return False
    pairs = [cell.split("/") for cell in cells]
    improper = all(int(top) > int(bottom) > 31 for top, bottom in pairs)
    return improper and len({bottom for _, bottom in pairs}) > 1


def _moment_kind(cells: list[str], heading: str) -> Kind:
    """Whether the moments are dates, times of day or durations."""
    cells = list(filter(is_moment, cells))
    if not all(map(is_time_alone, cells)):
        return Kind.DATE
    if any(cell[-1].isalpha() or cell.endswith(".") for cell in cells):
        return Kind.TIME_OF_DAY
    if clock_named(heading) == "m:s":
        return Kind.DURATION
    seconds = list(map(read_moment, cells))
    passes_midnight = any(a - b >= 18 * _HOUR for a, b in pairwise(seconds))
    is_stopwatch = any(re.fullmatch(r"\d+:\d\d[.,]\d+", cell) for cell in cells)
    is_long = max(seconds) >= 24 * _HOUR and min(seconds) < 12 * _HOUR
    if is_stopwatch or is_long or (min(seconds) < _HOUR and not passes_midnight):
        return Kind.DURATION
    return Kind.TIME_OF_DAY


def _join_periods(table: Table, profiles: list[Profile]) -> None:
    """Join Year, Month and Day as one date, or Min and Sec as a time, if a y is left."""
    found: dict[str | None, int] = {}
    for column, heading in enumerate(table.own_headings):
        if profiles[column].sample and not profiles[column].kind.is_moment:
            found.setdefault(_period_shown(profiles[column], heading), column)
    years = _all_but_last(profiles[found["year"]]) if "year" in found else ()
    if not all(re.fullmatch(r"\d{4}", year) for year in years):
        del found["year"]
    for periods, pattern in _JOINS.items():
        if set(periods) <= found.keys():
            parts = tuple(found[period] for period in periods)
            rest = [p for c, p in enumerate(profiles) if c not in parts and p.kind is Kind.NUMBER]
            kind = Kind.DATE if periods[0] == "year" else Kind.DURATION
            joined = replace(profiles[parts[0]], kind=kind, parts=parts, joined_as=pattern)
            if rest and is_moment(_joined(joined, [profiles[part].sample[0] for part in parts])):
                profiles[parts[0]] = joined
                return


def _period_shown(profile: Profile, heading: str) -> str | None:
    """The unit of time that a column counts, by its cells (Jan, M01, Q1) or its heading."""
    cells = _all_but_last(profile)
    letters = {match and match[1] for match in map(_PERIOD_CODE.fullmatch, cells)}
    if letters == {"M"} or are_month_names(cells):
        return "month"
    if are_years(cells) and (not heading or "year" in periods_in(heading)):
        return "year"
    return "quarter" if letters == {"Q"} else period_named(heading)


def are_years(cells: Sequence[str]) -> bool:
    return bool(cells) and all(re.fullmatch(r"(?:1[89]|2[01])\d\d", cell) for cell in cells)


def _all_but_last(profile: Profile) -> Sequence[str]:
    """The sample without its last cell, which may be a total's label."""
    return profile.sample[:-1]


def _join_times(profiles: list[Profile]) -> None:
    """Join each date to a time of day in the next column, as loggers write them."""
    if not any(profile.kind is Kind.NUMBER for profile in profiles):
        return
    for column, (date, time) in enumerate(pairwise(profiles)):
        is_date_alone = date.kind is Kind.DATE and not date.parts and ":" not in date.sample[0]
        if is_date_alone and _could_be_time_of_day(time, date):
            profiles[column] = replace(date, parts=(column, column + 1), joined_as="{} {}")


def _could_be_time_of_day(time: Profile, date: Profile) -> bool:
    if time.kind is Kind.TIME_OF_DAY:
        return True
    # Just after midnight, only the date's standing still shows that it is no duration.
    stands_still = len(set(date.sample)) < len(date.sample)
    return time.kind is Kind.DURATION and stands_still and ":" in time.sample[0][1:3]


def joined_rows(profile: Profile, rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """Each row's parts as one moment.

    A year or a date that is written once holds for the rows below it, as long as time moves on.
    """
    first = latest = ""
    for own, *rest in rows:
        if not (own or any(rest)):
            yield ""
            continue
        if own or _goes_back(latest, _joined(profile, [first, *rest])):
            first = own
        yield (latest := _joined(profile, [first, *rest]))


def _goes_back(earlier: str, later: str) -> bool:
    for order in ("dmy", "mdy"):
        with suppress(InputError):
            return read_moment(later, order) < read_moment(earlier, order)
    return False


def _joined(profile: Profile, cells: Sequence[str]) -> str:
    first = profile.spelling.respell(cells[0]) if profile.spelling else cells[0]
    code = _PERIOD_CODE.fullmatch(cells[1])
    return profile.joined_as.format(first, code[2] if code else cells[1], *cells[2:])
