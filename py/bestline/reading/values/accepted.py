"""A value to compare a result with, as people type it: 9.81, 9.81 ± 0.02 or 9.81(2) N/kg."""

import re
from dataclasses import dataclass
from fractions import Fraction

from bestline.errors import InputError, quoted
from bestline.reading.values.conversion import conversion
from bestline.reading.values.numbers import form_of
from bestline.reading.values.variable import Variable

_PLUS_MINUS = re.compile(r"\s*(?:±|\+/?[-−]|\\pm)\s*")
_BRACKETED = re.compile(r"\((.*)\)\s*([×xX*·]\s?10\S+|[eE][-−+]?\d+)?\s*(.*)")
_CONCISE = re.compile(r"(?<=\d)\((\d{1,2})\)")
_PER = re.compile(r"\s*/\s*|\s*\bper\s+")
_UNIT_START = re.compile(r"[^\W\d]|[%‰°º/$£€¥℃℉]")
# Half an exponent, or a second number.
_MORE_NUMBER = re.compile(r"^[eEx]\W*$|\s[\d.]|^(?:pi|Pi|PI|π)\b")
_LONGEST = 200


@dataclass(frozen=True)
class Accepted:
    value: Fraction
    # A standard uncertainty.
    sigma: Fraction = Fraction(0)
    # As typed. It is empty once the value is in the result's own unit.
    unit: str = ""

    def in_unit(self, unit: str) -> "Accepted":
        """Converted, where the units are of one kind.

        >>> Accepted(Fraction(9810), unit="N/kg").in_unit("N per g").value
        Fraction(981, 100)
        """
        factor = _factor(self.unit, unit) if self.unit else None
        return self if factor is None else Accepted(self.value * factor, self.sigma * factor)


def read_accepted(typed: str, variable: Variable, purpose: str) -> Accepted:
    """`variable` gives the decimal mark, and `purpose` opens any message.

    >>> read_accepted("(9.81 ± 0.02) m/s²", Variable("g"), "The accepted value")
    Accepted(value=Fraction(981, 100), sigma=Fraction(1, 50), unit='m/s²')
    """
    plain, typed = variable.plain(), typed.strip()
    if len(typed) > _LONGEST:
        raise InputError(f"{purpose}: {quoted(typed)} is not a number.")
    if _PLUS_MINUS.search(typed) and (whole := _BRACKETED.fullmatch(typed)):
        inner = read_accepted(whole[1], plain, purpose)
        power = plain.read(f"1{whole[2] or ''}", purpose)
        return Accepted(inner.value * power, inner.sigma * power, whole[3] or inner.unit)
    first, *rest = _PLUS_MINUS.split(typed, maxsplit=1)
    number, unit = _split_unit(first)
    value = plain.read(number, purpose)
    if not rest:
        return Accepted(value, _concise_sigma(number, value), unit)
    spread, last_unit = _split_unit(rest[0])
    sigma = plain.read(spread, purpose)
    if sigma < 0:
        raise InputError(f"{purpose}: the uncertainty in {quoted(typed)} is negative.")
    if last_unit.startswith("%"):
        return Accepted(value, abs(value) * sigma / 100, unit or last_unit[1:].strip())
    if unit and last_unit:
        factor = _factor(last_unit, unit)
        if factor is None:
            raise InputError(f"{purpose}: give both parts of {quoted(typed)} in one unit.")
        sigma *= factor
    return Accepted(value, sigma, unit or last_unit)


def _split_unit(typed: str) -> tuple[str, str]:
    """The longest start that is a bare number, and what follows if that could be a unit."""
    for end in range(len(typed), 0, -1):
        number, unit = typed[:end].strip(), typed[end:].strip()
        if (form := form_of(number)) and not number[form.unit]:
            if unit and (not _UNIT_START.match(unit) or _MORE_NUMBER.search(unit)):
                break
            return number.replace(form.currency, "", 1), form.currency + unit
    return typed, ""


def _concise_sigma(number: str, value: Fraction) -> Fraction:
    """9.81(2) is uncertain by 2 in its last place."""
    form, bracket = form_of(number), _CONCISE.search(number)
    if not (form and bracket and value):
        return Fraction(0)
    return abs(value) * int(bracket[1]) / int(re.sub(r"\D", "", number[form.mantissa]))


def _factor(given: str, wanted: str) -> Fraction | None:
    """What turns a value in one unit into the other. An unnamed numerator goes with any."""
    given, wanted = (_PER.sub("/", unit) for unit in (given, wanted))
    (top, _, bottom), (other_top, _, other_bottom) = given.partition("/"), wanted.partition("/")
    if bottom and other_bottom and not (top and other_top):
        return conversion(other_bottom, bottom)
    if factor := conversion(given, wanted):
        return factor
    # Words such as "million tonnes" are no product of symbols, so each side is taken whole.
    above, below = conversion(top, other_top), conversion(bottom, other_bottom)
    return above / below if above and below else None
