"""What each pasted column of unknowns holds: names, readings, dilutions or something else."""

import re
from collections.abc import Sequence

from bestline.reading.unknowns import DILUTION
from bestline.reading.values.cells import is_missing
from bestline.reading.values.numbers import form_of
from bestline.reading.values.order import rough_values

NAME, READINGS, FACTOR, UNUSED = "name", "readings", "dilution", "unused"
_HEADINGS = {
    FACTOR: r"dilu|verd[üu]nn|factor|faktor|^d\.? ?f\.?$|^dil\b",
    UNUSED: r"\b(?:mean|average|avg|mittelwert|moyenne|sd|std|stdev|sem|cv|rsd|notes?|comments?)\b",
    NAME: r"^(?:(?:sample|unknown|probe)s?[ _]?)?(?:name|id|label|no\.?|nr\.?|#|well|tube)?$",
}
_NO_READING = (
    r"blank|background|leerwert|vol(?:ume|umen)?\b|weight|mass|time|temp|conc|date|vial|well|plate"
    r"|position|batch|\bph\b"
)
_REPLICATE = r"(?:rep\w*|read\w*|trial|run|inj\w*)?\W*\d+|[a-z]"
_READING = r"abs|\bod|\ba\d{3}|read|rep|signal|area|response|intensity|counts"

Cells = Sequence[str]


def is_numeric(cell: str) -> bool:
    return bool(form_of(cell) or (cell and all(map(form_of, cell.split()))))


def named_role(heading: str) -> str | None:
    matching = (role for role, words in _HEADINGS.items() if re.search(words, heading.lower()))
    return next(matching, None) if heading else None


def roles_of(columns: Sequence[Cells], headings: Cells, y_names: Cells) -> list[str]:
    """`y_names` are what the standards' readings are called, the likeliest first."""
    roles = [
        named_role(heading) or _role_by_content(cells, is_first=index == 0)
        for index, (cells, heading) in enumerate(
            zip(columns, [*headings, *[""] * len(columns)], strict=False)
        )
    ]
    if READINGS not in roles and UNUSED in roles:
        roles[roles.index(UNUSED)] = READINGS
    numeric = [index for index, role in enumerate(roles) if role == READINGS]
    if len(numeric) > 1 and len(headings) >= len(roles):
        wanted = _readings_among({index: headings[index].lower() for index in numeric}, y_names)
        for index in set(numeric) - set(wanted):
            roles[index] = NAME if index == 0 and NAME not in roles else UNUSED
        numeric = wanted
    # Whole numbers that are unlike the readings beside them number the rows, or are dilutions.
    for role, index, other in ((NAME, 0, 1), (FACTOR, -1, 0)):
        if role not in roles and len(numeric) > 1:
            is_in_place = not headings if role == FACTOR else numeric[0] == 0
            if is_in_place and _stands_apart(columns[numeric[index]], columns[numeric[other]]):
                roles[numeric.pop(index)] = role
    return roles


def _readings_among(headings: dict[int, str], y_names: Cells) -> list[int]:
    """Columns of numbers are replicates only if their headings do not say otherwise."""
    names = [re.escape(name.lower()) for name in y_names]
    possible = {
        index: heading
        for index, heading in headings.items()
        if re.escape(heading) in names or not re.search(_NO_READING, heading)
    } or headings
    numbered = [index for index, heading in possible.items() if re.fullmatch(_REPLICATE, heading)]
    for words in (*(rf"^{name}(?![^\W\d_])" for name in names), _READING):
        if found := [index for index, heading in possible.items() if re.search(words, heading)]:
            return sorted({*found, *numbered}) if len(numbered) > 1 else found
    return list(possible)


def _role_by_content(cells: Cells, is_first: bool) -> str:
    filled = [cell for cell in cells if cell and not is_missing(cell)]
    if not filled:
        return UNUSED
    if not is_first and any(DILUTION.fullmatch(cell) for cell in filled):
        return FACTOR
    if 2 * sum(map(is_numeric, filled)) >= len(filled) + is_first:
        return READINGS
    return NAME if is_first else UNUSED


def _stands_apart(cells: Cells, readings: Cells) -> bool:
    pairs = [(a, b) for a, b in zip(cells, readings, strict=True) if form_of(a) and form_of(b)]
    if not pairs or not all(cell.isdecimal() and cell != "0" for cell, _ in pairs):
        return False
    values = [sorted(map(abs, rough_values(pair))) for pair in pairs]
    return 2 * sum(len(pair) == 2 and pair[1] > 1.5 * pair[0] for pair in values) > len(pairs)
