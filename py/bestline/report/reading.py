"""How the data was read, in one line."""

from bestline.reading.points import Points
from bestline.reading.table import Table

_CONVENTIONS = {
    "comma": "decimal comma",
    "dmy": "day first",
    "mdy": "month first",
    "h:m": "hours:minutes",
    "m:s": "minutes:seconds",
}


def reading_line(table: Table, points: Points) -> str:
    """'Tab-separated, decimal comma, 48 of 50 rows used'."""
    used: list[str | None] = []
    for variable in (points.x_variable, points.y_variable):
        calendar = variable.calendar
        used += [calendar.order, calendar.clock] if calendar else [variable.mark]
    parts = [table.description, *dict.fromkeys(_CONVENTIONS[c] for c in used if c in _CONVENTIONS)]
    if len(table.siblings) > 1:
        parts.append(f"table {table.number} of {len(table.siblings)}")
    total = len(table.body)
    count = f"{len(points):,} of {total:,}" if points.left_out else f"{total:,}"
    return ", ".join([*parts, f"{count} row{'s' * (total != 1)} used"])
