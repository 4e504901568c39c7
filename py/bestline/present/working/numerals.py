"""How each number is printed: as a fraction, or with just enough digits to follow by calculator."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from bestline.formulas.arithmetic import DomainError
from bestline.formulas.expression import Expression
from bestline.language.numbers import (
    last_place,
    latex,
    magnitude,
    rounded,
    show_fraction,
    spell,
    to_place,
)

FEWEST_DIGITS = 4
_EXACT_DIGITS = 12
IN_FULL = 60
MOST_DIGITS = 300
_LARGEST_DENOMINATOR = 999
# Just over a half, so that a value which falls exactly on a tie can still pass.
HALF_A_UNIT = Fraction(5001, 10_000)


@dataclass(frozen=True)
class FractionStyle:
    """Which values a student would keep as fractions."""

    # The most that the top times the bottom may come to. With 0, everything is a decimal.
    largest: int = 0
    # A decimal that ends within this many places is left as it is.
    places: int = _EXACT_DIGITS

    def is_small(self, value: Fraction) -> bool:
        top, bottom = value.as_integer_ratio()
        return 1 < bottom <= _LARGEST_DENOMINATOR and abs(top) * bottom <= self.largest

    def keeps(self, value: Fraction) -> bool:
        return self.is_small(value) and (value * 10**self.places).denominator > 1

    def is_printable(self, value: Fraction) -> bool:
        """Exactly, as a fraction or as a decimal."""
        return self.keeps(value) or rounded(value, _EXACT_DIGITS) == value


DECIMALS = FractionStyle()
FOR_WHOLE_NUMBERS = FractionStyle(10**6, places=2)
FOR_DECIMAL_DATA = FractionStyle(10**4)


@dataclass
class Numerals:
    """The values on a sheet, and how many digits each is printed with.

    The entries of a column, x_0, x_1 and so on, are a family, and are written alike.
    """

    values: dict[str, Fraction]
    style: FractionStyle
    digits: dict[str, int] = field(default_factory=dict)
    # The families that are written as decimals, whatever the style.
    decimals: set[str] = field(default_factory=set)
    _claims: list[tuple[Expression, str]] = field(default_factory=list)
    _demands: list[tuple[str, Callable[[Fraction], bool]]] = field(default_factory=list)

    def claim(self, formula: Expression, result: str) -> None:
        """A calculator must get the result, as it is printed, from the printed inputs."""
        self._claims.append((formula, result))

    def demand(self, name: str, is_enough: Callable[[Fraction], bool]) -> None:
        """A value must be printed with enough digits for a use that is no formula."""
        self._demands.append((name, is_enough))

    def allow_for(self, answer: Decimal, name: str) -> None:
        """A value is printed with enough digits to be rounded to this answer afterwards."""
        self.digits[name] = max(self._digits(name), len(answer.as_tuple().digits))
        self.demand(name, lambda printed: to_place(printed, last_place(answer)) == answer)

    def settle(self) -> None:
        """Add digits until every claim holds."""
        # A rounded number cannot lead to a fraction, nor share a column with one.
        self.decimals |= {_family(name) for name in self.values if not self.is_exact(name)}
        while demoted := {
            _family(result)
            for formula, result in self._claims
            if self.is_fraction(result) and not all(map(self.is_exact, formula.names))
        }:
            self.decimals |= demoted
        while lacking := self._lacking_digits():
            for family in lacking:
                digits = self.digits.get(family, FEWEST_DIGITS)
                self.digits[family] = digits + 1 + digits // 20

    def _lacking_digits(self) -> set[str]:
        for_claims = {name for claim in self._claims for name in self._needs_digits(*claim)}
        return for_claims | {
            _family(name)
            for name, is_enough in self._demands
            if self._digits(name) < _EXACT_DIGITS and not is_enough(self.printed(name))
        }

    def is_fraction(self, name: str) -> bool:
        return _family(name) not in self.decimals and self.style.keeps(self.values[name])

    def decimal(self, name: str) -> Decimal:
        return self._rounded(name)[0]

    def printed(self, name: str) -> Fraction:
        return self.values[name] if self.is_fraction(name) else self._rounded(name)[1]

    def _rounded(self, name: str) -> tuple[Decimal, Fraction]:
        return _to_print(*self.values[name].as_integer_ratio(), self._digits(name))

    def is_exact(self, name: str) -> bool:
        return name not in self.values or self.printed(name) == self.values[name]

    def latex(self, name: str) -> str:
        if self.is_fraction(name):
            return fraction_latex(self.values[name])
        return latex(self.decimal(name))

    def text(self, name: str) -> str:
        if self.is_fraction(name):
            return show_fraction(self.values[name])
        return spell(self.decimal(name))

    def is_reached(self, found: Fraction, name: str, scale: Fraction) -> bool:
        """Whether what was found, from terms of this size, rounds to what is printed."""
        if target := self.decimal(name):
            place = target.adjusted() + 1 - max(FEWEST_DIGITS, len(target.as_tuple().digits))
            # The zeros that end a whole number are printed, so they count.
            unit = Fraction(10) ** (min(place, 0) if target.adjusted() < _EXACT_DIGITS else place)
        else:
            # Zero has no digits of its own. It holds to four decimals, or more among small terms.
            unit = min(scale, Fraction(1)) / 10**FEWEST_DIGITS
        return abs(found - Fraction(target)) <= HALF_A_UNIT * unit

    def _digits(self, name: str) -> int:
        return self.digits.get(_family(name), FEWEST_DIGITS)

    def _needs_digits(self, formula: Expression, result: str) -> set[str]:
        printed = {name: self.printed(name) for name in formula.names}
        inputs = [
            name
            for name, value in sorted(printed.items())
            if value != self.values[name] and self._digits(name) < MOST_DIGITS
        ]
        if not inputs:
            return set()
        try:
            found = formula.at(printed)
            sizes = {name: abs(value) for name, value in printed.items()}
            scale = Fraction(1) if self.values[result] else formula.without_signs().at(sizes)
            if self.is_reached(found, result, scale):
                return set()
            harm = {n: abs(formula.at(printed | {n: self.values[n]}) - found) for n in inputs}
        except DomainError:
            return set(map(_family, inputs))
        # Digits that an input is given are asked in turn of its own inputs, so only the worst gain.
        return {_family(name) for name in inputs if 2 * harm[name] >= max(harm.values())}


@lru_cache(maxsize=4096)
def _to_print(top: int, bottom: int, digits: int) -> tuple[Decimal, Fraction]:
    """A value to so many digits, or whole if it is short. `settle` asks for it in every round."""
    value = Fraction(top, bottom)
    if (number := rounded(value, max(digits, _EXACT_DIGITS))) != value:
        number = rounded(value, max(digits, min(magnitude(value) + 1, _EXACT_DIGITS)))
    return number, Fraction(number)


def fraction_latex(value: Fraction) -> str:
    sign = "-" if value < 0 else ""
    return rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


@lru_cache(maxsize=4096)
def _family(name: str) -> str:
    return re.sub(r"_\d+$", "", name)
