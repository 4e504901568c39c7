"""Long columns whose integers fit in 64 bits are held as arrays, and worked on by numpy.

Every result is still exact. Callers import this module late, so that short data never waits
for numpy.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import frexp

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

# Arrays of this length stay in the processor's cache from one step to the next.
_BATCH = 8192
# A limb is at most 2²⁰ of its units, so a batch of their products adds up within a float's 53 bits.
_LIMB_BITS = 20
# So many digits always fit.
_DIGITS = 18
_POWERS = 10 ** np.arange(_DIGITS + 1, dtype=np.int64)


def batches(count: int) -> Iterator[range]:
    return (range(start, min(start + _BATCH, count)) for start in range(0, count, _BATCH))


def view(integers: Sequence[int]) -> Integers:
    assert isinstance(integers, array)
    return np.frombuffer(integers, dtype=np.int64)


def compact(integers: Integers) -> "array[int]":
    return array("q", integers.tobytes())


def spelled(
    digits: bytes, ids: Sequence[int], lengths: Sequence[int], spans: Sequence[tuple[int, int]]
) -> Sequence[int]:
    """An integer from each of many runs of digits, which stand end to end as bytes from 0 to 9.

    A run's id gives its length and its span: where its integer stops, and how many digits it has.
    """
    every, kinds = np.frombuffer(digits, np.uint8), as_indices(ids)
    sizes, (stops, counts) = as_indices(lengths), as_indices(chain(*spans)).reshape(-1, 2).T
    ends = sizes[kinds].cumsum() - (sizes - stops)[kinds]
    pieces = [
        _digits_before(every, ends - place, (counts - place).clip(0, _DIGITS)[kinds])
        for place in range(0, max(1, counts.max()), _DIGITS)
    ]
    while len(pieces) > 1 and not pieces[-1].any():
        pieces.pop()
    if len(pieces) == 1:
        return compact(pieces[0])
    places = np.array([10 ** (_DIGITS * i) for i in range(len(pieces))], object)
    return list(places @ np.array(pieces, object))


def _digits_before(digits: NDArray[np.uint8], ends: Integers, counts: Integers) -> Integers:
    """As many digits as the longest has are read for all, and those too many are then dropped."""
    integers = np.zeros(len(ends), np.int64)
    for batch in batches(len(ends)):
        rows = slice(batch.start, batch.stop)
        part = integers[rows]
        for back in range(counts[rows].max(), 0, -1):
            part *= 10
            part += digits.take(ends[rows] - back, mode="clip")
    return integers % _POWERS[counts]


def as_indices(indices: Iterable[int]) -> Integers:
    if isinstance(indices, array | np.ndarray):
        return np.asarray(indices, np.int64)
    if isinstance(indices, range):
        return np.arange(indices.start, indices.stop, indices.step, dtype=np.int64)
    return np.fromiter(indices, np.int64)


def indices_without(count: int, omitted: Iterable[int]) -> "array[int]":
    return compact(np.delete(np.arange(count, dtype=np.int64), as_indices(omitted)))


def take(integers: "array[int]", indices: Iterable[int]) -> "array[int]":
    return compact(view(integers)[as_indices(indices)])


def joined(parts: Iterable[tuple[Sequence[int], int]]) -> "array[int]":
    """End to end, each times its factor."""
    return compact(np.concatenate([view(integers) * factor for integers, factor in parts]))


def interleaved(parts: Sequence[Sequence[int]]) -> tuple["array[int]", "array[int]", "array[int]"]:
    """The parts' integers in order, the part that each is from, and its place among them all."""
    every = np.concatenate(list(map(as_indices, parts)))
    order = np.argsort(every, kind="stable").astype(np.int64)
    sources = np.repeat(np.arange(len(parts), dtype=np.int64), list(map(len, parts)))
    return compact(every[order]), compact(sources[order]), compact(order)


def levels(integers: "array[int]") -> tuple["array[int]", "array[int]"]:
    different, places = np.unique(view(integers), return_inverse=True)
    return compact(different), compact(places.astype(np.int64))


def totals_by_level(integers: Sequence[int], levels: Sequence[int]) -> "dict[int, array[int]]":
    order = np.argsort(view(levels))
    _, starts, counts = np.unique(view(levels)[order], return_index=True, return_counts=True)
    totals = np.add.reduceat(view(integers)[order], starts)
    return {count: compact(totals[counts == count]) for count in np.unique(counts).tolist()}


def positions(codes: bytes, count: int) -> "list[array[int]]":
    """Where each code from 0 up to `count` stands."""
    every = np.frombuffer(codes, dtype=np.uint8)
    return [compact(np.flatnonzero(every == c).astype(np.int64)) for c in range(count)]


def nearest(integers: Sequence[int]) -> Floats:
    return np.frombuffer(array("d", integers))


def float_parts(integers: Integers) -> list[Floats]:
    """The nearest floats, and what they leave over if that is anything."""
    rough = integers.astype(np.float64)
    rest = integers - rough.astype(np.int64)
    return [rough, rest.astype(np.float64)] if rest.any() else [rough]


def exact_product(a: Floats, b: Floats | float) -> tuple[Floats, Floats]:
    """The rounded product and its error, by Dekker's halving of each factor."""
    a_scaled, b_scaled = a * (2.0**27 + 1), b * (2.0**27 + 1)
    a_high, b_high = a_scaled - (a_scaled - a), b_scaled - (b_scaled - b)
    a_low, b_low = a - a_high, b - b_high
    product = a * b
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


def sums(x: list[Floats], y: list[Floats], weights: list[Floats] | None = None) -> list[int]:
    """Σwx, Σwy, Σwx², Σwxy and Σwy² of one batch of integers, given as floats that add up to them.

    Each is cut into limbs so short that one multiplication of matrices sums their products exactly.
    """
    of_x, of_y = _limbs(x), _limbs(y)
    of_wx, of_wy = (_limbs(_times(weights, each)) for each in (x, y)) if weights else (of_x, of_y)
    plain = np.array([np.ones(len(x[0])), *of_x, *of_y])
    products = ((np.array([*of_wx, *of_wy]) if weights else plain[1:]) @ plain.T).tolist()
    wx, wy = products[: len(of_wx)], products[len(of_wx) :]
    one, by_x, by_y = slice(1), slice(1, 1 + len(of_x)), slice(1 + len(of_x), None)
    blocks = (wx, one), (wy, one), (wx, by_x), (wx, by_y), (wy, by_y)
    return [sum(sum(map(int, row[columns])) for row in rows) for rows, columns in blocks]


def _times(a: list[Floats], b: list[Floats]) -> list[Floats]:
    return [part for p in a for q in b for part in exact_product(p, q)]


def total(parts: list[Floats]) -> int:
    """Of one batch of integers, given as floats that add up to them."""
    return sum(int(limb.sum()) for limb in _limbs(parts))


def _limbs(parts: list[Floats]) -> list[Floats]:
    """Floats that add up to the parts, each with few significant bits. They keep their scale."""
    limbs = []
    for rest in parts:
        bits = frexp(max(-rest.min(), rest.max()))[1]
        for place in range(bits - _LIMB_BITS, 0, -_LIMB_BITS):
            # Adding this rounds away every bit below the place.
            rounder = 1.5 * 2.0 ** (place + 52)
            limbs.append(rest + rounder - rounder)
            rest = rest - limbs[-1]
        limbs.append(rest)
    return limbs


def order(integers: "array[int]") -> "array[int]":
    return compact(np.argsort(view(integers), kind="stable").astype(np.int64))
