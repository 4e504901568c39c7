"""What the checks found, in words. It never certifies a fit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bestline.errors import quoted
from bestline.inference.findings import Finding
from bestline.line import Line
from bestline.report.rounding import p_clause


@dataclass(frozen=True)
class Offer:
    """One click that changes these settings. None is a setting that goes."""

    label: str
    change: Mapping[str, Any]


@dataclass(frozen=True)
class Remark:
    kind: str
    p: float | None
    message: str
    # The data rows that it names, counted from 1.
    rows: Sequence[int]
    offers: Sequence[Offer]


Worded = tuple[str, list[Offer]]


def remarks(line: Line) -> list[Remark]:
    found = []
    for finding in line.findings:
        message, offers = _WORDING[finding.kind](line, finding)
        rows = [line.source.rows[index] + 1 for index in finding.indices]
        found.append(Remark(finding.kind, finding.p, message, rows, offers))
    return found


def _plainly(sentence: str) -> Callable[[Line, Finding], Worded]:
    def word(line: Line, finding: Finding) -> Worded:
        source = line.source
        return sentence.format(
            x=line.sample.x_transform.label(source.x_variable.name),
            p=p_clause(finding.p or 0.0),
            place=source.place_of(source.rows[finding.indices[0]]) if finding.indices else "",
        ), []

    return word


def _groups(line: Line, _: Finding) -> Worded:
    assert line.reversal
    labels = line.reversal[0]
    title = quoted(labels.title)
    overall, within = ("rises", "falls") if line.fit.slope > 0 else ("falls", "rises")
    return (
        f"This line {overall}, but the line of each group in {title} {within}. The overall slope "
        "comes from the differences between the groups."
    ), [Offer(f"A line for each {title}", {"group": (labels.column or 0) + 1})]


_WORDING: dict[str, Callable[[Line, Finding], Worded]] = {
    "groups": _groups,
    "curvature": _plainly("The points bend away from the line ({p})."),
    "lack-of-fit": _plainly(
        "Replicates agree with each other better than with the line (lack of fit, {p}), so the "
        "relation may be curved."
    ),
    "outlier": _plainly("The point on {place} is an outlier ({p}). It is still in the fit."),
    "influence": _plainly(
        "The point on {place} decides the line almost alone, because its x is so far from the rest."
    ),
    "spread-grows": _plainly(
        "The spread grows with {x} ({p}). Weights would give truer intervals."
    ),
    "spread-shrinks": _plainly(
        "The spread shrinks as {x} grows ({p}). Weights would give truer intervals."
    ),
}
