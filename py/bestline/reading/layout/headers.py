"""Find the columns' names in the lines above a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bestline.reading.layout.splitters import ALIGNED, COMMA, SEMICOLON, TAB, Splitter
from bestline.reading.values.cells import is_missing, is_value, is_word
from bestline.reading.values.units import is_known_unit, split_heading

COMMENT = re.compile(r"\s*(?:#+(?![\d#]|N/?[AV]\b|[A-Z/\d]+[!?])|//+|%+|!|;;)")
_WORD_WITH_UNIT = re.compile(r'"[^"]*"|\S+(?: (?:\([^()]*\)|\[[^\[\]]*\]|/ \S+))?')
_AXIS = re.compile(
    r"([xy])(?:s|i|_i|ᵢ|[-_ .]?(?:val(?:ue)?s?|data|axis|list|coord(?:inate)?s?))?"
    r"|(?:data|list)[_ ]([xy])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Header:
    names: tuple[str, ...]
    has_row_names: bool = False


def axis_named(heading: str) -> str | None:
    """'x' for X, x (cm) or x_values."""
    match = _AXIS.fullmatch(split_heading(heading)[0])
    return (match[1] or match[2]).lower() if match else None


def find_header(above: Sequence[str], rows: Sequence[str], splitter: Splitter) -> Header | None:
    """`above` holds the lines over the table, nearest first, and `rows` its first rows."""
    found = [(i, h) for i, line in enumerate(above) if (h := read_header(line, rows, splitter))]
    if not found:
        return None
    # A note between the header and the rows may happen to divide like a header.
    position, header = next((f for f in found if not COMMENT.match(above[f[0]])), found[0])
    upper = dict(found).get(position + 1)
    if upper and _is_units_row(header.names, upper.names):
        units = [name.strip("()[]") for name in header.names] + [""] * len(upper.names)
        names = (
            name if is_missing(unit) else f"{name} ({unit})"
            for name, unit in zip(upper.names, units, strict=False)
        )
        return Header(tuple(names), upper.has_row_names)
    return header


def _is_units_row(lower: Sequence[str], upper: Sequence[str]) -> bool:
    if any(name.endswith(":") for name in upper) or any(map(axis_named, lower)):
        return False
    if {"x", "y"} <= set(map(axis_named, upper)):
        return True
    filled = [cell for cell in lower if not is_missing(cell)]
    units = sum(is_known_unit(cell) or cell[0] + cell[-1] in ("()", "[]") for cell in filled)
    return sum(map(bool, upper)) >= max(2, len(filled)) and 2 * units >= len(filled)


def read_header(line: str, rows: Sequence[str], splitter: Splitter) -> Header | None:
    """The line as names for these rows' columns, if it divides that way."""
    widths = [splitter.width(row) for row in rows]
    readings = [[_plain(name) for name in names] for names in _divisions(line, splitter)]
    readings = [names for names in readings if any(n and not is_value(n) for n in names)]
    for names in readings:
        if len(names) in widths and (
            sum(map(bool, names)) > 1 or _names_few(names, rows, splitter)
        ):
            return Header(tuple(names))
    for names in readings:
        if len(names) == max(widths) - 1 > 1 and _has_row_names(line, rows, splitter):
            return Header(("", *names), has_row_names=True)
    if splitter.name != "space" and not COMMENT.match(line):
        names = [_plain(name) for name in splitter.cells(line)]
        if sum(bool(name) and not is_value(name) for name in names) > 1:
            return Header(tuple(names))
    return None


def _names_few(names: list[str], rows: Sequence[str], splitter: Splitter) -> bool:
    """One name is a header over one column or after a blank corner; otherwise it is a title."""
    return sum(map(bool, splitter.cells(rows[0]))) == 1 or (len(names) == 2 and not names[0])


def _divisions(line: str, splitter: Splitter) -> Iterator[list[str]]:
    """A header is typed more freely than its rows, so try each way that it could divide."""
    comment = COMMENT.match(line)
    is_name = splitter.name != "space" and re.match(r"# of |% ?[^\W\d]{3}", line)
    versions = [line[comment.end() :], line] if comment and not is_name else [line]
    for version in versions:
        if splitter.name != "space":
            yield list(splitter.cells(version))
    for version in versions:
        words = [word.strip('"') for word in _WORD_WITH_UNIT.findall(version)]
        if splitter.name == "space":
            yield list(ALIGNED.cells(version))
            yield words
            if words and words[0].endswith(":"):
                yield words[1:]
        elif splitter.joiner.strip(" ") not in version and all(map(axis_named, words)):
            yield words
        if splitter.name == "space" or splitter.joiner.strip(" ") not in version:
            yield from (list(s.cells(version)) for s in (TAB, SEMICOLON) if s.joiner in version)
            if "," in version and splitter.name == "space":
                yield list(COMMA.cells(version))


def _plain(name: str) -> str:
    name = re.sub(r"\\([%&_#$|])", r"\1", name.replace('""', '"'))
    return " ".join(name.split()).rstrip(",;")


def _has_row_names(line: str, rows: Sequence[str], splitter: Splitter) -> bool:
    """R and pandas print no heading over the row names."""
    firsts = [next(splitter.cells(row)) for row in rows]
    if line[0] == rows[0][0] == '"' or all(map(is_word, firsts)):
        return True
    if splitter.name == "space":
        indent = len(line) - len(line.lstrip())
        return all(indent >= next(splitter.fields(row))[1] for row in rows)
    unmistakable = splitter.name != "comma" or any("." in row for row in rows)
    return unmistakable and firsts == [str(n + 1) for n in range(len(rows))]


def is_header_row(first: Sequence[str], rest: Sequence[Sequence[str]]) -> bool:
    """Whether a table's first row names its columns, though some of the names are numbers."""
    below = [row for row in rest if len(row) >= len(first)]
    if not below:
        return False
    numeric = [i for i in range(len(first)) if all(is_value(row[i]) for row in below)]
    if any(is_word(first[i]) for i in numeric):
        return True
    named = [cell for cell in first if cell]
    # pandas numbers the columns that have no name, and leaves the corner over its index blank.
    if len(named) < len(below[0]) and named == [str(n) for n in range(len(named))]:
        return [row[0] for row in below[:2]] == ["0", "1"]
    years = [i for i, cell in enumerate(first) if _is_year(cell)]
    return (
        years == list(range(1, len(first)))
        and len(years) > 1
        and len(below) >= len(years)
        and not is_value(first[0])
        and not any(_is_near_year(row[i]) for row in below for i in years)
    )


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(?:19|20)\d\d", cell))


def _is_near_year(cell: str) -> bool:
    return bool(re.fullmatch(r"[12]\d{3}", cell))
