"""The action space: a fixed list of symbols, in which any action can be spelled from its `to_dict()`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

from convert18.engine.actions import Action
from convert18.errors import Convert18Error
from convert18.game import Game
from convert18.rl.roster import Position, Roster

Spelling = tuple[str, ...]

AGREE, REFUSE, WAIT = "agree", "refuse", "wait"
PRICE = "field price"

_END, _LIST, _TABLE, _MINUS = "end", "list", "table", "minus"
_PLACES = 9
_HEAD = ("type", "entity", "entity_type")
_FIELDS_BESIDES = ("tile", "rotation", "percent", "share_price")  # Written, though no attribute has their name.
_WORDS = (None, True, False, "true", "false", "payout", "half", "withhold", "variable")
_PARTY_KINDS = {
    **dict.fromkeys(("corporation", "corporations", "minor", "minors", "tokener"), "corporation"),
    **dict.fromkeys(("company", "companies", "from_company", "combo_entities", "discounter"), "company"),
    "player": "player",
}
_TRAIN_FIELDS = ("train", "trains", "exchange", "base", "additional_train")


class Inexpressible(Convert18Error):
    """A listed action cannot be put in the environment's symbols."""


class Symbols:
    """What each index of the action space means, for one title, player count and choice of optional rules."""

    def __init__(self, opening: Game) -> None:
        rules = opening.state.rules
        setup, kinds = rules.setup, rules.notation.kinds
        self.roster = Roster(opening)
        self.hexes = tuple(dict.fromkeys(place.id for place in setup.hexes if not place.empty))
        self.trains = tuple(dict.fromkeys(side.name for train in setup.trains for side in (train, *train.variants)))
        fields = {*_FIELDS_BESIDES}.union(*(kind.written_fields() for kind in kinds.values()))
        self.names = (
            *(AGREE, REFUSE, WAIT, _END, _LIST, _TABLE, _MINUS),
            *(f"kind {kind}" for kind in sorted(kinds)),
            *(f"field {field}" for field in sorted(fields)),
            *self.roster.everyone,
            *(f"hex {hex}" for hex in self.hexes),
            *(f"tile {tile}" for tile in setup.tiles),
            *(f"train {train}" for train in self.trains),
            *(f"cell {cell.price},{cell.row},{cell.column}" for cell in setup.market.cells()),
            *(f"digit {digit}x{10**place}" for place in range(_PLACES) for digit in range(10)),
            *(f"word {json.dumps(word)}" for word in _WORDS),
            *(f"letter {chr(code)}" for code in range(32, 127)),
        )
        self.index = {name: index for index, name in enumerate(self.names)}


@lru_cache(maxsize=8192)
def spell_number(number: int) -> Spelling:
    """Its digits, each with its place, so that the units end it."""
    digits = str(abs(number))
    if len(digits) > _PLACES:
        return _letters(number)
    spelled = (f"digit {digit}x{10 ** (len(digits) - place)}" for place, digit in enumerate(digits, 1))
    return (_MINUS, *spelled) if number < 0 else tuple(spelled)


def _letters(value: object) -> Spelling:
    try:
        return (*(f"letter {letter}" for letter in json.dumps(value)), _END)
    except (TypeError, ValueError):
        raise Inexpressible(f"{value!r:.60} is not plain data") from None


class Speller:
    """Spells the actions of one seat at one position. No spelling is the start of another."""

    def __init__(self, symbols: Symbols, position: Position, seat: int) -> None:
        self._known, self._position = symbols.index, position
        self._names = symbols.roster.names(position, seat)

    def head(self, action: Action) -> Spelling:
        """The kind of action, and who takes it."""
        return (*self._word("kind", action.type), *self._party(action.entity.entity_type, action.entity.id))

    def details(self, action: Action) -> Spelling:
        """Its other fields, but for a price that may be a range."""
        fields = {name: value for name, value in action.to_dict().items() if name not in _HEAD}
        if hasattr(action, "prices"):
            fields.pop("price", None)
        try:
            return tuple(self._fields(fields))
        except Inexpressible as fault:
            raise Inexpressible(f"the {action.type} of {action.entity} cannot be spelled: {fault}") from None

    def _fields(self, fields: Mapping[str, Any]) -> Iterator[str]:
        for name, value in fields.items():
            if f"{name}_type" in fields and not isinstance(value, list):
                yield from self._word("field", name)
                yield from self._party(fields[f"{name}_type"], value)
            elif not (str(name).endswith("_type") and name.removesuffix("_type") in fields):
                yield from self._word("field", name)
                yield from self._value(name, value, fields)
        yield _END

    def _value(self, field: str, value: Any, fields: Mapping[str, Any]) -> Spelling:
        if type(value) is int:
            return spell_number(value)
        if isinstance(value, Mapping):
            return (_TABLE, *self._fields(value))
        if not isinstance(value, list | tuple):
            return self._piece(field, value) if isinstance(value, str) else self._plain(value)
        items = [symbol for item in value for symbol in self._value(field, item, fields)]
        if field == "shares" and value and (place := self._certificates.get(value[0])):
            # What is traded comes before which certificates, since those are seldom a choice.
            return (*place, *self._value("percent", fields.get("percent"), fields), _LIST, *items, _END)
        return (_LIST, *items, _END)

    def _piece(self, field: str, text: str) -> Spelling:
        """What a piece is and where, and only then which copy it is."""
        if field in _PARTY_KINDS:
            return self._party(_PARTY_KINDS[field], text)
        if field in ("shares", "swap") and text in self._certificates:
            return (*self._certificates[text], *self._copy(text, "_"))
        if field in _TRAIN_FIELDS and text in self._train_holders:
            return (*self._word("train", text.rpartition("-")[0]), *self._train_holders[text], *self._copy(text, "-"))
        if field == "tile" and f"tile {text.rpartition('-')[0]}" in self._known:
            return (*self._word("tile", text.rpartition("-")[0]), *self._copy(text, "-"))
        if field == "city" and (hex := self._hexes_by_tile.get(text.rpartition("-")[0])):
            return (*self._word("hex", hex), *self._copy(text, "-"))
        sorts = {"hex": "hex", "hexes": "hex", "variant": "train", "share_price": "cell"}
        return self._word(sorts[field], text) if field in sorts else self._plain(text)

    def _plain(self, value: object) -> Spelling:
        """A free value, such as a `choice`: the first symbol that has its name, or else its letters."""
        if isinstance(value, str):
            for name in (f"corporation:{value}", f"company:{value}", f"hex {value}", f"train {value}"):
                if (symbol := self._names.get(name, name)) in self._known:
                    return (symbol,)
        letters = _letters(value)
        return (word,) if (word := f"word {json.dumps(value)}") in self._known else letters

    def _word(self, sort: str, text: str) -> Spelling:
        return (word,) if (word := f"{sort} {text}") in self._known else _letters(text)

    def _party(self, kind: str, name: object) -> Spelling:
        if kind == "hex":
            return self._word("hex", str(name))
        return self._holder(f"{'corporation' if kind == 'minor' else kind}:{name}")

    def _holder(self, party: str) -> Spelling:
        return (self._names[party],) if party in self._names else _letters(party)

    def _copy(self, piece: str, separator: str) -> Spelling:
        number = piece.rpartition(separator)[2]
        return spell_number(int(number)) if number.isdecimal() else _letters(number)

    @cached_property
    def _certificates(self) -> dict[str, Spelling]:
        """Each one's corporation and holder."""
        places: dict[str, Spelling] = {}
        for name, facts in self._position["corporations"].items():
            for holder, held in facts.get("certificates", {}).items():
                place = (*self._party("corporation", name), *self._holder(holder))
                places |= {each if isinstance(each, str) else f"{name}_{each['number']}": place for each in held}
        return places

    @cached_property
    def _train_holders(self) -> dict[str, Spelling]:
        depot = self._position["depot"]
        holders = {f"corporation:{name}": facts["trains"] for name, facts in self._position["corporations"].items()}
        holders |= {"depot": depot["upcoming"], "market": depot["discarded"]}
        return {train: self._holder(holder) for holder, trains in holders.items() for train in trains}

    @cached_property
    def _hexes_by_tile(self) -> dict[str, str]:
        printed = {f"{name[4:]}-0": name[4:] for name in self._known if name.startswith("hex ")}
        return printed | {facts["tile"]: hex for hex, facts in self._position["map"].items() if "tile" in facts}
