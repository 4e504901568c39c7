"""Totals in place of points: n, Σx and Σxy, or means, SDs and r, as homework gives them."""

import re

_LONGEST = 4_000
# No hint begins with a digit, and saying so first lets the search hurry through a table.
_HINT = re.compile(
    r"(?![\d\s.,])(?:[Σ∑Ʃ\u0304\u0305¯ȳȲµμ]|s[uo]m|total|m[eé][ad]|av[eg]|bar|overline|mittel|moy"
    r"|s[ _{]*x|\bsd\b|\br\s*[=:,\s]\s*[-−]?0?[.,]\d|\br\(\d|[ck]orrel|[eå][ (]?xy)",
    re.IGNORECASE,
)


def may_be_totals(text: str) -> bool:
    """Whether the text has any sign of totals. Most has none, and never loads their reader."""
    return len(text) <= _LONGEST and bool(_HINT.search(text) or text.count("±") == 2)
