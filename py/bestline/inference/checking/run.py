"""Run every check that the fit allows. The levels keep clean data quiet 19 times in 20."""

from dataclasses import replace

import numpy as np

from bestline.fitting.fit import Fit
from bestline.inference.checking import curves, patterns
from bestline.inference.checking.explanation import Explanation, explain
from bestline.inference.checking.influence import influence
from bestline.inference.checking.outliers import can_find_outliers
from bestline.inference.checking.residuals import Residuals, f_test, residuals_of
from bestline.inference.diagnostics import Diagnostics, weights_fit_floats
from bestline.inference.distributions import chi_squared_tail
from bestline.inference.findings import CHI_SQUARED_LEVEL, Checks, Finding
from bestline.inference.serial import Serial

_INTERCEPT_LEVEL = 0.005
# A curve with a p above this, allowing for drift, may be only drift.
_DESPITE_DRIFT_LEVEL = 0.015
_FEWEST_DRIFTING = 12
# Where runs remain about the curve, at this level, its p must be far lower.
_RUNS_LEVEL, _BEYOND_DRIFT = 0.2, 1e-6
# Drift seldom leaves a curve under this share of what it explains.
_CLOSE = 0.03
# The checks that sort the points look at no more than about this many.
_MOST_SORTED = 20_000


def run_checks(fit: Fit, points: Diagnostics, serial: Serial | None, is_time: bool) -> Checks:
    made: list[str] = []
    found: list[Finding | None] = []
    x, is_rounding = fit.sample.x, fit.is_only_rounding
    if fit.n >= curves.MIN_POINTS - 1 and x.low < x.high and weights_fit_floats(fit):
        r = residuals_of(fit, points)
        if not is_rounding:
            made, found = _check_residuals(fit, r, serial, is_time)
            is_rounding = r.is_rounding
        found.append(influence(fit, points, r))
    if fit.chi_squared is not None and fit.df:
        made.append("chi-squared")
        p = chi_squared_tail(fit.chi_squared, fit.df)
        found.append(Finding("chi-squared", p) if p < CHI_SQUARED_LEVEL else None)
    if serial:
        made.append("serial")
        found.append(Finding("serial", serial.p) if serial.is_found else None)
    return Checks(made, [finding for finding in found if finding], is_rounding)


def may_name_points(points: Diagnostics) -> bool:
    """Whether a plot should wait for the checks. Among very many points, a glance can say no."""
    n = len(points.residuals)
    if n <= _MOST_SORTED or np.isnan(points.standardized).any():
        return True
    usual_extreme = np.sqrt(2 * np.log(n))
    return bool(np.abs(points.standardized).max() > usual_extreme or points.leverage.max() > 0.5)


def _check_residuals(
    fit: Fit, r: Residuals, serial: Serial | None, is_time: bool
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
    if shape and _may_be_drift(explained, r, is_time):
        shape = replace(shape, variant="drift")
    outliers = tuple(sorted(explained.outliers.tolist()))
    place = "end" if explained.may_be_curve else ""
    found = [
        shape,
        spread if not shape or _is_slight(explained) else None,
        Finding("outlier", explained.outliers_p, outliers, place) if outliers else None,
        None if shape or outliers else _intercept(fit, r),
    ]
    has_bends = len(r) >= curves.MIN_POINTS and bool(((r.x > 0) & (r.x < 1)).any())
    ran = {
        "curvature": has_bends,
        "outlier": can_find_outliers(r),
        "spread": len(r) >= patterns.MIN_POINTS_FOR_SPREAD,
    }
    return [name for name in ran if ran[name] and not r.is_rounding], found


def _may_be_drift(explained: Explanation, r: Residuals, is_time: bool) -> bool:
    """A random walk has a shape too, but a rough one, from which its points stray in runs."""
    curve = explained.curve
    if curve is None or len(r) < _FEWEST_DRIFTING or curve.sse < _CLOSE * curve.explained:
        return False
    if not (is_time or _is_slight(explained)):
        return False
    p = curves.p_despite_drift(curve, r)
    # An S is flexible enough to take up a short walk's runs.
    is_s = is_time and curve.shape != "bend"
    if is_s or patterns.wander(explained.rest.thinned(_MOST_SORTED), _RUNS_LEVEL):
        return p > _BEYOND_DRIFT
    return is_time and p > _DESPITE_DRIFT_LEVEL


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
