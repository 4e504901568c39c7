"""A formula in LaTeX, as a textbook would set it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from bestline.expressions.operations import FUNCTIONS
from bestline.expressions.tree import Apply, Tree, compact, names_in, operation_of

# Sum(t) is Σt, Terms(t) is t₁ + ⋯ + tₙ, and Group(t) keeps its brackets. Only Group has a value.
MARKS = ("Sum", "Terms", "Group")
# A fraction cannot break across lines, so one wider than this is written with ÷.
_WIDEST_FRACTION = 42


@dataclass(frozen=True)
class Typesetter:
    spelling: Mapping[str, str]
    # Division is written with a slash.
    inline: bool = False
    # Brackets grow with what they hold, and so cannot break across lines.
    tall: bool = False
    # A part is set again for each way of placing it, which would double the work at every level.
    _done: dict[Tree, str] = field(default_factory=dict)

    def whole(self, tree: Tree) -> str:
        if tree not in self._done:
            self._done[tree] = self._set(tree)
        return self._done[tree]

    def _set(self, tree: Tree) -> str:
        match tree:
            case str():
                return self.spelling.get(tree, tree)
            case Fraction():
                return re.sub(r"e(.*)", r" \\times 10^{\1}", compact(tree))
            case Apply("±", (value, spread)):
                return rf"{self._factor(value)} \pm {self._factor(spread)}"
            case Apply("%", (share,)):
                return rf"{self._base(share)}\%"
            case Apply("negative", (operand,)):
                return "-" + self._factor(operand)
            case Apply("+" | "-" as sign, (left, right)):
                first = self._factor(left) if operation_of(left) == "±" else self.whole(left)
                return f"{first} {sign} {self._factor(right)}"
            case Apply("*", _):
                return self._product(tree)
            case Apply("/", (top, bottom)):
                return self._quotient(top, bottom)
            case Apply("^", (base, exponent)):
                raised = self.whole(exponent)
                return self._base(base) + (f"^{raised}" if len(raised) == 1 else f"^{{{raised}}}")
            case Apply("Sum", (term,)):
                return rf"\sum_{{i}} {self._factor(term)}"
            case Apply("Terms", (term,)):
                text = self.whole(term)
                return rf"{text.replace('_i', '_1')} + \cdots + {text.replace('_i', '_n')}"
            case Apply("Group", (term,)):
                return self._factor(term)
        template, argument = FUNCTIONS[tree.operation].latex, tree.operands[0]
        is_enclosed = not template.endswith("{}")
        return template.format(self.whole(argument) if is_enclosed else self._base(argument))

    def _factor(self, tree: Tree) -> str:
        text = self.whole(tree)
        is_sum = operation_of(tree) in ("+", "-", "±")
        return self._bracketed(text) if is_sum or text.startswith("-") else text

    def _bracketed(self, text: str) -> str:
        return rf"\left({text}\right)" if self.tall and r"\frac" in text else f"({text})"

    def _base(self, tree: Tree) -> str:
        text = self.whole(tree)
        is_simple = not isinstance(tree, Apply) and not re.search(
            r"^-|\\(?:sum|times|frac)|[\^']", text
        )
        return text if is_simple else self._bracketed(text)

    def _quotient(self, top: Tree, bottom: Tree) -> str:
        if self.inline:
            return f"{self._base(top)}/{self._base(bottom)}"
        above, below = self.whole(top), self.whole(bottom)
        if max(_width(above), _width(below)) <= _WIDEST_FRACTION:
            return rf"\frac{{{above}}}{{{below}}}"
        return rf"{self._base(top)} \div {self._base(bottom)}"

    def _is_symbolic(self, tree: Tree) -> bool:
        return any(
            not re.match(r"-?(?:\d|\\frac\{\d)", self.whole(name)) for name in names_in(tree)
        )

    def _product(self, tree: Tree) -> str:
        # Numbers go first, as in 7m.
        first, *rest = sorted(_factors(tree), key=self._is_symbolic)
        written = self.whole(first) if operation_of(first) == "negative" else self._factor(first)
        for before, text in zip([first, *rest], map(self._factor, rest), strict=False):
            # Side by side, ln x and y would read as ln(xy), and two words as one.
            runs_on = _ends_open(before) or (r"\text" in text and self._is_symbolic(before))
            # Two bars in a row would read as one.
            runs_on |= text.startswith(r"\overline") and bool(
                re.search(r"\\overline\{\w+\}$", written)
            )
            if runs_on or re.match(r"\d|\\frac|\(-", text) or r"\times" in written[-18:]:
                written += r" \cdot "
            else:
                written += r"\," if text.startswith((r"\overline", r"\text")) else " "
            written += text
        return written


def _ends_open(tree: Tree) -> bool:
    match tree:
        case Apply("negative", (operand,)):
            return _ends_open(operand)
        case Apply(operation, _) if operation in FUNCTIONS:
            return FUNCTIONS[operation].latex.endswith("{}")
    return False


def _width(latex: str) -> int:
    return len(re.sub(r"[\s{}^_]", "", re.sub(r"\\[a-z]+", "oo", latex)))


def _factors(tree: Tree) -> list[Tree]:
    match tree:
        case Apply("*", (left, right)):
            return [*_factors(left), right]
    return [tree]
