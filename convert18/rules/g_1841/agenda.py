"""A founding, merger or secession is a list of items. Each is settled in turn, and some wait for a decision."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from convert18.errors import IllegalAction
from convert18.kit import Action, Choose, Entity, Offers, RoundVar, Rulebook, State, Step, override, snapshot, turns


@dataclass(frozen=True)
class Item:
    may_fail: ClassVar[bool] = False  # Whether earlier decisions can make it impossible.

    def asks(self, game: State) -> Entity | None:
        """Who must decide, if anyone must."""
        return None

    def moves(self, game: State, decider: Entity) -> Sequence[Action]:
        return ()

    def settle(self, game: State) -> None:
        """What happens if nobody is asked."""

    def take(self, game: State, action: Action) -> None:
        """Follow a decision. The item has left the agenda by now."""


@dataclass(frozen=True)
class Question(Item):
    def answers(self, game: State) -> Mapping[Any, str]:
        """Each answer as game files have it, and in players' words."""
        raise NotImplementedError

    def follow(self, game: State, answer: Any) -> None:
        raise NotImplementedError

    @override
    def moves(self, game: State, decider: Entity) -> Sequence[Action]:
        return [Choose(decider, answer) for answer in self.answers(game)]

    @override
    def take(self, game: State, action: Action) -> None:
        assert isinstance(action, Choose)
        answers = self.answers(game)
        for answer, words in answers.items():
            if str(answer) == str(action.choice):
                game.note("{} chooses to {}", action.entity, words)
                self.follow(game, answer)
                return
        raise IllegalAction(f"the choice is one of {', '.join(map(str, answers))}")


AGENDA = RoundVar[tuple[Item, ...]](())


def settled_in_order(book: Rulebook) -> None:
    book.round("stock").replace("BuyNewTokens", AgendaStep).remove("HomeToken")
    operating = book.round("operating").replace("ChooseOption", AgendaStep)
    for name in ("RemoveTokens", "BuyNewTokens", "HomeToken", "TokenEmergencyMoney"):
        operating.remove(name)
    book.adjust(snapshot.move_words, _in_words)


def do_next(game: State, *items: Item) -> None:
    AGENDA[game] = (*items, *AGENDA[game])


def begin(game: State, *items: Item) -> None:
    """Add to the end of the agenda, and go on to the next decision."""
    AGENDA[game] += items
    while AGENDA[game] and not AGENDA[game][0].asks(game):
        _take_up(game).settle(game)
    turns.reconsider(game)


def _take_up(game: State) -> Item:
    item, AGENDA[game] = AGENDA[game][0], AGENDA[game][1:]
    return item


def _decide(game: State, action: Action) -> None:
    _take_up(game).take(game, action)
    begin(game)


def can_complete(game: State, deed: Callable[[State], None]) -> bool:
    """Whether something can be done, and leaves a way to finish what is then on the agenda."""
    trial = game.copy()
    try:
        deed(trial)
    except IllegalAction:
        return False
    return not any(item.may_fail for item in AGENDA[trial]) or any(_good_moves(trial))


def _moves(game: State) -> Sequence[Action]:
    decider = AGENDA[game][0].asks(game)
    return AGENDA[game][0].moves(game, decider) if decider else ()


def _good_moves(game: State) -> Iterator[Action]:
    return (move for move in _moves(game) if can_complete(game, partial(_decide, action=move)))


def _in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Choose) and AGENDA[game] and isinstance(question := AGENDA[game][0], Question):
        return ("decide", question.answers(game).get(action.choice, str(action.choice)))
    return usual


class AgendaStep(Step):
    task = "settle a founding, merger or secession"

    @override
    def is_active(self, game: State) -> bool:
        return bool(AGENDA[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return AGENDA[game][0].asks(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return dict.fromkeys(move.offered_as for move in _moves(game) if move.entity is entity)

    @override
    def choices(self, game: State, entity: Entity, kind: type[Action]) -> Iterable[Action]:
        return (move for move in _good_moves(game) if isinstance(move, kind))

    def on_choose(self, game: State, action: Action) -> None:
        _decide(game, action)

    on_pass = on_place_token = on_remove_token = on_sell_shares = on_choose
