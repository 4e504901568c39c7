"""Data in brackets or on one line: (1, 2), (3, 4), or x = [1, 3] and y = [2, 4]."""

import re
from collections.abc import Sequence

from bestline.reading.layout.code import is_worked_on, refuse_worked_out
from bestline.reading.layout.groups import (
    BRACKETED,
    GLANCE,
    Divided,
    Group,
    gaps,
    has_loose_numbers,
    split,
)
from bestline.reading.layout.lines import is_comment
from bestline.reading.layout.splitters import Span, trimmed
from bestline.reading.table import Table
from bestline.reading.values.numbers import form_of

_OPENS_LIST = re.compile(
    r"""[\[({]\s*+(?:["']?\w++["']?\s?[:=]\s?)?"""
    r"""(?:(?:NULL|None|"[^"]*+"|'[^']*+'), ?)?["']?[-+−$]?\.?\d"""
)
_NAME_BEFORE = re.compile(
    r"""([^\W\d][^:=,;\n"'{]*?)["']?\s*(?:\[\d*\])?\s*(?::=|[:=]|<-)\s*(?:[\w.]*[(\[])*[\w.]*\s*$"""
)
_HOLDS_ROWS = re.compile(r""";|\d\s*\n\s*[-\d]|\d"?: """)
_NUMBER = r"[-+−]?\d[\d.]*+"
_HALF_BRACKETED = re.compile(
    rf"[(\[](?P<opened>{_NUMBER}(?:[,;] ?{_NUMBER})*+)(?![\])\w])"
    rf"|(?P<closed>{_NUMBER}[,;] ?{_NUMBER})(?:[)\]]|(?=[,;]? *[(\[\n]|\s*$))"
)
# A long text is all of one kind, so its first groups show whether it is code.
_GROUPS_CHECKED = 200


def read_brackets(text: str) -> Table | None:
    if not _OPENS_LIST.search(text, 0, GLANCE):
        return None
    groups = [
        Group(_name_before(text, match.start()), match.span(1), match.span())
        for match in BRACKETED.finditer(text)
        if re.search(r"\d", match[1]) and re.search(r"\S[,;|\s]|,\S", match[1].strip())
    ]
    if not groups or _are_negative_amounts(text, groups):
        return None
    if len(groups) <= _GROUPS_CHECKED:
        groups = [group for group in groups if _is_data(text, group)] or groups
    worked = [group for group in groups[:_GROUPS_CHECKED] if is_worked_on(text, group)]
    listed = [group for group in groups if group not in worked] if worked else groups
    is_matrix = len(groups) == 1 and _HOLDS_ROWS.search(text, *groups[0].inside)
    if is_matrix and (matrix := _read_bare_pairs(text, groups[0].inside)):
        refuse_worked_out(text, listed, worked)
        return matrix
    divided = _without_settings(Divided.of(text, listed or groups))
    is_single_list = len(listed) < 2 and any(group.name for group in groups)
    if not divided.mostly_values:
        return None
    points = len(divided.items[0]) if divided.are_lists or is_single_list else len(divided.groups)
    strays = _half_bracketed(divided)
    opened = [stray for stray in strays if stray.whole != stray.inside]
    if has_loose_numbers(text, sorted([*groups, *opened], key=lambda g: g.whole), points):
        return None
    refuse_worked_out(text, listed, worked)
    if divided.are_lists or is_single_list:
        return divided.as_lists()
    if strays:
        divided = Divided.of(text, sorted([*divided.groups, *strays], key=lambda g: g.whole))
    return divided.as_pairs()


def _without_settings(divided: Divided) -> Divided:
    """Beside two named lists, figsize=(8, 5) is no point."""
    lists = [i for i, items in enumerate(divided.items) if len(items) > 2]
    is_code = len(lists) > 1 and all(group.name for group in divided.groups)
    return divided.only(lists) if is_code and 2 * len(lists) >= len(divided.groups) else divided


def _is_data(text: str, group: Group) -> bool:
    """As opposed to a comment, or the arguments of plot(x, y, pch = 19)."""
    start = group.whole[0]
    if is_comment(text[text.rfind("\n", 0, start) + 1 : start + 1]):
        return False
    is_call = text[start] == "(" and text[max(0, start - 2) : start].isalpha()
    return not is_call or bool(group.name) or Divided.of(text, [group]).mostly_values


def read_one_line(text: str) -> Table | None:
    """'1,2; 3,4; 5,6' or '1,2 3,4 5,6': as one row it could not be fitted."""
    if len(text) > GLANCE or "\n" in text.strip():
        return None
    return _read_bare_pairs(text, trimmed(text, 0, len(text)))


def _read_bare_pairs(text: str, extent: Span) -> Table | None:
    content = text[slice(*extent)].strip()
    divider = r";\s*+|\n" if ";" in content or "\n" in content else r"(?<!,)\s++"
    if ": " in content:
        divider = r"[,;]\s++"
    spans = [trimmed(text, *span) for span in split(text, extent, divider)]
    if len(spans) < 3:
        return None
    divided = Divided.of(text, [Group("", span, span) for span in spans])
    lengths = set(map(len, divided.items))
    is_even = len(lengths) == 1 and min(lengths) > 1
    return divided.as_pairs() if is_even and divided.mostly_values else None


def _half_bracketed(divided: Divided) -> list[Group]:
    """Pairs that lack a bracket, among the others or right after them."""
    wide = (gap for gap in gaps(divided.text, divided.groups) if gap[1] - gap[0] > 2)
    found = (match for gap in wide for match in _strays(divided.text, gap))
    return [Group("", m.span(m.lastindex or 0), m.span()) for m in found]


def _strays(text: str, gap: Span) -> list[re.Match[str]]:
    is_prose = re.compile(r"[^\W\d]{4}").search(text, *gap)
    matches = _HALF_BRACKETED.finditer(text, *gap)
    return [match for match in matches if not is_prose or match[0] != match["closed"]]


def _are_negative_amounts(text: str, groups: Sequence[Group]) -> bool:
    """In a table, (1,200) is an accountant's −1200."""
    forms = [form_of(text[slice(*group.whole)]) for group in groups[:50]]
    if not all(form and "point" in form.decimals for form in forms):
        return False
    in_table = "\t" in text or any(form and form.currency for form in forms)
    return in_table or has_loose_numbers(text, groups, 1)


def _name_before(text: str, position: int) -> str:
    before = text[max(0, position - 80) : position]
    match = _NAME_BEFORE.search(before) if re.search(r"[:=]|<-", before[-40:]) else None
    name = match[1].rpartition("(")[2] if match and ")" not in match[1] else match and match[1]
    return re.sub(r"^(?:(?:const|let|var|val|double|float|int)(?:\[\])? )+", "", name or "")
