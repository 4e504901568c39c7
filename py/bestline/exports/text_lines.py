"""Several lines as the command prints them: the answer, the tables, and then each line in full."""

from collections.abc import Collection

from bestline.exports.contents import unassigned_blocks
from bestline.exports.text_report import text_report
from bestline.report.blocks import as_text
from bestline.report.comparison import comparison_sentence
from bestline.report.comparison_tables import comparison_blocks
from bestline.report.lines import lines_block
from bestline.several.family import Family


def family_text(family: Family, sections: Collection[str] = ()) -> str:
    tables = [lines_block(family), *comparison_blocks(family), *unassigned_blocks(family)]
    parts = [comparison_sentence(family), *map(as_text, tables)]
    for line in family.fitted:
        name = line.source.name
        parts += [f"{name}\n{'=' * len(name)}", text_report(line, sections)]
    return "\n\n".join(parts)
