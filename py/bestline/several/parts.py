"""Divide a line's points among several lines."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from fractions import Fraction
from typing import TypeVar

from bestline.exact import Column
from bestline.fitting.data import Data
from bestline.line import Line
from bestline.reading.selection.labels import Labels, positions_of

T = TypeVar("T")


def by_label(line: Line, labels: Labels) -> list[Line]:
    """A line for each label, by the row that each point came from."""
    return divided(line, labels.names, labels.of_rows(line.source.rows), labels.codes.__getitem__)


def divided(
    line: Line, names: Sequence[str], codes: bytes, code_of_row: Callable[[int], int | None]
) -> list[Line]:
    """`codes` gives each point's part, and `code_of_row` that of a row that is not fitted."""
    source = line.source
    left_out = positions_of([code_of_row(item.row) for item in source.left_out], len(names))
    aside = positions_of(list(map(code_of_row, source.aside_rows)), len(names))
    parts, span = [], source.whole_span or span_of([line])
    for code, indices in enumerate(positions_of(codes, len(names))):
        own = replace(
            source,
            name=f"{source.name}: {names[code]}" if source.name else names[code],
            whole_span=span,
            rows=indices if source.rows == range(len(codes)) else pick(source.rows, indices),
            headings=source.headings and pick(source.headings, indices),
            left_out=pick(source.left_out, left_out[code]),
            aside=taken(source.aside, aside[code]),
            aside_rows=pick(source.aside_rows, aside[code]),
        )
        parts.append(Line(taken(line.data, indices), own, line.settings))
    return parts


def span_of(lines: Sequence[Line]) -> Fraction | None:
    columns = [line.data.x for line in lines if len(line.data)]
    return max(x.high for x in columns) - min(x.low for x in columns) if columns else None


def pick(items: Sequence[T], indices: Sequence[int]) -> list[T]:
    return list(map(items.__getitem__, indices))


def columns_of(data: Data) -> dict[str, Column]:
    values = {field.name: getattr(data, field.name) for field in fields(data)}
    return {name: value for name, value in values.items() if isinstance(value, Column)}


def taken(data: Data, indices: Sequence[int]) -> Data:
    parts = {name: column.take(indices) for name, column in columns_of(data).items()}
    return replace(data, **parts)  # type: ignore[arg-type]
