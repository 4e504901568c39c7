"""An unknown as it was typed: its name, its readings and its dilution."""

import re
from fractions import Fraction

from bestline.errors import InputError, quoted
from bestline.reading.values.variable import Variable
from bestline.settings.queries import UnknownRow

_TIMES = "[x×X*]"
_NUMBER = r"\d[\d.,]*"
# 10x, ×10, 1:10 and 1 in 10. Among readings, 1:10 could be a time, so there only × will do.
_FACTOR = rf"{_TIMES} ?{_NUMBER}|{_NUMBER} ?{_TIMES}"
_RATIO = rf"({_NUMBER}) ?(?::|/|in) ?({_NUMBER})"
_ON_ONE_LINE = re.compile(
    rf"(?:(?P<name>.+?)(?:: |(?<=[^\W\d]):| ?=))?"
    rf"(?P<readings>.*?)(?:(?<=[\s;])(?P<dilution>{_FACTOR}))?",
    re.DOTALL,
)
DILUTION = re.compile(rf"{_FACTOR}|{_NUMBER}[- ]?fold|1 ?(?::|/|in) ?{_NUMBER}")
_LONGEST = 5_000


def as_row(typed: str | UnknownRow) -> UnknownRow:
    """
    >>> as_row("Sample A: 0.31 0.32 x10")
    UnknownRow(name='Sample A', readings='0.31 0.32', dilution='x10')
    """
    if isinstance(typed, UnknownRow):
        return typed
    parts = _ON_ONE_LINE.fullmatch(typed.strip()) if len(typed) <= _LONGEST else None
    if not parts:
        return UnknownRow(readings=typed)
    return UnknownRow(**{name: part.strip() for name, part in parts.groupdict("").items()})


def read_dilution(typed: str, y: Variable) -> Fraction:
    """How many times stronger the sample is than what was measured."""
    plain, typed = y.plain(), typed.strip()
    if ratio := re.fullmatch(_RATIO, typed):
        part, whole = (plain.read(each, "The dilution") for each in ratio.groups())
        if part > whole:
            raise InputError(f"The dilution {quoted(typed)} is unclear. Write it as a factor.")
        factor = whole / part if part else part
    else:
        factor = plain.read(
            re.sub(rf"^{_TIMES}|(?:{_TIMES}|[- ]?fold)$", "", typed), "The dilution"
        )
    if factor <= 0:
        raise InputError("The dilution must be greater than zero.")
    return factor
