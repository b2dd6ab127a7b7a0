"""A file as something to run. Those that were used lately stay parsed and compiled, for other evaluations to use."""

import atexit
from collections import deque
from functools import lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from convert18.ruby import syntax
from convert18.ruby.core import top_level
from convert18.ruby.errors import Fault, Location, Refused
from convert18.ruby.limits import keeping_seals, refill
from convert18.ruby.objects import Instance, Module, look_up
from convert18.ruby.source import Source, read_source
from convert18.ruby.syntax.scope import Scope, parts
from convert18.ruby.values import Value


class Program:
    def __init__(self, source: Source) -> None:
        self.source = source
        try:
            self._body = syntax.definitions.Body(Scope(source), parts(source.root))
        except RecursionError:
            raise Refused("the code is nested too deeply", Location(source.path, 1)) from None

    def run(self, root: Module, main: Instance | None = None) -> None:
        """Define the file's modules and constants in `root`. `main` answers calls such as `require`."""
        try:
            with keeping_seals(root.seals):
                self._body.run(main or Instance(root), (root,))
        except RecursionError:
            raise Refused("values or files are nested too deeply", Location(self.source.path, 1)) from None


_alive: WeakValueDictionary[tuple[Path, bytes, bool], Program] = WeakValueDictionary()
_latest: deque[Program] = deque(maxlen=100)


@lru_cache(maxsize=500)
def _keep(program: Program) -> None:
    """Few files are asked for a second time, and those that are will likely be asked for again."""


# Left to Python's own shutdown, all this would be searched for garbage several times before it was freed.
atexit.register(_latest.clear)
atexit.register(_keep.cache_clear)


def read_program(path: Path, *, tracing: bool = False) -> Program:
    content = read_source(path)
    if program := _alive.get((path, content, tracing)):
        _keep(program)
    else:
        program = _alive[path, content, tracing] = Program(Source(path, content, tracing=tracing))
        _latest.append(program)
    return program


def evaluate(code: str) -> Value:
    """The value of a snippet of Ruby."""
    refill()
    root = top_level()
    Program(Source(Path("snippet.rb"), f"VALUE = begin; {code}\nend".encode(errors="replace"))).run(root)
    if root.faults:
        raise root.faults[0]
    try:
        return look_up("VALUE", (root,))
    except Fault as fault:
        fault.place(Location(Path("snippet.rb"), 1))
        raise
