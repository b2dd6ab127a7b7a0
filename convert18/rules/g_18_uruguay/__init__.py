"""18Uruguay: railways run on loans and carry goods to the ports, where the lender's ships take them to England.

The second 6-train ends all that, and the state railway takes over the corporations that are still in debt.
"""

from dataclasses import replace

from convert18.kit import (
    Entity,
    OperatingRound,
    Operator,
    Rulebook,
    State,
    StockRound,
    TokenStep,
    TrackStep,
    Train,
    TrainModel,
    routes,
    stock_turn,
)
from convert18.mechanics import early_sales
from convert18.rules.g_18_uruguay import finance, goods, nationalisation, train_buying, trust
from convert18.rules.g_18_uruguay.parties import is_railway

FINGERPRINT = "6990a5636918d576"


def rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound, Operating=OperatingRound)
    book.keep_standard("BuySellParShares", "Track", "Token", "DiscardTrain")
    early_sales.no_sales_in_first_stock_round(book)
    book.replace(stock_turn.may_keep_excess, lambda game, player: True)
    finance.add_to(book)
    trust.add_to(book)
    goods.add_to(book)
    train_buying.add_to(book)
    nationalisation.add_to(book)

    # In the last operating round nothing is built, and all revenue is doubled.
    for step in (TrackStep, TokenStep):
        book.round("operating").only_if(step, _may_build)
    book.adjust(routes.running_model, _doubled_at_last)


def _is_last_round(game: State) -> bool:
    return game.turn == game.final_turn and game.round_number == game.set_length


def _may_build(game: State, entity: Entity) -> bool:
    return is_railway(entity) and not _is_last_round(game)


def _doubled_at_last(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    return replace(model, multiplier=2 * model.multiplier) if _is_last_round(game) else model
