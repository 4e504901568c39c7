"""A formula on one line: for people, for Python and for a spreadsheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter

from bestline.expressions.operations import FUNCTIONS, Function
from bestline.expressions.tree import Apply, Tree, compact, operation_of

_SUM, _PRODUCT, _SIGN, _POWER, _WHOLE = range(5)
_BINDING = {
    **dict.fromkeys(("+", "-", "±"), _SUM),
    **dict.fromkeys(("*", "/"), _PRODUCT),
    "negative": _SIGN,
    "^": _POWER,
}


@dataclass(frozen=True)
class Style:
    operators: Mapping[str, str]
    template: Callable[[Function], str]
    # The template of a number that is not whole.
    decimal: str = "{}"
    square: str = ""
    # False where ln x stands for ln(x).
    brackets_calls: bool = True
    # What follows a minus sign is bracketed if it binds more loosely than this.
    after_minus: int = _POWER
    # What follows the argument of a square root, if that is written as a power.
    root: str = ""


TEXT = Style(
    {"+": " + ", "-": " − ", "*": "·", "/": "/", "^": "^", "negative": "−", "±": " ± "},
    attrgetter("text"),
    square="²",
    brackets_calls=False,
)
PYTHON = Style(
    {"+": " + ", "-": " - ", "*": " * ", "/": " / ", "^": "**", "negative": "-"},
    attrgetter("python"),
    decimal='Fraction("{}")',
)
SPREADSHEET = Style(
    {"+": "+", "-": "-", "*": "*", "/": "/", "^": "^", "negative": "-"},
    attrgetter("spreadsheet"),
    # A spreadsheet reads -x^2 as (-x)^2.
    after_minus=_WHOLE,
    # SQRT has another name in most languages of Excel.
    root="^(1/2)",
)


def written(tree: Tree, style: Style, spelling: Mapping[str, str]) -> str:
    def binding(part: Tree) -> int:
        operation = operation_of(part)
        if operation == "sqrt" and style.root:
            return _POWER
        if operation in FUNCTIONS and not style.brackets_calls:
            return _POWER
        return _BINDING.get(operation or "", _WHOLE)

    def operand(part: Tree, loosest: int) -> str:
        text = written(part, style, spelling)
        return text if binding(part) >= loosest else f"({text})"

    def ends_open(part: Tree) -> bool:
        """ln 2 and then /m would read as ln(2/m)."""
        if style.brackets_calls or not isinstance(part, Apply):
            return False
        if part.operation in FUNCTIONS:
            return style.template(FUNCTIONS[part.operation]).endswith("{}")
        return part.operation in ("negative", "*", "/") and ends_open(part.operands[-1])

    match tree:
        case str():
            return spelling.get(tree, tree)
        case Fraction():
            number = compact(tree)
            return number if number.isdecimal() else style.decimal.format(number)
        case Apply("%", (share,)):
            return operand(share, _WHOLE) + "%"
        case Apply("negative", (inner,)):
            return style.operators["negative"] + operand(inner, style.after_minus)
        case Apply("sqrt", (inner,)) if style.root:
            return operand(inner, _WHOLE) + style.root
        case Apply("^", (base, 2)) if style.square:
            return operand(base, _WHOLE) + style.square
        case Apply("^", (base, exponent)):
            return operand(base, _WHOLE) + style.operators["^"] + operand(exponent, _WHOLE)
        case Apply(sign, (left, right)):
            own = _BINDING[sign]
            first = operand(left, _WHOLE if own == _PRODUCT and ends_open(left) else own)
            return first + style.operators[sign] + operand(right, own + 1)
    argument = operand(tree.operands[0], _SUM if style.brackets_calls else _WHOLE)
    return style.template(FUNCTIONS[tree.operation]).format(argument)
