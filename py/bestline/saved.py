"""Bring work that an earlier release saved up to the present format. See docs/saved-work.md."""

from collections.abc import Callable, Mapping
from typing import Any

from bestline.errors import InputError

Flat = dict[str, Any]

# static/js/saved-format.js writes this number.
VERSION = 2


def migrate(version: int, text: str, settings: Mapping[str, Any]) -> Flat:
    """The settings that mean today what `settings` meant for `text` in that version.

    The settings are unchecked, as they were saved.
    """
    if version > VERSION:
        raise InputError("This work was saved by a newer Bestline. Update Bestline to open it.")
    migrated = dict(settings)
    for earlier in range(version, VERSION):
        migrated = _STEPS[earlier](text, migrated)
    return migrated


def _from_version_1(text: str, settings: Flat) -> Flat:
    """Version 2 has every setting of version 1, with the same meaning."""
    return settings


# Each step leads from its version to the next.
_STEPS: dict[int, Callable[[str, Flat], Flat]] = {1: _from_version_1}
