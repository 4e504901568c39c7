"""What a point is called: its label, if the table has labels, and its values as they were typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bestline.errors import shortened
from bestline.reading.selection.columns import Roles
from bestline.reading.selection.kinds import Kind, Profile
from bestline.reading.table import Table


def label_column(profiles: Sequence[Profile], roles: Roles) -> int | None:
    """The first column of text that tells most rows apart."""
    timing = {part for profile in profiles for part in profile.parts}
    labels = (
        column
        for column, profile in enumerate(profiles)
        if profile.kind in (Kind.TEXT, Kind.PERIOD)
        and column not in (roles.x, roles.y, *timing)
        and 2 * len(set(profile.sample)) > len(profiles[roles.y].sample)
    )
    return next(labels, None)


@dataclass(frozen=True)
class Namer:
    table: Table
    profiles: Sequence[Profile]
    roles: Roles
    # The other columns of y, where a point may be any of a row's readings.
    further: tuple[int, ...] = ()

    @cached_property
    def label_column(self) -> int | None:
        return label_column(self.profiles, self.roles)

    def __call__(self, row: int) -> str:
        """'Ann: 4, 30', or '4,5; 30' where a value has a comma of its own."""
        x, y = self.roles.cells(self.table, row)
        if self.roles.x is not None and (parts := self.profiles[self.roles.x].parts):
            x = " ".join(self.table.body.cell(row, part) for part in parts)
        readings = [y, *(self.table.body.cell(row, column) for column in self.further)]
        y = " / ".join(shortened(cell) or "blank" for cell in readings)
        between = "; " if "," in x + y else ", "
        values = f"{shortened(x) or 'blank'}{between}{y}"
        column = self.label_column
        label = "" if column is None else shortened(self.table.body.cell(row, column))
        return f"{label}: {values}" if label else values
