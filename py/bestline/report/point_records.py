"""One record for each fitted point: the grain of the Points tab, the CSV and the JSON."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import isfinite
from typing import NamedTuple

from bestline.fitting.fit import Fit
from bestline.inference.diagnostics import Diagnostics


class PointRecord(NamedTuple):
    """x and y are as given. The fitted value and the residual are on the scale of the fit."""

    row: int
    line: int
    x: Fraction
    y: Fraction
    fitted: Fraction
    residual: Fraction
    leverage: float | None
    studentized: float | None
    cooks_distance: float | None


def point_records(
    fit: Fit, diagnostics: Diagnostics, indices: Iterable[int]
) -> Iterator[PointRecord]:
    sample, points = fit.sample, fit.sample.points
    measures = (diagnostics.leverage, diagnostics.studentized, diagnostics.cooks_distance)
    for i in indices:
        y = sample.y[i]
        # A perfect fit to logarithms is perfect only as far as their guard digits.
        fitted = y if fit.sse == 0 else fit.at(sample.x[i])
        yield PointRecord(
            points.rows[i] + 1,
            points.line(i),
            points.x[i],
            points.y[i],
            fitted,
            y - fitted,
            *(float(measure[i]) if isfinite(measure[i]) else None for measure in measures),
        )
