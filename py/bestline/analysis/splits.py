"""Divide a line by ranges of x, at places that are typed or found."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, pairwise
from math import floor, lcm
from operator import add, mul, sub

from bestline.analysis.line import Line
from bestline.data.points import Points
from bestline.data.series import MOST_LINES
from bestline.data.variables import Variable
from bestline.exact.columns import Column
from bestline.exact.rationals import literal, to_decimal
from bestline.language.comma_numbers import typable
from bestline.language.errors import InputError, SettingsError
from bestline.language.messages import deferred, gettext
from bestline.language.numbers import localised
from bestline.language.progress import announce
from bestline.models.fit import Sample
from bestline.reading.typed import read_range_end, read_readings
from bestline.settings.fitting import FEWEST_ON_A_SIDE, FIND_SPLIT

# Of more gaps than this, floats pick the few that are compared exactly.
_MOST_GAPS = 5_000
_SHORTLIST = 200
# Σw, Σwx, Σwy, Σwx² and Σwxy, as integers: denominators scale every gap's SSE alike.
_Totals = tuple[int, ...]


def best_gap(sample: Sample) -> tuple[Fraction, Fraction]:
    """The x on each side of the gap with the least total SSE. Of equal gaps, the first."""
    announce(deferred("Finding the split in {count} rows"), len(sample))
    order = sample.points.x.order()
    given, x, y = sample.points.x.take(order), sample.x.take(order), sample.y.take(order)
    weights = sample.weights.take(order) if sample.weights else None
    places = list(given.numerators)
    # A gap is known by the number of points to its left.
    room = range(FEWEST_ON_A_SIDE, len(places) - FEWEST_ON_A_SIDE + 1)
    gaps = [i for i in room if places[0] < places[i - 1] < places[i] < places[-1]]
    if len(gaps) > _MOST_GAPS:
        gaps = _shortlist(gaps, x, y, weights)
    best = _best(gaps, x.numerators, y.numerators, weights.numerators if weights else None)
    if best is None:
        raise InputError(
            gettext(
                "A split cannot be found: each side needs {count} points or more, at two values of "
                "x or more. Type where to split.",
                count=FEWEST_ON_A_SIDE,
            )
        )
    return given[best - 1], given[best]


def _best(
    gaps: Sequence[int], x: Sequence[int], y: Sequence[int], w: Sequence[int] | None
) -> int | None:
    """The gap with the least SSE. As Σwy² is fixed, that is the one that explains the most."""

    def totals(part: slice) -> _Totals:
        a, b = x[part], y[part]
        if w is None:
            return len(a), sum(a), sum(b), sum(map(mul, a, a)), sum(map(mul, a, b))
        wa, wb = list(map(mul, w[part], a)), map(mul, w[part], b)
        return sum(w[part]), sum(wa), sum(wb), sum(map(mul, wa, a)), sum(map(mul, wa, b))

    whole, start = totals(slice(None)), 0
    left: _Totals = (0,) * len(whole)
    best, best_top, best_bottom = None, -1, 1
    for gap in gaps:
        left, start = tuple(map(add, left, totals(slice(start, gap)))), gap
        (a, b), (c, d) = _explained(left), _explained(tuple(map(sub, whole, left)))
        top, bottom = a * d + c * b, b * d
        if bottom and top * best_bottom > best_top * bottom:
            best, best_top, best_bottom = gap, top, bottom
    return best


def _explained(totals: _Totals) -> tuple[int, int]:
    """Σwy² − SSE, as a numerator and a denominator."""
    w, x, y, xx, xy = totals
    spread, together = w * xx - x * x, w * xy - x * y
    return y * y * spread + together * together, w * spread


def _shortlist(gaps: Sequence[int], x: Column, y: Column, weights: Column | None) -> list[int]:
    # Imported late, so that short data never waits for numpy.
    import numpy as np

    from bestline.exact.floats import Floats, to_floats

    def explained(u: Floats, v: Floats, w: Floats) -> Floats:
        """By the line through the first point, the first two, and so on."""
        u = u - u[0]
        sw, su, sv = np.cumsum(w), np.cumsum(w * u), np.cumsum(w * v)
        spread, together = np.cumsum(w * u * u) - su * su / sw, np.cumsum(w * u * v) - su * sv / sw
        return np.asarray(sv * sv / sw + together**2 / np.where(spread > 0, spread, np.inf))

    u, v = (to_floats(c, c.low, c.high - c.low or Fraction(1)) for c in (x, y))
    w = to_floats(weights, unit=weights.high) if weights else np.ones(len(u))
    # Taking one line off every y changes no SSE, and leaves the floats' digits for the bend.
    u, v = u - np.average(u, weights=w), v - np.average(v, weights=w)
    v = v - u * ((w * u * v).sum() / ((w * u * u).sum() or 1))
    counts = np.array(gaps)
    left, right = explained(u, v, w), explained(u[::-1], v[::-1], w[::-1])[::-1]
    leading = np.argpartition(-(left[counts - 1] + right[counts]), _SHORTLIST)[:_SHORTLIST]
    return sorted(counts[leading].tolist())


def is_found(typed: Sequence[str]) -> bool:
    return any(text.strip().lower() == FIND_SPLIT for text in typed)


def split_places(line: Line, typed: Sequence[str]) -> list[Fraction]:
    """Where the line is split, as typed or as found, in order of x."""
    variable = line.points.x_variable
    sample = line.sample if is_found(typed) and len(typed) == 1 else None
    try:
        if sample is None:
            return _typed_places(variable, typed)
        return [place_between(variable, *best_gap(sample))]
    except InputError as error:
        raise SettingsError(str(error), "split") from None


def _typed_places(variable: Variable, typed: Sequence[str]) -> list[Fraction]:
    """The splits that were typed, sorted. One item may hold several, as the page's box does."""
    parts = [part for text in typed for part in text.split(";") if part.strip()]
    if is_found(parts):
        raise InputError(
            gettext("Only one split can be found. Type every split, or ask for just one.")
        )
    if variable.calendar:
        places = {read_range_end(part, variable, gettext("The split")) for part in parts}
    else:
        places = {
            place
            for part in parts
            for place in read_readings(f"{part};", variable, gettext("The split"))
        }
    if len(places) >= MOST_LINES:
        raise InputError(
            gettext(
                "There are {count} splits, and the limit is {limit} lines.",
                count=len(places),
                limit=MOST_LINES,
            )
        )
    return sorted(places)


def split_at(points: Points, places: Sequence[Fraction]) -> list[Points]:
    """The points of each part. One that is at a split belongs to the part below it."""
    tops = [floor(points.x.as_held(place) * points.x.denominator) for place in places]
    codes = bytes(bisect_left(tops, value) for value in points.x.numerators)
    code_of_row = dict(zip(points.rows, codes, strict=True)) if points.y_of else {}
    for row, value in zip(points.aside.rows, points.aside.x, strict=True):
        code_of_row[row] = bisect_left(tops, value * points.x.denominator)
    names = _names(points.x_variable, places)
    parts = points.divided(len(names), codes, code_of_row.get)
    return [replace(part, part=name) for part, name in zip(parts, names, strict=True)]


def _names(variable: Variable, places: Sequence[Fraction]) -> list[str]:
    shown = [localised(typed_place(variable, place)).replace("-", "−") for place in places]
    if calendar := variable.calendar:
        # The end of a typed month is a moment short of the next.
        shown = [calendar.show(p if p.denominator < 10**12 else p - p % 1) for p in places]
    x = variable.name
    inner = [f"{low} < {x} ≤ {high}" for low, high in pairwise(shown)]
    return [f"{x} ≤ {shown[0]}", *inner, f"{x} > {shown[-1]}"]


def spread_of_x(columns: Iterable[Column], most: int) -> list[Fraction]:
    """Their different values in order. Of too many, an even sample with the first and the last."""
    filled = [column for column in columns if len(column)]
    bottom = lcm(*(column.denominator for column in filled))
    tops: set[int] = set()
    for column in filled:
        sample = column.numerators[:: len(column) // (10 * most) + 1]
        tops.update(top * (bottom // column.denominator) for top in sample)
        tops.update(int(end * bottom) for end in (column.low, column.high))
    *inner, last = sorted(tops)
    return [Fraction(top, bottom) for top in (*inner[:: len(inner) // most + 1], last)]


def place_between(variable: Variable, low: Fraction, high: Fraction) -> Fraction:
    """The shortest number near the middle of a gap. Of dates, the one before it."""
    if variable.calendar:
        return low
    middle, slack = (low + high) / 2, (high - low) / 4
    shortened = (Fraction(to_decimal(middle, digits)) for digits in count(1))
    return next(place for place in shortened if abs(place - middle) <= slack)


def typed_place(variable: Variable, place: Fraction) -> str:
    """A value of x, as the user would type it for this column."""
    if variable.calendar:
        return variable.calendar.plain(place)
    return typable(literal(place), variable.mark)
