"""The answer as the command prints it."""

from collections.abc import Collection

from bestline.exports.working import working_as_markdown
from bestline.line import Line
from bestline.report.blocks import Block, as_text, figure, row
from bestline.report.equation import write_equation
from bestline.report.point_records import point_records
from bestline.report.predictions import (
    limits_block,
    predictions_block,
    standards_block,
    unknowns_block,
)
from bestline.report.sentences import interpret
from bestline.report.statistics import statistics_blocks
from bestline.report.summary import coefficient_cards, key_figures, method_line, variables_line
from bestline.report.verdict import remarks

_MOST_LEFT_OUT = 20


def text_report(line: Line, sections: Collection[str]) -> str:
    parts = ["\n".join(heading_lines(line)), *map(as_text, report_blocks(line, sections))]
    if "working" in sections:
        parts.append(working_as_markdown(line))
    return "\n\n".join(parts)


def heading_lines(line: Line) -> list[str]:
    equation = write_equation(line)
    return [text for text in (equation.text, equation.curve, variables_line(line)) if text]


def report_blocks(line: Line, sections: Collection[str]) -> list[Block]:
    fit, left_out, noun = line.fit, line.source.left_out, line.source.noun
    figures = [row(c.label, c.full, "") for c in coefficient_cards(line)]
    figures += [row(key.label, key.cell, key.note) for key in key_figures(fit)]
    reasons = [f"{noun} {item.line} left out: {item.reason}" for item in left_out[:_MOST_LEFT_OUT]]
    if len(left_out) > _MOST_LEFT_OUT:
        reasons.append(f"and {len(left_out) - _MOST_LEFT_OUT:,} more, which --json lists")
    blocks = [
        Block(method_line(fit), rows=figures),
        statistics_blocks(line)[0],
        Block("In words", notes=interpret(line) + [remark.message for remark in remarks(line)]),
        Block(line.source.description, notes=reasons),
    ]
    if line.predictions:
        blocks.append(predictions_block(line))
    if line.unknowns:
        blocks.append(unknowns_block(line))
    if "limits" in sections:
        blocks += [limits_block(line), standards_block(line)]
    if "points" in sections:
        records = list(point_records(line, range(fit.n)))
        rows = [row(*map(figure, record)) for record in records]
        blocks.append(Block("Points", records[0]._fields, rows))
    return blocks
