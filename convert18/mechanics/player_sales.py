"""Private companies that players sell to each other."""

from collections.abc import Sequence

from convert18.kit import Company, Entity, Rulebook, State, stock_turn


def none_in_first_stock_round(book: Rulebook) -> None:
    def withhold(game: State, buyer: Entity, for_sale: Sequence[Company]) -> Sequence[Company]:
        return for_sale if game.turn > 1 else ()

    book.adjust(stock_turn.companies_for_players, withhold)
