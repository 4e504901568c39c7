"""Points, clouds of points, and the squares of residuals."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.image import BboxImage
from matplotlib.transforms import TransformedBbox

from bestline.arrays import Floats, Indices
from bestline.figures.chart import Chart
from bestline.figures.look import Look

MOST_MARKERS = 2_000
_MOST_OUTLYING = 600
_CELL_POINTS = 2
# A point is outlying if its own and the neighbouring cells hold no more points than this.
_SPARSE = 2


def line_style(look: Look, color: str | None = None, **changes: Any) -> dict[str, Any]:
    return {
        "color": color or look.palette.line,
        "linewidth": 0.16 * look.font_size,
        "zorder": 4,
    } | changes


def marker_style(look: Look, count: int = 0, hollow: bool = False) -> dict[str, Any]:
    palette, size = look.palette, look.font_size
    return {
        "linestyle": "none",
        "marker": "o",
        "markersize": size * (0.6 if count <= 60 else 0.45 if count <= 400 else 0.3),
        "markerfacecolor": "none" if hollow else palette.point,
        "markeredgecolor": palette.muted if hollow else palette.paper,
        "markeredgewidth": size * (0.1 if hollow else 0.05 if count <= 400 else 0),
        "zorder": 5,
    }


def draw_points(
    chart: Chart, x: Floats, y: Floats, rows: Sequence[int], hollow: bool = False
) -> None:
    """Markers or, for many points, their density with the outlying ones as markers."""
    count, shown = len(x), np.arange(len(x))
    if count > MOST_MARKERS:
        shown = _thinned(chart, x, y) if hollow else _draw_density(chart, x, y)
    chart.line(x[shown], y[shown], **marker_style(chart.look, count, hollow))
    chart.targets += zip(
        x[shown].tolist(), y[shown].tolist(), (rows[i] for i in shown.tolist()), strict=True
    )


def _cells(chart: Chart, x: Floats, y: Floats, size: float) -> tuple[Indices, int, int]:
    across, up = int(chart.box.width / size), int(chart.box.height / size)
    column = np.clip((x * across).astype(np.intp), 0, across - 1)
    return np.clip((y * up).astype(np.intp), 0, up - 1) * across + column, across, up


def _thinned(chart: Chart, x: Floats, y: Floats) -> Indices:
    """One point from each patch of the frame that has any."""
    cells, across, up = _cells(chart, x, y, 5 * _CELL_POINTS)
    chosen = np.full(across * up, -1, dtype=np.intp)
    chosen[cells] = np.arange(len(x))
    return chosen[chosen >= 0]


def _draw_density(chart: Chart, x: Floats, y: Floats) -> Indices:
    cells, across, up = _cells(chart, x, y, _CELL_POINTS)
    counts = np.bincount(cells, minlength=across * up).reshape(up, across)
    padded = np.pad(counts, 2)
    around = sum(padded[i : i + up, j : j + across] for i in range(5) for j in range(5))
    outlying = np.flatnonzero((np.asarray(around) <= _SPARSE).ravel()[cells])
    if len(outlying) > _MOST_OUTLYING:
        outlying = outlying[np.linspace(0, len(outlying) - 1, _MOST_OUTLYING).astype(np.intp)]
    pixels = np.empty((up, across, 4), dtype=np.uint8)
    pixels[..., :3] = np.multiply(to_rgb(chart.palette.muted), 255)
    # Even a cell with one point is plainly visible.
    pixels[..., 3] = np.where(counts, 80 + 100 * np.log1p(counts) / np.log1p(counts.max()), 0)
    place = TransformedBbox(chart.box, chart.points)
    image = BboxImage(place, interpolation="nearest", origin="lower", zorder=2)
    image.set_data(pixels)
    chart.figure.add_artist(image)
    return outlying


def _few(*arrays: Floats) -> list[Floats]:
    """Strokes and squares would hide a cloud, so it gets an even sample of them."""
    step = -(-len(arrays[0]) // 500)
    return [array[::step] for array in arrays]


def draw_strokes(chart: Chart, x0: Floats, y0: Floats, x1: Floats, y1: Floats, color: str) -> None:
    chart.segments(
        *_few(x0, y0, x1, y1), color=color, linewidth=0.09 * chart.look.font_size, zorder=3
    )


def draw_squares(chart: Chart, x: Floats, y: Floats, on_line: Floats, color: str) -> None:
    """A square on each residual, square on the screen, lying towards the middle of the frame."""
    x, y, on_line = _few(x, y, np.clip(on_line, -20, 20))
    far = x + np.abs(y - on_line) * chart.box.height / chart.box.width * np.where(x < 0.5, 1, -1)
    left, right = np.minimum(x, far), np.maximum(x, far)
    low, high = np.minimum(y, on_line), np.maximum(y, on_line)
    corners = np.array([[left, low], [right, low], [right, high], [left, high]]).transpose(2, 0, 1)
    chart.polygons(
        corners, facecolor=(color, 0.14), edgecolor=(color, 0.6), linewidth=0.7, zorder=2
    )
