"""The stages of setting a game up, in upstream's order, and the sections that each gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from convert18.importer import readings
from convert18.importer.base_game import pieces, supplies
from convert18.importer.base_game.calls import STAND_INS
from convert18.importer.base_game.game import Game
from convert18.ruby import Raised, Unevaluable
from convert18.ruby.dispatch import send
from convert18.ruby.objects import Unknown
from convert18.ruby.values import Chance, symbol, truthy


@dataclass(frozen=True, slots=True, eq=False)
class Stage:
    name: str
    hooks: tuple[str, ...] = ()
    """The methods of the game that it calls, itself or through the base game."""
    makes: tuple[str, ...] = ()
    """The instance variables that hold its result."""
    build: Callable[[Game], object] = id
    read: Callable[[Game], dict[str, Any]] = lambda game: {}
    sections: tuple[str, ...] = ()
    before_chance: Callable[[Game], object] | None = None
    """Builds from the title's data alone, for when the title's own way depends on chance."""
    constant: str = ""
    """Where to point when a fault has no place of its own."""
    in_play: bool = False


def _simple(section: str, hooks: str, variable: str, *arguments: str, constant: str) -> Stage:
    hook = hooks.split()[0]

    def build(game: Game) -> None:
        # Our stand-ins need no arguments, and fetching them would tie this stage to others.
        given = [game.get(name) for name in arguments] if game.overrides(hook) else []
        game.set(variable, game.call(hook, *given))

    def before_chance(game: Game) -> None:
        game.set(variable, STAND_INS[hook].function(game))

    read = getattr(readings, section)
    return Stage(section, tuple(hooks.split()), (variable,), build, read, (section,), before_chance, constant)


def _build_money(game: Game) -> None:
    game.set("@bank", game.call("init_bank"))
    game.set("@cert_limit", game.call("init_cert_limit"))
    game.call("init_starting_cash", game.get("@players"), game.get("@bank"))


def _build_tiles(game: Game) -> None:
    if not any(map(game.overrides, ("init_tiles", "init_tile", "optional_tiles"))):
        # Nothing handles single copies, so they are only counted.
        game.notes["tiles"] = supplies.tile_batches(game)
        for name in ("@tiles", "@all_tiles"):
            game.set(name, Unknown(Unevaluable("the tiles can be looked at only by the methods that make them")))
        return
    game.set("@tiles", game.call("init_tiles"))
    game.set("@all_tiles", list(game.get("@tiles")))
    game.call("optional_tiles")


def _build_board(game: Game) -> None:
    given = [game.get("@companies"), game.get("@corporations")] if game.overrides("init_hexes") else []
    game.set("@hexes", game.call("init_hexes", *given))


def _board_before_chance(game: Game) -> None:
    game.set("@hexes", game.new(pieces.MAP, game.call("game_hexes")))


def _check_options(game: Game) -> None:
    count = game.player_count()
    verdict = send(game.call("meta"), "check_options", [game.get("@optional_rules"), count, count])
    if isinstance(verdict, dict) and truthy(error := verdict.get(symbol("error"))):
        raise Raised(str(error))


def _round(name: str, hook: str, starter: str = "") -> Stage:
    def read(game: Game) -> dict[str, Any]:
        start = game.cls.find_method(starter)
        if start and start.span and start.span.words.isdisjoint({hook, "super"}):
            raise Unevaluable(f"`{starter}` makes the round itself", start.span.location)
        # Chance stands for the round's number, so that code which looks at it is found out.
        number = [Chance()] if name == "operating" else []
        return {name: readings.round_spec(game, game.call(hook, *number), *number)}

    return Stage(name, (hook,), read=read, sections=(name,), in_play=True)


def _for_play(hook: str) -> Stage:
    """It gives no section, and matters only if a title's override sets something that a later stage reads."""
    return Stage(hook, (hook,), build=lambda game: game.call(hook))


def _never_run(_: Game) -> None:
    raise Unevaluable("this depends on the title's `initialize`, which is not evaluated")


_MONEY_HOOKS = (
    *("init_starting_cash", "init_cert_limit", "game_cert_limit", "init_bank", "bank_starting_cash", "unlimited_bank?"),
    *("init_bank_kwargs", "game_end_check_values"),
)
ADMISSION = Stage("admission", ("init_optional_rules", "check_player_range!"))
OPTION_CHECK = Stage("options", build=_check_options)
ROUNDS = (
    _round("initial", "init_round"),
    _round("stock", "stock_round", "new_stock_round"),
    _round("operating", "operating_round", "new_operating_round"),
)
SET_UP = (
    Stage("initialize", ("initialize",), build=_never_run),
    _simple("companies", "init_companies game_companies", "@companies", "@players", constant="COMPANIES"),
    _simple("market", "init_stock_market game_market", "@stock_market", constant="MARKET"),
    _simple("minors", "init_minors game_minors", "@minors", constant="MINORS"),
    _for_play("init_loans"),
    _simple(
        "corporations",
        "init_corporations game_corporations corporation_opts",
        "@corporations",
        "@stock_market",
        constant="CORPORATIONS",
    ),
    Stage(
        "money",
        _MONEY_HOOKS,
        ("@bank", "@cert_limit"),
        _build_money,
        readings.money,
        ("money",),
        constant="STARTING_CASH",
    ),
    Stage(
        "tiles",
        ("init_tiles", "init_tile", "game_tiles", "optional_tiles"),
        ("@tiles", "@all_tiles"),
        _build_tiles,
        readings.tiles,
        ("tiles",),
        lambda game: game.set("@tiles", supplies.tiles(game)),
        "TILES",
    ),
    _simple("trains", "init_train_handler game_trains num_trains", "@depot", constant="TRAINS"),
    _for_play("init_share_pool"),
    Stage(
        "board",
        ("init_hexes", "optional_hexes", "game_hexes", "location_name", "layout", "axes"),
        ("@hexes",),
        _build_board,
        readings.board,
        ("hexes", "location_names", "grid"),
        _board_before_chance,
        "HEXES",
    ),
    _for_play("init_graph"),
    _simple("phases", "init_phase game_phases", "@phase", constant="PHASES"),
    Stage(
        "game_end",
        ("game_end_check_values",),
        read=readings.game_end,
        sections=("game_end",),
        constant="GAME_END_CHECK",
    ),
)
