"""Totals as a Fit. Whatever reaches for the points is told that there are none."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, NoReturn

from bestline.errors import NoPointsError, SettingsError
from bestline.exact import Column
from bestline.fitting.data import Data, FitOptions
from bestline.fitting.fit import Fit
from bestline.fitting.methods.least_squares import ORDINARY
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums
from bestline.fitting.totals import Totals


class _Nothing:
    def __getitem__(self, *_: object) -> NoReturn:
        raise NoPointsError

    __len__ = __iter__ = __getitem__


# It stands wherever a value for each point would.
NO_POINTS: Any = _Nothing()


class _Unseen(Column):
    """Values known only by their mean and SD. Its ends are a scale to round and draw by."""

    def __init__(self, mean: Fraction, sd: Fraction) -> None:
        super().__init__(NO_POINTS)
        self.__dict__["_ends"] = mean - 2 * sd, mean + 2 * sd

    _ends: tuple[Fraction, Fraction]

    def __bool__(self) -> bool:
        return True

    @property
    def low(self) -> Fraction:
        return self._ends[0]

    @property
    def high(self) -> Fraction:
        return self._ends[1]


@dataclass(frozen=True, kw_only=True)
class TotalsFit(Fit):
    totals: Totals

    @property
    def n(self) -> int:
        """0 where it is not given."""
        return self.totals.n or 0

    @property
    def r(self) -> Fraction | None:
        r = None if self.is_fixed else self.totals.values.get("r")
        return r and max(Fraction(-1), min(r, Fraction(1)))

    @property
    def r_squared(self) -> Fraction | None:
        return super().r_squared if self.total else self.r and self.r**2


def unseen_data(totals: Totals) -> Data:
    values = totals.values
    mean_x, mean_y = values["mean_x"], values["mean_y"]
    sd_x = values.get("s_x") or values.get("sigma_x") or abs(mean_x) / 2 or Fraction(1)
    sd_y = values.get("s_y") or abs(values["M"]) * sd_x
    return Data(_Unseen(mean_x, sd_x), _Unseen(mean_y, sd_y))


def totals_sample(data: Data, options: FitOptions) -> Sample:
    return Sample(data, options, ORDINARY, data.x, data.y, None, None, None)


def fit_totals(sample: Sample, totals: Totals) -> TotalsFit:
    values, n = totals.values, totals.n
    if sample.fixed_intercept is not None and not (n and "Sxx" in values):
        raise SettingsError("To fix the intercept of a line from totals, give n too.", "intercept")
    # Least squares asks the points for nothing but their number.
    fit = ORDINARY.fit(replace(sample, x=Column(range(n or 2))), _sums(values))
    if not n or "Syy" not in values:
        fit = replace(fit, covariance=None, sse=None, total=None)
    has_root = any("sqrt" in totals.formulas.get(name, "") for name in totals.path("M"))
    fit = replace(fit, sample=sample, exact=not has_root, totals=totals)
    return TotalsFit(**{each.name: getattr(fit, each.name) for each in fields(fit)})


def _sums(values: Mapping[str, Fraction]) -> Sums:
    """What is not given is filled in as if the points lay on the line, and is never shown."""
    n, slope, sxx = values.get("n", Fraction(2)), values["M"], values.get("Sxx", Fraction(1))
    syy = max(values.get("Syy", Fraction(0)), slope**2 * sxx)
    centred = Sums(n, Fraction(0), Fraction(0), sxx, slope * sxx, syy)
    return centred.about(-values["mean_x"], -values["mean_y"])
