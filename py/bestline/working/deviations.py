"""The textbook check: deviations from the means."""

from bestline.working.means import add_intercept
from bestline.working.problem import Problem
from bestline.working.sheet import Sheet, Step


def deviations(problem: Problem) -> list[Step]:
    sheet = problem.sheet()
    problem.add_sums(sheet, "sum_x", "sum_y")
    problem.add_means(sheet, "x", "y")
    sheet.work_out(
        "Add up the squares and the products of the deviations from the means.",
        {
            "Sxx": "Sum((x - mean_x)**2)",
            "Sxy": "Sum((x - mean_x)*(y - mean_y))",
            "Syy": "Sum((y - mean_y)**2)",
        },
    )
    text = "The slope is the sum of products over the sum of squares."
    if not problem.sums.centred.yy:
        text += " The correlation r is undefined here, so it cannot be used as a check."
    if problem.add_slope(sheet, text, "Sxy", "Sxx"):
        if problem.sums.centred.yy:
            _by_correlation(problem, sheet)
        add_intercept(problem, sheet)
    return problem.close(sheet)


def _by_correlation(problem: Problem, sheet: Sheet) -> None:
    sheet.spelling |= {"r": "r", "s_x": f"s_{problem.x_letter}", "s_y": f"s_{problem.y_letter}"}
    definitions = {
        "r": "Sxy/sqrt(Sxx*Syy)",
        "s_x": "sqrt(Sxx/(n - 1))",
        "s_y": "sqrt(Syy/(n - 1))",
    }
    for name, formula in definitions.items():
        sheet.let(name, formula)
    sheet.work_out("The same sums give the correlation and the standard deviations.", definitions)
    sheet.work_out("As a check, the slope is r scaled by their ratio.", {"M": "r*(s_y/s_x)"})
