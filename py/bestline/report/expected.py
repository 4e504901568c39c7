"""What a test of the slope or the intercept found, or why none could be made."""

from fractions import Fraction

from bestline.inference.parameters import Comparison, Estimate
from bestline.line import Line
from bestline.reading.values.accepted import Accepted
from bestline.report.period import rate_of
from bestline.report.rounding import FULL_DIGITS, level, p_clause, rounded, show
from bestline.report.summary import why_undefined

# Values that agree to this many digits differ only by the rounding of floats.
_AGREEING_DIGITS = 12


def expected_sentences(line: Line) -> list[str]:
    parameters = line.parameters
    estimates = {"slope": parameters.trusted_slope, "intercept": parameters.intercept}
    sentences = []
    for (name, estimate), expected in zip(estimates.items(), line.expected, strict=True):
        if expected:
            sentences.append(_outcome(line, name, estimate, expected))
        if expected and expected.unit:
            sentences[-1] += f" Its unit, {expected.unit}, is taken to be the {name}'s own."
    return sentences


def expected_text(value: Fraction, sigma: Fraction) -> str:
    texts = (show(v, FULL_DIGITS if rounded(v, FULL_DIGITS) == v else 6) for v in (value, sigma))
    return " ± ".join(texts) if sigma else next(texts)


def one_sided(test: Comparison, confidence: Fraction, value: str = "0") -> str:
    verb = "show" if test.p < 1 - confidence else "do not show"
    return (
        f"At the {level(confidence)} level, these data {verb} that the slope is "
        f"{test.alternative} than {value} (one-sided {p_clause(test.p)})."
    )


def _outcome(line: Line, name: str, estimate: Estimate, expected: Accepted) -> str:
    test, confidence = estimate.against_expected, line.parameters.confidence
    value = expected_text(expected.value, expected.sigma)
    if name == "slope":
        value = _per_period(line, expected) or value
    if test is None:
        return _untested(line, name, estimate, expected.value, value)
    if test.alternative != "two-sided":
        return one_sided(test, confidence, value)
    verb = "differs from" if test.p < 1 - confidence else "is consistent with"
    how = ""
    if expected.sigma:
        how = ", with both uncertainties"
    elif estimate.se is None:
        how = ", by the ranks of the pairwise slopes"
    if estimate is line.parameters.corrected_slope:
        how += ", allowing for serial correlation"
    return (
        f"At the {level(confidence)} level, the {name} {verb} the expected {value} "
        f"({p_clause(test.p)}{how})."
    )


def _per_period(line: Line, expected: Accepted) -> str | None:
    """As the slope's card has it, after what was typed if that was a bare number."""
    period, step = rate_of(line)
    if not period or not (expected.value or expected.sigma):
        return None
    shown = f"{expected_text(expected.value * step, expected.sigma * step)} per {period}"
    if step == 1 or rounded(expected.value, FULL_DIGITS) != expected.value:
        return shown
    return f"{expected_text(expected.value, expected.sigma)} per {line.time_unit}, or {shown}"


def _untested(line: Line, name: str, estimate: Estimate, expected: Fraction, value: str) -> str:
    fit = line.fit
    if name == "slope" and fit.df and not fit.is_only_rounding and not estimate.interval:
        reason = "the points are too few for this level"
        if line.serial and line.serial.is_found:
            reason = "neighbouring points are too much alike"
    elif fit.df and fit.is_only_rounding and not (name == "intercept" and fit.is_fixed):
        reason = "the points lie on the line, and leave no scatter to judge by"
    else:
        reason = why_undefined(fit, f"{name}_se")
        if reason.endswith("does not define it"):
            reason = f"{fit.sample.method.title} gives it no uncertainty"
    gap = estimate.value - expected
    if abs(gap) <= abs(expected) / 10**_AGREEING_DIGITS:
        return f"The {name} equals the expected {value}. No test was made: {reason}."
    side = "above" if gap > 0 else "below"
    period, step = rate_of(line) if name == "slope" else ("", 1)
    size = f"{show(abs(gap) * step, 4)} per {period}" if period else show(abs(gap), 4)
    return f"The {name} is {size} {side} the expected {value}. No test was made: {reason}."
