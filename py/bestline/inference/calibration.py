"""Detection limits, and the standards read back off their own line."""

from dataclasses import dataclass
from fractions import Fraction

from bestline.errors import InputError
from bestline.exact import sqrt
from bestline.fitting.fit import Fit
from bestline.inference.distributions import t_critical

_DIN_ALPHA = Fraction(1, 100)


@dataclass(frozen=True)
class Limits:
    lod: Fraction | None = None
    loq: Fraction | None = None
    din_decision: Fraction | None = None
    din_detection: Fraction | None = None
    din_quantitation: Fraction | None = None


@dataclass(frozen=True)
class Standard:
    x: Fraction
    back_calculated: Fraction | None
    recovery_percent: Fraction | None


def detection_limits(fit: Fit) -> Limits:
    if not fit.sample.is_ordinary or fit.is_fixed or fit.sample.is_transformed:
        raise InputError(
            "Detection limits are defined only for the ordinary fit: no weights, transforms or "
            "fixed intercept."
        )
    if fit.residual_sd is None or not fit.slope:
        return Limits()
    noise, mean_x, sxx = fit.residual_sd / abs(fit.slope), fit.sums.mean_x, fit.sums.centred.xx
    at_blank = 1 + Fraction(1, fit.n) + mean_x**2 / sxx
    decision = t_critical(1 - 2 * _DIN_ALPHA, fit.df) * noise * sqrt(at_blank)
    # x = 3 × its own half-width is a quadratic in x. This is its smaller positive root.
    k = (3 * t_critical(1 - _DIN_ALPHA, fit.df) * noise) ** 2
    half_linear = k * mean_x / sxx
    discriminant = half_linear**2 + (1 - k / sxx) * k * at_blank
    quantitation = None if k else Fraction(0)
    if k and discriminant >= 0 and (bottom := half_linear + sqrt(discriminant)) > 0:
        quantitation = k * at_blank / bottom
    return Limits(Fraction(33, 10) * noise, 10 * noise, decision, 2 * decision, quantitation)


def back_calculate(fit: Fit, index: int) -> Standard:
    sample = fit.sample
    x, found = sample.data.x[index], None
    if fit.slope:
        on_line = (sample.y[index] - fit.intercept) / fit.slope
        found = sample.x_transform.restore(on_line, sample.data.x)
    recovery = 100 * found / x if found is not None and x else None
    return Standard(x, found, recovery)
