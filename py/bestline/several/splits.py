"""Divide a line by ranges of x, at places that are typed or found."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import count, pairwise
from math import floor

from bestline.errors import InputError, SettingsError
from bestline.exact import literal, to_decimal
from bestline.fitting.best_split import best_gap
from bestline.line import Line
from bestline.reading.selection.labels import MOST_LINES
from bestline.reading.values.variable import Variable
from bestline.settings.model import FIND_SPLIT
from bestline.several.parts import divided


def is_found(typed: Sequence[str]) -> bool:
    return any(text.strip().lower() == FIND_SPLIT for text in typed)


def split_places(line: Line, typed: Sequence[str]) -> list[Fraction]:
    """In order of x."""
    variable = line.source.x_variable
    sample = line.sample if is_found(typed) and len(typed) == 1 else None
    try:
        return (
            [place_between(variable, *best_gap(sample))]
            if sample is not None
            else _typed_places(variable, typed)
        )
    except InputError as error:
        raise SettingsError(str(error), "split") from None


def _typed_places(variable: Variable, typed: Sequence[str]) -> list[Fraction]:
    """One setting may hold several, as the page's box does."""
    parts = [part for text in typed for part in text.split(";") if part.strip()]
    if is_found(parts):
        raise InputError("Only one split can be found. Type every split, or ask for just one.")
    if variable.calendar:
        places = {variable.read_end(part, "The split") for part in parts}
    else:
        places = {place for part in parts for place in variable.read_all(f"{part};", "The split")}
    if len(places) >= MOST_LINES:
        raise InputError(f"There are {len(places):,} splits, and the limit is {MOST_LINES} lines.")
    return sorted(places)


def split_at(line: Line, places: Sequence[Fraction]) -> list[Line]:
    """A point that is at a split belongs to the part below it."""
    x, source = line.data.x, line.source
    tops = [floor(place * x.denominator) for place in places]
    codes = bytes(bisect_left(tops, value) for value in x.numerators)
    code_of_row = dict(zip(source.rows, codes, strict=True)) if source.headings else {}
    for row, value in zip(source.aside_rows, source.aside.x, strict=True):
        code_of_row[row] = bisect_left(places, value)
    return divided(line, _names(source.x_variable, places), codes, code_of_row.get)


def _names(variable: Variable, places: Sequence[Fraction]) -> list[str]:
    shown = [as_typed(variable, place).replace("-", "−") for place in places]
    if calendar := variable.calendar:
        # The end of a typed month is a moment short of the next.
        shown = [calendar.show(p if p.denominator < 10**12 else p - p % 1) for p in places]
    x = variable.name
    inner = [f"{low} < {x} ≤ {high}" for low, high in pairwise(shown)]
    return [f"{x} ≤ {shown[0]}", *inner, f"{x} > {shown[-1]}"]


def place_between(variable: Variable, low: Fraction, high: Fraction) -> Fraction:
    """The shortest number near the middle of a gap. Of dates, the one before it."""
    if variable.calendar:
        return low
    middle, slack = (low + high) / 2, (high - low) / 4
    shortened = (Fraction(to_decimal(middle, digits)) for digits in count(1))
    return next(place for place in shortened if abs(place - middle) <= slack)


def as_typed(variable: Variable, place: Fraction) -> str:
    """As the user would type it for this column."""
    if variable.calendar:
        return variable.calendar.show(place)
    text = literal(place)
    return text.replace(".", ",") if variable.mark == "comma" else text
