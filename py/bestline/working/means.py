"""Expand first, then differentiate. The route follows Khan Academy's proof."""

from bestline.working.problem import SUM_TERMS, Problem
from bestline.working.sheet import Sheet, Step

NORMAL_EQUATIONS = ("m*mean_xx + b*mean_x = mean_xy", "m*mean_x + b = mean_y")
SLOPE = ("mean_x*mean_y - mean_xy", "mean_x**2 - mean_xx")


def add_intercept(problem: Problem, sheet: Sheet) -> None:
    text = f"The line passes through the point of means, which gives {problem.b}."
    sheet.work_out(text, {"B": "mean_y - M*mean_x"})


def means(problem: Problem) -> list[Step]:
    sheet, m, b = problem.sheet(), problem.m, problem.b
    sheet.step(
        "The error E adds up the squares of the vertical distances from the points to a line.",
        ["E = Sum((y - (m*x + b))**2)"],
    )
    sheet.step(
        "Expand each square.",
        ["E = Sum(y**2 - 2*m*x*y - 2*b*y + m**2*x**2 + 2*m*b*x + b**2)"],
    )
    problem.add_sums(sheet, *SUM_TERMS)
    sheet.step(
        "Collect like terms, so that the data enters only through those sums.",
        ["E = sum_yy - 2*m*sum_xy - 2*b*sum_y + m**2*sum_xx + 2*m*b*sum_x + n*b**2"],
    )
    problem.add_means(sheet, "x", "y", "xx", "xy", "yy")
    sheet.step(
        "Write each sum as n times its mean.",
        ["E = n*mean_yy - 2*m*n*mean_xy - 2*b*n*mean_y + m**2*n*mean_xx + 2*m*b*n*mean_x + n*b**2"],
    )
    sheet.step(
        f"E is a bowl over the plane of {m} and {b}, and at its bottom both partial derivatives "
        "are zero.",
        [
            "dE_dm = -2*n*mean_xy + 2*m*n*mean_xx + 2*b*n*mean_x = 0",
            "dE_db = -2*n*mean_y + 2*m*n*mean_x + 2*n*b = 0",
        ],
    )
    sheet.step("Divide both equations by 2n.", NORMAL_EQUATIONS)
    if problem.sums.x:
        text = f"Multiply the second by the mean of {problem.x_letter} and subtract the first"
        text += f", so that {b} drops out."
    else:
        text = f"The mean of {problem.x_letter} is zero, so {b} is already absent from the first."
    sheet.step(text, [f"m*({SLOPE[1]}) = {SLOPE[0]}"])
    if problem.add_slope(sheet, f"Divide to leave {m} alone.", *SLOPE):
        add_intercept(problem, sheet)
    return problem.close(sheet)
