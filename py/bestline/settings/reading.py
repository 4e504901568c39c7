"""How the text is read, and which of its columns and rows are fitted.

None leaves a choice to the reader.
"""

import re
from dataclasses import dataclass
from typing import Any

from bestline.language.errors import InputError
from bestline.language.messages import deferred, gettext, quoted
from bestline.settings.declaration import Refers, setting

_ALL_CELLS = (Refers.COLUMN, Refers.ROW, Refers.X, Refers.Y)


@dataclass(frozen=True)
class Layout:
    separator: str | None = setting(
        "what stands between the cells",
        Refers.TEXT,
        called=deferred("the separator"),
        choices=("tab", "comma", "semicolon", "space", "space-thousands", "bar"),
    )
    dashes: str | None = setting(
        "whether the dash in a row such as '- 10, 4.4' is a list's bullet or a minus sign",
        Refers.TEXT,
        called=deferred("your answer about the dashes"),
        choices=("bullets", "signs"),
    )
    header: str | None = setting(
        "whether the first row names the columns",
        Refers.TEXT,
        called=deferred("your answer about the first row"),
        choices=("yes", "no"),
        moves=(Refers.ROW,),
    )
    header_line: int | None = setting(
        "the line of the text that holds the headings, with the table below it",
        Refers.TEXT,
        called=deferred("the line of the headings"),
        moves=_ALL_CELLS,
        dropped_by=("header", "table"),
        metavar="N",
        parse=int,
    )
    orientation: str | None = setting(
        "whether x and y run down columns, along rows, or down columns that continue side by side",
        Refers.TEXT,
        called=deferred("the direction of the table"),
        choices=("columns", "rows", "continued"),
        moves=_ALL_CELLS,
    )
    table: int | None = setting(
        "which of several tables, or 0 for all that have the same columns",
        Refers.TEXT,
        called=deferred("the choice of table"),
        moves=_ALL_CELLS,
        dropped_by=("header_line",),
        metavar="N",
        parse=int,
    )


# A header's text, or a position counted from 1.
ColumnRef = str | int
ROW_NUMBER = 0

_RULE_AFTER_SWAP = {"1/x": "1/y", "1/x2": "1/y2", "1/y": "1/x", "1/y2": "1/x2"}
WEIGHT_RULES = tuple(_RULE_AFTER_SWAP)
SIGMA_Y = ("sigma_y", "sigma_y_value")
RANGES = ("x_from", "x_to", "line_ranges")
SEVERAL_LINES = ("group", "more_y", "split")


@dataclass(frozen=True)
class Condition:
    column: str | int
    value: str


def condition(typed: str) -> dict[str, str]:
    """COL=VALUE, as saved work holds it."""
    column, equals, value = typed.partition("=")
    if not (equals and column.strip()):
        raise InputError(
            gettext("A filter is written COLUMN=VALUE, and not {text}.", text=quoted(typed))
        )
    return {"column": column.strip(), "value": value.removeprefix("=").strip()}


@dataclass(frozen=True)
class OneCell:
    row: int
    column: str | int


def row_or_cell(typed: str) -> int | dict[str, Any]:
    """ROW or ROW:COL, as saved work holds it."""
    if not (found := re.fullmatch(r"\s*(-?\d{1,18})\s*(?::\s*(\S.*?)\s*)?", typed)):
        raise InputError(
            gettext(
                "what is left out is written ROW or ROW:COLUMN, and not {text}", text=quoted(typed)
            )
        )
    row, column = found.groups()
    return int(row) if column is None else {"row": int(row), "column": column}


@dataclass(frozen=True)
class LineRange:
    """The x range of one of several lines. An end that is empty is open."""

    # Its name, or its position counted from 1.
    line: str
    low: str = ""
    high: str = ""


def line_range(typed: str) -> dict[str, str]:
    """LINE=LO..HI, as saved work holds it."""
    line, _, ends = typed.rpartition("=")
    low, dots, high = ends.partition("..")
    if not (line.strip() and dots):
        raise InputError(
            gettext("a line's range is written LINE=LOW..HIGH, and not {text}", text=quoted(typed))
        )
    return {"line": line.strip(), "low": low.strip(), "high": high.strip()}


@dataclass(frozen=True)
class Selection:
    locale: str | None = setting(
        "your language and region, such as de or en-US, which settles a cell such as 1,428",
        Refers.USER,
        called=deferred("the language and region"),
        metavar="TAG",
    )
    resolved: dict[str, Any] | str | None = setting(  # noqa: RUF009
        "how the text was read when the work was saved",
        Refers.TEXT,
        called=deferred("the saved reading"),
        dropped_by=("separator", "header", "header_line", "orientation", "table", "locale"),
        page_only=True,
    )
    comma_numbers: tuple[str, ...] = setting(
        "the numbers such as 1,428 that were typed by someone who writes a decimal comma",
        default=(),
        page_only=True,
    )
    decimal: str | None = setting(
        "the decimal mark, where a cell such as 1,200 is ambiguous",
        Refers.TEXT,
        called=deferred("the decimal mark"),
        choices=("point", "comma"),
    )
    date_order: str | None = setting(
        "day or month first",
        Refers.TEXT,
        called=deferred("the order of day and month"),
        choices=("dmy", "mdy"),
    )
    clock: str | None = setting(
        "whether 12:30 is hours and minutes, minutes and seconds, or on a 12-hour clock",
        Refers.HEADINGS,
        called=deferred("the kind of clock"),
        choices=("h:m", "m:s", "12h"),
    )
    dates: str | None = setting(
        "whether cells such as 10/7 and 202312, or Year and Month columns, are dates",
        Refers.HEADINGS,
        called=deferred("your answer about dates"),
        choices=("yes", "no"),
    )
    notes: str | None = setting(
        "whether a number with a note, such as '2024 (est.)', is read or its row left out",
        Refers.HEADINGS,
        called=deferred("your answer about numbers with notes"),
        choices=("read", "skip"),
    )
    missing: str | None = setting(
        "numbers that stand for a missing value, between spaces; 'none' for no others",
        Refers.HEADINGS,
        called=deferred("the missing-value code"),
        metavar="CODES",
    )
    formulas: tuple[str, ...] = setting(
        "add a column, such as 'T2 = ((t ± 0.2)/20)^2'; name it as a sigma to use its ±",
        Refers.TEXT,
        called=deferred("the computed columns"),
        default=(),
        option_name="column",
        metavar='"NAME = FORMULA"',
    )
    temperature: str | None = setting(
        "whether °C or °F become kelvin before a reciprocal or a logarithm",
        Refers.HEADINGS,
        called=deferred("the choice about kelvin"),
        choices=("kelvin", "as-given"),
    )
    x: str | int | None = setting(
        "a header's text, a position counted from 1, or 'row' for the row number",
        Refers.COLUMN,
        called=deferred("the x column"),
        moves=(Refers.X,),
        swap="y",
        metavar="COL",
    )
    y: str | int | None = setting(
        "a header's text, or a position counted from 1",
        Refers.COLUMN,
        called=deferred("the y column"),
        moves=(Refers.Y,),
        swap="x",
        metavar="COL",
    )
    more_y: tuple[str | int, ...] = setting(
        "further columns of y, with a line for each",
        Refers.COLUMN,
        called=deferred("the further y columns"),
        default=(),
        continues="y",
    )
    replicates: bool = setting(
        "fit one line through all the columns of y",
        called=deferred("the repeats of y"),
        default=False,
        needs=("more_y",),
    )
    group: str | int | None = setting(
        "fit a line for each value of this column",
        Refers.COLUMN,
        called=deferred("the grouping"),
        metavar="COL",
    )
    keep_na: bool = setting(
        "take NA for the name of a group, and not for a missing one",
        called=deferred("the group NA"),
        default=False,
    )
    where: tuple[Condition, ...] = setting(
        "fit only the rows with this value",
        Refers.COLUMN,
        called=deferred("the filter"),
        default=(),
        metavar="COL=VALUE",
        parse=condition,
    )
    x_name: str | None = setting(
        "the name and unit of x",
        Refers.X,
        called=deferred("the name of x"),
        swap="y_name",
        page_only=True,
    )
    y_name: str | None = setting(
        "the name and unit of y",
        Refers.Y,
        called=deferred("the name of y"),
        swap="x_name",
        page_only=True,
    )
    x_from: str | None = setting(
        "the lowest x to fit",
        Refers.X,
        called=deferred("the start of the x range"),
        option_name="x-range",
        metavar="LO",
    )
    x_to: str | None = setting(
        "the highest x to fit",
        Refers.X,
        called=deferred("the end of the x range"),
        option_name="x-range",
        metavar="HI",
    )
    line_ranges: tuple[LineRange, ...] = setting(
        "the x range of one of several lines, in place of the common one",
        Refers.X,
        called=deferred("the lines' own x ranges"),
        default=(),
        option_name="line-range",
        metavar="LINE=LO..HI",
        parse=line_range,
    )
    range_is_dragged: bool = setting(
        "the x range was placed by eye",
        Refers.X,
        default=False,
        needs=RANGES,
        only_with=RANGES,
        marks_by_eye=True,
        page_only=True,
    )
    exclude: tuple[int | OneCell, ...] = setting(
        "leave out a data row, or one cell of it",
        Refers.ROW,
        called=deferred("your choice to leave out"),
        default=(),
        metavar="ROW[:COL]",
        parse=row_or_cell,
    )
    include: tuple[int, ...] = setting(
        "put back a row that was set aside, such as a total",
        Refers.ROW,
        called=deferred("your choice to put back"),
        default=(),
        metavar="ROW",
        parse=int,
    )
    sigma_x: str | int | None = setting(
        "the uncertainty of x; with that of y, a York fit",
        Refers.COLUMN,
        called=deferred("the error bars of x"),
        dropped_by=("sigma_x_value",),
        swap="sigma_y",
        metavar="COL",
    )
    sigma_y: str | int | None = setting(
        "the uncertainty of y",
        Refers.COLUMN,
        called=deferred("the error bars of y"),
        dropped_by=("sigma_y_value",),
        swap="sigma_x",
        metavar="COL",
    )
    more_sigma_y: tuple[str | int, ...] = setting(
        "the uncertainty of each further y",
        Refers.COLUMN,
        called=deferred("the further error bars"),
        default=(),
        dropped_by=("more_y", "sigma_y", "sigma_y_value"),
        continues="sigma_y",
    )
    sigma_x_value: str | None = setting(
        "one uncertainty for every x, or a percentage of each",
        Refers.X,
        called=deferred("the σ of every x"),
        lasting=True,
        dropped_by=("sigma_x",),
        needs=SIGMA_Y,
        swap="sigma_y_value",
        metavar="S",
    )
    sigma_y_value: str | None = setting(
        "one uncertainty for every y, or a percentage of each",
        Refers.Y,
        called=deferred("the σ of every y"),
        lasting=True,
        dropped_by=("sigma_y",),
        swap="sigma_x_value",
        metavar="S",
    )
    sigma_kind: str | None = setting(
        "take uncertainties as given (the default), rescale them, or only draw them",
        called=deferred("the kind of error bars"),
        choices=("absolute", "relative", "shown"),
        needs=SIGMA_Y,
    )
    weights: str | int | None = setting(
        "relative weights",
        Refers.COLUMN,
        called=deferred("the weights"),
        keywords=WEIGHT_RULES,
        swap=lambda weights: _RULE_AFTER_SWAP.get(weights, weights),
        metavar="COL",
    )

    @property
    def only_shows_bars(self) -> bool:
        return self.sigma_kind == "shown"

    @property
    def has_range(self) -> bool:
        return bool(self.x_from or self.x_to or self.line_ranges)

    @property
    def excluded_rows(self) -> list[int]:
        return [each for each in self.exclude if isinstance(each, int)]

    @property
    def excluded_cells(self) -> list[OneCell]:
        return [each for each in self.exclude if isinstance(each, OneCell)]
