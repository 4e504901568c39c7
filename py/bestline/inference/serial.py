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
# Days of a week, months of a year, hours of a day, and weeks or days of a year.
_CYCLES = (7, 12, 24, 52, 365)
_REPEATS, _FOR_CYCLES = 0.7, 2_000

_Sums = tuple[float, float, float, Sequence[float]]


@dataclass(frozen=True)
class Serial:
    n: int
    # The fit's own degrees of freedom.
    df: int
    durbin_watson: float
    lag1: float
    # The number of points in a regular cycle, such as the seasons.
    cycle: int | None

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
    whole, lagged, ends, first = sums
    return Serial(
        fit.n, fit.df, (2 * (whole - lagged) - ends) / whole, lagged / whole, _cycle(first)
    )


def _cycle(e: Sequence[float]) -> int | None:
    """Residuals that repeat after a lag, and are opposite after half of it."""

    def likeness(lag: int) -> float:
        return fsum(map(mul, e, e[lag:])) / (len(e) - lag)

    usual = likeness(0)
    for lag in _CYCLES:
        is_seen = len(e) >= 3 * lag and likeness(lag) > _REPEATS * usual
        if is_seen and likeness(lag // 2) < -_REPEATS * usual / 2:
            return lag
    return None


def _is_even(gaps: Sequence[float]) -> bool:
    usual = sorted(gaps)[len(gaps) // 2]
    near = sum(usual <= 2 * gap <= 3 * usual for gap in gaps)
    return near >= _EVEN_SHARE * len(gaps) and gaps.count(0) <= max(1, _REPEATED_SHARE * len(gaps))


def _short_series(fit: Fit) -> _Sums | None:
    """Of the weighted residuals in time order: Σe², Σeᵢeᵢ₋₁, the ends' squares, the first few."""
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
    return (
        (whole, fsum(map(mul, e, e[1:])), e[0] ** 2 + e[-1] ** 2, e[:_FOR_CYCLES])
        if whole
        else None
    )


def _long_series(fit: Fit) -> _Sums | None:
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
    whole, lagged, ends = (e * e).sum(), (e[1:] * e[:-1]).sum(), e[0] ** 2 + e[-1] ** 2
    return float(whole), float(lagged), float(ends), e[:_FOR_CYCLES].tolist()
