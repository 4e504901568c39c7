"""A point, or a pair of them, whose x is far from all the rest, and which the fit leans on."""

import numpy as np

from bestline.fitting.fit import Fit
from bestline.inference.checking.residuals import Residuals
from bestline.inference.diagnostics import Diagnostics, has_leverage
from bestline.inference.findings import Finding

_MIN_POINTS, _MIN_POINTS_FOR_PAIR = 5, 8
_DECIDING_LEVERAGE = 0.9
_HIGH_LEVERAGE = 0.75
# The chance of so wide a gap among x values that are scattered at random.
_GAP_LEVEL = 0.005
# The gap before a pair is this share of the range of x, which no series of dilutions leaves.
_GAP_OF_PAIR = 0.8


def influence(fit: Fit, points: Diagnostics, r: Residuals) -> Finding | None:
    if fit.n < _MIN_POINTS or not r.spread_of_x:
        return None
    leverage = points.leverage
    if not has_leverage(fit):
        leverage = r.w / r.w.sum() + r.w * r.centred_x**2 / r.spread_of_x
    first = int(leverage.argmax())
    share = float(np.ptp(np.delete(r.x, first)))
    # A method that works on ranks leans on one point only if the others have no slope at all.
    if share and not fit.sample.method.gives_standard_errors:
        return None
    h, distance = leverage[first], points.cooks_distance[first]
    decides = h > _DECIDING_LEVERAGE or (h > _HIGH_LEVERAGE and distance > 1)
    if decides and share < 0.5 and 2 * share ** (fit.n - 2) < _GAP_LEVEL:
        return Finding("influence", indices=(first,))
    pair = sorted([first, int(np.where(np.arange(fit.n) == first, -1, leverage).argmax())])
    if fit.n < _MIN_POINTS_FOR_PAIR or leverage[pair].sum() < _DECIDING_LEVERAGE:
        return None
    others = np.delete(r.x, pair)
    gap = max(r.x[pair].min() - others.max(), others.min() - r.x[pair].max())
    # Replicates at two levels are a design, and no accident.
    is_far = gap > _GAP_OF_PAIR and np.ptp(others) > 0
    return Finding("influence", indices=tuple(pair)) if is_far else None
