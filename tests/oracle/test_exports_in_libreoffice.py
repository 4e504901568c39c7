"""A real spreadsheet opens the exports, in English and in German, and recalculates them."""

import subprocess

import pytest
from openpyxl import load_workbook

from tests.libreoffice import needs_libreoffice
from tests.support import EVERY_KIND_OF_FIT, WITH_ERRORS, report
from tests.unit.exports.test_exports import export

pytestmark = needs_libreoffice

FITS = [*EVERY_KIND_OF_FIT, {"y_transform": "sqrt"}, {"y_transform": "reciprocal"}]
ASKED = {"unknowns": ["=1+1: 5.1 5.3 x10"], "predict": ["3.5"], "x_name": "a;=2+2,=3+3"}
# The locale, its number for the import, and the separators: every one that it could be opened with.
LOCALES = {"point": ("en-US", 1033, "9/44/59"), "comma": ("de-DE", 1031, "9/59")}
PROFILE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale">
<value>{}</value></prop></item></oor:items>"""


@pytest.fixture(scope="module", params=LOCALES)
def sheets(request, tmp_path_factory):
    """Each export's cells: their values after recalculation, and what was typed in them."""
    mark, folder = request.param, tmp_path_factory.mktemp("exports")
    locale, language, separators = LOCALES[mark]
    formulas = [export(WITH_ERRORS, "formula", settings, mark) for settings in FITS]
    between = ";" if mark == "comma" else ","
    checks = ['"=SUMSQ(F2:F6)"', '"=SUM(E2:E6)+SUM(F2:F6)-SUM(D2:D6)"']
    texts = {
        "formulas": "x\n" + "\t".join(["3,5" if mark == "comma" else "3.5", *formulas]),
        "results": export(WITH_ERRORS, "results", ASKED, mark),
        "points": export(WITH_ERRORS, "points", {"x_name": ASKED["x_name"]}, mark)
        + between.join(checks),
    }
    for name, text in texts.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    (folder / "profile/user").mkdir(parents=True)
    (folder / "profile/user/registrymodifications.xcu").write_text(PROFILE.format(locale))
    reading = f"CSV:{separators},34,76,1,,{language},false,false,false,false,false,0,true"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", f"--infilter={reading}", "--convert-to", "xlsx"]
    files = [f"{name}.csv" for name in texts]
    subprocess.run([*command, *files], cwd=folder, check=True, capture_output=True)
    return {
        (name, kind): list(
            load_workbook(folder / f"{name}.xlsx", data_only=kind == "values").active
        )
        for name in texts
        for kind in ("values", "typed")
    }


def numbers(row):
    return [cell.value for cell in row if cell.data_type == "n" and cell.value is not None]


def test_each_formula_gives_the_prediction(sheets):
    expected = [report(WITH_ERRORS, predict=["3.5"], **fit)["predictions"][0]["y"] for fit in FITS]
    assert numbers(sheets["formulas", "values"][1]) == pytest.approx([3.5, *expected], rel=1e-13)


def test_the_results_arrive_as_numbers(sheets):
    found = report(WITH_ERRORS, **ASKED)
    rows = {row[0].value: numbers(row[1:]) for row in sheets["results", "values"]}
    unknown, prediction = found["unknowns"][0], found["predictions"][0]
    whole = unknown["undiluted"]
    expected = {
        "'=1+1": [
            5.1,
            5.3,
            unknown["x"],
            10,
            whole["x"],
            whole["se"],
            *whole["confidence_interval"],
        ],
        3.5: [
            *(prediction["y"], prediction["se"]),
            *(*prediction["confidence_interval"], *prediction["prediction_interval"]),
        ],
        "Slope m": [
            *(found["slope"], found["slope_se"], *found["slope_ci"]),
            *(found["slope_t"], found["slope_p"]),
        ],
    }
    for name, values in expected.items():
        assert rows[name] == pytest.approx(values, rel=1e-13), name


def test_the_points_add_up(sheets):
    sse, imbalance = numbers(sheets["points", "values"][-1])
    assert (sse, imbalance) == pytest.approx((report(WITH_ERRORS)["sse"], 0), abs=1e-12)


def test_no_name_becomes_a_formula(sheets):
    rows = [*sheets["results", "typed"], *sheets["points", "typed"][:-1]]
    assert not [cell.value for row in rows for cell in row if cell.data_type == "f"]
    assert sheets["points", "typed"][-1][0].data_type == "f"
