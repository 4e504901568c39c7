"""The slopes between all pairs of points, which Theil–Sen and Passing–Bablok both rank.

The slopes are counted and picked by rank without listing them all.
Sorted by y − m·x, two points are out of their order in x exactly where their slope is below m.
So counting slopes is counting inversions, and the slopes between two values are the inversions
between two orders. It is all in integers, so ties and near ties cost nothing extra.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from math import comb, copysign, isqrt, perm, prod, sqrt

from bestline.exact.columns import Column, Sums
from bestline.language.errors import InputError
from bestline.language.messages import gettext, pgettext
from bestline.models.estimate import INTERCEPT, SLOPE, Estimate, RankIntervals
from bestline.models.fit import Fit, Sample

Order = Sequence[int]
# An end of a bracket: an order, with the number of slopes that it has passed.
End = tuple[Order, int]

MAX_POINTS = 20_000
_SAMPLED = 3_000


class PairwiseSlopes:
    def __init__(self, sample: Sample) -> None:
        if len(sample) > MAX_POINTS:
            raise InputError(
                gettext(
                    "There is a limit of {limit} points for {method}, which compares every pair. "
                    "There are {count}: restrict the x range, or use another method.",
                    limit=MAX_POINTS,
                    method=pgettext(*sample.method.title),
                    count=len(sample),
                )
            )
        points = sorted(zip(sample.x.numerators, sample.y.numerators, strict=True))
        self._x, self._y = zip(*points, strict=True)
        self._unit = Fraction(sample.x.denominator, sample.y.denominator)
        self._rightwards = range(len(points))
        self._leftwards = sorted(self._rightwards, key=lambda i: -self._x[i])
        # Two slopes that differ at all differ within this many binary places.
        self._places = 2 * (self._x[-1] - self._x[0]).bit_length() + 1
        # Pairs at one x are not counted among the slopes. The vertical ones differ in y.
        at_one_x, self._identical = _tied_pairs(self._x), _tied_pairs(points)
        self.count = comb(len(points), 2) - at_one_x
        self.vertical = at_one_x - self._identical
        # An interval is asked for more than once.
        self._found: dict[tuple[int, ...], list[Fraction]] = {}

    def around(self, slope: Fraction) -> tuple[int, int]:
        """How many slopes are below this one, and how many above."""
        (_, below), (_, passed) = self._ends_at(slope / self._unit)
        return below, self.count - passed

    def at(self, ranks: Sequence[int]) -> list[Fraction]:
        """Ranks count from 0. A sample brackets them, until the bracket is small enough to list."""
        if (key := tuple(ranks)) not in self._found:
            ends = (self._rightwards, 0), (self._leftwards, self.count)
            self._found[key] = self._between(ranks, *ends)
        return self._found[key]

    def _between(self, ranks: Sequence[int], low: End, high: End) -> list[Fraction]:
        if not ranks:
            return []
        step = max(1, (high[1] - low[1]) // _SAMPLED) | 1
        pairs = sorted(
            (
                (self._y[j] - self._y[i], self._x[j] - self._x[i])
                for i, j in _swaps(low[0], high[0], step)
            ),
            key=lambda pair: (pair[0] << self._places) // pair[1],
        )
        if step == 1:
            return [self._unit * Fraction(*pairs[rank - low[1]]) for rank in ranks]
        found: list[Fraction] = []
        guess, doubt = (ranks[0] - low[1]) // step, isqrt(len(pairs))
        nearby = (pairs[max(0, guess - doubt)], pairs[min(guess + doubt, len(pairs) - 1)])
        for pivot in sorted({Fraction(*pair) for pair in nearby}):
            before, after = self._ends_at(pivot)
            found += self._between([rank for rank in ranks if rank < before[1]], low, before)
            found += [self._unit * pivot for rank in ranks if before[1] <= rank < after[1]]
            ranks, low = [rank for rank in ranks if rank >= after[1]], after
        return found + self._between(ranks, low, high)

    def _ends_at(self, slope: Fraction) -> tuple[End, End]:
        """The points by their height above a line just less steep than this, and just steeper."""
        rise, run = slope.as_integer_ratio()
        heights = [y * run - x * rise for x, y in zip(self._x, self._y, strict=True)]
        before = sorted(self._rightwards, key=heights.__getitem__)
        after = sorted(self._leftwards, key=heights.__getitem__)
        below = _count(before)
        return (before, below), (after, below + _tied_pairs(heights) - self._identical)


def _tied_pairs(values: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(values).values() if size > 1)


def _count(order: Order) -> int:
    """The pairs that are out of order."""
    seen: list[int] = []
    total = 0
    for value in order:
        place = bisect_left(seen, value)
        total += len(seen) - place
        seen.insert(place, value)
    return total


def _swaps(first: Order, second: Order, step: int) -> Iterator[tuple[int, int]]:
    """Every so many of the pairs that the two orders have in opposite ways."""
    place_in_first = {point: place for place, point in enumerate(first)}
    seen: list[int] = []
    skip = 0
    for count, own in enumerate(map(place_in_first.__getitem__, second)):
        place = bisect_left(seen, own)
        for other in seen[place + skip :: step]:
            yield first[own], first[other]
        skip = (skip - (count - place)) % step
        seen.insert(place, own)


def sorted_intercepts(sample: Sample, slope: Fraction) -> Column:
    """Each point's y − slope·x."""
    x = sample.x
    rises = Column([n * slope.numerator for n in x.numerators], x.denominator * slope.denominator)
    heights = sample.y.less(rises)
    return Column(sorted(heights.numerators), heights.denominator)


def median_intercept(sample: Sample, slope: Fraction) -> Fraction:
    ordered, n = sorted_intercepts(sample, slope), len(sample)
    return (ordered[(n - 1) // 2] + ordered[n // 2]) / 2


def fit_by_ranks(sample: Sample, sums: Sums, slope: Fraction, ranks: RankIntervals) -> Fit:
    """The line with this slope and the median intercept. Two points leave it no intervals."""
    df, coefficients = len(sample) - 2, {SLOPE: slope, INTERCEPT: median_intercept(sample, slope)}
    estimate = Estimate(coefficients, ranks=ranks if df else None)
    return Fit(sample, sums, estimate, exact=not sample.rounded, df=df)


def kendall_deviate(s: int, sd: float) -> float:
    """Kendall's S as a normal deviate, with a continuity correction."""
    return copysign(abs(s) - 1, s) / sd if abs(s) > 1 else 0.0


def kendall_sd(n: int, *tied: Column) -> float:
    """Of Kendall's S for n points, allowing for the ties in each column, as Sen does."""
    return sqrt(max(_sen_variance(n, map(tie_sizes, tied)), 0))


def kendall_sd_between(x: Column, y: Column) -> float:
    """Kendall's own, which has two more terms where both columns have ties."""
    n, sizes = len(x), (tie_sizes(x), tie_sizes(y))
    pairs, triples = (prod(sum(perm(size, k) for size in each) for each in sizes) for k in (2, 3))
    both = pairs / (2 * perm(n, 2)) + triples / (9 * perm(n, 3))
    return sqrt(max(_sen_variance(n, sizes) + both, 0))


def _sen_variance(n: int, sizes: Iterable[Sequence[int]]) -> float:
    """From the sizes of each column's ties. Heavy ties in two columns can make it negative."""
    return (_kendall_term(n) - sum(map(_kendall_term, chain(*sizes)))) / 18


def _kendall_term(size: int) -> int:
    return size * (size - 1) * (2 * size + 5)


def tie_sizes(column: Column) -> list[int]:
    return list(Counter(column.numerators).values())
