import re
import sys

import digests
import pytest
from screens import Screen, reachable
from spelling import positions_before_each_new_shape
from tables import BUNDLED, act, first_operating_round, first_stock_round, play_until, second_stock_round

from convert18 import Corpus
from convert18.cli import main
from convert18.engine import chance
from convert18.engine.actions import Bid, BuyTrain, Choose, Pass
from convert18.engine.board.tiles import tile_at
from convert18.engine.step import Step
from convert18.hotseat import tile_art
from convert18.hotseat.dialogue import Dialogue
from convert18.hotseat.market_chart import show_market
from convert18.hotseat.menu import Menu, Option
from convert18.hotseat.overview import show_position
from convert18.hotseat.questions import proposal
from convert18.hotseat.save_file import reserved
from convert18.hotseat.sight import Sight
from convert18.hotseat.table import Table
from convert18.mechanics.moves import companies, debts, track, trains
from convert18.records import dumps
from convert18.simulation import simulate


@pytest.fixture
def sit(tmp_path):
    """`sit(game, *answers)` gives all that was on the screen, and the game afterwards."""

    def run(game, *answers, bots=(), corpus=BUNDLED):
        screen = Screen(*answers)
        with reserved(tmp_path / "game.json") as file:
            table = Table(corpus, game.record(), bots, file, None)
            Dialogue(table, screen).play()
        return screen.text, table.game

    return run


def offering(kind):
    game = first_operating_round()
    play_until(game, lambda game: any(action.type == kind for action in game.legal_actions()))
    return game


def test_an_auction_shows_the_bids_that_stand_and_what_each_company_does(sit):
    text, _ = sit(BUNDLED["18Lakes"].new_game(3), "bid", "MD", "£60", "companies md")
    card = BUNDLED["18Lakes"].setup(3).companies[1]
    assert f"MD | Mere Dredgers | 40 | {card.revenue} | Player 1 £60" in text
    assert text.endswith(f"MD (Mere Dredgers): value £40, pays £{card.revenue}, unsold\n    {card.desc}\nPlayer 2> ")


def test_a_stock_round_shows_the_shares_on_offer_and_the_limits(sit):
    text, _ = sit(second_stock_round())
    assert "BEL | 90 | 40% at 100" in text
    assert re.search(r"Player 3 \| \d+ \| \d+ \| 3/16 \| BEL\*:30 \| EF\(\+\d+\)", text)
    assert "BEL | Player 3 | 90 | 880 | 2 /4" in text
    assert "Trains: 2 at £80 (4 left); then 3 at" in text


def test_an_only_purchase_is_named_with_its_seller_before_it_is_chosen(sit):
    text, game = sit(first_stock_round(), "buy shares: b")
    assert "buy shares: BEL, 10% from the initial offering for £100" in text
    assert game.last_action["type"] == "buy_shares"
    game = offering("buy_company")
    deal = next(action for action in game.legal_actions() if action.type == "buy_company")
    text, _ = sit(game, "buy company")
    assert f"{deal.company.id} ({deal.company.name}) from {game.state.owner[deal.company]}" in text


def test_each_dividend_shows_what_it_would_pay(sit):
    game = offering("dividend")
    text, after = sit(game, "dividend")
    assert after.key() == game.key()
    for kind in ("payout", "withhold"):
        trial = game.copy()
        act(trial, "dividend", kind=kind)
        paid, moved = trial.log[len(game.log) :][:2]
        assert f"{kind}\n        {paid}. {moved}." in text


def test_an_outcome_that_depends_on_chance_is_not_foretold(monkeypatch):
    game = first_operating_round()
    assert Sight(game, game.decider).after(Pass(game.acting))
    monkeypatch.setattr(Step, "perform", lambda step, state, action: chance.shuffled(state, range(5)))
    assert Sight(game, game.decider).after(Pass(game.acting)) is None


def test_a_tile_is_drawn_before_it_is_laid(sit):
    text, game = sit(first_operating_round(), "lay", "D6", "9 (", "rotation 4")
    hex, laid = next(each for each in game.state.laid.items() if each[0].id == "D6")
    drawn = tile_art.picture(laid.tile, hex, BUNDLED["18Lakes"].setup().layout)
    assert all(row.strip() in text.rpartition("Rotation> ")[0] for row in drawn)


@pytest.mark.parametrize("layout", ["flat", "pointy"])
def test_drawn_track_leads_towards_the_neighbours_that_it_joins(layout):
    state = first_operating_round().state
    hex = next(hex for hex in state.laid if all(hex.adjacent))
    for rotation in range(6):
        tile = tile_at(state.rules.setup.tiles["7"].tile, rotation)
        rows = tile_art.picture(tile, hex, layout)
        marks = [complex(x / 2, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
        names = {
            edge: complex((row.index(each.id) + 1) / 2, y)
            for edge, each in enumerate(hex.adjacent)
            for y, row in enumerate(rows)
            if each.id in row.split()
        }
        nearest = sorted(names, key=lambda edge: min(abs(names[edge] - mark) for mark in marks))
        assert (len(names), set(nearest[:2])) == (6, set(tile.exits))


@pytest.mark.parametrize("width", [30, 80])
def test_the_market_fits_the_terminal_with_each_marker_under_its_price(width):
    screen, state = Screen(), second_stock_round().state
    screen.width = width
    show_market(screen, state)
    chart = screen.said[: len(screen.said) - screen.said[::-1].index("")]
    row = next(number for number, line in enumerate(chart) if "BEL" in line)
    assert chart[row - 1][chart[row].index("BEL") :].startswith("90")
    assert len(re.findall(r"\d+", " ".join(chart))) == len(state.rules.market.cells)
    assert max(map(len, chart)) <= width


def test_looking_things_up_changes_nothing(sit):
    game = offering("run_routes")
    asked = ["show", "market", "trains", "companies", "hex C9", "hex Z99", "best", "best XYZ", "hint", "log", "help"]
    text, after = sit(game, *asked)
    assert after.record() == game.record()
    assert f"{game.acting}, on the board as it stands: the best run, £{game.best_routes().paid}" in text
    assert "A bot's move" in text
    assert ("There is no hex called Z99." in text, "Choose one of" in text) == (True, False)


def test_the_best_run_is_known_after_the_trains_have_run(sit):
    game = offering("run_routes")
    best = game.best_routes()
    game.apply(best.action)
    assert f"the best run, £{best.paid}" in sit(game, f"best {best.action.entity}")[0]


def test_a_number_never_means_two_choices():
    menu = Menu([Option("2"), Option("5"), Option("10")])
    assert (menu.keys, menu.meant_by("2"), menu.meant_by("B")) == (["a", "b", "c"], [0], [1])
    assert Menu([Option("D6 (Lowick)"), Option("D8")]).meant_by("low") == [0]


@pytest.mark.parametrize("name", ["18Lakes", "18Mesa"])
def test_every_listed_action_can_be_chosen(name):
    record = simulate(BUNDLED[name], seed=3, players=3).record()
    for number, game in enumerate(BUNDLED.replay(record)):
        if number % 9 == 0 and (listed := game.legal_actions()):
            assert sorted(map(id, reachable(game, listed))) == sorted(map(id, listed))


def test_actions_of_any_kind_can_be_told_apart():
    game = second_stock_round()
    state, player = game.state, game.acting
    first, second = state.upcoming[:2]
    company, other = state.companies[:2]
    listed = [
        *(Choose(player, choice) for choice in (1, "1", "", "a_b", "a b", {"size": 2}, ["x", "y"], None)),
        *(Bid(player, 5), Bid(player, 5, company), BuyTrain(player, 80, first), BuyTrain(player, 80, second)),
        *(trains.BuyTrainOnTerms(player, 80, first, warranties=count) for count in (0, 1)),
        *(trains.DoubleHeadTrains(player, pair) for pair in ((first, second), (second, first))),
        *(companies.MoveBid(player, 10, company, price, other) for price in (5, 10)),
        *(companies.Respond(player, state.corporations[0], company, accept) for accept in (True, False)),
        *(companies.BlindBid(player, bids) for bids in ((0, 5), (5, 0))),
        *(debts.BankruptWithOption(player, option) for option in (None, 0, 1)),
        *(track.RemoveBorder(player, next(iter(state.laid)), edge) for edge in (0, 1)),
    ]
    assert sorted(map(id, reachable(game, listed))) == sorted(map(id, listed))
    moved = companies.MoveBid(player, 10, company, 5, other)
    assert (
        proposal(state, moved) == "move bid: from company PT (Pikewell Tramway), from price £5, MD (Mere Dredgers), £10"
    )


def test_a_draft_shows_each_person_only_their_own_cards(sit, imported):
    corpus = Corpus(imported("g_1846"))
    game = corpus["1846"].new_game(3, seed=1)
    first = game.decider
    text, after = sit(game, "bid", "1", "show", "log", "hint", corpus=corpus)
    picked = after.last_action["company"]
    _, own, next_persons = text.split("\f")
    assert f"Only {first} may look" in own
    assert picked in own
    assert picked not in next_persons
    others = [seat for seat, player in enumerate(game.players, 1) if player is not first]
    text, _ = sit(game, "bid", "1", bots=others, corpus=corpus)
    assert ("\f" in text, f"Draft picks: {first} {picked}\n" in text) == (False, True)


def test_a_titles_own_figures_are_shown(sit, imported):
    corpus = Corpus(imported("g_1817"))
    game = corpus["1817"].new_game(4)
    play_until(game, lambda game: game.state.round.kind == "operating")
    text, _ = sit(game, corpus=corpus)
    figures = game.position()["figures"]
    assert f"Interest {figures['bank']['Interest']}." in text
    assert re.search(rf"{re.escape(game.acting.id)}< .* {figures[f'corporation:{game.acting}']['Loans']}", text)


def test_nothing_is_wider_than_the_terminal(tmp_path, monkeypatch, capsys):
    (tmp_path / "game.json").write_text(dumps(offering("buy_company").record()))
    answers = iter(["show", "market", "trains", "companies", "help", "buy company", "quit"])
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    assert main(["play", str(tmp_path / "game.json")]) == 0
    assert 50 < max(map(len, re.sub(r"\x1b\[\d+m", "", capsys.readouterr().out).splitlines())) <= 60


def test_nobody_is_asked_for_an_automatic_action(sit, imported):
    corpus = Corpus(imported("g_1856"))
    game = play_until(
        corpus["g_1856"].new_game(3), lambda game: game.legal_actions()[-1].type == "destination_connection"
    )
    text, after = sit(game, corpus=corpus)
    assert after.last_action["type"] == "destination_connection"
    assert "destination connection:" not in text


def test_a_title_with_no_map_is_played_with_no_picture_and_keeps_its_deck_hidden(sit, imported, tmp_path):
    corpus = Corpus(imported("g_rolling_stock_stars"))
    game = corpus["g_rolling_stock_stars"].new_game(3, seed=1)
    text, _ = sit(game, "companies bme", corpus=corpus)
    assert "Deck 1 of level 1, 4 of level 2" in " ".join(text.split())
    assert "Level 1; synergies with KME" in text
    assert "Trains:" not in text
    assert "CDG" not in text  # The dearest company is always in the deck.
    assert not list(tmp_path.glob("*.svg"))


def test_a_corporation_may_operate_without_a_price():
    game, screen = first_operating_round(), Screen()
    sight = Sight(game, game.decider)
    del sight.state.price[game.acting]
    show_position(screen, sight, whole=True)
    assert f"\n{game.acting}< | {game.decider} | " in screen.text


@pytest.mark.parametrize("folder", ["g_1837", "g_1840", "g_1871", "g_1873", "g_rolling_stock_stars"])
def test_each_kind_of_move_in_a_real_game_can_be_shown_and_chosen(upstream, imported, folder):
    corpus = Corpus(imported(folder))
    record = digests.recorded_game(upstream, digests.recorded_games(upstream, corpus, folder)[0])
    for game in positions_before_each_new_shape(corpus, record):
        show_position(Screen(), Sight(game, game.decider), whole=True)
        some = game.legal_actions()[:40]
        assert len(reachable(game, some)) == len(some)


def test_a_deck_does_not_show_in_a_seats_position_or_on_its_screen(imported):
    game = Corpus(imported("g_rolling_stock_stars"))["Rolling Stock Stars"].new_game(3, seed=1)
    seat = game.decider

    def seen(deal):
        screen = Screen()
        show_position(screen, Sight(deal, seat), whole=True)
        return screen.text, deal.position(seat)

    other = game.redeal(seat, 2)
    assert other.position() != game.position()
    assert seen(other) == seen(game)
