"""Several lines on the page: the chooser beside the result, the Lines tab, and the row filter."""

from bestline.analysis import Answer
from bestline.errors import InputError
from bestline.figures.look import Look
from bestline.page.session import Request, View
from bestline.reading.selection.columns import find_column
from bestline.reading.selection.labels import MOST_LINES, filter_in_words, values_in
from bestline.report.blocks import Block
from bestline.report.comparison import comparison_sentence
from bestline.report.comparison_tables import comparison_blocks
from bestline.report.lines import cautions, lines_block
from bestline.report.verdict import remarks
from bestline.several.family import Family, why_unfitted

_MOST_CAUTIONS = 2
_GLYPHS = {
    "o": "●",
    "s": "■",
    "^": "▲",
    "D": "◆",
    "v": "▼",
    "P": "✚",
    "X": "✖\ufe0e",
    "<": "◀\ufe0e",
}


def several_view(family: Family) -> View:
    notes = cautions(family)
    if (more := len(notes) - _MOST_CAUTIONS) > 1:
        notes[_MOST_CAUTIONS:] = [f"The Lines tab has {more} more notes like these."]
    return {"lines": _choices(family), "sentence": comparison_sentence(family), "cautions": notes}


def _choices(family: Family) -> list[View]:
    on_view = family.on_view
    return [
        {
            "name": line.source.name,
            # A part's name changes as the split moves.
            "value": series + 1 if family.settings.model.split else line.source.name,
            "fitted": not why_unfitted(line),
            "chosen": line.data is on_view.data,
            "glyph": _GLYPHS[Look(series=series).marker],
            "colours": [Look(series=series, dark=dark).palette.line for dark in (False, True)],
        }
        for series, line in enumerate(family.lines)
    ]


def lines_view(answer: Answer, _: Request) -> View:
    family = answer.family
    if not family.is_several:
        raise InputError("There is only one line.")
    found = [
        f"{line.source.name}: {remark.message}"
        for line in family.fitted
        for remark in remarks(line)
    ]
    checks = [Block("What the checks found", notes=found)] if found else []
    return {
        "lines": _choices(family),
        "table": lines_block(family),
        "blocks": [*comparison_blocks(family), *checks],
    }


def filter_view(answer: Answer, request: Request) -> View:
    """The values of one column, if they are few enough to tick, and the filter as it stands."""
    table = answer.table
    where = [
        {"column": find_column(table, each.column) + 1, "value": each.value}
        for each in answer.settings.selection.where
    ]
    column = request["column"]
    values = values_in(table, column - 1) if 0 < column <= len(table.headings) else []
    return {
        "where": where,
        "values": values if len(values) <= 2 * MOST_LINES else None,
        "summary": filter_in_words(table, answer.settings.selection.where),
    }
