"""Broad gauge spreads from an operator's stations, and narrow gauge from any stop that its broad track reaches."""

from collections.abc import Mapping, Sequence

from convert18.kit import (
    Ability,
    Company,
    Entity,
    Hex,
    LaidTile,
    Operator,
    Reach,
    Rulebook,
    State,
    Tile,
    TileLay,
    Work,
    as_operator,
    board,
    company_track,
    construction,
    laying,
    lookahead,
    reach,
    standard,
    stations,
    tokens,
    upgrades,
)
from convert18.mechanics import gauges, minors


def track_rules(book: Rulebook) -> None:
    book.keep_standard("Track")
    book.replace(laying.open_edges, _edges_of_either_gauge)
    book.adjust(upgrades.rotation_objection, _gauge_objection)
    book.replace(upgrades.restriction_objection, _restriction_objection)
    book.adjust(construction.terrain_cost, _narrow_track_is_free)
    book.adjust(construction.tile_lays, _dargan_upgrades_twice)
    book.replace(tokens.token_reach, lambda game, operator: [at for at in broad(game, operator).stops if at.is_city])
    book.replace(reach.can_run, _has_broad_route)
    book.replace(reach.needs_train, _has_broad_route)

    book.keep_standard("SpecialTrack")
    book.replace(company_track.open_edges, _company_edges)
    book.replace(company_track.may_replace, _company_may_replace)
    book.adjust(upgrades.phase_allows, lambda game, tile, hex, layer, usual: usual or tile.color == "red")


def broad(game: State, operator: Operator) -> Reach:
    return reach.traced(game, operator, skip_gauge="narrow")


def _narrow(game: State, operator: Operator) -> Reach:
    return reach.traced(game, operator, starts=broad(game, operator).stops, through_tokens=True, skip_gauge="broad")


def _edges_of_either_gauge(game: State, operator: Operator) -> dict[Hex, int]:
    edges = dict(broad(game, operator).edges)
    for leg in _narrow(game, operator).legs:
        if leg.node is None:
            edges[leg.hex] = edges.get(leg.hex, 0) | 1 << leg.edge
            if beyond := game.neighbors[leg.hex][leg.edge]:
                edges[beyond] = edges.get(beyond, 0) | 1 << leg.port.edge
    return edges


def _has_broad_route(game: State, operator: Operator) -> bool:
    homes = stations.cities_of(game, operator)
    return any(len(reach.traced(game, operator, starts=[home], skip_gauge="narrow").stops) > 1 for home in homes)


def _counts_as_broad(old: Tile, new: Tile) -> bool:
    """Whether a tile has only broad track, or adds some."""
    return all(path.track == "broad" for path in new.paths) or any(
        new.paths[index].track == "broad" for index in new.novelties(old, False)
    )


def _gauge_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    if usual:
        return usual
    for edge in tile.exits:
        beyond = game.neighbors[laid.hex][edge]
        if (
            beyond
            and gauges.at_edge(game.laid[beyond].tile, (edge + 3) % 6)
            == gauges.OTHER_GAUGE[gauges.at_edge(tile, edge) or ""]
        ):
            return "its track would meet track of the other gauge"
    if isinstance(layer, Company) and any(ability.tiles for ability in game.abilities[layer]):
        return None  # A company that names its tiles needs no connection.
    builder = as_operator(game.owner[layer] if isinstance(layer, Company) else layer)
    if laid.hex in broad(game, builder).edges:
        return None
    if _counts_as_broad(laid.tile, tile) or laid.hex not in _edges_of_either_gauge(game, builder):
        return f"{builder} has no track of that gauge up to the hex"
    return None


def _restriction_objection(game: State, laid: LaidTile, tile: Tile, operator: Operator) -> str | None:
    if not laid.tile.paths:
        return None
    novelties = tile.novelties(laid.tile, True)
    if _counts_as_broad(laid.tile, tile):
        is_of_use = lookahead.would_reach(game, operator, laid, tile, novelties, "narrow")
    else:
        trial = game.copy()
        board.replace_tile(trial, laid.hex.with_tile(tile, 0))
        is_of_use = any(leg.hex is laid.hex and leg.number in novelties for leg in _narrow(trial, operator).legs)
    return None if is_of_use else f"{operator} must be able to use the new track or a stop whose value changes"


def _narrow_track_is_free(game: State, work: Work, usual: int) -> int:
    return 0 if all(path.track == "narrow" for path in work.tile.paths) else usual


def _dargan_upgrades_twice(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
    owns_company = game.owner.get(game.rules.companies["WDE"]) is entity
    return minors.read_lays(game.rules.constants["DARGAN_TILE_LAYS"]) if owns_company else usual


def _company_edges(game: State, ability: Ability, payer: Entity | None) -> Mapping[Hex, int]:
    """Where two tiles have a choice of hexes, the first goes on the first of them."""
    if isinstance(payer, Operator):
        return _edges_of_either_gauge(game, payer)
    edges = standard(company_track.open_edges)(game, ability, payer)
    if ability.must_lay_all and not ability.uses and len(ability.hexes) > (ability.count or 0):
        return {hex: mask for hex, mask in edges.items() if hex.id == ability.hexes[0]}
    return edges


def _company_may_replace(game: State, company: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
    """The mail boat's tile goes to sea. All others follow the usual rules."""
    return (laid.tile.color, tile.color) == ("blue", "red") or upgrades.upgrades_to(game, laid, tile, company, False)
