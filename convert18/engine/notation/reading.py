"""Reading an action as a game file has it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from convert18.engine.actions import STANDARD_KINDS, Action, EndGame, Log, Message, Program, RunRoutes
from convert18.engine.entities import Entity, Player
from convert18.engine.notation.fields import Fields
from convert18.engine.state import State
from convert18.errors import IllegalAction, RulebookError, did_you_mean

Reader: TypeAlias = Callable[[Fields, str], Any]

# A field's name says what it holds, in every kind of action.
STANDARD_READERS: Mapping[str, Reader] = {
    **dict.fromkeys(("price", "slot", "cost", "loan", "amount"), Fields.number),
    **dict.fromkeys(("variant", "kind", "token_type", "message", "description"), Fields.text),
    **dict.fromkeys(("train", "exchange"), Fields.train),
    "choice": Fields.anything,
    "city": Fields.city,
    "company": Fields.company,
    "corporation": Fields.corporation,
    "hex": Fields.hex,
    "minor": Fields.minor,
    "share_price": Fields.cell,
    "shares": Fields.bundle,
    "swap": Fields.certificate,
    "target": Fields.target,
    "tokener": Fields.operator,
}


class Notation:
    """The kinds of action that one ruleset knows, and how it reads their fields."""

    def __init__(self, kinds: Iterable[type[Action]], readers: Mapping[str, Reader]) -> None:
        self.kinds = {kind.type: kind for kind in kinds}
        self.layouts = {kind: _layout(kind, readers) for kind in self.kinds.values()}
        self._plain = frozenset(
            kind
            for kind, layout in self.layouts.items()
            if kind in STANDARD_KINDS and all(read is STANDARD_READERS.get(name) for name, read, _ in layout)
        ) - {RunRoutes}

    def reads_back_unchanged(self, listed: Action) -> bool:
        """Whether a listed action can be performed as it is, and needs nothing added for a game file."""
        return type(listed) in self._plain


def _layout(kind: type[Action], readers: Mapping[str, Reader]) -> list[tuple[str, Reader, bool]]:
    """Each field's name, its reader and whether it is required."""
    fields = kind.written_fields()
    reads_itself = any("read" in vars(parent) for parent in kind.__mro__ if parent is not Action)
    for name in fields:
        if name not in readers and not reads_itself:
            raise RulebookError(f"nothing reads the field {name!r} of {kind.__name__}.{did_you_mean(name, readers)}")
    return [(name, readers[name], required) for name, required in fields.items() if name in readers]


def from_dict(game: State, values: Mapping[str, Any]) -> Action:
    fields = Fields(game, values)
    name, kinds = fields.text("type"), game.rules.notation.kinds
    kind = kinds.get(name) or (Program if name.startswith("program_") else None)
    if kind is None or name == "program":
        raise IllegalAction(f"there is no action of type {name!r:.60}.{did_you_mean(name, kinds)}".rstrip("."))
    if kind in (Message, Log, EndGame):
        return kind.read(_author(game, fields), fields)
    return kind.read(fields.typed_entity("entity", "entity_type"), fields)


def _author(game: State, fields: Fields) -> Entity:
    """Anyone may chat in a game or end it: its host need not play, and the site takes a name that it cannot find."""
    name = str(fields.values.get("entity"))
    if fields.values.get("entity_type") in (None, "player"):
        return next((player for player in game.players if player.id == name), Player(name))
    try:
        return fields.typed_entity("entity", "entity_type")
    except IllegalAction:
        return Player(name)
