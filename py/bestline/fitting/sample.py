"""The data as it is fitted: transformed and weighted."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bestline.errors import InputError
from bestline.exact import Column
from bestline.expressions.arithmetic import DomainError
from bestline.expressions.expression import Expression
from bestline.fitting.data import Data, FitOptions, PointsError
from bestline.fitting.method import Method
from bestline.fitting.transforms import Transform

# Past this many points, a method may do in floats what it would do in Decimal.
LONG_SAMPLE = 20_000


@dataclass(frozen=True)
class Sample:
    data: Data
    options: FitOptions
    method: Method
    x: Column
    y: Column
    x_variance: Column | None
    y_variance: Column | None
    # None where they depend on the line, as with an uncertainty in x.
    weights: Column | None

    @classmethod
    def of(cls, data: Data, options: FitOptions, method: Method) -> "Sample":
        x = _transformed(data.x, options.x_transform, "x")
        y = _transformed(data.y, options.y_transform, "y")
        y_variance = _variance(data.sigma_y, data.y, options.y_transform, "y")
        x_variance = _variance(data.sigma_x, data.x, options.x_transform, "x")
        if options.variance_ratio is not None and options.variance_ratio <= 0:
            raise InputError("The variance ratio must be greater than zero.")
        weights = _weights(data, options, x, y, y_variance) if x_variance is None else None
        return cls(data, options, method, x, y, x_variance, y_variance, weights)

    def __len__(self) -> int:
        return len(self.x)

    @property
    def x_transform(self) -> Transform:
        return self.options.x_transform

    @property
    def y_transform(self) -> Transform:
        return self.options.y_transform

    @property
    def fixed_intercept(self) -> Fraction | None:
        return self.options.intercept

    @property
    def variance_ratio(self) -> Fraction:
        return self.options.variance_ratio or Fraction(1)

    @property
    def absolute(self) -> bool:
        """The uncertainties are taken as given, and not rescaled by the scatter."""
        return self.y_variance is not None and self.options.sigma_kind != "relative"

    @property
    def is_least_squares(self) -> bool:
        return self.method.is_least_squares

    @property
    def is_weighted(self) -> bool:
        return self.weights is not None or self.y_variance is not None

    @property
    def is_ordinary(self) -> bool:
        return self.is_least_squares and not self.is_weighted

    @property
    def is_transformed(self) -> bool:
        return not (self.x_transform.is_identity and self.y_transform.is_identity)

    @property
    def weight_label(self) -> str:
        return _weight_label(self.options)

    @property
    def rounded(self) -> bool:
        return any(column.rounded for column in (self.x, self.y, self.weights) if column)


def _require(column: Column, allows: Callable[[int], bool], problem: str) -> None:
    if indices := [i for i, value in enumerate(column.numerators) if not allows(value)]:
        raise PointsError(problem, indices)


def _transformed(column: Column, transform: Transform, axis: str) -> Column:
    try:
        return transform.apply(column)
    except DomainError as fault:
        raise PointsError(f"{axis} cannot be transformed: {fault.reason}", fault.rows) from None


def _variance(
    sigma: Column | None, values: Column, transform: Transform, axis: str
) -> Column | None:
    if sigma is None:
        return None
    _require(sigma, lambda n: n > 0, f"the uncertainty of {axis} is zero or negative")
    if transform.is_identity:
        return sigma.squared()
    problem = f"{axis} is zero, where its uncertainty cannot be carried through the transform"
    if transform.is_singular_at_zero:
        _require(values, bool, problem)
    return sigma.squared().times(transform.gain.over({"v": values}))


def _weights(
    data: Data, options: FitOptions, x: Column, y: Column, y_variance: Column | None
) -> Column | None:
    if y_variance is not None:
        return y_variance.reciprocal()
    if rule := options.weight_rule:
        variances = rule.reciprocal().over({"x": x, "y": y})
        problem = f"the weight {_weight_label(options)} is negative or divides by zero"
        _require(variances, lambda n: n > 0, problem)
        return variances.reciprocal()
    if data.weights is not None:
        _require(data.weights, lambda n: n > 0, "the weight is zero or negative")
    return data.weights


def _weight_label(options: FitOptions) -> str:
    """The rule as it is applied, which is after any transform: 1/ln y."""
    x = options.x_transform.forward.substitute(v=Expression.parse("x"))
    y = options.y_transform.forward.substitute(v=Expression.parse("y"))
    return options.weight_rule.substitute(x=x, y=y).text() if options.weight_rule else ""
