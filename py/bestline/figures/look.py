"""Sizes and colours. Blue, orange and grey stay distinct under every kind of colour blindness."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Palette:
    paper: str
    ink: str
    muted: str
    grid: str
    point: str
    line: str
    contrast: str


LIGHT = Palette("#ffffff", "#1b2230", "#566074", "#e6e9f0", "#2b3548", "#2857d6", "#c2570c")
DARK = Palette("#171c27", "#e8ebf2", "#a3adc0", "#2a3141", "#d5dbe8", "#7ea4ff", "#f5a35c")


@dataclass(frozen=True)
class Look:
    """In points, which the page shows as CSS pixels. The defaults suit a report."""

    width: float = 480
    height: float = 330
    font_size: float = 10.5
    dark: bool = False
    title: str | None = None
    x_label: str | None = None
    y_label: str | None = None
    # A figure that leaves the page carries its own background, legend and equation.
    standalone: bool = True

    @property
    def strip_height(self) -> float:
        return 3.6 * self.font_size

    @property
    def palette(self) -> Palette:
        return DARK if self.dark else LIGHT
