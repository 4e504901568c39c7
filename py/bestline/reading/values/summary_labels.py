"""The labels of rows such as Total and Average, and how surely each marks a summary."""

import re

_WORD = (
    r"(?:(?:grand|sub|overall|sous|zwischen)[- ]?)?(?:totals?|sums?|averages?|avg|means?|median"
    r"|summe|(?:ins)?gesamt\w*|mittelwert|durchschnitt|somme|moyenne|suma|promedio|total[ei]|totaal"
    r"|totalt|summa|soma|média|razem|celkem|yhteensä|toplam|итого|всего|合计|合計|总计|小計|平均)"
)
_CERTAIN = re.compile(
    rf"(?:{_WORD}|st(?:andar)?d\.? ?(?:dev|err)\w*|st\.? ?dev|variance|slope|intercept|gradient"
    r"|stabw\w*|standardabw\w*|std\.? ?abw\w*|varian?z\w*|[ée]cart[- ]type|desv\w*\.?(?: [\w.]+)?"
    r"|m[ée]dian[ae]|mittel|[øØ⌀]|steigung|pente|pendiente|correl\w*)"
    r"(?: ?\(.*\))?\W*|.{0,30}\b(?:(?:sub-?)?total|average)\W*|[Σ∑].{0,3}",
    re.IGNORECASE,
)
_LIKELY = re.compile(rf"{_WORD}\b.{{0,30}}|.{{0,30}}\b{_WORD}\W*", re.IGNORECASE)
_POSSIBLE = re.compile(
    r"(?:m[ií]n(?:imum|imo)?|m[aá]x(?:imum|imo)?|s\.?d|se|sem|std|count|range|n"
    r"|%? ?(?:rsd|cv) ?%?|r[²2]|mw|anzahl|spannweite|moy|nombre|étendue|media|rango"
    r"|all|overall)\W*",
    re.IGNORECASE,
)


def is_certain_summary(label: str) -> bool:
    return bool(_CERTAIN.fullmatch(label))


def is_likely_summary(label: str) -> bool:
    """'Total Q1' is one, and 'Total Recall' is not: the row's place or its numbers must tell."""
    return bool(_LIKELY.fullmatch(label))


def may_be_summary(label: str) -> bool:
    """Includes Max and SD, which are also a person and a state."""
    patterns = (_CERTAIN, _LIKELY, _POSSIBLE)
    return 0 < len(label) < 80 and any(pattern.fullmatch(label) for pattern in patterns)
