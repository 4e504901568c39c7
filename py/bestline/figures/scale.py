"""An axis: exact values to the range 0 to 1, and round ticks along it.

Working from exact values means that timestamps and 1e−90 draw as well as any other data.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from fractions import Fraction
from math import ceil, floor

from bestline.arrays import Floats, to_floats
from bestline.exact import Column
from bestline.reading.values.calendar import Calendar
from bestline.reading.values.dates import SECONDS_PER_DAY
from bestline.report.rounding import MINUS, magnitude, rounded, spell, to_place

_LONGEST_TICK = 10
_FAR = Fraction(10**6)
_CLOCK_STEPS = [
    *(count * unit for unit in (1, 60) for count in (1, 2, 5, 10, 15, 30)),
    *(hours * 3600 for hours in (1, 2, 3, 6, 12, 24, 48, 168, 336)),
]
_MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12000, 60000)


@dataclass(frozen=True)
class Ticks:
    positions: list[float]
    labels: list[str]
    # The axis title, which says what was subtracted from the labels if anything was.
    title: str


@dataclass(frozen=True)
class Scale:
    low: Fraction
    high: Fraction
    title: str
    calendar: Calendar | None = None

    @classmethod
    def around(
        cls,
        values: Iterable[Fraction | float],
        title: str,
        calendar: Calendar | None = None,
        margin: Fraction = Fraction(1, 16),
    ) -> "Scale":
        exact = [Fraction(value) for value in values]
        low, high = min(exact), max(exact)
        room = (high - low) * margin or abs(high) / 2 or Fraction(1)
        return cls(low - room, high + room, title, calendar)

    @property
    def span(self) -> Fraction:
        return self.high - self.low

    def place(self, value: Fraction) -> float:
        # Far outside the frame only the direction matters, and a float must hold the number.
        return float(max(-_FAR, min((value - self.low) / self.span, _FAR)))

    def place_all(self, column: Column) -> Floats:
        return to_floats(column, self.low, self.span)

    def place_floats(self, values: Floats, unit: Fraction = Fraction(1)) -> Floats:
        return values * float(unit / self.span) - float(self.low / self.span)

    def value(self, position: float) -> Fraction:
        return self.low + Fraction(position) * self.span

    def ticks(self, most: int) -> Ticks:
        if self.calendar and (dated := self._date_ticks(self.calendar, most)):
            return Ticks([self.place(value) for value in dated], list(dated.values()), self.title)
        place = magnitude(self.span / most)
        step = next(
            s for k in (1, 2, 5, 10) if (s := k * Fraction(10) ** place) * most >= self.span
        )
        place = magnitude(step)
        values = [k * step for k in range(ceil(self.low / step), floor(self.high / step) + 1)]
        labels = [_label(value, place) for value in values]
        title = f"{self.title} (days since {self.calendar.start})" if self.calendar else self.title
        if max(map(len, labels), default=0) > _LONGEST_TICK and abs(self.low) > 10 * self.span:
            base = Fraction(to_place(values[0], magnitude(self.span) + 2))
            labels = [_label(value - base, place) for value in values]
            title = f"{title} {MINUS if base > 0 else '+'} {spell(rounded(abs(base), 60))}"
        return Ticks(list(map(self.place, values)), labels, title)

    def _date_ticks(self, calendar: Calendar, most: int) -> dict[Fraction, str]:
        seconds = self.span * SECONDS_PER_DAY
        step = next((s for s in _CLOCK_STEPS if s * most >= seconds), None)
        if seconds < 2 or (step is None and not calendar.has_dates):
            return {}
        if step is None:
            return self._month_ticks(calendar, most)
        days = Fraction(step, SECONDS_PER_DAY)
        first, last = ((end + calendar.origin) / days for end in (self.low, self.high))
        values = (k * days - calendar.origin for k in range(ceil(first), floor(last) + 1))
        moments = {value: moment for value in values if (moment := calendar.moment(value))}
        return {value: _clock_label(moment, step, calendar) for value, moment in moments.items()}

    def _month_ticks(self, calendar: Calendar, most: int) -> dict[Fraction, str]:
        start = calendar.moment(self.low) or datetime.min
        end = calendar.moment(self.high) or datetime.max
        first, last = (12 * moment.year + moment.month - 1 for moment in (start, end))
        step = next(s for s in _MONTH_STEPS if s * most > last - first)
        days = (date(m // 12, m % 12 + 1, 1) for m in range(first + 1, last + 1) if m % step == 0)
        pattern = "%Y" if step >= 12 else "%b %Y" if calendar.has_years else "%b"
        return {day.toordinal() - calendar.origin: f"{day:{pattern}}" for day in days}


def _label(value: Fraction, place: int) -> str:
    fixed = spell(to_place(value, place))
    if -6 < place < 6 or not value:
        return fixed if value or place > -6 else "0"
    mantissa, _, power = f"{rounded(value, 60):e}".partition("e")
    return f"{mantissa}e{int(power)}".replace("-", MINUS)


def _clock_label(moment: datetime, step: int, calendar: Calendar) -> str:
    if calendar.has_dates and moment.time() == datetime.min.time():
        return f"{moment.day} {moment:%b}"
    return f"{moment:%H:%M:%S}" if step < 60 else f"{moment:%H:%M}"
