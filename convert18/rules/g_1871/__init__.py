"""The Old Prince 1871: corporations start from the market and split off branches, as the island's railway dwindles."""

from convert18.kit import LayTile, Rulebook, State, TrainModel, opening, routes, stations
from convert18.mechanics import places, shut_out
from convert18.rules.g_1871 import dividends, fleet, lines, peir, private_auction, splitting, stock, union_bank

FINGERPRINT = "771533b4f35b4455"

_NEUTRAL_CITY = "Malpeque Shipyard"
_CONSTRUCTION_COMPANY = "SBC"  # Its owner alone may lay straight yellow track.


def rules(book: Rulebook) -> None:
    lines.mainline_and_shortline(book)
    peir.island_railway(book)
    union_bank.bank_invests(book)
    private_auction.offers_from_piles(book)

    stock.stock_rules(book)
    splitting.corporations_split(book)

    book.after(opening.set_up, _place_neutral_token)
    book.forbid(LayTile, _straight_track_is_reserved)
    book.replace(routes.stop_length, lambda game, stop, model: 0 if _counts_hexes(model) else stop.visit_cost)
    book.replace(routes.link_length, lambda game, link, model: len(link.hexes) - 1 if _counts_hexes(model) else 0)
    dividends.dividend_rules(book)
    fleet.train_rules(book)
    shut_out.until_someone_builds(book)


def _place_neutral_token(game: State) -> None:
    stations.put_neutral(game, game.laid[places.hex_named(game, _NEUTRAL_CITY)].cities[0])


def _straight_track_is_reserved(game: State, lay: LayTile) -> str | None:
    tile = lay.tile
    if tile.color == "yellow" and not tile.nodes and (tile.exits[0] - tile.exits[-1]) % 3 == 0:
        company = game.rules.companies[_CONSTRUCTION_COMPANY]
        if game.owner[company] is not game.owner[lay.entity]:
            return f"straight yellow track is only for the owner of {company}"
    return None


def _counts_hexes(model: TrainModel) -> bool:
    return model.name.endswith("H")
