"""Exact numbers: a column of them, and the roots and conversions that come after the sums."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache, cached_property
from math import isqrt, lcm

GUARD_DIGITS = 40
# Large enough for any column of decimals within the input limits.
LARGEST_DENOMINATOR = 10**160
# An array's integers stay below this, so that the difference of two still fits in 64 bits.
MACHINE_LIMIT = 2**62


@cache
def context(digits: int = GUARD_DIGITS) -> Context:
    return Context(prec=digits, rounding=ROUND_HALF_UP, Emax=MAX_EMAX, Emin=MIN_EMIN)


def to_decimal(value: Fraction, digits: int = GUARD_DIGITS) -> Decimal:
    return context(digits).divide(value.numerator, value.denominator)


def to_float(value: Fraction | None) -> float | None:
    """The nearest float, or None where there is no value or no finite float holds it."""
    try:
        return None if value is None else float(value)
    except OverflowError:
        return None


def literal(value: Fraction) -> str:
    """Exactly, as Fraction() reads it: a decimal if that is of any ordinary length."""
    decimal = to_decimal(value, 60)
    return f"{decimal:f}" if decimal == value else str(value)


def sqrt(value: Fraction) -> Fraction:
    """The square root: exact if it is rational, and otherwise right to 77 digits."""
    root = isqrt(value.numerator * value.denominator << 512)
    return Fraction(root, value.denominator << 256)


def digit_count(integer: int) -> int:
    return Decimal(integer).adjusted() + 1


@dataclass(frozen=True)
class Column:
    """Numbers over one denominator, so that sums of them are sums of integers."""

    numerators: Sequence[int]
    denominator: int = 1
    rounded: bool = False

    @classmethod
    def of(cls, values: Iterable[Fraction]) -> "Column":
        fractions = list(values)
        return cls.of_ratios([f.numerator for f in fractions], [f.denominator for f in fractions])

    @classmethod
    def of_ratios(cls, tops: Sequence[int], bottoms: Sequence[int]) -> "Column":
        """Exact while a common denominator stays small; otherwise rounded, with guard digits."""
        common, rounded = 1, False
        for bottom in set(bottoms):
            common = lcm(common, bottom)
            if common > LARGEST_DENOMINATOR:
                common = 10 ** (GUARD_DIGITS + 2 * digit_count(max(map(abs, bottoms))))
                rounded = True
                break
        pairs = zip(tops, bottoms, strict=True)
        return cls([top * common // bottom for top, bottom in pairs], common, rounded)

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, index: int) -> Fraction:
        return Fraction(self.numerators[index], self.denominator)

    def __iter__(self) -> Iterator[Fraction]:
        return (Fraction(numerator, self.denominator) for numerator in self.numerators)

    @cached_property
    def _bounds(self) -> tuple[int, int]:
        if isinstance(self.numerators, array):
            from bestline.machine import view

            return int(view(self.numerators).min()), int(view(self.numerators).max())
        return min(self.numerators), max(self.numerators)

    @cached_property
    def rough_numerators(self) -> "array[float]":
        return array("d", self.numerators)

    @property
    def _size(self) -> int:
        return max(1, *map(abs, self._bounds))

    @property
    def low(self) -> Fraction:
        return Fraction(self._bounds[0], self.denominator)

    @property
    def high(self) -> Fraction:
        return Fraction(self._bounds[1], self.denominator)

    def take(self, indices: Iterable[int]) -> "Column":
        if isinstance(self.numerators, array) and isinstance(indices, array) and indices:
            from bestline import machine

            return Column(machine.take(self.numerators, indices), self.denominator, self.rounded)
        taken = list(map(self.numerators.__getitem__, indices))
        compact = isinstance(self.numerators, array) and taken
        return Column(array("q", taken) if compact else taken, self.denominator, self.rounded)

    def minus(self, origin: Fraction) -> "Column":
        common = lcm(self.denominator, origin.denominator)
        factor, shift = common // self.denominator, int(origin * common)
        if isinstance(self.numerators, array) and self._size * factor + abs(shift) < MACHINE_LIMIT:
            from bestline.machine import compact, view

            return Column(compact(view(self.numerators) * factor - shift), common, self.rounded)
        return Column([n * factor - shift for n in self.numerators], common, self.rounded)

    def decimals_from(self, origin: Fraction) -> list[Decimal]:
        """Each value less the origin, to the precision of the current Decimal context."""
        moved = self.minus(origin)
        denominator = Decimal(moved.denominator)
        return [numerator / denominator for numerator in moved.numerators]

    def sizes(self) -> "Column":
        return Column(list(map(abs, self.numerators)), self.denominator, self.rounded)

    def squared(self) -> "Column":
        if isinstance(self.numerators, array) and self._size**2 < MACHINE_LIMIT:
            from bestline.machine import compact, view

            return Column(compact(view(self.numerators) ** 2), self.denominator**2, self.rounded)
        return Column([n * n for n in self.numerators], self.denominator**2, self.rounded)

    def reciprocal(self) -> "Column":
        result = Column.of_ratios([self.denominator] * len(self), self.numerators)
        return Column(result.numerators, result.denominator, self.rounded or result.rounded)

    def times(self, other: "Column") -> "Column":
        products = [a * b for a, b in zip(self.numerators, other.numerators, strict=True)]
        return Column(products, self.denominator * other.denominator, self.rounded or other.rounded)
