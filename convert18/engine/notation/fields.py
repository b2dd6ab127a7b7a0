"""Reading the fields of an action, as a game file has them, into the pieces of a game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, repeat
from typing import Any, NoReturn, TypeVar

from convert18.engine.actions import Action
from convert18.engine.board.graph import Hex, Stop
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import Company, Corporation, Entity, Minor, Operator, Player
from convert18.engine.routes.claims import Claim
from convert18.engine.state import State
from convert18.engine.stock import certificates
from convert18.engine.stock.certificates import Bundle
from convert18.engine.stock.market import Cell
from convert18.engine.trains.fleet import Train
from convert18.errors import IllegalAction, did_you_mean

Kind = TypeVar("Kind", bound=Entity)
Value = TypeVar("Value")

_ENTITY_TYPES: dict[str, type[Entity]] = {kind.entity_type: kind for kind in (Player, Company, Corporation, Minor)}
_ENTITY_TYPES["system"] = Corporation  # What the site calls a corporation that two others have merged into.
_ENTITY_TYPES["development_company"] = Minor  # And a player's coal or oil company.


class Fields:
    """Each reader takes the name of a field, and refuses the action if that is missing or names nothing."""

    __slots__ = ("game", "values")

    def __init__(self, game: State, values: Mapping[str, Any]) -> None:
        self.game = game
        self.values = values

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def without(self, key: str) -> Fields:
        return Fields(self.game, {**self.values, key: None})

    def of_kind(self, kind: type[Action]) -> list[Any]:
        """The values of a kind of action's fields, each read by the ruleset's reader for its name."""
        found = []
        for name, read, required in self.game.rules.notation.layouts[kind]:
            found.append(read(self, name) if required or self.values.get(name) is not None else None)
        return found

    def _refuse(self, key: str, expected: str, known: Iterable[str] = ()) -> NoReturn:
        if not self.has(key):
            raise IllegalAction(f"the field {key!r} is missing")
        value = self.values[key]
        raise IllegalAction(
            f"the field {key!r} is {value!r:.60}, which is not {expected}.{did_you_mean(str(value), known)}".rstrip(".")
        )

    def anything(self, key: str) -> Any:
        return self.values[key] if self.has(key) else self._refuse(key, "")

    def text(self, key: str) -> str:
        value = self.values.get(key)
        return value if isinstance(value, str) else self._refuse(key, "text")

    def number(self, key: str) -> int:
        value = self.values.get(key)
        if type(value) is int:
            return value
        return int(value) if isinstance(value, float) and value.is_integer() else self._refuse(key, "a whole number")

    def list_of(self, key: str, kind: type[Value]) -> list[Value]:
        value = self.values.get(key)
        if isinstance(value, list) and _are_all(value, kind):
            return value
        return self._refuse(key, f"a list of {'names' if kind is str else 'objects' if kind is dict else 'lists'}")

    def flag(self, key: str) -> bool:
        """True or false, which some kinds of action write as text."""
        value: object = self.values.get(key)
        if isinstance(value, bool):
            return value
        return value == "true" if value in ("true", "false") else self._refuse(key, "true or false")

    def each(self, key: str, read: Callable[[Fields, str], Value]) -> tuple[Value, ...]:
        """A list, with each item read by another reader."""
        items = self.values.get(key)
        if not isinstance(items, list):
            self._refuse(key, "a list")
        places = {f"{key}[{number}]": item for number, item in enumerate(items)}
        return tuple([read(Fields(self.game, places), place) for place in places])

    def _look_up(self, key: str, known: Mapping[str, Value], expected: str) -> Value:
        return known.get(self.text(key)) or self._refuse(key, expected, known)

    def entity(self, key: str, kind: type[Kind]) -> Kind:
        game, name = self.game, str(self.values.get(key))
        if isinstance(printed := game.rules.entities.get((kind, name)), kind):
            return printed
        for entity in chain(game.players, game.owner):  # Titles add some in play, even a player with no seat.
            if entity.id == name and isinstance(entity, kind):
                return entity
        known = [each.id for each in game.owner if isinstance(each, kind)]
        return self._refuse(key, f"a {kind.__name__.lower()} in this game", known)

    def typed_entity(self, key: str, kind_key: str) -> Entity:
        """An entity whose kind is in another field."""
        name = self.values.get(kind_key)
        kind = _ENTITY_TYPES.get(name) if type(name) is str else None
        return self.entity(key, kind or self._refuse(kind_key, "a kind of entity", _ENTITY_TYPES))

    def company(self, key: str) -> Company:
        return self.entity(key, Company)

    def corporation(self, key: str) -> Corporation:
        return self.entity(key, Corporation)

    def minor(self, key: str) -> Minor:
        return self.entity(key, Minor)

    def operator(self, key: str) -> Operator:
        return self.game.rules.corporations.get(self.text(key)) or self.entity(key, Operator)

    def target(self, key: str) -> Entity | Hex:
        return self.hex(key) if self.values.get(f"{key}_type") == "hex" else self.typed_entity(key, f"{key}_type")

    def hex(self, key: str) -> Hex:
        return self._look_up(key, self.game.rules.hexes, "a hex of the map")

    def cell(self, key: str) -> Cell:
        return self._look_up(key, self.game.rules.market.cells, "a cell of the stock market")

    def tile(self, key: str) -> tuple[Tile, int]:
        """A tile, and which copy of it."""
        name, _, copy = self.text(key).rpartition("-")
        tile = self.game.rules.tiles.get(name)
        return (tile, int(copy)) if tile and _is_number(copy) else self._refuse(key, "a tile of this title")

    def city(self, key: str) -> Stop:
        piece, _, index = self.text(key).rpartition("-")
        for city in reversed(self.game.slots):  # Two printed hexes can share an id, and the site takes the later.
            if city.laid.id == piece and str(city.index) == index:
                return city
        return self._refuse(key, "a city on the map")

    def train(self, key: str) -> Train:
        name = self.text(key)
        train = self.game.rules.trains.get(name)
        if train is None or train not in self.game.train_owner:
            train = next((each for each in self.game.train_owner if each.id == name), train)
        return train or self._refuse(key, "a train in this game")

    def claims(self, key: str) -> list[Claim]:
        return [Fields(self.game, route)._claim() for route in self.list_of(key, dict)]

    def _claim(self) -> Claim:
        given = self.values.get
        connections = [] if given("connections") is None else self.list_of("connections", list)
        if not _are_all(chain.from_iterable(connections), str):
            raise IllegalAction("a route's connections must be lists of hexes")
        hexes, nodes = [() if given(key) is None else self.list_of(key, str) for key in ("hexes", "nodes")]
        figures = [None if given(key) is None else self.number(key) for key in ("revenue", "subsidy", "halts")]
        return Claim(self.train("train"), connections, hexes, nodes, *figures)

    def certificate(self, key: str) -> Bundle:
        return self._bundle(key, [self.text(key)])

    def bundle(self, key: str) -> Bundle:
        """Certificates, with the action's `percent` and `share_price`."""
        bundle = self._bundle(key, self.list_of(key, str))
        percent = self.number("percent") if self.has("percent") else bundle.percent
        if percent != bundle.percent and not 0 < bundle.percent - percent < max([c.percent for c in bundle.certs]):
            raise IllegalAction(f"those certificates do not come to {percent}%")
        is_priced = self.has("share_price") and self.values["share_price"] is not False  # Some files say none so.
        return Bundle(*bundle[:3], percent, self._price("share_price") if is_priced else None)

    def _price(self, key: str) -> float:
        value = self.values[key]
        price = value if isinstance(value, float) and 0 < value % 1 < 1 else self.number(key)
        return price if price >= 0 else self._refuse(key, "a price")

    def _bundle(self, key: str, names: list[str]) -> Bundle:
        holders, certs = set(), []
        for name in names:
            symbol, _, number = name.rpartition("_")
            corporation = self.game.rules.corporations.get(symbol) or next(
                (each for each in self.game.certs if each.id == symbol), None
            )
            place = (
                certificates.locate(self.game, corporation, int(number)) if corporation and _is_number(number) else None
            )
            if place is None:
                raise IllegalAction(f"there is no certificate {name!r:.60} in play")
            holders.add((place[0], corporation))
            certs.append(place[1])
        if len(holders) != 1 or len(set(certs)) < len(certs):
            self._refuse(key, "different certificates of one corporation with one holder")
        return Bundle.of(holders.pop()[0], *certs)


def _are_all(items: Iterable[object], kind: type) -> bool:
    return all(map(isinstance, items, repeat(kind)))


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10
