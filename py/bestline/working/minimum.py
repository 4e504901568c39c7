"""Why the solution is the lowest point, and not merely a level one."""

from bestline.working.problem import SUM_TERMS, Problem
from bestline.working.sheet import Sheet, Step


def minimum(problem: Problem) -> list[Step]:
    sheet = problem.sheet()
    m, b = sheet.spelling["m"], sheet.spelling["b"]
    best_b = f"{{{b}}}^*" if problem.shift else f"{b}^*"
    sheet.spelling |= {"M": f"{m}^*", "B": best_b, "E_best": "E^*", "det": r"\det H"}
    sheet.spelling |= {"sum_e": r"\sum e", "sum_xe": rf"\sum {problem.x_letter} e"}
    problem.add_sums(sheet, *SUM_TERMS)
    problem.add_means(sheet, "x", "y")
    sheet.work_out(
        "Those give the sums of squares and products about the means.",
        {
            "Sxx": "sum_xx - sum_x**2/n",
            "Sxy": "sum_xy - (sum_x*sum_y)/n",
            "Syy": "sum_yy - sum_y**2/n",
        },
    )
    if problem.add_slope(
        sheet, "A star marks the solution, starting with its slope.", "Sxy", "Sxx"
    ):
        _compare_with_other_lines(problem, sheet)
    return problem.close(sheet)


def _compare_with_other_lines(problem: Problem, sheet: Sheet) -> None:
    sheet.let("E_best", "Syy - M*Sxy")
    sheet.let("det", "4*n*Sxx")
    if problem.fit and not problem.fit.sse:
        sheet.values["E_best"] = sheet.values["zero"]
    text = "Its intercept and its error follow."
    if len(problem.sample) == 2:
        text += " A line through two points misses neither, so the error is zero."
    sheet.work_out(text, {"B": "mean_y - M*mean_x", "E_best": "Syy - M*Sxy"})
    sheet.step(
        "The error of any other line is greater by two squares, which are both zero only if it "
        "is the same line.",
        ["E - E_best = Sxx*(m - M)**2 + n*(b - B + mean_x*(m - M))**2"],
    )
    sheet.step(
        "The second derivatives agree: the determinant of their matrix H is positive, so E curves "
        "upwards in every direction.",
        ["det = 4*n*sum_xx - 4*sum_x**2 = 4*n*Sxx"],
        ["det = {4*n*Sxx} = {det}"],
    )
    checks = {"sum_e": "sum_y - M*sum_x - n*B", "sum_xe": "sum_xy - M*sum_xx - B*sum_x"}
    sheet.step(
        f"As a check, the residuals e add up to zero, and still do when each is multiplied by its "
        f"{problem.x_letter}.",
        [f"{name} = {formula} = 0" for name, formula in checks.items()],
        [f"{name} = {{{formula}}} = {{zero}}" for name, formula in checks.items()],
    )
