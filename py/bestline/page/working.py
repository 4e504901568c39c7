"""The Working tab."""

from bestline.analysis import Answer
from bestline.page.session import Request, View
from bestline.report.rounding import show_datum
from bestline.report.summary import variables_line
from bestline.working.coding import first_year
from bestline.working.derivation import derive


def working_view(answer: Answer, request: Request) -> View:
    line = answer.line
    routes = derive(line)
    route = next((each for each in routes if each.name == request["route"]), routes[0])
    year, variables = first_year(line), variables_line(line)
    subject = [f"This is the line for {line.source.name}."] if line.source.name else []
    subject += [f"Here {variables}."] if variables else []
    return {
        "routes": [{"name": each.name, "title": each.title} for each in routes],
        "route": route.name,
        "title": route.title,
        "introduction": route.introduction,
        "subject": " ".join(subject),
        "steps": route.steps,
        "first_year": show_datum(year) if year else "",
    }
