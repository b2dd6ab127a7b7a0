"""A state as bytes, for another process.

That process compiles the ruleset for itself. So what belongs to the ruleset or to a module, and is compared by
identity, is sent by name; only what the game has made is sent whole.
"""

from __future__ import annotations

import dataclasses
import io
import pickle
import sys
import zlib
from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from importlib import import_module
from operator import getitem
from types import FunctionType, MappingProxyType
from typing import Any

from typing_extensions import override

from convert18.engine.board.graph import LaidTile, Leg
from convert18.engine.board.links import Link
from convert18.engine.journal import Chapter
from convert18.engine.ruleset import Ruleset
from convert18.engine.state import State
from convert18.engine.trains.fleet import Train
from convert18.engine.variables import Variable

_FIELDS = tuple(each.name for each in dataclasses.fields(State))
_PACKAGES = ("convert18.engine.", "convert18.mechanics.", "convert18.rules.")


def pack(game: State) -> bytes | None:
    """None if a variable holds what cannot be sent, such as a function."""
    chapters, chapter = [], game.journal
    while chapter:
        chapters.append(chapter)
        chapter = chapter.previous
    packed = io.BytesIO()
    pickle.dump(_catalogue(game.rules).layout, packed)
    try:
        _Packer(packed, game.rules).dump((chapters[::-1], game))  # Oldest first, or pickle would recurse along them.
    except (pickle.PicklingError, AttributeError, TypeError):
        return None
    return packed.getvalue()


def unpack(packed: bytes, rules: Ruleset) -> State | None:
    """None if it was packed by an engine or a rules module that has since changed shape."""
    stream = io.BytesIO(packed)
    if pickle.load(stream) != _catalogue(rules).layout:
        return None
    try:
        game: State = _Unpacker(stream, rules).load()[1]
    except (AttributeError, ImportError, LookupError, TypeError):
        return None
    return game


class _Catalogue:
    """What a ruleset's games share."""

    def __init__(self, rules: Ruleset) -> None:
        self.parts = list(_parts(rules))
        self.numbers = {id(part): number for number, part in enumerate(self.parts)}
        self.constants = dict(reversed(list(_constants(rules))))  # The first to have one is its own module.
        self.layout = zlib.crc32(" ".join([*_FIELDS, *(type(part).__name__ for part in self.parts)]).encode())


_catalogue = lru_cache(maxsize=32)(_Catalogue)


def _parts(rules: Ruleset) -> Iterator[object]:
    printed, setup = rules.printed, rules.setup
    yield from (rules, rules.settings, printed, printed.round, *rules.phases, *rules.market.cells.values())
    yield from (*rules.entities.values(), *rules.hexes.values(), *(each.tile for each in setup.hexes))
    yield from (tile.design for tile in rules.tiles.values())
    for round in rules.rounds.values():
        yield from (round, *round.steps)
    for train in rules.trains.values():
        yield from (train, *train.models.values())
    for tokens in printed.tokens.values():
        yield from tokens
    for abilities in printed.abilities.values():
        yield from (part for ability in abilities for part in (ability, ability.key))


def _constants(rules: Ruleset) -> Iterator[tuple[int, tuple[object, ...]]]:
    """Where each object that the engine's and the title's modules keep at their top is to be found, by its `id`."""
    steps = [type(step) for round in rules.rounds.values() for step in round.steps]
    own = {getattr(each, "__module__", "") for each in (*steps, *(change.function for change in rules.changes))}
    for home, module in list(sys.modules.items()):
        if home in own or home.startswith(_PACKAGES):
            for name, value in list(vars(module).items()):
                inner = value.items() if type(value) is dict else enumerate(value) if type(value) is tuple else ()
                for path, each in [((), value), *(((key,), each) for key, each in inner if type(key) in (int, str))]:
                    if _goes_by_identity(each):
                        yield id(each), (home, name, *path)


def _goes_by_identity(value: object) -> bool:
    return not callable(value) and not any("__eq__" in vars(kind) for kind in type(value).__mro__[:-1])


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, rules: Ruleset) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.rules, self.catalogue = rules, _catalogue(rules)

    @override
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, tuple | type | FunctionType):
            return NotImplemented
        if (number := self.catalogue.numbers.get(id(value))) is not None:
            return _part, (number,)
        match value:
            case Chapter():
                return Chapter, (value.previous, value.jottings)
            case Variable():
                return _constant, value.address
            case Leg():
                laid = next(laid for laid in value.hex.tiles_seen() if value in laid.legs)
                return _leg, (laid, laid.legs.index(value))
            case Link():
                return Link, (value.start, value.end, value.legs)
            case Train() if (earlier := self._predecessor(value)) is not None:
                return getattr, (earlier, "successor")
            case State():
                left_out = {"hooks": None, "jottings": (), "reaches": None}
                return _state, (tuple(left_out.get(name, getattr(value, name)) for name in _FIELDS),)
            case MappingProxyType():
                return _read_only, (dict(value),)
        if address := self.catalogue.constants.get(id(value)):
            return _constant, address
        return NotImplemented

    def _predecessor(self, train: Train) -> Train | None:
        """The copy before it, if it is one of an unlimited train that the ruleset has."""
        for first in self.rules.trains.values():
            earlier: Train | None = first
            while earlier and (later := vars(earlier).get("successor")) is not train:
                earlier = later
            if earlier:
                return earlier
        return None


class _Unpacker(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, rules: Ruleset) -> None:
        super().__init__(file)
        self.parts = _catalogue(rules).parts

    @override
    def find_class(self, module: str, name: str) -> Any:
        return self.parts.__getitem__ if (module, name) == (__name__, "_part") else super().find_class(module, name)


def _part(number: int) -> object:
    """Stands in the bytes for a look in the catalogue, which `_Unpacker` puts in its place."""
    raise pickle.UnpicklingError("a state is unpacked with its ruleset")


def _constant(module: str, name: str, *path: Any) -> object:
    return reduce(getitem, path, getattr(import_module(module), name))


def _leg(laid: LaidTile, index: int) -> Leg:
    return laid.legs[index]


def _read_only(entries: dict[Any, Any]) -> Mapping[Any, Any]:
    return MappingProxyType(entries)


def _state(values: tuple[Any, ...]) -> State:
    game = State(*values)
    game.hooks = game.rules.hooks
    return game
