"""The ways that a line divides into cells.

A splitter gives positions, not copies, so that one cell can be edited without touching the rest.
"""

import csv
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from bestline.reading.limits import MAX_BYTES
from bestline.reading.values.cells import is_missing, is_value, is_word
from bestline.reading.values.dates import NAMED_DATE, NUMERIC_DATE, TIME
from bestline.reading.values.numbers import form_of
from bestline.reading.values.units import CURRENCY_SIGNS

csv.field_size_limit(MAX_BYTES)

Span = tuple[int, int]
_WRAPPED = re.compile(
    r'=?"(.*)"|\'(.*)\'|\*\*(.+)\*\*|`(.+)`|\$([^$]+)\$|\\(?:textbf|mathbf|text|num|emph)\{(.*)\}'
)
_MOST_WRAPPINGS = 4
_PLAIN_NUMBERS = re.compile(r"[-+\d.eE \t]*")


def trimmed(line: str, start: int, end: int) -> Span:
    """A cell's content, without the spaces, quotes or emphasis around it."""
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


class Splitter(ABC):
    name: str
    description: str
    # What goes between the cells of a new line.
    joiner: str

    @abstractmethod
    def fields(self, line: str) -> Iterator[Span]:
        """Each cell with its padding and quotes."""

    def cells(self, line: str) -> Iterator[str]:
        return (line[slice(*trimmed(line, *field))] for field in self.fields(line))

    def field(self, line: str, column: int) -> Span | None:
        spans = _all_fields(self, line)
        return spans[column] if column < len(spans) else None

    def width(self, line: str) -> int:
        return len(_all_fields(self, line))


@lru_cache(maxsize=256)
def _all_fields(splitter: Splitter, line: str) -> list[Span]:
    return list(splitter.fields(line))


@dataclass(frozen=True)
class Delimited(Splitter):
    name: str
    description: str
    joiner: str

    def fields(self, line: str) -> Iterator[Span]:
        pieces = line.split(self.joiner)
        if len(pieces) == 1 and (spaced := _spaced_numbers(line)):
            yield from spaced
            return
        if '"' in line:
            pieces = self._rejoin_quoted(line, pieces)
        start = 0
        for piece in pieces:
            yield start, start + len(piece)
            start += len(piece) + len(self.joiner)

    def _rejoin_quoted(self, line: str, pieces: list[str]) -> list[str]:
        try:
            cells = next(csv.reader([line], delimiter=self.joiner[0], skipinitialspace=True))
        except csv.Error:
            return pieces
        rest = iter(pieces)
        return [self.joiner.join(islice(rest, cell.count(self.joiner) + 1)) for cell in cells]

    def field(self, line: str, column: int) -> Span | None:
        if '"' in line or self.joiner not in line:
            return super().field(line, column)
        pieces = line.split(self.joiner, column + 1)
        if len(pieces) <= column:
            return None
        start = sum(map(len, pieces[:column])) + column * len(self.joiner)
        return start, start + len(pieces[column])

    def width(self, line: str) -> int:
        if '"' in line or self.joiner not in line:
            return super().width(line)
        return line.count(self.joiner) + 1


def _spaced_numbers(line: str) -> list[Span]:
    """Someone typing a table with tabs or commas now and then types something else."""
    if is_value(line.strip()):
        return []
    spans = [token.span() for token in islice(re.finditer(r"[^\s;]+", line), 20)]
    return spans if all(form_of(line[start:end]) for start, end in spans) else []


@dataclass(frozen=True)
class Ruled(Splitter):
    """A Markdown or LaTeX row: cells between marks, inside a frame that is not data."""

    name: str
    description: str
    joiner: str
    opening: str
    closing: str

    def fields(self, line: str) -> Iterator[Span]:
        opening, closing = re.match(self.opening, line), re.search(self.closing, line)
        start = opening.end() if opening else 0
        end = max(start, closing.start()) if closing else len(line)
        for mark in re.compile(rf"(?<!\\)[{self.joiner.strip()}]").finditer(line, start, end):
            yield start, mark.start()
            start = mark.end()
        yield start, end


@dataclass(frozen=True)
class Spaced(Splitter):
    """Cells between runs of spaces. Dates, labels and units keep the spaces inside them."""

    units: frozenset[str] = frozenset()
    named_dates: bool = False
    name: str = "space"
    description: str = "Space-separated"
    joiner: str = " "

    @cached_property
    def _token(self) -> re.Pattern[str]:
        dates = f"{NUMERIC_DATE}|{NAMED_DATE}" if self.named_dates else NUMERIC_DATE
        return re.compile(
            rf'"[^"]*+"(?!\S)|(?:(?:{dates})(?:,? {TIME})?|\d\d?:[\d:]++ [ap]m)(?!\S)'
            rf"|(?:(?<!\d )[{CURRENCY_SIGNS}] (?=\d))?\S++"
            r"(?:(?<=\d)[\u00a0\u202f\u2009]\d{3}(?!\d)\S*+"
            r"|(?<=\d) [×x*·] ?\d\d[\^*⁻⁰¹²³⁴-⁹]\S*+| (?:±|\+/-) ?\S++)*+",
            re.IGNORECASE,
        )

    def fields(self, line: str) -> Iterator[Span]:
        if _PLAIN_NUMBERS.fullmatch(line) and not self.units:
            yield from (token.span() for token in re.finditer(r"\S+", line))
            return
        held: Span | None = None
        previous = ""
        for token in self._token.finditer(line):
            if held and token[0] == "#":
                break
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
        return is_word(previous) and is_word(token)

    def width(self, line: str) -> int:
        return len(line.split()) if _PLAIN_NUMBERS.fullmatch(line) else super().width(line)


@dataclass(frozen=True)
class Aligned(Splitter):
    """Cells between tabs or two or more spaces, so that a single space may stand in a cell."""

    name: str = "space"
    description: str = "Aligned columns"
    joiner: str = "  "

    def fields(self, line: str) -> Iterator[Span]:
        return (cell.span() for cell in re.finditer(r"\S++(?:[^\S\t]\S++)*+", line))


TAB = Delimited("tab", "Tab-separated", "\t")
SEMICOLON = Delimited("semicolon", "Semicolon-separated", ";")
COMMA = Delimited("comma", "Comma-separated", ",")
COMMA_SPACE = Delimited("comma", "Comma-separated", ", ")
MARKDOWN = Ruled("bar", "Markdown table", " | ", r"\s*\|", r"\|\s*+$")
LATEX = Ruled("latex", "LaTeX table", " & ", r"\s*\\(?:hline|[a-z]+rule)", r"\\\\")
ALIGNED = Aligned()
