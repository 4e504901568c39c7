"""The equation of the line: its unit of time, its digits, and its symbols as text and LaTeX."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import count
from typing import NamedTuple
from unicodedata import combining, normalize

from bestline.analysis.line import Line
from bestline.data.quantity import Quantity
from bestline.data.variables import SECONDS_PER_DAY
from bestline.exact.rationals import context, to_float
from bestline.formulas.expression import Expression
from bestline.formulas.transforms import IDENTITY, Transform
from bestline.formulas.unit_names import DAYS_IN
from bestline.language.messages import (
    as_count,
    deferred,
    deferred_plural,
    gettext,
    ngettext,
    pgettext,
)
from bestline.language.numbers import (
    DIGITS,
    FULL_DIGITS,
    KEY_DIGITS,
    MINUS,
    as_chosen,
    chosen_rounding,
    in_e_notation,
    last_place,
    latex,
    magnitude,
    matched_place,
    rounded,
    show,
    show_given,
    show_to_place,
    spell,
    to_digits,
)
from bestline.models.estimate import INTERCEPT, SLOPE
from bestline.models.fit import Fit
from bestline.present.report.tables import Cell, interval_cell, quantity_cells, undefined
from bestline.settings.display import Notation

# Each unit of time, what x is when it counts in that unit, and an amount of it.
_PERIOD_WORDS = {
    "second": (
        deferred("second"),
        deferred("seconds since {start}"),
        deferred_plural("{number} second", "{number} seconds"),
    ),
    "minute": (
        deferred("minute"),
        deferred("minutes since {start}"),
        deferred_plural("{number} minute", "{number} minutes"),
    ),
    "hour": (
        deferred("hour"),
        deferred("hours since {start}"),
        deferred_plural("{number} hour", "{number} hours"),
    ),
    "day": (
        deferred("day"),
        deferred("days since {start}"),
        deferred_plural("{number} day", "{number} days"),
    ),
    "week": (
        deferred("week"),
        deferred("weeks since {start}"),
        deferred_plural("{number} week", "{number} weeks"),
    ),
    "month": (
        deferred("month"),
        deferred("months since {start}"),
        deferred_plural("{number} month", "{number} months"),
    ),
    "year": (
        deferred("year"),
        deferred("years since {start}"),
        deferred_plural("{number} year", "{number} years"),
    ),
    "decade": (
        deferred("decade"),
        deferred("decades since {start}"),
        deferred_plural("{number} decade", "{number} decades"),
    ),
    "century": (
        deferred("century"),
        deferred("centuries since {start}"),
        deferred_plural("{number} century", "{number} centuries"),
    ),
}


@dataclass(frozen=True)
class Period:
    """The unit of time in which a slope is shown."""

    name: str = "day"
    # The unit that the fit counts in, which over dates is the day.
    fitted: str = "day"

    @property
    def days(self) -> Fraction:
        return DAYS_IN[self.name]

    @property
    def word(self) -> str:
        return gettext(_PERIOD_WORDS[self.name][0])

    @property
    def is_as_fitted(self) -> bool:
        return self.name == self.fitted

    def since(self, start: str) -> str:
        return gettext(_PERIOD_WORDS[self.name][1], start=start)

    def duration(self, days: Fraction) -> str:
        amount = show(days / self.days, 2)
        return ngettext(*_PERIOD_WORDS[self.name][2], as_count(amount), number=amount)

    def rate(self, amount: str) -> str:
        """'°C per year', or '0.2 per year'."""
        return gettext("{y} per {x}", y=amount, x=self.word).strip()

    def convert(self, slope: Quantity, y_unit: str = "") -> Quantity:
        """A slope as it was fitted, in this unit of time."""
        return slope.times(self.days / DAYS_IN[self.fitted], self.rate(y_unit))


def rate_period(line: Line) -> Period | None:
    """The unit of time of the slope's card, sentences and tables, if they name one."""
    own, shown = line.time_unit, line.shown_time_unit
    is_named = has_period(line) or line.settings.display.slope_per or own == "year"
    return Period(shown, own) if own and shown and is_named else None


def shown_slope(line: Line, slope: Quantity) -> Quantity:
    """A slope as it was fitted, in the unit of the slope's card."""
    period = rate_period(line)
    return period.convert(slope, line.sample.y_variable.unit) if period else slope


def equation_slope(line: Line, slope: Quantity) -> Quantity:
    """A slope in the equation's unit of time. A plain x, such as a year, is not converted."""
    return shown_slope(line, slope) if has_period(line) else slope


def slope_heading(line: Line) -> str:
    """Of a column that holds `shown_slope`."""
    if period := rate_period(line):
        return gettext("Slope per {period}", period=period.word)
    return gettext("Slope")


# It leaves the slope as it is, whatever x is.
AS_FITTED = Period()


def has_period(line: Line) -> bool:
    return line.points.x_variable.calendar is not None and line.sample.x_transform.is_identity


def period_of(line: Line) -> Period:
    """The unit of time that the equation counts in."""
    return (rate_period(line) if has_period(line) else None) or AS_FITTED


def time_since(line: Line, period: Period) -> str:
    """'years since 1880-01-01', or nothing where x is no date or time."""
    calendar = line.points.x_variable.calendar
    return period.since(calendar.start) if calendar else ""


def counts_time(axis: str, since: str) -> str:
    """'x is years since 1880-01-01'."""
    return gettext("{axis} is {time_since}", axis=axis, time_since=since)


def fitted_x_label(line: Line) -> str:
    """The heading of values of x as the equation counts them."""
    if since := time_since(line, period_of(line)):
        return line.sample.x_transform.label(f"{line.points.x_variable.name} ({since})")
    return line.sample.x_variable.label


def moment_text(line: Line, days: Fraction) -> str:
    """A date or a time that was worked out, no finer than the data could tell it."""
    calendar = line.points.x_variable.calendar
    assert calendar
    is_coarse = line.points.span > _DAYS_TOLD_APART or line.shown_time_unit == "day"
    step = Fraction(1) if is_coarse and calendar.has_dates else Fraction(1, SECONDS_PER_DAY)
    return calendar.show(round((calendar.origin + days) / step) * step - calendar.origin)


def x_cells(line: Line, x: Quantity | None, stat: str | None = None) -> tuple[Cell, Cell, Cell]:
    """A value of x with its error and its interval. Over dates they are dates."""
    if x is None or not (calendar := line.points.x_variable.calendar):
        return *quantity_cells(x, stat), interval_cell(x.interval if x else None)
    value = Cell(moment_text(line, x.value), stat, to_float(x.value))
    error = bounds = undefined()
    if x.se is not None:
        error = Cell(period_of(line).duration(x.se))
    if x.interval and any(map(calendar.moment, x.interval)):
        low, high = (moment_text(line, end) for end in x.interval)
        bounds = Cell(gettext("{low} to {high}", low=low, high=high), dates=(low, high))
    return value, error, bounds


def fitted_x_cells(line: Line, x: Quantity) -> tuple[Cell, Cell, Cell]:
    """Likewise for an x on the scale of the fit, which is no date once it is transformed."""
    if line.sample.x_transform.is_identity:
        return x_cells(line, x)
    return *quantity_cells(x), interval_cell(x.interval)


def rough_x(line: Line, x: Fraction) -> str:
    """An x that has no error to round it by, to two places below the size of the data's width."""
    width = line.points.span if line.sample.x_transform.is_identity else abs(x)
    return show_to_place(x, magnitude(width or Fraction(1)) - 2)


# Over more days than this, a time of day would only be noise.
_DAYS_TOLD_APART = 10
_MOST_DIGITS = 120
_VISIBLE_SHARE = Fraction(1, 20)


@dataclass(frozen=True)
class Equation:
    text: str
    latex: str
    # For a transformed y: the same curve, solved for y.
    curve: str | None
    curve_latex: str | None


class Written(NamedTuple):
    text: str
    latex: str


class Names(NamedTuple):
    """What the text of an equation calls its variables."""

    x: str
    y: str


def headline(line: Line, in_full: bool = False, names: Names | None = None) -> Equation:
    """As it is shown first: over dates, x counts in the slope's unit of time."""
    return write_equation(line, in_full, period_of(line), names)


def write_equation(
    line: Line, in_full: bool = False, period: Period = AS_FITTED, names: Names | None = None
) -> Equation:
    fit, notation = line.fit, line.notation
    slope, intercept = (
        coefficients(fit, FULL_DIGITS, period) if in_full else shown_coefficients(fit, period)
    )
    x, y = fit.sample.x_transform, fit.sample.y_transform
    names = names or Names(notation.x, notation.response)
    text = right_side(slope, intercept, x.label(names.x), notation, spell, x).replace("-", MINUS)
    typeset = right_side(slope, intercept, x.latex(notation.x), notation, latex, x)
    curve = None
    if not y.is_identity:
        factor = _factor(fit, intercept, in_full)
        curve = _curve(fit, slope, factor, Written(text, typeset), notation.x)
    # In full, it is for pasting into a calculator or a program.
    as_text = in_e_notation if in_full else str
    return Equation(
        as_text(f"{y.label(names.y)} = {text}"),
        f"{y.latex(notation.response_latex)} = {typeset}",
        as_text(f"{notation.response} = {curve.text}") if curve else None,
        f"{notation.response_latex} = {curve.latex}" if curve else None,
    )


def is_sharp(fit: Fit) -> bool:
    """Whether its standard errors measure nothing but the rounding of floats."""
    return bool(fit.df) and fit.is_only_rounding and not fit.sample.absolute


def coefficients(
    fit: Fit, fewest: int = KEY_DIGITS, period: Period = AS_FITTED
) -> tuple[Decimal, Decimal]:
    """The shortest slope and intercept whose line is, on this data, as good as the exact one.

    Each also goes as far as its standard error, so that the same digits can stand beside that.
    """
    if (fewest, period) not in fit.shortest:
        fit.shortest[fewest, period] = _coefficients(fit, fewest, period)
    return fit.shortest[fewest, period]


def _coefficients(fit: Fit, fewest: int, period: Period) -> tuple[Decimal, Decimal]:
    x, y = fit.sample.x, fit.sample.y
    scatter = fit.scatter
    height = (y.high - y.low) or abs(y.high) or abs(fit.intercept)
    tolerance = max(min(height / 2_000, scatter / 20 or height), height / 10**12)
    reach = max(abs(x.low), abs(x.high))
    errors = {} if is_sharp(fit) else {name: fit.estimate.se(name) for name in (SLOPE, INTERCEPT)}
    slope = period.convert(Quantity(fit.slope, errors.get(SLOPE)))
    leeway = period.convert(Quantity(tolerance / 2 / reach)).value
    intercept = Quantity(fit.intercept, errors.get(INTERCEPT))
    return _shortest(slope, leeway, fewest), _shortest(intercept, tolerance / 2, fewest)


def shown_coefficients(fit: Fit, period: Period = AS_FITTED) -> tuple[Decimal, Decimal]:
    """As the user has chosen to round them. A fixed intercept is the user's own number."""
    slope, intercept = coefficients(fit, period=period)
    return (
        as_chosen(period.convert(Quantity(fit.slope)).value, slope),
        intercept if fit.is_fixed else as_chosen(fit.intercept, intercept),
    )


def coefficient_digits(line: Line) -> dict[str, int]:
    """The significant digits that the slope and the intercept have wherever they are shown."""
    slope, intercept = coefficients(line.fit, period=rate_period(line) or AS_FITTED)
    return {SLOPE: len(slope.as_tuple().digits), INTERCEPT: len(intercept.as_tuple().digits)}


def rounding_caution(line: Line) -> str:
    """A warning if the user's rounding takes the equation visibly off the points."""
    if not chosen_rounding():
        return ""
    fit, period, x, y = line.fit, period_of(line), line.sample.x, line.sample.y
    slope, intercept = map(Fraction, shown_coefficients(fit, period))
    tilt, lift = slope / period.days - fit.slope, intercept - fit.intercept
    miss = max(abs(tilt * end + lift) for end in (x.low, x.high))
    if miss <= max(fit.scatter, (y.high - y.low) * _VISIBLE_SHARE):
        return ""
    return gettext(
        "Rounded like this, the equation is up to {miss} away from the fitted line. Keep more "
        "digits if you calculate with it.",
        miss=show_given(miss, 2),
    )


def _shortest(coefficient: Quantity, tolerance: Fraction, fewest: int) -> Decimal:
    value = coefficient.value
    if coefficient.se:
        fewest = max(fewest, magnitude(value) + 1 - matched_place(coefficient.se))
    for digits in count(fewest):
        number = to_digits(value, digits)
        if abs(Fraction(number) - value) <= tolerance or digits >= _MOST_DIGITS:
            break
    # A 3 that came through logarithms is off by their rounding, and is still plain 3.
    return to_digits(Fraction(number), digits) if rounded(value, 30) == number else number


def equation_text(
    line: Line, slope: Decimal, intercept: Decimal, names: Names | None = None
) -> str:
    """Another straight line, written in the notation and on the scales of this one."""
    notation, x, y = line.notation, line.sample.x_transform, line.sample.y_transform
    names = names or Names(notation.x, notation.response)
    right = right_side(slope, intercept, x.label(names.x), notation, spell, x)
    return f"{y.label(names.y)} = {right.replace('-', MINUS)}"


def right_side(
    slope: Decimal,
    intercept: Decimal,
    x: str,
    notation: Notation,
    write: Callable[[Decimal], str],
    transform: Transform = IDENTITY,
) -> str:
    """'2x - 3', with hyphens for its signs. `x` is already written with its transform."""
    sloping = _times(write(slope.copy_abs()), x, transform)
    terms = [(slope, sloping), (intercept, write(intercept.copy_abs()))]
    if notation.intercept_first:
        terms.reverse()
    written = ""
    for value, text in terms:
        if value < 0:
            written += f" - {text}" if written else f"-{text}"
        elif value > 0:
            written += f" + {text}" if written else text
    return written or "0"


def _has_power(number: str) -> bool:
    """Only the sign before a power of ten puts a space in a number."""
    return " " in number


def _times(size: str, x: str, transform: Transform) -> str:
    if _has_power(size):
        size = f"({size})"
    if transform.is_reciprocal:
        return size + x.removeprefix("1")
    if size == "1":
        return x
    return f"{size} {x}" if transform.log_base else f"{size}{x}"


def _factor(fit: Fit, intercept: Decimal, in_full: bool) -> Decimal | None:
    """What stands in front of an exponential or a power, where the curve is one of those."""
    x, y = fit.sample.x_transform, fit.sample.y_transform
    factor = y.invert(fit.intercept) if y.log_base else None
    if factor is None or x.is_in_kelvin or y.is_in_kelvin or not (x.is_identity or x == y):
        return None
    return round_factor(factor, intercept, in_full)


def round_factor(factor: Fraction, intercept: Decimal, in_full: bool = False) -> Decimal:
    """The factor before an exponential, as precise as the intercept, which is its logarithm."""
    digits = max(KEY_DIGITS, 1 - last_place(intercept))
    automatic = rounded(factor, digits).normalize(context(digits))
    return automatic if in_full else as_chosen(factor, automatic)


def _curve(fit: Fit, slope: Decimal, front: Decimal | None, line: Written, letter: str) -> Written:
    x, y = fit.sample.x_transform, fit.sample.y_transform
    if front is None:
        sign, inside = _root_sign(fit), rf"\left({line.latex}\right)"
        return Written(
            sign.text + y.inverse.text({"v": f"({line.text})"}),
            sign.latex + y.inverse.latex({"v": inside}),
        )
    base, variable = (y.log_base, letter) if x.is_identity else (letter, "")
    return Written(
        f"{spell(front)}·{base}^({spell(slope)}{variable})",
        rf"{latex(front)} \cdot {base}^{{{latex(slope)}{variable}}}",
    )


def _root_sign(fit: Fit) -> Written:
    y, is_even = fit.sample.points.y, fit.sample.y_transform.is_even
    if is_even and y.high <= 0:
        return Written(MINUS, "-")
    return Written("±", r"\pm ") if is_even and y.low < 0 else Written("", "")


_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
}


def symbol(name: str) -> Written:
    """A name as text and as LaTeX. One letter is a variable, and anything longer is upright."""
    text = name if re.fullmatch(r"\w+|\[\w+\]", name) else f"[{name}]"
    if re.fullmatch("[A-Za-zα-ω]", name):
        return Written(name, name)
    if match := re.fullmatch("([A-Za-zα-ω])(?:_([A-Za-z0-9]+)|([₀₁])|(²))", name):
        index = match[2] or (match[3] or "").translate(str.maketrans("₀₁", "01"))
        return Written(name, rf"{match[1]}_{{\mathrm{{{index}}}}}" if index else f"{match[1]}^2")
    return Written(text, as_words(name))


def upright(name: str) -> str:
    """A name such as SSE, in a formula."""
    return rf"\mathrm{{{name}}}" if name.isascii() and name.isalnum() else as_words(name)


def error_letters() -> str:
    return pgettext("a standard error, in a formula", "SE")


def standard_error(index: str) -> str:
    """Its symbol in LaTeX."""
    return f"{upright(error_letters())}_{{{index}}}"


def as_words(text: str) -> str:
    # A typesetter stops at an accent that it does not know.
    letters = (s for s in normalize("NFC", text) if s.isprintable() and not combining(s))
    return rf"\text{{{''.join(_ESCAPES.get(sign, sign) for sign in letters)}}}"


def number(value: Fraction, digits: int = DIGITS) -> Written:
    """Ready to stand in a formula: as text, one with a sign or a power is in brackets."""
    near = rounded(value, digits)
    text = spell(near)
    return Written(f"({text})" if near < 0 or _has_power(text) else text, latex(near))


def written(formula: Expression, spelling: dict[str, Written]) -> Written:
    texts = {name: each.text for name, each in spelling.items()}
    typeset = {"π": r"\pi"} | {name: each.latex for name, each in spelling.items()}
    return Written(formula.text(texts), formula.latex(typeset, tall=True))
