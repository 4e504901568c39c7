"""Intervals and tests for the slope, the intercept and the line as a whole."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Protocol

from bestline.exact import sqrt
from bestline.fitting.fit import Fit
from bestline.inference.distributions import Df, chi_squared_tail, t_critical, t_tails
from bestline.inference.serial import Serial

Interval = tuple[Fraction, Fraction]


class Expected(Protocol):
    """A value to test against, and its own standard uncertainty."""

    @property
    def value(self) -> Fraction: ...

    @property
    def sigma(self) -> Fraction: ...


@dataclass(frozen=True)
class Comparison:
    """A test of an estimate against a value."""

    expected: Fraction
    t: Fraction
    p: float
    # What the test looks for: "two-sided", "greater" or "less".
    alternative: str = "two-sided"
    sigma: Fraction = Fraction(0)
    # Whether t is judged by the normal distribution, and so is called z.
    is_normal: bool = False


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
    # For a time series, the slope allowing for serial correlation, and whether that was found.
    corrected_slope: Estimate | None = None
    needs_correction: bool = False

    @property
    def trusted_slope(self) -> Estimate:
        return (
            self.corrected_slope if self.corrected_slope and self.needs_correction else self.slope
        )


def reference_df(fit: Fit) -> int | None:
    """None, for the normal distribution, where the uncertainties are known and not estimated."""
    return None if fit.sample.absolute else fit.df


def interval(fit: Fit, value: Fraction, se: Fraction, confidence: Fraction) -> Interval:
    margin = t_critical(confidence, reference_df(fit)) * se
    return value - margin, value + margin


def p_value(t: Fraction, df: Df | None, alternative: str) -> float:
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
    expected_slope: Expected | None = None,
    expected_intercept: Expected | None = None,
    alternative: str = "two-sided",
    serial: Serial | None = None,
) -> Parameters:
    """`alternative` is the side of the slope's tests. Intervals always have two sides."""
    plain = _Inference(fit, confidence, reference_df(fit), alternative)
    slope = plain.slope(expected_slope)
    two_sided = _Inference(fit, confidence, plain.df)
    intercept = two_sided.estimate(fit.intercept, fit.intercept_se, expected_intercept)
    chi_squared_p = None
    if fit.chi_squared is not None and fit.df:
        chi_squared_p = chi_squared_tail(fit.chi_squared, fit.df)
    corrected = Estimate(fit.slope) if serial else None
    if serial and serial.effective_df and serial.widening:
        df = Decimal(serial.effective_df)
        corrected = _Inference(fit, confidence, df, alternative, serial.widening).slope(
            expected_slope
        )
    crossing, is_found = _x_intercept(fit, confidence), bool(serial and serial.is_found)
    return Parameters(confidence, slope, intercept, crossing, chi_squared_p, corrected, is_found)


@dataclass(frozen=True)
class _Inference:
    fit: Fit
    confidence: Fraction
    df: Df | None
    alternative: str = "two-sided"
    # What the standard error is multiplied by.
    widening: Fraction = Fraction(1)

    def slope(self, expected: Expected | None) -> Estimate:
        fit, own = self.fit, self.fit.sample.method.slope_interval
        if not (own and fit.df):
            return self.estimate(fit.slope, fit.slope_se, expected)
        df = self.df if self.widening > 1 else None
        bounds = own.find(fit, float(t_critical(self.confidence, df) * self.widening))
        test = None
        if bounds and own.test and expected and (expected.sigma or not fit.is_only_rounding):
            z, gap = (
                Fraction(own.test(fit, expected.value)) / self.widening,
                fit.slope - expected.value,
            )
            if expected.sigma and z:
                # The standard error that would give this z, combined with the other.
                z = gap / sqrt((0 if bounds[0] == bounds[1] else gap / z) ** 2 + expected.sigma**2)
            test = self._comparison(z, df, expected.value, expected.sigma)
        return Estimate(fit.slope, interval=bounds, against_expected=test)

    def estimate(self, value: Fraction, se: Fraction | None, expected: Expected | None) -> Estimate:
        if se is None:
            return Estimate(value)
        se *= self.widening
        margin = t_critical(self.confidence, self.df) * se
        against_zero = self._comparison(value / se, self.df, Fraction(0)) if se else None
        # A line through every point has no scatter, and the rounding of floats is none either.
        is_sharp = not se or (self.df is not None and self.fit.is_only_rounding)
        test = None
        if expected and (expected.sigma or not is_sharp):
            t = (value - expected.value) / sqrt(se**2 + expected.sigma**2)
            test = self._comparison(
                t, None if is_sharp else self.df, expected.value, expected.sigma
            )
        return Estimate(value, se, (value - margin, value + margin), against_zero, test)

    def _comparison(
        self, t: Fraction, df: Df | None, value: Fraction, sigma: Fraction = Fraction(0)
    ) -> Comparison:
        p = p_value(t, df, self.alternative)
        return Comparison(value, t, p, self.alternative, sigma, is_normal=df is None)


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
