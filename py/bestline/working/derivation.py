"""Choose the routes that belong to a fit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from bestline.fitting.fit import Fit
from bestline.fitting.sample import Sample
from bestline.notation import Notation
from bestline.report.blocks import Block
from bestline.working.deviations import deviations
from bestline.working.hand_tables import hand_tables
from bestline.working.means import means
from bestline.working.minimum import minimum
from bestline.working.objective import objective
from bestline.working.problem import Problem
from bestline.working.sheet import Step
from bestline.working.sums import sums
from bestline.working.two_points import two_points


@dataclass(frozen=True)
class Route:
    name: str
    title: str
    credit: str
    work: Callable[[Problem], list[Step]]
    problem: Problem

    @cached_property
    def steps(self) -> list[Step]:
        return self.work(self.problem)


@dataclass(frozen=True)
class Derivation:
    routes: list[Route]
    tables: list[Block]


_KHAN = "This route follows Khan Academy's proof."
_ROUTES = {
    "means": ("Expand first", _KHAN, means),
    "two-points": ("Two points", _KHAN, two_points),
    "sums": ("Differentiate first", "This route follows Nerd Cafe's proof.", sums),
    "deviations": ("Deviations", "", deviations),
    "minimum": ("Why it is the minimum", "", minimum),
}


def derive(sample: Sample, fit: Fit | None, notation: Notation) -> Derivation:
    """With no fit, because every x is the same, each route goes as far as it can."""
    problem = Problem(sample, fit, notation)
    if not sample.is_least_squares:
        return Derivation([Route("objective", "What is minimised", "", objective, problem)], [])
    plain = sample.is_ordinary and sample.fixed_intercept is None
    routes = [Route(name, *_ROUTES[name], problem) for name in (_ROUTES if plain else ["sums"])]
    return Derivation(routes, hand_tables(problem))
