"""The steps that several routes share."""

from dataclasses import replace
from fractions import Fraction

from bestline.report.equation import right_side
from bestline.report.rounding import latex
from bestline.working.hand_tables import Constant, Heading, hand_table
from bestline.working.numerals import Numerals
from bestline.working.problem import Problem
from bestline.working.sheet import Sheet
from bestline.working.step import Step

SUM_TERMS = {"sum_x": "x", "sum_y": "y", "sum_xx": "x**2", "sum_xy": "x*y", "sum_yy": "y**2"}
ERROR = "E = Sum((y - (m*x + b))**2)"


def add_error(sheet: Sheet) -> None:
    sheet.step(
        "Any line misses each point by some vertical distance, its residual. Square each one, so "
        "that misses above and below cannot cancel, and add them up to get the line's error E.",
        [ERROR],
    )


def data_headings(problem: Problem, totalled: bool = False) -> list[Heading]:
    sums = problem.sums
    if problem.sample.weights:
        weight = Heading("w", "w", total=sums.w if totalled else None)
        return [Heading("x", problem.x), Heading("y", problem.y), weight]
    totals = (sums.x, sums.y) if totalled else (None, None)
    return [Heading("x", problem.x, total=totals[0]), Heading("y", problem.y, total=totals[1])]


def add_sums(problem: Problem, sheet: Sheet, *names: str) -> None:
    if not problem.columns:
        stated = [f"{name} = {{{name}}}" for name in ("n", *names)]
        sheet.step("These sums are given.", [], stated)
        return
    x, y, is_weighted = problem.x, problem.y, bool(problem.sample.weights)
    titles = {"sum_x": x, "sum_y": y, "sum_xx": f"{x}²", "sum_xy": x + y, "sum_yy": f"{y}²"}
    terms = {name: problem.weighted(SUM_TERMS[name]) for name in names}
    headings = data_headings(problem, totalled=True) + [
        Heading(
            name, ("w" if is_weighted else "") + titles[name], term, sheet.numerals.values[name]
        )
        for name, term in terms.items()
        if term not in ("x", "y")
    ]
    if is_weighted and problem.sample.fixed_intercept is None:
        terms = {"n": "w", **terms}
    count = len(problem.sample)
    points = "the one point" if count == 1 else f"each of the n = {count:,} points"
    text, table = f"Add up over {points}.", None
    if len(headings) > 2:
        text = f"Make a table with a row for {points}, and add up its columns."
        table = hand_table("The table of sums", headings, problem.columns, problem.style)
    sheet.step(
        text,
        [f"{name} = Terms({term})" for name, term in terms.items()],
        [f"{name} = {{Sum({term})}} = {{{name}}}" for name, term in terms.items()],
        table=table,
    )


def add_means(problem: Problem, sheet: Sheet, *names: str) -> None:
    count = "the total weight" if problem.sample.weights else "n"
    means = {f"mean_{name}": f"sum_{name}/n" for name in names}
    sheet.work_out(f"Divide each sum by {count} to get its mean, written with a bar.", means)


def add_deviations(problem: Problem, sheet: Sheet) -> None:
    """The means, and the sums of squares and products about them."""
    add_sums(problem, sheet, "sum_x", "sum_y")
    add_means(problem, sheet, "x", "y")
    sums, centred, weighted = problem.sums, problem.sums.centred, problem.weighted
    means = [
        Constant("mean_x", f"{problem.x}\u0304", sums.mean_x),
        Constant("mean_y", f"{problem.y}\u0304", sums.mean_y),
    ]
    dx, dy = f"{problem.x} − {means[0].title}", f"{problem.y} − {means[1].title}"
    w, zero = ("w", None) if problem.sample.weights else ("", Fraction(0))
    headings = [
        *data_headings(problem),
        Heading("dx", dx, "x - mean_x", zero),
        Heading("dy", dy, "y - mean_y", zero),
        Heading("dxx", f"{w}({dx})²", weighted("dx**2"), centred.xx),
        Heading("dxy", f"{w}({dx})({dy})", weighted("dx*dy"), centred.xy),
        Heading("dyy", f"{w}({dy})²", weighted("dy**2"), centred.yy),
    ]
    sheet.work_out(
        "Find each point's deviations from the means, and add up their squares and products.",
        {
            "Sxx": f"Sum({weighted('(x - mean_x)**2')})",
            "Sxy": f"Sum({weighted('(x - mean_x)*(y - mean_y)')})",
            "Syy": f"Sum({weighted('(y - mean_y)**2')})",
        },
        table=hand_table(
            "The table of deviations", headings, problem.columns, problem.style, means
        ),
    )


def add_slope(
    problem: Problem, sheet: Sheet, text: str, top: str, bottom: str, proved_in: str | None = None
) -> bool:
    """The step that divides. False if it cannot, because every x is the same."""
    if problem.fit is None:
        sheet.step(
            "Every x is the same, so the number that the slope would be divided by is zero: "
            "the points lie on a vertical line, and no slope is best.",
            [f"{bottom} = 0"],
            [f"{bottom} = {{{bottom}}} = {{zero}}"],
        )
        return False
    if problem.is_flat and not problem.fit.is_fixed:
        text += " Every y is the same, so the top is zero and the line is flat."
    elif problem.has_two_points:
        text += " With two points, this is the rise over the run between them."
    quotient, halfway = f"({top})/({bottom})", ""
    if top not in sheet.numerals.values:
        sheet.let("top", top)
        sheet.let("bottom", bottom)
        halfway = " = {top/bottom}"
    numbers = [f"M = {{{quotient}}}{halfway} = {{M}}"]
    sheet.step(text, [f"M = {quotient}"], numbers, proved_in=proved_in)
    return True


def add_intercept(
    problem: Problem, sheet: Sheet, reason: str, proved_in: str | None = None
) -> None:
    text = f"{reason} the line passes through the point of means, which gives {problem.b}."
    sheet.work_out(text, {"B": "mean_y - M*mean_x"}, proved_in=proved_in)


def close(problem: Problem, sheet: Sheet, text: str = "This is the line.") -> list[Step]:
    """Undo any coding of x, and end at the line."""
    if problem.fit and problem.coding:
        back = f"Shift back from {problem.x} to {problem.given_x}: only the intercept changes."
        sheet.work_out(back, {"B_given": "B - M*origin"})
    steps = sheet.finish()
    if problem.fit:
        steps.append(_the_line(problem, sheet, text))
    return [replace(steps[0], text=_legend(problem) + steps[0].text), *steps[1:]]


def _the_line(problem: Problem, sheet: Sheet, text: str) -> Step:
    notation, numerals, x = problem.notation, sheet.numerals, problem.given_x
    y = notation.response_latex.replace("y", problem.y)
    slope, intercept = "M", "B_given" if problem.coding else "B"
    terms = [f"{sheet.spelling[slope]} {x}", sheet.spelling[intercept]]
    general = " + ".join(terms[::-1] if notation.intercept_first else terms)
    names = (slope, intercept)
    is_short = all(numerals.decimal(name) == numerals.values[name] for name in names)
    decimals = right_side(numerals.decimal(slope), numerals.decimal(intercept), x, notation, latex)
    lines = [rf"{y} = {decimals}" if is_short else rf"{y} \approx {decimals}"]
    if not is_short and all(map(numerals.is_exact, names)):
        factors = [(slope, x), (intercept, "")]
        ordered = factors[::-1] if notation.intercept_first else factors
        lines.insert(0, f"{y} = {_in_fractions(numerals, ordered)}")
    return Step(text, [f"{y} = {general}"], lines)


def _in_fractions(numerals: Numerals, terms: list[tuple[str, str]]) -> str:
    written = [numerals.latex(name) + factor for name, factor in terms if numerals.values[name]]
    plain = [term.removeprefix("1") if term.lower() == "1x" else term for term in written]
    return " + ".join(plain).replace("+ -", "- ")


def _legend(problem: Problem) -> str:
    sample, calendar = problem.sample, problem.line.source.x_variable.calendar
    transforms = ((sample.x_transform, "x"), (sample.y_transform, "y"))
    named = [f"x is days since {calendar.start}"] if calendar else []
    named += [f"{axis.upper()} is {t.label(axis)}" for t, axis in transforms if not t.is_identity]
    return f"Here {' and '.join(named)}. " if named else ""
