"""Two lays in a turn, each joined over one gauge. Metre gauge is cheaper, and a railway's home hexes are its own."""

from collections.abc import Mapping, Sequence

from convert18.kit import (
    Entity,
    Hex,
    LaidTile,
    Minor,
    Operator,
    Purpose,
    Rulebook,
    State,
    Tile,
    TileLay,
    TrackStep,
    TurnVar,
    Work,
    as_operator,
    board,
    construction,
    events,
    laying,
    lookahead,
    money,
    override,
    reach,
    rule,
    turns,
    upgrades,
)
from convert18.mechanics import gauges, stubs
from convert18.rules.families.g_1858 import railways

_LAID_METRE_GAUGE = TurnVar(False)  # Whether a tile of this turn has added only metre gauge.

_METRE_GAUGE_DISCOUNT = 10  # Off the fee for a second tile.


def add_to(book: Rulebook) -> None:
    railway_lays = [TileLay(**lay) for lay in book.setup.constants["MINOR_TILE_LAYS"]]
    book.adjust(
        construction.tile_lays, lambda game, entity, usual: railway_lays if isinstance(entity, Minor) else usual
    )
    stubs.stubs_must_be_joined(book)
    book.replace(upgrades.blocker, _railway_in_the_way)
    book.replace(upgrades.restriction_objection, _of_no_use)
    book.adjust(laying.layable_tiles, _tiles_of_this_phase)
    book.adjust(laying.lay_fee, _fee)
    book.adjust(construction.terrain_cost, _terrain_cost)
    book.after(construction.after_lay, _after_lay)
    book.adjust(money.funds, _with_owners_cash)
    book.replace(money.raise_cash, _take_from_owner)


@rule
def special_tiles(game: State, layer: Entity, laid: LaidTile) -> Sequence[Tile]:
    """The tiles that may replace a laid one although they are no upgrade of it."""
    return ()


def _tiles_of_this_phase(game: State, layer: Entity, laid: LaidTile, usual: Sequence[Tile]) -> Sequence[Tile]:
    special = (tile for tile in special_tiles(game, layer, laid) if tile not in usual and game.supply[tile.name])
    found = [*usual, *(tile for tile in special if upgrades.phase_allows(game, tile, laid.hex, layer))]
    if "broad_gauge" in game.phase.status:
        return [tile for tile in found if all(path.track != "narrow" for path in tile.paths)]
    return found


def _railway_in_the_way(game: State, hex: Hex, layer: Entity) -> Entity | None:
    """Where two railways hold a hex, either may build, or a corporation that has taken either over."""
    if game.laid[hex].tile.color != "white":
        return None
    holders = [
        company
        for minor in game.rules.minors.values()
        for ability in game.abilities[minor]
        if ability.kind == "blocks_hexes" and hex.id in ability.hexes
        if (company := railways.company_of(game, minor)) not in game.closed
    ]
    is_own = any(layer in (railways.minor_of(game, company), game.owner[company]) for company in holders)
    return None if is_own else next(iter(holders), None)


def _of_no_use(game: State, laid: LaidTile, tile: Tile, operator: Operator) -> str | None:
    if not laid.tile.stops_keep_exits_on(tile):
        return "each city and town must keep its exits"
    if _lacks_a_slot(game, laid, tile):
        return "the tile needs a slot for each station, and one for each railway that holds a city there"
    if isinstance(operator, Minor):
        is_of_use = _railway_would_reach(game, operator, laid, tile)
    else:
        novelties = tile.novelties(laid.tile, True)
        is_of_use = any(
            lookahead.would_reach(game, operator, laid, tile, novelties, unused) for unused in gauges.OTHER_GAUGE
        )
    return None if is_of_use else f"{operator} needs a route of one gauge to the new track, or to an improved stop"


def _with_tile(game: State, laid: LaidTile, tile: Tile) -> State:
    trial = game.copy()
    board.replace_tile(trial, laid.hex.with_tile(tile, 0))
    return trial


def _lacks_a_slot(game: State, laid: LaidTile, tile: Tile) -> bool:
    if not any(any(game.slots[city]) and any(game.reserved.get(city, ())) for city in laid.cities):
        return False
    trial = _with_tile(game, laid, tile)
    return any(len(trial.slots[city]) > city.printed.slots for city in trial.laid[laid.hex].cities)


def _railway_would_reach(game: State, minor: Minor, laid: LaidTile, tile: Tile) -> bool:
    trial = _with_tile(game, laid, tile)
    return any(laid.hex in network.hexes for network in railways.networks(trial, minor))


def _fee(game: State, payer: Entity, laid: LaidTile, tile: Tile, usual: int) -> int:
    if usual and (_LAID_METRE_GAUGE[game] or gauges.adds_only_narrow(laid.tile, tile)):
        return usual - _METRE_GAUGE_DISCOUNT
    return usual


def _terrain_cost(game: State, work: Work, usual: int) -> int:
    if not usual or (isinstance(work.layer, Minor) and work.old.hex in railways.home_hexes(game, work.layer)):
        return 0
    return usual - usual // 2 if gauges.adds_only_narrow(work.old.tile, work.tile) else usual


def _after_lay(game: State, work: Work) -> None:
    _LAID_METRE_GAUGE[game] |= gauges.adds_only_narrow(work.old.tile, work.tile)
    if work.old.tile.color != "white":
        railways.settle_shared_slots(game, work.old.hex)


def _with_owners_cash(game: State, entity: Entity, purpose: Purpose, usual: int) -> int:
    owner = game.owner[entity]
    return usual + game.cash[owner] if owner and purpose == "track" else usual


def _take_from_owner(game: State, entity: Entity, amount: int, purpose: Purpose) -> None:
    owner, lacking = game.owner[entity], amount - game.cash[entity]
    if owner and purpose == "track" and lacking > 0:
        money.pay(game, owner, lacking, entity)
        game.tell(events.PresidentContributed(owner, as_operator(entity), lacking))


class TwoGaugeTrackStep(TrackStep):
    """It waits while a lay is left. It is the whole of a railway's turn."""

    @override
    def has_lay_left(self, game: State, operator: Operator) -> bool:
        return construction.next_lay(game, operator) is not None

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        operator = as_operator(layer)
        found = dict.fromkeys(railways.home_hexes(game, operator), reach.ALL_EDGES)
        for network in railways.networks(game, operator):
            for hex, edges in network.edges.items():
                found[hex] = found.get(hex, 0) | edges
        if isinstance(layer, Minor):
            return {hex: edges for hex, edges in found.items() if game.laid[hex].tile.color == "white"}
        return found

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        return super().may_replace(game, layer, laid, tile, special) or tile in special_tiles(game, layer, laid)

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        if isinstance(self.actor(game), Minor):
            turns.end_turn(game)
