"""The ways that a line divides into cells.

A splitter gives positions, not copies, so that one cell can be edited without touching the rest.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from bestline.formulas.unit_names import CURRENCY_SIGNS
from bestline.language.messages import deferred
from bestline.reading.values.cells import is_missing, is_value, is_word
from bestline.reading.values.dates import NUMERIC_DATE, TIME
from bestline.reading.values.numbers import form_of

Span = tuple[int, int]
_WRAPPED = re.compile(
    r'=?"(.*)"|\'(.*)\'|\*\*(.+)\*\*|`(.+)`|\$([^$]+)\$|\\(?:textbf|mathbf|text|num|emph)\{(.*)\}'
)
_WRAPS = r"\"'*`$\\"
_MAY_WRAP = re.compile(f"[{_WRAPS}]")
_MOST_WRAPPINGS = 4
_PLAIN_NUMBERS = re.compile(r"(?:[ \t]*+[-+]?[\d.][-+\d.eE]*+)*+[ \t]*")
_REMARK = re.compile(r"(?://|<-+|←) *[^\W\d]|#(?!\S)|\([^\W\d][^()]{3,}\)\s*$")
# One quantity in two parts, such as 5 ft 2 in.
_COMPOUND = (
    r"\d++ ?(?:ft|feet|'|h|hrs?|min|lbs?|st|°) \d[\d.]*+ ?(?:in|inches|\"|min|s|sec|oz|lbs?|')"
)


def trimmed(line: str, start: int, end: int) -> Span:
    """The span of a cell's content, without the spaces, quotes or emphasis around it."""
    for _ in range(_MOST_WRAPPINGS):
        cell = line[start:end]
        content = cell.strip()
        start += cell.find(content) if content else 0
        end = start + len(content)
        match = _WRAPPED.fullmatch(line, start, end)
        if not (match and match.lastindex):
            break
        start, end = match.span(match.lastindex)
    return start, end


def cell_at(text: str, span: Span) -> str:
    return text[slice(*trimmed(text, *span))]


def content_of(line: str, part: slice) -> str:
    """The text of a trimmed cell. Between quotes, a doubled quotation mark stands for one."""
    content = line[part]
    is_escaped = '""' in content and line.endswith('"', 0, part.start)
    return content.replace('""', '"') if is_escaped else content


class Splitter(ABC):
    name: str
    description: str
    # What goes between the cells of a new line.
    joiner: str

    @abstractmethod
    def fields(self, line: str) -> Iterator[Span]:
        """The span of each cell, with its padding and quotes."""

    @property
    def shows_blanks(self) -> bool:
        """Whether an empty cell keeps its place, as it does not between spaces."""
        return self.name != "space"

    def cells(self, line: str) -> list[str]:
        return [line[slice(*trimmed(line, *field))] for field in self.fields(line)]

    def field(self, line: str, column: int) -> Span | None:
        spans = _all_fields(self, line)
        return spans[column] if column < len(spans) else None

    def bare_cell(self, column: int) -> re.Pattern[str]:
        """A pattern that finds a cell in one step, in lines that need no more care."""
        return re.compile("(?!)")

    def width(self, line: str) -> int:
        return len(_all_fields(self, line))


@lru_cache(maxsize=256)
def _all_fields(splitter: Splitter, line: str) -> list[Span]:
    return list(splitter.fields(line))


def _between(marks: Iterator[Span], start: int, end: int) -> Iterator[Span]:
    for mark_start, mark_end in marks:
        yield start, mark_start
        start = mark_end
    yield start, end


@dataclass(frozen=True)
class Delimited(Splitter):
    name: str
    description: str
    joiner: str
    # A typist's line with no delimiter is still a row if it is exactly this many numbers.
    typed_width: int = 0

    @cached_property
    def _marks(self) -> re.Pattern[str]:
        return re.compile(rf'(?:^|(?<={self.joiner})) *+"(?:[^"]++|"")*+"|({self.joiner})')

    def fields(self, line: str) -> Iterator[Span]:
        if self.joiner not in line and not is_value(line.strip()):
            spans = [t.span() for t in islice(re.finditer(r"[^\s;]+", line), self.typed_width + 1)]
            if len(spans) == self.typed_width > 0 and all(form_of(line[a:b]) for a, b in spans):
                return iter(spans)
        return _between((m.span() for m in self._marks.finditer(line) if m[1]), 0, len(line))

    def cells(self, line: str) -> list[str]:
        if self.joiner not in line or _MAY_WRAP.search(line):
            return super().cells(line)
        return list(map(str.strip, line.split(self.joiner)))

    def field(self, line: str, column: int) -> Span | None:
        if '"' in line or self.joiner not in line:
            return super().field(line, column)
        pieces = line.split(self.joiner, column + 1)
        if len(pieces) <= column:
            return None
        start = sum(map(len, pieces[:column])) + column * len(self.joiner)
        return start, start + len(pieces[column])

    def bare_cell(self, column: int) -> re.Pattern[str]:
        if len(mark := self.joiner) > 1:
            return super().bare_cell(column)
        before, word = rf'(?:[^"{mark}]*+{mark}){{{column}}}', rf"[^\s{mark}{_WRAPS}]++"
        return re.compile(rf"(?=.*?{mark}){before} *+({word}(?: ++{word})*+) *+(?:{mark}|$)")

    def width(self, line: str) -> int:
        if '"' in line or self.joiner not in line:
            return super().width(line)
        return line.count(self.joiner) + 1


@dataclass(frozen=True)
class Ruled(Splitter):
    """A Markdown or LaTeX row: cells between marks, inside a frame that is not data."""

    name: str
    description: str
    joiner: str
    opening: str
    closing: str
    mark: str
    # A new row.
    frame: str

    def fields(self, line: str) -> Iterator[Span]:
        opening, closing = re.match(self.opening, line), re.search(self.closing, line)
        start = opening.end() if opening else 0
        end = max(start, closing.start()) if closing else len(line)
        marks = re.compile(self.mark).finditer(line, start, end)
        return _between((mark.span() for mark in marks), start, end)


@dataclass(frozen=True)
class Spaced(Splitter):
    """Cells between runs of spaces. Dates, labels and units keep the spaces inside them."""

    units: frozenset[str] = frozenset()
    # The pattern of the dates with a month's name, if the rows have them.
    named_date: str = ""
    # Whether 'New York', 'vial 1' and '10 - 19' are one cell each.
    phrases: bool = True
    numbered_labels: bool = False
    ranges: bool = False
    # The pattern of the numbers whose thousands are grouped by plain spaces, if there are any.
    grouped: str = ""
    name: str = "space"
    description: str = deferred("Space-separated")
    joiner: str = " "

    @cached_property
    def _token(self) -> re.Pattern[str]:
        dates = "|".join(filter(None, (NUMERIC_DATE, self.named_date)))
        wholes = [r'"[^"]*+"', rf"(?:{dates})(?:,? {TIME})?", r"\d\d?:[\d:]++ [ap]m", _COMPOUND]
        wholes += filter(None, [self.grouped])
        if self.numbered_labels:
            wholes.append(r"^(?:[^\W\d]\S*+ )++#?\d++:?")
        tails = [
            r"(?<=\d)[\u00a0\u202f\u2009]\d{3}(?!\d)\S*+",
            r"(?<=\d) (?:[×·] ?\d|[x*] ?\d\d[-−–^*⁻⁰¹²³⁴-⁹])\S*+",
            r" (?:±|\+/-) ?\S++",
        ]
        if self.ranges:
            tails.append(r"(?<=\d) (?:[-–]|to) \d\S*+")
        return re.compile(
            rf"(?:{'|'.join(wholes)})(?!\S)"
            rf"|(?:(?:(?<!\d )[{CURRENCY_SIGNS}]|(?<=\s\s)[<>]|[≤≥~≈]|(?<!\S\s)−) (?=\d))?"
            rf"\S++(?:{'|'.join(tails)})*+",
            re.IGNORECASE,
        )

    def _is_plain(self, line: str) -> bool:
        return not self.grouped and bool(_PLAIN_NUMBERS.fullmatch(line))

    def cells(self, line: str) -> list[str]:
        return line.split() if self._is_plain(line) else super().cells(line)

    def fields(self, line: str) -> Iterator[Span]:
        if self._is_plain(line):
            yield from (token.span() for token in re.finditer(r"\S+", line))
            return
        held: Span | None = None
        previous = ""
        for token in self._token.finditer(line):
            if held and _REMARK.match(line, token.start()) and not is_word(line[slice(*held)]):
                break
            if token[0] == "|":
                continue
            if held and token.start() == held[1] + 1 and self._continues(previous, token[0]):
                held = held[0], token.end()
            else:
                if held:
                    yield held
                # The comma of '1, 2' is punctuation, and no part of the number.
                held = token.start(), token.end() - bool(re.fullmatch(r".*\d[,;:]", token[0]))
            previous = token[0]
        if held:
            yield held

    def _continues(self, previous: str, token: str) -> bool:
        if token in self.units and form_of(previous):
            return True
        if '"' in previous + token or is_missing(token) or previous in self.units:
            return False
        return self.phrases and is_word(previous) and is_word(token)

    def width(self, line: str) -> int:
        return len(line.split()) if self._is_plain(line) else super().width(line)


def keeping_thousands(rows: Sequence[str]) -> Spaced:
    """A splitter that keeps '112 000' as one cell, unless that would be all of a row."""
    number = r"[-−]?\d{1,3}(?: \d{3}(?!\d))++\S*+"
    anywhere = Spaced(grouped=number)
    if all(anywhere.width(row) > 1 for row in rows):
        return anywhere
    return Spaced(grouped=f"(?!^){number}")


@dataclass(frozen=True)
class Aligned(Splitter):
    """Cells between tabs or two or more spaces, so that a single space may stand in a cell."""

    name: str = "space"
    description: str = deferred("Aligned columns")
    joiner: str = "  "

    def fields(self, line: str) -> Iterator[Span]:
        return (cell.span() for cell in re.finditer(r"\S++(?:[^\S\t]\S++)*+", line))


TAB = Delimited("tab", deferred("Tab-separated"), "\t")
SEMICOLON = Delimited("semicolon", deferred("Semicolon-separated"), ";")
COMMA = Delimited("comma", deferred("Comma-separated"), ",")
COMMA_SPACE = Delimited("comma", deferred("Comma-separated"), ", ")
MARKDOWN = Ruled(
    "bar", deferred("Markdown table"), " | ", r"\s*\|", r"\|\s*+$", r"(?<!\\)\|", "| {} |"
)
WIKI = Ruled(
    "bar", deferred("Wiki table"), " || ", r"\s*(?:\|\|?|!)", r"\|\|\s*+$", r"\|\||!!", "| {}"
)
LATEX = Ruled(
    "latex",
    deferred("LaTeX table"),
    " & ",
    r"\s*\\(?:hline|[a-z]+rule)",
    r"\\\\",
    r"(?<!\\)&",
    r"{} \\",
)
HTML = Ruled(
    "html",
    deferred("HTML table"),
    "</td><td>",
    r"\s*(?:<tr[^>]*>\s*)?<t[dh][^>]*>",
    r"</t[dh]>\s*(?:</tr>|$)",
    r"</t[dh]>\s*<t[dh][^>]*>",
    "<tr><td>{}</td></tr>",
)
# A serial monitor puts the time and an arrow before whatever the board prints.
SERIAL = Ruled("comma", deferred("Serial monitor"), ",", "", "$", " -> |,", "{}")
ALIGNED = Aligned()
