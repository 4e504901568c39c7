from playwright.sync_api import expect

from tests.support import MARKS


def settle(app):
    expect(app.page.locator("#try")).to_have_attribute("aria-busy", "false")
    return float(app.text("#guess-error"))


def test_a_guess_is_dragged_stepped_and_typed(app):
    app.paste(MARKS).tab("Play")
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
    app.paste(MARKS).tab("Play").set(hide_best=True)
    assert not any(figure in app.text("main") for figure in ("4.8", "47.6", "43.6"))
    assert "Best line" not in app.svg("#guess")
    assert "4.8" not in app.page.get_attribute("#plot img", "alt")
    assert app.press("Show it").text("#equation") == "y = 4.8x + 47.6"
