"""The tests of whether the lines differ, their pairs, and their crossings."""

from collections.abc import Callable
from fractions import Fraction

from bestline.inference.comparison import Comparison, NestedTest, Pair
from bestline.line import Line
from bestline.report.blocks import Block, Cell, figure, row
from bestline.report.comparison import are_nearly_parallel, as_given, has_crossings
from bestline.report.period import has_period, period_of
from bestline.report.rounding import level, show, show_p
from bestline.report.statistics import estimate_cells, interval_text
from bestline.several.family import Family


def comparison_blocks(family: Family) -> list[Block]:
    comparison = family.comparison
    if comparison is None:
        return []
    blocks = [_crossings(family, comparison)] if has_crossings(comparison) else []
    if comparison.slopes and comparison.intercepts:
        tests = _tests(family, comparison, comparison.slopes, comparison.intercepts)
        rest = [tests, _differences(family, comparison)]
        blocks = [*blocks, *rest] if family.settings.model.split else [*rest, *blocks]
    return blocks


def per_period(line: Line) -> str:
    return f" per {period_of(line).name}" if has_period(line) else ""


def slope_cells(line: Line, slope: Fraction, se: Fraction | None) -> tuple[str, str]:
    """Over dates, in the unit of time that the headline uses."""
    days = period_of(line).days
    return estimate_cells(slope * days, se and se * days)


def _p_cell(p: float | None) -> Cell:
    return Cell("none") if p is None else figure(p, write=show_p)


def _cells_of_test(test: NestedTest) -> tuple[Cell, str, Cell]:
    """F or χ², its degrees of freedom, and p."""
    statistic = test.f if test.chi_squared is None else test.chi_squared
    df = " and ".join(f"{df:,}" for df in test.df if df is not None)
    return figure(statistic, write=lambda v: show(v, 4)), df, _p_cell(test.p)


def _tests(
    family: Family, comparison: Comparison, slopes: NestedTest, intercepts: NestedTest
) -> Block:
    rows = [
        row("Equal slopes", *_cells_of_test(slopes)),
        row("Equal intercepts, given one slope", *_cells_of_test(intercepts)),
    ]
    notes = ["The tests take the scatter to be the same about every line."]
    if slopes.chi_squared is not None:
        notes = ["The uncertainties are absolute, so each test is of a fall in χ²."]
    if comparison.is_chosen:
        notes = ["The data chose the split, which would make any p far too small."]
    elif slopes.p is not None and slopes.p < 1 - comparison.confidence:
        notes.append("As the slopes differ, the second test and the common slope mean little.")
    if family.settings.model.split and not comparison.is_chosen:
        notes.append("If the split was placed by looking at these points, each p is too small.")
    letter = "F" if slopes.chi_squared is None else "χ²"
    return Block("Are the lines different?", ("", letter, "df", "p"), rows, notes)


def _names(family: Family, joiner: str) -> Callable[[int, int], str]:
    names = [line.source.name for line in family.fitted]
    if family.settings.model.split:
        names = [f"({name})" for name in names]
    return lambda first, second: f"{names[first]} {joiner} {names[second]}"


def _differences(family: Family, comparison: Comparison) -> Block:
    line, name = family.fitted[0], _names(family, "−")
    common = slope_cells(line, comparison.common_slope or Fraction(0), comparison.common_slope_se)
    rows = [row("Common slope", *common, "")]
    rows += [
        row(
            name(pair.second, pair.first),
            *slope_cells(line, pair.difference, pair.se),
            _p_cell(pair.p),
        )
        for pair in comparison.pairs
    ]
    notes = []
    if len(comparison.pairs) > 1 and not comparison.is_chosen:
        notes.append(f"Each p allows for there being {len(comparison.pairs):,} pairs (Holm).")
    columns = ("", f"Estimate{per_period(line)}", "Standard error", "p")
    return Block("The common slope, and differences of slope", columns, rows, notes)


def _crossings(family: Family, comparison: Comparison) -> Block:
    line, name = family.fitted[0], _names(family, "and")
    sample, source = line.sample, line.source
    is_recast = bool(source.x_variable.calendar) or not sample.x_transform.is_identity
    rows, notes = [], []
    for pair in comparison.pairs:
        cells: list[Cell | str] = ["parallel", "", "", "", ""]
        if are_nearly_parallel(comparison, pair):
            cells[0] = "nearly parallel"
        elif crossing := pair.crossing:
            bounds = interval_text(crossing.interval) if crossing.interval else "none"
            y = figure(crossing.y, write=lambda v: show(v, 4))
            cells = [*estimate_cells(crossing.x, crossing.se), bounds, y]
            cells.append(as_given(line, crossing.x))
            if crossing.se is not None and not crossing.interval:
                notes.append(_why_unbounded(comparison, pair))
        rows.append(row(name(pair.first, pair.second), *cells[: 5 if is_recast else 4]))
    if comparison.is_chosen:
        notes.append("The uncertainty takes the split as given, so it is somewhat too small.")
    x = source.x_variable.through(sample.x_transform).label
    if calendar := source.x_variable.calendar:
        x = sample.x_transform.label(f"Days since {calendar.start}")
    columns = ["", x, "Standard error"]
    columns.append(f"{level(comparison.confidence)} interval")
    columns.append(family.y_variable.through(sample.y_transform).label)
    if is_recast:
        columns.append(source.x_variable.label)
    return Block("Where the lines cross", columns, rows, list(dict.fromkeys(notes)))


def _why_unbounded(comparison: Comparison, pair: Pair) -> str:
    if pair.p is not None and pair.p < 1 - comparison.confidence:
        return (
            "The tests pool the scatter, but a crossing uses each line's own. By that, slopes that "
            "differ in the tests may still be too alike to give it an interval."
        )
    return "Where two slopes cannot be told apart, their crossing has no interval."
