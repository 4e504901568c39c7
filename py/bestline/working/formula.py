"""Formulas are written once, in Python's syntax, and then both typeset and evaluated.

So the line in symbols, the line in numbers and the arithmetic cannot drift apart.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

from bestline.exact import sqrt

_OPERATIONS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: lambda base, power: base ** int(power),
}
# A fraction cannot break across lines, so one wider than this is written with ÷.
_WIDEST_FRACTION = 42


@cache
def parse(formula: str) -> ast.expr:
    return ast.parse(formula.strip(), mode="eval").body


def names_in(node: ast.expr) -> set[str]:
    """The quantities in a formula. An ellipsis counts as one, since it has no value."""
    return {
        part.id if isinstance(part, ast.Name) else "..."
        for part in ast.walk(node)
        if isinstance(part, ast.Name) or (isinstance(part, ast.Constant) and part.value is ...)
    } - {"sqrt", "Sum", "Terms", "Group"}


def evaluate(node: ast.expr, values: Callable[[str], Fraction], sizes: bool = False) -> Fraction:
    """With `sizes`, nothing cancels: the result is the scale of the formula's terms."""
    match node:
        case ast.Name(id=name):
            return abs(values(name)) if sizes else values(name)
        case ast.Constant(value=int(value)):
            return Fraction(value)
        case ast.UnaryOp(operand=operand):
            return evaluate(operand, values, sizes) * (1 if sizes else -1)
        case ast.Call(func=ast.Name(id=function), args=[argument]):
            inner = evaluate(argument, values, sizes)
            return sqrt(abs(inner)) if function == "sqrt" else inner
        case ast.BinOp(left=left, op=op, right=right):
            kind = ast.Add if sizes and isinstance(op, ast.Sub) else type(op)
            return _OPERATIONS[kind](evaluate(left, values, sizes), evaluate(right, values, sizes))
    raise ValueError(ast.unparse(node))


def typeset(node: ast.expr, spelling: Mapping[str, str]) -> str:
    match node:
        case ast.Name(id=name):
            return spelling[name]
        case ast.Constant(value=value):
            return r"\cdots" if value is ... else str(value)
        case ast.UnaryOp(operand=operand):
            return "-" + _factor(operand, spelling)
        case ast.Call(func=ast.Name(id="sqrt"), args=[argument]):
            return rf"\sqrt{{{typeset(argument, spelling)}}}"
        case ast.Call(func=ast.Name(id="Sum"), args=[argument]):
            return rf"\sum_{{i}} {_factor(argument, spelling)}"
        case ast.Call(func=ast.Name(id="Terms"), args=[argument]):
            term = typeset(argument, spelling)
            return rf"{term.replace('_i', '_1')} + \cdots + {term.replace('_i', '_n')}"
        case ast.Call(func=ast.Name(id="Group"), args=[argument]):
            return _factor(argument, spelling)
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right):
            sign = "+" if isinstance(op, ast.Add) else "-"
            return f"{typeset(left, spelling)} {sign} {_factor(right, spelling)}"
        case ast.BinOp(op=ast.Mult()):
            return _product(node, spelling)
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            top, bottom = typeset(left, spelling), typeset(right, spelling)
            if max(_width(top), _width(bottom)) <= _WIDEST_FRACTION:
                return rf"\frac{{{top}}}{{{bottom}}}"
            return rf"{_base(left, spelling)} \div {_base(right, spelling)}"
        case ast.BinOp(left=left, op=ast.Pow(), right=right):
            return f"{_base(left, spelling)}^{typeset(right, spelling)}"
    raise ValueError(ast.unparse(node))


def _width(latex: str) -> int:
    return len(re.sub(r"[\s{}^_]", "", re.sub(r"\\[a-z]+", "oo", latex)))


def _is_sum(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def _factor(node: ast.expr, spelling: Mapping[str, str]) -> str:
    text = typeset(node, spelling)
    return f"({text})" if _is_sum(node) or text.startswith("-") else text


def _base(node: ast.expr, spelling: Mapping[str, str]) -> str:
    text = typeset(node, spelling)
    simple = isinstance(node, ast.Name) and not re.search(r"^-|\\sum|\\times|[\^']", text)
    return text if simple else f"({text})"


def _factors(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        return [*_factors(node.left), node.right]
    return [node]


def _product(node: ast.expr, spelling: Mapping[str, str]) -> str:
    def is_symbolic(factor: ast.expr) -> bool:
        return any(not re.match(r"-?\d", spelling.get(name, "")) for name in names_in(factor))

    # Numbers go first, as in 7m.
    first, *rest = sorted(_factors(node), key=is_symbolic)
    written = (typeset if isinstance(first, ast.UnaryOp) else _factor)(first, spelling)
    for text in (_factor(factor, spelling) for factor in rest):
        if re.match(r"\d|\\frac|\(-", text) or r"\times" in written[-18:]:
            written += r" \cdot "
        else:
            # Without a space, two bars in a row would read as one.
            written += r"\," if text.startswith(r"\overline") else " "
        written += text
    return written
