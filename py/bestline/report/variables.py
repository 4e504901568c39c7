"""The two variables under their own names: their means and SDs, and the line between them."""

from dataclasses import dataclass
from decimal import Decimal

from bestline.inference.spread import spread_of
from bestline.line import Line
from bestline.report.blocks import Block, figure, row
from bestline.report.equation import coefficients
from bestline.report.period import period_of, time_since
from bestline.report.rounding import MINUS, spell


@dataclass(frozen=True)
class NamedEquation:
    # It wears the hat that marks a predicted value.
    response: str
    right_side: str

    @property
    def text(self) -> str:
        if len(self.response) == 1:
            return f"{self.response}\u0302 = {self.right_side}"
        return f"predicted {self.response} = {self.right_side}"


def named_equation(line: Line) -> NamedEquation:
    sample, source = line.sample, line.source
    x = source.x_variable.name
    if since := time_since(line, period_of(line)):
        x = f"({since})"
    slope, intercept = coefficients(line.fit, period=period_of(line))
    terms = [(slope, f" × {sample.x_transform.label(x)}"), (intercept, "")]
    if line.notation.intercept_first:
        terms.reverse()
    written = ""
    for value, factor in terms:
        written += _term(value, is_first=not written) + factor if value else ""
    return NamedEquation(sample.y_transform.label(source.y_variable.name), written or "0")


def _term(value: Decimal, is_first: bool) -> str:
    if is_first:
        return spell(value)
    return f" {MINUS if value < 0 else '+'} {spell(value.copy_abs())}"


def spread_block(line: Line) -> Block:
    spread, sample, source = spread_of(line.fit), line.sample, line.source
    x = source.x_variable.through(sample.x_transform).label
    y = source.y_variable.through(sample.y_transform).label
    if calendar := source.x_variable.calendar:
        x = sample.x_transform.label(f"Days since {calendar.start}")
    rows = [
        row(label, *(figure(getattr(spread, stat), stat) for stat in stats))
        for label, stats in (
            (x, ("mean_x", "sd_x")),
            (y, ("mean_y", "sd_y")),
        )
    ]
    notes = ["These are sample SDs, which divide by n − 1."]
    if sample.is_weighted:
        notes.append("Every point counts equally here, whatever its weight in the fit.")
    return Block("Means and standard deviations", ("", "Mean", "SD"), rows, notes)
