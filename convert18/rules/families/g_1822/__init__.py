"""The 1822 family: minors, concessions and private companies are bid for in the stock round, and majors absorb minors.

`family_rules` has what every member shares. A title adds the order of its cards and what lies in its bid boxes
(`boxes`), its cars (`fleet`), and a function of `privates`, `company_lays` or `tax_haven` for each private company.
"""

from collections.abc import Collection, Mapping

from convert18.kit import DiscardTrainStep, Rulebook, Step, StockRound, TokenStep, TrackStep
from convert18.mechanics import moves
from convert18.mechanics.attached_trains import AttachingRouteStep
from convert18.mechanics.bid_boxes import BidBoxStep
from convert18.mechanics.destination_tokens import DestinationStep
from convert18.mechanics.free_companies import AcquireCompanyStep
from convert18.mechanics.moves.companies import AcquireCompany
from convert18.mechanics.moves.track import LayTileWithCompanies
from convert18.rules.families.g_1822 import (
    acquisitions,
    boxes,
    company_lays,
    fleet,
    lost_routes,
    payout,
    powers,
    privates,
    revenue,
    station_rules,
    stock,
    track,
)

__all__ = ["family_rules"]

_STEPS: Mapping[str, type[Step]] = {
    "BuySellParShares": BidBoxStep,
    "DiscardTrain": DiscardTrainStep,
    "PendingToken": station_rules.ChooseCityStep,
    "FirstTurnHousekeeping": fleet.FirstTrainStep,
    "AcquireCompany": AcquireCompanyStep,
    "SpecialChoose": powers.SettleChoiceStep,
    "SpecialTrack": company_lays.CompanyLayStep,
    "SpecialToken": station_rules.CompanyStationStep,
    "Track": TrackStep,
    "DestinationToken": DestinationStep,
    "Token": TokenStep,
    "Route": AttachingRouteStep,
    "Dividend": payout.SplitDividendStep,
    "BuyTrain": fleet.TrainStep,
    "MinorAcquisition": acquisitions.AcquisitionStep,
    "IssueShares": stock.TreasuryStep,
}


def family_rules(book: Rulebook, company_trains: Mapping[str, str], unpaid: Collection[str] | None = None) -> None:
    """`company_trains` gives the train that each of some private companies turns into.

    `unpaid` names those that pay an operator nothing, where the title's own list does not hold.
    """
    book.use_rounds(Stock=StockRound)
    book.use_steps(**{name: step for name, step in _STEPS.items() if book.has_step(name)})
    moves.use(book, AcquireCompany, LayTileWithCompanies)
    boxes.bidding_rules(book)
    stock.stock_rules(book)
    powers.power_rules(book)
    privates.acquisition_rules(book, company_trains, unpaid or book.setup.constants["PRIVATE_REMOVE_REVENUE"])
    track.track_rules(book)
    company_lays.company_lay_rules(book)
    station_rules.station_rules(book)
    fleet.train_rules(book)
    revenue.route_rules(book)
    lost_routes.lost_route_rules(book)
    payout.dividend_rules(book)
