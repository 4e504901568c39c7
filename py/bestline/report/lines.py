"""Several lines as one table, with a row for each."""

from collections import Counter
from dataclasses import replace

from bestline.errors import quoted
from bestline.report.blocks import Block, Cell, figure, row
from bestline.report.comparison import comparison_sentence
from bestline.report.comparison_tables import comparison_blocks, per_period, slope_cells
from bestline.report.equation import headline
from bestline.report.rounding import show, show_share
from bestline.report.statistics import estimate_cells
from bestline.several.family import Family, why_unfitted


def family_blocks(family: Family) -> list[Block]:
    if not family.is_several:
        return []
    lines = lines_block(family)
    answered = replace(lines, notes=[comparison_sentence(family), *lines.notes])
    return [answered, *comparison_blocks(family)]


def lines_block(family: Family) -> Block:
    rows = []
    for line in family.lines:
        cells: list[Cell | str] = ["", "", "", "", "", "not fitted"]
        if not why_unfitted(line):
            fit = line.fit
            cells = [
                *slope_cells(line, fit.slope, line.parameters.trusted_slope.se),
                *estimate_cells(fit.intercept, fit.intercept_se),
                figure(fit.r_squared, write=lambda value: show_share(value, 4)),
                headline(line).text,
            ]
        rows.append(row(line.source.name, figure(len(line.data), write=show), *cells))
    slope, error = f"Slope{per_period(family.fitted[0])}", "Standard error"
    columns = ("", "n", slope, error, "Intercept", error, "R²", "Equation")
    return Block("The lines", columns, rows, cautions(family))


def cautions(family: Family) -> list[str]:
    """The lines that cannot be fitted, and names that may be slips for one another."""
    notes = [
        f"{quoted(line.source.name)} is not fitted. {why}"
        for line in family.lines
        if (why := why_unfitted(line))
    ]
    names = [line.source.name for line in family.lines]
    for folded, count in Counter(name.casefold() for name in names).items():
        # Short names such as Aa and aa differ on purpose.
        if count > 1 and len(set(folded)) > 2:
            alike = " and ".join(quoted(name) for name in names if name.casefold() == folded)
            notes.append(f"{alike} differ only in their capitals, and each has a line.")
    return notes
