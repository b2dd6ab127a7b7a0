import pytest
from tables import BUNDLED, act, first_operating_round, play_until

from convert18 import Convert18Error, IllegalAction
from convert18.cli import main
from convert18.engine import seats
from convert18.engine.actions import BuyCompany
from convert18.engine.entities import POOL
from convert18.engine.privates import abilities
from convert18.hotseat.dialogue import Dialogue
from convert18.hotseat.save_file import reserved
from convert18.hotseat.table import Table
from convert18.simulation import BuiltInPlayer, simulate
from convert18.simulation.match import Match

LAKES = BUNDLED["18Lakes"]


def train_deals(game):
    return [action for action in game.legal_actions() if action.type == "buy_train" and action.consent]


@pytest.fixture(scope="module")
def at_a_deal():
    return play_until(LAKES.new_game(3), train_deals)


class Grabber:
    """It takes a rival's train whenever one is listed."""

    def __init__(self):
        self.asked = 0

    def __call__(self, game):
        self.asked += 1
        return (train_deals(game) or game.legal_actions())[0]


class Agreeable(BuiltInPlayer):
    def consents(self, game, action):
        return action.price >= 1


def test_the_president_decides_for_a_corporation():
    game = first_operating_round()
    assert (game.acting.id, game.decider) == ("BEL", game.players[2])
    assert game.legal_actions("3") == game.legal_actions(game.decider) != []
    with pytest.raises(Convert18Error, match="ids 1, 2, 3"):
        game.legal_actions("Zed")


def test_the_largest_holder_decides_in_receivership():
    state = first_operating_round().state.copy()
    state.owner[state.operator] = POOL
    assert seats.decider(state).id == "3"


def test_a_move_out_of_turn_is_its_owners():
    game = first_operating_round()
    by_player = [action for player in game.players for action in game.legal_actions(player)]
    assert sorted(map(str, by_player)) == sorted(str(each) for each in game.legal_actions() if not each.consent)


def test_a_rivals_train_needs_its_presidents_consent(at_a_deal):
    deal, state = train_deals(at_a_deal)[0], at_a_deal.state
    assert deal.consent is state.owner[state.train_owner[deal.train]] is not at_a_deal.decider
    assert deal.at_price(2).consent is deal.consent
    assert deal not in at_a_deal.legal_actions(at_a_deal.decider)


def test_a_guarded_hex_needs_the_consent_of_the_companys_owner():
    game = first_operating_round()
    state = game.state = game.state.copy()
    abilities.grant(state, abilities.new(state.privates[game.players[0]][0], "blocks_hexes_consent", hexes=("C9",)))
    lays = [action for action in game.legal_actions() if action.type == "lay_tile"]
    assert {(lay.hex.id == "C9", lay.consent) for lay in lays} - {(False, None)} == {(True, game.players[0])}


def test_a_decider_with_nothing_but_deals_asks_nobody():
    state = first_operating_round().state
    deal = BuyCompany(state.operator, 1, state.privates[state.players[0]][0])
    assert seats.consenter(state, deal)
    seats.mark_deals(state, [deal])
    assert deal.consent is None


def seated(game, decider, others):
    return Match([decider if player is game.decider else others for player in game.players], 1)


def test_a_deal_is_refused_by_default_and_the_player_is_asked_again(at_a_deal):
    grabber = Grabber()
    assert seated(at_a_deal, grabber, BuiltInPlayer())(at_a_deal).consent is None
    assert grabber.asked > 1


def test_a_deal_goes_ahead_with_a_yes(at_a_deal):
    assert seated(at_a_deal, Grabber(), Agreeable())(at_a_deal) == train_deals(at_a_deal)[0]


def test_a_player_who_insists_is_moved_on(at_a_deal):
    written = train_deals(at_a_deal)[0].to_dict()
    taken = seated(at_a_deal, lambda game: written, BuiltInPlayer())(at_a_deal)
    assert taken in at_a_deal.legal_actions(at_a_deal.decider)


def test_a_seat_cannot_end_the_match():
    def quits(game):
        return {"type": "end_game", "entity": game.decider.id, "entity_type": "player"}

    with pytest.raises(IllegalAction, match="cannot end the game"):
        simulate(LAKES, player=[quits, quits])


def test_each_seat_is_asked_only_for_its_own_decisions():
    asked = set()

    def at(seat):
        player = BuiltInPlayer(seat)
        return lambda game: asked.add((seat, game.decider.id)) or player(game)

    game = simulate(LAKES, 2, player=[at(1), at(2), at(3)])
    assert asked == {(1, "1"), (2, "2"), (3, "3")}
    assert (game.finished, game.decider, game.warnings) == (True, None, [])
    with pytest.raises(Convert18Error, match="4 seats, and 2"):
        simulate(LAKES, players=4, player=[at(1), at(2)])


def test_a_repeated_option_fills_the_seats(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(
        "from convert18.simulation import BuiltInPlayer\n"
        "player = BuiltInPlayer()\n"
        "def second(game):\n"
        "    assert game.decider is game.players[1]\n"
        "    return player(game)\n"
    )
    command = ["simulate", "18Lakes", "--player", "builtin", "--player", f"{tmp_path / 'mine.py'}:second"]
    assert main(command) == 0
    assert "Wins by seat, 2 players" in capsys.readouterr().out
    assert main([*command, "--players", "3"]) == 2


class Terminal:
    width = 80

    def __init__(self, *answers):
        self.answers, self.said = list(answers), []

    def say(self, line):
        self.said.append(line)

    def table(self, headings, rows):
        pass

    def ask(self, prompt):
        self.said.append(prompt)
        return self.answers.pop(0) if self.answers else "quit"


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_in_play_a_person_is_asked(at_a_deal, tmp_path, answer):
    deal, terminal = train_deals(at_a_deal)[0], Terminal(answer)
    bots = [seat for seat, player in enumerate(at_a_deal.players, 1) if player is not deal.consent]
    with reserved(tmp_path / "game.json") as file:
        table = Table(BUNDLED, at_a_deal.record(), bots, file, None)
        table._bot, already = Grabber(), len(table.actions)
        Dialogue(table, terminal)._turn()
    assert f"{deal.consent}, do you agree?> " in terminal.said
    assert table.actions[already:] == ([{**deal.to_dict(), "id": already + 1}] if answer == "yes" else [])
    assert answer == "yes" or deal.consent.id not in {each.consent.id for each in table.choices() if each.consent}


def test_a_playout_leaves_the_game_alone_and_follows_its_seed():
    game = first_operating_round()
    act(game, "pass")
    before, played = game.key(), game.playout(5)
    assert (played.finished, played.warnings, game.key()) == (True, [], before)
    assert played.record() == game.playout(5).record()
