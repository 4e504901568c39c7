"""The table of unknowns."""

from bestline.inference.prediction import Unknown
from bestline.line import Line
from bestline.reading.unknowns import as_row
from bestline.report.blocks import Block, Cell, figure, row
from bestline.report.predictions import estimate, marked, notes_on
from bestline.report.rounding import Rounded, level, show_datum
from bestline.report.statistics import interval_text


def title_of(unknown: Unknown, index: int) -> str:
    return unknown.name or f"Unknown {index + 1}"


def unknowns_blocks(line: Line) -> list[Block]:
    if not line.settings.queries.unknowns:
        return []
    unknowns, x = line.unknowns, line.source.x_variable
    label = f"Days since {x.calendar.start}" if x.calendar else x.label
    is_diluted = any(each.dilution != 1 for each in unknowns)
    found = ["As measured", "Dilution", label] if is_diluted else [label]
    columns = ["Readings", *found, "Standard error", f"{level(line.predictor.confidence)} interval"]
    rows = [
        _cells(unknown, f"unknowns.{index}", is_diluted)
        if unknown.readings
        else row(as_row(line.settings.queries.unknowns[index]).readings, *["—"] * len(columns[1:]))
        for index, unknown in enumerate(unknowns)
    ]
    faults = [
        f"{title_of(each, index)} is left out. {each.note}"
        for index, each in enumerate(unknowns)
        if not each.readings
    ]
    notes = [*faults, *notes_on([each for each in unknowns if each.readings])]
    if is_diluted:
        notes.append("The result is the measured value times the dilution, taken as exact.")
    if any(each.name for each in unknowns):
        columns.insert(0, "Name")
        rows = [row(title_of(unknowns[i], i), *cells) for i, cells in enumerate(rows)]
    return [Block("Unknowns", columns, rows, notes)]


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
