"""Two tiles in a turn, one from each base; and the rift, which only the bridge company can cross."""

from collections.abc import Mapping, Sequence

from convert18.kit import (
    BANK,
    Company,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    Rulebook,
    State,
    Step,
    Tile,
    TrackStep,
    TurnVar,
    Work,
    abilities,
    as_operator,
    board,
    companies,
    construction,
    laying,
    money,
    override,
    refuse_if,
    upgrades,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.track import UseGraph
from convert18.rules.g_21_moon import bases

_OPEN_BASES = TurnVar[tuple[str, ...]](bases.BOTH)  # From which the next tile may be laid.
_UNRECORDED = TurnVar[str | None](None)  # From where the first tile was laid, until the game file has it.

_BRIDGE, _TERMINAL = "SBC", "T"


def add_to(book: Rulebook) -> None:
    moves.use(book, UseGraph)
    book.use_steps(Track=FromEachBaseStep)
    book.round("operating").insert_before(TrackStep, RecordBaseStep())
    book.replace(upgrades.named_upgrades, _named_upgrades)
    book.adjust(upgrades.phase_allows, _terminal_in_any_phase)
    book.adjust(laying.hex_objection, _terminal_objection)
    book.replace(upgrades.restriction_objection, _use_objection)
    book.adjust(construction.terrain_cost, _tunnel_price)
    book.after(construction.after_lay, _bridge_the_rift)


class FromEachBaseStep(TrackStep):
    """A first tile that serves both bases leaves both open."""

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        return bases.reach_from(game, as_operator(layer), *_OPEN_BASES[game]).edges

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        operator, old = as_operator(action.entity), game.laid[action.hex].tile
        super().on_lay_tile(game, action)
        if construction.LAYS_USED[game] == 1:
            served = [base for base in bases.BOTH if _serves(game, operator, [base], old, game.laid[action.hex])]
            _UNRECORDED[game] = served[0] if len(served) == 1 else "BOTH"
            _OPEN_BASES[game] = (bases.other(served[0]),) if len(served) == 1 else bases.BOTH


class RecordBaseStep(Step):
    """Game files note which base the first tile served."""

    task = "note which base its tile serves"
    is_automatic = True

    @override
    def is_active(self, game: State) -> bool:
        return _UNRECORDED[game] is not None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (UseGraph,) if entity is self.actor(game) else ()

    def list_use_graph(self, game: State, operator: Entity) -> list[UseGraph]:
        return [UseGraph(operator, _UNRECORDED[game] or "")]

    def on_use_graph(self, game: State, action: UseGraph) -> None:
        served = _UNRECORDED[game]
        refuse_if(None if game.trusting or action.graph_id == served else f"the tile serves {served}")
        game.note("The first tile of {} serves {}", action.entity, bases.NAMES.get(served or "", "both bases"))
        _UNRECORDED[game] = None


def _serves(game: State, operator: Operator, some_bases: Sequence[str], old: Tile, new: LaidTile) -> bool:
    """Whether a tile that has been laid gives those bases a city, or track that is new."""
    reached, fresh = bases.reach_from(game, operator, *some_bases).legs, new.tile.novelties(old, False)
    return any(leg in reached and (new.cities or leg.number in fresh) for leg in new.legs)


def _use_objection(game: State, laid: LaidTile, tile: Tile, operator: Operator) -> str | None:
    over_rift = [border.edge for border in game.borders.get(laid.hex, ()) if border.edge in tile.exits]
    if over_rift and not _bridge_company(game, operator):
        return "only the owner of the bridge company may build into the rift"
    if sum(_is_met(game, laid.hex, edge) for edge in over_rift) > 1:
        return "the rift may be bridged only once"
    if laid.tile.paths and not tile.cities:
        trial, new = game.copy(), laid.hex.with_tile(tile, 0)
        board.replace_tile(trial, new)
        if not _serves(trial, operator, _OPEN_BASES[game], laid.tile, new):
            return f"{operator} must be able to use the new track from a base that has not yet built"
    return None


def _named_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    """The empty hexes have the colours of the moon, and not white."""
    constants, old = game.rules.constants, laid.tile
    if not laid.preprinted or old.paths:
        restricted = constants["X_RESTRICTED_UPGRADES"].get(old.name)
        return restricted and tuple(restricted)
    if laid.hex.id == constants["T_HEX"]:
        return (constants["T_TILE"],)
    yellow = [tile for tile in game.rules.tiles.values() if tile.color == "yellow"]
    return tuple([tile.name for tile in yellow if tile.label == old.label and old.stops_match(tile)])


def _terminal_in_any_phase(game: State, tile: Tile, hex: Hex, layer: Entity, allowed: bool) -> bool:
    return allowed or tile.name == game.rules.constants["T_TILE"]


def _terminal_objection(game: State, layer: Entity, hex: Hex, usual: str | None) -> str | None:
    if hex.id == game.rules.constants["T_HEX"] and not isinstance(layer, Company):
        if any(company.id == _TERMINAL and company not in game.closed for company in game.companies):
            return f"{hex.id} is kept for the terminal company"
    return usual


def _tunnel_price(game: State, work: Work, usual: int) -> int:
    """The tunnel company's discount is what a mountain then costs."""
    for ability in abilities.available_to(game, work.layer):
        if ability.kind == "tile_discount" and work.old.tile.terrain == (ability.terrain,):
            if game.owner[ability.holder] is work.layer:
                return int(ability.discount)
    return usual


def _bridge_company(game: State, operator: Entity) -> Company | None:
    return next((company for company in game.privates[operator] if company.id == _BRIDGE), None)


def _is_met(game: State, hex: Hex, edge: int) -> bool:
    beyond = game.neighbors[hex][edge]
    return beyond is not None and (edge + 3) % 6 in game.laid[beyond].tile.exits


def _bridge_the_rift(game: State, work: Work) -> None:
    hex, bonus = work.old.hex, game.rules.constants["RIFT_BONUS"]
    for border in game.borders.get(hex, ()):
        if border.edge in work.tile.exits and _is_met(game, hex, border.edge):
            company = _bridge_company(game, work.layer)
            refuse_if(None if company else "only the owner of the bridge company may cross the rift")
            assert company
            money.pay(game, BANK, bonus, work.layer)
            game.note("{} earns {:$} for bridging the rift", work.layer, bonus)
            companies.close(game, company)
            board.remove_border(game, hex, border.edge)
