"""What several lines add to the main plot: their legend, their crossings and any split."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise, takewhile

from bestline.analysis.comparison import Pair
from bestline.analysis.family import Family
from bestline.analysis.line import Line
from bestline.analysis.splits import place_between, spread_of_x, typed_place
from bestline.formulas.arithmetic import DomainError
from bestline.language.messages import gettext, with_colons
from bestline.present.figures.chart import Chart, draw_line, line_style, marker_style
from bestline.present.figures.labels import line_label
from bestline.present.figures.look import Look
from bestline.present.report.comparison import crossing_text, telling_pairs

_MOST_EQUATIONS = 6
# More lines than this cross in so many places that marks would only hide the points.
_MOST_CROSSING_LINES = 10
_LONGEST_NAME = 28


def style_lines(family: Family, look: Look) -> list[tuple[Line, Look]]:
    """Each line that can be fitted, with the colour, marker and dashes of its place in the list."""
    lines = family.lines
    look = replace(look, crowd=len(lines), crowd_points=sum(len(line.points) for line in lines))
    return [
        (line, replace(look, series=number)) for number, line in enumerate(lines) if not line.fault
    ]


def _labels(family: Family) -> list[str]:
    lines = family.fitted
    names = _shortened([line.points.name for line in lines])
    if len(lines) > _MOST_EQUATIONS:
        return names
    said = (line_label(line, Look()) for line in lines)
    return [with_colons(name, more) for name, more in zip(names, said, strict=True)]


def _shortened(names: list[str]) -> list[str]:
    """Long names lose their middle, or else the words that all begin with, if they still differ."""
    words = [name.split(" ") for name in names]
    shared = sum(1 for _ in takewhile(lambda each: len(set(each)) == 1, zip(*words, strict=False)))
    for own in (names, ["…" + " ".join(each[shared:]) for each in words]):
        short = [n if len(n) <= _LONGEST_NAME else f"{n[:16]}…{n[-11:]}" for n in own]
        if len(set(short)) == len(set(names)):
            return short
    return names


def add_names(chart: Chart, family: Family) -> None:
    for (_, look), label in zip(chart.styled_lines, _labels(family), strict=True):
        chart.key(label, **marker_style(look) | line_style(look, linestyle=look.dashes))


def crossings_in_range(family: Family) -> list[Pair]:
    """The pairs that cross among the data, or near enough that the frame can take them in."""
    samples = [line.sample for line in family.fitted]
    # Where batches cross one another has no bearing on when they reach a limit.
    queries = family.settings.queries
    is_about_limits = family.settings.model.pool or queries.lower_limit or queries.upper_limit
    if is_about_limits or len(samples) > _MOST_CROSSING_LINES:
        return []

    def is_near(value: Fraction, ends: Sequence[Fraction], reach: Fraction) -> bool:
        room = (max(ends) - min(ends)) * reach
        return min(ends) - room <= value <= max(ends) + room

    across = [end for sample in samples for end in (sample.x.low, sample.x.high)]
    up = [end for sample in samples for end in (sample.y.low, sample.y.high)]
    return [
        pair
        for pair in telling_pairs(family)
        if pair.crossing
        and is_near(pair.crossing.x.value, across, Fraction(1, 10))
        and is_near(pair.crossing.y, up, Fraction(1))
    ]


def draw_crossings(chart: Chart, pairs: Sequence[Pair]) -> None:
    """Each with a bar of ± one standard error, and with the lines carried on faintly to meet it."""
    look, ink = chart.look, chart.look.palette.ink
    style = marker_style(look, hollow=True, markeredgecolor=ink, zorder=8)
    style |= {"markersize": 0.9 * look.font_size, "markeredgewidth": 0.12 * look.font_size}
    for pair, crossing in ((pair, pair.crossing) for pair in pairs if pair.crossing):
        x, y, se = crossing.x.value, crossing.y, crossing.x.se or 0
        for line, own in (chart.styled_lines[pair.first], chart.styled_lines[pair.second]):
            nearest = max(line.sample.x.low, min(x, line.sample.x.high))
            faint = line_style(own, weight=0.08, alpha=0.7)
            draw_line(chart, line.fit.at, (min(x, nearest), max(x, nearest)), **faint)
        if crossing.x.interval:
            chart.through(
                [(x - se, y), (x + se, y)], **line_style(look, ink, weight=0.09, zorder=8)
            )
        chart.through([(x, y)], **style)
        if pair is pairs[0]:
            place = crossing_text(chart.styled_lines[0][0], crossing)
            label = gettext("Crossing: {place}", place=place)
            chart.key(label if len(pairs) == 1 else gettext("Crossings"), **style)


def draw_splits(chart: Chart, family: Family) -> None:
    look = chart.look
    style = line_style(look, look.palette.muted, weight=0.07, linestyle=":")
    for split in family.splits:
        if (place := place_on_axis(chart, split)) is not None:
            chart.line([place, place], chart.y.limits, **style)


def place_on_axis(chart: Chart, x: Fraction) -> float | None:
    """Where an x of the data is drawn. None where the transform cannot take it."""
    try:
        return chart.x.place(chart.styled_lines[0][0].sample.x_transform.of(x))
    except DomainError:
        return None


_MOST_STOPS = 200
# A share of the frame's width, and the setting's value for a split there.
Stop = tuple[float, str]


@dataclass(frozen=True)
class SplitHandles:
    handles: list[Stop]
    # The gaps between neighbouring values of x, from left to right.
    stops: list[Stop]


def split_handles(chart: Chart, family: Family) -> SplitHandles | None:
    if not family.splits:
        return None
    variable = chart.styled_lines[0][0].points.x_variable

    def stop(x: Fraction) -> Stop:
        place = place_on_axis(chart, x)
        share = 0.0 if place is None else float(chart.x.shares(place))
        return max(0.0, min(round(share, 4), 1.0)), typed_place(variable, x)

    gaps = list(pairwise(spread_of_x((line.points.x for line in family.lines), _MOST_STOPS)))
    # A line needs two values of x, so the first gap and the last are no use.
    stops = sorted(stop(place_between(variable, *gap)) for gap in gaps[1:-1] or gaps)
    return SplitHandles(list(map(stop, family.splits)), stops)
