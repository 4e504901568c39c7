"""Which line is fitted."""

from dataclasses import dataclass

from bestline.settings.declaration import Refers, setting
from bestline.settings.selection import SIGMA_Y

_TRANSFORMS = ("ln", "log10", "reciprocal", "square", "sqrt")


def _methods() -> tuple[str, ...]:
    return ("least-squares", "deming", "theil-sen")


@dataclass(frozen=True)
class Model:
    method: str = setting(
        "how the line is fitted; least squares by default",
        default="least-squares",
        choices=_methods,
    )
    intercept: str | None = setting("fix the intercept", Refers.Y, lasting=True, metavar="B")
    sigma_kind: str | None = setting(
        "take uncertainties as given (the default), or rescale them",
        choices=("absolute", "relative"),
        needs=SIGMA_Y,
    )
    variance_ratio: str | None = setting(
        "for Deming: var(x error) / var(y error), 1 by default",
        dropped_by=("method",),
        metavar="R",
    )
    x_transform: str | None = setting(
        "fit against a function of x", choices=_TRANSFORMS, swap="y_transform"
    )
    y_transform: str | None = setting(
        "fit a function of y", choices=_TRANSFORMS, swap="x_transform"
    )
