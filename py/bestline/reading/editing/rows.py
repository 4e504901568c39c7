"""Add, change, paste over, drag, remove and leave out rows. Rows and columns count from 1.

One point more or less must not change how the rest is read, so any guess that would is pinned.
"""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from fractions import Fraction
from typing import NamedTuple

from bestline.data.points import Points
from bestline.data.series import Cause
from bestline.data.variables import Variable
from bestline.language.comma_numbers import local_mark
from bestline.language.errors import AmbiguityError, InputError, NoDataError
from bestline.language.messages import gettext, listed, ngettext, quoted
from bestline.language.numbers import spell
from bestline.reading.choices import exclusions, leaving_out
from bestline.reading.document import Reading
from bestline.reading.editing.cells import checked, in_parts, with_value, written
from bestline.reading.editing.notices import Edited
from bestline.reading.editing.roles import (
    axis_positions,
    columns_to_type,
    dividing_roles,
    positions,
    positions_in,
)
from bestline.reading.layout.bodies import RowBody
from bestline.reading.layout.lines import spliced, with_first_point
from bestline.reading.selection.columns import Roles, find_column
from bestline.reading.selection.dataset import ys_using
from bestline.reading.table import Splice
from bestline.reading.values.numbers import form_of
from bestline.settings import Refers, Settings
from bestline.settings.changes import Flat, OnRow, in_order, referring, row_of, with_rows

# Columns, each with what its cell is to hold.
Cells = Sequence[tuple[int, str]]


def add_point(reading: Reading, flat: Flat, x: str, y: str, shown: Points | None) -> Edited:
    """Add a point to those that are `shown`: in their column of y, their group and their filter."""
    try:
        roles, profiles = reading.y_roles[shown.y_columns[0] if shown else 0], reading.profiles
    except NoDataError:
        text = with_first_point(reading.text, checked(x, "x"), checked(y, "y"))
        return {"text": text, "change": {"x": None, "y": None}}
    if reading.table.computed.keys() & {roles.x, roles.y}:
        roles = _roles_to_type(reading)
    cells = {roles.y: checked(y, "y", profiles[roles.y])}
    if roles.x is None:
        row = _place_of_new_row(reading)
        if x.strip() not in ("", str(row)):
            raise InputError(
                gettext(
                    "x is the row number, so this point's x would be {row} and not {typed}. "
                    "Leave x empty.",
                    row=spell(row),
                    typed=quoted(x.strip()),
                )
            )
    elif (profile := profiles[roles.x]).parts and roles.y not in profile.parts:
        cells |= in_parts(checked(x, "x"), profile)
    else:
        cells[roles.x] = checked(x, "x", profile)
    return add_rows(reading, flat, [[(column + 1, cell) for column, cell in cells.items()]], shown)


def _roles_to_type(reading: Reading) -> Roles:
    """The columns that a computed x and y are worked out from, which the form then fills."""
    columns, roles = columns_to_type(reading), reading.roles
    if len(columns) == (1 if roles.x is None else 2):
        return replace(roles, x=None if roles.x is None else columns[0], y=columns[-1])
    titles = [quoted(reading.table.title(each)) for each in columns]
    raise InputError(
        gettext(
            "A point is worked out from {columns}, so type it in the empty row at the end of the "
            "table.",
            columns=listed(titles),
        )
    )


def add_rows(reading: Reading, flat: Flat, typed: Sequence[Cells], shown: Points | None) -> Edited:
    """Add rows. One with no group, or no value to be filtered by, takes that of those `shown`."""
    body, row = reading.own_table.body, _place_of_new_row(reading)
    labels = _labels_of(reading, shown.rows[-1]) if shown else {}
    if shown and isinstance(body, RowBody) and not all(labels.values()):
        # Merged cells label only the first row of a block, so the new rows go at the block's end.
        row = shown.rows[-1] + 2
    added: dict[tuple[int, int], list[str]] = defaultdict(list)
    index = _last_index(reading, row - 2)
    for count, each in enumerate(typed, 1):
        cells = labels if index is None else {0: str(index + count)} | labels
        cells = cells | {column - 1: cell for column, cell in _written(reading, each) if cell}
        splices = body.insert(row - 1, cells) if isinstance(body, RowBody) else body.append(cells)
        for start, end, text in splices:
            added[start, end].append(text)
    splices = [(start, end, "".join(texts)) for (start, end), texts in added.items()]
    return _rewritten(reading, flat, _Rewrite(splices, row, growth=len(typed)))


def _last_index(reading: Reading, row: int) -> int | None:
    """The index that R or pandas printed before this row, which new rows must continue."""
    table = reading.table
    is_index = any(table.headings) and not table.headings[0]
    with suppress(InputError, ValueError):
        if is_index and 1 not in positions(reading.roles).values():
            return int(table.body.cell(row, 0))
    return None


def _labels_of(reading: Reading, row: int) -> dict[int, str]:
    """A row's cells in the columns that group or filter. Here both count from 0."""
    table = reading.table
    columns = {column - 1 for column, role in dividing_roles(reading).items() if role == "group"}
    columns |= {find_column(table, each.column) for each in reading.settings.selection.where}
    return {column: table.body.cell(row, column) for column in columns - table.computed.keys()}


def type_cells(reading: Reading, flat: Flat, row: int, typed: Cells) -> Edited:
    """Set a row's cells to what was typed, in each column's own style."""
    return set_cells(reading, flat, row, _written(reading, typed))


def set_cells(reading: Reading, flat: Flat, row: int, cells: Cells) -> Edited:
    """Set a row's cells to just what is given."""
    _require_row(reading, row)
    return _rewritten(reading, flat, _Rewrite(_splices(reading, row, cells), row))


def remove_row(reading: Reading, flat: Flat, row: int) -> Edited:
    _require_row(reading, row)
    return _rewritten(reading, flat, _Rewrite(reading.table.body.remove(row - 1), row, growth=-1))


def toggle(reading: Reading, row: int, column: int | None = None) -> Edited:
    """Leave out a row or one cell of it, or put that back."""
    _require_row(reading, row)
    selection = reading.settings.selection
    if column is None or row in selection.excluded_rows:
        return _toggle_row(reading, row)
    table = reading.table
    computed = table.computed.get(column - 1)
    sources = {column - 1, *(computed.needs if computed else ())}
    restored = [
        asdict(cell)
        for cell in selection.excluded_cells
        if cell.row == row and find_column(table, cell.column) in sources
    ]
    if restored:
        return {"change": {"exclude": [i for i in exclusions(selection) if i not in restored]}}
    for index in ys_using(table, reading.y_roles, column):
        if omission := reading.dataset.omissions[index].get(row - 1):
            raise _cannot_be_put_back(row, omission.reason)
    return {"change": leaving_out(selection, [(row - 1, column)])}


def _toggle_row(reading: Reading, row: int) -> Edited:
    selection = reading.settings.selection
    exclude, include = exclusions(selection), set(selection.include)
    item = None
    # A row may be the very reason why the points cannot be read.
    with suppress(InputError):
        item = reading.dataset.why_unused(row - 1)
    if row in exclude:
        exclude.remove(row)
    elif item and row in map(row_of, exclude):
        exclude = [each for each in exclude if row_of(each) != row]
    elif item is None and row in include:
        include.remove(row)
    elif item is None:
        exclude.append(row)
    elif item.cause is Cause.SET_ASIDE:
        include.add(row)
    else:
        raise _cannot_be_put_back(row, item.reason)
    return {"change": {"exclude": in_order(exclude), "include": sorted(include)}}


def _cannot_be_put_back(row: int, reason: str) -> InputError:
    return InputError(
        gettext("Row {row} cannot be put back: {reason}.", row=spell(row), reason=reason)
    )


def _require_row(reading: Reading, row: int) -> None:
    if not 1 <= row <= len(reading.table.body):
        raise InputError(gettext("There is no row {row} any more.", row=spell(row)))


def _written(reading: Reading, typed: Cells) -> Cells:
    profiles, fitted = reading.profiles, positions_in(reading).values()
    if (last := max(column for column, _ in typed)) > len(profiles):
        raise InputError(gettext("There is no column {column} any more.", column=spell(last)))
    cells = []
    for column, cell in typed:
        name, mark = reading.table.title(column - 1), _mark_of(reading, column - 1)
        cells.append((column, written(cell, name, profiles[column - 1], column in fitted, mark)))
    return cells


def _mark_of(reading: Reading, column: int) -> str | None:
    """The decimal mark that a column, from 0, is read with. Whole numbers take the table's."""
    marks: dict[int | None, str | None] = {}
    with suppress(InputError):
        for points, roles in zip(reading.dataset.columns, reading.y_roles, strict=True):
            marks |= {roles.x: points.x_variable.mark, roles.y: points.y_variable.mark}
    if mark := marks.get(column):
        return mark
    forms = filter(None, map(form_of, reading.profiles[column].sample))
    shown = (form.only_mark for form in forms)
    return next(filter(None, (*shown, reading.settings.selection.decimal, *marks.values())), None)


def _splices(reading: Reading, row: int, cells: Cells) -> list[Splice]:
    body = reading.table.body
    return [each for column, cell in cells for each in body.replace(row - 1, column - 1, cell)]


def _place_of_new_row(reading: Reading) -> int:
    """The number that a new row gets: at the end, but above any totals."""
    row = len(reading.table.body) + 1
    if isinstance(reading.own_table.body, RowBody):
        with suppress(InputError):
            labelled, left_out = reading.table.body.labels(), reading.dataset.columns[0].left_out
            aside = {i.row for i in left_out if i.cause is Cause.SET_ASIDE or i.row in labelled}
            while row > 2 and row - 2 in aside:
                row -= 1
    return row


def rows_set_aside(reading: Reading) -> list[int]:
    """The rows, from 1, that the reader itself left out, such as totals."""
    left_out = reading.dataset.columns[0].left_out
    return [item.row + 1 for item in left_out if item.cause is Cause.SET_ASIDE]


# --- Pasting a range of cells.


def paste_range(
    reading: Reading,
    flat: Flat,
    row: int | None,
    columns: Sequence[int],
    pasted: str,
    shown: Points | None,
) -> Edited:
    """Fill `columns` from `row` down, as a spreadsheet does, and add rows for what is left.

    With no row, all are new. With no columns, two are x and y, and more are the table's own.
    """
    rows = _pasted_rows(reading, pasted, columns)
    over: list[Cells] = []
    if row is not None:
        _require_row(reading, row)
        end = _place_of_new_row(reading)
        over = rows[: (end if row < end else len(reading.table.body) + 1) - row]
    # One column at a time, since a short row is written afresh for each of its cells.
    by_column: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for number, cells in enumerate(over, row or 1):
        for column, cell in _written(reading, cells):
            by_column[column].append((number, cell))
    change: Flat = {}
    for column, down in by_column.items():
        splices = [s for number, cell in down for s in _splices(reading, number, [(column, cell)])]
        edited = _rewritten(reading, flat | change, _Rewrite(splices, down[0][0]))
        change |= edited["change"]
        reading = Reading(edited["text"], Settings.from_flat(flat | change))
    if new := rows[len(over) :]:
        edited = add_rows(reading, flat | change, new, shown)
    return edited | {"change": change | edited["change"], "row": row or edited.get("row", 1)}


def _pasted_rows(reading: Reading, pasted: str, columns: Sequence[int]) -> list[Cells]:
    """The pasted cells with their columns, without a first row that repeats the headings."""
    table = reading.own_table
    rows = _divided(reading, pasted.rstrip("\r\n"), starts_rows=not columns or columns[0] == 1)
    width = max(map(len, rows))
    if not columns:
        axes = positions(reading.roles)
        is_points = width == 2 != len(table.headings) and axes["x"]
        columns = [axes["x"], axes["y"]] if is_points else range(1, len(table.headings) + 1)
    if width > len(columns):
        raise InputError(
            ngettext(
                "The pasted range is {width} columns wide, and from this cell there is room for "
                "{count} column. Nothing was changed.",
                "The pasted range is {width} columns wide, and from this cell there is room for "
                "{count} columns. Nothing was changed.",
                len(columns),
                width=spell(width),
            )
        )
    found: list[Cells] = [list(zip(columns, cells, strict=False)) for cells in rows]
    is_heading = all(cell and cell == reading.table.headings[c - 1] for c, cell in found[0])
    return found[1:] if is_heading and len(found) > 1 else found


def _divided(reading: Reading, text: str, starts_rows: bool) -> list[list[str]]:
    """The pasted text as rows of cells: at tabs or, for whole rows, as the data is divided."""
    body = reading.own_table.body
    if starts_rows and "\t" not in text and isinstance(body, RowBody):
        lines = text.splitlines()
        rows = [list(body.splitter.cells(line)) for line in lines]
        # A column of numbers such as 1,200 is no pair of columns.
        are_numbers = all((form := form_of(line)) and form.ambiguous for line in lines)
        if rows and all(len(cells) == body.width for cells in rows) and not are_numbers:
            return rows
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), "excel-tab"))
    except csv.Error:
        raise InputError(gettext("What was pasted is not a range of cells.")) from None
    return [cells or [""] for cells in rows or [[]]]


# --- Dragging a point.


def movable_columns(reading: Reading, points: Points, index: int) -> list[int | None]:
    """For a point's x and y, the column from 1 that holds it, or None if it is fixed."""
    row, position = points.cell(index)

    def changeable(column: int | None, variable: Variable) -> int | None:
        if column is not None and not variable.calendar:
            # A computed column refuses.
            with suppress(InputError):
                reading.table.body.replace(row, column, "0")
                return column + 1
        return None

    roles = next(each for each in reading.y_roles if position in (None, each.y + 1))
    return [changeable(roles.x, points.x_variable), changeable(roles.y, points.y_variable)]


def moved_cells(
    reading: Reading, points: Points, index: int, x: Fraction | None, y: Fraction | None
) -> Cells:
    """A point's cells with these values, in the style that they had. None, or a date, stays."""
    # A column of whole numbers takes the other's decimal mark, or else the locale's.
    usual = "point" if reading.table.separator == "comma" else local_mark()
    x_mark, y_mark = points.x_variable.mark, points.y_variable.mark
    axes = (points.x[index], x, x_mark or y_mark), (points.y[index], y, y_mark or x_mark)
    cells = []
    for column, (old, new, mark) in zip(movable_columns(reading, points, index), axes, strict=True):
        if column and new is not None:
            cell = reading.table.body.cell(points.rows[index], column - 1)
            cells.append((column, with_value(cell, old, new, mark or usual)))
    return cells


def with_cells(reading: Reading, row: int, cells: Cells) -> Reading:
    """A quick trial of `set_cells`. The other rows and columns are read as they were."""
    selection, held = reading.settings.selection, positions(reading.roles)
    exclude = (*selection.exclude, *rows_set_aside(reading))
    pinned = replace(selection, x=held["x"], y=held["y"], exclude=exclude)
    text = spliced(reading.editable_text, _splices(reading, row, cells))
    return Reading(text, replace(reading.settings, selection=pinned))


# --- Keeping the other rows as they were read.


class _Rewrite(NamedTuple):
    splices: list[Splice]
    # The row, from 1, that is changed, or removed (growth −1), or the first of those added.
    row: int
    growth: int = 0

    def moved(self, items: Iterable[OnRow]) -> list[OnRow]:
        return with_rows(items, self.new_number)

    def new_number(self, number: int) -> int | None:
        if number == self.row and self.growth < 0:
            return None
        return number + self.growth if number >= self.row else number


def _rewritten(reading: Reading, flat: Flat, rewrite: _Rewrite) -> Edited:
    """The new text, with the fewest further settings that keep the rest read as it was."""
    text, table = spliced(reading.editable_text, rewrite.splices), reading.table
    change: Flat = {name: rewrite.moved(rows) for name, rows in referring(flat, Refers.ROW).items()}
    before, row_count = _interpretation(reading), len(table.body) + rewrite.growth
    if not before or row_count == 0:
        return {"text": text, "change": change}
    columns = axis_positions(reading)
    layout = {
        "orientation": "rows" if table.sideways else "columns",
        "header": "yes" if table.has_header else None,
        "table": table.number if len(table.siblings) > 1 else None,
    }
    after = Reading(text, reading.settings)
    for pins in ({}, columns, columns | layout):
        after = after.with_settings(Settings.from_flat(flat | change | pins))
        if _interpretation(after) == before and after.row_count == row_count:
            pins |= conventions(reading, after) | _same_rows(reading, after, rewrite)
            return {"text": text, "change": change | pins, "row": rewrite.row}
    raise InputError(
        gettext("That would change how the other rows are read. Make the change in the data box.")
    )


def _interpretation(reading: Reading) -> tuple[object, ...]:
    try:
        table, roles = reading.table, reading.roles
    except InputError:
        return ()
    return table.sideways, table.number, roles, table.headings[roles.y]


def conventions(before: Reading, after: Reading) -> Flat:
    """Keep the decimal mark or the date order, if the edit took away the row that settled it."""
    try:
        _ = after.dataset.columns[0]
    except AmbiguityError as question:
        with suppress(InputError):
            points = before.dataset.columns[0]
            for variable in (points.y_variable, points.x_variable):
                order = variable.calendar.order if variable.calendar else None
                if value := {"decimal": variable.mark, "date_order": order}.get(question.setting):
                    return {question.setting: value}
    except InputError:
        pass
    return {}


def _same_rows(before: Reading, after: Reading, rewrite: _Rewrite) -> Flat:
    """The settings that keep a broken total out, and a row that adds up by chance in."""
    try:
        was, now = before.dataset.columns[0].left_out, after.dataset.columns[0].left_out
    except InputError:
        return {}
    selection = after.settings.selection
    aside = set(map(row_of, rewrite.moved(rows_set_aside(before))))
    out = set(map(row_of, rewrite.moved(item.row + 1 for item in was)))
    slipped_in = aside - {item.row + 1 for item in now}
    slipped_out = set(rows_set_aside(after)) - out
    # What was typed in the row itself may well be meant to take it in or out.
    if rewrite.growth == 0:
        slipped_in.discard(rewrite.row)
    if rewrite.growth == 0 or rewrite.row - 1 in after.table.body.labels():
        slipped_out.discard(rewrite.row)
    pins = leaving_out(selection, [(row - 1, None) for row in slipped_in]) if slipped_in else {}
    return pins | ({"include": sorted({*selection.include, *slipped_out})} if slipped_out else {})
