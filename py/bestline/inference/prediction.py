"""Read y off the line at a new x, and x off the line for an unknown's readings."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from statistics import mean

from bestline.errors import InputError
from bestline.exact import Column, sqrt
from bestline.fitting.data import CommonSigma
from bestline.fitting.fit import Fit
from bestline.fitting.transforms import Transform
from bestline.inference.distributions import chi_squared_tail, f_tail
from bestline.inference.parameters import Interval, can_invert, interval, reference_df


@dataclass(frozen=True)
class Prediction:
    """In the original units, whatever the transforms."""

    # None if what was typed cannot be used.
    x: Fraction | None
    y: Fraction | None = None
    se: Fraction | None = None
    confidence_interval: Interval | None = None
    prediction_interval: Interval | None = None
    extrapolated: bool = False
    note: str = ""


@dataclass(frozen=True)
class Amount:
    x: Fraction | None
    se: Fraction | None
    confidence_interval: Interval | None


@dataclass(frozen=True)
class Unknown:
    readings: tuple[Fraction, ...]
    x: Fraction | None
    se: Fraction | None = None
    confidence_interval: Interval | None = None
    extrapolated: bool = False
    note: str = ""
    name: str = ""
    dilution: Fraction = Fraction(1)
    readings_disagree: bool = False
    # x is read off the line. This is the sample before it was diluted.
    undiluted: Amount = field(init=False)

    def __post_init__(self) -> None:
        factor, bounds = self.dilution, self.confidence_interval
        whole = Amount(
            self.x and self.x * factor,
            self.se and self.se * factor,
            bounds and (bounds[0] * factor, bounds[1] * factor),
        )
        object.__setattr__(self, "undiluted", whole)


@dataclass(frozen=True)
class Predictor:
    fit: Fit
    confidence: Fraction
    reading_sigma: CommonSigma | None = None
    reading_weight: Fraction | None = None

    def __post_init__(self) -> None:
        given = [value for value in (self.reading_sigma, self.reading_weight) if value is not None]
        if len(given) > 1:
            raise InputError("Give a new reading an uncertainty or a weight, not both.")
        if given and not self.fit.sample.is_weighted:
            raise InputError("A new reading's uncertainty or weight goes only with a weighted fit.")
        if self.reading_weight is not None and self.reading_weight <= 0:
            raise InputError("A new reading's weight must be greater than zero.")

    def reading_variance(self, x: Fraction, y: Fraction) -> Fraction | None:
        """The variance of one new reading at a place on the fitted line."""
        sample, scale = self.fit.sample, self._scale
        if scale is None:
            return None
        if self.reading_weight:
            return scale / self.reading_weight
        if sigma := self.reading_sigma or sample.data.common_sigma:
            original = sample.y_transform.restore(y, sample.data.y)
            if original is None:
                return None
            gain = sample.y_transform.gain_at(original)
            # Beside relative weights, a σ has no scale to be relative to, and stands as given.
            return gain and gain * sigma.at(original) ** 2 * (scale if sample.y_variance else 1)
        if rule := sample.options.weight_rule:
            variance = rule.reciprocal().at({"x": x, "y": y})
            return scale * variance if variance > 0 else None
        return scale if sample.is_ordinary else None

    @property
    def _scale(self) -> Fraction | None:
        return Fraction(1) if self.fit.sample.absolute else self.fit.residual_variance

    def predict(self, x: Fraction) -> Prediction:
        sample = self.fit.sample
        data = sample.data
        u = sample.x_transform.of(x)
        v = self.fit.at(u)
        y = sample.y_transform.restore(v, data.y)
        se = confidence = prediction = None
        note = self._why_no_errors() if y is not None else _NO_VALUE
        if self.fit.covariance and y is not None:
            of_line, of_reading = self.fit.covariance.of_line_at(u), self.reading_variance(u, v)
            gain = sample.y_transform.gain_at(y)
            se = sqrt(of_line / gain) if gain else None
            confidence = self.restored(v, of_line, sample.y_transform, data.y)
            if of_reading is None:
                note = self._why_no_reading_variance()
            else:
                prediction = self.restored(v, of_line + of_reading, sample.y_transform, data.y)
                note = "" if prediction else _UNBOUNDED
        return Prediction(x, y, se, confidence, prediction, self._is_outside(x), note)

    def solve(self, readings: tuple[Fraction, ...]) -> Unknown:
        fit, sample = self.fit, self.fit.sample
        data = sample.data
        if not readings:
            raise InputError("An unknown needs at least one reading.")
        v = mean(map(sample.y_transform.of, readings))
        if not fit.slope:
            return Unknown(readings, None, note="The line is flat, so no x can be read from it.")
        u = (v - fit.intercept) / fit.slope
        x = sample.x_transform.restore(u, data.x)
        if x is None:
            return Unknown(readings, None, note=_NO_VALUE)
        found = Unknown(readings, x, extrapolated=self._is_outside(x))
        of_reading = self.reading_variance(u, v)
        if fit.covariance is None:
            return replace(found, note=self._why_no_errors())
        doubt = "" if can_invert(fit, self.confidence) else _TOO_UNCERTAIN
        if of_reading is None:
            return replace(found, note=doubt or self._why_no_reading_variance())
        variance = (of_reading / len(readings) + fit.covariance.of_line_at(u)) / fit.slope**2
        gain = sample.x_transform.gain_at(x)
        bounds = None if doubt else self.restored(u, variance, sample.x_transform, data.x)
        if not doubt and self.disagree(readings):
            found = replace(found, readings_disagree=True)
        return replace(
            found,
            se=sqrt(variance / gain) if gain else None,
            confidence_interval=bounds,
            note=doubt or ("" if bounds else _UNBOUNDED),
        )

    def disagree(self, readings: tuple[Fraction, ...]) -> bool:
        """Whether replicates scatter far more than the standard error takes them to."""
        fit, df = self.fit, len(readings) - 1
        if df < 1 or not fit.slope:
            return False
        values = [fit.sample.y_transform.of(each) for each in readings]
        centre = mean(values)
        if not (expected := self.reading_variance((centre - fit.intercept) / fit.slope, centre)):
            return False
        ratio, of_fit = sum((v - centre) ** 2 for v in values) / expected, reference_df(fit)
        return (f_tail(ratio / df, df, of_fit) if of_fit else chi_squared_tail(ratio, df)) < 0.001

    def restored(
        self, centre: Fraction, variance: Fraction, transform: Transform, data: Column
    ) -> Interval | None:
        """An interval on the scale of the fit, taken back through a transform if it can be."""
        low, high = interval(self.fit, centre, sqrt(variance), self.confidence)
        if transform.is_reciprocal and low <= 0 <= high:
            return None
        if transform.is_never_negative:
            low = max(low, Fraction(0))
        one, other = transform.restore(low, data), transform.restore(high, data)
        return None if one is None or other is None else (min(one, other), max(one, other))

    def _is_outside(self, x: Fraction) -> bool:
        return not self.fit.sample.data.x.low <= x <= self.fit.sample.data.x.high

    def _why_no_errors(self) -> str:
        if not self.fit.sample.method.gives_standard_errors:
            return f"There are no standard errors in {self.fit.sample.method.title}."
        return "There are too few points to estimate the scatter."

    def _why_no_reading_variance(self) -> str:
        if self._scale is None:
            return "This fit does not say how much a new reading scatters."
        if self.fit.sample.options.weight_rule:
            return "The weighting rule gives no variance for a reading here."
        return "Give a new reading's uncertainty or weight to allow for its scatter."


_NO_VALUE = "No single value transforms to the line's value here."
_UNBOUNDED = "The interval has no end in the original units."
_TOO_UNCERTAIN = "The slope is too uncertain to invert: its interval includes zero."
