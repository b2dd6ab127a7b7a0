"""18NY: auctioned minors may join the New York Central; anyone may borrow, and buy up a connected railway."""

from convert18.kit import (
    BuyCompanyStep,
    CompanyBuyTrainStep,
    CompanyTokenStep,
    CompanyTrackStep,
    DividendStep,
    HomeTokenStep,
    OperatingRound,
    Rulebook,
    TrackStep,
)
from convert18.mechanics import minors, moves
from convert18.mechanics.moves.debts import PayoffDebt
from convert18.mechanics.moves.stock import ViewMergeOptions
from convert18.mechanics.moves.track import ClaimHexToken, DestinationConnection
from convert18.rules.families.g_18_ny import (
    acquisitions,
    bonuses,
    capital,
    central,
    debt,
    fleet,
    stock,
    tokens,
    track,
)

__all__ = ["shared_rules"]


def shared_rules(book: Rulebook) -> None:
    """What both editions have."""
    moves.use(book, ClaimHexToken, DestinationConnection, PayoffDebt, ViewMergeOptions)
    book.set_round("operating", _operating_round())
    minors.minors_operate_first(book)
    stock.stock_rules(book)
    track.track_rules(book)
    tokens.stagecoach_rules(book)
    bonuses.bonus_rules(book)
    fleet.fleet_rules(book)
    debt.debt_rules(book)
    acquisitions.acquisition_rules(book)
    central.formation_rules(book)
    capital.capital_rules(book)
    book.end_when("closed", lambda game: len(game.corporations) <= 1)


def _operating_round() -> OperatingRound:
    return OperatingRound(
        [
            central.ConnectionStep(),
            BuyCompanyStep(),
            debt.InsolvencyStep(),
            debt.CashCrisisStep(),
            fleet.SalvageExcessStep(),
            HomeTokenStep(),
            acquisitions.ReplaceStationsStep(),
            tokens.LastStageStep(),
            tokens.ReplaceStagecoachStep(),
            acquisitions.OpenTalksStep(),
            CompanyTrackStep(),
            CompanyTokenStep(),
            acquisitions.AcquireStep(),
            TrackStep(),
            tokens.DistantTokenStep(),
            bonuses.ClaimCoalStep(),
            bonuses.ClaimingRouteStep(),
            DividendStep(),
            debt.ServiceLoansStep(),
            CompanyBuyTrainStep(),
            fleet.BuyOrSalvageStep(),
            BuyCompanyStep(blocks=True),
        ]
    )
