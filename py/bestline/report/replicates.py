"""The lack-of-fit test, for a line through replicates."""

from bestline.line import Line
from bestline.report.blocks import Block, figure, row
from bestline.report.rounding import show, show_p

_TITLE = "Lack of fit"


def lack_of_fit_block(line: Line) -> Block:
    found = line.lack_of_fit
    if found is None:
        return Block(_TITLE, notes=["The test needs least squares, and readings that share an x."])
    test = found.test
    if test is None:
        return Block(_TITLE, notes=["The test needs readings at more values of x."])
    is_absolute = test.chi_squared is not None
    statistic = figure(test.chi_squared if is_absolute else test.f)
    rows = [
        row(
            "Means about the line",
            show(test.df[0]),
            figure(test.gain),
            statistic,
            figure(test.p, write=show_p),
        ),
        row("Repeats about their means", show(found.pure_df), figure(found.pure_error), "", ""),
    ]
    if test.p is None:
        verdict = "The repeats are identical, which leaves no scatter to judge the line by."
    elif test.p < 1 - line.parameters.confidence:
        verdict = "The means stray from the line more than the readings' scatter explains."
    else:
        verdict = "The means stray from the line no more than the readings' scatter explains."
    columns = ("", "df", "Sum of squares", "χ²" if is_absolute else "F", "p")
    return Block(_TITLE, columns, rows, [verdict])
