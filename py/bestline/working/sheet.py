"""A worksheet: steps written as formulas, shown with just enough digits to follow by calculator.

A line is a chain such as "m = {top/bottom} = {M}". A part in braces is shown in numbers, and the
others in symbols. m and b are the unknowns, and M and B their values.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from bestline.exact import Column
from bestline.expressions.arithmetic import DomainError
from bestline.expressions.expression import Expression
from bestline.report.rounding import DIGITS, is_short_fraction, latex, magnitude, rounded

_EXACT_DIGITS = 12
_MOST_DIGITS = 300
_LONGEST_FULL_SUM = 6
# Just over a half, so that a value which falls exactly on a tie can still pass.
_HALF_A_UNIT = Fraction(501, 1000)


@dataclass(frozen=True)
class Step:
    text: str
    symbols: list[str]
    numbers: list[str]


@dataclass
class Sheet:
    spelling: dict[str, str]
    values: dict[str, Fraction]
    # The data that Sum(...) runs over.
    columns: Mapping[str, Column]
    digits: dict[str, int] = field(default_factory=dict)
    _steps: list[tuple[str, Sequence[str], Sequence[str]]] = field(default_factory=list)
    _claims: list[tuple[Expression, str]] = field(default_factory=list)

    def let(self, name: str, formula: str) -> None:
        """Name an intermediate result, which must follow from what is shown of its inputs."""
        self.values[name] = _parse(formula).at(self.values)
        self._claims.append((_parse(formula), name))

    def step(self, text: str, symbols: Sequence[str], numbers: Sequence[str] = ()) -> None:
        """With no `numbers`, the same lines are shown again with the data's values in them."""
        lines = numbers or [self._substituted(line) for line in symbols]
        self._steps.append((text, symbols, lines))
        for line in lines:
            *parts, (result, _) = self._parts(line)
            if result.name in self.values:
                closed = (part for part, shown in parts if shown and self._is_closed(part))
                self._claims += [(part, result.name) for part in closed]

    def work_out(self, text: str, definitions: Mapping[str, str]) -> None:
        """A step that gives each named quantity its formula and then its value."""
        symbols = [f"{name} = {formula}" for name, formula in definitions.items()]
        numbers = [f"{name} = {{{formula}}} = {{{name}}}" for name, formula in definitions.items()]
        self.step(text, symbols, numbers)

    def finish(self) -> list[Step]:
        while lacking := {n for claim in self._claims for n in self._needs_digits(*claim)}:
            for name in lacking:
                self.digits[name] += 1 + self.digits[name] // 20
        return [
            Step(text, list(map(self._line, symbols)), list(map(self._line, numbers)))
            for text, symbols, numbers in self._steps
        ]

    def shown(self, name: str) -> Decimal:
        value, digits = self.values[name], self.digits.get(name, DIGITS)
        whole = rounded(value, max(digits, _EXACT_DIGITS))
        if whole == value:
            return whole
        self.digits[name] = max(digits, min(magnitude(value) + 1, _EXACT_DIGITS))
        return rounded(value, self.digits[name])

    def is_exact(self, name: str) -> bool:
        return name not in self.values or self.shown(name) == self.values[name]

    def _needs_digits(self, formula: Expression, result: str) -> set[str]:
        """The inputs to show more fully, if a calculator would not get the result from them."""
        inputs = {
            name
            for name in formula.names
            if not self.is_exact(name) and self.digits[name] < _MOST_DIGITS
        }
        if not inputs:
            return set()
        target = self.shown(result)
        try:
            found = formula.at({name: Fraction(self.shown(name)) for name in formula.names})
        except DomainError:
            return inputs
        if target:
            digits = max(self.digits.get(result, DIGITS), len(target.as_tuple().digits))
            allowed = _HALF_A_UNIT * Fraction(10) ** (target.adjusted() + 1 - digits)
        else:
            sizes = {name: abs(self.values[name]) for name in formula.names}
            allowed = formula.without_signs().at(sizes) / 10**DIGITS
        return inputs if abs(found - Fraction(target)) > allowed else set()

    def _substituted(self, line: str) -> str:
        first, *rest = line.split(" = ")
        lone = _parse(first).name is not None
        return " = ".join([first if lone else f"{{{first}}}", *(f"{{{part}}}" for part in rest)])

    def _parts(self, line: str) -> list[tuple[Expression, bool]]:
        return [
            (self._spelled_out(part.strip("{}")), True) if part[0] == "{" else (_parse(part), False)
            for part in line.split(" = ")
        ]

    def _is_closed(self, formula: Expression) -> bool:
        return formula.names <= self.values.keys()

    def _spelled_out(self, formula: str) -> Expression:
        """Write a closing Sum(...) term by term, leaving out the middle of a long one."""
        front, found, term = formula.partition("Sum(")
        if not found:
            return _parse(formula)
        n, short = len(self.columns["x"]), len(term) < 26 and not {"m", "b"} & set(_words(term))
        first = 3 if len(term) < 8 else 2 if len(term) < 30 else 1
        whole = n <= (_LONGEST_FULL_SUM if short else first + 1)
        terms = [self._term(term[:-1], i) for i in (range(n) if whole else [*range(first), n - 1])]
        if not whole:
            terms.insert(-1, "etc")
        return _parse(f"{front}({' + '.join(terms)})")

    def _term(self, formula: str, index: int) -> str:
        for name in self.columns.keys() & set(_words(formula)):
            self.values[f"{name}_{index}"] = self.columns[name][index]
            formula = re.sub(rf"\b{name}\b", f"{name}_{index}", formula)
        return f"Group({formula})" if " " in formula.split("(")[0] else formula

    def _line(self, line: str) -> str:
        pieces: list[tuple[str, bool]] = []
        parts = self._parts(line)
        for position, (formula, in_numbers) in enumerate(parts, 1):
            names = formula.names & self.values.keys() if in_numbers else set()
            numbers = {name: latex(self.shown(name)) for name in names}
            is_result = position == len(parts) and not parts[0][0].names & {"m", "b"}
            if is_result and formula.name and names and not formula.name.startswith("sum_"):
                pieces += _as_fraction(self.values[formula.name], numbers[formula.name])
            piece = formula.latex({"etc": r"\cdots"} | self.spelling | numbers)
            pieces.append((piece, all(map(self.is_exact, names))))
        pieces = list(dict.fromkeys(pieces))
        written = pieces[0][0]
        for (_, was_exact), (text, is_exact) in pairwise(pieces):
            written += (" = " if was_exact and is_exact else r" \approx ") + text
        return written if len(pieces) > 1 else f"{written} = {written}"


def _parse(formula: str) -> Expression:
    return Expression.parse(formula, marks=True)


def _words(formula: str) -> list[str]:
    return re.findall(r"\w+", formula)


def _as_fraction(value: Fraction, decimal: str) -> list[tuple[str, bool]]:
    # Nobody needs telling that 12.37 is 1237/100.
    plain = len(decimal) < 14 and Fraction(decimal.partition(" ")[0]) == value
    if not is_short_fraction(value) or (plain and value.denominator > 16):
        return []
    sign = "-" if value < 0 else ""
    return [(rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}", True)]
