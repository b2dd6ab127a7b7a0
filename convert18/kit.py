"""All that a rules module may use of the engine. docs/reference.md describes each name."""

from typing_extensions import override

from convert18.engine import board, chance, events, money, ownership, routes, seats, secrecy, trains, turns
from convert18.engine.actions import (
    Action,
    Assign,
    Bankrupt,
    Bid,
    BuyCompany,
    BuyShares,
    BuyTrain,
    Choose,
    ChooseAbility,
    Convert,
    CorporateBuyShares,
    CorporateSellShares,
    DiscardTrain,
    Dividend,
    HexToken,
    LayTile,
    Log,
    Merge,
    Message,
    Par,
    Pass,
    PayoffLoan,
    PlaceToken,
    Priced,
    PurchaseTrain,
    RemoveToken,
    RunRoutes,
    ScrapTrain,
    SellShares,
    Short,
    SpecialBuy,
    TakeLoan,
)
from convert18.engine.board import markers, stations, tiles
from convert18.engine.board.graph import Hex, LaidTile, Leg, Stop
from convert18.engine.board.links import Link
from convert18.engine.board.stations import Token
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import BANK, DEPOT, IPO, POOL, Company, Corporation, Entity, Minor, Operator, Player
from convert18.engine.hooks import rule, standard
from convert18.engine.money import Purpose
from convert18.engine.notation import snapshot
from convert18.engine.notation.fields import Fields
from convert18.engine.play import auction, closing, ending, flow, opening, operating_round, schedule, standard_events
from convert18.engine.play.auction import Bidding, PendingParStep, StandingBid, WaterfallAuctionStep
from convert18.engine.play.ending import Ending
from convert18.engine.play.operating_round import OperatingRound
from convert18.engine.privates import abilities, companies, company_steps
from convert18.engine.privates.ability import Ability
from convert18.engine.privates.company_steps import AssignStep, BuyCompanyStep
from convert18.engine.quirks import faults, presumed_routes
from convert18.engine.round_plans import RoundPlan
from convert18.engine.rounds import CirclingRound, Round, TurnRound
from convert18.engine.routes import claims, payouts, running, searching
from convert18.engine.routes.bonuses import Bonus, RunBonus
from convert18.engine.routes.legality import Route
from convert18.engine.routes.payouts import DividendStep
from convert18.engine.routes.running import RouteStep
from convert18.engine.routes.searching import FoundRun, Searcher
from convert18.engine.rulebook import Rulebook
from convert18.engine.settings import PlayerOrder
from convert18.engine.state import State
from convert18.engine.step import CompanyStep, Offers, Step, as_operator, refuse_if
from convert18.engine.stock import (
    certificates,
    company_sales,
    emergency,
    exchanges,
    gifts,
    issues,
    market,
    operators,
    presidency,
    sale_timing,
    stock_round,
    stock_turn,
    trading,
)
from convert18.engine.stock.certificates import Bundle, Certificate
from convert18.engine.stock.emergency import EmergencySelling
from convert18.engine.stock.exchanges import ExchangeStep
from convert18.engine.stock.issues import IssueStep
from convert18.engine.stock.market import Cell, Direction
from convert18.engine.stock.stock_round import StockRound
from convert18.engine.stock.stock_turn import StockTurnStep
from convert18.engine.track import company_track, construction, laying, lookahead, reach, tokens, upgrades
from convert18.engine.track.company_track import CompanyTrackStep
from convert18.engine.track.construction import TileLay, Work
from convert18.engine.track.laying import TrackAndTokenStep, TrackLaying, TrackStep
from convert18.engine.track.reach import Reach
from convert18.engine.track.tokens import CompanyTokenStep, HomeTokenStep, TokenPlacing, TokenStep
from convert18.engine.trains import bankruptcy, buying, depot, phases, progress
from convert18.engine.trains.bankruptcy import BankruptStep
from convert18.engine.trains.buying import BuyTrainStep
from convert18.engine.trains.discarding import DiscardTrainStep
from convert18.engine.trains.fleet import Allowance, Train, TrainModel
from convert18.engine.trains.phases import Phase
from convert18.engine.trains.rationing import CompanyBuyTrainStep, OneDepotTrainStep, OneOfEachTrainStep
from convert18.engine.variables import GameTable, GameVar, RoundTable, RoundVar, TurnVar

__all__ = [
    "BANK",
    "DEPOT",
    "IPO",
    "POOL",
    "Ability",
    "Action",
    "Allowance",
    "Assign",
    "AssignStep",
    "Bankrupt",
    "BankruptStep",
    "Bid",
    "Bidding",
    "Bonus",
    "Bundle",
    "BuyCompany",
    "BuyCompanyStep",
    "BuyShares",
    "BuyTrain",
    "BuyTrainStep",
    "Cell",
    "Certificate",
    "Choose",
    "ChooseAbility",
    "CirclingRound",
    "Company",
    "CompanyBuyTrainStep",
    "CompanyStep",
    "CompanyTokenStep",
    "CompanyTrackStep",
    "Convert",
    "CorporateBuyShares",
    "CorporateSellShares",
    "Corporation",
    "Direction",
    "DiscardTrain",
    "DiscardTrainStep",
    "Dividend",
    "DividendStep",
    "EmergencySelling",
    "Ending",
    "Entity",
    "ExchangeStep",
    "Fields",
    "FoundRun",
    "GameTable",
    "GameVar",
    "Hex",
    "HexToken",
    "HomeTokenStep",
    "IssueStep",
    "LaidTile",
    "LayTile",
    "Leg",
    "Link",
    "Log",
    "Merge",
    "Message",
    "Minor",
    "Offers",
    "OneDepotTrainStep",
    "OneOfEachTrainStep",
    "OperatingRound",
    "Operator",
    "Par",
    "Pass",
    "PayoffLoan",
    "PendingParStep",
    "Phase",
    "PlaceToken",
    "Player",
    "PlayerOrder",
    "Priced",
    "PurchaseTrain",
    "Purpose",
    "Reach",
    "RemoveToken",
    "Round",
    "RoundPlan",
    "RoundTable",
    "RoundVar",
    "Route",
    "RouteStep",
    "Rulebook",
    "RunBonus",
    "RunRoutes",
    "ScrapTrain",
    "Searcher",
    "SellShares",
    "Short",
    "SpecialBuy",
    "StandingBid",
    "State",
    "Step",
    "StockRound",
    "StockTurnStep",
    "Stop",
    "TakeLoan",
    "Tile",
    "TileLay",
    "Token",
    "TokenPlacing",
    "TokenStep",
    "TrackAndTokenStep",
    "TrackLaying",
    "TrackStep",
    "Train",
    "TrainModel",
    "TurnRound",
    "TurnVar",
    "WaterfallAuctionStep",
    "Work",
    "abilities",
    "as_operator",
    "auction",
    "bankruptcy",
    "board",
    "buying",
    "certificates",
    "chance",
    "claims",
    "closing",
    "companies",
    "company_sales",
    "company_steps",
    "company_track",
    "construction",
    "depot",
    "emergency",
    "ending",
    "events",
    "exchanges",
    "faults",
    "flow",
    "gifts",
    "issues",
    "laying",
    "lookahead",
    "markers",
    "market",
    "money",
    "opening",
    "operating_round",
    "operators",
    "override",
    "ownership",
    "payouts",
    "phases",
    "presidency",
    "presumed_routes",
    "progress",
    "reach",
    "refuse_if",
    "routes",
    "rule",
    "running",
    "sale_timing",
    "schedule",
    "searching",
    "seats",
    "secrecy",
    "snapshot",
    "standard",
    "standard_events",
    "stations",
    "stock_round",
    "stock_turn",
    "tiles",
    "tokens",
    "trading",
    "trains",
    "turns",
    "upgrades",
]
