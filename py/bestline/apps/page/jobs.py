"""The entries of “What are you finding?” that are no formula, but a few settings and their answer.

A job is in hand whenever its settings are, however they came to be set. The first result lists
the jobs, so each imports its report only when it is used.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import comb
from typing import NamedTuple

from bestline.analysis.answer import Answer
from bestline.analysis.line import Line
from bestline.apps.page.protocol import AnswerCard, ConstantAsked
from bestline.formulas.named_calculations import calculation_titles
from bestline.language.errors import InputError, Offer
from bestline.language.messages import deferred, gettext
from bestline.language.numbers import level, round_together, show_datum
from bestline.models.methods import takes
from bestline.present.report.tables import (
    Block,
    Cell,
    before_unit,
    figure,
    show_interval,
)
from bestline.settings import SETTINGS, Settings
from bestline.settings.changes import Flat
from bestline.settings.groups import WITH_A_RANGE
from bestline.settings.reading import RANGES

_MOST_CARDS = 3


def _always(_: Answer) -> bool:
    return True


def _has_several(answer: Answer) -> bool:
    return answer.family.is_several


@dataclass(frozen=True)
class Box:
    """The box that asks for one setting. Its words are deferred messages."""

    setting: str
    label: str
    placeholder: str = ""
    # The label of each value, if it is a list.
    choices: Mapping[str, str] = field(default_factory=dict)
    applies: Callable[[Answer], bool] = _always

    def asked(self, settings: Settings) -> ConstantAsked:
        value = settings.flat[self.setting] or ""
        return ConstantAsked(
            name=self.setting,
            label=gettext(self.label),
            value="; ".join(value) if isinstance(value, tuple) else str(value),
            placeholder=gettext(self.placeholder) if self.placeholder else "",
            choices=[(key, gettext(label)) for key, label in self.choices.items()],
        )

    def read(self, typed: str) -> str | list[str] | None:
        if not SETTINGS[self.setting].is_repeatable:
            return typed or None
        # A comma with no space after it may be a decimal mark.
        return [each.strip() for each in typed.replace(", ", ";").split(";") if each.strip()]


class Outcome(NamedTuple):
    # They stand beside the boxes, above the plot, and under it.
    sentences: Sequence[str] = ()
    cards: Sequence[AnswerCard] = ()
    blocks: Sequence[Block] = ()
    # The mistake in a box that the rest can do without.
    problem: str = ""


@dataclass(frozen=True)
class Job:
    """One entry of the list. Its title and its reason are deferred messages."""

    title: str
    why: str
    # It is in hand while any of these settings is set.
    marks: tuple[str, ...]
    start: Callable[[Answer], Flat]
    outcome: Callable[[Answer], Outcome]
    boxes: tuple[Box, ...] = ()
    # What goes with it, besides its marks and its boxes.
    brings: tuple[str, ...] = ()
    applies: Callable[[Answer], bool] = _always
    # It only changes which line is fitted, so something else can be found from that line.
    shapes_fit: bool = False

    @property
    def removal(self) -> Flat:
        return dict.fromkeys([*self.marks, *self.brings, *(box.setting for box in self.boxes)])


# --- Comparing two methods.


def _start_comparison(answer: Answer) -> Flat:
    """The change that starts it: by Passing–Bablok, unless a method is chosen or that fails."""
    change: Flat = {"agreement": answer.settings.queries.agreement or "absolute"}
    if answer.line.sample.is_least_squares:
        with suppress(InputError):
            ranked = change | {"method": "passing-bablok"}
            _ = answer.with_settings(answer.settings.changed(ranked)).fit
            return ranked
    return change


def _comparison(answer: Answer) -> Outcome:
    from bestline.present.report.agreement import bias_sentence, method_comparison_blocks

    line, problem = answer.line, ""
    try:
        cards = _bias_cards(line)
    except InputError as error:
        cards, problem = [], str(error)
        line = answer.with_settings(answer.settings.changed({"bias_at": None})).line
    return Outcome([bias_sentence(line)], cards, method_comparison_blocks(line), problem)


def _bias_cards(line: Line) -> list[AnswerCard]:
    cards = []
    for found in line.biases[:_MOST_CARDS]:
        if not (bias := found.bias):
            continue
        label, note = gettext("Bias at {x}", x=show_datum(found.x)), ""
        if bias.interval:
            bounds, percent = show_interval(*bias.interval), level(line.confidence)
            note = gettext("{level} confidence interval {bounds}", level=percent, bounds=bounds)
        cards.append(
            AnswerCard(label, figure(bias.value, digits=3), line.points.y_variable.unit, note)
        )
    return cards


# --- Reaching a limit.


def _limit(answer: Answer) -> Outcome:
    from bestline.present.report import reach

    family = answer.family
    if not ((line := family.first_to_reach) and line.reach):
        return Outcome()
    bound, is_pooled = reach.telling_bound(line, line.reach), family.settings.model.pool
    cards = []
    if bound is not None and not (is_pooled and reach.why_no_shelf_life(family, line.reach, bound)):
        x, note = line.points.x_variable, gettext("where the confidence bound meets the limit")
        if is_pooled:
            note = gettext("the shelf life")
        place = Cell(reach.x_text(line, bound))
        cards.append(AnswerCard(x.name, place, "" if x.calendar else x.unit, note))
    if family.is_several:
        # The Lines tab has the table.
        return Outcome([reach.first_to_reach_sentence(family)], cards)
    return Outcome([reach.reach_sentence(line, line.reach)], cards, reach.reach_blocks(line))


# --- Parallel lines.


def _heights(answer: Answer) -> Outcome:
    family = answer.family
    if on_view(answer.settings) != "parallel":
        return Outcome()
    if not (family.model and (comparison := family.comparison)):
        return Outcome([gettext("This takes two lines or more.")])
    names, cards = [line.points.name for line in family.fitted], []
    if comb(len(names), 2) > _MOST_CARDS:
        return Outcome()
    for pair, found in zip(comparison.pairs, comparison.height_differences, strict=True):
        size = found.size
        text = before_unit(round_together(size.value, size.se), size.unit)
        cards.append(
            AnswerCard(
                f"{names[pair.second]} − {names[pair.first]}",
                Cell.of(text, size.value),
                size.unit,
                gettext("difference in height ± standard error"),
            )
        )
    return Outcome(cards=cards)


# --- The straight part.


def _start_straight_part(answer: Answer) -> Flat:
    """The change that sets the range. The whole curve is searched, whatever range there was."""
    from bestline.analysis.straight_part import straight_part_change

    cleared = dict.fromkeys([*RANGES, "range_is_dragged"])
    whole = answer.with_settings(answer.settings.changed(cleared))
    return cleared | straight_part_change(whole.unsplit)


def _straight_part(answer: Answer) -> Outcome:
    from bestline.present.report.straight_part import offset_blocks, straight_part_blocks

    line, cards = answer.line, []
    sentences = [note for block in straight_part_blocks(line) for note in block.notes]
    if line.offset_line and (meeting := line.offset_line.meeting):
        stress = figure(meeting[1], "offset_line.y", digits=4)
        note = gettext("by the {offset} offset line", offset=str(line.settings.queries.offset_line))
        cards.append(AnswerCard(gettext("Yield stress"), stress, line.points.y_variable.unit, note))
    else:
        sentences += [note for block in offset_blocks(line) for note in block.notes]
    return Outcome(sentences, cards)


JOBS = {
    "method-comparison": Job(
        deferred("Whether two methods agree"),
        deferred("The established method is x, and the new one is y."),
        ("agreement", "bias_at"),
        _start_comparison,
        _comparison,
        (
            Box(
                "method",
                deferred("Regression"),
                choices={
                    "passing-bablok": deferred("Passing–Bablok"),
                    "deming": deferred("Deming"),
                    "weighted-deming": deferred("Weighted Deming"),
                    "theil-sen": deferred("Theil–Sen"),
                    "least-squares": deferred("Least squares"),
                },
            ),
            Box(
                "variance_ratio",
                deferred("Error variance of x ÷ that of y"),
                deferred("1, if they are equally precise"),
                applies=lambda answer: takes(answer.settings.model.method, "variance_ratio"),
            ),
            Box("bias_at", deferred("Decision levels"), deferred("Optional, such as 5; 10")),
            Box(
                "agreement",
                deferred("Differences"),
                choices={"absolute": deferred("Absolute"), "percent": deferred("Percent")},
            ),
        ),
        applies=lambda answer: not answer.line.points.x_variable.calendar,
    ),
    "limit": Job(
        deferred("A shelf life, or when a limit is reached"),
        deferred("Give a lower limit for y, an upper limit, or both."),
        ("asks_limit", "lower_limit", "upper_limit", "pool"),
        lambda _: {"asks_limit": True},
        _limit,
        (
            Box("lower_limit", deferred("Lower limit")),
            Box("upper_limit", deferred("Upper limit")),
            Box(
                "pool",
                deferred("Batches"),
                choices={"": deferred("Not pooled"), "ich": deferred("Pooled as ICH Q1E allows")},
                applies=_has_several,
            ),
        ),
    ),
    "parallel": Job(
        deferred("The gap between parallel lines"),
        deferred("The Lines tab has each group’s adjusted mean, and the differences in height."),
        ("parallel",),
        lambda _: {"parallel": True},
        _heights,
        applies=_has_several,
        shapes_fit=True,
    ),
    "straight-part": Job(
        deferred("The straight part of a curve"),
        deferred("Drag the ends of the range on the plot to adjust it."),
        ("straight_part", "offset_line"),
        _start_straight_part,
        _straight_part,
        brings=(*RANGES, *WITH_A_RANGE),
        shapes_fit=True,
    ),
}


def jobs_in_hand(settings: Settings) -> dict[str, Job]:
    flat = settings.flat
    return {name: job for name, job in JOBS.items() if any(flat[mark] for mark in job.marks)}


def on_view(settings: Settings) -> str:
    """The name of the calculation or the job that the list shows, if there is one."""
    return settings.queries.calculation or next(iter(jobs_in_hand(settings)), "")


def finding_titles(answer: Answer) -> list[tuple[str, str]]:
    """The whole list: the name of each entry, and its title."""
    in_hand = jobs_in_hand(answer.settings)
    jobs = [(name, job) for name, job in JOBS.items() if name in in_hand or job.applies(answer)]
    return [*calculation_titles(), *((name, gettext(job.title)) for name, job in jobs)]


def job_offers(answer: Answer) -> list[Offer]:
    return [*_unknowns_offers(answer), *_comparison_offers(answer), *_parallel_offers(answer)]


def _comparison_offers(answer: Answer) -> list[Offer]:
    """An offer of the bias, for someone who has chosen a method that compares methods."""
    if not answer.line.compares_methods or "method-comparison" in jobs_in_hand(answer.settings):
        return []
    return [Offer(gettext("Show the bias and the limits of agreement"), {"agreement": "absolute"})]


def _unknowns_offers(answer: Answer) -> list[Offer]:
    if answer.line.totals or not answer.dataset.x.mask:
        return []
    from bestline.reading.table_unknowns import TableUnknowns

    return TableUnknowns(answer.reading, answer.line.points).offers


def _parallel_offers(answer: Answer) -> list[Offer]:
    """Parallel lines where they would do, and the way back if the list shows something else."""
    if not answer.family.is_several:
        return []
    from bestline.present.report.pooling import parallel_offers

    if answer.settings.model.parallel and on_view(answer.settings) != "parallel":
        return [Offer(gettext("Give each line its own slope"), {"parallel": None})]
    return [] if on_view(answer.settings) == "limit" else parallel_offers(answer.family)
