"""Read y off the line at a new x, and x off the line for an unknown's readings."""

from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import mean

from bestline.errors import InputError, quoted
from bestline.exact import Column, sqrt
from bestline.fitting.fit import Fit
from bestline.fitting.transforms import Transform
from bestline.inference.parameters import Interval, can_invert, interval, read_confidence
from bestline.settings import Queries

MAX_QUERIES = 1_000


@dataclass(frozen=True)
class Prediction:
    """In the original units, whatever the transforms."""

    x: Fraction
    y: Fraction | None
    se: Fraction | None
    confidence_interval: Interval | None
    prediction_interval: Interval | None
    extrapolated: bool
    note: str


@dataclass(frozen=True)
class Unknown:
    readings: tuple[Fraction, ...]
    x: Fraction | None
    se: Fraction | None = None
    confidence_interval: Interval | None = None
    extrapolated: bool = False
    note: str = ""


@dataclass(frozen=True)
class Predictor:
    fit: Fit
    confidence: Fraction
    reading_sigma: Fraction | None = None
    reading_weight: Fraction | None = None

    @classmethod
    def of(cls, fit: Fit, queries: Queries) -> "Predictor":
        if len(queries.predict) + len(queries.unknowns) > MAX_QUERIES:
            raise InputError(f"There is a limit of {MAX_QUERIES:,} predictions and unknowns.")
        if queries.reading_sigma and queries.reading_weight:
            raise InputError("Give a new reading an uncertainty or a weight, not both.")
        variable = replace(fit.sample.points.y_variable, calendar=None)
        sigma, weight = (
            variable.read(typed, f"A new reading's {what}") if typed else None
            for typed, what in (
                (queries.reading_sigma, "uncertainty"),
                (queries.reading_weight, "weight"),
            )
        )
        if (given := sigma if weight is None else weight) is not None:
            if fit.sample.method not in ("weighted", "york"):
                raise InputError(
                    "A new reading's uncertainty or weight goes only with a weighted fit."
                )
            if given <= 0:
                raise InputError("A new reading's uncertainty or weight must be greater than zero.")
        return cls(fit, read_confidence(queries.confidence), sigma, weight)

    def reading_variance(self, x: Fraction, y: Fraction) -> Fraction | None:
        """The variance of one new reading at a place on the fitted line."""
        sample, scale = self.fit.sample, self._scale
        rule = sample.points.weight_rule
        if scale is None:
            return None
        if self.reading_weight:
            return scale / self.reading_weight
        if sigma := self.reading_sigma or sample.points.common_sigma:
            original = restore(sample.y_transform, y, sample.points.y)
            gain = None if original is None else sample.y_transform.gain_at(original)
            # Beside relative weights, a σ has no scale to be relative to, and stands as given.
            return gain and gain * sigma**2 * (scale if sample.y_variance else 1)
        if rule:
            base = (x if "x" in rule else y) ** (2 if rule.endswith("2") else 1)
            return scale * base if base > 0 else None
        return scale if sample.method == "ordinary" else None

    @property
    def _scale(self) -> Fraction | None:
        return Fraction(1) if self.fit.sample.absolute else self.fit.residual_variance

    def predict(self, typed: str) -> Prediction:
        sample = self.fit.sample
        points = sample.points
        x = points.x_variable.read(typed, "The x to predict at")
        u = _transformed(sample.x_transform, x, typed)
        v = self.fit.at(u)
        y = restore(sample.y_transform, v, points.y)
        se = confidence = prediction = None
        note = self._why_no_errors() if y is not None else _NO_VALUE
        if self.fit.covariance and y is not None:
            of_line, of_reading = self.fit.covariance.of_line_at(u), self.reading_variance(u, v)
            gain = sample.y_transform.gain_at(y)
            se = sqrt(of_line / gain) if gain else None
            confidence = self._interval(v, of_line, sample.y_transform, points.y)
            if of_reading is None:
                note = self._why_no_reading_variance()
            else:
                prediction = self._interval(v, of_line + of_reading, sample.y_transform, points.y)
                note = "" if prediction else _UNBOUNDED
        return Prediction(x, y, se, confidence, prediction, self._is_outside(x), note)

    def solve(self, typed: str) -> Unknown:
        fit, sample = self.fit, self.fit.sample
        points = sample.points
        cells = [cell.rstrip(",;") for cell in typed.split() if cell != points.y_variable.unit]
        readings = tuple(points.y_variable.read(cell, "An unknown's reading") for cell in cells)
        if not readings:
            raise InputError("An unknown needs at least one reading.")
        v = mean(_transformed(sample.y_transform, y, typed) for y in readings)
        if not fit.slope:
            return Unknown(readings, None, note="The line is flat, so no x can be read from it.")
        u = (v - fit.intercept) / fit.slope
        x = restore(sample.x_transform, u, points.x)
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
        bounds = None if doubt else self._interval(u, variance, sample.x_transform, points.x)
        return replace(
            found,
            se=sqrt(variance / gain) if gain else None,
            confidence_interval=bounds,
            note=doubt or ("" if bounds else _UNBOUNDED),
        )

    def _interval(
        self, centre: Fraction, variance: Fraction, transform: Transform, data: Column
    ) -> Interval | None:
        low, high = interval(self.fit, centre, sqrt(variance), self.confidence)
        if transform.name == "reciprocal" and low <= 0 <= high:
            return None
        if transform.name in ("square", "sqrt"):
            low = max(low, Fraction(0))
        one, other = restore(transform, low, data), restore(transform, high, data)
        return None if one is None or other is None else (min(one, other), max(one, other))

    def _is_outside(self, x: Fraction) -> bool:
        return not self.fit.sample.points.x.low <= x <= self.fit.sample.points.x.high

    def _why_no_errors(self) -> str:
        if self.fit.sample.method == "theil-sen":
            return "Theil–Sen gives no standard errors."
        return "There are too few points to estimate the scatter."

    def _why_no_reading_variance(self) -> str:
        if self.fit.sample.method == "deming" or self._scale is None:
            return "This fit does not say how much a new reading scatters."
        if self.fit.sample.points.weight_rule:
            return "The weighting rule gives no variance for a reading here."
        return "Give a new reading's uncertainty or weight to allow for its scatter."


_NO_VALUE = "No single value transforms to the line's value here."
_UNBOUNDED = "The interval has no end in the original units."
_TOO_UNCERTAIN = "The slope is too uncertain to invert: its interval includes zero."


def restore(transform: Transform, value: Fraction, data: Column) -> Fraction | None:
    """Back to the original units. A square has two roots, and the data says which is meant."""
    original = transform.invert(value)
    if original is None or transform.name != "square" or data.low >= 0:
        return original
    return -original if data.high <= 0 else None


def _transformed(transform: Transform, value: Fraction, typed: str) -> Fraction:
    result = transform.of(value)
    if result is None:
        raise InputError(f"{quoted(typed)} cannot be transformed: {transform.needs}.")
    return result
