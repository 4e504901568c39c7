"""Table -> Points: the rows to be fitted, and the reason for each one that is not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import filterfalse
from math import ceil, floor
from typing import NamedTuple

from bestline.errors import InputError, quoted
from bestline.exact import Column
from bestline.fitting.data import CommonSigma
from bestline.progress import announce
from bestline.reading.selection.columns import Roles, assign_roles, find_column
from bestline.reading.selection.kinds import Profile, profile_columns
from bestline.reading.selection.labels import Labels, filter_in_words, filtered_out, read_labels
from bestline.reading.selection.missing_codes import coded_rows
from bestline.reading.selection.naming import Namer
from bestline.reading.selection.roles import read_axis, read_uncertainty, read_weights
from bestline.reading.selection.summaries import summary_rows
from bestline.reading.table import Table
from bestline.reading.values.number_column import Numbers
from bestline.reading.values.sigma import read_sigma
from bestline.reading.values.variable import Variable
from bestline.settings import WEIGHT_RULES, Selection


class LeftOut(NamedTuple):
    row: int
    line: int
    reason: str
    # 'unreadable', 'set aside' (by the reader, as a total is), 'excluded', 'range' or 'filter'
    cause: str

    @property
    def restorable(self) -> bool:
        return self.cause in ("set aside", "excluded")


@dataclass(frozen=True)
class Points:
    """Rows count from 0 here. Users see them counted from 1."""

    x: Column
    y: Column
    rows: Sequence[int]
    x_variable: Variable
    y_variable: Variable
    sigma_x: Column | None
    sigma_y: Column | None
    weights: Column | None
    weight_rule: str | None
    # The one uncertainty of y that the user gave for all points.
    common_sigma: CommonSigma | None
    left_out: Sequence[LeftOut]
    # The points that the user left out, which are still drawn.
    aside_x: Column
    aside_y: Column
    aside_rows: Sequence[int]
    row_lines: Sequence[int]
    profiles: Sequence[Profile]
    roles: Roles
    namer: Namer
    groups: Labels | None
    # The filter in words, if there is one.
    condition: str
    # The formulas that the points come from, as they were understood.
    formulas: Sequence[str]

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def weight_rule_label(self) -> str:
        return (self.weight_rule or "").replace("2", "²")

    @property
    def reported(self) -> Sequence[LeftOut]:
        """The left-out rows that are listed. Those that fail a filter are simply other data."""
        return (
            [i for i in self.left_out if i.cause != "filter"] if self.condition else self.left_out
        )

    def line(self, index: int) -> int:
        return self.row_lines[self.rows[index]]


def select_points(table: Table, selection: Selection) -> Points:
    announce("Converting", len(table.body))
    filtered, groups = filtered_out(table, selection.where), None
    if selection.group is not None:
        keep_na = selection.keep_na or any(each.value == "NA" for each in selection.where)
        groups = read_labels(table, find_column(table, selection.group), filtered.keys(), keep_na)
    profiles = profile_columns(table, selection.dates)
    roles = assign_roles(table, profiles, selection)
    lines = table.body.lines(roles.y if roles.x is None else roles.x)
    y, y_variable = read_axis(table, profiles, roles, "y", selection)
    x, x_variable = read_axis(table, profiles, roles, "x", selection)
    extras = {
        role: read_uncertainty(table, column, values.column, variable, selection)
        for role, values, variable in (("sigma_x", x, x_variable), ("sigma_y", y, y_variable))
        if (column := getattr(roles, role)) is not None
    }
    if roles.weights is not None:
        extras["weights"] = read_weights(table, roles.weights, selection)
    read = [(roles.x, x), (roles.y, y), *((getattr(roles, r), n) for r, n in extras.items())]
    left_out = _without_group(table, groups, lines) | _unreadable_rows(table, read, lines)
    plain = {
        source: readings
        for column, numbers, variable in ((roles.x, x, x_variable), (roles.y, y, y_variable))
        if column is not None and variable.calendar is None
        for source, readings in _readings(table, column, numbers).items()
    }
    flagged = {
        row: f"{table.title(column)}: {reason}"
        for column, numbers in read
        if column is not None
        for row, reason in numbers.flagged.items()
    }
    _set_aside(left_out, flagged | dict(table.set_aside), lines, selection)
    _set_aside(left_out, summary_rows(table, profiles, plain, left_out.keys()), lines, selection)
    coded = coded_rows(
        table, plain, _readings(table, roles.y, y), left_out.keys(), selection.missing
    )
    _set_aside(left_out, coded, lines, selection)
    left_out |= {row: LeftOut(row, lines[row], why, "filter") for row, why in filtered.items()}
    x_column, x_variable = _from_earliest(x.column, x_variable, left_out)
    y_column, y_variable = _from_earliest(y.column, y_variable, left_out)
    chosen_out = _chosen_out(x_column, x_variable, lines, selection)
    aside = sorted(chosen_out.keys() - left_out.keys())
    left_out = chosen_out | left_out
    everything = range(len(lines))
    rows = list(filterfalse(left_out.__contains__, everything)) if left_out else everything

    def used(column: Column) -> Column:
        return column.take(rows) if left_out else column

    def extra(role: str) -> Column | None:
        return used(extras[role].column) if role in extras else None

    x_used, y_used = used(x_column), used(y_column)
    common_x = _common_sigma(selection.sigma_x_value, x_variable, "x", roles.sigma_x)
    common_y = _common_sigma(selection.sigma_y_value, y_variable, "y", roles.sigma_y)
    return Points(
        x=x_used,
        y=y_used,
        rows=rows,
        x_variable=x_variable,
        y_variable=y_variable,
        sigma_x=common_x.over(x_used) if common_x else extra("sigma_x"),
        sigma_y=common_y.over(y_used) if common_y else extra("sigma_y"),
        weights=extra("weights"),
        weight_rule=str(selection.weights) if selection.weights in WEIGHT_RULES else None,
        common_sigma=common_y,
        left_out=sorted(left_out.values()),
        aside_x=x_column.take(aside),
        aside_y=y_column.take(aside),
        aside_rows=aside,
        row_lines=lines,
        profiles=profiles,
        roles=roles,
        namer=Namer(table, profiles, roles),
        groups=groups,
        condition=filter_in_words(table, selection.where),
        formulas=_formulas(table, [column for column, _ in read]),
    )


def _readings(table: Table, column: int, numbers: Numbers) -> dict[int, Column]:
    """Totals and missing-value codes show in what a formula takes, and not in what it gives."""
    if column not in table.computed:
        return {column: numbers.column}
    inputs = table.computed[column].inputs
    return {source: each.numbers.column for source, each in inputs.items() if not each.note}


def _formulas(table: Table, columns: Sequence[int | None]) -> list[str]:
    fitted = {column: each for column, each in table.computed.items() if column in columns}
    needed = set(fitted).union(*(each.needs for each in fitted.values()))
    return [each.text for column, each in table.computed.items() if column in needed]


def _without_group(table: Table, groups: Labels | None, lines: Sequence[int]) -> dict[int, LeftOut]:
    if groups is None or groups.column is None:
        return {}
    found, cells = {}, table.body.column(groups.column).texts
    for row in groups.unlabelled_rows:
        why = (
            f"{quoted(cells[row])} is read as a missing group"
            if cells[row]
            else "the group is missing"
        )
        found[row] = LeftOut(row, lines[row], f"{groups.title}: {why}", "unreadable")
    return found


def _unreadable_rows(
    table: Table, read: list[tuple[int | None, Numbers]], lines: Sequence[int]
) -> dict[int, LeftOut]:
    found: dict[int, LeftOut] = {}
    for column, numbers in reversed(read):
        if column is not None and numbers.faults:
            own_lines, title = table.body.lines(column), table.title(column)
            for row, fault in numbers.faults.items():
                found[row] = LeftOut(row, own_lines[row], f"{title}: {fault}", "unreadable")
    for row, flaw in table.flaws.items():
        found[row] = LeftOut(row, lines[row], flaw, "unreadable")
    return found


def _set_aside(
    left_out: dict[int, LeftOut],
    reasons: Mapping[int, str],
    lines: Sequence[int],
    selection: Selection,
) -> None:
    """The user can put these rows back, unless they cannot be read either."""
    for row, reason in reasons.items():
        if row in left_out:
            left_out[row] = left_out[row]._replace(reason=reason)
        elif row + 1 not in selection.include:
            left_out[row] = LeftOut(row, lines[row], reason, "set aside")


def _from_earliest(
    column: Column, variable: Variable, unusable: dict[int, LeftOut]
) -> tuple[Column, Variable]:
    if variable.calendar is None or variable.calendar.is_duration:
        return column, variable
    usable = (n for row, n in enumerate(column.numerators) if row not in unusable)
    origin = Fraction(min(usable, default=0), column.denominator)
    calendar = replace(variable.calendar, origin=origin)
    return column.minus(origin), replace(variable, calendar=calendar)


def _chosen_out(
    x: Column, variable: Variable, lines: Sequence[int], selection: Selection
) -> dict[int, LeftOut]:
    found: dict[int, LeftOut] = {}
    if selection.x_from or selection.x_to:
        low = variable.read(selection.x_from, "The x range") if selection.x_from else x.low
        high = variable.read_end(selection.x_to, "The x range") if selection.x_to else x.high
        if low > high and selection.x_from and selection.x_to:
            raise InputError("The x range starts above its end. Put the lower value first.")
        bottom, top = ceil(low * x.denominator), floor(high * x.denominator)
        found = {
            row: LeftOut(row, lines[row], "outside the x range", "range")
            for row, value in enumerate(x.numerators)
            if not bottom <= value <= top
        }
    for number in selection.exclude:
        if not 1 <= number <= len(lines):
            raise InputError(f"There is no row {number} to leave out: there are {len(lines):,}.")
        found[number - 1] = LeftOut(number - 1, lines[number - 1], "left out by you", "excluded")
    return found


def _common_sigma(
    typed: str | None, variable: Variable, axis: str, column: int | None
) -> CommonSigma | None:
    if typed is None:
        return None
    if column is not None:
        raise InputError(f"Give the uncertainty of {axis} as a column or as one value, not both.")
    return read_sigma(typed, variable, f"The uncertainty of {axis}")
