"""Sines, tangents and their inverses to 45 decimals, by series in fixed-point integers."""

from fractions import Fraction

from bestline.exact import sqrt
from bestline.expressions.arithmetic import DomainError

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
        raise DomainError("the angle is too large")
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
        raise DomainError("a right angle has no tangent")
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
        raise DomainError("a sine or cosine lies between −1 and 1")
    if abs(value) < _TINY:
        return value
    return 2 * atan(value / (1 + sqrt(1 - value * value)))


def acos(value: Fraction) -> Fraction:
    return Fraction(0) if value == 1 else _rounded(PI / 2 - asin(value))
