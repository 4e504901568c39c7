"""What Bestline says when it cannot give a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self


class InputError(ValueError):
    """The data or the settings cannot be used. The message is written for the user.

    >>> import bestline
    >>> try:
    ...     bestline.fit([1], [2])
    ... except bestline.InputError as error:
    ...     print(error)
    A line needs at least two points, and there is only one.
    """

    def __copy__(self) -> Self:
        # The default would call __init__ with the message, which subclasses do not expect.
        twin = type(self).__new__(type(self), *self.args)
        twin.__dict__.update(self.__dict__)
        return twin


class NoPointsError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This needs the points themselves, and totals do not say where they are. "
            "Paste the points in place of the totals to use it."
        )


class NoDataError(InputError):
    """The text has no table yet."""


class HiddenLineError(InputError):
    def __init__(self) -> None:
        super().__init__("The best line is hidden. Reveal it on the Play tab to see this.")


class SettingsError(InputError):
    """These settings cannot be used as things stand, and the data could be fitted without them."""

    def __init__(self, message: str, *names: str) -> None:
        super().__init__(message)
        self.names = names


class RowsError(InputError):
    """The points are at fault, and no setting is. Leaving out `rows`, from 0, would mend it."""

    def __init__(self, message: str, rows: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.rows = rows


@dataclass(frozen=True)
class Choice:
    value: str | int | tuple[str, ...]
    label: str


class AmbiguityError(InputError):
    """The data allows several readings, and one setting picks among them."""

    def __init__(self, message: str, setting: str, *choices: Choice) -> None:
        super().__init__(message)
        self.setting = setting
        self.choices = choices


def shortened(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def quoted(text: str) -> str:
    """A user's text as it appears inside a message."""
    return f"“{shortened(text)}”"


def name_lines(lines: list[int], noun: str = "line") -> str:
    """'line 3', 'lines 3 and 4', or the first few of many."""
    lines = list(dict.fromkeys(lines))
    if len(lines) == 1:
        return f"{noun} {lines[0]}"
    if len(lines) > 5:
        return f"{noun}s {', '.join(map(str, lines[:4]))} and {len(lines) - 4:,} more"
    return f"{noun}s {', '.join(map(str, lines[:-1]))} and {lines[-1]}"
