"""Patterns in the residuals other than a simple curve: lack of fit, wander and uneven spread."""

from dataclasses import replace

import numpy as np

from bestline.arrays import Floats
from bestline.inference.checking.residuals import Residuals, f_test
from bestline.inference.diagnostics import ROUNDING
from bestline.inference.findings import Finding
from bestline.inference.serial import lag1_tail

MIN_POINTS_FOR_SPREAD = 8
_MIN_POINTS_FOR_WANDER = 12
_LACK_OF_FIT_LEVEL = 0.008
_WANDER_LEVEL = 0.002
_SPREAD_LEVEL = 0.005
# No smaller F reaches that level, however many points there are.
_LEAST_F = 7
_SLIGHTEST_WANDER = 0.1
# The least spread that a trend in it is taken to reach, as a share of the mean.
_NARROWEST = 0.25


def lack_of_fit(r: Residuals) -> Finding | None:
    """Whether replicates agree with each other better than they agree with the line."""
    x, e, w = r.x[r.order], r.e[r.order], r.w[r.order]
    group = np.cumsum(np.append(False, x[1:] != x[:-1]))
    pure_df = len(x) - 1 - int(group[-1])
    if pure_df < 2 or r.df <= pure_df:
        return None
    within = e - (np.bincount(group, w * e) / np.bincount(group, w))[group]
    pure = float((w * within * within).sum())
    # Identical repeats are copied rows or coarse rounding, and no measure of the scatter.
    if pure <= ROUNDING * r.sse:
        return None
    p = f_test(r.sse - pure, r.df - pure_df, pure, pure_df)
    return Finding("lack-of-fit", p) if p < _LACK_OF_FIT_LEVEL else None


def wander(r: Residuals, level: float = _WANDER_LEVEL) -> Finding | None:
    """Whether neighbours in x stray together, as on a wave. Repeats of an x count as one point."""
    x = r.x[r.order]
    group = np.cumsum(np.append(False, x[1:] != x[:-1]))
    w = np.bincount(group, r.w[r.order])
    e = np.bincount(group, (r.w * r.e)[r.order]) / np.sqrt(w)
    whole = float((e * e).sum())
    if len(e) < _MIN_POINTS_FOR_WANDER or whole <= ROUNDING * r.sse:
        return None
    lag1 = float((e[1:] * e[:-1]).sum()) / whole
    p = lag1_tail(lag1, len(e))
    is_found = p < level and lag1 > _SLIGHTEST_WANDER
    return Finding("curvature", p, variant="wander") if is_found else None


def uneven_spread(r: Residuals, worth: float = 1) -> Finding | None:
    """Glejser's test: a trend in the size of the residuals. Each point is worth so much of one."""
    if len(r) < MIN_POINTS_FOR_SPREAD or r.is_rounding:
        return None
    x, sizes = r.x - r.x.mean(), np.abs(r.e) * np.sqrt(r.w)
    sizes -= sizes.mean()
    trend, whole, width = (float((a * b).sum()) for a, b in ((x, sizes), (sizes, sizes), (x, x)))
    if not width or whole <= ROUNDING * r.sse:
        return None
    explained = trend**2 / width
    df = max(1, int(worth * r.df))
    if explained * df < _LEAST_F * (whole - explained):
        return None
    p = f_test(explained, 1, whole - explained, df)
    return (
        Finding("spread-grows" if trend > 0 else "spread-shrinks", p) if p < _SPREAD_LEVEL else None
    )


def evened(r: Residuals, judged_by: Residuals) -> Residuals:
    """Weighted by the trend in the spread, so that its wide end is not taken for outliers."""
    x: Floats = judged_by.x - judged_by.x.mean()
    sizes = np.abs(judged_by.e) * np.sqrt(judged_by.w)
    tilt = float((x * sizes).sum() / (x * x).sum() / sizes.mean())
    spread = np.maximum(1 + tilt * (r.x - judged_by.x.mean()), _NARROWEST)
    return replace(r, w=r.w / spread**2, variance=None).refitted()
