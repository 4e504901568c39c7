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


def telling_pairs(family: Family) -> list[Pair]:
    """The pairs whose crossing means something: of a split, only a part and its neighbour."""
    comparison = family.comparison
    if comparison is None:
        return []
    pairs = [pair for pair in comparison.pairs if pair.crossing]
    if not family.settings.model.split:
        return pairs
    wholes = [line.source.name.rpartition(": ")[0] for line in family.fitted]
    return [p for p in pairs if p.second == p.first + 1 and wholes[p.first] == wholes[p.second]]


def _crossings_sentence(family: Family, comparison: Comparison) -> str:
    is_split, line = bool(family.settings.model.split), family.fitted[0]
    if len(comparison.fits) > (_MOST_CROSSINGS_TOLD + 1 if is_split else 2):
        return ""
    crossings = [pair.crossing for pair in telling_pairs(family) if pair.crossing]
    if not is_split:
        crossings = [c for c in crossings if c.interval or c.se is None]
    if not crossings:
        return ""
    places = " and at ".join(crossing_text(line, crossing) for crossing in crossings)
    samples = [fit.sample.x for fit in comparison.fits]
    low, high = min(x.low for x in samples), max(x.high for x in samples)
    remark = ""
    if any(crossing.se and not crossing.interval for crossing in crossings):
        remark = ", but their slopes are too alike to rely on that"
    elif len(crossings) == 1 and not low <= crossings[0].x <= high:
        remark = ", outside the data"
    return f"The lines cross at {places}{remark}."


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
