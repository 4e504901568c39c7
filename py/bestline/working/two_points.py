"""Two points that the line must pass through. The route follows Khan Academy's proof."""

from bestline.working.means import NORMAL_EQUATIONS, SLOPE, add_intercept
from bestline.working.problem import Problem
from bestline.working.sheet import Sheet, Step


def two_points(problem: Problem) -> list[Step]:
    sheet, x, y = problem.sheet(), problem.x_letter, problem.y_letter
    sheet.spelling |= {"xP": f"{x}_P", "yP": f"{y}_P", "xQ": f"{x}_Q", "yQ": f"{y}_Q"}
    problem.add_sums(sheet, "sum_x", "sum_y", "sum_xx", "sum_xy")
    problem.add_means(sheet, "x", "y", "xx", "xy")
    sheet.step("Where the error is least, these two equations hold.", NORMAL_EQUATIONS)
    sheet.step(
        "The second says that the line passes through P, the point of means.",
        ["xP = mean_x", "yP = mean_y"],
    )
    if problem.sums.x:
        _through_second_point(problem, sheet)
        text = f"Multiplying top and bottom by the mean of {x} gives the usual formula."
        solved = problem.add_slope(sheet, text, *SLOPE)
    else:
        text = (
            f"The mean of {x} is zero, so the first equation cannot be divided by it and there is "
            f"no second point; instead it gives {problem.m} directly."
        )
        solved = problem.add_slope(sheet, text, "mean_xy", "mean_xx")
    if solved:
        add_intercept(problem, sheet)
    return problem.close(sheet)


def _through_second_point(problem: Problem, sheet: Sheet) -> None:
    sheet.step(
        f"Divide the first by the mean of {problem.x_letter}, which is not zero here.",
        ["m*(mean_xx/mean_x) + b = mean_xy/mean_x"],
    )
    coordinates = {"xQ": "mean_xx/mean_x", "yQ": "mean_xy/mean_x"}
    for name, formula in coordinates.items():
        sheet.let(name, formula)
    sheet.work_out("That says that the line also passes through a second point, Q.", coordinates)
    if problem.fit:
        sheet.step(
            "The slope is the rise over the run between Q and P.",
            ["M = (yP - yQ)/(xP - xQ)"],
            ["M = {(mean_y - yQ)/(mean_x - xQ)} = {M}"],
        )
