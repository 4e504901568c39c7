import pytest

from tests.support import MARKS, TIMESTAMPS, WITH_ERRORS, as_text, ask

ROUTES = ["means", "two-points", "sums", "deviations", "minimum"]


def working(text, route="means", **settings):
    return ask(text, "working", settings, route=route)


def prose(found):
    return " ".join(step["text"] for step in found["steps"])


def numbers(found):
    return [line for step in found["steps"] for line in step["numbers"]]


def test_the_tables_that_students_fill_in():
    sums, deviations = (
        [[c["text"] for c in row] for row in t["rows"]] for t in working(MARKS)["tables"]
    )
    assert sums[1] == ["2", "2", "60", "4", "120", "3600"]
    assert sums[-2:] == [
        ["Total", "15", "310", "55", "978", "19494"],
        ["Mean", "3", "62", "11", "195.6", "3898.8"],
    ]
    assert deviations[-1] == ["Total", "0", "0", "10", "48", "274"]


def test_fractions_stand_beside_decimals_and_rounding_is_marked():
    assert (
        r"m = \frac{5 \cdot 978 - 15 \cdot 310}{5 \cdot 55 - 15^2}"
        r" = \frac{240}{50} = \frac{24}{5} = 4.8" in numbers(working(MARKS, "sums"))
    )
    assert numbers(working("0,0\n3,1", "sums"))[-1] == r"y \approx 0.333333x"


def test_long_sums_and_tables_are_elided():
    found = working(as_text(range(1, 101), range(100, 0, -1)))
    assert r"\sum x = 1 + 2 + 3 + \cdots + 100 = 5050" in numbers(found)
    assert len(found["tables"][0]["rows"]) == 13


@pytest.mark.parametrize("route", ROUTES)
def test_distant_x_is_shifted_and_shifted_back(route):
    found = working(TIMESTAMPS, route)
    assert numbers(found)[0] == "u = x - 1700000000"
    assert "Shift back" in found["steps"][-2]["text"]


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("text", "explanation"),
    [
        ("1,2\n3,8", "two points"),
        ("1,5\n2,5\n4,5", "Every y is the same"),
        ("2,1\n2,5\n2,6", "Every x is the same"),
    ],
)
def test_special_cases_are_explained(text, explanation, route):
    assert explanation in prose(working(text, route))


def test_with_a_mean_of_zero_there_is_no_second_point():
    assert "no second point" in prose(working("-1,1\n0,3\n1,4", "two-points"))


@pytest.mark.parametrize(
    ("notation", "line"),
    [("ax+b", "y = a x + b"), ("a+bx", "y = a + b x"), ("b0+b1x", r"\hat{y} = b_0 + b_1 x")],
)
def test_the_notation_of_the_course(notation, line):
    found = working(MARKS, notation=notation)
    assert found["steps"][-1]["symbols"] == [line]
    assert not any(" m " in f" {line} " for line in numbers(found))


@pytest.mark.parametrize(
    ("settings", "routes"),
    [
        ({}, ROUTES),
        ({"sigma_y": "sy"}, ["sums"]),
        ({"intercept": "0"}, ["sums"]),
        ({"method": "deming"}, ["objective"]),
    ],
)
def test_the_working_belongs_to_the_fit(settings, routes):
    assert [route["name"] for route in working(WITH_ERRORS, **settings)["routes"]] == routes
