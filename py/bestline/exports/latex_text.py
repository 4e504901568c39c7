"""Users' text as LaTeX that stays text, and which engine it takes to set it."""

import re
import unicodedata
from string import ascii_letters


def _commands(characters: str, names: str) -> dict[str, str]:
    return {c: f"\\{name}" for c, name in zip(characters, names.split(), strict=True)}


# pdfLaTeX has these only in mathematics.
_MATHEMATICS = {
    **_commands(
        "αβγδεϵζηθϑικλμµνξπρσςτυφϕχψωΓΔ∆ΘΛΞΠΣ∑ΥΦΨΩ",
        "alpha beta gamma delta varepsilon epsilon zeta eta theta vartheta iota kappa lambda mu mu "
        "nu xi pi rho sigma varsigma tau upsilon varphi phi chi psi omega Gamma Delta Delta Theta "
        "Lambda Xi Pi Sigma Sigma Upsilon Phi Psi Omega",
    ),
    **_commands(
        "≤⩽≥⩾≠≈≃∼≡∝≪≫±∓×÷·⋅∙•∗√∞∂∇∫∏→←↔↑↓⇒⇌⋮⋯⊙☉⊥∥∈∠⟨⟩ℓℏħ∅¬†‡",
        "leq leq geq geq neq approx simeq sim equiv propto ll gg pm mp times div cdot cdot cdot "
        "bullet ast surd infty partial nabla int prod rightarrow leftarrow leftrightarrow uparrow "
        "downarrow Rightarrow rightleftharpoons vdots cdots odot odot perp parallel in angle "
        "langle rangle ell hbar hbar emptyset neg dagger ddagger",
    ),
    **{"−": "-", "′": "'", "″": "''", "°": r"^\circ", "º": r"^\circ", "˚": r"^\circ"},
}
_TEXT = {
    **{c: f"\\{c}" for c in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "⁄": "/"},
    **{'"': "''", "–": "--", "—": "---", "‐": "-", "‑": "-"},
    **{"‘": "`", "’": "'", "“": "``", "”": "''", "„": ",,", "«": r"$\ll$", "»": r"$\gg$"},
    **{"`": "{`}", "[": "{[}", "]": "{]}"},
}
# What pdfLaTeX's own reading of UTF-8 can set, beyond accented letters.
_NATIVE = "ßæÆœŒøØłŁı¡¿£€¥¢₩₫§¶©®‰"
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307", "`'^~=u.", strict=True))
_ACCENTS |= dict(zip("\u0308\u030a\u030b\u030c\u0323\u0327", '"rHvdc', strict=True))
_LONGEST_WORD = 24
_CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")


def latex_text(text: str) -> str:
    pieces, unbroken = [], 0
    for cluster in _clusters(text):
        unbroken = 0 if cluster.isspace() else unbroken + 1
        if unbroken > _LONGEST_WORD:
            pieces.append(r"\allowbreak{}")
        pieces.append(_written(cluster) or cluster)
    return "".join(pieces)


def engine_needed(text: str) -> tuple[str, str] | None:
    """The advice and the preamble for text that pdfLaTeX cannot set."""
    foreign = [cluster for cluster in _clusters(text) if not _written(cluster)]
    if not foreign:
        return None
    advice = f"Compile this with XeLaTeX, because pdfLaTeX cannot set “{foreign[0]}”."
    if any(unicodedata.name(cluster[0], "").startswith(_CJK) for cluster in foreign):
        return advice, r"\usepackage{xeCJK}"
    font = r"\setmainfont{DejaVu Serif} % Or any font of yours that has these letters."
    return advice, f"\\usepackage{{fontspec}}\n{font}"


def _clusters(text: str) -> list[str]:
    """Each character with its accents."""
    return re.findall(".[\u0300-\u036f]*", unicodedata.normalize("NFC", text), re.DOTALL)


def _written(cluster: str) -> str | None:
    if cluster in _MATHEMATICS:
        return f"${{{_MATHEMATICS[cluster]}}}$"
    if cluster in _TEXT:
        return _TEXT[cluster]
    if cluster.isspace() or unicodedata.category(cluster[0]) in ("Cc", "Cf"):
        return " "
    if cluster.isascii() or cluster in _NATIVE:
        return cluster
    letter, *accents = list(unicodedata.normalize("NFD", cluster))
    if letter in ascii_letters and set(accents) <= _ACCENTS.keys():
        for accent in accents:
            letter = f"\\{_ACCENTS[accent]}{{{letter}}}"
        return letter
    return _from_its_parts(cluster)


def _from_its_parts(cluster: str) -> str | None:
    """² is a raised 2, ℃ is ° and C, and ½ is 1/2."""
    plain = unicodedata.normalize("NFKC", cluster)
    parts = [] if plain == cluster else [_written(part) for part in _clusters(plain)]
    if not parts or None in parts:
        return None
    written = "".join(map(str, parts))
    position = unicodedata.decomposition(cluster[0]).partition(" ")[0]
    script = {"<super>": "textsuperscript", "<sub>": "textsubscript"}.get(position)
    return f"\\{script}{{{written}}}" if script else written
