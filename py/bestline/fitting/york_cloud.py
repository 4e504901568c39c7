"""York's formulas at one trial slope. They serve arrays of floats and of Decimals alike."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Points whose ratios of variances are this close are weighted almost alike at every slope.
_RATIO_STEP = 0.01


@dataclass(frozen=True)
class Cloud:
    x: NDArray[Any]
    y: NDArray[Any]
    x_variance: NDArray[Any]
    y_variance: NDArray[Any]
    # y and trial slopes count from a line of this slope, so that small residuals keep their digits.
    tilt: Any = 0

    def at(self, turn: Any) -> "Trial":
        slope = self.tilt + turn
        weights = 1 / (self.y_variance + slope * slope * self.x_variance)
        total = weights.sum()
        mean_x, mean_y = (weights * self.x).sum() / total, (weights * self.y).sum() / total
        u, v = self.x - mean_x, self.y - mean_y
        rise = v + self.tilt * u if self.tilt else v
        beta = weights * (u * self.y_variance + slope * rise * self.x_variance)
        return Trial(weights, mean_x, mean_y, beta, v - turn * u)

    def condensed(self) -> "Cloud":
        """A small cloud of floats with nearly the same χ² at every slope.

        Each class of like points becomes four, with the same weight, centre and second moments.
        """
        ratio, weights = self.x_variance / self.y_variance, 1 / self.y_variance
        steps = np.log(ratio) / _RATIO_STEP
        classes = (steps - steps.min()).astype(np.intp)
        classes = np.cumsum(np.bincount(classes) > 0)[classes] - 1
        total = np.bincount(classes, weights)

        def mean(values: NDArray[Any]) -> NDArray[Any]:
            return np.bincount(classes, weights * values) / total

        x, y = mean(self.x), mean(self.y)
        u, v = self.x - x[classes], self.y - y[classes]
        xx = mean(u * u)
        slope = mean(u * v) / np.where(xx > 0, xx, 1)
        along, across = np.sqrt(2 * xx), np.sqrt(2 * mean((v - slope[classes] * u) ** 2))
        return Cloud(
            np.concatenate([x - along, x + along, x, x]),
            np.concatenate([y - slope * along, y + slope * along, y - across, y + across]),
            np.tile(4 * mean(ratio) / total, 4),
            np.tile(4 / total, 4),
        )


@dataclass(frozen=True)
class Trial:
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

    @property
    def mean_beta(self) -> Any:
        return (self.weights * self.beta).sum() / self.weights.sum()

    @property
    def slope_weight(self) -> Any:
        """One over the variance of the slope."""
        return (self.weights * (self.beta - self.mean_beta) ** 2).sum()
