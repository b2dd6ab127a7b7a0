"""18USA: 1817 from coast to coast, with a random set-up, resources, Pullmans and thirty private companies."""

from convert18.kit import (
    AssignStep,
    CompanyTokenStep,
    DiscardTrainStep,
    HomeTokenStep,
    RouteStep,
    Rulebook,
    State,
    TrackStep,
    opening,
    stock_round,
)
from convert18.mechanics.token_merging import ReduceTokensStep
from convert18.rules.families.g_1817 import acquisitions, family_rules, mergers, private_auction, stock
from convert18.rules.families.g_1817.interest import LoanStep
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
    book.replace(private_auction.opening_bid, privates.half_price)
    book.after(stock_round.end_stock_round, subsidies.UNCLAIMED.clear)
    founding.founding_rules(book)
    tiles.tile_rules(book)
    track.track_rules(book)
    markers.marker_rules(book)
    running.running_rules(book)
    trains.train_rules(book)
    finance.finance_rules(book)
    _edit_rounds(book)


def _deal(game: State) -> None:
    """In the order in which the site draws."""
    subsidies.set_aside(game)
    areas.deal_values(game)
    privates.draw_companies(game)
    areas.draw_metropolises(game)
    subsidies.deal(game)


def _edit_rounds(book: Rulebook) -> None:
    for name in ("stock", "merger", "acquisition"):
        book.round(name).replace(DiscardTrainStep, trains.DiscardStep)
    for name in ("merger", "acquisition"):
        book.round(name).replace(ReduceTokensStep, markers.ReduceTokensStep)

    book.round("stock").insert_before(HomeTokenStep, track.DenverStep()).replace(stock.StockStep, founding.StockStep)

    turn = book.round("operating").remove(DiscardTrainStep).replace(LoanStep, finance.LoanStep)
    turn.insert_before(LoanStep, trains.BoneyardStep()).insert_after(LoanStep, trains.DiscardStep())
    turn.insert_before(AssignStep, CompanyTokenStep(), trains.EarlyTrainStep())
    turn.replace(HomeTokenStep, track.DenverStep).replace(TrackStep, track.TrackStep)
    turn.insert_before(RouteStep, trains.PullmanStep()).replace(RouteStep, running.RouteStep)

    growth = book.round("merger").replace(mergers.NewLoansStep, finance.NewLoansStep)
    growth.replace(mergers.ConversionStep, finance.ConversionStep)
    book.round("acquisition").replace(acquisitions.FinancingStep, finance.FinancingStep)
