"""The proof is checked by machine: in symbols by sympy, and in numbers as a calculator would."""

import re
from fractions import Fraction
from itertools import pairwise

import pytest
import sympy
from sympy import Rational, Symbol

from bestline.working.derivation import derive
from tests.oracle.latex_reader import ELIDED, Reader, number, split_chain
from tests.support import MARKS, TIMESTAMPS, WITH_ERRORS, as_text, line_of, random_columns

m, b = sympy.symbols("m b")
NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?: \\times 10\^\{-?\d+\})?")


def routes_of(found):
    return derive(found.sample, found.fit, found.notation).routes


class Meaning:
    """What each symbol stands for, from its definition alone."""

    def __init__(self, x, y, w, shift=0, fixed=None):
        self.rows = [
            {Symbol("x_i"): p - shift, Symbol("y_i"): q, Symbol("w_i"): k}
            for p, q, k in zip(x, y, w, strict=True)
        ]
        self.shift, self.fixed = shift, fixed
        u, v, k = sympy.symbols("x_i y_i w_i")
        self.error = self.total(k * (v - m * u - (b if fixed is None else fixed)) ** 2)
        self.unknowns = [m, b] if fixed is None else [m]
        equations = [sympy.expand(self.error.diff(unknown)) for unknown in self.unknowns]
        matrix, side = sympy.linear_eq_to_matrix(equations, self.unknowns)
        self.best = dict(zip(self.unknowns, matrix.adjugate() * side / matrix.det(), strict=True))

    def total(self, term):
        return sum(term.xreplace(row) for row in self.rows)

    def _over_points(self, product):
        return self.total(Reader(re.sub(r"([wxyue])", r"\1_i", product), self).value)

    def __call__(self, token):
        token = token.replace("X", "x").replace("Y", "y")
        n = len(self.rows)
        if token.startswith(r"\sum"):
            return self._over_points(token[4:])
        if token.startswith(r"\overline"):
            return self._over_points(token[10:-1]) / n
        if token.startswith(r"\frac"):
            return self.error.diff(m if "partial m" in token else b)
        if token.startswith("S_"):
            p, q = token[3:5]
            return self._over_points(f"{p} {q}") - self._over_points(p) * self._over_points(q) / n
        if match := re.fullmatch("([xuyw])_([i1n])", token):
            each = Symbol(match[1].replace("u", "x") + "_i")
            return {"i": each, "1": self.rows[0][each], "n": self.rows[-1][each]}[match[2]]
        spelled_out = {
            "r": r"\frac{S_{xy}}{\sqrt{S_{xx} S_{yy}}}",
            "s_x": r"\sqrt{\frac{S_{xx}}{n - 1}}",
            "s_y": r"\sqrt{\frac{S_{yy}}{n - 1}}",
            "x_P": r"\overline{x}",
            "y_P": r"\overline{y}",
            "x_Q": r"\frac{\sum x^2}{\sum x}",
            "y_Q": r"\frac{\sum x y}{\sum x}",
            "e_i": "y_i - m^* x_i - b^*",
        }
        if latex := spelled_out.get(token.replace("u", "x")):
            return Reader(latex, self).value
        if token == "b":
            return b - m * self.shift if self.fixed is None else self.fixed
        if token == r"\det H":
            return sympy.hessian(self.error, [m, b]).det()
        if token.endswith("^*"):
            return self({"{b'}^*": "b'", "b^*": "b'"}.get(token, token[:-2])).xreplace(self.best)
        x = Symbol("x")
        known = {
            "n": Rational(n),
            "E": self.error,
            "m": m,
            "b'": b,
            "x_0": self.shift,
            "x": x,
            "u": x - self.shift,
        }
        return known[token] if token != "y" else m * x + self("b")


def is_zero(expression):
    # What stands under a root here is a sum of squares, so roots of products may be split.
    split = expression.replace(
        lambda part: part.is_Pow and not part.exp.is_Integer,
        lambda root: sympy.expand_power_base(sympy.factor(root.base) ** root.exp, force=True),
    )
    return sympy.expand(sympy.fraction(sympy.together(split))[0]) == 0


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (MARKS, {}),
        (TIMESTAMPS, {}),
        ("-1,1\n0,3\n1,4", {}),
        (WITH_ERRORS, {"sigma_y": "sy"}),
        (WITH_ERRORS, {"weights": "1/x", "intercept": "1"}),
        (MARKS, {"intercept": "0"}),
    ],
    ids=["plain", "shifted", "mean x zero", "weighted", "weighted and fixed", "fixed"],
)
def test_every_symbolic_step_follows_from_the_one_before(text, settings):
    """On three general points, a line is an identity or holds where the equations above it do."""
    found = line_of(text, **settings)
    x, y = list(sympy.symbols("p:3")), sympy.symbols("q:3")
    if found.fit.sums.x == 0:
        x[2] = -x[0] - x[1]
    weights = [1, *sympy.symbols("k:2")] if found.sample.weights else [1] * 3
    shift = Symbol("c") if text == TIMESTAMPS else 0
    meaning = Meaning(
        [v + shift for v in x], y, weights, shift, Symbol("d") if found.fit.is_fixed else None
    )
    for route in routes_of(found):
        # Until a route states equations of its own, they are that the derivatives vanish.
        solved = meaning.best
        for step in route.steps:
            conditions = []
            for line in step.symbols:
                sides = [
                    Reader(side, meaning, meaning.total).value for side in split_chain(line)[0]
                ]
                if sides[-1].has(ELIDED):
                    middle = Reader(line.rpartition(" + ")[2].replace("_n", "_i"), meaning).value
                    sides[-1] = sides[-1].xreplace({ELIDED: middle.xreplace(meaning.rows[1])})
                for gap in (one - other for one, other in pairwise(sides)):
                    if not is_zero(gap):
                        assert not line.startswith("E"), line
                        assert is_zero(gap.xreplace(solved)), (route.name, line)
                        conditions.append(gap)
            if len(conditions) == len(meaning.unknowns) == 2:
                matrix, side = sympy.linear_eq_to_matrix(
                    list(map(sympy.expand, conditions)), [m, b]
                )
                assert not is_zero(matrix.det()), step.text
                solved = dict(zip([m, b], matrix.adjugate() * side / matrix.det(), strict=True))


def last_place(latex):
    """One unit in a number's last digit. A short number is exact, and counts as six digits."""
    mantissa, _, power = latex.lstrip("-").partition(r" \times 10^")
    unit = Rational(10) ** (int(power.strip("{}") or 0) - len(mantissa.partition(".")[2]))
    return min(unit, number(latex.lstrip("-")) / 10**5)


def close(found, expected, tolerance):
    return abs(sympy.N(found - expected, 60)) <= tolerance


def check_numbers(line, meaning):
    def at_best(token):
        return meaning(token).xreplace(meaning.best).xreplace({Symbol("x"): meaning.shift + 1})

    def size(side):
        """The scale of its terms, against which the rounding of each is judged."""
        unsigned = re.sub(r"(?<!\^\{)-", "", side.replace(" - ", " + "))
        return Reader(unsigned, lambda token: abs(at_best(token))).value

    sides, relations = split_chain(line)
    values = {side: Reader(side, at_best).value for side in sides if r"\cdots" not in side}
    for one, relation, other in zip(sides, relations, sides[1:], strict=False):
        if relation == "=" and one in values and other in values:
            assert close(values[one], values[other], size(one) / 10**30), line
    result = sides[-1]
    if (
        NUMBER.fullmatch(result)
        and result != "0"
        and not re.search(r"[ \d][mb]\b", f"{line} "[1:].replace("\\", " _"))
    ):
        # Both the true value and what a calculator makes of each side round to the number shown.
        tolerance = last_place(result) * Rational(51, 100)
    else:
        tolerance = max(map(size, values)) / 10**5 * 2
    assert all(
        close(value, values[sides[0]] if result not in values else values[result], tolerance)
        for value in values.values()
    ), line


def meaning_of(found, route):
    shift = route.problem.shift
    weights = found.sample.weights or [1] * found.fit.n
    x, y, w = (
        [Rational(*Fraction(v).as_integer_ratio()) for v in c]
        for c in (found.sample.x, found.sample.y, weights)
    )
    fixed = found.sample.fixed_intercept
    return Meaning(x, y, w, Rational(str(shift)), None if fixed is None else Rational(str(fixed)))


DATA = [(as_text(*random_columns(seed, n=3 + seed % 6)), {}) for seed in range(14)] + [
    (MARKS, {}),
    (TIMESTAMPS, {}),
    ("1,2\n4,9", {}),
    ("1,5\n2,5\n4,5", {}),
    ("-2,1\n-1,2\n3,-4", {}),
    ("1e-9,2e20\n2e-9,1e20\n4e-9,7e20", {}),
    ("1,1000000000.1\n2,1000000000.3\n4,1000000000.2", {}),
    (WITH_ERRORS, {"sigma_y": "sy"}),
    (WITH_ERRORS, {"weights": "1/y", "intercept": "-0.25"}),
    (WITH_ERRORS, {"y_transform": "ln"}),
]


@pytest.mark.parametrize(("text", "settings"), DATA, ids=range(len(DATA)))
def test_every_numeric_line_is_true_to_the_digits_shown_and_every_route_ends_at_the_fit(
    text, settings
):
    found = line_of(text, **settings)
    routes = routes_of(found)
    meaning = meaning_of(found, routes[0])
    for route in routes:
        for step in route.steps:
            assert step.numbers
            for line in step.numbers:
                check_numbers(line, meaning)
        line = Reader(split_chain(route.steps[-1].numbers[0])[0][1], lambda _: Symbol("x")).value
        ends = [float(line.diff(Symbol("x"))), float(line.subs(Symbol("x"), 0))]
        assert ends == pytest.approx([float(found.fit.slope), float(found.fit.intercept)], rel=5e-6)


@pytest.mark.parametrize(
    "line",
    [
        r"m = \frac{48}{10} = 4.9",
        r"\overline{x} \approx 3.00001",
        r"11 m + 3 b = 195.7",
        r"m \approx \frac{9.601}{2} \approx 4.8",
    ],
)
def test_the_numeric_check_catches_a_false_line(line):
    found = line_of(MARKS)
    with pytest.raises(AssertionError):
        check_numbers(line, meaning_of(found, routes_of(found)[0]))
