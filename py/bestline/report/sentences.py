"""The fit in plain words, in the columns' own names. They describe, and claim no cause."""

from fractions import Fraction

from bestline.inference.parameters import Comparison, Estimate
from bestline.line import Line
from bestline.reading.values.units import singular
from bestline.report.rounding import (
    p_clause,
    show,
    show_interval,
    show_percent,
    with_uncertainty,
)
from bestline.report.summary import method_line, y_unit

_PERIODS = (
    ("year", Fraction(36525, 100)),
    ("month", Fraction(36525, 1200)),
    ("day", Fraction(1)),
    ("hour", Fraction(1, 24)),
    ("minute", Fraction(1, 1440)),
    ("second", Fraction(1, 86400)),
)


def level(confidence: Fraction) -> str:
    return f"{show(100 * confidence, 12)}%"


def _names(line: Line) -> tuple[str, str, str]:
    """x, y, and y's unit."""
    return (
        line.sample.x_transform.label(line.source.x_variable.name),
        line.sample.y_transform.label(line.source.y_variable.name),
        y_unit(line),
    )


def _amount(number: str, unit: str) -> str:
    if unit in ("$", "£", "€", "¥"):
        return f"{unit}{number}".replace(f"{unit}−", f"−{unit}")
    return f"{number} {singular(unit) if number == '1' else unit}".strip()


def _estimate(value: Fraction, se: Fraction | None) -> str:
    return with_uncertainty(value, se)[0] if se else show(value, 4)


def interpret(line: Line) -> list[str]:
    fit, parameters = line.fit, line.parameters
    sentences = [_slope_sentence(line), _intercept_sentence(line)]
    x, y, unit = _names(line)
    if fit.df and fit.sse == 0:
        sentences.append("The points lie exactly on the line.")
    elif fit.r_squared is not None and fit.residual_sd and not fit.is_fixed:
        share = f"The line accounts for {show_percent(fit.r_squared)} of the variation in {y}"
        scatter = (
            f", and the points scatter about it by some {_amount(show(fit.residual_sd, 2), unit)}"
        )
        sentences.append(f"{share}{'' if fit.sample.weights else scatter}.")
    bounds = parameters.slope.interval
    if (test := parameters.slope.against_zero) and test.alternative != "two-sided":
        sentences.append(_one_sided(test, parameters.confidence))
    elif bounds and bounds[0] < 0 < bounds[1]:
        sentences.append(
            f"The interval for the slope includes zero, so these data do not establish a "
            f"straight-line trend of {y} with {x}."
        )
    if (p := parameters.chi_squared_p) is not None:
        size = "more than" if p < 0.01 else "less than" if p > 0.99 else "about as much as"
        sentences.append(
            f"The points scatter {size} their uncertainties suggest (χ² test, {p_clause(p)})."
        )
    for name, estimate in (("slope", parameters.slope), ("intercept", parameters.intercept)):
        sentences.append(_comparison(name, estimate, parameters.confidence))
    return [sentence for sentence in sentences if sentence]


def _slope_sentence(line: Line) -> str:
    fit, parameters = line.fit, line.parameters
    x, y, unit = _names(line)
    variable = line.source.x_variable
    if not fit.slope:
        return f"The line is flat: on average {y} does not change with {x}."
    step, opening = Fraction(1), f"Where {x} is higher by 1"
    if variable.calendar and fit.sample.x_transform.is_identity:
        span = fit.sample.x.high - fit.sample.x.low
        period, step = next((p for p in _PERIODS if span >= 3 * p[1]), _PERIODS[-1])
        opening = f"Per {period}"
    elif x_unit := variable.through(fit.sample.x_transform).unit:
        opening = f"Where {x} is higher by {_amount('1', x_unit)}"
    size = _estimate(abs(fit.slope) * step, fit.slope_se and fit.slope_se * step)
    direction = "higher" if fit.slope > 0 else "lower"
    sentence = f"{opening}, {y} is on average {direction} by {_amount(size, unit)}"
    if (bounds := parameters.slope.interval) and bounds[0] != bounds[1]:
        low, high = sorted(end * step * (1 if fit.slope > 0 else -1) for end in bounds)
        sentence += (
            f" ({level(parameters.confidence)} confidence interval {show_interval(low, high)})"
        )
    return sentence + "."


def _intercept_sentence(line: Line) -> str:
    fit = line.fit
    if fit.is_fixed:
        return ""
    x, y, unit = _names(line)
    calendar = line.source.x_variable.calendar
    dated = calendar and fit.sample.x_transform.is_identity
    where = f"At {calendar.start}" if calendar and dated else f"Where {x} is 0"
    outside = "" if fit.sample.x.low <= 0 <= fit.sample.x.high else ", but that is outside the data"
    value = _amount(_estimate(fit.intercept, fit.intercept_se), unit)
    return f"{where}, the line puts {y} at {value}{outside}."


def _one_sided(test: Comparison, confidence: Fraction) -> str:
    verb = "show" if test.p < 1 - confidence else "do not show"
    return (
        f"At the {level(confidence)} level, these data {verb} that the slope is "
        f"{test.alternative} than {show(test.expected, 15)} (one-sided {p_clause(test.p)})."
    )


def _comparison(name: str, estimate: Estimate, confidence: Fraction) -> str:
    test = estimate.against_expected
    if test is None:
        return ""
    if test.alternative != "two-sided":
        return _one_sided(test, confidence)
    verb = "differs from" if test.p < 1 - confidence else "is consistent with"
    return (
        f"At the {level(confidence)} level, the {name} {verb} the expected "
        f"{show(test.expected, 15)} ({p_clause(test.p)})."
    )


def methods_sentence(line: Line, equation: str) -> str:
    fit, parameters, source = line.fit, line.parameters, line.source
    x = source.x_variable.through(fit.sample.x_transform).label
    y = source.y_variable.through(fit.sample.y_transform).label
    if source.x_variable.calendar:
        x += f" (days since {source.x_variable.calendar.start})"
    method = method_line(fit)
    method = method[0].lower() + method[1:] if fit.sample.is_least_squares else method
    left = f", {len(source.left_out):,} left out" if source.left_out else ""
    results = [
        f"{name} {' ± '.join(with_uncertainty(estimate.value, estimate.se))}"
        for name, estimate in (("slope", parameters.slope), ("intercept", parameters.intercept))
        if estimate.se is not None
    ]
    details = []
    if len(results) > 1:
        details.append(f"{' and '.join(results)}, each ± one standard error")
    elif results:
        details.append(f"{results[0]}, ± one standard error")
    if bounds := parameters.slope.interval:
        confidence = level(parameters.confidence)
        details.append(f"{confidence} confidence interval of the slope {show_interval(*bounds)}")
    if fit.r_squared is not None:
        name = "uncentred R²" if fit.is_fixed else "R²"
        details.append(f"{name} = {show_percent(fit.r_squared)}")
    return (
        f"A straight line was fitted to {y} against {x} in Bestline "
        f"({method}; n = {fit.n:,}{left}), "
        f"giving {equation}" + (f" ({'; '.join(details)})." if details else ".")
    )
