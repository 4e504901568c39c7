"""Find out what separates the cells: the firmest boundary that the rows have."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

from bestline.formulas.unit_names import is_known_unit, is_multiplier
from bestline.reading.layout.headers import read_header
from bestline.reading.layout.lines import Outline, is_comment, is_rule
from bestline.reading.layout.splitters import (
    ALIGNED,
    COMMA,
    COMMA_SPACE,
    HTML,
    LATEX,
    MARKDOWN,
    SEMICOLON,
    SERIAL,
    TAB,
    WIKI,
    Delimited,
    Spaced,
    Splitter,
    keeping_thousands,
)
from bestline.reading.shapes import sample_of, shape_of
from bestline.reading.values.cells import is_missing, is_value, looks_numeric
from bestline.reading.values.dates import NAMED_DATE, WEEKDAY
from bestline.reading.values.numbers import form_of

_SAMPLE_LINES = 400
_SAMPLE_CHARACTERS = 600
_TWO_NUMBERS = re.compile(r"\d\D+\d")
# These never stand inside a number. Each pattern finds one that ends a cell: a tab beside
# another delimiter is only padding.
_FIRM: dict[Splitter, str] = {
    TAB: r"[^,;|&\s] *\t(?![\t ]*[,;|&])",
    HTML: "</td>",
    WIKI: r"[^|] \|\| ",
    MARKDOWN: r"\S\s*\|",
    LATEX: r"\S\s*&",
    SEMICOLON: r"\S\s*;",
    SERIAL: r"^[\d:.]+ -> [^,]*\d,",
}


@dataclass(frozen=True)
class _Sample:
    """Some lines of the text, on which each splitter is tried."""

    lines: list[str]

    @cached_property
    def spaced(self) -> Spaced:
        return _spaced_for(list(filter(_TWO_NUMBERS.search, self.lines)))

    @cached_property
    def rows(self) -> list[str]:
        """The lines that could be a point, however they divide."""
        shapes = list(map(shape_of, self.lines))
        are_rows = {shape: self._is_row(shape) for shape in set(shapes)}
        return list(compress(self.lines, map(are_rows.get, shapes)))

    def _is_row(self, shape: str) -> bool:
        splitters = (s for s in (*_FIRM, COMMA, self.spaced) if s.joiner.strip(" ") in shape)
        return not is_comment(shape) and any(_numeric_cells(shape, s) > 1 for s in splitters)

    @cached_property
    def shapes(self) -> Counter[str]:
        return Counter(map(shape_of, self.rows))

    def mostly(self, shapes: Sequence[str]) -> bool:
        return bool(shapes) and 2 * sum(self.shapes[shape] for shape in shapes) >= len(self.rows)

    def usual_width(self, splitter: Splitter) -> int:
        return Counter(map(splitter.width, self.rows)).most_common(1)[0][0]

    def is_headed(self, splitter: Splitter) -> bool:
        return self._header(splitter) is not None

    def is_even(self, splitter: Splitter) -> bool:
        """Whether the rows under the header have one width, whatever a caption or a footer has."""
        above = self.lines[: self._header(splitter)]
        shapes = {shape_of(row) for row in self.rows if row not in above}
        # Numbers side by side make a row even where this splitter would weld them.
        rows = (s for s in shapes if _numeric_cells(s, splitter) > 1 or re.search(r"9\s+\S?9", s))
        return len(set(map(splitter.width, rows))) == 1

    def _header(self, splitter: Splitter) -> int | None:
        """The line above the rows that has one name for each of their cells."""
        width = self.usual_width(splitter)
        rows = [row for row in self.rows if splitter.width(row) == width][:20]
        outline = Outline.of(rows, splitter)
        first = self.lines.index(rows[0])
        for index in range(max(0, first - 3), first) if len(outline.numeric) > 1 else ():
            if not splitter.shows_blanks or splitter.width(self.lines[index]) == width:
                header = read_header(self.lines[index], outline, splitter)
                if header and len(header.names) == width:
                    return index
        return None


def choose_splitter(lines: Sequence[str], wanted: str | None) -> Splitter:
    """The splitter for these lines. `wanted` is the `separator` setting."""
    shortened = (line[:_SAMPLE_CHARACTERS] for line in sample_of(lines, _SAMPLE_LINES))
    sample = _Sample([line for line in shortened if line.strip() and not is_rule(line)])
    if wanted == "space-thousands":
        return keeping_thousands(sample.rows)
    if not sample.rows or wanted not in (None, "comma", "space"):
        return _plainest(sample, wanted)
    if wanted:
        return _comma_splitter(sample) if wanted == "comma" else _space_splitter(sample)
    splitter = next((s for s in _FIRM if _divides(sample, s)), None) or _comma_or_spaces(sample)
    if splitter is TAB and _is_padded_with_tabs(sample):
        return replace(ALIGNED if _is_aligned(sample) else sample.spaced, joiner="\t")
    if isinstance(splitter, Delimited):
        return replace(splitter, typed_width=max(2, sample.usual_width(splitter)))
    return splitter


def _numeric_cells(line: str, splitter: Splitter) -> int:
    cells = splitter.cells(line)
    return sum(map(looks_numeric, cells)) if any(map(is_value, cells)) else 0


def _plainest(sample: _Sample, wanted: str | None) -> Splitter:
    """The first splitter that finds values in most lines, for one column of numbers."""
    candidates = (TAB, MARKDOWN, WIKI, LATEX, SEMICOLON, COMMA, sample.spaced)
    shapes = Counter(map(shape_of, sample.lines))

    def lines_with_values(splitter: Splitter) -> int:
        return sum(n for shape, n in shapes.items() if _numeric_cells(shape, splitter))

    return max((s for s in candidates if wanted in (None, s.name)), key=lines_with_values)


def _divides(sample: _Sample, splitter: Splitter) -> bool:
    divided = [s for s in sample.shapes if re.search(_FIRM[splitter], re.sub('"[^"]*"', "q", s))]
    rows = [[cell for cell in splitter.cells(shape) if cell] for shape in divided]
    # A mark that only ends each line, or stands in a remark, is no boundary.
    return sample.mostly(divided) and any(
        len(cells) > 1 and (any(map(is_value, cells)) or sum(map(looks_numeric, cells)) > 1)
        for cells in rows
    )


def _comma_or_spaces(sample: _Sample) -> Splitter:
    """Commas divide the cells unless they can be part of the values that they stand in."""
    if _is_one_column_with_commas(sample.lines):
        return TAB
    with_commas = [s for s in sample.shapes if COMMA.width(s) > 1 and _numeric_cells(s, COMMA)]
    if not sample.mostly(with_commas):
        return _space_splitter(sample)
    comma = _comma_splitter(sample)
    in_values = [shape for shape in with_commas if _has_commas_in_values(shape, sample.spaced)]
    if 2 * len(in_values) > len(with_commas) and not sample.is_headed(comma):
        return _space_splitter(sample)
    return comma


def _has_commas_in_values(line: str, spaced: Spaced) -> bool:
    cells = spaced.cells(line)
    inside = sum(cell.count(",") for cell in cells if is_value(cell) or not re.search(r"\d", cell))
    return inside == line.count(",") and sum(map(is_value, cells)) > 1


def _comma_splitter(sample: _Sample) -> Splitter:
    """Any comma or, for the likes of '1,5, 2,25', only a comma before a space."""
    rows = [COMMA_SPACE.cells(shape) for shape in sample.shapes]
    inner = [cell for cells in rows for cell in cells if "," in cell]
    whole = inner and all(len(cells) > 1 for cells in rows) and all(map(is_value, inner))
    return COMMA_SPACE if whole and not sample.is_headed(COMMA) else COMMA


def _is_one_column_with_commas(lines: list[str]) -> bool:
    """Whether each line is one number such as 1,05. Nobody writes the point (1, 05)."""
    if not re.search(r",0\d", "\n".join(lines)):
        return False
    return all(
        form_of(line) and " " not in line if re.search(r"\d", line) else "," not in line
        for line in map(str.strip, lines)
    )


def _is_padded_with_tabs(sample: _Sample) -> bool:
    """Whether tabs were typed to line up the columns, and so vary from row to row."""
    rows = [TAB.cells(line) if "\t" in line else line.split() for line in sample.rows]
    tabbed = [cells for line in sample.lines if sum(map(bool, cells := TAB.cells(line))) > 1]
    filled = {sum(map(bool, cells)) for cells in (*rows, *tabbed)}
    return len(set(map(len, rows))) > 1 and len(filled) == 1 and all(row[-1] for row in rows)


def _space_splitter(sample: _Sample) -> Splitter:
    """The division at spaces that suits the header. Without one, the wider gaps decide."""
    spaced = sample.spaced
    numbered = replace(spaced, numbered_labels=True)
    aligned = [ALIGNED] if _is_aligned(sample) else []
    single_words = replace(spaced, phrases=False, units=frozenset())
    headed = [s for s in (spaced, *aligned, single_words, numbered) if sample.is_headed(s)]
    even = list(filter(sample.is_even, headed))
    if even or spaced in headed or ALIGNED in headed:
        return (even or headed)[0]
    firsts = [row.split()[0] for row in sample.rows]
    is_counted = firsts[:3] in (["0", "1", "2"], ["1", "2", "3"])
    return ALIGNED if aligned and not is_counted else spaced


def _is_aligned(sample: _Sample) -> bool:
    """Whether wide gaps divide the rows evenly, and leave no two numbers in one cell."""
    rows = [ALIGNED.cells(shape) for shape in sample.shapes]
    cells = (cell for row in rows for cell in row if not is_value(cell))
    welded = any(re.search(r"(?:^| )[-+−]?[\d.,]*\d [-+−]?\.?\d", cell) for cell in cells)
    return not welded and sample.usual_width(ALIGNED) == max(map(len, rows)) > 1


def _spaced_for(rows: list[str]) -> Spaced:
    """Learn what belongs to the value beside it: units, the names of months, a range's dash."""
    with_spaces = [line for line in rows if " " in line]
    words = Counter(
        word
        for line in with_spaces
        for word in set(re.findall(r"(?<=\d) ([^\s\d.+-]\S*)", line))
        if (is_known_unit(word) or is_multiplier(word)) and not is_missing(word)
    )
    # A lone capital is as likely a group's label as a unit, unless it is on nearly every row.
    units = {
        word
        for word, count in words.items()
        if not re.fullmatch("[A-Z]", word)
        or count > 0.75 * len(rows)
        or any(other != word and other.endswith(word) for other in words)
    }
    ranged = sum(bool(re.search(r"\d (?:[-–]|to) \d\S*\s+\S*\d", line)) for line in with_spaces)
    return Spaced(frozenset(units), _named_date(rows), ranges=2 * ranged > len(rows))


def _named_date(rows: list[str]) -> str:
    """The pattern of a date that names its month and year, if nearly every row has one."""
    lettered = list(filter(re.compile(r"[^\W\d]{3}").search, rows))
    for pattern in (f"{WEEKDAY}(?:{NAMED_DATE})", NAMED_DATE) if lettered else ():
        found = (
            re.search(rf"(?<!\S)(?>(?:{pattern})(?!\S))(?=.*\d)", line, re.IGNORECASE)
            for line in lettered
        )
        dates = (m[0] for m in found if m and re.search(r"(?:19|20)\d\d|[-/]\d\d$", m[0]))
        if sum(map(is_value, dates)) > 0.75 * len(rows):
            return pattern
    return ""
