"""What new data, a choice or a swap does to the other settings. All of it is as declared."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bestline.settings.declaration import Refers, Setting
from bestline.settings.groups import SETTINGS

# The one change that is not the choice of a setting.
NEW_DATA = "new-data"

_PARTS_OF_THE_DATA = (Refers.TEXT, Refers.HEADINGS, Refers.COLUMN, Refers.ROW, Refers.X, Refers.Y)


def after_changes(flat: Mapping[str, Any], changes: Sequence[str]) -> dict[str, Any]:
    """The settings that outlast `changes`: NEW_DATA or names, oldest first.

    A change spares whatever was chosen after it.

    >>> after_changes({"x": 2, "y": 3, "method": "deming"}, [NEW_DATA, "y"])
    {'y': 3, 'method': 'deming'}
    """
    kept = dict(flat)
    for index, change in enumerate(changes):
        for name in _outdated(kept, change).difference(changes[index:]):
            kept.pop(name, None)
    return kept


def swapped(
    flat: Mapping[str, Any], inverse: Callable[[str], str | None]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The settings that change when x and y trade places, and those that lose their meaning."""
    change, dropped = {}, {}
    for name, declared in SETTINGS.items():
        if isinstance(declared.swap, str):
            change[name] = flat.get(declared.swap)
        elif (value := flat.get(name)) is not None:
            if declared.is_ratio:
                change[name] = inverse(value)
            elif declared.swap:
                change[name] = declared.swap(value)
            elif declared.refers in (Refers.X, Refers.Y):
                change[name] = None
            if change.get(name, value) is None:
                dropped[name] = value
    return change, dropped


def _outdated(flat: Mapping[str, Any], change: str) -> set[str]:
    present = flat.keys() & SETTINGS.keys()
    gone = {name for name in present if _is_outdated(SETTINGS[name], flat[name], change)}
    left = flat.keys() - gone
    orphans = {
        name
        for name, each in SETTINGS.items()
        if gone.intersection(each.needs) and left.isdisjoint(each.needs)
    }
    return gone | orphans


def _is_outdated(declared: Setting, value: object, change: str) -> bool:
    if change in declared.dropped_by:
        return True
    if declared.lasting or value in (*declared.keywords, list(declared.keywords)):
        return False
    if change == NEW_DATA:
        return declared.refers in _PARTS_OF_THE_DATA
    return change in SETTINGS and declared.refers in SETTINGS[change].moves
