"""The Rhine cannot be crossed in the first phase, and Leverkusen's two towns grow into a city."""

from convert18.kit import (
    Entity,
    Hex,
    LaidTile,
    Rulebook,
    State,
    Tile,
    laying,
    opening,
    stations,
    upgrades,
)
from convert18.mechanics import named_upgrades, stubs

_PORT_OWNER = "HGK"


def track_rules(book: Rulebook) -> None:
    names = book.setup.constants
    book.keep_standard("Track")
    book.after(opening.set_up, _fill_the_ports)
    stubs.stubs_must_be_joined(book)
    named_upgrades.upgrade_only_to(book, {(names["LEVERKUSEN_HEX_NAME"], "yellow"): names["LEVERKUSEN_GREEN_TILE"]})
    book.adjust(upgrades.rotation_objection, _rotation_objection)
    book.adjust(laying.hex_objection, _closed_until_green)
    book.on_event("remove_tile_block", _open_hexes)


def _fill_the_ports(game: State) -> None:
    """Of the two gray cities, the dead end takes no station, and HGK has one in the other from the start."""
    ports = (city for laid in game.laid.values() if laid.tile.color == "gray" for city in laid.cities)
    dead_end, port = sorted(ports, key=lambda city: len(city.legs))
    stations.put_neutral(game, dead_end)
    stations.place(game, game.tokens[game.rules.corporations[_PORT_OWNER]][0], port)


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    names = game.rules.constants
    if tile.name == names["LEVERKUSEN_GREEN_TILE"]:
        return None if tile.exit_mask == laid.tile.exit_mask else "it must keep the track of the old tile"
    if "rhine_impassable" in game.phase.status and laid.hex.id in names["RHINE_PASSAGE"]:
        if any(border.type == "water" and border.edge in tile.exits for border in game.borders[laid.hex]):
            return "the Rhine cannot be crossed yet"
    return usual


def _closed_until_green(game: State, layer: Entity, hex: Hex, usual: str | None) -> str | None:
    is_closed = hex.id in game.rules.constants["TILE_BLOCK"] and game.icons.get(hex)
    return f"{hex.id} takes no tile until green tiles come" if is_closed else usual


def _open_hexes(game: State) -> None:
    for name in game.rules.constants["TILE_BLOCK"]:
        game.icons[game.rules.hexes[name]] = ()
