"""What every method is given and returns: the sample as it is fitted, and the fit through it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import TYPE_CHECKING, Literal, NamedTuple

from bestline.data.points import Points
from bestline.data.totals import Totals
from bestline.data.variables import Variable, rate_unit
from bestline.exact.columns import Column, Sums
from bestline.exact.rationals import FLOAT_DIGITS, sqrt
from bestline.formulas.arithmetic import DomainError
from bestline.formulas.expression import Expression
from bestline.formulas.transforms import IDENTITY, Transform
from bestline.language.errors import InputError, RowsError
from bestline.language.messages import deferred, gettext, name_rows, ngettext
from bestline.language.progress import announce
from bestline.models.estimate import INTERCEPT, SLOPE, Estimate, Gradient

if TYPE_CHECKING:
    from bestline.exact.floats import Floats

Option = Literal["intercept", "sigma_x", "sigma_y", "weights", "variance_ratio"]


@dataclass(frozen=True)
class Objective:
    """What a method minimises, as the working states it. The text is a deferred message."""

    text: str
    # LaTeX, with $x, $y, $m and $b for the letters in use.
    formulas: tuple[str, ...] = ()
    # The values of any other letters in them.
    constants: "Callable[[Sample], Mapping[str, Fraction]] | None" = None


# The working derives this one in full.
SQUARED_RESIDUALS = Objective(deferred("The error E adds up the squared residuals"))


class Linearity(NamedTuple):
    h: float
    p: float


@dataclass(frozen=True, kw_only=True)
class Method:
    """The rest of Bestline asks this record about a method, and never asks its name."""

    # As in the JSON.
    name: str
    # Deferred messages: its name as a heading, and as in the middle of a sentence.
    heading: str
    title: tuple[str, str]
    accepts: tuple[Option, ...]
    # Among methods that share a choice, any of these options selects this one.
    selected_by: tuple[Option, ...] = ()
    fit: "Callable[[Sample, Sums], Fit]"
    minimises: Objective
    # For a method that has intervals of its own and no standard errors, where they come from.
    interval_note: str = ""
    # It is meant for two methods of measuring one thing, so its line is set against y = x.
    compares_methods: bool = False
    # It fits several lines in one model, and its `fit` is only the start of that.
    is_joint: bool = False
    linearity: "Callable[[Fit], Linearity | None] | None" = None
    # Lines through resamples of the points, for an interval that the method has no formula for.
    bootstrap: "Callable[[Sample], list[Estimate]] | None" = None

    @property
    def is_least_squares(self) -> bool:
        return self.minimises == SQUARED_RESIDUALS

    @property
    def gives_standard_errors(self) -> bool:
        return not self.interval_note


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

    @property
    def weight_label(self) -> str:
        """The rule as it is applied, which is after any transform: 1/ln y."""
        x = self.x_transform.forward.substitute(v=Expression.parse("x"))
        y = self.y_transform.forward.substitute(v=Expression.parse("y"))
        return self.weight_rule.substitute(x=x, y=y).text() if self.weight_rule else ""


@dataclass(frozen=True)
class Sample:
    """The points as they are fitted: transformed and weighted."""

    points: Points
    options: FitOptions
    method: Method
    x: Column
    y: Column
    x_variance: Column | None
    y_variance: Column | None
    # None where they depend on the line, as with an uncertainty in x.
    weights: Column | None

    @classmethod
    def of(cls, points: Points, options: FitOptions, method: Method) -> "Sample":
        of_x = _Axis(points, "x", points.x, options.x_transform)
        of_y = _Axis(points, "y", points.y, options.y_transform)
        x, y = of_x.transformed(), of_y.transformed()
        y_variance, x_variance = of_y.variance(points.sigma_y), of_x.variance(points.sigma_x)
        weights = _weights(points, options, x, y, y_variance) if x_variance is None else None
        return cls(points, options, method, x, y, x_variance, y_variance, weights)

    def __len__(self) -> int:
        return len(self.x)

    @cached_property
    def sums(self) -> Sums:
        totals = self.points.totals
        return totals.sums if totals else Sums.of(self.x, self.y, self.weights)

    def sums_at(self, indices: Sequence[int]) -> Sums:
        """The sums of these points alone."""
        weights = self.weights.take(indices) if self.weights else None
        return Sums.of(self.x.take(indices), self.y.take(indices), weights)

    @cached_property
    def x_variable(self) -> Variable:
        return self.points.x_variable.through(self.x_transform)

    @cached_property
    def y_variable(self) -> Variable:
        return self.points.y_variable.through(self.y_transform)

    @property
    def slope_unit(self) -> str:
        y = self.y_variable.unit
        return y if self.x_transform.log_base else rate_unit(y, self.x_variable.unit)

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
        """Whether the uncertainties are taken as given, and not rescaled by the scatter."""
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
    def rounded(self) -> bool:
        return any(column.rounded for column in (self.x, self.y, self.weights) if column)


@dataclass(frozen=True)
class Bars:
    """How far each point's bars reach on the scale of the fit, whether or not they weight it."""

    x: Column | None
    y: Column | None

    @classmethod
    def of(cls, points: Points, options: FitOptions) -> "Bars":
        return cls(
            _Axis(points, "x", points.x, options.x_transform).bars(points.sigma_x),
            _Axis(points, "y", points.y, options.y_transform).bars(points.sigma_y),
        )

    def __bool__(self) -> bool:
        return bool(self.x or self.y)


@dataclass(frozen=True)
class _Axis:
    """Carries x or y, and its uncertainty, through its transform."""

    points: Points
    letter: str
    values: Column
    transform: Transform

    def transformed(self) -> Column:
        try:
            return self.transform.apply(self.values)
        except DomainError as fault:
            message = deferred("On {place}, {axis} cannot be transformed: {reason}.")
            raise self.points.refusal(
                fault.rows, message, axis=self.letter, reason=fault.reason
            ) from None

    def variance(self, sigma: Column | None) -> Column | None:
        if sigma is None:
            return None
        message = deferred("On {place}, the uncertainty of {axis} is zero or negative.")
        require(self.points, sigma, lambda n: n > 0, message, axis=self.letter)
        if self.transform.is_identity:
            return sigma.squared()
        if self.transform.is_singular_at_zero:
            message = deferred(
                "On {place}, {axis} is zero, where its uncertainty cannot be carried through the "
                "transform."
            )
            require(self.points, self.values, bool, message, axis=self.letter)
        return sigma.squared().times(self.transform.gain.over({"v": self.values}))

    def bars(self, sigma: Column | None) -> Column | None:
        if not sigma:
            return None
        if sigma.low < 0:
            message = deferred("On {place}, the uncertainty of {axis} is negative.")
            require(self.points, sigma, lambda n: n >= 0, message, axis=self.letter)
        if self.transform.is_identity:
            return sigma
        try:
            rates = self.transform.forward.derivative("v").over({"v": self.values})
        except DomainError as fault:
            message = deferred(
                "On {place}, the uncertainty of {axis} cannot be carried through the transform."
            )
            raise self.points.refusal(fault.rows, message, axis=self.letter) from None
        return sigma.times(rates).sizes()


def require(
    points: Points, column: Column, allows: Callable[[int], bool], message: str, **values: str
) -> None:
    if indices := column.refused_by(allows):
        raise points.refusal(indices, message, **values)


def _weights(
    points: Points, options: FitOptions, x: Column, y: Column, y_variance: Column | None
) -> Column | None:
    if y_variance is not None:
        return y_variance.reciprocal()
    if rule := options.weight_rule:
        variances = rule.reciprocal().over({"x": x, "y": y})
        message = deferred("On {place}, the weight {rule} is negative or divides by zero.")
        require(points, variances, lambda n: n > 0, message, rule=options.weight_label)
        return variances.reciprocal()
    if points.weights is not None:
        message = deferred("On {place}, the weight is zero or negative.")
        require(points, points.weights, lambda n: n > 0, message)
    return points.weights


def effect_of(group: int) -> str:
    """The name of the coefficient that lifts one of several parallel lines, such as a season's."""
    return f"effect {group}"


@dataclass(frozen=True)
class Sharing:
    """A line's place in one model of several lines."""

    # 'pooled', 'parallel' or 'separate'
    model: str
    joint: Estimate
    # The line's slope and intercept, in the coefficients of the whole.
    gradients: Mapping[str, Gradient]
    # How many coefficients the whole has, beyond an intercept.
    terms: int
    # The same line, as a fit of its own points alone.
    trend: "Fit"


@dataclass(frozen=True)
class Season:
    """A cycle that the fit allows for."""

    # How far each season lies above the trend. None for one that has no readings.
    effects: Sequence[Fraction | None]
    # The effect at each point.
    offsets: Column
    # Counts the step of the series that each x falls on.
    steps: Callable[[Column], Sequence[int]]
    # The plain fit of the points less their effects, which has the same line and residuals.
    trend: "Fit"

    @property
    def period(self) -> int:
        return len(self.effects)

    def at(self, x: Fraction) -> int:
        return self.steps(Column.of([x]))[0] % self.period


@dataclass(frozen=True)
class Fit:
    """A line through a sample. What a method or the data does not define is None."""

    sample: Sample
    sums: Sums
    # With the errors that the method gives for independent points.
    estimate: Estimate
    exact: bool
    # Of the residuals.
    df: int
    # Weighted, where the fit is.
    sse: Fraction | None = None
    # The sum of squares that R² compares the SSE with.
    total: Fraction | None = None
    chi_squared: Fraction | None = None
    season: Season | None = None
    # Then df and the sums of squares are those of the whole model.
    sharing: Sharing | None = None
    # Where the method finds the weights as it goes.
    found_weights: "Floats | None" = field(default=None, compare=False)

    @property
    def trend(self) -> "Fit":
        """The same line as a plain fit: without any season, and apart from any other lines."""
        whole = self.season or self.sharing
        return whole.trend if whole else self

    @property
    def model_df(self) -> int:
        """How many coefficients are fitted, beyond a free intercept."""
        if self.sharing:
            return self.sharing.terms
        return self.n - self.df - 1 if self.season else 1

    @cached_property
    def shortest(self) -> dict[Hashable, tuple[Decimal, Decimal]]:
        """Where the report keeps the rounded slope and intercept, which every sentence asks for."""
        return {}

    @cached_property
    def scatter(self) -> Fraction:
        """The root mean square of the residuals."""
        sums = self.trend.sums
        return sqrt(sums.squared_error(self.slope, self.intercept) / sums.w)

    @property
    def slope(self) -> Fraction:
        return self.estimate.coefficients[SLOPE]

    @property
    def intercept(self) -> Fraction:
        return self.estimate.coefficients[INTERCEPT]

    @property
    def totals(self) -> Totals | None:
        return self.sample.points.totals

    @property
    def n(self) -> int:
        """The number of points, or 0 where totals do not say."""
        return self.sample.points.n

    @property
    def is_fixed(self) -> bool:
        return self.sample.fixed_intercept is not None

    @property
    def pivot(self) -> Fraction:
        """The x that the line turns about: the mean, or zero if the intercept is fixed."""
        return Fraction(0) if self.is_fixed else self.sums.mean_x

    @property
    def reach(self) -> Fraction:
        """How far the furthest x is from the pivot."""
        return max(self.sample.x.high - self.pivot, self.pivot - self.sample.x.low)

    def at(self, x: Fraction) -> Fraction:
        return self.estimate.at(x)

    def residuals(self) -> Column:
        x, y = self.sample.x, self.trend.sample.y
        if self.sse == 0:
            return Column([0] * len(x))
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
        size = y.largest_size + abs(self.slope) * x.largest_size
        height = y.high - y.low
        error = max(height / 10**12, min(height / 10**6, 5 * size / 10**FLOAT_DIGITS))
        return self.scatter <= error

    @property
    def residual_variance(self) -> Fraction | None:
        return self.sse / self.df if self.sse is not None and self.df else None

    @property
    def residual_sd(self) -> Fraction | None:
        return None if self.residual_variance is None else sqrt(self.residual_variance)

    @property
    def r_squared(self) -> Fraction | None:
        if self.sse is not None and self.total:
            return 1 - self.sse / self.total
        return self.r**2 if self.totals and self.r is not None else None

    @property
    def adjusted_r_squared(self) -> Fraction | None:
        if self.r_squared is None or not self.df:
            return None
        return 1 - (1 - self.r_squared) * (self.df + self.model_df) / self.df

    @property
    def r(self) -> Fraction | None:
        centred = self.sums.centred
        if self.totals and not self.is_fixed:
            return self.totals.r
        if self.is_fixed or not centred.yy:
            return None
        size = sqrt(centred.xy**2 / (centred.xx * centred.yy))
        return size if centred.xy >= 0 else -size

    @property
    def f(self) -> Fraction | None:
        if self.sample.absolute or not self.residual_variance:
            return None
        return (
            Fraction((self.total or 0) - (self.sse or 0)) / self.model_df / self.residual_variance
        )


class VerticalLineError(InputError):
    def __init__(self) -> None:
        super().__init__(
            gettext(
                "Every x is the same, so the points lie on a vertical line, which has no slope. "
                "Add a point with another x, or swap x and y."
            )
        )


def fit_sample(sample: Sample) -> Fit:
    points, is_free = sample.points, sample.fixed_intercept is None
    if not points.totals and points.n < (2 if is_free else 1):
        raise _too_few(points)
    announce(deferred("Fitting {count} rows"), points.n)
    if is_free and not sample.sums.centred.xx:
        raise VerticalLineError
    return sample.method.fit(sample, sample.sums)


def _too_few(points: Points) -> RowsError:
    said = gettext("A line needs at least two points, and there are none.")
    if len(points):
        said = gettext("A line needs at least two points, and there is only one.")
    if not points.left_out:
        return RowsError(said)
    first = points.left_out[0]
    why = ngettext(
        "One row was left out ({place}: {reason}).",
        "{count} rows were left out ({place}: {reason}).",
        len(points.left_out),
        place=name_rows([first.row]),
        reason=first.reason,
    )
    return RowsError(f"{said} {why}")
