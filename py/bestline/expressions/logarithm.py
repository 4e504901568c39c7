"""Logarithms of a whole column to many digits. Decimal.ln is ten times too slow for that."""

from functools import cache

from bestline.exact import GUARD_DIGITS, Column, context, digit_count

_ANCHOR_BITS = 11


def logarithms(column: Column, base: int | None = None) -> Column:
    """ln, or the logarithm to `base`, with guard digits beyond those that the data has."""
    digits = GUARD_DIGITS + digit_count(max(column.numerators, default=1))
    working = context(digits + 12)
    bits = 10 * digits // 3 + 24

    @cache
    def small_log(integer: int) -> int:
        return int(working.multiply(working.ln(integer), 1 << bits))

    def log(integer: int) -> int:
        """ln n = ln a + 2·atanh((n − a)/(n + a)), which converges fast for an a close to n."""
        shift = max(0, integer.bit_length() - _ANCHOR_BITS)
        leading = integer >> shift
        anchor = leading << shift
        term = ((integer - anchor) << bits) // (integer + anchor)
        square, series, divisor = term * term >> bits, 0, 1
        while term:
            series += term // divisor
            term, divisor = term * square >> bits, divisor + 2
        return small_log(leading) + shift * small_log(2) + 2 * series

    offset, unit, scale = log(column.denominator), log(base) if base else 1 << bits, 10**digits
    # Rounding to nearest keeps ln 1 and log₁₀ 100 exact.
    table = {n: ((log(n) - offset) * scale + unit // 2) // unit for n in set(column.numerators)}
    return Column(list(map(table.__getitem__, column.numerators)), scale, rounded=True)
