"""Builds the `Engine` module that a title's source is loaded into."""

from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from string import ascii_uppercase

from convert18.importer.base_game import pieces
from convert18.importer.base_game.base import BaseGame, base_game, class_constants, needs_play
from convert18.importer.base_game.game import Game
from convert18.importer.base_game.tables import defaults
from convert18.ruby import read_program
from convert18.ruby.core.coerce import mapping
from convert18.ruby.dispatch import OBJECT, send
from convert18.ruby.objects import Instance, Module, Native
from convert18.ruby.syntax.literals import fresh
from convert18.ruby.values import DefaultHash, Value, symbol
from convert18.title.market import CELL_TYPES, PAR_TYPES

_NAMESPACES = ("Step", "Round", "Ability", "Action", "Part")
_OTHER_MODULES = ("Abilities", "Assignable", "Entity", "Operator", "Ownable", "Passer", "ShareHolder", "Spender")
_OTHER_CLASSES = (
    *("DistanceGraph", "Graph", "Hex", "Item", "Loan", "OperatingInfo", "PlayerInfo", "Route", "ShareBundle"),
    *("SharePool", "BaseMovement", "OneDimensionalMovement", "TwoDimensionalMovement"),
)
_CLASS_CONSTANTS: dict[str, dict[str, Value]] = {
    "Corporation": {"SHARES": [20, *[10] * 8]},
    "Hex": {"LETTERS": [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]},
    "SharePrice": {
        "TYPE_MAP": {letter: symbol(name) for letter, name in CELL_TYPES.items()},
        "PAR_TYPES": [symbol(name) for name in sorted(PAR_TYPES)],
    },
    "Tile": {"ALL_EDGES": list(range(6))},
}
_ONE_TRAIN = ["One train a turn", "A corporation may buy only one train from the depot in a turn"]
_STEP_CONSTANTS = {"SingleDepotTrainBuy": {"STATUS_TEXT": {"limited_train_buy": _ONE_TRAIN}}}

# Upstream gives every object this method. Like `freeze`, it changes no value.
OBJECT.add({"deep_freeze": lambda value: value})


def _holdings(holder: Instance) -> Value:
    if "@shares_by_corporation" not in holder.variables:
        holdings = holder.variables["@shares_by_corporation"] = DefaultHash()
        holdings.fill = lambda entries, corporation: entries.setdefault(corporation, [])
    return holder.variables["@shares_by_corporation"]


@cache
def _blueprints() -> dict[str, Module]:
    return {kind.name: kind.blueprint() for kind in pieces.KINDS}


def _title(module: Module) -> Value:
    *_, outer, last = module.name.split("::")
    return module.constant("GAME_TITLE") or (outer if last in ("Game", "Meta") else last)[1:]


def _include_meta(game: Module, meta: Module) -> None:
    send(game, "include", [meta])
    for holder in reversed(meta.ancestors):
        game.constants |= holder.constants
        game.constant_locations |= holder.constant_locations
    game.constants["META"] = meta


def _register_colors(game: Module, colors: Value) -> None:
    """Upstream had this until April 2026, so most forks call it. A colour that is not listed stands for itself."""
    palette = DefaultHash(mapping(colors))
    palette.fill = lambda _, name: name
    game.set_constant("COLORS", palette)


def _meta_methods(meta: Module) -> Module:
    methods = Module("Engine::Game::Meta::ClassMethods")
    methods.methods = {
        "title": Native(_title),
        "meta": Native(lambda module: module),
        "check_options": Native(lambda *_: None),
        "min_players": Native(lambda module, *_: module.constant("PLAYER_RANGE")[0]),
        "max_players": Native(lambda module, *_: module.constant("PLAYER_RANGE")[1]),
    }
    meta.singleton.define("included", Native(lambda _, module: module.singleton.include(methods)))
    return methods


class Engine:
    """`checkout` is the folder that holds upstream's base.rb, whose constants and simple methods then win."""

    def __init__(self, root: Module, checkout: Path | None) -> None:
        self.root = root
        self.module = root.nested("Engine")
        self.games = self.module.nested("Game")
        self._add_classes(checkout)
        self.base = self._add_base(base_game(checkout))
        self.mixins = [self._mixin(name, methods) for name, methods in defaults().mixins.items()]

    def _add_classes(self, checkout: Path | None) -> None:
        engine = self.module
        for name, blueprint in _blueprints().items():
            cls = engine.variables[name] = Module(f"Engine::{name}", is_class=True)
            cls.methods, cls.allocate, cls.nesting = dict(blueprint.methods), blueprint.allocate, (cls, self.root)
            if name not in (*_NAMESPACES, "Map"):
                engine.constants[name] = cls
        for name in (*_OTHER_MODULES, *_OTHER_CLASSES):
            engine.nested(name, is_class=name in _OTHER_CLASSES)
        for name, constants in _CLASS_CONSTANTS.items():
            engine.constants[name].constants = fresh(constants)
        if checkout and (path := checkout.parent / "share_price.rb").is_file():
            engine.constants["SharePrice"].constants |= fresh(class_constants(read_program(path), "SharePrice"))
        engine.constants["ShareHolder"].define("shares_by_corporation", Native(_holdings))
        for name in ("GameError", "OptionError"):
            engine.nested(name, is_class=True, superclass=self.root.constants["RuntimeError"])
        for name in _NAMESPACES:
            known = {"Step": defaults().steps, "Round": defaults().rounds}.get(name)
            folder = checkout and checkout.parent / name.lower()
            namespace = engine.nested(name)
            namespace.autoload = self._stand_ins(namespace, engine.variables.get(name), known, folder)

    def _stand_ins(
        self, namespace: Module, parent: Module | None, known: Collection[str] | None, folder: Path | None
    ) -> Callable[[str], None]:
        """Makes a namespace's classes as they are first named. Where no list is `known`, any name will do."""

        def define(name: str) -> None:
            in_checkout = (path.stem.replace("_", "") for path in (folder.glob("*.rb") if folder else ()))
            if known is None or name in known or name.lower() in in_checkout:
                cls = namespace.nested(name, is_class=True, superclass=parent)
                cls.nesting = (cls, self.root)
                cls.constants = fresh(_STEP_CONSTANTS.get(name, {}))

        return define

    def _add_base(self, given: BaseGame) -> Module:
        meta, base = self.games.nested("Meta"), self.games.nested("Base", is_class=True)
        meta.constants, base.constants, base.methods = fresh(given.meta), fresh(given.constants), dict(given.methods)
        for kind in pieces.REPLACEABLE:
            base.constants[f"{kind.name.upper()}_CLASS"] = self.module.constants[kind.name]
        base.nesting, base.allocate = (base, self.root), Game
        base.include(meta)
        base.singleton.include(_meta_methods(meta))
        base.singleton.methods = dict(given.class_methods)
        base.singleton.define("register_colors", Native(_register_colors))
        base.singleton.define("include_meta", Native(_include_meta))
        base.singleton.define("meta", Native(lambda game: game.constant("META")))
        return base

    def _mixin(self, name: str, methods: list[str]) -> Module:
        module = (self.games if name == "Tranches" else self.root).nested(name)
        module.methods = {method: needs_play(method) for method in methods}
        return module
