"""Says what a part of the game is made from, so that most of set-up is a table and not code."""

from collections.abc import Callable
from dataclasses import dataclass

from convert18.importer.base_game.game import Game
from convert18.importer.base_game.pieces import Kind
from convert18.ruby.values import Keywords, Value, symbol

Ingredient = Callable[[Game], Value]
Card = dict[Value, Value]
"""One hash of a title's data, such as a company or a train."""


def constant(name: str) -> Ingredient:
    return lambda game: game.constant(name)


def answer(method: str) -> Ingredient:
    """What a method gives. A title may override it."""
    return lambda game: game.call(method)


def settings(*names: str) -> Ingredient:
    """Constants as keywords, each under its own name in small letters."""
    return lambda game: Keywords({symbol(name.lower()): game.constant(name) for name in names})


def keywords(method: str) -> Ingredient:
    return lambda game: Keywords(game.call(method))


def itself(game: Game) -> Game:
    return game


def piece(kind: Kind, *ingredients: Ingredient) -> Ingredient:
    return lambda game: game.new(kind, *(ingredient(game) for ingredient in ingredients))


def _nothing(_: Game) -> Card:
    return {}


@dataclass(frozen=True, slots=True)
class Roster:
    """One piece for each card in a list."""

    kind: Kind
    section: str
    under: Ingredient = _nothing
    """Fields that a card may overrule."""
    over: Ingredient = _nothing
    """Fields that overrule a card's."""
    threshold: str | None = None
    """The field in which a card may say how many players it takes to be in the game."""

    def __call__(self, game: Game, players: Value = None) -> list[Value]:
        usual, cards = self.under(game), game.hashes(f"game_{self.section}", f"the {self.section}")
        return [
            game.new(self.kind, Keywords(usual | card | self.over(game)))
            for card in cards
            if self._is_dealt(game, card, players)
        ]

    def _is_dealt(self, game: Game, card: Card, players: Value) -> bool:
        # The players are looked at last: whatever looks at them is worked out again for each count.
        if not self.threshold or not (fewest := card.get(symbol(self.threshold))):
            return True
        return bool(game.checked(fewest, int, self.threshold) <= len(players or game.get("@players")))
