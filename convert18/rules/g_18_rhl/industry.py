"""Coal mines and steel mills, one of each placed by chance, and the bonuses for them and for the eastern Ruhr."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from convert18.errors import UnplayableTitle
from convert18.kit import Bonus, Operator, Route, Rulebook, State, Stop, Token, board, chance, opening, stations
from convert18.mechanics.places import hex_named

_COAL, _STEEL = "K", "S"
_CHANCE_TABLES = {_COAL: "G18Rhl::Game#variable_coal_mine case", _STEEL: "G18Rhl::Game#variable_steel_mill case"}
_RUHR_LINKS = "G18Rhl::Game#eastern_ruhr_connection_check"
_EARLY_MONTAN, _LATE_MONTAN, _MOST_PAIRS = 20, 40, 2
_FOR_EACH_LINK, _IRON_RHINE, _RATINGEN = 10, 80, 30


def add_to(book: Rulebook) -> None:
    if _CHANCE_TABLES[_COAL] not in book.setup.constants:
        raise UnplayableTitle("its file was written by an older release and lacks the coal mines, so import it again")
    book.after(opening.set_up, _place_works)


def _ruhr(game: State) -> Sequence[str]:
    return game.rules.constants["EASTERN_RUHR_HEXES"]  # type: ignore[no-any-return]


def _ruhr_cities(game: State, kind: str) -> list[Stop]:
    """The two hexes have their coal and steel the other way round."""
    return [board.tile_on(game, hex).cities[place == (kind == _STEEL)] for place, hex in enumerate(_ruhr(game))]


def _place_works(game: State) -> None:
    game.icons = {
        hex: tuple(replace(each, sticky=each.sticky or each.name in _CHANCE_TABLES) for each in held)
        for hex, held in game.icons.items()
    }
    draw = chance.draw(game)
    for kind, key in _CHANCE_TABLES.items():
        table = game.rules.constants[key]
        hex = game.rules.hexes[table[str(draw % len(table) + 1)]]
        icon = next(each for held in game.icons.values() for each in held if each.name == kind)
        game.icons[hex] = (*game.icons.get(hex, ()), icon)
        game.note("{} gets a {}", hex, "coal mine" if kind == _COAL else "steel mill")
        owner = Operator(kind)
        for city in _ruhr_cities(game, kind):
            stations.put(game, Token(owner), city)


class Works(NamedTuple):
    """All the mines, or all the mills."""

    hexes: list[str]
    ruhr_cities: list[Stop]

    @classmethod
    def of(cls, game: State, kind: str) -> "Works":
        hexes = [hex.id for hex, held in game.icons.items() if any(each.name == kind for each in held)]
        return cls(hexes, _ruhr_cities(game, kind))

    @property
    def places(self) -> list[str]:
        return [*self.hexes, *(city.hex.id for city in self.ruhr_cities)]

    def on(self, route: Route) -> int:
        return len({stop.hex for stop in route.stops if stop.hex.id in self.hexes or stop in self.ruhr_cities})


def bonuses(game: State) -> list[Bonus]:
    """What any train but the Rheingold can earn."""
    coal, steel, ruhr = Works.of(game, _COAL), Works.of(game, _STEEL), _ruhr(game)
    montan = _LATE_MONTAN if "brown" in game.phase.tiles else _EARLY_MONTAN
    links = sum(edge in board.tile_on(game, hex).tile.exits for hex, edge in game.rules.constants[_RUHR_LINKS][0])
    found = [
        Bonus(
            _MOST_PAIRS * montan,
            coal.places,
            steel.places,
            worth=lambda route, paid: montan * min(coal.on(route), steel.on(route), _MOST_PAIRS),
        ),
        Bonus(_FOR_EACH_LINK * links, ruhr),
        Bonus(_IRON_RHINE, hex_named(game, "Roermond"), ruhr),
    ]
    if "ratingen_variant" in game.rules.setup.optional_rules:
        lime = game.rules.constants["RATINGEN_HEX"]
        found.append(Bonus(_RATINGEN, lime, steel.places, worth=lambda route, paid: _RATINGEN * bool(steel.on(route))))
    return found
