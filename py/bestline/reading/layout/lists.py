"""Data written as pairs or as lists, the way textbooks and programs write it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from bestline.errors import InputError, quoted
from bestline.reading.layout.headers import axis_named
from bestline.reading.layout.list_body import ListBody, PairBody
from bestline.reading.layout.splitters import Span, trimmed
from bestline.reading.limits import check_columns, check_rows
from bestline.reading.table import Table
from bestline.reading.values.cells import is_missing, is_value
from bestline.reading.values.numbers import form_of

# How much of a long text is looked at to tell whether it has one of these shapes.
_GLANCE = 20_000
_GROUP = re.compile(r"[\[({]([^\[\](){}]++)[\])}]")
_OPENS_LIST = re.compile(r"""[\[({]\s*+(?:["']?\w++["']?\s?[:=]\s?)?["']?[-+−$]?\.?\d""")
_NAME_BEFORE = re.compile(
    r"""([^\W\d][^:=,;\n"'{]*?)["']?\s*(?:\[\d*\])?\s*(?::=|[:=]|<-)\s*[\w.]*[(\[]?\s*$"""
)
_LOOSE_NUMBER = re.compile(r"(?<![\w.,\[])\d++(?:[.,]\d++)*+(?![\w\]]|[.):]\s)")
_KEY = re.compile(r"""\s*["']?([^\W\d]\w*)["']?\s*[:=]""")
_LABEL = re.compile(r"(?:^|(?<=[\s,;]))([^\W\d][^:=,;\n\t]{0,60}?) ?[:=]", re.MULTILINE)
# In the order in which they are tried: the first that divides every list evenly wins.
_DIVIDERS = {"; ": ";", "\t": "\t", ", ": r",\s", " ": r"\s++", ",": ","}


@dataclass(frozen=True)
class _Group:
    name: str
    inside: Span
    whole: Span


def read_brackets(text: str) -> Table | None:
    """(1, 2), (3, 4), or x = [1, 3] and y = [2, 4]."""
    if not _OPENS_LIST.search(text, 0, _GLANCE):
        return None
    groups = [
        _Group(_name_before(text, match.start()), match.span(1), match.span())
        for match in _GROUP.finditer(text)
        if re.search(r"\d", match[1]) and re.search(r"\S[,;\s]|,\S", match[1].strip())
    ]
    if len(groups) == 1 and ";" in text[slice(*groups[0].inside)]:
        return _read_bare_pairs(text, groups[0].inside)
    if not groups or _are_negative_amounts(text, groups):
        return None
    joiner, items = _divide(text, groups)
    if not _are_mostly_values(text, items):
        return None
    as_lists = _are_lists(groups, items)
    if _has_loose_numbers(text, groups, len(items[0]) if as_lists else len(groups)):
        return None
    return _lists(text, groups, items, joiner) if as_lists else _pairs(text, groups, items, joiner)


def read_labelled_lists(text: str) -> Table | None:
    """'x: 1, 2, 3' over 'y: 2, 4, 6', or 'x=1, y=2' on each line."""
    start = re.sub(r"([:=]) *\n", r"\1", text[:_GLANCE])
    lines = [line for line in start.split("\n")[:200] if re.search(r"\d", line)]
    labelled = sum(bool(_LABEL.match(line.lstrip())) for line in lines)
    if 2 * labelled <= len(lines):
        return None
    labels = list(_LABEL.finditer(text))
    groups = []
    for label, limit in zip(labels, [*(m.start() for m in labels[1:]), len(text)], strict=True):
        # The values follow the label on its line, or else on the next.
        first = limit - len(text[label.end() : limit].lstrip())
        content = text[first:limit].partition("\n")[0].rstrip(" ,;.")
        if re.search(r"\d", content):
            span = first, first + len(content)
            groups.append(_Group(label[1].strip(), span, span))
    if len(groups) >= 2 * len({group.name for group in groups}) >= 4:
        return _keyed_points(text, groups)
    groups = [g for g in groups if re.search(r"\d\W.*\d", text[slice(*g.inside)])]
    if len(groups) < 2:
        return None
    joiner, items = _divide(text, groups)
    numeric = [i for i, spans in enumerate(items) if _are_mostly_values(text, [spans])]
    groups, items = [groups[i] for i in numeric], [items[i] for i in numeric]
    if len(groups) < 2 or _has_loose_numbers(text, groups, 2 * len(items[0])):
        return None
    return (_lists if _are_lists(groups, items) else _pairs)(text, groups, items, joiner)


def read_one_line(text: str) -> Table | None:
    """'1,2; 3,4; 5,6' or '1,2 3,4 5,6': as one row it could not be fitted."""
    if len(text) > _GLANCE or "\n" in text.strip():
        return None
    return _read_bare_pairs(text, trimmed(text, 0, len(text)))


def _read_bare_pairs(text: str, extent: Span) -> Table | None:
    divider = ";" if ";" in text[slice(*extent)] else r"(?<!,)\s++"
    spans = [trimmed(text, *span) for span in _split(text, extent, divider)]
    groups = [_Group("", span, span) for span in spans]
    if len(groups) < 3:
        return None
    joiner, items = _divide(text, groups)
    if len(set(map(len, items))) > 1 or len(items[0]) < 2 or not _are_mostly_values(text, items):
        return None
    return _pairs(text, groups, items, joiner)


def _are_negative_amounts(text: str, groups: Sequence[_Group]) -> bool:
    """In a table, (1,200) is an accountant's −1200."""
    forms = [form_of(text[slice(*group.whole)]) for group in groups[:50]]
    in_table = "\t" in text or any(form and form.currency for form in forms)
    grouped = all(form and "point" in form.decimals for form in forms)
    return grouped and (in_table or _has_loose_numbers(text, groups, 1))


def _name_before(text: str, position: int) -> str:
    before = text[max(0, position - 80) : position]
    match = _NAME_BEFORE.search(before) if re.search(r"[:=]|<-", before[-24:]) else None
    return re.sub(r"^(?:const|let|var|val|double|float|int) ", "", match[1]) if match else ""


def _split(text: str, extent: Span, divider: str) -> list[Span]:
    start, end = extent
    content = text[start:end]
    start, end = end - len(content.lstrip()), start + len(content.rstrip(", ;\n"))
    spans = []
    for mark in re.compile(rf'"[^"]*+"|(?P<divider>{divider})').finditer(text, start, end):
        if mark["divider"]:
            spans.append((start, mark.start()))
            start = mark.end()
    spans.append((start, max(start, end)))
    return [(key.end(), b) if (key := _KEY.match(text, a, b)) else (a, b) for a, b in spans]


def _divide(text: str, groups: Sequence[_Group]) -> tuple[str, list[list[Span]]]:
    def merit(joiner: str) -> tuple[bool, int]:
        items = [_split(text, group.inside, _DIVIDERS[joiner]) for group in groups[:50]]
        cells = [text[slice(*trimmed(text, *span))] for spans in items for span in spans[:500]]
        even = len(set(map(len, items))) == 1 and len(items[0]) > 1
        perfect = even and all(is_value(cell) or is_missing(cell) for cell in cells)
        return perfect, 0 if perfect else sum(map(is_value, cells)) + len(cells) * even * 2

    glance = "".join(text[slice(*group.inside)][:_GLANCE] for group in groups[:50])
    present = [joiner for joiner, divider in _DIVIDERS.items() if re.search(divider, glance)]
    joiner = max(present or [","], key=merit)
    return joiner, [_split(text, group.inside, _DIVIDERS[joiner]) for group in groups]


def _are_mostly_values(text: str, items: Sequence[Sequence[Span]]) -> bool:
    cells = [text[slice(*trimmed(text, *span))] for spans in items[:50] for span in spans[:50]]
    return 2 * sum(map(is_value, cells)) > len(cells) > len(items[:50])


def _are_lists(groups: Sequence[_Group], items: Sequence[Sequence[Span]]) -> bool:
    named = {"x", "y"} <= {axis_named(group.name) for group in groups[:50]}
    return named or max(2, len(groups)) < min(map(len, items)) or _is_two_lists(groups, items)


def _is_two_lists(groups: Sequence[_Group], items: Sequence[Sequence[Span]]) -> bool:
    return len(groups) == 2 and max(map(len, items)) > 2


def _has_loose_numbers(text: str, groups: Sequence[_Group], points: int) -> bool:
    """Whether the numbers outside the groups make them a detail of some other table."""
    starts = [0, *(group.whole[1] for group in groups)]
    ends = [*(group.whole[0] for group in groups), len(text)]
    loose = (
        n for gap in zip(starts, ends, strict=True) for n in _LOOSE_NUMBER.finditer(text, *gap)
    )
    return len(list(islice(loose, points))) == points


def _lists(text: str, groups: Sequence[_Group], items: list[list[Span]], joiner: str) -> Table:
    check_columns(len(groups))
    axes = [i for i, group in enumerate(groups) if axis_named(group.name)]
    # Beside x and y, a list of another length is something else, such as a figure's size.
    kept = [i for i in range(len(groups)) if len(axes) < 2 or i in axes or _as_long(items, i, axes)]
    names = tuple(groups[i].name for i in kept)
    return Table(ListBody.of_lists(text, names, [items[i] for i in kept], joiner), names, "Lists")


def _as_long(items: list[list[Span]], index: int, axes: list[int]) -> bool:
    return len(items[index]) == len(items[axes[0]])


def _pairs(text: str, groups: Sequence[_Group], items: list[list[Span]], joiner: str) -> Table:
    check_rows(len(groups))
    width = Counter(map(len, items)).most_common(1)[0][0]
    check_columns(width)
    flaws = {
        row: f"{quoted(text[slice(*groups[row].whole)])} has {len(spans)} values, not {width}"
        for row, spans in enumerate(items)
        if len(spans) != width
    }
    names = sorted(_KEY.findall(text, *groups[0].inside), key=lambda key: axis_named(key) or "z")
    if len(names) == width:
        # Records may give their keys in any order.
        for row, group in enumerate(groups):
            found = dict(zip(_KEY.findall(text, *group.inside), items[row], strict=False))
            if found.keys() == set(names):
                items[row] = [found[name] for name in names]
            else:
                flaws[row] = f"{quoted(text[slice(*group.whole)])} has other keys than the first"
    else:
        names = _names_above(text, groups[0].whole[0], width)
    columns = [[spans[min(c, len(spans) - 1)] for spans in items] for c in range(width)]
    body = PairBody(text, columns, joiner, [group.whole for group in groups])
    return Table(body, tuple(names), "Pairs", flaws=flaws)


def _names_above(text: str, position: int, width: int) -> list[str]:
    """'(time, distance)' in front of the pairs."""
    group = _GROUP.search(text, max(0, position - 200), position)
    names = [name.strip() for name in re.split("[,;]", group[1])] if group else []
    return names if len(names) == width else [""] * width


def _keyed_points(text: str, groups: Sequence[_Group]) -> Table | None:
    columns: dict[str, list[Span]] = {}
    for group in groups:
        columns.setdefault(group.name, []).append(group.inside)
    columns = {name: spans for name, spans in columns.items() if len(spans) > 1}
    cells = [text[slice(*spans[0])] for spans in columns.values()]
    if len(columns) < 2 or not all(map(is_value, cells)):
        return None
    names, spans = tuple(columns), list(columns.values())
    if len(set(map(len, spans))) > 1:
        counts = " and ".join(f"{quoted(name)} {len(s)} times" for name, s in columns.items())
        raise InputError(f"The text gives {counts}. Give every x its y.")
    rows = [
        (text.rfind(names[0], 0, first[0]), last[1])
        for first, last in zip(spans[0], spans[-1], strict=True)
    ]
    return Table(PairBody(text, spans, ", ", rows), names, "Named values")
