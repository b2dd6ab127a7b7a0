"""A bank that only the players' money can break, since treasuries are held as credits."""

from collections.abc import Callable

from convert18.kit import Rulebook, SellShares, State, money, payouts, standard
from convert18.mechanics.moves.companies import SellCompany

__all__ = ["only_players_break_the_bank"]


def only_players_break_the_bank(book: Rulebook, size: int, unless: Callable[[State], bool] | None = None) -> None:
    """It breaks if, after a sale or a dividend, the players have more than `size` between them."""

    def check(game: State) -> None:
        if sum([game.cash[player] for player in game.players]) > size and not (unless and unless(game)):
            standard(money.break_bank)(game)

    book.replace(money.break_bank, lambda game: None)
    book.after_taking(SellShares, lambda game, action: check(game))
    book.after_taking(SellCompany, lambda game, action: check(game))
    book.after(payouts.settle, lambda game, operator, kind: check(game))
