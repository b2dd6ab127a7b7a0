"""Shorthand for tests that play the bundled titles."""

import copy

import pytest

from convert18 import Corpus, IllegalAction, Title
from convert18.simulation import BuiltInPlayer
from convert18.title import TitleData

BUNDLED = Corpus.bundled()


def variant(name="18Lakes", edit=None, **rules):
    """A bundled title with other rule constants, or with its base set-up changed by `edit`."""
    document = copy.deepcopy(BUNDLED[name].data.document)
    del document["digest"]  # It is a title of its own, not an edited file.
    document["base"]["rules"] |= rules
    if edit:
        edit(document["base"])
    return Title(TitleData.from_json(document))


def listed(game, kind, /, **fields):
    """The legal actions of a kind that have these fields, as dicts."""
    written = (action.to_dict() for action in game.legal_actions() if action.type == kind)
    return [action for action in written if fields.items() <= action.items()]


def act(game, kind, /, **fields):
    """Take an action for whoever the game waits for."""
    game.apply({"type": kind, "entity": game.acting.file_id, "entity_type": game.acting.entity_type, **fields})


def refused(game, reason, kind, **fields):
    before = game.snapshot(), game.log
    with pytest.raises(IllegalAction, match=reason):
        act(game, kind, **fields)
    assert (game.snapshot(), game.log) == before


def play_until(game, arrived, seed=1):
    player = BuiltInPlayer(seed)
    while not arrived(game):
        game.apply(player(game))
    return game


def first_stock_round(title=None):
    """18Lakes for three, each company bought at face value in turn. Player 3 has started BEL at 100; 1 is to act."""
    game = (title or BUNDLED["18Lakes"]).new_game(3)
    for company, price in (("PT", 20), ("MD", 40), ("EF", 70), ("FC", 90), ("HM", 120), ("BC", 180)):
        act(game, "bid", company=company, price=price)
    act(game, "par", corporation="BEL", share_price="100,0,4")
    return game


def buy(game, *certificates):
    """One purchase in each of the next turns."""
    for certificate in certificates:
        buyer = game.acting
        act(game, "buy_shares", shares=[certificate])
        if game.acting is buyer:
            act(game, "pass")


def pass_round(game):
    turn = (game.state.turn, game.state.round)
    while (game.state.turn, game.state.round) == turn:
        act(game, "pass")


def first_operating_round(title=None):
    """BEL has floated, held 20%, 10% and 30% by the three players, and is to lay its first tile."""
    game = first_stock_round(title)
    buy(game, "BEL_1", "BEL_2", "BEL_3", "BEL_4")
    pass_round(game)
    return game


def second_stock_round(title=None):
    """BEL has bought a 2-train, and fallen to 90. Player 2 is to act."""
    game = first_operating_round(title)
    act(game, "lay_tile", hex="C9", tile="9-0", rotation=0)
    act(game, "buy_train", train="2-0", price=80)
    pass_round(game)
    return game
