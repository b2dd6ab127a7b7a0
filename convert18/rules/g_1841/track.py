"""Track and stations. Each tile of a turn needs a base of its own, and no station is placed across a border."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    GameVar,
    Hex,
    LaidTile,
    Leg,
    Offers,
    Operator,
    Pass,
    PlaceToken,
    Reach,
    Rulebook,
    State,
    Step,
    Stop,
    Tile,
    TileLay,
    TrackStep,
    TurnVar,
    Work,
    as_operator,
    board,
    construction,
    laying,
    money,
    opening,
    override,
    ownership,
    reach,
    refuse_if,
    stations,
    tokens,
    upgrades,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.track import BuyToken, DestinationConnection
from convert18.rules.g_1841 import control
from convert18.title.tile import Border

_BUILT_OVER = TurnVar[tuple[LaidTile, ...]](())
_LINKED = GameVar[frozenset[Hex]](frozenset())  # The offboards that track has reached.


def built_from_bases(book: Rulebook) -> None:
    moves.use(book, BuyToken, DestinationConnection)
    book.use_steps(Track=BaseTrackStep, Destinate=OffboardCheckStep, BuyToken=StationTradeStep)
    book.keep_standard("Token")
    book.after(opening.set_up, partial(_draw_borders, phase="2"))
    book.on_event("phase4_regions", partial(_draw_borders, phase="4"))
    book.on_event("phase5_regions", partial(_draw_borders, phase="5"))
    book.adjust(construction.tile_lays, _one_for_each_base)
    book.after(construction.after_lay, _note_old_tile)
    book.adjust(laying.layable_tiles, lambda game, layer, laid, tiles: [each for each in tiles if _suits(laid, each)])
    book.adjust(upgrades.restriction_objection, _base_objection)
    book.replace(tokens.token_reach, cities_within_borders)
    book.forbid(PlaceToken, _firenze_is_held)
    book.replace(reach.can_run, _has_route)
    book.replace(reach.needs_train, _has_route_anywhere)
    book.end_when("offboards", _all_offboards_linked)


def _draw_borders(game: State, phase: str) -> None:
    for hex, borders in game.borders.items():
        game.borders[hex] = tuple(border for border in borders if border.type != "province")
    lite, full = game.rules.constants["G1841::Map#regions_by_phase"]
    for name, edges in (lite if "lite" in game.rules.setup.optional_rules else full)[phase].items():
        near = game.rules.hexes[name]
        for edge in edges:
            for hex, side in ((near, edge), (near.adjacent[edge], (edge + 3) % 6)):
                if hex and side not in border_edges(game, hex):
                    game.borders[hex] = (*game.borders.get(hex, ()), Border(side, "province", None, "red"))


def border_edges(game: State, hex: Hex) -> list[int]:
    return [border.edge for border in game.borders.get(hex, ()) if border.type == "province"]


def _border_track(game: State) -> list[Leg]:
    return [
        leg
        for hex, borders in game.borders.items()
        for leg in game.laid[hex].legs
        for border in borders
        if border.type == "province" and border.edge in leg.path.edges
    ]


def bases(game: State, operator: Operator) -> list[Stop]:
    """Its stations, but for those on mountain passes."""
    return [city for city in stations.cities_of(game, operator) if city.kind != "pass"]


def _reach_from(game: State, operator: Operator, starts: Iterable[Stop]) -> Reach:
    closed = _border_track(game) if "no_border_crossing" in game.phase.status else ()
    return reach.traced(game, operator, starts=starts, avoid=closed)


def cities_within_borders(game: State, operator: Operator) -> Sequence[Stop]:
    reached = reach.traced(game, operator, starts=bases(game, operator), avoid=_border_track(game))
    return [stop for stop in reached.stops if stop.is_city]


def _has_route(game: State, operator: Operator) -> bool:
    return any(_joins_two_stops(_reach_from(game, operator, [base])) for base in bases(game, operator))


def _has_route_anywhere(game: State, operator: Operator) -> bool:
    return any(_joins_two_stops(reach.traced(game, operator, starts=[base])) for base in bases(game, operator))


def _joins_two_stops(reached: Reach) -> bool:
    return sum(stop.printed.route == "mandatory" for stop in reached.stops) > 1


def _one_for_each_base(game: State, entity: Entity, lays: Sequence[TileLay]) -> Sequence[TileLay]:
    operator, status = as_operator(entity), game.phase.status
    if not control.is_major(game, operator) or "one_tile_per_or" in status:
        return lays[:1]
    return lays[: len(bases(game, operator))][: 2 if "one_tile_per_base_max_2" in status else None]


def _note_old_tile(game: State, work: Work) -> None:
    _BUILT_OVER[game] += (work.old,)


def _suits(laid: LaidTile, tile: Tile) -> bool:
    """A pass is upgraded only to a pass of its own size."""
    old, new = ([city.size or 1 for city in each.cities if city.kind == "pass"] for each in (laid.tile, tile))
    return old == new


def _base_behind(game: State, operator: Operator, among: Sequence[Stop], old: LaidTile) -> Stop | None:
    """The first base that reaches what has been built on a hex: its new track, or failing that a stop."""
    new = game.laid[old.hex]
    reaches = {base: reach.traced(game, operator, starts=[base]) for base in among}
    fresh = new.tile.novelties(old.tile, False)
    by_track = (base for leg in new.legs if leg.number in fresh for base in among if reaches[base].includes(leg))
    by_stop = (base for stop in new.stops for base in among if stop in reaches[base].stops)
    return next(by_track, None) or next(by_stop, None)


def _unused_bases(game: State, operator: Operator) -> list[Stop]:
    unused = bases(game, operator)
    for old in _BUILT_OVER[game]:
        if used := _base_behind(game, operator, unused, old):
            unused.remove(used)
    return unused


def _approaches(game: State, laid: LaidTile, reached: Reach) -> list[Leg | Stop]:
    """The ways by which a reach gets into a hex."""
    hex = laid.hex
    near = (leg for far in game.neighbors[hex] if far for leg in game.laid[far].legs)
    inward = (leg for leg in near if leg.node is None and leg.hex.adjacent[leg.edge] is hex)
    return [*(leg for leg in inward if leg in reached.legs), *(city for city in laid.cities if city in reached.starts)]


def _base_objection(game: State, laid: LaidTile, tile: Tile, operator: Operator, usual: str | None) -> str | None:
    if tile.rotation and tile.name in game.rules.constants["NO_ROTATION_TILES"]:
        return f"tile {tile.name} may not be turned"
    if usual or (unused := _unused_bases(game, operator)) == stations.cities_of(game, operator):
        return usual
    reason = "the tile must connect to a base that has not been used in this turn"
    if not laid.tile.paths:
        return None if tile.exit_mask & reach.traced(game, operator, starts=unused).edges.get(laid.hex, 0) else reason
    if _approaches(game, laid, reach.traced(game, operator, starts=unused)) == _approaches(
        game, laid, reach.of(game, operator)
    ):
        return None
    trial, hexes = game.copy(), [base.hex for base in unused]
    board.replace_tile(trial, laid.hex.with_tile(tile, 0))
    from_bases, gains = reach.traced(trial, operator, starts=bases(trial, operator)), tile.novelties(laid.tile, True)
    if not any(leg.number in gains and from_bases.includes(leg) for leg in trial.laid[laid.hex].legs):
        return reason
    return (
        None if _base_behind(trial, operator, [b for b in bases(trial, operator) if b.hex in hexes], laid) else reason
    )


class BaseTrackStep(TrackStep):
    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        operator = as_operator(layer)
        edges = _reach_from(game, operator, bases(game, operator)).edges
        return {
            hex: edges[hex] for hex in _reach_from(game, operator, _unused_bases(game, operator)).edges if hex in edges
        }

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        return _suits(laid, tile) and super().may_replace(game, layer, laid, tile, special)


def _all_offboards_linked(game: State) -> bool:
    if not _LINKED[game]:
        return False
    areas = _offboard_areas(game.rules.printed)
    return {areas[hex] for hex in _LINKED[game]} == set(areas.values())


@lru_cache(maxsize=8)
def _offboard_areas(printed: State) -> dict[Hex, str]:
    stops = (stop for laid in printed.laid.values() for stop in laid.stops if stop.kind == "offboard")
    return {stop.hex: next(iter(stop.groups), stop.hex.id) for stop in stops}


class OffboardCheckStep(Step):
    """After any track. The site takes its action unasked, and game files record that."""

    task = "check for newly linked offboards"
    is_automatic = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DestinationConnection,) if entity is self.actor(game) and construction.LAYS_USED[game] else ()

    def newly_linked(self, game: State, operator: Operator) -> tuple[Hex, ...]:
        stops = _reach_from(game, operator, bases(game, operator)).stops
        return tuple(stop.hex for stop in stops if stop.kind == "offboard" and stop.hex not in _LINKED[game])

    def list_destination_connection(self, game: State, operator: Operator) -> list[DestinationConnection]:
        return [DestinationConnection(operator, hexes=self.newly_linked(game, operator))]

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        operator = as_operator(action.entity)
        if not action.hexes:
            game.note("{} links no new offboard", operator)
        for hex in dict.fromkeys(action.hexes or ()):
            if hex not in (_offboard_areas(game.rules.printed) if game.trusting else self.newly_linked(game, operator)):
                raise IllegalAction(f"{hex.id} is no offboard that {operator} has just linked")
            _LINKED[game] |= {hex}
            game.note("{} links {} to a city", operator, hex)
        self.finish(game)


def _firenze_is_held(game: State, action: PlaceToken) -> str | None:
    """It is kept for the corporation whose concession lets it choose a city there."""
    hex = action.city.hex
    if hex.id == game.rules.constants["FIRENZE"]:
        for holder in game.reserved.get(hex, ()):
            if holder and holder is not action.entity:
                return f"{hex} is reserved for {holder}"
    return None


class StationTradeStep(Step):
    """It waits whenever a corporation has a token and any money."""

    task = "buy another corporation's station"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        may_buy = entity is self.actor(game) and game.cash[entity] > 0 and stations.unplaced(game, as_operator(entity))
        return (BuyToken, Pass) if may_buy else ()

    def objection(self, game: State, buyer: Operator, city: Stop, slot: int) -> str | None:
        token = game.slots[city][slot] if 0 <= slot < len(game.slots[city]) else None
        if token is None or ownership.player_behind(game, token.owner) is None:
            return f"that slot on {city.hex.id} holds no station that anyone could sell"
        if any(own.hex is city.hex for own in stations.cities_of(game, buyer)):
            return f"{buyer} already has a station on {city.hex.id}"
        return f"that is the last base of {token.owner}" if bases(game, token.owner) == [city] else None

    def list_buy_token(self, game: State, buyer: Operator) -> Iterator[BuyToken]:
        for city in cities_within_borders(game, buyer):
            for slot in range(len(game.slots[city])):
                if not self.objection(game, buyer, city, slot):
                    yield BuyToken(buyer, 1, city, slot, max_price=game.cash[buyer])

    def on_buy_token(self, game: State, action: BuyToken) -> None:
        buyer, city = as_operator(action.entity), action.city
        refuse_if(self.objection(game, buyer, city, action.slot))
        if not game.trusting and city not in cities_within_borders(game, buyer):
            raise IllegalAction(f"{buyer} has no route to {city.hex.id} that crosses no border")
        if action.price < 1:
            raise IllegalAction(f"a station costs at least {money.as_text(game, 1)}")
        old = game.slots[city][action.slot]
        assert old
        money.pay(game, buyer, action.price, old.owner)
        stations.lift(game, old)
        stations.put(game, stations.unplaced(game, buyer)[0], city)
        game.note("{} buys the station of {} on {} for {:$}", buyer, old.owner, city.hex, action.price)
        self.finish(game)
