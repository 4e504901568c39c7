"""The derived quantities that were typed, such as 'g = 4π²/m'. A bad one never hides the others."""

import re
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bestline.errors import InputError, quoted
from bestline.expressions.arithmetic import DomainError
from bestline.expressions.parsing import Scope
from bestline.expressions.tokens import tokens
from bestline.expressions.tree import Tree
from bestline.expressions.uncertainty import Uncertain, mark_errors
from bestline.expressions.units import Unit, combined, parse_unit, product, written
from bestline.inference.derived import (
    INTERCEPT,
    SLOPE,
    Agreement,
    Derived,
    OnWorstLines,
    agreement,
    derive_quantity,
    on_worst_lines,
)
from bestline.notation import Notation
from bestline.reading.formulas.definition import CONSTANT_NAMES, Definition, check_count
from bestline.reading.values.accepted import read_accepted
from bestline.reading.values.conversion import converted
from bestline.settings.queries import QuantityRow

if TYPE_CHECKING:
    from bestline.line import Line

_ACCEPTED = re.compile(r";\s*(?:(?:accepted|expected)(?: value)?\s*[:=]?)?\s*|\svs\.?\s", re.I)


@dataclass(frozen=True)
class Quantity:
    name: str
    unit: str
    has_name: bool
    # Why it, or only its comparison, could not be worked out.
    problem: InputError | None = None
    # As it was typed, and then in the slope and the intercept alone.
    tree: Tree = ""
    formula: Uncertain | None = None
    derived: Derived | None = None
    agreement: Agreement | None = None
    worst: OnWorstLines | None = None
    # What the formula gave as it was typed, where the columns' units settle that.
    own_unit: str = ""


def key_of(name: str) -> str:
    """What an earlier quantity is called inside a tree, where it cannot be taken for π or e."""
    return f"={name}"


def quantities(line: "Line") -> list[Quantity]:
    check_count(line.settings.queries.derive)
    _ = line.parameters
    found: list[Quantity] = []
    for typed in line.settings.queries.derive:
        row = QuantityRow(typed) if isinstance(typed, str) else typed
        formula, *accepted = _ACCEPTED.split(row.formula, maxsplit=1)
        definition = Definition.of(formula)
        quantity = Quantity(
            definition.name, row.unit.strip() or definition.unit, definition.has_name
        )
        try:
            quantity = _worked_out(quantity, definition, line, {key_of(q.name): q for q in found})
            if against := row.accepted.strip() or "".join(accepted):
                quantity = _compared(quantity, against, line)
        except InputError as problem:
            quantity = replace(quantity, problem=copy(problem))
        found.append(quantity)
    return found


def _worked_out(
    quantity: Quantity, definition: Definition, line: "Line", earlier: Mapping[str, Quantity]
) -> Quantity:
    tree = definition.tree(_scope(line.notation, earlier))
    units = _units(line) | {key: parse_unit(each.unit, key) for key, each in earlier.items()}
    own_unit = written(combined(tree, units))
    tree = converted(tree, own_unit, quantity.unit)
    formulas = {key: each.formula for key, each in earlier.items() if each.formula}
    try:
        formula = mark_errors(tree, f"{len(earlier)}", formulas)
        derived = derive_quantity(formula, line.fit, line.parameters)
    except InputError as error:
        raise definition.refusal(
            error.reason if isinstance(error, DomainError) else str(error)
        ) from None
    worst = None
    # The lines' own table says why there are none.
    with suppress(InputError):
        worst = on_worst_lines(formula, derived, line.worst_lines) if line.worst_lines else None
    quantity = replace(quantity, unit=quantity.unit or own_unit, own_unit=own_unit)
    return replace(quantity, tree=tree, formula=formula, derived=derived, worst=worst)


def _units(line: "Line") -> dict[str, Unit]:
    source, sample = line.source, line.sample
    x = sample.x_transform.unit(parse_unit(source.x_variable.unit, "x"))
    y = sample.y_transform.unit(parse_unit(source.y_variable.unit, "y"))
    return {SLOPE: product(y, x, -1), INTERCEPT: y}


def _compared(quantity: Quantity, typed: str, line: "Line") -> Quantity:
    derived = quantity.derived
    assert derived
    accepted = read_accepted(typed, line.source.y_variable, "The accepted value")
    if accepted.unit and not quantity.unit:
        # A value of another size is likely to be in another unit.
        if accepted.value and not 1 / 3 < abs(derived.value / accepted.value) < 3:
            raise InputError(
                f"The accepted value is in {accepted.unit}, and the unit of "
                f"{quoted(quantity.name)} is not known. Give its unit too."
            )
        quantity = replace(quantity, unit=accepted.unit)
    accepted = accepted.in_unit(quantity.unit)
    if accepted.unit:
        raise InputError(
            f"The accepted value is in {accepted.unit}, and {quoted(quantity.name)} is in "
            f"{quantity.unit}. Give both in one unit."
        )
    found = agreement(derived, line.fit, accepted.value, accepted.sigma)
    return replace(quantity, agreement=found)


def relettered(typed: str, old: Notation, new: Notation) -> str:
    """The same quantity in another notation.

    >>> relettered("b (m) = 2b/m; 3 m", Notation("m", "b"), Notation("b", "a"))
    'b (m) = 2a/b; 3 m'
    """
    letters, formula = _letters(old), _ACCEPTED.split(typed, maxsplit=1)[0]
    start, end, _ = Definition.of(formula).formula.indices(len(formula))
    for token in reversed(list(tokens(formula, start, end, ()))):
        if coefficient := letters.get(token.text.strip("[]")):
            letter = new.slope if coefficient == SLOPE else new.intercept
            typed = typed[: token.start] + letter + typed[token.end :]
    return typed


def _letters(notation: Notation) -> dict[str, str]:
    return {
        spelling: coefficient
        for letter, coefficient in ((notation.slope, SLOPE), (notation.intercept, INTERCEPT))
        for spelling in _spellings(letter)
    }


def _scope(notation: Notation, earlier: Mapping[str, Quantity]) -> Scope:
    letters = _letters(notation)
    words = {"slope": SLOPE, "gradient": SLOPE, "intercept": INTERCEPT}

    def find(typed: str) -> str | None:
        name = typed.strip("[]") if key_of(typed) not in earlier else typed
        if coefficient := letters.get(name) or words.get(name.lower()):
            return coefficient
        if key_of(name) not in earlier:
            return CONSTANT_NAMES.get(name)
        if earlier[key_of(name)].formula is None:
            raise InputError(f"{quoted(name)} could not be worked out.")
        return key_of(name)

    def unknown(typed: str) -> str:
        return (
            f"{quoted(typed)} stands for nothing here. Use numbers, {notation.slope} or slope, and "
            f"{notation.intercept} or intercept."
        )

    names = [each.name for each in earlier.values() if re.fullmatch(r"[^\W\d][\w ]*", each.name)]
    return Scope(find, names, unknown)


def _spellings(letter: str) -> set[str]:
    """b₁ is also typed b1 and b_1."""
    flat = letter.translate(str.maketrans("₀₁", "01"))
    return {letter, flat, "_".join(flat)}
