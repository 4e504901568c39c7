"""One line: its points, and everything that is worked out from them.

The checks need numpy, and a first result must not wait for that. So they are imported late.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from bestline.analysis.agreement import Agreement, Bias, biases_at, limits_of_agreement
from bestline.analysis.checks.findings import BENDS, SHAPES, SPREADS, Checks, Finding
from bestline.analysis.options import (
    check_joint,
    check_query_count,
    check_totals,
    read_expected,
    read_fit_options,
    read_limits,
    read_new_reading,
    read_offset,
    read_own_lines,
    read_period,
)
from bestline.analysis.parameters import Moments, Parameters, estimate_parameters, moments_of
from bestline.analysis.predictions import (
    Limits,
    Prediction,
    Predictor,
    Unknown,
    detection_limits,
    has_limits,
    predictions,
    unknowns,
    with_caveats,
)
from bestline.analysis.reach import Reach, find_reach
from bestline.analysis.timeseries import (
    FEWEST_POINTS,
    MIN_POINTS,
    Serial,
    Spacing,
    find_cycle,
    measure_serial,
    usual_time_unit,
)
from bestline.data.points import Points
from bestline.data.series import Labels, positions_of
from bestline.data.totals import Totals
from bestline.exact.distributions import Df
from bestline.language.errors import AmbiguityError, HiddenLineError, InputError, SettingsError
from bestline.language.messages import gettext
from bestline.models.estimate import Estimate
from bestline.models.fit import Bars, Fit, FitOptions, Linearity, Sample, Sharing, fit_sample
from bestline.models.methods import choose_method
from bestline.models.parallel import Groups, shared_sample
from bestline.models.seasons import fit_seasons
from bestline.models.worst_lines import WorstLines, worst_lines
from bestline.reading.typed import Accepted, read_confidence, read_significance
from bestline.settings.display import NOTATIONS, Notation
from bestline.settings.fitting import FIND_SEASON
from bestline.settings.groups import Settings
from bestline.settings.stages import Stages, stage

if TYPE_CHECKING:
    from bestline.analysis.checks.influence import Notable
    from bestline.analysis.checks.straightening import Transforms
    from bestline.analysis.comparison import LackOfFit
    from bestline.analysis.derived import DerivedQuantity
    from bestline.analysis.diagnostics import Diagnostics
    from bestline.analysis.offset_line import OffsetLine
    from bestline.analysis.pooling import Pooling

INDEPENDENT, SERIAL = "independent", "serial"


@dataclass(frozen=True)
class Line:
    """Each stage is worked out when it is first asked for, and may raise InputError then."""

    points: Points = field(repr=False)
    settings: Settings
    # If it is a part of a split: every part, itself too, with the x that each runs up to.
    parts: Sequence[tuple[Fraction | None, "Line"]] = field(default=(), repr=False, compare=False)
    stages: Stages = field(default_factory=dict, repr=False, compare=False)
    # All the lines of its table, itself among them, for a quantity that uses another.
    siblings: "Sequence[Line]" = field(default=(), repr=False, compare=False)

    @classmethod
    def of_totals(cls, points: Points, settings: Settings) -> "Line":
        check_totals(settings)
        return cls(points, settings)

    @property
    def totals(self) -> Totals | None:
        return self.points.totals

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.settings.notation].of(self.points)

    @property
    def confidence(self) -> Fraction:
        return read_confidence(self.settings.queries.confidence)

    @property
    def prediction_confidence(self) -> Fraction:
        typed = self.settings.queries.prediction_confidence
        return read_confidence(typed, "prediction_confidence") if typed else self.confidence

    @property
    def significance(self) -> Fraction:
        typed = self.settings.queries.significance
        return read_significance(typed) if typed else 1 - self.confidence

    @property
    def time_unit(self) -> str | None:
        """The unit of time that the fitted slope is per."""
        return self.points.x_variable.time_unit if self.sample.x_transform.is_identity else None

    @property
    def shown_time_unit(self) -> str | None:
        """The unit of time that the slope is shown per."""
        own, chosen = self.time_unit, self.settings.display.slope_per
        if own and not chosen and self.points.x_variable.calendar:
            return usual_time_unit(self.points)
        return own and (chosen or own)

    @property
    def options(self) -> FitOptions:
        return read_fit_options(self.settings, self.points.x_variable, self.points.y_variable)

    @stage("selection", "model")
    def sample(self) -> Sample:
        if self.is_joint:
            check_joint(self.settings.model)
            return shared_sample(self.apart.sample, is_ich=bool(self.settings.model.pool))
        points, options = self.points, self.options
        if self.settings.selection.only_shows_bars:
            points = points.without_sigmas()
        return Sample.of(points, options, choose_method(points, options))

    @property
    def is_joint(self) -> bool:
        """Whether it is fitted in one model with the other lines."""
        model = self.settings.model
        return len(self.siblings) > 1 and bool(model.parallel or model.pool)

    @stage("selection", "model")
    def _apart(self) -> "Line":
        model = replace(self.settings.model, parallel=False, pool=None)
        return Line(self.points, replace(self.settings, model=model))

    @property
    def apart(self) -> "Line":
        """This line fitted by itself, sharing nothing with the others."""
        return self._apart if self.is_joint else self

    def _beside(self, other: "Line") -> "Line":
        """Another of the table's lines, under these settings."""
        return replace(other, settings=self.settings, siblings=self.siblings)

    @property
    def _pooling(self) -> "Pooling":
        """The one model of all the lines. The first line works it out and keeps it."""
        return self._beside(self.siblings[0])._own_pooling

    @stage("selection", "model")
    def _own_pooling(self) -> "Pooling":
        from bestline.analysis.pooling import Pooling

        apart = (self._beside(each).apart for each in self.siblings)
        lines = [line for line in apart if not line.fault]
        correlated = []
        if any(line._is_correlated for line in lines):
            correlated = [line._widened if line._is_correlated else line.estimate for line in lines]
        return Pooling(
            Groups([line._fit for line in lines]),
            is_chosen_by_tests=bool(self.settings.model.pool),
            correlated=correlated,
            has_serial_errors=any(line.has_serial_errors for line in lines),
        )

    @stage("selection", "model")
    def bars(self) -> Bars:
        return Bars.of(self.points, self.sample.options)

    @stage("selection", "model")
    def _without_season(self) -> Fit:
        return fit_sample(self.sample)

    @stage("selection", "model")
    def _fit(self) -> Fit:
        if self.is_joint:
            sample, own = self.sample, self.apart._fit
            return self._pooling.fit(own, sample)
        fit = self._without_season
        if period := self._period:
            assert self.spacing
            fit = fit_seasons(self.sample, period, self.spacing.counts)
        return fit

    @property
    def fit(self) -> Fit:
        fit = self._fit
        # Whatever could give a hidden line away comes through here.
        if self.settings.model.hide_best:
            raise HiddenLineError
        return fit

    @property
    def adjusted(self) -> Sample:
        """The points less any season, which are what a straight line is judged by."""
        return self._fit.trend.sample if self.settings.model.season else self.sample

    @property
    def estimate(self) -> Estimate:
        """What every error, interval, band and test is taken from."""
        return self._widened if self.has_serial_errors else self.fit.estimate

    @stage("selection", "model")
    def _widened(self) -> Estimate:
        if self.is_joint:
            return self._pooling.widened(self.apart.fit, self.fit)
        return self.serial.estimate if self.serial else self.fit.estimate

    @property
    def sharing(self) -> Sharing | None:
        """Its place in one model of all the lines, with the errors that are in use."""
        textbook = self.fit.sharing
        return textbook and self._pooling.sharing(self.apart.fit, textbook)

    @property
    def _is_correlated(self) -> bool:
        """Whether the errors are serially correlated, as was found or as the user says."""
        if self.is_joint:
            return bool(self.fit.sharing and self._pooling.correlated)
        return bool(self.serial and (self.serial.is_found or self.settings.model.errors == SERIAL))

    @property
    def errors(self) -> str:
        """The error model in use."""
        is_allowed = self.settings.model.errors != INDEPENDENT
        return SERIAL if is_allowed and self._is_correlated else INDEPENDENT

    @property
    def df(self) -> Df:
        """The degrees of freedom of the errors if they are estimated, else of the residuals."""
        return self.estimate.df or self.fit.df

    @property
    def has_serial_errors(self) -> bool:
        return self.errors == SERIAL

    @property
    def ignores_correlation(self) -> bool:
        """Serial correlation was found, and the user has chosen the textbook errors."""
        return self._is_correlated and not self.has_serial_errors

    @property
    def is_over_time(self) -> bool:
        said = self.settings.model.x_is_time
        return said == "yes" if said else self.points.x_variable.is_time

    @stage("selection")
    def spacing(self) -> Spacing | None:
        return None if self.totals else Spacing.of(self.points)

    @property
    def _series(self) -> Spacing | None:
        """The spacing, if there are enough points at different times to check as a series."""
        spacing = self.spacing if self.is_over_time and self.points.n >= MIN_POINTS else None
        return spacing if spacing and not spacing.has_repeats else None

    @stage("selection", "model")
    def cycle(self) -> tuple[int, float] | None:
        """A seasonal cycle that the fit does not allow for: its number of points, and its p."""
        return find_cycle(self.fit.trend, self._series) if self._series else None

    @property
    def _period(self) -> int | None:
        if not (typed := self.settings.model.season):
            return None
        if not (self.spacing and self.spacing.is_even):
            message = gettext("A season needs values of x that are about evenly spaced.")
            raise SettingsError(message, "season")
        if typed.strip().lower() != FIND_SEASON:
            return read_period(typed)
        found = find_cycle(self._without_season, self.spacing)
        return found[0] if found else None

    @stage("selection", "model")
    def serial(self) -> Serial | None:
        """The serial correlation, if the points are a series in time or the user asks for it."""
        fit, spacing = self.fit, self._series
        if self.is_joint:
            own = self.apart.serial
            return own and own.in_model(fit.estimate, self._widened)
        if spacing or self.settings.model.errors != SERIAL:
            return measure_serial(fit, spacing.order) if spacing else None
        if fit.n < FEWEST_POINTS:
            message = gettext(
                "Errors can allow for serial correlation only with {count} points or more.",
                count=FEWEST_POINTS,
            )
            raise SettingsError(message, "errors")
        return measure_serial(fit, self.points.x.order())

    @stage("selection", "model", "queries", "display.slope_per")
    def parameters(self) -> Parameters:
        alternative = self.settings.queries.alternative
        return estimate_parameters(
            self.fit, self.estimate, self.confidence, self.expected, alternative
        )

    @stage("selection", "model")
    def moments(self) -> Moments:
        return moments_of(self.fit)

    @property
    def expected(self) -> dict[str, Accepted]:
        """What the slope and the intercept are to be tested against."""
        x_unit = self.sample.x_variable.unit or self.time_unit or ""
        return read_expected(
            self.settings.queries, x_unit, self.sample.y_variable, self.shown_time_unit
        )

    @stage("selection", "model", "queries")
    def predictor(self) -> Predictor:
        fit, queries = self.fit, self.settings.queries
        check_query_count(queries)
        reading = read_new_reading(queries, self.points.y_variable, fit.sample.is_weighted)
        return Predictor(fit, self.estimate, self.confidence, *reading)

    @stage("selection", "model", "queries")
    def predictions(self) -> list[Prediction]:
        def predict(x: Fraction) -> Prediction:
            line = next((part for top, part in self.fitted_parts if top is None or x <= top), self)
            found = replace(line.predictor, confidence=confidence).predict(x)
            return with_caveats(found, line.findings, line.points.part)

        _, confidence = self.predictor, self.prediction_confidence
        return predictions(self.settings.queries.predict, predict, self.points.x_variable)

    @stage("selection", "model", "queries")
    def unknowns(self) -> list[Unknown]:
        _ = self.predictor
        return unknowns(self.settings.queries, self._solve, self.points.y_variable)

    def _solve(self, readings: tuple[Fraction, ...]) -> Unknown:
        """The x of these readings. A split gives one from each part whose range holds it."""
        if not self.parts:
            return self._solve_alone(readings)
        tops = [top for top, _ in self.parts if top is not None]
        found = [
            each
            for top, part in self.fitted_parts
            if (each := part._solve_alone(readings)).x
            and next((end for end in tops if each.x.value <= end), None) == top
        ]
        if not found:
            note = gettext("No part of the split has this reading within its own range of x.")
            return Unknown(readings, None, note=note)
        first, *others = [each for each in found if not each.extrapolated] or found
        return replace(first, others=tuple(others))

    def _solve_alone(self, readings: tuple[Fraction, ...]) -> Unknown:
        found = self.predictor.solve(readings)
        found = replace(found, below_limit=self._is_below_limit(found))
        return with_caveats(found, self.findings, self.points.part)

    @property
    def fitted_parts(self) -> list[tuple[Fraction | None, "Line"]]:
        parts = ((top, self._beside(part)) for top, part in self.parts)
        return [(top, part) for top, part in parts if not part.fault]

    @property
    def fault(self) -> InputError | None:
        """Why it cannot be fitted."""
        try:
            _ = self.fit
        except HiddenLineError:
            pass
        except AmbiguityError:
            # A question is about the settings, which every line shares.
            raise
        except InputError as error:
            return error
        return None

    @property
    def is_bent(self) -> bool:
        return any(each.kind in BENDS for each in self.findings)

    @property
    def has_uneven_spread(self) -> bool:
        return any(each.kind in SPREADS for each in self.findings)

    def _is_below_limit(self, found: Unknown) -> bool:
        """Whether an unknown is below the detection limit, which only a calibration has."""
        x = self.points.x
        if not found.x or self.totals or self.is_over_time or x.low < 0 or not has_limits(self.fit):
            return False
        limit = self.limits.lod
        return limit is not None and found.x.value < limit < x.high

    @stage("selection", "model")
    def limits(self) -> Limits:
        return detection_limits(self.fit, self.estimate)

    @stage("selection", "model")
    def extreme_lines(self) -> WorstLines:
        fit = self.fit
        pivot = fit.intercept if fit.is_fixed else None
        return worst_lines(fit.sample.x, fit.sample.y, self.bars, pivot)

    @property
    def worst_lines(self) -> WorstLines | None:
        """The steepest and shallowest lines, with any that the user placed, if asked for."""
        queries = self.settings.queries
        own = read_own_lines(queries, self.points.y_variable)
        return self.extreme_lines.moved(*own) if queries.worst_lines or any(own) else None

    @stage("selection", "model", "queries", "display.notation", "display.slope_per")
    def quantities(self) -> "list[DerivedQuantity]":
        if not (typed := self.settings.queries.derive):
            return []
        from bestline.analysis.coefficients import Basis
        from bestline.analysis.derived import derive_quantities

        worst = None
        # Their own table says why there are none.
        with suppress(InputError):
            worst = self.worst_lines
        lines = list(map(self._beside, self.siblings))
        temperature = self.settings.selection.temperature
        basis = Basis(self, lines, self.confidence, self.notation, worst, temperature)
        return derive_quantities(typed, basis)

    @property
    def compares_methods(self) -> bool:
        """Whether x and y are taken as two measurements of one thing."""
        queries = self.settings.queries
        return bool(self.sample.method.compares_methods or queries.agreement or queries.bias_at)

    @stage("selection", "model")
    def linearity(self) -> Linearity | None:
        test = self.sample.method.linearity
        return test(self.fit) if test else None

    @stage("selection", "queries")
    def agreement(self) -> Agreement | None:
        if not (kind := self.settings.queries.agreement):
            return None
        return limits_of_agreement(self.points, kind == "percent", self.confidence)

    @stage("selection", "model")
    def _resampled(self) -> list[Estimate]:
        bootstrap = self.sample.method.bootstrap
        return bootstrap(self.sample) if bootstrap else []

    @stage("selection", "model", "queries")
    def biases(self) -> list[Bias]:
        typed = self.settings.queries.bias_at
        return biases_at(typed, self.predictor, self._resampled) if typed else []

    @stage("selection", "model", "queries")
    def reach(self) -> Reach | None:
        limits = read_limits(self.settings.queries, self.points.y_variable)
        return find_reach(self.sample, self.estimate, limits, self.confidence) if limits else None

    @stage("selection", "model", "queries")
    def offset_line(self) -> "OffsetLine | None":
        if not (typed := self.settings.queries.offset_line):
            return None
        from bestline.analysis.offset_line import offset_line

        return offset_line(self.fit, read_offset(typed, self.points.x_variable))

    def require_answers(self) -> None:
        """Raises the first mistake in any query, for callers that have no box to show it in."""
        queries, _ = self.settings.queries, (self.significance, self.prediction_confidence)
        for each in self.quantities:
            if each.problem:
                raise each.problem
        faults = [p.note for p in self.predictions if p.x is None] if queries.predict else []
        if queries.unknowns:
            # One with a name is listed as left out, so that a bad well does not cost the plate.
            faults += [u.note for u in self.unknowns if not (u.readings or u.name)]
        if faults:
            raise InputError(faults[0])

    @stage("selection", "model")
    def lack_of_fit(self) -> "LackOfFit | None":
        from bestline.analysis.comparison import lack_of_fit

        return lack_of_fit(self.fit.trend)

    @stage("selection", "model")
    def diagnostics(self) -> "Diagnostics":
        from bestline.analysis.diagnostics import diagnose

        return diagnose(self.fit.trend)

    @stage("selection", "model")
    def checks(self) -> Checks:
        if self.totals:
            return Checks([], [])
        from bestline.analysis.checks.run import run_checks

        return run_checks(self.fit, self.diagnostics, self.serial, self.cycle, self.is_over_time)

    @stage("selection", "model")
    def reversal(self) -> tuple[Labels, float] | None:
        """A column whose groups all slope against this line, and the p of their common slope."""
        for labels in self.points.source.categories():
            from bestline.analysis.comparison import reversal_p

            groups = positions_of(labels.of_rows(self.points.rows), len(labels.names))
            if (p := reversal_p(self.fit, groups)) is not None:
                return labels, p
        return None

    @stage("selection", "model")
    def findings(self) -> list[Finding]:
        if not self.reversal:
            return self.checks.findings
        # The groups account for any odd shape of the whole.
        others = [finding for finding in self.checks.findings if finding.kind not in SHAPES]
        return [Finding("groups", self.reversal[1]), *others]

    @stage("selection", "model")
    def notable_points(self) -> "list[Notable]":
        from bestline.analysis.checks.influence import notable_points

        return [] if self.totals else notable_points(self.fit.trend, self.diagnostics)

    @stage("selection", "model")
    def straightening(self) -> "Transforms | None":
        from bestline.analysis.checks.straightening import straightening

        outliers = {i for found in self.findings if found.kind == "outlier" for i in found.indices}
        x = self.points.x_variable
        is_dated = x.calendar or (self.is_over_time and self.points.x.low > 1000)
        return straightening(self.fit.sample, outliers, x_has_zero=not is_dated)
