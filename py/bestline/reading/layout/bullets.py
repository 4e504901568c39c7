"""The bullets of a pasted list, and whether the dash of '- 10' is one or a minus sign."""

import re
from itertools import dropwhile

from bestline.language.messages import gettext
from bestline.reading.decisions import Candidate

BULLETS, SIGNS = "bullets", "signs"

# '1.' is a bullet only before a frame or a pair: elsewhere it may be a number, or a date's day.
_BULLET = re.compile(
    r"^ *(?:[-*•] (?=\S)|\d+\)(?= .*\d\D+\d)|\d+\.(?= +\|| [-$\d.]+ ?[a-z%]{0,2}, +[-$]?\d))",
    re.MULTILINE,
)
_DASHED_NUMBER = re.compile(r"^ *- [$£€]?(\d*[.,]?\d+)", re.MULTILINE)
# It begins with a number and has another, as notes, totals and half-typed lines do not.
_PAIR = re.compile(r" *[-+−$£€(]*\.?\d[^\s,;|]*+[\s,;|]\D*\d")
_SECOND_SIGN = re.compile(r" *- [-+−]\.?\d")
_LATER_SIGN = re.compile(r"[\t;,] *- \d")


def bullet_readings(text: str) -> list[str]:
    """What the marks that begin its lines can be, the likelier first. Empty if it is no list."""
    lines = filter(re.compile(r"\d").search, text[:2_000].split("\n"))
    below_titles = dropwhile(lambda s: re.search(r"[^\W\d]", s) and not _BULLET.match(s), lines)
    rows = [line for line in below_titles if _BULLET.match(line) or _PAIR.match(line)]
    items = list(filter(_BULLET.match, rows))
    plain = [row for row in rows if not _BULLET.match(row)]
    if len(items) < 2 or items[0] not in rows[:2]:
        return []
    dashed = list(filter(_DASHED_NUMBER.match, items))
    if len(dashed) < 2 or any(map(_SECOND_SIGN.match, items)):
        # A few numbered notes above a table are no list of points.
        return [BULLETS] if len(items) > len(plain) or "•" in items[0] else []
    are_notes = not any(_PAIR.match(row.lstrip(" -")) for row in dashed)
    if plain and (are_notes or _is_empty_cell(dashed[0], plain[0])):
        return []
    sizes = [float(size.replace(",", ".")) for size in _DASHED_NUMBER.findall("\n".join(dashed))]
    # A list may be continued by hand. Negative numbers instead shrink towards the unsigned rows.
    is_list = rows[: len(items)] == items and not (plain and sizes[0] > sizes[-1])
    are_signs = not is_list or any(map(_LATER_SIGN.search, dashed))
    return [SIGNS, BULLETS] if are_signs else [BULLETS, SIGNS]


def _is_empty_cell(dashed: str, full: str) -> bool:
    """Whether the dash stands where the full row has a number, with only spaces between cells."""
    return len(dashed.split()) == len(full.split()) and not re.search(r"[\t;,]", full)


def read_bullets(text: str, reading: str | None) -> str:
    """The text with its bullets blanked, or its dashes as true minus signs. Nothing in it moves."""
    if reading == SIGNS:
        return _DASHED_NUMBER.sub(lambda found: found[0].replace("-", "−"), text)
    return _BULLET.sub(lambda bullet: " " * len(bullet[0]), text) if reading else text


def dash_candidate(reading: str) -> Candidate:
    if reading == SIGNS:
        phrase = gettext("The dashes that begin the rows are read as minus signs")
        return Candidate({"dashes": SIGNS}, gettext("They are minus signs"), phrase)
    phrase = gettext("The dashes that begin the rows are read as the bullets of a list")
    return Candidate({"dashes": BULLETS}, gettext("They are bullets"), phrase)
