"""An axis's ticks and title, in numbers, powers of ten or dates."""

from collections.abc import Callable
from contextvars import copy_context
from datetime import UTC
from decimal import Decimal
from fractions import Fraction
from math import log10
from typing import Any

from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import (
    Formatter,
    FuncFormatter,
    LogLocator,
    MaxNLocator,
    ScalarFormatter,
)

from bestline.data.variables import Calendar
from bestline.language.locales import number_format
from bestline.language.messages import gettext
from bestline.language.numbers import (
    MINUS,
    in_e_notation,
    localised,
    magnitude,
    rounded,
    spell,
    to_place,
)
from bestline.language.times import day_of_month, short_months
from bestline.present.figures.axes import Scale

# matplotlib's date classes have no annotations.
_dates: Any = dates
# The steps of each unit end with a whole larger unit, for a narrow axis.
_DATE_STEPS = {
    _dates.MONTHLY: [1, 2, 3, 6, 12],
    _dates.DAILY: [1, 2, 3, 7, 14, 28, 35],
    _dates.HOURLY: [1, 2, 3, 6, 12, 24],
    _dates.MINUTELY: [1, 2, 5, 10, 15, 30, 60],
    _dates.SECONDLY: [1, 2, 5, 10, 15, 30, 60],
}


def set_scale(axes: Axes, name: str, scale: Scale) -> None:
    """The limits of the x or y axis, and its kind, which is slow to change."""
    axis, kind = getattr(axes, f"{name}axis"), "log" if scale.is_log else "linear"
    if axis.get_scale() != kind:
        # Limits that suit either kind.
        axes.set(**{f"{name}lim": (1, 10)})
        axes.set(**{f"{name}scale": kind})
    getattr(axes, f"set_{name}lim")(scale.limits)


def set_ticks(axis: Axis, scale: Scale, most: int) -> None:
    if scale.is_log and (decades := log10(scale.high / scale.low)) > 1:
        steps = (1, 2, 5) if 3 * decades <= most + 1 else (1,)
        axis.set_major_locator(LogLocator(subs=steps, numticks=max(most, 3) + 3 * len(steps) - 2))
        axis.set_major_formatter(_formatter_of(_logarithmic_label))
    elif scale.calendar and scale.shows_dates:
        locator = date_locator(scale, most)
        axis.set_major_locator(locator)
        axis.set_major_formatter(_date_formatter(scale.calendar, locator))
    else:
        fewest = 3 if most > 4 and not scale.is_whole else 2
        locator = MaxNLocator(most, steps=[1, 2, 5, 10], min_n_ticks=fewest, integer=scale.is_whole)
        axis.set_major_locator(locator)
        axis.set_major_formatter(_number_formatter(scale))


def tick_labels(axis: Axis) -> dict[float, str]:
    """The labels in view, by their places, without the cost of laying them out."""
    places = list(axis.get_major_locator()())
    labels = axis.get_major_formatter().format_ticks(places)
    low, high, *along = axis.get_transform().transform([*axis.get_view_interval(), *places])
    # A tick at the end of the axis may be rounded to just outside it.
    slack = 1e-10 * (high - low)
    return {
        place: label
        for place, label, at in zip(places, labels, along, strict=True)
        if low - slack <= at <= high + slack
    }


def axis_title(scale: Scale, name: str | None = None) -> str:
    """The axis's name, and what its labels are counted from."""
    title = name or scale.title
    if scale.calendar and not scale.shows_dates:
        title = gettext("{title} (days since {start})", title=title, start=scale.calendar.start)
    if scale.base:
        base = in_e_notation(spell(rounded(abs(scale.base), 60)))
        title = f"{title} {MINUS if scale.base > 0 else '+'} {base}"
    return title


def with_exponent(number: Decimal) -> str:
    return localised(f"{number:e}").replace("e+", "e").replace("-", MINUS)


# A caller draws the figure later, when the locale is no longer in force, so formatters keep it.


def _formatter_of(label: Callable[[float, int], str]) -> Formatter:
    locale = copy_context()
    return FuncFormatter(lambda place, position: locale.run(label, place, position))


class NumberFormatter(ScalarFormatter):
    """matplotlib's own, with the locale's decimal mark."""

    def __init__(self) -> None:
        super().__init__(useOffset=False)
        self._mark = number_format().decimal

    def __call__(self, x: float, pos: int | None = None) -> str:
        return super().__call__(x, pos).replace(".", self._mark)


class _DateFormatter(dates.ConciseDateFormatter):
    """In a format, {%m} stands for the month's short name."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)  # type: ignore[no-untyped-call]
        self._months = short_months()

    def format_ticks(self, values: list[float]) -> list[str]:
        labels = super().format_ticks(values)  # type: ignore[no-untyped-call]
        return [label.format(None, *self._months) for label in labels]


def short_number(number: Decimal) -> str:
    """matplotlib would typeset a power of ten as mathematics, whose fonts are not shipped."""
    return spell(number) if -5 < number.adjusted() < 6 else with_exponent(number)


def _logarithmic_label(place: float, _position: int) -> str:
    return short_number(rounded(Fraction(f"{place:.0e}"), 1))


def _needs_exponents(scale: Scale) -> bool:
    return not -5 < magnitude(scale.span) < 7


def _number_formatter(scale: Scale) -> Formatter:
    if not scale.base and not _needs_exponents(scale):
        formatter = NumberFormatter()
        formatter.set_scientific(False)
        return formatter

    # matplotlib would put the power in a corner, where it is missed, and round a long offset.
    def label(place: float, _position: int) -> str:
        shown = scale.origin + Fraction(place) * scale.unit - scale.base
        number = rounded(Fraction(to_place(shown, magnitude(scale.span) - 3)), 60)
        if not number or not _needs_exponents(scale):
            return spell(number)
        return with_exponent(number)

    return _formatter_of(label)


def date_locator(scale: Scale, most: int) -> Any:
    # Days that were counted from each month's start would put the 31st next to the 1st.
    in_days = 3 <= scale.span < 92
    locator = _dates.AutoDateLocator(UTC, 3, max(most + 1, 4), interval_multiples=not in_days)
    locator.intervald.update(_DATE_STEPS)
    return locator


def _date_formatter(calendar: Calendar, locator: Any) -> Any:
    month = "{%m} %Y" if calendar.has_years else "{%m}"
    day = day_of_month("%d", "{%m}") if calendar.has_dates else "%H:%M"
    year = "%Y" if calendar.has_years else month
    # For ticks that differ in their years, months, days, hours, minutes and seconds.
    formats = [year, month, day, "%H:%M", "%H:%M", "%H:%M:%S"]
    at_zero = [year, month, day, day, "%H:%M", "%H:%M:%S"]
    return _DateFormatter(locator, UTC, formats, zero_formats=at_zero, show_offset=False)
