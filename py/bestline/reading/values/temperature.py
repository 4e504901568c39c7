"""Temperatures in °C or °F, whose reciprocal or logarithm is seldom what is meant."""

import re

from bestline.errors import AmbiguityError, Choice, quoted
from bestline.fitting.transforms import TO_KELVIN, Transform
from bestline.reading.values.variable import Variable

_DEGREES = r"(?:[°º˚o]|deg(?:rees?)?|grad)[ _.]?"
_SCALES = {
    "°C": rf"{_DEGREES}C|℃|{_DEGREES}celsius|celsius|centigrade",
    "°F": rf"{_DEGREES}F|℉|{_DEGREES}fahrenheit|fahrenheit",
}
# Alone, C and F are also the coulomb and the farad.
_A_TEMPERATURE = re.compile(r"(?:[Tθϑ]\w?|(?i:.*temp.*))")


def scale_of(variable: Variable) -> str | None:
    """'°C' or '°F', if the heading or the cells say so."""
    name, unit = variable.name, variable.unit
    for scale, spellings in _SCALES.items():
        if re.fullmatch(spellings, unit, re.IGNORECASE):
            return scale
        if unit.upper() == scale[-1] and _A_TEMPERATURE.fullmatch(name):
            return scale
        at_the_end = rf"(?:^|[\s_(]|(?=[°º℃℉]))(?:{spellings})$|temp\w*?[ _.]?{scale[-1]}$"
        if not unit and re.search(at_the_end, name[-60:], re.IGNORECASE):
            return scale
    return None


def in_kelvin(variable: Variable, answer: str | None) -> Transform | None:
    """The conversion that comes before a reciprocal or a logarithm."""
    scale = scale_of(variable)
    if scale is None or answer == "as-given":
        return None
    if answer is None:
        raise AmbiguityError(
            f"{quoted(variable.name)} is in {scale}. Its reciprocal or logarithm depends on where "
            "the scale puts zero, so physical laws take the temperature in kelvin.",
            "temperature",
            Choice("kelvin", "Convert it to kelvin"),
            Choice("as-given", f"Keep {scale}: it is a difference, or I mean it"),
        )
    return TO_KELVIN[scale]
