"""The Theil–Sen line: the median of the slopes between all pairs of points."""

from fractions import Fraction
from functools import partial
from math import erfc, exp, lgamma, sqrt

from bestline.data.quantity import Interval
from bestline.exact.columns import Sums
from bestline.language.messages import deferred, deferred_in
from bestline.models.estimate import SLOPE, RankIntervals
from bestline.models.fit import Fit, Method, Objective, Sample
from bestline.models.pairwise_slopes import (
    PairwiseSlopes,
    fit_by_ranks,
    kendall_deviate,
    kendall_sd,
    kendall_sd_between,
    sorted_intercepts,
    tie_sizes,
)


def _fit(sample: Sample, sums: Sums) -> Fit:
    slopes = PairwiseSlopes(sample)
    slope = sum(slopes.at([(slopes.count - 1) // 2, slopes.count // 2]), Fraction(0)) / 2
    interval, test = partial(_sen_interval, sample, slopes), partial(_sen_test, sample, slopes)
    return fit_by_ranks(sample, sums, slope, RankIntervals(interval, test))


def _sen_interval(sample: Sample, slopes: PairwiseSlopes, name: str, z: float) -> Interval | None:
    """Sen's (1968) interval, from the variance of Kendall's S with ties."""
    if name != SLOPE:
        return None
    # Even the extreme slopes miss the true one when the errors happen to be in order.
    log_orders = lgamma(len(sample) + 1) - sum(lgamma(size + 1) for size in tie_sizes(sample.x))
    if 2 * exp(-log_orders) > erfc(z / sqrt(2)):
        return None
    count, reach = slopes.count, z * kendall_sd(len(sample), sample.x, sample.y)
    ranks = [max(round((count - reach) / 2) - 1, 0), min(round((count + reach) / 2), count - 1)]
    low, high = slopes.at(ranks)
    return low, high


def _sen_test(sample: Sample, slopes: PairwiseSlopes, name: str, slope: Fraction) -> float | None:
    """Kendall's test between x and y − slope·x."""
    if name != SLOPE:
        return None
    below, above = slopes.around(slope)
    sd = kendall_sd_between(sample.x, sorted_intercepts(sample, slope))
    return kendall_deviate(above - below, sd)


THEIL_SEN = Method(
    name="theil-sen",
    heading=deferred("Theil–Sen method"),
    title=deferred_in("in a sentence", "the Theil–Sen method"),
    accepts=(),
    fit=_fit,
    interval_note=deferred("The slope's interval is Sen's, from the ranks of the pairwise slopes."),
    minimises=Objective(
        deferred(
            "The Theil–Sen slope is the median of the slopes between all pairs of points, so it "
            "minimises the sum of its distances from them; the intercept is a median too."
        ),
        (
            r"$m = \operatorname{median}_{i<j} \frac{${y}_j - ${y}_i}{${x}_j - ${x}_i}",
            r"$b = \operatorname{median}_{i} (${y}_i - $m ${x}_i)",
        ),
    ),
)
