"""The actions of 18xx.games, with the names and fields that its game files give them."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from convert18.engine.certificates import Bundle
from convert18.engine.entities import Company, Corporation, Entity, Minor, Operator, Player
from convert18.engine.fields import Fields
from convert18.engine.market import Cell
from convert18.engine.route_notation import Claim
from convert18.engine.sites import Hex, Stop
from convert18.engine.state import State
from convert18.engine.tiles import Tile
from convert18.engine.trains import Train
from convert18.errors import IllegalAction, did_you_mean

_KINDS: dict[str, type[Action]] = {}
_LAYOUTS: dict[type[Action], list[tuple[str, Callable[[Fields, str], Any], bool]]] = {}

# A field's name says what it holds, in every kind of action.
_READERS: dict[str, Callable[[Fields, str], Any]] = {
    **dict.fromkeys(("price", "slot", "cost", "loan", "amount"), Fields.number),
    **dict.fromkeys(("variant", "kind", "token_type", "message", "description"), Fields.text),
    **dict.fromkeys(("train", "exchange"), Fields.train),
    "choice": Fields.anything,
    "city": Fields.city,
    "company": Fields.company,
    "corporation": Fields.corporation,
    "hex": Fields.hex,
    "minor": Fields.minor,
    "share_price": Fields.cell,
    "shares": Fields.bundle,
    "swap": Fields.certificate,
    "target": Fields.target,
    "tokener": Fields.operator,
}


@dataclass
class Action:
    """One decision by a player, company or operator. `to_dict()` gives it as a game file has it."""

    type: ClassVar[str]
    entity: Entity

    def __init_subclass__(cls, abstract: bool = False) -> None:
        cls.__hash__ = Action.__hash__  # type: ignore[method-assign]  # Or `dataclass` would take it away.
        if not abstract:
            cls.type = re.sub(r"(?<=.)([A-Z])", r"_\1", cls.__name__).lower()
            _KINDS.setdefault(cls.type, cls)

    def __hash__(self) -> int:
        return hash((self.type, self.entity))

    def to_dict(self) -> dict[str, Any]:
        return {
            "type": self.type,
            "entity": self.entity.file_id,
            "entity_type": self.entity.entity_type,
            **self.details(),
        }

    def details(self) -> dict[str, Any]:
        written: dict[str, Any] = {}
        for name, _, _ in _layout(self.__class__):
            value = getattr(self, name)
            if isinstance(value, Bundle):
                ids = [cert.id for cert in value.certs]
                written |= (
                    {name: ids, "percent": value.percent, "share_price": value.share_price}
                    if name == "shares"
                    else {name: ids[0]}
                )
            else:
                written[name] = value.file_id if isinstance(value, Entity) else getattr(value, "id", value)
            if name == "target":
                written["target_type"] = getattr(value, "entity_type", "hex")
        return {name: value for name, value in written.items() if value is not None}

    @classmethod
    def read(cls, entity: Entity, fields: Fields) -> Self:
        layout = _LAYOUTS[cls] if cls in _LAYOUTS else _layout(cls)
        if not layout:
            return cls(entity)
        return cls(
            entity,
            *[
                read(fields, name) if required or fields.values.get(name) is not None else None
                for name, read, required in layout
            ],
        )

    def __str__(self) -> str:
        details = ", ".join(f"{name} {value}" for name, value in self.details().items())
        return f"{self.entity}: {self.type.replace('_', ' ')}{f' ({details})' if details else ''}"


def _layout(kind: type[Action]) -> list[tuple[str, Callable[[Fields, str], Any], bool]]:
    """Each field's name, its reader and whether it is required."""
    if kind not in _LAYOUTS:
        written = [each for each in dataclasses.fields(kind)[1:] if not each.kw_only]
        _LAYOUTS[kind] = [(each.name, _READERS[each.name], each.default is dataclasses.MISSING) for each in written]
    return _LAYOUTS[kind]


def from_dict(game: State, values: Mapping[str, Any]) -> Action:
    fields = Fields(game, values)
    name = fields.text("type")
    kind = _KINDS.get(name) or (Program if name.startswith("program_") else None)
    if kind is None or name == "program":
        raise IllegalAction(f"there is no action of type {name!r:.60}.{did_you_mean(name, _KINDS)}".rstrip("."))
    if kind in (Message, Log, EndGame) and values.get("entity_type") in (None, "player"):
        author = str(values.get("entity"))  # The game's host may chat in it and end it without playing.
        return kind.read(next((player for player in game.players if player.id == author), Player(author)), fields)
    return kind.read(fields.typed_entity("entity", "entity_type"), fields)


@dataclass
class Priced(Action, abstract=True):
    """An action with a price. A listed one stands for every price from `price` to `max_price`, in steps."""

    price: int
    max_price: int | None = field(default=None, kw_only=True, compare=False)
    price_step: int = field(default=1, kw_only=True, compare=False)

    @property
    def prices(self) -> range:
        return range(self.price, (self.price if self.max_price is None else self.max_price) + 1, self.price_step)

    def at_price(self, price: int) -> Self:
        return dataclasses.replace(self, price=price, max_price=None)


class Pass(Action):
    pass


@dataclass
class Bid(Priced):
    company: Company | None = None
    corporation: Corporation | None = None
    minor: Minor | None = None

    @property
    def lot(self) -> Entity:
        lot = self.company or self.corporation or self.minor
        if lot is None:
            raise IllegalAction("the bid does not say what it is for")
        return lot


@dataclass
class Par(Action):
    corporation: Corporation
    share_price: Cell


@dataclass
class Trade(Action, abstract=True):
    shares: Bundle
    swap: Bundle | None = None


class BuyShares(Trade):
    pass


class SellShares(Trade):
    pass


class CorporateBuyShares(Trade):
    pass


class CorporateSellShares(Trade):
    pass


@dataclass
class BuyCompany(Priced):
    company: Company


@dataclass
class LayTile(Action):
    hex: Hex
    tile: Tile  # As it is turned.
    copy: int

    def details(self) -> dict[str, Any]:
        return {"hex": self.hex.id, "tile": f"{self.tile.name}-{self.copy}", "rotation": self.tile.rotation}

    @classmethod
    def read(cls, entity: Entity, fields: Fields) -> Self:
        (tile, copy), rotation = fields.tile("tile"), fields.number("rotation")
        if not 0 <= rotation < 6:
            raise IllegalAction(f"a rotation is from 0 to 5, not {rotation}")
        return cls(entity, fields.hex("hex"), tile.rotations[rotation], copy)


@dataclass
class PlaceToken(Action):
    city: Stop
    slot: int | None = None
    tokener: Operator | None = None
    token_type: str | None = None
    cost: int | None = None

    @classmethod
    def read(cls, entity: Entity, fields: Fields) -> Self:
        if fields.values.get("slot") is True:  # So the site writes the slot that a token makes in a full city.
            fields = Fields(fields.game, {**fields.values, "slot": None})
        return super().read(entity, fields)


@dataclass
class RemoveToken(Action):
    city: Stop
    slot: int


@dataclass
class HexToken(Action):
    hex: Hex
    cost: int | None = None
    token_type: str | None = None


@dataclass
class RunRoutes(Action):
    routes: Sequence[Claim] = ()
    extra_revenue: int | None = None
    subsidy: int | None = None

    def details(self) -> dict[str, Any]:
        routes = [claim.to_dict() for claim in self.routes]
        return {"routes": routes, "extra_revenue": self.extra_revenue or 0, "subsidy": self.subsidy or 0}

    @classmethod
    def read(cls, entity: Entity, fields: Fields) -> Self:
        claims = [_claim(Fields(fields.game, route)) for route in fields.list_of("routes", dict)]
        return cls(
            entity, claims, *[fields.number(key) if fields.has(key) else None for key in ("extra_revenue", "subsidy")]
        )


def _claim(route: Fields) -> Claim:
    connections = route.list_of("connections", list) if route.has("connections") else []
    if not all([isinstance(name, str) for connection in connections for name in connection]):
        raise IllegalAction("a route's connections must be lists of hexes")
    hexes, nodes = (route.list_of(key, str) if route.has(key) else () for key in ("hexes", "nodes"))
    revenue, subsidy = (route.number(key) if route.has(key) else None for key in ("revenue", "subsidy"))
    return Claim(route.train("train"), connections, hexes, nodes, revenue, subsidy)


@dataclass
class Dividend(Action):
    kind: str
    amount: int | None = None


@dataclass
class BuyTrain(Priced):
    train: Train
    variant: str | None = None
    exchange: Train | None = None


@dataclass
class DiscardTrain(Action):
    train: Train


@dataclass
class ScrapTrain(Action):
    train: Train


class PurchaseTrain(Action):
    pass


class Bankrupt(Action):
    pass


@dataclass
class Assign(Action):
    target: Entity | Hex


@dataclass
class Choose(Action):
    choice: Any


@dataclass
class ChooseAbility(Action):
    choice: Any


@dataclass
class SpecialBuy(Action):
    description: str
    cost: int


@dataclass
class TakeLoan(Action):
    loan: int


@dataclass
class PayoffLoan(Action):
    loan: int


@dataclass
class Short(Action):
    corporation: Corporation


class Convert(Action):
    pass


@dataclass
class Merge(Action):
    corporation: Corporation | None = None
    minor: Minor | None = None


@dataclass
class Message(Action):
    message: str


@dataclass
class Log(Action):
    message: str


class EndGame(Action):
    pass


class Program(Action):
    """Any `program_*` action. It changes nothing: what it leads to is recorded as automatic actions."""
