"""The actions of 18xx.games, with the names and fields that its game files give them."""

from __future__ import annotations

import builtins
import dataclasses
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from typing_extensions import override

from convert18.engine.entities import Company, Corporation, Entity, Minor, Operator, Player
from convert18.errors import IllegalAction

if TYPE_CHECKING:
    from convert18.engine.board.graph import Hex, Stop
    from convert18.engine.board.tiles import Tile
    from convert18.engine.notation.fields import Fields
    from convert18.engine.routes.claims import Claim
    from convert18.engine.stock.certificates import Bundle
    from convert18.engine.stock.market import Cell
    from convert18.engine.trains.fleet import Train


@dataclass
class Action:
    """One decision by a player, company or operator. `to_dict()` gives it as a game file has it.

    A subclass is a new kind, named after the class. One that extends a kind with more fields keeps that kind's name.
    `class Mine(Action, named=...)` gives it another.
    """

    type: ClassVar[str]
    handler: ClassVar[str]  # The name of the method by which a step takes it.
    offered_as: ClassVar[builtins.type[Action]]  # The class by which steps name its kind.
    typed_fields: ClassVar[tuple[str, ...]] = ()  # Those that game files follow with a `<field>_type`.
    entity: Entity
    consent = cast("Player | None", None)  # The rival who must agree to it. It is set when the action is listed.

    @override
    def __init_subclass__(cls, abstract: bool = False, named: str | None = None) -> None:
        cls.__hash__ = Action.__hash__  # type: ignore[method-assign]  # Or `dataclass` would take it away.
        if not abstract and not hasattr(cls, "type"):
            cls.type, cls.offered_as = named or re.sub(r"(?<=.)([A-Z])", r"_\1", cls.__name__).lower(), cls
            cls.handler = sys.intern(f"on_{cls.type}")

    @override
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
        for name in self.written_fields():
            value = getattr(self, name)
            if hasattr(value, "as_field"):
                written |= value.as_field(name)
            else:
                written[name] = [_as_written(each) for each in value] if type(value) is tuple else _as_written(value)
            if name in self.typed_fields and value is not None:
                written[f"{name}_type"] = getattr(value, "entity_type", "hex")
        return {name: value for name, value in written.items() if value is not None}

    @classmethod
    @cache
    def written_fields(cls) -> Mapping[str, bool]:
        """The fields that a game file gives this kind, each with whether it is required."""
        written = (each for each in dataclasses.fields(cls)[1:] if not each.kw_only)
        return {each.name: each.default is dataclasses.MISSING for each in written}

    @classmethod
    def read(cls, entity: Entity, fields: Fields) -> Self:
        return cls(entity, *fields.of_kind(cls))

    @override
    def __str__(self) -> str:
        details = ", ".join(f"{name} {value}" for name, value in self.details().items())
        return f"{self.entity}: {self.type.replace('_', ' ')}{f' ({details})' if details else ''}"


def _as_written(value: object) -> object:
    return value.file_id if isinstance(value, Entity) else getattr(value, "id", value)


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
        priced = dataclasses.replace(self, price=price, max_price=None)
        priced.consent = self.consent
        return priced


class Pass(Action):
    """Decline what the waiting step offers, or have done with it."""


@dataclass
class Bid(Priced):
    """Bid for a company, corporation or minor, or take it in a draft."""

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
    """Start a corporation at a share price."""

    corporation: Corporation
    share_price: Cell


@dataclass
class Trade(Action, abstract=True):
    shares: Bundle
    swap: Bundle | None = None


class BuyShares(Trade):
    """Buy a bundle, or get it in exchange for a company."""


class SellShares(Trade):
    """Sell a bundle, or issue it."""


class CorporateBuyShares(Trade):
    """A corporation buys shares of another."""


class CorporateSellShares(Trade):
    """A corporation sells shares of another."""


@dataclass
class BuyCompany(Priced):
    """Buy a private company."""

    company: Company


@dataclass
class LayTile(Action):
    """Lay or upgrade a tile."""

    hex: Hex
    tile: Tile  # As it is turned.
    copy: int

    @override
    def details(self) -> dict[str, Any]:
        return {"hex": self.hex.id, "tile": f"{self.tile.name}-{self.copy}", "rotation": self.tile.rotation}

    @classmethod
    @override
    def read(cls, entity: Entity, fields: Fields) -> Self:
        (tile, copy), rotation = fields.tile("tile"), fields.number("rotation")
        if not 0 <= rotation < 6:
            raise IllegalAction(f"a rotation is from 0 to 5, not {rotation}")
        return cls(entity, fields.hex("hex"), tile.rotations[rotation], copy)


@dataclass
class PlaceToken(Action):
    """Place a station in a city."""

    city: Stop
    slot: int | None = None
    tokener: Operator | None = None
    token_type: str | None = None
    cost: int | None = None

    @classmethod
    @override
    def read(cls, entity: Entity, fields: Fields) -> Self:
        if fields.values.get("slot") is True:  # So the site writes the slot that a token makes in a full city.
            fields = fields.without("slot")
        return super().read(entity, fields)


@dataclass
class RemoveToken(Action):
    """Take a station out of a city."""

    city: Stop
    slot: int


@dataclass
class HexToken(Action):
    """Place a token on a hex, and not in a city."""

    hex: Hex
    cost: int | None = None
    token_type: str | None = None


@dataclass
class RunRoutes(Action):
    """Run trains."""

    routes: Sequence[Claim] = ()
    extra_revenue: int | None = None
    subsidy: int | None = None

    @override
    def details(self) -> dict[str, Any]:
        routes = [claim.to_dict() for claim in self.routes]
        return {"routes": routes, "extra_revenue": self.extra_revenue or 0, "subsidy": self.subsidy or 0}

    @classmethod
    @override
    def read(cls, entity: Entity, fields: Fields) -> Self:
        figures = [fields.number(key) if fields.has(key) else None for key in ("extra_revenue", "subsidy")]
        return cls(entity, fields.claims("routes"), *figures)


@dataclass
class Dividend(Action):
    """Choose how to share out the revenue."""

    kind: str
    amount: int | None = None


@dataclass
class BuyTrain(Priced):
    """Buy a train, perhaps handing one in."""

    train: Train
    variant: str | None = None
    exchange: Train | None = None


@dataclass
class DiscardTrain(Action):
    """Give up a train to keep to the limit."""

    train: Train


@dataclass
class ScrapTrain(Action):
    """Give up a train by choice."""

    train: Train


class PurchaseTrain(Action):
    """Use a power that buys the depot's next train."""


class Bankrupt(Action):
    """Go bankrupt."""


@dataclass
class Assign(Action):
    """Put a company's marker on a hex or an operator."""

    typed_fields = ("target",)

    target: Entity | Hex


@dataclass
class Choose(Action):
    """Answer a question that a step asks."""

    choice: Any


@dataclass
class ChooseAbility(Action):
    """Use a company's power."""

    choice: Any


@dataclass
class SpecialBuy(Action):
    """Buy something that is neither a share, a company nor a train."""

    description: str
    cost: int


@dataclass
class TakeLoan(Action):
    """Take a loan."""

    loan: int


@dataclass
class PayoffLoan(Action):
    """Repay a loan."""

    loan: int


@dataclass
class Short(Action):
    """Sell a share short."""

    corporation: Corporation


class Convert(Action):
    """Turn an operator into a larger kind."""


@dataclass
class Merge(Action):
    """Name an operator for a merger."""

    corporation: Corporation | None = None
    minor: Minor | None = None


@dataclass
class Message(Action):
    """A player's chat."""

    message: str


@dataclass
class Log(Action):
    """A line that the site adds to its log, such as that consent was given."""

    message: str


class EndGame(Action):
    pass


class Program(Action):
    """Any `program_*` action. It changes nothing: what it leads to is recorded as automatic actions."""


STANDARD_KINDS: tuple[type[Action], ...] = (
    *(Pass, Bid, Par, BuyShares, SellShares, CorporateBuyShares, CorporateSellShares, Short, BuyCompany),
    *(LayTile, PlaceToken, RemoveToken, HexToken, RunRoutes, Dividend),
    *(BuyTrain, DiscardTrain, ScrapTrain, PurchaseTrain, Bankrupt, TakeLoan, PayoffLoan, Convert, Merge),
    *(Assign, Choose, ChooseAbility, SpecialBuy, Message, Log, EndGame, Program),
)
