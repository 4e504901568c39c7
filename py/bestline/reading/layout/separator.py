"""Find out what separates the cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bestline.reading.layout.splitters import (
    ALIGNED,
    COMMA,
    COMMA_SPACE,
    LATEX,
    MARKDOWN,
    SEMICOLON,
    TAB,
    Spaced,
    Splitter,
)
from bestline.reading.shapes import sample_of, shape_of
from bestline.reading.values.cells import is_missing, is_value
from bestline.reading.values.dates import NAMED_DATE
from bestline.reading.values.numbers import form_of
from bestline.reading.values.units import is_known_unit

_SAMPLE_LINES = 400
_SAMPLE_CHARACTERS = 600
# These never stand inside a number, so finding them between numbers settles the matter.
_UNMISTAKABLE = (TAB, MARKDOWN, LATEX, SEMICOLON)


@dataclass(frozen=True)
class _Trial:
    """How well one splitter divides the sample."""

    splitter: Splitter
    rows: int
    headed: bool
    clean: int
    even: bool


def choose_splitter(lines: Sequence[str], wanted: str | None) -> Splitter:
    sample = [line[:_SAMPLE_CHARACTERS] for line in sample_of(lines, _SAMPLE_LINES) if line.strip()]
    shapes = Counter(map(shape_of, sample))
    everything = "\n".join(shapes)
    candidates: list[Splitter] = [s for s in _UNMISTAKABLE if s.joiner.strip(" ") in everything]
    if re.search(r"\S[^\S\n]+\S", everything):
        candidates += [_spaced_for(sample), ALIGNED]
    candidates += [s for s in (COMMA_SPACE, COMMA) if s.joiner in everything]
    if wanted:
        known = (*_UNMISTAKABLE, COMMA, Spaced())
        candidates = [s for s in candidates if s.name == wanted] or [
            s for s in known if s.name == wanted
        ]
    trials = [_try(splitter, shapes) for splitter in candidates]
    most = max((trial.rows for trial in trials), default=0)
    for trial in trials:
        if trial.splitter in _UNMISTAKABLE and _settles_it(trial, most, shapes):
            return ALIGNED if not wanted and _is_padded_with_tabs(shapes) else trial.splitter
    if not wanted and (not most or _is_one_column_with_commas(sample)):
        return _one_column_splitter(candidates, shapes)
    return max(trials, key=lambda t: (t.rows, t.headed, t.clean, t.even)).splitter


def _try(splitter: Splitter, shapes: Counter[str]) -> _Trial:
    rows = clean = 0
    widths: Counter[int] = Counter()
    heading_width = 0
    for shape, count in shapes.items():
        cells = list(splitter.cells(shape))
        values = sum(map(is_value, cells))
        if values < 2:
            heading_width = heading_width if rows else len(cells)
        elif isinstance(splitter, Spaced) or splitter is ALIGNED or _is_in(splitter, shape):
            rows += count
            widths[len(cells)] += count
            stray_comma = splitter.name == "space" and re.search(r",\s|\s,", shape)
            readable = all(is_value(cell) or not re.search(r"\d", cell) for cell in cells)
            clean += count * (readable and not stray_comma)
    headed = bool(widths) and heading_width == widths.most_common(1)[0][0]
    return _Trial(splitter, rows, headed and clean == rows, clean, len(widths) == 1)


def _is_in(splitter: Splitter, line: str) -> bool:
    return splitter.joiner.strip(" ") in line


def _settles_it(trial: _Trial, most: int, shapes: Counter[str]) -> bool:
    if trial.rows and 2 * trial.rows >= most:
        return True
    # Most cells of a column may be blank, and then '1,5<tab>' is still not the point (1, 5).
    between = re.compile(rf"\S.*{re.escape(trial.splitter.joiner)}")
    divided = sum(count for shape, count in shapes.items() if between.match(shape))
    return trial.rows > 0 and divided >= most


def _is_padded_with_tabs(shapes: Counter[str]) -> bool:
    """Tabs typed to line columns up, as opposed to a spreadsheet's empty cells."""
    rows = [cells for s in shapes if sum(map(is_value, cells := list(TAB.cells(s)))) >= 1]
    filled = {sum(map(bool, cells)) for cells in rows}
    ragged = len({len(cells) for cells in rows}) > 1
    return ragged and len(filled) == 1 and filled != {1} and all(cells[-1] for cells in rows)


def _is_one_column_with_commas(sample: list[str]) -> bool:
    """1,05 and 2,000 are single numbers: nobody writes the points (1, 05) and (2, 000)."""
    numeric = [line.strip() for line in sample if re.search(r"\d", line)]
    return (
        all(form_of(line) and " " not in line for line in numeric)
        and any(re.search(r",0\d", line) for line in numeric)
        and not any("," in line for line in sample if not re.search(r"\d", line))
    )


def _one_column_splitter(candidates: list[Splitter], shapes: Counter[str]) -> Splitter:
    def score(splitter: Splitter) -> int:
        return sum(n for shape, n in shapes.items() if any(map(is_value, splitter.cells(shape))))

    return max([TAB, *candidates], key=score)


def _spaced_for(sample: list[str]) -> Spaced:
    """Learn which words belong to the value beside them: units, and the names of months."""
    rows = [line for line in sample if len(re.findall(r"\d+", line)) >= 2]
    words = Counter(
        word
        for line in rows
        for word in set(re.findall(r"(?<=\d) ([^\s\d.+-]\S*)", line))
        if is_known_unit(word) and not is_missing(word)
    )
    # A lone capital is as likely a group's label as a unit, unless it is on nearly every row.
    units = {
        word
        for word, count in words.items()
        if not re.fullmatch("[A-Z]", word)
        or count > 0.75 * len(rows)
        or any(other != word and other.endswith(word) for other in words)
    }
    lettered = [line for line in rows if re.search(r"[^\W\d]{3}", line)]
    dated = sum(
        bool(re.search(r"(?:19|20)\d\d|[-/]\d\d$", match[0]))
        for line in lettered
        if (match := re.search(rf"(?<!\S)(?:{NAMED_DATE})(?!\S)(?=.*\d)", line, re.IGNORECASE))
    )
    return Spaced(frozenset(units), named_dates=dated > 0.75 * len(rows))
