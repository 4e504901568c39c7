"""Which decimal mark a column has, where a cell such as 1,428 could have either.

The column's other cells decide first, then the other columns, and then the locale.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import filterfalse, islice

from bestline.language.locales import format_of
from bestline.language.messages import gettext, quoted
from bestline.language.numbers import localised, spell
from bestline.reading import cldr
from bestline.reading.decisions import Candidate, Decisions
from bestline.reading.headings import unit_stated
from bestline.reading.shapes import Shaped, sample_of
from bestline.reading.table import Table
from bestline.reading.values.cells import rough_values
from bestline.reading.values.numbers import Form, form_of
from bestline.settings import Selection

# In `resolved`, for work that was saved without its reading.
UNKNOWN_MARK = "unknown"
_OTHER_COLUMN_ROWS = 200
_EXAMPLES = 500
SIGNS = {"point": ".", "comma": ","}
# The ratio that lies halfway between the two readings, which differ by 1000.
HALFWAY = 32
# A shape does not show this, and it rules out thousands.
_LEADING_ZERO = re.compile(r"\n([^\d\n]{0,4}0[.,]\d{3}.*)")


def mark_of_locale(tag: str | None) -> str | None:
    """
    >>> [mark_of_locale(tag) for tag in ("de", "de-CH", "es-MX", "en_ZA", "sr-Latn-RS", None)]
    ['comma', 'point', 'point', 'comma', 'comma', None]
    """
    if not tag:
        return None
    return "comma" if format_of(tag).decimal == "," else "point"


def _point_currencies(tag: str | None) -> set[str]:
    """The currency signs that imply a decimal point in a locale. In Argentina, $ does not."""
    is_own = (tag or "").lower().replace("_", "-") in cldr.COMMA_DOLLAR_LOCALES.split()
    return {"£", "US$"} if is_own else {"£", "US$", "$"}


def decimal_mark(
    table: Table, column: int, cells: Shaped, selection: Selection, decisions: Decisions
) -> str | None:
    """'point' or 'comma', or None for a column of whole numbers, which shows neither."""
    forms = [form for _, form in _numbers(cells.shapes)]
    shown = {form.only_mark for form in forms} - {None}
    if not any(form.ambiguous for form in forms):
        return max(shown, key=lambda mark: mark == "comma", default=None)
    if selection.decimal:
        return selection.decimal
    currencies = _point_currencies(selection.locale)
    if any(form.currency in currencies for form in forms) and "comma" not in shown:
        return "point"
    examples = _examples(table, cells)
    own = _evidence(examples, currencies)
    ambiguous = _ambiguous(examples)
    if not ambiguous and len(cells) > 2 * _EXAMPLES:
        # Each cell of a long column's sample may have a leading zero, while others do not.
        ambiguous = _ambiguous(cells.texts)
    evidence = own or _evidence(_other_cells(table, column), currencies)
    mark = _winner(evidence) or (None if own else _mark_of_zero(cells, ambiguous))
    if not ambiguous:
        return mark or "point"
    grouped = [cell for cell in ambiguous if mark and SIGNS[mark] not in cell]
    if mark and (not grouped or (_suit_column(grouped, examples) if own else evidence[mark] > 1)):
        return mark
    cell = next(iter(grouped or [cell for cell in ambiguous if "," in cell] or ambiguous))
    default, is_plain = None, False
    if not (mark or own or decisions.saved.get("decimal") == UNKNOWN_MARK):
        default, is_plain = _default(table, column, cells, ambiguous, selection.locale)
    candidates = mark_candidates(cell, default)
    ask = "" if default else _question(cell, table.body.lines(column)[cells.texts.index(cell)])
    return str(decisions.decide("number", candidates, ask, is_plain)["decimal"])


def _numbers(cells: Iterable[str]) -> Iterator[tuple[str, Form]]:
    """The cells that are numbers, each with its form."""
    return ((cell, form) for cell in cells if (form := form_of(cell)))


def _ambiguous(cells: Iterable[str]) -> list[str]:
    return [cell for cell, form in _numbers(cells) if form.ambiguous]


def _default(
    table: Table, column: int, cells: Shaped, ambiguous: list[str], locale: str | None
) -> tuple[str | None, bool]:
    """The mark to assume where no cell shows it, if any, and whether it needs no mention."""
    usual = mark_of_locale(locale)
    signs = {mark for mark, sign in SIGNS.items() if any(sign in cell for cell in ambiguous)}
    if len(signs) > 1:
        return None, False
    if signs == {"comma"} and usual != "comma":
        in_dollars = unit_stated(table.headings[column]) in ("$", "£", "USD", "GBP")
        dotted = (c for c in _other_cells(table, column) if "." in c and "," not in c)
        has_points = table.separator != "semicolon" and any(map(form_of, dotted))
        return "point" if usual or in_dollars or has_points else None, False
    if signs != {usual or "point"} or _has_bare_hundreds(cells, ambiguous):
        return None, False
    # Semicolons and euros go with a decimal comma.
    is_continental = table.separator == "semicolon" or "€" in "".join([*ambiguous, *table.headings])
    if usual != "comma" and is_continental:
        return usual, False
    # So do round thousands: few measurements end in a zero every time.
    return usual or "point", bool(usual) or not all(cell.endswith("0") for cell in ambiguous)


def _has_bare_hundreds(cells: Shaped, ambiguous: list[str]) -> bool:
    """Whether the likes of 950 stand beside 1.200, which then groups thousands.

    Software that writes 1.200 for a decimal would also write 950.000.
    """
    mantissas = {shape[form.mantissa] for shape, form in _numbers(cells.shapes)}
    lengths = {len(each) for each in mantissas if each.isdigit()}
    return 3 in lengths or (2 in lengths and any(cell.endswith("0") for cell in ambiguous))


def _both_values(cell: str) -> tuple[str, str]:
    """A cell's value if its mark groups thousands, and if it is decimal: '1200' and '1.2'."""
    digits = re.sub(r"\D", "", cell[form.mantissa]) if (form := form_of(cell)) else cell
    return digits, localised(f"{digits[:-3]}.{digits[-3:]}".rstrip("0").rstrip("."))


def mark_candidates(cell: str, likelier: str | None) -> list[Candidate]:
    """The two readings of an ambiguous cell, with the likelier mark first."""
    large, small = _both_values(cell)
    if "," in cell:
        labels = {
            "point": (large, gettext("It is {value} (the comma groups thousands)", value=large)),
            "comma": (small, gettext("It is {value} (the comma marks decimals)", value=small)),
        }
    else:
        labels = {
            "point": (small, gettext("It is {value} (the point marks decimals)", value=small)),
            "comma": (large, gettext("It is {value} (the point groups thousands)", value=large)),
        }
    return [
        Candidate(
            {"decimal": mark},
            label,
            gettext("{cell} is read as {value}", cell=quoted(cell), value=value),
        )
        for mark, (value, label) in sorted(labels.items(), key=lambda item: item[0] != likelier)
    ]


def _question(cell: str, line: int) -> str:
    large, small = _both_values(cell)
    return gettext(
        "On line {line}, {cell} could be {large} or {small}: the mark in it may group thousands "
        "or be a decimal mark.",
        line=spell(line),
        cell=quoted(cell),
        large=large,
        small=small,
    )


def _examples(table: Table, cells: Shaped) -> list[str]:
    """All of a short column. Of a long one, a sample with every shape and some leading zeros."""
    if len(cells) <= 2 * _EXAMPLES:
        return list(map(cells.text, _without_strays(table, range(len(cells)))))
    rows = _without_strays(table, [*sample_of(range(len(cells)), _EXAMPLES), *cells.examples])
    zeros = _LEADING_ZERO.finditer("\n".join(cells.texts))
    return [*map(cells.text, rows), *(match[1] for match in islice(zeros, 20))]


def _without_strays(table: Table, rows: Sequence[int]) -> Sequence[int]:
    """'Source: table 2.1', or 21,47 typed below rows with tabs, is no sign of the mark."""
    return list(filterfalse(table.is_stray, rows)) or rows


def _evidence(cells: Iterable[str], currencies: Container[str]) -> Counter[str]:
    """For each mark, how many cells only it can read. Zero is written 0.000 under either."""
    marks = (
        "point" if form.currency in currencies and form.ambiguous else form.only_mark
        for cell, form in _numbers(cells)
        if cell[form.mantissa].strip("0.,")
    )
    return Counter(filter(None, marks))


def _other_cells(table: Table, column: int) -> list[str]:
    rows = _without_strays(table, table.sampled_rows(_OTHER_COLUMN_ROWS))
    others = [other for other in table.searched_columns if other != column]
    return [table.body.cell(row, other) for other in others for row in rows]


def _winner(evidence: Counter[str]) -> str | None:
    """The mark that has at least twice the evidence of the other."""
    for mark, other in (("point", "comma"), ("comma", "point")):
        if evidence[mark] and evidence[mark] >= 2 * evidence[other]:
            return mark
    return None


def _suit_column(grouped: list[str], cells: list[str]) -> bool:
    """Whether these suit the column as thousands: 1.200 beside 950,5, but not beside 4,6."""
    plain = [cell for cell, form in _numbers(cells) if not form.ambiguous]
    largest = max(map(abs, rough_values(plain)), default=0)
    mantissas = (cell[form.mantissa] for cell, form in _numbers(grouped))
    return largest * HALFWAY >= min(int(re.sub(r"\D", "", digits)) for digits in mantissas)


def _mark_of_zero(cells: Shaped, ambiguous: list[str]) -> str | None:
    """The mark of a 0,000 or a 0.000, if every ambiguous cell has that same sign."""
    for mark, sign in SIGNS.items():
        if f"0{sign}000" in cells.texts and all(sign in cell for cell in ambiguous):
            return mark
    return None
