"""Read one column in its role: as an axis, as uncertainties or as weights."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bestline.errors import AmbiguityError, Choice, InputError, SettingsError, quoted
from bestline.exact import Column
from bestline.reading.headings import clock_named, may_mean_years, period_named
from bestline.reading.selection.columns import Roles, find_column, has_spread
from bestline.reading.selection.kinds import Kind, Profile, joined_rows
from bestline.reading.shapes import Shaped
from bestline.reading.table import Table
from bestline.reading.values.calendar import Calendar
from bestline.reading.values.column_unit import mixed_units
from bestline.reading.values.date_column import DateCells, read_dates
from bestline.reading.values.decimal_mark import decimal_mark
from bestline.reading.values.number_column import Numbers, read_numbers
from bestline.reading.values.numbers import form_of
from bestline.reading.values.spellings import period_counts
from bestline.reading.values.units import split_heading, unit_key, units_differ
from bestline.reading.values.variable import Variable
from bestline.settings import Selection


def read_axis(
    table: Table, profiles: Sequence[Profile], roles: Roles, axis: str, selection: Selection
) -> tuple[Numbers, Variable]:
    column, renamed = (roles.x, selection.x_name) if axis == "x" else (roles.y, selection.y_name)
    if column is None:
        heading = renamed or "Row number"
        return Numbers(Column(range(1, len(table.body) + 1))), Variable(
            *split_heading(heading), heading
        )
    if computed := table.computed.get(column):
        return computed.values, _renamed(computed.variable, renamed)
    profile, own = profiles[column], table.headings[column]
    if {roles.x, roles.y} <= set(profile.parts):
        # A part of the date is fitted against another, so each is only itself.
        kind = Kind.NUMBER if period_named(own) else profile.kind
        profile = replace(profile, kind=kind, parts=())
    if profile.parts and period_named(own):
        own = "Date" if profile.kind is Kind.DATE else "Time"
    heading = renamed or own or axis
    name, unit = split_heading(heading)
    if profile.kind.is_moment or profile.kind is Kind.DURATION:
        days, calendar = _read_moments(table, profile, column, axis, selection)
        return days, Variable(name, "days", heading, calendar=calendar)
    cells, lines = table.body.column(column), table.body.lines(column)
    if profile.may_be_dates:
        raise _dates_question(profile.sample[0], lines[cells.texts.index(profile.sample[0])])
    if profile.kind is Kind.PERIOD:
        cells = Shaped.of(period_counts(cells.texts))
    mark = decimal_mark(table, column, cells, selection.decimal)
    numbers = read_numbers(cells, mark or "point", lines, split_heading(own)[1])
    _check_unit_column(table, column, numbers)
    label = f"{heading} ({numbers.unit})" if numbers.unit and not unit else heading
    if heading.endswith("(y)") and may_mean_years(heading) and axis == "x":
        unit = "y"
    grouping = {f.grouping(s, mark or "point") for s in cells.shapes if (f := form_of(s))}
    spaced = re.sub(r"\s", " ", "".join(sorted(grouping)))
    return numbers, Variable(
        name, unit or numbers.unit, label, mark or selection.decimal, None, spaced
    )


def _renamed(variable: Variable, heading: str | None) -> Variable:
    if not heading:
        return variable
    name, unit = split_heading(heading)
    return replace(variable, name=name, unit=unit, label=heading)


def _dates_question(cell: str, line: int) -> AmbiguityError:
    number = "fraction" if "/" in cell else "number"
    return AmbiguityError(
        f"On line {line}, {quoted(cell)} could be a {number} or a date.",
        "dates",
        Choice("yes", "They are dates"),
        Choice("no", f"They are {number}s"),
    )


def _read_moments(
    table: Table, profile: Profile, column: int, axis: str, selection: Selection
) -> tuple[Numbers, Calendar]:
    cells = table.body.column(column)
    typed = cells.texts
    if profile.parts:
        rows = zip(*(table.body.column(part).texts for part in profile.parts), strict=True)
        cells = Shaped.of(joined_rows(profile, rows))
        typed = typed if profile.spelling else cells.texts
    elif profile.spelling:
        cells = Shaped.of(map(profile.spelling.respell, typed))
    given = Calendar(
        selection.date_order,
        selection.clock or clock_named(table.headings[column]),
        spelling=profile.spelling,
        is_duration=profile.kind is Kind.DURATION
        or (axis == "y" and not _is_surely_moment(profile)),
    )
    # As a result, 4:10 is as likely minutes and seconds.
    may_assume_hours = axis == "x" or bool(profile.spelling)
    return read_dates(DateCells(cells, typed, table.body.lines(column)), given, may_assume_hours)


def _is_surely_moment(profile: Profile) -> bool:
    """Dates, or times with am and pm."""
    return profile.kind is Kind.DATE or profile.sample[0][-1].isalpha()


def _check_unit_column(table: Table, column: int, numbers: Numbers) -> None:
    """Units may stand in a column of their own, after the values."""
    following = table.own_headings[column + 1 : column + 2]
    if not following or not re.fullmatch(r"(?:.*[ _])?units?", following[0], re.IGNORECASE):
        return
    lines: dict[str, list[int]] = {}
    cells = zip(table.body.column(column + 1).texts, table.body.lines(column), strict=True)
    for row, (cell, line) in enumerate(cells):
        if cell and row not in numbers.faults and not form_of(cell):
            lines.setdefault(unit_key(cell), []).append(line)
    if len(lines) > 1:
        raise mixed_units(lines)


def read_weights(table: Table, column: int, selection: Selection) -> Numbers:
    if column in table.computed:
        return table.computed[column].values
    cells = table.body.column(column)
    mark = decimal_mark(table, column, cells, selection.decimal)
    return read_numbers(cells, mark or "point", table.body.lines(column))


def _read_spreads(table: Table, column: int, selection: Selection) -> Numbers:
    """Of a column such as 2.5 ± 0.1."""
    if column in table.computed:
        return table.computed[column].sigmas
    cells = table.body.column(column)
    mark = decimal_mark(table, column, cells, selection.decimal)
    spreads = Shaped.of(c[form.spread] if (form := form_of(c)) else c for c in cells.texts)
    return read_numbers(spreads, mark or "point", table.body.lines(column))


def _names(table: Table, selection: Selection, role: str) -> int | None:
    reference = getattr(selection, role)
    return None if reference is None else find_column(table, reference)


def read_uncertainty(
    table: Table, column: int, values: Column, of: Variable, selection: Selection
) -> Numbers:
    if (own := table.computed.get(column)) and own.values.column is values and not own.has_spread:
        raise SettingsError(
            f"{quoted(own.variable.name)} has no uncertainty to use as error bars. Give a value in "
            "its formula one, as in (t ± 0.2)/20.",
            *(role for role in ("sigma_x", "sigma_y") if _names(table, selection, role) == column),
        )
    numbers = (_read_spreads if has_spread(table, column) else read_weights)(
        table, column, selection
    )
    unit = numbers.unit or split_heading(table.headings[column])[1]
    if selection.only_shows_bars:
        # A point with no bar still counts, or the bars would change the fit.
        numbers = Numbers(numbers.column, unit=numbers.unit)
    if unit == "%" and not of.unit.startswith("%") and not of.calendar:
        shares = replace(numbers.column, denominator=100 * numbers.column.denominator)
        return replace(numbers, column=shares.times(values.sizes()))
    if units_differ(unit, of.unit) or (unit == "%" and of.calendar):
        raise InputError(
            f"{quoted(table.title(column))} is in {unit}, and {quoted(of.name)} is not. Give "
            "uncertainties in the same unit as their values."
        )
    return numbers
