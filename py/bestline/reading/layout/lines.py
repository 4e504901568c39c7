"""The text as numbered lines, and what each line is once it is divided into cells."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from bestline.reading.layout.splitters import Splitter
from bestline.reading.limits import MAX_ROWS, check_rows, check_size
from bestline.reading.shapes import Shaped
from bestline.reading.table import Splice
from bestline.reading.values.cells import is_name, is_value, is_word, looks_numeric

_LOOK_ALIKES = {
    **dict(zip("０１２３４５６７８９．，；：＝（）［］％", "0123456789.,;:=()[]%", strict=True)),
    **dict.fromkeys("│┃┆", "|"),
    "、": ",",
    "\u066b": ".",  # The Arabic decimal mark.
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u202a\u202c\x00\x1a", " "),
}
# A spreadsheet's accounting format writes zero as a dash beside the currency's sign.
_ACCOUNTING_ZERO = re.compile(r'([$£€] *)-(?= *(?:[\t\n;"]|,(?!\d)|$))')
_QUOTED_CELL = re.compile(r'"(?<![^\n,;\t]")(?:[^"]++|"")*+"(?![^\n,;\t])')
# Titles, headers and notes do not count as rows.
_ROOM_FOR_NOTES = 1_000


def with_plain_line_ends(text: str) -> str:
    for line_end in ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029", "\x85"):
        if line_end[-1] in text and line_end[0] in text:
            text = text.replace(line_end, "\n")
    return text


def tidy(text: str) -> str:
    """The text with plain line ends, and look-alikes swapped one for one. Its size is checked."""
    check_size(len(text) if text.isascii() else len(text.encode(errors="replace")))
    text = with_plain_line_ends(text)
    if (lines := text.count("\n") - _ROOM_FOR_NOTES) > MAX_ROWS:
        check_rows(max(lines - 2 * text.count("\n\n"), lines // 2))
    for odd, plain in _LOOK_ALIKES.items():
        text = text.replace(odd, plain)
    if any(sign in text for sign in "$£€"):
        text = _ACCOUNTING_ZERO.sub(r"\g<1>0", text)
    return _without_quote_marks(text)


def _without_quote_marks(text: str) -> str:
    """Blank the '> ' of a quoted email. It is before the header too, so it is no limit."""
    if re.search(r"(?m)^> [^\W\d].*\n(?:> [-\d.].*\n){2}", text[:2_000]):
        return re.sub(r"(?m)^> ", "  ", text)
    return text


@dataclass(frozen=True)
class Source:
    """The text's records: its lines, except that a quoted cell with line breaks stays in one."""

    records: Shaped
    line_numbers: Sequence[int]

    @classmethod
    def of(cls, text: str) -> "Source":
        joined = text
        if '"' in text:
            joined = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", "\v"), text)
        records = Shaped.of_lines(joined)
        if joined == text:
            return cls(records, range(1, len(records) + 1))
        heights = records.spread([shape.count("\v") + 1 for shape in records.shapes])
        return cls(records, list(accumulate(heights, initial=1)))

    def around(self, rows: Sequence[int]) -> list[str]:
        """The nearest lines above and below these rows."""
        texts, start, end = self.records.texts, rows[0], rows[-1] + 1
        return [*texts[max(0, start - _ROOM_FOR_NOTES) : start], *texts[end:][:_ROOM_FOR_NOTES]]

    def offset(self, record: int) -> int:
        return sum(map(len, self.records.texts[:record])) + record


# Each kind of line is a letter, so that the text becomes a string to search.
FULL = "F"  # Two numbers or more.
PARTIAL = "P"  # A row with one number or only missing marks.
LONE = "L"  # One number among words: a row or a title, as its neighbours decide.
TEXT, NOTE, RULE, BLANK = "TNRB"

COMMENT = re.compile(
    r"\s*(?:#+(?!#|N/?[AVD]\b|¡?[A-Z/\d]+[!?]|UNSAVED|\s*$)|//+|%+|!(?!.*!!)|;;(?=\s)|@)"
)
_RULE = re.compile(
    r"(?=[-=_+|:\s─-╿]++$)(?=.*(?:[-=_─═━]{3}|\|[ :]?-|-[ :]?\|))(?s:.+)"
    r"|(?:\s*<\w+>){2,}\s*|-+(?: +-{2,})+\s*"
    r"|\s*\\(?:hline|\w+rule|c?line|begin|end|caption|label|centering)\b[^&]*|\s*```\w*\s*"
    r"|\s*\[\d+ rows x \d+ columns\]\s*|\(\d+ rows?\)\s*|sep=.|\{\|.*|\|\}\s*"
    # The widths and types under the headings of an RDB file: 5s, 20d, 14n.
    r"|(?=\d++[sdn])(?=.*s\t)(?=.*\dn)(?:\d+[sdn]\t){2,}\d+[sdn]"
)
_FIRST_ROWS = 20
# So many show what kind a line is, however long it is.
_FIRST_NUMBERS = 20


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line))


def is_comment(line: str) -> bool:
    """Whether a line is a plot's directive, a key to stars, or a comment's mark and a space.

    The space is needed because '#1f77b4' may begin a row.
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
            if _are_mostly_numeric(found)
        )
        return cls(rows, cells, width, numeric)

    def is_like(self, other: "Outline") -> bool:
        return self.width == other.width and self.numeric == other.numeric

    def over_numbers(self, cells: Sequence[str]) -> list[str]:
        """Those of a line's cells that stand in the columns of numbers."""
        return [cells[column] for column in self.numeric if column < len(cells)]

    def column(self, column: int) -> list[str]:
        return [row[column] for row in self.cells if column < len(row)]


def _are_mostly_numeric(cells: Sequence[str]) -> bool:
    numeric = sum(map(looks_numeric, cells))
    return 2 * numeric > len(cells) or numeric > sum(map(is_word, cells))


@dataclass(frozen=True)
class Page:
    """The lines, their splitter, and a letter for the kind of each line."""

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
    numeric: list[str] = []
    for cell in islice(filter(looks_numeric, cells), _FIRST_NUMBERS):
        numeric.append(cell)
        if len(numeric) > 1 and any(map(is_value, numeric)):
            return FULL
    if COMMENT.match(line) and not numeric:
        return NOTE
    if not any(map(is_name, cells)):
        return PARTIAL if any(cells) else BLANK
    if all(map(is_name, numeric)):
        return TEXT
    return PARTIAL if splitter.shows_blanks and len(cells) > 1 else LONE


def spliced(text: str, splices: Iterable[Splice]) -> str:
    parts, place = [], 0
    for start, end, replacement in sorted(splices):
        parts += [text[place:start], replacement]
        place = end
    return "".join([*parts, text[place:]])


def with_first_point(text: str, x: str, y: str) -> str:
    """Start a table under whatever is there: nothing, a title or a header."""
    text = with_plain_line_ends(text).rstrip()
    last = text.rpartition("\n")[2]
    separator = next((s for s in "\t;," if s in last and s not in x + y), "\t")
    return f"{text}\n{x}{separator}{y}\n".lstrip("\n")
