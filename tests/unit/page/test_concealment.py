import json
import re

import pytest

from bestline.apps.page.protocol import KINDS
from bestline.apps.page.session import Session
from bestline.present.figures.catalogue import NAMES
from tests.support import EVERY_KIND_OF_FIT, MARKS, WITH_ERRORS, ask

HIDDEN = {"hide_best": True}
# Between them, these swap the y of two points. The lines differ, and the frame does not.
TWINS = ("x,y\n1,52\n2,60\n3,57\n4,70\n5,71", "x,y\n1,52\n2,70\n3,57\n4,60\n5,71")
# MARKS's slope, intercept, least error, fitted values and residuals.
TELLING = re.compile(r"(?<![\d.])(4\.8|47\.6|43\.6|52\.4|57\.2|66\.8|71\.6|2\.8|3\.2)0*(?!\d)")
DETAILS = {"route": "", "page": 1, "mark": "point", "name": "equation", "edit": "swap", "column": 1}
DETAILS["rows"] = [["x", "y"]]


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"figure", "targets"}))
def test_no_request_tells_of_a_hidden_line_even_after_it_was_shown(kind):
    session = Session()
    for shown in ("result", "statistics", "checks"):
        session.handle(json.dumps({"kind": shown, "settings": {}}), MARKS)
    reply = session.handle(json.dumps({"kind": kind, "settings": HIDDEN, **DETAILS}))
    assert not TELLING.search(reply)
    assert TELLING.search(session.handle(json.dumps({"kind": "result", "settings": {}})))


@pytest.mark.parametrize("kind", ["figure", "targets"])
@pytest.mark.parametrize("name", sorted(set(NAMES) - {"guess"}))
def test_no_figure_but_the_board_is_drawn(kind, name):
    assert "hidden" in ask(MARKS, kind, HIDDEN, name=name, look={})["problem"]


def test_the_board_does_not_depend_on_the_line():
    for kind in ("figure", "targets"):
        first, second = (
            ask(text, kind, HIDDEN, name="guess", look={"standalone": False}) for text in TWINS
        )
        assert first == second
    assert "Best line" not in ask(MARKS, "figure", HIDDEN, name="guess", look={})["svg"]
    assert "Best line" in ask(MARKS, "figure", name="guess", look={})["svg"]


def test_a_right_guess_is_not_told_so():
    found = ask(MARKS, "play", HIDDEN | {"guess_slope": "4.8", "guess_intercept": "47.6"})
    assert (found["matches"], found["best"], found["yours"]["spot"]) == (False, None, None)
    assert found["note"] == ask(MARKS, "play", HIDDEN)["note"]


def test_a_reading_question_has_no_previews():
    text = "1\t1,200\n2\t1,450"
    assert all(choice["preview"] for choice in ask(text, "result")["message"]["choices"])
    choices = ask(text, "result", HIDDEN)["message"]["choices"]
    assert [choice["preview"] for choice in choices] == ["", ""]


def test_hiding_is_no_fault_of_any_box():
    assert not ask("2,5", "result", HIDDEN | {"intercept": "1", "x": 1, "y": 2})["ignored"]


def test_the_table_has_no_fitted_values():
    assert ask(MARKS, "table", measures=True)["measures"]
    assert not ask(MARKS, "table", HIDDEN, measures=True)["measures"]


@pytest.mark.parametrize("kind", ["table", "filter", "formulas", "share"])
def test_the_data_can_still_be_seen_and_shared(kind):
    assert "problem" not in ask(MARKS, kind, HIDDEN, column=1)


def test_a_fault_in_the_data_is_still_told():
    assert "vertical line" in ask("1,2\n1,3", "result", HIDDEN)["message"]["text"]


@pytest.mark.parametrize(
    "settings", [*EVERY_KIND_OF_FIT, {"more_y": ["sy"]}, {"split": ["2.5"]}, {"worst_lines": True}]
)
def test_every_kind_of_fit_can_be_hidden_and_guessed(settings):
    settings = HIDDEN | {"x": "x", "y": "y"} | settings
    result, play = ask(WITH_ERRORS, "result", settings), ask(WITH_ERRORS, "play", settings)
    assert [name for name, part in result.items() if part] == ["reading"]
    assert play["points"]
    assert not (play["best"] or play["about_surface"] or play["point_names"])
