"""The tables that students fill in by hand. Each row and each total holds on a calculator."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from bestline.exact import Column
from bestline.expressions.expression import Expression
from bestline.expressions.tree import Apply, Tree
from bestline.report.blocks import Block, row
from bestline.working.numerals import FractionStyle, Numerals

_MOST_ROWS = 20
_FIRST_ROWS = 8


class Heading(NamedTuple):
    name: str
    title: str
    # In the columns to its left and the constants. The data's own columns have none.
    formula: str = ""
    total: Fraction | None = None


class Constant(NamedTuple):
    name: str
    title: str
    value: Fraction


def hand_table(
    title: str,
    headings: Sequence[Heading],
    data: Mapping[str, Column],
    style: FractionStyle,
    constants: Sequence[Constant] = (),
) -> Block:
    n = len(data["x"])
    shown = range(n) if n <= _MOST_ROWS else [*range(_FIRST_ROWS), n - 2, n - 1]
    numerals = Numerals({each.name: each.value for each in constants}, style)
    for index in shown:
        _fill_row(numerals, headings, data, index)
    for heading in headings:
        if heading.total is not None:
            numerals.values[f"total_{heading.name}"] = heading.total
            if n <= _MOST_ROWS:
                entries: list[Tree] = [f"{heading.name}_{index}" for index in shown]
                added = reduce(lambda left, right: Apply("+", (left, right)), entries)
                numerals.claim(Expression(added), f"total_{heading.name}")
    numerals.settle()
    rows = [row(f"{i + 1:,}", *(numerals.text(f"{h.name}_{i}") for h in headings)) for i in shown]
    if n > _MOST_ROWS:
        rows.insert(-2, row(*["⋮"] * (len(headings) + 1)))
    totals = ("" if h.total is None else numerals.text(f"total_{h.name}") for h in headings)
    columns = ("i", *(heading.title for heading in headings))
    return Block(title, columns, [*rows, row("Σ", *totals)], _notes(numerals, constants))


def _fill_row(
    numerals: Numerals, headings: Sequence[Heading], data: Mapping[str, Column], index: int
) -> None:
    in_row = {heading.name: Expression(f"{heading.name}_{index}") for heading in headings}
    for heading in headings:
        cell = f"{heading.name}_{index}"
        if heading.formula:
            formula = Expression.parse(heading.formula).substitute(**in_row)
            numerals.values[cell] = formula.at(numerals.values)
            numerals.claim(formula, cell)
        else:
            numerals.values[cell] = data[heading.name][index]


def _notes(numerals: Numerals, constants: Sequence[Constant]) -> list[str]:
    used = [
        f"{each.title} {'=' if numerals.is_exact(each.name) else '≈'} {numerals.text(each.name)}"
        for each in constants
    ]
    notes = [f"With {' and '.join(used)}."] if used else []
    if not all(map(numerals.is_exact, numerals.values)):
        notes.append("Long decimals are rounded.")
    return [" ".join(notes)] if notes else []
