"""How the data was read: its columns, what was left out, and what could be used."""

from collections.abc import Sequence

from bestline.analysis import Answer
from bestline.fitting.methods import takes
from bestline.page.session import View
from bestline.reading.selection.columns import uncertainty_columns
from bestline.reading.selection.points import LeftOut, Points
from bestline.reading.table import ALL_TABLES, Table
from bestline.report.offers import line_offers
from bestline.report.reading import data_summary, reading_line
from bestline.settings import ROW_NUMBER

_MOST_LEFT_OUT = 200
_MOST_FAULTS_BESIDE_RESULT = 3


def table_view(answer: Answer) -> View:
    table = answer.table
    return {
        "line": table.description,
        "columns": [table.title(column) for column in range(len(table.headings))],
        "tables": table.siblings if len(table.siblings) > 1 else [],
        "table": table.number,
        "left_out": [],
        "faults": [],
        "offers": [],
    }


def points_view(answer: Answer) -> View:
    points, selection = answer.points, answer.settings.selection
    left_out, faults, namer = _left_out(answer), _faults(answer), answer.namer
    shown = [_fault_sentence(answer, item) for item in faults[:_MOST_FAULTS_BESIDE_RESULT]]
    if len(faults) > len(shown):
        shown.append(f"The table shows {len(faults) - len(shown):,} more left out.")
    shown += _other_tables(answer.table)
    listed = sorted(left_out, key=lambda item: item.cause == "range")[:_MOST_LEFT_OUT]
    rest = len(left_out) - len(listed)
    return {
        "line": reading_line(answer.table, *answer.y_columns),
        "x": ROW_NUMBER if points.roles.x is None else points.roles.x + 1,
        "y": points.roles.y + 1,
        "summary": data_summary(answer.table, *answer.y_columns),
        "mark": points.y_variable.mark or points.x_variable.mark,
        "left_out": [
            {
                "row": item.row + 1,
                "text": f"Line {item.line} ({namer(item.row)}): {item.reason}",
                "restorable": item.restorable,
            }
            for item in sorted(listed)
        ],
        "more_left_out": f"And {rest:,} more, which the table shows." if rest else "",
        "faults": shown,
        "offers": [*_offers(answer, points), *line_offers(answer.table, points, selection)],
    }


def _left_out(answer: Answer) -> Sequence[LeftOut]:
    return answer.unsplit.left_out if len(answer.y_columns) > 1 else answer.points.reported


def _faults(answer: Answer) -> list[LeftOut]:
    """Among several columns of y, a blank cell is only a reading that was not taken."""
    columns, body = answer.y_columns, answer.table.body
    blank = {
        (item.row, item.reason)
        for points in (columns if len(columns) > 1 else ())
        for item in points.left_out
        if not body.cell(item.row, points.roles.y)
    }
    faults = {
        i for each in columns for i in each.left_out if i.cause in ("unreadable", "set aside")
    }
    return sorted(item for item in faults if (item.row, item.reason) not in blank)


def _fault_sentence(answer: Answer, item: LeftOut) -> str:
    if len(columns := answer.y_columns) > 1 and any(item.row in each.rows for each in columns):
        return f"One reading on line {item.line} is skipped: {item.reason}."
    return f"Line {item.line} ({answer.namer(item.row)}) is left out: {item.reason}."


def _other_tables(table: Table) -> list[str]:
    if len(table.siblings) < 2 or table.number == ALL_TABLES:
        return []
    fitted = table.siblings[table.number - 1 : table.number] or [f"Table {table.number}"]
    return [f"The text holds {len(table.siblings)} tables. This one is fitted: {fitted[0]}."]


def _offers(answer: Answer, points: Points) -> list[View]:
    """A column that is headed like an uncertainty is offered, and never used unasked."""
    weighted = points.sigma_y or points.weights or points.weight_rule
    found = uncertainty_columns(answer.table, points.profiles, points.roles)
    if weighted or "sigma_y" not in found or not takes(answer.settings.model.method, "sigma_y"):
        return []
    if answer.settings.model.intercept:
        found.pop("sigma_x", None)
    names = [
        "the ± values"
        if column in (points.roles.x, points.roles.y)
        else f"“{answer.table.title(column)}”"
        for column in found.values()
    ]
    change = {setting: column + 1 for setting, column in found.items()}
    return [{"label": f"Use {' and '.join(dict.fromkeys(names))} as error bars", "change": change}]
