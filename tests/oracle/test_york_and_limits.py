"""York's standard errors and the DIN limits, by routes that share no formula with Bestline."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats

from tests.support import as_text, report


@pytest.mark.parametrize("kind", ["absolute", "relative"])
@pytest.mark.parametrize("seed", range(8))
def test_york_agrees_with_a_fit_that_takes_every_true_x_as_a_parameter(seed, kind):
    chance = np.random.default_rng(seed)
    n = chance.integers(5, 25)
    sx, sy = chance.uniform(0.1, 0.8, (2, n)).round(2)
    true_x = np.linspace(3, 20, n)
    x = (true_x + sx * chance.normal(size=n)).round(3)
    y = (4 + chance.uniform(-3, 3) * true_x + sy * chance.normal(size=n)).round(3)

    def misses(p):
        return np.concatenate([(x - p[2:]) / sx, (y - p[0] * p[2:] - p[1]) / sy])

    tight = dict.fromkeys(("xtol", "ftol", "gtol"), 1e-15)
    best = optimize.least_squares(misses, [*np.polyfit(x, y, 1), *x], jac="cs", **tight)
    scale = 1 if kind == "absolute" else 2 * best.cost / (n - 2)
    covariance = scale * np.linalg.inv(best.jac.T @ best.jac)
    found = report(as_text(x, y, sx, sy), sigma_x="a", sigma_y="b", sigma_kind=kind)
    keys = ("slope", "intercept", "slope_se", "intercept_se", "covariance")
    expected = [*best.x[:2], *np.sqrt(np.diag(covariance)[:2]), covariance[0, 1]]
    assert [found[key] for key in keys] == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize("seed", range(8))
def test_the_din_limits_agree_with_statsmodels_prediction_band(seed):
    chance = np.random.default_rng(seed)
    x = np.arange(1, chance.integers(9, 14)) / 4
    y = (0.3 + chance.choice([-2, 2]) * x + 0.06 * chance.normal(size=len(x))).round(4)
    model = sm.OLS(y, sm.add_constant(x)).fit()

    def half_width(at, alpha):
        """Of one new reading's prediction interval, in units of x."""
        low, high = model.get_prediction([1, at]).conf_int(obs=True, alpha=alpha)[0]
        return (high - low) / 2 / abs(model.params[1])

    # A blank passes the decision limit once in a hundred times, on one side.
    decision = half_width(0, 0.02)
    quantitation = optimize.brentq(lambda at: at - 3 * half_width(at, 0.01), 0, x.max(), xtol=1e-14)
    limits = report(as_text(x, y), "limits")["limits"]
    found = [limits[f"din_{name}"] for name in ("decision", "detection", "quantitation")]
    assert found == pytest.approx([decision, 2 * decision, quantitation], rel=1e-9)


def test_no_quantitation_limit_where_every_interval_is_too_wide():
    x, y = np.arange(1, 7), [1.2, 1.7, 3.6, 3.5, 5.4, 5.9]
    line = stats.linregress(x, y)
    # An unknown's half-width is never less than this share of its distance from the mean.
    assert stats.t.ppf(0.995, 4) * line.stderr / line.slope > 1 / 3
    model, grid = sm.OLS(y, sm.add_constant(x)).fit(), np.linspace(0, 100, 1001)
    low, high = model.get_prediction(sm.add_constant(grid)).conf_int(obs=True, alpha=0.01).T
    assert (grid < 3 * (high - low) / 2 / line.slope).all()
    assert report(as_text(x, y), "limits")["limits"]["din_quantitation"] is None
