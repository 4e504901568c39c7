"""Text, numbers and the line's formula as a spreadsheet takes them, in the user's decimal mark."""

import re
from fractions import Fraction

from bestline.exact import to_float
from bestline.expressions.expression import Expression
from bestline.line import Line
from bestline.report.rounding import plain, rounded

# Day zero of a spreadsheet's dates, 1899-12-30, as a proleptic ordinal.
_SPREADSHEET_EPOCH = 693_594
# Where a cell could begin, whichever separator the spreadsheet expects, and look like a formula.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;,\t\r\n]))(?=[ "]*+[-=+@＝＋－＠])""")


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.

    >>> inert("=1;=2+2")
    "'=1;'=2+2"
    """
    return _FORMULA_START.sub("'", text)


def number(value: Fraction | float, mark: str) -> str:
    nearest = to_float(value) if isinstance(value, Fraction) else value
    text = plain(rounded(Fraction(value), 17)) if nearest is None else repr(nearest)
    return _in_mark(text.removesuffix(".0"), mark)


def _in_mark(number: str, mark: str) -> str:
    return number.replace(".", ",") if mark == "comma" else number


def formula(line: Line, mark: str) -> str:
    """y, for the x in cell A2."""
    fit, sample = line.fit, line.sample
    numbers = {"m": fit.slope, "b": abs(fit.intercept)}
    x = Expression.parse("A2")
    if calendar := line.source.x_variable.calendar:
        numbers["origin"] = calendar.origin - (_SPREADSHEET_EPOCH if calendar.has_dates else 0)
        x = Expression.parse("A2 - origin")
    straight = Expression.parse("m*x - b" if fit.intercept < 0 else "m*x + b")
    height = straight.substitute(x=sample.x_transform.forward.substitute(v=x))
    y = sample.y_transform.inverse.substitute(v=height)
    if sample.y_transform.is_even and line.data.y.high <= 0:
        y = Expression.parse("-root").substitute(root=y)
    return "=" + y.spreadsheet({name: number(value, mark) for name, value in numbers.items()})
