"""The points as they are fitted: transformed, weighted, and checked against the options."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bestline.errors import InputError, name_lines
from bestline.exact import Column
from bestline.fitting.transforms import TRANSFORMS, Transform
from bestline.reading.selection.points import Points
from bestline.settings import Model

METHOD_NAMES = {
    "ordinary": "ordinary least squares",
    "weighted": "weighted least squares",
    "york": "York regression",
    "deming": "Deming regression",
    "theil-sen": "the Theil–Sen method",
}


@dataclass(frozen=True)
class Sample:
    points: Points
    method: str
    x: Column
    y: Column
    x_transform: Transform
    y_transform: Transform
    x_variance: Column | None
    y_variance: Column | None
    weights: Column | None
    # The uncertainties are taken as given, and not rescaled by the scatter.
    absolute: bool
    fixed_intercept: Fraction | None
    variance_ratio: Fraction

    def __len__(self) -> int:
        return len(self.x)

    @property
    def is_least_squares(self) -> bool:
        return self.method in ("ordinary", "weighted")

    @property
    def is_transformed(self) -> bool:
        return bool(self.x_transform.name or self.y_transform.name)

    @property
    def rounded(self) -> bool:
        return any(column.rounded for column in (self.x, self.y, self.weights) if column)


def prepare(points: Points, model: Model) -> Sample:
    method = _method(points, model)
    x_transform, y_transform = TRANSFORMS[model.x_transform], TRANSFORMS[model.y_transform]
    x = _transformed(points, points.x, x_transform, "x")
    y = _transformed(points, points.y, y_transform, "y")
    y_variance = _variance(points, points.sigma_y, points.y, y_transform, "y")
    typed = points.y_variable.plain() if y_transform.name else points.y_variable
    ratio = typed.plain().read(model.variance_ratio or "1", "The variance ratio")
    if ratio <= 0:
        raise InputError("The variance ratio must be greater than zero.")
    return Sample(
        points=points,
        method=method,
        x=x,
        y=y,
        x_transform=x_transform,
        y_transform=y_transform,
        x_variance=_variance(points, points.sigma_x, points.x, x_transform, "x"),
        y_variance=y_variance,
        weights=_weights(points, x, y, y_variance) if method == "weighted" else None,
        absolute=y_variance is not None and model.sigma_kind != "relative",
        fixed_intercept=typed.read(model.intercept, "The intercept") if model.intercept else None,
        variance_ratio=ratio,
    )


def _method(points: Points, model: Model) -> str:
    has_x, has_y = points.sigma_x is not None, points.sigma_y is not None
    weighted = points.weights is not None or points.weight_rule is not None
    other = model.method != "least-squares"
    method = model.method if other else "york" if has_x else "ordinary"
    name = METHOD_NAMES[method]
    conflicts = (
        (weighted and (has_x or has_y), "Weights and uncertainties do not go together: use one."),
        (
            other and (weighted or has_x or has_y),
            f"Weights and uncertainties do not go together with {name}.",
        ),
        (has_x and not has_y, "An uncertainty in x needs an uncertainty in y as well."),
        (
            model.intercept and method != "ordinary",
            f"A fixed intercept does not go together with {name}.",
        ),
        (
            model.variance_ratio and method != "deming",
            "A variance ratio goes only with Deming regression.",
        ),
        (
            model.sigma_kind and not has_y,
            "The sigma kind, absolute or relative, needs an uncertainty in y.",
        ),
    )
    for clash, message in conflicts:
        if clash:
            raise InputError(message)
    return "weighted" if method == "ordinary" and (weighted or has_y) else method


def _require(points: Points, column: Column, allows: Callable[[int], bool], problem: str) -> None:
    lines = [points.line(i) for i, value in enumerate(column.numerators) if not allows(value)]
    if lines:
        raise InputError(f"On {name_lines(lines)}, {problem}. Correct it, or leave the point out.")


def _transformed(points: Points, column: Column, transform: Transform, axis: str) -> Column:
    if transform.needs:
        problem = f"{axis} cannot be transformed: {transform.needs}"
        _require(points, column, transform.allows, problem)
    return transform.apply(column)


def _variance(
    points: Points, sigma: Column | None, values: Column, transform: Transform, axis: str
) -> Column | None:
    if sigma is None:
        return None
    _require(points, sigma, lambda n: n > 0, f"the uncertainty of {axis} is zero or negative")
    if not transform.name:
        return sigma.squared()
    problem = f"{axis} is zero, where its uncertainty cannot be carried through the transform"
    _require(points, values, bool, problem)
    return sigma.squared().times(transform.gain(values))


def _weights(points: Points, x: Column, y: Column, y_variance: Column | None) -> Column | None:
    if y_variance is not None:
        return y_variance.reciprocal()
    if points.weights is not None:
        _require(points, points.weights, lambda n: n > 0, "the weight is zero or negative")
        return points.weights
    rule = str(points.weight_rule)
    base = x if "x" in rule else y
    base = base.squared() if rule.endswith("2") else base
    problem = f"the weight {points.weight_rule_label} is negative or divides by zero"
    _require(points, base, lambda n: n > 0, problem)
    return base.reciprocal()
