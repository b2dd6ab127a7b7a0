"""Each corporation needs a home city with room for it, and so does each reservation."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from convert18.title.checks.flaws import FATAL, Flaw, Scope
from convert18.title.entities import Corporation
from convert18.title.tile import Tile

_OWN_WAY = "home"

_Claims = dict[tuple[str, int | None], list[tuple[str, str]]]
"""By hex and city, the section and symbol of each that needs a slot there. The city is None if any will do."""


def check(scope: Scope) -> Iterator[Flaw]:
    if not scope.knows("hexes") or not scope.setup.hexes:
        return
    tiles = {place.id: place.tile for place in scope.setup.hexes}
    claims: _Claims = defaultdict(list)
    for section, sym, field, place, city in _wanted(scope):
        cities = tiles[place].cities if place in tiles else ()
        if cities and (city is None or len(cities) == 1 or 0 <= city < len(cities)):
            claims[place, 0 if len(cities) == 1 else city].append((section, sym))
        elif cities:
            text = f"{place} has no city {city}: its {len(cities)} cities count from 0"
            yield Flaw(FATAL, section, sym, "city", text, remedy="" if field == "hex" else _OWN_WAY)
        elif scope.names.has("hex", place):  # One that exists nowhere is a broken reference.
            lack = "has no city" if place in tiles else "is not on the map in every set-up"
            text = f"its {'home' if field == 'coordinates' else 'reserved hex'} {place} {lack}"
            yield Flaw(FATAL, section, sym, field, text, remedy=_OWN_WAY)
    yield from _crowding(claims, tiles)
    if scope.setup.rules.get("HOME_TOKEN_TIMING") != "never":
        for _, corporation in scope.entities("corporations"):
            yield from _home(corporation)


def _wanted(scope: Scope) -> Iterator[tuple[str, str, str, str, int | None]]:
    for section, entity in scope.entities():
        for place, city in entity.homes if section == "corporations" else ():
            yield section, entity.sym, "coordinates", place, city
        for ability in entity.abilities:
            if ability.type == "reservation" and ability["hex"]:
                yield section, entity.sym, "hex", ability["hex"], ability["city"]


def _home(corporation: Corporation) -> Iterator[Flaw]:
    sym, homes = corporation.sym, corporation.coordinates
    if len(homes) != 1:
        text = f"it has {len(homes) or 'no'} home hexes, and the standard rules need one in `coordinates`"
        yield Flaw(FATAL, "corporations", sym, "coordinates", text, remedy=f"{_OWN_WAY}|^setup")
    if not corporation.tokens:
        text = "it has no tokens, so it can have no station"
        yield Flaw(FATAL, "corporations", sym, "tokens", text, remedy=f"{_OWN_WAY}|token|^setup")


def _crowding(claims: _Claims, tiles: Mapping[str, Tile]) -> Iterator[Flaw]:
    for (place, city), claimants in claims.items():
        cities = tiles[place].cities
        slots = sum(each.slots for each in cities) if city is None else cities[city].slots
        if city is None:
            claimants = [each for number in (*range(len(cities)), None) for each in claims.get((place, number), ())]
        # A company's reservation may share a slot with the corporation that it stands for, until it is lifted.
        homes = list(dict.fromkeys(sym for section, sym in claimants if section == "corporations"))
        if homes and len(homes) > slots:
            text = f"{place} is home to {' and '.join(homes)}, but has room for {max(slots, 0)}"
            yield Flaw(FATAL, "corporations", homes[-1], "coordinates", text, remedy=_OWN_WAY)
