"""Each title that plays, against its stored digests and the live Ruby engine.

`python tests/digests.py TITLE` renews a title's digests.
"""

from pkgutil import iter_modules

import digests
import mutants
import pytest
import spelling

from convert18 import Corpus, rules
from convert18.crosscheck import Ruby, RubyProcess, Verdict, check_game
from convert18.importer import find_titles
from convert18.rl.symbols import Symbols
from convert18.simulation import simulate

WITH_MODULES = [module.name for module in iter_modules(rules.__path__) if module.name.startswith("g_")]
TITLES = [pytest.param(each, marks=pytest.mark.xdist_group(each)) for each in digests.stored_titles()]

# By default the slower tests are for these alone. Between them they use most mechanics.
SAMPLE = (
    *digests.BUNDLED,
    *("g_1830", "g_1846", "g_1867", "g_1817", "g_1822_mrs", "g_1870", "g_1849", "g_18_zoo_map_a", "g_18_co"),
    *("g_1860", "g_21_moon", "g_rolling_stock_stars"),
)


@pytest.fixture(scope="module", params=TITLES)
def folder(request):
    return request.param


@pytest.fixture(scope="module")
def corpus(request, folder):
    return Corpus(None if folder in digests.BUNDLED else request.getfixturevalue("imported")(folder))


@pytest.fixture(scope="module")
def simulated(corpus, folder):
    return digests.simulated_game(corpus[folder])


@pytest.fixture(scope="module")
def process(upstream, ruby):
    with RubyProcess(Ruby(upstream, ruby)) as started:
        yield started


def test_each_rules_module_and_bundled_title_has_digests():
    assert {*WITH_MODULES, *digests.BUNDLED} - set(digests.stored_titles()) == set()


def test_no_title_plays_without_digests(upstream, imported):
    others = sorted({source.name for source in find_titles(upstream)} - set(digests.stored_titles()))
    corpus = Corpus(imported(*others))
    assert [folder for folder in others if corpus[folder].status.level != "converted"] == []


def test_a_mismatch_says_where_it_begins():
    corpus, expected = Corpus.bundled(), digests.stored("g_18_lakes")["simulated"].split()
    expected[1] = expected[2] = "0" * 8
    difference = digests.first_difference(corpus, digests.simulated_game(corpus["g_18_lakes"]), " ".join(expected))
    assert difference == "the state first differs between action 100 and action 199"


def test_it_was_verified_against_this_rule_code(corpus, folder):
    assert corpus[folder].status == ("verified" if folder in WITH_MODULES else "plays", ())


def test_recorded_games_go_as_they_did(upstream, corpus, folder):
    stored = digests.stored(folder)
    games = stored["verified"] | stored["trusted"]
    assert sorted(games) == digests.recorded_games(upstream, corpus, folder)
    for name, expected in games.items():
        record, trust = digests.recorded_game(upstream, name), name in stored["trusted"]
        difference = digests.first_difference(corpus, record, expected, trust=trust)
        assert not difference, f"{name}: {difference}"


def test_the_simulated_game_conforms_and_goes_as_it_did(corpus, folder, simulated):
    difference = digests.first_difference(corpus, simulated, digests.stored(folder)["simulated"])
    assert not difference, difference


@pytest.mark.sample(*SAMPLE)
def test_a_game_played_from_shortlists_replays_with_every_check(corpus, folder):
    game = simulate(corpus[folder], seed=2)
    assert game.end_reason != "manually_ended"
    assert corpus.load_game(game.record()).key() == game.key()


@pytest.mark.sample(*SAMPLE)
def test_an_agent_can_spell_its_moves_and_see_its_positions(corpus, folder, simulated):
    observation = pytest.importorskip("convert18.rl.observation", reason="needs the rl extra")
    opening = corpus.load_game({**simulated, "actions": [], "status": "active", "result": {}})
    symbols = Symbols(opening)
    observer = observation.Observer(opening.state.rules.setup, symbols)
    for game in spelling.positions_before_each_new_shape(corpus, simulated):
        spelling.check_listed_actions(game, symbols)
    assert observer.sections(observer.of_position(game.position(game.players[0]), 0))["players"].any()


@pytest.mark.sample(*SAMPLE)
def test_a_changed_action_is_refused_or_the_game_goes_on(request, corpus, folder, simulated):
    """Real games have kinds of action that simulated ones lack."""
    record = simulated
    if folder not in digests.BUNDLED:
        upstream = request.getfixturevalue("upstream")
        if names := digests.recorded_games(upstream, corpus, folder):
            record = digests.recorded_game(upstream, names[0])
    tries = 10 if folder in digests.BUNDLED else 2
    taken = [mutants.try_mutant(mutant) for mutant in mutants.mutants(corpus, record, folder, tries)]
    assert not all(taken)


@pytest.mark.sample(*digests.BUNDLED, "g_1830", "g_1846", "g_1867", "g_1817", "g_1822_mrs", "g_1870")
def test_the_simulated_game_agrees_with_ruby(process, corpus, simulated):
    report = check_game(simulated, corpus, process)
    assert report.verdict is Verdict.AGREE, report
