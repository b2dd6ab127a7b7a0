"""One Ruby process for all the tests that need the real engine."""

import shutil

import pytest

from convert18.crosscheck import Ruby, RubyProcess
from convert18.resources import BUNDLED_SOURCES


@pytest.fixture(scope="session")
def process(upstream, ruby):
    with RubyProcess(Ruby(upstream, ruby)) as started:
        yield started


@pytest.fixture
def altered(tmp_path):
    """`altered(old, new)` gives a copy of 18Lakes' Ruby with one change to game.rb."""

    def alter(old, new):
        folder = shutil.copytree(BUNDLED_SOURCES / "g_18_lakes", tmp_path / "g_18_lakes")
        source = (folder / "game.rb").read_text(encoding="utf-8")
        assert old in source
        (folder / "game.rb").write_text(source.replace(old, new, 1), encoding="utf-8")
        return folder

    return alter


@pytest.fixture
def with_method(altered):
    """`with_method(code)` gives a copy of 18Lakes' Ruby with one more method."""
    return lambda code: altered("def num_trains", f"{code}\ndef num_trains")
