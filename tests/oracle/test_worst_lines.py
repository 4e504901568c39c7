"""The steepest and shallowest lines against scipy's linear programming."""

import random

import numpy as np
import pytest
from scipy.optimize import linprog

from tests.support import as_text, report


def extremes(x, y, sx, sy):
    """The least and greatest slope, each with its intercept. Rising and falling are apart."""
    found = []
    for sign, slopes in ((1, (0, None)), (-1, (None, 0))):
        ones = np.ones(len(x))
        sides = np.vstack([np.c_[x - sign * sx, ones], -np.c_[x + sign * sx, ones]])
        for aim in (1, -1):
            best = linprog([aim, 0], sides, np.r_[y + sy, sy - y], bounds=[slopes, (None, None)])
            if best.success:
                found.append(tuple(best.x))
    return (min(found), max(found)) if found else None


def test_random_bars_and_boxes():
    chance, rules = random.Random(15), []
    for trial in range(150):
        n, slope = chance.randint(2, 25), chance.choice([-3, -0.05, 0, 0.05, 2])
        x = np.array(chance.sample(range(-40, 60), n), float)
        y = np.round([slope * v + 7 + chance.gauss(0, 1) for v in x], 3)
        sy = np.round([chance.uniform(1, 3) for _ in x], 3)
        sx = np.round([chance.uniform(0.01, 0.45) * (trial % 2) for _ in x], 3)
        bars = {"sigma_y": "b", "sigma_x": "a" if trial % 2 else None, "sigma_kind": "shown"}
        worst = report(as_text(x, y, sx, sy), x="x", y="y", worst_lines=True, **bars)["worst_lines"]
        expected = extremes(x, y, sx, sy)
        rules.append(worst["rule"])
        assert worst["rule"] == ("all-bars" if expected else "end-bars")
        if expected:
            lines = [tuple(worst[name].values()) for name in ("steepest", "shallowest")]
            assert abs(lines[0][0]) >= abs(lines[1][0])
            assert np.array(sorted(lines)) == pytest.approx(np.array(expected), abs=1e-6)
            halves = np.abs(np.subtract(*expected)) / 2
            found = [worst["slope_uncertainty"], worst["intercept_uncertainty"]]
            assert found == pytest.approx(halves, abs=1e-6)
    assert min(rules.count("all-bars"), rules.count("end-bars")) > 20
