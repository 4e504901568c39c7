"""Whether every group slopes against the line through them all, as in Simpson's paradox."""

from collections.abc import Sequence
from fractions import Fraction

from bestline.fitting.fit import Fit
from bestline.fitting.sums import Sums
from bestline.inference.distributions import f_tail

_FEWEST_POINTS = 3
_LEVEL = 0.05


def reversal_p(fit: Fit, groups: Sequence[Sequence[int]]) -> float | None:
    """The p of the groups' common slope, or None unless they all slope against the fit.

    Each group is the indices of its points. One with too few for a slope has no say.
    """
    sample, parts, count = fit.sample, [], 0
    for indices in (each for each in groups if len(each) >= _FEWEST_POINTS):
        weights = sample.weights.take(indices) if sample.weights else None
        part = Sums.of(sample.x.take(indices), sample.y.take(indices), weights).centred
        if not part.xx:
            continue
        if part.xy * fit.slope >= 0:
            return None
        parts.append(part)
        count += len(indices)
    if len(parts) < 2 or 2 * count <= fit.n:
        return None
    within = _slope_p(parts, count)
    # Where neither slope can be told from zero, their signs are chance.
    return within if min(within, _slope_p([fit.sums.centred], fit.n)) < _LEVEL else None


def _slope_p(parts: Sequence[Sums], count: int) -> float:
    """Of the slope of parallel lines through these."""
    xx, xy, yy = (sum((getattr(p, s) for p in parts), Fraction(0)) for s in ("xx", "xy", "yy"))
    explained, df = xy * xy / xx, count - len(parts) - 1
    return f_tail(explained * df / (yy - explained), 1, df) if yy > explained else 0.0
