"""The values that the main plot's frame must hold for one line."""

from fractions import Fraction

import numpy as np

from bestline.arrays import to_floats
from bestline.exact import Column, sqrt
from bestline.figures.means import mean_bar_ends
from bestline.line import Line


def _ends(*columns: Column) -> list[Fraction]:
    return [end for column in columns if len(column) for end in (column.low, column.high)]


def _bar_ends(values: Column, variance: Column | None) -> list[Fraction]:
    if variance is None:
        return []
    unit = values.high - values.low + sqrt(variance.high)
    centres, bars = to_floats(values, values.low, unit), np.sqrt(to_floats(variance, unit=unit**2))
    return [
        values.low + Fraction(end) * unit
        for end in ((centres - bars).min(), (centres + bars).max())
    ]


def aside_points(line: Line) -> tuple[Column, Column, list[int]]:
    """The points that were left out, as far as the transforms can take them."""
    sample, source = line.sample, line.source
    x, y, rows = source.aside.x, source.aside.y, list(source.aside_rows)
    if sample.is_transformed:
        refused = sample.x_transform.refused_rows(x) | sample.y_transform.refused_rows(y)
        kept = [i for i in range(len(rows)) if i not in refused]
        x, y = sample.x_transform.apply(x.take(kept)), sample.y_transform.apply(y.take(kept))
        rows = [rows[i] for i in kept]
    return x, y, rows


def fitted_reach(line: Line) -> list[Fraction]:
    ends = _ends(line.sample.x)
    # A fixed intercept is worth seeing, unless it is far from the data.
    is_near = min(map(abs, ends)) <= max(ends) - min(ends)
    return [*ends, Fraction(0)] if line.fit.is_fixed and is_near else ends


def x_extent(line: Line) -> list[Fraction]:
    sample = line.sample
    return [
        *fitted_reach(line),
        *_ends(aside_points(line)[0]),
        *_bar_ends(sample.x, sample.x_variance),
    ]


def y_extent(line: Line) -> list[Fraction]:
    sample = line.sample
    bars = (
        mean_bar_ends(line)
        if line.settings.display.means
        else _bar_ends(sample.y, sample.y_variance)
    )
    return [*map(line.fit.at, fitted_reach(line)), *_ends(sample.y, aside_points(line)[1]), *bars]
