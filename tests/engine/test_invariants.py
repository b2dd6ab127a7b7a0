import copy
import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import BUNDLED
from variants import write_step_variant, write_variant

from convert18 import Corpus, IllegalAction
from convert18.crosscheck import Ruby, RubyProcess, Verdict, check_game
from convert18.importer import import_title
from convert18.simulation import BuiltInPlayer, conformance, simulate


@pytest.fixture(scope="module")
def positions():
    """Each position of two whole games, with the action that came next."""
    found = []
    for name in ("18Lakes", "18Mesa"):
        record = simulate(BUNDLED[name], seed=3).record()
        found += [
            (game.copy(), action) for game, action in zip(BUNDLED.replay(record), record["actions"], strict=False)
        ]
    return found


@pytest.mark.parametrize("name", ["18Lakes", "18Mesa"])
@pytest.mark.parametrize("seed", [1, 2])
def test_simulated_games_conform(name, seed):
    game = conformance.check_game(BUNDLED[name], seed, every=5)
    assert game.finished
    assert BUNDLED.load_game(game.record()).record() == game.record()


def test_tiles_are_conserved(positions):
    for game, _ in positions[::20]:
        state = game.state
        for name, supply in state.rules.setup.tiles.items():
            laid = sum(laid.tile.name == name and not laid.preprinted for laid in state.laid.values())
            assert supply.count is None or laid + len(state.supply[name]) == supply.count


def test_the_same_seed_plays_the_same_game_in_any_process():
    script = (
        "import convert18 as c, convert18.simulation as s; print(s.simulate(c.Corpus.bundled()['18Lakes'], 5).record())"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.strip() == str(simulate(BUNDLED["18Lakes"], 5).record())


def test_playing_never_imports_tree_sitter():
    script = (
        "import sys, convert18; convert18.Corpus.bundled()['18Lakes'].new_game(); print('tree_sitter' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "False\n"
    )


@pytest.mark.parametrize(
    "duplicate", [lambda game: game.copy(), copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_copies_are_independent(positions, duplicate):
    game = positions[150][0]
    before, twin, player = (game.snapshot(), game.record(), game.log), duplicate(game), BuiltInPlayer()
    assert (twin.snapshot(), twin.record(), twin.log) == before
    for _ in range(60):
        twin.apply(player(twin))
    assert (game.snapshot(), game.record(), game.log) == before
    assert twin.snapshot() != before[0]


ODD_VALUES = st.sampled_from(
    [
        None,
        "",
        "x",
        "BEL",
        "D8",
        "9-0",
        "2-0",
        "D8-0-0",
        "pass",
        "player",
        "company",
        -1,
        0,
        1,
        10**30,
        1.5,
        True,
        [],
        ["BEL_1"],
        [[]],
        [{}],
        {},
    ]
)
KINDS = st.sampled_from(
    ["bid", "par", "buy_shares", "sell_shares", "lay_tile", "place_token", "run_routes", "buy_train", "bankrupt"]
)


@settings(max_examples=800, derandomize=True, deadline=None)
@given(data=st.data())
def test_a_mangled_action_is_taken_or_refused_and_a_refusal_changes_nothing(positions, data):
    game, action = positions[data.draw(st.integers(0, len(positions) - 1))]
    other = positions[data.draw(st.integers(0, len(positions) - 1))][1]
    mangled = data.draw(
        st.sampled_from([dict(action), other | {key: action[key] for key in ("entity", "entity_type")}])
    )
    if data.draw(st.booleans()):
        mangled[data.draw(st.sampled_from(sorted(mangled)))] = data.draw(ODD_VALUES | KINDS)
    game = game.copy()
    before = game.snapshot()
    try:
        game.apply(mangled, trust=data.draw(st.booleans()))
    except IllegalAction:
        assert game.snapshot() == before
    else:
        assert conformance.lost_piece(game.state) is None


@pytest.mark.parametrize(
    ("write", "seed"),
    [
        # The first deal of each seed above 9000 meets a fault of the site.
        *((write_variant, seed) for seed in (1, 2, 5, 11, 9010, 9026, 9078)),
        *((write_step_variant, seed) for seed in (*range(5), 9028)),
    ],
)
def test_variants_agree_with_ruby(upstream, ruby, tmp_path, write, seed):
    source, constants = write(seed, tmp_path)
    import_title(source, tmp_path / "corpus")
    corpus = Corpus(tmp_path / "corpus")
    with RubyProcess(Ruby(upstream, ruby)) as process:
        report = check_game(simulate(corpus[source.name], seed).record(), corpus, process, sources=[source])
    assert report.verdict is Verdict.AGREE, (constants, report)
