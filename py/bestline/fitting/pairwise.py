"""The slopes between all pairs of points, picked exactly by rank."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bestline.fitting.sample import Sample

# Slopes whose floats are this close may be in the wrong order, and are compared exactly.
_DOUBT = 1e-14


def ranked_slopes(sample: Sample, count: int, ranks: Sequence[int]) -> list[Fraction]:
    """Floats find the neighbourhood of each rank, and integers the slope itself."""
    slopes = np.empty(count)
    filled = 0
    for rise, run in _differences(sample):
        slopes[filled : filled + len(run)] = rise / run
        filled += len(run)
    slopes.partition(ranks)
    near = [float(slopes[rank]) for rank in ranks]
    del slopes
    windows = {value: _window(sample, value) for value in set(near)}
    unit = Fraction(sample.x.denominator, sample.y.denominator)
    return [unit * _at_rank(*windows[value], rank) for value, rank in zip(near, ranks, strict=True)]


def _differences(sample: Sample) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """For each point, the rise and the run to every point on its right."""
    ordered = sorted(zip(sample.x.numerators, sample.y.numerators, strict=True))
    small = max(max(abs(x), abs(y)) for x, y in ordered) < 2**62
    x, y = np.array(ordered, dtype=np.int64 if small else object).T
    for i, point in enumerate(ordered):
        start = bisect_right(ordered, point[0], key=itemgetter(0))
        yield y[start:] - y[i], x[start:] - x[i]


def _window(sample: Sample, value: float) -> tuple[int, Counter[Fraction]]:
    """How many slopes are clearly below the value, and the exact slopes close to it."""
    low, high = sorted((value * (1 - _DOUBT), value * (1 + _DOUBT)))
    below, close = 0, Counter[Fraction]()
    for rise, run in _differences(sample):
        slopes = (rise / run).astype(float)
        below += int((slopes < low).sum())
        inside = (slopes >= low) & (slopes <= high)
        rise, run = rise[inside], run[inside]
        divisor = np.gcd(rise, run)
        rise, run = rise // divisor, run // divisor
        while len(run):
            same = (rise == rise[0]) & (run == run[0])
            close[Fraction(int(rise[0]), int(run[0]))] += int(same.sum())
            rise, run = rise[~same], run[~same]
    return below, close


def _at_rank(below: int, close: Counter[Fraction], rank: int) -> Fraction:
    for slope in sorted(close):
        below += close[slope]
        if below > rank:
            break
    return slope
