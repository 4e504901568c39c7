import pytest

from bestline.settings.changes import NEW_DATA, after_changes

COLUMNS = {"x": 1, "y": 2, "sigma_x": 3, "sigma_y": "σ", "weights": "w"}
ROWS = {"exclude": [1], "include": [2]}
ON_X = {"x_name": "t", "x_label": "t", "x_from": "0", "x_to": "5"}
ON_Y = {"y_name": "v", "y_label": "v"}
TEXT = {"decimal": "comma", "header": "yes", "table": 2, "orientation": "rows", "title": "Run 1"}
ANALYSIS = {"method": "deming", "intercept": "0", "predict": ["3"], "residuals": True}
EVERYTHING = COLUMNS | ROWS | ON_X | ON_Y | TEXT | ANALYSIS | {"notation": "a+bx"}


@pytest.mark.parametrize(
    ("change", "dropped"),
    [
        (NEW_DATA, COLUMNS | ROWS | ON_X | ON_Y | TEXT),
        ("table", COLUMNS | ROWS | ON_X | ON_Y),
        ("orientation", COLUMNS | ROWS | ON_X | ON_Y),
        ("header", ROWS),
        ("x", ON_X),
        ("y", ON_Y),
        ("sigma_y_value", {"sigma_y"}),
        ("decimal", ()),
        ("no such setting", ()),
    ],
)
def test_a_change_drops_what_it_outdates(change, dropped):
    assert EVERYTHING.keys() - after_changes(EVERYTHING, [change]).keys() == set(dropped)


def test_a_change_spares_what_was_chosen_after_it():
    chosen = {"x": 2, "x_name": "t"}
    assert after_changes(chosen, [NEW_DATA, "x", "x_name"]) == chosen
    assert after_changes(chosen, [NEW_DATA, "x_name", "x"]) == {"x": 2}
    assert after_changes(chosen, ["x", "x_name", NEW_DATA]) == {}


def test_a_weight_rule_is_no_column():
    assert after_changes({"weights": "1/x"}, [NEW_DATA, "table"]) == {"weights": "1/x"}


def test_what_serves_an_uncertainty_stays_or_goes_with_it():
    serving = {"sigma_kind": "relative", "sigma_x_value": "1", "reading_sigma": "2"}
    with_value = serving | {"sigma_y_value": "0.5"}
    assert after_changes(with_value, [NEW_DATA]) == with_value
    assert after_changes(with_value | {"sigma_y": 3}, ["sigma_y_value"]) == with_value
    assert after_changes(serving | {"sigma_y": 3}, [NEW_DATA]) == {}
    # The box is empty for a moment while its value is retyped.
    assert after_changes(serving, ["sigma_y_value"]) == serving
