"""18MT: corporations that deal in their own and each other's shares, and take one another over."""

from collections.abc import Sequence

from convert18.kit import (
    Bonus,
    DividendStep,
    Entity,
    LaidTile,
    Rulebook,
    State,
    Tile,
    TrackStep,
    company_track,
    laying,
    routes,
    upgrades,
)
from convert18.mechanics import bonuses, company_prices, dividends, extra_lays, priority, shut_out
from convert18.rules.g_18_mt import dealing, stock

FINGERPRINT = "f47193ea03b74c4c"

_EAST_WEST_BONUS = 100
_WORTHLESS_COMPANY = "SOO"
_JUNCTION_TILE = "mts"
_YIELDS_TO = {"338": "770", "770": "63"}  # A brown city may be laid only where the next larger does not fit.


def rules(book: Rulebook) -> None:
    stock.share_rules(book)
    dealing.corporations_deal_in_shares(book)
    dealing.presidents_take_over(book)
    dealing.issue_before_emergency(book)
    priority.order_after_auction(book, "after_last_to_act")

    company_prices.within_half_of_face_value(book)
    book.on_event("close_companies", lambda game: None)  # Each company's own card says whether it closes.
    company_prices.worth_nothing(book, _WORTHLESS_COMPANY)

    book.use_steps(Track=TrackStep, Dividend=DividendStep)
    book.adjust(laying.layable_tiles, _largest_city_and_no_junction)
    book.replace(company_track.may_replace, _junction_on_plain_green)
    extra_lays.extra_yellow(book, when=lambda game, entity: "extra_tile_lays" in game.phase.status)
    dividends.up_for_double_price(book)
    bonuses.end_towns_count(book)
    coasts = [
        [hex.id for hex in book.setup.hexes if any(side in stop.groups for stop in hex.tile.stops)] for side in "EW"
    ]
    east_west = [Bonus(_EAST_WEST_BONUS, *coasts)]
    book.replace(routes.route_bonuses, lambda game, operator, train: east_west)
    shut_out.until_someone_builds(book)


def _largest_city_and_no_junction(game: State, layer: Entity, laid: LaidTile, usual: Sequence[Tile]) -> Sequence[Tile]:
    tiles = {tile.name: tile for tile in usual if tile.name != _JUNCTION_TILE}

    def fits(name: str | None) -> bool:
        turned = tiles[name].rotations if name in tiles else ()
        return any(not upgrades.rotation_objection(game, laid, tile, layer) for tile in turned)

    return [tile for name, tile in tiles.items() if not fits(_YIELDS_TO.get(name))]


def _junction_on_plain_green(game: State, company: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
    return laid.tile.name in game.rules.constants["PLAIN_GREEN"]
