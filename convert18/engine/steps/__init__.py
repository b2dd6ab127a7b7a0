"""The steps of the standard game, by the names that title files give them."""

from convert18.engine.step import Step
from convert18.engine.steps.auction import PendingParStep, WaterfallAuctionStep
from convert18.engine.steps.bankruptcy import BankruptStep
from convert18.engine.steps.company import AssignStep, BuyCompanyStep
from convert18.engine.steps.company_track import CompanyTrackStep
from convert18.engine.steps.running import DividendStep, RouteStep
from convert18.engine.steps.shares import ExchangeStep, IssueStep
from convert18.engine.steps.stock import StockTurnStep
from convert18.engine.steps.token import CompanyTokenStep, HomeTokenStep, TokenStep
from convert18.engine.steps.track import TrackAndTokenStep, TrackStep
from convert18.engine.steps.train import BuyTrainStep, DiscardTrainStep
from convert18.engine.steps.train_limits import CompanyBuyTrainStep, OneDepotTrainStep, OneOfEachTrainStep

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
