"""How finely the numbers were written. Their rounding is not scatter, and no sign of trouble."""

from fractions import Fraction

from bestline.exact import Column, context, to_decimal
from bestline.fitting.fit import FLOAT_DIGITS

_SAMPLED = 40


def last_place(column: Column) -> Fraction:
    """0.01, for a column that is written to two decimals."""
    places = (k for k in range(FLOAT_DIGITS) if 10**k % column.denominator == 0)
    return Fraction(1, next((10**k for k in places), column.denominator))


def has_equal_steps(column: Column) -> bool:
    """As values that were set have, judged by the first few."""
    return len({column[i + 1] - column[i] for i in range(min(len(column) - 1, _SAMPLED))}) == 1


def significant_digits(column: Column, of_whole: bool = False) -> int:
    """The most that a value is written with, judged by a sample. Whole numbers count if asked."""
    values = (column[i] for i in range(0, len(column), len(column) // _SAMPLED + 1))
    written = (
        to_decimal(value, FLOAT_DIGITS + 2).normalize(context())
        for value in values
        if of_whole or value.denominator > 1
    )
    return min(FLOAT_DIGITS, max((len(each.as_tuple().digits) for each in written), default=0))
