"""Every example in a docstring or in docs/library.md is run."""

import ast
import doctest
from importlib import import_module

import pytest

import bestline
from tools.environment import ROOT

SOURCES = ROOT / "py"
FILES = [
    path.relative_to(SOURCES)
    for path in sorted(SOURCES.glob("bestline/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("file", FILES, ids=str)
def test_docstrings(file):
    module = import_module(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
    # From the source, because doctest's own search misses cached properties.
    nodes = ast.walk(ast.parse((SOURCES / file).read_text(encoding="utf-8")))
    kinds = ast.Module | ast.ClassDef | ast.FunctionDef
    owners = (node for node in nodes if isinstance(node, kinds))
    text = "\n\n".join(filter(None, map(ast.get_docstring, owners)))
    names = {"bestline": bestline, **vars(module)}
    examples = doctest.DocTestParser().get_doctest(text, names, str(file), None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_librarys_page():
    page = str(ROOT / "docs/library.md")
    failed, attempted = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert attempted and not failed
