"""The part of the script that works out the derived quantities."""

from typing import TYPE_CHECKING

from bestline.exports.script_errors import exactly, has_errors
from bestline.expressions.expression import Expression
from bestline.line import Line

if TYPE_CHECKING:
    from bestline.quantities import Quantity

_CONSTANTS = {"π": "math.pi", "e": "math.e"}
# The derivatives of a longer formula are given as numbers.
_MOST_OPERATIONS = 60
_ERROR = '''

def carried(by_slope, by_intercept, *others):
    """The standard error, to first order, from a quantity's derivatives and any other errors."""
    turning = (by_slope - by_intercept * centre) ** 2 * slope_variance
    return math.sqrt(turning + by_intercept**2 * centre_variance + sum(u**2 for u in others))

'''


def quantities_script(line: Line) -> str:
    with_errors = has_errors(line)
    parts = "".join(_quantity(each, with_errors) for each in line.quantities)
    return _ERROR + parts if parts and with_errors else parts


def _quantity(quantity: "Quantity", with_errors: bool) -> str:
    if not (quantity.formula and (found := quantity.derived)):
        return ""
    formula = Expression(quantity.formula.nominal)
    text = f"\nname, value = {quantity.name!a}, {formula.python(_CONSTANTS)}\n"
    text += f'print(name, "=", float(value), {quantity.unit!a})\n'
    if quantity.worst and quantity.worst.uncertainty is not None:
        on_line = formula.python(_CONSTANTS)
        text += f"ends = [{on_line} for slope, intercept in (steepest, shallowest)]\n"
        parts = ", ".join(["(ends[0] - ends[1]) / 2", *(repr(float(u)) for u in found.effects)])
        text += f'print(name + "_by_worst_lines =", math.hypot({parts}))\n'
    if not (with_errors and found.se):
        return text

    def rate(name: str) -> str:
        if name in found.rates and quantity.formula and quantity.formula.size <= _MOST_OPERATIONS:
            return formula.derivative(name).python(_CONSTANTS)
        return repr(float(found.rates.get(name, 0)))

    errors = [rate("slope"), rate("intercept"), *(repr(float(each)) for each in found.effects)]
    text += f"se = carried({', '.join(errors)})\n"
    text += 'print(name + "_se =", se)\nprint(name + "_ci =", around(value, se))\n'
    if test := quantity.agreement:
        text += f"t = (value - {exactly(test.accepted)}) / math.hypot(se, {float(test.sigma)!r})\n"
        text += 'print(name + "_accepted_p =", p_of(t))\n'
    return text
