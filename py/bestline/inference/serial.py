"""Serial correlation: neighbours in time are alike, so n points are worth fewer than n."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import erfc, fsum, sqrt
from operator import mul

from bestline.fitting.fit import Fit

MIN_POINTS = 20
_LEVEL = 0.007
# Below this, an interval is wrong by under a twentieth, however sure the test is.
_SLIGHTEST = 0.05
# With fewer degrees of freedom than this, t is past 1e25.
_FEWEST_DF = 0.05
# Up to here, the slope does not wait for numpy.
_SHORT = 20_000
# The share of the gaps that must be near the usual one. Working days skip one in five.
_EVEN_SHARE = 2 / 3
# A few repeated times are slips or a change of the clocks. More are replicates or several series.
_REPEATED_SHARE = 0.05


@dataclass(frozen=True)
class Serial:
    n: int
    # The fit's own degrees of freedom.
    df: int
    durbin_watson: float
    lag1: float

    @property
    def effective_n(self) -> float:
        return effective_n(self.n, self.lag1)

    @property
    def effective_df(self) -> float | None:
        """None where too few are left for an interval."""
        df = self.effective_n - (self.n - self.df)
        return df if df >= _FEWEST_DF else None

    @property
    def widening(self) -> Fraction | None:
        """What the slope's standard error is multiplied by."""
        return Fraction(sqrt(self.df / self.effective_df)) if self.effective_df else None

    @property
    def p(self) -> float:
        return lag1_tail(self.lag1, self.n)

    @property
    def is_found(self) -> bool:
        return self.p < _LEVEL and self.lag1 > _SLIGHTEST


def effective_n(n: int, lag1: float) -> float:
    return n * (1 - lag1) / (1 + lag1) if lag1 > 0 else float(n)


def lag1_tail(lag1: float, n: int) -> float:
    """One-sided. A line's independent residuals have a lag-1 correlation of about −2/n."""
    p = erfc((lag1 + 2 / n) * sqrt((n + 4) / 2)) / 2
    return p if p >= 1e-300 else 0.0


def measure_serial(fit: Fit) -> Serial | None:
    """For a fit whose x is time. None unless it is long enough and about evenly spaced."""
    if fit.n < MIN_POINTS or fit.is_only_rounding:
        return None
    sums = _short_series(fit) if fit.n <= _SHORT else _long_series(fit)
    if sums is None:
        return None
    whole, lagged, ends = sums
    return Serial(fit.n, fit.df, (2 * (whole - lagged) - ends) / whole, lagged / whole)


def _is_even(gaps: Sequence[float]) -> bool:
    usual = sorted(gaps)[len(gaps) // 2]
    near = sum(usual <= 2 * gap <= 3 * usual for gap in gaps)
    return near >= _EVEN_SHARE * len(gaps) and gaps.count(0) <= max(1, _REPEATED_SHARE * len(gaps))


def _short_series(fit: Fit) -> tuple[float, float, float] | None:
    """Σe², Σeᵢeᵢ₋₁ and the two ends' squares, of the weighted residuals in order of time."""
    times, weights = fit.sample.data.x.numerators, fit.sample.weights
    order = sorted(range(fit.n), key=times.__getitem__)
    gaps = [times[later] - times[earlier] for earlier, later in pairwise(order)]
    if not _is_even(gaps):
        return None
    exact = fit.residuals().numerators
    largest = max(map(abs, exact))
    e = [exact[i] / largest for i in order]
    if weights:
        heaviest = max(weights.numerators)
        e = [v * sqrt(weights.numerators[i] / heaviest) for v, i in zip(e, order, strict=True)]
    elif not fit.sample.is_least_squares:
        mean = fsum(e) / fit.n
        e = [value - mean for value in e]
    whole = fsum(map(mul, e, e))
    return (whole, fsum(map(mul, e, e[1:])), e[0] ** 2 + e[-1] ** 2) if whole else None


def _long_series(fit: Fit) -> tuple[float, float, float] | None:
    """The same, by numpy."""
    import numpy as np

    from bestline.arrays import to_floats
    from bestline.inference.diagnostics import scaled_residuals

    x, weights = fit.sample.data.x, fit.sample.weights
    times = to_floats(x, x.low, x.high - x.low or Fraction(1))
    order = np.argsort(times, kind="stable")
    gaps = np.diff(times[order])
    if not _is_even(gaps[:_SHORT].tolist()):
        return None
    e = scaled_residuals(fit)[1]
    e = (e * np.sqrt(to_floats(weights, unit=weights.high)) if weights else e)[order]
    return float((e * e).sum()), float((e[1:] * e[:-1]).sum()), float(e[0] ** 2 + e[-1] ** 2)
