"""Overrides for how the text divides into a table. None leaves it to the reader."""

from dataclasses import dataclass

from bestline.settings.declaration import Refers, setting

_ALL_CELLS = (Refers.COLUMN, Refers.ROW, Refers.X, Refers.Y)


@dataclass(frozen=True)
class Layout:
    separator: str | None = setting(
        "what stands between the cells",
        Refers.TEXT,
        choices=("tab", "comma", "semicolon", "space", "bar"),
    )
    header: str | None = setting(
        "whether the first row names the columns",
        Refers.TEXT,
        choices=("yes", "no"),
        moves=(Refers.ROW,),
    )
    orientation: str | None = setting(
        "whether x and y run down columns, along rows, or down columns that continue side by side",
        Refers.TEXT,
        choices=("columns", "rows", "continued"),
        moves=_ALL_CELLS,
    )
    table: int | None = setting(
        "which of several tables, or 0 for all that have the same columns",
        Refers.TEXT,
        moves=_ALL_CELLS,
        metavar="N",
        parse=int,
    )
