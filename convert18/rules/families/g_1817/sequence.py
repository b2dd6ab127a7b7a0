"""The order of play: a merger round and an acquisition round follow each operating round."""

from convert18.kit import (
    DiscardTrainStep,
    DividendStep,
    GameVar,
    HomeTokenStep,
    Round,
    RouteStep,
    Rulebook,
    State,
    TokenStep,
    ending,
    schedule,
    standard,
)
from convert18.mechanics import token_merging
from convert18.mechanics.token_merging import ReduceTokensStep
from convert18.rules.families.g_1817 import acquisitions, charters, improvements, mergers, operating
from convert18.rules.families.g_1817.cash_crisis import CashCrisisStep
from convert18.rules.families.g_1817.interest import LoanStep
from convert18.rules.families.g_1817.private_auction import PrivateAuctionStep
from convert18.rules.families.g_1817.stock import StockRound, StockStep

_LAST_SET_LENGTH = GameVar[int | None](None)


def sequence_rules(book: Rulebook) -> None:
    book.set_round("initial", Round([PrivateAuctionStep()]))
    book.set_round("stock", StockRound([DiscardTrainStep(), HomeTokenStep(), StockStep()]))
    book.set_round("operating", _operating_round())
    merger_steps = [mergers.NewSharesStep(), mergers.NewLoansStep(), mergers.ConversionStep()]
    book.set_round("merger", mergers.MergerRound([ReduceTokensStep(), DiscardTrainStep(), *merger_steps]))
    acquisition_steps = [ReduceTokensStep(), CashCrisisStep(), DiscardTrainStep(), acquisitions.AcquisitionStep()]
    book.set_round("acquisition", acquisitions.AcquisitionRound(acquisition_steps))
    book.replace(schedule.next_round, _next_round)
    book.adjust(schedule.set_length, lambda game, usual: _LAST_SET_LENGTH[game] or usual)
    book.replace(ending.closes_operations, lambda game: game.round.name == "acquisition")
    book.after(token_merging.finish_reducing, charters.retire_absorbed)
    book.on_event("signal_end_game", _three_operating_rounds_remain)


def skip_private_auction(book: Rulebook) -> None:
    book.replace(schedule.first_round, lambda game: schedule.begin_round(game, "stock", 1))


def _operating_round() -> Round:
    return operating.OperatingRound(
        [
            CashCrisisStep(),
            LoanStep(),
            improvements.CompanyTrackStep(),
            improvements.MarkerStep(),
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
            schedule.begin_round(game, "merger", game.round_number)
        case "merger":
            schedule.begin_round(game, "acquisition", game.round_number)
        case "acquisition":
            schedule.continue_set(game)
        case _:
            standard(schedule.next_round)(game)


def _three_operating_rounds_remain(game: State) -> None:
    """If the set has no round left, the last set has all three."""
    _LAST_SET_LENGTH[game] = 3 if game.round_number == 2 else 2
    ending.check(game)
