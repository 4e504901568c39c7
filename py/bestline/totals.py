"""A Line from totals. It gives what they determine, and says why not of the rest."""

from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from bestline import typed
from bestline.errors import HiddenLineError, SettingsError
from bestline.exact import Column
from bestline.fitting.data import Data
from bestline.fitting.fit import Fit
from bestline.fitting.sample import Sample
from bestline.fitting.totals_fit import NO_POINTS, fit_totals, totals_sample, unseen_data
from bestline.inference.findings import Checks
from bestline.inference.prediction import Prediction, Predictor, Unknown
from bestline.inference.serial import Serial
from bestline.line import Line
from bestline.reading.totals.reader import Stated
from bestline.settings import GROUPS, Settings
from bestline.source import Source
from bestline.stages import stage

if TYPE_CHECKING:
    from bestline.inference.checking.notable import Notable

_USABLE = {
    "selection": ("x", "y", "x_name", "y_name", "decimal"),
    "model": ("intercept", "hide_best"),
}
_RANGE_UNKNOWN = "Totals do not say where the data ends, so this may be an extrapolation."


class TotalsLine(Line):
    @stage("selection", "model")
    def sample(self) -> Sample:
        source = self.source
        options = typed.read_fit_options(self.settings, source.x_variable, source.y_variable)
        return totals_sample(self.data, options)

    @stage("selection", "model")
    def fit(self) -> Fit:
        assert self.totals
        fit = fit_totals(self.sample, self.totals)
        if self.settings.model.hide_best:
            raise HiddenLineError
        return fit

    @stage("selection", "model")
    def notable_points(self) -> "list[Notable]":
        return []

    @stage("selection", "model")
    def checks(self) -> Checks:
        return Checks([], [])

    @stage("selection", "model")
    def serial(self) -> Serial | None:
        return None

    @stage("selection", "model", "queries")
    def predictor(self) -> Predictor:
        usual: Predictor = vars(Line)["predictor"].compute(self)
        return _TotalsPredictor(**{each.name: getattr(usual, each.name) for each in fields(usual)})


@dataclass(frozen=True)
class _TotalsPredictor(Predictor):
    def predict(self, x: Fraction) -> Prediction:
        found = super().predict(x)
        return replace(found, note=self._with_doubt(found))

    def solve(self, readings: tuple[Fraction, ...]) -> Unknown:
        found = super().solve(readings)
        return replace(found, note=self._with_doubt(found))

    def _with_doubt(self, found: Prediction | Unknown) -> str:
        return found.note if found.extrapolated else f"{found.note} {_RANGE_UNKNOWN}".strip()

    def _is_outside(self, x: Fraction) -> bool:
        """No point can lie further from the mean than this: Samuelson's inequality."""
        fit = self.fit
        squared = (x - fit.sums.mean_x) ** 2
        return bool(fit.n) and squared * fit.n > fit.sums.centred.xx * (fit.n - 1)

    def _why_no_errors(self) -> str:
        if lacking := self.fit.totals and self.fit.totals.lacking("slope_se"):
            return f"There is no standard error: {lacking}."
        return super()._why_no_errors()


def totals_line(stated: Stated, settings: Settings) -> Line:
    for group, usable in _USABLE.items():
        for each in GROUPS[group]:
            value = getattr(getattr(settings, group), each.name)
            if each.name not in usable and value != each.default:
                raise SettingsError(
                    "Totals give one ordinary least-squares line. Other methods, weights, "
                    "transforms and choices of rows or columns need the points themselves.",
                    each.name,
                )
    totals, nothing = stated.totals, Data(Column([]), Column([]))
    description = f"Totals, not points: {totals.listed()}"
    if (stated.x.name.lower(), stated.y.name.lower()) != ("x", "y"):
        description += f", where x is {stated.x.name} and y is {stated.y.name}"
    if stated.unused:
        description += f" (not used: {', '.join(stated.unused)})"
    source = Source(stated.x, stated.y, NO_POINTS, NO_POINTS, (), nothing, (), description)
    return TotalsLine(unseen_data(totals), source, settings, totals=totals)
