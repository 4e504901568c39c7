"""Every operator and function of a formula. A new function is one entry in FUNCTIONS."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from bestline.exact import Column, sqrt
from bestline.expressions import arithmetic
from bestline.expressions.logarithm import logarithms


class Domain(NamedTuple):
    """What the last operand must be, judged by its numerator."""

    allows: Callable[[int], bool]
    reason: str


@dataclass(frozen=True, kw_only=True)
class Operation:
    of_numbers: Callable[..., Fraction]
    of_columns: Callable[..., Column]
    # A formula in the operands u and v, and their derivatives du and dv.
    derivative: str
    domain: Domain | None = None


@dataclass(frozen=True, kw_only=True)
class Function(Operation):
    """With a template for each way of printing it."""

    text: str
    latex: str
    python: str
    spreadsheet: str


def _logarithm(value: Fraction, base: int | None = None) -> Fraction:
    return logarithms(Column([value.numerator], value.denominator), base)[0]


_POSITIVE = Domain(lambda n: n > 0, "a logarithm needs a positive value")

FUNCTIONS = {
    "sqrt": Function(
        of_numbers=sqrt,
        of_columns=arithmetic.roots,
        derivative="du/(2*sqrt(u))",
        domain=Domain(lambda n: n >= 0, "a negative value has no square root"),
        text="√{}",
        latex=r"\sqrt{{{}}}",
        python="Fraction(math.sqrt({}))",
        spreadsheet="SQRT({})",
    ),
    "ln": Function(
        of_numbers=_logarithm,
        of_columns=logarithms,
        derivative="du/u",
        domain=_POSITIVE,
        text="ln {}",
        latex=r"\ln {}",
        python="Fraction(math.log({}))",
        spreadsheet="LN({})",
    ),
    "log10": Function(
        of_numbers=partial(_logarithm, base=10),
        of_columns=partial(logarithms, base=10),
        derivative="du/u/ln(10)",
        domain=_POSITIVE,
        text="log₁₀ {}",
        latex=r"\log_{{10}} {}",
        python="Fraction(math.log10({}))",
        spreadsheet="LOG10({})",
    ),
    "exp": Function(
        of_numbers=arithmetic.exp,
        of_columns=partial(arithmetic.row_by_row, arithmetic.exp),
        derivative="exp(u)*du",
        text="e^{}",
        latex="e^{{{}}}",
        python="Fraction(math.exp({}))",
        spreadsheet="EXP({})",
    ),
}

OPERATIONS: dict[str, Operation] = {
    "negative": Operation(
        of_numbers=operator.neg, of_columns=arithmetic.negatives, derivative="-du"
    ),
    "+": Operation(of_numbers=operator.add, of_columns=arithmetic.sums, derivative="du + dv"),
    "-": Operation(
        of_numbers=operator.sub, of_columns=arithmetic.differences, derivative="du - dv"
    ),
    "*": Operation(
        of_numbers=operator.mul, of_columns=arithmetic.products, derivative="du*v + u*dv"
    ),
    "/": Operation(
        of_numbers=operator.truediv,
        of_columns=arithmetic.quotients,
        derivative="du/v - u*dv/v^2",
        domain=Domain(bool, arithmetic.NO_RECIPROCAL),
    ),
    "^": Operation(
        of_numbers=arithmetic.power,
        of_columns=arithmetic.powers,
        derivative="v*u^(v - 1)*du + u^v*ln(u)*dv",
    ),
    **FUNCTIONS,
}
