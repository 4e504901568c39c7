"""Whether several lines differ, and where they cross. The tests are those of nested models."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from bestline.exact import sqrt
from bestline.fitting.best_split import FEWEST_ON_A_SIDE
from bestline.fitting.fit import Fit
from bestline.fitting.sums import Sums
from bestline.inference.distributions import chi_squared_tail, f_tail, t_critical, t_tails
from bestline.inference.parameters import Interval

# Logarithms carry 40 guard digits, so slopes that are closer than this are the same slope.
_ROUNDING = Fraction(1, 10**30)


@dataclass(frozen=True)
class NestedTest:
    """How much a larger model takes off the SSE. With absolute uncertainties, that is a χ²."""

    gain: Fraction
    # Of the gain, and of the scatter that it is measured against.
    df: tuple[int, int | None]
    f: Fraction | None = None
    chi_squared: Fraction | None = None
    p: float | None = None

    @classmethod
    def of(
        cls, gain: Fraction, df: int, rest: Fraction, rest_df: int, absolute: bool
    ) -> "NestedTest":
        if absolute:
            return cls(gain, (df, None), chi_squared=gain, p=chi_squared_tail(gain, df))
        if not (rest and rest_df):
            return cls(gain, (df, rest_df))
        f = gain / df / (rest / rest_df)
        return cls(gain, (df, rest_df), f=f, p=f_tail(f, df, rest_df))

    def without_p(self) -> "NestedTest":
        return NestedTest(self.gain, self.df, self.f, self.chi_squared)


@dataclass(frozen=True)
class Crossing:
    """On the scale of the fit."""

    x: Fraction
    y: Fraction
    se: Fraction | None
    # None too where the slopes cannot be told apart.
    interval: Interval | None


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    # The second's slope less the first's.
    difference: Fraction
    se: Fraction | None
    # With Holm's correction.
    p: float | None
    crossing: Crossing | None


@dataclass(frozen=True)
class Comparison:
    """Of two fits or more, made by one method."""

    fits: Sequence[Fit]
    confidence: Fraction
    # The data chose the division, which makes any p far too small.
    is_chosen: bool = False
    has_one_unit: bool = True

    @property
    def has_tests(self) -> bool:
        first = self.fits[0]
        return first.sample.is_least_squares and not first.is_fixed and self.has_one_unit

    @cached_property
    def slopes(self) -> NestedTest | None:
        """Separate lines against parallel ones."""
        return self._test(self._parallel_sse, self._separate_sse, 2 * len(self.fits))

    @cached_property
    def intercepts(self) -> NestedTest | None:
        """Parallel lines against one line."""
        return self._test(self._single_sse, self._parallel_sse, len(self.fits) + 1)

    @property
    def may_be_one_line(self) -> bool:
        """Whether a found split gains no more than the best of so many gaps might (Bonferroni)."""
        if not (self.is_chosen and self.has_tests and len(self.fits) == 2):
            return False
        gain, rest = self._single_sse - self._separate_sse, self._separate_sse
        p = NestedTest.of(gain, 2, rest, self._df(4), self._absolute).p
        gaps = sum(fit.n for fit in self.fits) - 2 * FEWEST_ON_A_SIDE + 1
        return not gain if p is None else p * gaps >= 1 - self.confidence

    @property
    def common_slope(self) -> Fraction | None:
        return self._within.xy / self._within.xx if self.has_tests else None

    @property
    def common_slope_se(self) -> Fraction | None:
        variance = self._variance(self._parallel_sse, len(self.fits) + 1)
        return None if variance is None else sqrt(variance / self._within.xx)

    @cached_property
    def pairs(self) -> list[Pair]:
        fits, count = self.fits, 2 * len(self.fits)
        variance = self._variance(self._separate_sse, count)
        df = None if self._absolute else self._df(count)
        indices = list(combinations(range(len(fits)), 2))
        differences = [slope_difference(fits[i], fits[j]) for i, j in indices]
        errors: Sequence[Fraction | None] = [None] * len(indices)
        ps: Sequence[float | None] = [None] * len(indices)
        if variance is not None:
            own = [variance / fit.sums.centred.xx for fit in fits]
            errors = known = [sqrt(own[i] + own[j]) for i, j in indices]
            if variance and not self.is_chosen:
                ps = _holm([t_tails(d / se, df) for d, se in zip(differences, known, strict=True)])
        return [
            Pair(i, j, difference, se, p, self._crossing(fits[i], fits[j], p))
            for (i, j), difference, se, p in zip(indices, differences, errors, ps, strict=True)
        ]

    def _crossing(self, first: Fit, second: Fit, p: float | None) -> Crossing | None:
        difference = slope_difference(first, second)
        if not (difference and self.has_one_unit):
            return None
        x = (first.intercept - second.intercept) / difference
        if first.covariance is None or second.covariance is None:
            return Crossing(x, first.at(x), None, None)
        heights = first.covariance.of_line_at(x), second.covariance.of_line_at(x)
        se = sqrt(sum(heights, Fraction(0))) / abs(difference)
        df = None if self._absolute else _satterthwaite(heights, (first.df, second.df))
        t = t_critical(self.confidence, df)
        differ = difference**2 > t**2 * (first.covariance.slope + second.covariance.slope)
        is_bounded = differ and (p is None or p < 1 - self.confidence)
        return Crossing(x, first.at(x), se, (x - t * se, x + t * se) if is_bounded else None)

    @property
    def _absolute(self) -> bool:
        return self.fits[0].sample.absolute

    @cached_property
    def _within(self) -> Sums:
        return _total([fit.sums.centred for fit in self.fits])

    @cached_property
    def _separate_sse(self) -> Fraction:
        return sum((fit.sse or Fraction(0) for fit in self.fits), Fraction(0))

    @cached_property
    def _parallel_sse(self) -> Fraction:
        return self._sse_of(self._within)

    @cached_property
    def _single_sse(self) -> Fraction:
        return self._sse_of(_total([fit.sums for fit in self.fits]).centred)

    def _sse_of(self, centred: Sums) -> Fraction:
        sse = centred.yy - centred.xy**2 / centred.xx
        is_rounding = self.fits[0].sample.rounded and sse <= _ROUNDING**2 * centred.yy
        return Fraction(0) if is_rounding else sse

    def _df(self, parameters: int) -> int:
        return sum(fit.n for fit in self.fits) - parameters

    def _variance(self, sse: Fraction, parameters: int) -> Fraction | None:
        if not self.has_tests:
            return None
        if self._absolute:
            return Fraction(1)
        return sse / self._df(parameters) if self._df(parameters) else None

    def _test(self, simpler: Fraction, larger: Fraction, parameters: int) -> NestedTest | None:
        if not self.has_tests:
            return None
        df = len(self.fits) - 1
        test = NestedTest.of(simpler - larger, df, larger, self._df(parameters), self._absolute)
        return test.without_p() if self.is_chosen else test


def slope_difference(first: Fit, second: Fit) -> Fraction:
    difference = second.slope - first.slope
    is_rounding = not first.exact and abs(difference) <= _ROUNDING * abs(first.slope)
    return Fraction(0) if is_rounding else difference


def _total(parts: Sequence[Sums]) -> Sums:
    return Sums(*(sum(each, Fraction(0)) for each in zip(*map(astuple, parts), strict=True)))


def _holm(ps: Sequence[float]) -> list[float]:
    adjusted, floor = list(ps), 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        adjusted[index] = floor = max(floor, min(1.0, (len(ps) - rank) * ps[index]))
    return adjusted


def _satterthwaite(variances: tuple[Fraction, Fraction], dfs: tuple[int, int]) -> int:
    """The degrees of freedom of a sum of two variances, rounded down."""
    spread = sum(v * v / df for v, df in zip(variances, dfs, strict=True))
    return int(sum(variances) ** 2 / spread) if spread else sum(dfs)
