"""Recognise rows such as Total and Average, which are not points."""

import re

_CERTAIN = re.compile(
    r"(?:(?:grand|sub|overall)[- ]?)?(?:totals?|sums?|averages?|avg|means?|median)\b.{0,30}"
    r"|.{0,30}\b(?:total|average)\W*|[Σ∑].{0,3}"
    r"|(?:summe|gesamt|mittelwert|durchschnitt|somme|moyenne|suma|promedio|totale|totaal|合计|合計"
    r"|平均|st(?:andar)?d\.? ?(?:dev|err)\w*|st\.? ?dev|variance)\W*",
    re.IGNORECASE,
)
# Also a person, a state or a sample: a summary only in a run of summaries at the table's end.
_POSSIBLE = re.compile(r"(?:min(?:imum)?|max(?:imum)?|s\.?d|se|sem|std|count|range|n)\W*", re.I)


def may_be_summary(label: str) -> bool:
    return len(label) < 80 and bool(_CERTAIN.fullmatch(label) or _POSSIBLE.fullmatch(label))


def summary_rows(labels: dict[int, str], count: int) -> dict[int, str]:
    """Which of the labelled rows, among `count` rows in all, summarise the others."""
    if len(labels) == count:
        return {}
    summaries = {row: label for row, label in labels.items() if _CERTAIN.fullmatch(label)}
    start = count
    while start - 1 in labels:
        start -= 1
    closing = {row: labels[row] for row in range(start, count)}
    if len({label.lower() for label in closing.values()}) > 1:
        summaries |= closing
    return summaries
