"""Find York's line and its standard errors.

York's plain iteration can oscillate or settle in a false minimum of χ². So the slope is found
by scanning all directions in floats, and then solving York's equation in Decimal.
"""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bestline.arrays import to_floats
from bestline.errors import InputError
from bestline.exact import Column, context, sqrt, to_decimal
from bestline.fitting.fit import Covariance, Fit
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums

_DIGITS = 50
_DIRECTIONS = 181
_MOST_STEPS = 40
_TOLERANCE = Decimal("1e-20")
_NO_LINE = (
    "York's iteration does not converge: with these uncertainties the best line is vertical or "
    "has no direction. Check the uncertainties, or swap x and y."
)


@dataclass(frozen=True)
class _Cloud:
    """Arrays of floats or of Decimals: the same formulas serve both."""

    x: NDArray[Any]
    y: NDArray[Any]
    x_variance: NDArray[Any]
    y_variance: NDArray[Any]

    def at(self, slope: Any) -> "_Trial":
        weights = 1 / (self.y_variance + slope * slope * self.x_variance)
        total = weights.sum()
        mean_x, mean_y = (weights * self.x).sum() / total, (weights * self.y).sum() / total
        u, v = self.x - mean_x, self.y - mean_y
        beta = weights * (u * self.y_variance + slope * v * self.x_variance)
        return _Trial(weights, mean_x, mean_y, beta, v - slope * u)


@dataclass(frozen=True)
class _Trial:
    weights: NDArray[Any]
    mean_x: Any
    mean_y: Any
    beta: NDArray[Any]
    residuals: NDArray[Any]

    @property
    def chi_squared(self) -> Any:
        return (self.weights * self.residuals * self.residuals).sum()

    @property
    def descent(self) -> Any:
        """Half the rate at which χ² falls as the slope grows. York's equation sets it to zero."""
        return (self.weights * self.beta * self.residuals).sum()


def solve(sample: Sample, sums: Sums, x_variance: Column, y_variance: Column) -> Fit:
    centred, df, zero = sums.centred, len(sample) - 2, Fraction(0)
    on_one_line = sums.on_one_line
    with localcontext(context(_DIGITS)):
        columns = (sample.x, sample.y, x_variance, y_variance)
        centres = (sums.mean_x, sums.mean_y, zero, zero)
        cloud = _Cloud(
            *(np.array(Column.decimals_from(*pair)) for pair in zip(columns, centres, strict=True))
        )
        if on_one_line:
            slope = centred.xy / centred.xx
        else:
            unit = sqrt(centred.yy / centred.xx)
            rough = _scan(sample, sums, x_variance, y_variance)
            slope = Fraction(_polish(cloud, to_decimal(rough * unit), to_decimal(unit)))
        trial = cloud.at(to_decimal(slope, _DIGITS))
        total = trial.weights.sum()
        mean_beta = (trial.weights * trial.beta).sum() / total
        of_slope = 1 / Fraction((trial.weights * (trial.beta - mean_beta) ** 2).sum())
        chi_squared = zero if on_one_line else Fraction(trial.chi_squared)
    shift = zero if on_one_line else Fraction(trial.mean_y) - slope * Fraction(trial.mean_x)
    adjusted_x = sums.mean_x + Fraction(trial.mean_x) + Fraction(mean_beta)
    scale = Fraction(1) if sample.absolute else chi_squared / df if df else None
    covariance = None
    if scale is not None:
        of_intercept = 1 / Fraction(total) + adjusted_x**2 * of_slope
        covariance = Covariance(
            scale * of_slope, scale * of_intercept, -scale * adjusted_x * of_slope
        )
    return Fit(
        sample,
        sums,
        slope,
        sums.mean_y - slope * sums.mean_x + shift,
        exact=False,
        df=df,
        covariance=covariance,
        chi_squared=chi_squared if sample.absolute else None,
    )


def _scan(sample: Sample, sums: Sums, x_variance: Column, y_variance: Column) -> Fraction:
    """The slope of least χ², in units that make the cloud as tall as it is wide."""
    centred, zero = sums.centred, Fraction(0)
    level = max(x_variance.high / centred.xx, y_variance.high / centred.yy)
    cloud = _Cloud(
        to_floats(sample.x, sums.mean_x, sqrt(centred.xx)),
        to_floats(sample.y, sums.mean_y, sqrt(centred.yy)),
        np.maximum(to_floats(x_variance, zero, level * centred.xx), 1e-100),
        np.maximum(to_floats(y_variance, zero, level * centred.yy), 1e-100),
    )
    # The steepest directions are a millionth of a radian from the vertical.
    angles = np.linspace(-1, 1, _DIRECTIONS) * (np.pi / 2 - 1e-6)
    trials = [(t.descent, t.chi_squared) for t in map(cloud.at, np.tan(angles))]
    minima: list[tuple[float, float]] = []
    for i in range(_DIRECTIONS - 1):
        if trials[i][0] > 0 >= trials[i + 1][0] and len(minima) < 8:
            low, high = angles[i], angles[i + 1]
            for _ in range(45):
                middle = (low + high) / 2
                low, high = (
                    (middle, high) if cloud.at(np.tan(middle)).descent > 0 else (low, middle)
                )
            minima.append((cloud.at(np.tan(low)).chi_squared, np.tan(low)))
    worst, vertical = max(chi for _, chi in trials), min(trials[0][1], trials[-1][1])
    if not minima or min(minima)[0] >= min(vertical, worst * (1 - 1e-9)):
        raise InputError(_NO_LINE)
    return Fraction(min(minima)[1])


def _polish(cloud: _Cloud, slope: Decimal, unit: Decimal) -> Decimal:
    """The secant method, from a slope that is already close."""
    previous = slope + (abs(slope) + unit).scaleb(-13)
    before = cloud.at(previous).descent
    for _ in range(_MOST_STEPS):
        now = cloud.at(slope).descent
        if now == before:
            break
        previous, slope, before = slope, slope - now * (slope - previous) / (now - before), now
        if abs(slope - previous) <= _TOLERANCE * (abs(slope) + unit):
            return slope if abs(slope) > _TOLERANCE * unit else Decimal(0)
    raise InputError(_NO_LINE)
