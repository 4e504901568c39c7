"""One record for each fitted point: the grain of the Points tab, the CSV and the JSON."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import isfinite
from typing import NamedTuple

from bestline.line import Line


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

    @property
    def measures(self) -> tuple[Fraction | float | None, ...]:
        """How far the point is from the line, and how much it pulls."""
        return self.residual, self.leverage, self.studentized, self.cooks_distance


def point_records(line: Line, indices: Iterable[int]) -> Iterator[PointRecord]:
    fit, sample, source, diagnostics = line.fit, line.sample, line.source, line.diagnostics
    measures = (diagnostics.leverage, diagnostics.studentized, diagnostics.cooks_distance)
    for i in indices:
        y = sample.y[i]
        # A perfect fit to logarithms is perfect only as far as their guard digits.
        fitted = y if fit.sse == 0 else fit.at(sample.x[i])
        yield PointRecord(
            source.rows[i] + 1,
            source.line(i),
            line.data.x[i],
            line.data.y[i],
            fitted,
            y - fitted,
            *(float(measure[i]) if isfinite(measure[i]) else None for measure in measures),
        )
