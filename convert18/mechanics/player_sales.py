"""Private companies that players sell to each other."""

from collections.abc import Sequence

from convert18.kit import Company, Entity, Rulebook, State, stock_turn

__all__ = ["none_in_first_stock_round"]


def none_in_first_stock_round(book: Rulebook) -> None:
    """No company changes hands between players in the first stock round."""

    def withhold(game: State, buyer: Entity, for_sale: Sequence[Company]) -> Sequence[Company]:
        return for_sale if game.turn > 1 else ()

    book.adjust(stock_turn.companies_for_players, withhold)
