"""Sequences -> several lines: by a sequence of labels, or from several sequences of y."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from bestline.errors import InputError
from bestline.library.options import is_many
from bestline.library.sequences import line_through
from bestline.library.series import Series, kept
from bestline.library.values import native
from bestline.line import Line
from bestline.reading.selection.labels import MOST_LINES, Labels, labels_of
from bestline.reading.selection.points import LeftOut
from bestline.settings import Settings
from bestline.several.family import Family
from bestline.several.from_table import family_of


def family_through(sequences: Mapping[str, Any], group: Any, settings: Settings) -> Family:
    groups = None if group is None else _labels(group, settings.selection.keep_na)
    # Each is read once for every y, so an iterator must be kept.
    given = {role: kept(values) for role, values in sequences.items()}
    columns = _columns(given.pop("y"))
    if len(columns) > MOST_LINES:
        raise InputError(f"There are {len(columns):,} columns of y. The limit is {MOST_LINES}.")
    if len(columns) < 2:
        lines = [line_through(given | {"y": y}, settings) for _, y in columns]
    else:
        lines = [_titled(line_through(given | {"y": y}, settings), name) for name, y in columns]
    if groups:
        lines = [_with_unlabelled(line, groups) for line in lines]
    return family_of(lines, [name for name, _ in columns], groups).split()


def _columns(y: Any) -> list[tuple[str, Any]]:
    """A data frame, a mapping of sequences or a 2-D array holds several y. The rest are one."""
    columns = []
    if isinstance(y, Mapping) or hasattr(y, "columns"):
        columns = [(str(name), values) for name, values in y.items()]
    elif getattr(y, "ndim", 1) == 2:
        columns = [(f"y{number}", values) for number, values in enumerate(y.T, 1)]
    is_table = columns and all(is_many(each) or isinstance(each, Series) for _, each in columns)
    return columns if is_table else [("y", y)]


def _titled(line: Line, name: str) -> Line:
    variable = line.source.y_variable
    if variable.label == "y":
        variable = replace(variable, name=name, label=name)
    reasons = [
        item._replace(reason=f"{name} is missing") if item.reason == "y is missing" else item
        for item in line.source.left_out
    ]
    return replace(line, source=replace(line.source, y_variable=variable, left_out=reasons))


def _labels(group: Iterable[Any], keep_na: bool) -> Labels:
    if not is_many(group) or getattr(group, "ndim", 1) != 1:
        raise InputError("group must be a flat sequence, with a label for each point.")
    cells = ["" if value is None else str(value) for value in map(native, group)]
    return labels_of(str(getattr(group, "name", None) or "group"), cells, keep_na)


def _with_unlabelled(line: Line, groups: Labels) -> Line:
    count = len(line.source.row_lines)
    if len(groups.codes) != count:
        raise InputError(f"x has {count:,} values, and group has {len(groups.codes):,}.")
    left_out = {
        r: LeftOut(r, r + 1, "group is missing", "unreadable") for r in groups.unlabelled_rows
    }
    left_out |= {item.row: item for item in line.source.left_out}
    return replace(line, source=replace(line.source, left_out=sorted(left_out.values())))
