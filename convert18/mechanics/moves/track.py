"""Actions on the map."""

from dataclasses import dataclass, replace
from typing import Any, Self

from convert18.kit import Action, Company, Corporation, Entity, Fields, Hex, LayTile, Minor, Priced, Stop, override

__all__ = [
    "BuyToken",
    "ClaimHexToken",
    "CreditMobilier",
    "DestinationConnection",
    "LayTileWithCompanies",
    "RemoveBorder",
    "RemoveHexToken",
    "UseGraph",
]


@dataclass
class LayTileWithCompanies(LayTile):
    """A lay for which more companies add their abilities to that of the one which acts."""

    combo_entities: tuple[Company, ...] = ()

    @override
    def details(self) -> dict[str, Any]:
        helpers = [company.id for company in self.combo_entities]
        return super().details() | ({"combo_entities": helpers} if helpers else {})

    @classmethod
    @override
    def read(cls, entity: Entity, fields: Fields) -> Self:
        helpers = fields.each("combo_entities", Fields.company) if fields.has("combo_entities") else ()
        return replace(super().read(entity, fields), combo_entities=helpers)


@dataclass
class BuyToken(Priced):
    """Buy another operator's station."""

    city: Stop
    slot: int


@dataclass
class ClaimHexToken(Action):
    """Take a token that lies on a hex."""

    hex: Hex
    token_type: str | None = None


@dataclass
class RemoveHexToken(Action):
    """Take a token off a hex."""

    hex: Hex


@dataclass
class RemoveBorder(Action):
    """Open one edge of a hex."""

    hex: Hex
    edge: int


@dataclass
class DestinationConnection(Action):
    """Record who or what has been connected to a destination."""

    corporations: tuple[Corporation, ...] | None = None
    minors: tuple[Minor, ...] | None = None
    hexes: tuple[Hex, ...] | None = None


@dataclass
class CreditMobilier(Action):
    """Record the payout that building on a hex has earned."""

    hex: Hex
    amount: int


@dataclass
class UseGraph(Action):
    """Choose the reach from which to build."""

    graph_id: str
