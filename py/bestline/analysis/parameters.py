"""Intervals and tests for the slope, the intercept and the line as a whole."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from bestline.data.quantity import Quantity
from bestline.exact.columns import Sums
from bestline.exact.distributions import Df, chi_squared_tail, t_tails
from bestline.exact.rationals import sqrt
from bestline.models.estimate import INTERCEPT, SLOPE, Estimate
from bestline.models.fit import Fit
from bestline.reading.typed import Accepted


@dataclass(frozen=True)
class Test:
    """A test of an estimate against a value."""

    expected: Fraction
    t: Fraction
    # None is the normal distribution.
    df: Df | None
    # What the test looks for: "two-sided", "greater" or "less".
    alternative: str = "two-sided"
    sigma: Fraction = Fraction(0)

    @cached_property
    def p(self) -> float:
        return p_value(self.t, self.df, self.alternative)

    @property
    def is_normal(self) -> bool:
        """Whether t is judged by the normal distribution, and so is called z."""
        return self.df is None


@dataclass(frozen=True)
class Parameter(Quantity):
    against_zero: Test | None = None
    against_expected: Test | None = None

    @property
    def t(self) -> Fraction | None:
        return self.against_zero.t if self.against_zero else None

    @property
    def p(self) -> float | None:
        return self.against_zero.p if self.against_zero else None


@dataclass(frozen=True)
class Parameters:
    confidence: Fraction
    slope: Parameter
    intercept: Parameter
    x_intercept: Quantity | None
    chi_squared_p: float | None
    # Of the whole model. With serial correlation, only the slope has a test.
    f: Fraction | None


def p_value(t: Fraction, df: Df | None, alternative: str) -> float:
    both_tails = t_tails(t, df)
    if alternative == "two-sided":
        return both_tails
    is_on_that_side = t > 0 if alternative == "greater" else t < 0
    return both_tails / 2 if is_on_that_side else 1 - both_tails / 2


def estimate_parameters(
    fit: Fit,
    estimate: Estimate,
    confidence: Fraction,
    expected: Mapping[str, Accepted],
    alternative: str = "two-sided",
) -> Parameters:
    """`alternative` is the side of the slope's tests. Intervals always have two sides."""
    sample = fit.sample

    def parameter(name: str, unit: str, side: str = "two-sided") -> Parameter:
        found = estimate.coefficient(name, confidence, unit)
        against_zero = (
            Test(Fraction(0), found.value / found.se, estimate.df, side) if found.se else None
        )
        against = None
        if name in expected:
            test = _by_ranks if estimate.ranks else _by_error
            against = test(name, found, expected[name], estimate, fit.is_only_rounding, side)
        return Parameter(**vars(found), against_zero=against_zero, against_expected=against)

    chi_squared_p = None
    if fit.chi_squared is not None and fit.df:
        chi_squared_p = chi_squared_tail(fit.chi_squared, fit.df)
    slope = parameter(SLOPE, sample.slope_unit, alternative)
    return Parameters(
        confidence,
        slope,
        parameter(INTERCEPT, sample.y_variable.unit),
        estimate.x_intercept(confidence, sample.x_variable.unit),
        chi_squared_p,
        fit.f if estimate is fit.estimate else slope.t and slope.t**2,
    )


def _by_error(
    _: str, found: Quantity, expected: Accepted, source: Estimate, is_rounding: bool, side: str
) -> Test | None:
    # A line through every point has no scatter, and the rounding of floats is none either.
    is_sharp = not found.se or (source.df is not None and is_rounding)
    if found.se is None or (is_sharp and not expected.sigma):
        return None
    t = (found.value - expected.value) / sqrt(found.se**2 + expected.sigma**2)
    return Test(expected.value, t, None if is_sharp else source.df, side, expected.sigma)


def _by_ranks(
    name: str, found: Quantity, expected: Accepted, source: Estimate, is_rounding: bool, side: str
) -> Test | None:
    if not (source.ranks and found.interval) or (is_rounding and not expected.sigma):
        return None
    if (deviate := source.ranks.deviate(name, expected.value)) is None:
        return None
    z, gap = Fraction(deviate) / source.ranks.widening, found.value - expected.value
    if expected.sigma and z:
        # The standard error that would give this z, combined with the other.
        se = 0 if found.interval[0] == found.interval[1] else gap / z
        z = gap / sqrt(se**2 + expected.sigma**2)
    return Test(expected.value, z, source.df, side, expected.sigma)


@dataclass(frozen=True)
class Moments:
    mean_x: Fraction
    mean_y: Fraction
    sd_x: Fraction | None
    sd_y: Fraction | None
    covariance_xy: Fraction | None


def moments_of(fit: Fit) -> Moments:
    if fit.totals:
        values = fit.totals.values
        # The slope is the covariance over the variance of x.
        sd_x = values.get("s_x")
        variance = values.get("var_x", sd_x and sd_x**2)
        covariance = variance and values["M"] * variance
        return Moments(values["mean_x"], values["mean_y"], sd_x, values.get("s_y"), covariance)
    sample = fit.sample
    sums = Sums.of(sample.x, sample.y) if sample.is_weighted else fit.sums

    def sd(squares: Fraction) -> Fraction | None:
        return sqrt(squares / (fit.n - 1)) if fit.n > 1 else None

    centred = sums.centred
    covariance = centred.xy / (fit.n - 1) if fit.n > 1 else None
    return Moments(sums.mean_x, sums.mean_y, sd(centred.xx), sd(centred.yy), covariance)
