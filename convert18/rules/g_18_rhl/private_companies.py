"""The companies stay with players, and lay tiles for their corporations. Two bring a station with the tile."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Ability,
    BuyTrain,
    Company,
    CompanyTrackStep,
    Entity,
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
    TokenPlacing,
    TurnVar,
    Work,
    abilities,
    as_operator,
    board,
    companies,
    company_track,
    construction,
    events,
    override,
    ownership,
    stations,
    tokens,
    turns,
    upgrades,
)

_ANGERTAL, _OSTERATH, _CABLE_INCLINE = "ATB", "KEO", "Szl"
_OSTERATH_ROTATION = 1

_HAS_BOUGHT_A_TRAIN = TurnVar(False)
_STATION_OFFER = TurnVar[tuple[Hex, bool] | None](None)  # Where, and whether it is free.


def add_to(book: Rulebook) -> None:
    book.use_steps(SpecialTrack=CompanyLayStep, SpecialToken=CompanyStationStep)
    book.adjust(company_track.lay_abilities, _before_station_and_trains)
    book.after_taking(BuyTrain, _note_purchase)
    book.adjust(upgrades.phase_allows, lambda game, tile, hex, layer, usual: usual or layer.id == _OSTERATH)
    book.adjust(upgrades.blocker, _owner_is_not_blocked)
    book.after(construction.after_lay, _end_block)
    book.on_event(
        "remove_tile_block",
        lambda game: board.remove_icons(game, game.rules.hexes[game.rules.constants["RATINGEN_HEX"]], "green_hex"),
    )


def _note_purchase(game: State, action: BuyTrain) -> None:
    _HAS_BOUGHT_A_TRAIN[game] = True


def _before_station_and_trains(game: State, company: Company, usual: Sequence[Ability]) -> Sequence[Ability]:
    is_too_early = game.phase.index == 0 and company.id != _CABLE_INCLINE
    if is_too_early or tokens.TOKENED[game] or _HAS_BOUGHT_A_TRAIN[game]:
        return ()
    return [each for each in usual if each.kind != "teleport"] if _STATION_OFFER[game] else usual


def _owner_is_not_blocked(game: State, hex: Hex, layer: Entity, blocker: Entity | None) -> Entity | None:
    return None if blocker and game.owner[blocker] is ownership.player_behind(game, layer) else blocker


def _end_block(game: State, work: Work) -> None:
    """When its owner has built on the hex."""
    for company in game.privates[ownership.player_behind(game, work.layer) or BANK]:
        for ability in abilities.usable(game, company, "blocks_hexes"):
            if work.old.hex.id in ability.hexes:
                abilities.remove(game, ability)
                if company.id == _ANGERTAL:
                    companies.close(game, company)


class CompanyLayStep(CompanyTrackStep):
    """A tile that brings a station may come after the turn's own lay, but the site allows no lay after it."""

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        return layer.id == _OSTERATH or super().may_replace(game, layer, laid, tile, layer.id == _ANGERTAL)

    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        if layer.id == _OSTERATH and open_edges:
            return None if tile.rotation == _OSTERATH_ROTATION else f"it lies with rotation {_OSTERATH_ROTATION}"
        return super().rotation_objection(game, layer, laid, tile, open_edges)

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        ability, operator = self.lay_abilities(game, action.entity)[0], as_operator(turns.current(game))
        self.lay(game, action, operator)
        abilities.remove(game, ability)
        if ability.kind == "teleport":
            construction.LAYS_USED[game] += 1
            if stations.unplaced(game, operator) and all(
                city.hex is not action.hex for city in stations.cities_of(game, operator)
            ):
                _STATION_OFFER[game] = (action.hex, action.entity.id == _OSTERATH)


class CompanyStationStep(TokenPlacing):
    """The corporation may put its turn's station on the tile that a company has just laid."""

    @override
    def is_active(self, game: State) -> bool:
        return _STATION_OFFER[game] is not None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PlaceToken, Pass) if entity is self.actor(game) else ()

    def offer(self, game: State) -> tuple[Hex, bool]:
        offer = _STATION_OFFER[game]
        assert offer
        return offer

    def list_place_token(self, game: State, operator: Operator) -> Iterator[PlaceToken]:
        return self.placements_in(game, operator, operator, game.laid[self.offer(game)[0]].cities)

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        operator, (hex, is_free) = as_operator(action.entity), self.offer(game)
        if action.city.hex is not hex:
            raise IllegalAction(f"the station goes to {hex}")
        token = stations.unplaced(game, operator)[0]
        self.place(game, operator, action.city, stations.reprice(game, token, 0) if is_free else token)
        _STATION_OFFER[game] = None

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Declined(action.entity, self.task))
        _STATION_OFFER[game] = None
