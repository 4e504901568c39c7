"""A column of exact numbers, combinations of columns, and the sums that every fit is made from."""

import math
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain, count, filterfalse, starmap
from math import lcm
from operator import mul
from typing import TYPE_CHECKING, Any, ClassVar

from bestline.exact.rationals import GUARD_DIGITS, digit_count, total

if TYPE_CHECKING:
    from bestline.exact.machine import Floats

# Large enough for any column of decimals within the input limits.
LARGEST_DENOMINATOR = 10**160
# An array's integers stay below this, so that the difference of two still fits in 64 bits.
MACHINE_LIMIT = 2**62
# Sums of products of three integers below this still fit in a float.
_CUBE_LIMIT = 2**320
# Up to this many rows, plain Python is quicker than waiting for numpy to load.
SHORT_ROWS = 20_000


def is_long(rows: int) -> bool:
    """Whether so many rows are worked on by numpy. Both ways give the same results."""
    return rows > SHORT_ROWS


def indices_without(count: int, omitted: Collection[int]) -> Sequence[int]:
    """Those below `count`, in order."""
    if not omitted:
        return range(count)
    if not is_long(count):
        return list(filterfalse(omitted.__contains__, range(count)))
    from bestline.exact import machine

    return machine.indices_without(count, omitted)


@dataclass(frozen=True)
class Column:
    """Numbers over one denominator, so that sums of them are sums of integers."""

    numerators: Sequence[int]
    denominator: int = 1
    rounded: bool = False
    # Its values are those of floats, and not of the decimals that they print as.
    is_binary: ClassVar[bool] = False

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

    @classmethod
    def joined(cls, columns: Sequence["Column"]) -> "Column":
        """End to end."""
        common = lcm(*(column.denominator for column in columns))
        rounded, filled = any(column.rounded for column in columns), list(filter(None, columns))
        if filled and all(c._fits_in_array(common // c.denominator) for c in filled):
            from bestline.exact import machine

            parts = [(c.numerators, common // c.denominator) for c in filled]
            return cls(machine.joined(parts), common, rounded)
        scaled = (map((common // c.denominator).__mul__, c.numerators) for c in columns)
        return cls(list(chain(*scaled)), common, rounded)

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, index: int) -> Fraction:
        return Fraction(self.numerators[index], self.denominator)

    def __iter__(self) -> Iterator[Fraction]:
        return (Fraction(numerator, self.denominator) for numerator in self.numerators)

    @cached_property
    def _bounds(self) -> tuple[int, int]:
        if isinstance(self.numerators, array):
            from bestline.exact.machine import view

            return int(view(self.numerators).min()), int(view(self.numerators).max())
        return min(self.numerators), max(self.numerators)

    @cached_property
    def rough_numerators(self) -> "Floats":
        from bestline.exact import machine

        return machine.nearest(self.numerators)

    @property
    def is_compact(self) -> bool:
        """Whether it is held in a form that numpy works on."""
        return isinstance(self.numerators, array)

    def float_parts(self, batch: range) -> "list[Floats]":
        """Floats that add up to a batch of the numerators exactly. Only if it is compact."""
        from bestline.exact import machine

        return machine.float_parts(machine.view(self.numerators)[batch.start : batch.stop])

    def as_held(self, value: Fraction) -> Fraction:
        """What the value would be as one of this column's, to compare with them."""
        return value

    @property
    def _size(self) -> int:
        return max(1, *map(abs, self._bounds))

    def _fits_in_array(self, factor: int) -> bool:
        """Whether it is an array, and can stay one when it is multiplied."""
        return isinstance(self.numerators, array) and self._size * factor < MACHINE_LIMIT

    @property
    def low(self) -> Fraction:
        return Fraction(self._bounds[0], self.denominator)

    @property
    def high(self) -> Fraction:
        return Fraction(self._bounds[1], self.denominator)

    @property
    def largest_size(self) -> Fraction:
        """The greatest absolute value."""
        return max(-self.low, self.high)

    @property
    def total(self) -> Fraction:
        if not self.is_compact:
            return Fraction(sum(self.numerators), self.denominator)
        from bestline.exact import machine

        if self._fits_in_array(len(self)):
            return Fraction(int(machine.view(self.numerators).sum()), self.denominator)
        parts = map(self.float_parts, machine.batches(len(self)))
        return Fraction(sum(map(machine.total, parts)), self.denominator)

    def refused_by(self, allows: Callable[[int], bool]) -> list[int]:
        """The indices that fail a test of the numerator's sign."""
        if not self or (self.low > 0 and allows(1)):
            return []
        return [index for index, value in enumerate(self.numerators) if not allows(value)]

    def take(self, indices: Iterable[int]) -> "Column":
        if isinstance(self.numerators, array):
            from bestline.exact import machine

            taken: Sequence[int] = machine.take(self.numerators, indices)
        else:
            taken = list(map(self.numerators.__getitem__, indices))
        return Column(taken or [], self.denominator, self.rounded)

    def without(self, indices: Collection[int]) -> "Column":
        return self.take(indices_without(len(self), indices)) if indices else self

    def minus(self, origin: Fraction) -> "Column":
        common = lcm(self.denominator, origin.denominator)
        factor, shift = common // self.denominator, int(origin * common)
        if isinstance(self.numerators, array) and self._size * factor + abs(shift) < MACHINE_LIMIT:
            from bestline.exact.machine import compact, view

            return Column(compact(view(self.numerators) * factor - shift), common, self.rounded)
        return Column([n * factor - shift for n in self.numerators], common, self.rounded)

    def less(self, other: "Column") -> "Column":
        common = lcm(self.denominator, other.denominator)
        p, q = common // self.denominator, common // other.denominator
        pairs = zip(self.numerators, other.numerators, strict=True)
        return Column([a * p - b * q for a, b in pairs], common, self.rounded or other.rounded)

    def decimals_from(self, origin: Fraction) -> list[Decimal]:
        """Each value less the origin, to the precision of the current Decimal context."""
        moved = self.minus(origin)
        denominator = Decimal(moved.denominator)
        return [numerator / denominator for numerator in moved.numerators]

    def order(self) -> Sequence[int]:
        """The indices, from that of the least value to that of the greatest."""
        if isinstance(self.numerators, array):
            from bestline.exact import machine

            return machine.order(self.numerators)
        return sorted(range(len(self)), key=list(self.numerators).__getitem__)

    def levels(self) -> tuple[Sequence[int], Iterable[int]]:
        """The different numerators from the least, and the place of each row's among them."""
        if isinstance(self.numerators, array):
            from bestline.exact import machine

            return machine.levels(self.numerators)
        levels = sorted(set(self.numerators))
        return levels, map(dict(zip(levels, count())).__getitem__, self.numerators)

    def totals_by_level(self, levels: "Column") -> "dict[int, Column] | None":
        """Its total at each different level, sorted by how many rows the level has.

        None unless numpy can do that.
        """
        if not (self._fits_in_array(len(self)) and isinstance(levels.numerators, array)):
            return None
        from bestline.exact import machine

        found = machine.totals_by_level(self.numerators, levels.numerators)
        return {count: Column(totals, self.denominator) for count, totals in found.items()}

    def in_lowest_terms(self) -> "Column":
        """Two columns of the same values are then equal."""
        common = math.gcd(self.denominator, *self.numerators)
        return Column([n // common for n in self.numerators], self.denominator // common)

    def sizes(self) -> "Column":
        return Column(list(map(abs, self.numerators)), self.denominator, self.rounded)

    def squared(self) -> "Column":
        if isinstance(self.numerators, array) and self._size**2 < MACHINE_LIMIT:
            from bestline.exact.machine import compact, view

            return Column(compact(view(self.numerators) ** 2), self.denominator**2, self.rounded)
        return Column([n * n for n in self.numerators], self.denominator**2, self.rounded)

    def reciprocal(self) -> "Column":
        result = Column.of_ratios([self.denominator] * len(self), self.numerators)
        return Column(result.numerators, result.denominator, self.rounded or result.rounded)

    def times(self, other: "Column") -> "Column":
        products = [a * b for a, b in zip(self.numerators, other.numerators, strict=True)]
        return Column(products, self.denominator * other.denominator, self.rounded or other.rounded)


@dataclass(frozen=True)
class Combination:
    """constant + Σ factor × column."""

    terms: Sequence[tuple[Fraction, Column]]
    constant: Fraction = Fraction(0)

    @classmethod
    def of(cls, column: Column) -> "Combination":
        return cls([(Fraction(1), column)])

    def __len__(self) -> int:
        return len(self.terms[0][1])

    def __getitem__(self, index: int) -> Fraction:
        return sum((factor * column[index] for factor, column in self.terms), self.constant)


# math.sumprod is quicker, but arrived only in Python 3.12.
dot: Callable[[Iterable[Any], Iterable[Any]], Any] = getattr(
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
        columns = [x, y, weights] if weights else [x, y]
        if all(each.is_compact and (not weights or each._size < _CUBE_LIMIT) for each in columns):
            from bestline.exact import machine

            parts = ([c.float_parts(batch) for c in columns] for batch in machine.batches(len(x)))
            totals = list(map(sum, zip(*starmap(machine.sums, parts), strict=True)))
        else:
            a, b = ((weights.times(c) if weights else c).numerators for c in (x, y))
            totals = [sum(a), sum(b), dot(a, x.numerators), dot(a, y.numerators)]
            totals.append(dot(b, y.numerators))
        p, q = (c.denominator * (weights.denominator if weights else 1) for c in (x, y))
        denominators = p, q, p * x.denominator, p * y.denominator, q * y.denominator
        w = weights.total if weights else Fraction(len(x))
        return cls(w, *map(Fraction, totals, denominators))

    @classmethod
    def total(cls, parts: Sequence["Sums"]) -> "Sums":
        return cls(*map(total, zip(*map(astuple, parts), strict=True)))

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

    @cached_property
    def mean_x(self) -> Fraction:
        return self.x / self.w

    @cached_property
    def mean_y(self) -> Fraction:
        return self.y / self.w

    @cached_property
    def centred(self) -> "Sums":
        """Sxx, Sxy and Syy."""
        mean_x, mean_y, zero = self.mean_x, self.mean_y, Fraction(0)
        xx, xy, yy = self.xx - mean_x * self.x, self.xy - mean_x * self.y, self.yy - mean_y * self.y
        return Sums(self.w, zero, zero, xx, xy, yy)

    @property
    def on_one_line(self) -> bool:
        return self.centred.xy**2 == self.centred.xx * self.centred.yy

    def squared_error(self, slope: Fraction, intercept: Fraction) -> Fraction:
        """E(m, b), for any line."""
        moved = self.about(Fraction(0), intercept)
        return moved.yy - 2 * slope * moved.xy + slope * slope * moved.xx
