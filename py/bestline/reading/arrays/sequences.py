"""Sequences, arrays and data frames -> a Dataset, with no text in between."""

from collections.abc import Callable, Iterable, Mapping, MappingView, Sequence, Set
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from bestline.data.dataset import Dataset, check_column_count
from bestline.data.points import Points, Source
from bestline.data.series import Cause, Labels, Omission, Series, overlaid
from bestline.data.totals import Totals
from bestline.data.variables import SECONDS_PER_DAY, Calendar, Variable
from bestline.exact.columns import Column
from bestline.formulas.unit_names import split_heading
from bestline.language.errors import InputError
from bestline.language.messages import gettext, name_rows, ngettext, quoted
from bestline.reading.arrays.values import (
    as_typed,
    duration_in_days,
    is_date,
    is_duration,
    is_many,
    moment_in_days,
    native,
    ratio,
)
from bestline.reading.arrays.whole import plain_values, read_whole
from bestline.reading.choices import as_chosen
from bestline.reading.computed import Computed, column_of, column_scope, compute
from bestline.reading.headings import variable_headed
from bestline.reading.limits import check_rows
from bestline.reading.selection.groups import labels_of
from bestline.reading.totals.reader import Stated, variables
from bestline.reading.values.dates import read_moment
from bestline.settings.reading import Selection

# Up to so many are read one by one, and each float counts as its shortest decimal, however long.
FEW_VALUES = 20
# From a value to its numerator and denominator.
_Convert = Callable[[Any], tuple[int, int]]


def points_of_totals(totals: Totals, selection: Selection) -> Points:
    return Stated(totals, False, *variables("x", "y", selection, "point"), "point").points


def dataset_of(
    sequences: Mapping[str, Any], selection: Selection, origins: Mapping[str, Any]
) -> Dataset:
    """`sequences` holds x and one y or several, and perhaps sigma_x, sigma_y, weights or group.

    `origins` holds the moment that counts as zero on each axis, or None for the earliest.
    """
    given = {role: kept(values) for role, values in sequences.items()}
    group, columns = given.pop("group", None), _columns(given.pop("y"))
    check_column_count(len(columns))
    titles = [title for title, _ in columns]
    own_sigmas = _own_sigmas(given, titles)
    x_origin, y_origin = (_origin(origins[axis], f"{axis}_origin") for axis in "xy")
    read = {"x": read_series("x", given.pop("x"), origin=x_origin)}
    read |= {role: read_series(role, values) for role, values in given.items()}
    ys = [
        read_series("y", values, title if len(columns) > 1 else "y", y_origin)
        for title, values in columns
    ]
    sigmas = [own_sigmas.get(title, read.get("sigma_y")) for title in titles]
    lengths = [(role, len(each)) for role, each in read.items()]
    lengths[1:1] = [("y", len(each)) for each in ys]
    lengths += [("sigma_y", len(each)) for each in own_sigmas.values()]
    groups = None if group is None else _labels(_flattened(group), selection.keep_na)
    count = _common_length(lengths if groups is None else [*lengths, ("group", len(groups.codes))])
    dataset = Dataset(
        _axis(read["x"], selection.x_name, read.get("sigma_x")),
        [_axis(y, selection.y_name, sigma) for y, sigma in zip(ys, sigmas, strict=True)],
        Source(range(1, count + 1), y_positions=range(1, len(ys) + 1)),
        read.get("weights"),
        groups,
    )
    chosen = as_chosen(dataset, selection, lambda column: [_y_called(column, titles)])
    dataset = _without_needless_gaps(chosen)
    if x_origin is None and y_origin is None:
        return dataset
    return replace(
        dataset,
        x=_as_moments(dataset.x, x_origin),
        ys=[_as_moments(y, y_origin) for y in dataset.ys],
    )


def _y_called(column: str | int, titles: Sequence[str]) -> int:
    """The index of the column of y that has this name, or else this position from 1."""
    if isinstance(column, str) and column in titles:
        return titles.index(column)
    if str(column) in (positions := [str(index + 1) for index in range(len(titles))]):
        return positions.index(str(column))
    raise InputError(gettext("y has no column {name}.", name=quoted(str(column))))


def _own_sigmas(given: dict[str, Any], titles: Sequence[str]) -> dict[str, Series]:
    """Take `sigma_y` out of what is given, if it has a column for each y by name."""
    sigmas = given.get("sigma_y")
    if not (isinstance(sigmas, Mapping) or hasattr(sigmas, "columns")):
        return {}
    named = {str(name): values for name, values in given.pop("sigma_y").items()}
    for name in named.keys() - set(titles):
        raise InputError(gettext("sigma_y has a column {name}, and y has not.", name=quoted(name)))
    return {name: read_series("sigma_y", values) for name, values in named.items()}


def _origin(moment: Any, option: str) -> Fraction | None:
    if moment is None:
        return None
    try:
        return Fraction(read_moment(as_typed(moment)), SECONDS_PER_DAY)
    except InputError as error:
        raise InputError(
            gettext("In {option}: {problem}.", option=option, problem=str(error))
        ) from None


def _as_moments(series: Series, origin: Fraction | None) -> Series:
    """Durations from a given origin, as moments that still count from it."""
    if origin is None:
        return series
    return replace(series, variable=replace(series.variable, calendar=Calendar(origin=origin)))


def _without_needless_gaps(dataset: Dataset) -> Dataset:
    """Forgive a missing uncertainty or weight in a row that the caller leaves out."""
    extras = (dataset.weights, *(each.sigma for each in (dataset.x, *dataset.ys)))
    if not any(each and each.mask for each in extras):
        return dataset
    chosen = {
        row for row, why in overlaid(dataset.mask, dataset.x.mask).items() if why.cause.is_chosen
    }

    def mended(series: Series | None) -> Series | None:
        return series and replace(
            series, mask={row: why for row, why in series.mask.items() if row not in chosen}
        )

    x, *ys = (replace(each, sigma=mended(each.sigma)) for each in (dataset.x, *dataset.ys))
    return replace(dataset, x=x, ys=ys, weights=mended(dataset.weights))


def read_series(
    role: str, sequence: Any, title: str = "", origin: Fraction | None = None
) -> Series:
    """One sequence as a Series, called by its own name, or else by its title or its role."""
    title = title or role
    if isinstance(sequence, Series):
        if origin is not None:
            raise InputError(
                gettext("To count from an origin, give {name} as a sequence.", name=role)
            )
        return replace(sequence, title=title)
    sequence = _flattened(sequence)
    is_unordered = isinstance(sequence, Mapping | Set) and not isinstance(sequence, MappingView)
    if not is_many(sequence) or getattr(sequence, "ndim", 1) != 1 or is_unordered:
        raise InputError(
            gettext(
                "{name} must be a flat sequence of numbers, such as a list or an array.", name=role
            )
        )
    values = plain_values(sequence)
    check_rows(len(values))
    first = next((value for value in map(native, values) if value is not None), None)
    convert, calendar = _conversion(first, role, origin)
    whole = None
    is_time = is_date(first) or is_duration(first)
    if len(values) > FEW_VALUES and (calendar or not is_time):
        whole = read_whole(values)
    if whole and origin is not None and is_date(first):
        whole = whole[0].minus(origin), whole[1]
    column, gaps = whole or _read_each(values, convert, role)
    mask = dict.fromkeys(gaps, _missing(title)) if gaps else {}
    return Series(_variable(name_of(sequence) or title, calendar), column, mask, title=title)


def _flattened(sequence: Any) -> Any:
    """The column of a 2-D array or a data frame that has only one, as scikit-learn takes x."""
    return _columns(sequence)[0][1] if getattr(sequence, "shape", ())[1:] == (1,) else sequence


def _conversion(first: Any, role: str, origin: Fraction | None) -> tuple[_Convert, Calendar | None]:
    """How to read a sequence that starts with this value, and its calendar if it holds times."""
    if origin is not None:
        return partial(_days_from, origin), Calendar(origin=origin, is_duration=True)
    if is_duration(first) and role != "weights":
        return duration_in_days, Calendar(is_duration=True)
    if is_date(first) and role not in ("weights", "sigma_x", "sigma_y"):
        return moment_in_days, Calendar()
    return ratio, None


def _days_from(origin: Fraction, value: Any) -> tuple[int, int]:
    """A date as days since the origin. A number or a duration is counted from it already."""
    if is_date(value):
        return (Fraction(*moment_in_days(value)) - origin).as_integer_ratio()
    return duration_in_days(value) if is_duration(value) else ratio(value)


def _read_each(values: Iterable[Any], convert: _Convert, role: str) -> tuple[Column, list[int]]:
    """The column and its missing rows."""
    tops, bottoms, gaps = [], [], []
    for row, value in enumerate(map(native, values)):
        try:
            top, bottom = (0, 1) if value is None else convert(value)
        except InputError as error:
            raise InputError(
                gettext(
                    "On {place} of {name}: {problem}.",
                    place=name_rows([row]),
                    name=role,
                    problem=str(error),
                )
            ) from None
        tops.append(top)
        bottoms.append(bottom)
        if value is None:
            gaps.append(row)
    return Column.of_ratios(tops, bottoms), gaps


def _missing(title: str) -> Omission:
    return Omission(Cause.UNREADABLE, gettext("{name} is missing", name=title))


@lru_cache(maxsize=256)
def _variable(heading: str, calendar: Calendar | None) -> Variable:
    variable = variable_headed(heading)
    return replace(variable, unit="days", calendar=calendar) if calendar else variable


def _axis(series: Series, heading: str | None, sigma: Series | None) -> Series:
    variable = _variable(heading, series.variable.calendar) if heading else series.variable
    return replace(series, variable=variable, sigma=sigma)


def _labels(group: Iterable[Any], keep_na: bool) -> Labels:
    if not is_many(group) or getattr(group, "ndim", 1) != 1:
        raise InputError(gettext("group must be a flat sequence, with a label for each point."))
    # Stepping through a Series would widen a float32, while an array spells its dates otherwise.
    plain = plain_values(group)
    values = plain if isinstance(plain, list) or plain.dtype.kind not in "mM" else group
    cells = ["" if value is None else str(value) for value in map(native, values)]
    labels = labels_of(str(getattr(group, "name", None) or "group"), cells, keep_na)
    return replace(labels, mask=dict.fromkeys(labels.mask, _missing("group")))


def _common_length(lengths: Sequence[tuple[str, int]]) -> int:
    """The length that all of the named sequences share. Any other is refused."""
    (first, count), *others = lengths
    for name, own in others:
        if own != count:
            raise InputError(
                ngettext(
                    "{first} has {count} value, and {other} has {own}.",
                    "{first} has {count} values, and {other} has {own}.",
                    count,
                    first=first,
                    other=name,
                    own=own,
                )
            )
    return count


def _columns(y: Any) -> list[tuple[str, Any]]:
    """Each column of y with its title. A data frame, a mapping or a 2-D array has several."""
    columns = []
    if isinstance(y, Mapping) or hasattr(y, "columns"):
        columns = [(str(name), values) for name, values in y.items()]
    elif getattr(y, "ndim", 1) == 2:
        columns = [(f"y{number}", values) for number, values in enumerate(y.T, 1)]
    is_table = columns and all(is_many(each) or isinstance(each, Series) for _, each in columns)
    return columns if is_table else [("y", y)]


def name_of(sequence: Any) -> str | None:
    name = getattr(sequence, "name", None)
    return name if isinstance(name, str) else None


def kept(values: Any) -> Any:
    """The same values, but an iterator becomes a list, so that it can be read again."""
    return list(values) if is_many(values) and iter(values) is values else values


class NamedColumns:
    """The columns that `fit` can be given by name: its sequences, `data`, and those of `column`."""

    def __init__(self, own: Mapping[str, Any], data: Any, selection: Selection) -> None:
        if not (data is None or isinstance(data, Mapping) or hasattr(data, "columns")):
            raise InputError(gettext("data must be a data frame, or a dict of sequences."))
        self._given = {} if data is None else {str(name): each for name, each in data.items()}
        # A Series answers to its own name too, unless that is the other's letter.
        self._given = {name_of(each) or role: each for role, each in own.items()} | self._given
        self._given |= own
        self._titles = list(self._given)
        self._read: dict[str, Series] = {}
        self._used: set[int] = set()
        self._computed = self._compute(selection) if selection.formulas and self._given else {}
        self._titles += [each.variable.label for each in self._computed.values()]

    def find(self, name: str, role: str) -> Any:
        """The column of this name. As an uncertainty, a formula with a ± gives its ±."""
        scope = column_scope(self._titles, [split_heading(title)[0] for title in self._titles])
        if not (key := str(scope.find(name))).startswith("#"):
            raise InputError(
                gettext("In {option}: {problem}", option=role, problem=scope.unknown(name))
            )
        column = column_of(key)
        if (computed := self._computed.get(column)) is None:
            return self._given[self._titles[column]] if role == "group" else self._series(column)
        is_sigma = role in ("sigma_x", "sigma_y")
        if is_sigma and column in self._used and not computed.has_spread:
            raise computed.definition.refusal(gettext("it has no ±, and so no uncertainty to give"))
        self._used |= {column}
        return computed.sigmas if is_sigma and computed.has_spread else computed.values

    def require_all_used(self) -> None:
        """Refuse a formula that nothing uses, since it was surely meant to be fitted."""
        needed = self._used.union(*(each.needs for each in self._computed.values()))
        for column in self._computed.keys() - needed:
            name = self._computed[column].variable.name
            raise InputError(
                gettext(
                    "Nothing uses the column {name}. To fit it, pass {argument}.",
                    name=quoted(name),
                    argument=f"y={name!r}",
                )
            )

    def _compute(self, selection: Selection) -> dict[int, Computed]:
        first = next(iter(self._given.values()))
        count = len(first) if is_many(first) else 0
        computed = compute(selection, self._titles, self._input, count)
        lengths = [(title, len(each)) for title, each in self._read.items()]
        if lengths and _common_length(lengths) != count:
            raise InputError(gettext("The columns must all have one length."))
        for each in computed.values():
            if each.problem:
                raise each.problem
        return computed

    def _series(self, column: int) -> Series:
        title = self._titles[column]
        if title not in self._read:
            series = read_series(title, self._given[title])
            self._read[title] = replace(series, variable=_variable(title, series.variable.calendar))
        return self._read[title]

    def _input(self, column: int) -> Series:
        """A column as a formula takes it, with dates as plain numbers of days."""
        series = self._series(column)
        if series.variable.counts_moments:
            # Every column counts from one day, so that one date can be taken from another.
            first = next(each for each in self._read.values() if each.variable.counts_moments)
            series = series.counted_from(first.earliest(first.mask) or Fraction(0))
        missing = Omission(Cause.UNREADABLE, gettext("it is missing"))
        variable = replace(series.variable, calendar=None)
        return Series(variable, series.values, dict.fromkeys(series.mask, missing))
