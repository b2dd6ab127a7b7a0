"""1847 AE: a draft, fixed par prices, investors, nationalisation, and a locomotive works with a share price."""

from collections.abc import Sequence

from convert18.kit import (
    DEPOT,
    Bonus,
    DividendStep,
    OneOfEachTrainStep,
    OperatingRound,
    Operator,
    Rulebook,
    State,
    StockRound,
    Train,
    buying,
    routes,
    trains,
)
from convert18.mechanics import several_homes, treasury_shares
from convert18.rules.g_1847_ae import draft, investors, shares, track, works

FINGERPRINT = "31cab278f0992d14"

_COAL_BONUS, _TRANSIT_BONUS = 70, 40
_EXPRESS = "6E"  # It carries no coal.


def rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound, Operating=OperatingRound)
    book.use_steps(Dividend=DividendStep, BuySingleTrainOfType=OneOfEachTrainStep)
    book.adjust(buying.may_buy, _second_hand_only_later)
    shares.share_rules(book)
    draft.draft_until_all_are_sold(book)
    investors.investor_shares(book)
    works.locomotive_works(book)
    track.track_rules(book)
    several_homes.station_on_every_home(book)
    treasury_shares.market_shares_pay_the_corporation(book)
    book.replace(routes.route_bonuses, _route_bonuses)


def _second_hand_only_later(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
    return allowed and (game.train_owner[train] is DEPOT or "can_buy_trains" in game.phase.status)


def _route_bonuses(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
    places = game.rules.constants
    transit = Bonus(_TRANSIT_BONUS, places["A_HEXES"], places["B_HEXES"])
    if trains.model(game, train).name == _EXPRESS:
        return [transit]
    return [transit, Bonus(_COAL_BONUS, places["COAL_HEXES"], places["Z_HEXES"])]
