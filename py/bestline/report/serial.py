"""The table of serial correlation, beside the textbook figures."""

from bestline.line import Line
from bestline.report.blocks import UNDEFINED, Block, figure, row
from bestline.report.period import has_period, period_of
from bestline.report.rounding import level, show, show_interval


def serial_blocks(line: Line) -> list[Block]:
    serial, corrected = line.serial, line.parameters.corrected_slope
    if not (serial and corrected):
        return []
    period, ends = period_of(line), corrected.interval
    per = f", per {period.name}" if has_period(line) else ""
    bounds = show_interval(ends[0] * period.days, ends[1] * period.days) if ends else UNDEFINED
    rows = [
        row("Durbin–Watson", figure(serial.durbin_watson, "serial.durbin_watson", _three)),
        row("Lag-1 correlation of the residuals", figure(serial.lag1, "serial.lag1", _three)),
        row("Effective number of points", figure(serial.effective_n, "serial.effective_n", _three)),
        row(
            f"Slope's standard error, corrected{per}",
            figure(corrected.se, "serial.slope_se", lambda se: show(se * period.days, 3)),
        ),
        row(f"Slope's {level(line.parameters.confidence)} interval, corrected{per}", bounds),
    ]
    note = "The correlation is not significant, so the textbook figures stand."
    if serial.is_found:
        note = (
            "The headline and the sentences use the corrected figures. The other tables, the "
            "bands and the predictions assume independent points, and so are too sure."
        )
    notes = [note]
    if serial.widening is None:
        notes.append("The effective number of points is too small for an interval.")
    return [Block("Serial correlation", (), rows, notes)]


def _three(value: float) -> str:
    return show(value, 3)
