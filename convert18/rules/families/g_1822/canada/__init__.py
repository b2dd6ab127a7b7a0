"""1822CA and its regional scenarios: grain, a sawmill, great cities of several parts, and a tile for each minor."""

from convert18.kit import Rulebook, opening
from convert18.rules.families.g_1822 import boxes, family_rules, lost_routes, privates, station_rules
from convert18.rules.families.g_1822.canada import building, earnings, homes
from convert18.rules.families.g_1822.tax_haven import tax_haven

__all__ = ["canadian_rules"]

_COMPANY_TRAINS = {
    **{"P1": "5P-0", "P2": "LP-0", "P3": "2P-0", "P4": "2P-1"},
    **{"P5": "P-0", "P6": "P-1", "P26": "G-0", "P27": "G-1"},
}


def canadian_rules(book: Rulebook, floating_home: str) -> None:
    """`floating_home` is the major whose home is in whichever city of its hex has room."""
    constants = book.setup.constants
    family_rules(book, _COMPANY_TRAINS)
    boxes.three_stacks(book)
    book.after(opening.set_up, lambda game: boxes.shuffle_stacks(game, boxes.starting_cards(game)))
    book.set(sell_movement="left_share_pres" if book.players == 2 else "left_per_10_if_pres_else_left_one")

    building.track_rules(book)
    book.replace(lost_routes.is_checked, lambda game, old: True)
    homes.home_rules(book, floating_home)
    earnings.revenue_rules(book)

    privates.phase_revenue(book, {constants["COMPANY_10X_REVENUE"]: 10, constants["COMPANY_5X_REVENUE"]: 5})
    privates.double_cash(book, constants["COMPANY_DOUBLE_CASH"])
    privates.station_swap(book, constants["COMPANY_CHPR"])
    tax_haven(book, constants["COMPANY_OSTH"])
    book.replace(station_rules.company_may_place, lambda game, company: True)
    station_rules.station_from_the_exchange(book, constants["COMPANY_WINNIPEG_TOKEN"])
