"""Track and stations: two tiles a turn, mountain ridges, early green homes and the two estuary crossings."""

from collections.abc import Iterable

from convert18.errors import IllegalAction
from convert18.kit import (
    CompanyTokenStep,
    Entity,
    GameVar,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    Pass,
    PlaceToken,
    Rulebook,
    State,
    Tile,
    TokenStep,
    TrackStep,
    TurnVar,
    abilities,
    as_operator,
    company_track,
    construction,
    override,
    refuse_if,
    stations,
    tokens,
    upgrades,
)
from convert18.mechanics import insolvency
from convert18.rules.g_18_gb import privates
from convert18.title.tile import Border

_NO_MORE_STATIONS = GameVar(False)
_LAID_A_CITY = TurnVar(False)
_PLACED_OWN_STATION = TurnVar(False)


def add_to(book: Rulebook) -> None:
    book.use_steps(TrackAndToken=_BuildingStep, SpecialToken=_CompanyStationStep)
    book.round("operating").only_if(_BuildingStep, insolvency.is_self_run)
    book.replace(construction.borders_crossed, _ridges_climbed)
    book.adjust(
        upgrades.phase_allows, lambda game, tile, hex, layer, usual: usual or _goes_early(game, layer, hex, tile)
    )
    book.replace(upgrades.named_upgrades, _crossing)
    book.replace(upgrades.rehome_tokens, _rehome_tokens)

    book.adjust(company_track.lay_abilities, lambda game, company, usual: usual if _serves(game, company) else ())
    book.replace(company_track.rotation_objection, _company_rotation_objection)
    book.replace(tokens.beneficiary, _beneficiary)
    book.replace(tokens.covering_ability, lambda game, operator, city, special: special)


def end_station_building(game: State) -> None:
    if not _NO_MORE_STATIONS[game]:
        _NO_MORE_STATIONS[game] = True
        game.note("The end is near, so no more stations may be placed")


def _ridges_climbed(game: State, hex: Hex, tile: Tile) -> list[Border]:
    """Each side of a ridge is paid for by the first track that runs up to it."""
    return [border for border in game.borders.get(hex, ()) if border.cost and border.edge in tile.exits]


def _goes_early(game: State, layer: Entity, hex: Hex, tile: Tile) -> bool:
    """Some corporations may lay green on a city of theirs at any time, and straight away."""
    return (
        isinstance(layer, Operator)
        and game.laid[hex].tile.color in ("white", "yellow")
        and any(hex.id in ability.hexes and tile.name in ability.tiles for ability in game.abilities[layer])
    )


def _crossing(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    if laid.tile.color != "blue":
        return None
    return tuple(
        name for name, tile in game.rules.tiles.items() if (tile.color, tile.label) == ("blue", laid.tile.label)
    )


def _crossing_objection(tile: Tile) -> str | None:
    return "a crossing lies as it is printed" if tile.color == "blue" and tile.rotation else None


def _company_rotation_objection(
    game: State, company: Entity, laid: LaidTile, tile: Tile, usual: str | None
) -> str | None:
    return usual or _crossing_objection(tile)


def _rehome_tokens(game: State, old: LaidTile, layer: Entity) -> None:
    """The first tile on a double city connects the builder's station, and leaves a rival's unconnected."""
    cities = game.laid[old.hex].cities
    if not old.tile.paths and len(cities) > 1:
        for token in [token for city in cities for token in stations.tokens_in(game, city)]:
            stations.lift(game, token)
            stations.put(game, token, cities[token.owner is not layer])


def _serves(game: State, company: Entity) -> bool:
    """A closed company works for its owner's corporations. The site lets it work for any."""
    if not privates.is_closed(game, company) or game.operator is None:
        return False
    return game.trusting or game.owner[company] is game.owner[game.operator]


def _beneficiary(game: State, company: Entity) -> Operator | None:
    return game.operator if _serves(game, company) and not _NO_MORE_STATIONS[game] else None


class _BuildingStep(TrackStep, TokenStep):
    """Tiles and a station in any order. It also waits while a closed company of the president's could lay a tile."""

    task = "lay track or place a station"
    window = "track_and_token"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Operator):
            if self.can_lay(game, entity):
                yield from (LayTile, Pass)
            if not _NO_MORE_STATIONS[game] and self.can_place(game, entity):
                yield from (PlaceToken, Pass)
            if privates.powers(game, entity, "tile_lay"):
                yield Pass

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        return _goes_early(game, layer, laid.hex, tile) or super().may_replace(game, layer, laid, tile, special)

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        if _LAID_A_CITY[game] and laid.cities:
            return ()
        named = (name for each in game.abilities[layer] if laid.hex.id in each.hexes for name in each.tiles)
        early = (game.rules.tiles[name] for name in named if game.supply.get(name))
        usual = super().candidate_tiles(game, layer, laid)
        return list(dict.fromkeys((*usual, *(tile for tile in early if _goes_early(game, layer, laid.hex, tile)))))

    @override
    def placements(self, game: State, layer: Entity, laid: LaidTile, open_edges: int) -> list[list[Tile]]:
        found = super().placements(game, layer, laid, open_edges)
        return [turned[:1] for turned in found if not turned[0].rotation] if laid.tile.color == "blue" else found

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        if _LAID_A_CITY[game] and action.tile.cities:
            raise IllegalAction("only one of a turn's tiles may have a city")
        refuse_if(_crossing_objection(action.tile))
        super().on_lay_tile(game, action)
        _LAID_A_CITY[game] |= bool(action.tile.cities)
        privates.close_blocker(game, action.hex)

    @override
    def after_placing(self, game: State, operator: Operator) -> None:
        _PLACED_OWN_STATION[game] = True

    @override
    def is_spent(self, game: State, operator: Operator) -> bool:
        return _PLACED_OWN_STATION[game] and not self.can_lay(game, operator)


class _CompanyStationStep(CompanyTokenStep):
    """The station takes the slot that was held for the company, and lets the corporation lay green there early."""

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        operator = as_operator(game.operator)
        stations.release_reservation(game, action.city, action.entity)
        super().on_place_token(game, action)
        printed = (each for corporation in game.certs for each in game.rules.printed.abilities[corporation])
        greens = next(each.tiles for each in printed if each.kind == "tile_lay")
        early = abilities.new(operator, "tile_lay", hexes=(action.city.hex.id,), tiles=greens, consume_tile_lay=True)
        abilities.grant(game, early)
