"""The Theil–Sen line: the median of the slopes between all pairs of points."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from statistics import median

from bestline.errors import InputError
from bestline.exact import Column
from bestline.fitting.fit import Fit
from bestline.fitting.method import Method, Objective, SlopeInterval
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums

MAX_POINTS = 5_000


def _fit(sample: Sample, sums: Sums) -> Fit:
    if len(sample) > MAX_POINTS:
        raise InputError(
            f"Theil–Sen compares every pair of points, and has a limit of {MAX_POINTS:,} points. "
            f"There are {len(sample):,}: restrict the x range, or use least squares."
        )
    count = _pair_count(sample.x)
    slope = sum(_slopes_at(sample, [(count - 1) // 2, count // 2]), Fraction(0)) / 2
    intercept = median(y - slope * x for x, y in zip(sample.x, sample.y, strict=True))
    return Fit(sample, sums, slope, intercept, exact=not sample.rounded, df=len(sample) - 2)


def _sen_interval(fit: Fit, z: float) -> tuple[Fraction, Fraction]:
    """Sen's (1968) interval, from the variance of Kendall's S with ties."""
    sample = fit.sample
    ties = _tie_sizes(sample.x) + _tie_sizes(sample.y)
    variance = (_kendall_term(len(sample)) - sum(map(_kendall_term, ties))) / 18
    count, reach = _pair_count(sample.x), z * max(variance, 0) ** 0.5
    ranks = [max(round((count - reach) / 2) - 1, 0), min(round((count + reach) / 2), count - 1)]
    low, high = _slopes_at(sample, ranks)
    return low, high


def _kendall_term(size: int) -> int:
    return size * (size - 1) * (2 * size + 5)


def _tie_sizes(column: Column) -> list[int]:
    return list(Counter(column.numerators).values())


def _pair_count(x: Column) -> int:
    return (len(x) ** 2 - sum(size * size for size in _tie_sizes(x))) // 2


def _slopes_at(sample: Sample, ranks: Sequence[int]) -> list[Fraction]:
    # Imported late because it needs numpy.
    from bestline.fitting.pairwise import ranked_slopes

    return ranked_slopes(sample, _pair_count(sample.x), ranks)


def _script(_: Fit) -> str:
    return """\
pairs = itertools.combinations(zip(x, y), 2)
slope = statistics.median((y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in pairs if x1 != x2)
intercept = statistics.median(yi - slope * xi for xi, yi in zip(x, y))
"""


THEIL_SEN = Method(
    name="theil-sen",
    title="the Theil–Sen method",
    accepts=(),
    fit=_fit,
    gives_standard_errors=False,
    slope_interval=SlopeInterval(
        _sen_interval, "The slope's interval is Sen's, from the ranks of the pairwise slopes."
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
