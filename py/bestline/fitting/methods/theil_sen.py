"""The Theil–Sen line: the median of the slopes between all pairs of points."""

from collections import Counter
from fractions import Fraction
from math import copysign, erfc, exp, lgamma, sqrt
from statistics import median

from bestline.errors import InputError
from bestline.exact import Column
from bestline.fitting.fit import Fit
from bestline.fitting.method import Method, Objective, SlopeInterval
from bestline.fitting.pairwise import PairwiseSlopes
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums

MAX_POINTS = 5_000


def _fit(sample: Sample, sums: Sums) -> Fit:
    if len(sample) > MAX_POINTS:
        raise InputError(
            f"Theil–Sen compares every pair of points, and has a limit of {MAX_POINTS:,} points. "
            f"There are {len(sample):,}: restrict the x range, or use least squares."
        )
    slopes = PairwiseSlopes(sample)
    slope = sum(slopes.at([(slopes.count - 1) // 2, slopes.count // 2]), Fraction(0)) / 2
    intercept = median(y - slope * x for x, y in zip(sample.x, sample.y, strict=True))
    return Fit(sample, sums, slope, intercept, exact=not sample.rounded, df=len(sample) - 2)


def _sen_interval(fit: Fit, z: float) -> tuple[Fraction, Fraction] | None:
    """Sen's (1968) interval, from the variance of Kendall's S with ties."""
    sample = fit.sample
    # Even the extreme slopes miss the true one when the errors happen to be in order.
    log_orders = lgamma(len(sample) + 1) - sum(lgamma(size + 1) for size in _tie_sizes(sample.x))
    if 2 * exp(-log_orders) > erfc(z / sqrt(2)):
        return None
    slopes = PairwiseSlopes(sample)
    count, reach = slopes.count, z * _kendall_sd(sample.x, sample.y)
    ranks = [max(round((count - reach) / 2) - 1, 0), min(round((count + reach) / 2), count - 1)]
    low, high = slopes.at(ranks)
    return low, high


def _sen_test(fit: Fit, slope: Fraction) -> float:
    """Kendall's test between x and y − slope·x, with a continuity correction."""
    below, above = PairwiseSlopes(fit.sample).around(slope)
    return copysign(max(abs(above - below) - 1, 0), above - below) / _kendall_sd(fit.sample.x)


def _kendall_sd(*tied: Column) -> float:
    ties = sum(_kendall_term(size) for column in tied for size in _tie_sizes(column))
    return sqrt(max(_kendall_term(len(tied[0])) - ties, 0) / 18)


def _kendall_term(size: int) -> int:
    return size * (size - 1) * (2 * size + 5)


def _tie_sizes(column: Column) -> list[int]:
    return list(Counter(column.numerators).values())


def _script(_: Fit) -> str:
    return """\
pairs = itertools.combinations(zip(x, y), 2)
slopes = sorted((y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in pairs if x1 != x2)
slope = statistics.median(slopes)
intercept = statistics.median(yi - slope * xi for xi, yi in zip(x, y))
"""


_INTERVAL_SCRIPT = """

def kendall_sd(*tied):
    sizes = [len(list(same)) for column in tied for _, same in itertools.groupby(sorted(column))]
    whole, *ties = (k * (k - 1) * (2 * k + 5) for k in (len(x), *sizes))
    return math.sqrt(max(whole - sum(ties), 0) / 18)


def deviate(expected):
    excess = sum((m > expected) - (m < expected) for m in slopes)
    return math.copysign(max(abs(excess) - 1, 0), excess) / kendall_sd(x)


count, reach = len(slopes), z * kendall_sd(x, y)
ranks = max(round((count - reach) / 2) - 1, 0), min(round((count + reach) / 2), count - 1)
slope_ci = tuple(float(slopes[rank]) for rank in ranks)
"""

THEIL_SEN = Method(
    name="theil-sen",
    title="the Theil–Sen method",
    accepts=(),
    fit=_fit,
    gives_standard_errors=False,
    slope_interval=SlopeInterval(
        _sen_interval,
        "The slope's interval is Sen's, from the ranks of the pairwise slopes.",
        _sen_test,
        _INTERVAL_SCRIPT,
    ),
    minimises=Objective(
        "The Theil–Sen slope is the median of the slopes between all pairs of points, so it "
        "minimises the sum of its distances from them; the intercept is a median too.",
        (
            r"$m = \operatorname{median}_{i<j} \frac{${y}_j - ${y}_i}{${x}_j - ${x}_i}",
            r"$b = \operatorname{median}_{i} (${y}_i - $m ${x}_i)",
        ),
    ),
    script=_script,
)
