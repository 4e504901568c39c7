"""Run every check that the fit allows. The levels keep clean data quiet 19 times in 20."""

from dataclasses import replace
from math import log, sqrt

import numpy as np

from bestline.analysis.checks import curves
from bestline.analysis.checks.explanation import Explanation, explain
from bestline.analysis.checks.findings import CHI_SQUARED_LEVEL, Checks, Finding, Statistic
from bestline.analysis.checks.influence import influence
from bestline.analysis.checks.outliers import (
    can_find_outliers,
    distances_from_rest,
    most_studentized,
    studentized,
)
from bestline.analysis.checks.residuals import Residuals, f_ratio, f_test, residuals_of
from bestline.analysis.checks.spread import (
    MIN_POINTS_FOR_SPREAD,
    Spread,
    evened,
    find_spread,
    p_without,
)
from bestline.analysis.diagnostics import ROUNDING, Diagnostics, weights_fit_floats
from bestline.analysis.timeseries import Serial, lag1_tail
from bestline.exact.columns import is_long
from bestline.exact.distributions import chi_squared_tail
from bestline.models.fit import Fit

_MIN_POINTS_FOR_WANDER = 12
_LACK_OF_FIT_LEVEL = 0.008
_WANDER_LEVEL = 0.002
_SLIGHTEST_WANDER = 0.1
# One slip at the wide end imitates a spread. Without it, the spread must still have this p to be
# the explanation, and this one to be given beside the slip.
_SURVIVES, _PLAUSIBLE = 0.1, 0.3
# In twice the log likelihood: what a curve, and each outlier, must gain over a spread to displace
# it, and how near a spread must come to be given too.
_COST_OF_CURVE, _COST_OF_OUTLIER, _MARGIN = 17, 14, 5
# A reader can see that a point is an outlier if its studentized residual is this large, or it
# is this many SDs from the line through the points that are not.
_VISIBLE, _GROSS = 2.5, 6
# Beyond so many standard errors, the other points have no scatter to speak of.
_UNMEASURABLE = 1_000


def lack_of_fit(r: Residuals) -> Finding | None:
    """Whether replicates agree with each other better than they agree with the line."""
    e, w, group = r.e[r.order], r.w[r.order], r.levels
    pure_df = len(r) - 1 - int(group[-1])
    if pure_df < 2 or r.df <= pure_df:
        return None
    within = e - (np.bincount(group, w * e) / np.bincount(group, w))[group]
    pure = float((w * within * within).sum())
    # Identical repeats are copied rows or coarse rounding, and no measure of the scatter.
    if pure <= ROUNDING * r.sse:
        return None
    parts = r.sse - pure, r.df - pure_df, pure, pure_df
    p = f_test(*parts)
    return Finding("lack-of-fit", p, statistic=f_ratio(*parts)) if p < _LACK_OF_FIT_LEVEL else None


def wander(r: Residuals, level: float = _WANDER_LEVEL) -> Finding | None:
    """Whether neighbours in x stray together, as on a wave. Repeats of an x count as one point."""
    w = np.bincount(r.levels, r.w[r.order])
    e = np.bincount(r.levels, (r.w * r.e)[r.order]) / np.sqrt(w)
    whole = float((e * e).sum())
    if len(e) < _MIN_POINTS_FOR_WANDER or whole <= ROUNDING * r.sse:
        return None
    lag1 = float((e[1:] * e[:-1]).sum()) / whole
    p = lag1_tail(lag1, len(e))
    is_found = p < level and lag1 > _SLIGHTEST_WANDER
    finding = Finding("curvature", p, variant="wander", statistic=Statistic("r₁", lag1))
    return finding if is_found else None


_INTERCEPT_LEVEL = 0.005
# A curve with a p above this, allowing for drift, may be only drift.
_DESPITE_DRIFT_LEVEL = 0.015
_FEWEST_DRIFTING = 12
# Where runs remain about the curve, at this level, its p must be far lower.
_RUNS_LEVEL, _BEYOND_DRIFT = 0.2, 1e-6
# Drift seldom leaves a curve under this share of what it explains.
_CLOSE = 0.03


def run_checks(
    fit: Fit,
    points: Diagnostics,
    serial: Serial | None,
    cycle: tuple[int, float] | None,
    is_time: bool,
) -> Checks:
    made: list[str] = []
    found: list[Finding | None] = []
    chi_squared, df, fit = fit.chi_squared, fit.df, fit.trend
    x, is_rounding = fit.sample.x, fit.is_only_rounding
    has_enough_points = fit.df >= curves.MIN_POINTS - 3 + fit.is_fixed
    if has_enough_points and x.low < x.high and weights_fit_floats(fit):
        r = residuals_of(fit, points)
        if not is_rounding:
            made, found = _check_residuals(fit, r, serial, is_time)
            is_rounding = r.is_rounding
        found.append(influence(fit, points, r))
    if chi_squared is not None and df:
        made.append("chi-squared")
        p = chi_squared_tail(chi_squared, df)
        found.append(Finding("chi-squared", p) if p < CHI_SQUARED_LEVEL else None)
    if cycle:
        found.append(Finding("season", cycle[1]))
    if serial:
        made.append("serial")
        found.append(Finding("serial", serial.p) if serial.is_found else None)
    return Checks(made, [finding for finding in found if finding], is_rounding)


def _check_residuals(
    fit: Fit, r: Residuals, serial: Serial | None, is_time: bool
) -> tuple[list[str], list[Finding | None]]:
    lag1 = serial.lag1 if serial and serial.is_found else 0
    has_rule = fit.sample.options.weight_rule is not None
    spread, explained, judged = _with_spread(r, has_rule, lag1)
    shape = _shape(explained, judged, is_series=serial is not None)
    if shape and _may_be_drift(explained, r, is_time):
        shape = replace(shape, variant="drift")
    if shape and judged is not r:
        shape = replace(shape, allows_for_spread=True)
    outliers = _outliers(explained, r, is_alternative=spread is not None and judged is r)
    intercept = None if shape or outliers else _intercept(fit, judged)
    uneven = None
    if spread and (not shape or not explained.curve or _is_slight(explained)):
        can_weight = fit.sample.is_least_squares and (has_rule or not fit.sample.is_weighted)
        kind = "spread-grows" if spread.grows else "spread-shrinks"
        p = None if is_long(len(r)) else spread.p
        remedy = spread.model if can_weight else None
        uneven = Finding(kind, p, remedy=remedy, statistic=Statistic("z", sqrt(spread.gain)))
    has_bends = len(r) >= curves.MIN_POINTS and bool(((r.x > 0) & (r.x < 1)).any())
    ran = {
        "curvature": has_bends,
        "outlier": can_find_outliers(r),
        "spread": len(r) >= MIN_POINTS_FOR_SPREAD,
    }
    made = [name for name in ran if ran[name] and not r.is_rounding]
    return made, [shape, uneven, outliers, intercept]


def _with_spread(
    r: Residuals, has_rule: bool, lag1: float
) -> tuple[Spread | None, Explanation, Residuals]:
    """Any uneven spread, what else is wrong, and the residuals that this was judged on."""
    # The sizes of residuals are less alike than the residuals are.
    worth, drifts = (1 - lag1**2) / (1 + lag1**2), lag1 > 0
    plain, spread = explain(r, drifts), find_spread(r, has_rule, worth)
    if spread is None:
        return None, plain, r
    cost = _COST_OF_CURVE * bool(plain.curve) + _COST_OF_OUTLIER * len(plain.outliers)
    gain = worth * r.df * log(r.sse / max(plain.rest.sse, ROUNDING * r.sse)) - cost
    under = evened(r, spread)
    explained = explain(under, drifts)
    if plain.curve and (gain > spread.gain or explained.curve):
        is_slight = _is_slight(plain) and explained.curve
        return (spread, explained, under) if is_slight else (None, plain, r)
    p = p_without(r, spread, most_studentized(r))
    if p < _SURVIVES and gain <= spread.gain:
        return spread, explained, under
    is_plausible = gain <= spread.gain + (_MARGIN if p < _PLAUSIBLE else -_MARGIN)
    return spread if is_plausible else None, plain, r


def _outliers(explained: Explanation, r: Residuals, is_alternative: bool) -> Finding | None:
    """A finding of those outliers that a reader can see in the fit as it stands."""
    indices = explained.outliers
    if not len(indices):
        return None
    about = explained.curve.removed_from(r, r.without(indices)) if explained.curve else r
    distances = distances_from_rest(about, indices)
    is_seen = (distances > _GROSS) | (np.abs(studentized(about)[indices]) > _VISIBLE)
    if not is_seen.any():
        return None
    variant = "spread" if is_alternative else "end" if explained.may_be_curve else ""
    named = tuple(sorted(indices[is_seen].tolist()))
    nearest = float(distances_from_rest(about, indices[is_seen], with_rounding=False).min())
    distance = nearest if nearest < _UNMEASURABLE and not explained.curve else None
    return Finding("outlier", explained.outliers_p, named, variant, distance)


def _may_be_drift(explained: Explanation, r: Residuals, is_time: bool) -> bool:
    """Whether the curve may be a random walk, whose points stray from its shape in runs."""
    curve = explained.curve
    if curve is None or len(r) < _FEWEST_DRIFTING or curve.sse < _CLOSE * curve.explained:
        return False
    if not (is_time or _is_slight(explained)):
        return False
    p = curves.p_despite_drift(curve, r)
    # An S is flexible enough to take up a short walk's runs.
    is_s = is_time and curve.shape != "bend"
    if is_s or wander(explained.rest.thinned(), _RUNS_LEVEL):
        return p > _BEYOND_DRIFT
    return is_time and p > _DESPITE_DRIFT_LEVEL


def _is_slight(explained: Explanation) -> bool:
    """Whether there is a curve that explains less than it leaves, so spread can be judged."""
    return explained.curve is not None and explained.curve.explained < explained.curve.sse


def _shape(explained: Explanation, r: Residuals, is_series: bool) -> Finding | None:
    """A finding of a curve, lack of fit or wander. It has a p only if all points were tested."""
    if curve := explained.curve:
        p = None if explained.was_hidden else curve.p
        return Finding("curvature", p, variant=curve.shape, statistic=curve.statistic)

    def pattern(points: Residuals) -> Finding | None:
        if (few := points.thinned()).is_rounding:
            return None
        found = lack_of_fit(few) or (None if is_series else wander(few))
        return replace(found, p=None) if found and is_long(len(points)) else found

    # Outliers can make a pattern by themselves, so it has to show both with and without them.
    found = pattern(explained.rest)
    return pattern(r) if found and len(explained.outliers) else found


def _intercept(fit: Fit, r: Residuals) -> Finding | None:
    """Whether the points' own line misses the intercept that was fixed."""
    if not fit.is_fixed or not fit.sse or fit.n < curves.MIN_POINTS:
        return None
    centred = fit.sums.centred
    share = float((centred.yy - centred.xy**2 / centred.xx) / fit.sse)
    parts = 1 - share, 1, share, r.df
    p = f_test(*parts)
    return Finding("intercept", p, statistic=f_ratio(*parts)) if p < _INTERCEPT_LEVEL else None
