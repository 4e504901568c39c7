"""What the columns' units mean for a formula. Each change shows in the typeset formula."""

import re
from collections.abc import Mapping
from fractions import Fraction

from bestline.errors import InputError, quoted
from bestline.expressions.tree import Apply, Tree, names_in, substituted
from bestline.expressions.units import is_ice_point, unit_of
from bestline.fitting.transforms import TO_KELVIN
from bestline.reading.values.temperature import in_kelvin, scale_of
from bestline.reading.values.variable import Variable

_DEGREES = re.compile(r"[°º˚]|deg(?:rees?)?\.?|grad", re.IGNORECASE)


def with_conventions(
    tree: Tree, variables: Mapping[str, Variable], temperature: str | None
) -> Tree:
    """Kelvin under a reciprocal or a logarithm, radians under a sine, and ± 2% as two points."""
    units = {key: variable.unit for key, variable in variables.items()}

    def absolute(factor: Tree) -> Tree:
        """A sum is left alone: it is a difference of temperatures, or already converted."""
        match factor:
            case str(key) | Apply("±", (str(key), _)) if key in variables:
                conversion = in_kelvin(variables[key], temperature)
                return substituted(conversion.forward.tree, {"v": factor}) if conversion else factor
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


def _refuse_fahrenheit(variable: Variable) -> None:
    if scale_of(variable) == "°F":
        conversion = TO_KELVIN["°F"].label(variable.name)
        raise InputError(f"{quoted(variable.name)} is in °F, so its kelvin are {conversion}.")
