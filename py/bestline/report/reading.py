"""How the data was read, in one line."""

from fractions import Fraction

from bestline.reading.selection.points import Points
from bestline.reading.table import ALL_TABLES, Table
from bestline.reading.values.variable import Variable
from bestline.report.rounding import show_datum

_CONVENTIONS = {
    "comma": "decimal comma",
    "dmy": "day first",
    "mdy": "month first",
    "h:m": "hours:minutes",
    "m:s": "minutes:seconds",
    "12h": "12-hour clock",
}


def reading_line(table: Table, points: Points, *further: Points) -> str:
    """'Tab-separated, decimal comma, 48 of 50 rows used'."""
    used: list[str | None] = []
    for variable in (points.x_variable, points.y_variable):
        calendar = variable.calendar
        used += [calendar.order, calendar.clock] if calendar else [variable.mark]
    parts = [table.description, *dict.fromkeys(_CONVENTIONS[c] for c in used if c in _CONVENTIONS)]
    if table.number == ALL_TABLES:
        parts.append("tables joined")
    elif len(table.siblings) > 1:
        parts.append(f"table {table.number} of {len(table.siblings)}")
    total = len(table.body)
    unused = {item.row for item in points.left_out}
    unused = unused.intersection(*({item.row for item in each.left_out} for each in further))
    count = f"{total - len(unused):,} of {total:,}" if unused else f"{total:,}"
    where = [f"where {points.condition}"] if points.condition else []
    return ", ".join([*parts, f"{count} row{'s' * (total != 1)} used", *where])


def data_summary(table: Table, points: Points, *further: Points) -> str:
    """For the printed report."""
    axes = [(points.x_variable, points.x), *((p.y_variable, p.y) for p in (points, *further))]
    ranges = [
        f"{variable.label} runs from {show_value(variable, c.low)} "
        f"to {show_value(variable, c.high)}"
        for variable, c in axes
        if len(c)
    ]
    return ". ".join([reading_line(table, points, *further), *ranges]) + "."


def show_value(variable: Variable, value: Fraction) -> str:
    return variable.calendar.show(value) if variable.calendar else show_datum(value)
