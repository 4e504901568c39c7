"""A value to compare a result with, as people type it: 9.81, 9.81 ± 0.02 or 9.81(2) N/kg."""

import re
from dataclasses import dataclass
from fractions import Fraction

from bestline.errors import InputError, quoted
from bestline.reading.values.numbers import form_of
from bestline.reading.values.units import is_known_unit, unit_key
from bestline.reading.values.variable import Variable
from bestline.settings.display import DAYS_IN

_PLUS_MINUS = re.compile(r"\s*(?:±|\+/?[-−]|\\pm)\s*")
_BRACKETED = re.compile(r"\((.*)\)\s*([×xX*·]\s?10\S+|[eE][-−+]?\d+)?\s*(.*)")
_CONCISE = re.compile(r"(?<=\d)\((\d{1,2})\)")
_PER = re.compile(r"\s*/\s*|\s*\bper\s+")
_UNIT_START = re.compile(r"[^\W\d]|[%‰°º/$£€¥℃℉]")
# Half an exponent, or a second number.
_MORE_NUMBER = re.compile(r"^[eEx]\W*$|\s[\d.]")
_LONGEST = 200
_PREFIXES = {"p": -12, "n": -9, "μ": -6, "µ": -6, "u": -6, "m": -3, "c": -2, "k": 3, "M": 6, "G": 9}
_DAYS = {unit_key(name): days for name, days in DAYS_IN.items()}


@dataclass(frozen=True)
class Accepted:
    value: Fraction
    # A standard uncertainty.
    sigma: Fraction = Fraction(0)
    # As typed. It is empty once the value is in the result's own unit.
    unit: str = ""

    def in_unit(self, unit: str) -> "Accepted":
        """Converted, where the units differ only by prefixes or in their unit of time.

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
    tops, bottoms = zip(*([*_PER.split(unit, 1), ""][:2] for unit in (given, wanted)), strict=True)
    top = _ratio(*tops) if all(tops) or not all(bottoms) else Fraction(1)
    bottom = _ratio(*bottoms)
    return top / bottom if top and bottom else None


def _ratio(given: str, wanted: str) -> Fraction | None:
    (base, size), (other_base, other_size) = _size(given), _size(wanted)
    return size / other_size if base == other_base else None


def _size(unit: str) -> tuple[str, Fraction]:
    """The unit without its prefix, and how many of that it is."""
    if unit_key(unit) in _DAYS:
        return "s", _DAYS[unit_key(unit)] / DAYS_IN["second"]
    base = unit[1:]
    if unit[:1] in _PREFIXES and base.isalpha() and is_known_unit(base) and is_known_unit(unit):
        return unit_key(base), Fraction(10) ** _PREFIXES[unit[0]]
    return unit_key(unit), Fraction(1)
