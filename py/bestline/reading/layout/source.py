"""The text as numbered lines, tidied without moving any character."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from bestline.reading.limits import MAX_ROWS, check_rows, check_size
from bestline.reading.shapes import Shaped

_LOOK_ALIKES = {
    **dict(zip("０１２３４５６７８９．，；：＝（）［］％", "0123456789.,;:=()[]%", strict=True)),
    **dict.fromkeys("│┃┆", "|"),
    "、": ",",
    "\u066b": ".",  # The Arabic decimal mark.
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u202a\u202c\x00\x1a", " "),
}
# A spreadsheet's accounting format writes zero as a dash beside the currency's sign.
_ACCOUNTING_ZERO = re.compile(r'([$£€] *)-(?= *(?:[\t\n;"]|,(?!\d)|$))')
# '1.' is a bullet only before a frame or a pair: elsewhere it may be a number, or a date's day.
_BULLET = re.compile(
    r"^ *(?:[-*•] (?=\S)|\d+\)(?= .*\d\D+\d)|\d+\.(?= +\|| [-$\d.]+ ?[a-z%]{0,2}, +[-$]?\d))",
    re.MULTILINE,
)
_QUOTED_CELL = re.compile(r'"(?<![^\n,;\t]")(?:[^"]++|"")*+"(?![^\n,;\t])')
# Titles, headers and notes do not count as rows.
_ROOM_FOR_NOTES = 1_000


def with_plain_line_ends(text: str) -> str:
    for line_end in ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029", "\x85"):
        if line_end[-1] in text and line_end[0] in text:
            text = text.replace(line_end, "\n")
    return text


def tidy(text: str) -> str:
    """Check the size, and swap look-alike characters one for one."""
    check_size(len(text) if text.isascii() else len(text.encode(errors="replace")))
    text = with_plain_line_ends(text)
    if (lines := text.count("\n") - _ROOM_FOR_NOTES) > MAX_ROWS:
        check_rows(max(lines - 2 * text.count("\n\n"), lines // 2))
    for odd, plain in _LOOK_ALIKES.items():
        text = text.replace(odd, plain)
    if any(sign in text for sign in "$£€"):
        text = _ACCOUNTING_ZERO.sub(r"\g<1>0", text)
    return without_bullets(_without_quote_marks(text))


def _without_quote_marks(text: str) -> str:
    """A reply puts '> ' before a table's header too, which shows that it is no limit."""
    if re.search(r"(?m)^> [^\W\d].*\n(?:> [-\d.].*\n){2}", text[:2_000]):
        return re.sub(r"(?m)^> ", "  ", text)
    return text


def without_bullets(text: str) -> str:
    """In a list where every line begins '- ', the dash is no minus sign."""
    lines = [line for line in text[:2_000].split("\n") if re.search(r"\d", line)]
    bullets = [bool(_BULLET.match(line)) for line in lines]
    # A title or a heading may have a digit too.
    is_list = len(lines) > 1 and all(bullets[len(lines) > 3 :])
    return _BULLET.sub(lambda bullet: " " * len(bullet[0]), text) if is_list else text


@dataclass(frozen=True)
class Source:
    """Records: lines, except that a quoted cell with line breaks in it stays in one record."""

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
