"""The exact sums that every linear fit is made from."""

import math
from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import mul

from bestline.exact import Column

# math.sumprod is quicker, but arrived only in Python 3.12.
_dot: Callable[[Iterable[int], Iterable[int]], int] = getattr(
    math, "sumprod", lambda a, b: sum(map(mul, a, b))
)


@dataclass(frozen=True)
class Sums:
    """Σw, Σwx, Σwy, Σwx², Σwxy and Σwy². With no weights, w is 1 and Σw is n."""

    w: Fraction
    x: Fraction
    y: Fraction
    xx: Fraction
    xy: Fraction
    yy: Fraction

    @classmethod
    def of(cls, x: Column, y: Column, weights: Column | None = None) -> "Sums":
        wx, wy = (weights.times(x), weights.times(y)) if weights else (x, y)
        if isinstance(wx.numerators, array) and isinstance(wy.numerators, array):
            from bestline import machine

            totals = machine.sums(wx.numerators, wy.numerators)
        else:
            a, b = wx.numerators, wy.numerators
            products = _dot(a, x.numerators), _dot(a, y.numerators), _dot(b, y.numerators)
            totals = sum(a), sum(b), *products
        p, q = wx.denominator, wy.denominator
        denominators = p, q, p * x.denominator, p * y.denominator, q * y.denominator
        w = Fraction(sum(weights.numerators), weights.denominator) if weights else Fraction(len(x))
        return cls(w, *map(Fraction, totals, denominators))

    def about(self, x0: Fraction, y0: Fraction) -> "Sums":
        """The sums of x − x0 and y − y0."""
        x, y = self.x - self.w * x0, self.y - self.w * y0
        return Sums(
            self.w,
            x,
            y,
            self.xx - x0 * (self.x + x),
            self.xy - x0 * self.y - y0 * x,
            self.yy - y0 * (self.y + y),
        )

    @property
    def mean_x(self) -> Fraction:
        return self.x / self.w

    @property
    def mean_y(self) -> Fraction:
        return self.y / self.w

    @cached_property
    def centred(self) -> "Sums":
        """Sxx, Sxy and Syy."""
        return self.about(self.mean_x, self.mean_y)

    @property
    def on_one_line(self) -> bool:
        return self.centred.xy**2 == self.centred.xx * self.centred.yy

    def squared_error(self, slope: Fraction, intercept: Fraction) -> Fraction:
        """E(m, b), for any line."""
        moved = self.about(Fraction(0), intercept)
        return moved.yy - 2 * slope * moved.xy + slope * slope * moved.xx
