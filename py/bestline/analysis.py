"""Text and settings -> Answer: the one entry point for the page, the command and the exports."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from bestline.errors import InputError
from bestline.fitting.fit import Fit
from bestline.fitting.methods import fit_line
from bestline.fitting.sample import Sample, prepare
from bestline.inference.parameters import Parameters, estimate_parameters
from bestline.inference.prediction import Prediction, Predictor, Unknown
from bestline.reading.layout.reader import read_table
from bestline.reading.selection.points import Points, select_points
from bestline.reading.table import Table
from bestline.report.equation import Equation, write_equation
from bestline.report.notation import NOTATIONS, Notation
from bestline.settings import Settings

if TYPE_CHECKING:
    from bestline.inference.checks import Finding
    from bestline.inference.diagnostics import Diagnostics

T = TypeVar("T")


@dataclass(frozen=True)
class Answer:
    """Each stage is worked out when it is first asked for, and may raise InputError then.

    >>> Answer("1,2\\n2,4\\n3,7", Settings()).equation.text
    'y = 2.5x − 0.6667'
    """

    text: str = field(repr=False)
    settings: Settings
    _stages: dict[str, tuple[Hashable, Any]] = field(default_factory=dict, repr=False)

    def with_settings(self, settings: Settings) -> "Answer":
        """The same text, keeping every stage that the new settings do not affect."""
        return self if settings == self.settings else Answer(self.text, settings, self._stages)

    def _stage(self, name: str, depth: int, compute: Callable[[], T]) -> T:
        s = self.settings
        key = (s.layout, s.selection, s.model, s.queries)[:depth]
        if name not in self._stages or self._stages[name][0] != key:
            self._stages.pop(name, None)
            try:
                self._stages[name] = key, compute()
            except InputError as refusal:
                # Finding the fault in a million rows is work too, and every tab would ask again.
                # A copy has no traceback, which would keep the data alive.
                self._stages[name] = key, copy(refusal)
        result: T | InputError = self._stages[name][1]
        if isinstance(result, InputError):
            raise copy(result)
        return result

    @property
    def table(self) -> Table:
        return self._stage("table", 1, lambda: read_table(self.text, self.settings.layout))

    @property
    def points(self) -> Points:
        return self._stage("points", 2, lambda: select_points(self.table, self.settings.selection))

    @property
    def sample(self) -> Sample:
        return self._stage("sample", 3, lambda: prepare(self.points, self.settings.model))

    @property
    def fit(self) -> Fit:
        return self._stage("fit", 3, lambda: fit_line(self.sample))

    @property
    def parameters(self) -> Parameters:
        queries = self.settings.queries
        return self._stage("parameters", 4, lambda: estimate_parameters(self.fit, queries))

    @property
    def diagnostics(self) -> "Diagnostics":
        # Imported late because it needs numpy, which plain numbers never wait for.
        from bestline.inference.diagnostics import diagnose

        return self._stage("diagnostics", 3, lambda: diagnose(self.fit))

    @property
    def findings(self) -> "list[Finding]":
        from bestline.inference.checks import run_checks

        return self._stage("findings", 3, lambda: run_checks(self.fit, self.diagnostics))

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.settings.display.notation]

    @cached_property
    def equation(self) -> Equation:
        return write_equation(self.fit, self.notation)

    @cached_property
    def predictor(self) -> Predictor:
        return Predictor.of(self.fit, self.settings.queries)

    @property
    def predictions(self) -> list[Prediction]:
        return list(map(self.predictor.predict, self.settings.queries.predict))

    @property
    def unknowns(self) -> list[Unknown]:
        return list(map(self.predictor.solve, self.settings.queries.unknowns))
