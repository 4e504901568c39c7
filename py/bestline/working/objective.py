"""Methods with no derivation here say what they minimise."""

from bestline.report.rounding import latex, rounded
from bestline.working.problem import Problem
from bestline.working.sheet import Step


def objective(problem: Problem) -> list[Step]:
    x, y = problem.x_letter, problem.y_letter
    m, b = problem.notation.slope_latex, problem.notation.intercept_latex
    residual = f"({y}_i - {m} {x}_i - {b})^2"
    ratio = problem.sample.variance_ratio
    shown = rounded(ratio, 12)
    step = {
        "york": Step(
            "York's line minimises the squared residuals, each divided by the variance that the "
            "point's two uncertainties give it; there is no closed formula, so it is found by "
            "iteration.",
            [
                rf"\chi^2 = \sum_{{i}} \frac{{{residual}}}"
                rf"{{\sigma_{{{y},i}}^2 + {m}^2 \sigma_{{{x},i}}^2}}"
            ],
            [],
        ),
        "deming": Step(
            "Deming's line minimises the squared distances to the points, measured in a direction "
            "set by R, the variance of the error in x over that of the error in y.",
            [rf"E = \sum_{{i}} \frac{{{residual}}}{{1 + R {m}^2}}"],
            [("R = " if shown == ratio else r"R \approx ") + latex(shown)],
        ),
        "theil-sen": Step(
            "The Theil–Sen slope is the median of the slopes between all pairs of points, so it "
            "minimises the sum of its distances from them; the intercept is a median too.",
            [
                rf"{m} = \operatorname{{median}}_{{i<j}} \frac{{{y}_j - {y}_i}}{{{x}_j - {x}_i}}",
                rf"{b} = \operatorname{{median}}_{{i}} ({y}_i - {m} {x}_i)",
            ],
            [],
        ),
    }[problem.sample.method]
    return [step, *problem.close(problem.sheet())]
