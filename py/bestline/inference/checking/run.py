"""Run every check that the fit allows. The levels keep clean data quiet 19 times in 20."""

from dataclasses import replace

import numpy as np

from bestline.fitting.fit import Fit
from bestline.inference.checking import curves, patterns
from bestline.inference.checking.explanation import Explanation, explain
from bestline.inference.checking.outliers import can_find_outliers
from bestline.inference.checking.residuals import Residuals, f_test, residuals_of
from bestline.inference.diagnostics import Diagnostics, weights_fit_floats
from bestline.inference.distributions import chi_squared_tail
from bestline.inference.findings import Checks, Finding
from bestline.inference.precision import is_only_rounding
from bestline.inference.serial import Serial

_CHI_SQUARED_LEVEL = 0.01
_INTERCEPT_LEVEL = 0.005
_DECIDING_LEVERAGE = 0.9
_HIGH_LEVERAGE = 0.75
# The chance of so wide a gap among x values that are scattered at random.
_GAP_LEVEL = 0.005
# The checks that sort the points look at no more than about this many.
_MOST_SORTED = 20_000


def run_checks(fit: Fit, points: Diagnostics, serial: Serial | None) -> Checks:
    made: list[str] = []
    found: list[Finding | None] = []
    x = fit.sample.x
    if fit.n >= curves.MIN_POINTS - 1 and x.low < x.high and weights_fit_floats(fit):
        if not is_only_rounding(fit):
            made, found = _check_residuals(fit, residuals_of(fit, points), serial)
        found.append(_influence(fit, points))
    if fit.chi_squared is not None and fit.df:
        made.append("chi-squared")
        p = chi_squared_tail(fit.chi_squared, fit.df)
        found.append(Finding("chi-squared", p) if p < _CHI_SQUARED_LEVEL else None)
    if serial:
        made.append("serial")
        found.append(Finding("serial", serial.p) if serial.is_found else None)
    return Checks(made, [finding for finding in found if finding])


def may_name_points(points: Diagnostics) -> bool:
    """Whether a plot should wait for the checks. Among very many points, a glance can say no."""
    n = len(points.residuals)
    if n <= _MOST_SORTED or np.isnan(points.standardized).any():
        return True
    usual_extreme = np.sqrt(2 * np.log(n))
    return bool(np.abs(points.standardized).max() > usual_extreme or points.leverage.max() > 0.5)


def _check_residuals(
    fit: Fit, r: Residuals, serial: Serial | None
) -> tuple[list[str], list[Finding | None]]:
    lag1 = serial.lag1 if serial and serial.is_found else 0
    explained = explain(r, drifts=lag1 > 0)
    # The sizes of residuals are less alike than the residuals are.
    spread = patterns.uneven_spread(explained.rest, worth=(1 - lag1**2) / (1 + lag1**2))
    if spread and (explained.curve or len(explained.outliers)):
        explained = _despite_spread(
            explained, explain(patterns.evened(r, explained.rest), lag1 > 0)
        )
    shape = _shape(explained, is_series=serial is not None)
    outliers = tuple(sorted(explained.outliers.tolist()))
    found = [
        shape,
        spread if not shape or _is_slight(explained) else None,
        Finding("outlier", explained.outliers_p, outliers) if outliers else None,
        None if shape or outliers else _intercept(fit, r),
    ]
    has_bends = len(r) >= curves.MIN_POINTS and bool(((r.x > 0) & (r.x < 1)).any())
    ran = {
        "curvature": has_bends,
        "outlier": can_find_outliers(r),
        "spread": len(r) >= patterns.MIN_POINTS_FOR_SPREAD,
    }
    return [name for name in ran if ran[name]], found


def _is_slight(explained: Explanation) -> bool:
    """What is left of a strong curve is its misfit, which says nothing about the spread."""
    return explained.curve is not None and explained.curve.explained < explained.curve.sse


def _despite_spread(plain: Explanation, evened: Explanation) -> Explanation:
    """Only what is still there when the wide end counts for less."""
    if plain.curve and (evened.curve or not _is_slight(plain)):
        return replace(evened, curve=plain.curve)
    return replace(evened, curve=None)


def _shape(explained: Explanation, is_series: bool) -> Finding | None:
    if curve := explained.curve:
        return Finding("curvature", curve.p, variant=curve.shape)
    rest = explained.rest.thinned(_MOST_SORTED)
    if rest.is_rounding:
        return None
    return patterns.lack_of_fit(rest) or (None if is_series else patterns.wander(rest))


def _intercept(fit: Fit, r: Residuals) -> Finding | None:
    """Whether the points' own line misses the intercept that was fixed."""
    if not fit.is_fixed or not fit.sse or fit.n < curves.MIN_POINTS:
        return None
    centred = fit.sums.centred
    share = float((centred.yy - centred.xy**2 / centred.xx) / fit.sse)
    p = f_test(1 - share, 1, share, r.df)
    return Finding("intercept", p) if p < _INTERCEPT_LEVEL else None


def _influence(fit: Fit, points: Diagnostics) -> Finding | None:
    """A point whose x is far from all the rest, and which the fit leans on."""
    if fit.n < curves.MIN_POINTS or not np.isfinite(points.leverage).all():
        return None
    index = int(points.leverage.argmax())
    leverage, distance = points.leverage[index], points.cooks_distance[index]
    if not (leverage > _DECIDING_LEVERAGE or (leverage > _HIGH_LEVERAGE and distance > 1)):
        return None
    share = float(np.ptp(np.delete(points.position, index)) / np.ptp(points.position))
    is_far = share < 0.5 and 2 * share ** (fit.n - 2) < _GAP_LEVEL
    return Finding("influence", indices=(index,)) if is_far else None
