"""A first stock round whose player order is not settled as the later ones are."""

from convert18.kit import PlayerOrder, Rulebook, State, schedule, standard

__all__ = ["order_after_auction"]


def order_after_auction(book: Rulebook, method: PlayerOrder) -> None:
    """Settle the first stock round's order by a method of its own."""

    def reorder(game: State) -> None:
        if game.round.name == "initial":
            game.players = tuple(schedule.player_order(game, method))
            game.note("{} has priority", game.players[0])
        else:
            standard(schedule.reorder_players)(game)

    book.replace(schedule.reorder_players, reorder)
