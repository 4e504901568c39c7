"""The texts that the page copies or downloads."""

from bestline.analysis import Answer
from bestline.exports import spreadsheet
from bestline.exports.contents import screen_blocks, summary_block
from bestline.exports.points_csv import points_csv
from bestline.exports.results import results
from bestline.exports.script import python_script
from bestline.exports.working import working_as_latex, working_as_markdown
from bestline.page.session import Request, View
from bestline.progress import announce
from bestline.report.equation import write_equation
from bestline.report.sentences import methods_sentence


def export_view(answer: Answer, request: Request) -> View:
    line = answer.line
    announce("Exporting", line.fit.n)
    mark, route = request["mark"], request.get("route")
    full = write_equation(line, in_full=True)
    writers = {
        "equation": lambda: full.text.replace("−", "-"),
        "latex": lambda: full.latex,
        "formula": lambda: spreadsheet.formula(line, mark),
        "results": lambda: results(answer, mark),
        "points": lambda: points_csv(answer, mark),
        "methods": lambda: methods_sentence(line, answer.equation.text),
        "script": lambda: python_script(line, [summary_block(line), *screen_blocks(answer)]),
        "working-latex": lambda: working_as_latex(line, route),
        "working-markdown": lambda: working_as_markdown(line, route),
    }
    return {"text": writers[request["name"]]()}


def report_view(answer: Answer, _: Request) -> View:
    """What is printed under the result, whichever tab is open."""
    return {"blocks": screen_blocks(answer)}
