"""Change one point in the text, and leave everything else as it was typed."""

from collections.abc import Iterable

from bestline.reading.layout.source import with_plain_line_ends, without_bullets
from bestline.reading.table import Splice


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
