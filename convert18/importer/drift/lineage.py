"""Which titles of the pinned commit a title's rule code comes from, and how it differs from theirs."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from convert18.importer.drift import store
from convert18.importer.drift.outline import Digests, Piece, bears_on_play, differing, digests, outline, short_digest
from convert18.importer.drift.store import PinnedTitle
from convert18.importer.readings import class_label
from convert18.importer.rule_code import RuleCode
from convert18.ruby.objects import Module
from convert18.title.provenance import Basis


def record(code: RuleCode, name: str) -> PinnedTitle:
    title = code.title
    return PinnedTitle(title.folder.name, name, _home(title.game), code.fingerprint, _as_written(code), _digests(code))


class Lineage:
    def __init__(self, code: RuleCode, name: str) -> None:
        self._code, self._store = code, store.pinned()
        self._items = {item.name for item in code.items}
        self._home = _home(code.title.game)
        homes = dict.fromkeys(_home(module) for module in code.title.own_modules if module.is_class)
        folders = {module: folder for folder, module in self._store.modules.items()}
        self._parents = [self._store.title(folders[home]) for home in list(homes)[1:] if home in folders]
        namesakes = (folder for folder, title in self._store.names.items() if _squeezed(title) == _squeezed(name))
        folder = code.title.folder.name if code.title.folder.name in self._store.names else next(namesakes, None)
        self._namesake = self._store.title(folder) if folder else None

    def bases(self) -> Iterator[Basis]:
        """Itself or the title that it is a copy of, and then those that it inherits from."""
        if not self._code.items:
            return
        if own := self._namesake:
            yield Basis(own.folder, own.name, own.fingerprint, changes=tuple(sorted(self._differing(own))))
        elif self._original:
            yield self._compared_with(self._original)
        yield from map(self._compared_with, self._parents)

    def original_name(self, name: str) -> str:
        """What the pinned title calls something of a copy whose module was renamed."""
        source = self._namesake or self._original
        return self._name_in(source, name) if source else name

    @cached_property
    def _pieces(self) -> Digests:
        own = self._namesake
        is_pristine = own and (own.module, own.digest) == (self._home, _as_written(self._code))
        return own.code if own and is_pristine else _digests(self._code)

    @cached_property
    def _original(self) -> PinnedTitle | None:
        """The title that this is a copy of: most of its own code is here, and it is nearer than any parent."""
        if self._namesake or not any(map(self._is_own, self._pieces)):
            return None
        found, least = None, min([len(self._pieces), *(len(self._differing(parent)) for parent in self._parents)])
        for other in map(self._store.title, self._store.modules):
            different = self._differing(other)
            its_own = {name for name in other.code if _home_of(name) == other.module}
            if len(different) < least and len(its_own - different) > len(its_own) / 2:
                found, least = other, len(different)
        return found

    def _is_own(self, piece: str) -> bool:
        return piece.startswith(f"{self._home}::")

    def _name_in(self, other: PinnedTitle, piece: str) -> str:
        is_renamed = self._is_own(piece) and all(other.folder != parent.folder for parent in self._parents)
        return other.module + piece.removeprefix(self._home) if is_renamed else piece

    def _differing(self, other: PinnedTitle) -> set[str]:
        return differing({self._name_in(other, name): digest for name, digest in self._pieces.items()}, other.code)

    def _compared_with(self, other: PinnedTitle) -> Basis:
        """What this title does to the other's code is told apart from what its checkout has done to that code."""
        ours = {self._name_in(other, name): name for name in self._pieces}
        shared_homes = {_home_of(name) for name in other.code if "::" in name} - {self._home}
        added, dropped, changed = set[str](), set[str](), set[str]()
        for name in self._differing(other):
            if name not in ours:
                is_ours_to_drop = other is self._original and _home_of(name) == other.module
                (dropped if is_ours_to_drop or self._is_defined(name) else changed).add(name)
            elif _home_of(ours[name]) in shared_homes and (name in other.code or not self._store.has_piece(name)):
                changed.add(name)
            else:
                added.add(self._item_with(ours[name]))
        drops = _outermost(name for name in dropped if self._item_with(name) not in added)
        return Basis(other.folder, other.name, other.fingerprint, tuple(sorted(added)), drops, tuple(sorted(changed)))

    def _is_defined(self, piece: str) -> bool:
        """Whether the source still has a piece that this title does not use."""
        owner = store.owner_of(piece)
        found: object = self._code.title.engine.games
        for name in owner.split("::"):
            found = found.constants.get(name) if isinstance(found, Module) else None
        if not isinstance(found, Module) or found in self._code.classes:
            return False
        return "#" not in piece or piece.partition("#")[2] in found.methods

    def _item_with(self, piece: str) -> str:
        """The item of rule code that a piece is part of: its class or, in the game's own classes, its method."""
        owner = store.owner_of(piece)
        while owner and owner not in self._items:
            owner = owner.rpartition("::")[0]
        return owner or piece.rpartition("#")[2]


def _home(module: Module) -> str:
    return _home_of(class_label(module))


def _home_of(name: str) -> str:
    return name.partition("::")[0]


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def _outermost(pieces: Iterable[str]) -> tuple[str, ...]:
    """Without the members of a class that is named itself."""
    names = set(pieces)
    return tuple(sorted(name for name in names if store.owner_of(name) not in names - {name}))


def _as_written(code: RuleCode) -> str:
    texts = (text for item in code.items for text in (item.name, *(span.code for span in item.spans)))
    return short_digest("\0".join(texts).encode())


def _digests(code: RuleCode) -> Digests:
    methods = (method for method in code.methods if bears_on_play(method.span.node))
    pieces = [Piece(f"{class_label(method.owner)}#{method.name}", method.span) for method in methods]
    for module in code.classes:
        pieces += (piece for span in module.spans for piece in outline(span.source, span.node, class_label(module)))
    return dict.fromkeys((item.name for item in code.items if not item.spans), "") | dict(digests(pieces))
