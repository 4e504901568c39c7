"""What the columns' units mean for a formula. Each change shows in the typeset formula."""

import re
from collections.abc import Mapping
from fractions import Fraction

from bestline.errors import InputError, quoted
from bestline.expressions.arithmetic import DomainError
from bestline.expressions.expression import Expression
from bestline.expressions.tree import Apply, Tree, levels, names_in, substituted
from bestline.expressions.uncertainty import nominal
from bestline.expressions.units import is_ice_point, unit_of
from bestline.fitting.transforms import TO_KELVIN
from bestline.reading.values.temperature import in_kelvin, scale_of
from bestline.reading.values.variable import Variable

_DEGREES = re.compile(r"[°º˚]|deg(?:rees?)?\.?|grad", re.IGNORECASE)
# Where water freezes and boils.
_FIXED_POINTS = {"°C": (0, 100), "°F": (32, 212)}
# A larger shift is a difference from some other temperature, such as the room's.
_LARGEST_CORRECTION = 5


def with_conventions(
    tree: Tree, variables: Mapping[str, Variable], temperature: str | None
) -> Tree:
    """Kelvin under a reciprocal or a logarithm, radians under a sine, and ± 2% as two points."""
    units = {key: variable.unit for key, variable in variables.items()}

    def absolute(factor: Tree) -> Tree:
        """Any other sum is left alone: it is a difference, or already converted."""
        if scale := scale_given_by(factor, variables):
            name = Expression(nominal(factor)).text({k: v.name for k, v in variables.items()})
            conversion = in_kelvin(Variable(name, scale), temperature)
            return substituted(conversion.forward.tree, {"v": factor}) if conversion else factor
        match factor:
            case Apply("+", terms) if all(scale_given_by(term, variables) for term in terms):
                return Apply("+", tuple(map(absolute, terms)))
            case Apply("*" | "/" | "^" | "sqrt" | "negative" as operation, operands):
                return Apply(operation, tuple(map(absolute, operands)))
        return factor

    def changed(part: Tree) -> Tree:
        if not isinstance(part, Apply):
            return part
        part = Apply(part.operation, tuple(map(changed, part.operands)))
        match part:
            case Apply("/", (top, bottom)):
                # In a ratio of temperatures, both must be in kelvin.
                converted = absolute(bottom)
                return part if converted == bottom else Apply("/", (absolute(top), converted))
            case Apply("ln" | "log10", _) | Apply("^", (_, Apply("negative", _))):
                return Apply(part.operation, (absolute(part.operands[0]), *part.operands[1:]))
            case Apply("sin" | "cos" | "tan" as function, (angle,)) if "π" not in names_in(angle):
                if _DEGREES.fullmatch(unit_of(angle, units)):
                    return Apply(function, (Apply("radians", (angle,)),))
            case Apply("±", (str(key), Apply("%", (Fraction() as points,)))) if (
                units.get(key) == "%"
            ):
                return Apply("±", (key, points))
            case Apply("+", (str(key), zero)) if key in variables and is_ice_point(zero):
                _refuse_fahrenheit(variables[key])
        return part

    return changed(tree)


def scale_given_by(tree: Tree, variables: Mapping[str, Variable]) -> str | None:
    """'°C' or '°F' for a temperature, a mean of some, or one that is corrected or converted."""
    formula = Expression(nominal(tree))
    scales = {key: scale_of(variables[key]) if key in variables else None for key in formula.names}
    operations = {part.operation for level in levels(formula.tree) for part in level}
    if not (scales and all(scales.values()) and operations <= {"+", "-", "*", "/", "negative"}):
        return None
    try:
        ice, steam = (
            formula.at({key: Fraction(_FIXED_POINTS[str(s)][i]) for key, s in scales.items()})
            for i in (0, 1)
        )
    except DomainError:
        return None
    for scale, (low, high) in _FIXED_POINTS.items():
        if max(abs(ice - low), abs(steam - high)) < _LARGEST_CORRECTION:
            return scale
    return None


def _refuse_fahrenheit(variable: Variable) -> None:
    if scale_of(variable) == "°F":
        conversion = TO_KELVIN["°F"].label(variable.name)
        raise InputError(f"{quoted(variable.name)} is in °F, so its kelvin are {conversion}.")
