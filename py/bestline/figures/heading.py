"""The title and the legend, along the top of a figure."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from bestline.figures.look import Look
from bestline.figures.text import LEADING, add_legend, text_width, wrap, write

# The legend's spacing, in font sizes.
_SAMPLE, _SAMPLE_GAP, _COLUMN_GAP, _ROW_GAP, _EDGE = 1.5, 0.45, 1.0, 0.55, 0.6
_MOST_LINES = 4


def add_heading(figure: Figure, look: Look, keys: Sequence[Artist]) -> float:
    """Return the height that is left below."""
    size, top = look.font_size, look.height
    if look.title:
        large = 1.2 * size
        top -= 0.2 * size
        for words in wrap(look.title, large, look.width - size, _MOST_LINES):
            top -= LEADING * large
            style = {"color": look.palette.ink, "size": large, "ha": "center"}
            write(figure.text(0.5, top / look.height, "", style), words)
        top -= 0.5 * size
    if keys:
        top -= _add_keys(figure, look, keys, top)
    return top - 0.7 * size


def _add_keys(figure: Figure, look: Look, keys: Sequence[Artist], top: float) -> float:
    size = look.font_size
    room = look.width - 2 * _EDGE * size
    columns = _legend_columns([str(key.get_label()) for key in keys], room / size)
    legend = add_legend(
        figure,
        keys,
        loc="upper left",
        bbox_to_anchor=(0, top / look.height),
        ncols=columns,
        fontsize=size,
        labelcolor=look.palette.muted,
        frameon=False,
        borderpad=0,
        borderaxespad=_EDGE,
        handlelength=_SAMPLE,
        handletextpad=_SAMPLE_GAP,
        columnspacing=_COLUMN_GAP,
        labelspacing=_ROW_GAP,
    )
    heights = []
    for text in legend.get_texts():
        lines = wrap(text.get_text(), size, room - (_SAMPLE + _SAMPLE_GAP) * size, _MOST_LINES)
        text.set_text("\n".join(lines))
        heights.append(1 + _ROW_GAP + 1.2 * (len(lines) - 1))
    return (max(float(part.sum()) for part in np.array_split(heights, columns)) + 0.2) * size


def _legend_columns(labels: Sequence[str], room: float) -> int:
    """As many as fit in a width that is given in font sizes."""
    widths = [_SAMPLE + _SAMPLE_GAP + text_width(label, 1) for label in labels]
    for columns in range(len(labels), 1, -1):
        needed = sum(part.max() for part in np.array_split(widths, columns))
        if needed + _COLUMN_GAP * (columns - 1) <= room:
            return columns
    return 1
