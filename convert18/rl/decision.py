"""Narrowing the listed actions down to one, a symbol at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from convert18.engine.actions import Action, Priced
from convert18.rl.symbols import PRICE, Inexpressible, Speller, Spelling, spell_number

_MOST_PRICES = 1_000_000
_HEAD, _DETAILS, _PRICE = range(3)


class _Candidate(NamedTuple):
    rest: Spelling  # What is still to be chosen of this part of it.
    action: Action
    price: int | None = None


@dataclass(frozen=True)
class Decision:
    """A choice in progress. Each part of a spelling is worked out only when it is needed to tell actions apart."""

    speller: Speller
    candidates: Sequence[_Candidate]
    part: int = _HEAD
    chosen: Spelling = ()

    @classmethod
    def among(cls, actions: Sequence[Action], speller: Speller) -> Decision:
        return cls(speller, [_Candidate(speller.head(action), action) for action in actions])

    @property
    def options(self) -> set[str]:
        return {candidate.rest[0] for candidate in self.candidates}

    def choose(self, symbol: str) -> Decision | Action:
        """Take one of the options, and then every symbol that has no alternative."""
        left = [each._replace(rest=each.rest[1:]) for each in self.candidates if each.rest[0] == symbol]
        decision = replace(self, candidates=left, chosen=(*self.chosen, symbol))
        while len(left) > 1 or (left[0].price is None and len(_prices(left[0].action)) > 1):
            if left[0].rest:
                options = decision.options
                return decision if len(options) > 1 else decision.choose(options.pop())
            if decision.part == _PRICE:
                return _the_same([_taken(each) for each in left])
            decision = decision._next_part()
            left = list(decision.candidates)
        return _taken(left[0])

    def _next_part(self) -> Decision:
        actions = [candidate.action for candidate in self.candidates]
        if self.part == _HEAD:
            spelled = [_Candidate(self.speller.details(action), action) for action in actions]
        else:
            spelled = [candidate for action in actions for candidate in _at_each_price(action)]
        return replace(self, candidates=spelled, part=self.part + 1)


def spelling(action: Action, speller: Speller) -> Spelling:
    """All the symbols of an action at its lowest price, whether or not they would be asked for."""
    price = (PRICE, *spell_number(action.price)) if isinstance(action, Priced) else ()
    return (*speller.head(action), *speller.details(action), *price)


def _prices(action: Action) -> range:
    return action.prices if isinstance(action, Priced) else range(0)


def _at_each_price(action: Action) -> Iterator[_Candidate]:
    prices = _prices(action)
    if len(prices) > _MOST_PRICES:
        raise Inexpressible(f"{action} has {len(prices)} prices, and the most that can be offered is {_MOST_PRICES}")
    if not prices:
        yield _Candidate((), action)
    for price in prices:
        yield _Candidate((PRICE, *spell_number(price)), action, price)


def _taken(candidate: _Candidate) -> Action:
    action, price = candidate.action, candidate.price
    return action.at_price(price) if isinstance(action, Priced) and price is not None else action


def _the_same(actions: Sequence[Action]) -> Action:
    for other in actions[1:]:
        if other.to_dict() != actions[0].to_dict():
            raise Inexpressible(f"two actions have one spelling: {actions[0]}, and {other}")
    return actions[0]
