"""Fit a sample by the method that it calls for."""

from bestline.errors import InputError
from bestline.fitting.deming import deming
from bestline.fitting.fit import Fit, VerticalLineError
from bestline.fitting.least_squares import least_squares
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums
from bestline.progress import announce


def fit_line(sample: Sample) -> Fit:
    is_free = sample.fixed_intercept is None
    if len(sample) < 1 + is_free:
        raise _too_few(sample)
    announce("Fitting", len(sample))
    sums = Sums.of(sample.x, sample.y, sample.weights)
    if is_free and not sums.centred.xx:
        raise VerticalLineError
    if sample.method == "deming":
        return deming(sample, sums)
    # These two are imported late because they need numpy, which plain numbers never wait for.
    if sample.method == "theil-sen":
        from bestline.fitting.theil_sen import theil_sen

        return theil_sen(sample, sums)
    if sample.x_variance and sample.y_variance:
        from bestline.fitting.york import york

        return york(sample, sums, sample.x_variance, sample.y_variance)
    return least_squares(sample, sums)


def _too_few(sample: Sample) -> InputError:
    found = "is only one" if len(sample) else "are none"
    message = f"A line needs at least two points, and there {found}."
    if left_out := sample.points.left_out:
        count = "One row was" if len(left_out) == 1 else f"{len(left_out):,} rows were"
        message += f" {count} left out (line {left_out[0].line}: {left_out[0].reason})."
    return InputError(message)
