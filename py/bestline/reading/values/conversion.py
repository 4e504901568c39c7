"""The factor between two units of one kind, such as cm/s² and N/kg."""

from fractions import Fraction

from bestline.expressions.tree import Apply, Tree
from bestline.expressions.units import Unit, parse_unit, product
from bestline.reading.values.units import is_known_unit, unit_key
from bestline.settings.display import DAYS_IN

_PREFIXES = {"p": -12, "n": -9, "μ": -6, "µ": -6, "u": -6, "m": -3, "c": -2, "d": -1}
_PREFIXES |= {"h": 2, "k": 3, "M": 6, "G": 9}
_SECONDS = {unit_key(name): days / DAYS_IN["second"] for name, days in DAYS_IN.items()}
_MEANINGS = {
    unit_key(symbol): meaning
    for symbol, meaning in {
        **{"N": "kg m/s²", "Pa": "N/m²", "J": "N m", "W": "J/s", "Hz": "1/s"},
        **{"C": "A s", "V": "W/A", "Ω": "V/A", "S": "A/V", "F": "C/V", "H": "Ω s", "T": "N/(A m)"},
        **{"L": "dm³", "mL": "cm³", "M": "mol/L"},
    }.items()
}


def conversion(given: str, wanted: str) -> Fraction | None:
    """What turns a value in one unit into the other.

    >>> conversion("mV/mA", "kΩ"), conversion("°C", "K")
    (Fraction(1, 1000), None)
    """
    (size, kind), (other_size, other_kind) = _in_base_units(given), _in_base_units(wanted)
    if kind == other_kind:
        return size / other_size
    return Fraction(1) if unit_key(given) == unit_key(wanted) else None


def converted(formula: Tree, given: str, wanted: str) -> Tree:
    """A formula that gives one unit, with the factor that makes it give the other if one does."""
    factor = conversion(given, wanted) if given and wanted else None
    # Months differ in length, so a formula may have turned days or weeks into them itself.
    if factor is None or unit_key(wanted) == "month":
        return formula
    for sign, number in (("*", factor.numerator), ("/", factor.denominator)):
        if number != 1:
            formula = Apply(sign, (formula, Fraction(number)))
    return formula


def _in_base_units(text: str) -> tuple[Fraction, Unit]:
    size, kind, unit = Fraction(1), Unit(), parse_unit(text)
    for symbol, power in unit.items():
        # Only within a rate is a degree Celsius a kelvin.
        is_step = symbol == "°C" and unit != {symbol: 1}
        own_size, own_kind = _of_symbol("K" if is_step else symbol)
        size, kind = size * own_size ** int(power), product(kind, own_kind, power)
    return size, kind


def _of_symbol(symbol: str) -> tuple[Fraction, Unit]:
    key, base = unit_key(symbol), symbol[1:]
    if key in _SECONDS:
        return _SECONDS[key], {"s": Fraction(1)}
    if key in _MEANINGS:
        return _in_base_units(_MEANINGS[key])
    if symbol[0] in _PREFIXES and is_known_unit(base) and is_known_unit(symbol):
        size, kind = _of_symbol(base)
        return size * Fraction(10) ** _PREFIXES[symbol[0]], kind
    return Fraction(1), {key: Fraction(1)}
