"""Companies, corporations, minors and their abilities as printed, with the engine's defaults filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from convert18.title.frozen import frozen_fields

# For each type of ability, its own fields and their defaults. None also stands where a field is required.
ABILITY_FIELDS: Mapping[str, Mapping[str, Any]] = {
    "acquire_company": {"company": None},
    "additional_token": {},
    "assign_corporation": {"closed_when_used_up": False},
    "assign_hexes": {"hexes": (), "closed_when_used_up": False, "cost": 0},
    "base": {},
    "blocks_hexes": {"hexes": (), "hidden": False},
    "blocks_hexes_consent": {"hexes": (), "hidden": False},
    "blocks_partition": {"partition_type": None},
    "borrow_train": {"train_types": ()},
    "choose_ability": {"choices": None},
    "close": {"corporation": None, "silent": False},
    "description": {},
    "exchange": {"corporations": None, "from": ()},
    "generic": {"subtype": None},
    "hex_bonus": {"hexes": (), "amount": None},
    "manual_close_company": {},
    "no_buy": {},
    "purchase_train": {"free": False},
    "reservation": {"hex": None, "city": 0, "slot": 0, "icon": None},
    "return_token": {"reimburse": False},
    "revenue_change": {"revenue": None},
    "sell_company": {},
    "shares": {"shares": (), "corporations": None},
    "teleport": {
        **{"hexes": (), "tiles": (), "cost": None},
        **{"free_tile_lay": False, "from_owner": True, "extra_action": False},
    },
    "tile_discount": {"discount": None, "terrain": None, "hexes": None, "exact_match": True},
    "tile_income": {"income": None, "owner_only": False, "terrain": None},
    "tile_lay": {
        **{"tiles": (), "hexes": None, "cost": 0, "discount": 0, "special": True, "connect": True},
        **{"lay_count": None, "upgrade_count": None, "combo_entities": ()},
        **dict.fromkeys(("free", "blocks", "reachable", "must_lay_together", "must_lay_all"), False),
        **dict.fromkeys(("closed_when_used_up", "consume_tile_lay"), False),
    },
    "token": {
        **{"hexes": (), "price": None, "teleport_price": None, "discount": None, "city": None, "check_tokenable": True},
        **dict.fromkeys(("extra_action", "from_owner", "neutral", "cheater", "extra_slot", "special_only"), False),
        **dict.fromkeys(("closed_when_used_up", "connected", "same_hex_allowed"), False),
    },
    "train_buy": {"face_value": False},
    "train_discount": {"discount": None, "trains": (), "closed_when_used_up": False},
    "train_limit": {"increase": None, "constant": None},
    "train_scrapper": {"scrap_values": {}},
}


@dataclass(frozen=True, slots=True)
class Ability:
    """A power of a company or corporation. `ability["hexes"]` reads one of its type's own fields."""

    type: str
    """For a `generic` ability, its subtype."""
    when: tuple[str, ...] = ()
    owner_type: str | None = None
    count: int | None = None
    count_per_or: int | None = None
    on_phase: str | None = None
    after_phase: str | None = None
    remove: str | None = None
    passive: bool = False
    use_across_ors: bool = True
    remove_when_used_up: bool = True
    description: str | None = None
    desc_detail: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Every field of its type in ABILITY_FIELDS. Lists are tuples."""
    extra: Mapping[str, Any] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    @classmethod
    def from_json(cls, ability: Mapping[str, Any]) -> "Ability":
        kind = ability["type"]
        common: dict[str, Any] = {}
        own = dict(ABILITY_FIELDS.get(kind, {}))
        for key, value in frozen_fields(ability).items():
            (common if key in cls.__dataclass_fields__ else own)[key] = value
        common.setdefault("passive", not common.get("when"))
        if kind == "generic":
            common["type"] = own["subtype"] or kind
        elif kind == "teleport":
            common |= {"when": common.get("when") or ("track",), "passive": False}
        elif kind == "tile_lay":
            common.setdefault("count", own["lay_count"])
            own["must_lay_all"] &= own["must_lay_together"]
        return cls(**common, fields=own)


@dataclass(frozen=True, slots=True)
class Company:
    """A private company."""

    sym: str
    name: str
    value: int
    treasury: int
    min_price: int
    max_price: int
    revenue: int = 0
    discount: int = 0
    desc: str = ""
    type: str | None = None
    interval: tuple[int, ...] | None = None
    auction_row: int | None = None
    min_players: int = 0
    color: str = "yellow"
    text_color: str = "black"
    meta: Mapping[str, Any] = field(default_factory=dict)
    abilities: tuple[Ability, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_json(cls, company: Mapping[str, Any]) -> "Company":
        value = company["value"]
        defaults = {"treasury": value, "min_price": -(-value // 2), "max_price": value * 2}
        return cls(**(defaults | frozen_fields(company, abilities=_abilities(company))))


@dataclass(frozen=True, slots=True, kw_only=True)
class Operator:
    """What corporations and minors have in common."""

    sym: str
    name: str
    tokens: tuple[int, ...] = ()
    """The price of each station token."""
    coordinates: tuple[str, ...] = ()
    """Its home hexes."""
    city: int | tuple[int | None, ...] | None = None
    type: str | None = None
    color: str | None = None
    text_color: str = "#ffffff"
    reservation_color: str | None = None
    logo: str | None = None
    simple_logo: str | None = None
    destination_coordinates: tuple[str, ...] = ()
    destination_exits: tuple[int, ...] = ()
    destination_icon: str | None = None
    destination_loc: str | None = None
    destination_icon_in_city_slot: tuple[int, ...] = ()
    abilities: tuple[Ability, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)

    @property
    def homes(self) -> tuple[tuple[str, int | None], ...]:
        """Each home hex, with the index into its tile's `cities` if one is given."""
        cities = self.city if isinstance(self.city, tuple) else (self.city,) * len(self.coordinates)
        return tuple((home, cities[n] if n < len(cities) else None) for n, home in enumerate(self.coordinates))


@dataclass(frozen=True, slots=True, kw_only=True)
class Minor(Operator):
    """A railway with one owner and no shares."""

    @classmethod
    def from_json(cls, minor: Mapping[str, Any]) -> "Minor":
        return cls(**frozen_fields(minor, abilities=_abilities(minor)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Corporation(Operator):
    shares: tuple[int, ...]
    """The percentage of each certificate, the president's first."""
    capitalization: str
    min_price: int | None
    price_percent: int
    """The percentage of the corporation that the share price buys."""
    fraction_shares: bool
    float_percent: int = 60
    max_ownership_percent: int = 60
    floatable: bool = True
    float_excludes_market: bool = False
    float_includes_reserved: bool = False
    always_market_price: bool = False
    needs_token_to_par: bool = False
    treasury_as_holding: bool = False
    corporation_can_ipo: bool = False
    hide_shares: bool = False

    @classmethod
    def from_json(cls, corporation: Mapping[str, Any], capitalization: str, lowest_par: int | None) -> "Corporation":
        shares = tuple(corporation.get("shares", (20, *[10] * 8)))
        defaults = {
            "shares": shares,
            "capitalization": capitalization,
            "min_price": lowest_par,
            "price_percent": shares[1] if len(shares) > 1 else shares[0] // 2,
            "fraction_shares": not set(shares) <= set(shares[:2]),
        }
        values: dict[str, Any] = defaults | frozen_fields(corporation, abilities=_abilities(corporation))
        return cls(**values)


def _abilities(entity: Mapping[str, Any]) -> tuple[Ability, ...]:
    return tuple(map(Ability.from_json, entity.get("abilities", ())))
