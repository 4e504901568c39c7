import pytest

from tests.support import MARKS, WITH_ERRORS, answer, ask, pairs, points_of
from tests.unit.reading.test_layouts import LAYOUTS, POINTS


def edited(text, edit, settings=None, **details):
    reply = ask(text, "edit", settings, edit=edit, **details)
    assert "problem" not in reply, reply["problem"]
    return reply.get("text", text), (settings or {}) | reply["change"]


def points_after(*arguments, **details):
    text, settings = edited(*arguments, **details)
    return points_of(text, **settings)


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_can_be_edited(text):
    assert points_after(text, "add", x="7.5", y="-3") == POINTS + pairs(7.5, -3)
    changed = points_after(text, "set", row=2, cells=[[answer(text).reading.roles.y + 1, "4,75"]])
    assert changed == [POINTS[0], *pairs(2.5, 4.75), *POINTS[2:]]
    for row in (1, 4):
        assert points_after(text, "remove", row=row) == POINTS[: row - 1] + POINTS[row:]


@pytest.mark.parametrize("gap", ["\t", " "])
@pytest.mark.parametrize(
    ("settings", "sign"),
    [({}, 1), ({"dashes": "signs"}, -1), ({"resolved": {"dashes": "signs"}}, -1)],
)
def test_an_edit_keeps_the_reading_of_dashes(gap, settings, sign):
    text = "- 1_2\n- 2_4\n- 3_7".replace("_", gap)
    points = pairs(sign, 2, 2 * sign, 4, 3 * sign, 7)
    assert points_after(text, "add", settings, x="5", y="9") == points + pairs(5, 9)
    assert points_after(text, "set", settings, row=1, cells=[[1, "8"]]) == pairs(8, 2) + points[1:]


def test_an_edit_touches_only_its_cell():
    text = 'Title\nid,x,"a, note",y\nA, 1 ,"say ""hi"", 2",3\nB,2,,5\n\nSource: made up'
    assert edited(text, "set", row=1, cells=[[4, "4"]])[0] == text.replace('",3', '",4')
    assert edited(text, "add", x="3", y="7")[0] == text.replace(",,5\n", ",,5\n,3,,7\n")


def test_a_blank_cell_can_be_filled():
    for text in ("1\t2\n2\t\n3\t6", "1 2\n2\n3 6", "1,2\n2\n3,6"):
        assert points_after(text, "set", row=2, cells=[[2, "4"]]) == pairs(1, 2, 2, 4, 3, 6)


@pytest.mark.parametrize("start", ["", "a,b\n", "a;b", "My title"])
def test_points_can_be_added_from_nothing(start):
    text = start
    for x in "123":
        text, _ = edited(text, "add", x=x, y="0,5")
    assert points_of(text) == pairs(1, 0.5, 2, 0.5, 3, 0.5)


def test_removing_a_row_does_not_change_how_the_others_are_read():
    assert points_after("#,a,b\n1,10,5\n2,20,7\n3,30,8", "remove", row=1) == pairs(20, 7, 30, 8)
    assert points_after("1\t0,5\n2\t1,200\n3\t1,450", "remove", row=1) == pairs(2, 1.2, 3, 1.45)


def test_left_out_points_stay_left_out_when_rows_move():
    assert edited(MARKS, "remove", {"exclude": [2, 4]}, row=2)[1]["exclude"] == [3]


def test_a_point_is_left_out_and_put_back():
    _, settings = edited(MARKS, "toggle", row=3)
    assert len(points_of(MARKS, **settings)) == 4
    assert len(points_after(MARKS, "toggle", settings, row=3)) == 5


def test_swapping_takes_names_and_transforms_along():
    _, settings = edited(MARKS, "swap", {"x_name": "Hours", "y_transform": "ln"})
    assert points_of(MARKS, **settings)[0] == (52, 1)
    assert (settings["y_name"], settings["x_transform"], settings["y_transform"]) == (
        "Hours",
        "ln",
        None,
    )


def test_swapping_takes_a_weight_rule_along_and_drops_the_range():
    _, settings = edited(MARKS, "swap", {"weights": "1/x2", "x_from": "2"})
    assert (settings["weights"], settings["x_from"]) == ("1/y2", None)
    assert edited(WITH_ERRORS, "swap", {"weights": "sx"})[1]["weights"] == "sx"


def test_a_cell_that_is_no_value_is_refused():
    assert "not a number" in ask(MARKS, "edit", edit="add", x="1\n2,3", y="2")["problem"]


def test_a_choice_that_the_text_has_outgrown_can_be_taken_back():
    (choice,) = ask(MARKS, "result", {"table": 2, "notation": "a+bx"})["message"]["choices"]
    assert (choice["change"], choice["preview"]) == ({"table": None}, "y = 47.6 + 4.8x")


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_a_pasted_range_fills_any_layout_and_adds_rows_for_the_rest(text):
    roles = answer(text).reading.roles
    place = {"row": 4, "columns": [roles.x + 1, roles.y + 1]}
    found = points_after(text, "paste", **place, pasted="6\t12\r\n8\t15\r\n9\t19\r\n")
    assert found == POINTS[:3] + pairs(6, 12, 8, 15, 9, 19)


@pytest.mark.parametrize(
    ("row", "columns", "pasted", "rows"),
    [
        (2, [2], "100\n200\n300\n", "1,2 2,100 4,200 ,300"),
        (1, [2], "7\n\n9", "1,7 2, 4,9"),
        (None, [1, 2], "x\ty\n5\t6", "1,2 2,5 4,7 5,6"),
        (None, [], "5,6\n7,8", "1,2 2,5 4,7 5,6 7,8"),
    ],
)
def test_a_pasted_range(row, columns, pasted, rows):
    text, _ = edited("x,y\n1,2\n2,5\n4,7", "paste", row=row, columns=columns, pasted=pasted)
    assert text.split() == ["x,y", *rows.split()]


def test_a_pasted_range_stops_above_a_total_and_left_out_rows_stay_out():
    text = "Shop,x,y\nN,10,21\nS,20,39\nE,30,62\nW,45,78\nTotal,105,200"
    place = {"row": 4, "columns": [2, 3], "pasted": "40\t80\n50\t99"}
    found = points_after(text, "paste", {"exclude": [2]}, **place)
    assert found == pairs(10, 21, 30, 62, 40, 80, 50, 99)


@pytest.mark.parametrize(
    ("pasted", "problem"), [("1\t2\n3\t4", "room for 1 column"), ("1\nmany", "not a number")]
)
def test_a_range_that_does_not_fit_is_refused_whole(pasted, problem):
    reply = ask(MARKS, "edit", edit="paste", row=1, columns=[2], pasted=pasted)
    assert problem in reply["problem"]


@pytest.mark.parametrize(
    ("settings", "row"),
    [
        ({"where": [{"column": 1, "value": "A"}]}, "A,9,8"),
        ({"group": 1}, "A,9,8"),
        ({"group": 1, "line": 2}, "B,9,8"),
    ],
)
def test_a_new_point_joins_what_is_shown(settings, row):
    text = "Site,x,y\nA,1,2\nA,2,5\nB,1,3\nB,2,7\n"
    assert edited(text, "add", settings, x="9", y="8")[0] == f"{text}{row}\n"
    assert edited(text, "add-row", settings, cells=[[2, "9"], [3, "8"]])[0] == f"{text}{row}\n"
    assert edited(text, "add-row", settings, cells=[[1, "C"], [3, "8"]])[0] == f"{text}C,,8\n"


def test_a_new_point_joins_a_block_of_merged_cells_or_a_column_of_y():
    text = "Site,x,y\nA,1,2\n,2,5\nB,1,3\n,2,7"
    assert edited(text, "add", {"group": 1}, x="9", y="8")[0] == text.replace("B", ",9,8\nB")
    two = {"x": 1, "y": 2, "more_y": [3], "line": 2}
    assert edited("t,a,b\n1,2,3\n2,4,7", "add", two, x="9", y="8")[0].endswith("\n9,,8")
