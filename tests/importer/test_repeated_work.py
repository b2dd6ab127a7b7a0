"""What an import of many titles does only once, and must still do again when the files change."""

import os
import shutil
from collections import Counter

import pytest

from convert18.batch import import_titles
from convert18.resources import BUNDLED_SOURCES
from convert18.ruby import read_program
from convert18.title import TitleData, provenance


@pytest.fixture
def checkout(upstream, tmp_path):
    def other_titles(_, names):
        return [name for name in names if name.startswith("g_") and not name.startswith(("g_1830", "g_1889"))]

    return shutil.copytree(upstream / "lib/engine", tmp_path / "engine", ignore=other_titles)


def test_each_batch_looks_over_the_engine_once(checkout, tmp_path, monkeypatch):
    def changes():
        list(import_titles([checkout / "game/g_1830", checkout / "game/g_1889"], tmp_path))
        return provenance.engine_changes(TitleData.load(tmp_path / "g_1889.json").document)

    listed, scandir = Counter(), os.scandir
    monkeypatch.setattr(os, "scandir", lambda folder: listed.update([str(folder)]) or scandir(folder))
    assert (changes(), listed[str(checkout / "step")]) == ([], 1)
    dividend = checkout / "step/dividend.rb"
    dividend.write_bytes(dividend.read_bytes().replace(b"share_times: 1", b"share_times: 20"))
    assert changes() == ["Step::Dividend#share_price_change"]


def test_a_file_that_titles_share_stays_compiled_until_it_changes(tmp_path):
    shared = shutil.copyfile(BUNDLED_SOURCES / "g_18_lakes/game.rb", tmp_path / "game.rb")
    read_program(shared)
    read_program(shared).seen = True
    for number in range(600):
        (tmp_path / "other.rb").write_text(f"N = {number}")
        read_program(tmp_path / "other.rb")
    assert read_program(shared).seen
    shared.write_text("N = 1")
    assert read_program(shared).source.content == b"N = 1"
