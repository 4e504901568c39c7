"""Find York's line and its standard errors.

York's plain iteration can oscillate or settle in a false minimum of χ². So the slope is found
by scanning all directions in floats, and then solving York's equation: in Decimal, or for long
data in floats, on exact residuals from the scan's line.
"""

from dataclasses import dataclass, replace
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any

import numpy as np

from bestline.arrays import to_floats
from bestline.combination import Combination
from bestline.errors import InputError
from bestline.exact import Column, context, sqrt, to_decimal
from bestline.fitting.fit import Covariance, Fit
from bestline.fitting.sample import LONG_SAMPLE, Sample
from bestline.fitting.sums import Sums
from bestline.fitting.york_cloud import Cloud, Trial
from bestline.nearest import nearest_floats

_DIGITS = 50
_DIRECTIONS = 181
_MOST_STEPS = 40
_TOLERANCE = Decimal("1e-20")
# Floats serve unless the variances, or the spread and the scatter, are further apart than this.
_FLOAT_RANGE = 10**20
_NO_LINE = (
    "York's iteration does not converge: with these uncertainties the best line is vertical or "
    "has no direction. Check the uncertainties, or swap x and y."
)


@dataclass(frozen=True)
class _Frame:
    """Where a cloud's origin lies in the data, and its units."""

    x: Fraction
    y: Fraction
    width: Fraction = Fraction(1)
    height: Fraction = Fraction(1)
    # The unit of each variance is this times the square of its axis's unit.
    level: Fraction = Fraction(1)
    tilt: Fraction = Fraction(0)


def solve(sample: Sample, sums: Sums, x_variance: Column, y_variance: Column) -> Fit:
    centred, origin = sums.centred, _Frame(sums.mean_x, sums.mean_y)
    width, height = sqrt(centred.xx), sqrt(centred.yy or centred.xx)
    level, unit = max(x_variance.high / width**2, y_variance.high / height**2), height / width
    frame = replace(origin, width=width, height=height, level=level)
    cloud = _float_cloud(sample, frame, x_variance, y_variance)
    if sums.on_one_line:
        # That is the line, whatever the uncertainties.
        slope = centred.xy / centred.xx
    else:
        slopes = _scan(cloud.condensed() if len(sample) > LONG_SAMPLE else cloud)
        slope = unit * Fraction(min(slopes, key=lambda each: cloud.at(each).chi_squared))
    if len(sample) > LONG_SAMPLE and _floats_serve(sums, x_variance, y_variance):
        return _fit(sample, sums, *_in_floats(sample, sums, frame, cloud, slope))
    with localcontext(context(_DIGITS)):
        centres = ((sample.x, origin.x), (sample.y, origin.y), (x_variance, 0), (y_variance, 0))
        exact = Cloud(*(np.array(each.decimals_from(Fraction(at))) for each, at in centres))
        if not sums.on_one_line:
            slope = _in_decimals(exact, to_decimal(slope), to_decimal(unit))
        return _fit(sample, sums, origin, slope, exact.at(to_decimal(slope, _DIGITS)))


def _float_cloud(sample: Sample, frame: _Frame, x_variance: Column, y_variance: Column) -> Cloud:
    """As tall as it is wide."""
    return Cloud(
        to_floats(sample.x, frame.x, frame.width),
        to_floats(sample.y, frame.y, frame.height),
        np.maximum(to_floats(x_variance, unit=frame.level * frame.width**2), 1e-100),
        np.maximum(to_floats(y_variance, unit=frame.level * frame.height**2), 1e-100),
    )


def _scan(cloud: Cloud) -> list[float]:
    """The slopes at which χ² has a minimum below that of a vertical line."""
    # The steepest directions are a millionth of a radian from the vertical.
    angles = np.linspace(-1, 1, _DIRECTIONS) * (np.pi / 2 - 1e-6)
    trials = [(t.descent, t.chi_squared) for t in map(cloud.at, np.tan(angles))]
    minima: list[float] = []
    for i in range(_DIRECTIONS - 1):
        if trials[i][0] > 0 >= trials[i + 1][0] and len(minima) < 8:
            low, high = angles[i], angles[i + 1]
            for _ in range(45):
                middle = (low + high) / 2
                low, high = (
                    (middle, high) if cloud.at(np.tan(middle)).descent > 0 else (low, middle)
                )
            minima.append(np.tan(low))
    worst, vertical = max(chi for _, chi in trials), min(trials[0][1], trials[-1][1])
    ceiling = min(vertical, worst * (1 - 1e-9))
    if slopes := [slope for slope in minima if cloud.at(slope).chi_squared < ceiling]:
        return slopes
    raise InputError(_NO_LINE)


def _floats_serve(sums: Sums, x_variance: Column, y_variance: Column) -> bool:
    centred = sums.centred
    if any(each.high > _FLOAT_RANGE * each.low for each in (x_variance, y_variance)):
        return False
    if sums.on_one_line:
        return bool(centred.yy)
    return centred.yy < _FLOAT_RANGE * (centred.yy - centred.xy**2 / centred.xx)


def _in_floats(
    sample: Sample, sums: Sums, frame: _Frame, cloud: Cloud, tilt: Fraction
) -> tuple[_Frame, Fraction, Trial]:
    unit = frame.height / frame.width
    if not sums.on_one_line:
        centre = cloud.at(float(tilt / unit))
        x, y = Fraction(centre.mean_x) * frame.width, Fraction(centre.mean_y) * frame.height
        frame = replace(frame, x=frame.x + x, y=frame.y + y)
    heights = Combination(
        [(1 / frame.height, sample.y), (-tilt / frame.height, sample.x)],
        (tilt * frame.x - frame.y) / frame.height,
    )
    across = to_floats(sample.x, frame.x, frame.width)
    cloud = replace(cloud, x=across, y=nearest_floats(heights), tilt=float(tilt / unit))
    trial, slope = cloud.at(0.0), tilt
    if not sums.on_one_line:
        error = np.sqrt(trial.chi_squared / len(sample) / trial.slope_weight)
        turn = _secant(cloud, 0.0, error / 100, error * 1e-9)
        trial, slope = cloud.at(turn), tilt + unit * Fraction(turn)
        if abs(slope / unit) < error * 1e-13:
            slope = Fraction(0)
    return replace(frame, tilt=tilt), slope, trial


def _in_decimals(cloud: Cloud, rough: Decimal, unit: Decimal) -> Fraction:
    size = abs(rough) + unit
    slope = _secant(cloud, rough, size.scaleb(-13), _TOLERANCE * size)
    return Fraction(slope if abs(slope) > _TOLERANCE * unit else 0)


def _secant(cloud: Cloud, slope: Any, step: Any, tolerance: Any) -> Any:
    """Solve York's equation, from a slope that is already close."""
    previous = slope + step
    before = cloud.at(previous).descent
    for _ in range(_MOST_STEPS):
        now = cloud.at(slope).descent
        if now == before:
            break
        previous, slope, before = slope, slope - now * (slope - previous) / (now - before), now
        if abs(slope - previous) <= tolerance:
            return slope
    raise InputError(_NO_LINE)


def _fit(sample: Sample, sums: Sums, frame: _Frame, slope: Fraction, trial: Trial) -> Fit:
    df, of_y = len(sample) - 2, frame.level * frame.height**2
    across = frame.width * Fraction(trial.mean_x)
    chi_squared, intercept = Fraction(0), sums.mean_y - slope * sums.mean_x
    if not sums.on_one_line:
        chi_squared = Fraction(trial.chi_squared) / frame.level
        height = frame.y + frame.height * Fraction(trial.mean_y) + frame.tilt * across
        intercept = height - slope * (frame.x + across)
    scale = Fraction(1) if sample.absolute else chi_squared / df if df else None
    covariance = None
    if scale is not None:
        adjusted_x = frame.x + across + frame.width * Fraction(trial.mean_beta)
        of_slope = scale * of_y / frame.width**2 / Fraction(trial.slope_weight)
        of_height = scale * of_y / Fraction(trial.weights.sum())
        of_intercept = of_height + adjusted_x**2 * of_slope
        covariance = Covariance(of_slope, of_intercept, -adjusted_x * of_slope)
    return Fit(
        sample,
        sums,
        slope,
        intercept,
        exact=False,
        df=df,
        covariance=covariance,
        chi_squared=chi_squared if sample.absolute else None,
    )
