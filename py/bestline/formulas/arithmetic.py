"""Powers and roots of exact numbers, and arithmetic on whole columns.

A column of one value stands for that value in every row.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate, repeat
from math import isqrt, lcm
from operator import add

from bestline.exact.columns import Column
from bestline.exact.rationals import GUARD_DIGITS, context, digit_count, sqrt, to_decimal
from bestline.language.errors import InputError
from bestline.language.messages import deferred, gettext

# e to this power is near the largest float.
_LARGEST_EXPONENT = 700
# A whole power that would be longer than this is rounded, as a fractional one is.
_MOST_BITS = 4_000
NO_RECIPROCAL = deferred("zero has no reciprocal")


class DomainError(InputError):
    """An operation has no value. With columns, `rows` says where."""

    def __init__(self, reason: str, rows: Sequence[int] = ()) -> None:
        super().__init__(gettext("The formula has no value: {reason}.", reason=reason))
        self.reason = reason
        self.rows = rows


def exp(value: Fraction) -> Fraction:
    if value >= _LARGEST_EXPONENT:
        raise DomainError(gettext("the power is too large"))
    if value <= -_LARGEST_EXPONENT:
        raise DomainError(gettext("the power is too small"))
    return Fraction(context().exp(to_decimal(value, 60)))


def power(base: Fraction, exponent: Fraction) -> Fraction:
    if not base and exponent < 0:
        raise DomainError(gettext(NO_RECIPROCAL))
    if _stays_exact(max(abs(base.numerator), base.denominator), exponent):
        return base ** int(exponent)
    if base < 0 and exponent.denominator > 1:
        raise DomainError(gettext("a negative value has no fractional power"))
    if not base:
        return base
    size = exp(exponent * Fraction(context(60).ln(to_decimal(abs(base), 60))))
    return -size if base < 0 and exponent % 2 else size


def _stays_exact(longest: int, exponent: Fraction) -> bool:
    is_short = abs(exponent) <= 4 or longest.bit_length() * abs(exponent) <= _MOST_BITS
    return exponent.denominator == 1 and is_short


def _aligned(*columns: Column) -> list[Column]:
    length = next((len(column) for column in columns if len(column) != 1), 1)
    return [column if len(column) == length else column.take([0] * length) for column in columns]


def row_by_row(function: Callable[..., Fraction], *columns: Column) -> Column:
    """The function's value in each row, as a column that is marked as rounded."""
    values: list[Fraction] = []
    faults: dict[str, list[int]] = {}
    for row, operands in enumerate(zip(*_aligned(*columns), strict=True)):
        try:
            values.append(function(*operands))
        except DomainError as fault:
            faults.setdefault(fault.reason, []).append(row)
    if faults:
        raise DomainError(*next(iter(faults.items())))
    column = Column.of(values)
    return Column(column.numerators, column.denominator, rounded=True)


def negatives(column: Column) -> Column:
    return Column([-n for n in column.numerators], column.denominator, column.rounded)


def combined(combine: Callable[[int, int], int], left: Column, right: Column) -> Column:
    """What `combine`, such as max, makes of each row's two values over a common denominator."""
    left, right = _aligned(left, right)
    common = lcm(left.denominator, right.denominator)
    of_left, of_right = common // left.denominator, common // right.denominator
    pairs = zip(left.numerators, right.numerators, strict=True)
    values = [combine(a * of_left, b * of_right) for a, b in pairs]
    return Column(values, common, left.rounded or right.rounded)


def sums(left: Column, right: Column) -> Column:
    return combined(add, left, right)


def differences(left: Column, right: Column) -> Column:
    return sums(left, negatives(right))


def products(left: Column, right: Column) -> Column:
    return Column.times(*_aligned(left, right))


def quotients(top: Column, bottom: Column) -> Column:
    return products(top, bottom.reciprocal())


def powers(base: Column, exponents: Column) -> Column:
    longest = max([base.denominator, *map(abs, base.numerators)])
    if len(exponents) != 1 or not _stays_exact(longest, exponent := exponents[0]):
        return row_by_row(power, base, exponents)
    if exponent < 0 and (zeros := [row for row, n in enumerate(base.numerators) if not n]):
        raise DomainError(gettext(NO_RECIPROCAL), zeros)
    times, rounded = abs(int(exponent)), base.rounded or exponents.rounded
    raised = Column([n**times for n in base.numerators], base.denominator**times, rounded)
    return raised.reciprocal() if exponent < 0 else raised


def roots(column: Column) -> Column:
    scale = 10 ** (GUARD_DIGITS + digit_count(max(column.numerators, default=1)))
    factor = column.denominator * scale * scale
    found = [isqrt(n * factor) for n in column.numerators]
    exact = all(r * r == n * factor for r, n in zip(found, column.numerators, strict=True))
    return Column(found, column.denominator * scale, column.rounded or not exact)


# These take up the errors of cutting each term short, which add up from value to value.
_SPARE_BITS = 40


def logarithms(column: Column, base: int | None = None) -> Column:
    """ln, or the logarithm to `base`, with guard digits beyond those that the data has.

    Each comes from that of the next smaller value, so many values make for short series.
    """
    digits = GUARD_DIGITS + digit_count(max(column.numerators, default=1))
    scale, bits = 10**digits, 10 * digits // 3 + _SPARE_BITS
    of_base = _log_ratio(base, 1, 1 << bits) if base else 1 << bits
    one = (scale << (bits + _SPARE_BITS)) // of_base
    levels, places = column.levels()
    logs = list(accumulate(map(_log_ratio, levels, [column.denominator, *levels], repeat(one))))
    # Rounding to nearest keeps ln 1 and log₁₀ 100 exact.
    half = 1 << (_SPARE_BITS - 1)
    return Column([(logs[place] + half) >> _SPARE_BITS for place in places], scale, rounded=True)


def _log_ratio(top: int, bottom: int, one: int) -> int:
    """`one` × ln(top/bottom), as 2·atanh(gap/both), which converges fast if the two are close."""
    gap, both = top - bottom, top + bottom
    if gap <= 0:
        return -_log_ratio(bottom, top, one) if gap else 0
    if gap > bottom:
        doublings = top.bit_length() - bottom.bit_length()
        return doublings * _log_ratio(2, 1, one) + _log_ratio(top, bottom << doublings, one)
    series = term = 2 * gap * one // both
    gap, both, divisor = gap * gap, both * both, 3
    while term := term * gap // both:
        series += term // divisor
        divisor += 2
    return series


PI = Fraction("3.141592653589793238462643383279502884197169399375105820974944592307816406")

_BITS = 200
_ONE = 1 << _BITS
# Far fewer places than π has, so that the sine of 180° is exactly zero.
_SCALE = 10**45
# Below this, x is its own sine and arc tangent to 40 digits.
_TINY = Fraction(1, 10**20)
_LARGEST_ANGLE = 10**15


def _rounded(value: Fraction) -> Fraction:
    return Fraction(round(value * _SCALE), _SCALE)


def sin(angle: Fraction) -> Fraction:
    if abs(angle) > _LARGEST_ANGLE:
        raise DomainError(gettext("the angle is too large"))
    if abs(angle) < _TINY:
        return angle
    term = int((angle + PI) % (2 * PI) * _ONE - PI * _ONE)
    square, total, order = term * term >> _BITS, 0, 1
    while abs(term) > 1:
        total += term
        term = -(term * square >> _BITS) // ((order + 1) * (order + 2))
        order += 2
    return _rounded(Fraction(total, _ONE))


def cos(angle: Fraction) -> Fraction:
    return _rounded(sin(angle + PI / 2))


def tan(angle: Fraction) -> Fraction:
    if not (cosine := cos(angle)):
        raise DomainError(gettext("a right angle has no tangent"))
    return sin(angle) if cosine == 1 else _rounded(sin(angle) / cosine)


def atan(value: Fraction) -> Fraction:
    if abs(value) < _TINY:
        return value
    # Halving the angle three times makes the series converge fast.
    small = Fraction(int(value * _ONE), _ONE)
    for _ in range(3):
        small = Fraction(int(small / (1 + sqrt(1 + small * small)) * _ONE), _ONE)
    term = int(small * _ONE)
    square, total, order = term * term >> _BITS, 0, 1
    while abs(term) > 1:
        total += term // order
        term, order = -(term * square >> _BITS), order + 2
    return _rounded(Fraction(8 * total, _ONE))


def asin(value: Fraction) -> Fraction:
    if abs(value) > 1:
        raise DomainError(gettext("a sine or cosine lies between −1 and 1"))
    if abs(value) < _TINY:
        return value
    return 2 * atan(value / (1 + sqrt(1 - value * value)))


def acos(value: Fraction) -> Fraction:
    return Fraction(0) if value == 1 else _rounded(PI / 2 - asin(value))
