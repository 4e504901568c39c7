"""Which line is fitted."""

from dataclasses import dataclass

from bestline.fitting.data import FitOptions
from bestline.fitting.methods import METHODS
from bestline.fitting.transforms import TRANSFORMS
from bestline.settings.declaration import Refers, only_if_zero, setting

FIND_SPLIT = "auto"


@dataclass(frozen=True)
class Model:
    method: str = setting(
        "how the line is fitted; least squares by default",
        default=FitOptions.method,
        choices=METHODS.keys,
    )
    intercept: str | None = setting(
        "fix the intercept",
        Refers.Y,
        called="the fixed intercept",
        lasting=True,
        swap=only_if_zero,
        metavar="B",
    )
    variance_ratio: str | None = setting(
        "for Deming: var(x error) / var(y error), 1 by default",
        dropped_by=("method",),
        is_ratio=True,
        metavar="R",
    )
    x_transform: str | None = setting(
        "fit against a function of x", choices=TRANSFORMS.keys, swap="y_transform"
    )
    y_transform: str | None = setting(
        "fit a function of y", choices=TRANSFORMS.keys, swap="x_transform"
    )
    split: tuple[str, ...] = setting(
        "fit one line up to this x and another above it, or find where",
        Refers.X,
        default=(),
        keywords=(FIND_SPLIT,),
        metavar="X",
    )
    # It is here, and not in Display, so that nothing worked out from the fit outlasts it.
    hide_best: bool = setting(
        "hide the best line until the class has guessed", default=False, page_only=True
    )
