"""Hold a value from JSON to a field's annotation: a plain type, a union, a tuple or a record."""

from contextlib import suppress
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin


def conform(kind: Any, value: object) -> Any:
    """Lists become tuples and objects become frozen dataclasses. A misfit raises TypeError."""
    for alternative in _alternatives(kind):
        with suppress(TypeError):
            return _conform_to_one(alternative, value)
    raise TypeError(value)


def item_kind(kind: Any) -> Any:
    """The kind of each item, if the annotation allows a tuple, and otherwise None."""
    tuples = (each for each in _alternatives(kind) if get_origin(each) is tuple)
    return next((get_args(each)[0] for each in tuples), None)


def _alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if isinstance(kind, UnionType) else (kind,)


def _conform_to_one(kind: Any, value: object) -> Any:
    # Not isinstance, which takes True for the number 1.
    if type(value) is kind:
        return value
    if get_origin(kind) is tuple and isinstance(value, list | tuple):
        return tuple(conform(item_kind(kind), item) for item in value)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        kinds = {field.name: field.type for field in fields(kind)}
        if value.keys() <= kinds.keys():
            return kind(**{name: conform(kinds[name], part) for name, part in value.items()})
    raise TypeError(value)
