"""The straight part of each line's curve, as a change to the ordinary x ranges."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from fractions import Fraction
from itertools import islice

from bestline.analysis.answer import Answer
from bestline.analysis.calculations import plan_of
from bestline.analysis.family import Family
from bestline.analysis.line import Line
from bestline.analysis.options import read_offset
from bestline.analysis.splits import place_between, typed_place
from bestline.analysis.stretches import FEWEST_LEVELS, straight_stretch
from bestline.exact.rationals import FLOAT_DIGITS, to_decimal
from bestline.language.errors import InputError, SettingsError
from bestline.language.messages import deferred, gettext
from bestline.language.progress import announce
from bestline.reading.choices import own_ranges
from bestline.settings.changes import Flat
from bestline.settings.reading import LineRange

# To be offered, a stretch must cover this share of the range of y.
_LONG = Fraction(1, 3)


@dataclass(frozen=True)
class StraightPart:
    line: Line
    # Of the points at its ends, with the lower x first.
    indices: tuple[int, int]

    @classmethod
    def of(cls, line: Line) -> "StraightPart | None":
        """The line's straight part, judged on the scale of the fit, or None if it has none."""
        sample = line.sample
        announce(deferred("Finding the straight part of {count} rows"), len(sample))
        if not (len(sample) and (ends := straight_stretch(sample.x, sample.y))):
            return None
        first, last = sorted(ends, key=line.points.x.__getitem__)
        return cls(line, (first, last))

    @property
    def is_worth_offering(self) -> bool:
        x, y = self.line.points.x, self.line.sample.y
        first, last = self.indices
        low, high = x.numerators[first], x.numerators[last]
        inside = islice((each for each in x.numerators if low <= each <= high), FEWEST_LEVELS)
        is_long = abs(y[last] - y[first]) >= _LONG * (y.high - y.low)
        is_part = x.low < x[first] or x[last] < x.high
        return is_long and is_part and len(list(inside)) == FEWEST_LEVELS

    @property
    def typed(self) -> tuple[str, str]:
        """Its ends, as the user would type them."""
        first, last = self.indices
        return self._typed_end(first, -1), self._typed_end(last, 1)

    def _typed_end(self, index: int, outwards: int) -> str:
        """The point's own x if that is short, and otherwise a number just outside it."""
        x, variable = self.line.points.x, self.line.points.x_variable
        end = x[index]
        if not variable.calendar and to_decimal(end, FLOAT_DIGITS) != end:
            gaps = (outwards * (each - x.numerators[index]) for each in x.numerators)
            gap = Fraction(min((each for each in gaps if each > 0), default=0), x.denominator)
            beyond = end + outwards * (gap or (x.high - x.low) / len(x))
            end = place_between(variable, min(end, beyond), max(end, beyond))
        return typed_place(variable, end)


def straight_part_change(family: Family) -> Flat:
    """The change that limits each line to its straight part. A range with both ends is kept."""
    selection, lines = family.settings.selection, family.lines
    own = own_ranges(selection, family.unsplit_names)
    ranges = {}
    for index, line in enumerate(lines):
        given = own.get(index) or LineRange("", selection.x_from or "", selection.x_to or "")
        if not (given.low and given.high) and (part := StraightPart.of(line)):
            ranges[index] = LineRange(line.points.name, *part.typed)
    if not (ranges or selection.has_range):
        message = gettext(
            "No straight part can be found: it takes {count} values of x or more, several of them "
            "on the steep part of the curve, and a rise or a fall that stands clear of the noise. "
            "Type the x range instead.",
            count=FEWEST_LEVELS,
        )
        raise SettingsError(message, "straight_part")
    change: Flat = {"straight_part": True} | _offset_of_calculation(lines[0])
    if ranges and not family.is_several:
        return change | {"x_from": ranges[0].low, "x_to": ranges[0].high, "line_ranges": None}
    return change | {"line_ranges": [asdict(each) for each in (own | ranges).values()]}


def _offset_of_calculation(line: Line) -> Flat:
    """The change that adds the offset line of the named calculation, if it has one."""
    found = None if line.settings.queries.offset_line else plan_of(line)
    offset = found.plot.offset_line if found else None
    with suppress(InputError):
        if offset and read_offset(offset, line.points.x_variable):
            return {"offset_line": offset}
    return {}


def straightened(answer: Answer) -> Answer:
    """The answer with its straight part found, if the settings ask for that."""
    if not answer.settings.model.straight_part:
        return answer
    return answer.with_settings(answer.settings.changed(straight_part_change(answer.unsplit)))
