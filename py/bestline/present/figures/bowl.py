"""The error surface E(m, b) as a bowl in three dimensions."""

from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from mpl_toolkits.mplot3d import Axes3D

from bestline.analysis.line import Line
from bestline.language.messages import deferred, gettext
from bestline.present.figures.axes import Scale
from bestline.present.figures.error_surface import error_surface, landmarks
from bestline.present.figures.labels import Heading, write
from bestline.present.figures.layout import new_figure, set_paper
from bestline.present.figures.look import Look
from bestline.present.figures.ticks import (
    axis_title,
    set_ticks,
    tick_labels,
)

BOWL_ALT = deferred("The error as a bowl over slope and intercept, with its lowest point marked.")
_LEAST_PAD = 4


def bowl_figure(line: Line, look: Look) -> Figure:
    surface, palette, figure = error_surface(line), look.palette, new_figure()
    set_paper(figure, look)
    marks = landmarks(line, surface, look)
    top = Heading(look, [Line2D([], [], **style) for _, _, style in marks]).draw(figure, look)
    # Look across the valley, not along it, and leave room on the side where E's axis falls.
    azimuth, left = (-125, 0.16) if surface.rho > 0 else (-55, 0.0)
    place = (left, 0.04, 0.84, top / look.height)
    axes = Axes3D(figure, place, elev=24, azim=azimuth, computed_zorder=False, facecolor="none")
    figure.add_axes(axes)
    # The largest contour that fits in the square is the rim.
    rim = np.sqrt(1 - surface.rho**2)
    error = Scale(
        surface.least, surface.least + surface.rise * Fraction(rim) ** 2, gettext("Error E")
    )
    axes.set(xlim=surface.slope.limits, ylim=surface.height.limits, zlim=error.limits)
    radii, angles = np.meshgrid(np.linspace(0, 1, 9), np.linspace(0, 2 * np.pi, 33))
    axes.plot_surface(
        *surface.places(*surface.ring(rim * radii, angles)),
        error.across(radii**2),
        color=to_rgba(palette.line, 0.16),
        edgecolor=to_rgba(palette.line, 0.5),
        linewidth=0.4,
        shade=False,
    )
    floor = error.place(error.low)
    for radius in (0.35, 0.7, 1):
        ring = surface.places(*surface.ring(rim * radius, angles[:, 0]))
        axes.plot(*ring, floor, color=palette.muted, linewidth=0.5)
    for x, y, style in marks:
        axes.plot(x, y, floor, **style)
    _style_axis(axes.xaxis, surface.slope, look, look.x_label)
    _style_axis(axes.yaxis, surface.height, look, look.y_label)
    _style_axis(axes.zaxis, error, look, None)
    # Long labels push the names of the axes outwards, and the bowl makes room for them.
    pushed = max(axes.xaxis.labelpad, axes.yaxis.labelpad) - _LEAST_PAD
    axes.set_box_aspect((4, 4, 3), zoom=max(0.93 - 3 * pushed / top, 0.5))
    return figure


def _style_axis(axis: Any, scale: Scale, look: Look, name: str | None) -> None:
    palette, size = look.palette, look.font_size
    set_ticks(axis, scale, 4)
    axis.set_tick_params(labelsize=0.85 * size, colors=palette.muted, pad=1)
    write(axis.label, axis_title(scale, name))
    axis.label.set(size=size, color=palette.ink)
    longest = max(map(len, tick_labels(axis).values()), default=0)
    axis.labelpad = max(0.2 * size * longest, _LEAST_PAD)
    axis.set_pane_color(to_rgba(palette.grid, 0.3))
    axis.pane.set_edgecolor(palette.grid)
    axis.line.set_color(palette.muted)
    axis._axinfo["grid"]["color"] = palette.grid
