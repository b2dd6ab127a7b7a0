"""What lies on the map at one moment, as plain data. It knows nothing of the engine."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from convert18.render.wording.powers import destinations
from convert18.title import Company, Minor, Operator, Setup, Tile
from convert18.title.tile import Border, Icon


@dataclass(frozen=True, slots=True)
class LaidTile:
    tile: str | Tile
    """A name in the title's supply, or any tile."""
    rotation: int = 0


@dataclass(frozen=True, slots=True)
class Token:
    hex: str
    text: str
    color: str | None = None
    text_color: str | None = None
    city: int | None = 0
    """An index into the tile's `cities`. A token with no city or no free slot is drawn where there is room."""
    slot: int = 0
    reserved: bool = False
    """The slot is only kept for it."""


@dataclass(frozen=True, slots=True)
class Marker:
    """A few words on a hex, such as the private company that blocks it."""

    hex: str
    text: str
    blocks: bool = True


@dataclass(frozen=True, slots=True)
class Route:
    paths: Sequence[tuple[str, int]]
    """Each piece of track: a hex, and an index into the `paths` of the tile that is there."""
    color: str | None = None
    """By default, each route has a colour of its own."""
    dashed: bool = False
    """Thin and broken, so that it shows on top of another."""
    stops: Sequence[tuple[str, int, int]] = ()
    """The values to print: a hex, an index into the `nodes` of its tile, and what that stop pays."""


@dataclass(frozen=True, slots=True)
class Position:
    tiles: Mapping[str, LaidTile] = field(default_factory=dict)
    """By hex, where the printed tile has been replaced."""
    tokens: Sequence[Token] = ()
    markers: Sequence[Marker] = ()
    routes: Sequence[Route] = ()
    icons: Mapping[str, Sequence[Icon]] = field(default_factory=dict)
    """By hex, where they are not those of the tile that lies there."""
    borders: Mapping[str, Sequence[Border]] = field(default_factory=dict)
    """By hex, where they are no longer as printed."""

    @classmethod
    def opening(cls, setup: Setup) -> "Position":
        """The map as printed, with its home stations, reserved slots, blocked hexes and destinations."""
        cities = {place.id: len(place.tile.cities) for place in setup.hexes if not place.empty}
        entities: list[Operator | Company] = [*setup.corporations, *setup.minors, *setup.companies]
        filled: Counter[tuple[str, int | None]] = Counter()
        tokens = []
        for entity in entities:
            for home, stated in dict.fromkeys(_reservations(entity)):
                if home in cities:
                    city = 0 if cities[home] == 1 else stated
                    if isinstance(entity, Minor) and not entity.tokens:
                        city = None  # A home, such as a mine's, that takes no slot.
                    tokens.append(Token(home, entity.sym, entity.color, None, city, filled[home, city], reserved=True))
                    filled[home, city] += 1
        markers = [
            Marker(blocked, entity.sym)
            for entity in entities
            for ability in entity.abilities
            if ability.type in ("blocks_hexes", "blocks_hexes_consent") and not ability["hidden"]
            for blocked in ability["hexes"]
            if blocked in cities
        ]
        markers += [
            Marker(goal, f"→ {operator.sym}", blocks=False)
            for operator in (*setup.corporations, *setup.minors)
            for goal in destinations(setup, operator)
            if isinstance(goal, str) and goal in cities
        ]
        return cls(tokens=tokens, markers=markers)


def _reservations(entity: Operator | Company) -> Iterator[tuple[str, int | None]]:
    if isinstance(entity, Operator):
        yield from entity.homes
    yield from ((ability["hex"], ability["city"]) for ability in entity.abilities if ability.type == "reservation")
