"""Look for the troubles that a straight line hides.

The tests' levels add up to 0.06, so that clean data passes in silence over nine times in ten.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bestline.arrays import Floats
from bestline.fitting.fit import Fit
from bestline.inference.diagnostics import ROUNDING, Diagnostics, has_leverage
from bestline.inference.distributions import f_tail
from bestline.inference.findings import Finding

MIN_POINTS = 5
_CURVE_LEVEL = 0.0125
_LACK_OF_FIT_LEVEL = 0.01
_OUTLIER_LEVEL = 0.02
_SPREAD_LEVEL = 0.0175
_MIN_POINTS_FOR_SPREAD = 8
_DECIDING_LEVERAGE = 0.9
_HIGH_LEVERAGE = 0.75


@dataclass(frozen=True)
class _Residuals:
    """A weighted fit's residuals, in floats."""

    x: Floats
    e: Floats
    w: Floats
    is_fixed: bool

    @property
    def df(self) -> int:
        return len(self.x) - (1 if self.is_fixed else 2)

    def dot(self, a: Floats, b: Floats) -> float:
        return float((self.w * a * b).sum())

    def off_line(self, values: Floats) -> Floats:
        """What is left of the values after their own best line."""
        x = self.x
        if not self.is_fixed:
            x, values = (a - np.average(a, weights=self.w) for a in (x, values))
        spread = self.dot(x, x)
        return values - x * (self.dot(x, values) / spread) if spread else values

    def without(self, index: int) -> "_Residuals":
        x, e, w = (np.delete(a, index) for a in (self.x, self.e, self.w))
        return _Residuals(x, _Residuals(x, e, w, self.is_fixed).off_line(e), w, self.is_fixed)


def can_check(fit: Fit) -> bool:
    return has_leverage(fit) and fit.n >= MIN_POINTS


def run_checks(fit: Fit, points: Diagnostics) -> list[Finding]:
    if not can_check(fit):
        return []
    influence = _influence(points)
    if not fit.sse:
        return [influence] if influence else []
    residuals = _Residuals(points.position, points.residuals, points.weights, fit.is_fixed)
    curve, outlier = _curvature(residuals), _outlier(fit, points)
    # A stray end point looks like a curve, and a curve's end like a stray point. The better
    # explanation wins, and the other tests go on without a point that explains the trouble.
    if outlier and curve and (curve.p or 0) * fit.n < (outlier.p or 0):
        outlier = None
    if outlier:
        whole, residuals = (
            residuals.dot(residuals.e, residuals.e),
            residuals.without(outlier.indices[0]),
        )
        if residuals.dot(residuals.e, residuals.e) <= ROUNDING * whole:
            return [finding for finding in (outlier, influence) if finding]
        curve = _curvature(residuals)
    shape = curve or _lack_of_fit(residuals) or _spread(residuals)
    return [finding for finding in (shape, outlier, influence) if finding]


def _test(explained: float, df1: int, rest: float, df2: int) -> float:
    if rest <= ROUNDING * explained:
        return 0.0
    return f_tail(Fraction(explained / df1 / (rest / df2)), df1, df2)


def _curvature(r: _Residuals) -> Finding | None:
    """Whether a term in x² would explain the residuals."""
    bend = r.off_line(r.x**2)
    size = r.dot(bend, bend)
    if r.df < 2 or size <= ROUNDING * r.dot(r.x**2, r.x**2):
        return None
    explained = r.dot(bend, r.e) ** 2 / size
    p = _test(explained, 1, r.dot(r.e, r.e) - explained, r.df - 1)
    return Finding("curvature", p) if p < _CURVE_LEVEL else None


def _lack_of_fit(r: _Residuals) -> Finding | None:
    """Whether replicates agree with each other better than they agree with the line."""
    order = np.argsort(r.x)
    x, e, w = r.x[order], r.e[order], r.w[order]
    group = np.cumsum(np.append(False, x[1:] != x[:-1]))
    pure_df = len(x) - 1 - int(group[-1])
    if pure_df < 2 or r.df <= pure_df:
        return None
    within = e - (np.bincount(group, w * e) / np.bincount(group, w))[group]
    pure, whole = float((w * within * within).sum()), r.dot(r.e, r.e)
    # Identical repeats are copied rows or coarse rounding, and no measure of the scatter.
    if pure <= ROUNDING * whole:
        return None
    p = _test(whole - pure, r.df - pure_df, pure, pure_df)
    return Finding("lack-of-fit", p) if p < _LACK_OF_FIT_LEVEL else None


def _outlier(fit: Fit, points: Diagnostics) -> Finding | None:
    """The largest studentized residual, allowing for having looked at all n (Bonferroni)."""
    sizes = np.nan_to_num(np.abs(points.studentized), posinf=1e100)
    index = int(sizes.argmax())
    p = fit.n * f_tail(Fraction(sizes[index]) ** 2, 1, fit.df - 1)
    return Finding("outlier", p, (index,)) if p < _OUTLIER_LEVEL else None


def _influence(points: Diagnostics) -> Finding | None:
    index = int(points.leverage.argmax())
    leverage, distance = points.leverage[index], points.cooks_distance[index]
    decides = leverage > _DECIDING_LEVERAGE or (leverage > _HIGH_LEVERAGE and distance > 1)
    return Finding("influence", indices=(index,)) if decides else None


def _spread(r: _Residuals) -> Finding | None:
    """Glejser's test: whether the size of the residuals has a trend in x."""
    if len(r.x) < _MIN_POINTS_FOR_SPREAD:
        return None
    x, sizes = r.x - r.x.mean(), np.abs(r.e) * np.sqrt(r.w)
    level = float((sizes * sizes).sum())
    sizes -= sizes.mean()
    trend, whole, width = (float((a * b).sum()) for a, b in ((x, sizes), (sizes, sizes), (x, x)))
    if not width or whole <= ROUNDING * level:
        return None
    explained = trend**2 / width
    p = _test(explained, 1, whole - explained, len(x) - 2)
    kind = "spread-grows" if trend > 0 else "spread-shrinks"
    return Finding(kind, p) if p < _SPREAD_LEVEL else None
