"""What a label such as Σx², S_xy, x-bar or "mean height" names."""

import re
import unicodedata
from typing import NamedTuple


class Label(NamedTuple):
    # n, r, r2, cov, sum, mean, S (a sum about the means), s, sigma, var or other.
    kind: str
    # No variable, one, or the two factors of a square or a product.
    of: tuple[str, ...] = ()


class Statement(NamedTuple):
    label: Label
    number: str


SPREADS = {"s", "sigma", "var"}
_WORDS = {
    "n": r"n|count|(?:sample )?size|anzahl|effectif|(?:number|no\.?) of [a-z]+(?: points)?",
    "r2": r"r ?\^?2|r[- ]?squared?|coefficient of determination",
    "r": r"(?:pearson'?s? )?(?:r|[ck]orr(?:el\w*)?\.?(?: coeff?\w*\.?)?)|pmcc|ρ|rho",
    "cov": r"(?:sample )?[ck]ov(?:ar\w*)?",
    "mean": r"(?:sample |arithmetic )?(?:means?|a\.m\.?|averages?|avg\.?"
    r"|mittelwert|moyenne|media|promedio)|μ",
    "sigma": r"population (?:sd|standard deviation)|σ|sigma",
    "s": r"(?:sample )?(?:s\.?d\.?s?|st(?:andar)?d?\.? ?dev\w*\.?|std\.?)|standardabweichung"
    r"|ecart[- ]type|desviacion(?: tipica| estandar)?|desvio[- ]padrao|deviazione standard",
    "var": r"(?:sample )?var(?:iances?|ianza?)?",
    "sum": r"sums?|totals?|summe|somme|suma",
    "other": r"min(?:imum)?|max(?:imum)?|median|range|\d\d%|q[13]|iqr",
}
# These have the word "mean" in them, and are something else.
_NOT_MEANS = re.compile(
    r"(?i)(?:geometric|harmonic|trimmed|error of(?: the)?) mean|mean (?:abs|dev|diff|squared? e)"
)
_ALONE = {"M": "mean", "s": "s", "S": "s"}
_FOR_BOTH = ("n", "r", "r2", "cov")
_FILLER = re.compile(
    r"\b(?:the|an?|of|is|was|are|for|were|about|has|have|had|that|their|its|values?|de|von|der|la|le)\b",
    re.IGNORECASE,
)
_ONE, _OTHER = "(?P<a>[a-z])", "(?P<b>[a-z])"
# Without spaces, brackets or subscripts, and with ~ for a bar.
_SYMBOLS = [
    (kind, re.compile(pattern))
    for kind, pattern in (
        ("S", rf"sum{_ONE}-(?P=a)~(?:(?P<square>2)|{_OTHER}-(?P=b)~)"),
        ("sum", rf"sum{_ONE}(?:(?P<square>2)|{_OTHER})?"),
        ("mean", rf"(?:mean|avg|average|μ|mu){_ONE}(?:(?P<square>2)|(?P<b>[xy]))?"),
        ("mean", rf"{_ONE}(?:(?P<square>2)|~?{_OTHER})?~"),
        ("other", r"(?:min|max)[xy]"),
        ("mean", r"m(?P<a>[xy])"),
        ("var", rf"(?:s|σ|sigma)(?=2[a-z]$|[a-z]2$)2?{_ONE}2?"),
        ("S", r"s[sp]?(?P<a>[xy])(?P<b>[xy])"),
        ("S", r"ss(?P<a>[xy])(?P<square>)"),
        ("s", r"sd?(?P<a>[xy])"),
        ("sigma", rf"(?:σ|sigma){_ONE}"),
        ("cov", r"(?:cov|σ|sigma)x,?y"),
        ("r", r"(?:r|corr?|ρ)x,?y"),
    )
]
# Other letters are known from words such as "sum" and "std" by their capital or their subscript.
_OTHER_LETTERS = re.compile(r"(?:S_?\{?|s_\{?)(?!d$|e$)([a-z])([a-z])?\}?")


def normalised(text: str) -> str:
    """With "sum" for every Σ, ~ for every bar, and no accents, superscripts or LaTeX."""
    text = re.sub(r"(?<=\d)[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"^{power[0]}", text)
    # Copied from a PDF in the Symbol font, Σ becomes å.
    text = re.sub(r"\bå(?= ?\(?[xyXY]{1,2}(?![a-z]))", "Σ", re.sub("¯ ?([A-Za-z])", r"\1~", text))
    text = re.sub("[^¼-¾⅐-⅞]+", lambda part: unicodedata.normalize("NFKD", part[0]), text)
    for pattern, replacement in (
        ("[\u0304\u0305]+", "~"),
        (r"[\u0300-\u036f\u200b\ufeff$\"]|\\(?:left|right|limits|quad|qquad|[,;!()\[\]])", ""),
        (r"\\(?:bar|overline) ?(?:\{([^{}]{1,6})\}|(\w))", r"\1\2~"),
        (r"(?i)\b([xy])[-_ ]?bar\b", r"\1~"),
        (r"[Σ∑Ʃ]|\\sum|\\Sigma", "sum"),
        (r"(?<=sum)\s*_?[{(]?i ?= ?1[})]?(?:\^?\{?(?:n|\d+)\}?)?", ""),
        (r"\\approx|[≈≃]", "="),
        ("[−–—‒]", "-"),
        (r"\+/-|\\pm|plus or minus", "±"),
        (r"(?i)(?<=mean) ?± ?(?:sd|s\.d\.|standard deviation)", ""),
        (
            r"(?i)(?:(?:(?<=[=:])|(?<=\bis)|(?<=\bof)) *- +"
            r"|(?<!\d )\b(?:minus|negative) +)(?=\.?\d)",
            " -",
        ),
        (r"(?<=\d )minus(?= \.?\d)", "-"),
        (r"(?<=\d )plus(?= \.?\d)", "+"),
        (r"(?<=\br) ?\(\d+\)(?= ?=)", ""),
        (r"\\(?=sigma|mu|rho)|\*\*(?!2)", ""),
    ):
        text = re.sub(pattern, replacement, text)
    return text


def read_alone(cell: str) -> Label | None:
    """A cell that is a label and nothing more."""
    cell = cell.strip(" :=")
    kind = _ALONE.get(cell) or next(
        (kind for kind, words in _WORDS.items() if re.fullmatch(words, cell.lower())), None
    )
    return Label(kind) if kind else _symbol(cell)


def read_cell(cell: str) -> Label | None:
    """A table's label, which may say more than its kind, as "Mean score (%)" does."""
    if label := read_alone(cell):
        return label
    label = _in_words(cell)
    return Label(label.kind) if label and label.kind in {"mean", "r", *SPREADS} else None


def read_label(text: str) -> Label | None:
    """The label that ends this text, whatever prose comes before it."""
    text = text.rstrip(" \t:;=,|")
    words = re.sub(r"(?<!\(x)[,;]|\b(?:is|was|of|equals)$", " ", text).split()
    for start in range(max(0, len(words) - 12), len(words)):
        if label := _symbol(" ".join(words[start:]).removeprefix("[")):
            return label
    phrase = re.split(r"[,;\n]|\. (?=[A-Z][a-z]+ )|\b(?:and|with)\b", text)[-1]
    between = re.search(r"(?i)(?:corr|covar|\br\b)[a-z ()]* (?:between|of|for) [^,;.]+$", text)
    return _in_words(phrase) or (
        _in_words(between[0].partition(" between ")[0]) if between else None
    )


def _in_words(phrase: str) -> Label | None:
    if _NOT_MEANS.search(phrase):
        return Label("other")
    if marked := re.fullmatch(r"(.*)\b([Ms])", phrase):
        return Label(_ALONE[marked[2]], subject(marked[1]))
    for kind, pattern in _WORDS.items():
        if found := re.search(rf"(?<![^\W_])(?:{pattern})(?![^\W_])", phrase, re.IGNORECASE):
            before, after = subject(phrase[: found.start()]), subject(phrase[found.end() :])
            if kind not in _FOR_BOTH:
                return Label(kind, after or before)
            if not after or len(found[0]) > 2:
                return Label(kind)
    return None


def subject(text: str) -> tuple[str, ...]:
    name = " ".join(_FILLER.sub(" ", text).split()).strip(" :=(_-*•|.~")
    name = name if "(" in name else name.rstrip(")")
    return (name,) if name else ()


def _symbol(text: str) -> Label | None:
    if re.fullmatch(r"[(\[]sum[^()\[\]]*[)\]]\W*2", text):
        return Label("other")
    compact = re.sub(r"\bof\b|_?\{?i\}?(?![a-wz])(?<=[^a-w]i)|_\{?i\}?", "", text.lower())
    compact = re.sub(r"[\s_{}()\[\]*·×^.]", "", compact.replace("squared", "2"))
    if any(re.fullmatch(words, text.lower()) for words in _WORDS.values()):
        return None
    for kind, pattern in _SYMBOLS:
        if match := pattern.fullmatch(compact):
            parts = match.groupdict()
            letters = tuple(filter(None, (parts.get("a"), parts.get("b"))))
            return Label(kind, letters if parts.get("square") is None else letters * 2)
    if text.strip("()") == "SP":
        return Label("S", ("x", "y"))
    if match := _OTHER_LETTERS.fullmatch(text):
        return Label("S", (match[1], match[2])) if match[2] else Label("s", (match[1],))
    return None
