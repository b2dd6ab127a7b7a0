"""The order of play: a merger round and an acquisition round follow each operating round."""

from convert18.kit import (
    BuyTrainStep,
    CompanyTrackStep,
    DiscardTrainStep,
    DividendStep,
    GameVar,
    HomeTokenStep,
    OperatingRound,
    Round,
    RouteStep,
    Rulebook,
    State,
    StockRound,
    TokenStep,
    TrackStep,
    ending,
    schedule,
)
from convert18.mechanics import token_merging
from convert18.mechanics.token_merging import ReduceTokensStep
from convert18.rules.families.g_1817 import acquisitions, charters, improvements, mergers, operating
from convert18.rules.families.g_1817.cash_crisis import CashCrisisStep
from convert18.rules.families.g_1817.founding import SetUpStep
from convert18.rules.families.g_1817.interest import LoanStep
from convert18.rules.families.g_1817.private_auction import PrivateAuctionStep
from convert18.rules.families.g_1817.stock import StockStep

_LAST_SET_LENGTH = GameVar[int | None](None)


def sequence_rules(book: Rulebook) -> None:
    """The titles' files have no rounds to edit, since the site builds them from the state of play."""
    book.set_round("initial", Round([PrivateAuctionStep()]))
    book.set_round("stock", StockRound([DiscardTrainStep(), HomeTokenStep(), SetUpStep(), StockStep()]))
    book.set_round("operating", _operating_round())
    book.after(schedule.after_operating_round, operating.export_trains)
    book.after(schedule.after_operating_round, acquisitions.note_zones)

    growth = [mergers.NewSharesStep(), mergers.NewLoansStep(), mergers.ConversionStep()]
    book.add_round("merger", mergers.MergerRound([ReduceTokensStep(), DiscardTrainStep(), *growth]), after="operating")
    sale = [CashCrisisStep(), DiscardTrainStep(), acquisitions.FinancingStep(), acquisitions.SaleStep()]
    book.add_round("acquisition", acquisitions.AcquisitionRound([ReduceTokensStep(), *sale]), after="merger")
    book.after(token_merging.finish_reducing, charters.retire_absorbed)

    book.on_event("signal_end_game", _three_operating_rounds_remain)
    book.adjust(schedule.set_length, lambda game, usual: _LAST_SET_LENGTH[game] or usual)
    book.replace(ending.closes_operations, lambda game: game.round.name == "acquisition")


def skip_private_auction(book: Rulebook) -> None:
    book.replace(schedule.first_round, lambda game: schedule.begin_round(game, "stock", 1))


def _operating_round() -> Round:
    return OperatingRound(
        [
            CashCrisisStep(),
            LoanStep(),
            CompanyTrackStep(),
            improvements.MarkerStep(),
            HomeTokenStep(),
            TrackStep(),
            TokenStep(),
            RouteStep(),
            DividendStep(),
            DiscardTrainStep(),
            BuyTrainStep(),
        ]
    )


def _three_operating_rounds_remain(game: State) -> None:
    """If the set has no round left, the last set has all three."""
    _LAST_SET_LENGTH[game] = 3 if game.round_number == 2 else 2
    ending.check(game)
