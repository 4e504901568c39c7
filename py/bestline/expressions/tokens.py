"""A formula's text -> its numbers, names and signs, in any of the ways that people type them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bestline.errors import InputError, quoted

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LOWERED = str.maketrans(_SUPERSCRIPTS, "0123456789-")
_LETTER_OR_DIGIT = rf"[^\W{_SUPERSCRIPTS}π]"
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+(?:[.,][0-9]+|\.)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)"
    rf"|(?P<raised>⁻?[{_SUPERSCRIPTS[:-1]}]+)"
    rf"|(?P<times>(?:(?<=[0-9])|(?<=[0-9] ))[xX](?= ?10[\^{_SUPERSCRIPTS}]))"
    rf"|(?P<name>π|(?!\d){_LETTER_OR_DIGIT}+|\[(?:[^\[\]]|\[[^\[\]]*\])+\])"
    r"|(?P<sign>\*\*|\+ ?/ ?[-−]|\+-|\S)"
)
_SIGNS = {
    **dict.fromkeys(("×", "·", "⋅", "∙", "∗"), "*"),
    **dict.fromkeys(("−", "–", "—"), "-"),
    **dict.fromkeys(("+/-", "+/−"), "±"),
    "÷": "/",
    "**": "^",
    "º": "°",
}


class Token(NamedTuple):
    # 'number', 'name', 'sign' or 'end'
    kind: str
    text: str
    start: int
    end: int


class FormulaError(InputError):
    """A mistake at a place in a formula. Each repair is a label, and the formula that results."""

    def __init__(
        self, formula: str, start: int, end: int, reason: str, *repairs: tuple[str, str]
    ) -> None:
        place = f"at character {start + 1}" if start < len(formula) else "at the end"
        super().__init__(f"In the formula {quoted(formula)}, {place}: {reason}")
        self.formula, self.start, self.end, self.reason = formula, start, end, reason
        self.repairs = [(label, formula[:start] + text + formula[end:]) for label, text in repairs]


def tokens(formula: str, start: int, end: int, phrases: Iterable[str]) -> Iterator[Token]:
    """`phrases` are names to be taken whole, such as 'rate constant'."""
    longest_first = sorted(phrases, key=len, reverse=True)
    while match := _TOKEN.search(formula, start, end):
        kind, text, (first, start) = str(match.lastgroup), match[0], match.span()
        if kind == "name":
            text = _phrase_at(formula[first:end], longest_first) or text
            start = first + len(text)
        if kind == "raised":
            yield Token("sign", "^", first, start)
            kind, text = "number", text.translate(_LOWERED)
            if text.startswith("-"):
                yield Token("sign", "-", first, start)
                text = text[1:]
        elif kind == "times":
            kind, text = "sign", "*"
        elif kind == "sign":
            text = _SIGNS.get(text.replace(" ", ""), text)
        yield Token(kind, text, first, start)
    yield Token("end", "", end, end)


def _phrase_at(rest: str, phrases: list[str]) -> str | None:
    for phrase in filter(rest.startswith, phrases):
        if not re.fullmatch(f"{_LETTER_OR_DIGIT}{{2}}", rest[len(phrase) - 1 : len(phrase) + 1]):
            return phrase
    return None
