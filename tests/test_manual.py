"""The README and the manual are true: their examples run, their links lead somewhere, and their table is fresh."""

import doctest
import io
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from convert18.cli import main
from convert18.importer import find_titles

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.fixture
def empty_checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "vendor_titles", tmp_path / "vendor_titles")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CONVERT18_CORPUS", raising=False)


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in text_of(page)], ids=lambda page: page.name)
def test_python_examples(page, empty_checkout):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_the_readme_commands(empty_checkout, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    commands = re.findall(r"(?:^\$ |\.venv/bin/)convert18 (.*)", text_of(PAGES[0]), re.MULTILINE)
    assert [main(shlex.split(command)) for command in commands] == [0] * 6
    assert all(Path(name).is_file() for name in ("generated/g_18_lakes.json", "rounds.csv", "game.html"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        headings = re.findall(r"^#+ (.*)", text_of(linked), re.MULTILINE) if heading else []
        assert not heading or heading in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_table_of_titles_is_fresh(upstream, imported, capsys):
    corpus = imported(*(source.name for source in find_titles(upstream)))
    assert main(["list", "--corpus", str(corpus), "--markdown"]) == 0
    assert text_of(ROOT / "docs/titles.md").endswith(capsys.readouterr().out)


def test_a_wheel_works_outside_the_checkout(tmp_path):
    builder = pytest.importorskip("hatchling.builders.wheel", reason="needs the dev extra")
    (wheel,) = builder.WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    script = (
        "import convert18, convert18.cli as cli, pathlib\n"
        "assert pathlib.Path(convert18.__file__).is_relative_to(pathlib.Path.cwd())\n"
        "assert cli.main(['import', 'convert18/_shipped/vendor_titles/g_18_mesa', '--out', 'corpus']) == 0\n"
        "assert cli.main(['simulate', '18Lakes', '--out', 'games']) == 0\n"
        "assert cli.main(['render', 'games/g_18_lakes-1.json', '--at', '9', '--out', 'game.html']) == 0\n"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path / "site", capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "site/convert18/crosscheck/driver/main.rb").is_file()
    assert sorted(path.name for path in tmp_path.glob("site/*.dist-info/licenses/*")) == ["LICENSE", "NOTICE"]
