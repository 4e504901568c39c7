"""Which columns are x and y where the user has not said, and which other pairs to offer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import filterfalse, pairwise

from bestline.data.variables import COUNTER, without_counter
from bestline.formulas.unit_names import split_heading
from bestline.language.errors import InputError
from bestline.language.messages import gettext, listed, ngettext, quoted
from bestline.reading.decisions import Candidate, Decisions, question
from bestline.reading.headings import (
    axis_marked,
    axis_named,
    axis_of,
    has_time_unit,
    is_id,
    is_uncertainty,
    names_both_axes,
    names_time,
    unit_stated,
)
from bestline.reading.selection.kinds import Kind, Profile, are_years, numeric_columns
from bestline.reading.shapes import shape_of
from bestline.reading.table import Table
from bestline.reading.values.cells import direction_of, is_missing, is_value, rough_values
from bestline.reading.values.number_column import fault_in
from bestline.reading.values.numbers import apostrophe_fault, form_of
from bestline.settings import ROW_NUMBER

_ROWS_LOOKED_AT = 200
_MOST_NAMED = 4


class Rank(IntEnum):
    """How readily a column is fitted when nothing better is there, best first."""

    MEASUREMENT = auto()
    INDEX = auto()
    PERIOD = auto()
    SPARSE = auto()
    COMPUTED = auto()
    UNCERTAINTY = auto()
    HIDDEN = auto()
    CONSTANT = auto()


@dataclass(frozen=True)
class AxisChooser:
    """Lists the pairs of columns that could be x and y. The leftmost of the best come first."""

    table: Table
    profiles: Sequence[Profile]
    ranks: dict[int, Rank]
    # The columns that have another role already.
    taken: set[int]

    @classmethod
    def of(
        cls, table: Table, profiles: Sequence[Profile], taken: set[int], has_repeats: bool
    ) -> "AxisChooser":
        whole = (profile for column, profile in enumerate(profiles) if column not in taken)
        taken = taken | {part for profile in whole for part in profile.parts[1:]}
        ranks: dict[int, Rank] = {}
        for column in numeric_columns(profiles):
            if column not in taken:
                follows_data = Rank.MEASUREMENT in ranks.values()
                ranks[column] = _rank(table, profiles[column], column, follows_data)
        # Repeats are all readings of y, so even a count of the rows before them is x.
        first, *others = [*ranks][: 3 if has_repeats else 4] or [0]
        stems = {stem_of(table.headings[column]) for column in others}
        is_before_repeats = len(others) > (1 if has_repeats else 2) and len(stems) == 1
        if is_before_repeats and ranks[first] is Rank.INDEX and table.headings[first]:
            ranks[first] = Rank.INDEX if is_id(table.headings[first]) else Rank.MEASUREMENT
        return cls(table, profiles, ranks, taken)

    def choose(
        self, x: int | None, y: int | None, by_row: bool, decisions: Decisions
    ) -> tuple[int | None, int]:
        """Fill in whichever of x and y the user has left open."""
        is_open = {"x": x is None and not by_row, "y": y is None}
        headed_x, headed_y = self._headed("x", y), self._headed("y", x)
        if is_open["x"]:
            x = self._x(y if y is not None else headed_y) if headed_x is None else headed_x
        if y is None:
            y = self._y(x) if headed_y in (None, x) else headed_y
        assert y is not None
        unused = sorted(self._unused((x, y)), key=self.ranks.__getitem__)
        is_stated = (headed_x, headed_y) == (x, y)
        if is_stated and all(self.ranks[c] is not Rank.MEASUREMENT for c in unused):
            return x, y
        candidates = [
            self._candidate(pair, is_open)
            for pair in dict.fromkeys(self._pairs(x, y, unused, is_stated))
            if (is_open["x"] or pair[0] == x) and (is_open["y"] or pair[1] == y)
        ]
        chosen = decisions.decide("columns", candidates)
        return chosen["x"] - 1 if is_open["x"] else x, chosen.get("y", y + 1) - 1

    def _unused(self, pair: tuple[int | None, int]) -> list[int]:
        """The columns that a pair leaves over, other than computed ones and a printed index."""
        passed = {*pair, *self.table.computed}
        if self.ranks.get(0) is Rank.INDEX and self.table.has_header and not self.table.headings[0]:
            passed.add(0)
        return [column for column in self.ranks if column not in passed]

    def _pairs(
        self, x: int | None, y: int, unused: list[int], is_stated: bool
    ) -> Iterator[tuple[int | None, int]]:
        """The default pair, and then the other pairs to offer, likeliest first."""
        yield x, y
        some = [c for c in unused if self.ranks[c] is not Rank.CONSTANT][:20]
        measured = [c for c in some if self.ranks[c] is Rank.MEASUREMENT]
        earlier = [c for c in some if x is not None and c < min(x, y)]
        if x is not None:
            is_marked_y = axis_marked(self.table.headings[x]) == "y"
            may_be_result = x > y and self.profiles[x].kind is Kind.TIME_OF_DAY
            if not is_stated and (is_marked_y or may_be_result):
                yield y, x
            if earlier:
                yield earlier[0], min(x, y)
        for column in measured[:1]:
            yield from ((x, column), (y, column))
        # A mean of repeats, or the result of some working, stands last.
        yield from ((x, column) for column in measured[-1:])
        yield from ((column, y) for column in (*earlier[:1], *measured[:1]))
        yield from ((x, column) for column in (*some, *unused[:20]))
        yield from ((column, y) for column in (*some, *unused[:20]))

    def _candidate(self, pair: tuple[int | None, int], is_open: dict[str, bool]) -> Candidate:
        (x, y), title = pair, self.table.title
        names = {"x": gettext("Row number") if x is None else title(x), "y": title(y)}
        positions = {"x": ROW_NUMBER if x is None else x + 1, "y": y + 1}
        label = phrase = gettext("{y} against {x}", **names)
        if unused := list(map(title, self._unused(pair))):
            phrase = ngettext(
                "{y} against {x}; {others} is not used",
                "{y} against {x}; {others} are not used",
                len(unused),
                others=listed(unused, _MOST_NAMED),
                **names,
            )
        return Candidate(
            {axis: positions[axis] for axis in is_open if is_open[axis]}, label, phrase
        )

    def _headed(self, axis: str, other: int | None) -> int | None:
        """The column that the headings call x or y."""
        headings = self.table.own_headings
        free = [c for c in range(len(headings)) if c not in self.taken]
        marked = [c for c in free if axis_marked(headings[c]) == axis]
        if names_both_axes(headings):
            marked = marked or [c for c in free if axis_named(headings[c]) == axis]
        elif len(marked) > 1 or (axis == "y" and marked == list(self.ranks)[:1]):
            # Alone, a column called x may be a position, and the y of 'Age (y)' years.
            return None
        return next((column for column in marked if column != other), None)

    def _x(self, y: int | None) -> int:
        rest = [column for column in self.ranks if column != y]
        if len(rest) < (2 if y is None else 1):
            raise self._too_few(rest if y is None else [y])
        ranked = sorted(rest, key=self.ranks.__getitem__)[:2]
        best = ranked if y in self.ranks else sorted(ranked)
        x = next(filter(self._is_clock, best), best[0])
        self._ask_about_murky("x", [c for c in range(min(x, best[0])) if c != y], x)
        if y is None and self.ranks[x] is Rank.INDEX and self._is_jumbled(x):
            raise question(
                gettext(
                    "{column} seems only to name the rows, which leaves one column of numbers. "
                    "A line needs two.",
                    column=quoted(self.table.title(x)),
                ),
                Candidate({"x": x + 1}, gettext("Use it as x anyway")),
                Candidate({"x": ROW_NUMBER}, gettext("Fit against the row number")),
            )
        return x

    def _y(self, x: int | None) -> int:
        def merit(column: int) -> tuple[bool, int, bool, int]:
            is_before_x = x is not None and column < x and not self._is_clock(x)
            says_little = self.profiles[column].kind.is_moment or self._repeats_time(column, x)
            return says_little, self.ranks[column], is_before_x, column

        others = [c for c in self.ranks if c != x and self.profiles[c].kind is not Kind.DATE]
        if not others:
            raise self._too_few([])
        y = min(others, key=merit)
        self._ask_about_murky("y", range(0 if x is None else x + 1, y), y)
        return y

    def _is_clock(self, column: int) -> bool:
        """Whether it holds dates, or times of day that are no results. Those are x anywhere."""
        profile = self.profiles[column]
        if profile.kind is not Kind.TIME_OF_DAY:
            return profile.kind is Kind.DATE
        times = rough_values(profile.sample)
        is_marked = profile.sample[0][-1].isalpha()
        return is_marked or (direction_of(profile.sample) > 0 and times[-1] < 3 * times[0])

    def _is_jumbled(self, column: int) -> bool:
        """Whether its values are all different and out of order, as IDs are."""
        values = rough_values(self.profiles[column].sample)
        return values != sorted(values) and len(set(values)) == len(values)

    def _repeats_time(self, column: int, x: int | None) -> bool:
        """Whether a column only tells x's time again, as 'Elapsed (s)' does beside a timestamp."""
        profile, heading = self.profiles[column], self.table.headings[column]
        if x is None or profile.kind is not Kind.NUMBER:
            return False
        is_time = names_time(heading) or has_time_unit(heading)
        if not self.profiles[x].kind.is_moment:
            are_both_time = is_time and names_time(self.table.headings[x])
            return are_both_time and _in_step(self.table, x, column)
        if len(counts := _counts(self.table, column)) > 3 and _is_unbroken(counts):
            return True
        if not heading:
            return self.profiles[x].kind is Kind.TIME_OF_DAY and _in_step(self.table, x, column)
        if not is_time:
            return False
        # A few hours of study may rise from day to day by chance.
        is_steady = len(profile.sample) > 7 or _in_step(self.table, x, column)
        return are_years(profile.sample) or (is_steady and direction_of(profile.sample) != 0)

    def _murky(self, columns: Sequence[int]) -> int | None:
        """The first of these columns that is meant as numbers, but is mostly unreadable."""
        passed = self.taken | self.table.hidden_columns
        return next(
            (c for c in columns if c not in passed and self.profiles[c].kind is Kind.MURKY), None
        )

    def _readable_rows(self, axis: str, column: int) -> list[Candidate]:
        """The offer to use a murky column all the same, if two of its cells can be read."""
        if sum(map(is_value, self.profiles[column].sample)) < 2 or self._lacks_decimals(column):
            return []
        label = gettext("It is {axis}: fit the rows that can be read", axis=axis)
        return [Candidate({axis: column + 1}, label)]

    def _lacks_decimals(self, column: int) -> bool:
        """Whether it holds the likes of 3'5, so that only its whole values can be read."""
        return any(map(apostrophe_fault, self.profiles[column].sample))

    def _ask_about_murky(self, axis: str, passed_over: Sequence[int], chosen: int) -> None:
        if (column := self._murky(passed_over)) is not None:
            label = gettext(
                "Skip it, and use {column} as {axis}", axis=axis, column=self.table.title(chosen)
            )
            passing = Candidate({axis: chosen + 1}, label)
            raise question(self._unreadable(column), *self._readable_rows(axis, column), passing)

    def _unreadable(self, column: int) -> str:
        """A sentence that says why a murky column cannot be read, by its worst cell."""

        def legibility(cell: str) -> tuple[bool, bool]:
            form = form_of(cell)
            return form is not None, form is not None and not cell[form.unit]

        cell = min(self.profiles[column].sample, key=legibility)
        return gettext(
            "Much of the column {column} cannot be read: {reason}.",
            column=quoted(self.table.title(column)),
            reason=fault_in(cell),
        )

    def _too_few(self, found: list[int]) -> InputError:
        """The refusal, or the question, where `found` is all that could be fitted."""
        everything = [c for c in range(len(self.profiles)) if c not in self.taken]
        if (murky := self._murky(everything)) is not None:
            asides = [self._unreadable(murky)]
            if self._lacks_decimals(murky):
                return InputError(asides[0])
            if found and (offers := self._readable_rows("x" if murky < found[0] else "y", murky)):
                return question(asides[0], *offers)
        else:
            asides = [
                gettext(
                    "{column} holds text such as {cell}.",
                    column=self.table.title(c),
                    cell=quoted(min(self.profiles[c].sample, key=is_value)),
                )
                for c in everything
                if c not in self.ranks and self.profiles[c].sample
            ][:1]
        if not found or self.profiles[found[0]].kind is not Kind.NUMBER:
            message = gettext("A line needs two columns of numbers, x and y.")
            return InputError(" ".join([message, *asides]))
        message = gettext("There is only one column of numbers, and a line needs two.")
        by_row = Candidate({"x": ROW_NUMBER}, gettext("Fit it against the row number"))
        return question(" ".join([message, *asides]), by_row)


def stem_of(heading: str) -> tuple[str, str]:
    """The name without the counter that tells repeats apart, and the unit."""
    name, unit = split_heading(heading)
    if COUNTER.fullmatch(unit):
        name, unit = heading, ""
    return without_counter(name).lower(), unit


def is_measurement(table: Table, profile: Profile, column: int) -> bool:
    """Whether a column holds readings, and not an index, a constant or an uncertainty."""
    rank = _rank(table, profile, column, follows_data=column > 0)
    return profile.kind is Kind.NUMBER and rank is Rank.MEASUREMENT


def _rank(table: Table, profile: Profile, column: int, follows_data: bool) -> Rank:
    if column in table.computed:
        return Rank.COMPUTED
    if column in table.hidden_columns:
        return Rank.HIDDEN
    if profile.kind is Kind.PERIOD:
        return Rank.PERIOD
    if not profile.parts and _is_constant(table, profile, column):
        return Rank.CONSTANT
    if profile.kind is not Kind.NUMBER:
        return Rank.MEASUREMENT
    if _is_index(table, profile, column):
        return Rank.INDEX
    if follows_data and is_uncertainty(table.headings[column], table.headings[column - 1]):
        return Rank.UNCERTAINTY
    return (
        Rank.SPARSE if profile.has_gaps and _holds_parameters(table, column) else Rank.MEASUREMENT
    )


def _is_index(table: Table, profile: Profile, column: int) -> bool:
    """Whether it is a count of the rows, a printed index, or whole numbers headed ID."""
    heading = table.headings[column]
    if column == 0 and table.has_row_names:
        return True
    cells, count = [], 0
    rows = filterfalse(table.is_stray, table.sampled_rows(max(len(profile.sample), 10)))
    for cell in (table.body.cell(row, column) for row in rows if row not in table.flaws):
        count += not is_missing(cell)
        if not re.search(r"[^\W\d]", cell) and form_of(shape_of(cell)):
            if not cell.rstrip(".):").isdecimal():
                return False
            cells.append(cell)
    if 2 * len(cells) <= count:
        return False
    # '1.' and '2.' number a list.
    if is_id(heading) or (column == 0 and all(cell[-1] in ".)" for cell in cells)):
        return True
    # A blank corner stands over an index. A heading that is only missing does not.
    if not any(table.headings[: column + 1]) and sum(map(bool, table.own_headings)) > 1:
        return not are_years(cells)
    if cells[0].lstrip("0").rstrip(".):") not in ("", "1"):
        return False
    if axis_of(heading) or names_time(heading) or unit_stated(heading):
        return False
    counts = _counts(table, column)
    return len(counts) > 2 and _is_unbroken(counts)


def _counts(table: Table, column: int) -> list[int]:
    """The column's first numbers if they are all whole, and otherwise none."""
    rows = table.first_rows(_ROWS_LOOKED_AT)
    while rows and table.is_stray(rows[-1]):
        rows = rows[:-1]
    counts = []
    for cell in (table.body.cell(row, column).rstrip(".") for row in rows):
        if cell.isdecimal() and len(cell) < 20:
            counts.append(int(cell))
        elif (form := form_of(cell)) and not cell[form.unit]:
            return []
    return counts


def _is_unbroken(counts: Sequence[int]) -> bool:
    return all(b - a == 1 for a, b in pairwise(counts))


def _is_constant(table: Table, profile: Profile, column: int) -> bool:
    if len(set(profile.sample)) > 1 or len(table.body) < 3:
        return False
    return len({cell for cell in set(table.body.column(column).texts) if not is_missing(cell)}) == 1


def _holds_parameters(table: Table, column: int) -> bool:
    """Whether it has one value, or a few at the top, as constants beside a table do."""
    rows = table.first_rows(_ROWS_LOOKED_AT)
    filled = [row for row in rows if table.body.cell(row, column)]
    most = len(rows) / (4 if table.headings[column] else 2)
    return len(filled) == 1 or (0 < len(filled) <= most and filled[-1] < len(filled))


def _in_step(table: Table, x: int, column: int) -> bool:
    """Whether a column is a linear function of x, to within 0.5% of its range."""
    rows = table.sampled_rows(20)
    a, b = (rough_values([table.body.cell(row, c) for row in rows]) for c in (x, column))
    if len(a) != len(b) or len(a) < 3:
        return False
    across, up = a[-1] - a[0], b[-1] - b[0]
    offsets = ((q - b[0]) * across - (p - a[0]) * up for p, q in zip(a, b, strict=True))
    return all(200 * abs(offset) <= abs(across * up) for offset in offsets)
