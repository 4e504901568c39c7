"""The verdict's rates in seeded simulations, and its figures against other programs."""

import math
import random
from datetime import date
from itertools import combinations

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.fft import dct
from statsmodels.stats.oneway import anova_generic
from statsmodels.stats.stattools import durbin_watson

from bestline.analysis.checks.influence import line_without
from bestline.models.pairwise_slopes import PairwiseSlopes
from tests.support import answer, as_text, line_of, report
from tools.simulate import (
    CLEAN_SIZES,
    CURVES,
    SERIES,
    STANDARDS,
    calibration_shares,
    curves_named,
    false_alarms,
    series_shares,
    slips_named,
    slopes_said_to_differ,
)


@pytest.mark.parametrize("heading", ["x", "Time"])
@pytest.mark.parametrize("n", CLEAN_SIZES)
def test_clean_data_seldom_raises_an_alarm(n, heading):
    assert false_alarms(n, heading, 250 if n < 1_000 else 50) <= 0.08


@pytest.mark.parametrize("design", ["normal", "replicated"])
def test_nor_does_it_with_uneven_or_repeated_x(design):
    chance, alarms = np.random.default_rng(10), 0
    for _ in range(250):
        x = (1000 * chance.normal(size=10)).astype(int) if design == "normal" else np.arange(10) % 5
        y = (2 * x + 1000 * chance.normal(size=10)).astype(int)
        alarms += bool(line_of(as_text(x.tolist(), y.tolist())).findings)
    assert alarms / 250 <= 0.08


@pytest.mark.parametrize("name", CURVES)
def test_curves_are_named(name):
    assert curves_named(name, 60) >= 0.95


@pytest.mark.parametrize("n", [30, 100])
def test_a_random_walk_is_seldom_called_a_curve_outright(n):
    walks = np.random.default_rng(n).normal(size=(100, n)).cumsum(1).round(3)
    lines = (line_of(as_text(range(n), y).replace("x,y", "Year,y")) for y in walks)
    shapes = [f.variant for line in lines for f in line.findings if f.kind == "curvature"]
    assert len(shapes) - shapes.count("drift") <= 10


@pytest.mark.parametrize(("name", "least"), list(zip(SERIES, (0.92, 0.88, 0.92), strict=True)))
def test_every_interval_of_a_series_covers(name, least):
    found = series_shares(300, **SERIES[name])
    assert found["named"] >= 0.95
    assert min(found[key] for key in ("slope", "first", "last", "forecast")) >= least
    assert found["textbook"] < 0.75
    assert max(found["slope width"], found["forecast width"]) <= 1.5


@pytest.mark.parametrize("design", [{"n": 100, "lag1": 0.7}, {"n": 8, "ratio": 5}])
def test_equal_slopes_are_seldom_said_to_differ(design):
    assert slopes_said_to_differ(300, **design) <= 0.08


def test_proportional_noise_is_told_from_a_slip():
    spread, outliers_alone = calibration_shares(400)
    assert spread >= 0.75
    assert outliers_alone <= 0.12
    assert slips_named(200) >= 0.88


@pytest.mark.parametrize("design", ["standards", "with a blank", "about zero", "narrowing"])
def test_the_offered_weights_clear_an_uneven_spread(design):
    chance, offered = random.Random(design), 0
    x = {"standards": STANDARDS, "with a blank": (0, *STANDARDS)}.get(design, range(-20, 21))
    for _ in range(30):
        sizes = [22 - v if design == "narrowing" else v - x[0] + 1 for v in x]
        y = [round(3 * v + chance.gauss(0, size / 10), 4) for v, size in zip(x, sizes, strict=True)]
        for check in report(as_text(x, y))["checks"]:
            if check["kind"].startswith("spread"):
                offered += 1
                after = report(as_text(x, y), **check["offers"][0]["change"])["checks"]
                assert not [each for each in after if each["kind"].startswith("spread")]
    assert offered >= 20


@pytest.mark.parametrize("weighted", [False, True])
def test_a_season_agrees_with_statsmodels(weighted):
    chance = np.random.default_rng(7)
    months = np.delete(np.arange(2, 62), [5, 6, 30])
    dates = [date(2019 + month // 12, month % 12 + 1, 1) for month in [*months, 70]]
    days = np.array([(each - dates[0]).days for each in dates])
    y = (days[:-1] / 100 + 5 * np.sin(months) ** 2 + months % 12 + chance.normal(size=57)).round(2)
    w = chance.integers(1, 4, 57) if weighted else np.ones(57, int)
    seasons = np.array([*months, 70]) % 12
    design = np.column_stack(
        [np.ones(58), days, *((seasons == k) * 1.0 - (seasons == 11) for k in range(11))]
    )
    fit = sm.WLS(y, design[:-1], w).fit()
    settings = {"season": "12", "errors": "independent", "predict": [str(dates[-1])]}
    found = report(as_text(dates[:-1], y, w), x=1, y=2, **settings, weights=3 if weighted else None)
    keys = (
        "intercept",
        "slope",
        "intercept_se",
        "slope_se",
        "df",
        "r_squared",
        "adjusted_r_squared",
        "f",
    )
    wanted = [
        *fit.params[:2],
        *fit.bse[:2],
        fit.df_resid,
        fit.rsquared,
        fit.rsquared_adj,
        fit.fvalue,
    ]
    assert [found[key] for key in keys] == pytest.approx(wanted, rel=1e-9)
    assert found["season"]["effects"][:11] == pytest.approx(fit.params[2:], rel=1e-9)
    forecast, ahead = found["predictions"][0], fit.get_prediction(design[-1:], weights=1)
    assert [forecast["y"], forecast["se"]] == pytest.approx([ahead.predicted[0], ahead.se[0]])


@pytest.mark.parametrize("sizes", [(6, 15), (5, 9, 14)])
def test_welchs_test_agrees_with_statsmodels(sizes):
    chance, rows, fits = np.random.default_rng(len(sizes)), [], []
    for group, n in enumerate(sizes):
        y = (np.arange(n) + chance.normal(size=n) * 3**-group).round(3)
        rows += [(x, value, f"set {group}") for x, value in enumerate(y)]
        fits.append(sm.OLS(y, sm.add_constant(np.arange(n))).fit())
    # A slope on n − 2 degrees of freedom is like a mean of n − 1 readings.
    counts = np.array(sizes) - 1
    variances = np.array([fit.bse[1] ** 2 for fit in fits]) * counts
    wanted = anova_generic(np.array([fit.params[1] for fit in fits]), variances, counts)
    found = answer(as_text(*zip(*rows, strict=True)), group="a").family.comparison.welch.slopes
    assert [found.f, *found.df, found.p] == pytest.approx(
        [wanted.statistic, *wanted.df, wanted.pvalue]
    )


def test_weighted_detection_limits_rest_on_the_lowest_standard():
    x = np.array(STANDARDS)
    y = (0.012 * x * np.random.default_rng(3).normal(1, 0.03, 8)).round(5)
    fit = sm.WLS(y, sm.add_constant(x), 1 / x**2).fit()
    found = report(as_text(x, y), "limits", weights="1/x2", unknowns=["0.0001", "1"])
    sd, slope = math.sqrt(fit.scale), fit.params[1]
    decision = stats.t.ppf(0.99, 6) * math.hypot(sd, fit.bse[0]) / slope
    limits = [found["limits"][key] for key in ("sd", "lod", "din_decision")]
    assert limits == pytest.approx([sd, 3.3 * sd / slope, decision])
    assert found["limits"]["sd_from"] == "lowest"
    assert [each["below_limit"] for each in found["unknowns"]] == [True, False]


@pytest.mark.parametrize(("n", "weighted"), [(40, False), (40, True), (25_000, True)])
def test_serial_figures_agree_with_statsmodels(n, weighted):
    chance = np.random.default_rng(n)
    x = np.arange(1, n + 1)
    y = (x / 10 + np.convolve(chance.normal(size=n + 3), np.ones(4), "valid")).round(3)
    w = chance.integers(1, 4, n) if weighted else np.ones(n, int)
    rows = [f"{a},{b},{c}" for a, b, c in zip(x, y, w, strict=True)]
    random.Random(1).shuffle(rows)
    settings = {"x": 1, "y": 2} | ({"weights": 3} if weighted else {})
    found = report("\n".join(["Day,y,w", *rows]), **settings)
    fit = sm.WLS(y, sm.add_constant(x), w).fit()
    e = fit.wresid
    lag1 = e[1:] @ e[:-1] / (e @ e)
    worth = n * (1 - lag1) / (1 + lag1)
    # The line's covariance, with what each slow cosine has beyond an independent point's variance.
    count, rho = min(int(0.4 * n ** (2 / 3)) + 1, 48), lag1 + (2 + 4 * lag1) / n
    spectrum = 1 / (1 + rho**2 - 2 * rho * np.cos(np.pi * np.arange(count + 1) / n))
    design = fit.model.wexog
    slow = dct(np.column_stack([e, design]), norm="ortho", axis=0)[: count + 1]
    centred = slow[:, 2] - slow[:, 1] * np.average(x, weights=w)
    innovation = sm.WLS(slow[1:, 0], centred[1:], 1 / spectrum[1:]).fit().scale
    effects = slow[:, 1:] @ fit.normalized_cov_params
    excess = np.maximum(innovation * spectrum - fit.scale, 0)
    errors = np.sqrt(np.diag(fit.cov_params() + effects.T * excess @ effects))
    *figures, _, bounds = found["serial"].values()
    # Long data is taken in blocks.
    near = {"rel": 1e-9 if n < 480 else 0.02}
    assert figures == pytest.approx([durbin_watson(e), lag1, worth], rel=1e-9)
    assert [found["intercept_se"], found["slope_se"]] == pytest.approx(errors, **near)
    wanted = stats.t.interval(0.95, count - 1, fit.params[1], found["slope_se"])
    assert bounds == found["slope_ci"] == pytest.approx(wanted, rel=1e-9)
    assert found["ordinary"]["slope_se"] == pytest.approx(fit.bse[1], rel=1e-9)


@pytest.mark.parametrize("kind", ["noisy", "nearly collinear", "tied"])
def test_slopes_of_any_rank_among_many_pairs(kind):
    chance = random.Random(kind)
    x = [chance.randrange(12) if kind == "tied" else chance.random() for _ in range(160)]
    y = [1.8 * v + 32 + (0 if kind == "nearly collinear" else chance.randrange(5)) for v in x]
    sample = line_of(as_text(x, y), method="theil-sen").sample
    pairs = combinations(zip(sample.x, sample.y, strict=True), 2)
    every = sorted((d - b) / (c - a) for (a, b), (c, d) in pairs if a != c)
    ranks = sorted([0, len(every) - 1, *chance.sample(range(len(every)), 8)])
    slopes, middle = PairwiseSlopes(sample), every[len(every) // 2]
    assert slopes.at(ranks) == [every[rank] for rank in ranks]
    assert slopes.around(middle) == (sum(s < middle for s in every), sum(s > middle for s in every))


def test_theil_sens_test_allows_for_ties_in_both_columns():
    x, y = np.repeat([1, 2, 4], 10), np.random.default_rng(3).integers(3, size=30)
    y = y + 2 * x + (x > 1)
    s = int(np.sign(np.subtract.outer(x, x) * np.subtract.outer(y - 2 * x, y - 2 * x)).sum()) // 2
    sd = s / stats.norm.isf(stats.kendalltau(x, y - 2 * x, method="asymptotic").pvalue / 2)
    found = report(as_text(x, y), method="theil-sen", expected_slope="2")
    assert found["slope_expected_t"] == pytest.approx((s - 1) / sd)


def test_an_expected_slope_under_theil_sen_is_kendalls_test():
    chance, x = np.random.default_rng(2), np.arange(25)
    y = (2 * x + chance.normal(size=25)).round(4)
    found = report(as_text(x, y), method="theil-sen", expected_slope="1.95")
    s = stats.kendalltau(x, y - 1.95 * x).statistic * 25 * 24 / 2
    z = (s - np.sign(s)) / math.sqrt(25 * 24 * 55 / 18)
    assert found["slope_expected_t"] == pytest.approx(z)
    assert found["slope_expected_p"] == pytest.approx(2 * stats.norm.sf(abs(z)))


@pytest.mark.parametrize(
    "settings", [{}, {"weights": "1/x"}, {"intercept": "0"}, {"method": "theil-sen"}]
)
def test_the_line_without_some_points_is_the_line_with_them_left_out(settings):
    text = as_text(range(1, 9), [2.1, 3.9, 6.2, 9.9, 10.1, 11.8, 14.1, 19])
    other = line_of(text, exclude=[4, 8], **settings).fit
    assert line_without(line_of(text, **settings).fit, [3, 7]) == (other.slope, other.intercept)
