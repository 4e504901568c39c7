"""One line: its data, where that came from, and everything that is worked out from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bestline import asked, typed
from bestline.errors import HiddenLineError, InputError, RowsError
from bestline.fitting.bars import Bars
from bestline.fitting.data import Data, PointsError, TooFewPointsError
from bestline.fitting.fit import Fit, fit_sample
from bestline.fitting.methods import choose_method
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums
from bestline.inference.findings import SHAPES, Checks, Finding
from bestline.inference.parameters import Parameters, estimate_parameters
from bestline.inference.prediction import Prediction, Predictor, Unknown
from bestline.inference.serial import Serial, measure_serial
from bestline.inference.worst_lines import WorstLines, worst_lines
from bestline.notation import NOTATIONS, Notation
from bestline.reading.selection.labels import Labels, positions_of
from bestline.settings import Settings
from bestline.source import Source
from bestline.stages import Stages, stage

if TYPE_CHECKING:
    from bestline.fitting.totals import Totals
    from bestline.inference.checking.notable import Notable
    from bestline.inference.checking.straightening import Pair
    from bestline.inference.diagnostics import Diagnostics
    from bestline.inference.replicates import LackOfFit
    from bestline.quantities import Quantity
    from bestline.reading.values.accepted import Accepted


@dataclass(frozen=True)
class Line:
    """Each stage is worked out when it is first asked for, and may raise InputError then."""

    data: Data = field(repr=False)
    source: Source = field(repr=False)
    settings: Settings
    stages: Stages = field(default_factory=dict, repr=False, compare=False)
    # What was given in place of points, if that is how the line was found.
    totals: "Totals | None" = None

    @stage("selection", "model")
    def sample(self) -> Sample:
        source = self.source
        options = typed.read_fit_options(self.settings, source.x_variable, source.y_variable)
        data = self.data.without_sigmas() if self.settings.selection.only_shows_bars else self.data
        with self._naming_points():
            return Sample.of(data, options, choose_method(data, options))

    @stage("selection", "model")
    def bars(self) -> Bars:
        options = self.sample.options
        with self._naming_points():
            return Bars.of(self.data, options)

    @stage("selection", "model")
    def fit(self) -> Fit:
        with self._naming_points():
            fit = fit_sample(self.sample)
        # Whatever could give a hidden line away comes through here.
        if self.settings.model.hide_best:
            raise HiddenLineError
        return fit

    @stage("selection", "model")
    def sums(self) -> Sums:
        """For the error of any line, even while the best is hidden."""
        return Sums.of(self.sample.x, self.sample.y, self.sample.weights)

    @stage("selection", "model", "queries")
    def parameters(self) -> Parameters:
        fit, queries = self.fit, self.settings.queries
        confidence = typed.read_confidence(queries.confidence)
        return estimate_parameters(
            fit, confidence, *self.expected, queries.alternative, self.serial
        )

    @property
    def expected(self) -> "tuple[Accepted | None, Accepted | None]":
        """The slope and the intercept to test against."""
        x = self.source.x_variable.through(self.sample.x_transform)
        y = self.source.y_variable.through(self.sample.y_transform)
        return typed.read_expected(self.settings.queries, x.unit or self.time_unit or "", y)

    @property
    def time_unit(self) -> str | None:
        """The unit of time that the fitted slope is per."""
        return self.source.x_counts if self.sample.x_transform.is_identity else None

    @stage("selection", "model")
    def lack_of_fit(self) -> "LackOfFit | None":
        from bestline.inference.replicates import lack_of_fit

        return lack_of_fit(self.fit)

    @stage("selection", "model")
    def diagnostics(self) -> "Diagnostics":
        # Imported late because it needs numpy.
        from bestline.inference.diagnostics import diagnose

        return diagnose(self.fit)

    @stage("selection", "model")
    def reversal(self) -> tuple[Labels, float] | None:
        """A column whose groups all slope against this line, and the p of their common slope."""
        for labels in self.source.categories():
            from bestline.inference.reversal import reversal_p

            groups = positions_of(labels.of_rows(self.source.rows), len(labels.names))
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
    def serial(self) -> Serial | None:
        """None unless x is time, in a long and even series."""
        return measure_serial(self.fit) if self.source.x_is_time else None

    @stage("selection", "model")
    def checks(self) -> Checks:
        from bestline.inference.checking.run import run_checks

        return run_checks(self.fit, self.diagnostics, self.serial, self.source.x_is_time)

    @stage("selection", "model")
    def notable_points(self) -> "list[Notable]":
        from bestline.inference.checking.notable import notable_points

        return notable_points(self.fit, self.diagnostics)

    @stage("selection", "model")
    def straightening(self) -> "Pair | None":
        from bestline.inference.checking.straightening import straightening

        outliers = {i for found in self.findings if found.kind == "outlier" for i in found.indices}
        is_dated = self.source.x_variable.calendar or (
            self.source.x_is_time and self.data.x.low > 1000
        )
        return straightening(self.fit.sample, outliers, x_has_zero=not is_dated)

    @stage("selection", "model", "queries")
    def predictor(self) -> Predictor:
        fit, queries = self.fit, self.settings.queries
        typed.check_query_count(queries)
        reading = typed.read_new_reading(queries, self.source.y_variable)
        return Predictor(fit, typed.read_confidence(queries.confidence), *reading)

    @stage("selection", "model")
    def extreme_lines(self) -> WorstLines:
        fit = self.fit
        pivot = fit.intercept if fit.is_fixed else None
        return worst_lines(fit.sample.x, fit.sample.y, self.bars, pivot)

    @property
    def worst_lines(self) -> WorstLines | None:
        """None unless they were asked for."""
        queries, y = self.settings.queries, self.source.y_variable
        own = [typed.read_own_line(queries, name, y) for name in ("steepest", "shallowest")]
        return self.extreme_lines.moved(*own) if queries.worst_lines or any(own) else None

    @property
    def named_points(self) -> list[int]:
        """Those that the verdict names, by their place among the fitted points."""
        from bestline.inference.checking.run import may_name_points

        findings = self.checks.findings if may_name_points(self.diagnostics) else []
        return sorted({index for finding in findings for index in finding.indices})

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.settings.display.notation]

    @stage("selection", "model", "queries")
    def predictions(self) -> list[Prediction]:
        x = self.source.x_variable
        return asked.predictions(self.settings.queries.predict, self.predictor, x)

    @stage("selection", "model", "queries")
    def unknowns(self) -> list[Unknown]:
        y = self.source.y_variable
        return asked.unknowns(self.settings.queries, self.predictor, y)

    @stage("selection", "model", "queries", "display")
    def quantities(self) -> "list[Quantity]":
        if not self.settings.queries.derive:
            return []
        from bestline.quantities import quantities

        return quantities(self)

    def require_answers(self) -> None:
        """For those who have no box in which to show the mistake in something that was asked."""
        queries = self.settings.queries
        for each in self.quantities:
            if each.problem:
                raise each.problem
        faults = [p.note for p in self.predictions if p.x is None] if queries.predict else []
        faults += [u.note for u in self.unknowns if not u.readings] if queries.unknowns else []
        if faults:
            raise InputError(faults[0])

    @contextmanager
    def _naming_points(self) -> Iterator[None]:
        """The core counts points, and the user knows them by their place in the text."""
        try:
            yield
        except PointsError as error:
            place = self.source.name_points(error.indices)
            raise RowsError(
                f"On {place}, {error.problem}. Correct it, or leave the point out.",
                [self.source.rows[index] for index in error.indices],
            ) from None
        except TooFewPointsError as error:
            left_out = self.source.left_out
            if not left_out:
                raise RowsError(str(error)) from None
            count = "One row was" if len(left_out) == 1 else f"{len(left_out):,} rows were"
            first = f"{self.source.noun} {left_out[0].line}: {left_out[0].reason}"
            raise RowsError(f"{error} {count} left out ({first}).") from None
