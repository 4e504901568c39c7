"""Whether the lines differ and where they cross, in a sentence."""

from fractions import Fraction

from bestline.inference.comparison import Comparison, Crossing, NestedTest, Pair
from bestline.line import Line
from bestline.report.rounding import p_clause, show, with_uncertainty
from bestline.several.family import Family

_MOST_CROSSINGS_TOLD = 3


def comparison_sentence(family: Family) -> str:
    comparison = family.comparison
    if comparison is None:
        return "Only one line can be fitted, so there is nothing to compare it with."
    if comparison.may_be_one_line:
        return (
            "One straight line may do: the best split fits no better than chance allows. The data "
            "chose it, so there is no p."
        )
    crossings = _crossings_sentence(family, comparison)
    answer = _answer(family, comparison)
    # Branches are known to differ. What is wanted of them is where they meet.
    parts = [crossings, answer] if family.settings.model.split else [answer, crossings]
    if any(line.parameters.needs_correction for line in family.fitted):
        parts.append("Neighbouring points in time are alike, so this is less sure than it looks.")
    return " ".join(filter(None, parts))


def _answer(family: Family, comparison: Comparison) -> str:
    slopes, intercepts = comparison.slopes, comparison.intercepts
    if slopes is None or intercepts is None:
        return f"There is no test of whether the lines differ, {_why_untested(comparison)}."
    if family.is_split_found:
        return "The data chose the split, so there is no p for a change of slope."
    if slopes.p is None:
        return _without_scatter(slopes, intercepts)
    level_of_test = 1 - comparison.confidence
    if slopes.p < level_of_test:
        return f"The slopes differ ({p_clause(slopes.p)})."
    height = intercepts.p or 0.0
    if height < level_of_test:
        return (
            f"The lines differ in height ({p_clause(height)}), but their slopes cannot be told "
            f"apart ({p_clause(slopes.p)})."
        )
    return (
        f"These data do not show that the lines differ, in slope ({p_clause(slopes.p)}) or in "
        f"height ({p_clause(height)})."
    )


def _why_untested(comparison: Comparison) -> str:
    fit = comparison.fits[0]
    if not comparison.has_one_unit:
        return "because they are in different units"
    if fit.is_fixed:
        return "because the tests need free intercepts"
    return f"because the tests need least squares, and this is {fit.sample.method.title}"


def _without_scatter(slopes: NestedTest, intercepts: NestedTest) -> str:
    if slopes.gain:
        found = "The slopes are not the same"
    else:
        found = "The lines are parallel" if intercepts.gain else "The lines are the same"
    return f"{found}. The points lie exactly on them, which leaves no scatter for a test."


def has_crossings(comparison: Comparison) -> bool:
    """Lines that are held to one intercept meet there, which tells nothing."""
    return comparison.has_one_unit and not comparison.fits[0].is_fixed


def telling_pairs(family: Family) -> list[Pair]:
    """The pairs whose crossing means something: of a split, only a part and its neighbour."""
    comparison = family.comparison
    if comparison is None or not has_crossings(comparison) or comparison.may_be_one_line:
        return []
    pairs = [p for p in comparison.pairs if p.crossing and not are_nearly_parallel(comparison, p)]
    if not family.settings.model.split:
        return pairs
    wholes = [line.source.name.rpartition(": ")[0] for line in family.fitted]
    return [p for p in pairs if p.second == p.first + 1 and wholes[p.first] == wholes[p.second]]


def are_nearly_parallel(comparison: Comparison, pair: Pair) -> bool:
    """Their crossing has no interval, and is in doubt by more than the width of their data."""
    crossing, ends = pair.crossing, _ends(comparison, pair)
    return bool(crossing and not crossing.interval and (crossing.se or 0) > ends[-1] - ends[0])


def _ends(comparison: Comparison, pair: Pair) -> list[Fraction]:
    """The least and the greatest x of each line, all in order."""
    columns = (comparison.fits[index].sample.x for index in (pair.first, pair.second))
    return sorted(end for x in columns for end in (x.low, x.high))


def _crossings_sentence(family: Family, comparison: Comparison) -> str:
    is_split, line = bool(family.settings.model.split), family.fitted[0]
    if len(comparison.fits) > (_MOST_CROSSINGS_TOLD + 1 if is_split else 2):
        return ""
    sure, unsure = [], []
    for pair in telling_pairs(family):
        assert pair.crossing
        place = crossing_text(line, pair.crossing)
        if pair.crossing.interval or not pair.crossing.se:
            sure.append(place + _remark(pair.crossing, _ends(comparison, pair), is_split))
        elif is_split:
            unsure.append(place)
    sentences = [f"The lines cross at {' and at '.join(sure)}."] if sure else []
    if unsure:
        sentences.append(
            f"{'They also' if sure else 'The lines'} cross at {' and at '.join(unsure)}, but "
            "those slopes are too alike to rely on that."
        )
    return " ".join(sentences)


def _remark(crossing: Crossing, ends: list[Fraction], is_split: bool) -> str:
    low, before, after, high = ends
    if not low <= crossing.x <= high:
        return ", outside the data"
    room = (high - low) / 10
    is_astray = is_split and not before - room <= crossing.x <= after + room
    return ", away from the split" if is_astray else ""


def crossing_text(line: Line, crossing: Crossing) -> str:
    """'V = 6.193 ± 0.020 mL'."""
    variable, transform = line.source.x_variable, line.sample.x_transform
    value, error = with_uncertainty(crossing.x, crossing.se or Fraction(0))
    margin = f" ± {error}" if crossing.se else ""
    if not transform.is_identity:
        given = as_given(line, crossing.x)
        plainly = f" ({variable.name} = {given})" if given else ""
        return f"{transform.label(variable.name)} = {value}{margin}{plainly}"
    if variable.calendar:
        return f"{as_given(line, crossing.x)}{margin}{' days' if margin else ''}"
    return f"{variable.name} = {value}{margin} {variable.unit}".strip()


def as_given(line: Line, x: Fraction) -> str:
    """A place on the scale of the fit, as the data would write it."""
    given = line.sample.x_transform.restore(x, line.data.x)
    if given is None:
        return ""
    if calendar := line.source.x_variable.calendar:
        is_long = line.data.x.high - line.data.x.low > 10
        step = Fraction(1) if is_long else Fraction(1, 86_400)
        return calendar.show(round((calendar.origin + given) / step) * step - calendar.origin)
    return f"{show(given, 4)} {line.source.x_variable.unit}".strip()
