"""A quantity that is worked out from the slope and the intercept, and how far to trust it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bestline.exact import Column, sqrt
from bestline.expressions.arithmetic import DomainError
from bestline.expressions.evaluation import effects_of, values_of
from bestline.expressions.tree import names_in
from bestline.expressions.uncertainty import Uncertain
from bestline.fitting.fit import Fit
from bestline.inference.distributions import t_critical, t_tails
from bestline.inference.parameters import Interval, Parameters, reference_df
from bestline.inference.worst_lines import Straight, WorstLines

SLOPE, INTERCEPT = "slope", "intercept"
# First order misleads once the true ends of the interval are off by this share of its margin.
_MOST_SKEW = Fraction(1, 3)
_STEPS = 16


@dataclass(frozen=True)
class Derived:
    value: Fraction
    # Its derivative by each coefficient that it uses and that is not fixed.
    rates: dict[str, Fraction]
    # What each ± in the formula adds to its standard error.
    effects: list[Fraction]
    se: Fraction | None = None
    interval: Interval | None = None
    # The t or z of the interval.
    critical: Fraction | None = None
    # The formula bends so much within the interval that first order is a poor guide.
    is_skewed: bool = False


@dataclass(frozen=True)
class Agreement:
    """With an accepted value, whose own uncertainty counts too."""

    accepted: Fraction
    sigma: Fraction
    difference: Fraction
    percent_difference: Fraction | None
    t: Fraction | None
    p: float | None


@dataclass(frozen=True)
class OnWorstLines:
    steepest: Fraction
    shallowest: Fraction
    # None where it is unbounded between the two lines, or turns back.
    uncertainty: Fraction | None


def _columns(slope: Fraction, intercept: Fraction) -> dict[str, Column]:
    return {SLOPE: Column.of([slope]), INTERCEPT: Column.of([intercept])}


def _value_at(formula: Uncertain, slope: Fraction, intercept: Fraction) -> Fraction:
    return values_of(formula, _columns(slope, intercept), 1).column[0]


def derive_quantity(formula: Uncertain, fit: Fit, parameters: Parameters) -> Derived:
    """To first order, through the covariance. May raise DomainError."""
    value, at = _value_at(formula, fit.slope, fit.intercept), _columns(fit.slope, fit.intercept)
    free = names_in(formula.nominal) & ({SLOPE} if fit.is_fixed else {SLOPE, INTERCEPT})
    rates = effects_of(replace(formula, spreads=dict.fromkeys(free, Fraction(1))), at)
    found = Derived(value, rates, [abs(effect) for effect in effects_of(formula, at).values()])
    if rates and fit.covariance is None:
        return replace(found, interval=_from_slope_interval(formula, fit, parameters, found))
    variance = sum(effect**2 for effect in found.effects) + _variance(fit, rates)
    se, critical = sqrt(variance), t_critical(parameters.confidence, reference_df(fit) or None)
    return replace(
        found,
        se=se,
        interval=(value - critical * se, value + critical * se),
        critical=critical,
        is_skewed=_is_skewed(formula, fit, found, critical),
    )


def _variance(fit: Fit, rates: dict[str, Fraction]) -> Fraction:
    if fit.covariance is None:
        return Fraction(0)
    m, b, of = rates.get(SLOPE, 0), rates.get(INTERCEPT, 0), fit.covariance
    return max(m * m * of.slope + b * b * of.intercept + 2 * m * b * of.between, Fraction(0))


def _is_skewed(formula: Uncertain, fit: Fit, found: Derived, critical: Fraction) -> bool:
    """Move the line to each end of the interval, and see where the formula really goes."""
    se, of = sqrt(_variance(fit, found.rates)), fit.covariance
    if not (of and of.slope and found.rates):
        return False
    m, b = found.rates.get(SLOPE, 0), found.rates.get(INTERCEPT, 0)
    # With no error to first order, it is either a constant or at a turning point.
    along = sqrt(of.slope), Fraction(0)
    if se:
        along = (m * of.slope + b * of.between) / se, (b * of.intercept + m * of.between) / se
    for step in (critical, -critical):
        try:
            moved = _value_at(formula, fit.slope + step * along[0], fit.intercept + step * along[1])
        except DomainError:
            return True
        if abs(moved - found.value - step * se) > _MOST_SKEW * critical * se:
            return True
    return False


def _from_slope_interval(
    formula: Uncertain, fit: Fit, parameters: Parameters, found: Derived
) -> Interval | None:
    """A method may give the slope an interval and no error. A monotonic formula keeps it."""
    ends = parameters.slope.interval
    if not ends or found.effects or found.rates.keys() != {SLOPE}:
        return None
    return _range_between(formula, *(Straight(end, fit.intercept) for end in ends))


def _range_between(formula: Uncertain, one: Straight, other: Straight) -> Interval | None:
    """Its values on two lines, if it moves steadily from one to the other as the line does."""
    turn, rise = (other.slope - one.slope) / _STEPS, (other.intercept - one.intercept) / _STEPS
    try:
        values = [
            _value_at(formula, one.slope + step * turn, one.intercept + step * rise)
            for step in range(_STEPS + 1)
        ]
    except DomainError:
        return None
    is_monotonic = sorted(values) in (values, values[::-1])
    return (min(values), max(values)) if is_monotonic else None


def agreement(found: Derived, fit: Fit, accepted: Fraction, sigma: Fraction) -> Agreement:
    difference = found.value - accepted
    combined = None if found.se is None else sqrt(found.se**2 + sigma**2)
    t = difference / combined if combined else None
    p = None if t is None else t_tails(t, reference_df(fit) or None)
    percent = 100 * difference / abs(accepted) if accepted else None
    return Agreement(accepted, sigma, difference, percent, t, p)


def on_worst_lines(formula: Uncertain, found: Derived, worst: WorstLines) -> OnWorstLines | None:
    """Half the difference between its values on the two lines, and any ± in quadrature."""
    try:
        steepest, shallowest = (
            _value_at(formula, each.slope, each.intercept)
            for each in (worst.steepest, worst.shallowest)
        )
    except DomainError:
        return None
    if not _range_between(formula, worst.steepest, worst.shallowest):
        return OnWorstLines(steepest, shallowest, None)
    variance = ((steepest - shallowest) / 2) ** 2 + sum(effect**2 for effect in found.effects)
    return OnWorstLines(steepest, shallowest, sqrt(variance))
