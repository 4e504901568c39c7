"""The table of unknowns."""

from collections.abc import Iterator

from bestline.inference.prediction import Unknown
from bestline.line import Line
from bestline.reading.unknowns import as_row
from bestline.reading.values.variable import Variable
from bestline.report.blocks import Block, Cell, figure, row
from bestline.report.predictions import estimate, marked, notes_on
from bestline.report.rounding import Rounded, level, show, show_datum
from bestline.report.statistics import interval_text


def title_of(unknown: Unknown, index: int) -> str:
    return unknown.name or f"Unknown {index + 1}"


def formula_of(y: Variable) -> str:
    """'Net = A − 0.042', for a y that is computed from one column."""
    return f"{y.name} = {y.origin.formula.text({'v': y.origin.raw.name})}" if y.origin else ""


def unknowns_blocks(line: Line) -> list[Block]:
    if not line.settings.queries.unknowns:
        return []
    unknowns, x = line.unknowns, line.source.x_variable
    label = f"Days since {x.calendar.start}" if x.calendar else x.label
    is_diluted = any(each.dilution != 1 for each in unknowns)
    found = ["As measured", "Dilution", label] if is_diluted else [label]
    y = line.source.y_variable
    columns = [
        f"Readings of {y.name}" if y.origin else "Readings",
        *found,
        "Standard error",
        f"{level(line.predictor.confidence)} interval",
    ]
    rows = [
        _cells(unknown, f"unknowns.{index}", is_diluted)
        if unknown.readings
        else row(as_row(line.settings.queries.unknowns[index]).readings, *["—"] * len(columns[1:]))
        for index, unknown in enumerate(unknowns)
    ]
    notes = [note for i, each in enumerate(unknowns) for note in _doubts(each, title_of(each, i))]
    notes += notes_on([each for each in unknowns if each.readings])
    if y.origin and line.settings.queries.raw_readings:
        notes.append(f"Each reading of {y.origin.raw.name} was put through {formula_of(y)}.")
    elif y.origin:
        notes.append(f"The readings are taken as {formula_of(y)}, not as raw {y.origin.raw.name}.")
    if is_diluted:
        notes.append("The result is the measured value times the dilution, taken as exact.")
    if any(each.name for each in unknowns):
        columns.insert(0, "Name")
        rows = [row(title_of(unknowns[i], i), *cells) for i, cells in enumerate(rows)]
    return [Block("Unknowns", columns, rows, notes)]


def _doubts(unknown: Unknown, title: str) -> Iterator[str]:
    if not unknown.readings:
        yield f"{title} is left out. {unknown.note}"
    if unknown.readings_disagree:
        yield (
            f"The readings of {title} differ far more than the standards scatter, so its standard "
            "error is too small. Check that they are replicates."
        )
    if unknown.dilution < 1:
        yield (
            f"The dilution of {title} is under 1, so it was taken to have been concentrated. If it "
            f"was diluted, write {show(1 / unknown.dilution)}."
        )


def _cells(unknown: Unknown, stat: str, is_diluted: bool) -> list[Cell]:
    readings = Rounded(" ".join(map(show_datum, unknown.readings)), *unknown.readings)
    cells = row(marked(readings, unknown), *estimate(f"{stat}.x", unknown.x, unknown.se))
    if is_diluted:
        whole = unknown.undiluted
        cells[2:] = [
            figure(unknown.dilution, write=show_datum),
            *estimate(f"{stat}.undiluted.x", whole.x, whole.se),
        ]
    return row(*cells, interval_text(unknown.undiluted.confidence_interval))
