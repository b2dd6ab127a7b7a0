"""First rounds whose order of play is not settled as that of the later ones is."""

from convert18.kit import Operator, PlayerOrder, Round, Rulebook, State, events, operators, schedule, standard

__all__ = ["cheapest_operates_first", "operate_after_auction", "order_after_auction"]


def order_after_auction(book: Rulebook, method: PlayerOrder) -> None:
    """How the priority for the first stock round is settled."""

    def reorder(game: State) -> None:
        if game.round.name == "initial":
            game.players = tuple(schedule.player_order(game, method))
            game.tell(events.PriorityTaken(game.players[0]))
        else:
            standard(schedule.reorder_players)(game)

    book.replace(schedule.reorder_players, reorder)


def cheapest_operates_first(book: Rulebook) -> None:
    """In the game's first operating round only. Minors still lead."""

    def order(game: State, usual: list[Operator]) -> list[Operator]:
        if (game.turn, game.round_number) != (1, 1):
            return usual
        return sorted(
            usual, key=lambda each: (game.price[each].price, game.arrival[each]) if each in game.price else ()
        )

    book.adjust(operators.operating_order, order)


def operate_after_auction(game: State, last: Round) -> None:
    """For `schedule.begin_usual_round`: an operating round comes before the first stock round."""
    if last.name == "initial":
        schedule.begin_round(game, "operating", 1)
    else:
        standard(schedule.begin_usual_round)(game, last)
