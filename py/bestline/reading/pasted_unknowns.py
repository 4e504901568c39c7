"""Cells copied from a spreadsheet -> rows of the table of unknowns."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from bestline.errors import InputError
from bestline.reading.unknown_columns import (
    FACTOR,
    NAME,
    READINGS,
    UNUSED,
    Cells,
    is_numeric,
    named_role,
    roles_of,
)
from bestline.reading.unknowns import as_row
from bestline.reading.values.cells import is_missing
from bestline.reading.values.numbers import form_of
from bestline.reading.values.units import split_heading
from bestline.settings.queries import MAX_QUERIES, UnknownRow

# What an instrument writes in place of a reading.
_FAILED = re.compile(r"[<>#].*|ov\w*|under\w*|sat\w*|err\w*|high|low|bd?l|oor", re.IGNORECASE)
_MOST_CHARACTERS, _MOST_COLUMNS = 100_000, 200


def paste_unknowns(
    rows: Sequence[UnknownRow], start: int, column: str, text: str, y_names: Cells
) -> tuple[list[UnknownRow], str]:
    """The table after a paste into one of its cells, and how the paste was read."""
    grid = _cells(text[:_MOST_CHARACTERS])
    if len(text) > _MOST_CHARACTERS or start + len(grid) > MAX_QUERIES:
        raise InputError(f"There is a limit of {MAX_QUERIES:,} unknowns, so nothing was pasted.")
    if any(len(cells) > _MOST_COLUMNS for cells in grid):
        raise InputError(f"There is a limit of {_MOST_COLUMNS} columns, so nothing was pasted.")
    if not grid:
        return list(rows), ""
    # People paste into the first cell, whatever they have copied.
    is_new = not any(row.readings for row in rows[start:])
    are_readings = column == NAME and is_new and is_numeric(grid[-1][0])
    if column != READINGS and max(map(len, grid)) == 1 and not are_readings:
        has_heading = len(grid) > 1 and named_role(grid[0][0]) == column
        changes, note = [{column: cells[0]} for cells in grid[has_heading:]], ""
    else:
        changes, note = _read(grid, y_names)
    kept = [*rows, *[UnknownRow()] * (start + len(changes) - len(rows))]
    for index, change in enumerate(changes, start):
        kept[index] = replace(kept[index], **change)
    return kept, note


def names_column(text: str, name: str) -> bool:
    """Whether a column of the paste is called so."""
    first = _cells(text[:_MOST_CHARACTERS])[:1]
    return any(split_heading(cell)[0] == name for cells in first for cell in cells)


def _cells(text: str) -> list[list[str]]:
    lines = [line for line in text.splitlines() if line.strip()]
    # A comma parts cells only if it cannot be a decimal mark.
    has_commas = re.search(r",[^\d]|[^\d],|\.\d+,\d+\.", text)
    separator = "\t" if "\t" in text else ";" if ";" in text else "," if has_commas else None
    if separator is None:
        are_names = all(re.fullmatch(r"[^\W\d]\D*\d{0,2}", line.strip()) for line in lines)
        return [[line.strip()] if are_names else _spaced_cells(line) for line in lines]
    return [
        [cell.strip() for cell in next(csv.reader([line], delimiter=separator))] for line in lines
    ]


def _spaced_cells(line: str) -> list[str]:
    """A name may hold spaces, so it runs up to a colon or else to the first number."""
    row = as_row(line)
    words = row.readings.split()
    count = next((i for i, word in enumerate(words) if form_of(word)), len(words))
    # In "Sample 2 0.31", the 2 belongs to the name.
    if 0 < count < len(words) - 1 and words[count].isdecimal() and not words[count + 1].isdecimal():
        count += 1
    cells = (row.name, " ".join(words[:count]), *words[count:], row.dilution)
    return [cell for cell in cells if cell] or [line.strip()]


def _is_heading(cells: Cells) -> bool:
    """Words over the readings, or replicates that are numbered from 1."""
    numbers = [cell for cell in cells[len(cells) > 1 :] if is_numeric(cell)]
    if not numbers:
        return not all(is_missing(c) or _FAILED.fullmatch(c) for c in cells[len(cells) > 1 :])
    is_corner = not cells[0] or named_role(cells[0]) == NAME
    return is_corner and numbers == [str(i) for i in range(1, max(len(numbers), 2) + 1)]


def _read(grid: Sequence[Cells], y_names: Cells) -> tuple[list[dict[str, str]], str]:
    has_heading = len(grid) > 1 and _is_heading(grid[0])
    headings, body = (grid[0], grid[1:]) if has_heading else ((), grid)
    columns = list(zip_longest(*body, fillvalue=""))
    roles = roles_of(columns, headings, y_names)
    found: list[dict[str, str]] = []
    for cells in zip(*columns, strict=True):
        parts = {
            role: [cell for cell, own in zip(cells, roles, strict=True) if own == role and cell]
            for role in (NAME, READINGS, FACTOR)
            if role in roles
        }
        parts[READINGS] = [cell for cell in parts.get(READINGS, ()) if not is_missing(cell)]
        between = "; " if any(re.search(r"\d \d{3}", cell) for cell in parts[READINGS]) else " "
        row = {role: (between if role == READINGS else " ").join(parts[role]) for role in parts}
        _add(found, row, are_replicates=roles.count(READINGS) == 1)
    count = "1 unknown" if len(found) == 1 else f"{len(found):,} unknowns"
    note = f"Pasted {count}, under a row of headings." if has_heading else f"Pasted {count}."
    if FACTOR in roles and not has_heading:
        note += f" Column {roles.index(FACTOR) + 1} was taken for the dilution."
    for label, wanted in (("Readings", READINGS), ("Not used", UNUSED)):
        if named := [h for h, role in zip(headings, roles, strict=False) if role == wanted and h]:
            note += f" {label}: {', '.join(named)}."
    return found, note


def _add(found: list[dict[str, str]], row: dict[str, str], are_replicates: bool) -> None:
    """With one reading on each row, rows of one name and dilution are its replicates."""
    key = row.get(NAME), row.get(FACTOR)
    same = (each for each in found if (each.get(NAME), each.get(FACTOR)) == key)
    if are_replicates and key[0] and (earlier := next(same, None)):
        between = "; " if re.search(r"\d \d{3}", row[READINGS]) else " "
        earlier[READINGS] = between.join(filter(None, (earlier[READINGS], row[READINGS])))
    else:
        found.append(row)
