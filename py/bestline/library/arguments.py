"""The arguments of `fit` -> a sequence for each role, and the settings."""

from typing import Any

from bestline.errors import InputError
from bestline.library.named import NamedColumns
from bestline.library.options import is_many, read_options
from bestline.library.series import kept
from bestline.reading.values.numbers import form_of
from bestline.settings import WEIGHT_RULES, Settings

_ROLES = ("x", "y", "sigma_x", "sigma_y", "weights", "group")


def sort_arguments(
    xs: Any, ys: Any, data: Any, options: dict[str, Any]
) -> tuple[dict[str, Any], Settings]:
    given = {role: kept(each) for role in _ROLES if (each := options.pop(role, None)) is not None}
    for role in ("sigma_x", "sigma_y"):
        if role in given and _is_one_sigma(given[role]):
            options[f"{role}_value"] = given.pop(role)
    if isinstance(given.get("weights"), str) and given["weights"] in WEIGHT_RULES:
        options["weights"] = given.pop("weights")
    # What formulas call x and y, even where a computed column is fitted in their place.
    own = {}
    for role, first in (("x", kept(xs)), ("y", kept(ys))):
        if first is not None and role in given and not _is_named(given[role]):
            raise InputError(f"{role} is given twice.")
        given.setdefault(role, first)
        source = given[role] if first is None else first
        if is_many(source) and not _is_named(source):
            own[role] = source
    settings = read_options(options)
    columns = NamedColumns(own, data, settings.selection)
    has_names = data is not None or settings.selection.formulas
    if isinstance(given.get("weights"), str) and not has_names:
        rules = ", ".join(map(repr, WEIGHT_RULES))
        raise InputError(f"weights must be a flat sequence of numbers, or one of {rules}.")
    sequences = {role: given[role] for role in _ROLES if role in given}
    for role, each in sequences.items():
        if has_names and isinstance(each, str):
            sequences[role] = columns.find(each, role)
        elif has_names and role == "y" and _is_named(each):
            sequences[role] = {name: columns.find(name, role) for name in each}
    columns.require_all_used()
    return sequences, settings


def _is_one_sigma(given: Any) -> bool:
    """Text is a column's name, unless it is a number or a percentage."""
    return form_of(given) is not None if isinstance(given, str) else not is_many(given)


def _is_named(given: Any) -> bool:
    names = given if isinstance(given, list | tuple) and given else [given]
    return all(isinstance(name, str) for name in names)
