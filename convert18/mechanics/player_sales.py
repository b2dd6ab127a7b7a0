"""Private companies that players sell to each other."""

from collections.abc import Sequence

from convert18.engine.entities import Company, Entity
from convert18.engine.rulebook import Rulebook
from convert18.engine.state import State
from convert18.engine.steps import stock


def none_in_first_stock_round(book: Rulebook) -> None:
    def withhold(game: State, buyer: Entity, for_sale: Sequence[Company]) -> Sequence[Company]:
        return for_sale if game.turn > 1 else ()

    book.adjust(stock.companies_for_players, withhold)
