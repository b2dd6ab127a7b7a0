"""The order of play: a merger round and an acquisition round follow each operating round."""

from convert18.engine import ending, flow
from convert18.engine.hooks import standard
from convert18.engine.rounds import Round
from convert18.engine.rulebook import Rulebook
from convert18.engine.state import State
from convert18.engine.step import Step
from convert18.engine.steps.running import DividendStep, RouteStep
from convert18.engine.steps.token import HomeTokenStep, TokenStep
from convert18.engine.steps.train import DiscardTrainStep
from convert18.engine.variables import GameVar
from convert18.rules.families.g_1817 import acquisitions, improvements, mergers, operating
from convert18.rules.families.g_1817.cash_crisis import CashCrisisStep
from convert18.rules.families.g_1817.charters import ReduceTokensStep
from convert18.rules.families.g_1817.interest import LoanStep
from convert18.rules.families.g_1817.private_auction import PrivateAuctionStep
from convert18.rules.families.g_1817.stock import StockRound, StockStep

_LAST_SET_LENGTH = GameVar[int | None](None)


def sequence_rules(book: Rulebook) -> None:
    """A title changes a round by setting it again."""
    book.set_round("initial", Round([PrivateAuctionStep()]))
    book.set_round("stock", stock_round())
    book.set_round("operating", operating_round())
    merger_steps = [mergers.NewSharesStep(), mergers.NewLoansStep(), mergers.ConversionStep()]
    book.set_round("merger", mergers.MergerRound([ReduceTokensStep(), DiscardTrainStep(), *merger_steps]))
    acquisition_steps = [ReduceTokensStep(), CashCrisisStep(), DiscardTrainStep(), acquisitions.AcquisitionStep()]
    book.set_round("acquisition", acquisitions.AcquisitionRound(acquisition_steps))
    book.replace(flow.next_round, _next_round)
    book.adjust(flow.set_length, lambda game, usual: _LAST_SET_LENGTH[game] or usual)
    book.replace(ending.closes_operations, lambda game: game.round.name == "acquisition")
    book.on_event("signal_end_game", _three_operating_rounds_remain)


def stock_round(turn: Step | None = None, home_token: Step | None = None) -> Round:
    return StockRound([DiscardTrainStep(), home_token or HomeTokenStep(), turn or StockStep()])


def operating_round(loan: Step | None = None, company_track: Step | None = None, marker: Step | None = None) -> Round:
    return operating.OperatingRound(
        [
            CashCrisisStep(),
            loan or LoanStep(),
            company_track or improvements.CompanyTrackStep(),
            marker or improvements.MarkerStep(),
            HomeTokenStep(),
            improvements.TrackStep(),
            TokenStep(),
            RouteStep(),
            DividendStep(),
            DiscardTrainStep(),
            operating.TrainStep(),
        ]
    )


def _next_round(game: State) -> None:
    match game.round.name:
        case "operating":
            operating.export_trains(game)
            acquisitions.note_zones(game)
            flow.begin_round(game, "merger", game.round_number)
        case "merger":
            flow.begin_round(game, "acquisition", game.round_number)
        case "acquisition":
            flow.continue_set(game)
        case _:
            standard(flow.next_round)(game)


def _three_operating_rounds_remain(game: State) -> None:
    """If the set has no round left, the last set has all three."""
    _LAST_SET_LENGTH[game] = 3 if game.round_number == 2 else 2
    ending.check(game)
