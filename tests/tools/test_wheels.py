import hashlib

import pytest

from tools import wheels
from tools.server import Site, serving

CONTENT = b"a made-up wheel"
WHEEL = wheels.Wheel("thing-1.0-py3-none-any.whl", hashlib.sha256(CONTENT).hexdigest())


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / WHEEL.file_name).write_bytes(CONTENT)
    with serving(Site({"/": tmp_path / "source"})) as site:
        yield site


def fetch(tmp_path, source, monkeypatch, carried=None):
    def carrier(missing, folder):
        assert carried is not None, "PyPI was not needed"
        (folder / missing[0].file_name).write_bytes(carried)

    monkeypatch.setattr(wheels, "_from_carrier", carrier)
    return wheels.fetch_locked([WHEEL], tmp_path / "cache", f"{source.origin}/")[0].read_bytes()


def test_the_official_source_is_used_once_and_then_the_cache(tmp_path, source, monkeypatch):
    assert fetch(tmp_path, source, monkeypatch) == fetch(tmp_path, source, monkeypatch) == CONTENT
    assert len(source.log) == 1


@pytest.mark.parametrize("served", [None, b"something else"])
def test_a_missing_or_wrong_file_falls_back_to_pypi(tmp_path, source, monkeypatch, served):
    source.alter = lambda _path, _content: served
    assert fetch(tmp_path, source, monkeypatch, carried=CONTENT) == CONTENT


def test_the_hash_decides_in_every_case(tmp_path, source, monkeypatch):
    source.alter = lambda _path, _content: b"something else"
    with pytest.raises(SystemExit, match="SHA-256"):
        fetch(tmp_path, source, monkeypatch, carried=b"wrong too")
