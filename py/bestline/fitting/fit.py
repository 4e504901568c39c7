"""What every method returns, and the checks that come before any of them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import TYPE_CHECKING

from bestline.errors import InputError
from bestline.exact import Column, sqrt
from bestline.fitting.data import TooFewPointsError
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums
from bestline.progress import announce

if TYPE_CHECKING:
    from bestline.fitting.totals import Totals

# A float holds this many digits, however many it is printed with.
FLOAT_DIGITS = 15


class VerticalLineError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "Every x is the same, so the points lie on a vertical line, which has no slope. "
            "Add a point with another x, or swap x and y."
        )


@dataclass(frozen=True)
class Covariance:
    slope: Fraction
    intercept: Fraction
    between: Fraction

    def of_line_at(self, x: Fraction) -> Fraction:
        return self.intercept + 2 * x * self.between + x * x * self.slope


@dataclass(frozen=True)
class Fit:
    """A line through a sample. What a method or the data does not define is None."""

    sample: Sample
    sums: Sums
    slope: Fraction
    intercept: Fraction
    exact: bool
    df: int
    covariance: Covariance | None = None
    # Weighted, where the fit is.
    sse: Fraction | None = None
    # The sum of squares that R² compares the SSE with.
    total: Fraction | None = None
    chi_squared: Fraction | None = None
    # What was given in place of points.
    totals: "Totals | None" = None

    @property
    def n(self) -> int:
        return len(self.sample)

    @property
    def is_fixed(self) -> bool:
        return self.sample.fixed_intercept is not None

    def at(self, x: Fraction) -> Fraction:
        return self.slope * x + self.intercept

    def residuals(self) -> Column:
        x, y = self.sample.x, self.sample.y
        if self.sse == 0:
            return Column([0] * self.n)
        step = self.slope / x.denominator
        common = lcm(y.denominator, step.denominator, self.intercept.denominator)
        of_y, of_x = common // y.denominator, int(step * common)
        constant = int(self.intercept * common)
        pairs = zip(x.numerators, y.numerators, strict=True)
        return Column([b * of_y - a * of_x - constant for a, b in pairs], common)

    @cached_property
    def is_only_rounding(self) -> bool:
        """Whether the points leave the line by no more than the error of arithmetic in floats."""
        if self.totals or self.sse == 0:
            return self.sse == 0
        x, y = self.sample.x, self.sample.y
        size = max(-y.low, y.high) + abs(self.slope) * max(-x.low, x.high)
        height = y.high - y.low
        error = max(height / 10**12, min(height / 10**6, 5 * size / 10**FLOAT_DIGITS))
        return self.sums.squared_error(self.slope, self.intercept) <= self.sums.w * error**2

    @property
    def residual_variance(self) -> Fraction | None:
        return self.sse / self.df if self.sse is not None and self.df else None

    @property
    def residual_sd(self) -> Fraction | None:
        return None if self.residual_variance is None else sqrt(self.residual_variance)

    @property
    def slope_se(self) -> Fraction | None:
        return sqrt(self.covariance.slope) if self.covariance else None

    @property
    def intercept_se(self) -> Fraction | None:
        return sqrt(self.covariance.intercept) if self.covariance and not self.is_fixed else None

    @property
    def r_squared(self) -> Fraction | None:
        return 1 - self.sse / self.total if self.sse is not None and self.total else None

    @property
    def adjusted_r_squared(self) -> Fraction | None:
        if self.r_squared is None or not self.df:
            return None
        return 1 - (1 - self.r_squared) * (self.df + 1) / self.df

    @property
    def r(self) -> Fraction | None:
        centred = self.sums.centred
        if self.is_fixed or not centred.yy:
            return None
        size = sqrt(centred.xy**2 / (centred.xx * centred.yy))
        return size if centred.xy >= 0 else -size

    @property
    def f(self) -> Fraction | None:
        if self.sample.absolute or not self.residual_variance:
            return None
        return ((self.total or 0) - (self.sse or 0)) / self.residual_variance


def fit_sample(sample: Sample) -> Fit:
    is_free = sample.fixed_intercept is None
    if len(sample) < (2 if is_free else 1):
        raise TooFewPointsError(len(sample))
    announce("Fitting", len(sample))
    sums = Sums.of(sample.x, sample.y, sample.weights)
    if is_free and not sums.centred.xx:
        raise VerticalLineError
    return sample.method.fit(sample, sums)
