"""The constants and methods of upstream's base game: ours, with a checkout's own laid over them."""

from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path

from convert18.importer.base_game.calls import SOURCES, STAND_INS
from convert18.importer.base_game.game import Game, StandIn
from convert18.importer.base_game.supplies import depot
from convert18.importer.base_game.tables import defaults
from convert18.ruby import Unevaluable, read_program
from convert18.ruby.core import top_level
from convert18.ruby.core.modules import define_attribute
from convert18.ruby.objects import Method, Module, Native, Unknown
from convert18.ruby.program import Program
from convert18.ruby.syntax.definitions import RubyMethod
from convert18.ruby.values import Block, Value


@dataclass(frozen=True, slots=True)
class BaseGame:
    constants: dict[str, Value]
    meta: dict[str, Value]
    methods: dict[str, Method]
    class_methods: dict[str, Method]


@dataclass(frozen=True, slots=True)
class _Borrowed:
    """A method of the checkout's base.rb, which is read once and then run in the world of whichever game calls it."""

    method: RubyMethod
    span: None = None

    def invoke(self, receiver: Game | Module, args: list[Value], block: Block | None) -> Value:
        root = (receiver.cls if isinstance(receiver, Game) else receiver).nesting[-1]
        engine = root.constants["Engine"]
        games = engine.constants["Game"]
        base = games.constants["Base"]
        owner = base if isinstance(receiver, Game) else base.singleton
        method = RubyMethod(self.method.name, owner, (base, games, engine, root), self.method.span)
        return method.invoke(receiver, args, block)


def _borrowed(module: Module) -> dict[str, Method]:
    return {name: _Borrowed(m) if isinstance(m, RubyMethod) else m for name, m in module.methods.items()}


@cache
def needs_play(name: str) -> Native:
    def fail(*_: Value) -> None:
        raise Unevaluable(f"`{name}` needs a game in play")

    return Native(fail, takes_block=True)


def _data(module: Module) -> dict[str, Value]:
    return {name: value for name, value in module.constants.items() if not isinstance(value, Module | Unknown)}


@lru_cache(maxsize=4)
def class_constants(program: Program, name: str) -> dict[str, Value]:
    """The data constants that a checkout's file gives one of the engine's classes."""
    root = top_level()
    cls = root.nested("Engine").nested(name, is_class=True)
    program.run(root)
    return _data(cls)


def _stand_ins(base: Module) -> dict[str, StandIn]:
    """Our stand-ins for the steps that need the whole engine, in the form that fits this base.rb."""
    handler = base.methods["init_train_handler"]
    if handler.span and "[:num] || num_trains" in handler.span.code:
        return {**STAND_INS, "init_train_handler": StandIn(partial(depot, stated_number_wins=True))}
    return STAND_INS


@lru_cache(maxsize=4)
def _base_game(*programs: Program) -> BaseGame:
    root = top_level()
    games = root.nested("Engine").nested("Game")
    meta, base = games.nested("Meta"), games.nested("Base", is_class=True)
    base.methods = {name: needs_play(name) for name in defaults().methods}
    base.methods |= SOURCES
    for name in defaults().attributes:
        define_attribute(base, name, writes=False)
    for program in programs:
        program.run(root)
    constants, meta_constants = defaults().constants | _data(base), defaults().meta | _data(meta)
    return BaseGame(constants, meta_constants, _borrowed(base) | _stand_ins(base), _borrowed(base.singleton))


def base_game(checkout: Path | None) -> BaseGame:
    """`checkout` is the folder that holds upstream's base.rb."""
    paths = (checkout / "meta.rb", checkout / "base.rb") if checkout else ()
    return _base_game(*(read_program(path) for path in paths if path.is_file()))
