"""The record that describes a method. The rest of Bestline asks it, and never asks its name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from bestline.fitting.fit import Fit
    from bestline.fitting.sample import Sample
    from bestline.fitting.sums import Sums

Option = Literal["intercept", "sigma_x", "sigma_y", "weights", "variance_ratio"]


@dataclass(frozen=True)
class Objective:
    """What a method minimises, as the working states it."""

    text: str
    # LaTeX, with $x, $y, $m and $b for the letters in use.
    formulas: tuple[str, ...] = ()
    # The values of any other letters in them.
    constants: "Callable[[Sample], Mapping[str, Fraction]] | None" = None


# The working derives this one in full.
SQUARED_RESIDUALS = Objective("The error E adds up the squared residuals")


@dataclass(frozen=True)
class SlopeInterval:
    """An interval that does not come from a standard error."""

    # From the fit and the normal distribution's critical value. None if the points are too few.
    find: "Callable[[Fit, float], tuple[Fraction, Fraction] | None]"
    note: str
    # The test that goes with it: how far the slope is above a value, as a normal deviate.
    test: "Callable[[Fit, Fraction], float] | None" = None
    # Python that sets `slope_ci` from the critical value z, and defines the test as `deviate`.
    script: str = ""


@dataclass(frozen=True, kw_only=True)
class Method:
    # As in the JSON.
    name: str
    # As in the middle of a sentence.
    title: str
    accepts: tuple[Option, ...]
    # Among methods that share a choice, any of these options selects this one.
    selected_by: tuple[Option, ...] = ()
    fit: "Callable[[Sample, Sums], Fit]"
    gives_standard_errors: bool
    slope_interval: SlopeInterval | None = None
    minimises: Objective
    # Python that sets `slope` and `intercept` from the lists x and y, and from w, sigma_x and
    # sigma_y where the fit has them. It may use Fraction, itertools, math and statistics.
    script: "Callable[[Fit], str]"
    # Python that follows it, given `df`. It sets `slope_variance`, the x at which the line is
    # surest as `centre`, and the `centre_variance`; with a scatter, also `sse` and its `scale`.
    covariance_script: "Callable[[Fit], str] | None" = None

    @property
    def is_least_squares(self) -> bool:
        return self.minimises == SQUARED_RESIDUALS
