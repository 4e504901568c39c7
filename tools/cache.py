"""Slow steps of the build, kept by what they read."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from tools.environment import CACHE, digest


def cached(inputs: list[bytes], make: Callable[[], dict[str, bytes]]) -> list[Path]:
    folder = CACHE / "packed" / digest(inputs)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        files, staging = make(), Path(tempfile.mkdtemp(dir=folder.parent))
        for name, content in files.items():
            (staging / name).write_bytes(content)
        staging.rename(folder)
    return sorted(folder.iterdir())
