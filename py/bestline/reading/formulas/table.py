"""Table -> the same table, with a column for each formula."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

from bestline.errors import AmbiguityError, Choice, InputError, quoted
from bestline.expressions.expression import Expression
from bestline.expressions.tokens import FormulaError
from bestline.expressions.tree import Tree, names_in, substituted
from bestline.expressions.uncertainty import mark_errors
from bestline.expressions.units import unit_of
from bestline.reading.formulas.body import ComputedBody
from bestline.reading.formulas.computed import Computed
from bestline.reading.formulas.conventions import scale_given_by, with_conventions
from bestline.reading.formulas.definition import Definition, check_count
from bestline.reading.formulas.inputs import Input, Inputs
from bestline.reading.formulas.names import column_of, column_scope, key_of
from bestline.reading.table import Table
from bestline.reading.values.conversion import converted
from bestline.reading.values.units import split_heading
from bestline.reading.values.variable import Origin, Variable
from bestline.settings import Selection


def with_formulas(table: Table, selection: Selection) -> Table:
    titles = [table.title(column) for column in range(len(table.headings))]
    names = ["x", "y"] if not table.has_header and len(titles) == 2 else []
    inputs = Inputs(table, selection).__getitem__
    computed = compute(selection, titles, inputs, len(table.body), names)
    headings = (*table.headings, *(each.variable.label for each in computed.values()))
    body = ComputedBody(table.body, computed)
    return replace(table, body=body, headings=headings, computed=computed)


def compute(
    selection: Selection,
    titles: Sequence[str],
    read: Callable[[int], Input],
    count: int,
    names: Sequence[str] = (),
) -> dict[int, Computed]:
    """The formulas' columns, numbered on from those with these titles, which have `count` rows."""
    check_count(selection.formulas)
    names = names or [split_heading(title)[0] for title in titles]
    growing = _Growing(selection, list(titles), list(names), read, count)
    for typed in selection.formulas:
        growing.add(Definition.of(typed))
    return growing.computed


@dataclass
class _Growing:
    """Each formula may use the columns before it."""

    _selection: Selection
    _titles: list[str]
    _names: list[str]
    _input: Callable[[int], Input]
    _count: int
    computed: dict[int, Computed] = field(default_factory=dict)

    def add(self, definition: Definition) -> None:
        try:
            made = self._understood(definition)
        except InputError as mistake:
            variable = _variable(definition, definition.unit)
            made = Computed(definition, variable, self._count, copy(mistake))
        self.computed[len(self._titles)] = made
        self._titles.append(made.variable.label)
        self._names.append(made.variable.name)

    def _understood(self, definition: Definition) -> Computed:
        if definition.name in self._names and not self._has_another_unit(definition):
            raise definition.refusal(
                f"there is a column called {quoted(definition.name)} already. Choose another name"
            )
        tree = self._parsed(definition)
        named = sorted(column_of(key) for key in names_in(tree) if key.startswith("#"))
        earlier = {column: self.computed[column] for column in named if column in self.computed}
        for each in earlier.values():
            if each.mistake:
                is_question = isinstance(each.mistake, AmbiguityError)
                reason = f"it uses {quoted(each.variable.name)}, whose formula has a mistake"
                raise each.mistake if is_question else definition.refusal(reason)
        needs = frozenset(named).union(*(each.needs for each in earlier.values()))
        inputs = {column: self._input(column) for column in sorted(needs - self.computed.keys())}
        variables = {key_of(c): (earlier.get(c) or inputs[c]).variable for c in named}
        units = {key: variable.unit for key, variable in variables.items()}
        try:
            tree = with_conventions(tree, variables, self._selection.temperature)
            own_unit = unit_of(tree, units) or scale_given_by(tree, variables) or ""
            tree = converted(tree, own_unit, definition.unit)
            formulas = {key_of(column): each.formula for column, each in earlier.items()}
            formula = mark_errors(tree, key_of(len(self._titles)), formulas)
        except AmbiguityError:
            raise
        except InputError as error:
            raise definition.refusal(str(error)) from None
        marks = (each.variable.mark for each in inputs.values() if each.variable.mark)
        variable = _variable(definition, definition.unit or own_unit)
        if len(inputs) == 1:
            ((column, only),) = inputs.items()
            from_raw = substituted(formula.nominal, {key_of(column): "v"})
            variable = replace(variable, origin=Origin(only.variable, Expression(from_raw)))
        return Computed(
            definition,
            replace(variable, mark=next(marks, self._selection.decimal)),
            self._count,
            expression=Expression(tree),
            spelling={key_of(column): self._spelled(column) for column in named},
            formula=formula,
            inputs=inputs,
            needs=needs,
        )

    def _has_another_unit(self, definition: Definition) -> bool:
        """T (K) may stand beside T (°C)."""
        title = _variable(definition, definition.unit).label
        return bool(definition.unit) and title not in self._titles

    def _spelled(self, column: int) -> str:
        name = self._names[column]
        return name if self._names.count(name) == 1 else self._titles[column]

    def _parsed(self, definition: Definition) -> Tree:
        try:
            return definition.tree(column_scope(self._titles, self._names))
        except FormulaError as error:
            if not error.repairs:
                raise
            formulas, place = self._selection.formulas, len(self.computed)
            choices = (
                Choice((*formulas[:place], repaired, *formulas[place + 1 :]), label)
                for label, repaired in error.repairs
            )
            raise AmbiguityError(str(error), "formulas", *choices) from None


def _variable(definition: Definition, unit: str) -> Variable:
    name = definition.name
    return Variable(name, unit, f"{name} ({unit})" if unit else name)
