"""Recognise rows such as Total and Average, which are not points."""

import re

_WORD = r"(?:(?:grand|sub|overall)[- ]?)?(?:totals?|sums?|averages?|avg|means?|median)"
_CERTAIN = re.compile(
    rf"(?:{_WORD}|summe|gesamt|mittelwert|durchschnitt|somme|moyenne|suma|promedio|totale|totaal"
    r"|合计|合計|平均|st(?:andar)?d\.? ?(?:dev|err)\w*|st\.? ?dev|variance)(?: ?\(.*\))?\W*"
    r"|.{0,30}\b(?:total|average)\W*|[Σ∑].{0,3}",
    re.IGNORECASE,
)
# 'Total sales' is a summary at the table's end, where 'Total Recall' elsewhere is a name.
_AT_THE_END = re.compile(rf"{_WORD}\b.{{0,30}}", re.IGNORECASE)
# Also a person, a state or a sample: a summary only beside other summaries at the table's end.
_IN_COMPANY = re.compile(r"(?:min(?:imum)?|max(?:imum)?|s\.?d|se|sem|std|count|range|n)\W*", re.I)


def may_be_summary(label: str) -> bool:
    patterns = (_CERTAIN, _AT_THE_END, _IN_COMPANY)
    return 0 < len(label) < 80 and any(pattern.fullmatch(label) for pattern in patterns)


def summary_rows(labels: dict[int, str], count: int) -> dict[int, str]:
    """Which of the labelled rows, among `count` rows in all, summarise the others."""
    if len(labels) == count:
        return {}
    start = count
    while start - 1 in labels:
        start -= 1
    several = len({labels[row].lower() for row in range(start, count)}) > 1
    return {
        row: label
        for row, label in labels.items()
        if _CERTAIN.fullmatch(label) or (row >= start and (several or _AT_THE_END.fullmatch(label)))
    }
