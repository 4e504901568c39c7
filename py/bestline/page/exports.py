"""The texts that the page copies or downloads."""

from bestline.analysis import Answer
from bestline.exports import spreadsheet
from bestline.exports.contents import printed_blocks, screen_blocks, summary_block
from bestline.exports.latex import latex_advice, working_as_latex
from bestline.exports.points_csv import points_csv
from bestline.exports.results import results
from bestline.exports.script import python_script
from bestline.exports.script_lines import family_script
from bestline.exports.working import working_as_markdown
from bestline.page.session import Request, View
from bestline.progress import announce
from bestline.report.comparison import comparison_sentence
from bestline.report.equation import headline
from bestline.report.period import period_of, time_since
from bestline.report.sentences import methods_sentence
from bestline.several.family import Family


def export_view(answer: Answer, request: Request) -> View:
    line, family = answer.line, answer.family
    announce("Exporting", line.fit.n)
    mark, route = request["mark"], request.get("route")
    full, since = headline(line, in_full=True), time_since(line, period_of(line))
    writers = {
        "equation": lambda: full.text.replace("−", "-") + (since and f", where x is {since}"),
        "latex": lambda: full.latex + (since and rf", \quad x = \text{{{since}}}"),
        "formula": lambda: spreadsheet.formula(line, mark),
        "results": lambda: results(answer, mark),
        "points": lambda: points_csv(answer, mark),
        "methods": lambda: _methods(family),
        "script": lambda: _script(answer),
        "working-latex": lambda: working_as_latex(line, route),
        "working-markdown": lambda: working_as_markdown(line, route),
    }
    advice = latex_advice(line) if request["name"] == "working-latex" else ""
    return {"attached": writers[request["name"]](), "advice": advice}


def _script(answer: Answer) -> str:
    if answer.family.is_several:
        return family_script(answer.family, screen_blocks(answer))
    return python_script(answer.line, [summary_block(answer.line), *screen_blocks(answer)])


def _methods(family: Family) -> str:
    each = [methods_sentence(line) for line in family.fitted]
    if not family.is_several:
        return each[0]
    named = (f"{line.source.name}: {text}" for line, text in zip(family.fitted, each, strict=True))
    return "\n".join([*named, comparison_sentence(family)])


def report_view(answer: Answer, _: Request) -> View:
    """What is printed under the result, whichever tab is open."""
    return {"blocks": printed_blocks(answer)}
