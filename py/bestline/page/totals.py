"""How totals were read, in the place of the table of points."""

from bestline.analysis import Answer
from bestline.exact import literal
from bestline.page.session import View


def totals_view(answer: Answer) -> View:
    stated, description = answer.stated, answer.line.source.description
    labels = {"x": stated.x.label, "y": stated.y.label}
    return {
        "line": description,
        "summary": f"{description}.",
        "mark": stated.mark,
        # For the form, which writes them out afresh under the letters x and y.
        "totals": {name: literal(value) for name, value in stated.totals.given.items()},
        "names": {f"{axis}_name": label for axis, label in labels.items() if label not in labels},
        "columns": [],
        "tables": [],
        "table": 1,
        "left_out": [],
        "faults": [],
        "offers": [],
    }
