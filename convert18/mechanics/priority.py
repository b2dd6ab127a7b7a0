"""A first stock round whose player order is not settled as the later ones are."""

from convert18.engine import flow
from convert18.engine.hooks import standard
from convert18.engine.rulebook import Rulebook
from convert18.engine.state import State


def order_after_auction(book: Rulebook, method: str) -> None:
    """`method` is a value of NEXT_SR_PLAYER_ORDER."""

    def reorder(game: State) -> None:
        if game.round.name == "initial":
            game.players = tuple(flow.player_order(game, method))
            game.note("{} has priority", game.players[0])
        else:
            standard(flow.reorder_players)(game)

    book.replace(flow.reorder_players, reorder)
