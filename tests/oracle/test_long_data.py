"""Long data takes quicker routes, which must agree with those that short data takes."""

import random
import re
from datetime import datetime, timedelta
from fractions import Fraction

import pytest

from bestline.fitting import deming_jackknife, york_solver
from bestline.fitting.methods import deming
from bestline.reading.values import date_column
from tests.support import answer, as_text, line_of

CLOUDS = {
    "ordinary": {},
    "far from zero": {"offset": 1_700_000_000},
    "tight": {"scatter": 1e-7},
    "barely correlated": {"slope": 0.002, "scatter": 30},
    "steep and falling": {"slope": -4e5, "scatter": 1e6},
    "uncertainties over six decades": {"decades": 6},
}


def cloud(slope=2.5, scatter=3.0, offset=0, decades=0.5):
    noise, rows = random.Random(1), []
    for _ in range(1500):
        x = noise.uniform(0, 100)
        sx, sy = (size * 10 ** -noise.uniform(0, decades) for size in (min(scatter, 1), scatter))
        point = (offset + x + noise.gauss(0, sx), slope * x + 40 + noise.gauss(0, sy))
        rows.append([*(f"{value:.8f}" for value in point), f"{sx:.3e}", f"{sy:.3e}"])
    return as_text(*zip(*rows, strict=True))


def assert_same_to_14_digits(quick, slow):
    for name in ("slope", "intercept", "slope_se", "intercept_se", "chi_squared"):
        wanted = getattr(slow, name) or Fraction(0)
        assert abs((getattr(quick, name) or 0) - wanted) <= abs(wanted) / 10**14, name
    assert quick.covariance.between == pytest.approx(slow.covariance.between, rel=1e-14, abs=0)


@pytest.mark.parametrize("name", [*CLOUDS, "perfect"])
def test_york_in_floats_is_york_in_decimals(name, monkeypatch):
    rows = [(i, 3 * i + 1, 1 + i % 3, 2 + i % 5) for i in range(200)]
    text = cloud(**CLOUDS[name]) if name in CLOUDS else as_text(*zip(*rows, strict=True))
    settings = {"x": "x", "y": "y", "sigma_x": "a", "sigma_y": "b"}
    slow = line_of(text, **settings).fit
    monkeypatch.setattr(york_solver, "LONG_SAMPLE", 0)
    monkeypatch.delattr(york_solver, "_in_decimals")
    assert_same_to_14_digits(line_of(text, **settings).fit, slow)


@pytest.mark.parametrize("ratio", ["1", "0.001", "250"])
@pytest.mark.parametrize("name", list(CLOUDS)[:5])
def test_demings_jackknife_in_floats_is_the_one_in_decimals(name, ratio, monkeypatch):
    text = cloud(**CLOUDS[name])
    settings = {"x": "x", "y": "y", "method": "deming", "variance_ratio": ratio}
    slow = line_of(text, **settings).fit
    monkeypatch.setattr(deming, "LONG_SAMPLE", 0)
    monkeypatch.delattr(deming, "_spreads_in_decimals")
    assert_same_to_14_digits(line_of(text, **settings).fit, slow)


def test_floats_stand_back_where_one_point_decides_demings_line():
    fit = line_of("1,1\n2,3\n3,2\n1000000,2000000", method="deming").fit
    assert deming_jackknife.spreads_in_floats(fit.sample, fit.sums, fit.slope) is None


@pytest.mark.parametrize(
    "layouts",
    [
        ["%d/%m/%Y %H:%M:%S"],
        ["%m/%d/%y %I:%M %p", "%m/%d/%Y"],
        ["%a, %d %b %Y %H:%M:%S +0530", "%a, %d %b %Y %H:%M:%S -0800"],
        ["%Y-%m-%dT%H:%M:%S.%fZ", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S.%f123"],
        ["%Y年%m月%d日 %H:%M:%S,5", "２０２０年%m月%d日"],
        ["%H:%M:%S"],
        ["%M:%S.%f"],
    ],
    ids=str,
)
def test_moments_in_bulk_are_those_read_one_by_one(layouts, monkeypatch):
    noise, start = random.Random(2), datetime(2019, 12, 1)
    moments = [start + timedelta(seconds=noise.uniform(0, 3e7)) for _ in range(300)]
    cells = [moment.strftime(noise.choice(layouts)) for moment in moments]
    cells[7], cells[9] = "", "n/a"
    cells[11:14] = re.sub(r":\d\d(?!:)", ":61", cells[12]), cells[12], cells[13].replace("1", "7")
    text = "\n".join(["t\ty", *(f"{cell}\t{row}" for row, cell in enumerate(cells))])
    slow = answer(text, x="t", y="y").points
    monkeypatch.setattr(date_column, "LONG_COLUMN", 0)
    monkeypatch.delattr(date_column, "read_moment")
    quick = answer(text, x="t", y="y").points
    assert len(quick) > 290
    assert (list(quick.x), quick.left_out) == (list(slow.x), slow.left_out)
    assert quick.x_variable == slow.x_variable
