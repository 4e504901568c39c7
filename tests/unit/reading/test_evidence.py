"""Headings and layout: what the reader concludes from them, and when it asks."""

import pytest

from bestline.language.errors import AmbiguityError, InputError
from tests.support import answer, pairs, points_of, report
from tests.unit.reading.tables import POINTS, X, Y, answers, offered, table


@pytest.mark.parametrize("heading", ["Sample No.", "subject_id", ""])
def test_an_identifier_is_passed_over(heading):
    assert points_of(table([heading, "103", "107", "112", "115"], ["a", *X], ["b", *Y])) == POINTS


@pytest.mark.parametrize("heading", ["Student", "Trial", "Frame", "Versuch", "Élève", "Muestra"])
def test_under_any_other_word_only_a_count_of_the_rows_is_passed_over(heading):
    assert points_of(table([heading, *"1234"], ["a", *X], ["b", *Y])) == POINTS
    text = table([heading, "103", "107", "112", "115"], ["a", *X], ["b", *Y])
    assert points_of(text)[0] == (103, 10) and POINTS in offered(text)


@pytest.mark.parametrize(
    "column",
    [
        ["SD", "0.1", "0.2", "0.1", "0.3"],
        ["±", "0.1", "0.2", "0.1", "0.3"],
        ["ΔL", "0.1", "0.2", "0.1", "0.3"],
        ["Rest", "7", "7", "7", "7"],
        ["Gain", "8", "", "", ""],
        ["Tube ID", "4", "9", "2", "7"],
    ],
    ids=lambda column: column[0],
)
def test_what_is_no_measurement_is_y_only_if_nothing_else_is(column):
    assert points_of(table(["L", *X], column, ["T", *Y])) == POINTS
    assert answer(table(["L", *X], column)).dataset.columns[0].y_variable.name == column[0]


def test_marks_in_headings_choose_the_axes():
    assert points_of(table(["Sales (y)", *Y], ["Ads (x)", *X])) == POINTS
    assert points_of(table(["Age (y)", *X], ["Height", *Y])) == POINTS
    assert points_of(table(["t", *X], ["log (x)", *Y])) == POINTS


def test_the_name_of_a_count_settles_no_mark():
    assert len(answers("Year\tPopulation\n1990\t1,204\n2000\t1,262")) == 2
    text = "Jahr\tEinwohner\n1990\t1.204\n2000\t1.262"
    assert points_of(text) == pairs(1990, 1.204, 2000, 1.262)
    assert pairs(1990, 1204, 2000, 1262) in answers(text, locale="de")


def test_a_half_readable_column_is_asked_about():
    text = "c,Signal,Temp\n1,<0.5,20\n2,<0.5,21\n3,<0.5,20\n4,0.7,22\n5,0.9,23"
    assert [len(points) for points in answers(text)] == [2, 5]


def test_a_first_row_that_could_be_either_is_a_question():
    assert [len(points) for points in answers(table(["2023", *X], ["2024", *Y]))] == [4, 5]
    assert points_of(table(["2023 cost", *X], ["2024 cost", *Y])) == POINTS


def test_a_small_table_that_may_lie_sideways_is_a_question():
    along, down = answers("Year\t2020\t2021\t2022\nSales\t2\t4\t7\nCost\t1\t2\t3")
    assert (along, down) == (pairs(2020, 2, 2021, 4, 2022, 7), pairs(2, 4, 1, 2))


def test_a_table_may_continue_beside_or_below_itself():
    assert answers("a,b,,a,b\n10,2.1,,30,6.2\n20,3.9,,40,7.8") == [POINTS, POINTS[:2]]
    text = "a,b\n1,2\n2,4\n3,7\n\na,b\n1,3\n2,5\n3,9"
    first, (second, both) = points_of(text), offered(text)
    assert (first, both) == (pairs(1, 2, 2, 4, 3, 7), first + second)


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("11.2 b", "number with a flag"),
        ("10 - 19", "range"),
        ("5 ft 2 in", "two units"),
        ("<0.5", "limit"),
        ("1o", "letter where a digit"),
        ("#####", "too narrow"),
    ],
)
def test_a_cell_that_is_not_read_whole_gets_its_true_reason(cell, reason):
    points = answer(table(["a", *X, "50"], ["b", *Y, cell])).dataset.columns[0]
    assert len(points) == 4
    assert reason in points.left_out[0].reason


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Mass (g)\tv\n500\t1\n1 kg\t2", "heading says g"),
        ("a\tb\n1\t800000\n2\t1,2 Mio", "mixes units"),
        ("Year Pop\n10 1 200\n20 2 400\n30 3 500", "names 2 columns"),
        ("Age Rate\n10 - 19 2.1\n20 - 29 3.9", "is a range"),
        ("x = [1, 2, 3]\ny = np.log([2, 4, 7])", "runs no code"),
        ("x = [1, 2, 3]\ny = [2, 4, 7]*1e-3", "runs no code"),
        ("x = [1, 2, 3]\ny = 2*np.array([2, 4, 7])", "runs no code"),
        ("x = [1, 2, 3]\ny = [2, 4, 7]\ny = y / 60", "runs no code"),
        ("t = linspace(0, 10, 3)\nv = [2, 4, 7]", "runs no code"),
        ("A =\n  1.0e+03 *\n 1.0 0.2\n 2.0 0.4", "multiplied by 1.0e.03"),
    ],
)
def test_no_number_is_fished_out(text, message):
    with pytest.raises(InputError, match=message):
        points_of(text)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"unknowns": ["262,259,266"]}, "could be one reading or several"),
        ({"unknowns": ["26,27"]}, "could be one reading or several"),
        ({"predict": ["10 100"]}, "can be read in more than one way"),
    ],
)
def test_a_typed_value_that_could_be_several_is_asked_about(typed, message):
    with pytest.raises(InputError, match=message):
        report(table(["a", *X], ["b", *Y]), **typed)


def test_the_convention_of_the_data_settles_a_typed_value():
    def readings(text, typed):
        return report(text, unknowns=[typed])["unknowns"][0]["readings"]

    assert readings("1\t2,5\n2\t4,5\n3\t7", "26,27") == [26.27]
    assert readings("1\t1,000,000\n2\t2,500,000\n3\t3,100,000", "2,259,266") == [2259266]
    assert readings("1\t2.5\n2\t4.5\n3\t7", "26, 27") == [26, 27]
    assert (
        report("10 000\t2\n20 000\t4\n30 000\t7", predict=["10 100"])["predictions"][0]["x"]
        == 10100
    )


def test_a_heading_repeated_after_a_page_break_does_not_make_two_lists():
    text = "F (kN) e (µm)\n5 121\n10 238\nPage 3 of 8\nF (kN) e (µm)\n15 362\n20 479"
    assert points_of(text) == pairs(5, 121, 10, 238, 15, 362, 20, 479)


@pytest.mark.parametrize("unit", ["#", "no.", "-"])
def test_a_count_is_no_unit_of_a_measurement(unit):
    text = table(["Run", unit, *"1234"], ["I", "mA", *X], ["U", "V", *Y])
    assert points_of(text) == POINTS


def test_a_number_that_ends_a_label_is_not_fitted():
    rows = "\nAlfa 8 187 4575\nBeta 15 171 3349\nGamma 12 220 5400"
    assert points_of("Phone Mass (g) Cell (mAh)" + rows) == pairs(187, 4575, 171, 3349, 220, 5400)
    with pytest.raises(AmbiguityError, match="names 3 columns"):
        points_of("Phone Mass Cell" + rows + "\nDelta S24 167 4000")


@pytest.mark.parametrize(
    "text",
    [
        table(["Sales (dependent, Y)", *Y], ["Calls (independent, X)", *X]),
        table(["Widget", *"1234", "Mean"], ["a", *X, "25"], ["b", *Y, "5"]),
        table(["id", *"3589", "4 records"], ["a", *X, ""], ["b", *Y, ""]),
        " id | a | b\n----+---+---\n 7 | 10 | 2.1\n 9 | 20 | 3.9\n 12 | 30 | 6.2\n 13 | 40 | 7.8\n(4 rows)",
        "Here they are:\n\n> a\tb\n> 10\t2.1\n> 20\t3.9\n> 30\t6.2\n> 40\t7.8\n\nThanks",
        "x   y\n10\t2.1\n20 3.9\n30 \t6.2\n40\t\t7.8",
        "Table 3. Roots after 14 days\nSalt (mM) Root length (mm)\n10 2.1\n20 3.9\n30 6.2\n40 7.8\n* p < 0.05; ** p < 0.01 versus control",
        "١٠\t٢٫١\n٢٠\t٣٫٩\n٣٠\t٦٫٢\n٤٠\t٧٫٨",
        "Candle results:\n• 10 min – 2.1 cm\n• 20 min – 3.9 cm\n• 30 min – 6.2 cm\n• 40 min – 7.8 cm",
    ],
)
def test_what_surrounds_the_points_says_which_they_are(text):
    assert points_of(text) == POINTS


@pytest.mark.parametrize("types", ["15s\t20n\t14n", "8k\t-\t-"])
def test_one_stray_cell_does_not_make_an_identifier_a_measurement(types):
    rows = table(["0164", "0165", "0166", "0167"], X, Y)
    assert points_of(f"site_no\ta\tb\n{types}\n{rows}") == POINTS


def test_a_serial_monitor_prints_no_decimal_comma():
    text = "\n".join(f"14:02:1{i}.120 -> {1000 * i},{512 + 18 * i * i}" for i in range(4))
    assert [(x * 86_400, y) for x, y in points_of(text)] == pairs(0, 512, 1, 530, 2, 584, 3, 674)


@pytest.mark.parametrize(
    "text", ["1 3 2 5\n3 7 4 9\n5 4 6 2\n7 1 8 8", "1 3 5 4\n2 5 6 2\n3 7 7 1\n4 9 8 8"]
)
def test_pairs_side_by_side_without_headings_are_a_question(text):
    with pytest.raises(AmbiguityError, match="side by side"):
        points_of(text)
    whole = points_of(text, orientation="continued")
    assert sorted(whole) == pairs(1, 3, 2, 5, 3, 7, 4, 9, 5, 4, 6, 2, 7, 1, 8, 8)


@pytest.mark.parametrize("scale", ["(£1000)", "($1000s)", "(000)", "($1,000)"])
def test_a_scale_after_a_sideways_label_is_no_value(scale):
    assert points_of(f"Age {' '.join(X)}\nValue {scale} {' '.join(Y)}") == POINTS


def test_rows_after_a_row_of_words_are_listed():
    rows = table(["A1", "A2", "A3", "A4", "A5", "A6"], [*X, "", ""], [*Y, "Undetermined", "23.1"])
    found = answer(f"Well\tQuantity\tCt\n{rows}").dataset.columns[0]
    assert [each.line for each in found.left_out] == [6, 7]


@pytest.mark.parametrize("heading", ["Value ($)", "Worth (£)"])
def test_a_heading_in_dollars_settles_the_comma(heading):
    assert points_of(f"Age\t{heading}\n1\t18,500\n2\t16,200") == pairs(1, 18500, 2, 16200)


@pytest.mark.parametrize(
    "heading", ["序号", "Aluno", "Lp.", "Campione", "№ п/п", "Номер", "サンプル"]
)
def test_an_identifier_in_another_language_is_passed_over(heading):
    assert points_of(table([heading, "1", "2", "3", "4"], ["a", *X], ["b", *Y])) == POINTS


@pytest.mark.parametrize("heading", ["QN_4", "Temp_flag", "QC", "Status"])
def test_the_column_after_a_quality_flag_is_the_first_alternative(heading):
    assert offered(table(["a", *X], [heading, "3", "3", "1", "9"], ["b", *Y]))[0] == POINTS


def test_full_width_punctuation_is_punctuation():
    assert points_of(f"x：{'，'.join(X)}\ny：{'，'.join(Y)}") == POINTS


@pytest.mark.parametrize("zero", [" $-   ", "$ -", "£-"])
def test_an_accountants_dash_is_zero(zero):
    sign = zero.strip()[0]
    assert points_of(f"1\t({sign}5.00)\n2\t{zero}\n3\t{sign}6.00") == pairs(1, -5, 2, 0, 3, 6)


@pytest.mark.parametrize("change", ["+ 273.15", "- 20", "-20  # zeroed", "- start", "+ T0"])
def test_a_sum_after_a_list_is_not_dropped(change):
    with pytest.raises(InputError, match="runs no code"):
        points_of(f"T = np.array([20, 30, 40]) {change}\nP = np.array([101, 104, 108])")


@pytest.mark.parametrize("header", ["Country GDP Life", "Country GDP per head Life expectancy"])
def test_spaces_that_may_group_thousands_are_a_question(header):
    with pytest.raises(AmbiguityError, match="has a space in it"):
        points_of(f"{header}\nPeru 13 500 77.3\nChile 13 200 80.3\nKenya 1 880 66.7")


@pytest.mark.parametrize("heading", ["¹", "Rank"])
def test_a_count_under_a_sign_or_a_rank_is_passed_over(heading):
    assert points_of(table([heading, "1", "2", "3", "4"], ["a", *X], ["b", *Y])) == POINTS


@pytest.mark.parametrize("call", ["plt.figure(figsize=(8, 5))", "plot(m, L, xlim=c(0, 50))"])
def test_a_figures_size_beside_two_lists_is_no_point(call):
    assert points_of(f"m = [{', '.join(X)}]\nL = [{', '.join(Y)}]\n{call}") == POINTS


def test_a_heading_merged_down_two_rows_keeps_its_column():
    text = table(["Height", "", *X], ["Bounce", "Trial 1", *Y], ["", "Trial 2", *Y])
    assert points_of(text) == POINTS and answer(text).reading.table.headings[0] == "Height"


def test_a_word_problem_is_refused_for_what_it_is():
    with pytest.raises(InputError, match="inside sentences"):
        points_of("A taxi charges $7.50 for 2 miles, $13.00 for 4 miles and $21.25 for 7 miles.")


@pytest.mark.parametrize("name", ["x", "m"])
def test_a_list_that_a_comprehension_replaces_is_refused(name):
    lists = f"{name} = [{', '.join(X)}]\nL = [{', '.join(Y)}]"
    with pytest.raises(InputError, match="runs no code"):
        points_of(f"{lists}\n{name} = [v/1000 for v in {name}]")


def test_a_count_before_three_repeats_is_x():
    text = table(["Coils", *"1234"], *([f"Trial {n}", *Y] for n in "123"))
    assert [x for x, _ in points_of(text)] == [1, 2, 3, 4]


@pytest.mark.parametrize("count", [12, 1500])
@pytest.mark.parametrize("x", ["{}", "{}.125"])
def test_lines_that_were_never_divided_do_not_settle_the_decimal_mark(x, count):
    rows = "".join(f"{x.format(i % 90 + 1)}\t{i % 7 + 8}.020\n" for i in range(count))
    typed_below = rows + "41,47\n42,49\n43,51"
    assert points_of(typed_below, locale="en-GB") == points_of(rows, locale="en-GB")


FEET = ["Total\t47.0", "Mean\t11.75", "Measured on day 2", "Source: lab 2.1", "30", "2,5"]


@pytest.mark.parametrize("foot", FEET)
def test_dashes_stay_bullets_whatever_follows_the_list(foot):
    listed = "Load\tValue\n- 10\t4.4\n- 15\t9.0\n- 20\t14.4\n- 25\t19.2\n"
    assert [x for x, _ in points_of(listed + foot)] == [10, 15, 20, 25]


@pytest.mark.parametrize("last", ["5\t7", "5.5\t7", "0\t7\nTotal\t9"])
def test_dashes_stay_signs_where_a_row_has_none(last):
    assert points_of("x\ty\n- 15\t1\n- 10\t4\n- 5\t2\n" + last)[0] == (-15, 1)


LISTED = "- 1, 2\n- 2, 4\n- 3, 7\n"


@pytest.mark.parametrize(
    ("text", "taken", "other"),
    [
        (LISTED, [1, 2, 3], [-1, -2, -3]),
        (LISTED + "5, 9", [1, 2, 3, 5], [-1, -2, -3, 5]),
        (LISTED.replace(",", "") + "5 9", [1, 2, 3, 5], [-1, -2, -3, 5]),
        ("T V\n- 20 2\n- 10 4\n0 5\n10 7", [-20, -10, 0, 10], [20, 10, 0, 10]),
        ("T\tV\n- 20\t- 2\n- 10\t- 4\n- 5\t- 7", [-20, -10, -5], [20, 10, 5]),
        ("- 20\t2\n- 10\t3\n0\t5\n- Measured on day 2", [-20, -10, 0], [20, 10, 0]),
        ("0\t1\n- 5\t2\n- 10\t4", [0, -5, -10], [0, 5, 10]),
    ],
)
def test_whether_dashes_are_bullets_or_signs_is_an_assumption(text, taken, other):
    assert [x for x, _ in points_of(text)] == taken
    assert [[x for x, _ in points] for points in offered(text)] == [other]


@pytest.mark.parametrize(
    ("text", "xs"),
    [
        ("- -1, 2\n- -2, 5\n- 3, 6\n5, 9", [-1, -2, 3, 5]),
        ("• 1\t2\n• 2\t4\n3\t5\n4\t8\n5\t9", [1, 2, 3, 4, 5]),
        ("- 3 samples were used\n- 10 minutes each\nx,y\n1,2\n2,4\n3,7", [1, 2, 3]),
        (" − 20 2\n  − 10 4\n   − 5 7", [-20, -10, -5]),
        ("− 20 2\n− 10 4\n− 5 7", [-20, -10, -5]),
        ("a b\n- 1\n- 2\n3 4\n4 6\n5 7", [3, 4, 5]),
    ],
)
def test_a_mark_that_can_be_only_one_thing_needs_no_assumption(text, xs):
    assert ([x for x, _ in points_of(text)], offered(text)) == (xs, [])


def test_a_footnote_does_not_settle_the_decimal_mark():
    text = "Jahr Umsatz\n2001 1.490\n2002 3.050\n2003 5.060\n2004 6.650\n"
    with pytest.raises(AmbiguityError, match="1490"):
        points_of(text + "Quelle: Tabelle 2.1", locale="de")
    assert points_of(text + "Summe 16.250,0", locale="de")[0] == (2001, 1490)


@pytest.mark.parametrize("stray", ["3.5", "7,", "12", "0.25"])
def test_a_stray_line_does_not_make_an_index_a_measurement(stray):
    assert points_of(table(["No.", *"1234"], ["a", *X], ["b", *Y]) + f"\n{stray}") == POINTS


def test_a_row_with_only_its_index_still_counts():
    text = table(["No.", *"12345"], ["a", X[0], "", *X[1:]], ["b", Y[0], "", *Y[1:]])
    assert points_of(text) == POINTS


def test_a_row_that_is_no_time_does_not_hide_a_twelve_hour_clock():
    with pytest.raises(AmbiguityError, match="12-hour"):
        points_of("Time\tTemp\n10:00\t12\n11:00\t14\n12:00\t16\n1:00\t18\nMean\t15")


def test_the_months_of_one_year_are_no_count_out_of_a_total():
    text = "Month\ty\n" + "\n".join(f"{month:02}/2024\t{month % 5}" for month in range(1, 13))
    assert [x for x, _ in points_of(text)][:3] == [0, 31, 60]
