"""Work that is done when it is first asked for, and kept until a setting that it reads changes."""

from collections.abc import Callable
from copy import copy
from operator import attrgetter
from typing import Any, Generic, Protocol, TypeVar

from bestline.language.errors import InputError
from bestline.settings import Settings

T = TypeVar("T")
# By each stage's name: the settings that it read, and its result or its refusal.
Stages = dict[str, tuple[object, Any]]


class Staged(Protocol):
    @property
    def settings(self) -> Settings: ...

    @property
    def stages(self) -> Stages: ...


class Stage(Generic[T]):
    def __init__(self, compute: Callable[[Any], T], groups: tuple[str, ...]) -> None:
        self.compute, self.reads = compute, attrgetter(*groups)

    def __get__(self, owner: Staged | None, _: type) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        return kept(owner, self.compute, self.reads(owner.settings))


def kept(owner: Staged, compute: Callable[[Any], T], read: object) -> T:
    """`compute(owner)`, which is worked out again only if what it has `read` is different."""
    name, stages = compute.__name__, owner.stages
    if name not in stages or stages[name][0] != read:
        stages.pop(name, None)
        try:
            stages[name] = read, compute(owner)
        except InputError as refusal:
            # Finding the fault in a million rows is work too, and every tab would ask again.
            # A copy has no traceback, which would keep the data alive.
            stages[name] = read, copy(refusal)
    result: T | InputError = stages[name][1]
    if isinstance(result, InputError):
        raise copy(result)
    return result


def stage(*groups: str) -> Callable[[Callable[[Any], T]], Stage[T]]:
    """Make a method a kept property. Name each group, or setting, that it depends on."""
    return lambda compute: Stage(compute, groups)
