"""Changes to the work: edits, what they do to the other settings, and the part to be shared."""

from contextlib import suppress
from typing import Literal, NotRequired, TypedDict

from bestline.analysis.answer import Answer
from bestline.apps.page.protocol import Request
from bestline.data.points import Points
from bestline.formulas.definition import Definition
from bestline.language.errors import InputError, Offer
from bestline.language.messages import deferred, gettext
from bestline.reading.document import Reading
from bestline.reading.editing import following, roles, rows
from bestline.reading.editing.notices import Edited, Notice, asking_about_bars, dropped_notices
from bestline.reading.editing.trimming import Part
from bestline.reading.migration import VERSION, migrate
from bestline.settings import LAYOUT_NAMES, Refers, Settings
from bestline.settings.changes import (
    NEW_DATA,
    NEW_READER,
    Flat,
    after_changes,
    applied,
    placed_by_eye,
    referring,
)
from bestline.settings.display import NOTATIONS

# A workbook's cells come with these, and the user never chose them.
_FROM_A_WORKBOOK = {"separator": "tab", "decimal": "point"}
# No link could hold more, however well they compress.
_MOST_ROWS = 100_000

# --- Edits by the form, the table and the plot. Rows and columns count from 1.


class AddPoint(Request):
    edit: Literal["add"]
    x: str
    y: str


class AddRow(Request):
    edit: Literal["add-row"]
    cells: rows.Cells


class PasteRange(Request):
    """From a row down, or as new rows. `columns` run from the selected cell's to the right."""

    edit: Literal["paste"]
    row: int | None
    columns: list[int]
    pasted: str


class ChangeCells(Request):
    """'set' has cells as they were typed, and 'move' those of a dragged point."""

    edit: Literal["set", "move"]
    row: int
    cells: rows.Cells


class ChangeRow(Request):
    edit: Literal["remove", "toggle"]
    row: int
    # To toggle one cell of it.
    column: NotRequired[int | None]


class GiveRole(Request):
    edit: Literal["role"]
    column: int
    role: str


class RemoveFormula(Request):
    edit: Literal["remove-formula"]
    index: int


class ChooseCalculation(Request):
    edit: Literal["calculation"]
    name: str
    constants: dict[str, str]
    # Its x and y, unless they are left to it.
    columns: list[int]


class ChangeRoles(Request):
    edit: Literal["error-bars", "swap"]


EditRequest = (
    AddPoint
    | AddRow
    | PasteRange
    | ChangeCells
    | ChangeRow
    | GiveRole
    | RemoveFormula
    | ChooseCalculation
    | ChangeRoles
)


def edit_view(answer: Answer, request: EditRequest) -> Edited:
    reading, flat = answer.reading, request["settings"]
    match request["edit"]:
        case "add":
            edited = rows.add_point(reading, flat, request["x"], request["y"], _shown(answer))
        case "add-row":
            edited = rows.add_rows(reading, flat, [request["cells"]], _shown(answer))
        case "paste":
            place = request["row"], request["columns"]
            edited = rows.paste_range(reading, flat, *place, request["pasted"], _shown(answer))
        case "set":
            edited = rows.type_cells(reading, flat, request["row"], request["cells"])
        case "move":
            edited = rows.set_cells(reading, flat, request["row"], request["cells"])
        case "remove":
            edited = rows.remove_row(reading, flat, request["row"])
        case "toggle":
            edited = rows.toggle(reading, request["row"], request.get("column"))
        case "role":
            edited = roles.give_role(reading, flat, request["column"], request["role"])
            edited = _with_bars_question(flat, edited)
        case "remove-formula":
            edited = roles.remove_formula(reading, flat, request["index"])
        case "calculation":
            from bestline.apps.page.calculations import choose_calculation

            asked = request["name"], request["constants"], request["columns"]
            edited = choose_calculation(answer, flat, *asked)
        case "error-bars":
            edited = _with_bars_question(flat, roles.pick_error_bars(reading))
        case "swap":
            edited = roles.swap(reading, flat)
    if "text" in edited:
        edited["change"] |= following.saved_conventions(flat)
    return edited


def _with_bars_question(flat: Flat, edited: Edited) -> Edited:
    change, notices = asking_about_bars(flat, flat | edited["change"])
    return {"change": edited["change"] | change, "notices": edited.get("notices", []) + notices}


def _shown(answer: Answer) -> Points | None:
    """The points of the line on view, if the data is divided or filtered."""
    selection = answer.settings.selection
    with suppress(InputError):
        if selection.group or selection.where or len(answer.reading.y_roles) > 1:
            return answer.line.points
    return None


# --- Settling. The page notes what happened to its work, and leaves the consequences to Python.


class Memory(TypedDict, total=False):
    rows: dict[str, following.RowsHeld]
    columns: dict[str, following.ColumnsHeld]
    waiting: following.Waiting


class Before(TypedDict, total=False):
    settings: Flat
    # If it has changed too.
    text: str


class Unsettled(Request, total=False):
    # The earlier format that the settings are in.
    version: int
    # The names of what changed, oldest first.
    changes: list[str]
    # What the latest choice named and left as it was.
    chosen_again: list[str]
    before: Before
    # Each edit of the text since then.
    typed: list[following.Typing]
    # As it was returned the last time.
    memory: Memory


class Settled(TypedDict):
    settings: Flat
    memory: Memory | None
    notices: list[Notice]


def settle(answer: Answer, request: Unsettled) -> Settled:
    """The settings, migrated, moved with the text, and rid of those that are outdated."""
    reading, changes, typed = answer.reading, request.get("changes", []), request.get("typed", [])
    earlier = request.get("before", Before())
    version, text = request.get("version", VERSION), earlier.get("text", reading.text)
    flat = migrate(version, text, request["settings"])
    settings = Settings.from_flat(migrate(version, text, earlier.get("settings", flat)))
    before = reading.with_settings(settings) if text == reading.text else Reading(text, settings)
    if "formulas" in changes and "formulas" in flat:
        flat = flat | {"formulas": _without_failed_try(before, flat["formulas"])}
    if "formulas" in changes and roles.fitted_formulas(before) == roles.fitted_formulas(
        reading.with_settings(Settings.from_flat(flat))
    ):
        changes = [name for name in changes if name != "formulas"]
    kept, memory, notices = after_changes(flat, changes), request.get("memory", {}), []
    # The page records the reading by itself, so the user is not told when that goes.
    kept |= {name: flat[name] for name in request.get("chosen_again", []) if name in flat}
    dropped = {name: value for name, value in flat.items() if name not in (*kept, "resolved")}
    if "notation" in changes and kept.get("derive"):
        kept["derive"] = _in_new_letters(settings, Settings.from_flat(kept))
    is_read_anew = bool(LAYOUT_NAMES.intersection(changes))
    if NEW_DATA in changes:
        memory = {"waiting": memory["waiting"]} if "waiting" in memory else {}
        _set_waiting(memory, before, dropped)
    elif is_read_anew:
        # A choice that makes the text readable at all outdates nothing.
        if not roles.table_of(before) and "waiting" not in memory:
            kept, dropped = flat, {}
        on_rows = referring(dropped, Refers.ROW)
        _set_waiting(memory, before, {n: v for n, v in dropped.items() if n not in on_rows})
        kept |= on_rows
    elif dropped:
        notices += dropped_notices(roles.AFTER_A_CHOICE, dropped, roles.headings_of(before))
    if NEW_DATA not in changes and (is_read_anew or typed):
        kept |= following.saved_conventions(flat)
        notices += _follow(kept, memory, before, reading, typed)
    if "waiting" in memory:
        notices += _take_up_waiting(kept, memory, reading)
    if changes and "settings" in earlier and NEW_DATA not in changes:
        change, questions = asking_about_bars(earlier["settings"], kept)
        kept = applied(kept, change)
        notices += questions
    # Settings that cannot be are refused here as in any other request.
    settings = Settings.from_flat(kept)
    if NEW_READER in changes or "locale" in changes:
        from bestline.apps.page.respelling import respelled

        kept = respelled(answer.with_settings(settings), kept)
    return {
        "settings": kept,
        "memory": memory if any(memory.values()) else None,
        "notices": notices,
    }


def _without_failed_try(before: Reading, formulas: list[str]) -> list[str]:
    """A formula that is added takes the place of the last, if that has its name and has failed."""
    with suppress(InputError):
        if formulas[1:] and tuple(formulas[:-1]) == before.settings.selection.formulas:
            *_, last = before.computed.values()
            if last.problem and last.definition.name == Definition.of(formulas[-1]).name:
                return [*formulas[:-2], formulas[-1]]
    return formulas


def _in_new_letters(before: Settings, after: Settings) -> list[str | dict[str, str]]:
    from bestline.analysis.typed_quantities import in_notation

    old, new = NOTATIONS[before.notation], NOTATIONS[after.notation]
    return in_notation(after.queries.derive, old, new)


def _follow(
    flat: Flat, memory: Memory, before: Reading, now: Reading, typed: list[following.Typing]
) -> list[Notice]:
    """Move the settings in `flat` with their rows and columns."""
    after = now.with_settings(Settings.from_flat(flat))
    on_rows, lost = following.follow_rows(flat, memory.get("rows", {}), before, after, typed)
    on_columns = (
        following.follow_columns(flat, memory.get("columns", {}), before, after) if typed else {}
    )
    memory["rows"], memory["columns"] = on_rows, on_columns
    flat |= {name: held["value"] for name, held in (on_rows | on_columns).items()}
    message = deferred("That text was deleted, so Bestline removed {choices}.")
    return dropped_notices(message, lost, rows=lost)


def _set_waiting(memory: Memory, before: Reading, dropped: Flat) -> None:
    if before.settings.layout.separator == _FROM_A_WORKBOOK["separator"]:
        dropped = {n: value for n, value in dropped.items() if _FROM_A_WORKBOOK.get(n) != value}
    if "waiting" in memory:
        memory["waiting"]["settings"] |= dropped
    elif dropped:
        memory["waiting"] = following.set_waiting(before, dropped)


def _take_up_waiting(flat: Flat, memory: Memory, reading: Reading) -> list[Notice]:
    """Add to `flat` the choices that pass to the new data, once it can be read."""
    waiting, reading = memory["waiting"], reading.with_settings(Settings.from_flat(flat))
    if (kept := following.passed_on(waiting, reading, flat)) is None:
        return []
    del memory["waiting"]
    flat |= kept | flat
    lost = {name: value for name, value in waiting["settings"].items() if name not in flat}
    # Without headings, only the user can tell whether these are the same columns.
    again = {n: v for n, v in lost.items() if n not in referring(lost, Refers.ROW, Refers.TEXT)}
    may_be_same = again and len(waiting["headings"]) == len(roles.headings_of(reading))
    label = gettext("Keep the choices about columns")
    if placed_by_eye(again):
        label = gettext("Keep these choices")
    offers = [Offer(label, again)] if may_be_same else []
    message = deferred("For this data, Bestline dropped {choices}.")
    return dropped_notices(message, lost, waiting["headings"], waiting["rows"], offers)


# --- Sharing.


class Shared(TypedDict):
    text: str
    settings: Flat
    # What they leave behind, in words.
    behind: str


def share_view(answer: Answer, request: Request) -> Shared:
    """The least text and settings that give the same lines."""
    everything = _shared(answer, request["settings"], "")
    if answer.reading.has_totals:
        return everything
    ignored = {name for each in request["ignored"] for name in each.names}
    flat = {name: value for name, value in request["settings"].items() if name not in ignored}
    try:
        is_too_long = answer.reading.row_count > _MOST_ROWS
        wanted = [] if is_too_long else _inputs(answer)
    except InputError:
        raise InputError(
            gettext(
                "There is no line yet, so Bestline cannot tell which columns are in use. Deal with "
                "the message first, or tick the box to share everything."
            )
        ) from None
    if is_too_long:
        raise InputError(gettext("This is too much for a link. Save it as a file, and send that."))
    part = Part.in_use(answer.reading, flat)
    if not (behind := part.left_behind()):
        return everything
    for text, settings in part.versions(flat):
        with suppress(InputError):
            trimmed = Answer.of(text, Settings.from_flat(settings))
            if _inputs(trimmed) == wanted:
                return _shared(trimmed, settings, behind)
    raise InputError(
        gettext(
            "The columns in use are not read in the same way on their own. Tick the box to share "
            "everything, or paste just those columns."
        )
    )


def _shared(answer: Answer, flat: Flat, behind: str) -> Shared:
    """The work with how it was read, so that it gives the same lines in any locale."""
    settings = {name: value for name, value in flat.items() if name != "resolved"}
    if resolved := answer.reading.resolved:
        settings["resolved"] = resolved
    return {"text": answer.text, "settings": settings, "behind": behind}


def _inputs(answer: Answer) -> list[object]:
    """Everything that the fits are worked out from, and called by."""
    found: list[object] = []
    for points in (line.points for line in answer.lines):
        columns = (points.x, points.y, points.sigma_x, points.sigma_y, points.weights)
        found += [None if column is None else column.in_lowest_terms() for column in columns]
        variables = (points.x_variable, points.y_variable)
        found += [(v.label, v.unit, v.calendar and v.calendar.origin) for v in variables]
        found.append(points.name)
    return found
