"""The answer as the command prints it."""

from collections.abc import Collection

from bestline.analysis import Answer
from bestline.exports.working import working_as_markdown
from bestline.inference.calibration import detection_limits
from bestline.report.blocks import Block, as_text, figure, row
from bestline.report.point_records import point_records
from bestline.report.predictions import (
    limits_block,
    predictions_block,
    standards_block,
    unknowns_block,
)
from bestline.report.reading import reading_line
from bestline.report.sentences import interpret, verdict
from bestline.report.statistics import statistics_blocks
from bestline.report.summary import coefficient_cards, key_figures, method_line, variables_line

_MOST_LEFT_OUT = 20


def text_report(answer: Answer, sections: Collection[str]) -> str:
    fit, parameters, left_out = answer.fit, answer.parameters, answer.points.left_out
    heading = [answer.equation.text, answer.equation.curve, variables_line(fit)]
    figures = [row(c.label, c.full, "") for c in coefficient_cards(fit, answer.notation)]
    figures += [row(key.label, key.cell, key.note) for key in key_figures(fit)]
    reasons = [f"line {item.line} left out: {item.reason}" for item in left_out[:_MOST_LEFT_OUT]]
    if len(left_out) > _MOST_LEFT_OUT:
        reasons.append(f"and {len(left_out) - _MOST_LEFT_OUT:,} more, which --json lists")
    blocks = [
        Block(method_line(fit), rows=figures),
        statistics_blocks(fit, parameters, answer.notation)[0],
        Block("In words", notes=interpret(fit, parameters) + verdict(fit, answer.findings)),
        Block(reading_line(answer.table, answer.points), notes=reasons),
    ]
    if predictions := answer.predictions:
        blocks.append(predictions_block(fit, predictions, parameters.confidence))
    if unknowns := answer.unknowns:
        blocks.append(unknowns_block(fit, unknowns, parameters.confidence))
    if "limits" in sections:
        limits = limits_block(fit, detection_limits(fit), answer.notation.slope)
        blocks += [limits, standards_block(fit)]
    if "points" in sections:
        records = list(point_records(fit, answer.diagnostics, range(fit.n)))
        rows = [row(*map(figure, record)) for record in records]
        blocks.append(Block("Points", records[0]._fields, rows))
    parts = ["\n".join(filter(None, heading)), *map(as_text, blocks)]
    if "working" in sections:
        parts.append(working_as_markdown(answer))
    return "\n\n".join(parts)
