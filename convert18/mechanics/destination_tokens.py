"""A free station at a corporation's destination, placed as soon as a train could get there from its home."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    GameTable,
    Hex,
    HexToken,
    Offers,
    Operator,
    Pass,
    PlaceToken,
    Rulebook,
    State,
    Step,
    Stop,
    as_operator,
    opening,
    override,
    reach,
    rule,
    stations,
)
from convert18.mechanics.figures import Figures, show_figures

__all__ = ["DESTINATION", "KIND", "DestinationStep", "cities", "from_the_charters", "place", "station"]

KIND = "destination"  # Of the token, which is on no charter until it is placed.
DESTINATION = GameTable[Entity, Hex | None](None)  # Of each corporation that has yet to place its token.
APPROACHES = GameTable[Entity, tuple[int, ...]](())  # Where the hex has several cities: edges of those that count.


def from_the_charters(book: Rulebook) -> None:
    """Each corporation has the destination that is printed on it. The title plays `DestinationStep`."""

    def note(game: State) -> None:
        for card in game.rules.setup.corporations:
            if card.destination_coordinates:
                corporation = game.rules.corporations[card.sym]
                DESTINATION[game, corporation] = game.rules.hexes[card.destination_coordinates[0]]
                APPROACHES[game, corporation] = tuple(card.destination_exits or ())

    book.after(opening.prepare, note)
    show_figures(book, _show_destinations)


def _show_destinations(game: State) -> Figures:
    return ((each, "Destination", hex.id) for each, hex in DESTINATION.items(game) if hex)


def station(game: State, operator: Operator) -> Stop | None:
    """Where an operator's destination token lies."""
    return next((game.placed.get(token) for token in game.tokens[operator] if token.kind == KIND), None)


@rule
def cities(game: State, operator: Operator) -> Sequence[Stop]:
    """The cities that could take an operator's destination token."""
    hex, edges = DESTINATION[game, operator], APPROACHES[game, operator]
    if hex is None:
        return ()
    found = game.laid[hex].cities
    return [city for city in found if any(leg.edge in edges for leg in city.legs)] if edges else found[:1]


def connected(game: State, operator: Operator) -> list[Stop]:
    """Those of them from which a train could run to its home station."""
    home = game.placed.get(game.tokens[operator][0])
    return [
        city
        for city in cities(game, operator)
        if city.legs and city in reach.of(game, operator).stops
        if home in reach.traced(game, operator, starts=[city]).stops
    ]


@rule
def place(game: State, operator: Operator, city: Stop) -> None:
    """Put the token down. In a full city it makes a slot of its own."""
    DESTINATION[game, operator] = None
    game.note("{} reaches its destination", operator)
    token = stations.add_token(game, operator, kind=KIND)
    stations.place(game, token, city, squeeze=True)


class DestinationStep(Step):
    """The operator must place its token if it can, and pass if it cannot."""

    task = "place its destination token"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or DESTINATION[game, entity] is None:
            return ()
        return (Pass, HexToken, PlaceToken) if APPROACHES[game, entity] else (Pass, HexToken)

    def list_pass(self, game: State, operator: Operator) -> list[Pass]:
        return [] if connected(game, operator) else [Pass(operator)]

    def list_hex_token(self, game: State, operator: Operator) -> list[HexToken]:
        found = connected(game, operator) if len(cities(game, operator)) == 1 else []
        return [HexToken(operator, city.hex, token_type=KIND) for city in found]

    def list_place_token(self, game: State, operator: Operator) -> list[PlaceToken]:
        found = connected(game, operator) if len(cities(game, operator)) > 1 else []
        return [PlaceToken(operator, city, stations.slot_for(game, city, operator), None, KIND) for city in found]

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if not game.trusting and connected(game, as_operator(action.entity)):
            raise IllegalAction(f"{action.entity} is connected to its destination, and must place its token there")
        game.note("{} has no route to its destination", action.entity)
        self.finish(game)

    def on_hex_token(self, game: State, action: HexToken) -> None:
        operator = as_operator(action.entity)
        found = cities(game, operator)
        if action.hex is not DESTINATION[game, operator] or not found:
            raise IllegalAction(f"{action.hex.id} has no destination city of {operator}")
        if len(found) > 1:
            raise IllegalAction(f"{action.hex.id} has several cities, so the token must be placed in one of them")
        self._arrive(game, operator, found[0])

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        self._arrive(game, as_operator(action.entity), action.city)

    def _arrive(self, game: State, operator: Operator, city: Stop) -> None:
        if not game.trusting and city not in connected(game, operator):
            raise IllegalAction(f"{operator} has no route from its home to a destination city on {city.hex.id}")
        place(game, operator, city)
        self.finish(game)
