"""Text -> Table: which of its tables is fitted, and which way that lies."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice

from bestline.language.errors import InputError, NoDataError
from bestline.language.messages import deferred, gettext, quoted, shortened
from bestline.language.numbers import spell
from bestline.language.progress import announce
from bestline.reading.decisions import Candidate, Decisions, question
from bestline.reading.headings import column_named
from bestline.reading.layout.blocks import Block, find_blocks, read_upright
from bestline.reading.layout.brackets import read_brackets, refuse_common_factor
from bestline.reading.layout.bullets import BULLETS, bullet_readings, dash_candidate, read_bullets
from bestline.reading.layout.headers import first_row_candidates, names_in
from bestline.reading.layout.lines import BLANK, FULL, LONE, NOTE, TEXT, Page, Source, tidy
from bestline.reading.layout.lists import read_cell_per_line, read_labelled_lists, read_one_line
from bestline.reading.layout.orientation import decide_orientation, read_sideways, with_panels
from bestline.reading.layout.separator import choose_splitter
from bestline.reading.layout.splitters import Splitter
from bestline.reading.limits import MAX_COLUMNS, check_columns, check_rows
from bestline.reading.shapes import Shaped
from bestline.reading.table import ALL_TABLES, Table, TablePreview
from bestline.reading.values.cells import is_name, is_word, looks_numeric
from bestline.settings import ROW_NUMBER, Layout, Selection

_MOST_TABLES_LISTED = 200
_MOST_LINES_SEARCHED = 2_000
_PREVIEW_ROWS = 3


@dataclass(frozen=True)
class Scan:
    """The tables that a text holds under some layout settings. Each is read once, on demand."""

    tidied: str
    layout: Layout
    _tables: dict[tuple[int, str | None], Table] = field(default_factory=dict)
    _others: dict[Layout, "Scan"] = field(default_factory=dict)

    @classmethod
    def of(cls, text: str, layout: Layout) -> "Scan":
        text = tidy(text)
        if not text or text.isspace():
            raise NoDataError(gettext("There is no data: the input is empty."))
        announce(deferred("Reading {count} rows"), text.count("\n", 0, -1))
        refuse_common_factor(text)
        return cls(text, layout)

    def under(self, layout: Layout) -> "Scan":
        """The scan of the same text under other layout settings."""
        if layout == self.layout:
            return self
        return self._others.setdefault(layout, Scan(self.tidied, layout))

    @cached_property
    def bullet_readings(self) -> list[str]:
        found, chosen = bullet_readings(self.tidied), self.layout.dashes
        return [chosen] if chosen and found != [BULLETS] else found

    @cached_property
    def text(self) -> str:
        return read_bullets(self.tidied, next(iter(self.bullet_readings), None))

    @cached_property
    def lists(self) -> Table | None:
        """The table, if the data is in lists or pairs and not in rows."""
        text, layout = self.text, self.layout
        if layout.separator or layout.header_line is not None:
            return None
        if layout.orientation == "rows" and (table := read_cell_per_line(text, is_told=True)):
            return table
        readers = (read_brackets, read_labelled_lists, read_cell_per_line, read_one_line)
        return next(filter(None, (read(text) for read in readers)), None)

    @cached_property
    def source(self) -> Source:
        return Source.of(self.text)

    @cached_property
    def _pointed(self) -> int | None:
        """The index of the record that the user has said holds the headings."""
        if (line := self.layout.header_line) is None:
            return None
        index = bisect_left(self.source.line_numbers, line + 1) - 1
        if not 0 <= index < len(self.source.records) - 1:
            raise self._no_table_below()
        if not self.source.records.texts[index].strip():
            raise InputError(
                gettext("Line {line} is blank, so it holds no headings.", line=spell(line))
            )
        return index

    def _no_table_below(self) -> InputError:
        line = spell(self.layout.header_line or 0)
        return InputError(gettext("There is no table below line {line}.", line=line))

    @cached_property
    def page(self) -> Page:
        records = self.source.records
        lines = records.texts[self._pointed :] if self._pointed else records.texts
        splitter = choose_splitter(lines, self.layout.separator)
        _refuse_endless_lines(records, splitter)
        return Page.of(records, splitter)

    @cached_property
    def blocks(self) -> list[Block]:
        blocks = find_blocks(self.page, self.layout.header, self.source.line_numbers, self._pointed)
        if blocks:
            return blocks
        if self._pointed is not None:
            raise self._no_table_below()
        first = next(line for line in self.source.records.texts if line.strip())
        raise NoDataError(
            gettext(
                "There is no data here: the text begins {text} and no line has numbers that "
                "Bestline can read. Paste two columns, x and y.",
                text=quoted(first.strip()),
            )
        )

    def block(self, number: int) -> Block:
        if not ALL_TABLES <= number <= len(self.blocks):
            raise InputError(
                gettext(
                    "There is no table {number}: the text has {count}.",
                    number=spell(number),
                    count=len(self.blocks),
                )
            )
        return _joined(self.blocks) if number == ALL_TABLES else self.blocks[number - 1]

    def table(self, number: int, orientation: str | None) -> Table:
        if (number, orientation) not in self._tables:
            block, source, splitter = self.block(number), self.source, self.page.splitter
            if orientation == "rows":
                table = read_sideways(self.text, source, block, splitter)
            else:
                table = with_panels(read_upright(source, block, splitter), self.layout.orientation)
            siblings = tuple(map(self.describe, self.blocks[:_MOST_TABLES_LISTED]))
            self._tables[number, orientation] = replace(
                table, siblings=siblings, number=number, notes=source.around(block.rows)
            )
        return self._tables[number, orientation]

    def describe(self, block: Block) -> str:
        first, last = (spell(self.source.line_numbers[n]) for n in (_top(block), block.rows[-1]))
        if names := ", ".join([*filter(None, block.headings)][:3]):
            return gettext("Lines {first}–{last}: {names}", first=first, last=last, names=names)
        return gettext("Lines {first}–{last}", first=first, last=last)

    def row_labels(self, block: Block) -> list[str]:
        """What would be the headings if the table lay sideways."""
        if 0 in block.outline.numeric or len(block.rows) > MAX_COLUMNS:
            return []
        return [*block.headings[:1], *(next(iter(self.page.cells(row)), "") for row in block.rows)]

    @property
    def previews(self) -> list[TablePreview]:
        if table := self.lists:
            columns, body = range(len(table.headings)), table.body
            lines = [line for column in columns for line in body.lines(column)]
            first = table.first_rows(_PREVIEW_ROWS)
            rows = tuple(tuple(body.cell(row, column) for column in columns) for row in first)
            return [
                TablePreview(1, table.description, min(lines), max(lines), table.headings, rows)
            ]
        return [self._preview(*each) for each in enumerate(self.blocks[:_MOST_TABLES_LISTED], 1)]

    def _preview(self, number: int, block: Block) -> TablePreview:
        top = _top(block)
        kinds, lines = self.page.kinds, self.source.line_numbers
        above = len(kinds[:top].rstrip(BLANK)) - 1
        is_titled = above >= 0 and kinds[above] in (TEXT, NOTE, LONE)
        line = self.source.records.texts[above] if is_titled else ""
        title = " ".join(line.strip('#;,\t "').split())
        return TablePreview(
            number,
            shortened(title) or gettext("Table {number}", number=spell(number)),
            lines[top],
            lines[block.rows[-1]],
            block.headings,
            tuple(tuple(self.page.cells(row)) for row in block.rows[:_PREVIEW_ROWS]),
        )


def read_table(scan: Scan, selection: Selection, decisions: Decisions) -> Table:
    """The table to fit. Naming columns rules out each table and direction that lacks them."""
    if readings := scan.bullet_readings:
        dashes = decisions.decide("number", list(map(dash_candidate, readings)))["dashes"]
        if dashes != readings[0]:
            scan = scan.under(replace(scan.layout, dashes=dashes))
    if scan.lists:
        return scan.lists
    if selection.x is None and scan.layout == Layout() and read_cell_per_line(scan.text, True):
        raise question(
            gettext("This may be a table with one cell on each line, or one column of numbers."),
            Candidate({"orientation": "rows"}, gettext("It is a table, with its headings first")),
            Candidate({"x": ROW_NUMBER}, gettext("Fit it against the row number")),
        )
    named = (selection.x, selection.y, *selection.more_y, selection.sigma_y, selection.group)
    names = [
        name for name in named if isinstance(name, str) and not name.isdecimal() and name != "row"
    ]
    if names and not selection.formulas:
        scan = _pointed_by(names, scan)
    number = _decide_table(scan, names, decisions)
    block = scan.block(number)
    check_rows(len(block.rows))
    _refuse_sentence(block)
    orientation = scan.layout.orientation or _orientation_of(scan, block, names, decisions)
    if orientation != "rows" and block.question:
        raise block.question
    if orientation != "rows" and block.has_doubtful_header:
        line = scan.source.line_numbers[block.rows[0] - 1]
        candidates = [each._replace(label=each.phrase) for each in first_row_candidates(line)]
        if decisions.decide("header", candidates)["header"] == "no":
            scan = scan.under(replace(scan.layout, header="no"))
    return scan.table(number, orientation)


def _found(names: Sequence[str], headings: Sequence[str]) -> int:
    """How many of the names are among the headings."""
    return sum(column_named(headings, name) is not None for name in names)


def _most_found(names: Sequence[str], scan: Scan, block: Block) -> int:
    return max(_found(names, block.headings), _found(names, scan.row_labels(block))) if names else 0


def _pointed_by(names: Sequence[str], scan: Scan) -> Scan:
    """The scan with its header at the line that holds these names, if they head no table."""
    layout, page = scan.layout, scan.page
    is_told = layout.header or layout.table is not None or layout.header_line is not None
    if is_told or any(_most_found(names, scan, block) == len(names) for block in scan.blocks):
        return scan
    lines = islice(re.finditer(f"[^{FULL}{BLANK}]", page.kinds), _MOST_LINES_SEARCHED)
    holding = (
        m.start()
        for m in lines
        if _found(names, [*names_in(page.lines.texts[m.start()], page.splitter)]) == len(names)
    )
    for index in islice(holding, 3):
        pointed = scan.under(replace(layout, header_line=scan.source.line_numbers[index]))
        with suppress(InputError):
            block = pointed.blocks[0]
            over_numbers = block.outline.over_numbers(block.headings)
            are_names = all(map(is_name, filter(None, over_numbers)))
            if are_names and _found(names, block.headings) == len(names):
                return pointed
    return scan


def _decide_table(scan: Scan, names: Sequence[str], decisions: Decisions) -> int:
    """The number of the table to fit: by default, the largest that has the named columns."""
    if scan.layout.header_line is not None:
        return 1
    if scan.layout.table is not None:
        return scan.layout.table
    blocks = dict(enumerate(scan.blocks, 1))
    found = {number: _most_found(names, scan, block) for number, block in blocks.items()}
    most = max(found.values())
    main, *others = sorted(
        (n for n in blocks if found[n] == most), key=lambda n: -blocks[n].full_rows
    )
    # Two rows of another shape, with no headings, are only some settings.
    least = min(3, blocks[main].full_rows)
    alike = [n for n in others if blocks[n].outline.is_like(blocks[main].outline)]
    others = [n for n in others if n in alike or blocks[n].header or blocks[n].full_rows >= least]
    candidates = [
        Candidate(
            {"table": number},
            scan.describe(blocks[number]),
            gettext(
                "Table {number} of {count} is fitted. {table}",
                number=spell(number),
                count=len(blocks),
                table=scan.describe(blocks[number]),
            ),
        )
        for number in (main, *others[:_MOST_TABLES_LISTED])
    ]
    if alike and blocks[main] is _largest(scan.blocks):
        joined = Candidate({"table": ALL_TABLES}, gettext("All of them as one table"))
        candidates.insert(min(len(candidates), 4), joined)
    return int(decisions.decide("table", candidates)["table"])


def _orientation_of(scan: Scan, block: Block, names: Sequence[str], decisions: Decisions) -> str:
    if scan.layout.header_line is not None and not scan.row_labels(block):
        return "columns"
    along, down = (
        _found(names, each) for each in (scan.row_labels(block) if names else (), block.headings)
    )
    if along != down:
        return "rows" if along > down else "columns"
    return decide_orientation(scan.page, block, decisions)


def _refuse_endless_lines(lines: Shaped, splitter: Splitter) -> None:
    """Refuse far too many columns by a quick count, before lines are divided with care."""
    for shape in lines.shapes:
        if len(shape) > 5 * MAX_COLUMNS:
            pieces = len(shape.split(splitter.joiner.strip(" ") or None, 5 * MAX_COLUMNS))
            check_columns(pieces if pieces > 5 * MAX_COLUMNS else 0)


def _refuse_sentence(block: Block) -> None:
    words = block.outline.rows[0].split() if len(block.rows) == 1 and not block.header else []
    if sum(map(is_word, words)) > sum(map(looks_numeric, words)) > 3:
        raise NoDataError(
            gettext(
                "Bestline does not read numbers inside sentences. "
                "Put each point's x and y on a line."
            )
        )


def _largest(blocks: list[Block]) -> Block:
    return max(blocks, key=lambda block: block.full_rows)


def _top(block: Block) -> int:
    """The position of a table's first line, which is its header if it has one."""
    return block.rows[0] if block.header_row is None else block.header_row


def _joined(blocks: list[Block]) -> Block:
    """One block of every table that has the same columns as the largest."""
    main = _largest(blocks)
    alike = [block for block in blocks if block.outline.is_like(main.outline)]
    return replace(alike[0], rows=list(chain.from_iterable(block.rows for block in alike)))
