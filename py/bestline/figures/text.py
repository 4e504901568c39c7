"""Users' text in a figure."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text

_LONGEST = 300
_WIDTHS = dict.fromkeys(" .,:()il", 0.35) | dict.fromkeys("mwMW%=+−±", 0.9)


def write(text: Text, words: str) -> None:
    """The words show as typed. They are never read as mathematics or as LaTeX."""
    printable = "".join(c if c.isprintable() else " " for c in words[:_LONGEST])
    text.set(text=printable, parse_math=False, usetex=False)


def squeeze(text: Text, size: float, room: float) -> None:
    """Make the text fit: a little smaller, and then cut short."""
    words = text.get_text()
    if text_width(words, size) > room:
        size *= 0.85
    while len(words) > 2 and text_width(words, size) > room:
        words = words[:-2] + "…"
    text.set(text=words, fontsize=size)


def text_width(words: str, size: float) -> float:
    """An estimate, since the viewer's fonts are not known. East Asian characters are square."""
    return size * sum(1.0 if c >= "\u2e80" else _WIDTHS.get(c, 0.6) for c in words)


def add_legend(owner: Axes | Figure, keys: Sequence[Artist], **options: Any) -> Legend:
    # The labels go in afterwards, because matplotlib may drop one that starts with an underscore.
    legend = owner.legend(keys, [""] * len(keys), **options)
    for text, key in zip(legend.get_texts(), keys, strict=True):
        write(text, str(key.get_label()))
    return legend
