import math
import random
from array import array
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from bestline.exact.columns import Column
from bestline.formulas.arithmetic import logarithms
from bestline.language.errors import InputError
from bestline.models.estimate import SLOPE
from tests.support import MARKS, WITH_ERRORS, as_text, line_of, random_columns, report

SEEDS = range(40)


def by_pairs(x, y):
    """Jacobi's form: the mean of all pairwise slopes, weighted by their squared runs."""
    x, y = list(map(Fraction, x)), list(map(Fraction, y))
    steps = [(x[j] - x[i], y[j] - y[i]) for j in range(len(x)) for i in range(j)]
    slope = sum(run * rise for run, rise in steps) / sum(run * run for run, _ in steps)
    intercept = sum(b - slope * a for a, b in zip(x, y, strict=True)) / len(x)
    return (
        slope,
        intercept,
        sum((b - slope * a - intercept) ** 2 for a, b in zip(x, y, strict=True)),
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_fit_is_exactly_the_oracles(seed):
    columns = random_columns(seed)
    fit = line_of(as_text(*columns)).fit
    assert (fit.slope, fit.intercept, fit.sse) == by_pairs(*columns)


@pytest.mark.parametrize("seed", SEEDS)
def test_shifting_scaling_and_reordering_change_only_what_they_should(seed):
    x, y = (list(map(Decimal, column)) for column in random_columns(seed))
    before = line_of(as_text(x, y))
    rows = [((a + 10**12).scaleb(-40), (b - 5).scaleb(30)) for a, b in zip(x, y, strict=True)]
    random.Random(seed).shuffle(rows)
    after = line_of(as_text(*zip(*rows, strict=True)))
    old, new = before.fit, after.fit
    assert new.slope == old.slope * 10**70
    assert new.intercept == (old.intercept - 5 - old.slope * 10**12) * 10**30
    assert new.estimate.covariance[SLOPE][SLOPE] == old.estimate.covariance[SLOPE][SLOPE] * 10**140
    assert (new.sse, new.r_squared, new.f) == (old.sse * 10**60, old.r_squared, old.f)
    assert [f.kind for f in after.findings] == [f.kind for f in before.findings]


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        (
            "1,2\n3,8",
            {},
            {"slope": 3, "r": 1, "slope_se": None, "slope_ci": None, "residual_sd": None},
        ),
        ("1,0.1\n2,0.1\n4,0.1", {}, {"slope": 0, "r": None, "r_squared": None, "slope_p": None}),
        ("0.1,0.3\n0.2,0.6\n0.3,0.9", {}, {"sse": 0, "slope_se": 0, "slope_t": None, "f": None}),
        ("2,6", {"intercept": "0"}, {"slope": 3, "df": 0, "slope_se": None, "intercept_se": None}),
        ("2,5\n2,7", {"intercept": "0"}, {"slope": 3, "df": 1, "slope_se": 0.5, "r": None}),
        (
            "0,1\n2,5",
            {"sigma_y_value": "1"},
            {"intercept_se": 1, "chi_squared": 0, "chi_squared_p": None},
        ),
        ("0,3\n1,6\n2,12\n3,24", {"y_transform": "ln"}, {"sse": 0, "slope_t": None, "r": 1}),
        (
            "2,4\n3,9\n7,49",
            {"x_transform": "ln", "y_transform": "ln"},
            {"slope": 2, "intercept": 0},
        ),
        ("1e-100,1e100\n2e-100,-1e100\n3e-100,1e99", {}, {"slope": -4.5e199, "n": 3}),
    ],
)
def test_degenerate_cases(text, settings, expected):
    found = report(text, "points", "working", **settings)
    assert {key: found[key] for key in expected} == expected


def test_a_weight_of_two_is_a_point_counted_twice():
    weighted = line_of("x,y,w\n1,2,1\n2,5,2\n4,7,1", weights="w").fit
    assert (weighted.slope, weighted.intercept, weighted.sse) == by_pairs(
        [1, 2, 2, 4], [2, 5, 5, 7]
    )


def test_weights_too_varied_for_a_common_denominator_keep_their_digits():
    chance = random.Random(1)
    x, y = random_columns(4, n=60)
    sigma = [f"{chance.uniform(0.1, 9):.6f}" for _ in x]
    fit = line_of(as_text(x, y, sigma), sigma_y="a").fit
    x, y, w = list(map(Fraction, x)), list(map(Fraction, y)), [Fraction(s) ** -2 for s in sigma]
    mean = sum(map(Fraction.__mul__, w, x)) / sum(w)
    lever = [k * (a - mean) for k, a in zip(w, x, strict=True)]
    slope = sum(map(Fraction.__mul__, lever, y)) / sum(map(Fraction.__mul__, lever, x))
    assert not fit.exact
    assert abs(fit.slope / slope - 1) < 1e-30


def test_logarithms_have_all_their_digits():
    values = ["1", "100", "0.001", "1700000000.0001", "9.87e-90", "3" * 50]
    column = Column.of(map(Fraction, values))
    with localcontext(prec=80):
        for found, value in zip(logarithms(column), values, strict=True):
            assert abs(found - Fraction(Decimal(value).ln())) < 1e-60
    assert list(logarithms(column, 10))[:3] == [0, 2, -3]


def test_logarithms_keep_their_digits_down_a_long_column():
    numerators = array("q", [1000, *range(9000, 0, -3), 10, 9000, 1])
    column = Column(numerators, 10)
    found = logarithms(column, 10)
    assert (found[0], found[-3], found[-2], found[-1]) == (2, 0, found[1], -1)
    with localcontext(prec=80):
        for row in range(0, len(column), 97):
            expected = (Decimal(numerators[row]) / 10).log10()
            assert abs(found[row] - Fraction(expected)) < 1e-44


def test_an_uncertainty_is_carried_through_a_transform():
    sample = line_of(WITH_ERRORS, sigma_y="sy", y_transform="log10").sample
    assert float(sample.y_variance[0]) == pytest.approx((0.2 / 2.1 / math.log(10)) ** 2, rel=1e-14)


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("0.1,1\n0.1,2\n0.1,4", {}, "same"),
        ("1,2", {}, "two points"),
        ("0,1\n0,2", {"intercept": "0"}, "Every x is zero"),
        ("x,y,s\n1,2,0.1\n2,4,-1\n3,7,0", {"sigma_y": "s"}, "rows 2 and 3.*uncertainty"),
        ("x,y,w\n1,2,1\n2,4,0\n3,7,1", {"weights": "w"}, "row 2.*weight"),
        ("x,y\n0,2\n2,4\n3,7", {"weights": "1/x"}, "row 1.*1/x"),
        ("x,y\n1,2\n2,0\n3,7", {"y_transform": "ln"}, "row 2.*logarithm"),
        ("x,y\n-1,2\n2,1\n3,7", {"x_transform": "sqrt"}, "row 1.*square root"),
        (WITH_ERRORS, {"weights": "1/x", "sigma_y": "sy"}, "but not both"),
        ("x,y (cm),s (kg)\n1,2,1\n2,4,1", {"sigma_y": "s"}, "same unit"),
        (WITH_ERRORS, {"sigma_x": "sx"}, "in y as well"),
        (WITH_ERRORS, {"sigma_x": "sx", "sigma_y": "sy", "intercept": "0"}, "intercept.*York"),
        (MARKS, {"method": "theil-sen", "intercept": "0"}, "intercept.*Theil"),
        (MARKS, {"variance_ratio": "2"}, "only with Deming"),
        (MARKS, {"method": "deming", "variance_ratio": "0"}, "greater than zero"),
        (MARKS, {"sigma_kind": "relative"}, "only when y has uncertainties"),
        (MARKS, {"intercept": "abc"}, "intercept.*not a number"),
        (MARKS, {"confidence": "1"}, "confidence level"),
        (MARKS, {"reading_sigma": "1"}, "only with a weighted fit"),
        (MARKS, {"exclude": [9]}, "no row 9"),
        (MARKS, {"method": "magic"}, "cannot be"),
        (MARKS, {"colour": "red"}, "no setting"),
    ],
)
def test_bad_input_names_the_line_or_the_conflict(text, settings, message):
    with pytest.raises(InputError, match=message):
        report(text, **settings)
