"""The working as LaTeX or Markdown."""

import re

from bestline.line import Line
from bestline.report.blocks import Block
from bestline.report.summary import variables_line
from bestline.working.derivation import Route, derive

# pdfLaTeX has no Greek in text, and headings such as Δt are common.
_GREEK = dict(
    zip(
        "αβγδεζηθκλμνξπρστφχψωΓΔΘΛΠΣΦΨΩ",
        "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi "
        "chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega".split(),
        strict=True,
    )
)
_LATEX = {
    **{letter: f"$\\{name}$" for letter, name in _GREEK.items()},
    **{c: f"\\{c}" for c in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "–": "--"},
    **{"−": "$-$", "≈": r"$\approx$", "⋮": r"$\vdots$", "′": "$'$", "²": "$^2$"},
    **{"₀": "$_0$", "₁": "$_1$", "√": r"$\surd$"},
}
# Display mathematics does not wrap, so a longer line is broken before a sign.
_LATEX_WIDTH = 44


def latex_text(text: str) -> str:
    escaped = "".join(_LATEX.get(character, character) for character in text)
    return re.sub("([a-zA-Z])\u0304", r"$\\bar{\1}$", escaped)


def markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_{}\[\]<>#|$&~!])", r"\\\1", text)


def _parts(line: Line, route: str | None) -> tuple[list[Route], list[Block]]:
    derivation = derive(line.sample, line.fit, line.notation)
    chosen = [candidate for candidate in derivation.routes if candidate.name == route]
    return chosen or derivation.routes, derivation.tables


def _wrapped(line: str) -> list[str]:
    rows, depth = [""], 0
    for piece in re.split(r"(?= (?:[-+=]|\\approx|\\div) )", line):
        if not depth and len(re.sub(r"\\[a-z]+|[{}^_ ]", "", rows[-1] + piece)) > _LATEX_WIDTH:
            rows.append(r"\quad {}" if rows[-1] else "")
        rows[-1] += piece
        depth += piece.count("{") - piece.count("}")
    return [text for text in rows if text]


def _aligned(lines: list[str]) -> str:
    rows = " \\\\\n".join(f"& {text}" for line in lines for text in _wrapped(line))
    return f"\\begin{{aligned}}\n{rows}\n\\end{{aligned}}"


def working_as_latex(line: Line, route: str | None = None) -> str:
    routes, tables = _parts(line, route)
    parts = [r"% Needs \usepackage{amsmath}", latex_text(variables_line(line))]
    for table in tables:
        cells = [table.columns, *([cell.text for cell in row] for row in table.rows)]
        head, *body = (" & ".join(map(latex_text, row)) + r" \\" for row in cells)
        opening = rf"\begin{{tabular}}{{{'r' * len(table.columns)}}}"
        parts.append(rf"\subsection*{{{table.title}}}")
        parts.append("\n".join([opening, head, r"\hline", *body, r"\end{tabular}"]))
    for each in routes:
        parts += [rf"\subsection*{{{each.title}}}", each.credit, r"\begin{enumerate}"]
        parts += [
            f"\\item {latex_text(step.text)}\n\\[{_aligned(step.symbols + step.numbers)}\\]"
            for step in each.steps
        ]
        parts.append(r"\end{enumerate}")
    return "\n\n".join(filter(None, parts)) + "\n"


def working_as_markdown(line: Line, route: str | None = None) -> str:
    routes, tables = _parts(line, route)
    parts = [markdown_text(variables_line(line))]
    for table in tables:
        rule = ["--:"] * len(table.columns)
        cells = [table.columns, rule, *([cell.text for cell in row] for row in table.rows)]
        parts += [f"## {table.title}", "\n".join(f"| {' | '.join(row)} |" for row in cells)]
    for each in routes:
        parts += [f"## {each.title}", each.credit]
        for number, step in enumerate(each.steps, 1):
            parts.append(f"**{number}.** {markdown_text(step.text)}")
            parts.append(f"$$\n{_aligned(step.symbols + step.numbers)}\n$$")
    return "\n\n".join(filter(None, parts)) + "\n"
