"""The report as HTML, for a notebook."""

from collections.abc import Iterable
from html import escape

from bestline.exports.text_report import heading_lines, report_blocks
from bestline.line import Line
from bestline.report.blocks import Block
from bestline.report.lines import family_blocks
from bestline.several.family import Family


def html_report(line: Line) -> str:
    equation, *rest = heading_lines(line)
    parts = [f"<h3>{_text(equation)}</h3>", *_elements("p", rest)]
    parts += map(_block, report_blocks(line, ()))
    return f"<div>{''.join(parts)}</div>"


def family_html(family: Family) -> str:
    return f"<div>{''.join(map(_block, family_blocks(family)))}</div>"


def _block(block: Block) -> str:
    rows = [_elements("td", (cell.text for cell in cells)) for cells in block.rows]
    if any(block.columns):
        rows.insert(0, _elements("th", block.columns))
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    table = f"<table>{body}</table>" if rows else ""
    return "".join([f"<h4>{_text(block.title)}</h4>", table, *_elements("p", block.notes)])


def _elements(tag: str, texts: Iterable[str]) -> list[str]:
    return [f"<{tag}>{_text(text)}</{tag}>" for text in texts]


def _text(text: str) -> str:
    # A notebook typesets whatever stands between two dollar signs of one element.
    return escape(text).replace("$", "<span>$</span>")
