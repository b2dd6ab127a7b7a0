"""1868 Wyoming: players' coal and oil make towns boom into cities, which bust again when the mines are worked out."""

from convert18.kit import Rulebook
from convert18.rules.g_1868_wy import (
    ames_share,
    bidding,
    big_boy,
    booms,
    building,
    charters,
    credit_mobilier,
    denver_pacific,
    development,
    double_heading,
    fleet,
    powers,
    revenue,
    sequence,
    site_memory,
    spikes,
)

FINGERPRINT = "be1e16e327bcc3c1"


def rules(book: Rulebook) -> None:
    book.keep_standard("CompanyPendingPar", "DiscardTrain", "SpecialTrack", "Route", "Dividend")
    bidding.unwanted_companies_are_removed(book)
    sequence.develop_operate_and_bust(book)
    powers.private_companies(book)

    charters.start_from_two_stacks(book)
    charters.share_prices(book)
    charters.issue_and_redeem(book)
    ames_share.double_certificate(book)
    denver_pacific.chooses_its_home(book)

    development.coal_and_oil(book)
    booms.towns_boom_and_bust(book)
    building.track_points(book)
    credit_mobilier.pays_for_building_west(book)

    fleet.train_purchases(book)
    double_heading.trains_run_as_one(book)
    big_boy.lengthens_a_train(book)
    revenue.forts_and_bonuses(book)
    spikes.two_spikes(book)
    site_memory.stale_reach_stands(book)
