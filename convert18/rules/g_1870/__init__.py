"""1870: presidents protect their share prices, and a corporation that reaches its destination has an extra run."""

from collections.abc import Sequence

from convert18.kit import (
    Cell,
    Corporation,
    OperatingRound,
    Rulebook,
    State,
    Work,
    companies,
    company_sales,
    construction,
    opening,
    operators,
    trading,
)
from convert18.mechanics import price_protection, reissuing
from convert18.mechanics.places import hex_named
from convert18.rules.families.g_1870 import family_rules
from convert18.rules.g_1870.connections import connection_runs
from convert18.rules.g_1870.privates import cattle_and_port
from convert18.rules.g_1870.river import mississippi
from convert18.title.tile import FutureLabel

FINGERPRINT = "1ecc0f6db54be4e9"

_GRAY_LABELS = {"Kansas City": "K", "St. Louis": "L"}
_ORIGINAL_TOP_REISSUE = 200


def rules(book: Rulebook) -> None:
    family_rules(book)
    book.use_rounds(Operating=OperatingRound)
    book.keep_standard("CompanyPendingPar", "SpecialTrack", "Track")
    book.replace(trading.may_buy_from_player, lambda game, buyer, bundle: isinstance(buyer, Corporation))
    book.after(operators.after_par, _close_company_of_presidency)
    book.after(construction.after_lay, _label_for_gray)
    mississippi(book)
    cattle_and_port(book)

    def has_original(option: str) -> bool:
        return book.has_option("original_rules") or book.has_option(option)

    connection_runs(book, station_wars=has_original("station_wars"))
    if has_original("can_protect_if_sold"):
        price_protection.only_the_seller_is_barred(book)
    if has_original("max_reissue_200"):
        book.adjust(reissuing.reissue_cells, _capped)
    if has_original("original_tiles"):
        book.after(opening.set_up, _number_tiles_as_the_site_does)


def _close_company_of_presidency(game: State, corporation: Corporation) -> None:
    for company in company_sales.AWAITING_PAR[game][:1]:
        companies.close(game, company)


def _label_for_gray(game: State, work: Work) -> None:
    """Two of the cities that share a brown tile each have a gray one of their own."""
    if work.tile.color == "brown":
        for place, label in _GRAY_LABELS.items():
            if work.old.hex is hex_named(game, place):
                game.future_labels[work.old.hex] = FutureLabel(label, "gray")


def _capped(game: State, cells: Sequence[Cell]) -> Sequence[Cell]:
    return [cell for cell in cells if cell.price <= _ORIGINAL_TOP_REISSUE]


def _number_tiles_as_the_site_does(game: State) -> None:
    """The copies that the smaller set leaves out are those with the lowest numbers."""
    for piece in game.rules.constants["OPTION_TILES_REMOVE_ORIGINAL_GAME"]:
        name = piece.rpartition("-")[0]
        if name in game.supply:
            game.supply[name] = tuple(copy + 1 for copy in game.supply[name])
