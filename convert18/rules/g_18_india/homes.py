"""The GIPR makes its home in any open city, or turns a town into one. Delhi and Kolkata are each home to two."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from convert18.kit import (
    Corporation,
    Entity,
    Hex,
    HomeTokenStep,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Tile,
    TrackLaying,
    Work,
    as_operator,
    construction,
    faults,
    override,
    reach,
    stations,
)
from convert18.rules.g_18_india import cards, track


def chosen_and_shared(book: Rulebook) -> None:
    book.use_steps(HomeTrack=HomeStep)
    book.replace(stations.home_choices, _open_cities_and_towns)


def _towns(game: State) -> list[Hex]:
    (too_small,) = game.rules.constants["G18India::Game#town_to_green_city_hexes"]
    return [
        hex
        for hex, laid in game.laid.items()
        if len(laid.tile.towns) == 1 and laid.tile.color in ("white", "yellow") and hex.id not in too_small
    ]


def _open_cities_and_towns(game: State, operator: Operator) -> Sequence[Hex]:
    return [*dict.fromkeys(city.hex for city in game.slots if stations.open_slots(game, city)), *_towns(game)]


class HomeStep(HomeTokenStep, TrackLaying):
    task = "choose a city"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        token = stations.PENDING[game][0].token
        is_founding = entity is cards.gipr(game) and len(stations.PENDING[game][0].hexes) > 1 and token.owner is entity
        return (PlaceToken, LayTile) if is_founding else (PlaceToken,)

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        return dict.fromkeys(_towns(game), reach.ALL_EDGES)

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        return [game.rules.tiles[name] for name in track.small_cities(game) if game.supply.get(name)]

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        return laid.hex in _towns(game) and tile.name in track.small_cities(game)

    def list_lay_tile(self, game: State, operator: Entity) -> Iterator[LayTile]:
        for lay in self.lays_on(game, operator, self.open_edges(game, operator)):
            if (
                construction.total_cost(game, Work(operator, operator, game.laid[lay.hex], lay.tile))
                <= game.cash[operator]
            ):
                yield lay

    def on_lay_tile(self, game: State, action: LayTile) -> None:
        self.lay(game, action, action.entity)
        super().on_place_token(game, PlaceToken(action.entity, game.laid[action.hex].cities[0]))

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        """If one of the two at home chooses a city of the yellow tile, it gets that, and its neighbour the other."""
        chooser, city, token = action.entity, action.city, stations.PENDING[game][0].token
        super().on_place_token(game, action)
        at_home = [each for each in game.rules.corporations.values() if city.hex.id in game.charter[each].homes]
        if chooser not in at_home or len(city.laid.cities) < 2 or city.laid.tile.color != "yellow":
            return
        operator = as_operator(chooser)
        if token.owner is not operator and any(game.charter[operator].home_cities):
            stations.substitute(game, token, stations.unplaced(game, operator)[0])
        stations.PENDING[game] = stations.PENDING[game][1:]
        for neighbour in at_home:
            if neighbour is not operator and neighbour in game.floated:
                self.seat(game, neighbour, city.laid)

    def seat(self, game: State, neighbour: Corporation, laid: LaidTile) -> None:
        free = [city for city in laid.cities if not stations.tokens_in(game, city)]
        token = stations.next_token(game, neighbour)
        if not free:
            faults.SITE_FAULT[game] = f"it cannot place the second home station on the yellow tile of {laid.hex}"
        elif token and not stations.token_objection(game, free[0], neighbour):
            stations.place(game, token, free[0])
