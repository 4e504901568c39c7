import random
import re
from datetime import datetime, timedelta
from xml.etree import ElementTree

import pytest

from bestline.present.figures.axes import Scale
from bestline.present.figures.catalogue import NAMES
from bestline.present.figures.chart import Chart
from bestline.present.figures.labels import text_width
from bestline.present.figures.layout import Sheet
from bestline.present.figures.look import Look
from bestline.present.figures.residual_plots import influence_plot
from bestline.present.figures.svg import to_svg
from tests.support import EVERY_KIND_OF_FIT, MARKS, TIMESTAMPS, WITH_ERRORS, as_text, ask, line_of

EVERYTHING = dict.fromkeys(
    ["confidence_band", "prediction_band", "residuals", "squares", "anchors"], True
)
AWKWARD = {
    "timestamps": TIMESTAMPS,
    "two points": "1,2\n3,8",
    "constant y": "1,0\n2,0\n4,0",
    "mean x zero": "-1,1\n0,3\n1,4",
    "extremes": "1e-100,1e100\n2e-100,-1e100\n3e-100,1e99",
    "beyond floats": as_text([10**30 + k for k in (1, 2, 4)], [f"1.{k:030}" for k in (3, 1, 8)]),
    "dates": "d,v\n0001-01-01,1\n2024-01-01,3\n9999-12-31,4",
    "times": "t,v\n00:00,1\n00:20,3\n01:00,4",
}


def drawing(text, name="fit", settings=None, **look):
    """The picture, with its targets."""
    question = {"name": name, "look": {"standalone": False, **look}}
    return ask(text, "figure", settings, **question) | ask(text, "targets", settings, **question)


def words(found):
    return [node.text for node in ElementTree.fromstring(found["svg"]).findall(".//{*}text")]


@pytest.mark.parametrize(
    "pattern", ["Upper catchment station number {}, left bank (north)", "{0}{0} " + "long " * 9]
)
def test_long_names_still_differ_in_the_legend(pattern):
    rows = (f'{x},{x * n},"{pattern.format(n)}"' for n in range(1, 9) for x in (1, 2, 4))
    found = words(drawing("x,y,site\n" + "\n".join(rows), settings={"group": 3}, width=700))
    assert len({word for word in found if "…" in word}) == 8


def test_a_long_name_of_x_stays_on_a_narrow_page():
    x, y = "Concentration of dissolved inorganic phosphate", "Absorbance of the sample, " * 3
    found = drawing(f'{x},"{y}"\n1,1e8\n2,2.4e8\n3,3e8', width=340, height=320, font_size=12)
    texts = ElementTree.fromstring(found["svg"]).findall(".//{*}text")
    name = next(node for node in texts if node.text.startswith("Concentration"))
    assert float(name.get("x")) + text_width(name.text, 12) / 2 <= 340.01
    assert not any("00000" in word for word in words(found))


def test_a_range_with_no_points_gives_a_message_and_no_plot():
    assert drawing(MARKS, settings={"x_from": "9"}).keys() == {"problem"}


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_every_figure_keeps_awkward_points_in_its_frame(text):
    for name in NAMES:
        found = drawing(text, name, EVERYTHING)
        assert "nan" not in found["svg"].replace("dominant", "")
        assert all(0 <= x <= 1 and 0 <= y <= 1 for x, y, *_ in found["targets"])
    assert len({x for x, *_ in drawing(text)["targets"]}) == line_of(text).fit.n


@pytest.mark.parametrize("settings", EVERY_KIND_OF_FIT, ids=str)
def test_every_kind_of_fit_is_drawn(settings):
    for name in ("fit", "curve", "residuals", "normal"):
        assert len(drawing(WITH_ERRORS, name, settings | EVERYTHING)["targets"]) == 5


@pytest.mark.parametrize(
    "label", ["<script>", "$5 to $10", "温度", "_x", "a & b", r"$\frac$", "الطول"]
)
def test_a_label_shows_as_typed(label):
    assert words(drawing(MARKS, settings={"x_name": label}, title=label)).count(label) == 2


def test_dates_and_distant_values_get_readable_ticks():
    assert {"Jan 2024", "Jul 2024"} <= set(words(drawing("d,v\n2024-01-01,1\n2024-12-01,2")))
    assert "x − 1e30" in words(drawing(AWKWARD["beyond floats"]))


@pytest.mark.parametrize(
    ("first", "last", "ticks"),
    [
        ("2015", "2023", {"2016", "2020"}),
        ("1e-100", "4e-100", {"1e−100", "3e−100"}),
        ("1e99", "4e99", {"1e99", "3e99"}),
        ("1700000000", "1700000004", {"1700000000", "1700000002"}),
        ("1700000000.001", "1700000000.005", {"0.002", "0.004", "x − 1700000000"}),
        ("1990-06-01", "2024-06-01", {"2000", "2020"}),
        ("2024-03-09 21:00", "2024-03-10 03:00", {"22:00", "10 Mar", "02:00"}),
        ("00:00:00", "00:00:40", {"00:00:10", "00:00:30"}),
        ("1000-01-01", "9999-12-31", {"x (days since 1000-01-01)"}),
    ],
)
def test_ticks_say_the_true_values(first, last, ticks):
    assert ticks <= set(words(drawing(f"x,y\n{first},1\n{last},2")))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("width", [260, 900])
def test_any_stretch_of_time_gets_ticks(width):
    start = datetime(2023, 12, 30, 22, 47, 13)
    for power in range(2, 26):
        end = start + timedelta(seconds=round(2.6**power))
        found = drawing(f"x,y\n{start},1\n{end},2", width=width, font_size=12)
        assert any(re.search("[A-Z:]|^[23]...$", word) for word in words(found)), end


def test_a_target_lies_on_its_marker():
    found = drawing(
        MARKS, settings={"confidence_band": True, "no_residual_strip": True}, title="Marks"
    )
    left, top, width, height = found["frame"]
    (markers,) = ElementTree.fromstring(found["svg"]).findall(".//{*}polyline")
    drawn = [float(n) for place in markers.get("points").split()[1:-1] for n in place.split(",")]
    aimed = [(left + u * width, top + (1 - v) * height) for u, v, *_ in found["targets"]]
    assert drawn == pytest.approx([length for place in aimed for length in place], abs=0.05)


def test_an_exported_figure_has_an_object_for_each_point():
    found = drawing(MARKS, settings={"no_residual_strip": True}, standalone=True)
    assert len(ElementTree.fromstring(found["svg"]).findall(".//{*}use")) == line_of(MARKS).fit.n


def test_a_figure_keeps_nothing_of_those_before_it():
    before = drawing(MARKS)
    for name in NAMES:
        look = {"dark": True, "font_size": 13, "width": 900, "title": "Other", "x_label": "x" * 200}
        drawing(AWKWARD["times"], name, EVERYTHING, **look)
    assert drawing(MARKS) == before


@pytest.mark.parametrize("label", ["_x", r"$\frac$"])
def test_a_legend_shows_any_label_as_typed(label):
    sheet, look, scale = Sheet(), Look(), Scale.around([0, 1], "x")
    chart = Chart(sheet.start(look), look, scale, scale, "")
    chart.line([0, 1], [0, 1], label=label)
    sheet.finish(chart)
    assert label in words({"svg": to_svg(sheet.figure)})


def test_a_distant_second_point_does_not_wreck_the_scale():
    text, anchors = "-2,1\n-1,2\n1,4\n2.001,6", {"anchors": True}
    assert drawing(text, settings=anchors)["targets"] == drawing(text)["targets"]
    assert any("off the plot" in word for word in words(drawing(text, settings=anchors)))


def test_a_cloud_is_drawn_as_density_with_its_outlying_point():
    chance = random.Random(0)
    x = [round(chance.random(), 4) for _ in range(5000)]
    text = as_text([*x, 0.5], [*(round(v + chance.random() / 9, 4) for v in x), 3])
    found = drawing(text)
    image = ElementTree.fromstring(found["svg"]).find(".//{*}image")
    covered = [float(image.get(name)) for name in ("x", "y", "width", "height")]
    assert covered == pytest.approx(found["frame"], abs=1)
    assert 5001 in [row for _, _, row, *_ in found["targets"]]
    assert len(found["targets"]) < 50
    assert ask(text, "verdict")["named"] == [[5001, None]]
    assert [5001, None] in [place[2:] for place in found["strip"]["places"]]


def test_cooks_curves_are_those_of_two_coefficients_among_parallel_lines():
    text = "x,y,g\n" + "\n".join(f"{i // 3},{i + i * i % 5},{'abc'[i % 3]}" for i in range(12))
    sheet, line = Sheet(), line_of(text, group="g", parallel=True)
    influence_plot(sheet.start(Look()), line, Look())
    leverage, residual = sheet.axes.lines[2].get_data()
    assert residual**2 * leverage == pytest.approx(2 * (1 - leverage))
