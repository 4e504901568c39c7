"""Find each labelled number: in a small table, in a list, or in the sentences of a question."""

import re
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from bestline.reading.totals.labels import Label, normalised, read_alone, read_label
from bestline.reading.values.units import is_known_unit

_EXPONENT = r"(?:[eE][-+]?\d+| ?[×x*] ?10\^\{?-?\d+\}?)?"
_NUMBER = rf"[-+]?(?:\d+/\d+|(?:\d+(?:[.,]\d+)*|\.\d+){_EXPONENT})"
# Exam papers group thousands with spaces. A 2 before an equals sign is a square that has dropped.
_VALUE = re.compile(
    rf"(?:(?<![^\s=:,;|])|(?<=[=:\s][£€]))(?>-?\d{{1,3}}(?: \d{{3}})+(?:[.,]\d+)?(?!\d)|{_NUMBER})"
    r"(?! *=)"
)
# What would change a number's value stays with it, so that it is refused and not cut short.
_TAIL = re.compile(r"[*^×/+]\S+|[kKMB]\b| (?:thousand|[mb]illion)\b| \d+\s*$|")
_WITH_UNIT = re.compile(rf"[£€]?({_NUMBER}) ?(\S*)")
_LIST_MARK = re.compile(r"^\s*(?:\d{1,2}[.)]|\(?[a-h]\)|[-*•])\s+(?=\D)")
_WORKED = re.compile(r"=[-+\d\s./*×^()]+=")
_COUNTED = re.compile(r" (?:pairs|observations|(?:data )?points)\b")
_SAMPLE_OF = re.compile(r"\bsample of $")


class Statement(NamedTuple):
    label: Label
    number: str


@dataclass
class Found:
    statements: list[Statement] = field(default_factory=list)
    # The numbers that have no label, or none that is known.
    strays: list[str] = field(default_factory=list)


def find_statements(text: str) -> Found:
    lines = [line for line in normalised(text).splitlines() if re.search(r"\w", line)]
    found, heading = Found(), list[str]()
    for line in lines:
        cells = _cells(line)
        if in_table := _table_row(heading, cells):
            found.statements += in_table
            continue
        count = len(found.statements) + len(found.strays)
        _scan(_WORKED.sub("=", _LIST_MARK.sub("", line)), found)
        if len(found.statements) + len(found.strays) == count:
            heading = cells
    return found


def _cells(line: str) -> list[str]:
    # A lone comma between digits is part of a number.
    has_commas = re.search(r"(?<!\d),|,(?!\d)|,\d+,", line)
    for separator in ("\t", r"\|", ";", *([","] if has_commas else []), r" {2,}"):
        if re.search(separator, line.strip()):
            return [_bare(piece.strip()) for piece in re.split(separator, line) if piece.strip()]
    words = line.split()
    numbers = list(takewhile(_is_number, reversed(words)))[::-1]
    label = " ".join(words[: len(words) - len(numbers)])
    return [label, *numbers] if label and numbers else words


def _bare(cell: str) -> str:
    match = _WITH_UNIT.fullmatch(cell)
    is_plain = match and (match[2] in ("", "%") or is_known_unit(match[2]))
    return match[1] if match and is_plain and match[2] not in ("K", "M", "B") else cell


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(_NUMBER, cell))


def _table_row(heading: list[str], cells: list[str]) -> list[Statement]:
    if _is_number(cells[0]) and read_alone(cells[-1]):
        cells = [cells[-1], *cells[:-1]]
    name = None if _is_number(cells[0]) else cells[0]
    numbers = cells[1:] if name else cells
    if not numbers or not all(map(_is_number, numbers)):
        return []
    label = read_alone(name) if name else None
    if label and len(numbers) == 1:
        return [Statement(label, numbers[0])]
    if label and label.kind in ("sum", "mean") and len(numbers) > 2:
        # The foot of a table of x, y, x² and xy, without its rows.
        terms = [read_alone(f"{label.kind} {cell}") for cell in heading[-len(numbers) :]]
        if len(terms) == len(numbers) and all(terms):
            return [Statement(*pair) for pair in zip(filter(None, terms), numbers, strict=True)]
    if label and not label.of and len(numbers) == 2:
        # Mean  170  68
        names = heading[-2:] if len(heading) in (2, 3) else ["x", "y"]
        pairs = zip(names, numbers, strict=True)
        return [Statement(Label(label.kind, (each,)), number) for each, number in pairs]
    if name in heading[-2:] and not read_alone(name) and len(numbers) <= 2:
        # A row of a correlation matrix has a 1 where it meets its own column.
        others = [number for number in numbers if not re.fullmatch(r"1(?:[.,]0+)?", number)]
        if len(others) == len(numbers) - 1:
            return [Statement(Label("r" if others else "other"), (others or numbers)[0])]
    above = [read_alone(cell) for cell in heading]
    if name and above and (above[0] is None or len(above) > len(numbers)):
        above = above[1:]
    labels = [each for each in above if each]
    if label or len(labels) < max(len(above), len(numbers), 2):
        return []
    # Height  170  8, under Mean and SD; or a row of numbers under n, Σx and Σy.
    return [
        Statement(Label(each.kind, each.of or ((name,) if name else ())), number)
        for each, number in zip(labels, numbers, strict=False)
    ]


def _scan(line: str, found: Found) -> None:
    end = 0
    for value in _VALUE.finditer(line):
        before, end = line[end : value.start()].rstrip("£€"), value.end()
        label = read_label(before)
        if not label and (_COUNTED.match(line, end) or _SAMPLE_OF.search(before)):
            label = Label("n")
        if label:
            tail = _TAIL.match(line, end)
            found.statements.append(Statement(label, value[0] + (tail[0] if tail else "")))
        else:
            found.strays += value[0].split(",")
