"""Several lines as JSON: each with the keys of a single fit, and then how they compare."""

from collections.abc import Collection
from typing import Any

from bestline.exports.json_report import left_out_records, line_report, nested_test
from bestline.inference.comparison import Pair
from bestline.line import Line
from bestline.report.comparison import comparison_sentence
from bestline.several.family import Family, why_unfitted


def family_report(family: Family, sections: Collection[str] = ()) -> dict[str, Any]:
    fitted = family.fitted
    reports = {line.source.name: line_report(line, sections) for line in fitted}
    blank = dict.fromkeys(next(iter(reports.values())))
    return {
        "reading": fitted[0].source.description,
        "left_out": left_out_records(family.left_out),
        "splits": list(family.splits),
        "lines": [
            {"name": line.source.name, "note": why_unfitted(line) or None}
            | (reports.get(line.source.name) or blank | _unfitted(line))
            for line in family.lines
        ],
        "comparison": _comparison(family),
    }


def _unfitted(line: Line) -> dict[str, Any]:
    return {"n": len(line.data), "checks": [], "left_out": left_out_records(line.source.left_out)}


def _comparison(family: Family) -> dict[str, Any] | None:
    comparison = family.comparison
    if comparison is None:
        return None
    names = [line.source.name for line in family.fitted]
    return {
        "summary": comparison_sentence(family),
        "slopes": nested_test(comparison.slopes),
        "intercepts": nested_test(comparison.intercepts),
        "common_slope": comparison.common_slope,
        "common_slope_se": comparison.common_slope_se,
        "pairs": [_pair(pair, names) for pair in comparison.pairs],
    }


def _pair(pair: Pair, names: list[str]) -> dict[str, Any]:
    crossing = pair.crossing
    return {
        "first": names[pair.first],
        "second": names[pair.second],
        "slope_difference": pair.difference,
        "slope_difference_se": pair.se,
        "p": pair.p,
        "x": crossing and crossing.x,
        "x_se": crossing and crossing.se,
        "x_ci": crossing and crossing.interval,
        "y": crossing and crossing.y,
    }
