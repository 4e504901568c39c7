"""What kind of thing a cell holds."""

import re
from functools import lru_cache

from bestline.reading.values.dates import match_moment
from bestline.reading.values.numbers import form_of

_MISSING = re.compile(
    r"[-–—?*._…]*|n[./]?[ad]\.?|<na>|nat|[-+]?nan|(?:np|math)\.nan|null|none|nil|missing"
    r"|[-+−]?(?:inf|infinity|∞)|#[a-z/\d]+[!?]|#n/?[av]|##+|\$\s*-",
    re.IGNORECASE,
)
# Any longer cell is prose, and is not worth keeping in a cache.
_LONGEST_VALUE = 100_000


def is_missing(cell: str) -> bool:
    """Blank, or a mark that stands for no value."""
    return bool(_MISSING.fullmatch(cell))


def is_value(cell: str) -> bool:
    """Laid out as a number, a date or a time."""
    return len(cell) < _LONGEST_VALUE and _is_value(cell)


@lru_cache(maxsize=4096)
def _is_value(cell: str) -> bool:
    return bool(form_of(cell)) or (any(map(str.isdigit, cell)) and bool(match_moment(cell)))


def is_word(cell: str) -> bool:
    """Text such as a name, as opposed to a value, a missing mark or a mistyped number."""
    return not (is_missing(cell) or is_value(cell) or re.match(r"[-+−.,<>~≈#]*\s?\d", cell))
