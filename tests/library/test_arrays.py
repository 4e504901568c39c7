"""Whole arrays going in, and arrays and data frames coming out."""

import pickle
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import bestline
from bestline.exact.float_columns import widened

NAN = float("nan")
COUNT = 60


def made_up(count=COUNT):
    noise = np.random.default_rng(7)
    x = noise.uniform(1, 100, count)
    return x, 2 * x + 50 + noise.normal(0, 3, count)


def textbook_line(xs, ys, weights=None):
    rows = list(zip(xs, ys, weights or [1] * len(xs), strict=True))
    total = sum(w for _, _, w in rows)
    mean_x, mean_y = sum(w * x for x, _, w in rows) / total, sum(w * y for _, y, w in rows) / total
    products = sum(w * (x - mean_x) * (y - mean_y) for x, y, w in rows)
    slope = products / sum(w * (x - mean_x) ** 2 for x, _, w in rows)
    return slope, mean_y - slope * mean_x


def as_decimal(value):
    return Fraction(Decimal(str(value)))


X, Y = made_up()
MANY_SIZES = np.exp(X / 3 - 20) * (-1) ** np.arange(COUNT)
COLUMNS = {
    "four places": (X.round(4), as_decimal),
    "more places at the end": (np.append(X[:-1].round(1), 0.123456), as_decimal),
    "Unix microseconds": ((1.7e9 + X).round(6), as_decimal),
    "short decimals far apart": (np.append(X[:-2].round(2), [3e-30, 7e30]), as_decimal),
    "float32": (X.round(2).astype(np.float32), as_decimal),
    "float32 at full precision": (np.exp(X / 2 - 25).astype(np.float32), as_decimal),
    "float16": ((X / 1000 - 0.05).astype(np.float16), as_decimal),
    "six digits of many sizes": (np.array([float(f"{v:.6g}") for v in MANY_SIZES]), as_decimal),
    "many sizes, and the last is long": (
        np.array([*(float(f"{v:.6g}") for v in MANY_SIZES[1:]), 1 / 3]),
        Fraction,
    ),
    "large integers": ((X * 1e16).astype(np.int64) + 1, lambda n: Fraction(int(n))),
    "integers past 64 bits": ([int(x) * 10**30 + 1 for x in X], Fraction),
    "integers that no float holds": ([2**53 + 1, *X[1:].round(1).tolist()], as_decimal),
    "full precision": (X - 50, Fraction),
    "full precision with a zero": (np.append(X[1:], 0), Fraction),
    "full precision far apart": (np.exp(X - 50), Fraction),
    "full precision too far apart": (np.exp(4 * (X - 50)), as_decimal),
}


@pytest.mark.parametrize("name", COLUMNS)
@pytest.mark.parametrize("container", [lambda values: values, list])
def test_a_long_column_is_fitted_exactly(name, container):
    x, exactly = COLUMNS[name]
    line = bestline.fit(container(x), Y)
    expected = textbook_line(list(map(exactly, x)), list(map(Fraction, Y)))
    assert (line.exact.slope, line.exact.intercept) == expected


@pytest.mark.parametrize("name", [name for name, (x, _) in COLUMNS.items() if type(x) is not list])
def test_a_long_column_of_weights_counts_exactly(name):
    x, exactly = COLUMNS[name]
    weights = np.abs(np.roll(x, 1))
    weights[weights == 0] = weights.max()
    line = bestline.fit(x, Y, weights=weights)
    columns = [list(map(exactly, x)), list(map(Fraction, Y)), list(map(exactly, weights))]
    slope, intercept = textbook_line(*columns)
    sse = sum(w * (y - slope * x - intercept) ** 2 for x, y, w in zip(*columns, strict=True))
    assert (line.exact.slope, line.exact.intercept, line.sse) == (slope, intercept, float(sse))


def test_weighted_sums_that_would_overflow_a_float_stay_exact():
    x = np.exp(2.9 * (X - 50))
    expected = textbook_line(*([Fraction(value) for value in each] for each in (x, Y, x[::-1])))
    assert bestline.fit(x, Y, weights=x[::-1]).exact.slope == expected[0]


@pytest.mark.parametrize("weights", [None, 2**62 - 1 - np.arange(9000) % 5])
def test_sums_stay_exact_over_several_batches_of_the_largest_limbs(weights):
    x = np.nextafter(128, 0) - np.arange(9000) % 3 * 2.0**-46
    y = np.arange(9000) % 7 - 2**61 + 7
    exact = (list(map(Fraction, each.tolist())) for each in (x, y, weights) if each is not None)
    assert bestline.fit(x, y, weights=weights).exact.slope == textbook_line(*exact)[0]


def test_any_float32_counts_as_the_decimal_that_numpy_prints():
    anywhere = np.random.default_rng(3).integers(1, 0x7F000000, 5000).astype(np.int32)
    edges = np.array([*2.0 ** np.arange(-60, 30), *10.0 ** np.arange(-18, 9)], np.float32)
    values = np.concatenate([anywhere.view(np.float32), -edges, np.nextafter(edges, 0)])
    assert widened(values).tolist() == [float(str(value)) for value in values]


@pytest.mark.parametrize(
    ("value", "said"), [(np.inf, "not finite"), (1e-200, "outside the limits")]
)
def test_a_long_column_names_the_row_that_it_refuses(value, said):
    with pytest.raises(bestline.InputError, match=f"row 60 of x: .*{said}"):
        bestline.fit(np.append(X[1:], value), Y)


@pytest.mark.parametrize("origin", [None, "2020-01-01"])
def test_an_array_of_times_is_read_as_its_values_are(origin):
    times = pd.Series(pd.date_range("2024-01-01 06:00", periods=COUNT, freq="90min"))
    times[3] = pd.NaT
    whole, each = (bestline.fit(x, Y, x_origin=origin) for x in (times, list(times)))
    assert (whole.exact, whole.x_origin, whole.n) == (each.exact, each.x_origin, COUNT - 1)


_MOMENTS = pd.Series(pd.date_range("2024-03-01", periods=40, freq="D"))
_GAPPED = _MOMENTS.where(_MOMENTS.index != 7)
_TENTHS = np.ma.masked_equal(np.arange(40), 7) / 10


@pytest.mark.parametrize(
    ("x", "slope"),
    [
        (_GAPPED.dt.tz_localize("UTC").dt.tz_convert("Europe/Paris"), 1),
        (pd.DatetimeIndex(_GAPPED).tz_localize("Asia/Tokyo"), 1),
        (_GAPPED.dt.to_period("D"), 1),
        (pd.PeriodIndex(_GAPPED, freq="D"), 1),
        (_TENTHS, 10),
        (_TENTHS.astype(np.float32), 10),
        (np.ma.masked_equal(np.arange(40) + 2**60, 7 + 2**60), 1),
        (pd.Series(_TENTHS.filled(np.nan), dtype="Float32"), 10),
        (pd.Series(_TENTHS.filled(np.nan), dtype="float32").astype("category"), 10),
        (pd.array([None if i == 7 else i + 2**60 for i in range(40)], "Int64"), 1),
        (_TENTHS.filled(np.nan)[:, None], 10),
        (pd.DataFrame({"t": _TENTHS.filled(np.nan)}), 10),
    ],
)
def test_any_container_of_a_long_column_keeps_its_values_and_its_gap(x, slope):
    line = bestline.fit(x, np.arange(40))
    assert (line.exact.slope, line.sse, [item.row for item in line.left_out]) == (slope, 0, [8])
    assert line == bestline.fit(x, np.arange(40))


def test_a_range_or_a_split_at_a_full_precision_point_keeps_that_point():
    ordered = np.sort(X)
    for index in range(5, 15):
        assert bestline.fit(X, Y, x_range=(ordered[index], ordered[index + 9])).n == 10
        assert bestline.fit(X, Y, split=ordered[index])[0].n == index + 1
        part = ordered[index : index + 30]
        ends = bestline.fit(part, Y[:30]).predict([part[0], part[-1]])
        assert not any(each.extrapolated for each in ends)


def test_a_result_keeps_its_data_and_survives_pickling():
    x, y = made_up()
    line, expected = bestline.fit(x, y), sm.OLS(y, sm.add_constant(x)).fit().resid
    x[:], y[:] = 0, 0
    assert pickle.loads(pickle.dumps(line)).residuals == pytest.approx(expected)


@pytest.mark.parametrize("options", [{}, {"parallel": True}])
def test_lines_survive_pickling_after_they_have_been_compared(options):
    group = pd.DataFrame({"g": list("aaaabbbb")})
    lines = bestline.fit([1, 2, 3, 4] * 2, [1, 2, 2, 4, 2, 4, 7, 8], group=group, **options)
    summary = lines.summary()
    assert pickle.loads(pickle.dumps(lines)).summary() == summary


@pytest.mark.parametrize("dtype", ["float32", "Float32", "category"])
def test_groups_of_float32_are_named_by_their_decimals(dtype):
    group = pd.Series(np.float32([0.1, 0.2] * 3)).astype(dtype)
    lines = bestline.fit(range(6), [1, 2, 4, 5, 7, 9], group=group)
    assert [line.name for line in lines] == ["0.1", "0.2"]


def test_the_script_s_check_agrees_where_weights_span_many_powers_of_ten(capsys):
    x = 10.0 ** np.arange(-6, 7)
    exec(bestline.fit(x, (3 + 2 * x) * (1 + np.arange(13) % 2 / 10), weights="1/x2").script(), {})
    assert "statsmodels agrees" in capsys.readouterr().out


def test_a_line_takes_whole_hours():
    hours = np.arange("2020-01-01T00", "2020-01-01T04", dtype="datetime64[h]")
    assert bestline.fit(hours, [1, 3, 5, 7])(hours).tolist() == [1, 3, 5, 7]


def test_fitted_values_and_residuals_keep_the_order_given():
    y = np.where(np.arange(COUNT) == 4, NAN, Y)
    line = bestline.fit(X, y, exclude=[9])
    used = ~np.isin(np.arange(COUNT), [4, 8])
    oracle = sm.OLS(y[used], sm.add_constant(X[used])).fit()
    assert line.fitted[used] == pytest.approx(oracle.fittedvalues, rel=1e-12)
    assert line.residuals[used] == pytest.approx(oracle.resid, rel=1e-9)
    assert np.isnan([line.fitted[~used], line.residuals[~used]]).all()


def test_replicates_have_a_column_each_and_a_group_its_own_rows():
    both = bestline.fit([1, 2, 3], {"a": [3, None, 7], "b": [1, 4, 5]}, replicates=True)
    np.testing.assert_array_equal(both.residuals, [[1, -1], [NAN, 0], [1, -1]])
    lines = bestline.fit([1, 1, 2, 2, 3, 3], [2, 9, None, 8, 6, 7], group=list("ababab"))
    np.testing.assert_array_equal(lines["a"].fitted, [2, NAN, 6])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"x_transform": "ln", "y_transform": "log10"},
        {"y_transform": "square"},
        {"y_transform": "reciprocal"},
        {"season": 4},
        {"split": 30, "line": 1},
    ],
    ids=str,
)
def test_calling_a_line_gives_what_it_predicts(options):
    line = bestline.fit(np.arange(1, COUNT + 1), np.sort(Y), **options)
    at = [2, 30, NAN, 45.5, 63]
    expected = [NAN if each.y is None else each.y for each in line.predict(at)]
    assert line(at) == pytest.approx(expected, rel=1e-14, nan_ok=True)
    assert line(30) == pytest.approx(expected[1], rel=1e-14)


def test_a_line_takes_any_length_and_shape():
    line, at = bestline.fit([1, 2, 3], [3, 5, 7]), made_up(1200)[0]
    np.testing.assert_array_equal(line(at.reshape(3, -1)), 2 * at.reshape(3, -1) + 1)
    assert [each.y for each in line.predict(range(1200))] == list(range(1, 2400, 2))
    assert line([]).shape == (0,)
    assert np.isnan(bestline.fit([1, 2, 3], [3, 5, 7], x_transform="ln")([-1, 0])).all()


def test_a_line_over_dates_takes_dates_and_asks_about_a_year():
    days = pd.date_range("2024-01-01", periods=COUNT)
    line = bestline.fit(days, range(COUNT))
    assert line(days + pd.Timedelta(days=100)).tolist() == list(range(100, 100 + COUNT))
    with pytest.raises(bestline.InputError, match="a year or a number of days"):
        line(2030)
    with pytest.raises(bestline.InputError):
        bestline.fit(X, Y)(days)


def test_the_frames_agree_with_statsmodels():
    line, oracle = bestline.fit(X, Y), sm.OLS(Y, sm.add_constant(X, prepend=False)).fit()
    expected = np.column_stack([oracle.params, oracle.bse, oracle.tvalues, oracle.conf_int()])
    parameters = line.to_frame("parameters")[["value", "se", "t", "ci_low", "ci_high"]]
    assert parameters.to_numpy() == pytest.approx(expected)
    assert line.to_frame("fit").r_squared.tolist() == pytest.approx([oracle.rsquared])
    assert line.to_frame().leverage.tolist() == pytest.approx(
        oracle.get_influence().hat_matrix_diag
    )


def test_every_line_has_a_row_even_if_it_cannot_be_fitted():
    lines = bestline.fit([1, 2, 1, 2, 1], [2, 4, 9, 8, 0], group=list("aabbc"))
    frame = lines.to_frame()
    assert frame.name.tolist() == ["a", "b", "c"]
    np.testing.assert_array_equal(frame.slope, [2, -1, NAN])
    assert lines.to_frame("points").name.tolist() == list("aabb")


def test_a_frame_says_what_it_needs(monkeypatch):
    line = bestline.fit([1, 2, 3], [3, 5, 7])
    with pytest.raises(bestline.InputError, match="'points', 'parameters', 'fit'"):
        line.to_frame("rows")
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="needs pandas"):
        line.to_frame()


@pytest.mark.parametrize(
    "options",
    [{"confidence": 7}, {"derive": "slope +"}, {"expected_slope": "a"}, {"errors": "serial"}],
    ids=str,
)
def test_a_bad_option_is_refused_before_anything_is_read(options):
    with pytest.raises(bestline.InputError):
        bestline.fit([1, 2, 3], [3, 5, 8], **options)


def test_many_weighted_groups_share_a_slope_that_is_short_and_right():
    x, y = (column.round(4) for column in made_up(120))
    group = np.arange(120) % 12
    line = bestline.fit(x, y, group=group, weights="1/x2", parallel=True)[0]
    oracle = sm.WLS(y, np.column_stack([x, np.eye(12)[group]]), weights=x**-2).fit()
    expected = [oracle.params[0], oracle.bse[0], oracle.params[1], oracle.bse[1]]
    assert [line.slope, line.slope_se, line.intercept, line.intercept_se] == pytest.approx(expected)
    assert line.exact.slope is None


def test_standards_are_read_back_exactly():
    standards = bestline.fit([0, 1, 2, 3], [1, 2, 6, 7]).standards
    found = [(y - Fraction(7, 10)) / Fraction(11, 5) for y in (1, 2, 6, 7)]
    assert [each.back_calculated for each in standards] == list(map(float, found))
    recoveries = [float(100 * found[x] / x) for x in (1, 2, 3)]
    assert [each.recovery_percent for each in standards] == [None, *recoveries]
