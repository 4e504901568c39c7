"""The Statistics, Checks, Predict and Points tabs."""

from bisect import bisect_left
from contextlib import suppress
from fractions import Fraction
from math import ceil

from bestline.analysis import Answer
from bestline.errors import InputError
from bestline.line import Line
from bestline.page.session import Request, View
from bestline.report.blocks import Block, Cell, figure, row
from bestline.report.point_records import point_records
from bestline.report.rounding import magnitude, show
from bestline.report.statistics import statistics_blocks
from bestline.report.variables import named_equation
from bestline.report.verdict import remarks

PAGE_ROWS = 50
_MOST_INFLUENTIAL = 10
_MEASURES = ("Fitted", "Residual", "Leverage", "Studentized", "Cook's D")


def statistics_view(answer: Answer, _: Request) -> View:
    return {"blocks": statistics_blocks(answer.line), "named": named_equation(answer.line)}


def verdict_view(answer: Answer, _: Request) -> View:
    from bestline.inference.checks import MIN_POINTS, can_check

    quiet = "No sign of curvature, outliers or uneven spread."
    if not can_check(answer.fit):
        quiet = f"The automatic checks need a least-squares fit of {MIN_POINTS} points or more."
    return {
        "findings": [remark.message for remark in remarks(answer.line)],
        "quiet": quiet,
        "checked": can_check(answer.fit),
    }


def checks_view(answer: Answer, request: Request) -> View:
    import numpy as np

    line = answer.line
    found, least_squares = line.diagnostics, line.sample.is_least_squares
    size = (
        np.nan_to_num(found.cooks_distance, nan=np.inf)
        if least_squares
        else np.abs(found.residuals)
    )
    indices = np.argsort(-size, kind="stable")[:_MOST_INFLUENTIAL].tolist()
    rows = [row(str(line.source.line(i)), *_measures(line, i)) for i in indices]
    title = "Points with the most influence" if least_squares else "Points furthest from the line"
    notes = ["The Points tab has these figures for every point."]
    if not least_squares:
        notes.append("Leverage and influence are defined only for least squares.")
    elif not np.isfinite(found.studentized[indices]).all():
        notes.append(
            "A figure is undefined where the line must pass through the point, or the other "
            "points have no scatter to compare it with."
        )
    return {
        **verdict_view(answer, request),
        "blocks": [Block(title, ("Line", *_MEASURES), rows, notes)],
        "figures": ["residuals", "normal", "influence"]
        if least_squares
        else ["residuals", "normal"],
    }


def _measures(line: Line, index: int) -> list[Cell]:
    (record,) = point_records(line, [index])
    # The fitted value goes far enough to show the residual.
    digits = magnitude(record.fitted) - magnitude(line.diagnostics.residual_unit) + 3
    return [
        figure(record.fitted, write=lambda value: show(value, max(5, min(digits, 25)))),
        *(figure(value, write=lambda v: show(Fraction(v), 3)) for value in record.measures),
    ]


def points_view(answer: Answer, request: Request) -> View:
    points, body = answer.points, answer.table.body
    pages = ceil(len(body) / PAGE_ROWS)
    page = max(1, min(request["page"], pages))
    has_fit = False
    with suppress(InputError):
        has_fit = answer.fit.n > 0
    rows = []
    for number in range((page - 1) * PAGE_ROWS, min(page * PAGE_ROWS, len(body))):
        index = bisect_left(points.rows, number)
        used = number in points.rows[index : index + 1]
        item = None if used else points.left_out[number - index]
        x, y = points.roles.cells(answer.table, number)
        rows.append(
            {
                "row": number + 1,
                "line": points.row_lines[number],
                "x": x,
                "y": y,
                "used": used,
                "switchable": item is None or item.restorable,
                "reason": item.reason if item else "",
                "measures": _measures(answer.line, index) if used and has_fit else [],
            }
        )
    return {
        "x_label": points.x_variable.label,
        "y_label": points.y_variable.label,
        "x_editable": points.roles.x is not None,
        "measures": _MEASURES if has_fit else (),
        "rows": rows,
        "page": page,
        "pages": pages,
    }
