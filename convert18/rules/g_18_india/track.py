"""A turn's yellow tiles must form one line. The gauge changes at a zone's border, and towns grow to cities."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Literal

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Ability,
    Company,
    CompanyTrackStep,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    Rulebook,
    State,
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
    reach,
    stations,
    tokens,
    upgrades,
)
from convert18.mechanics import moves, special_steps
from convert18.mechanics.moves.track import RemoveBorder
from convert18.rules.g_18_india import cards
from convert18.title.tile import Border

_GAUGE_CHANGE = "gauge_change"
_DISCOUNT = 40  # In all, on the terrain of one turn.
_LINE = TurnVar[tuple[Hex, ...]](())  # Where this turn's yellow tiles lie.
_DISCOUNTER = TurnVar[Entity | None](None)
_DISCOUNT_LEFT = TurnVar(0)


def one_line_a_turn(book: Rulebook) -> None:
    moves.use(book, RemoveBorder)
    book.use_steps(Track=LineTrackStep, SpecialTrack=ExtraTileStep, SpecialChoose=special_steps.SpecialChooseStep)
    book.keep_standard("Token")
    book.replace(upgrades.named_upgrades, _green_upgrades)
    book.adjust(upgrades.rotation_objection, _rotation_objection)
    book.after(construction.after_lay, _change_gauge)
    book.replace(special_steps.ability_choices, lambda game, ability: list(ability.extras["choices"]))
    book.after(special_steps.make_choice, _begin_discount)
    book.adjust(construction.total_cost, lambda game, work, cost: max(cost - _DISCOUNT_LEFT[game], 0))
    book.before(board.lay, _use_discount)
    book.adjust(tokens.beneficiary, lambda game, company, owner: owner or game.operator)
    book.replace(tokens.waits_for_station, _waits_for_free_station)
    book.before(companies.close, _refund_private)


def small_cities(game: State) -> Sequence[str]:
    """The green cities with one slot, which only towns become."""
    names: Sequence[str] = game.rules.constants["G18India::Step::HomeTrack#potential_tiles"][0]
    return names


def _green_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    if laid.tile.color != "yellow" or len(laid.stops) != 1:
        return None
    return _upgrades_of(laid.tile, tuple(game.rules.tiles.values()), tuple(small_cities(game)))


@lru_cache(maxsize=256)
def _upgrades_of(old: Tile, tiles: tuple[Tile, ...], small: tuple[str, ...]) -> tuple[str, ...]:
    def follows(tile: Tile) -> bool:
        if tile.name in small:
            return bool(old.towns) and any(not old.exit_mask & ~turned.exit_mask for turned in tile.rotations)
        return tile.color == "green" and tile.label == old.label and old.stops_match(tile) and old.could_become(tile)

    return tuple(tile.name for tile in tiles if follows(tile))


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    if not (laid.tile.towns and tile.cities):
        is_stranded = tile.label == "FERRY" and tile.rotation == 1 and (tile.exits[0] - tile.exits[1]) % 3
        return "the ferry may not run that way" if is_stranded else usual
    if laid.tile.exit_mask & ~tile.exit_mask:
        return "it must keep the track of the old tile"
    return None if all(game.neighbors[laid.hex][edge] for edge in tile.exits) else "its track would run off the map"


def _change_gauge(game: State, work: Work) -> None:
    """The site puts no marker on the track of the GIPR's home, though the border there still counts as one."""
    hex = work.old.hex
    if work.old.tile.color == "white" and work.tile.color == "green":
        return
    for border in game.rules.printed.borders.get(hex, ()):
        edge, beyond = border.edge, game.neighbors[hex][border.edge]
        if border.type == "province" and edge in work.tile.exits and edge not in work.old.tile.exits:
            if beyond and (edge + 3) % 6 in game.laid[beyond].tile.exits:
                board.remove_border(game, hex, edge)
                if "no_gauge_change" not in game.phase.status:
                    game.note("The gauge changes between {} and {}", hex, beyond)
                    for near, side in ((hex, edge), (beyond, (edge + 3) % 6)):
                        game.borders[near] = (*game.borders.get(near, ()), Border(side, _GAUGE_CHANGE, None, "red"))


def _begin_discount(game: State, ability: Ability, choice: str) -> None:
    _DISCOUNTER[game], _DISCOUNT_LEFT[game] = ability.holder, _DISCOUNT


def _use_discount(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    if _DISCOUNT_LEFT[game]:
        cost = game.laid[hex].tile.cost + sum(each.cost or 0 for each in construction.borders_crossed(game, hex, tile))
        _DISCOUNT_LEFT[game] = max(_DISCOUNT_LEFT[game] - cost, 0)


def _waits_for_free_station(game: State, operator: Operator, usual: bool) -> bool:
    return usual or bool(abilities.usable(game, operator, "token"))


def _refund_private(game: State, company: Company) -> None:
    """A private company closes only when its power is used, and its owner then gets its price back."""
    if cards.is_private(game, company) and (owner := game.owner[company]):
        money.pay(game, BANK, game.terms[company].value, owner)
        game.note("{} gets {:$} back for {}", owner, game.terms[company].value, company)


def _empty_beyond(game: State, hex: Hex, edges: Iterable[int]) -> list[Hex]:
    return [far for edge in edges if (far := game.neighbors[hex][edge]) and game.laid[far].tile.color == "white"]


def _ends_of_line(game: State, operator: Operator) -> Collection[Hex]:
    """The empty hexes that a train could come to from a station, over all this turn's tiles in their order."""
    line = _LINE[game]
    exits = game.laid[line[-1]].tile.exits
    if 1 < len(exits) < 6 and 0 < len(ends := _empty_beyond(game, line[-1], exits)) <= 2:
        return ends
    possible = set(_ends_by_trails(game, operator, "any way"))
    found = set(_ends_by_trails(game, operator, "one trail"))
    every_trail = _ends_by_trails(game, operator, "every trail")
    while found != possible and (end := next(every_trail, None)):
        found.add(end)
    return found


def _ends_by_trails(
    game: State, operator: Operator, search: Literal["any way", "one trail", "every trail"]
) -> Iterator[Hex]:
    """Going any way, even over track twice, finds too many. One trail to each piece of track may find too few."""
    line, seen = _LINE[game], set()
    trails = deque((leg, city.bit, 0) for city in stations.cities_of(game, operator) for leg in city.legs)
    while trails:
        leg, used, passed = trails.pop() if search == "every trail" else trails.popleft()
        passed += leg.hex in line[passed : passed + 1]
        if leg.hex in line[passed:] or (leg, passed) in seen:
            continue
        if search != "every trail":
            seen.add((leg, passed))
        if passed == len(line) and leg.node is None:
            yield from _empty_beyond(game, leg.hex, [leg.edge])
        if leg.node is None or not used & leg.node.bit:
            used = 0 if search == "any way" else used | leg.mask | (leg.node.bit if leg.node else 0)
            trails += [
                (after, used, passed) for after in reach.legs_after(game, leg, operator) if not used & after.mask
            ]


class ExtraTileStep(CompanyTrackStep):
    """One private company lays a yellow tile, and another an upgrade, anywhere in reach."""

    @override
    def list_lay_tile(self, game: State, company: Entity) -> Iterator[LayTile]:
        """Trying each lay, as is usual, would be slow with a whole network to choose from."""
        payer, upgrades_only = as_operator(game.operator), not self.lay_abilities(game, company)[0].lay_count
        for hex, edges in reach.of(game, payer).edges.items():
            laid = game.laid[hex]
            if (laid.tile.color != "white") == upgrades_only:
                for tile in chain.from_iterable(self.placements(game, company, laid, edges)):
                    if construction.total_cost(game, Work(company, payer, laid, tile)) <= game.cash[payer]:
                        yield LayTile(company, hex, tile, game.supply[tile.name][0])

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        return laying.layable_tiles(game, layer, laid)


class LineTrackStep(TrackStep):
    """In the last phase a corporation may remove a change of gauge in place of all its track."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        usual = tuple(super().offers(game, entity))
        may_remove = usual and "gauge_change_removal" in game.phase.status and not construction.LAYS_USED[game]
        return (*usual, RemoveBorder) if may_remove else usual

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        edges = super().open_edges(game, layer)
        if _LINE[game]:
            ends = _ends_of_line(game, as_operator(layer))
            return {hex: mask for hex, mask in edges.items() if hex in ends}
        return edges

    @override
    def edges_at(self, game: State, layer: Entity, hex: Hex, tile: Tile) -> int:
        edges = super().edges_at(game, layer, hex, tile)
        return reach.ALL_EDGES if edges and game.laid[hex].tile.towns and tile.cities else edges

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        hex = action.hex
        self.use_ordinary_lay(game, action, action.entity)
        if action.tile.color == "yellow":
            _LINE[game] += (hex,)
        if stations.PENDING[game]:  # Those who choose their cities anew may take either.
            holders = [each for city in game.laid[hex].cities for each in game.reserved.pop(city, ()) if each]
            game.reserved[hex] = (*holders, *game.reserved.get(hex, ()))
        if self.is_spent(game, as_operator(action.entity)):
            self.finish(game)

    def list_remove_border(self, game: State, operator: Operator) -> list[RemoveBorder]:
        reached = reach.of(game, operator).edges
        return [
            RemoveBorder(operator, hex, border.edge)
            for hex in reached
            for border in game.borders.get(hex, ())
            if border.type == _GAUGE_CHANGE and hex.adjacent[border.edge] in reached
        ]

    def on_remove_border(self, game: State, action: RemoveBorder) -> None:
        operator = as_operator(action.entity)
        if action not in self.list_remove_border(game, operator):
            raise IllegalAction(f"{operator} reaches no change of gauge on that edge of {action.hex.id}")
        board.remove_border(game, action.hex, action.edge)
        game.note(
            "{} removes the change of gauge between {} and {}", operator, action.hex, action.hex.adjacent[action.edge]
        )
        self.finish(game)

    @override
    def finish(self, game: State) -> None:
        if isinstance(company := _DISCOUNTER[game], Company):
            companies.close(game, company)
        super().finish(game)
