"""Settings as they were typed -> the numbers that fitting and inference take."""

from dataclasses import replace
from fractions import Fraction

from bestline.errors import InputError, quoted
from bestline.expressions.expression import Expression
from bestline.fitting.data import FitOptions
from bestline.fitting.transforms import IDENTITY, TRANSFORMS
from bestline.reading.values.numbers import read_number
from bestline.reading.values.variable import Variable
from bestline.settings import WEIGHT_RULES, Queries, Settings

MAX_QUERIES = 1_000


def _optional(variable: Variable, typed: str | None, purpose: str) -> Fraction | None:
    return variable.read(typed, purpose) if typed else None


def read_fit_options(settings: Settings, y: Variable) -> FitOptions:
    model, weights = settings.model, settings.selection.weights
    rule = str(weights).replace("2", "^2") if weights in WEIGHT_RULES else None
    return FitOptions(
        method=model.method,
        intercept=_optional(
            y.plain() if model.y_transform else y, model.intercept, "The intercept"
        ),
        sigma_kind=model.sigma_kind,
        weight_rule=Expression.parse(rule) if rule else None,
        variance_ratio=_optional(y.plain(), model.variance_ratio, "The variance ratio"),
        x_transform=TRANSFORMS[model.x_transform] if model.x_transform else IDENTITY,
        y_transform=TRANSFORMS[model.y_transform] if model.y_transform else IDENTITY,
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


def read_expected(queries: Queries, y: Variable) -> tuple[Fraction | None, Fraction | None]:
    """The slope and the intercept to test against."""
    return (
        _optional(y.plain(), queries.expected_slope, "The expected slope"),
        _optional(y.plain(), queries.expected_intercept, "The expected intercept"),
    )


def read_new_reading(queries: Queries, y: Variable) -> tuple[Fraction | None, Fraction | None]:
    """A new reading's uncertainty and its weight."""
    spread = replace(y, calendar=None)
    return (
        _optional(spread, queries.reading_sigma, "A new reading's uncertainty"),
        _optional(spread, queries.reading_weight, "A new reading's weight"),
    )


def read_unknown(typed: str, y: Variable) -> tuple[Fraction, ...]:
    return tuple(y.read_all(typed, "An unknown's reading"))


def check_query_count(queries: Queries) -> None:
    if len(queries.predict) + len(queries.unknowns) > MAX_QUERIES:
        raise InputError(f"There is a limit of {MAX_QUERIES:,} predictions and unknowns.")
