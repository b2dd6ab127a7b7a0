"""Each rules module, against upstream's own games and the live Ruby engine."""

import subprocess
import sys
from pkgutil import iter_modules

import pytest

from convert18 import Corpus, rules
from convert18.crosscheck import Ruby, RubyProcess, Verdict, check_game
from convert18.importer import import_title
from convert18.simulation import conformance

FOLDERS = [module.name for module in iter_modules(rules.__path__) if module.name.startswith("g_")]


@pytest.fixture(scope="module", params=FOLDERS)
def imported(request, upstream, tmp_path_factory):
    """A corpus folder that holds one title, and that title's folder name."""
    corpus = tmp_path_factory.mktemp(request.param)
    import_title(upstream / "lib/engine/game" / request.param, corpus)
    return corpus, request.param


def test_it_was_verified_against_this_rule_code(imported):
    corpus, folder = imported
    assert Corpus(corpus)[folder].status == ("verified", ())


def test_recorded_games_replay_exactly(imported, shared):
    corpus, folder = imported
    if not (shared / "reference/games" / folder).is_dir():
        pytest.skip("upstream has no recorded game of this title")
    command = [sys.executable, shared / "check", "replays", "--corpus", corpus, folder]
    checked = subprocess.run(command, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_a_simulated_game_conforms_and_agrees_with_ruby(imported, upstream, ruby):
    corpus = Corpus(imported[0])
    game = conformance.check_game(corpus[imported[1]], seed=1, every=60)
    with RubyProcess(Ruby(upstream, ruby)) as process:
        report = check_game(game.record(), corpus, process)
    assert report.verdict is Verdict.AGREE, report
