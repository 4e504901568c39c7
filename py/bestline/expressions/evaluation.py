"""A user's formula, worked out in every row that can take it, with its uncertainty.

Errors are carried to first order: each operation passes on the effect of each error, and only
the last step adds them in quadrature.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from bestline.errors import InputError
from bestline.exact import Column
from bestline.expressions.algebra import rate
from bestline.expressions.arithmetic import exp
from bestline.expressions.exact_rows import ExactRows
from bestline.expressions.operations import FUNCTIONS
from bestline.expressions.tree import Apply, Tree, levels
from bestline.expressions.trigonometry import PI
from bestline.expressions.uncertainty import ERROR, Uncertain

CONSTANTS = {"π": PI, "e": exp(Fraction(1))}
# In exact additions of one row. Past this much work, about a second's, numpy takes over.
_MOST_EXACT_WORK = 1_000_000
_COST_OF_A_SERIES = 200
# In operations on one row.
_MOST_WORK = 500_000_000

# A column, or with numpy an array of floats.
Vector = Any
Effects = dict[str, Vector]


class Evaluated(NamedTuple):
    """A value for every row. It is zero in the rows that have a fault."""

    column: Column
    faults: dict[int, str]


def values_of(formula: Uncertain, columns: Mapping[str, Column], count: int) -> Evaluated:
    """Raises DomainError where a part that is the same in every row has no value."""
    rows = _arithmetic_for(formula, count)
    value, _ = _carry(formula.tree, columns, {}, rows)
    return Evaluated(rows.finish(value), rows.faults)


def effects_of(formula: Uncertain, columns: Mapping[str, Column]) -> dict[str, Fraction]:
    """In a table of one row: how far one standard uncertainty of each error moves the value."""
    effects = _effects(formula, columns, ExactRows(1))
    return {error: effect[0] for error, effect in effects.items()}


def sigmas_of(formula: Uncertain, columns: Mapping[str, Column], count: int) -> Evaluated:
    rows = _arithmetic_for(formula, count)
    effects = list(_effects(formula, columns, rows).values())
    if len(effects) == 1:
        sigma = rows.apply("abs", effects[0])
    else:
        squares = (rows.apply("*", effect, effect) for effect in effects)
        sigma = rows.apply("sqrt", reduce(lambda a, b: rows.apply("+", a, b), squares, Column([0])))
    return Evaluated(rows.finish(sigma), rows.faults)


def _effects(formula: Uncertain, columns: Mapping[str, Column], rows: ExactRows) -> Effects:
    spreads = {}
    for error, spread in formula.spreads.items():
        spreads[error], _ = _carry(spread, columns, {}, rows)
        rows.refuse_negative(spreads[error], "an uncertainty cannot be negative")
    return _carry(formula.tree, columns, spreads, rows)[1]


def _arithmetic_for(formula: Uncertain, count: int) -> ExactRows:
    passes = count * (1 + len(formula.spreads))
    if passes * formula.size > _MOST_WORK:
        raise InputError(f"it is too much work for {count:,} rows. Shorten it, or use fewer rows.")
    trees = formula.tree, *formula.spreads.values()
    cost = sum(_cost(part) for tree in trees for level in levels(tree) for part in level)
    if count == 1 or passes * cost <= _MOST_EXACT_WORK:
        return ExactRows(count)
    # Imported late because it needs numpy.
    from bestline.expressions.machine_rows import MachineRows

    return MachineRows(count)


def _cost(part: Apply) -> int:
    match part:
        case Apply("^", (_, Fraction() as exponent)) if exponent.denominator == 1 and exponent < 9:
            return 5
        case Apply(operation, _) if operation == "^" or operation in FUNCTIONS:
            return _COST_OF_A_SERIES
    return 0 if part.operation == ERROR else 5


def _carry(
    tree: Tree, columns: Mapping[str, Vector], spreads: Effects, rows: ExactRows
) -> tuple[Vector, Effects]:
    match tree:
        case Fraction():
            return Column.of([tree]), {}
        case str() if tree in CONSTANTS:
            constant = CONSTANTS[tree]
            return Column([constant.numerator], constant.denominator, rounded=True), {}
        case str():
            return columns[tree], {}
        case Apply(operation, (inner, str(error))) if operation == ERROR:
            value, effects = _carry(inner, columns, spreads, rows)
            return value, (effects | {error: spreads[error]} if error in spreads else effects)
    carried = [_carry(operand, columns, spreads, rows) for operand in tree.operands]
    operands = [value for value, _ in carried]
    value = rows.apply(tree.operation, *operands)
    total: Effects = {}
    for place, (_, effects) in enumerate(carried):
        if effects:
            named = dict(zip("uv", operands, strict=False))
            factor, _ = _carry(rate(tree.operation, place), named, {}, rows)
            for error, effect in effects.items():
                passed = rows.apply("*", factor, effect)
                total[error] = rows.apply("+", total[error], passed) if error in total else passed
    return value, total
