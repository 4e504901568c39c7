"""Runs inside Pyodide, so that the bytecode is of the right version: /work/in -> /work/out."""

import importlib.util
import marshal
from pathlib import Path

sources = marshal.loads(Path("/work/in").read_bytes())
# Level 2 leaves out docstrings and assertions.
compiled = {
    name: marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))
    for name, source in sources.items()
}
Path("/work/out").write_bytes(marshal.dumps((importlib.util.MAGIC_NUMBER, compiled), 4))
