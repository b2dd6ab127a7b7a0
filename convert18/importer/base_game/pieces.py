"""Stand-ins for the objects that set-up makes: companies, corporations, trains, tiles, the market and the bank.

Each keeps the arguments that made it and whatever was assigned since. Anything that belongs to play is unknown.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from typing_extensions import override

from convert18.importer.faults import Invalid
from convert18.ruby import DependsOnChance, Unevaluable, to_plain
from convert18.ruby.core.arrays import delete, push
from convert18.ruby.core.modules import define_attribute
from convert18.ruby.dispatch import send
from convert18.ruby.objects import Instance, Module, Native
from convert18.ruby.values import Symbol, Value, location_of, symbol
from convert18.title.market import PAR_TYPES, parse_cell

Fields = dict[str, Value]


class Piece(Instance):
    kind: "Kind"

    def __init__(self, cls: Module) -> None:
        self.cls = cls
        self.variables = {}
        self.given: Fields = {}
        self.derived: Fields = {}

    @override
    def get(self, name: str) -> Value:
        if name in self.variables:
            return self.variables[name]
        attribute = name[1:]
        if attribute in self.kind.derived:
            if attribute not in self.derived:
                self.derived[attribute] = self.kind.derived[attribute](self)
            return self.derived[attribute]
        value = self.given.get(self.kind.aliases.get(attribute, attribute))
        if attribute in self.kind.aliases or (attribute in self.kind.data and value is not None):
            return symbol(value) if attribute == "type" and isinstance(value, str) else value
        if attribute in self.kind.defaults:
            return self.kind.defaults[attribute]
        raise Unevaluable(f"the {attribute} of a {self.kind.name.lower()} is not known at set-up")

    @override
    def get_memo(self, name: str) -> Value:
        return self.get(name) if name[1:] in self.kind.attributes else self.variables.get(name)

    def has_made(self, attribute: str) -> bool:
        """Whether a derived attribute was ever looked at, so that it may have been changed."""
        return attribute in self.derived or f"@{attribute}" in self.variables

    def data(self) -> Fields:
        """Its arguments, with what was assigned to them since."""
        if not self.variables:
            return dict(self.given)
        assigned = {name[1:]: value for name, value in self.variables.items() if name[1:] in self.kind.data}
        return self.given | assigned

    def is_only_data(self) -> bool:
        return not self.variables or all(name[1:] in self.kind.data for name in self.variables)

    def sibling(self, kind: "Kind", **given: Value) -> "Piece":
        return make(standard_class(self.cls, kind), given)


@dataclass(frozen=True, eq=False)
class Kind:
    """One of upstream's classes, as far as set-up code can tell."""

    name: str
    positional: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    data: frozenset[str] = frozenset()
    """The attributes that a title file holds, so that assigning to them is not rule code."""
    defaults: Mapping[str, Value] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    derived: Mapping[str, Callable[[Piece], Value]] = field(default_factory=dict)
    methods: Mapping[str, Callable[..., Value]] = field(default_factory=dict)

    @property
    def attributes(self) -> frozenset[str]:
        return self.data.union(self.defaults, self.aliases, self.derived)

    def initialize(self, piece: Piece, *args: Value) -> None:
        keywords = args[-1] if len(args) > len(self.positional) and isinstance(args[-1], dict) else {}
        piece.given = dict(zip(self.positional, args, strict=False)) | fields_of(keywords)
        for key in self.required:
            if key not in piece.given:
                place = next(filter(None, map(location_of, keywords)), None)
                raise Invalid(f"a {self.name.lower()} needs `{key}:`", place)

    def blueprint(self) -> Module:
        """A class to copy into each title's own world."""
        cls = Module(self.name)
        for attribute in self.attributes:
            define_attribute(cls, attribute)
        for name, function in {"initialize": self.initialize, **self.methods}.items():
            cls.define(name, Native(function))
        cls.allocate = type(self.name, (Piece,), {"kind": self})
        return cls


def fields_of(keywords: Mapping[Any, Value]) -> Fields:
    """Ruby reads only the keys that are symbols. Any other keeps its quotes, so that it is not taken for one."""
    return {
        key.name if type(key) is Symbol else send(key, "to_s", []) if isinstance(key, Symbol) else f"'{key}'": value
        for key, value in keywords.items()
    }


def standard_class(near: Module, kind: Kind) -> Module:
    """The class of this kind in the world that `near` belongs to."""
    cls: Module = near.nesting[-1].constants["Engine"].variables[kind.name]
    return cls


def make(cls: Module, given: Fields) -> Piece:
    piece = cls.allocate(cls)
    assert isinstance(piece, Piece), "only the classes of this module are made this way"
    piece.given = given
    return piece


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _answers(kind: str) -> dict[str, Callable[[Piece], bool]]:
    questions = dict.fromkeys(("company?", "corporation?", "minor?", "player?"), lambda _: False)
    return questions | {f"{kind}?": lambda _: True}


def _abilities(entity: Piece) -> list[Value]:
    return [entity.sibling(ABILITY, **fields_of(ability)) for ability in entity.given.get("abilities") or ()]


def _tokens(operator: Piece) -> list[Value]:
    return [operator.sibling(TOKEN, price=price) for price in operator.given["tokens"]]


def _shares(corporation: Piece) -> list[Value]:
    percents = corporation.given.get("shares") or [20, *[10] * 8]
    return [corporation.sibling(SHARE, percent=p, index=n, president=n == 0) for n, p in enumerate(percents)]


def cell_types(cls: Module) -> dict[str, str]:
    """What each letter of a market cell means in the world of this class. A fork may have letters of its own."""
    meanings = to_plain(standard_class(cls, SHARE_PRICE).constant("TYPE_MAP"))
    if not isinstance(meanings, dict) or not all(isinstance(text, str) for pair in meanings.items() for text in pair):
        raise Unevaluable("SharePrice::TYPE_MAP must be a hash from letters to symbols")
    return meanings


def _cells(market: Piece) -> list[Value]:
    meanings = cell_types(market.cls)

    def cell(code: Value, row: int, column: int) -> Piece | None:
        found = fields_of(code) if isinstance(code, dict) else parse_cell(code, meanings=meanings)
        if not found:
            return None
        types = [symbol(send(name, "to_s", [])) for name in found.get("types", ())]
        return market.sibling(SHARE_PRICE, price=found["price"], types=types, coordinates=[row, column])

    return [[cell(code, r, c) for c, code in enumerate(row)] for r, row in enumerate(market.given["rows"])]


def _par_prices(market: Piece) -> list[Value]:
    cells = [cell for row in market.get("@market") for cell in row if cell and cell.given["types"]]
    pars = [cell for cell in cells if cell.given["types"][0].name in PAR_TYPES]
    return sorted(pars, key=lambda cell: (cell.given["price"], cell.given["coordinates"][::-1]), reverse=True)


def _events(train: Piece) -> list[Value]:
    copy, events = train.given.get("index", 0) + 1, train.given.get("events") or ()
    # In the browser a symbol equals its string, so the site also plays an event whose keys are symbols.
    events = [event if event.get("type") is not None else fields_of(event) for event in events]
    for event in events:
        if event.get("type") is None:
            raise Invalid("an event needs a 'type'", next(filter(None, map(location_of, event)), None))
    return [event for event in events if (event.get("when") or 1) == copy]


def _forget_train(depot: Piece, train: Value) -> None:
    delete(depot.get("@trains"), train)
    delete(depot.get("@upcoming"), train)


def _add_train(depot: Piece, train: Value) -> None:
    push(depot.get("@trains"), train)
    push(depot.get("@upcoming"), train)


def _pay(bank: Piece, cash: Value, player: Piece, _options: Value = None) -> None:
    bank.derived.setdefault("payments", []).append((player, cash))


def _player_name(_: Piece) -> Value:
    """Like a draw, it differs from game to game, so a section that needs it keeps what the title's data alone gives."""
    raise DependsOnChance("the name of a player is not known at set-up")


_ENTITY_METHODS: dict[str, Callable[..., Value]] = {
    "close!": lambda entity: entity.set("@closed", True),
    "closed?": lambda entity: entity.variables.get("@closed", False),
    "all_abilities": lambda entity: entity.get("@abilities"),
    "add_ability": lambda entity, ability: push(entity.get("@abilities"), ability),
    "remove_ability": lambda entity, ability: delete(entity.get("@abilities"), ability),
}
_OPERATOR_DATA = _names("coordinates city color text_color type reservation_color destination_coordinates tokens")
_OPERATOR_DEFAULTS: Fields = dict.fromkeys(("coordinates", "city", "type", "destination_coordinates", "owner"))
_OPERATOR_DERIVED: dict[str, Callable[[Piece], Value]] = {
    "abilities": _abilities,
    "tokens": _tokens,
}
_OPERATOR_ALIASES = {"id": "sym", "name": "sym", "full_name": "name"}

ABILITY = Kind(
    "Ability",
    data=_names("type description desc_detail count hexes tiles owner_type"),
    defaults=dict.fromkeys(("description", "count", "owner")),
)
TOKEN = Kind("Token", ("corporation",), data=_names("price"), defaults={"price": 0, "used": False, "logo": None})
SHARE = Kind(
    "Share",
    ("corporation",),
    data=_names("percent"),
    aliases={"president": "president", "index": "index"},
    defaults={"buyable": True, "counts_for_limit": True, "last_cert": False, "double_cert": False},
)
SHARE_PRICE = Kind("SharePrice", aliases={name: name for name in ("price", "types", "coordinates")})
COMPANY = Kind(
    "Company",
    required=("sym", "name", "value"),
    data=_names("name value revenue desc min_price max_price discount treasury type interval color text_color meta"),
    defaults={"revenue": 0, "desc": "", "discount": 0, "type": None, "owner": None},
    aliases={"id": "sym", "sym": "sym"},
    derived={"abilities": _abilities},
    methods=_ENTITY_METHODS | _answers("company"),
)
CORPORATION = Kind(
    "Corporation",
    required=("sym", "name", "tokens"),
    data=_OPERATOR_DATA
    | _names("capitalization float_percent max_ownership_percent always_market_price min_price floatable"),
    defaults=_OPERATOR_DEFAULTS
    | {"capitalization": symbol("full"), "float_percent": 60, "max_ownership_percent": 60, "floatable": True}
    | {"par_price": None, "ipoed": False, "always_market_price": False},
    aliases=_OPERATOR_ALIASES,
    derived=_OPERATOR_DERIVED
    | {
        "shares": _shares,
        "ipo_shares": lambda corporation: corporation.get("@shares"),
        "presidents_share": lambda corporation: corporation.get("@shares")[0],
        "ipo_owner": lambda corporation: corporation.given.get("ipo_owner") or corporation,
    },
    methods=_ENTITY_METHODS | _answers("corporation"),
)
MINOR = Kind(
    "Minor",
    required=("sym", "name", "tokens"),
    data=_OPERATOR_DATA,
    defaults=_OPERATOR_DEFAULTS,
    aliases=_OPERATOR_ALIASES,
    derived=_OPERATOR_DERIVED,
    methods=_ENTITY_METHODS | _answers("minor"),
)
TRAIN = Kind(
    "Train",
    required=("name", "distance", "price"),
    data=_names("name distance price rusts_on obsolete_on available_on discount multiplier reserved events index"),
    defaults=dict.fromkeys(("rusts_on", "obsolete_on", "available_on", "discount", "multiplier"))
    | {"reserved": False, "buyable": True, "index": 0},
    aliases={"sym": "name"},
    derived={"events": _events},
    methods={"id": lambda train: f"{train.given['name']}-{train.get('@index')}"},
)
DEPOT = Kind(
    "Depot",
    ("trains", "game"),
    aliases={"trains": "trains", "game": "game"},
    derived={"upcoming": lambda depot: list(depot.given["trains"])},
    methods={
        "remove_train": lambda depot, train: delete(depot.get("@upcoming"), train),
        "forget_train": _forget_train,
        "add_train": _add_train,
    },
)
TILE = Kind(
    "Tile",
    data=_names("hidden label"),
    aliases={name: name for name in ("name", "index", "unlimited", "hidden")},
    derived={"color": lambda tile: symbol(send(tile.given["color"], "to_s", []))},
    methods={"id": lambda tile: f"{tile.given['name']}-{tile.given['index']}"},
)
STOCK_MARKET = Kind("StockMarket", ("rows", "unlimited_types"), derived={"market": _cells, "par_prices": _par_prices})
BANK = Kind("Bank", ("cash",), aliases={"cash": "cash"}, methods={"spend": _pay})
PLAYER = Kind("Player", data=_names("name id"), derived={"name": _player_name}, methods=_answers("player"))
PHASE = Kind(
    "Phase",
    ("phases", "game"),
    aliases={"phases": "phases"},
    derived={
        "current": lambda phase: phase.given["phases"][0],
        "name": lambda phase: phase.get("@current")[symbol("name")],
        "status": lambda phase: phase.get("@current").get(symbol("status")) or [],
    },
)
ROUND = Kind("Round", ("game", "steps"))
MAP = Kind("Map", ("hexes",))
LOG = Kind("GameLog", methods={"<<": lambda log, _: log})

KINDS = (
    *(ABILITY, TOKEN, SHARE, SHARE_PRICE, COMPANY, CORPORATION, MINOR, TRAIN, DEPOT, TILE, STOCK_MARKET, BANK),
    *(PLAYER, PHASE, ROUND, MAP, LOG),
)
REPLACEABLE = (COMPANY, CORPORATION, TRAIN, DEPOT, PLAYER)
"""The kinds whose class is a constant of the game, such as `TRAIN_CLASS`."""
