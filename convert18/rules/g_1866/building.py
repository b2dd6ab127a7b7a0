"""Track and stations, within an operator's rights. Nationals pay nothing, and build from any of their cities."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from convert18.kit import (
    Entity,
    Hex,
    LaidTile,
    Leg,
    Operator,
    Reach,
    Rulebook,
    State,
    Tile,
    TileLay,
    TokenStep,
    TrackStep,
    Work,
    as_operator,
    construction,
    laying,
    override,
    reach,
    standard,
    upgrades,
)
from convert18.mechanics import loans
from convert18.rules.g_1866 import finale, regions


def add_to(book: Rulebook) -> None:
    for step in (TrackStep, TokenStep):
        book.round("operating").only_if(step, lambda game, entity: not finale.is_last_round(game))
    loans.on_credit(book, "track")
    loans.on_credit(book, "station")

    book.replace(reach.closed_track, lambda game, operator: _TrackAbroad(game, regions.rights(game, operator)))
    book.replace(reach.survey, _survey)
    book.adjust(laying.open_edges, _within_rights)
    book.adjust(laying.hex_objection, _hex_objection)

    book.adjust(construction.tile_lays, _tile_lays)
    book.adjust(construction.next_lay, _ration_upgrades)
    book.adjust(
        construction.terrain_cost, lambda game, work, cost: 0 if regions.is_national(game, work.layer) else cost
    )
    book.adjust(upgrades.named_upgrades, _capital_upgrade)
    book.replace(upgrades.must_use_most_exits, lambda game, laid: not _is_capital(game, laid))
    book.after(construction.after_lay, _open_london)


class BuildStep(TrackStep):
    """Nationals build although they have no tokens. London's last tile may point across the Channel."""

    @override
    def has_lay_left(self, game: State, operator: Operator) -> bool:
        lay = construction.next_lay(game, operator)
        return lay is not None and bool(lay.lay or lay.upgrade) and lay.cost <= self.buying_power(game, operator)

    @override
    def placements(self, game: State, layer: Entity, laid: LaidTile, open_edges: int) -> list[list[Tile]]:
        if _is_london(game, laid):
            return [[tile] for tile in self.candidate_tiles(game, layer, laid)]
        return super().placements(game, layer, laid, open_edges)

    @override
    def placement_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile) -> str | None:
        if _is_london(game, laid) and laid.hex in self.open_edges(game, layer):
            if tile.rotations[0] in self.candidate_tiles(game, layer, laid) and laid.tile.stops_keep_exits_on(tile):
                return None
        return super().placement_objection(game, layer, laid, tile)


class _TrackAbroad(Collection[Leg]):
    """The track outside some hexes. It is seldom needed whole, so it is not collected."""

    def __init__(self, game: State, home: frozenset[str]) -> None:
        self.game, self.home = game, home

    @override
    def __contains__(self, leg: object) -> bool:
        return isinstance(leg, Leg) and leg.hex.id not in self.home

    @override
    def __iter__(self) -> Iterator[Leg]:
        return (leg for hex, laid in self.game.laid.items() if hex.id not in self.home for leg in laid.legs)

    @override
    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return any(True for _ in self)


def _survey(game: State, operator: Operator) -> Reach:
    if regions.is_national(game, operator):
        return Reach(game, regions.national_cities(game, operator), None, reach.closed_track(game, operator))
    return standard(reach.survey)(game, operator)


def _within_rights(game: State, operator: Operator, edges: Mapping[Hex, int]) -> Mapping[Hex, int]:
    allowed = regions.rights(game, operator)
    return {hex: mask for hex, mask in edges.items() if hex.id in allowed}


def _hex_objection(game: State, layer: Entity, hex: Hex, usual: str | None) -> str | None:
    return usual if hex.id in regions.rights(game, as_operator(layer)) else f"{layer} has no right to build on {hex.id}"


def _tile_lays(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
    if not regions.is_national(game, entity):
        return usual
    is_minor = regions.kind(game, entity) == regions.MINOR
    return [TileLay(**lay) for lay in game.rules.constants["MINOR_" * is_minor + "NATIONAL_TILE_LAYS"]]


def _ration_upgrades(game: State, entity: Entity, lay: TileLay | None) -> TileLay | None:
    if lay is None or regions.is_national(game, entity):
        return lay
    most = game.rules.constants["TILE_LAYS_UPGRADE"][game.phase.name]
    return lay._replace(upgrade=construction.UPGRADES_MADE[game] < most)


def _is_capital(game: State, laid: LaidTile) -> bool:
    return laid.tile.label in game.rules.constants["C_TILE_LABEL"]


def _is_london(game: State, laid: LaidTile) -> bool:
    return laid.preprinted and laid.hex.id == game.rules.constants["LONDON_HEX"]


def _capital_upgrade(game: State, laid: LaidTile, usual: tuple[str, ...] | None) -> tuple[str, ...] | None:
    if _is_london(game, laid):
        return (game.rules.constants["LONDON_TILE"],)
    tile = game.rules.constants["C_TILE_UPGRADE"].get(laid.tile.name)
    return (tile,) if tile and not laid.preprinted else usual


def _open_london(game: State, work: Work) -> None:
    if _is_london(game, work.old):
        for city in game.laid[work.old.hex].cities:
            game.reserved.pop(city, None)
