"""Change one point in the text, and leave everything else as it was typed."""

from collections.abc import Iterable, Sequence

from bestline.errors import InputError, quoted
from bestline.reading.layout.source import with_plain_line_ends, without_bullets
from bestline.reading.table import Splice, Table
from bestline.reading.values.cells import is_value


def checked_cell(typed: str, name: str) -> str:
    cell = " ".join(typed.split())
    if not cell:
        raise InputError(f"Type a value for {name}.")
    if not is_value(cell):
        raise InputError(f"{name}: {quoted(cell)} is not a number or a date.")
    return cell


def spliced(text: str, splices: Iterable[Splice]) -> str:
    text = without_bullets(with_plain_line_ends(text))
    for start, end, replacement in sorted(splices, reverse=True):
        text = text[:start] + replacement + text[end:]
    return text


def with_first_point(text: str, x: str, y: str) -> str:
    """Start a table under whatever is there: nothing, a title or a header."""
    text = with_plain_line_ends(text).rstrip()
    last = text.rpartition("\n")[2]
    separator = next((s for s in "\t;," if s in last and s not in x + y), "\t")
    return f"{text}\n{x}{separator}{y}\n".lstrip("\n")


def follow_rows(before: Table, after: Table, numbers: Sequence[int]) -> list[int]:
    """Where the rows with these numbers went when the text was edited. Both count from 1."""

    def content(table: Table, row: int) -> list[str]:
        return [table.body.cell(row, column) for column in range(min(len(table.headings), 8))]

    old, new = len(before.body), len(after.body)
    shared = min(old, new)
    head = next((i for i in range(shared) if content(before, i) != content(after, i)), shared)
    differing = (
        i
        for i in range(shared - head)
        if content(before, old - 1 - i) != content(after, new - 1 - i)
    )
    tail = next(differing, shared - head)
    # One row retyped in place is still that row. Among more changes, only its content tells.
    retyped = old == new and old - head - tail == 1
    changed = {tuple(content(after, row)): row + 1 for row in range(head, new - tail)}

    def moved(number: int) -> int | None:
        if number <= head or retyped:
            return number
        if number > old - tail:
            return number + new - old
        return changed.get(tuple(content(before, number - 1)))

    return sorted(set(filter(None, (moved(number) for number in numbers if 1 <= number <= old))))
