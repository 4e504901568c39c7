"""Whatever is on screen leaves in the copied results, the printed report and the script."""

import csv
import io
import math

import pytest

from tests.script_cases import numbers_in, report_of, run_script
from tests.support import EVERY_KIND_OF_FIT, MARKS, WITH_ERRORS, answer, report, written_up
from tests.unit.exports.test_exports import export

SERUM = {"name": "Serum", "readings": "5.1 5.3", "dilution": "1:10"}
ASKED = {"predict": ["3.5"], "unknowns": [SERUM], "expected_slope": "1.5", "alternative": "less"}


def cells(text, delimiter="\t"):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def scripted(text, settings):
    return run_script(export(text, "script", settings))


@pytest.mark.parametrize("settings", EVERY_KIND_OF_FIT, ids=str)
def test_the_script_works_out_the_errors_the_tests_and_the_readings(settings):
    result, _ = scripted(WITH_ERRORS, settings | ASKED)
    expected = report(WITH_ERRORS, **settings | ASKED)
    assert numbers_in(report_of(result)) == numbers_in(expected)


def test_the_script_works_out_the_limits_and_the_recoveries():
    text = "x,y\n1,10.1\n2,19.9\n3,30.2\n4,39.9\n5,50.1"
    result, printed = scripted(text, {"limits": True, "recoveries": True})
    expected = report(text, "limits")
    assert vars(result.limits) == pytest.approx(expected["limits"])
    last = expected["standards"][-1]["recovery_percent"]
    assert result.standards[-1].recovery_percent == pytest.approx(last)
    assert "Detection limit" in printed and "Recovery" in printed


def test_the_blocks_of_other_features_reach_every_export():
    rows = (
        f"{1990 + i},{rate * i + math.sin(i / 2) + math.sin(i * i):.2f},{site}"
        for site, rate in (("North", 0.5), ("South", 0.2))
        for i in range(30)
    )
    text = "Year,T (°C),Site\n" + "\n".join(rows)
    settings = {"group": "Site", "derive": ["rate = 10*m"], "expected_slope": "0.4"}
    printed = str(written_up(text, settings))
    for made in (export(text, "results", settings), scripted(text, settings)[1], printed):
        for part in ("Equal slopes", "Derived quantities", "Durbin–Watson", "against 0.4"):
            assert part in made
    north = "\n".join(text.splitlines()[:31])
    found, serial = scripted(north, {})[0].serial, report(north)["serial"]
    for key in ("durbin_watson", "lag1", "effective_n", "slope_se", "slope_ci"):
        assert getattr(found, key) == pytest.approx(serial[key])


def test_copied_results_hold_unrounded_numbers_in_cells_of_their_own():
    settings = {"unknowns": [SERUM | {"readings": "61 63"}], "predict": ["6"], "limits": True}
    expected = report(MARKS, "limits", **settings)
    rows = {row[0]: row[1:] for row in cells(export(MARKS, "results", settings, "comma")) if row}
    serum, prediction = expected["unknowns"][0]["undiluted"], expected["predictions"][0]

    def numbers(name):
        return [float(cell.replace(",", ".")) for cell in rows[name] if cell != "†"]

    assert rows["6"][-1] == "†"
    assert numbers("Serum") == [61, 63, 3, 10, 30, serum["se"], *serum["confidence_interval"]]
    intervals = [*prediction["confidence_interval"], *prediction["prediction_interval"]]
    assert numbers("6") == [76.4, prediction["se"], *intervals]
    assert rows["Name"][-2:] == ["Lower 95%", "Upper 95%"]
    assert rows["Detection limit, ICH Q2"][0] == str(expected["limits"]["lod"]).replace(".", ",")


def test_one_bad_box_leaves_the_rest_in_every_export():
    settings = {"predict": ["soon"], "unknowns": [SERUM], "worst_lines": True}
    printed = str(written_up(MARKS, settings))
    script = export(MARKS, "script", settings)
    for text in (export(MARKS, "results", settings), script + run_script(script)[1], printed):
        for part in ("Serum", "“soon” is not a number", "need error bars", "Analysis of variance"):
            assert part in text


@pytest.mark.parametrize("mark", ["point", "comma"])
@pytest.mark.parametrize("name", ["a;=2+2", "a,=2+2", 'a;"=2+2', "a\t@b", "a\n-1+1", "a; +1"])
def test_no_separator_lets_a_formula_out_of_a_cell(name, mark):
    for kind in ("points", "results"):
        text = export(MARKS, kind, {"x_name": name}, mark)
        for delimiter in ",;\t":
            found = [cell.lstrip(' "') for row in cells(text, delimiter) for cell in row]
            assert not [cell for cell in found if cell.startswith(("=2", "@b", "-1+1", "+1"))]


def test_the_formula_uses_no_function_that_excel_translates():
    formula = export("1,2\n4,3\n9,4", "formula", {"x_transform": "sqrt"}, "comma")
    assert formula == "=1*A2^(1/2)+1"


@pytest.mark.parametrize(
    "settings",
    [
        {"sigma_y_value": size, "sigma_x_value": across, "intercept": fixed}
        for size, across in (("0.5", None), ("0.3", "0.2"), ("0.05", None), ("0.02", "0.01"))
        for fixed in (None, "0")
    ]
    + [{"sigma_y_value": "9%", "y_transform": "ln", "x_transform": "reciprocal"}]
    + [{"sigma_y_value": "0.5", "steepest_slope": "3", "steepest_intercept": "-1"}],
    ids=str,
)
def test_the_script_finds_the_worst_lines(settings):
    settings = settings | {"worst_lines": True, "sigma_kind": "shown", "derive": ["k = b + m"]}
    found, expected = report_of(scripted(WITH_ERRORS, settings)[0]), report(WITH_ERRORS, **settings)
    assert expected["worst_lines"] and expected["derived"][0]["worst_lines"]
    for key in ("worst_lines", "derived"):
        assert found[key] == expected[key]


def test_the_script_finds_sens_interval_and_test():
    text = "x,y\n" + "\n".join(f"{i // 2},{i + i * i % 7}" for i in range(20))
    settings = {"method": "theil-sen", "expected_slope": "1.5", "alternative": "greater"}
    found, expected = report_of(scripted(text, settings)[0]), report(text, **settings)
    for key in ("slope_ci", "slope_p", "slope_expected_p"):
        assert found[key] == expected[key], key


@pytest.mark.parametrize("settings", [{}, {"sigma_y_value": "0.7"}])
@pytest.mark.parametrize("names", ["ab", "abc", "abcd"])
def test_the_script_tests_several_lines(names, settings):
    rows = (
        f"{i},{(1 + k / 9) * i + math.sin(i * i + k):.2f},{name}"
        for k, name in enumerate(names)
        for i in range(8)
    )
    text, settings = "x,y,g\n" + "\n".join(rows), settings | {"group": "g"}
    found = scripted(text, settings)[0].comparison
    comparison = answer(text, **settings).family.comparison
    pooled = comparison.pooled
    assert (found.slopes.p, found.intercepts.p) == (pooled.slopes.p, pooled.intercepts.p)
    assert [pair.p for pair in found.pairs] == [each.p for each in comparison.pooled_differences]


def test_the_script_names_the_filter():
    text, where = "x,y,g\n1,2,a\n2,4,a\n3,7,a\n4,1,b", [{"column": "g", "value": "a"}]
    condition = answer(text, where=where).line.points.source.condition
    assert f"only the rows where {condition}" in export(text, "script", {"where": where})
