"""Settings as they were typed -> the numbers that fitting and inference take."""

from fractions import Fraction
from typing import TYPE_CHECKING

from bestline.errors import InputError, quoted
from bestline.expressions.expression import Expression
from bestline.fitting.data import CommonSigma, FitOptions
from bestline.fitting.transforms import IDENTITY, TRANSFORMS, Transform
from bestline.inference.worst_lines import Straight
from bestline.reading.values.numbers import read_number
from bestline.reading.values.sigma import read_sigma
from bestline.reading.values.variable import Variable
from bestline.settings import WEIGHT_RULES, Queries, Settings
from bestline.settings.queries import MAX_QUERIES

if TYPE_CHECKING:
    from bestline.reading.values.accepted import Accepted


def _optional(variable: Variable, typed: str | None, purpose: str) -> Fraction | None:
    return variable.read(typed, purpose) if typed else None


def read_transform(name: str | None, variable: Variable, temperature: str | None) -> Transform:
    transform = TRANSFORMS[name] if name else IDENTITY
    if transform.is_reciprocal or transform.log_base:
        from bestline.reading.values.temperature import in_kelvin

        if conversion := in_kelvin(variable, temperature):
            return transform.after(conversion)
    return transform


def read_fit_options(settings: Settings, x: Variable, y: Variable) -> FitOptions:
    model, weights = settings.model, settings.selection.weights
    rule = str(weights).replace("2", "^2") if weights in WEIGHT_RULES else None
    return FitOptions(
        method=model.method,
        intercept=_optional(
            y.plain() if model.y_transform else y, model.intercept, "The intercept"
        ),
        sigma_kind=None if settings.selection.only_shows_bars else settings.selection.sigma_kind,
        weight_rule=Expression.parse(rule) if rule else None,
        variance_ratio=_optional(y.plain(), model.variance_ratio, "The variance ratio"),
        x_transform=read_transform(model.x_transform, x, settings.selection.temperature),
        y_transform=read_transform(model.y_transform, y, settings.selection.temperature),
    )


def read_confidence(typed: str) -> Fraction:
    """0.95, 95 and 95% are the same level."""
    try:
        level = read_number(typed.strip().replace(",", "."), "point")
    except InputError:
        level = Fraction(0)
    if level >= 50 or "%" in typed:
        level /= 100
    if not Fraction(1, 100) <= level <= 1 - Fraction(1, 10**9):
        raise InputError(
            f"The confidence level {quoted(typed)} must lie between 0 and 1, such as 0.95 or 95%."
        )
    return level


def read_expected(
    queries: Queries, x_unit: str, y: Variable
) -> tuple["Accepted | None", "Accepted | None"]:
    """The slope and the intercept to test against, in the units of the fitted variables."""

    def read(text: str | None, name: str, unit: str) -> "Accepted | None":
        if not text:
            return None
        from bestline.reading.values.accepted import read_accepted

        return read_accepted(text, y, f"The expected {name}").in_unit(unit)

    return (
        read(queries.expected_slope, "slope", f"{y.unit}/{x_unit}"),
        read(queries.expected_intercept, "intercept", y.unit),
    )


def read_new_reading(queries: Queries, y: Variable) -> tuple[CommonSigma | None, Fraction | None]:
    """A new reading's uncertainty and its weight."""
    sigma = queries.reading_sigma
    return (
        read_sigma(sigma, y, "A new reading's uncertainty") if sigma else None,
        _optional(y.plain(), queries.reading_weight, "A new reading's weight"),
    )


def read_own_line(queries: Queries, name: str, y: Variable) -> Straight | None:
    """The steepest or the shallowest line, if the user has placed it."""
    slope, intercept = (
        _optional(y.plain(), getattr(queries, f"{name}_{part}"), f"The {name} line's {part}")
        for part in ("slope", "intercept")
    )
    if slope is None and intercept is None:
        return None
    if slope is None or intercept is None:
        raise InputError(f"Your {name} line needs both a slope and an intercept.")
    return Straight(slope, intercept)


def check_query_count(queries: Queries) -> None:
    if len(queries.predict) + len(queries.unknowns) > MAX_QUERIES:
        raise InputError(f"There is a limit of {MAX_QUERIES:,} predictions and unknowns.")
