"""A figure as SVG. Its text stays text, for the viewer's own fonts to draw."""

# mypy: allow-untyped-calls

import io
import struct
import warnings
import zlib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from math import cos, radians, sin
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, Transform
from numpy.typing import NDArray

_FONTS = "Inter, system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"
_NO_METADATA = dict.fromkeys(("Date", "Creator", "Format", "Type"))
_ANCHORS = {"left": (0, "start"), "center": (0.5, "middle"), "right": (1, "end")}
_BIT_DEPTH, _RGBA = 8, 6

_text_size: Any = lru_cache(maxsize=512)(text_to_path.get_text_width_height_descent)


class _Renderer(RendererSVG):
    """matplotlib's own styles every marker anew, and measures the same labels at every edit."""

    def __init__(self, figure: Figure, text: io.StringIO, standalone: bool) -> None:
        self._paper, self._text, self._numbers = figure.bbox, text, count()
        self._standalone = standalone
        super().__init__(*figure.bbox.size, text, metadata=_NO_METADATA)

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _text_size(s, prop.copy(), ismath)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Text | None = None,
    ) -> None:
        """It is anchored where it is aligned, since the viewer's font has other widths."""
        share, anchor = _ANCHORS[mtext.get_horizontalalignment() if mtext else "left"]
        along = share * self.get_text_width_height_descent(s, prop, False)[0]
        x, y = x + along * cos(radians(angle)), y - along * sin(radians(angle))
        style = (
            f"font-size: {prop.get_size():g}px; font-weight: {prop.get_weight()}; "
            f"font-family: {_FONTS}; text-anchor: {anchor}; fill: {to_hex(gc.get_rgb())}"
        )
        place = {"x": f"{x:.3f}", "y": f"{y:.3f}"}
        if angle:
            place["transform"] = f"rotate({-angle:g} {x:.3f} {y:.3f})"
        self.writer.element("text", s, attrib={"style": style, **place})

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,  # noqa: N803
    ) -> None:
        """A marker is drawn whole if its centre is in view."""
        view: Bbox = (gc.get_clip_rectangle() or self._paper).padded(0.5)
        (left, bottom), (right, top) = view.get_points().tolist()
        height, name = self._paper.height, f"marker{next(self._numbers)}"
        whole = self.new_gc()
        whole.copy_properties(gc)
        whole.set_clip_rectangle(None)
        places = [
            (f"{x:.3f}", f"{height - y:.3f}")
            for x, y in trans.transform(path.vertices).tolist()
            if left <= x <= right and bottom <= y <= top
        ]
        self.writer.start("defs")
        if self._standalone:
            # Each point is an object of its own, for drawing programs.
            self.writer.start("g", id=name)
            marks = "".join(f'<use xlink:href="#{name}" x="{x}" y="{y}"/>\n' for x, y in places)
        else:
            # A browser loads one element many times faster. Its two ends get no marker.
            self.writer.start("marker", id=name, markerUnits="userSpaceOnUse", overflow="visible")
            points = " ".join(map(",".join, places))
            marks = f'<polyline points="0,0 {points} 0,0" fill="none" marker-mid="url(#{name})"/>\n'
        self.draw_path(whole, marker_path, marker_trans + Affine2D().translate(0, height), rgbFace)
        self.writer.end()
        self.writer.end("defs")
        self._text.write(marks)

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        """matplotlib's own needs Pillow, which takes longer to load than a dense plot to draw."""
        # The density is never resampled, so `transform` takes a unit square to its size.
        (left, bottom), (right, top) = transform.transform([(0, 0), (1, 1)]) + np.array([x, y])
        png = b64encode(_to_png(im[::-1])).decode()
        self.writer.element(
            "image",
            x=f"{left:.3f}",
            y=f"{self._paper.height - top:.3f}",
            width=f"{right - left:.3f}",
            height=f"{top - bottom:.3f}",
            preserveAspectRatio="none",
            style="image-rendering: pixelated",
            attrib={"xlink:href": f"data:image/png;base64,{png}"},
        )


def _to_png(pixels: NDArray[np.uint8]) -> bytes:
    """From rows of red, green, blue and alpha."""
    height, width, _ = pixels.shape
    # Each row starts with its filter, which is none.
    rows = np.pad(pixels.reshape(height, 4 * width), ((0, 0), (1, 0)))
    chunks = (
        b"IHDR" + struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _RGBA),
        b"IDAT" + zlib.compress(rows.tobytes(), level=3),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


@contextmanager
def _same_ids() -> Iterator[None]:
    """The same figure gives the same file. `rc_context` would copy every setting twice."""
    earlier = matplotlib.rcParams["svg.hashsalt"]
    matplotlib.rcParams["svg.hashsalt"] = "bestline"
    try:
        yield
    finally:
        matplotlib.rcParams["svg.hashsalt"] = earlier


def to_svg(figure: Figure, standalone: bool = True) -> str:
    """The figure must have 72 pixels to the inch."""
    text = io.StringIO()
    with _same_ids(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        renderer: Any = _Renderer(figure, text, standalone)
        figure.draw(renderer)
        renderer.finalize()
    drawing = text.getvalue()
    return drawing[drawing.index("<svg") :]
