"""Everything that a user can choose. With the text, this is the whole document."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from bestline.errors import InputError, quoted

# A header's text, or a position counted from 1.
ColumnRef = str | int
ROW_NUMBER = 0

TRANSFORM_NAMES = ("ln", "log10", "reciprocal", "square", "sqrt")
WEIGHT_RULES = ("1/x", "1/x2", "1/y", "1/y2")
CHOICES = {
    "separator": ("tab", "comma", "semicolon", "space", "bar"),
    "header": ("yes", "no"),
    "orientation": ("columns", "rows"),
    "decimal": ("point", "comma"),
    "date_order": ("dmy", "mdy"),
    "clock": ("h:m", "m:s"),
    "sigma_kind": ("absolute", "relative"),
    "method": ("least-squares", "deming", "theil-sen"),
    "x_transform": TRANSFORM_NAMES,
    "y_transform": TRANSFORM_NAMES,
    "notation": ("mx+b", "ax+b", "a+bx", "b0+b1x"),
}


@dataclass(frozen=True)
class Layout:
    """Overrides for how the text divides into a table. None leaves it to the reader."""

    separator: str | None = None
    header: str | None = None
    orientation: str | None = None
    table: int | None = None


@dataclass(frozen=True)
class Selection:
    """Which cells become points, and how they are read. Numbers stay as typed."""

    decimal: str | None = None
    date_order: str | None = None
    clock: str | None = None
    x: ColumnRef | None = None
    y: ColumnRef | None = None
    x_name: str | None = None
    y_name: str | None = None
    x_from: str | None = None
    x_to: str | None = None
    exclude: tuple[int, ...] = ()
    include: tuple[int, ...] = ()
    sigma_x: ColumnRef | None = None
    sigma_y: ColumnRef | None = None
    sigma_x_value: str | None = None
    sigma_y_value: str | None = None
    weights: ColumnRef | None = None


@dataclass(frozen=True)
class Model:
    """Which line is fitted."""

    method: str = "least-squares"
    intercept: str | None = None
    sigma_kind: str | None = None
    variance_ratio: str | None = None
    x_transform: str | None = None
    y_transform: str | None = None


@dataclass(frozen=True)
class Queries:
    """What is asked of the line."""

    confidence: str = "0.95"
    expected_slope: str | None = None
    expected_intercept: str | None = None
    predict: tuple[str, ...] = ()
    unknowns: tuple[str, ...] = ()
    reading_sigma: str | None = None
    reading_weight: str | None = None


@dataclass(frozen=True)
class Display:
    """How the answer is shown."""

    notation: str = "mx+b"
    confidence_band: bool = False
    prediction_band: bool = False
    residuals: bool = False
    squares: bool = False
    anchors: bool = False
    title: str | None = None
    x_label: str | None = None
    y_label: str | None = None
    hide_best: bool = False


@dataclass(frozen=True)
class Settings:
    layout: Layout = Layout()
    selection: Selection = Selection()
    model: Model = Model()
    queries: Queries = Queries()
    display: Display = Display()

    @classmethod
    def from_flat(cls, flat: Mapping[str, Any]) -> "Settings":
        """Check and sort the flat mapping that the page, saved work and the command supply."""
        given = {key: value for key, value in flat.items() if value not in (None, "", [])}
        groups: list[Any] = [
            group(
                **{
                    field.name: _checked(field.name, field.type, given.pop(field.name))
                    for field in fields(group)
                    if field.name in given
                }
            )
            for group in (Layout, Selection, Model, Queries, Display)
        ]
        if given:
            raise InputError(f"Bestline has no setting called {quoted(next(iter(given)))}.")
        return cls(*groups)


def _checked(name: str, kind: Any, value: Any) -> Any:
    if getattr(kind, "__origin__", None) is tuple:
        if isinstance(value, list | tuple) and all(type(v) is kind.__args__[0] for v in value):
            return tuple(value)
    elif isinstance(value, kind) and value in CHOICES.get(name, (value,)):
        return value
    raise InputError(f"The setting {quoted(name)} cannot be {quoted(str(value))}.")
