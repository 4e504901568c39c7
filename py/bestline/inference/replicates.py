"""Readings that share an x: whether they agree with the line as well as with each other."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import repeat

from bestline.exact import Column, sqrt
from bestline.fitting.fit import Fit
from bestline.inference.comparison import NestedTest


@dataclass(frozen=True)
class LackOfFit:
    # The SSE of the readings about their own means, and its degrees of freedom.
    pure_error: Fraction
    pure_df: int
    # None where the line has as many parameters as there are values of x.
    test: NestedTest | None

    @property
    def pure_sd(self) -> Fraction:
        return sqrt(self.pure_error / self.pure_df)


def lack_of_fit(fit: Fit) -> LackOfFit | None:
    """None without least squares, or where no x is repeated."""
    sample = fit.sample
    if fit.sse is None or not sample.is_least_squares:
        return None
    weights = sample.weights.numerators if sample.weights else repeat(1)
    levels: dict[int, tuple[int, int, int]] = {}
    for x, y, w in zip(sample.x.numerators, sample.y.numerators, weights, strict=False):
        sw, sy, syy = levels.get(x, (0, 0, 0))
        levels[x] = sw + w, sy + w * y, syy + w * y * y
    pure_df = fit.n - len(levels)
    if not pure_df:
        return None
    # Levels of equal weight share a denominator. A Column rounds if the others grow too many.
    scatters = Column.of_ratios(
        [sw * syy - sy * sy for sw, sy, syy in levels.values()],
        [sw for sw, _, _ in levels.values()],
    )
    scale = sample.y.denominator**2 * (sample.weights.denominator if sample.weights else 1)
    pure = Fraction(sum(scatters.numerators), scatters.denominator * scale)
    df = fit.df - pure_df
    gain = max(fit.sse - pure, Fraction(0))
    test = NestedTest.of(gain, df, pure, pure_df, sample.absolute) if df > 0 else None
    return LackOfFit(pure, pure_df, test)
