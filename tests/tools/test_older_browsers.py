"""The oldest supported browsers are not at hand, so the sources are checked for what they lack."""

import re

import pytest

from tools.environment import ROOT

STATIC = ROOT / "static"


def test_every_aria_property_in_use_is_filled_in():
    scripts = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))
    filled = (STATIC / "js/older-browsers.js").read_text(encoding="utf-8")
    assert set(re.findall(r"\baria([A-Z]\w+)", scripts)) <= set(re.findall(r"\w+", filled))


@pytest.mark.parametrize("sheet", sorted(STATIC.glob("css/*.css")), ids=lambda path: path.name)
def test_a_selector_with_has_does_not_take_others_down_with_it(sheet):
    """Firefox before 121 drops the whole rule, unless that selector stands inside :is()."""
    rules = re.sub(r"/\*.*?\*/", "", sheet.read_text(encoding="utf-8"), flags=re.DOTALL)
    for selectors in re.findall(r"([^{};]+)\{", rules):
        listed = selectors.strip().split(",\n")
        unguarded = [s for s in listed if ":has(" in s and not s.strip().startswith(":is(")]
        assert len(unguarded) in (0, len(listed)), unguarded
