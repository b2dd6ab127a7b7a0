"""A game that is being set up, and what upstream's base game does at each step of that."""

from collections.abc import Callable
from typing import Any

from convert18.importer.base_game import pieces
from convert18.importer.base_game.choice import Choice
from convert18.importer.base_game.pieces import Kind, Piece
from convert18.importer.faults import Invalid
from convert18.ruby import DependsOnChance, Raised, Unevaluable
from convert18.ruby.dispatch import class_name, send
from convert18.ruby.limits import reserve
from convert18.ruby.objects import Instance, Module, Native, Unknown
from convert18.ruby.text import format_text
from convert18.ruby.values import Chance, Keywords, Set, Value, location_of, symbol, truthy

UNLIMITED = "unlimited"
_PIECE_SIZE = 16
_MUTABLE = (list, dict, Instance, Chance, Set)
_ON_THE_TABLE = ("@turn", "@phase", "@depot", "@companies", "@corporations", "@minors", "@tiles", "@stock_market")


class Game(Instance):
    """It notes what is read and written, so that each section is worked out only for the set-ups that it asks about."""

    def __init__(self, cls: Module) -> None:
        super().__init__(cls)
        self.steady_memos: set[str] = set()
        """Memos that it does not matter who worked out first. One that turns out to be mutable is dropped."""
        self.reads: dict[str, None] = {}
        self.writes: set[str] = set()
        self.on_read: Callable[[str], object] = len
        self.maybe_set: frozenset[str] = frozenset()
        """Variables that are unset here, but that code which was not run may have set."""
        self.only_data = True
        """Whether a title file can hold all that has been done."""
        self.notes: dict[str, Any] = {}

    def get(self, name: str) -> Value:
        if name in self.maybe_set and name not in self.variables:
            self._read(name)
            raise Unevaluable(f"{name} may be set by code that is not evaluated")
        return self._read(name)

    def get_memo(self, name: str) -> Value:
        return self.variables.get(name) if name in self.steady_memos else self._read(name)

    def _read(self, name: str) -> Value:
        if name not in self.writes and name not in self.reads:
            self.reads[name] = None
            self.on_read(name)
        value = self.variables.get(name)
        if type(value) is Unknown:
            raise value.raised()
        return value

    def set(self, name: str, value: Value) -> None:
        if isinstance(value, _MUTABLE):
            self.steady_memos.discard(name)
        self.writes.add(name)
        self.variables[name] = value

    def has_read_the_table(self) -> bool:
        """Whether what was read will change in play, so that asking again may give another answer."""
        return not self.reads.keys().isdisjoint(_ON_THE_TABLE)

    def call(self, name: str, *args: Value) -> Value:
        return send(self, name, list(args))

    def overrides(self, name: str) -> bool:
        """Whether the title has its own way to do one of the steps in STRUCTURE."""
        return self.cls.find_method(name) is not STRUCTURE[name]

    def constant(self, name: str) -> Value:
        return self.cls.constant(name)

    def player_count(self) -> int:
        return len(self.get("@players"))

    def new(self, kind: Kind, *args: Value) -> Value:
        return send(pieces.standard_class(self.cls, kind), "new", list(args))

    def checked(self, value: Value, kind: type, what: str, near: Value = None) -> Any:
        """The value, if it has the type that the engine needs. `near` is something written beside it."""
        if type(value) is Chance:
            raise DependsOnChance
        if not isinstance(value, kind) or (type(value) is bool and kind is int):
            wanted = {list: "an array", dict: "a hash", int: "an integer", str: "a string"}.get(
                kind, "of its own class"
            )
            found = "nil" if value is None else class_name(value)
            raise Invalid(f"{what} must be {wanted}, not {found}", location_of(value) or location_of(near))
        return value

    def counted(self, value: Value, what: str, near: Value) -> int:
        if type(value) is not int or value < 0:
            self.checked(value, int, what, near)
            raise Invalid(f"{what} is negative", location_of(near))
        return value

    def hashes(self, hook: str, what: str) -> list[dict[Any, Value]]:
        return [self.checked(item, dict, f"each of {what}") for item in self.checked(self.call(hook), list, what)]


# How the parts are put together. These always stand in for upstream's, which need the whole engine.
STRUCTURE: dict[str, Native] = {}
# Where the parts come from. In a checkout, the checkout's own are used.
HOOKS: dict[str, Native] = {}


def _structure(function: Callable[..., Value]) -> Callable[..., Value]:
    STRUCTURE[function.__name__] = Native(function)
    return function


@_structure
def init_optional_rules(game: Game, given: Value) -> Value:
    rules = given.copy() if isinstance(given, Choice) else send(given or [], "map", [], lambda r: send(r, "to_sym", []))
    game.notes["limits_rules_by_players"] = True
    for rule in game.constant("OPTIONAL_RULES"):
        counts = rule.get(symbol("players"))
        if counts and not send(counts, "include?", [game.player_count()]):
            name = rule.get(symbol("sym"))
            rules.settle([name], False) if isinstance(rules, Choice) else send(rules, "delete", [name])
    game.notes["settled"] = dict(rules.settled) if isinstance(rules, Choice) else {}
    return rules


def _check_player_range(game: Game) -> None:
    if game.constant("PLAYER_RANGE") is not None:
        arguments = [game.get("@optional_rules"), game.player_count()]
        fewest, most = (send(game.cls, limit, arguments) for limit in ("min_players", "max_players"))
        if not fewest <= game.player_count() <= most:
            raise Raised(f"these rules are for {fewest} to {most} players")


@_structure
def init_companies(game: Game, players: Value = None) -> list[Value]:
    companies = []
    for company in game.hashes("game_companies", "the companies"):
        fewest = company.get(symbol("min_players"))
        if not fewest or game.checked(fewest, int, "min_players") <= len(players or game.get("@players")):
            companies.append(send(game.constant("COMPANY_CLASS"), "new", [Keywords(company)]))
    return companies


@_structure
def init_stock_market(game: Game) -> Value:
    options = ("multiple_buy_types", "sold_out_top_row_movement")
    keywords = Keywords({symbol(option): game.constant(option.upper()) for option in options})
    return game.new(pieces.STOCK_MARKET, game.call("game_market"), game.constant("CERT_LIMIT_TYPES"), keywords)


@_structure
def init_minors(game: Game) -> list[Value]:
    return [game.new(pieces.MINOR, Keywords(minor)) for minor in game.hashes("game_minors", "the minors")]


@_structure
def init_corporations(game: Game, _market: Value = None) -> list[Value]:
    usual = {symbol("capitalization"): game.constant("CAPITALIZATION")}
    return [
        send(game.constant("CORPORATION_CLASS"), "new", [Keywords(usual | corporation | game.call("corporation_opts"))])
        for corporation in game.hashes("game_corporations", "the corporations")
    ]


def _for_player_count(game: Game, amount: Value) -> Value:
    return send(amount, "[]", [game.player_count()]) if isinstance(amount, dict) else amount


@_structure
def bank_starting_cash(game: Game) -> Value:
    return 0 if game.call("unlimited_bank?") else _for_player_count(game, game.constant("BANK_CASH"))


@_structure
def init_bank(game: Game) -> Value:
    return game.new(pieces.BANK, game.call("bank_starting_cash"), Keywords(game.call("init_bank_kwargs")))


@_structure
def init_cert_limit(game: Game) -> Value:
    table = game.call("game_cert_limit")
    game.only_data &= not game.has_read_the_table()
    limit = _for_player_count(game, table)
    if isinstance(limit, dict):
        corporations = len(game.get("@corporations"))
        limit = limit[min((size for size in limit if int(size) >= corporations), default=next(iter(limit)))]
    game.notes["cert_limit"] = (limit, table)
    return limit


@_structure
def init_starting_cash(game: Game, players: Value, bank: Value) -> None:
    cash = _for_player_count(game, game.constant("STARTING_CASH"))
    for player in players:
        send(bank, "spend", [cash, player])


def tile_amounts(game: Game) -> dict[Value, Value]:
    amounts = game.call("game_tiles")
    return {} if amounts == [] else dict(game.checked(amounts, dict, "the tiles"))


def tile_supply(game: Game, name: Value, amount: Value) -> tuple[pieces.Fields, int]:
    """What each copy of a tile is made from, and how many copies the game starts with."""
    game.checked(name, str, "a tile's name")
    custom = amount if isinstance(amount, dict) else {"count": amount}
    given = {"name": name, "unlimited": custom.get("count") == UNLIMITED, "hidden": truthy(custom.get("hidden"))}
    if custom is amount:
        given["color"], given["code"] = custom.get("color"), custom.get("code")
        given["extra"] = {key: value for key, value in custom.items() if key != "count" and key not in given}
    return given, 1 if given["unlimited"] else game.counted(custom.get("count"), f"the count of tile {name}", near=name)


@_structure
def init_tiles(game: Game) -> list[Value]:
    return [tile for name, amount in tile_amounts(game).items() for tile in game.call("init_tile", name, amount)]


@_structure
def init_tile(game: Game, name: Value, amount: Value) -> list[Value]:
    given, copies = tile_supply(game, name, amount)
    reserve(copies * _PIECE_SIZE)
    cls = pieces.standard_class(game.cls, pieces.TILE)
    return [pieces.make(cls, given | {"index": index}) for index in range(copies)]


@_structure
def num_trains(_: Game, train: Value) -> Value:
    """An unlimited train starts with as many copies as its events need."""
    if train.get(symbol("num")) != UNLIMITED:
        return train.get(symbol("num"))
    return max((event.get("when") or 1 for event in train.get(symbol("events")) or ()), default=1)


@_structure
def init_train_handler(game: Game, *, stated_number_wins: bool = False) -> Value:
    """Older engines ask `num_trains` only about a train with no `num`, so their titles give nil for the others."""
    trains: list[Piece] = []
    for train in game.hashes("game_trains", "the trains"):
        stated = train.get(symbol("num"))
        copies = None if stated_number_wins and stated is not None else game.call("num_trains", train)
        copies = num_trains(game, train) if copies is None else copies
        if copies is None or train.get(symbol(UNLIMITED)) is True:
            game.notes.setdefault("unlimited_as_on_the_pages", []).append(train.get(symbol("name")))
            train = train | {symbol("num"): UNLIMITED}
            copies = num_trains(game, train)
        name = train.get(symbol("name"))
        reserve(game.counted(copies, f"the number of {name} trains", near=name) * _PIECE_SIZE)
        cls = game.constant("TRAIN_CLASS")
        for index in range(copies):
            if index and not cls.spans:
                trains.append(pieces.make(cls, trains[-1].given | {"index": index}))
            else:
                trains.append(send(cls, "new", [Keywords(train | {symbol("index"): index})]))
    return send(game.constant("DEPOT_CLASS"), "new", [trains, game])


@_structure
def init_hexes(game: Game, _companies: Value = None, _corporations: Value = None) -> Piece:
    return pieces.make(pieces.standard_class(game.cls, pieces.MAP), {"hexes": game.call("optional_hexes")})


@_structure
def init_phase(game: Game) -> Value:
    return game.new(pieces.PHASE, game.call("game_phases"), game)


@_structure
def location_name(game: Game, coordinate: Value) -> Value:
    return send(game.constant("LOCATION_NAMES"), "[]", [coordinate])


@_structure
def axes(game: Game) -> Value:
    return game.constant("AXES")


STRUCTURE |= {
    "check_player_range!": Native(_check_player_range),
    "optional_tiles": Native(lambda game: None),
    "rand": Native(lambda game: Chance()),
    "two_player?": Native(lambda game: game.player_count() == 2),
    "meta": Native(lambda game: send(game.cls, "meta", [])),
    "format_currency": Native(lambda game, amount: format_text(game.constant("CURRENCY_FORMAT_STR"), [amount])),
    "round_description": Native(lambda game, name, number=None: name),
}


def _constant_hook(name: str) -> Native:
    return Native(lambda game: game.constant(name))


def _round(kind: str, steps: str) -> Native:
    def build(game: Game, *number: Value) -> Value:
        engine = game.cls.nesting[-1].constant("Engine")
        listed = [engine.constant("Step").constant(name) for name in steps.split()]
        if not number:
            return send(engine.constant("Round").constant(kind), "new", [game, listed])
        listed.append([engine.constant("Step").constant("BuyCompany"), {symbol("blocks"): True}])
        options = Keywords({symbol("round_num"): number[0]})
        return send(engine.constant("Round").constant(kind), "new", [game, listed, options])

    return Native(build)


HOOKS |= {
    f"game_{name.lower()}": _constant_hook(name)
    for name in ("TRAINS", "PHASES", "MARKET", "TILES", "HEXES", "COMPANIES", "CORPORATIONS", "MINORS", "CERT_LIMIT")
} | {
    "game_end_check_values": _constant_hook("GAME_END_CHECK"),
    "layout": _constant_hook("LAYOUT"),
    "optional_hexes": Native(lambda game: game.call("game_hexes")),
    "corporation_opts": Native(lambda game: {}),
    "unlimited_bank?": Native(lambda game: game.constant("BANK_CASH") == symbol(UNLIMITED)),
    "init_bank_kwargs": Native(lambda game: {symbol("check"): symbol("bank") in game.call("game_end_check_values")}),
    "init_round": Native(lambda game: game.call("new_auction_round")),
    "new_stock_round": Native(lambda game: game.call("stock_round")),
    "new_operating_round": Native(lambda game, number=1: game.call("operating_round", number)),
    "new_auction_round": _round("Auction", "CompanyPendingPar WaterfallAuction"),
    "stock_round": _round("Stock", "DiscardTrain Exchange SpecialTrack BuySellParShares"),
    "operating_round": _round(
        "Operating", "Bankrupt Exchange SpecialTrack BuyCompany Track Token Route Dividend DiscardTrain BuyTrain"
    ),
}
