import copy
import json
import pickle
from dataclasses import dataclass

import pytest
import spelling

from convert18 import Action, Corpus, IllegalAction, rl
from convert18.engine.actions import Bid, Choose
from convert18.rl.symbols import Inexpressible, Speller, Symbols

np = pytest.importorskip("numpy")
pettingzoo_test = pytest.importorskip("pettingzoo.test")

CORPUS = Corpus.bundled()
LAKES = CORPUS["18Lakes"]


def started(title=LAKES, seed=1, **options):
    env = rl.env(title, 3, **options)
    env.reset(seed=seed)
    return env


def options(env):
    return [env.action_names[index] for index in np.flatnonzero(env.last()[0]["action_mask"])]


def take(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def play_until(env, is_there, seed=1):
    random = np.random.default_rng(seed)
    while not is_there(env):
        take(env, random.choice(options(env)))


def seen(env, agent, section, *labels):
    indices = tuple(axis.index(label) for axis, label in zip(env.axes[section], labels, strict=True))
    return env.sections(env.observe(agent)["observation"])[section][indices]


@pytest.mark.filterwarnings("ignore::UserWarning")  # They advise against any observation that holds a mask.
def test_it_passes_pettingzoos_own_tests():
    pettingzoo_test.api_test(rl.env(LAKES, 3, max_actions=60), num_cycles=100)
    pettingzoo_test.seed_test(lambda: rl.env("18Mesa", 3), num_cycles=30)


def test_a_finished_episode_rewards_the_winner_and_gives_a_game_file():
    env = started()
    play_until(env, lambda env: env.game.finished)
    outcomes = {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, info = env.last()
        assert terminated and not truncated
        outcomes[agent] = (info["score"], reward)
        env.step(None)
    assert sum(reward for _, reward in outcomes.values()) == 1 and max(outcomes.values())[1] > 0
    replayed = CORPUS.load_game(json.loads(json.dumps(env.game.record())))
    assert replayed.finished and replayed.result()["1"] == outcomes["player_0"][0]


def test_a_long_episode_is_truncated_with_no_winner():
    env = started(max_actions=2)
    take(env, "kind pass", "kind pass")
    assert all(env.truncations.values()) and not any(env.terminations.values()) and not any(env.rewards.values())


def test_a_bid_is_chosen_in_steps_that_only_its_maker_sees():
    env = started()
    lot = [a for a in env.game.legal_actions() if a.type == "bid"][-1]
    company = f"company:{lot.company.id}"
    take(env, "kind bid", company, "digit 2x100")
    assert seen(env, "player_0", "decision", "chosen", company) == 1
    assert not env.sections(env.observe("player_1")["observation"])["decision"].any()
    take(env, "digit 3x10", "digit 5x1")
    assert env.game.last_action == lot.at_price(235).to_dict()
    assert seen(env, "player_0", "bids", company, "seat +0") == seen(env, "player_1", "bids", company, "seat +2") == 235


@pytest.mark.parametrize("index", [0, -1, 10**6])
def test_an_index_outside_the_mask_is_refused_and_changes_nothing(index):
    env = started()
    before = options(env)
    with pytest.raises(IllegalAction, match=f"action {index}"):
        env.step(index)
    assert options(env) == before


def test_a_deal_needs_the_rivals_yes():
    env = started()
    play_until(env, lambda env: "agree" in options(env))
    rival, key = env.agent_selection, env.game.key()
    assert options(env) == ["agree", "refuse"] and seen(env, rival, "decision", "chosen", "field price") == 1
    assert env.game.players[env.possible_agents.index(rival)] is not env.game.decider
    agreed = copy.deepcopy(env)
    take(agreed, "agree")
    assert agreed.game.last_action["type"] in ("buy_company", "buy_train") and agreed.game.key() != key
    take(env, "refuse")
    assert env.game.key() == key and env.agent_selection != rival and "agree" not in options(env)


def test_an_environment_goes_to_another_process():
    env = started()
    take(env, "kind bid")
    assert options(pickle.loads(pickle.dumps(env))) == options(env)


def test_a_draft_is_hidden_from_the_other_seats(imported):
    envs = [started(Corpus(imported("g_1846"))["1846"]) for _ in range(2)]
    drafter = envs[0].agent_selection
    for pick, env in enumerate(envs):
        take(env, "kind bid")
        take(env, options(env)[pick])
    views = {agent: [env.observe(agent)["observation"] for env in envs] for agent in envs[0].agents}
    alike = {agent for agent, (one, other) in views.items() if (one == other).all()}
    assert alike == set(views) - {drafter, envs[0].agent_selection}


def test_a_move_out_of_turn_is_offered_first(imported):
    title = Corpus(imported("g_1830"))["1830"]
    env = started(title)
    play_until(env, lambda env: "wait" in options(env))
    decider = env.possible_agents[env.game.players.index(env.game.decider)]
    assert env.agent_selection != decider and options(env) == ["wait", "kind buy_shares"]
    take(env, "wait")
    assert env.agent_selection == decider


@pytest.fixture
def table():
    game = LAKES.new_game(3)
    return game.players[0], game.state.companies[0], Speller(Symbols(game), game.position(), 0)


def test_any_choice_can_be_reached(table):
    player, company, speller = table
    values = [1, 10, -1, 10**12, 1.5, "1", "", "é", "a", "ab", True, "true", company.id, [], {}, [[1], 2], [1, [2]]]
    listed = [Choose(player, value) for value in (*values, {"a": None}, {"hex": "nowhere"}, {"shares": ["X_1"]})]
    assert all(spelling.reached(action, listed, speller) is action for action in listed)


def test_every_price_of_overlapping_ranges_can_be_reached(table):
    player, company, speller = table
    listed = [Bid(player, -5, company, max_price=120, price_step=5), Bid(player, 98, company, max_price=1003)]
    for price in (-5, 0, 5, 95, 98, 100, 999, 1000, 1003):
        assert spelling.reached(listed[0].at_price(price), listed, speller).price == price


def test_a_kind_that_the_title_does_not_name_is_spelled_in_letters(table):
    @dataclass
    class Survey(Action):
        depth: int

    player, _, speller = table
    listed = [Survey(player, 1), Survey(player, 2)]
    assert spelling.reached(listed[1], listed, speller) is listed[1]


def test_what_cannot_be_spelled_is_an_error(table):
    player, company, speller = table
    listed = [Choose(player, 1), Choose(player, {1, 2})]
    with pytest.raises(Inexpressible, match=r"the choose of Player 1 cannot be spelled: \{1, 2\} is not plain data"):
        spelling.reached(listed[0], listed, speller)
    vast = Bid(player, 1, company, max_price=10**8)
    with pytest.raises(Inexpressible, match="has 100000000 prices"):
        spelling.reached(vast, [vast], speller)
