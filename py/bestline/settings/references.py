"""The columns and rows that settings point at."""

from collections.abc import Callable, Mapping
from typing import Any

from bestline.settings.declaration import Refers
from bestline.settings.groups import SETTINGS
from bestline.settings.selection import ROW_NUMBER, ColumnRef

Flat = dict[str, Any]


def referring(flat: Mapping[str, Any], *targets: Refers) -> Flat:
    """The settings in use that refer to any of these."""
    return {
        name: value
        for name, value in flat.items()
        if name in SETTINGS and SETTINGS[name].refers in targets and value not in (None, "", [])
    }


def with_columns(name: str, value: Any, move: Callable[[ColumnRef], ColumnRef]) -> Any:
    """A setting's value with each of its columns moved. A record holds its own in `column`.

    >>> with_columns("weights", 2, lambda column: column + 1), with_columns("weights", "1/x", int)
    (3, '1/x')
    """
    if isinstance(value, list | tuple):
        return [with_columns(name, item, move) for item in value]
    if isinstance(value, dict):
        return value | {"column": move(value["column"])}
    if value in SETTINGS[name].keywords or (name == "x" and value in (ROW_NUMBER, "row")):
        return value
    return move(value)


def columns_in(name: str, value: Any) -> list[ColumnRef]:
    found: list[ColumnRef] = []

    def note(column: ColumnRef) -> ColumnRef:
        found.append(column)
        return column

    with_columns(name, value, note)
    return found
