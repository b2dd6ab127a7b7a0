"""Only a corporation with the era's permit builds. Some hexes take either a town or a city."""

from collections.abc import Sequence

from convert18.kit import (
    Corporation,
    Entity,
    Minor,
    Rulebook,
    State,
    Tile,
    TileLay,
    Work,
    construction,
    stations,
    tiles,
    upgrades,
)
from convert18.mechanics.stubs import stubs_must_be_joined
from convert18.rules.families.g_1880 import founding, investors

ONE_LAY = (TileLay(lay=True, upgrade=True),)
TWO_LAYS = (*ONE_LAY, TileLay(lay="not_if_upgraded"))
_TWO_CITIES = "OO"


def add_to(book: Rulebook) -> None:
    book.keep_standard("Track", "Token")
    book.replace(construction.tile_lays, _by_permit)
    for era in "bcd":
        book.on_event(f"permit_{era}", lambda game: game.note("Track now needs a {} permit", permit_needed(game)))
    stubs_must_be_joined(book)
    _name_first_tiles(book)
    book.adjust(upgrades.must_use_most_exits, lambda game, laid, usual: usual and not laid.tile.towns)
    book.adjust(construction.terrain_cost, _investors_share_discounts)
    book.on_event("token_cost_doubled", _double_token_prices)


def permit_needed(game: State) -> str:
    """The era's letter, with which the phase's name begins."""
    return game.phase.name[0]


def may_build(game: State, operator: Entity) -> bool:
    """Whether it has the era's permit. An investor needs none."""
    if isinstance(operator, Minor):
        return not investors.EXPELLED[game]
    return permit_needed(game) in founding.PERMITS[game, operator]


def _by_permit(game: State, operator: Entity) -> Sequence[TileLay]:
    if not may_build(game, operator):
        return ()
    return TWO_LAYS if isinstance(operator, Corporation) and "green" in game.phase.tiles else ONE_LAY


def _name_first_tiles(book: Rulebook) -> None:
    """A hex that shows both towns and cities takes either, and one with two cities takes a tile labelled for them."""
    yellows = [tiles.tile_at(each.tile, 0) for each in book.setup.tiles.values() if each.tile.color == "yellow"]

    def suits(old: Tile, new: Tile) -> bool:
        has_label = new.label == old.label or (len(old.cities) == 2 and new.label == _TWO_CITIES)
        return has_label and (len(new.cities) == len(old.cities) or 0 < len(new.towns) == len(old.towns))

    blanks = [
        tiles.tile_at(hex.tile, 0) for hex in book.setup.hexes if hex.tile.color == "white" and not hex.tile.paths
    ]
    named = {
        old: tuple(new.name for new in yellows if suits(old, new))
        for old in blanks
        if old.cities and len(old.cities) + len(old.towns) > 1
    }
    book.replace(upgrades.named_upgrades, lambda game, laid: named.get(laid.tile))


def _investors_share_discounts(game: State, work: Work, cost: int) -> int:
    if cost and isinstance(work.layer, Minor) and (owner := game.owner[work.layer]):
        held = [ability for company in game.privates[owner] for ability in game.abilities[company]]
        cost -= sum(
            each.discount for each in held if each.kind == "tile_discount" and each.terrain in work.old.tile.terrain
        )
    return max(cost, 0)


def _double_token_prices(game: State) -> None:
    for corporation in game.corporations:
        for token in stations.unplaced(game, corporation):
            stations.reprice(game, token, 2 * token.price)
