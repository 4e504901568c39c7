"""The answer as JSON, under the keys that docs/command.md lists."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from decimal import Decimal
from fractions import Fraction
from itertools import chain, repeat, zip_longest
from typing import Any

import numpy as np

from bestline.analysis.comparison import NestedTest, Pair
from bestline.analysis.family import Family
from bestline.analysis.line import Line
from bestline.analysis.parameters import Moments, estimate_parameters
from bestline.analysis.predictions import Prediction, Unknown
from bestline.analysis.reach import Reach
from bestline.data.points import LeftOut
from bestline.data.quantity import Quantity
from bestline.exact.columns import Combination
from bestline.exact.floats import Floats, batches, nearest_in, nearest_quotients
from bestline.exact.rationals import to_float
from bestline.language.errors import Assumption
from bestline.language.numbers import in_e_notation
from bestline.models.estimate import INTERCEPT, SLOPE
from bestline.models.parallel import POOLED, SEPARATE
from bestline.present.exports.numerals import numerals
from bestline.present.report.agreement import bias_sentence
from bestline.present.report.checks import remarks
from bestline.present.report.comparison import comparison_sentence
from bestline.present.report.equation import write_equation
from bestline.present.report.pooling import parallel_offers
from bestline.present.report.reach import first_to_reach_sentence, reach_sentence
from bestline.present.report.statistics import point_measures
from bestline.present.working.derivation import derive
from bestline.settings.changes import as_arguments

Plain = Sequence[int] | Sequence[str]
Values = Plain | Combination | Floats


@dataclass(frozen=True)
class Records:
    """A list of objects in the JSON, held as a column for each key."""

    columns: Mapping[str, Values]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for batch in batches(len(self)):
            columns = [_plain(_part_of(column, batch)) for column in self.columns.values()]
            for row in zip(*columns, strict=True):
                yield dict(zip(self.columns, row, strict=True))

    def as_json(self) -> Iterator[str]:
        """In pieces, with each object on a line."""
        keys = [f", {json.dumps(key)}: " for key in self.columns]
        keys[0] = ",\n    {" + keys[0].removeprefix(", ")
        yield "["
        for batch in batches(len(self)):
            cells = [_json(_part_of(column, batch)) for column in self.columns.values()]
            pieces = chain.from_iterable(zip(map(repeat, keys), cells, strict=True))
            text = "".join(chain.from_iterable(zip(*pieces, repeat("}"))))
            yield text if batch.start else text.removeprefix(",")
        yield "\n  ]" if len(self) else "]"


def encode(report: Mapping[str, Any]) -> Iterator[str]:
    """Fractions become floats, and `Records` may stand at any depth."""
    reached: list[Records] = []

    def stand_in(value: Fraction | Records) -> float | None:
        if isinstance(value, Records):
            reached.append(value)
            return None
        return to_float(value)

    for piece in json.JSONEncoder(indent=2, default=stand_in, allow_nan=False).iterencode(report):
        yield from reached.pop().as_json() if reached else [piece]


def _part_of(column: Values, batch: range) -> Plain | Floats:
    if isinstance(column, Combination):
        return nearest_in(column, batch)
    return column[batch.start : batch.stop]


def _plain(values: Plain | Floats) -> Sequence[float | str | None]:
    if isinstance(values, np.ndarray):
        return list(np.where(np.isfinite(values), values.astype(object), np.array(None)))
    return values


def _json(values: Plain | Floats) -> list[str]:
    if isinstance(values, np.ndarray):
        return numerals(values, undefined="null", whole=".0")
    return list(map(json.dumps if isinstance(values[0], str) else str, values))


def json_report(line: Line, sections: Collection[str]) -> str:
    return "".join(encode(line_report(line, sections)))


def line_report(line: Line, sections: Collection[str]) -> dict[str, Any]:
    report = {key: find(line) for key, find in FIGURES.items()}
    for section, keys in SECTIONS.items():
        if section in sections:
            report |= keys(line)
    return report


def _path(path: str) -> Callable[[Line], Any]:
    """A function that follows these attributes from a line. A None on the way gives None."""

    def find(found: Any) -> Any:
        for name in path.split("."):
            found = None if found is None else getattr(found, name)
        return found

    return find


def _exact(line: Line) -> dict[str, Any]:
    fit = line.fit
    return {name: _ratio(getattr(fit, name)) if fit.exact else None for name in (SLOPE, INTERCEPT)}


def _season(line: Line) -> dict[str, Any] | None:
    season = line.fit.season
    return {"period": season.period, "effects": list(season.effects)} if season else None


def _biases(line: Line) -> list[dict[str, Any]]:
    return [
        {
            "x": each.x,
            **_quantity("bias", each.bias),
            "extrapolated": each.extrapolated,
            "note": each.note,
        }
        for each in line.biases
    ]


def _agreement(line: Line) -> dict[str, Any] | None:
    if not (found := line.agreement):
        return None
    return {
        "kind": line.settings.queries.agreement,
        "bias": found.bias.value,
        "bias_ci": found.bias.interval,
        "sd": found.sd,
        "limits": (found.lower.value, found.upper.value),
        "limits_ci": (found.lower.interval, found.upper.interval),
    }


def _reach(reach: Reach, summary: str) -> dict[str, Any]:
    meetings = list(map(asdict, reach.meetings))
    return asdict(reach.earliest) | {"summary": summary, "limits": meetings}


def _first_to_reach(family: Family) -> dict[str, Any] | None:
    if not ((line := family.first_to_reach) and line.reach):
        return None
    return _reach(line.reach, first_to_reach_sentence(family)) | {
        "line": None if family.model == POOLED else line.points.name,
        "model": family.model or SEPARATE,
    }


def _straight_part(line: Line) -> dict[str, Any] | None:
    x = line.points.x
    return {"x_range": (x.low, x.high)} if line.settings.model.straight_part else None


def _offset_line(line: Line) -> dict[str, Any] | None:
    if not (found := line.offset_line):
        return None
    x, y = found.meeting or (None, None)
    return {"offset": found.shift, "x": x, "y": y}


def _quantity(name: str, found: Quantity | None) -> dict[str, Any]:
    parts = (found.value, found.se, found.interval) if found else (None, None, None)
    return dict(zip((name, "se", "confidence_interval"), parts, strict=True))


def prediction_record(found: Prediction) -> dict[str, Any]:
    rest = {
        key: getattr(found, key) for key in ("prediction_interval", "extrapolated", "note", "part")
    }
    return {"x": found.x, **_quantity("y", found.y), **rest}


def unknown_record(found: Unknown) -> dict[str, Any]:
    rest = ("extrapolated", "note", "name", "dilution", "readings_disagree", "below_limit", "part")
    return {
        "readings": found.readings,
        **_quantity("x", found.x),
        **{key: getattr(found, key) for key in rest},
        "undiluted": _quantity("x", found.undiluted),
        "others": list(map(unknown_record, found.others)),
    }


def _ordinary(line: Line) -> dict[str, Any]:
    """The textbook figures, which take the points as independent."""
    found, fit = line.parameters, line.fit
    if line.has_serial_errors:
        found = estimate_parameters(
            fit, fit.estimate, line.confidence, {}, line.settings.queries.alternative
        )
    return {
        "slope_se": found.slope.se,
        "intercept_se": found.intercept.se,
        "slope_ci": found.slope.interval,
        "slope_p": found.slope.p,
        "df": fit.df if fit.n else None,
    }


def _serial(line: Line) -> dict[str, Any] | None:
    if not (serial := line.serial):
        return None
    slope = serial.estimate.coefficient(SLOPE, line.confidence)
    measures = {key: getattr(serial, key) for key in ("durbin_watson", "lag1", "effective_n")}
    return measures | {"slope_se": slope.se, "slope_ci": slope.interval}


def _assumption_records(assumptions: Iterable[Assumption]) -> list[dict[str, Any]]:
    return [
        {
            "kind": each.kind,
            "message": each.message,
            "alternatives": [
                {"label": offer.label, "args": as_arguments(offer.change)}
                for offer in each.alternatives
            ],
        }
        for each in assumptions
    ]


def _left_out_records(left_out: Sequence[LeftOut]) -> Records:
    return Records(
        {
            "row": [item.row + 1 for item in left_out],
            "line": [item.line for item in left_out],
            "reason": [item.reason for item in left_out],
        }
    )


def _nested_test(test: NestedTest | None) -> dict[str, Any]:
    return {key: test and getattr(test, key) for key in ("f", "chi_squared", "df", "p")}


def _lack_of_fit(line: Line) -> dict[str, Any] | None:
    if not (line.settings.selection.replicates and (found := line.lack_of_fit)):
        return None
    return _nested_test(found.test) | {"pure_error_sd": found.pure_sd}


def point_columns(line: Line) -> dict[str, Values]:
    points = line.points
    return {
        "row": [row + 1 for row in points.rows],
        "line": [points.source.lines[row] for row in points.rows],
        "x": Combination.of(points.x),
        "y": Combination.of(points.y),
        **point_measures(line),
    }


def _points(line: Line) -> dict[str, Any]:
    return {"points": Records(point_columns(line))}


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
            "notes": list(each.notes),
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
    return {"limits": asdict(line.limits), "standards": [] if line.totals else _standards(line)}


def _standards(line: Line) -> Records:
    """Each point read back off a line that has limits, and so has no transforms."""
    fit, points = line.fit, line.points
    found: Values = np.full(fit.n, np.nan)
    recoveries = found
    if fit.slope:
        found = Combination([(1 / fit.slope, points.y)], -fit.intercept / fit.slope)
        percent = Combination([(100 / fit.slope, points.y)], 100 * found.constant)
        recoveries = nearest_quotients(percent, points.x)
    return Records(
        {
            "line": list(map(points.source.lines.__getitem__, points.rows)),
            "x": Combination.of(points.x),
            "back_calculated": found,
            "recovery_percent": recoveries,
        }
    )


def _working(line: Line) -> dict[str, Any]:
    steps = [
        {
            "route": step.part or route.name,
            "text": step.text,
            "symbols": _stacked(step.symbols),
            "numbers": _stacked(step.numbers),
        }
        for route in derive(line)
        for step in route.steps
    ]
    return {"working": steps}


def _x_origin(line: Line) -> str | None:
    calendar = line.points.x_variable.calendar
    return calendar.plain(Fraction(0)) if calendar else None


def _coefficient(name: str) -> dict[str, Callable[[Line], Any]]:
    return {
        f"{name}_se": lambda line: line.estimate.se(name),
        f"{name}_ci": lambda line: line.estimate.coefficient(name, line.confidence).interval,
        f"{name}_t": _path(f"parameters.{name}.t"),
        f"{name}_p": _path(f"parameters.{name}.p"),
        f"{name}_expected_t": _path(f"parameters.{name}.against_expected.t"),
        f"{name}_expected_p": _path(f"parameters.{name}.against_expected.p"),
    }


_OF_FIT = ("sse", "r", "r_squared", "adjusted_r_squared", "residual_sd", "chi_squared")

# The keys that are always there, and how each is found, with its numbers still exact. The library
# works out only those that are read.
FIGURES: dict[str, Callable[[Line], Any]] = {
    "equation": lambda line: in_e_notation(write_equation(line).text),
    "curve": lambda line: in_e_notation(write_equation(line).curve or "") or None,
    "method": _path("fit.sample.method.name"),
    "x_name": _path("points.x_variable.label"),
    "y_name": _path("points.y_variable.label"),
    "x_origin": _x_origin,
    "reading": _path("points.description"),
    "assumptions": lambda line: _assumption_records(line.points.source.assumptions),
    "slope": _path("fit.slope"),
    "intercept": _path("fit.intercept"),
    # Totals may leave the number of points unsaid.
    "n": lambda line: line.fit.n or None,
    **{key: _path(f"fit.{key}") for key in _OF_FIT},
    "df": lambda line: line.df if line.fit.n else None,
    "f": _path("parameters.f"),
    **{each.name: _path(f"moments.{each.name}") for each in fields(Moments)},
    "exact": _exact,
    "confidence": _path("confidence"),
    "prediction_confidence": _path("prediction_confidence"),
    "significance": _path("significance"),
    "alternative": _path("settings.queries.alternative"),
    **_coefficient(SLOPE),
    **_coefficient(INTERCEPT),
    "covariance": _path("estimate.slope_intercept_covariance"),
    "x_intercept": _path("parameters.x_intercept.value"),
    "x_intercept_se": _path("parameters.x_intercept.se"),
    "x_intercept_ci": _path("parameters.x_intercept.interval"),
    "chi_squared_p": _path("parameters.chi_squared_p"),
    "errors": _path("errors"),
    "ordinary": _ordinary,
    "season": _season,
    "checks": lambda line: list(map(asdict, remarks(line))),
    "checks_made": _path("checks.made"),
    "serial": _serial,
    "left_out": lambda line: _left_out_records(line.points.left_out),
    "lack_of_fit": _lack_of_fit,
    "formulas": lambda line: list(line.points.formulas),
    "derived": _derived,
    "worst_lines": _worst_lines,
    "predictions": lambda line: list(map(prediction_record, line.predictions)),
    "unknowns": lambda line: list(map(unknown_record, line.unknowns)),
    "bias_summary": lambda line: bias_sentence(line) if line.compares_methods else None,
    "linearity": lambda line: line.linearity and line.linearity._asdict(),
    "agreement": _agreement,
    "bias_at": _biases,
    "reach": lambda line: line.reach and _reach(line.reach, reach_sentence(line, line.reach)),
    "straight_part": _straight_part,
    "offset_line": _offset_line,
}
# The keys that are added on request.
SECTIONS = {"points": _points, "limits": _limits, "working": _working}


def _ratio(value: Fraction) -> str:
    # Through Decimal, since str() refuses an integer of thousands of digits.
    top, bottom = (str(Decimal(part)) for part in value.as_integer_ratio())
    return top if bottom == "1" else f"{top}/{bottom}"


def _stacked(lines: list[str]) -> str:
    if len(lines) < 2:
        return "".join(lines)
    return r"\begin{gathered} " + r" \\ ".join(lines) + r" \end{gathered}"


def family_report(family: Family, sections: Collection[str] = ()) -> dict[str, Any]:
    reports = {line.points.name: line_report(line, sections) for line in family.fitted}
    blank = dict.fromkeys(next(iter(reports.values())))
    lines = [
        {"name": line.points.name, "note": None}
        | (reports.get(line.points.name) or blank | unfitted_record(line))
        for line in family.lines
    ]
    return {key: find(family) for key, find in FAMILY_FIGURES.items()} | {"lines": lines}


def unfitted_record(line: Line) -> dict[str, Any]:
    """What can be said of a line that has no fit."""
    return {
        "note": str(line.fault or ""),
        "n": len(line.points),
        "checks": [],
        "left_out": _left_out_records(line.points.left_out),
    }


def _comparison(family: Family) -> dict[str, Any] | None:
    comparison = family.comparison
    if comparison is None:
        return None
    # The nested models' keys stay theirs for as long as the errors can be pooled.
    tests = comparison.pooled or comparison.tests
    names = [line.points.name for line in family.fitted]
    welch, pairs = comparison.welch, comparison.pairs
    differences = comparison.pooled_differences if comparison.pooled else comparison.differences
    heights = comparison.height_differences
    return {
        "summary": comparison_sentence(family),
        "slopes": _nested_test(tests.slopes if tests else None),
        "intercepts": _nested_test(tests.intercepts if tests else None),
        "welch": _nested_test(welch.slopes if welch else None),
        "common_slope": tests and tests.common_slope.value,
        "common_slope_se": tests and tests.common_slope.se,
        "model": family.model,
        "adjusted_means": [
            {"name": name, **_quantity("mean", mean)}
            for name, mean in zip(names, comparison.adjusted_means, strict=False)
        ],
        "offers": list(map(asdict, parallel_offers(family))),
        "pairs": [
            _pair(pair, names)
            | _difference("slope_difference_se", "p", differences and differences[index])
            | _difference("welch_se", "welch_p", welch and comparison.welch_differences[index])
            | _difference("height_difference_se", "height_p", height)
            | {"height_difference": height and height.size.value}
            for index, (pair, height) in enumerate(zip_longest(pairs, heights))
        ],
    }


def _difference(se: str, p: str, found: Any) -> dict[str, Any]:
    return {se: found and found.size.se, p: found and found.p}


def _pair(pair: Pair, names: list[str]) -> dict[str, Any]:
    crossing = pair.crossing
    return {
        "first": names[pair.first],
        "second": names[pair.second],
        "slope_difference": pair.difference.value,
        "x": crossing and crossing.x.value,
        "x_se": crossing and crossing.x.se,
        "x_ci": crossing and crossing.x.interval,
        "y": crossing and crossing.y,
    }


# The keys of several lines, other than the lines themselves.
FAMILY_FIGURES: dict[str, Callable[[Family], Any]] = {
    "reading": lambda family: FIGURES["reading"](family.fitted[0]),
    "assumptions": lambda family: FIGURES["assumptions"](family.fitted[0]),
    "left_out": lambda family: _left_out_records(family.left_out),
    "splits": lambda family: list(family.splits),
    "comparison": _comparison,
    "reach": _first_to_reach,
}
