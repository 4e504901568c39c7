"""Points that are worth a look, significant or not, and the line without them."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from fractions import Fraction

import numpy as np

from bestline.errors import InputError
from bestline.fitting.fit import Fit
from bestline.fitting.sums import Sums
from bestline.inference.checking.residuals import ROUNDING_REACH, residuals_of
from bestline.inference.diagnostics import ROUNDING, Diagnostics, weights_fit_floats

FAR = 3
_MIN_POINTS = 4
# Without the point, the slope moves by two standard errors, or by one and this share of itself.
_GREAT_CHANGE = 0.1
# Only least squares can take a point out without starting again.
_MOST_REFITTED = 2_000


@dataclass(frozen=True)
class Notable:
    index: int
    is_far: bool
    moves_slope: bool


def notable_points(fit: Fit, points: Diagnostics) -> list[Notable]:
    """The most notable first."""
    x = fit.sample.x
    if (
        fit.n < _MIN_POINTS
        or x.low == x.high
        or fit.is_only_rounding
        or not weights_fit_floats(fit)
    ):
        return []
    r = residuals_of(fit, points)
    width, df = x.high - x.low, fit.df
    across, e = (r.x + r.offset, points.residuals) if fit.is_fixed else (r.centred_x, r.e)
    spread, sse = float((r.w * across**2).sum()), float((r.w * e * e).sum())
    free = 1 - r.w * across**2 / spread - (0 if fit.is_fixed else r.w / r.w.sum())
    # How far each point is from the line through the others.
    miss = e / np.where(free > ROUNDING, free, np.inf)
    own = r.w * e * miss
    scatter = np.maximum(sse - own, ROUNDING * sse + 1e-300) / (df - 1)
    # Error bars that the other points bear out are a second measure.
    bars = np.where(r.bars_can_judge(np.inf, scatter * (df - 1), df - 1), r.variance or 0, np.inf)
    size = np.sqrt(own / np.minimum(scatter, bars))
    is_far = size > FAR
    shift = np.abs(r.w * across * miss) / spread
    se, slope = (
        (sse / df / spread) ** 0.5,
        float(min(abs(fit.slope) * width / points.residual_unit, Fraction(10**100))),
    )
    moves = (shift > 2 * se) | ((shift > se) & (shift > _GREAT_CHANGE * slope))
    # A method without standard errors works on ranks, which one point hardly moves.
    moves &= fit.sample.method.gives_standard_errors
    found = np.flatnonzero((is_far | moves) & (np.abs(miss) > ROUNDING_REACH * r.grain))
    ranked = found[np.argsort(-size[found], kind="stable")].tolist()
    return [Notable(index, bool(is_far[index]), bool(moves[index])) for index in ranked]


def line_without(fit: Fit, indices: Sequence[int]) -> tuple[Fraction, Fraction] | None:
    """The slope and the intercept. None if the other points have no line, or it would be slow."""
    sample = fit.sample
    if sample.is_least_squares:
        weights = sample.weights.take(indices) if sample.weights else None
        gone = Sums.of(sample.x.take(indices), sample.y.take(indices), weights)
        sums = Sums(
            *(whole - part for whole, part in zip(astuple(fit.sums), astuple(gone), strict=True))
        )
    elif fit.n <= _MOST_REFITTED:
        kept = sorted(set(range(fit.n)).difference(indices))
        columns = {name: getattr(sample, name) for name in ("x", "y", "x_variance", "y_variance")}
        sample = replace(
            sample, **{k: column.take(kept) for k, column in columns.items() if column}
        )
        sums = Sums.of(sample.x, sample.y)
    else:
        return None
    if not sums.w or not (fit.is_fixed or sums.centred.xx):
        return None
    try:
        other = sample.method.fit(sample, sums)
    except InputError:
        return None
    return other.slope, other.intercept
