"""Runs inside Pyodide, so that the bytecode is of the right version: /work/in -> /work/out."""

import ast
import importlib.util
import marshal
from pathlib import Path


def trimmed(source: bytes) -> ast.Module:
    """For the engine's own code, which never reads its functions' annotations."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.ClassDef) and node.decorator_list:
            # Without a docstring, a dataclass composes one from its signature, which is slow.
            name = ast.Name("__doc__", ast.Store())
            node.body.append(ast.Assign([name], ast.Constant(node.name)))
    return ast.fix_missing_locations(tree)


def bytecode(name: str, source: bytes) -> bytes:
    code = trimmed(source) if name.startswith("bestline/") else source
    # Level 2 leaves out docstrings and assertions.
    return marshal.dumps(compile(code, name, "exec", dont_inherit=True, optimize=2))


sources = marshal.loads(Path("/work/in").read_bytes())
compiled = {name: bytecode(name, source) for name, source in sources.items()}
Path("/work/out").write_bytes(marshal.dumps((importlib.util.MAGIC_NUMBER, compiled), 4))
