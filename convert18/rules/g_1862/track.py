"""Track and stations: towns added to a tile, homes that are not reserved, and the rail link to London."""

from collections.abc import Iterable, Mapping, Sequence

from convert18.kit import (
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
    Stop,
    Tile,
    TrackStep,
    TurnVar,
    as_operator,
    board,
    construction,
    faults,
    markers,
    override,
    ownership,
    reach,
    refuse_if,
    standard,
    stations,
    tokens,
    turns,
    upgrades,
)
from convert18.rules.g_1862 import charters, stale_reach

_HOME_IS_FULL = TurnVar(False)  # So the operator must upgrade it.
_SET_ASIDE = GameVar[tuple[tuple[str, int] | None, ...]](())  # The plain tiles under towns; None where none was left.

_OWN_LABELS = {"IPSWITCH_HEX": "I", "HARWICH_HEX": "H"}  # Each has a brown tile of its own, besides the usual ones.


def add_to(book: Rulebook) -> None:
    book.use_steps(Track=BuildingStep, HomeUpgrade=HomeUpgradeStep)
    book.replace(construction.is_upgrade, lambda game, laid, tile: tile.color != "yellow" or tile.label == "N")
    book.replace(upgrades.named_upgrades, _named_upgrades)
    book.replace(upgrades.restriction_objection, _restriction_objection)
    book.after(board.exchange_with_supply, _set_plain_tile_aside)
    book.forbid(Pass, _home_needs_track)

    book.keep_standard("Token")
    book.replace(stations.place_home_token, _place_home_token)
    book.adjust(tokens.token_reach, _with_london)
    book.replace(tokens.waits_for_station, _waits_for_link)
    book.forbid(PlaceToken, _link_objection)


def _named_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    for place, label in _OWN_LABELS.items():
        if laid.hex.id == game.rules.constants[place] and laid.tile.color == "green":
            brown = (tile for tile in game.rules.tiles.values() if tile.color == "brown")
            return tuple(tile.name for tile in brown if tile.label in (label, laid.tile.label))
    return None


def _plain_name(tile: Tile) -> str:
    """A tile with towns on it is named after the plain one."""
    return tile.name.partition("_")[0]


def _adds_town(old: Tile, new: Tile) -> bool:
    return 0 < len(old.towns) == len(new.towns) - 1 and _plain_name(old) == _plain_name(new)


def _restriction_objection(game: State, laid: LaidTile, tile: Tile, operator: Operator) -> str | None:
    if _HOME_IS_FULL[game] or _adds_town(laid.tile, tile):
        return None
    return standard(upgrades.restriction_objection)(game, laid, tile, operator)


def _set_plain_tile_aside(game: State, tile: Tile, copy: int, old: LaidTile) -> None:
    """Each tile with towns uses up a plain one. The site lets it be laid with none left, and trips on that later."""
    if tile.cities or tile.color in (old.tile.color, "yellow"):
        return
    name, aside = _plain_name(tile), list(_SET_ASIDE[game])
    aside.append((name, game.supply[name][0]) if game.supply[name] else None)
    game.supply[name] = game.supply[name][1:]
    if old.tile.color != "yellow":
        freed = next((each for each in aside if each is None or each[0] == _plain_name(old.tile)), None)
        if freed:
            aside.remove(freed)
            game.supply[freed[0]] += (freed[1],)
        else:
            faults.SITE_FAULT[game] = f"it cannot upgrade {old.hex.id}, once more tiles are laid than there are"
    _SET_ASIDE[game] = tuple(aside)


class BuildingStep(TrackStep):
    """In place of an upgrade, a town may be added to any tile that has one, connected or not."""

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        with_towns = (hex for hex, laid in game.laid.items() if "_" in laid.tile.name)
        return {**dict.fromkeys(with_towns, 0), **super().open_edges(game, layer)}

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        return _adds_town(laid.tile, tile) or super().may_replace(game, layer, laid, tile, special)

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        usual = super().candidate_tiles(game, layer, laid)
        if "_" not in laid.tile.name:
            return usual
        return [
            *usual,
            *(each for each in game.rules.tiles.values() if _adds_town(laid.tile, each) and game.supply[each.name]),
        ]

    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        old = laid.tile
        if not _adds_town(old, tile):
            return super().rotation_objection(game, layer, laid, tile, open_edges)
        is_kept = old.exit_mask == tile.exit_mask and set(old.stop_exits) < set(tile.stop_exits)
        return None if is_kept else "it must keep the exits and towns of the old tile"


def _home_needs_track(game: State, action: Pass) -> str | None:
    if isinstance(turns.waiting_step(game), BuildingStep):
        home = charters.home_of(game, as_operator(action.entity))
        if game.laid[home].preprinted:
            return f"{action.entity} must lay a tile on {home}"
    return None


def _place_home_token(game: State, operator: Operator) -> None:
    """A full home is upgraded first or, if it cannot be, its last station makes way."""
    if game.tokens[operator][0] in game.placed or ownership.in_receivership(game, operator):
        return
    city = charters.home_city(game, operator)
    if not stations.open_slots(game, city) and charters.could_grow(game, city.hex):
        _HOME_IS_FULL[game] = True
        if any(game.round.step(HomeUpgradeStep).list_lay_tile(game, operator)):
            return
        _HOME_IS_FULL[game] = False
        faults.SITE_FAULT[game] = f"it waits for {operator} to upgrade {city.hex.id}, and no tile fits"
    if not stations.open_slots(game, city) and (last := game.slots[city][-1]):
        game.note("The station of {} on {} makes way", last.owner, city.hex)
        charters.evict(game, last)
    _settle_in(game, operator)


def _settle_in(game: State, operator: Operator) -> None:
    city = charters.home_city(game, operator)
    refuse_if(stations.token_objection(game, city, operator))
    stations.place(game, game.tokens[operator][0], city)
    markers.unmark(game, city.hex, operator.id)
    stale_reach.refresh(game)


class HomeUpgradeStep(TrackStep):
    task = "upgrade its home"
    window = None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile,) if _HOME_IS_FULL[game] and entity is self.actor(game) else ()

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        return {charters.home_of(game, as_operator(layer)): reach.ALL_EDGES}

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        self.use_ordinary_lay(game, action, action.entity)
        _settle_in(game, as_operator(action.entity))
        _HOME_IS_FULL[game] = False


def is_london(stop: Stop) -> bool:
    return "London" in stop.groups


def is_link(game: State, city: Stop) -> bool:
    """Whether a city only holds the tokens that stand for rail links to London."""
    return city.hex.id in game.rules.constants["LONDON_TOKEN_HEXES"]


def has_link(game: State, operator: Operator) -> bool:
    return any(is_link(game, city) for city in stations.cities_of(game, operator))


def _may_link(game: State, operator: Operator) -> bool:
    if construction.LAYS_USED[game] or has_link(game, operator):
        return False
    return any(is_london(stop) for stop in reach.of(game, operator).stops)


def _with_london(game: State, operator: Operator, usual: Sequence[Stop]) -> Sequence[Stop]:
    return [*usual, *(city for city in game.slots if is_link(game, city))] if _may_link(game, operator) else usual


def _waits_for_link(game: State, operator: Operator, usual: bool) -> bool:
    """The site waits even if London has no slot left."""
    return usual or (bool(stations.unplaced(game, operator)) and _may_link(game, operator))


def _link_objection(game: State, action: PlaceToken) -> str | None:
    if not is_link(game, action.city):
        return None
    if construction.LAYS_USED[game]:
        return "a link to London takes the place of the turn's track"
    return f"{action.entity} has its link to London" if has_link(game, as_operator(action.entity)) else None
