"""The gap in x where two lines fit better than at any other. After sorting, it takes one pass."""

from collections.abc import Sequence
from fractions import Fraction
from operator import add, mul, sub

from bestline.errors import InputError
from bestline.exact import Column
from bestline.fitting.sample import Sample
from bestline.progress import announce

FEWEST_ON_A_SIDE = 3
# Of more gaps than this, floats pick the few that are compared exactly.
_MOST_GAPS = 5_000
_SHORTLIST = 200
# Σw, Σwx, Σwy, Σwx² and Σwxy, as integers: denominators scale every gap's SSE alike.
_Totals = tuple[int, ...]


def best_gap(sample: Sample) -> tuple[Fraction, Fraction]:
    """The x on each side of the gap with the least total SSE. Of equal gaps, the first."""
    announce("Finding the split", len(sample))
    order = sorted(range(len(sample)), key=sample.data.x.numerators.__getitem__)
    given, x, y = sample.data.x.take(order), sample.x.take(order), sample.y.take(order)
    weights = sample.weights.take(order) if sample.weights else None
    places = given.numerators
    # A gap is known by the number of points to its left.
    room = range(FEWEST_ON_A_SIDE, len(places) - FEWEST_ON_A_SIDE + 1)
    gaps = [i for i in room if places[0] < places[i - 1] < places[i] < places[-1]]
    if len(gaps) > _MOST_GAPS:
        gaps = _shortlist(gaps, x, y, weights)
    best = _best(gaps, x.numerators, y.numerators, weights.numerators if weights else None)
    if best is None:
        raise InputError(
            f"A split cannot be found: each side needs {FEWEST_ON_A_SIDE} points or more, at two "
            "values of x or more. Type where to split."
        )
    return given[best - 1], given[best]


def _best(
    gaps: Sequence[int], x: Sequence[int], y: Sequence[int], w: Sequence[int] | None
) -> int | None:
    """Σwy² is the same wherever the gap is, so the least SSE is the most explained."""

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

    from bestline.arrays import Floats, to_floats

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
