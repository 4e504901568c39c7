"""The error surface E(m, b) as a bowl in three dimensions."""

from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from mpl_toolkits.mplot3d import Axes3D

from bestline.analysis import Answer
from bestline.figures.chart import Picture
from bestline.figures.look import Look
from bestline.figures.scale import Scale
from bestline.figures.surface import (
    error_surface,
    level_keys,
    level_line_styles,
    minimum_style,
)


def bowl_plot(answer: Answer, look: Look) -> Picture:
    surface, palette = error_surface(answer), look.palette
    picture = Picture(
        look, "The error as a bowl over slope and intercept, with its lowest point marked."
    )
    top = picture.heading(level_keys(surface, look)) / look.height
    # Look across the valley, not along it, and leave room on the side where E's axis falls.
    azimuth, left = (-125, 0.16) if surface.rho > 0 else (-55, 0.0)
    axes = Axes3D(picture.figure, (left, 0.04, 0.84, top), computed_zorder=False, facecolor="none")
    picture.figure.add_axes(axes)
    # The largest contour that fits in the square is the rim.
    rim = np.sqrt(1 - surface.rho**2)
    radii, angles = np.meshgrid(np.linspace(0, 1, 9), np.linspace(0, 2 * np.pi, 33))
    axes.plot_surface(
        *surface.ring(rim * radii, angles),
        radii**2,
        color=to_rgba(palette.line, 0.16),
        edgecolor=to_rgba(palette.line, 0.5),
        linewidth=0.4,
        shade=False,
    )
    for radius in (0.35, 0.7, 1):
        axes.plot(*surface.ring(rim * radius, angles[:, 0]), 0, color=palette.muted, linewidth=0.5)
    ends, (by_slope, by_height) = np.array([-1.0, 1.0]), level_line_styles(look)
    axes.plot((1 - surface.rho * ends) / 2, (1 + ends) / 2, 0, **by_slope)
    axes.plot((1 + ends) / 2, (1 - surface.rho * ends) / 2, 0, **by_height)
    axes.plot([0.5], [0.5], [0], **minimum_style(look))
    error = Scale(
        surface.least, surface.least + surface.rise * (1 - Fraction(surface.rho) ** 2), "Error E"
    )
    _dress(axes.xaxis, surface.slope, look, look.x_label)
    _dress(axes.yaxis, surface.height, look, look.y_label or f"Intercept {surface.height_name}")
    _dress(axes.zaxis, error, look, None)
    axes.set(xlim=(0, 1), ylim=(0, 1), zlim=(0, 1))
    axes.view_init(elev=24, azim=azimuth)
    axes.set_box_aspect((4, 4, 3), zoom=0.98)
    return picture


def _dress(axis: Any, scale: Scale, look: Look, title: str | None) -> None:
    ticks, palette, size = scale.ticks(4), look.palette, look.font_size
    axis.set_ticks(ticks.positions, ticks.labels)
    axis.set_tick_params(labelsize=0.85 * size, colors=palette.muted, pad=1)
    label = ticks.title.replace(scale.title, title or scale.title, 1)
    padding = 0.2 * size * max(map(len, ticks.labels), default=0)
    axis.set_label_text(label, size=size, color=palette.ink, parse_math=False)
    axis.labelpad = max(padding, 4)
    axis.set_pane_color(to_rgba(palette.grid, 0.3))
    axis.pane.set_edgecolor(palette.grid)
    axis.line.set_color(palette.muted)
    axis._axinfo["grid"]["color"] = palette.grid
