"""Intervals and tests for the slope, the intercept and the line as a whole."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bestline.exact import sqrt
from bestline.fitting.fit import Fit
from bestline.inference.distributions import chi_squared_tail, t_critical, t_tails

Interval = tuple[Fraction, Fraction]


@dataclass(frozen=True)
class Comparison:
    """A test of an estimate against a value."""

    expected: Fraction
    t: Fraction
    p: float
    # What the test looks for: "two-sided", "greater" or "less".
    alternative: str = "two-sided"


@dataclass(frozen=True)
class Estimate:
    value: Fraction
    se: Fraction | None = None
    interval: Interval | None = None
    against_zero: Comparison | None = None
    against_expected: Comparison | None = None

    @property
    def t(self) -> Fraction | None:
        return self.against_zero.t if self.against_zero else None

    @property
    def p(self) -> float | None:
        return self.against_zero.p if self.against_zero else None


@dataclass(frozen=True)
class Parameters:
    confidence: Fraction
    slope: Estimate
    intercept: Estimate
    x_intercept: Estimate | None
    chi_squared_p: float | None


def reference_df(fit: Fit) -> int | None:
    """None, for the normal distribution, where the uncertainties are known and not estimated."""
    return None if fit.sample.absolute else fit.df


def interval(fit: Fit, value: Fraction, se: Fraction, confidence: Fraction) -> Interval:
    margin = t_critical(confidence, reference_df(fit)) * se
    return value - margin, value + margin


def p_value(t: Fraction, df: int | None, alternative: str) -> float:
    both_tails = t_tails(t, df)
    if alternative == "two-sided":
        return both_tails
    is_on_that_side = t > 0 if alternative == "greater" else t < 0
    return both_tails / 2 if is_on_that_side else 1 - both_tails / 2


def can_invert(fit: Fit, confidence: Fraction) -> bool:
    """If the slope's interval holds zero, no bounded interval holds an x read off the line."""
    se = fit.slope_se
    return se is None or abs(fit.slope) > t_critical(confidence, reference_df(fit)) * se


def estimate_parameters(
    fit: Fit,
    confidence: Fraction,
    expected_slope: Fraction | None = None,
    expected_intercept: Fraction | None = None,
    alternative: str = "two-sided",
) -> Parameters:
    """`alternative` is the side of the slope's tests. Intervals always have two sides."""
    slope = _estimate(fit, fit.slope, fit.slope_se, confidence, expected_slope, alternative)
    intercept = _estimate(fit, fit.intercept, fit.intercept_se, confidence, expected_intercept)
    if (own := fit.sample.method.slope_interval) and fit.df:
        slope = replace(slope, interval=own.find(fit, float(t_critical(confidence, None))))
    chi_squared_p = None
    if fit.chi_squared is not None and fit.df:
        chi_squared_p = chi_squared_tail(fit.chi_squared, fit.df)
    return Parameters(confidence, slope, intercept, _x_intercept(fit, confidence), chi_squared_p)


def _estimate(
    fit: Fit,
    value: Fraction,
    se: Fraction | None,
    confidence: Fraction,
    expected: Fraction | None,
    alternative: str = "two-sided",
) -> Estimate:
    if se is None:
        return Estimate(value)

    def against(other: Fraction | None) -> Comparison | None:
        if other is None or not se:
            return None
        t = (value - other) / se
        return Comparison(other, t, p_value(t, reference_df(fit), alternative), alternative)

    bounds = interval(fit, value, se, confidence)
    return Estimate(value, se, bounds, against(Fraction(0)), against(expected))


def _x_intercept(fit: Fit, confidence: Fraction) -> Estimate | None:
    if not fit.slope:
        return None
    x = -fit.intercept / fit.slope
    if fit.covariance is None:
        return Estimate(x)
    se = sqrt(fit.covariance.of_line_at(x)) / abs(fit.slope)
    return Estimate(
        x, se, interval(fit, x, se, confidence) if can_invert(fit, confidence) else None
    )
