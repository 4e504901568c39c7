"""What the numerical core is given: exact columns, and options that are already numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bestline.errors import InputError
from bestline.exact import Column
from bestline.expressions.expression import Expression
from bestline.fitting.transforms import IDENTITY, Transform


@dataclass(frozen=True)
class Data:
    x: Column
    y: Column
    sigma_x: Column | None = None
    sigma_y: Column | None = None
    weights: Column | None = None
    # Where every y has one uncertainty, a new reading has it too.
    common_sigma: Fraction | None = None

    def __len__(self) -> int:
        return len(self.x)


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
