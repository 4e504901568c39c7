"""The tables of predictions, detection limits and recoveries."""

from collections.abc import Sequence
from fractions import Fraction

from bestline.errors import NoPointsError
from bestline.inference.calibration import back_calculate, detection_limits
from bestline.inference.prediction import Prediction, Unknown
from bestline.line import Line
from bestline.report.blocks import UNDEFINED, Block, Cell, figure, row
from bestline.report.reading import show_value
from bestline.report.rounding import Rounded, level, show, show_datum, spell, to_place
from bestline.report.statistics import estimate_cells, interval_text

MOST_STANDARDS = 100
_EXTRAPOLATED = "† Extrapolated: outside the range of the data, where the line is untested."


def estimate(stat: str, value: Fraction | None, se: Fraction | None) -> list[Cell]:
    if value is None:
        return row(UNDEFINED, UNDEFINED)
    text, error = estimate_cells(value, se)
    return [figure(value, stat, lambda _: text), Cell(error)]


def notes_on(results: Sequence[Prediction | Unknown]) -> list[str]:
    notes = [_EXTRAPOLATED] if any(result.extrapolated for result in results) else []
    return notes + list(dict.fromkeys(result.note for result in results if result.note))


def marked(text: str, result: Prediction | Unknown) -> str:
    if not result.extrapolated:
        return text
    return Rounded(f"{text} †", *text.values) if isinstance(text, Rounded) else f"{text} †"


def predictions_blocks(line: Line) -> list[Block]:
    if not line.settings.queries.predict:
        return []
    predictions, confidence = line.predictions, line.predictor.confidence
    x, y = line.source.x_variable, line.source.y_variable
    rows = [
        row(line.settings.queries.predict[i], *["—"] * 4)
        if p.x is None
        else row(
            marked(show_value(x, p.x), p),
            *estimate(f"predictions.{i}.y", p.y, p.se),
            interval_text(p.confidence_interval),
            interval_text(p.prediction_interval),
        )
        for i, p in enumerate(predictions)
    ]
    percent = level(confidence)
    intervals = (f"{percent} confidence interval", f"{percent} prediction interval")
    meaning = "The confidence interval is for the line; the prediction interval, for a new reading."
    columns = (x.label, y.label, "Standard error", *intervals)
    return [Block("Predictions", columns, rows, [meaning, *notes_on(predictions)])]


def limits_blocks(line: Line) -> list[Block]:
    if not line.settings.queries.limits:
        return []
    limits, noise = detection_limits(line.fit), f"s/|{line.notation.slope}|"
    entries = (
        ("lod", "Detection limit, ICH Q2", f"3.3·{noise}"),
        ("loq", "Quantitation limit, ICH Q2", f"10·{noise}"),
        ("din_decision", "Decision limit, DIN 32645", f"t·({noise})·√(1 + 1/n + x̄²/Sxx)"),
        ("din_detection", "Detection limit, DIN 32645", "2 × the decision limit"),
        ("din_quantitation", "Quantitation limit, DIN 32645", "x = 3 × its interval's half-width"),
    )
    rows = [
        row(name, figure(getattr(limits, key), f"limits.{key}", lambda v: show(v, 3)), formula)
        for key, name, formula in entries
    ]
    notes = ["s is the residual SD. The DIN limits use α = 0.01 and one reading."]
    if limits.lod is None:
        notes.append("The limits need a sloping line and at least three points.")
    elif limits.din_quantitation is None:
        notes.append(
            "The calibration is too imprecise for any x to reach DIN's quantitation limit."
        )
    return [Block("Detection limits", ("", line.source.x_variable.label, "Formula"), rows, notes)]


def recoveries_blocks(line: Line) -> list[Block]:
    if not line.settings.queries.recoveries:
        return []
    if line.totals:
        raise NoPointsError
    fit = line.fit
    standards = [back_calculate(fit, i) for i in range(min(fit.n, MOST_STANDARDS))]
    rows = [
        row(
            str(line.source.line(index)),
            show_datum(standard.x),
            figure(standard.back_calculated, write=lambda v: show(v, 4)),
            figure(standard.recovery_percent, write=lambda v: spell(to_place(v, -1))),
        )
        for index, standard in enumerate(standards)
    ]
    notes = ["Recovery is the back-calculated x as a share of the stated x. A blank has none."]
    if fit.n > MOST_STANDARDS:
        notes.append(f"These are the first {MOST_STANDARDS} of {fit.n:,} points.")
    columns = ("Line", line.source.x_variable.label, "Back-calculated", "Recovery (%)")
    return [Block("Standards, back-calculated", columns, rows, notes)]
