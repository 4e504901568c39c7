"""How a derived quantity gets its uncertainty, written out on the user's numbers."""

from dataclasses import dataclass
from fractions import Fraction

from bestline.expressions.expression import Expression
from bestline.expressions.tree import names_in
from bestline.inference.derived import INTERCEPT, SLOPE, Derived
from bestline.inference.parameters import reference_df
from bestline.line import Line
from bestline.quantities import Quantity, key_of
from bestline.report.rounding import latex, level, rounded, spell
from bestline.report.summary import on_degrees
from bestline.report.symbols import Written, number, symbol, written

# The derivative of a longer formula is no longer worth reading.
_MOST_OPERATIONS = 20


@dataclass(frozen=True)
class Step:
    text: str
    # Each is a run of things that equal one another.
    chains: list[list[Written]]

    @property
    def lines(self) -> list[Written]:
        joined = (zip(*dict.fromkeys(chain), strict=True) for chain in self.chains)
        return [Written(" = ".join(texts), " = ".join(typeset)) for texts, typeset in joined]


def _result(value: Fraction) -> Written:
    return Written(spell(rounded(value)), latex(rounded(value)))


def letters_of(line: Line) -> dict[str, Written]:
    named = {key_of(each.name): symbol(each.name) for each in line.quantities}
    return named | {SLOPE: symbol(line.notation.slope), INTERCEPT: symbol(line.notation.intercept)}


def propagation(line: Line, quantity: Quantity) -> list[Step]:
    found, fit, letters = quantity.derived, line.fit, letters_of(line)
    assert found and quantity.formula
    own, formula = symbol(quantity.name), Expression(quantity.formula.nominal)
    values = {SLOPE: number(fit.slope), INTERCEPT: number(fit.intercept)}
    used = [name for name in (SLOPE, INTERCEPT) if name in names_in(formula.tree)]
    given = " and ".join(f"the {name} {letters[name].text}" for name in used) or "the numbers"
    chain = [own, written(formula, letters), written(formula, values), _result(found.value)]
    steps = [Step(f"Put in {given}.", [chain])]
    if found.se is None or found.critical is None:
        return steps
    rates = {name: _rate(own, letters[name]) for name in used if name in found.rates}
    chains = []
    for name, rate in rates.items():
        is_short = quantity.formula.size <= _MOST_OPERATIONS
        worked = [written(formula.derivative(name), letters)] if is_short else []
        chains.append([rate, *worked, _result(found.rates[name])])
    if chains:
        steps.append(Step(f"Find how fast {quantity.name} changes with the line.", chains))
    if found.rates or found.effects:
        steps += [_error_step(line, own, found, rates), _interval_step(line, own, found)]
    return steps


def _rate(of: Written, by: Written) -> Written:
    return Written(
        f"∂{of.text}/∂{by.text}", rf"\frac{{\partial {of.latex}}}{{\partial {by.latex}}}"
    )


def _sigma(of: Written) -> Written:
    return Written(f"σ({of.text})", rf"\sigma_{{{of.latex}}}")


def _error_step(line: Line, own: Written, found: Derived, rates: dict[str, Written]) -> Step:
    fit, letters = line.fit, letters_of(line)
    errors = {SLOPE: fit.slope_se, INTERCEPT: fit.intercept_se}
    symbols: dict[str, Written] = {}
    values, terms = {}, []
    for name, rate in rates.items():
        symbols |= {f"d_{name}": rate, f"s_{name}": _sigma(letters[name])}
        values[f"d_{name}"] = number(found.rates[name])
        values[f"s_{name}"] = number(errors[name] or Fraction(0))
        terms.append(f"(d_{name}*s_{name})^2")
    for place, effect in enumerate(found.effects):
        symbols[f"u{place}"] = values[f"u{place}"] = number(effect)
        terms.append(f"u{place}^2")
    text = "Scale the standard error by that rate."
    if len(rates) == 2 and fit.covariance:
        m, b = letters[SLOPE], letters[INTERCEPT]
        symbols["c"] = Written(
            f"cov({m.text}, {b.text})", rf"\operatorname{{cov}}({m.latex}, {b.latex})"
        )
        values["c"] = number(fit.covariance.between)
        terms.append("2*d_slope*d_intercept*c")
        text = (
            "Add the errors in quadrature, with their covariance: both come from the same points."
        )
    elif len(terms) > 1:
        text = "Add the errors in quadrature."
    if found.effects:
        text += " Each ± in the formula adds a term, which is its effect on the result."
    sigma, se = _sigma(own), found.se or Fraction(0)
    if len(terms) == 1 and rates:
        formula = Expression.parse("abs(d_{0})*s_{0}".format(*rates))
        chain = [sigma, written(formula, symbols), _product(formula, values), _result(se)]
        return Step(text, [chain])
    # A sum can break across lines, and a root cannot.
    formula, variance = Expression.parse(" + ".join(terms)), _result(se**2)
    squared = written(Expression.parse("s^2"), {"s": sigma})
    root = written(Expression.parse("sqrt(v)"), {"v": variance})
    chain = [squared, written(formula, symbols), written(formula, values), variance]
    return Step(text, [chain, [sigma, root, _result(se)]])


def _product(formula: Expression, values: dict[str, Written]) -> Written:
    """The bars of an absolute value need no brackets within them."""
    return written(formula, {k: v._replace(text=v.text.strip("()")) for k, v in values.items()})


def _interval_step(line: Line, own: Written, found: Derived) -> Step:
    assert found.se is not None and found.critical is not None
    letter = "t" if reference_df(line.fit) else "z"
    basis = f"t {on_degrees(line.fit)}" if letter == "t" else "z, as the uncertainties are given"
    margin = Expression.parse("q ± (t*s)")
    symbols = {"q": own, "t": symbol(letter), "s": _sigma(own)}
    values = {"q": _result(found.value), "t": number(found.critical), "s": number(found.se)}
    total = written(Expression.parse("q ± s"), values | {"s": number(found.critical * found.se)})
    return Step(
        f"The {level(line.parameters.confidence)} interval uses {basis}.",
        [[written(margin, symbols), written(margin, values), total]],
    )
