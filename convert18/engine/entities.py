"""Who takes part. An entity is only a name; all that can change about it is in the state, under that name."""

from __future__ import annotations

from typing import ClassVar, NamedTuple

from typing_extensions import override


class Entity:
    """Anyone or anything that can act, own or be owned."""

    __slots__ = ("file_id", "id", "name")
    entity_type: ClassVar[str] = "institution"

    def __init__(self, id: str | int, name: str | None = None) -> None:
        self.file_id = id  # Game files give players numbers or text.
        self.id = str(id)
        self.name = name or self.id

    @override
    def __str__(self) -> str:
        return self.name

    @override
    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


class Player(Entity):
    """Someone at the table."""

    __slots__ = ()
    entity_type = "player"


class Company(Entity):
    """A private company."""

    __slots__ = ()
    entity_type = "company"


class Operator(Entity):
    """Whatever lays track and runs trains."""

    __slots__ = ()

    @override
    def __str__(self) -> str:
        return self.id


class Corporation(Operator):
    """An operator with shares."""

    __slots__ = ()
    entity_type = "corporation"


class Minor(Operator):
    """An operator with one owner and no shares."""

    __slots__ = ()
    entity_type = "minor"


BANK = Entity("bank", "the bank")  # It holds the money that nobody else does.
POOL = Entity("market", "the market")  # It holds the shares that have been sold.
IPO = Entity("ipo", "the initial offering")  # Only where that is apart from the treasury.
DEPOT = Entity("depot", "the depot")  # It holds the trains that are for sale.


class Terms(NamedTuple):
    """The figures on a private company's card."""

    value: int = 0
    revenue: int = 0
    discount: int = 0
    min_price: int = 0
    max_price: int = 0

    @property
    def min_bid(self) -> int:
        return self.value - self.discount


class Charter(NamedTuple):
    """The figures on an operator's charter."""

    type: str | None = None
    homes: tuple[str, ...] = ()
    home_cities: tuple[int | None, ...] = ()
    capitalization: str = "full"
    share_percent: int = 100
    president_percent: int = 100
    price_multiplier: int = 1
    float_percent: int = 60
    floatable: bool = True
    float_excludes_market: bool = False
    float_includes_reserved: bool = False
    max_ownership_percent: int = 60
    min_price: int = 0
    always_market_price: bool = False
    needs_token_to_par: bool = False
    separate_ipo: bool = False  # Set by `operators.separate_ipo`.

    @property
    def total_shares(self) -> int:
        return 100 // self.share_percent
