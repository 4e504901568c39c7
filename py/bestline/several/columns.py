"""Several columns of y: on one calendar, under one name, or joined as repeats of one reading."""

from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import chain, combinations
from math import lcm

from bestline.errors import InputError, quoted
from bestline.exact import Column
from bestline.fitting.data import Data
from bestline.line import Line
from bestline.reading.selection.points import LeftOut
from bestline.reading.selection.suggestions import without_counter
from bestline.reading.values.calendar import Calendar
from bestline.reading.values.units import units_differ
from bestline.reading.values.variable import Variable
from bestline.several.parts import columns_of, pick, span_of, taken
from bestline.source import Source


def on_one_calendar(lines: Sequence[Line]) -> list[Line]:
    """Each column of y counted its days from its own first date. Count from the earliest."""
    for axis in ("x", "y"):
        calendars = [getattr(line.source, f"{axis}_variable").calendar for line in lines]
        if all(calendars):
            used = [c for c, line in zip(calendars, lines, strict=True) if len(line.data)]
            earliest = min(used or calendars, key=lambda calendar: calendar.origin)
            lines = [_counted_from(line, axis, earliest) for line in lines]
    span = span_of(lines)
    return [replace(line, source=replace(line.source, whole_span=span)) for line in lines]


def _counted_from(line: Line, axis: str, calendar: Calendar) -> Line:
    variable = getattr(line.source, f"{axis}_variable")
    shift = calendar.origin - variable.calendar.origin
    if not shift:
        return line

    def moved(data: Data) -> Data:
        return replace(data, **{axis: getattr(data, axis).minus(shift)})

    renewed = {f"{axis}_variable": replace(variable, calendar=calendar)}
    source = replace(line.source, aside=moved(line.source.aside), **renewed)
    return Line(moved(line.data), source, line.settings)


def joined(lines: Sequence[Line]) -> Line:
    """One line through every reading, in the order of the rows."""
    sources = [line.source for line in lines]
    if clash := unit_clash([source.y_variable for source in sources]):
        raise InputError(f"{clash}, so they cannot be repeats of one reading.")
    rows = [row for source in sources for row in source.rows]
    order = sorted(range(len(rows)), key=rows.__getitem__)
    headings = [source.name for source in sources for _ in source.rows]
    source = replace(
        sources[0],
        name="",
        heading="",
        y_variable=common_variable([source.y_variable for source in sources]),
        rows=pick(rows, order),
        headings=pick(headings, order),
        left_out=_skipped(all_left_out(sources), set(rows)),
        aside=_end_to_end([source.aside for source in sources]),
        aside_rows=[row for source in sources for row in source.aside_rows],
    )
    data = taken(_end_to_end([line.data for line in lines]), order)
    return Line(data, source, lines[0].settings)


def _skipped(left_out: Sequence[LeftOut], fitted: Set[int]) -> list[LeftOut]:
    rest = " (the row's other readings are fitted)"
    return [i._replace(reason=i.reason + rest) if i.row in fitted else i for i in left_out]


def all_left_out(sources: Sequence[Source]) -> list[LeftOut]:
    """A row that is left out of several for one reason is listed once."""
    return sorted({item for source in sources for item in source.left_out})


def _end_to_end(parts: Sequence[Data]) -> Data:
    columns = {}
    for name in columns_of(parts[0]):
        each = [getattr(part, name) for part in parts]
        common = lcm(*(column.denominator for column in each))
        scaled = (map((common // c.denominator).__mul__, c.numerators) for c in each)
        columns[name] = Column(list(chain(*scaled)), common, any(c.rounded for c in each))
    return replace(parts[0], **columns)  # type: ignore[arg-type]


def unit_clash(variables: Sequence[Variable]) -> str:
    """The first two that are in different units, in words, or nothing."""
    for one, other in combinations(variables, 2):
        if units_differ(one.unit, other.unit) or bool(one.calendar) != bool(other.calendar):
            return f"{quoted(one.label)} and {quoted(other.label)} are in different units"
    return ""


def common_variable(variables: Sequence[Variable]) -> Variable:
    """Abs 1, Abs 2 and Abs 3 are readings of Abs."""
    labels = list(dict.fromkeys(variable.label for variable in variables))
    if len(labels) == 1:
        return variables[0]
    stems = {without_counter(variable.name) for variable in variables}
    unit = "" if unit_clash(variables) else variables[0].unit
    name = ", ".join(v.name for v in variables) if unit else ", ".join(labels)
    if len(stems) == 1 and not unit_clash(variables):
        name = stems.pop() or "y"
    label = f"{name} ({unit})" if unit else name
    return replace(variables[0], name=name, unit=unit, label=label)
