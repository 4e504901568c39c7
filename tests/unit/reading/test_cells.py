from fractions import Fraction

import pytest

from bestline.language.errors import AmbiguityError, InputError
from bestline.reading.values.numbers import read_number
from tests.support import answer


def column(*cells, separator="\t", **settings):
    text = "\n".join(f"{10 * row + 5}{separator}{cell}" for row, cell in enumerate(cells))
    return list(answer(f"x{separator}y\n{text}", **settings).dataset.columns[0].y)


def days(*cells, **settings):
    return list(
        answer("when\tv\n" + "\n".join(f"{c}\t1" for c in cells), **settings).dataset.columns[0].x
    )


SPELLINGS = {
    "1500": "1.5e3|1.5E+03|1.5D3|1.5×10^3|1.5 x 10^3|1.5*10**3|1.5·10³|1,5E3|1.5 E+03|+1500|1500."
    "|1.5\\times10^{3}|1.5*^3|1 500|1\u202f500|1'500|1,500.00|1.500,00|$1,500|£ 1,500|1500 €|'1500"
    "|USD 1500|1500%|1500 m/s²|1500 m2|1500*|1500 [1]|1500 ± 20|1500°C"
    "|1500.-|1500,–|1500[1][a]|1500.0(3)|1.5 × 10+3",
    "-0.0025": "−0.0025|–.0025|-2.5e−3|(0.0025)|($0.0025)|$(0.0025)|-$0.0025|0.0025-|-2.5×10⁻³"
    "|-2.5 × 10^(-3)|-1/400|- 0.0025|-2.5 × 10-3|(0.0025%)",
    "3/2": "3/2|1 1/2|1½",
    "1000": "10^3|10³|1.000e3",
    "1234567.5": "12,34,567.5|1.234.567,5|1 234 567,5",
}


@pytest.mark.parametrize(
    ("cell", "value"), [(c, value) for value, cells in SPELLINGS.items() for c in cells.split("|")]
)
def test_spellings_of_a_number(cell, value):
    assert read_number(cell, "point") == Fraction(value)
    assert column(cell, cell) == [Fraction(value)] * 2


@pytest.mark.parametrize(
    "cell",
    [
        "",
        "-",
        "—",
        "?",
        "NA",
        "n/a",
        "NaN",
        "inf",
        "-Infinity",
        "#N/A",
        "#DIV/0!",
        "null",
        "***",
        "1_000",
        "1.2.3",
        "1O.5",
        "1l",
        "--5",
        "(5",
        "1/0",
        "5-7",
        "2^3",
        "11^2",
        ">5",
        "1,23,4",
        "0x1F",
        "1e",
        "1.2 kg",
    ],
)
def test_what_is_not_a_number_is_left_out_and_never_zero(cell):
    assert column("1", "2", cell, "4") == [1, 2, 4]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (("1,200", "3,5"), ("1.2", "3.5")),
        (("1,200", "930.5"), ("1200", "930.5")),
        (("1.200", "930,5"), ("1200", "930.5")),
        (("1,200", "0,125"), ("1.2", "0.125")),
        (("1,200", "1,000,000"), ("1200", "1000000")),
        (("1,200", "1234,567"), ("1.2", "1234.567")),
        (("$950", "$1,200"), ("950", "1200")),
        (("1.200", "1.450"), ("1.2", "1.45")),
        (("2", "1.125", "2.375"), ("2", "1.125", "2.375")),
        (("0.000", "1,250", "0,5"), ("0", "1.25", "0.5")),
        (("0,000", "1,250"), ("0", "1.25")),
        (("0,125", "1,200.5", "2,200.5", "1,300"), ("0.125", "1200.5", "2200.5", "1300")),
        (("8.7%", "0", "-2%"), ("8.7", "0", "-2")),
        (("1 day", "2 days"), ("1", "2")),
        (("1 kg", "2", "3"), ("1", "2", "3")),
        (("1 KG", "2kg"), ("1", "2")),
        (("1/2", "1/3", "3/4"), ("1/2", "1/3", "3/4")),
    ],
)
def test_a_column_decides_its_convention_as_a_whole(cells, values):
    assert column(*cells) == list(map(Fraction, values))


def test_the_rest_of_the_table_settles_a_column():
    assert list(answer("0,5\t1,200\n1,5\t1,450").dataset.columns[0].y) == [
        Fraction("1.2"),
        Fraction("1.45"),
    ]
    assert list(answer("0.5\t1,200\n1.5\t1,450").dataset.columns[0].y) == [1200, 1450]
    assert list(answer("0,5;1.200\n1,5;1.450").dataset.columns[0].y) == [1200, 1450]


@pytest.mark.parametrize(
    ("cells", "separator"),
    [
        (("1,200", "1,450"), "\t"),
        (("950", "1.200"), "\t"),
        (("1.200", "1.450"), ";"),
        (('"1,200"', '"1,450"'), ","),
        (("1.200 €", "1.450 €"), "\t"),
        (("0,5", "1,200", "3.5"), "\t"),
        (("1.200", "2.437", "4,6"), "\t"),
        (("1,200", "2,437", "4.6"), "\t"),
    ],
)
def test_two_possible_values_are_a_question(cells, separator):
    with pytest.raises(AmbiguityError, match="thousands") as question:
        column(*cells, separator=separator)
    readings = [column(*cells, separator=separator, **c.change) for c in question.value.offers]
    assert {Fraction("1.2"), 1200} <= {value for reading in readings for value in reading}


@pytest.mark.parametrize(
    "cells",
    [("500 g", "1 kg", "2 kg"), ("5 mW", "1 MW"), ("$5", "€6"), ("8%", "0.09"), ("900", "1.2k")],
)
def test_mixed_units_are_refused_with_their_lines(cells):
    with pytest.raises(InputError, match=r"mixes units.*line"):
        column(*cells)


def test_mixed_units_are_refused_after_spaces_and_in_a_column_of_their_own():
    for text in ("1 500 g\n2 1.2 kg\n3 1.5 kg", "x,y,unit\n1,500,g\n2,1.2,kg"):
        with pytest.raises(InputError, match="mixes units"):
            _ = answer(text).dataset.columns[0]


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-02-28", "2024-03-01"),
        ("2024/2/28", "2024/3/1"),
        ("28.02.2024", "01.03.2024"),
        ("2/28/24", "3/1/24"),
        ("28-Feb-24", "01-MAR-24"),
        ("Feb 28, 2024", "March 1st, 2024"),
        ("Wed, 28 February 2024", "2024-03-01"),
        ("28. Februar 2024", "1. März 2024"),
        ("2024年2月28日", "2024年3月1日"),
        ("2024-02-28T23:00:00Z", "2024-03-02T01:00:00+02:00"),
        ("2/28/2024 1:30 PM", "3/1/2024 13:30:00"),
        ("5-Jan", "7-Jan"),
    ],
)
def test_dates_are_days_since_the_earliest(cells):
    assert days(*cells) == [0, 2]
    assert days(*reversed(cells)) == [2, 0]


def test_months_quarters_and_times():
    for cells in (
        ("Jan 2024", "Apr 2024"),
        ("Jan-24", "Apr-24"),
        ("2024-01", "2024-04"),
        ("1748-01", "1748-04"),
        ("2024 Q1", "2024 Q2"),
        ("1/2024", "4/2024"),
    ):
        assert days(*cells) == [0, 91]
    assert days("09:00", "15:00") == days("11:00 PM", "5:00 AM") == [0, Fraction(1, 4)]
    assert days("23:30", "00:30") == [0, Fraction(1, 24)]
    assert days("0:01.5", "1:01.5") == [Fraction(s) / 86400 for s in ("1.5", "61.5")]
    assert days("2024-01-01 00:00:00.25", "2024-01-01 00:00:01") == [0, Fraction(3, 4 * 86400)]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Time,v\n2024-01-01,18:00,1\n2024-01-02,06:00,2",
        "2024-01-01 18:00 1\n2024-01-02 06:00 2",
        "1 Jan 2024 18:00 1\n2 Jan 2024 06:00 2",
        "v,when\n1,2024-01-01 18:00\n2,2024-01-02 06:00",
    ],
)
def test_a_date_and_its_time_are_one_x(text):
    points = answer(text).dataset.columns[0]
    assert (list(points.x), list(points.y)) == ([0, Fraction(1, 2)], [1, 2])


def test_compact_dates_are_dates_under_a_heading_that_says_so():
    assert list(answer("date,v\n20240228,1\n20240301,2").dataset.columns[0].x) == [0, 2]


def test_ambiguous_dates_and_times_are_a_question():
    with pytest.raises(AmbiguityError, match="day or the month"):
        days("03/04/2024", "05/04/2024")
    assert days("03/04/2024", "05/04/2024", date_order="dmy") == [0, 2]
    assert days("03/04/2024", "05/04/2024", date_order="mdy") == [0, 61]
    assert days("01/01/2023", "01/01/2024") == [0, 365]
    with pytest.raises(AmbiguityError, match="minutes"):
        days("10:00", "45:30")


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (("13/01/2024", "01/14/2024"), "disagree"),
        (("27-Feb", "2-Mar"), "no year"),
        (("3/1", "3/2", "3/3"), "a number or a date"),
    ],
)
def test_dates_that_cannot_be_placed_are_refused(cells, message):
    with pytest.raises(InputError, match=message):
        days(*cells)


def test_an_impossible_date_is_left_out():
    assert days("2023-02-28", "2023-02-29", "2023-03-01") == [0, 1]


@pytest.mark.parametrize(
    ("telling", "value"), [("0,125", "1.25"), ("2,5", "1.25"), ("925.5", "1250")]
)
def test_one_cell_anywhere_settles_a_long_column(telling, value):
    cells = ["1,250"] * 3000
    cells[1777] = telling
    assert column(*cells)[0] == Fraction(value)
