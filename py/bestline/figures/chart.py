"""A framed matplotlib figure, drawn on in coordinates from 0 to 1.

The frame is a few plain artists and not an Axes, whose tick machinery would take most of the
time of every redraw.
"""

import io
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, BboxTransformTo, TransformedBbox
from numpy.typing import ArrayLike

from bestline.figures.look import Look
from bestline.figures.scale import Scale, Ticks

# Text stays text, so the viewer's own fonts draw it, in any script.
_SVG_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "bestline"}
_FONTS = "Inter, system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"
_WIDTHS = dict.fromkeys(" .,()il", 0.35) | dict.fromkeys("mwMW%", 0.9)
_NO_METADATA = dict.fromkeys(("Date", "Creator", "Format", "Type"))


@dataclass(frozen=True)
class Key:
    """An entry of the legend: a label, and the Line2D style of its sample."""

    label: str
    style: dict[str, Any]


class Picture:
    """A figure with what the page needs to show it."""

    def __init__(self, look: Look, alt: str) -> None:
        self.look, self.alt, self.palette = look, alt, look.palette
        background = self.palette.paper if look.standalone else "none"
        self.figure = Figure((look.width / 72, look.height / 72), 72, facecolor=background)
        self.points = Affine2D().scale(1 / 72) + self.figure.dpi_scale_trans
        self.box = Bbox.from_bounds(0, 0, look.width, look.height)
        # Each point that can be pointed at: its place in the frame, and its data row.
        self.targets: list[tuple[float, float, int]] = []

    def write(self, x: float, y: float, text: str, room: float = 1e9, **style: Any) -> None:
        """Text at a place given in points. It is never read as mathematics or markup."""
        style = {"size": self.look.font_size, "color": self.palette.muted, **style}
        text = "".join(c if c.isprintable() else " " for c in text[:300])
        if text_width(text, style["size"]) > room:
            style["size"] *= 0.85
        while len(text) > 2 and text_width(text, style["size"]) > room:
            text = text[:-2] + "…"
        self.figure.text(x, y, text, transform=self.points, parse_math=False, **style)

    def heading(self, keys: Sequence[Key]) -> float:
        """Draw the title and the legend along the top, and return the height left below them."""
        size, width, top = self.look.font_size, self.look.width, self.look.height
        if self.look.title:
            top -= 2.2 * size
            style = {"size": 1.2 * size, "color": self.palette.ink, "ha": "center"}
            self.write(width / 2, top + 0.6 * size, self.look.title, width, **style)
        x = width
        for key in keys:
            length = 2.3 * size + text_width(key.label, size)
            if x + length > width:
                x, top = 0.6 * size, top - 1.55 * size
            y = top + 0.45 * size
            ends = [x + 0.75 * size] if "marker" in key.style else [x, x + 1.5 * size]
            sample = Line2D(ends, [y] * len(ends), transform=self.points, **key.style)
            self.figure.add_artist(sample)
            self.write(x + 1.95 * size, y - 0.35 * size, key.label, width - x - 2 * size)
            x += length + 0.7 * size
        return top - 0.7 * size

    def svg(self) -> str:
        text = io.StringIO()
        with matplotlib.rc_context(_SVG_SETTINGS), warnings.catch_warnings():
            warnings.filterwarnings(
                "ignore", "Glyph .* missing|Matplotlib currently does not support"
            )
            # savefig would draw the figure twice.
            canvas: Any = FigureCanvasSVG(self.figure)
            canvas.print_svg(text, metadata=_NO_METADATA)
        drawing = text.getvalue()
        drawing = drawing[drawing.index("<svg") :]
        return re.sub(r"""(<text style="[^"]*?)'DejaVu Sans'[^;"]*""", rf"\1{_FONTS}", drawing)


def text_width(text: str, size: float) -> float:
    """An estimate, since the viewer's fonts are not known. East Asian characters are square."""
    return size * sum(1.0 if c >= "\u2e80" else _WIDTHS.get(c, 0.6) for c in text)


class Chart(Picture):
    def __init__(self, look: Look, alt: str, x: Scale, y: Scale, keys: Sequence[Key] = ()) -> None:
        super().__init__(look, alt)
        self.x, self.y = x, y
        size, top = look.font_size, self.heading(keys)
        y_ticks = y.ticks(max(3, round(top / (4 * size))))
        left = 2.7 * size + max((text_width(label, size) for label in y_ticks.labels), default=0)
        self.box = Bbox.from_extents(left, 3.7 * size, look.width - 1.2 * size, top)
        self.frame = BboxTransformTo(self.box) + self.points
        self._draw_axes(self._fitting_ticks(x), y_ticks)

    def _fitting_ticks(self, scale: Scale) -> Ticks:
        size = self.look.font_size
        for most in range(max(3, round(self.box.width / (4.5 * size))), 1, -1):
            ticks = scale.ticks(most)
            widest = max((text_width(label, size) for label in ticks.labels), default=0)
            if len(ticks.labels) * (widest + size) <= self.box.width + widest:
                break
        return ticks

    def _draw_axes(self, x: Ticks, y: Ticks) -> None:
        box, look, size = self.box, self.look, self.look.font_size
        style = {"color": self.palette.grid, "linewidth": 0.07 * size, "zorder": 0}
        self.segments(x.positions, 0, x.positions, 1, **style)
        self.segments(0, y.positions, 1, y.positions, **style)
        edge = Line2D([0, 0, 1], [1, 0, 0], color=self.palette.muted, linewidth=0.07 * size)
        self.add(edge).set_clip_on(False)
        for position, label in zip(x.positions, x.labels, strict=True):
            centre = box.x0 + position * box.width
            if centre + text_width(label, size) / 2 < look.width:
                self.write(centre, box.y0 - 1.35 * size, label, ha="center")
        for position, label in zip(y.positions, y.labels, strict=True):
            height = box.y0 + position * box.height - 0.35 * size
            self.write(box.x0 - 0.55 * size, height, label, ha="right")
        title: dict[str, Any] = {"color": self.palette.ink, "ha": "center"}
        x_title = x.title.replace(self.x.title, look.x_label or self.x.title, 1)
        y_title = y.title.replace(self.y.title, look.y_label or self.y.title, 1)
        self.write(box.x0 + box.width / 2, 0.6 * size, x_title, box.width, **title)
        turned = {"rotation": 90, "rotation_mode": "anchor", **title}
        self.write(1.2 * size, box.y0 + box.height / 2, y_title, box.height + 2 * size, **turned)

    def add(self, artist: Artist) -> Artist:
        artist.set_transform(self.frame)
        artist.set_clip_box(TransformedBbox(self.box, self.points))
        return self.figure.add_artist(artist, clip=False)

    def line(self, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
        self.add(Line2D(np.asarray(x, float), np.asarray(y, float), **style))

    def segments(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **style: Any
    ) -> None:
        """Many separate strokes as one artist."""
        a, b, c, d, gap = np.broadcast_arrays(x0, y0, x1, y1, [np.nan])
        self.line(
            np.column_stack([a, c, gap]).ravel(), np.column_stack([b, d, gap]).ravel(), **style
        )

    def polygons(self, corners: ArrayLike, **style: Any) -> None:
        """Filled shapes, from an array of shape (polygons, corners, 2)."""
        self.add(PathPatch(Path.make_compound_path_from_polys(np.asarray(corners)), **style))

    def label(self, x: float, y: float, text: str, color: str, rising: bool) -> None:
        """A letter above a place on a line, on the side that is clear of the line."""
        size, box = self.look.font_size, self.box
        across = box.x0 + x * box.width + (-0.7 if rising else 0.7) * size
        self.write(
            across, box.y0 + y * box.height + 0.7 * size, text, color=color, ha="center", zorder=9
        )
