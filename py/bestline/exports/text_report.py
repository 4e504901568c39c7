"""The answer as the command prints it."""

from collections.abc import Collection
from dataclasses import replace

from bestline.exports.contents import data_block, line_blocks, summary_block
from bestline.exports.working import working_as_markdown
from bestline.line import Line
from bestline.report.blocks import Block, as_text, figure, row
from bestline.report.equation import headline
from bestline.report.period import period_of
from bestline.report.point_records import point_records
from bestline.report.summary import variables_line
from bestline.report.variables import named_equation


def text_report(line: Line, sections: Collection[str]) -> str:
    parts = ["\n".join(heading_lines(line)), *map(as_text, report_blocks(line, sections))]
    if "working" in sections:
        parts.append(working_as_markdown(line))
    return "\n\n".join(parts)


def heading_lines(line: Line) -> list[str]:
    equation = headline(line)
    variables = variables_line(line, period_of(line))
    named = variables and named_equation(line).text
    return [text for text in (equation.text, equation.curve, variables, named) if text]


def report_blocks(line: Line, sections: Collection[str]) -> list[Block]:
    if "limits" in sections:
        queries = replace(line.settings.queries, limits=True, recoveries=not line.totals)
        line = replace(line, settings=replace(line.settings, queries=queries))
    blocks = [summary_block(line), *line_blocks(line), data_block(line)]
    if "points" in sections:
        records = list(point_records(line, range(line.fit.n)))
        rows = [row(*map(figure, record)) for record in records]
        blocks.append(Block("Points", records[0]._fields, rows))
    return blocks
