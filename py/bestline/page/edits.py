"""The changes that the form, the table and the plot make to the document."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from bestline.analysis import Answer
from bestline.errors import AmbiguityError, InputError, NoDataError
from bestline.page.session import Request, View
from bestline.reading.layout.editing import checked_cell, follow_rows, spliced, with_first_point
from bestline.reading.selection.columns import Roles, assign_roles
from bestline.reading.selection.kinds import profile_columns
from bestline.reading.table import Splice
from bestline.settings import ROW_NUMBER, SETTINGS, Refers, Settings
from bestline.settings.changes import swapped


def edit_view(answer: Answer, request: Request) -> View:
    """The new text, if it changes, and the settings that change with it."""
    return _EDITS[request["edit"]](answer, request)


def _roles(answer: Answer) -> Roles:
    selection = answer.settings.selection
    return assign_roles(answer.table, profile_columns(answer.table, selection.dates), selection)


def _row_lists(request: Request) -> dict[str, list[int]]:
    """The settings in use that hold row numbers."""
    return {
        name: rows
        for name, rows in request["settings"].items()
        if rows and SETTINGS[name].refers is Refers.ROW
    }


def _add(answer: Answer, request: Request) -> View:
    y = checked_cell(request["y"], "y")
    try:
        roles = _roles(answer)
    except NoDataError:
        text = with_first_point(answer.text, checked_cell(request["x"], "x"), y)
        return {"text": text, "change": {"x": None, "y": None}}
    cells = {roles.y: y}
    if roles.x is not None:
        cells[roles.x] = checked_cell(request["x"], "x")
    return _rewritten(answer, request, answer.table.body.append(cells), {}, growth=1)


def _set(answer: Answer, request: Request) -> View:
    axis = request["axis"]
    column = getattr(_roles(answer), axis)
    cell = checked_cell(request["cell"], axis)
    splices = answer.table.body.replace(_row(answer, request), column, cell)
    return _rewritten(answer, request, splices, {}, growth=0)


def _move(answer: Answer, request: Request) -> View:
    """A dragged point, whose cells `moves.Move` has written."""
    row, body = _row(answer, request), answer.table.body
    splices = [splice for cell in request["cells"] for splice in body.replace(row, *cell)]
    return _rewritten(answer, request, splices, {}, growth=0)


def _remove(answer: Answer, request: Request) -> View:
    gone = _row(answer, request) + 1
    change = {
        name: [row - 1 if row > gone else row for row in rows if row != gone]
        for name, rows in _row_lists(request).items()
    }
    return _rewritten(answer, request, answer.table.body.remove(gone - 1), change, growth=-1)


def _row(answer: Answer, request: Request) -> int:
    if not 1 <= request["row"] <= len(answer.table.body):
        raise InputError(f"There is no row {request['row']} any more.")
    return int(request["row"]) - 1


def _rewritten(
    answer: Answer, request: Request, splices: list[Splice], change: View, growth: int
) -> View:
    """One point more or less must not change how the rest is read, so pin any guess that would."""
    text, table, roles = spliced(answer.text, splices), answer.table, _roles(answer)
    if len(table.body) + growth == 0:
        return {"text": text, "change": change}
    columns = {"x": ROW_NUMBER if roles.x is None else roles.x + 1, "y": roles.y + 1}
    layout = {
        "orientation": "rows" if table.sideways else "columns",
        "header": "yes" if table.has_header else None,
        "table": table.number if len(table.siblings) > 1 else None,
    }
    before, after = _interpretation(answer), Answer(text, answer.settings)
    for pins in ({}, columns, columns | layout):
        after = after.with_settings(Settings.from_flat(request["settings"] | change | pins))
        with suppress(InputError):
            as_long = len(after.table.body) == len(table.body) + growth
            if as_long and _interpretation(after) == before:
                return {"text": text, "change": change | pins | _conventions(answer, after)}
    raise InputError(
        "That would change how the other rows are read. Make the change in the data box."
    )


def _interpretation(answer: Answer) -> tuple[object, ...]:
    table, roles = answer.table, _roles(answer)
    return table.sideways, table.number, roles, table.headings[roles.y]


def _conventions(before: Answer, after: Answer) -> View:
    """Keep the decimal mark or the date order, if the edit took away the row that settled it."""
    try:
        _ = after.points
    except AmbiguityError as question:
        with suppress(InputError):
            for variable in (before.points.y_variable, before.points.x_variable):
                calendar = asdict(variable.calendar) if variable.calendar else {}
                known = {"decimal": variable.mark, "date_order": calendar.get("order")}
                if value := known.get(question.setting):
                    return {question.setting: value}
    except InputError:
        pass
    return {}


def _toggle(answer: Answer, request: Request) -> View:
    number, selection = _row(answer, request) + 1, answer.settings.selection
    exclude, include = set(selection.exclude), set(selection.include)
    item = next((item for item in answer.points.left_out if item.row == number - 1), None)
    if number in exclude:
        exclude.remove(number)
    elif item is None and number in include:
        include.remove(number)
    elif item is None:
        exclude.add(number)
    elif item.cause == "set aside":
        include.add(number)
    else:
        raise InputError(f"Line {item.line} cannot be put back: {item.reason}.")
    return {"change": {"exclude": sorted(exclude), "include": sorted(include)}}


def _swap(answer: Answer, request: Request) -> View:
    roles = _roles(answer)
    if roles.x is None:
        raise InputError("The row number can only be x.")
    columns = {"x": roles.x + 1, "y": roles.y + 1}
    return {"change": swapped(request["settings"] | columns)}


def _follow(answer: Answer, request: Request) -> View:
    """After typing in the data box, keep the same points left out, wherever they moved."""
    before = Answer(request["before"], answer.settings)
    change = {
        name: follow_rows(before.table, answer.table, rows)
        for name, rows in _row_lists(request).items()
    }
    return {"change": change}


_EDITS: dict[str, Callable[[Answer, Request], View]] = {
    "add": _add,
    "set": _set,
    "move": _move,
    "remove": _remove,
    "toggle": _toggle,
    "swap": _swap,
    "follow": _follow,
}
