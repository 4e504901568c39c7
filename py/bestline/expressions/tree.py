"""A formula's text -> its tree. Only arithmetic and named functions pass, and nothing is run."""

import ast
from collections.abc import Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from bestline.errors import InputError, quoted

MAX_LENGTH = 1_000
MAX_DEPTH = 50
_MAX_EXPONENT = 300
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


class Apply(NamedTuple):
    """An operator or a function, by its key in `operations.OPERATIONS`."""

    operation: str
    operands: "tuple[Tree, ...]"


# A leaf is a number or a name.
Tree: TypeAlias = Fraction | str | Apply


def parse(formula: str, functions: Collection[str]) -> Tree:
    if len(formula) > MAX_LENGTH:
        raise InputError(f"The formula is over the limit of {MAX_LENGTH:,} characters.")
    source = formula.strip().replace("^", "**")

    def convert(node: ast.expr, depth: int) -> Tree:
        if depth > MAX_DEPTH:
            raise InputError(f"The formula is nested more than {MAX_DEPTH} deep.")
        match node:
            case ast.Name(id=name):
                return name
            case ast.Constant(value=value) if type(value) is int:
                return Fraction(value)
            case ast.Constant(value=float()):
                return _decimal(ast.get_source_segment(source, node) or "")
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return convert(operand, depth + 1)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return Apply("negative", (convert(operand, depth + 1),))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                operands = convert(left, depth + 1), convert(right, depth + 1)
                return Apply(_OPERATORS[type(op)], operands)
            case ast.Call(func=ast.Name(id=name)) if name not in functions:
                raise InputError(f"There is no function called {quoted(name)}.")
            case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]):
                return Apply(name, (convert(argument, depth + 1),))
        part = ast.get_source_segment(source, node) or formula
        raise InputError(f"{quoted(part)} cannot be part of a formula.")

    try:
        whole = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"{quoted(formula)} is not a formula.") from None
    return convert(whole, 0)


def _decimal(written: str) -> Fraction:
    """From the digits as written, so that 0.1 is one tenth."""
    _, _, exponent = written.lower().partition("e")
    if abs(int(exponent or 0)) > _MAX_EXPONENT:
        raise InputError(f"{quoted(written)} is too large or too small for a formula.")
    return Fraction(Decimal(written))


def names_in(tree: Tree) -> set[str]:
    if isinstance(tree, Apply):
        return set().union(*map(names_in, tree.operands))
    return {tree} if isinstance(tree, str) else set()


def substituted(tree: Tree, replacements: Mapping[str, Tree]) -> Tree:
    if isinstance(tree, Apply):
        return Apply(tree.operation, tuple(substituted(t, replacements) for t in tree.operands))
    return replacements.get(tree, tree) if isinstance(tree, str) else tree


def operation_of(tree: Tree) -> str | None:
    return tree.operation if isinstance(tree, Apply) else None
