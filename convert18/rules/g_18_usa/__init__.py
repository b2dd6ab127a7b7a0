"""18USA: 1817 from coast to coast, with a random set-up, resources, Pullmans and thirty private companies."""

from convert18.engine import opening, rounds
from convert18.engine.rulebook import Rulebook
from convert18.engine.state import State
from convert18.engine.steps.running import DividendStep
from convert18.engine.steps.token import TokenStep
from convert18.rules.families.g_1817 import acquisitions, family_rules, mergers, stock
from convert18.rules.families.g_1817.cash_crisis import CashCrisisStep
from convert18.rules.g_18_usa import (
    areas,
    finance,
    founding,
    markers,
    privates,
    running,
    subsidies,
    tiles,
    track,
    trains,
)

FINGERPRINT = "0c18f21bcc291971"


def rules(book: Rulebook) -> None:
    areas.add_red_areas(book)
    subsidies.add_as_companies(book)
    family_rules(book, finance.loan_rates(book))
    book.after(opening.set_up, _deal)
    if book.players < privates.LARGE_GAME and not book.has_option("seventeen_trains"):
        book.after(opening.set_up, trains.thin_roster)
    book.after(rounds.end_stock_round, subsidies.UNCLAIMED.clear)
    founding.founding_rules(book)
    tiles.tile_rules(book)
    markers.marker_rules(book)
    running.running_rules(book)
    trains.train_rules(book)
    finance.finance_rules(book)
    _set_rounds(book)


def _deal(game: State) -> None:
    """In the order in which the site draws."""
    subsidies.set_aside(game)
    areas.deal_values(game)
    privates.draw_companies(game)
    areas.draw_metropolises(game)
    subsidies.deal(game)


def _set_rounds(book: Rulebook) -> None:
    discard, denver, reduce, crisis = (
        trains.DiscardStep(),
        track.DenverStep(),
        markers.ReduceTokensStep(),
        CashCrisisStep(),
    )
    book.set_round("initial", rounds.Round([privates.HalfPriceAuctionStep()]))
    book.set_round("stock", stock.StockRound([discard, denver, founding.HomeStep(), founding.StockStep()]))
    interruptions = [crisis, trains.BoneyardStep(), finance.LoanStep(), discard]
    companies = [track.CompanyTrackStep(), markers.CompanyTokenStep(), trains.EarlyTrainStep(), markers.MarkerStep()]
    building = [denver, track.TrackStep(), TokenStep()]
    operation = [trains.PullmanStep(), running.RouteStep(), DividendStep(), trains.TrainStep()]
    book.set_round("operating", trains.OperatingRound([*interruptions, *companies, *building, *operation]))
    growth = [mergers.NewSharesStep(), finance.NewLoansStep(), finance.ConversionStep()]
    book.set_round("merger", mergers.MergerRound([reduce, discard, *growth]))
    book.set_round("acquisition", acquisitions.AcquisitionRound([reduce, crisis, discard, finance.AcquisitionStep()]))
