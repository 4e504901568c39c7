"""Data that is not in rows: groups of items, each a list or a point, and those after labels."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from bestline.formulas.unit_names import split_heading
from bestline.language.messages import gettext, ngettext, quoted
from bestline.reading.headings import axis_named, axis_of, names_both_axes
from bestline.reading.layout.bodies import ListBody, PairBody, Placed, check_lengths, joined_by_name
from bestline.reading.layout.splitters import Span, cell_at, trimmed
from bestline.reading.limits import check_columns, check_rows
from bestline.reading.shapes import Shaped
from bestline.reading.table import Table
from bestline.reading.values.cells import direction_of, is_missing, is_value, is_word, rough_values
from bestline.reading.values.numbers import form_of

# How much of a long text is looked at to tell whether it has one of these shapes.
GLANCE = 20_000
_BRACKETED = re.compile(r"[\[({]([^\[\](){}]++)[\])}]")
_LOOSE_NUMBER = re.compile(r"(?<![\w.,\[])\d++(?:[.,]\d++)*+(?![\w\]]|[.):]\s)")
_DIGIT = re.compile(r"\d")
_KEY = re.compile(r"""\s*["']?([^\W\d]\w*)["']?\s*[:=]""")
# In the order in which they are tried: the first that divides every list evenly wins.
_DIVIDERS = {
    "; ": r";|(?<![;\s]) *\n(?!\s*;)",
    "\t": r"[\t\n]",
    "|": r"\|",
    ", ": r",\s+and\b|,\s| and |(?<![,\s]) *\n(?!\s*,)",
    ": ": r":\s",
    " ": r"\s++",
    ",": r",|(?<![,\s]) *\n(?!\s*,)",
}


class Group(NamedTuple):
    """One list or one point: its name, if any, and its span without and with its brackets."""

    name: str
    inside: Span
    whole: Span


@dataclass(frozen=True)
class Divided:
    """Groups, each divided into its items."""

    text: str
    groups: Sequence[Group]
    joiner: str
    # Long lists are slow to divide, so what is found is kept.
    _known: dict[tuple[Span, str], list[Span]] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, text: str, groups: Sequence[Group]) -> "Divided":
        """The groups, under the divider that gives the most even lists of values."""
        trial = cls(text, groups, "")

        @cache
        def merit(joiner: str) -> tuple[bool, int]:
            items = replace(trial, joiner=joiner).first_items
            cells = [cell_at(text, span) for spans in items for span in spans[:500]]
            even = len(set(map(len, items))) == 1 and len(items[0]) > 1 and all(cells[::2])
            perfect = even and all(is_value(cell) or is_missing(cell) for cell in cells)
            values = sum(map(is_value, cells))
            return perfect, 0 if perfect else values * (1 + even) - sum(map(is_word, cells))

        glance = "".join(text[slice(*group.inside)][:GLANCE] for group in groups[:50])
        unkeyed = _KEY.sub("", glance)
        present = [joiner for joiner in _DIVIDERS if joiner.strip(" ") in unkeyed]
        joiner = next((each for each in present if merit(each)[0]), None) or max(present, key=merit)
        return replace(trial, joiner=joiner)

    def only(self, indices: Sequence[int]) -> "Divided":
        return replace(self, groups=[self.groups[i] for i in indices])

    def items(self, group: Group) -> list[Span]:
        if (key := (group.inside, self.joiner)) not in self._known:
            self._known[key] = _split(self.text, group.inside, _DIVIDERS[self.joiner])
        return self._known[key]

    @property
    def first_items(self) -> list[list[Span]]:
        return list(map(self.items, self.groups[:50]))

    @cached_property
    def _insides(self) -> Shaped:
        """Groups of one shape divide at the same places, so only one of each is divided."""
        return Shaped.of_spans(self.text, [group.inside for group in self.groups])

    @cached_property
    def lengths(self) -> list[int]:
        """How many items the groups of each shape have."""
        return [len(self.items(self.groups[row])) for row in self._insides.examples]

    @property
    def mostly_values(self) -> bool:
        text, lists = self.text, self.first_items
        cells = [cell_at(text, span) for spans in lists for span in spans[:50]]
        return 2 * sum(map(is_value, cells)) > len(cells) > len(lists)

    @property
    def are_lists(self) -> bool:
        """Whether each group is a column, and not a point."""
        count, lengths = len(self.groups), self.lengths
        named = names_both_axes(group.name for group in self.groups[:50])
        if not named and _KEY.match(self.text, *self.groups[0].inside):
            return False
        return named or max(2, count) < min(lengths) or count == 2 < max(lengths)

    def as_lists(self) -> Table:
        check_columns(len(self.groups))
        items = list(map(self.items, self.groups))
        names, lists = joined_by_name(self.text, [g.name for g in self.groups], items)
        axes = [i for i, name in enumerate(names) if axis_of(name)]
        # Beside x and y, a list of another length is something else, such as a figure's size.
        kept = [
            i
            for i, spans in enumerate(lists)
            if len(axes) < 2 or i in axes or len(spans) == len(lists[axes[0]])
        ]
        headings = tuple(names[i] for i in kept)
        lists = [lists[i] for i in kept]
        check_lengths(self.text, headings, lists)
        body = ListBody(self.text, lists, self.joiner)
        return Table(body, headings, gettext("Lists"), notes=self._notes())

    def as_pairs(self) -> Table:
        text, groups, insides = self.text, self.groups, self._insides
        check_rows(len(groups))
        width = Counter(insides.spread(self.lengths)).most_common(1)[0][0]
        check_columns(width)
        keys = sorted(_KEY.findall(text, *groups[0].inside), key=lambda k: axis_named(k) or "z")
        keys = keys if len(keys) == width else []
        if _DIGIT.search("".join(keys)):
            # A shape does not tell x1 from x2.
            insides = insides.apart()
        places = [self._places(groups[row], keys, width) for row in insides.examples]
        flaws = {
            row: self._flaw(groups[row], keys, width)
            for row in insides.where([self._flaw(groups[i], keys, width) for i in insides.examples])
        }
        starts = [group.inside[0] for group in groups]
        columns = [Placed(starts, insides, column) for column in zip(*places, strict=True)]
        body = PairBody(text, columns, self.joiner, [group.whole for group in groups])
        names = tuple(keys or self._names_above(width))
        return Table(body, names, gettext("Pairs"), flaws=flaws, notes=self._notes())

    def _by_key(self, group: Group) -> dict[str, Span]:
        return dict(zip(_KEY.findall(self.text, *group.inside), self.items(group), strict=False))

    def _places(self, group: Group, keys: Sequence[str], width: int) -> list[Span]:
        """The spans of a point's values, from its start, in the order of the keys."""
        items, start = self.items(group), group.inside[0]
        if keys and (found := self._by_key(group)).keys() == set(keys):
            items = [found[key] for key in keys]
        return [(a - start, b - start) for a, b in [*items, *items[-1:] * width][:width]]

    def _flaw(self, group: Group, keys: Sequence[str], width: int) -> str:
        point = self.text[slice(*group.whole)]
        if keys and self._by_key(group).keys() != set(keys):
            return gettext("{point} has other keys than the first", point=quoted(point))
        if (count := len(self.items(group))) == width:
            return ""
        return ngettext(
            "{point} has {count} value, not {width}",
            "{point} has {count} values, not {width}",
            count,
            point=quoted(point),
            width=width,
        )

    def _names_above(self, width: int) -> list[str]:
        """The names in a '(time, distance)' in front of the pairs, or else blanks."""
        position = self.groups[0].whole[0]
        group = _BRACKETED.search(self.text, max(0, position - 200), position)
        names = [name.strip(" \"'") for name in re.split("[,;]", group[1])] if group else []
        return names if len(names) == width else [""] * width

    def _notes(self) -> list[str]:
        start, end = self.groups[0].whole[0], self.groups[-1].whole[1]
        return f"{self.text[:start][-GLANCE:]}\n{self.text[end:][:GLANCE]}".split("\n")


def _split(text: str, extent: Span, divider: str) -> list[Span]:
    start, end = extent
    content = text[start:end]
    start, end = end - len(content.lstrip()), start + len(content.rstrip(", ;\n"))
    spans = []
    # Digits are passed over in one step, and no divider is looked for inside quotes.
    marks = re.compile(rf'[\d.]*+(?:"[^"]*+"|({divider}))|[\d.]++')
    for mark in marks.finditer(text, start, end):
        if mark.lastindex:
            spans.append((start, mark.start(1)))
            start = mark.end()
    spans.append((start, max(start, end)))
    if ":" not in content and "=" not in content:
        return spans
    return [(key.end(), b) if (key := _KEY.match(text, a, b)) else (a, b) for a, b in spans]


def gaps(text: str, groups: Sequence[Group]) -> list[Span]:
    """The spans between the groups that hold a digit, and the span after the last."""
    found, start = [], 0
    for _, _, (end, next_start) in groups:
        if _DIGIT.search(text, start, end):
            found.append((start, end))
        start = next_start
    return [*found, (start, len(text))]


def has_loose_numbers(text: str, groups: Sequence[Group], count: int) -> bool:
    """Whether so many numbers lie outside the groups, which are then some other table's detail."""
    loose = (n for gap in gaps(text, groups) for n in _LOOSE_NUMBER.finditer(text, *gap))
    return len(list(islice(loose, count))) == count


def read_one_line(text: str) -> Table | None:
    """Pairs on one line, as in '1,2; 3,4; 5,6', which as one row could not be fitted."""
    if len(text) > GLANCE or "\n" in text.strip():
        return None
    return read_bare_pairs(text, trimmed(text, 0, len(text)))


def read_bare_pairs(text: str, extent: Span) -> Table | None:
    content = text[slice(*extent)].strip()
    divider = r";\s*+|\n" if ";" in content or "\n" in content else r"(?<!,)\s++"
    if ": " in content:
        divider = r"[,;]\s++"
    spans = [trimmed(text, *span) for span in _split(text, extent, divider)]
    if len(spans) < 3:
        return None
    divided = Divided.of(text, [Group("", span, span) for span in spans])
    lengths = set(divided.lengths)
    is_even = len(lengths) == 1 and min(lengths) > 1
    return divided.as_pairs() if is_even and divided.mostly_values else None


def read_cell_per_line(text: str, is_told: bool = False) -> Table | None:
    """A table copied from a PDF: its headings, then each row's cells, all on lines of their own."""
    if len(text) > GLANCE:
        return None
    spans = [line.span() for line in re.finditer(r"\S(?:.*\S)?", text)]
    cells = [text[slice(*span)] for span in spans]
    names = tuple(takewhile(is_word, cells))
    width, values = len(names), cells[len(names) :]
    if width < 2 or len(values) % width or len(values) < 3 * width or not all(map(form_of, values)):
        return None
    # A title over one column of numbers looks the same, so ask for signs of a table.
    x = rough_values(values[::width])
    even = len({b - a for a, b in pairwise(x)}) == 1
    has_units = all(split_heading(name)[1] for name in names)
    has_signs = (even or has_units) and direction_of(values[::width]) and not direction_of(values)
    if not (is_told or has_signs):
        return None
    columns = [spans[width + column :: width] for column in range(width)]
    rows = [(first[0], last[1]) for first, last in zip(columns[0], columns[-1], strict=True)]
    return Table(PairBody(text, columns, "\n", rows), names, gettext("One cell on each line"))


# --- Lists after labels.

# A name before ':' or '=', or alone on its line.
_LABEL = re.compile(
    r"(?:^|(?<=[\s,;]))([^\W\d](?:(?!  )[^:=,;\n\t]){0,60}?) *(?:(?<!\d):|:(?!\d)|=)"
    r"|^(?:> )?([^\W\d][^:=,;\n\t]{0,60})$",
    re.MULTILINE,
)
# What MATLAB and R print where a list wraps.
_WRAP_MARK = re.compile(r"^ *(?:Columns? \d+(?: (?:through|and) \d+)?:? *$|\[\d+\])", re.MULTILINE)
_STARTS_WITH_VALUE = re.compile(r"\s*(?:[-+−$£€]*\.?\d|NaN?\b)", re.IGNORECASE)


def read_labelled_lists(text: str) -> Table | None:
    """The table of a text such as 'x: 1, 2, 3' over 'y: 4, 5, 6', or None for another."""
    marks_wraps = bool(_WRAP_MARK.search(text, 0, GLANCE))
    glance = _without_wrap_marks(text[:GLANCE])
    # A long table is turned down by its start, unless that is one long list.
    if not _holds_lists(glance, _labelled_groups(glance, marks_wraps)):
        return None
    text = _without_wrap_marks(text)
    groups = _labelled_groups(text, marks_wraps)
    names_repeat = len(groups) >= 2 * len({group.name for group in groups}) >= 4
    if names_repeat and (table := _keyed_points(text, groups)):
        return table
    groups = [g for g in groups if re.search(r"(?s)\d\W.*\d", text[slice(*g.inside)])]
    if len(groups) < 2:
        return None
    divided = Divided.of(text, groups)
    divided = divided.only([i for i in range(len(groups)) if divided.only([i]).mostly_values])
    if len(divided.groups) < 2:
        return None
    if has_loose_numbers(text, divided.groups, 2 * len(divided.first_items[0])):
        return None
    return divided.as_lists() if divided.are_lists else divided.as_pairs()


def _without_wrap_marks(text: str) -> str:
    return _WRAP_MARK.sub(lambda mark: " " * len(mark[0]), text)


def _holds_lists(text: str, groups: Sequence[Group]) -> bool:
    inside = sum(len(re.findall(r"\d+", text[slice(*group.inside)])) for group in groups)
    return inside > 0 and 2 * inside > len(re.findall(r"\d+", text))


def _labelled_groups(text: str, marks_wraps: bool) -> list[Group]:
    labels = [label for label in _LABEL.finditer(text) if not _is_datum(label[2])]
    limits = [*(label.start() for label in labels[1:]), len(text)]
    groups = []
    for label, limit in zip(labels, limits, strict=False):
        name = (label[1] or label[2]).strip()
        span = _values_after(text, label.end(), limit, marks_wraps or bool(axis_of(name)))
        if re.search(r"\d", text[slice(*span)]):
            groups.append(Group(name, span, span))
    return groups


def _is_datum(line: str | None) -> bool:
    """Whether a line by itself is a missing mark or a labelled row, and so is no label."""
    return line is not None and (
        is_missing(line.strip()) or bool(re.search(r"\s[-\d.]+\s+\S*\d", line))
    )


def _values_after(text: str, start: int, limit: int, may_wrap: bool) -> Span:
    """The span of a label's values, which start on its line or the next, and may wrap."""
    content = text[start:limit]
    first = limit - len(content.lstrip())
    line, *more = text[first:limit].split("\n")
    count = next(
        (i for i, m in enumerate(more) if m.strip() and not _STARTS_WITH_VALUE.match(m)), None
    )
    lines = [line, *more[:count]]
    filled = [line.strip() for line in lines if line.strip()]
    beside_label = "\n" not in text[start:first]
    # '5 121' is more likely a point than a number with its thousands set apart.
    is_column = all(
        (is_value(line) and not re.search(r"\d \d", line)) or is_missing(line)
        for line in filled[:50]
    )
    if len(filled) > 1 and beside_label and len(re.findall(r"\d+", line)) < 3 and "," not in line:
        lines = [line]
    elif len(filled) > 1 and not beside_label:
        # Under a title, rows of several numbers are a table, unless they show that they wrap.
        wraps = may_wrap or filled[0].endswith(",") or (is_column and "," not in filled[0])
        if not wraps:
            return first, first
    return first, first + len("\n".join(lines).rstrip(" \n,;."))


def _keyed_points(text: str, groups: Sequence[Group]) -> Table | None:
    columns: dict[str, list[Span]] = {}
    for group in groups:
        columns.setdefault(group.name, []).append(group.inside)
    columns = {name: spans for name, spans in columns.items() if len(spans) > 1}
    cells = [text[slice(*spans[0])] for spans in columns.values()]
    if len(columns) < 2 or not all(map(is_value, cells)):
        return None
    names, spans = tuple(columns), list(columns.values())
    check_lengths(text, names, spans)
    rows = [
        (text.rfind(names[0], 0, first[0]), last[1])
        for first, last in zip(spans[0], spans[-1], strict=True)
    ]
    return Table(PairBody(text, spans, ", ", rows), names, gettext("Named values"))
