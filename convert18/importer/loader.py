"""Finds title folders, and loads one title's Ruby, with its parents', into a world of its own."""

import os
from collections.abc import Hashable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from convert18.errors import SourceError
from convert18.importer.base_game.engine import Engine
from convert18.importer.base_game.tables import Catalogue, catalogue, defaults, define_catalogue
from convert18.ruby import Location, Refused, Unevaluable, read_program
from convert18.ruby.core import top_level
from convert18.ruby.core.coerce import string
from convert18.ruby.limits import for_good, refill
from convert18.ruby.objects import Instance, Module, Native, Unknown
from convert18.ruby.program import Program
from convert18.ruby.source import Source
from convert18.ruby.values import Value

HEADLINE = ("TRAINS", "PHASES", "MARKET", "TILES", "HEXES", "GAME_END_CHECK")


def title_folder(path: Path | str) -> Path:
    """The folder of a title that is named by its folder or by one of its files."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 - resolving links would rename the title
    folder = path.parent if path.is_file() and path.suffix == ".rb" else path
    if not (folder / "game.rb").is_file():
        raise SourceError(f"{path}: {'no game.rb is there' if path.exists() else 'there is no such file or folder'}")
    return folder


def find_titles(source: Path | str) -> list[Path]:
    """The title folders in a source: a title, its game.rb, a folder of titles, or a checkout of upstream."""
    source = Path(source)
    for within in ("lib/engine/game", "engine/game", "game", "."):
        if (source / within / "base.rb").is_file() or (within == "." and not (source / "game.rb").is_file()):
            found = sorted(path.parent for path in (source / within).glob("[!.]*/game.rb"))
            if found:
                return found
    return [title_folder(source)]


def read_ahead(folder: Path, batch: Hashable) -> dict[Path, Program]:
    """A title's own files, compiled in one go. One that is refused is left out, to be reported when it is loaded."""
    programs = {}
    for path in _ruby_files(folder, batch):
        with suppress(Refused):
            programs[path] = read_program(path)
    return programs


def _squeezed(name: str) -> str:
    return name.lower().replace("_", "")


@lru_cache(maxsize=5000)
def _required(titles_folder: Path, asker: Path, name: str) -> tuple[Path, Path | None] | None:
    """The file that `require_relative` names and the title folder that holds it. None for a file of the engine."""
    path = os.path.normpath(f"{asker}/../{name.removesuffix('.rb')}.rb")
    top = str(titles_folder).rstrip(os.sep) + os.sep
    first, _, rest = path.removeprefix(top).partition(os.sep)
    is_standard = not rest and _squeezed(first[:-3]) in ("base", "meta", *map(_squeezed, defaults().mixins))
    return None if is_standard or not path.startswith(top) else (Path(path), titles_folder / first if rest else None)


class LoadedTitle:
    """Titles change each other's constants as they load, so no two share a world."""

    def __init__(
        self,
        folder: Path,
        *,
        tracing: bool = False,
        programs: Mapping[Path, Program] | None = None,
        batch: Hashable = None,
    ) -> None:
        refill()
        self.batch = batch or object()
        """Titles of one batch share a single look at the folders around them."""
        self._programs = programs or {}
        self.folder = folder
        self.titles_folder = folder.parent
        self.tracing = tracing
        self.root = top_level()
        self.engine = Engine(self.root, self.titles_folder if (self.titles_folder / "base.rb").is_file() else None)
        self.engine.games.autoload = self._autoload
        self.engine.module.autoload = self._autoload_catalogue
        self._main = Module("main", is_class=True)
        self._main.methods = {"require": Native(lambda *_: None), "require_relative": Native(self._require)}
        self.sources: list[Source] = []
        self._loaded: set[Path] = set()
        self._folders: list[Path] = []
        self._whole: set[Path] = set()
        self._load_folder(folder)
        self._finish_folders()
        self.game = self._game_class()
        self._refuse_faults()

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue(self.titles_folder)

    @cached_property
    def own_modules(self) -> list[Module]:
        """The ancestors of the Game class that title source defines, nearest first."""
        return [module for module in self.game.ancestors if module.spans and module is not self.engine.base]

    @cached_property
    def meta(self) -> Module:
        meta = self.game.constants.get("META") or (self.game.owner_of("META") and self.game.constant("META"))
        return meta if isinstance(meta, Module) else self.game

    def constants(self) -> dict[str, Value]:
        """Every constant that the Game class sees, the base game's first. One may be Unknown."""
        found: dict[str, Value] = {}
        for module in reversed(self.game.ancestors):
            found |= module.constants
        return found

    def constant_location(self, name: str) -> Location:
        """Where the title sets a constant, or else where its class begins."""
        owner = self.game.owner_of(name)
        found = owner.constant_locations.get(name) if owner and owner in self.own_modules else None
        return found or self.game.spans[0].location

    def relative(self, path: Path) -> str:
        return "/".join(path.parts[len(self.titles_folder.parts) :])

    def _load_file(self, path: Path) -> None:
        if path in self._loaded:
            return
        self._loaded.add(path)
        main = Instance(self._main)
        main.variables["file"] = path
        with for_good():
            program = self._programs.get(path) or read_program(path, tracing=self.tracing)
            self.sources.append(program.source)
            program.run(self.root, main)

    def _require(self, main: Instance, name: Value) -> None:
        """Only titles and the modules that they share are read. The engine's own files have stand-ins."""
        found = _required(self.titles_folder, main.variables["file"], string(name))
        if found is None or found[0] in self._loaded:
            return
        path, folder = found
        if path.is_file():
            if folder:
                self._begin_folder(folder)
            self._load_file(path)
        elif folder and folder.is_dir():
            raise Refused(f"this needs {name}.rb, which is missing")
        elif folder:
            raise Refused(f"this needs the title {folder.name}, which must be in a folder beside this one")

    def _begin_folder(self, folder: Path) -> None:
        # Meta comes first: once the Game class exists, `Game::Meta` would no longer mean the engine's.
        if folder not in self._folders:
            self._folders.append(folder)
            if (folder / "meta.rb").is_file():
                self._load_file(folder / "meta.rb")

    def _load_folder(self, folder: Path) -> None:
        if folder in self._whole:
            return
        self._whole.add(folder)
        self._begin_folder(folder)
        for path in _ruby_files(folder, self.batch):
            self._load_file(path)

    def _finish_folders(self) -> None:
        """Upstream loads every file, so each folder that was dipped into is loaded whole."""
        for folder in self._folders:
            self._load_folder(folder)

    def _autoload(self, name: str) -> None:
        """A name that no `require` has supplied: another title, a shared module, or a file not yet reached."""
        if name in ("Game", "Meta", "Base"):
            return
        for folder in (self.titles_folder, *self._folders):
            entry = _entries(folder, self.batch).get(_squeezed(name))
            if entry and entry.endswith(".rb"):
                self._load_file(folder / entry)
            elif entry and folder == self.titles_folder:
                self._load_folder(folder / entry)

    def _autoload_catalogue(self, name: str) -> None:
        if name == "Config":
            with for_good():
                define_catalogue(self.root, self.titles_folder)

    def _game_class(self) -> Module:
        source = self.folder / "game.rb"
        for module in self.engine.games.constants.values():
            game = module.constants.get("Game") if isinstance(module, Module) else None
            if isinstance(game, Module) and any(span.source.path == source for span in game.spans):
                if self.engine.base not in game.ancestors and not any(parent.faults for parent in game.ancestors):
                    raise Refused("the Game class must descend from Game::Base", game.spans[0].location)
                return game
        faults = (*self.root.faults, *self.engine.module.faults, *self.engine.games.faults)
        raise next(iter(faults), Refused("there is no class Game in a module of Engine::Game", Location(source, 1)))

    def _refuse_faults(self) -> None:
        """A statement that could not be run may have been meant to change anything."""
        around = (outer for module in self.own_modules for outer in module.nesting)
        for module in dict.fromkeys((*self.game.ancestors, *around)):
            if module.faults:
                raise module.faults[0]
        constants = self.constants()
        for name in HEADLINE:
            if isinstance(unknown := constants.get(name), Unknown):
                raise Unevaluable(f"{name} cannot be evaluated: {unknown.fault.reason}", unknown.fault.location)


@lru_cache(maxsize=256)
def _ruby_files(folder: Path, _batch: Hashable) -> list[Path]:
    """A folder's own files before those of its subfolders, which may need them."""
    return [
        Path(f"{place}/{name}")
        for place, _, names in sorted(os.walk(folder))
        for name in sorted(names)
        if name.endswith(".rb") and not name.startswith(".")
    ]


@lru_cache(maxsize=32)
def _entries(folder: Path, _batch: Hashable) -> dict[str, str]:
    """A folder's Ruby files and title folders, by the squeezed name of the constant that each would define."""
    try:
        names = sorted(os.listdir(folder), reverse=True)  # noqa: PTH208
    except OSError:
        return {}
    return {_squeezed(n.removesuffix(".rb")): n for n in names if n.endswith(".rb") or n.startswith("g_")}
