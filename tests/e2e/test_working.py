import pytest
from playwright.sync_api import expect

from tests.support import MARKS, TIMESTAMPS, WITH_ERRORS

ROUTES = [
    "Expand first",
    "Two points",
    "Differentiate first",
    "Deviations",
    "Why it is the minimum",
]


def latex(app):
    return app.page.locator("#steps annotation").all_text_contents()


def settle(app):
    expect(app.page.locator("#try")).to_have_attribute("aria-busy", "false")
    return float(app.text("#guess-error"))


def test_every_route_is_typeset_and_ends_at_the_fit(app):
    app.paste(MARKS).tab("Working")
    assert "19494" in app.text("#hand-tables")
    for route in ROUTES:
        app.press(route, "radio")
        assert latex(app)[-1].endswith("y = 4.8x + 47.6")
        assert (
            app.page.locator("#steps math").count() == app.page.locator("#steps .math").count() > 10
        )
    for figure in ("#guess", "#bowl", "#contours"):
        assert 'id="figure_1"' in app.svg(figure)


def test_the_working_follows_the_fit_and_the_notation(app):
    app.paste(WITH_ERRORS).tab("Working").set(notation="b0+b1x", sigma_y="4")
    assert app.text("#equation").startswith("ŷ = ")
    assert r"\hat{y} = b_0 + b_1 x" in latex(app)[-2]
    assert "weight w = 1/σ²" in app.text("#steps")
    assert "minimises" in app.set(sigma_x="3").text("#steps")
    app.set(notation="")


@pytest.mark.parametrize(
    "text", [TIMESTAMPS, "1.234567,-98765.4321\n2.7182818,31415.9265\n4.5,1e5"]
)
def test_no_line_overflows_a_phone(app, text):
    app.page.set_viewport_size({"width": 390, "height": 800})
    app.paste(text).tab("Working")
    for route in ROUTES:
        app.press(route, "radio")
        assert app.page.evaluate("document.documentElement.scrollWidth") <= 390
        assert (
            app.page.locator("#steps .math").evaluate_all(
                "lines => lines.filter((line) => line.scrollWidth > line.clientWidth + 1)"
            )
            == []
        )


def test_the_plots_switches(app):
    before = app.paste(MARKS).svg()
    assert app.set(residuals=True).svg().count("<path") == before.count("<path") + 1
    assert app.set(squares=True).svg().count("<path") == before.count("<path") + 2
    assert "P (3, 62)" in app.set(anchors=True).svg()


def test_a_guess_is_dragged_stepped_and_typed(app):
    app.paste(MARKS).tab("Working")
    level, contours = float(app.text("#guess-error")), app.svg("#contours")
    right = app.page.get_by_role("slider", name="Right handle")
    right.hover()
    box = right.bounding_box()
    app.page.mouse.down()
    app.page.mouse.move(box["x"], box["y"] - 50, steps=8)
    app.page.mouse.up()
    dragged = settle(app)
    assert 43.6 < dragged < level
    assert float(app.page.input_value("#guess-slope")) > 0
    assert app.svg("#contours") != contours
    app.page.get_by_role("slider", name="Left handle").press("PageDown")
    assert 43.6 < settle(app) < dragged
    app.page.fill("#guess-slope", "4.8")
    app.page.fill("#guess-intercept", "47.6")
    assert (settle(app), app.text("#least-error")) == (43.6, "43.6")
    assert app.text("#guess-note") == "That is the best line."


def test_a_teacher_can_hide_the_best_line(app):
    app.paste(MARKS).tab("Working").set(hide_best=True)
    assert not any(figure in app.text("main") for figure in ("4.8", "47.6", "43.6"))
    assert "Best line" not in app.svg("#guess")
    assert "4.8" not in app.page.get_attribute("#plot img", "alt")
    assert app.press("Show it").text("#equation") == "y = 4.8x + 47.6"
