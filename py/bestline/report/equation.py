"""The equation of the line, with enough digits to reproduce its fitted values."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import count

from bestline.exact import context, sqrt
from bestline.fitting.fit import Fit
from bestline.report.notation import Notation
from bestline.report.rounding import FULL_DIGITS, MINUS, latex, magnitude, rounded, spell

_FEWEST_DIGITS = 4
_MOST_DIGITS = 120


@dataclass(frozen=True)
class Equation:
    text: str
    latex: str
    # For a transformed y: the same curve, solved for y.
    curve: str | None


def write_equation(fit: Fit, notation: Notation, in_full: bool = False) -> Equation:
    slope, intercept = coefficients(fit, FULL_DIGITS if in_full else _FEWEST_DIGITS)
    x, y = fit.sample.x_transform, fit.sample.y_transform
    x_text, x_latex = x.label("x"), x.latex.format("x")
    text = right_side(slope, intercept, x_text, notation, spell).replace("-", MINUS)
    typeset = right_side(slope, intercept, x_latex, notation, latex)
    return Equation(
        f"{y.label(notation.response)} = {text}",
        f"{y.latex.format(notation.response_latex)} = {typeset}",
        _curve(fit, slope, intercept, text, notation.response),
    )


def coefficients(fit: Fit, fewest: int = _FEWEST_DIGITS) -> tuple[Decimal, Decimal]:
    """The shortest slope and intercept whose line is, on this data, as good as the exact one."""
    x, y = fit.sample.x, fit.sample.y
    scatter = sqrt(fit.sums.squared_error(fit.slope, fit.intercept) / fit.sums.w)
    height = (y.high - y.low) or abs(y.high) or abs(fit.intercept)
    tolerance = max(min(height / 2_000, scatter / 20 or height), height / 10**12)
    reach = max(abs(x.low), abs(x.high))
    return (
        _shortest(fit.slope, tolerance / 2 / reach, fewest),
        _shortest(fit.intercept, tolerance / 2, fewest),
    )


def _shortest(value: Fraction, tolerance: Fraction, fewest: int) -> Decimal:
    whole = magnitude(value) + 1
    for digits in count(max(fewest, whole if whole <= 12 else 0)):
        number = rounded(value, digits)
        if abs(Fraction(number) - value) <= tolerance or digits >= _MOST_DIGITS:
            break
    # A 3 that came through logarithms is off by their rounding, and is still plain 3.
    return rounded(Fraction(number), digits) if rounded(value, 30) == number else number


def right_side(
    slope: Decimal, intercept: Decimal, x: str, notation: Notation, write: Callable[[Decimal], str]
) -> str:
    size = write(slope.copy_abs())
    if not size.replace(".", "").isdigit():
        size = f"({size})"
    if x == "1/x":
        sloping = f"{size}/x"
    else:
        sloping = f"{'' if size == '1' else size}{' ' if 'l' in x else ''}{x}".strip()
    terms = [(slope, sloping), (intercept, write(intercept.copy_abs()))]
    ordered = terms[::-1] if notation.intercept_first else terms
    signed = " ".join(f"{'-' if value < 0 else '+'} {text}" for value, text in ordered if value)
    return f"-{signed[2:]}" if signed.startswith("-") else signed[2:] or "0"


def _curve(fit: Fit, slope: Decimal, intercept: Decimal, line: str, y: str) -> str | None:
    x_name, y_name = fit.sample.x_transform.name, fit.sample.y_transform.name
    if y_name not in ("ln", "log10"):
        root = (
            MINUS if fit.sample.points.y.high <= 0 else "±" if fit.sample.points.y.low < 0 else ""
        )
        forms = {"reciprocal": f"1/({line})", "square": f"{root}√({line})", "sqrt": f"({line})²"}
        return f"{y} = {forms[y_name]}" if y_name else None
    base = "e" if y_name == "ln" else "10"
    factor = fit.sample.y_transform.invert(fit.intercept)
    if factor is None or x_name not in (None, y_name):
        return f"{y} = {base}^({line})"
    digits = max(_FEWEST_DIGITS, -int(intercept.as_tuple().exponent) + 1)
    front = spell(rounded(factor, digits).normalize(context(digits)))
    return (
        f"{y} = {front}·x^({spell(slope)})" if x_name else f"{y} = {front}·{base}^({spell(slope)}x)"
    )
