"""What each column holds, and which ones are x and y."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise

from bestline.errors import AmbiguityError, Choice, InputError, quoted
from bestline.reading.layout.headers import axis_named
from bestline.reading.shapes import sample_of, shape_of
from bestline.reading.table import Table
from bestline.reading.values.cells import is_missing
from bestline.reading.values.date_column import is_moment, is_time_alone
from bestline.reading.values.numbers import form_of
from bestline.reading.values.units import is_currency, is_known_unit, split_heading
from bestline.settings import ROW_NUMBER, WEIGHT_RULES, ColumnRef, Selection

_INDEX = re.compile(
    r"|#|№|index|idx|i|id|n[or°º]\.?|num\.?|number|s\.? ?no\.?|s/n|sl\.? ?no\.?|sr\.? ?no\.?"
    r"|(?:row|obs(?:ervation)?|point|record|serial)[._ ]?(?:#|id|no\.?|number|names?)?"
    r"|unnamed: ?0|\.\.\.1",
    re.IGNORECASE,
)
_UNCERTAINTY = re.compile(
    r"^(?:[σ±δ]|[dusΔ]_?[xy]$|[us](?:_|\(|$))|sigma|uncertaint|error|\+/-"
    r"|(?<![a-z])(?:[xy]?err|unc|sd|sem?|std|st\.? ?dev|stderr)(?![a-z])",
    re.IGNORECASE,
)
_COMPACT_DATE = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")
_DATE_HEADING = re.compile(r"date|datum|fecha|day|yyyy|ymd", re.IGNORECASE)
_SAMPLE_CELLS = 4_000


class Kind(Enum):
    NUMBER = "number"
    DATE = "date"
    COMPACT_DATE = "compact date"
    TIME = "time"
    TEXT = "text"


@dataclass(frozen=True)
class Roles:
    """Columns counted from 0. x is None where it is the row number."""

    x: int | None
    y: int
    sigma_x: int | None
    sigma_y: int | None
    weights: int | None

    def cells(self, table: Table, row: int) -> tuple[str, str]:
        """A row's x and y as they were typed."""
        x = str(row + 1) if self.x is None else table.body.cell(row, self.x)
        return x, table.body.cell(row, self.y)


def column_kinds(table: Table) -> list[Kind]:
    width = len(table.headings)
    rows = sample_of(range(len(table.body)), max(10, min(60, _SAMPLE_CELLS // width)))
    kinds = []
    for column, heading in enumerate(table.headings):
        cells = [cell for row in rows if not is_missing(cell := table.body.cell(row, column))]
        if not cells and width <= 20:
            # A sparse column may have no value among the sampled rows.
            whole = table.body.column(column)
            filled = whole.where([not is_missing(shape) for shape in whole.shapes])
            cells = [whole.texts[row] for row in filled[:60]]
        kinds.append(_kind(cells, heading))
    return kinds


def _kind(cells: list[str], heading: str) -> Kind:
    shapes = [shape_of(cell) for cell in cells]
    forms = [(shape, form) for shape in shapes if (form := form_of(shape))]
    units = [form.unit_in(shape) for shape, form in forms]
    if len(forms) < len(cells) or any(units) or any("/" in shape for shape in shapes):
        moments = [cell for cell in cells if is_moment(cell)]
        if moments and 2 * len(moments) >= len(cells) and not all(map(_is_season, cells)):
            return Kind.TIME if all(map(is_time_alone, moments)) else Kind.DATE
    if cells and _DATE_HEADING.search(heading) and all(map(_COMPACT_DATE.fullmatch, cells)):
        return Kind.COMPACT_DATE
    # 1A, 1B and 2C are labels. '5 apples' on every row is a number.
    odd = [u for u in units if u and not is_known_unit(u) and not is_currency(u)]
    letters = {unit for unit in units if re.fullmatch("[A-Za-z]", unit)}
    labels = (len(set(odd)) > 1 and 2 * len(odd) > len(units)) or {"a", "b"} <= {
        letter.lower() for letter in letters
    }
    return Kind.NUMBER if forms and 2 * len(forms) >= len(cells) and not labels else Kind.TEXT


def _is_season(cell: str) -> bool:
    """2009-10, 2010-11 and so on are years that overlap two, and not months."""
    match = re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", cell)
    return bool(match and int(match[1]) + 1 == int(match[2]))


def find_column(table: Table, reference: ColumnRef) -> int:
    """A header's text, else a position counted from 1."""
    if isinstance(reference, str):
        wanted = " ".join(reference.split())
        if wanted in table.headings:
            return table.headings.index(wanted)
        for names in (table.headings, [split_heading(heading)[0] for heading in table.headings]):
            if wanted.casefold() in (folded := [name.casefold() for name in names]):
                return folded.index(wanted.casefold())
    if re.fullmatch(r"[0-9]{1,6}", str(reference)) and 1 <= int(reference) <= len(table.headings):
        return int(reference) - 1
    known = ", ".join(quoted(table.title(c)) for c in range(min(len(table.headings), 12)))
    raise InputError(f"There is no column {quoted(str(reference))}. The columns are {known}.")


def assign_roles(table: Table, kinds: Sequence[Kind], selection: Selection) -> Roles:
    by_row = selection.x == ROW_NUMBER or (selection.x == "row" and "row" not in table.headings)
    x, y, sigma_x, sigma_y, weights = (
        None if reference is None else find_column(table, reference)
        for reference in (
            None if by_row else selection.x,
            selection.y,
            selection.sigma_x,
            selection.sigma_y,
            None if selection.weights in WEIGHT_RULES else selection.weights,
        )
    )
    # A column of '2.5 ± 0.1' is its own uncertainty.
    extras = {c for c in (sigma_x, sigma_y, weights) if c is not None and not has_spread(table, c)}
    free = [c for c, kind in enumerate(kinds) if kind is not Kind.TEXT and c not in extras]
    if not by_row and (x is None or y is None):
        x, y = _choose(table, kinds, free, x, y)
    elif y is None:
        y = _choose_y(table, kinds, free, None)
    return Roles(x, y, sigma_x, sigma_y, weights)


def _choose(
    table: Table, kinds: Sequence[Kind], free: list[int], x: int | None, y: int | None
) -> tuple[int, int]:
    named = {axis_named(table.headings[c]): c for c in reversed(range(len(kinds)))}
    if "x" in named and "y" in named:
        if x is None and y != named["x"]:
            x = named["x"]
        if y is None and x != named["y"]:
            y = named["y"]
    if x is None:
        rest = [c for c in _without_index(table, free, y) if c != y]
        dates = [c for c in rest[:2] if kinds[c] is not Kind.NUMBER]
        if not rest or (y is None and len(rest) == 1):
            raise _too_few_columns(table, kinds, rest if y is None else [y])
        x = (dates or rest)[0]
    return x, _choose_y(table, kinds, free, x) if y is None else y


def _choose_y(table: Table, kinds: Sequence[Kind], free: list[int], x: int | None) -> int:
    numbers = [c for c in free if c != x and kinds[c] is Kind.NUMBER]
    if x is not None and kinds[x] is Kind.NUMBER:
        numbers.sort(key=lambda c: c < x)
    elif len(numbers) > 1 and _is_index(table, numbers[0]):
        numbers = numbers[1:]
    times = [c for c in free if c != x and kinds[c] is Kind.TIME]
    if not numbers and not times:
        raise _too_few_columns(table, kinds, [])
    return (numbers or times)[0]


def _without_index(table: Table, free: list[int], y: int | None) -> list[int]:
    if len(free) < 3 or not _is_index(table, free[0]):
        return free
    if table.has_header:
        return free[1:]
    if y == free[1]:
        return free
    first, second, third = (column + 1 for column in free[:3])
    raise AmbiguityError(
        f"Column {first} counts the rows, and there is no header to say whether it is x or only "
        "a row index.",
        "x",
        Choice(first, f"It is x: fit column {second if y is None else y + 1} against it"),
        Choice(
            second, f"It is an index: fit column {third if y is None else y + 1} against {second}"
        ),
    )


def _is_index(table: Table, column: int) -> bool:
    if column == 0 and table.has_row_names:
        return True
    if not _INDEX.fullmatch(table.headings[column]):
        return False
    cells = [table.body.cell(row, column).rstrip(".") for row in range(min(len(table.body), 200))]
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells if form_of(cell)):
        return False
    counts = [int(cell) for cell in cells if form_of(cell)]
    steps = [b - a for a, b in pairwise(counts)]
    # Under a header, rows may have been deleted. With none, only unbroken counting is a sign.
    rising = min(steps, default=0) == 1 and (table.has_header or max(steps) == 1)
    return rising and counts[0] <= 1 and 2 * steps.count(1) >= len(steps)


def _too_few_columns(table: Table, kinds: Sequence[Kind], found: list[int]) -> InputError:
    words = [
        f" {table.title(column)} holds text such as {quoted(cell)}."
        for column, kind in enumerate(kinds)
        if kind is Kind.TEXT and (cell := table.body.cell(0, column))
    ]
    aside = words[0] if words else ""
    if not found or kinds[found[0]] is not Kind.NUMBER:
        return InputError(f"A line needs two columns of numbers, x and y.{aside}")
    return AmbiguityError(
        f"There is only one column of numbers, and a line needs two.{aside}",
        "x",
        Choice(ROW_NUMBER, "Fit it against the row number"),
    )


def has_spread(table: Table, column: int) -> bool:
    cell = table.body.cell(0, column)
    return bool((form := form_of(cell)) and cell[form.spread])


def uncertainty_columns(table: Table, kinds: Sequence[Kind], roles: Roles) -> dict[str, int]:
    """The columns that look like the uncertainty of x or of y, by the setting they would fill."""
    found: dict[str, int] = {}
    x_name = split_heading(table.headings[roles.x])[0].lower() if roles.x is not None else ""
    for column, heading in enumerate(table.headings):
        name = split_heading(heading)[0]
        if column in (roles.x, roles.y):
            if has_spread(table, column):
                found["sigma_y" if column == roles.y else "sigma_x"] = column
        elif kinds[column] is Kind.NUMBER and _UNCERTAINTY.search(name):
            words = re.findall(r"[a-z]+", re.sub(r"^[dus](?=x$)|err$", "", heading.lower()))
            found.setdefault("sigma_x" if {"x", x_name} & set(words) else "sigma_y", column)
    return found
