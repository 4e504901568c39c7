"""Find each labelled number: in a small table, in a list, or in the sentences of a question."""

import re
from dataclasses import dataclass, field

from bestline.reading.totals.labels import Label, Statement, normalised, read_label, subject
from bestline.reading.totals.tables import cells_of, table_row
from bestline.reading.totals.values import find_values, is_value, unit_of

_LIST_MARK = re.compile(r"^\s*(?:\d{1,2}[.)]|\(?[a-h]\)|[-*•])\s+(?=\D)")
_WORKED = re.compile(r"=[-+\d\s./*×·÷√^()]+=")
_COUNTED = re.compile(r" (?:pairs|observations|(?:data )?points)\b")
_SAMPLE_OF = re.compile(r"\bsample of $")
_OPENS_WITH_COUNT = re.compile(
    r"\D*\b(?<!out )(?:[Ff]or|of|[Ff]rom|on) (\d+) (?:[a-z]+s|people|children|(?:wo)?men)\b\D*"
)
# "The mean age of 30 boys is 12."
_VALUE_IS_LATER = re.compile(r"((?: [a-z]+){0,2}) (?:is|was|are|were) (?:about )?[-£€]?\.?\d")
LIKE_A_SUM = re.compile(r"(?:sum|\bE)[ (\[]*[a-zA-Z]{1,2}(?![a-z])[^=\n]{0,20}=")
_NEGATIVE = r"(?i)(?:negative|inverse)"
_CORRELATION = re.compile(r"(?i)\br\s*[=:,\s]\s*-?0?[.,]\d|[ck]orrel")
_NOT_SD = re.compile(r"\b(?:SEM?|CI)\b|(?i:\bs\.e\.|standard error|confidence)")


@dataclass
class Found:
    text: str
    statements: list[Statement] = field(default_factory=list)
    # The numbers that have no label, or none that is known.
    strays: list[str] = field(default_factory=list)
    # How many such numbers are on each line that could be data, and is not a sentence.
    rows: list[int] = field(default_factory=list)
    # It looks like totals, but too few of them are understood.
    is_doubtful: bool = False


def find_statements(text: str) -> Found:
    found, heading = Found(normalised(text)), list[str]()
    for line in filter(re.compile(r"\w").search, found.text.splitlines()):
        cells = cells_of(line)
        if in_table := table_row(heading, cells):
            found.statements += in_table
            continue
        count = len(found.statements)
        unread = _scan(_WORKED.sub("=", _LIST_MARK.sub("", line)), found)
        numbers = sum(map(is_value, cells))
        is_row = numbers > 1 and "=" not in line and is_value(cells[-1])
        words = len(re.findall(r"[^\W\d]{2,}", line))
        if is_row or (unread and words <= max(unread, 2) and not LIKE_A_SUM.search(line)):
            found.rows.append(max(unread, numbers if is_row else 0))
        elif not unread and len(found.statements) == count:
            heading = cells
    if not _NOT_SD.search(found.text):
        found.statements = [part for each in found.statements for part in _mean_and_sd(each)]
    return found


def _scan(line: str, found: Found) -> int:
    """Returns how many numbers it had no use for."""
    last = unread = 0
    for start, number in find_values(line):
        end = start + len(number)
        before, after = line[last:start].rstrip("£€₹"), line[end:]
        later = _VALUE_IS_LATER.match(after)
        if start < last or (later and not read_label(later[1]) and "=" not in before[-2:]):
            continue
        last, label = end, read_label(before) or _implied_label(before, number, after, found)
        if not label:
            found.strays.append(number)
            unread += len(re.findall(r"[\d.]+", number))
            continue
        is_negative = re.search(rf"{_NEGATIVE}[^,;.]*$", before) or re.match(
            rf"{_NEGATIVE}(?!\w| or)", after.lstrip(" (")
        )
        sign = "-" if label.kind in ("r", "cov") and is_negative and number[0] != "-" else ""
        found.statements.append(Statement(label, sign + number))
    return unread


def _implied_label(before: str, number: str, after: str, found: Found) -> Label | None:
    if _COUNTED.match(after) or _SAMPLE_OF.search(before):
        return Label("n")
    # "For 5 students, Σx = 15", where no other number could be the count.
    opening = _OPENS_WITH_COUNT.fullmatch(_LIST_MARK.sub("", found.text).partition("=")[0])
    is_first = not (found.statements or found.strays)
    if opening and is_first and opening[1] == number and not re.search(r"\b[nN] *=", found.text):
        return Label("n")
    # "Height 170 ± 8" is a mean and an SD beside a correlation, or if two such are all there is.
    has_no_others = len(re.findall(r"\d[\d.,]*", found.text)) == 4
    is_summary = found.text.count("±") == 2 and (has_no_others or _CORRELATION.search(found.text))
    if "±" in number and is_summary:
        name = subject(re.split(r"[,;.]\s|\band\b", before)[-1].strip("\t,;|"))
        return Label("mean", name) if name else None
    return None


def _mean_and_sd(statement: Statement) -> list[Statement]:
    label, number = statement
    mean, _, sd = (part.strip() for part in number.partition("±"))
    # In 170 ± 5%, the 5 may be a share of the mean.
    if label.kind != "mean" or not (mean and sd) or unit_of(sd) == "%" != unit_of(mean):
        return [statement]
    return [Statement(label, mean), Statement(Label("s", label.of), sd)]
