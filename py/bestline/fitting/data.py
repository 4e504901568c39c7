"""What the numerical core is given: exact columns, and options that are already numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bestline.errors import InputError
from bestline.exact import Column
from bestline.expressions.expression import Expression
from bestline.fitting.transforms import IDENTITY, Transform


@dataclass(frozen=True)
class CommonSigma:
    """One uncertainty for every value: an amount, or a share of each."""

    size: Fraction
    is_share: bool = False

    def at(self, value: Fraction) -> Fraction:
        return self.size * abs(value) if self.is_share else self.size

    def over(self, values: Column) -> Column:
        sizes = Column([self.size.numerator] * len(values), self.size.denominator)
        return sizes.times(values.sizes()) if self.is_share else sizes


@dataclass(frozen=True)
class Data:
    x: Column
    y: Column
    sigma_x: Column | None = None
    sigma_y: Column | None = None
    weights: Column | None = None
    # Where every y has one uncertainty, a new reading has it too.
    common_sigma: CommonSigma | None = None

    def __len__(self) -> int:
        return len(self.x)

    def without_sigmas(self) -> "Data":
        return replace(self, sigma_x=None, sigma_y=None, common_sigma=None)


@dataclass(frozen=True)
class FitOptions:
    method: str = "least-squares"
    intercept: Fraction | None = None
    # 'absolute' or 'relative'
    sigma_kind: str | None = None
    # Each point's weight, from its x and y after any transform.
    weight_rule: Expression | None = None
    variance_ratio: Fraction | None = None
    x_transform: Transform = IDENTITY
    y_transform: Transform = IDENTITY


class PointsError(InputError):
    """Some points cannot be fitted. Whoever knows where they came from can name them better."""

    def __init__(self, problem: str, indices: Sequence[int]) -> None:
        super().__init__(f"At point {indices[0] + 1}, {problem}.")
        self.problem = problem
        self.indices = indices


class TooFewPointsError(InputError):
    def __init__(self, count: int) -> None:
        found = "is only one" if count else "are none"
        super().__init__(f"A line needs at least two points, and there {found}.")
