"""How the answer is shown."""

from dataclasses import dataclass
from typing import Any

from bestline.notation import NOTATIONS
from bestline.settings.declaration import Refers, setting


def _guess(help: str) -> Any:
    """It goes when an axis changes, or the line on view."""
    axes = ("x", "x_transform", "y_transform", "line")
    return setting(help, Refers.Y, dropped_by=axes, swap=lambda _: None, page_only=True)


@dataclass(frozen=True)
class Display:
    notation: str = setting(
        "the letters of the equation",
        Refers.USER,
        default="mx+b",
        choices=NOTATIONS.keys,
    )
    confidence_band: bool = setting("draw the confidence band", default=False, page_only=True)
    prediction_band: bool = setting("draw the prediction band", default=False, page_only=True)
    residuals: bool = setting("draw each residual", default=False, page_only=True)
    squares: bool = setting("draw each residual's square", default=False, page_only=True)
    anchors: bool = setting("draw the proof's two points", default=False, page_only=True)
    no_residual_strip: bool = setting("leave the residuals off the figure", default=False)
    line: str | int | None = setting(
        "of several lines, the one to give in full: its name, or its position counted from 1",
        Refers.TEXT,
        dropped_by=("group", "where", "more_y", "replicates"),
        needs=("group", "more_y", "split"),
        metavar="NAME",
    )
    alone: bool = setting(
        "draw the chosen line without the others", Refers.TEXT, default=False, page_only=True
    )
    means: bool = setting("draw the readings at each x as their mean ± SD", default=False)
    title: str | None = setting("the figure's title", Refers.TEXT, page_only=True)
    x_label: str | None = setting("the x axis's label", Refers.X, swap="y_label", page_only=True)
    y_label: str | None = setting("the y axis's label", Refers.Y, swap="x_label", page_only=True)
    guess_slope: str | None = _guess("the slope of the user's own line")
    guess_intercept: str | None = _guess("the intercept of the user's own line")
