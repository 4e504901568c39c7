"""Tests of nested models: whether lines differ and where they cross, lack of fit, and reversal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations, repeat
from operator import mul

from bestline.analysis.timeseries import whitened_errors
from bestline.data.quantity import Quantity
from bestline.exact.columns import Column, Sums
from bestline.exact.distributions import Df, chi_squared_tail, f_tail, t_tails
from bestline.exact.rationals import shortened, sqrt, to_decimal
from bestline.models.estimate import INTERCEPT, SLOPE, Estimate, Gradient, combined, satterthwaite
from bestline.models.fit import Fit, Sample
from bestline.models.parallel import (
    PARALLEL,
    POOLED,
    CorrelatedLines,
    Groups,
    ParallelLines,
    SeparateLines,
)
from bestline.settings.fitting import FEWEST_ON_A_SIDE

# Logarithms carry 40 guard digits, so slopes that are closer than this are the same slope.
_ROUNDING = Fraction(1, 10**30)
# Scatter is unequal at this level, or where one variance is so many times another.
_SCATTER_LEVEL, _PLAINLY_UNEQUAL = 0.05, 4


@dataclass(frozen=True)
class NestedTest:
    """How much a larger model takes off the SSE. With absolute uncertainties, that is a χ²."""

    gain: Fraction
    # Of the gain, and of the scatter that it is measured against.
    df: tuple[int, Df | None]
    f: Fraction | None = None
    chi_squared: Fraction | None = None
    p: float | None = None

    @classmethod
    def of(
        cls, gain: Fraction, df: int, rest: Fraction, rest_df: int, absolute: bool
    ) -> "NestedTest":
        if absolute:
            return cls(gain, (df, None), chi_squared=gain, p=chi_squared_tail(gain, df))
        if not (rest and rest_df):
            return cls(gain, (df, rest_df))
        f = gain / df / (rest / rest_df)
        return cls(gain, (df, rest_df), f=f, p=f_tail(f, df, rest_df))

    @property
    def letter(self) -> str:
        return "F" if self.chi_squared is None else "χ²"

    @property
    def statistic(self) -> Fraction | None:
        return self.f if self.chi_squared is None else self.chi_squared


def nested_tests(groups: Groups) -> tuple[NestedTest, NestedTest]:
    """The tests of separate lines against parallel ones, and of those against one line."""
    return _nested(groups.parallel, groups.separate), _nested(groups.pooled, groups.parallel)


def _nested(smaller: ParallelLines, larger: ParallelLines | SeparateLines) -> NestedTest:
    gain, terms = smaller.sse - larger.sse, smaller.df - larger.df
    if not smaller.is_exact and gain <= _ROUNDING**2 * smaller.sse:
        gain = Fraction(0)
    return NestedTest.of(gain, terms, larger.sse, larger.df, smaller.absolute)


@dataclass(frozen=True)
class Crossing:
    """Where two lines cross, on the scale of the fit."""

    # It has no interval where the slopes cannot be told apart.
    x: Quantity
    y: Fraction


@dataclass(frozen=True)
class Difference:
    """The second line's slope, or its height, less the first's."""

    size: Quantity
    # With Holm's correction.
    p: float | None


@dataclass(frozen=True)
class Tests:
    """The tests of whether the lines differ, with either pooled or separate errors."""

    slopes: NestedTest
    # Of parallel lines against one line or, in Welch's form, of their heights at the mean x.
    intercepts: NestedTest
    common_slope: Quantity


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    difference: Quantity
    p: float | None
    crossing: Crossing | None


@dataclass(frozen=True)
class Comparison:
    """How two or more lines differ. They were fitted by the same method."""

    fits: Sequence[Fit]
    estimates: Sequence[Estimate]
    confidence: Fraction
    significance: Fraction
    # The data chose the division, which makes any p far too small.
    is_chosen: bool = False
    has_one_unit: bool = True
    # Serial correlation or a season has given some line errors that cannot be pooled.
    has_own_errors: bool = False
    # The model that the lines are shown in, if they are fitted together. `fits` are still apart.
    model: str | None = None
    # The lines are parts of a series in time, whose drift could pass for a change.
    may_drift: bool = False

    @cached_property
    def _groups(self) -> Groups:
        return Groups(self.fits)

    @cached_property
    def _parallel(self) -> ParallelLines | CorrelatedLines | None:
        """The model of parallel lines. None if the lines cannot be tested in one."""
        if not self.has_own_errors:
            return self._groups.parallel if self.has_tests else None
        return CorrelatedLines(self._groups, PARALLEL, self.estimates) if self.model else None

    @cached_property
    def _short_estimates(self) -> list[Estimate]:
        return [each.shortened() for each in self.estimates]

    @property
    def shares_slope(self) -> bool:
        return self.model in (PARALLEL, POOLED)

    @property
    def has_tests(self) -> bool:
        first = self.fits[0]
        return first.sample.is_least_squares and not first.is_fixed and self.has_one_unit

    @property
    def may_be_one_line(self) -> bool:
        """Whether a found split gains no more than the best of so many gaps might (Bonferroni)."""
        if not (self.is_chosen and self.has_tests and len(self.fits) == 2):
            return False
        groups = Groups([fit.trend for fit in self.fits])
        test = _nested(groups.pooled, groups.separate)
        if self.may_drift and groups.separate.sse:
            as_one = [groups.fit(i, POOLED, fit.sample).trend for i, fit in enumerate(groups.fits)]
            of_one, of_two = whitened_errors(as_one, groups.fits)
            gain = max(of_one - of_two, Fraction(0))
            test = NestedTest.of(gain, 2, of_two, groups.separate.df, absolute=False)
        gaps = sum(fit.n for fit in self.fits) - 2 * FEWEST_ON_A_SIDE + 1
        return not test.gain if test.p is None else test.p * gaps >= self.significance

    @cached_property
    def pooled(self) -> Tests | None:
        """The textbook tests of nested models, which take one scatter about every line."""
        if not self.has_tests or self.has_own_errors:
            return None
        groups = self._groups
        common = groups.parallel.estimate.coefficient(SLOPE, self.confidence, self._unit)
        return self._tests(*nested_tests(groups), common)

    @cached_property
    def pooled_differences(self) -> list[Difference]:
        """Of each pair of slopes. Fifty lines have over a thousand, which only tables show."""
        separate = self._groups.separate.estimate.shortened()
        return self._slope_differences(lambda i, j: separate)

    @cached_property
    def welch(self) -> Tests | None:
        """Welch's tests, which take each line's own errors."""
        estimates = self._short_estimates
        if not self.has_tests or not all(each.se(SLOPE) for each in estimates):
            return None
        centre = Sums.total([fit.sums for fit in self.fits]).mean_x
        slopes, common = _welch(estimates, {SLOPE: Fraction(1)})
        lines = estimates
        if isinstance(self._parallel, CorrelatedLines):
            lines, common = self._parallel.apart, self._parallel.line(0)
        heights, _ = _welch(lines, {SLOPE: centre, INTERCEPT: Fraction(1)})
        return self._tests(slopes, heights, common.coefficient(SLOPE, self.confidence, self._unit))

    @cached_property
    def welch_differences(self) -> list[Difference]:
        estimates = self._short_estimates
        of_slopes = [each.variance({SLOPE: Fraction(1)}) or Fraction(0) for each in estimates]

        def of_pair(i: int, j: int) -> Estimate:
            variances = {f"{SLOPE} {k}": of_slopes[k] for k in (i, j)}
            df = satterthwaite(list(variances.values()), [estimates[i].df, estimates[j].df])
            return Estimate({}, {name: {name: each} for name, each in variances.items()}, df)

        return self._slope_differences(of_pair)

    @cached_property
    def has_unequal_scatter(self) -> bool:
        """Whether the lines scatter unequally, by Bartlett's test or by a plain ratio."""
        variances = [fit.residual_variance or Fraction(0) for fit in self.fits]
        if self._absolute or not all(variances):
            return False
        dfs = [fit.df for fit in self.fits]
        pooled = self._groups.separate.sse / self._groups.separate.df
        ratios = (to_decimal(pooled / each).ln() for each in variances)
        statistic = Fraction(sum(df * ratio for df, ratio in zip(dfs, ratios, strict=True)))
        reciprocals = sum(Fraction(1, df) for df in dfs) - Fraction(1, sum(dfs))
        p = chi_squared_tail(statistic / (1 + reciprocals / (3 * len(dfs) - 3)), len(dfs) - 1)
        return p < _SCATTER_LEVEL or max(variances) > _PLAINLY_UNEQUAL * min(variances)

    @property
    def tests(self) -> Tests | None:
        """The tests to report: Welch's if the errors cannot be pooled, else the textbook's."""
        if self.model and not self.has_own_errors:
            return self.pooled
        prefers_welch = self.has_own_errors or (self.welch and self.has_unequal_scatter)
        return self.welch if prefers_welch else self.pooled

    @property
    def differences(self) -> list[Difference] | None:
        """Of each pair of slopes, with the errors that `tests` takes."""
        if not (tests := self.tests):
            return None
        return self.welch_differences if tests is self.welch else self.pooled_differences

    @cached_property
    def pairs(self) -> list[Pair]:
        untested = (
            Difference(Quantity(slope_difference(a, b), unit=self._unit), None)
            for a, b in combinations(self.fits, 2)
        )
        differences = self.differences or untested
        return [
            Pair(i, j, each.size, each.p, self._crossing(i, j, each.p))
            for (i, j), each in zip(self._indices, differences, strict=True)
        ]

    @cached_property
    def centre(self) -> Fraction:
        """The mean of all x, whatever the weights."""
        columns = [fit.sample.x for fit in self.fits]
        return Fraction(sum(x.total for x in columns), sum(map(len, columns)))

    @cached_property
    def adjusted_means(self) -> list[Quantity]:
        """The heights of parallel lines at the centre. Empty if there is no such model."""
        if not (lines := self._parallel):
            return []
        estimate, unit = lines.estimate, self.fits[0].sample.y_variable.unit
        gradients = (
            combined((self.centre, each[SLOPE]), (1, each[INTERCEPT]))
            for each in map(lines.gradients, range(len(self.fits)))
        )
        return [
            estimate.quantity(estimate.value(each), estimate.variance(each), self.confidence, unit)
            for each in gradients
        ]

    @cached_property
    def height_differences(self) -> list[Difference]:
        """The gap in height between each pair of parallel lines, if there is such a model."""
        if not (lines := self._parallel):
            return []
        estimate, unit = lines.estimate, self.fits[0].sample.y_variable.unit
        intercepts = [lines.gradients(index)[INTERCEPT] for index in range(len(self.fits))]
        gaps = (combined((-1, intercepts[i]), (1, intercepts[j])) for i, j in self._indices)
        return self._tested(
            [(estimate.value(gap), estimate.variance(gap), estimate.df) for gap in gaps], unit
        )

    @property
    def _indices(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.fits)), 2))

    @property
    def _unit(self) -> str:
        return self.fits[0].sample.slope_unit

    def _tests(self, slopes: NestedTest, intercepts: NestedTest, common: Quantity) -> Tests:
        if self.is_chosen:
            slopes, intercepts = replace(slopes, p=None), replace(intercepts, p=None)
        return Tests(slopes, intercepts, common)

    def _slope_differences(self, of_pair: Callable[[int, int], Estimate]) -> list[Difference]:
        """`of_pair` gives the errors of two lines' slopes, named 'slope 0' and so on."""
        found = []
        for i, j in self._indices:
            estimate, value = of_pair(i, j), slope_difference(self.fits[i], self.fits[j])
            variance = estimate.variance(
                {f"{SLOPE} {i}": Fraction(-1), f"{SLOPE} {j}": Fraction(1)}
            )
            found.append((value, variance, estimate.df))
        return self._tested(found, self._unit)

    def _tested(
        self, found: Sequence[tuple[Fraction, Fraction | None, Df | None]], unit: str
    ) -> list[Difference]:
        """Each difference with its p, from its value, its variance and its df."""
        differences, tails = [], []
        for value, variance, df in found:
            # Its interval is never shown, and a thousand pairs would each need a t of their own.
            se = variance and sqrt(variance)
            differences.append(Quantity(value, se, unit=unit))
            if se and not self.is_chosen:
                tails.append(t_tails(shortened(value / se), df))
        ps = _holm(tails) if tails else [None] * len(differences)
        return list(map(Difference, differences, ps))

    def _crossing(self, i: int, j: int, p: float | None) -> Crossing | None:
        """Where the difference between the two lines is zero."""
        first, second = self._short_estimates[i], self._short_estimates[j]
        gap = second.minus(first)
        slopes_differ = gap.coefficients[SLOPE] and slope_difference(self.fits[i], self.fits[j])
        if self.shares_slope or not (slopes_differ and self.has_one_unit):
            return None
        x = shortened(-gap.coefficients[INTERCEPT] / gap.coefficients[SLOPE])
        heights = [shortened(each.variance_at(x) or Fraction(0)) for each in (first, second)]
        df = satterthwaite(heights, (first.df, second.df))
        # Rounded down, so that many pairs share one critical value.
        gap = replace(gap, df=df and int(df))
        found = gap.x_intercept(self.confidence, self.fits[0].sample.x_variable.unit)
        assert found
        are_alike = p is not None and p >= self.significance
        return Crossing(replace(found, interval=None) if are_alike else found, first.at(x))

    @property
    def _absolute(self) -> bool:
        return self.fits[0].sample.absolute


def slope_difference(first: Fit, second: Fit) -> Fraction:
    difference = second.slope - first.slope
    is_rounding = not first.exact and abs(difference) <= _ROUNDING * abs(first.slope)
    return Fraction(0) if is_rounding else difference


def _holm(ps: Sequence[float]) -> list[float]:
    adjusted, floor = list(ps), 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        adjusted[index] = floor = max(floor, min(1.0, (len(ps) - rank) * ps[index]))
    return adjusted


def _welch(estimates: Sequence[Estimate], gradient: Gradient) -> tuple[NestedTest, Estimate]:
    """Welch's test that a result is the same for every line, and its weighted mean as a slope."""
    # Rounded, or the fractions would grow with every line.
    values = [Fraction(to_decimal(each.value(gradient))) for each in estimates]
    weights = [
        Fraction(to_decimal(1 / (each.variance(gradient) or Fraction(1)))) for each in estimates
    ]
    total, terms = sum(weights, Fraction(0)), len(estimates) - 1
    mean = sum(map(mul, weights, values), Fraction(0)) / total
    gain = sum((w * (v - mean) ** 2 for w, v in zip(weights, values, strict=True)), Fraction(0))
    dfs = [each.df for each in estimates]
    doubt = sum(
        (1 - w / total) ** 2 / Fraction(df) for w, df in zip(weights, dfs, strict=True) if df
    )
    common = Estimate({SLOPE: mean}, {SLOPE: {SLOPE: 1 / total}}, satterthwaite(weights, dfs))
    if not doubt:
        return NestedTest.of(gain, terms, Fraction(0), 0, absolute=True), common
    f = gain / terms / (1 + 2 * (terms - 1) * doubt / (terms * (terms + 2)))
    df = float(terms * (terms + 2) / (3 * doubt))
    return NestedTest(gain, (terms, df), f=f, p=f_tail(f, terms, df)), common


@dataclass(frozen=True)
class LackOfFit:
    # The SSE of the readings about their own means, and its degrees of freedom.
    pure_error: Fraction
    pure_df: int
    # None where the line has as many parameters as there are values of x.
    test: NestedTest | None

    @property
    def pure_sd(self) -> Fraction:
        return sqrt(self.pure_error / self.pure_df)


def lack_of_fit(fit: Fit) -> LackOfFit | None:
    """The line against a mean at each x. None without least squares, or if no x repeats."""
    sample = fit.sample
    if fit.sse is None or not sample.is_least_squares:
        return None
    pure, levels = _pure_error(sample)
    if not (pure_df := fit.n - levels):
        return None
    df = fit.df - pure_df
    gain = max(fit.sse - pure, Fraction(0))
    test = NestedTest.of(gain, df, pure, pure_df, sample.absolute) if df > 0 else None
    return LackOfFit(pure, pure_df, test)


def _pure_error(sample: Sample) -> tuple[Fraction, int]:
    """The SSE of the readings about the mean at their own x, and how many values x has."""
    if not sample.weights and (totals := sample.y.totals_by_level(sample.x)):
        explained = sum(Sums.of(each, each).yy / count for count, each in totals.items())
        return sample.sums.yy - explained, sum(map(len, totals.values()))
    weights = sample.weights.numerators if sample.weights else repeat(1)
    levels: dict[int, tuple[int, int, int]] = {}
    for x, y, w in zip(sample.x.numerators, sample.y.numerators, weights, strict=False):
        sw, sy, syy = levels.get(x, (0, 0, 0))
        levels[x] = sw + w, sy + w * y, syy + w * y * y
    if len(levels) == len(sample):
        return Fraction(0), len(levels)
    # Levels of equal weight share a denominator. A Column rounds if the others grow too many.
    scatters = Column.of_ratios(
        [sw * syy - sy * sy for sw, sy, syy in levels.values()],
        [sw for sw, _, _ in levels.values()],
    )
    scale = sample.y.denominator**2 * (sample.weights.denominator if sample.weights else 1)
    return scatters.total / scale, len(levels)


_FEWEST_POINTS = 3
_LEVEL = 0.05


def reversal_p(fit: Fit, groups: Sequence[Sequence[int]]) -> float | None:
    """The p of the groups' common slope, or None unless they all slope against the fit.

    Each group is the indices of its points. One with too few for a slope has no say.
    """
    parts, count = [], 0
    for indices in (each for each in groups if len(each) >= _FEWEST_POINTS):
        part = fit.sample.sums_at(indices).centred
        if not part.xx:
            continue
        if part.xy * fit.slope >= 0:
            return None
        parts.append(part)
        count += len(indices)
    if len(parts) < 2 or 2 * count <= fit.n:
        return None
    within = _slope_p(parts, count)
    # Where neither slope can be told from zero, their signs are chance.
    return within if min(within, _slope_p([fit.sums.centred], fit.n)) < _LEVEL else None


def _slope_p(parts: Sequence[Sums], count: int) -> float:
    """Of the slope of parallel lines through these."""
    within = Sums.total(parts)
    xx, xy, yy = within.xx, within.xy, within.yy
    explained, df = xy * xy / xx, count - len(parts) - 1
    return f_tail(explained * df / (yy - explained), 1, df) if yy > explained else 0.0
