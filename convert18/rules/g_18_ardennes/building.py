"""Track, stations, and collecting forts."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    Entity,
    Hex,
    LaidTile,
    Offers,
    Operator,
    Pass,
    RemoveToken,
    Rulebook,
    State,
    Step,
    Tile,
    TokenStep,
    Work,
    as_operator,
    construction,
    markers,
    opening,
    override,
    reach,
    stations,
    tokens,
    upgrades,
)
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.minors import read_lays
from convert18.mechanics.stubs import stubs_must_be_joined
from convert18.rules.g_18_ardennes import sites


def track_and_stations(book: Rulebook) -> None:
    minor_lays, major_lays = (read_lays(book.setup.constants[f"{size}_TILE_LAYS"]) for size in ("MINOR", "MAJOR"))
    book.keep_standard("Track")
    book.use_steps(Token=StationStep, CollectForts=FortStep)
    book.after(opening.set_up, sites.set_out)
    book.replace(
        construction.tile_lays, lambda game, entity: minor_lays if is_minor(game, as_operator(entity)) else major_lays
    )
    book.adjust(upgrades.phase_allows, _minors_stop_at_green)
    book.adjust(upgrades.named_upgrades, _ruhr_upgrades)
    book.adjust(upgrades.rotation_objection, _rotation_objection)
    stubs_must_be_joined(book)
    book.after(construction.after_lay, _settle_tokens)
    book.replace(tokens.has_free_city, lambda game, operator: True)  # The site waits without looking.


def _minors_stop_at_green(game: State, tile: Tile, hex: Hex, layer: Entity, usual: bool) -> bool:
    colors = game.rules.constants["G18Ardennes::Step::Track::MINOR_TILE_COLORS"]
    return usual and (tile.color in colors or not is_minor(game, as_operator(layer)))


def _is_early_ruhr(laid: LaidTile) -> bool:
    """It alone has both a city and a town, and its green tile drops the town."""
    return bool(laid.tile.cities and laid.tile.towns)


def _ruhr_upgrades(game: State, laid: LaidTile, usual: tuple[str, ...] | None) -> tuple[str, ...] | None:
    if not _is_early_ruhr(laid):
        return usual
    return tuple(
        name for name, tile in game.rules.tiles.items() if (tile.label, tile.color) == (laid.tile.label, "green")
    )


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    if _is_early_ruhr(laid):
        return "it lies only as it is printed" if tile.rotation else None
    if usual is None and tile.color == "green" and tile.cities:
        ports = game.rules.constants["FERRY_PORTS"]
        for edge, beyond in enumerate(laid.hex.adjacent):
            if beyond and laid.hex.id in ports.get(beyond.id, ()) and edge not in tile.exits:
                return "it must join each ferry that sails from there"
    return usual


def _settle_tokens(game: State, work: Work) -> None:
    """Where two cities become one, a corporation keeps one station. A new slot goes to a waiting mine or port."""
    hex = work.old.hex
    cities = game.laid[hex].cities
    if len(cities) == 1 < len(work.old.cities):
        present = stations.tokens_in(game, cities[0])
        for place, token in enumerate(present):
            if any(earlier.owner is token.owner for earlier in present[:place]):
                stations.lift(game, token)
                game.note("{} takes back its second station on {}", token.owner, hex)
    sites.fill_slot(game, hex)


class StationStep(TokenStep):
    """A station may also take the place of a mine or port token, which game files record as removing that."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        usual = tuple(super().offers(game, entity))
        return (*usual, RemoveToken) if usual else ()

    def list_remove_token(self, game: State, operator: Operator) -> Iterator[RemoveToken]:
        for city in tokens.token_reach(game, operator):
            slots = [slot for slot, token in enumerate(game.slots[city]) if sites.is_site(token)]
            yield from self.workable(game, (RemoveToken(operator, city, slot) for slot in slots))

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        operator, city = as_operator(action.entity), action.city
        token = dict(enumerate(game.slots[city])).get(action.slot)
        if token is None or not sites.is_site(token):
            raise IllegalAction(f"slot {action.slot} on {city.hex.id} holds no mine or port token")
        if not game.trusting and not self.is_connected(game, operator, city):
            raise IllegalAction(f"{operator} has no route to that city on {city.hex.id}")
        stations.lift(game, token)
        self.place(game, operator, city, stations.next_token(game, operator))
        sites.claim(game, operator, city.hex)
        self.finish(game)


def _forts_with_track(game: State) -> dict[str, Hex]:
    places = ((fort, game.rules.hexes[name]) for fort, name in game.rules.constants["FORT_HEXES"].items())
    return {fort: hex for fort, hex in places if markers.is_marked(game, hex, fort) and game.laid[hex].tile.paths}


class FortStep(Step):
    """An operator may collect the forts that it reaches. The site waits while any fort has track."""

    task = "collect forts"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity is self.actor(game) and _forts_with_track(game) else ()

    def list_choose(self, game: State, operator: Operator) -> list[Choose]:
        reached = reach.of(game, operator).hexes
        return [Choose(operator, fort) for fort, hex in _forts_with_track(game).items() if hex in reached]

    def on_choose(self, game: State, action: Choose) -> None:
        operator, fort = as_operator(action.entity), str(action.choice)
        hex = _forts_with_track(game).get(fort)
        if hex is None or not (game.trusting or hex in reach.of(game, operator).hexes):
            raise IllegalAction(f"{operator} has no route to a fort {fort}")
        markers.unmark(game, hex, fort)
        markers.mark(game, operator, fort)
        game.note("{} collects a fort on {}", operator, hex)
