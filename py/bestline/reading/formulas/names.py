"""The column that a name in a formula stands for."""

import re
from collections.abc import Sequence

from bestline.errors import InputError, quoted
from bestline.expressions.parsing import Scope
from bestline.reading.formulas.definition import CONSTANT_NAMES

_MOST_LISTED = 12
# A heading that can be typed without square brackets: it holds no sign, unless in its unit.
_PHRASE = re.compile(r"(?:[^\W\d]|\[\w+\])[\w .'′]*(?:(?<= )\([^()]+\))?")


def key_of(column: int) -> str:
    """What a column is called inside a formula's tree."""
    return f"#{column}"


def column_of(key: str) -> int:
    return int(key.removeprefix("#"))


def as_typed(name: str) -> str:
    """How to write a column's name in a formula."""
    return name if re.fullmatch(r"[^\W\d]\w*|\[\w+\]", name) else f"[{name}]"


def column_scope(titles: Sequence[str], names: Sequence[str]) -> Scope:
    """Each column answers to its title, and to its name, which is the title without the unit."""

    def find(typed: str) -> str | None:
        bare = " ".join(typed[1:-1].split()) if typed.startswith("[") else typed
        for wanted in dict.fromkeys((typed, bare)):
            if found := _matches(wanted, titles) or _matches(wanted, names):
                return key_of(_only(wanted, found, titles))
        if typed in CONSTANT_NAMES:
            return CONSTANT_NAMES[typed]
        # The case of a letter or two tells quantities apart: t is a time, and T a period.
        for known in (titles, names) if len(bare) > 2 else ():
            if found := _matches(bare.casefold(), [each.casefold() for each in known]):
                return key_of(_only(bare, found, titles))
        is_position = re.fullmatch(r"[0-9]{1,4}", bare) and 1 <= int(bare) <= len(titles)
        return key_of(int(bare) - 1) if is_position else None

    def unknown(typed: str) -> str:
        listed = ", ".join(map(as_typed, names[:_MOST_LISTED]))
        is_product = len(typed) > 1 and set(typed) <= set(names)
        hint = (
            f"For a product, write {'*'.join(typed)}."
            if is_product
            else f"The columns are {listed}."
        )
        return f"there is no column called {quoted(typed)}. {hint}"

    return Scope(find, {each for each in (*titles, *names) if _PHRASE.fullmatch(each)}, unknown)


def _matches(wanted: str, known: Sequence[str]) -> list[int]:
    return [column for column, each in enumerate(known) if each == wanted]


def _only(name: str, found: list[int], titles: Sequence[str]) -> int:
    if len(found) == 1:
        return found[0]
    first, second = (
        f"[{titles[column] if titles.count(titles[column]) == 1 else column + 1}]"
        for column in found[:2]
    )
    raise InputError(f"more than one column is called {quoted(name)}. Write {first} or {second}.")
