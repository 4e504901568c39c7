"""Passing and Bablok's (1983) line for two methods of measurement, and their test of linearity.

The slopes are ranked upwards from −1, so that it makes no difference which method is x. That is
the paper's shift by K, the number of slopes below −1.
"""

import statistics
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, combinations
from math import exp, sqrt
from random import Random

from bestline.data.quantity import Interval
from bestline.exact import rationals
from bestline.exact.columns import Column, Sums
from bestline.language.errors import SettingsError
from bestline.language.messages import deferred, deferred_in, gettext
from bestline.models.estimate import INTERCEPT, SLOPE, Estimate, RankIntervals
from bestline.models.fit import Fit, Linearity, Method, Objective, Sample
from bestline.models.pairwise_slopes import (
    PairwiseSlopes,
    fit_by_ranks,
    kendall_deviate,
    kendall_sd,
    median_intercept,
    sorted_intercepts,
)

MOST_RESAMPLED = 500
RESAMPLES = 999
_BLOCK = 128


class _ShiftedSlopes:
    """Those above −1, then the vertical ones, then those below −1. Ranks count from 1."""

    def __init__(self, sample: Sample) -> None:
        self._sample, self._slopes = sample, PairwiseSlopes(sample)
        below, self._above = self._slopes.around(Fraction(-1))
        self._count = below + self._above + self._slopes.vertical

    def _at(self, *ranks: int) -> Sequence[Fraction] | None:
        """The slopes of these ranks. None if a rank lies beyond the finite slopes."""
        if not all(1 <= rank <= self._above for rank in ranks):
            return None
        passed = self._slopes.count - self._above
        return self._slopes.at([passed + rank - 1 for rank in ranks])

    def median(self) -> Fraction | None:
        """The median of the shifted slopes. None unless the points rise."""
        falling, rising = self._slopes.around(Fraction(0))
        middle = self._at((self._count + 1) // 2, self._count // 2 + 1)
        return (middle[0] + middle[1]) / 2 if middle and rising >= falling else None

    def interval(self, name: str, z: float) -> Interval | None:
        lowest = round((self._count - z * kendall_sd(len(self._sample))) / 2)
        if not (ends := self._at(lowest, self._count - lowest + 1)):
            return None
        if name == INTERCEPT:
            ends = [median_intercept(self._sample, slope) for slope in ends]
            if self._sample.x.low < 0 < self._sample.x.high:
                return self._with_doubt_in_height(ends, z)
        return min(ends), max(ends)

    def _with_doubt_in_height(self, tilted: Sequence[Fraction], z: float) -> Interval:
        """The paper's intercepts allow only for the line's tilt, which hardly moves it mid-data.

        The doubt in its height is the sign test's, for the median residual. On each side, the two
        are added in quadrature.
        """
        sample, slope, n = self._sample, self.median(), len(self._sample)
        assert slope is not None
        heights, middle = sorted_intercepts(sample, slope), median_intercept(sample, slope)
        rank = max(round((n - z * sqrt(n)) / 2), 1)
        below = (heights[rank - 1] - middle) ** 2 + (min(*tilted, middle) - middle) ** 2
        above = (heights[n - rank] - middle) ** 2 + (max(*tilted, middle) - middle) ** 2
        return middle - rationals.sqrt(below), middle + rationals.sqrt(above)

    def deviate(self, name: str, value: Fraction) -> float | None:
        """The test that goes with the interval. An intercept is judged by the slope it implies."""
        if name == SLOPE:
            return self._excess(value)
        if self._sample.x.low <= 0:
            return None
        points = zip(self._sample.x, self._sample.y, strict=True)
        return -self._excess(statistics.median((y - value) / x for x, y in points))

    def _excess(self, slope: Fraction) -> float:
        """How many more slopes rank above this one than below it, as a normal deviate."""
        slopes = self._slopes
        below, above = slopes.around(max(slope, Fraction(-1)))
        excess = above + self._count - self._above - max(below + self._above - slopes.count, 0)
        return kendall_deviate(excess, kendall_sd(len(self._sample)))


def _fit(sample: Sample, sums: Sums) -> Fit:
    slopes = _ShiftedSlopes(sample)
    if (slope := slopes.median()) is None:
        message = gettext(
            "Passing–Bablok regression is for two methods that measure the same thing, so y must "
            "rise with x. These points do not."
        )
        raise SettingsError(message, "method")
    return fit_by_ranks(sample, sums, slope, RankIntervals(slopes.interval, slopes.deviate))


def _cusum_test(fit: Fit) -> Linearity | None:
    """Whether the points above and below the line are mixed along it."""
    residuals = fit.residuals().numerators
    above, below = sum(e > 0 for e in residuals), sum(e < 0 for e in residuals)
    if not (above and below):
        return None
    x, y, slope = fit.sample.x, fit.sample.y, fit.slope
    falls = Column([-n * slope.numerator for n in y.numerators], y.denominator * slope.denominator)
    along = sorted(range(fit.n), key=x.less(falls).numerators.__getitem__)
    # The paper's scores, times √(above × below), so that their sums are whole numbers.
    scores = (below if residuals[i] > 0 else -above if residuals[i] else 0 for i in along)
    h = max(map(abs, accumulate(scores))) / sqrt(above * below * (below + 1))
    return Linearity(h, _kolmogorov_tail(h))


def _kolmogorov_tail(h: float) -> float:
    if h < 0.1:
        return 1.0
    return min(1.0, 2 * sum((-1) ** (k - 1) * exp(-2 * (k * h) ** 2) for k in range(1, 100)))


def _bootstrap(sample: Sample) -> list[Estimate]:
    """The lines through seeded resamples of the points, or none if they are too many.

    A resample only changes how often each pair counts, so the slopes are sorted once.
    """
    # Imported late, so that the line itself never waits for numpy.
    import numpy as np

    from bestline.exact.floats import to_floats

    x, y, n = sample.x, sample.y, len(sample)
    if n > MOST_RESAMPLED:
        return []
    width = x.high - x.low
    ranked = np.array(sorted(_shifted_pairs(x, y)))
    slopes, first, second = ranked[:, 0], ranked[:, 1].astype(np.intp), ranked[:, 2].astype(np.intp)
    u, v = to_floats(x, x.low, width), to_floats(y, y.low, width)
    chance, lines = Random(0), []
    draws = np.reshape([int(n * chance.random()) for _ in range(n * RESAMPLES)], (RESAMPLES, n))
    # How often each point is drawn, with a column for each resample.
    times = np.column_stack([np.bincount(drawn, minlength=n) for drawn in draws]).astype(np.int32)
    # The pairs are counted by blocks, in all resamples at once, and singly only near a median.
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(slopes), _BLOCK)]
    counts = (np.einsum("ij,ij->j", times[first[each]], times[second[each]]) for each in blocks)
    before = np.cumsum([np.zeros(RESAMPLES, np.int32), *counts], axis=0)
    for drawn, own, passed in zip(draws, times.T, before.T, strict=True):
        if not (total := passed[-1]):
            continue
        ranks = (total + 1) // 2, total // 2 + 1
        low, high = np.searchsorted(passed, ranks)
        near = slice((low - 1) * _BLOCK, high * _BLOCK)
        running = passed[low - 1] + np.cumsum(own[first[near]] * own[second[near]])
        if np.isfinite(m := slopes[near][np.searchsorted(running, ranks)].mean()):
            heights = np.sort(v[drawn] - m * u[drawn])
            height = Fraction(heights[(n - 1) // 2] + heights[n // 2]) * width / 2
            slope = Fraction(m)
            lines.append(Estimate.of_line(slope, y.low + height - slope * x.low, None, None))
    return lines


def _shifted_pairs(x: Column, y: Column) -> list[tuple[float, int, int]]:
    """Each pair that counts, with its slope. One that is vertical or below −1 is infinite."""
    points = sorted(
        (a * y.denominator, b * x.denominator, index)
        for index, (a, b) in enumerate(zip(x.numerators, y.numerators, strict=True))
    )
    pairs = []
    for (x1, y1, i), (x2, y2, j) in combinations(points, 2):
        run, rise = x2 - x1, y2 - y1
        if rise != -run:
            is_finite = -run < rise < run << 1000
            pairs.append((rise / run if is_finite else float("inf"), i, j))
    return pairs


PASSING_BABLOK = Method(
    name="passing-bablok",
    heading=deferred("Passing–Bablok regression"),
    title=deferred_in("in a sentence", "Passing–Bablok regression"),
    accepts=(),
    fit=_fit,
    interval_note=deferred(
        "The intervals are Passing and Bablok's, from the ranks of the pairwise slopes."
    ),
    compares_methods=True,
    linearity=_cusum_test,
    bootstrap=_bootstrap,
    minimises=Objective(
        deferred(
            "The Passing–Bablok slope is the median of the N slopes S between pairs of points, "
            "moved up by K places, where K of them are below −1; the intercept is a median too."
        ),
        (
            r"$m = S_{((N + 1)/2 + K)}",
            r"$b = \operatorname{median}_{i} (${y}_i - $m ${x}_i)",
        ),
    ),
)
