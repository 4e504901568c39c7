"""The mean and the sample SD of each variable, as it is fitted but with no weights."""

from dataclasses import dataclass
from fractions import Fraction

from bestline.exact import sqrt
from bestline.fitting.fit import Fit
from bestline.fitting.sums import Sums


@dataclass(frozen=True)
class Spread:
    mean_x: Fraction
    mean_y: Fraction
    sd_x: Fraction | None
    sd_y: Fraction | None


def spread_of(fit: Fit) -> Spread:
    if fit.totals:
        values = fit.totals.values
        return Spread(values["mean_x"], values["mean_y"], values.get("s_x"), values.get("s_y"))
    sample = fit.sample
    sums = Sums.of(sample.x, sample.y) if sample.is_weighted else fit.sums

    def sd(squares: Fraction) -> Fraction | None:
        return sqrt(squares / (fit.n - 1)) if fit.n > 1 else None

    return Spread(sums.mean_x, sums.mean_y, sd(sums.centred.xx), sd(sums.centred.yy))
