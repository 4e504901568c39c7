"""The answer as JSON, under the keys that docs/command.md lists."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict
from decimal import Decimal
from fractions import Fraction
from typing import Any

from bestline.combination import Combination
from bestline.exports.json_writer import Records, encode
from bestline.inference.calibration import back_calculate, detection_limits
from bestline.inference.comparison import NestedTest
from bestline.inference.parameters import Estimate
from bestline.inference.spread import spread_of
from bestline.line import Line
from bestline.reading.selection.points import LeftOut
from bestline.report.equation import write_equation
from bestline.report.point_records import point_measures
from bestline.report.verdict import remarks
from bestline.working.derivation import derive

_FIT_KEYS = (
    "n",
    "sse",
    "r",
    "r_squared",
    "adjusted_r_squared",
    "residual_sd",
    "df",
    "f",
    "chi_squared",
)


def json_report(line: Line, sections: Collection[str]) -> str:
    return "".join(json_pieces(line, sections))


def json_pieces(line: Line, sections: Collection[str]) -> Iterator[str]:
    """Any refusal comes before the first piece."""
    return encode(line_report(line, sections))


def line_report(line: Line, sections: Collection[str]) -> dict[str, Any]:
    report = figures(line)
    for section, keys in SECTIONS.items():
        if section in sections:
            report |= keys(line)
    return report


def figures(line: Line) -> dict[str, Any]:
    """The keys that are always there, with their numbers still exact."""
    fit, parameters, source = line.fit, line.parameters, line.source
    equation, calendar = write_equation(line), source.x_variable.calendar
    return {
        "equation": equation.text,
        "curve": equation.curve,
        "method": fit.sample.method.name,
        "x_name": source.x_variable.label,
        "y_name": source.y_variable.label,
        "x_origin": calendar.start if calendar else None,
        "reading": source.description,
        "slope": fit.slope,
        "intercept": fit.intercept,
        **{key: getattr(fit, key) for key in _FIT_KEYS},
        # Totals may leave the number of points unsaid.
        **({} if fit.n else {"n": None, "df": None}),
        **asdict(spread_of(fit)),
        "exact": {
            "slope": _exact(fit.slope) if fit.exact else None,
            "intercept": _exact(fit.intercept) if fit.exact else None,
        },
        "confidence": parameters.confidence,
        "alternative": line.settings.queries.alternative,
        **_estimate("slope", parameters.slope),
        **_estimate("intercept", parameters.intercept),
        "covariance": fit.covariance.between if fit.covariance and not fit.is_fixed else None,
        "x_intercept": parameters.x_intercept and parameters.x_intercept.value,
        "x_intercept_se": parameters.x_intercept and parameters.x_intercept.se,
        "x_intercept_ci": parameters.x_intercept and parameters.x_intercept.interval,
        "chi_squared_p": parameters.chi_squared_p,
        "checks": list(map(asdict, remarks(line))),
        "checks_made": line.checks.made,
        "serial": _serial(line),
        "left_out": left_out_records(source.left_out),
        "lack_of_fit": _lack_of_fit(line),
        "formulas": list(source.formulas),
        "derived": _derived(line),
        "worst_lines": _worst_lines(line),
        "predictions": list(map(asdict, line.predictions)),
        "unknowns": list(map(asdict, line.unknowns)),
    }


def _serial(line: Line) -> dict[str, Any] | None:
    serial, slope = line.serial, line.parameters.corrected_slope
    if not (serial and slope):
        return None
    measures = {key: getattr(serial, key) for key in ("durbin_watson", "lag1", "effective_n")}
    return measures | {"slope_se": slope.se, "slope_ci": slope.interval}


def left_out_records(left_out: Iterable[LeftOut]) -> list[dict[str, Any]]:
    return [{"row": item.row + 1, "line": item.line, "reason": item.reason} for item in left_out]


def nested_test(test: NestedTest | None) -> dict[str, Any]:
    return {key: test and getattr(test, key) for key in ("f", "chi_squared", "df", "p")}


def _lack_of_fit(line: Line) -> dict[str, Any] | None:
    if not (line.settings.selection.replicates and (found := line.lack_of_fit)):
        return None
    return nested_test(found.test) | {"pure_error_sd": found.pure_sd}


def _points(line: Line) -> dict[str, Any]:
    source = line.source
    given: dict[str, list[int] | Combination] = {
        "row": [row + 1 for row in source.rows],
        "line": [source.row_lines[row] for row in source.rows],
        "x": Combination.of(line.data.x),
        "y": Combination.of(line.data.y),
    }
    return {"points": Records({**given, **point_measures(line)})}


def _derived(line: Line) -> list[dict[str, Any]]:
    line.require_answers()
    return [
        {
            "name": each.name,
            "value": each.derived.value,
            "se": each.derived.se,
            "confidence_interval": each.derived.interval,
            "unit": each.unit,
            "is_skewed": each.derived.is_skewed,
            "comparison": each.agreement and asdict(each.agreement),
            "worst_lines": each.worst and asdict(each.worst),
        }
        for each in line.quantities
        if each.derived
    ]


def _worst_lines(line: Line) -> dict[str, Any] | None:
    if not (worst := line.worst_lines):
        return None
    return asdict(worst) | {
        "slope_uncertainty": worst.slope_uncertainty,
        "intercept_uncertainty": worst.intercept_uncertainty,
    }


def _limits(line: Line) -> dict[str, Any]:
    return {
        "limits": asdict(detection_limits(line.fit)),
        "standards": [
            {"line": line.source.line(index), **asdict(back_calculate(line.fit, index))}
            for index in range(0 if line.totals else line.fit.n)
        ],
    }


def _working(line: Line) -> dict[str, Any]:
    steps = [
        {
            "route": route.name,
            "text": step.text,
            "symbols": _stacked(step.symbols),
            "numbers": _stacked(step.numbers),
        }
        for route in derive(line)
        for step in route.steps
    ]
    return {"working": steps}


# The keys that are added on request.
SECTIONS = {"points": _points, "limits": _limits, "working": _working}


def _exact(value: Fraction) -> str:
    # Through Decimal, since str() refuses an integer of thousands of digits.
    top, bottom = (str(Decimal(part)) for part in value.as_integer_ratio())
    return top if bottom == "1" else f"{top}/{bottom}"


def _estimate(name: str, estimate: Estimate) -> dict[str, Any]:
    expected = estimate.against_expected
    return {
        f"{name}_se": estimate.se,
        f"{name}_ci": estimate.interval,
        f"{name}_t": estimate.t,
        f"{name}_p": estimate.p,
        f"{name}_expected_t": expected and expected.t,
        f"{name}_expected_p": expected and expected.p,
    }


def _stacked(lines: list[str]) -> str:
    if len(lines) < 2:
        return "".join(lines)
    return r"\begin{gathered} " + r" \\ ".join(lines) + r" \end{gathered}"
