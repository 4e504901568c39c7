"""What each line of a text is, once it has been divided into cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from bestline.reading.layout.splitters import Splitter
from bestline.reading.shapes import Shaped
from bestline.reading.values.cells import is_name, is_value, is_word, looks_numeric

# Each kind of line is a letter, so that the text becomes a string to search.
FULL = "F"  # Two numbers or more.
PARTIAL = "P"  # A row with one number or only missing marks.
LONE = "L"  # One number among words: a row or a title, as its neighbours decide.
TEXT, NOTE, RULE, BLANK = "TNRB"

COMMENT = re.compile(
    r"\s*(?:#+(?!#|N/?[AVD]\b|¡?[A-Z/\d]+[!?]|UNSAVED|\s*$)|//+|%+|!(?!.*!!)|;;(?=\s)|@)"
)
_RULE = re.compile(
    r"(?=.*(?:[-=_─═━]{3}|\|[ :]?-|-[ :]?\|))[-=_+|:\s─-╿]+|(?:\s*<\w+>){2,}\s*|-+(?: +-{2,})+\s*"
    r"|\s*\\(?:hline|\w+rule|c?line|begin|end|caption|label|centering)\b[^&]*|\s*```\w*\s*"
    r"|\s*\[\d+ rows x \d+ columns\]\s*|\(\d+ rows?\)\s*|sep=.|\{\|.*|\|\}\s*"
    # The widths and types under the headings of an RDB file: 5s, 20d, 14n.
    r"|(?=.*s\t)(?=.*\dn)(?:\d+[sdn]\t){2,}\d+[sdn]"
)
_FIRST_ROWS = 20


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line))


def is_comment(line: str) -> bool:
    """A plot's directive, a key to stars, or a comment's mark and a space.

    '#1f77b4' may begin a row.
    """
    return bool(re.match(r"\s*(?:(?:#{1,3}|//+|%+|!(?!.*!!)|;;) |@|\*+ ?[pP] ?[<≤=])", line))


@dataclass(frozen=True)
class Outline:
    """What a table's first rows have in common."""

    rows: Sequence[str]
    cells: Sequence[Sequence[str]]
    width: int
    numeric: tuple[int, ...]

    @classmethod
    def of(cls, rows: Sequence[str], splitter: Splitter) -> "Outline":
        cells = [splitter.cells(row) for row in rows]
        widths = Counter(map(len, cells))
        width = max(widths, key=lambda width: (widths[width], width))
        usual = [row for row in cells if len(row) == width]
        numeric = tuple(
            column
            for column, found in enumerate(zip(*usual, strict=True))
            if sum(map(looks_numeric, found)) > sum(map(is_word, found))
        )
        return cls(rows, cells, width, numeric)

    def over_numbers(self, cells: Sequence[str]) -> list[str]:
        """Those of a line's cells that stand in the columns of numbers."""
        return [cells[column] for column in self.numeric if column < len(cells)]

    def column(self, column: int) -> list[str]:
        return [row[column] for row in self.cells if column < len(row)]


@dataclass(frozen=True)
class Page:
    lines: Shaped
    splitter: Splitter
    kinds: str

    @classmethod
    def of(cls, lines: Shaped, splitter: Splitter) -> "Page":
        kinds = "".join(lines.spread([_kind(shape, splitter) for shape in lines.shapes]))
        if kinds.count(FULL) < 2:
            # A single column of numbers is a table too, if only to be told so.
            single = [any(map(is_value, splitter.cells(shape))) for shape in lines.shapes]
            pairs = zip(kinds, lines.spread(single), strict=True)
            widened = "".join(FULL if has and kind != NOTE else kind for kind, has in pairs)
            kinds = widened if widened.count(FULL) > 2 * kinds.count(FULL) else kinds
        return cls(lines, splitter, kinds)

    def cells(self, index: int) -> list[str]:
        return self.splitter.cells(self.lines.texts[index])

    def outline(self, start: int, end: int) -> Outline:
        found = islice(re.compile(FULL).finditer(self.kinds, start, end), _FIRST_ROWS)
        return Outline.of([self.lines.texts[match.start()] for match in found], self.splitter)

    def is_row(self, index: int, outline: Outline) -> bool:
        """Whether a line has numbers or missing marks, and no name, in the numbers' columns."""
        if self.kinds[index] in (NOTE, RULE, BLANK):
            return False
        cells = outline.over_numbers(self.cells(index))
        return any(cells) and not any(map(is_name, cells))


def _kind(line: str, splitter: Splitter) -> str:
    if is_rule(line):
        return RULE
    if is_comment(line):
        return NOTE
    cells = splitter.cells(line)
    numeric = [cell for cell in cells if looks_numeric(cell)]
    if len(numeric) > 1 and any(map(is_value, numeric)):
        return FULL
    if COMMENT.match(line) and not numeric:
        return NOTE
    if not any(map(is_name, cells)):
        return PARTIAL if any(cells) else BLANK
    if all(map(is_name, numeric)):
        return TEXT
    return PARTIAL if splitter.shows_blanks and len(cells) > 1 else LONE
