"""Many floats as text at once: the digits of `repr`, without its cost for each number.

Each number fills a row of bytes, and the zero bytes that pad it are dropped at the end.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bestline.exact.floats import Floats, as_pair
from bestline.exact.machine import Integers, exact_product

Characters = NDArray[np.uint8]

# Numbers from 10⁻²⁰ to 10¹⁶ are done together, and the few others one by one.
_LEAST_POWER, _MOST_POWER = -20, 15
_POWERS = 10 ** np.arange(19, dtype=np.int64)
_EDGE = 1e-6


@dataclass(frozen=True)
class Spelling:
    """A text for each row, in pieces that stand side by side."""

    pieces: Sequence[Characters]

    def __add__(self, other: "Spelling") -> "Spelling":
        return Spelling([*self.pieces, *other.pieces])

    def __len__(self) -> int:
        return len(self.pieces[0])

    def then(self, text: str) -> "Spelling":
        return self + repeated(text, len(self))

    def mended(self, rows: Sequence[int], texts: Sequence[str]) -> "Spelling":
        """The same, with these texts in place of what some rows hold."""
        if not rows:
            return self
        encoded = np.array([text.encode() for text in texts], bytes)
        own = np.concatenate([*self.pieces, np.zeros((len(self), encoded.itemsize), np.uint8)], 1)
        own[rows] = 0
        own[rows, -encoded.itemsize :] = encoded.view(np.uint8).reshape(len(rows), -1)
        return Spelling([own])

    def widths(self) -> Integers:
        """In characters, of which each has one byte that does not continue another."""
        every = np.concatenate(self.pieces, axis=1)
        return np.asarray(np.count_nonzero((every != 0) & (every >> 6 != 2), axis=1))

    def text(self) -> str:
        return np.concatenate(self.pieces, axis=1).tobytes().translate(None, b"\0").decode()

    def cells(self) -> list[str]:
        return self.then("\n").text().split("\n")[:-1]


def where(shown: NDArray[np.bool_], text: str) -> Spelling:
    """This text in the rows that are marked, and nothing in the others."""
    letters = np.frombuffer(text.encode() if shown.any() else b"", np.uint8)
    return Spelling([shown[:, None] * letters])


def repeated(text: str, count: int) -> Spelling:
    return where(np.ones(count, bool), text)


def counted(counts: Integers) -> Spelling:
    """Whole numbers that are not negative."""
    return where(counts == 0, "0") + _digits(counts, (len(str(counts.max())) + 3) // 4, False)


def decimals(counts: Integers, places: Integers, point: str) -> Spelling:
    """Counts of the last of so many decimal places, with any zeros at their end."""
    before, after = np.divmod(counts, _POWERS[places])
    # A 1 in front keeps the zeros that come first, and is then rubbed out.
    (tail,) = _digits(after + _POWERS[places], int(places.max()) // 4 + 1, False).pieces
    tail[np.arange(len(tail)), -1 - places] = 0
    return counted(before) + where(places > 0, point) + Spelling([tail])


def numerals(values: Floats, point: str = ".", undefined: str = "", whole: str = "") -> list[str]:
    return shortest(values, point, undefined, whole).cells()


def shortest(values: Floats, point: str = ".", undefined: str = "", whole: str = "") -> Spelling:
    """The shortest decimal that reads back as each float. `whole` follows an integer's digits."""
    sizes, signs = np.abs(values), where(values < 0, "-")
    if not np.isfinite(values).any():
        return repeated(undefined, len(values))
    if sizes.max() < 1e11 and ((counts := np.rint(sizes * 10_000)) / 10_000 == sizes).all():
        # Most data has four decimals or fewer, which need no search.
        before, after = np.divmod(counts.astype(np.int64), 10_000)
        marks = where(after != 0, point) + where(after == 0, whole)
        return signs + counted(before) + marks + _digits(after, int(after.any()), True)

    def alone(value: float) -> str:
        text = repr(value)
        text = text[:-2] + whole if text.endswith(".0") else text.replace(".", point)
        return undefined if text in ("nan", "inf", "-inf") else text

    is_usual = (sizes >= 10.0**_LEAST_POWER) & (sizes < 10.0 ** (_MOST_POWER + 1))
    digits, powers, is_sure = _search(np.where(is_usual, sizes, 1.0))
    digits[sizes == 0] = 0
    others = np.flatnonzero(~(is_usual & is_sure) & (sizes != 0)).tolist()
    spelling = signs + _spell(digits, powers, point, whole)
    return spelling.mended(others, list(map(alone, values[others].tolist())))


@cache
def _scales() -> Floats:
    """What makes 17 whole digits of a number with each leading power of ten, as pairs of floats."""
    powers = range(_LEAST_POWER, _MOST_POWER + 1)
    return np.array([as_pair(Fraction(10) ** (16 - power)) for power in powers]).T


def _search(sizes: Floats) -> tuple[Integers, Integers, NDArray[np.bool_]]:
    """17 digits, ending in zeros where 15 or 16 will do; the leading power; and which are sure."""
    powers = np.floor(np.log10(sizes)).astype(np.int64).clip(_LEAST_POWER, _MOST_POWER)
    scale, scale_low = (part[powers - _LEAST_POWER] for part in _scales())
    high, low = exact_product(sizes, scale)
    hundreds, units = np.divmod(high.astype(np.int64), 100)
    tail = units + (low + sizes * scale_low)
    # Half the way to the next float, which is nearer on the lower side of a power of two.
    mantissa, exponent = np.frexp(sizes)
    reach = np.ldexp(scale, exponent - 54)
    best = np.rint(tail)
    is_sure = np.abs(best - tail) < 0.5 - _EDGE
    for step in (10, 100):
        shorter = np.rint(tail / step) * step
        miss = np.abs(shorter - tail)
        best = np.where(miss < reach, shorter, best)
        is_sure &= (np.abs(miss - reach) > _EDGE) & (miss < step / 2 - _EDGE)
    is_sure &= (mantissa != 0.5) | (best == tail)
    digits = hundreds * 100 + best.astype(np.int64)
    return digits, powers, is_sure & (digits >= _POWERS[16]) & (digits < _POWERS[17])


@cache
def _quartets() -> NDArray[np.uint32]:
    """0000 to 9999 as four bytes each; then without their first zeros; then without their last."""
    digits = np.arange(10_000)[:, None] // _POWERS[3::-1] % 10
    is_begun, is_unfinished = digits.cumsum(1) > 0, digits[:, ::-1].cumsum(1)[:, ::-1] > 0
    forms = [np.where(kept, digits + ord("0"), 0) for kept in (True, is_begun, is_unfinished)]
    return np.concatenate(forms).astype(np.uint8).view(np.uint32).ravel()


def _digits(integers: Integers, quartets: int, are_decimals: bool) -> Spelling:
    """Zero bytes stand for the zeros that begin a whole number, or that end decimals."""
    found = np.empty((len(integers), quartets), np.uint32)
    is_last = np.ones(len(integers), bool)
    for place in reversed(range(quartets)):
        higher = integers // 10_000
        quartet = integers - higher * 10_000
        form = is_last * 20_000 if are_decimals else (higher == 0) * 10_000
        found[:, place] = _quartets()[quartet + form]
        is_last &= quartet == 0
        integers = higher
    return Spelling([found.view(np.uint8)])


def _spell(digits: Integers, powers: Integers, point: str, whole: str) -> Spelling:
    has_exponent = powers < -4
    leading = np.where(has_exponent, 0, powers)
    before, after = np.divmod(digits, _POWERS[16 - leading.clip(-1)])
    first, others = np.divmod(after * _POWERS[leading.clip(-1) + 1], _POWERS[16])
    spelling = counted(before) + where(after != 0, point)
    spelling += where((after == 0) & ~has_exponent, whole)
    for zeros in (1, 2, 3):
        spelling += where(leading < -zeros, "0")
    spelling += Spelling([((after != 0) * (first + ord("0"))).astype(np.uint8)[:, None]])
    spelling += _digits(others, 4 if others.any() else 0, are_decimals=True)
    return spelling + exponents(has_exponent, powers, "e-", digits=2)


def exponents(shown: NDArray[np.bool_], powers: Integers, lead: str, digits: int) -> Spelling:
    """Of negative powers, with at least so many digits."""
    if not shown.any():
        return where(shown, "")
    sizes = np.where(shown, -powers, 0)
    padding = where(shown & (sizes < 10 ** (digits - 1)), "0")
    return where(shown, lead) + padding + _digits(sizes, 1, are_decimals=False)
