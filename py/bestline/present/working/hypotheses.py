"""The tests of the slope and of r, from their hypotheses to their conclusions."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from string import Template

from bestline.analysis.parameters import Test, estimate_parameters, p_value
from bestline.language.messages import deferred, gettext
from bestline.language.numbers import (
    DIGITS,
    last_place,
    latex,
    level,
    p_clause,
    round_p,
    show_given,
    to_place,
)
from bestline.present.working.inference import (
    OF_TEST,
    add_critical,
    add_standard_error,
    has_errors,
    statistic_letter,
    true_slope,
)
from bestline.present.working.problem import Problem
from bestline.present.working.steps import Sheet

_RELATIONS = {"two-sided": r"\neq", "greater": ">", "less": "<"}
# By the side that is tested: the conclusion if H₀ is rejected, and if it is not.
_ABOUT_SLOPE = {
    "two-sided": (
        deferred(
            "There is evidence at the {level} significance level that the true slope of {y} on {x} "
            "is not {value}."
        ),
        deferred(
            "There is not enough evidence at the {level} significance level that the true slope of "
            "{y} on {x} differs from {value}."
        ),
    ),
    "greater": (
        deferred(
            "There is evidence at the {level} significance level that the true slope of {y} on {x} "
            "is greater than {value}."
        ),
        deferred(
            "There is not enough evidence at the {level} significance level that the true slope of "
            "{y} on {x} is greater than {value}."
        ),
    ),
    "less": (
        deferred(
            "There is evidence at the {level} significance level that the true slope of {y} on {x} "
            "is less than {value}."
        ),
        deferred(
            "There is not enough evidence at the {level} significance level that the true slope of "
            "{y} on {x} is less than {value}."
        ),
    ),
}
_ABOUT_CORRELATION = {
    "two-sided": (
        deferred(
            "There is evidence at the {level} significance level of linear correlation between {x} "
            "and {y}."
        ),
        deferred(
            "There is not enough evidence at the {level} significance level of linear correlation "
            "between {x} and {y}."
        ),
    ),
    "greater": (
        deferred(
            "There is evidence at the {level} significance level of positive linear correlation "
            "between {x} and {y}."
        ),
        deferred(
            "There is not enough evidence at the {level} significance level of positive linear "
            "correlation between {x} and {y}."
        ),
    ),
    "less": (
        deferred(
            "There is evidence at the {level} significance level of negative linear correlation "
            "between {x} and {y}."
        ),
        deferred(
            "There is not enough evidence at the {level} significance level of negative linear "
            "correlation between {x} and {y}."
        ),
    ),
}


def add_slope_test(problem: Problem, sheet: Sheet) -> None:
    line, fit = problem.line, problem.line.fit
    side = line.settings.queries.alternative
    slope = estimate_parameters(fit, fit.estimate, line.confidence, line.expected, side).slope
    test = slope.against_expected or slope.against_zero
    assert test
    test = replace(test, expected=test.expected * problem.unit, sigma=test.sigma * problem.unit)
    beta = true_slope(problem)
    sheet.give("null", test.expected)
    sheet.give("null_error", test.sigma)
    # β₀ would be taken for the intercept.
    sheet.spelling |= {"null": r"\beta_{H_0}", "null_error": r"\sigma_0"}
    text = gettext(
        "State the hypotheses, where {beta} is the true slope of {y} on {x}. The test assumes "
        "independent points, scattered normally about a straight line.",
        beta=beta.text,
        **problem.names,
    )
    _add_hypotheses(problem, sheet, text, beta.latex, "$null")
    add_standard_error(problem, sheet)
    sheet.spelling["t_slope"] = statistic_letter(problem, fit.estimate.df)
    sheet.numerals.values["t_slope"] = test.t
    error = "sqrt(SE**2 + null_error**2)" if test.sigma else "SE"
    sheet.work_out(
        gettext(
            "The test statistic is how many standard errors the slope is from its value in H₀."
        ),
        {"t_slope": f"({sheet.as_decimal('M')} - null)/{error}"},
    )
    _add_test_critical(problem, sheet)
    _add_p(problem, sheet, "t_slope", test.p)
    shown = line.parameters.slope
    _add_conclusion(
        problem,
        sheet,
        ("t_slope", OF_TEST),
        test,
        _ABOUT_SLOPE[side],
        shown.against_expected or shown.against_zero,
    )


def can_test_correlation(problem: Problem) -> bool:
    fit = problem.line.fit
    return has_errors(problem) and not (fit.is_fixed or fit.season or fit.sample.absolute)


def add_correlation_test(problem: Problem, sheet: Sheet) -> None:
    line, df = problem.line, problem.line.fit.df
    side = line.settings.queries.alternative
    text = gettext(
        "State the hypotheses, where ρ is the correlation between {x} and {y} in the population. "
        "The test assumes a random sample from a bivariate normal distribution, whose points form "
        "an oval cloud.",
        **problem.names,
    )
    _add_hypotheses(problem, sheet, text, r"\rho", "0")
    sheet.spelling |= {"t_r": statistic_letter(problem, df), "r_critical": "r^*"}
    sheet.answers["r_critical"] = None
    sheet.work_out(
        gettext(
            "The test statistic is r, or the value {t} that follows from it.",
            t=sheet.spelling["t_r"],
        ),
        {"t_r": "(r*sqrt(count - 2))/sqrt(1 - r**2)"},
    )
    _add_test_critical(problem, sheet)
    sheet.work_out(
        gettext("That gives the critical value of r, as printed in tables."),
        {"r_critical": f"{OF_TEST}/sqrt({OF_TEST}**2 + df)"},
    )
    t = sheet.numerals.values["t_r"]
    test = Test(Fraction(0), t, df, side)
    _add_p(problem, sheet, "t_r", test.p)
    shown = line.parameters.slope.against_zero
    _add_conclusion(problem, sheet, ("r", "r_critical"), test, _ABOUT_CORRELATION[side], shown)


def _add_hypotheses(problem: Problem, sheet: Sheet, text: str, symbol: str, value: str) -> None:
    relation = _RELATIONS[problem.line.settings.queries.alternative]
    hypotheses = rf"H_0\colon {symbol} = {value}", rf"H_1\colon {symbol} {relation} {value}"
    sheet.step(text, [], list(map(sheet.verbatim, hypotheses)))


def _add_test_critical(problem: Problem, sheet: Sheet) -> None:
    side, alpha = problem.line.settings.queries.alternative, problem.line.significance
    if side == "two-sided":
        message = deferred("Find the critical value for a two-tailed test at the {level} level.")
    else:
        message = deferred("Find the critical value for a one-tailed test at the {level} level.")
    tail, sign = alpha / 2 if side == "two-sided" else alpha, -1 if side == "less" else 1
    add_critical(problem, sheet, OF_TEST, tail, gettext(message, level=level(alpha)), sign)


def _add_p(problem: Problem, sheet: Sheet, statistic: str, p: float) -> None:
    letter, side = sheet.spelling[statistic], problem.line.settings.queries.alternative
    tail = f"P({letter} {_RELATIONS[side]} ${statistic})"
    if side == "two-sided":
        relation = "<" if sheet.numerals.values[statistic] < 0 else ">"
        tail = rf"2\,P({letter} {relation} ${statistic})"
    value = rf"\approx {latex(round_p(p))}" if p else r"\approx 0"
    if p:
        sheet.numerals.demand(statistic, _reaches_p(problem, p))
    sheet.step(
        gettext("The p-value is the chance of a statistic at least this extreme if H₀ is true."),
        [],
        [sheet.verbatim(rf"p \approx {tail} {value}")],
    )


def _reaches_p(problem: Problem, p: float) -> Callable[[Fraction], bool]:
    """Whether a statistic, as it is printed, gives p as that is printed."""
    df, side = problem.line.fit.estimate.df, problem.line.settings.queries.alternative
    shown = round_p(p)
    return lambda t: to_place(Fraction(p_value(t, df, side)), last_place(shown)) == shown


def _add_conclusion(
    problem: Problem,
    sheet: Sheet,
    compared: tuple[str, str],
    test: Test,
    conclusions: tuple[str, str],
    in_results: Test | None,
) -> None:
    """`compared` names the statistic and its critical value."""
    alpha, (statistic, critical) = problem.line.significance, compared
    is_significant, values = test.p < alpha, sheet.numerals.values
    if is_significant:
        decision = gettext(
            "The statistic is beyond the critical value, and p is less than {alpha}, so reject H₀.",
            alpha=show_given(alpha),
        )
    else:
        decision = gettext(
            "The statistic is not beyond the critical value, and p is not less than {alpha}, so do "
            "not reject H₀.",
            alpha=show_given(alpha),
        )
    message = conclusions[0] if is_significant else conclusions[1]
    sentences = [
        decision,
        gettext(
            message, level=level(alpha), value=show_given(test.expected, DIGITS), **problem.names
        ),
    ]
    if problem.line.has_serial_errors and in_results:
        sentences.append(
            gettext(
                "That is the textbook test, which takes the points as independent. Allowing for "
                "serial correlation, as the results do, {p}.",
                p=p_clause(in_results.p),
            )
        )
    is_size = test.alternative == "two-sided" and values[statistic] < 0
    size, limit = abs(values[statistic]) if is_size else values[statistic], values[critical]
    # However close they are, the two must be printed differently.
    half_gap = abs(size - limit) / 2
    sheet.numerals.demand(statistic, lambda shown: abs(shown - values[statistic]) < half_gap)
    sheet.numerals.demand(critical, lambda shown: abs(shown - limit) < half_gap)
    relation = ">" if size > limit else "<"
    left = rf"\lvert {{${statistic}}} \rvert" if is_size else f"${statistic}"
    comparison = f"{left} {relation} ${critical}"
    in_symbols = Template(comparison).substitute(sheet.spelling)
    sheet.step(" ".join(sentences), [sheet.verbatim(in_symbols)], [sheet.verbatim(comparison)])
