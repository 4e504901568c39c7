"""Which way round a question asks for its line."""

import re

# The plainest come first. Each is tried with both variables as y.
_WAYS = (
    r"(?:effect|impact|influence) of {x} on {y}",
    r"{y} (?:on|upon|against|versus|vs\.?|in terms of|as a function of|depends on) {x}",
    r"{y} (?:is|as) the (?:response|dependent)|{x} (?:is|as) the (?:explanatory|independent)",
    r"(?:predict|estimat)\w* (?:\S+ ){{0,3}}{y} (?:from|using|based on) {x}|{x} to predict {y}",
)
# "Estimate x when y = 60" is usually asked of the line of y on x, so this is for names only.
_OF_NAMES = r"predict\w* (?:\S+ ){{0,2}}{y} (?:of|for|when|if|given)\b"


def asks_for_swap(text: str, x: str, y: str) -> bool:
    """Whether it asks for x on y, and not also for y on x."""
    x_words, y_words = (
        rf"(?:the |their |his |her )?\b{re.escape(name)}s?\b(?: ?\([^()]*\))?" for name in (x, y)
    )
    for way in _WAYS if x == "x" else (*_WAYS, _OF_NAMES):
        if re.search(way.format(x=x_words, y=y_words), text, re.IGNORECASE):
            return False
        if re.search(way.format(x=y_words, y=x_words), text, re.IGNORECASE):
            return True
    return False
