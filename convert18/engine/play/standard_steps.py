"""The steps of the standard game, by the names that title files give them."""

from convert18.engine.play.auction import PendingParStep, WaterfallAuctionStep
from convert18.engine.privates.company_steps import AssignStep, BuyCompanyStep
from convert18.engine.routes.payouts import DividendStep
from convert18.engine.routes.running import RouteStep
from convert18.engine.step import Step
from convert18.engine.stock.exchanges import ExchangeStep
from convert18.engine.stock.issues import IssueStep
from convert18.engine.stock.stock_turn import StockTurnStep
from convert18.engine.track.company_track import CompanyTrackStep
from convert18.engine.track.laying import TrackAndTokenStep, TrackStep
from convert18.engine.track.tokens import CompanyTokenStep, HomeTokenStep, TokenStep
from convert18.engine.trains.bankruptcy import BankruptStep
from convert18.engine.trains.buying import BuyTrainStep
from convert18.engine.trains.discarding import DiscardTrainStep
from convert18.engine.trains.rationing import CompanyBuyTrainStep, OneDepotTrainStep, OneOfEachTrainStep

STANDARD_STEPS: dict[str, type[Step]] = {
    "Assign": AssignStep,
    "Bankrupt": BankruptStep,
    "BuyCompany": BuyCompanyStep,
    "BuySellParShares": StockTurnStep,
    "BuySingleTrainOfType": OneOfEachTrainStep,
    "BuyTrain": BuyTrainStep,
    "CompanyPendingPar": PendingParStep,
    "DiscardTrain": DiscardTrainStep,
    "Dividend": DividendStep,
    "Exchange": ExchangeStep,
    "HomeToken": HomeTokenStep,
    "IssueShares": IssueStep,
    "Route": RouteStep,
    "SingleDepotTrainBuy": OneDepotTrainStep,
    "SpecialBuyTrain": CompanyBuyTrainStep,
    "SpecialToken": CompanyTokenStep,
    "SpecialTrack": CompanyTrackStep,
    "Token": TokenStep,
    "Track": TrackStep,
    "TrackAndToken": TrackAndTokenStep,
    "WaterfallAuction": WaterfallAuctionStep,
}
