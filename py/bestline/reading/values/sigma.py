"""One uncertainty that was typed for every value of a column."""

from dataclasses import replace

from bestline.errors import InputError
from bestline.fitting.data import CommonSigma
from bestline.reading.values.variable import Variable


def read_sigma(typed: str, variable: Variable, purpose: str) -> CommonSigma:
    """5% is a share of each value, unless the values are themselves in percent.

    >>> read_sigma("± 5%", Variable("Mass", "g"), "σ").at(-30)
    Fraction(3, 2)
    """
    bare = typed.strip().removeprefix("±").removeprefix("+/-").removeprefix("+-").strip()
    if bare.endswith(("%", "％")) and not variable.unit.startswith("%"):
        if variable.calendar and not variable.calendar.is_duration:
            raise InputError(f"{purpose} cannot be a percentage of a date. Give it in days.")
        sigma = CommonSigma(variable.plain().read(bare[:-1], purpose) / 100, is_share=True)
    else:
        sigma = CommonSigma(replace(variable, calendar=None).read(bare, purpose))
    if sigma.size <= 0:
        raise InputError(f"{purpose} must be greater than zero.")
    return sigma
