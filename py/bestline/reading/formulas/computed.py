"""One computed column: its formula as it was understood, and its values when they are asked for."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

from bestline.errors import InputError
from bestline.exact import Column
from bestline.expressions.arithmetic import DomainError
from bestline.expressions.evaluation import Evaluated, sigmas_of, values_of
from bestline.expressions.expression import Expression
from bestline.expressions.tree import names_in
from bestline.expressions.uncertainty import Uncertain
from bestline.reading.formulas.definition import Definition
from bestline.reading.formulas.inputs import Input
from bestline.reading.formulas.names import key_of
from bestline.reading.values.number_column import Numbers
from bestline.reading.values.variable import Variable


@dataclass(frozen=True)
class Computed:
    """A formula that cannot be used still has its column, so that the others keep their places."""

    definition: Definition
    variable: Variable
    count: int
    # Why the formula could not be read. Then what follows is empty.
    mistake: InputError | None = None
    # In the columns that it names, and how to spell them.
    expression: Expression = field(default=Expression(""))
    spelling: Mapping[str, str] = field(default_factory=dict)
    # In the text's own columns.
    formula: Uncertain = field(default=Uncertain(""))
    inputs: Mapping[int, Input] = field(default_factory=dict)
    # Every column that it depends on, computed or not.
    needs: frozenset[int] = frozenset()

    @property
    def text(self) -> str:
        """The formula as it was understood."""
        formula = self.expression.text(self.spelling)
        return f"{self.variable.name} = {formula}" if self.definition.has_name else formula

    @property
    def has_spread(self) -> bool:
        return bool(self._with_own_spreads.spreads)

    @property
    def problem(self) -> InputError | None:
        return self._values if isinstance(self._values, InputError) else None

    @property
    def values(self) -> Numbers:
        return _or_raise(self._values)

    @property
    def sigmas(self) -> Numbers:
        return _or_raise(self._sigmas)

    @cached_property
    def _values(self) -> Numbers | InputError:
        used = names_in(self.formula.nominal)
        read = [
            (each.variable, each.numbers) for c, each in self.inputs.items() if key_of(c) in used
        ]
        return self.mistake or self._worked_out(values_of, self.formula, read)

    @cached_property
    def _sigmas(self) -> Numbers | InputError:
        read = [
            (each.variable, numbers)
            for each in self.inputs.values()
            for numbers in (each.numbers, each.spread)
            if numbers
        ]
        preface = "its uncertainty cannot be carried, because "
        return self.problem or self._worked_out(sigmas_of, self._with_own_spreads, read, preface)

    @cached_property
    def _with_own_spreads(self) -> Uncertain:
        """A ± in the formula takes the place of those in the cells."""
        used = names_in(self.formula.nominal)
        keys = (key_of(column) for column, each in self.inputs.items() if each.spread)
        own = {key: f"±{key}" for key in keys if key in used}
        return Uncertain(self.formula.tree, {**own, **self.formula.spreads})

    def _worked_out(
        self,
        evaluate: Callable[[Uncertain, Mapping[str, Column], int], Evaluated],
        formula: Uncertain,
        read: list[tuple[Variable, Numbers]],
        preface: str = "",
    ) -> Numbers | InputError:
        columns = {key_of(c): each.numbers.column for c, each in self.inputs.items()}
        columns |= {f"±{key_of(c)}": e.spread.column for c, e in self.inputs.items() if e.spread}
        try:
            column, reasons = evaluate(formula, columns, self.count)
        except DomainError as fault:
            return self.definition.refusal(preface + fault.reason)
        except InputError as error:
            return self.definition.refusal(str(error))
        faults = {row: preface + why for row, why in reasons.items()}
        flagged: dict[int, str] = {}
        for variable, numbers in reversed(read):
            faults |= {row: f"in {variable.name}, {why}" for row, why in numbers.faults.items()}
            flagged |= {row: f"in {variable.name}, {why}" for row, why in numbers.flagged.items()}
        if len(faults) == self.count:
            return self.definition.refusal(f"no row has a value. In the first: {faults[0]}")
        return Numbers(column, faults, self.variable.unit, flagged)


def _or_raise(result: Numbers | InputError) -> Numbers:
    if isinstance(result, InputError):
        raise copy(result)
    return result
