"""The text's rows with the computed columns after them, which can be read but not edited."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from bestline.errors import InputError, quoted
from bestline.exact import context, to_decimal
from bestline.reading.formulas.computed import Computed
from bestline.reading.shapes import Shaped
from bestline.reading.table import Body, Extent, Splice

_DIGITS = 7
_EXACT_DIGITS = 15


class ComputedBody(Body):
    def __init__(self, own: Body, computed: Mapping[int, Computed]) -> None:
        self._own, self._computed = own, computed

    def __len__(self) -> int:
        return len(self._own)

    def column(self, column: int) -> Shaped:
        if column not in self._computed:
            return self._own.column(column)
        return Shaped.of(self.cell(row, column) for row in range(len(self)))

    def cell(self, row: int, column: int) -> str:
        """A computed cell is rounded for reading. The fit takes the column's own numbers."""
        if (computed := self._computed.get(column)) is None:
            return self._own.cell(row, column)
        if computed.problem or row in computed.values.faults:
            return ""
        value, sigma = computed.values.column[row], Fraction(0)
        with suppress(InputError):
            if computed.has_spread and row not in computed.sigmas.faults:
                sigma = computed.sigmas.column[row]
        text = _with_sigma(value, sigma) if sigma else _alone(value)
        return text.replace(".", ",") if computed.variable.mark == "comma" else text

    def lines(self, column: int) -> Sequence[int]:
        computed = self._computed.get(column)
        return self._own.lines(column if computed is None else min(computed.inputs, default=0))

    def labels(self) -> dict[int, str]:
        return self._own.labels()

    def extents(self) -> Iterable[Extent]:
        return self._own.extents()

    def replace(self, row: int, column: int, cell: str) -> list[Splice]:
        self._require_own(column)
        return self._own.replace(row, column, cell)

    def remove(self, row: int) -> list[Splice]:
        return self._own.remove(row)

    def append(self, cells: Mapping[int, str]) -> list[Splice]:
        for column in cells:
            self._require_own(column)
        return self._own.append(cells)

    def _require_own(self, column: int) -> None:
        if computed := self._computed.get(column):
            raise InputError(
                f"{quoted(computed.variable.name)} comes from a formula. Type the readings that it "
                "is worked out from, in the table or the data box."
            )


def _alone(value: Fraction) -> str:
    full = to_decimal(value, _EXACT_DIGITS)
    if full == value:
        return _written(full.normalize(context(_EXACT_DIGITS)))
    return _written(to_decimal(value, max(_DIGITS, min(full.adjusted() + 3, _EXACT_DIGITS))))


def _with_sigma(value: Fraction, sigma: Fraction) -> str:
    """Two digits of the uncertainty, and the value to the same place."""
    place = to_decimal(sigma, 2).adjusted() - 1
    matched = (Decimal(f"{round(v / Fraction(10) ** place)}e{place}") for v in (value, sigma))
    return " ± ".join(map(_written, matched))


def _written(number: Decimal) -> str:
    text = f"{number:f}" if -7 < number.adjusted() < 15 else f"{number:e}".replace("e+", "e")
    return text.replace("-", "−")
