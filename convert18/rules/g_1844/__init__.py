"""1844: trains decay into ones that count hexes, players buy mountains and tunnels, and five railways become SBB."""

from convert18.kit import (
    BankruptStep,
    BuyCompanyStep,
    CompanyTrackStep,
    DiscardTrainStep,
    DividendStep,
    HomeTokenStep,
    OperatingRound,
    RouteStep,
    Rulebook,
    TokenStep,
    TrackStep,
)
from convert18.mechanics import priority
from convert18.mechanics.special_steps import SpecialChooseStep
from convert18.rules.g_1844 import alps, capital, formation, privates, runs, stock, trains

FINGERPRINT = "c4afc4ca0d21726d"


def rules(book: Rulebook) -> None:
    steps = [
        SpecialChooseStep(),
        CompanyTrackStep(),
        BuyCompanyStep(),
        BankruptStep(),
        DiscardTrainStep(),
        HomeTokenStep(),
        TrackStep(),
        TokenStep(),
        RouteStep(),
        DividendStep(),
        trains.BuyTrainOrHexTrain(),
        BuyCompanyStep(blocks=True),
    ]
    book.set_round("operating", OperatingRound(steps))
    priority.order_after_auction(book, "least_cash")
    privates.private_powers(book)
    alps.mountains_and_tunnels(book)
    stock.stock_rules(book)
    capital.half_at_destination(book)
    trains.train_rules(book)
    runs.route_rules(book)
    formation.federal_railway(book)
