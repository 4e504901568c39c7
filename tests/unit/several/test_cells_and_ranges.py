"""One reading left out, a range for each line, and the columns that are offered as lines."""

from fractions import Fraction
from statistics import linear_regression

import pytest

import bestline
from bestline.apps.command import main
from bestline.language.errors import InputError
from tests.script_cases import numbers_in, report_of, reported, run_script
from tests.support import answer, ask

# All made up.
REPEATS = "Conc,A1,A2,A3\n0,0.1,0.2,0.0\n2,2.0,2.1,1.9\n4,4.2,9.9,\n6,6.1,5.9,6.0\n8,8,8.1,7.9\n"
RUNS = "t,Slow,Fast\n1,1,2\n2,2,4.1\n3,3.1,6\n4,4,7\n5,5.2,7.1\n6,5.3,7.2\n"
GROUPS = "g,x,y\na,1,2\nb,1,9\na,2,5\nb,2,7\na,3,6\nb,3,6\na,4,9\nb,4,1\n"
JOINED = {"more_y": [3, 4], "replicates": True}
BAD = {"row": 3, "column": 3}
LOOK = {"standalone": False}


def sizes(text, **settings):
    return [len(line.points) for line in answer(text, **settings).lines]


def edited(text, settings, edit, **details):
    return ask(text, "edit", settings, edit=edit, **details)["change"]


def range_on(text, **settings):
    return ask(text, "targets", settings, name="fit", look=LOOK)["range"]


def test_a_cell_is_left_out_alone_by_the_command_and_the_library(tmp_path, capsys):
    x = [0, 0, 0, 2, 2, 2, 4, 6, 6, 6, 8, 8, 8]
    y = [0.1, 0.2, 0, 2, 2.1, 1.9, 4.2, 6.1, 5.9, 6, 8, 8.1, 7.9]
    (path := tmp_path / "plate.csv").write_text(REPEATS)
    for cell in ("3:A2", "3:3", (3, "A2")):
        line = bestline.fit_file(path, replicates=True, exclude=[cell])
        assert line.slope == pytest.approx(linear_regression(x, y).slope)
    assert main([str(path), "--replicates", "--exclude", "3:A2", "--json"]) == 0
    assert "A2: left out by you" in capsys.readouterr().out
    assert main([str(path), "--exclude", "3:B9"]) == 2
    lines = bestline.fit([1, 2, 3], {"a": [1, 2, 9], "b": [2, 4, 6]}, exclude=[(3, "a")])
    assert [lines[name].n for name in "ab"] == [2, 3]
    assert sizes(RUNS, more_y=[3], exclude=[{"row": 1, "column": "t"}]) == [5, 5]


def test_a_point_names_its_cell_and_a_click_toggles_it():
    targets = ask(REPEATS, "targets", JOINED, name="fit", look=LOOK)["targets"]
    assert [3, 3, "4, 9.9 (row 3, A2)", "Click to leave it out"] in [each[2:] for each in targets]
    assert edited(REPEATS, JOINED, "toggle", **BAD) == {"exclude": [BAD]}
    without = JOINED | {"exclude": [BAD]}
    assert edited(REPEATS, without, "toggle", **BAD) == {"exclude": []}
    assert [row["left_out"] for row in ask(REPEATS, "table", without)["rows"]][1:3] == [[], [3]]
    assert str({"exclude": [BAD]}) in str(ask(REPEATS, "verdict", JOINED))


def test_a_cell_follows_its_row_and_its_column():
    settings = JOINED | {"exclude": [BAD]}
    assert edited(REPEATS, settings, "remove", row=1)["exclude"] == [{"row": 2, "column": 3}]
    assert edited(REPEATS, settings, "remove", row=3)["exclude"] == []
    before = "x,a,b\n1,2,3\n2,4,6\n3,6,9\n"
    after = "x,c,a,b\n0,1,0,0\n1,1,2,3\n2,1,4,6\n3,1,6,9\n"
    typed = [(2, 0, 2), (8, 0, 8), (18, 0, 2), (26, 0, 2), (34, 0, 2)]
    chosen = {"y": 2, "more_y": [3], "exclude": [{"row": 2, "column": 3}]}
    settled = ask(after, "settle", chosen, before={"text": before}, typed=typed)["settings"]
    assert settled == {"y": 3, "more_y": [4], "exclude": [{"row": 3, "column": 4}]}


def test_a_link_keeps_the_cell_when_it_drops_a_column():
    text = "Name,x,a,b\nAnn,1,2,3\nBo,2,4,60\nCy,3,6,9\n"
    shared = ask(text, "share", {"more_y": [4], "exclude": [{"row": 2, "column": 4}]})
    assert "Ann" not in shared["text"]
    assert answer(shared["text"], **shared["settings"]).lines[1].fit.slope == 3


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        (REPEATS, JOINED | {"exclude": [1, BAD]}, [10]),
        (RUNS, {"more_y": [3], "exclude": [BAD]}, [6, 5]),
        (
            RUNS,
            {"more_y": [3], "x_to": "5", "line_ranges": [{"line": "Fast", "high": "3"}]},
            [5, 3],
        ),
        (GROUPS, {"group": 1, "line_ranges": [{"line": "2", "low": "2"}]}, [4, 3]),
    ],
)
def test_the_script_leaves_out_the_same_points(text, settings, expected):
    assert sizes(text, **settings) == expected
    result, _ = run_script(ask(text, "export", settings, name="script", mark="point")["text"])
    assert numbers_in(report_of(result)) == numbers_in(reported(answer(text, **settings).family))


def test_the_library_takes_a_range_for_each_line_and_refuses_an_unknown_line():
    x, ys = [1, 2, 3, 4], {"a": [1, 2, 3, 9], "b": [0, 4, 6, 8]}
    for ranges in ({"a": (None, 3), "b": (2, 4)}, ["a=..3", "b=2..4"]):
        lines = bestline.fit(x, ys, line_range=ranges)
        assert [lines[name].slope for name in "ab"] == [1, 2]
    with pytest.raises(InputError, match="no line “c”"):
        bestline.fit(x, ys, line_range={"c": (1, 2)})


@pytest.mark.parametrize(
    ("x", "settings"),
    [
        (["-3", "-1.5", "0", "1.428", "7"], {}),
        (["0,5", "1,428", "2", "3,25", "7"], {"x_transform": "reciprocal"}),
        (["1", "10", "100", "1000", "10000"], {"x_log": True}),
        (["1", "2", "3", "5", "7"], {"formulas": ["q = ln(x)"], "x": 3, "y": 2}),
        (["01/02/2024", "13/02/2024", "01/03/2024", "05/04/2024", "06/04/2024"], {}),
        (["Jan 2020", "Feb 2020", "Mar 2020", "Apr 2020", "May 2020"], {}),
        (["22:30:00", "23:10:05", "23:50:00", "00:20:00", "01:00:00"], {}),
    ],
)
def test_a_dragged_range_holds_just_the_points_between_its_stops(x, settings):
    text = "x\ty\n" + "".join(f"{each}\t{row * row}\n" for row, each in enumerate(x))
    stops = range_on(text, **settings)["stops"]
    chosen = settings | {"x_from": stops[1][1], "x_to": stops[3][2]}
    assert list(answer(text, **chosen).line.points.y) == list(map(Fraction, (1, 4, 9)))
    assert range_on(text, **chosen)["ends"] == [1, 3]
    assert range_on(text, **chosen, zoom=True)["stops"][0][1] == stops[1][1]


@pytest.mark.parametrize(
    ("typed", "flag"),
    [({"x_from": "2", "x_to": "5"}, "range_is_dragged"), ({"split": ["3.5"]}, "split_is_dragged")],
)
def test_what_was_dragged_does_not_pass_to_new_data(typed, flag):
    def with_new_data(settings):
        new = RUNS.replace("4.1", "4.3")
        return ask(new, "settle", settings, before={"text": RUNS}, changes=["new-data"])

    assert with_new_data(typed)["settings"] == typed
    settled = with_new_data(typed | {flag: True})
    (notice,) = settled["notices"]
    assert settled["settings"] == {}
    assert notice["choices"][0]["change"] == typed | {flag: True}


APART = "0,0.1,0.3,0.9\n10,1.1,2.2,4.1\n20,2.0,4.1,8.2\n30,3.1,6.3,11.9\n"
TOGETHER = "0,0.1,0.2,0.0\n10,1.1,1.0,1.2\n20,2.0,2.1,1.9\n30,3.1,3.0,3.2\n"


@pytest.mark.parametrize(
    ("heading", "rows", "are_repeats"),
    [
        ("t,0.5 mM,1 mM,2 mM\n", APART, False),
        ("t,0.5 mM,1 mM,2 mM\n", TOGETHER, False),
        ("t,A,B,C\n", APART, False),
        ("t,A,B,C\n", TOGETHER, True),
        ("", APART, False),
        ("", TOGETHER, True),
        ("t,Well 1,Well 2,Well 3\n", APART, False),
        ("t,Well 1,Well 2,Well 3\n", TOGETHER, True),
        ("t,Copper,Iron,Lead\n", TOGETHER, False),
    ],
)
def test_columns_are_offered_as_lines_and_only_repeats_as_repeats(heading, rows, are_repeats):
    changes = [each["change"] for each in ask(heading + rows, "result")["reading"]["offers"]]
    assert changes == [JOINED] * are_repeats + [{"more_y": [3, 4]}]


def offered(text):
    return [each["change"] for each in ask(text, "result")["reading"]["offers"]]


@pytest.mark.parametrize("bad", ["1.6", "160"])
def test_one_bad_reading_leaves_repeats_on_offer_and_makes_none_of_lines(bad):
    rows = f"0,0.01,0.02,0.01\n5,1.0,{bad},0.98\n10,2.1,2.0,2.05\n15,3,3.1,2.95"
    assert JOINED in offered("Conc,A,B,C\n" + rows)
    assert JOINED not in offered("t,A,B,C\n" + APART.replace("2.2,4.1", f"{bad},{bad}"))


@pytest.mark.parametrize(
    ("heading", "is_offered"),
    [
        ("", True),
        ("n,A,B\n", True),
        ("n,0.5 mM,1 mM\n", True),
        ("Student,Hours,Score\n", False),
        ("ID,A,B\n", False),
        (",x,y\n", False),
    ],
)
def test_lines_are_offered_against_a_count_that_was_passed_over(heading, is_offered):
    text = heading + "1,2.1,5\n2,3.9,9.8\n3,6.2,15.1\n4,8,20.3"
    assert offered(text) == [{"x": 1, "y": 2, "more_y": [3]}] * is_offered


@pytest.mark.parametrize(
    ("heading", "further"),
    [
        ("t (s),Force (N),Speed (m/s),Heat (J)", []),
        ("t (s),pH,Speed (m/s),Heat (J)", []),
        ("t (s),Force (N),Speed (m/s),Drag (N)", [4]),
        ("t (s),Abs (0.5 mM),Abs (1 mM),Abs (2 mM)", [3, 4]),
        ("t (s),Height (control),Height (fed),Height (shaded)", [3, 4]),
    ],
)
def test_columns_in_other_units_are_not_offered_as_lines(heading, further):
    assert offered(f"{heading}\n{APART}") == [{"more_y": further}] * bool(further)


def test_the_range_of_one_line_is_named_by_its_line_when_it_goes():
    settings = {"more_y": [3], "line_ranges": [{"line": "Slow", "low": "1", "high": "4"}]}
    settled = ask("a,b\n1,2\n2,5", "settle", settings, before={"text": RUNS}, changes=["new-data"])
    assert "the x range that you set for “Slow”" in settled["notices"][0]["text"]
