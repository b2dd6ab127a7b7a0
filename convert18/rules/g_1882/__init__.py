"""1882: neutral tokens that the Canadian National inherits, a rebellion, and a company that becomes a corporation."""

from collections.abc import Sequence

from convert18.kit import (
    Bonus,
    BuyTrainStep,
    Operator,
    Rulebook,
    State,
    Train,
    WaterfallAuctionStep,
    abilities,
    auction,
    buying,
    opening,
    reach,
    routes,
)
from convert18.rules.g_1882 import neutral_tokens, rebellion, saskatchewan_central

FINGERPRINT = "904ad84f3c309e07"

_FISHING_ICON = "fish"
_HUDSON_BAY_RUN = (Bonus(100, ("I1", "B2"), "B12"),)


def rules(book: Rulebook) -> None:
    book.use_steps(WaterfallAuction=WaterfallAuctionStep, BuyTrain=BuyTrainStep)
    book.replace(auction.lot_to_mark_down, lambda game: auction.LOTS[game][0])
    book.adjust(buying.president_may_pay, _or_to_go_fishing)
    book.replace(buying.may_refuse_help, lambda game, operator: not buying.must_buy_train(game, operator))
    neutral_tokens.add_to(book)
    saskatchewan_central.add_to(book)
    rebellion.add_to(book)
    book.after(opening.set_up, _tie_canadian_pacific_to_its_corporation)
    book.replace(routes.route_bonuses, _hudson_bay_run)


def _tie_canadian_pacific_to_its_corporation(game: State) -> None:
    abilities.grant(game, abilities.new(game.rules.companies["CP"], "close", when=("bought_train",), corporation="CPR"))


def _hudson_bay_run(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
    return _HUDSON_BAY_RUN


def _or_to_go_fishing(game: State, operator: Operator, usual: bool) -> bool:
    """A route to the fishing ground obliges nobody to buy a train, but lets the president help with one."""
    if usual or game.trains[operator]:
        return usual
    icons = (icon for hex in reach.of(game, operator).hexes for icon in game.icons.get(hex, ()))
    return any(icon.name == _FISHING_ICON for icon in icons)
