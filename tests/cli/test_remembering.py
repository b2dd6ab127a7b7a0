"""What `list` keeps between runs. Each run is a process of its own, on a copy of the package."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from convert18 import resources

LIST = """
import pathlib, sys
from convert18 import cli, resources
resources.cache_folder = lambda: pathlib.Path("cache")
cli.main(["list", "--json", "--corpus", "generated"])
print("convert18.corpus" in sys.modules, file=sys.stderr)
"""
LAKES = Path("generated/g_18_lakes.json")
STORE = Path("cache/list.json.gz")


def listed():
    """18Lakes's entry, and whether any title had to be loaded."""
    environment = {**os.environ, "PYTHONPATH": str(Path.cwd())}
    run = subprocess.run([sys.executable, "-c", LIST], capture_output=True, text=True, check=True, env=environment)
    return json.loads(run.stdout)[0], run.stderr.endswith("True\n")


def edit(path, old, new):
    """Neither the file's size nor its time gives the change away."""
    before, content = path.stat(), path.read_bytes()
    assert old in content and len(old) == len(new)
    path.write_bytes(content.replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture
def first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    shutil.copytree(resources.PACKAGE, "convert18", ignore=shutil.ignore_patterns("g_*", "__pycache__"))
    shutil.copytree(resources.SCHEMAS, "schemas")
    LAKES.parent.mkdir()
    shutil.copy(resources.bundled_titles()[0], LAKES)
    entry, loaded = listed()
    assert (entry["status"], entry["notes"], loaded) == ("plays", [], True)
    return entry


def test_a_title_is_loaded_again_only_once_its_file_has_changed(first):
    assert listed() == (first, False)
    edit(LAKES, b'"bank": 7000', b'"bank": 8000')
    assert listed()[0]["notes"] == ["the JSON of 18Lakes was edited after it was imported"]


def test_other_code_gives_its_own_answer(first):
    edit(Path("convert18/corpus.py"), b'else "plays"', b'else "works"')
    assert listed()[0]["status"] == "works"


def test_nothing_is_taken_as_known_beside_a_plug_in(first):
    Path("more-1.0.dist-info").mkdir()
    Path("more-1.0.dist-info/METADATA").write_text("Name: more\nVersion: 1.0\n")
    Path("more-1.0.dist-info/entry_points.txt").write_text("[convert18.rules]\ng_more = more\n")
    assert listed() == (first, True)


def test_a_store_that_is_damaged_or_cannot_be_written_does_no_harm(first):
    STORE.write_bytes(STORE.read_bytes()[:-8] + bytes(8))
    assert listed() == (first, True)
    shutil.rmtree(STORE.parent)
    STORE.parent.touch()
    assert listed() == (first, True)
