"""The steepest and shallowest lines, as a table and as equations."""

from bestline.inference.worst_lines import ALL_BARS, END_BARS, Straight, WorstLines, bars_missed
from bestline.line import Line
from bestline.report.blocks import Block, Cell, figure, row
from bestline.report.equation import right_side
from bestline.report.rounding import MINUS, magnitude, rounded, show, spell, with_uncertainty
from bestline.report.summary import slope_unit, y_unit

_DIGITS = 4


def named(worst: WorstLines) -> dict[str, Straight]:
    return {"steepest": worst.steepest, "shallowest": worst.shallowest}


def _digits(line: Line) -> int:
    """Far from x = 0, a line needs more digits to stay on the points."""
    x = line.sample.x
    distance = max(abs(x.low), abs(x.high)) / (x.high - x.low)
    return _DIGITS + max(0, magnitude(distance))


def straight_equation(line: Line, straight: Straight) -> str:
    notation, x, y = line.notation, line.sample.x_transform, line.sample.y_transform
    slope, intercept = (rounded(v, _digits(line)) for v in (straight.slope, straight.intercept))
    right = right_side(slope, intercept, x.label("x"), notation, spell, x).replace("-", MINUS)
    return f"{y.label(notation.response)} = {right}"


def worst_lines_blocks(line: Line) -> list[Block]:
    if not (worst := line.worst_lines):
        return []
    digits = _digits(line)

    def cells(key: str, straight: Straight) -> list[Cell]:
        parts = {"slope": straight.slope, "intercept": straight.intercept}
        return [
            figure(value, f"worst_lines.{key}.{name}", lambda v: show(v, digits))
            for name, value in parts.items()
        ]

    rows = [
        row(key.capitalize(), *cells(key, straight), straight_equation(line, straight))
        for key, straight in named(worst).items()
    ]
    halves = {"slope": worst.slope_uncertainty, "intercept": worst.intercept_uncertainty}
    spread = (
        figure(half, f"worst_lines.{name}_uncertainty", lambda v: show(v, 2))
        for name, half in halves.items()
    )
    rows.append(row("Half the difference", *spread, ""))
    columns = ("", "Slope", "Intercept", "Equation")
    notes = [_conclusion(line, worst), _rule(line, worst)]
    return [Block("Steepest and shallowest lines", columns, rows, notes)]


def _conclusion(line: Line, worst: WorstLines) -> str:
    fit = line.fit
    slope = " ± ".join(with_uncertainty(fit.slope, worst.slope_uncertainty))
    said = f"By these lines, the slope is {slope} {slope_unit(line)}".rstrip()
    if not fit.is_fixed:
        intercept = " ± ".join(with_uncertainty(fit.intercept, worst.intercept_uncertainty))
        said += f" and the intercept is {intercept} {y_unit(line)}".rstrip()
    return f"{said}."


def _rule(line: Line, worst: WorstLines) -> str:
    if worst.rule == ALL_BARS:
        return "Both lines pass through every error bar."
    if worst.rule == END_BARS:
        ends = "corners" if line.bars.x else "ends"
        return (
            f"No line passes through every error bar, so these join opposite {ends} of the first "
            "and last bars."
        )
    parts = []
    for name, straight in named(worst).items():
        missed = bars_missed(straight, line.sample.x, line.sample.y, line.bars)
        verb = f"misses {missed:,} of the {line.fit.n:,} bars" if missed else "meets every bar"
        parts.append(f"the {name} {verb}")
    return f"You placed the lines: {', and '.join(parts)}."
