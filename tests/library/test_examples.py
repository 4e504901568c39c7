"""Every example in a docstring or in docs/library.md is run."""

import doctest
from importlib import import_module

import pytest

import bestline
from tools.environment import ROOT

SOURCES = ROOT / "py"
MODULES = [
    ".".join(path.relative_to(SOURCES).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCES.glob("bestline/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    failed, attempted = doctest.testmod(import_module(name), extraglobs={"bestline": bestline})
    assert attempted and not failed


def test_the_librarys_page():
    page = str(ROOT / "docs/library.md")
    failed, attempted = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert attempted and not failed
