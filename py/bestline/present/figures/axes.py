"""An axis's scale, and the user's limits on it.

A scale takes exact values to floats, which are the values themselves, or matplotlib's date numbers.
Only values that floats cannot tell apart are shifted, and only those near the ends of a float's
range are scaled.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from math import log

import numpy as np
from matplotlib.dates import date2num
from numpy.typing import ArrayLike

from bestline.data.variables import SECONDS_PER_DAY, Calendar, Variable
from bestline.exact.columns import Column
from bestline.exact.floats import Floats, to_floats
from bestline.formulas.transforms import Transform
from bestline.language.errors import InputError, noting_faults
from bestline.language.messages import gettext
from bestline.language.numbers import magnitude, to_place
from bestline.reading.typed import read_typed
from bestline.settings import Display

MARGIN = Fraction(1, 16)
# In spans of the axis: from zero, for a tick's label and for a float; and outside the frame.
_TOO_FAR_TO_LABEL = 10**9
_TOO_FAR_FOR_FLOATS = 10**11
_FAR_OUTSIDE = 10**6
_GREATEST_POWER = 100
# A logarithmic axis draws zero and less at this share of its start.
_NEAREST_ZERO = 1e-300


@dataclass(frozen=True)
class Scale:
    low: Fraction
    high: Fraction
    title: str
    calendar: Calendar | None = None
    is_log: bool = False
    # The user chose its ends, so points may lie on them or beyond.
    is_cut: bool = False
    # Its values are whole numbers, such as years, so a tick between two would mean nothing.
    is_whole: bool = False

    @classmethod
    def around(
        cls,
        values: Iterable[Fraction | float],
        title: str,
        calendar: Calendar | None = None,
        margin: Fraction = MARGIN,
    ) -> "Scale":
        exact = [Fraction(value) for value in values]
        low, high = min(exact), max(exact)
        room = (high - low) * margin or abs(high) / 2 or Fraction(1)
        return cls(low - room, high + room, title, calendar)

    @classmethod
    def of(
        cls, variable: Variable, values: Iterable[Fraction], margin: Fraction = MARGIN
    ) -> "Scale":
        """Around values of a variable, which gives the title and any calendar."""
        return cls.around(values, variable.label, variable.calendar, margin)

    def holding(self, *columns: Column) -> "Scale":
        """The same scale, marked as whole if these columns hold only whole numbers."""
        return replace(self, is_whole=bool(columns) and all(map(_is_whole, columns)))

    @cached_property
    def span(self) -> Fraction:
        return self.high - self.low

    @cached_property
    def shows_dates(self) -> bool:
        """Whether the axis is long enough for a clock, and lies inside the calendar."""
        if self.calendar is None or self.span * SECONDS_PER_DAY < 3:
            return False
        if not self.calendar.has_dates:
            return self.span < 3
        # A caller's Axes adds margins of its own.
        return all(self.calendar.moment(self.value(share)) for share in (-0.1, 1.1))

    @cached_property
    def base(self) -> Fraction:
        """A round number that is taken off the ticks' labels, if they would be too long."""
        if self.shows_dates or self.is_log or abs(self.low) < _TOO_FAR_TO_LABEL * self.span:
            return Fraction(0)
        return Fraction(to_place(self.low, magnitude(self.span) + 2))

    @cached_property
    def origin(self) -> Fraction:
        """The value that is drawn at 0."""
        if self.calendar and self.shows_dates:
            if not self.calendar.has_dates:
                return -self.calendar.origin
            first_day = float(date2num(datetime.min))  # type: ignore[no-untyped-call]
            return 1 - Fraction(first_day) - self.calendar.origin
        return self.base if abs(self.low) > _TOO_FAR_FOR_FLOATS * self.span else Fraction(0)

    @cached_property
    def unit(self) -> Fraction:
        """The difference that is drawn as 1."""
        power = magnitude(self.span)
        return (
            Fraction(10) ** power
            if abs(power) > _GREATEST_POWER and not self.is_log
            else Fraction(1)
        )

    @cached_property
    def limits(self) -> tuple[float, float]:
        return self.place(self.low), self.place(self.high)

    def place(self, value: Fraction) -> float:
        return float((self._near(value) - self.origin) / self.unit)

    def place_all(self, column: Column) -> Floats:
        return to_floats(column, self.origin, self.unit)

    def across(self, shares: ArrayLike) -> Floats:
        """The places that lie these shares of the way along the axis."""
        low, high = self.limits
        return low + np.asarray(shares, np.float64) * (high - low)

    def share(self, value: Fraction) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        if self.is_log:
            return float(self.shares(self.place(value)))
        return float((self._near(value) - self.low) / self.span)

    def shares(self, places: ArrayLike) -> Floats:
        """How far along the axis these places lie, from 0 to 1."""
        along, (low, high) = np.asarray(places, np.float64), self.limits
        if self.is_log:
            return np.log(np.maximum(along / low, _NEAREST_ZERO)) / log(high / low)
        return (along - low) / (high - low)

    def value(self, share: float | Fraction) -> Fraction:
        if self.is_log:
            return self.low * Fraction(float(self.high / self.low) ** float(share))
        return self.low + Fraction(share) * self.span

    def steps(self, count: int) -> list[Fraction]:
        return [self.value(Fraction(step, count)) for step in range(count + 1)]

    def within(self, values: Sequence[Fraction]) -> "Scale":
        """The part of the axis that these values span."""
        low, high = (max(self.low, min(end, self.high)) for end in (min(values), max(values)))
        return replace(self, low=low, high=high)

    def _near(self, value: Fraction) -> Fraction:
        """Far outside the frame only the direction matters, and a float must hold the number."""
        least, greatest = self._horizon
        return max(least, min(value, greatest))

    @cached_property
    def _horizon(self) -> tuple[Fraction, Fraction]:
        reach = _FAR_OUTSIDE * self.span
        return self.low - reach, self.high + reach


def _is_whole(column: Column) -> bool:
    return column.denominator == 1 or not any(n % column.denominator for n in column.numerators)


def is_near_zero(x: Column) -> bool:
    """Whether a frame can take in x = 0, to show a fixed intercept, and not squash the points."""
    return min(abs(x.low), abs(x.high)) <= x.high - x.low


# A logarithmic axis is drawn in plain floats.
_LEAST, _GREATEST, _NARROWEST = Fraction(1, 10**100), 10**100, Fraction(1_000_001, 1_000_000)


@dataclass
class Extent:
    """The points' own values, and others that the frame should have room for."""

    columns: list[Column] = field(default_factory=list)
    others: list[Fraction] = field(default_factory=list)

    def __add__(self, other: "Extent") -> "Extent":
        return Extent(self.columns + other.columns, self.others + other.others)

    @property
    def values(self) -> list[Fraction]:
        ends = (end for each in self.columns if len(each) for end in (each.low, each.high))
        return [*ends, *self.others]

    @property
    def positive_values(self) -> list[Fraction]:
        """A line or a bar that runs down towards zero must not stretch a logarithmic axis."""
        lows = [
            Fraction(min(n for n in each.numerators if n > 0), each.denominator)
            for each in self.columns
            if len(each) and each.high > 0
        ]
        return [*lows, *(value for value in self.values if lows and value > min(lows) / 10)]


@dataclass
class Framing:
    """Makes the scales that the user's options ask for. `faults` gets any that cannot be used."""

    display: Display
    faults: list[str] = field(default_factory=list)
    # The figure in original units has limits of its own.
    is_curve: bool = False

    def scale(
        self, axis: str, extent: Extent, variable: Variable, transform: Transform, fitted: Transform
    ) -> Scale:
        """`transform` gives what is drawn, and `fitted` what is fitted, which the limits are in."""
        scale = Scale.of(variable.through(transform), extent.values)
        with noting_faults(self.faults):
            # An axis of logarithms is logarithmic already.
            if getattr(self.display, f"{axis}_log") and not transform.log_base:
                scale = _logarithmic(scale, extent.positive_values, axis)
        if self.display.include_origin and not scale.is_log:
            scale = _with_zero(scale, extent.values)
        with noting_faults(self.faults):
            reader = variable if transform.is_identity else variable.plain()
            scale = self._limited(scale, axis, reader, is_as_fitted=transform == fitted)
        return scale.holding(*extent.columns) if axis == "x" else scale

    def _limit(self, name: str, is_as_fitted: bool) -> str | None:
        """The curve borrows the main figure's limits on an axis that is not transformed."""
        own: str | None = getattr(self.display, f"curve_{name}") if self.is_curve else None
        return own or (getattr(self.display, name) if is_as_fitted else None)

    def _limited(self, scale: Scale, axis: str, variable: Variable, is_as_fitted: bool) -> Scale:
        ends = {
            "min": gettext("The start of the {axis} axis", axis=axis),
            "max": gettext("The end of the {axis} axis", axis=axis),
        }
        low, high = (
            read_typed(typed, variable, purpose) if typed else None
            for end, purpose in ends.items()
            for typed in [self._limit(f"{axis}_{end}", is_as_fitted)]
        )
        if low is None and high is None:
            return scale
        low, high = scale.low if low is None else low, scale.high if high is None else high
        if low >= high:
            raise InputError(gettext("The {axis} axis must start below its end.", axis=axis))
        if scale.is_log and low <= 0:
            raise InputError(
                gettext("The {axis} axis is logarithmic, so it must start above zero.", axis=axis)
            )
        if scale.is_log:
            _check_floats(low, high, axis)
        return replace(scale, low=low, high=high, is_cut=True)


def _with_zero(scale: Scale, values: Sequence[Fraction]) -> Scale:
    """The axes meet at the origin, unless there are values on both sides of it."""
    wider = Scale.around([*values, 0], scale.title, scale.calendar)
    return replace(wider, low=Fraction(0) if min(values) >= 0 else wider.low, is_cut=True)


def _logarithmic(scale: Scale, values: Sequence[Fraction], axis: str) -> Scale:
    if scale.calendar:
        raise InputError(
            gettext("The {axis} axis shows dates or times, so it cannot be logarithmic.", axis=axis)
        )
    if not values:
        raise InputError(
            gettext("No {axis} is above zero, so its axis cannot be logarithmic.", axis=axis)
        )
    low, high = min(values), max(values)
    _check_floats(low, high if high > low else 2 * low, axis)
    margin = Fraction(float(high / low) ** (1 / 16)) if high > low else 2
    return Scale(low / margin, high * margin, scale.title, is_log=True, is_cut=True)


def _check_floats(low: Fraction, high: Fraction, axis: str) -> None:
    if low < _LEAST or high > _GREATEST or high < low * _NARROWEST:
        raise InputError(
            gettext(
                "The {axis} values are too extreme or too close for a logarithmic axis.", axis=axis
            )
        )
