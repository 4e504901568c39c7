"""Which checks ran and what each found, so that silence is never taken for more than it is."""

from bestline.inference.checking import curves, patterns
from bestline.inference.serial import MIN_POINTS as MIN_POINTS_IN_SERIES
from bestline.line import Line
from bestline.report.blocks import Block, row
from bestline.report.verdict import CHECK_NAMES

_KINDS = {"curvature": ("curvature", "lack-of-fit"), "spread": ("spread-grows", "spread-shrinks")}
_NEEDS = {
    "curvature": f"{curves.MIN_POINTS} points, at three values of x or more",
    "outlier": f"{curves.MIN_POINTS} points, or one fewer with error bars",
    "spread": f"{patterns.MIN_POINTS_FOR_SPREAD} points",
    "chi-squared": "error bars that are taken as given",
    "serial": f"{MIN_POINTS_IN_SERIES} times as x, about evenly spaced and seldom repeated",
}


def checks_block(line: Line) -> Block:
    kinds = {finding.kind for finding in line.checks.findings}
    has_scatter = not (line.fit.df and line.checks.is_rounding)
    rows = []
    for check, name in CHECK_NAMES.items():
        if check in line.checks.made:
            is_found = kinds.intersection(_KINDS.get(check, [check]))
            outcome = "Found" if is_found else "Not significant"
        else:
            needs = (
                _NEEDS[check]
                if has_scatter or check == "chi-squared"
                else "scatter beyond rounding"
            )
            outcome = f"Not checked: it needs {needs}"
        rows.append(row(name[0].upper() + name[1:], outcome))
    notes = [
        "A check that finds nothing does not show that a line is right. Look at the residuals."
    ]
    if not line.sample.is_least_squares:
        notes.append("Curves, outliers and spread are judged about the least-squares line.")
    return Block("What was checked", (), rows, notes)
