"""Transforms of an axis: forwards, backwards, and what they do to an uncertainty."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt

from bestline.exact import GUARD_DIGITS, Column, context, digit_count, sqrt, to_decimal
from bestline.fitting.logarithm import logarithms

_LN_10 = Fraction(context(60).ln(10))
_LARGEST_POWER = 700


@dataclass(frozen=True)
class Transform:
    name: str | None
    # Templates for a variable's name, in text and in LaTeX.
    text: str
    latex: str
    apply: Callable[[Column], Column]
    # None where no value transforms to this one.
    invert: Callable[[Fraction], Fraction | None]
    # (d transformed / d original)², which carries a variance through to first order.
    gain: Callable[[Column], Column]
    allows: Callable[[int], bool] = lambda _: True
    needs: str = ""

    def of(self, value: Fraction) -> Fraction | None:
        return self.apply(Column.of([value]))[0] if self.allows(value.numerator) else None

    def gain_at(self, value: Fraction) -> Fraction | None:
        flat = value == 0 and self.name is not None
        return None if flat else self.gain(Column.of([value]))[0]

    def label(self, name: str) -> str:
        return self.text.format(name if name.isalnum() or not self.name else f"({name})")


def exp(value: Fraction) -> Fraction | None:
    return Fraction(context().exp(to_decimal(value, 60))) if abs(value) < _LARGEST_POWER else None


def _roots(column: Column) -> Column:
    scale = 10 ** (GUARD_DIGITS + digit_count(max(column.numerators, default=1)))
    factor = column.denominator * scale * scale
    roots = [isqrt(n * factor) for n in column.numerators]
    exact = all(r * r == n * factor for r, n in zip(roots, column.numerators, strict=True))
    return Column(roots, column.denominator * scale, column.rounded or not exact)


def _scaled(column: Column, factor: Fraction) -> Column:
    numerators = [n * factor.numerator for n in column.numerators]
    return Column(numerators, column.denominator * factor.denominator, column.rounded)


def _log10_gain(column: Column) -> Column:
    gains = _scaled(column.squared().reciprocal(), 1 / _LN_10**2)
    return Column(gains.numerators, gains.denominator, rounded=True)


IDENTITY = Transform(None, "{}", "{}", lambda c: c, lambda v: v, lambda c: Column([1] * len(c)))
TRANSFORMS = {
    transform.name: transform
    for transform in (
        IDENTITY,
        Transform(
            "ln",
            "ln {}",
            r"\ln {}",
            logarithms,
            exp,
            lambda c: c.squared().reciprocal(),
            lambda n: n > 0,
            "a logarithm needs a positive value",
        ),
        Transform(
            "log10",
            "log₁₀ {}",
            r"\log_{{10}} {}",
            lambda c: logarithms(c, 10),
            lambda v: exp(v * _LN_10),
            _log10_gain,
            lambda n: n > 0,
            "a logarithm needs a positive value",
        ),
        Transform(
            "reciprocal",
            "1/{}",
            "1/{}",
            Column.reciprocal,
            lambda v: 1 / v if v else None,
            lambda c: c.squared().squared().reciprocal(),
            lambda n: n != 0,
            "zero has no reciprocal",
        ),
        Transform(
            "square",
            "{}²",
            "{}^2",
            Column.squared,
            lambda v: sqrt(v) if v >= 0 else None,
            lambda c: _scaled(c.squared(), Fraction(4)),
        ),
        Transform(
            "sqrt",
            "√{}",
            r"\sqrt{{{}}}",
            _roots,
            lambda v: v * v if v >= 0 else None,
            lambda c: _scaled(c.reciprocal(), Fraction(1, 4)),
            lambda n: n >= 0,
            "a negative value has no square root",
        ),
    )
}
