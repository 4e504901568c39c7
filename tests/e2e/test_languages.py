"""The page in Spanish, German and French."""

import time

from playwright.sync_api import expect

from tests.e2e.app import PATIENCE_MS
from tests.e2e.test_offline import installed
from tests.support import MARKS


def switch(app, tag):
    with app.page.expect_navigation():
        app.page.select_option("#language select", tag)
    expect(app.page.locator("html")).to_have_attribute("lang", tag)
    return app.wait()


def wait_until_kept(app, tag):
    """Polled here, because `wait_for_function` takes any promise for a yes."""
    kept = """async () => (await Promise.all((await caches.keys()).map(
        async (name) => (await caches.open(name)).keys()
    ))).flat().map(({ url }) => url).join(" ")"""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not all(name in app.page.evaluate(kept) for name in (f"/{tag}.mo", f"/guide-{tag}.")):
        assert time.monotonic() < deadline, app.page.evaluate(kept)
        app.page.wait_for_timeout(50)


def test_the_browser_s_language_serves_until_another_is_chosen_and_both_work_offline(visitor, site):
    app = installed(visitor(locale="de-AT", service_workers="allow").open().paste(MARKS))
    assert (app.text("#equation"), app.text("#tab-statistics")) == ("y = 4,8x + 47,6", "Statistik")
    assert not [served for served in site.log if "/fr." in served.path or "-fr." in served.path]
    switch(app, "fr")
    assert (app.data, app.page.input_value("#notation select")) == (MARKS, "ax+b")
    wait_until_kept(app, "de")
    wait_until_kept(app, "fr")
    app.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    site.alter = lambda _path, _content: None
    app.context.set_offline(True)
    app.allow("service-worker.js|fetching the script")
    app.page.reload()
    assert app.wait().text("#tab-statistics") == "Statistiques"
    with app.context.expect_page() as opened:
        app.page.click("#guide")
    expect(opened.value.locator("html")).to_have_attribute("lang", "fr")
    assert switch(app, "de").text("#tab-statistics") == "Statistik"


def test_a_formula_s_letters_and_the_work_outlast_a_switch_where_nothing_can_be_saved(visitor):
    app = visitor(locale="fr-FR")
    app.page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new Error("Blocked"); } });"""
    )
    app.open().paste(MARKS).page.click("#tab-calculate")
    app.page.locator("#calculate [data-part=formula]").last.fill("k = 5a + 5,0 pente")
    app.page.keyboard.press("Enter")
    expect(app.page.locator("#calculate")).to_contain_text("k = 48")
    switch(app, "en").page.click("#tab-calculate")
    assert (app.text("#equation"), app.data) == ("y = 4.8x + 47.6", MARKS)
    box = app.page.locator("#calculate [data-part=formula]").first
    expect(box).to_have_value("k = 5a + 5.0 slope")
    expect(app.page.locator("#calculate")).to_contain_text("k = 48")
