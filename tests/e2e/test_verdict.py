import math
import re

import pytest

from tests.unit.report.test_verdict import CLEAN, monthly, text_of

SIDES = (("x", "width"), ("y", "height"))


def ringed_rows(page, figure):
    """The row that the page names when the pointer is in the middle of each ring."""
    rows = []
    for ring in page.locator(f"{figure} .rings").first.locator("span").all():
        ring.scroll_into_view_if_needed()
        box = ring.bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        rows.append(int(re.search(r"row (\d+)", page.inner_text(f"{figure} .pointer"))[1]))
    return sorted(rows)


def test_one_click_straightens_a_curve(app):
    app.paste(text_of([2, 4, 8, 16, 32]))
    assert "curve" in app.text("#verdict")
    app.press("Fit ln y against x")
    assert app.text("#equation").startswith("ln y = 0.6931")
    assert "curve" not in app.text("#verdict")


def test_outliers_are_ringed_and_stay_until_they_are_left_out(app):
    app.paste(text_of(CLEAN, at4=10, at9=10))
    assert (app.stat("n"), ringed_rows(app.page, "#plot")) == (12, [4, 9])
    assert app.page.locator("#plot .rings + .rings span").count() == 2
    assert "Without both" in app.tab("Checks").text("#checks")
    for figure in ("#residuals", "#normal", "#influence"):
        assert ringed_rows(app.page, figure) == [4, 9]
    app.press("Leave them out")
    assert (app.stat("n"), app.page.locator(".rings").count()) == (10, 0)
    assert app.text("#verdict").startswith("Checks for")


def test_rings_stay_on_their_points_on_paper(app):
    page = app.paste(text_of(CLEAN, at4=10)).page

    def place_in_picture():
        ring = page.locator("#plot .rings span").first.bounding_box()
        picture = page.locator("#plot img").bounding_box()
        shares = [(ring[a] + ring[b] / 2 - picture[a]) / picture[b] for a, b in SIDES]
        return [*shares, picture["width"] / picture["height"]]

    on_screen = place_in_picture()
    page.emulate_media(media="print")
    assert place_in_picture() == pytest.approx(on_screen, abs=0.005)


def test_the_residual_strip_can_be_put_away(app):
    assert "Residual" in app.paste(text_of(CLEAN)).svg()
    app.press("Axes, title and legend").page.get_by_label("Residual strip").uncheck()
    assert "Residual" not in app.wait().svg()


def test_a_trend_is_corrected_and_its_unit_can_be_changed(app):
    app.paste(monthly(0.7))
    per_day = app.stat("slope")
    assert "serial correlation" in app.text("#coefficients")
    assert app.page.input_value("#slope-per select") == "year"
    app.set(slope_per="decade")
    assert "x is decades since 2000-01-01" in app.text("#variables")
    assert app.stat("slope") == per_day


def test_one_click_gives_the_textbook_errors_and_another_takes_them_back(app):
    honest = app.paste(monthly(0.7)).stat("slope_se")
    assert app.press("Show the textbook errors").stat("slope_se") < honest / 1.5
    for place in ("#coefficients", "#sentences", "#tests", "#statistics-blocks"):
        assert "textbook" in app.text(place).lower()
    assert app.press("Allow for the correlation").stat("slope_se") == honest


def test_a_season_is_offered_drawn_and_followed(app):
    sales = [round(50 + i / 4 + 9 * (i % 4 == 3) + math.sin(i * i), 1) for i in range(24)]
    app.paste(text_of(sales))
    assert app.page.locator("[data-setting=season]").evaluate("box => box.parentElement.hidden")
    app.set(x_is_time="yes").press("Allow for the cycle")
    assert "Trend and season" in app.svg()
    app.tab("Predict").set(predict="27\n28")
    assert 8 < app.stat("predictions.1.y") - app.stat("predictions.0.y") < 10
    app.page.get_by_label("Season", exact=True).uncheck()
    assert "Trend and season" not in app.wait().svg()


def test_the_offered_weights_clear_the_finding(app):
    rows = (f"{2000 + i},{10 * i + (i + 0.3) * math.sin(i * i):.2f}" for i in range(40))
    app.paste("\n".join(["Batch,Cost", *rows])).press("Weight by 1/(x −")
    assert app.text("#verdict").startswith("Checks for")


def test_a_slope_over_a_column_of_years_can_be_per_decade(app):
    app.paste("Year,Level (mm)\n2000,0\n2001,3\n2002,6\n2003,9")
    assert app.page.input_value("#slope-per select") == "year"
    app.set(slope_per="decade")
    assert "mm per decade" in app.text("#coefficients")
    assert app.stat("slope") == 3
