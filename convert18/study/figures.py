"""What a title keeps beyond cash, shares and trains, in words for the report and the terminal."""

from __future__ import annotations

import pkgutil
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from convert18 import engine
from convert18.engine import money
from convert18.engine.entities import Company, Entity, Operator
from convert18.engine.narration import party
from convert18.engine.play.auction import StandingBid
from convert18.engine.state import State
from convert18.render.wording import words

_ENGINE_PARTS = frozenset(module.name for module in pkgutil.iter_modules(engine.__path__))
_CODE = re.compile(r"[_,]|-\d+$")  # A name from the rules' code, or the id of a market cell, train or city.


class Variable(NamedTuple):
    """One of a title's own variables, in words."""

    label: str
    text: str
    is_plain: bool
    """Whether a player can read it without knowing the rules' code."""


class Figures:
    """Those of one position, which holds no more than its reader may see."""

    def __init__(self, game: State, position: Mapping[str, Any]) -> None:
        self._state, self._position = game, position
        self.parties = {party(entity): entity for entity in game.owner}

    def of(self, entity: Entity) -> dict[str, str]:
        """By heading: those that any title may have, and those that this one has worded."""
        game = self._state
        sums = {"Debt": money.DEBT[game, entity], "Penalty": money.PENALTY[game, entity]}
        usual = {heading: money.as_text(game, amount) for heading, amount in sums.items() if amount}
        if isinstance(entity, Operator):
            others = (each for each in game.corporations if each is not entity)
            usual["Holds"] = ", ".join(f"{each} {held}%" for each in others if (held := game.percent[each].get(entity)))
            usual["Markers"] = ", ".join(map(words, sorted(game.markers.get(entity, ()))))
        worded = self._position["figures"].get(party(entity), {})
        return {heading: text for heading, text in (usual | worded).items() if text}

    def variables(self) -> Iterator[Variable]:
        """What the title keeps, less the engine's bookkeeping and what the worded figures tell of already."""
        headings = {heading.casefold() for each in self._position["figures"].values() for heading in each}
        topics = {heading.partition(" ")[0] for heading in headings}
        for name, value in self._position["variables"].items():
            if name.partition(".")[0] in _ENGINE_PARTS or holds_bids(value):
                continue
            label = _label(name)
            if label.casefold().partition(" ")[0] in topics or label.casefold().endswith(tuple(headings)):
                continue
            if isinstance(value, dict):
                value = {key: each for key, each in value.items() if self._is_in_play(key)}
            if text := self._in_words(value):
                yield Variable(label, text, self._is_plain(value))

    def _is_in_play(self, whose: str) -> bool:
        entity = self.parties.get(whose)
        return not isinstance(entity, Operator | Company) or bool(self._state.owner[entity])

    def _in_words(self, value: Any) -> str:
        match value:
            case dict():
                separator = "; " if any(isinstance(each, list | dict) for each in value.values()) else ", "
                entries = ((self._in_words(key), self._in_words(each)) for key, each in value.items())
                return separator.join(f"{key} {each}" for key, each in entries if each)
            case list():
                separator = "; " if any(isinstance(each, list | dict) for each in value) else ", "
                return separator.join(filter(None, map(self._in_words, value)))
            case bool():
                return "yes" if value else "no"
            case str() if value in self.parties:
                entity = self.parties[value]
                return short_name(entity) if isinstance(entity, Company) else str(entity)
        return "" if value is None else str(value)

    def _is_plain(self, value: Any) -> bool:
        """More than a flag, no more than a list for each key, and with no code in it."""
        entries = [*value, *value.values()] if isinstance(value, dict) else [value]
        items = (item for entry in entries for item in (entry if isinstance(entry, list) else [entry]))
        return not any(
            isinstance(item, list | dict | bool) or (item not in self.parties and _CODE.search(str(item)))
            for item in items
        )


def short_name(company: Company) -> str:
    """Its symbol, unless that is a name for programs, such as `A_TIP_OF_SUGAR`."""
    return company.name if "_" in company.id else company.id


def holds_bids(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(each, dict) and each.keys() >= set(StandingBid._fields) for each in value
    )


def _label(name: str) -> str:
    """Such as "Exchange tokens left" for `g_1822.exchange_tokens.left`."""
    module, variable = (part.split("_") for part in name.split(".")[-2:])
    says_enough = module[0] == "g" or not set(module).isdisjoint(variable)
    return " ".join(variable if says_enough else [*module, *variable]).capitalize()
