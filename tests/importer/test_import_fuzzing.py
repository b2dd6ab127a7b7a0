"""A damaged title imports, or is refused with a file and a line. Nothing else may happen, in `lint` either."""

import random
import re
import shutil

import pytest

from convert18 import SourceError, TitleError
from convert18.importer import convert, find_titles
from convert18.lint import lint_title
from convert18.resources import BUNDLED_SOURCES
from convert18.title import TitleData, dumps

_VALUE = r"'[^'\n]*'|%[wi]\[[^\]]*\]|\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\{[^{}]*\}|:?\w+"
_NAMED_VALUE = re.compile(rf"(?=(\b[a-z_]+:|\b[A-Z_]+ =|'[a-z]+' =>|=>) ({_VALUE}))")
_OTHERS = "nil true -1 0 1.5 '' 'x' :x [] [nil] [1] [[]] {} {a:1} {1=>2} (1..2) Float::INFINITY Engine rand /a/ 10**30"


def damage(folder, rng):
    """Replace one value. Each kind of key is as likely as any other."""
    places = {}
    for file in sorted(folder.glob("*.rb")):
        for found in _NAMED_VALUE.finditer(file.read_text(encoding="utf-8")):
            places.setdefault(found[1], []).append((file, *found.span(2)))
    file, start, end = rng.choice(rng.choice(list(places.values())))
    text = file.read_text(encoding="utf-8")
    file.write_text(text[:start] + rng.choice(_OTHERS.split()) + text[end:], encoding="utf-8")


def import_and_lint(seed, tmp_path):
    rng = random.Random(seed)
    original = rng.choice(find_titles(BUNDLED_SOURCES))
    folder = shutil.copytree(original, tmp_path / original.name)
    damage(folder, rng)
    findings = lint_title(folder)
    try:
        document = convert(folder)
    except SourceError as error:
        assert re.search(r"\.rb:\d+: ", str(error))
        assert any(finding.severity == "error" for finding in findings)
        return
    assert dumps(document)
    try:
        assert TitleData.from_json(document).setup().to_dict()
    except TitleError as error:
        assert "there is no" in str(error)


@pytest.mark.parametrize("seed", range(12))
def test_a_damaged_title(seed, tmp_path):
    import_and_lint(seed, tmp_path)
