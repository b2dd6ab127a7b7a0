"""Track and stations. Minors pay corporations for both, and a corporation's station makes any city worth more."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from convert18.kit import (
    Company,
    Corporation,
    Entity,
    GameTable,
    LaidTile,
    Minor,
    Offers,
    Operator,
    PlaceToken,
    Rulebook,
    SpecialBuy,
    State,
    Stop,
    Tile,
    TokenStep,
    TrackStep,
    Train,
    TurnVar,
    Work,
    abilities,
    as_operator,
    construction,
    opening,
    override,
    ownership,
    routes,
    stations,
    tokens,
    turns,
    upgrades,
)
from convert18.mechanics import mazes, special_steps
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.two_sided_tiles import tiles_have_backs
from convert18.rules.g_18_mag import finance
from convert18.title.tile import FutureLabel, Partition

TERRAIN_IS_FREE = TurnVar(False)  # For the next tile on terrain: the bank pays.
_TERRAIN_TOKENS_USED = GameTable[Entity, int](0)

_TERRAIN_TOKEN = "Use Terrain Token"  # As game files name the action.
_EARNS_FOR_TERRAIN, _EARNS_FOR_BUILDING = "SIK", "SKEV"
_MOST_SWITCHES = 12
_LATE_LABEL = "K"  # Such a city takes any yellow city tile.


def add_to(book: Rulebook) -> None:
    lakes = {hex.id: lake for hex in book.setup.hexes for lake in hex.tile.parts_of(Partition)}

    def rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
        if (fixed := game.rules.constants["FIXED_ROTATION_TILES"].get(tile.name)) not in (None, tile.rotation):
            return f"tile {tile.name} lies with rotation {fixed}"
        if lake := lakes.get(laid.hex.id):
            shores = set(lake.inner), set(lake.outer)
            if not all(any(shore.issuperset(path.edges) for shore in shores) for path in tile.paths):
                return "track may not cross the lake"
        return usual

    book.keep_standard("Track", "SpecialTrack")
    book.round("operating").only_if(TrackStep, lambda game, entity: isinstance(entity, Minor))
    tiles_have_backs(book, book.setup.constants["G18Mag::Game#init_tile_groups"][0])
    book.adjust(upgrades.rotation_objection, rotation_objection)
    book.after(opening.set_up, _keep_late_labels)
    book.replace(upgrades.named_upgrades, _named_upgrades)
    book.replace(upgrades.rehome_tokens, _move_to_first_city)

    book.adjust(construction.terrain_cost, lambda game, work, usual: 0 if TERRAIN_IS_FREE[game] else usual)
    book.after(construction.after_lay, _pass_on_fees)
    book.adjust(special_steps.wares, _with_terrain_token)
    book.after_taking(SpecialBuy, _use_terrain_token)
    show_figures(book, _show_terrain_tokens)

    mazes.built_in_player_stops_at(book, _MOST_SWITCHES)

    book.use_steps(Token=StationStep)
    book.adjust(tokens.token_reach, _anywhere_for_corporations)
    book.replace(routes.stop_bonus, _for_corporations_stations)


def _keep_late_labels(game: State) -> None:
    for hex, laid in game.laid.items():
        if laid.tile.label == _LATE_LABEL:
            game.future_labels[hex] = FutureLabel(_LATE_LABEL, "green")


def _named_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    if not laid.preprinted or laid.tile.label != _LATE_LABEL:
        return None
    return tuple(name for name, tile in game.rules.tiles.items() if tile.color == "yellow" and len(tile.cities) == 1)


def _move_to_first_city(game: State, old: LaidTile, layer: Entity) -> None:
    """Of two cities that get their first tile, only the first has track. A lone station moves there."""
    cities = game.laid[old.hex].cities
    if not old.tile.paths and len(cities) > 1 and not any(game.slots[cities[0]]):
        for token in stations.tokens_in(game, cities[1]):
            stations.lift(game, token)
            stations.put(game, token, cities[0])


def _pass_on_fees(game: State, work: Work) -> None:
    finance.earn(game, _EARNS_FOR_BUILDING, work.fee, "a second tile")
    if terrain := work.old.tile.cost:
        finance.earn(game, _EARNS_FOR_TERRAIN, terrain, "terrain")
        TERRAIN_IS_FREE[game] = False


def _terrain_tokens(game: State, minor: Entity) -> int:
    return int(game.rules.constants["TERRAIN_TOKENS"].get(minor.id, 0)) - _TERRAIN_TOKENS_USED[game, minor]


def _with_terrain_token(game: State, buyer: Entity, usual: Mapping[str, int]) -> Mapping[str, int]:
    has_one = _terrain_tokens(game, buyer) and not TERRAIN_IS_FREE[game]
    return {_TERRAIN_TOKEN: 0} if has_one and isinstance(turns.waiting_step(game), TrackStep) else usual


def _use_terrain_token(game: State, action: SpecialBuy) -> None:
    if action.description == _TERRAIN_TOKEN:
        TERRAIN_IS_FREE[game] = True
        _TERRAIN_TOKENS_USED[game, action.entity] += 1


def _show_terrain_tokens(game: State) -> Figures:
    return ((each, "Terrain tokens", str(left)) for each in game.minors if (left := _terrain_tokens(game, each)))


def _anywhere_for_corporations(game: State, operator: Operator, usual: Sequence[Stop]) -> Sequence[Stop]:
    return list(game.slots) if isinstance(operator, Corporation) else usual


def _for_corporations_stations(game: State, operator: Operator, train: Train, stop: Stop) -> int:
    count = sum([token is not None and isinstance(token.owner, Corporation) for token in game.slots.get(stop, ())])
    return count * int(game.rules.constants["CORP_TOKEN_REVENUE"])


class StationStep(TokenStep):
    """A supporter may place a minor's station at a discount."""

    def _discounts(self, game: State) -> dict[Entity, float]:
        """What each of the owner's supporters could take off the price now."""
        owner = game.owner[turns.current(game)]
        held = game.privates[owner] if owner else ()
        return {each: ability.discount for each in held for ability in abilities.usable(game, each, "token")}

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return (*super().candidates(game), *self._discounts(game))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = turns.current(game)
        if isinstance(entity, Company):
            may_help = isinstance(operator, Minor) or game.trusting
            return (PlaceToken,) if may_help and entity in self._discounts(game) and self.offers(game, operator) else ()
        return () if ownership.in_receivership(game, operator) else super().offers(game, entity)

    @override
    def has_placement(self, game: State, operator: Operator) -> bool:
        """The site waits for a corporation even if no city has room."""
        token = stations.next_token(game, operator)
        if token is None or token.price * (1 - max(self._discounts(game).values(), default=0)) > game.cash[operator]:
            return False
        return isinstance(operator, Corporation) or tokens.has_free_city(game, operator)

    @override
    def list_place_token(self, game: State, operator: Entity) -> Iterator[PlaceToken]:
        owner = as_operator(turns.current(game))
        cities = (city for city in tokens.token_reach(game, owner) if stations.slot_for(game, city, owner) is not None)
        return self.placements_in(game, operator, owner, cities)

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        operator = as_operator(turns.current(game))
        if isinstance(action.entity, Company) and (token := stations.next_token(game, operator)):
            (ability,) = abilities.usable(game, action.entity, "token")
            stations.reprice(game, token, int(token.price * (1 - ability.discount)))
            abilities.use(game, ability)
        super().on_place_token(game, replace(action, entity=operator))

    @override
    def pay_for_token(self, game: State, operator: Operator, city: Stop, price: int) -> None:
        super().pay_for_token(game, operator, city, price)
        if isinstance(operator, Minor):
            finance.earn(game, _EARNS_FOR_BUILDING, price // 2, "a station")
