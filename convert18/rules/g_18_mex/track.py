"""Track: two yellow tiles a turn, the double hex of Mexico City and Puebla, and the Copper Canyon."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    CompanyTrackStep,
    Corporation,
    Entity,
    GameVar,
    LaidTile,
    LayTile,
    Minor,
    Operator,
    Rulebook,
    State,
    Tile,
    TileLay,
    TrackStep,
    abilities,
    board,
    companies,
    construction,
    flow,
    laying,
    operators,
    override,
    schedule,
    upgrades,
)
from convert18.mechanics import named_upgrades, places
from convert18.mechanics.extra_lays import EXTRA_YELLOW

_MEXICO_CITY, _PUEBLA = "Mexico City", "Puebla"
_OTHER_HALF = {_MEXICO_CITY: _PUEBLA, _PUEBLA: _MEXICO_CITY}
_CANYON_COMPANY = "KCMO"
_MINORS_LAYS = (TileLay(lay=True),)

_JUST_FLOATED = GameVar[frozenset[Entity]](frozenset())  # Since the last operating round ended.


def add_to(book: Rulebook) -> None:
    book.use_steps(Track=_DoubleHexStep, SpecialTrack=CompanyTrackStep)
    book.adjust(construction.tile_lays, _lays)
    book.replace(laying.waits_for_track, _minor_must_afford_its_home)
    book.adjust(upgrades.restriction_objection, _puebla_follows_mexico_city)
    named_upgrades.company_tiles_stay(book, _CANYON_COMPANY)
    book.after(flow.after_action, _settle_canyon_rights)
    if book.has_option("triple_yellow_first_or"):
        book.after(operators.float_corporation, _note_float)
        book.after(schedule.after_operating_round, _forget_floats)


def _lays(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
    if isinstance(entity, Minor):
        return _MINORS_LAYS
    return (*usual, EXTRA_YELLOW, EXTRA_YELLOW) if entity in _JUST_FLOATED[game] else (*usual, EXTRA_YELLOW)


def _minor_must_afford_its_home(game: State, operator: Operator, waits: bool) -> bool:
    """A minor with no tile at home builds only if it could pay for one there."""
    if isinstance(operator, Minor):
        home = board.tile_on(game, game.charter[operator].homes[0]).tile
        if home.color == "white":
            return home.cost <= game.cash[operator]
    return waits


def _note_float(game: State, corporation: Corporation) -> None:
    _JUST_FLOATED[game] |= {corporation}


def _forget_floats(game: State) -> None:
    _JUST_FLOATED[game] = frozenset()


def _puebla_follows_mexico_city(
    game: State, laid: LaidTile, tile: Tile, operator: Operator, usual: str | None
) -> str | None:
    is_to_match = (
        laid.hex.location_name == _PUEBLA and game.laid[places.hex_named(game, _MEXICO_CITY)].tile.color == tile.color
    )
    return None if is_to_match else usual


def _settle_canyon_rights(game: State, action: Action) -> None:
    """The company closes once it has laid its tile, and loses the tile if anyone else builds there first."""
    company = game.rules.companies[_CANYON_COMPANY]
    if isinstance(action, LayTile) and any(
        action.hex.id in ability.hexes for ability in game.rules.printed.abilities[company]
    ):
        if action.entity is company:
            companies.close(game, company)
        for ability in game.abilities[company]:
            game.note("{} can no longer lay its tile", company)
            abilities.remove(game, ability)


class _DoubleHexStep(TrackStep):
    """A tile on one half of the double hex brings its other half with it."""

    @override
    def list_lay_tile(self, game: State, operator: Operator) -> Iterator[LayTile]:
        for lay in super().list_lay_tile(game, operator):
            yield from self.workable(game, [lay]) if lay.hex.location_name in _OTHER_HALF else [lay]

    @override
    def use_ordinary_lay(self, game: State, action: LayTile, payer: Entity) -> None:
        super().use_ordinary_lay(game, action, payer)
        if other := _OTHER_HALF.get(action.hex.location_name or ""):
            laid = game.laid[places.hex_named(game, other)]
            name = f"{action.tile.name.removesuffix(action.tile.label or '')}{laid.tile.label}"
            if not game.supply.get(name):
                raise IllegalAction(f"tile {action.tile.name} has no other half left for {laid.hex.id}")
            self.lay(game, LayTile(action.entity, laid.hex, game.rules.tiles[name], game.supply[name][0]), payer)
