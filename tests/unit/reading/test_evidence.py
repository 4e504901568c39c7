"""Headings, totals and codes: what the reader concludes from them, and when it asks."""

from fractions import Fraction

import pytest

from bestline.errors import AmbiguityError, InputError
from tests.support import answer, pairs, points_of, report

X, Y = ["10", "20", "30", "40"], ["2.1", "3.9", "6.2", "7.8"]
POINTS = pairs(10, 2.1, 20, 3.9, 30, 6.2, 40, 7.8)


def table(*columns):
    return "\n".join(map("\t".join, zip(*columns, strict=True)))


def answers(text, **settings):
    """The points that each answer to the text's question gives."""
    with pytest.raises(AmbiguityError) as asked:
        points_of(text, **settings)
    setting = asked.value.setting
    return [points_of(text, **settings | {setting: c.value}) for c in asked.value.choices]


def x_of(text, **settings):
    return [x for x, _ in points_of(text, **settings)]


@pytest.mark.parametrize(
    "heading",
    ["Student", "Trial", "Sample No.", "subject_id", "Frame", "", "Versuch", "Élève", "Muestra"],
)
def test_an_identifier_is_passed_over(heading):
    assert points_of(table([heading, "103", "107", "112", "115"], ["a", *X], ["b", *Y])) == POINTS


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
    assert answer(table(["L", *X], column)).points.y_variable.name == column[0]


def test_marks_in_headings_choose_the_axes():
    assert points_of(table(["Sales (y)", *Y], ["Ads (x)", *X])) == POINTS
    assert points_of(table(["Age (y)", *X], ["Height", *Y])) == POINTS
    assert points_of(table(["t", *X], ["log (x)", *Y])) == POINTS


def test_a_count_has_no_decimals():
    assert points_of("Year\tPopulation\n1990\t1,204\n2000\t1,262") == pairs(1990, 1204, 2000, 1262)
    assert points_of("Jahr\tEinwohner\n1990\t1.204\n2000\t1.262") == pairs(1990, 1204, 2000, 1262)
    assert len(answers("Year\tPopulation (millions)\n1990\t1,204\n2000\t1,262")) == 2


@pytest.mark.parametrize(
    ("column", "days"),
    [
        (["Date", "10/7", "10/13", "10/21", "11/1"], [0, 6, 14, 25]),
        (["Datum", "28.03", "29.03", "01.04", "02.04"], [0, 1, 4, 5]),
        (["Month", "202311", "202312", "202401", "202402"], [0, 30, 61, 92]),
        (["Month", "11/23", "12/23", "1/24", "2/24"], [0, 30, 61, 92]),
        (["Year\tMonth", "2023\t11", "2023\t12", "2024\t1", "2024\t2"], [0, 30, 61, 92]),
        (["Mes\tAño", "nov\t2023", "dic\t2023", "ene\t2024", "feb\t2024"], [0, 30, 61, 92]),
        (["Time", "6am", "12pm", "6pm", "12am"], [0, 0.25, 0.5, 0.75]),
        (["Elapsed", "6:00", "12:00", "18:00", "24:00"], [0.25, 0.5, 0.75, 1]),
        (["When", "Week 1", "Week 2", "Week 4", "Week 8"], [1, 2, 4, 8]),
        (["Month", "Nov", "Dec", "Jan", "Feb"], [11, 12, 13, 14]),
    ],
    ids=lambda value: str(value[1]),
)
def test_a_heading_says_how_its_cells_count_time(column, days):
    assert x_of(table(column, ["v", *Y])) == days


def test_the_numbers_can_be_had_instead_of_dates():
    assert x_of("Year,Month,v\n2023,11,1\n2024,1,2", dates="no") == [2023, 2024]
    dates, fractions = answers("a,v\n3/13,1\n3/15,2\n3/18,4")
    assert ([x for x, _ in dates], fractions[0][0]) == ([0, 2, 5], Fraction(3, 13))


def test_the_same_time_told_twice_is_not_y():
    text = "Date,Elapsed (d),v\n2024-01-01,0,5\n2024-01-03,2,9\n2024-01-08,7,4"
    assert points_of(text) == pairs(0, 5, 2, 9, 7, 4)


def test_a_duration_stays_in_its_place_and_counts_from_zero():
    assert points_of("km,Time\n1,0:09:00\n2,0:18:00") == [
        (1, Fraction(1, 160)),
        (2, Fraction(1, 80)),
    ]


def test_a_clock_that_comes_round_at_twelve_is_a_question():
    onward, as_typed = answers("Time,v\n9:00,1\n12:00,2\n3:00,3")
    assert ([8 * x for x, _ in onward], [8 * x for x, _ in as_typed]) == ([0, 1, 2], [2, 3, 0])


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
    first, second, both = answers("a,b\n1,2\n2,4\n3,7\n\na,b\n1,3\n2,5\n3,9")
    assert (first, both) == (pairs(1, 2, 2, 4, 3, 7), first + second)


@pytest.mark.parametrize("label", ["Total Q1", "Zwischensumme", "Összesen", "Σύνολο", ""])
def test_a_total_stays_out_wherever_it_stands(label):
    text = f"p,a,b\nJan,10,2.1\nFeb,20,3.9\n{label},30,6.0\nApr,30,6.2\nMay,40,7.8\n{label},100,20"
    assert points_of(text) == POINTS
    assert len(points_of(text, include=[3, 6])) == 6


def test_rows_that_add_up_by_chance_are_points():
    for names in ("ABC", ["Ann", "Bob", "Cy"]):
        assert len(points_of(table(["n", *names], "a123", "b257"))) == 3


@pytest.mark.parametrize(
    "note", ["# -99.99 marks missing data", "Fehlwert: -99.99", "NODATA -99.99"]
)
def test_a_declared_code_is_left_out(note):
    text = f"{note}\n\n" + table(["a", *X, "50"], ["b", *Y, "-99.99"])
    assert points_of(text) == POINTS
    assert "code for a missing value" in answer(text).points.left_out[0].reason


def test_an_undeclared_code_is_a_question():
    without, within = answers(table(["a", *X, "50", "60"], ["b", *Y, "-999", "-999"]))
    assert (without, len(within)) == (POINTS, 6)
    assert len(points_of("Missing values: 2\n\na,b\n1,2\n2,2\n3,5\n100,99\n100,98")) == 5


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
    points = answer(table(["a", *X, "50"], ["b", *Y, cell])).points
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


YEARS = "d,v\n1979-07-01,1\n1980-01-01,2\n1980-07-01,4\n1981-07-01,5"


def test_a_year_is_typed_like_the_dates():
    assert x_of(YEARS, x_from="1980", x_to="1980") == [184, 366]
    predicted = report(YEARS, predict=["1980", "1980 days", "30"])["predictions"]
    assert [prediction["x"] for prediction in predicted] == [184, 1980, 30]


@pytest.mark.parametrize(
    "typed", [{"unknowns": ["262,259,266"]}, {"unknowns": ["26,27"]}, {"predict": ["10 100"]}]
)
def test_a_typed_value_that_could_be_several_is_asked_about(typed):
    with pytest.raises(InputError, match="could be one"):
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
        table(["Dependent variable", *Y], ["Independent variable", *X]),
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


@pytest.mark.parametrize(
    "seasons",
    ["1998/99 1999/00 2000/01", "1998-99 1999-00 2000-01", "1998–1999 1999–2000 2000–2001"],
)
def test_a_season_is_its_first_year(seasons):
    assert x_of(table(["Season", *seasons.split()], ["Goals", *Y[:3]])) == [1998, 1999, 2000]


def test_a_season_among_years_is_no_fraction():
    found = answer(table(["2005", "2006", "2007", "2008/09"], Y)).points
    assert list(found.x) == [2005, 2006, 2007] and "2008/09" in found.left_out[0].reason
    with pytest.raises(InputError, match="2012/13"):
        report(table(["2008/09", "2009/10", "2010/11"], Y[:3]), predict=["2012/13"])


@pytest.mark.parametrize(
    ("years", "periods", "days"),
    [
        ("2023,2023,2024,2024", "Period M11 M12 M01 M02", [0, 30, 61, 92]),
        ("2023,,2024,", "Name Nov Dec Jan Feb", [0, 30, 61, 92]),
        ("2023,,2024,", "Period Q03 Q04 Q01 Q02", [0, 92, 184, 275]),
        ("2023,,2024,", "Quarter 3 4 1 2", [0, 92, 184, 275]),
    ],
)
def test_a_year_and_its_periods_are_one_date(years, periods, days):
    assert x_of(table(["Year", *years.split(",")], periods.split(), ["Value", *Y])) == days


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
    with pytest.raises(AmbiguityError, match="beside itself"):
        points_of(text)
    whole = points_of(text, orientation="continued")
    assert sorted(whole) == pairs(1, 3, 2, 5, 3, 7, 4, 9, 5, 4, 6, 2, 7, 1, 8, 8)


@pytest.mark.parametrize("note", ["", "redo"])
@pytest.mark.parametrize("rest", ["", "\n4,16.3,ok"])
def test_the_next_x_is_no_total_for_having_a_note(note, rest):
    text = f"Dose,Response,Notes\n1,4.2,ok\n2,7.9,ok\n3,12.1,{note}{rest}"
    assert 3 in x_of(text)


def test_a_last_row_of_means_is_left_out_unless_the_line_is_perfect():
    assert points_of(table([*X, "25"], [*Y, "5.0"])) == POINTS
    assert len(points_of(table([*X, "25"], [*X, "25"]))) == 5


@pytest.mark.parametrize("scale", ["(£1000)", "($1000s)", "(000)", "($1,000)"])
def test_a_scale_after_a_sideways_label_is_no_value(scale):
    assert points_of(f"Age {' '.join(X)}\nValue {scale} {' '.join(Y)}") == POINTS


@pytest.mark.parametrize("label", ["M", "x̄", "Átlag"])
def test_the_means_above_an_sd_are_a_summary_under_any_label(label):
    text = table(["P1", "P2", "P3", "P4", label, "SD"], [*X, "25", "12.9"], [*Y, "5.01", "2.5"])
    assert points_of(text) == POINTS


def test_a_round_out_of_so_many_is_no_fraction():
    text = "\n".join(f"Epoch {i}/4 - 3s - loss: {y}" for i, y in enumerate(Y, 1))
    assert x_of(text) == [1, 2, 3, 4]


def test_rows_after_a_row_of_words_are_listed():
    rows = table(["A1", "A2", "A3", "A4", "A5", "A6"], [*X, "", ""], [*Y, "Undetermined", "23.1"])
    found = answer(f"Well\tQuantity\tCt\n{rows}").points
    assert [each.line for each in found.left_out] == [6, 7]


@pytest.mark.parametrize("heading", ["Value ($)", "Worth (£)", "Odometer"])
def test_a_heading_in_dollars_settles_the_comma(heading):
    assert points_of(f"Age\t{heading}\n1\t18,500\n2\t16,200") == pairs(1, 18500, 2, 16200)


def test_a_row_above_sweden_is_no_mean_for_being_within_a_percent():
    rows = [
        "AT,2001,401",
        "BE,2002,403",
        "DE,2003,404",
        "FR,2004,406",
        "NL,2005,409",
        "SE,2006,410",
    ]
    assert len(points_of("\n".join(rows))) == 6


@pytest.mark.parametrize(
    "heading", ["序号", "Aluno", "Lp.", "Campione", "№ п/п", "Номер", "サンプル"]
)
def test_an_identifier_in_another_language_is_passed_over(heading):
    assert points_of(table([heading, "1", "2", "3", "4"], ["a", *X], ["b", *Y])) == POINTS


@pytest.mark.parametrize("heading", ["QN_4", "Temp_flag", "QC", "Status"])
def test_a_quality_flag_is_passed_over(heading):
    assert points_of(table(["a", *X], [heading, "3", "3", "1", "9"], ["b", *Y])) == POINTS


def test_the_means_below_a_total_are_a_summary_under_any_label():
    names = ["Oulu", "Turku", "Espoo", "Lahti", "Yhteensä", "Keskiarvo"]
    assert points_of(table(names, [*X, "100", "25"], [*Y, "20.0", "5.0"])) == POINTS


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


def test_minutes_and_seconds_are_one_time():
    text = table(["min", "0", "0", "1", "75"], ["sec", "0", "30", "0", "5"], ["Temp", *Y])
    assert [x * 86_400 for x in x_of(text)] == [0, 30, 60, 4505]


@pytest.mark.parametrize("call", ["plt.figure(figsize=(8, 5))", "plot(m, L, xlim=c(0, 50))"])
def test_a_figures_size_beside_two_lists_is_no_point(call):
    assert points_of(f"m = [{', '.join(X)}]\nL = [{', '.join(Y)}]\n{call}") == POINTS


def test_a_heading_merged_down_two_rows_keeps_its_column():
    text = table(["Height", "", *X], ["Bounce", "Trial 1", *Y], ["", "Trial 2", *Y])
    assert points_of(text) == POINTS and answer(text).table.headings[0] == "Height"


def test_a_word_problem_is_refused_for_what_it_is():
    with pytest.raises(InputError, match="inside sentences"):
        points_of("A taxi charges $7.50 for 2 miles, $13.00 for 4 miles and $21.25 for 7 miles.")


@pytest.mark.parametrize("name", ["x", "m"])
def test_a_list_that_a_comprehension_replaces_is_refused(name):
    lists = f"{name} = [{', '.join(X)}]\nL = [{', '.join(Y)}]"
    with pytest.raises(InputError, match="runs no code"):
        points_of(f"{lists}\n{name} = [v/1000 for v in {name}]")


def test_machines_beside_a_year_are_not_months():
    years = ["2020", "2020", "2021", "2021"]
    text = table(["Year", *years], ["Machine", "M1", "M2", "M1", "M2"], ["Output", *Y])
    assert x_of(text) == list(map(int, years))


def test_a_year_is_not_carried_down_past_december():
    found = answer("Year,Month,T\n2023,11,5\n2023,12,6\n,1,7\n2024,2,8").points
    assert (list(found.x), [each.line for each in found.left_out]) == ([0, 30, 92], [4])


def test_a_date_is_not_carried_down_past_midnight():
    found = answer("Date,Time,T\n2024-03-01,22:00,5\n,23:00,6\n,00:00,7\n,01:00,8").points
    assert [each.line for each in found.left_out] == [4, 5]


def test_minimum_does_not_name_minutes():
    assert x_of("Minimum,v\n06:00,1\n12:00,2") == [0, Fraction(1, 4)]
