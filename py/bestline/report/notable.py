"""The table of points that are worth a look, with the line without each."""

from collections.abc import Sequence
from fractions import Fraction

from bestline.inference.checking.notable import FAR, line_without
from bestline.line import Line
from bestline.report.blocks import Block, Cell, figure, row
from bestline.report.period import has_period, period_of
from bestline.report.rounding import show

_MOST_LISTED = 8
_FAR = "far from the line"
# Of a slope near zero, any change is many times itself.
_GREATEST_CHANGE = 10
_NAMED = {"outlier": "an outlier", "influence": "far out in x"}


def notable_blocks(line: Line) -> list[Block]:
    reasons = {
        index: _NAMED[finding.kind]
        for finding in line.findings
        if finding.kind in _NAMED
        for index in finding.indices
    }
    for point in line.notable_points:
        reasons.setdefault(point.index, _FAR if point.is_far else "moves the slope")
    if not reasons:
        return []
    fit, indices, period = line.fit, list(reasons), period_of(line)
    rows = [row("With every point", "", figure(fit.slope * period.days), figure(fit.intercept), "")]
    rows += [
        row(f"Without {line.source.name_points([index])}", reasons[index], *_without(line, [index]))
        for index in indices[:_MOST_LISTED]
    ]
    if len(indices) > 1:
        together = "both" if len(indices) == 2 else f"all {len(indices):,}"
        rows.append(row(f"Without {together}", "", *_without(line, indices)))
    notes = ["Every one of these points is still in the fit."]
    if _FAR in reasons.values():
        notes.append(
            f"A point is {_FAR} if its studentized residual is over {FAR}, which chance gives now "
            "and then."
        )
    if len(indices) > _MOST_LISTED:
        notes.append(f"The first {_MOST_LISTED} of {len(indices):,} are listed.")
    is_curved = any(finding.kind == "curvature" for finding in line.findings)
    if is_curved and set(reasons.values()) != {_NAMED["outlier"]}:
        notes.append("The ends of a curve are far from any line, and need not be at fault.")
    columns = (
        "",
        "The point",
        f"Slope per {period.name}" if has_period(line) else "Slope",
        "Intercept",
        "Change in slope",
    )
    return [Block("Notable points", columns, rows, notes)]


def _without(line: Line, indices: Sequence[int]) -> list[Cell]:
    other, slope = line_without(line.fit, indices), line.fit.slope
    if other is None:
        return row("not worked out", "", "")
    change = _change((other[0] - slope) / slope) if slope else ""
    return row(figure(other[0] * period_of(line).days), figure(other[1]), change)


def _change(share: Fraction) -> str:
    if abs(share) > _GREATEST_CHANGE:
        return "over tenfold"
    return f"{'+' if share > 0 else ''}{show(100 * share, 2)}%"
