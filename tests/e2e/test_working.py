import pytest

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


def test_every_route_is_typeset_and_ends_at_the_fit(app):
    app.paste(MARKS).tab("Working")
    assert "19494" in app.text("#hand-tables")
    for route in ROUTES:
        app.press(route, "radio")
        assert latex(app)[-1].endswith("y = 4.8x + 47.6")
        assert (
            app.page.locator("#steps math").count() == app.page.locator("#steps .math").count() > 10
        )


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
