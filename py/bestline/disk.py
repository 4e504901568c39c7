"""A file's bytes, for the command and the library."""

from os import PathLike
from pathlib import Path

from bestline.errors import InputError
from bestline.reading.limits import MAX_BYTES

# One byte past the limit is enough to refuse the file.
MOST_READ = MAX_BYTES + 1


def read_file(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MOST_READ)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
