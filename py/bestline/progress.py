"""Long work says what it is doing, to whoever listens."""

from collections.abc import Callable

LONG_WORK_ROWS = 20_000

listeners: list[Callable[[str], None]] = []


def announce(activity: str, rows: int) -> None:
    if rows >= LONG_WORK_ROWS:
        for listener in listeners:
            listener(f"{activity} {rows:,} rows")
