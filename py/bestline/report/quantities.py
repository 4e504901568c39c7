"""Derived quantities, rounded for a report and compared with their accepted values."""

from fractions import Fraction

from bestline.expressions.expression import Expression
from bestline.inference.derived import SLOPE, OnWorstLines
from bestline.line import Line
from bestline.quantities import Quantity
from bestline.reading.values.conversion import conversion
from bestline.report.blocks import Block, figure, row
from bestline.report.period import has_period
from bestline.report.propagation import letters_of, propagation
from bestline.report.rounding import (
    level,
    magnitude,
    p_clause,
    show,
    show_interval,
    show_p,
    with_uncertainty,
)
from bestline.report.summary import why_undefined
from bestline.report.symbols import Written, symbol, written

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def reported(value: Fraction, uncertainty: Fraction | None, unit: str = "") -> str:
    """'9.813 ± 0.071 m/s²', or '(5.543 ± 0.039) × 10⁴ J/mol' where zeros would only pad it."""
    if not uncertainty:
        return f"{show(value)} {unit}".rstrip()
    shown, error, power = in_scale(value, uncertainty)
    both = f"({shown} ± {error}){power}" if power else f"{shown} ± {error}"
    return f"{both} {unit}".rstrip()


def in_scale(value: Fraction, uncertainty: Fraction) -> tuple[str, str, str]:
    """The two numbers, and any power of ten that they share."""
    power = magnitude(max(abs(value), uncertainty))
    if power >= -3 and uncertainty < 100:
        return *with_uncertainty(value, uncertainty), ""
    scale, raised = Fraction(10) ** power, str(power).translate(_RAISED)
    return *with_uncertainty(value / scale, uncertainty / scale), f" × 10{raised}"


def as_understood(line: Line, quantity: Quantity) -> Written:
    name, formula = symbol(quantity.name), written(Expression(quantity.tree), letters_of(line))
    if not quantity.has_name:
        return formula
    return Written(f"{quantity.name} = {formula.text}", f"{name.latex} = {formula.latex}")


def drift_caution(line: Line, quantity: Quantity) -> str:
    parameters, found = line.parameters, quantity.derived
    if not (parameters.needs_correction and found and found.rates and parameters.slope.se):
        return ""
    corrected = parameters.trusted_slope.se
    size = f"about {show(corrected / parameters.slope.se, 2)} times" if corrected else "far"
    return f"The residuals are serially correlated, so the true uncertainty is {size} larger."


def unit_caution(quantity: Quantity) -> str:
    own, unit = quantity.own_unit, quantity.unit
    if not own or conversion(own, unit):
        return ""
    return f"By the columns' units the formula gives {own}. That was not converted to {unit}."


def _by_worst_lines(quantity: Quantity, value: Fraction, worst: OnWorstLines) -> str:
    ends = show(worst.steepest, 4), show(worst.shallowest, 4)
    said = "The steepest line gives {} and the shallowest {}".format(*ends)
    if worst.uncertainty is None:
        return f"{said}, but lines between them go beyond both, so these give {quantity.name} no ±."
    result = reported(value, worst.uncertainty, quantity.unit)
    return f"{said}, so by these lines {quantity.name} is {result}."


def remarks_on(line: Line, quantity: Quantity) -> list[str]:
    found, name = quantity.derived, quantity.name
    assert found
    said = []
    own, unit = quantity.own_unit, quantity.unit
    if own and conversion(own, unit) not in (None, 1):
        said.append(f"The formula gives {own}, which is converted to {unit}.")
    if found.se is None:
        said.append(f"{name} has no standard error: {why_undefined(line.fit, 'slope_se')}.")
    if SLOPE in found.rates and has_period(line):
        said.append(f"The slope is taken per day here: {show(line.fit.slope)}.")
    said += filter(None, (unit_caution(quantity), drift_caution(line, quantity)))
    if quantity.worst:
        said.append(_by_worst_lines(quantity, found.value, quantity.worst))
    if quantity.agreement:
        said.append(_comparison(line, quantity))
    if found.is_skewed:
        said.append(
            f"The line is too uncertain for a ± to describe {name} well: its true interval is "
            "lopsided, and may be much wider."
        )
    return said


def _comparison(line: Line, quantity: Quantity) -> str:
    test, found, worst = quantity.agreement, quantity.derived, quantity.worst
    assert test and found
    sigma = f" ± {show(test.sigma, 15)}" if test.sigma else ""
    accepted = f"the accepted {show(test.accepted, 15)}{sigma} {quantity.unit}".rstrip()
    if not test.difference:
        return f"{quantity.name} equals {accepted}."
    percent = test.percent_difference
    gap = show(abs(test.difference), 2) if percent is None else f"{show(abs(percent), 2)}%"
    said = f"{quantity.name} is {gap} {'above' if test.difference > 0 else 'below'} {accepted}."
    confidence = line.parameters.confidence
    if test.t is not None and test.p is not None:
        verb = "differ" if test.p < 1 - confidence else "are consistent"
        said += (
            f" That is {show(abs(test.t), 2)} standard errors, so at the {level(confidence)} level "
            f"they {verb} ({p_clause(test.p)})."
        )
    elif found.interval and found.se is None:
        holds = found.interval[0] <= test.accepted <= found.interval[1]
        said += f" That is {'within' if holds else 'outside'} its {level(confidence)} interval."
    if worst and worst.uncertainty is not None:
        holds = abs(test.difference) <= worst.uncertainty + test.sigma
        side = "within" if holds else "beyond"
        said += f" The gap is {side} the uncertainty from the steepest and shallowest lines."
    return said


def quantities_blocks(line: Line) -> list[Block]:
    """A quantity with a problem says so, beside those that have none."""
    rows, notes, workings = [], [], []
    for place, each in enumerate(line.quantities):
        if found := each.derived:
            value, se = with_uncertainty(found.value, found.se or Fraction(0))
            bounds = show_interval(*found.interval) if found.interval else figure(None)
            cells = [
                figure(found.value, f"derived.{place}.value", lambda _, text=value: text),
                figure(found.se, f"derived.{place}.se", lambda _, text=se: text),
            ]
            rows.append(row(each.name, *cells, bounds, each.unit, *_further(line, each)))
            notes += remarks_on(line, each)
            lines = [text for step in propagation(line, each) for text, _ in step.lines]
            workings.append(Block(f"How {each.name} is worked out", notes=lines))
        if each.problem:
            notes.append(str(each.problem))
    percent = level(line.parameters.confidence)
    columns = ["", "Value", "Standard error", f"{percent} interval", "Unit"]
    columns += _further_columns(line)
    return [Block("Derived quantities", columns if rows else (), rows, notes), *workings]


def _further_columns(line: Line) -> list[str]:
    columns = ["By the worst lines, ±"] if any(each.worst for each in line.quantities) else []
    if any(each.agreement for each in line.quantities):
        columns += ["Accepted", "Difference (%)", "p"]
    return columns


def _further(line: Line, quantity: Quantity) -> list[str]:
    test, worst = quantity.agreement, quantity.worst
    values: dict[str, str] = {}
    if worst and worst.uncertainty is not None:
        values["By the worst lines, ±"] = with_uncertainty(worst.uncertainty, worst.uncertainty)[1]
    if test:
        values["Accepted"] = show(test.accepted, 15)
        if test.percent_difference is not None:
            values["Difference (%)"] = show(test.percent_difference, 2)
        if test.p is not None:
            values["p"] = show_p(test.p)
    return [values.get(column, "") for column in _further_columns(line)]
