"""The kinds of operator, and where on the map each may work."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from convert18.kit import Entity, Operator, State, Stop, board, certificates, reach, stations

FIVE_SHARE, TEN_SHARE = "share_5", "share_10"
MAJOR, MINOR = "national", "minor_national"
AUSTRIA, LOMBARDY = "AHE", "LV"  # Austria holds Lombardy-Venetia until Italy forms.


def scenario(game: State) -> Mapping[str, Any]:
    chosen: Mapping[str, Any] = game.rules.constants["SCENARIO"][next(iter(game.rules.setup.optional_rules), "full")]
    return chosen


def kind(game: State, entity: Entity) -> str | None:
    return game.charter[entity].type if isinstance(entity, Operator) else None


def is_public(game: State, entity: Entity) -> bool:
    """Whether it is an ordinary corporation, with stations and a treasury."""
    return kind(game, entity) in (FIVE_SHARE, TEN_SHARE)


def is_national(game: State, entity: Entity) -> bool:
    return kind(game, entity) in (MAJOR, MINOR)


def is_unified(game: State, name: str) -> bool:
    """Whether a country exists: Germany and Italy do only once they have formed."""
    if name not in (game.rules.constants["GERMANY_NATIONAL"], game.rules.constants["ITALY_NATIONAL"]):
        return True
    national = game.rules.corporations[name]
    return national in game.started or national in game.closed


def own_countries(game: State, operator: Operator) -> list[str]:
    named = game.rules.constants["CORPORATIONS_OPERATING_RIGHTS"].get(operator.id, operator.id)
    return [named] if isinstance(named, str) else list(named)


def _with_lombardy(game: State, countries: list[str]) -> list[str]:
    holds_it = AUSTRIA in countries and not is_unified(game, game.rules.constants["ITALY_NATIONAL"])
    return [*countries, LOMBARDY] if holds_it else countries


def rights(game: State, operator: Operator) -> frozenset[str]:
    """The hexes of an operator's own country and, for a corporation, of the nationals that its president holds."""
    countries = [name for name in own_countries(game, operator) if name == operator.id or is_unified(game, name)]
    if is_public(game, operator) and (president := game.owner[operator]):
        countries += [
            each.id
            for each in game.corporations
            if certificates.percent_held(game, president, each) and is_national(game, each)
        ]
    regions = game.rules.constants["NATIONAL_REGION_HEXES"]
    return _union(*[tuple(regions.get(name, ())) for name in _with_lombardy(game, countries)])


@lru_cache(maxsize=256)
def _union(*regions: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*regions)


def national_cities(game: State, national: Operator) -> list[Stop]:
    """The cities that serve a national as stations."""
    states = [game.rules.corporations[name] for name in _with_lombardy(game, [national.id])]
    homes = dict.fromkeys([home for state in states for home in game.charter[state].homes])
    return [city for home in homes for city in board.tile_on(game, home).cities]


def withdraw_stations(game: State, operator: Operator) -> None:
    """A corporation loses the stations to which it has no right. The dearest tokens are those that come back."""
    reach.forget(game)
    if not is_public(game, operator) or operator not in game.floated:
        return
    allowed = rights(game, operator)
    for city in stations.cities_of(game, operator):
        if city.hex.id not in allowed:
            placed = [token for token in game.tokens[operator] if token in game.placed]
            lost = next(token for token in placed if game.placed[token] is city)
            stations.lift(game, lost)
            if lost is not placed[-1]:
                stations.substitute(game, placed[-1], lost)
            game.note("{} no longer has the right to operate on {}, and takes its station back", operator, city.hex)
