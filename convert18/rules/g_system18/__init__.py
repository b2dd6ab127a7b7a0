"""System18: one small set of trains, tiles and corporations, and a choice of maps that each bend its rules."""

from collections.abc import Callable

from convert18.errors import UnplayableTitle
from convert18.kit import OperatingRound, Rulebook, State, StockRound, ending, stock_round
from convert18.rules.g_system18 import incremental
from convert18.rules.g_system18.auction import UpwardsAuctionStep
from convert18.rules.g_system18.maps import (
    britain,
    china,
    gotland,
    italy,
    mississippi,
    poland,
    russia,
    scotland,
    twisting_tracks,
    uk_limited,
)

FINGERPRINT = "c22acbe08ea32ae2"


def _france(book: Rulebook) -> None:
    incremental.rules(book)
    book.set(currency_format_str="F%s")


_MAPS: dict[str, Callable[[Rulebook], None] | None] = {
    "map_NEUS": None,
    "map_France": _france,
    "map_Twisting_Tracks": twisting_tracks.rules,
    "map_UK_Limited": uk_limited.rules,
    "map_China_Rapid_Development": china.rules,
    "map_Poland": poland.rules,
    "map_Britain": britain.whole,
    "map_Britain_N": britain.north,
    "map_Britain_S": britain.south,
    "map_Northern_Italy": italy.rules,
    "map_MS": mississippi.rules,
    "map_Scotland": scotland.rules,
    "map_Russia": russia.rules,
    "map_Gotland": gotland.rules,
}


def rules(book: Rulebook) -> None:
    chosen = book.setup.optional_rules
    if len(chosen) > 1:
        raise UnplayableTitle(f"a game has one map, so choose between {' and '.join(chosen)}")
    book.use_rounds(Stock=StockRound, Operating=OperatingRound)
    book.use_steps(UpwardsAuction=UpwardsAuctionStep)
    book.keep_standard("Bankrupt", "BuySellParShares", "BuyTrain", "Dividend", "HomeToken", "Token", "Track")
    for name in chosen:
        if name not in _MAPS:
            raise UnplayableTitle(f"the rules of {name} are not written")
        if own_rules := _MAPS[name]:
            own_rules(book)
    if not book.has_option("map_Gotland"):
        book.after(stock_round.end_stock_round, _abandon_if_nothing_floated)


def _abandon_if_nothing_floated(game: State) -> None:
    if not game.floated:
        ending.end_game(game, "dnf")
