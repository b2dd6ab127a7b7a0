"""Homes that are shared: a minor and a major start in one city of Madrid, and whichever comes second squeezes in."""

from collections.abc import Iterator

from convert18.kit import (
    Entity,
    HomeTokenStep,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Stop,
    override,
    refuse_if,
    standard,
    stations,
)
from convert18.mechanics.dividends import is_minor


def add_to(book: Rulebook) -> None:
    book.use_steps(HomeToken=SharedHomeStep)
    book.replace(stations.home_token_squeezes, lambda game: True)
    book.replace(stations.place_home_token, _place_home_token)
    book.adjust(stations.is_held_for_others, lambda game, hex, operator, held: held and not stations.PENDING[game])


def city_in_madrid(game: State, operator: Operator) -> Stop | None:
    """An operator's home, if it is there."""
    charter = game.charter[operator]
    if charter.homes != (game.rules.constants["MADRID_HEX"],):
        return None
    cities, number = game.laid[game.rules.hexes[charter.homes[0]]].cities, charter.home_cities[0] or 0
    return cities[number if number < len(cities) else 0]


def _place_home_token(game: State, operator: Operator) -> None:
    city, token = city_in_madrid(game, operator), game.tokens[operator][0]
    if city and token not in game.placed and not is_minor(game, operator):
        stations.place(game, token, city, squeeze=True)
    else:
        standard(stations.place_home_token)(game, operator)


class SharedHomeStep(HomeTokenStep):
    """The minor of Madrid is asked, although it has no choice. It takes the slot that was held for the major."""

    def fixed_city(self, game: State) -> Stop | None:
        token = stations.PENDING[game][0].token
        return city_in_madrid(game, token.owner) if is_minor(game, token.owner) else None

    @override
    def list_place_token(self, game: State, chooser: Entity) -> Iterator[PlaceToken]:
        city, owner = self.fixed_city(game), stations.PENDING[game][0].token.owner
        return iter([PlaceToken(chooser, city, 0, owner)]) if city else super().list_place_token(game, chooser)

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        if (city := self.fixed_city(game)) is None:
            super().on_place_token(game, action)
            return
        refuse_if(None if action.city is city else f"that city is not the home of {action.entity}")
        game.reserved.pop(city, None)
        pending, *others = stations.PENDING[game]
        stations.place(game, pending.token, city, squeeze=True)
        stations.PENDING[game] = tuple(others)
