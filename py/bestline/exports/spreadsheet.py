"""Results that paste into a spreadsheet as numbers, in the user's decimal mark."""

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction

from bestline.exact import to_float
from bestline.expressions.expression import Expression
from bestline.line import Line
from bestline.report.rounding import plain, rounded
from bestline.report.sentences import level
from bestline.report.summary import method_line

Value = str | Fraction | float | None

_NOT_AVAILABLE = "#N/A"
# Day zero of a spreadsheet's dates, 1899-12-30, as a proleptic ordinal.
_SPREADSHEET_EPOCH = 693_594


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip(' \t\r\n"')[:1] in tuple("=+-@＝＋－＠") else text


def number(value: Fraction | float, mark: str) -> str:
    nearest = to_float(value) if isinstance(value, Fraction) else value
    text = plain(rounded(Fraction(value), 17)) if nearest is None else repr(nearest)
    return _in_mark(text.removesuffix(".0"), mark)


def _in_mark(number: str, mark: str) -> str:
    return number.replace(".", ",") if mark == "comma" else number


def _write(rows: Iterable[Sequence[Value]], delimiter: str, mark: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(
        [v if isinstance(v, str) else "" if v is None else number(v, mark) for v in row]
        for row in rows
    )
    return text.getvalue()


def formula(line: Line, mark: str) -> str:
    """y, for the x in cell A2."""
    fit, sample = line.fit, line.sample
    numbers = {"m": fit.slope, "b": abs(fit.intercept)}
    x = Expression.parse("A2")
    if calendar := line.source.x_variable.calendar:
        numbers["origin"] = calendar.origin - (_SPREADSHEET_EPOCH if calendar.has_dates else 0)
        x = Expression.parse("A2 - origin")
    straight = Expression.parse("m*x - b" if fit.intercept < 0 else "m*x + b")
    height = straight.substitute(x=sample.x_transform.forward.substitute(v=x))
    y = sample.y_transform.inverse.substitute(v=height)
    if sample.y_transform.is_even and line.data.y.high <= 0:
        y = Expression.parse("-root").substitute(root=y)
    return "=" + y.spreadsheet({name: number(value, mark) for name, value in numbers.items()})


def results(line: Line, mark: str) -> str:
    fit, parameters, source = line.fit, line.parameters, line.source
    percent = level(parameters.confidence)
    rows: list[Sequence[Value]] = [
        ("Method", method_line(fit)),
        ("x", inert(fit.sample.x_transform.label(source.x_variable.label))),
        ("y", inert(fit.sample.y_transform.label(source.y_variable.label))),
        *([("x counts days from", c.start)] if (c := source.x_variable.calendar) else []),
        (),
        ("", "Estimate", "Standard error", f"Lower {percent}", f"Upper {percent}", "t", "p"),
    ]
    for name, estimate in (("Slope", parameters.slope), ("Intercept", parameters.intercept)):
        bounds = estimate.interval or (None, None)
        rows.append((name, estimate.value, estimate.se, *bounds, estimate.t, estimate.p))
    rows += [(), ("n", fit.n), ("r", fit.r), ("R²", fit.r_squared)]
    rows += [("Adjusted R²", fit.adjusted_r_squared), ("Residual SD", fit.residual_sd)]
    if fit.chi_squared is not None:
        rows += [("χ²", fit.chi_squared), ("p of χ²", parameters.chi_squared_p)]
    if fit.sse is not None and fit.total is not None:
        block = (
            (fit.slope, fit.intercept, "slope", "intercept"),
            (fit.slope_se, fit.intercept_se, "standard error", "standard error"),
            (fit.r_squared, fit.residual_sd, "R²", "residual SD"),
            (fit.f, fit.df, "F", "degrees of freedom"),
            (fit.total - fit.sse, fit.sse, "regression SS", "residual SS"),
        )
        rows += [(), ("As LINEST lays it out",)]
        rows += [[_NOT_AVAILABLE if value is None else value for value in row] for row in block]
    return _write(rows, "\t", mark)
