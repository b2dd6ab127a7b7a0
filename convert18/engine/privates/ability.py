"""One ability of a company or operator, as it stands at some point of a game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from convert18.engine.entities import Entity
from convert18.title import entities as printed

if TYPE_CHECKING:
    from convert18.engine.board.graph import Hex


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class AbilityTerms:
    """What an ability says, under the names of a title file. A field that its kind lacks has the default."""

    description: str | None = None
    extras: Mapping[str, Any] = field(default_factory=dict)  # The fields that only a title's own rules read.

    # When it applies, and for how long.
    when: tuple[str, ...] = ()
    passive: bool = True
    owner_type: str | None = None
    on_phase: str | None = None
    after_phase: str | None = None
    count: int | None = None
    count_per_or: int | None = None
    remove: str | None = None
    use_across_ors: bool = True
    remove_when_used_up: bool = True
    closed_when_used_up: bool = False

    # What it applies to.
    hex: str | None = None
    hexes: tuple[str, ...] = ()
    anywhere: bool = False  # It has no list of hexes, which is not the same as an empty one.
    hidden: bool = False
    city: int | None = None
    slot: int | None = None
    company: str | None = None
    corporation: str | None = None
    corporations: str | tuple[str, ...] = ()
    shares: tuple[str, ...] = ()
    sources: str | tuple[str, ...] = ()  # A title file's `from`.
    trains: tuple[str, ...] = ()

    # Money and limits.
    amount: int = 0
    cost: int = 0
    discount: Any = 0  # An amount, a fraction, or either for each train.
    face_value: bool = False
    free: bool = False
    income: int = 0
    increase: int = 0
    owner_only: bool = False
    reimburse: bool = False
    revenue: int = 0
    scrap_values: Mapping[str, int] = field(default_factory=dict)

    # Tiles.
    tiles: tuple[str, ...] = ()
    terrain: str | None = None
    exact_match: bool = False
    blocks: bool = False
    connect: bool = False
    consume_tile_lay: bool = False
    free_tile_lay: bool = False
    lay_count: int | None = None
    upgrade_count: int | None = None
    must_lay_all: bool = False
    must_lay_together: bool = False
    reachable: bool = False
    special: bool = False
    laid_hexes: tuple[Hex, ...] = ()

    # Stations.
    price: int | None = None
    teleport_price: int | None = None
    cheater: bool = False
    check_tokenable: bool = True
    connected: bool = False
    extra_action: bool = False
    extra_slot: bool = False
    from_owner: bool = False
    neutral: bool = False
    same_hex_allowed: bool = False
    special_only: bool = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Ability(AbilityTerms):
    """A power that one company or operator holds."""

    kind: str
    holder: Entity
    uses: int = 0
    uses_this_or: int = 0
    key: object = field(default_factory=object)  # The same in each later version of this ability.

    @classmethod
    def from_printed(cls, holder: Entity, card: printed.Ability) -> Ability:
        given = {name: getattr(card, name) for name in _TERMS if hasattr(card, name)} | {**card.extra, **card.fields}
        hexes = given.get("hexes")
        given |= {"hexes": (hexes,) if isinstance(hexes, str) else hexes, "anywhere": hexes is None}
        given["sources"] = given.pop("from", None)
        terms = {name: value for name, value in given.items() if name in _TERMS and value is not None}
        terms["extras"] = {name: value for name, value in given.items() if name not in _TERMS}
        return cls(kind=card.type, holder=holder, **terms)


_TERMS = frozenset(each.name for each in fields(AbilityTerms))
