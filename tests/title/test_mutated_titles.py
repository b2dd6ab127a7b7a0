"""A title with one thing changed is refused, or else plays: it never ends in a traceback, a hang or a stuck game."""

import json

import pytest
from mutations import mutate_json, mutate_ruby, run, try_out

from convert18.lint import lint_title
from convert18.resources import BUNDLED_SOURCES, bundled_titles

ACTIONS = 150

pytestmark = pytest.mark.timeout(120)


@pytest.mark.parametrize("file", bundled_titles(), ids=lambda file: file.stem)
def test_a_changed_title_file_is_refused_or_plays(file, tmp_path):
    document, played = json.loads(file.read_text(encoding="utf-8")), set()
    for seed in range(12):
        corpus = tmp_path / str(seed)
        corpus.mkdir()
        (corpus / file.name).write_text(json.dumps(mutate_json(seed, document)[0]), encoding="utf-8")
        played.add(try_out(corpus, file.stem, seed, ACTIONS) is not None)
    assert played == {True, False}


def test_a_changed_ruby_title_plays_unless_lint_says_why(tmp_path):
    played = set()
    for seed in range(12):
        corpus = tmp_path / str(seed)
        folder = mutate_ruby(seed, BUNDLED_SOURCES / "g_18_lakes", corpus)
        findings = lint_title(folder)
        plays = run("import", folder, "--out", corpus) == 0 and try_out(corpus, folder.name, seed, ACTIONS) is not None
        assert plays or findings, f"seed {seed}"
        played.add(plays)
    assert played == {True, False}
