"""The base of steps. A step holds no state, and answers four questions.

Does it wait? `waits`. What may an entity do? `offers` gives the kinds, and `list_<type>` each choice of one kind.
Is this action valid, and what does it do? `on_<type>`, which raises IllegalAction: it works on a copy of the state.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from typing_extensions import override

from convert18.engine import events, money
from convert18.engine.actions import Action, Pass
from convert18.engine.entities import Entity, Operator
from convert18.engine.state import State
from convert18.errors import IllegalAction

if TYPE_CHECKING:
    from convert18.engine.stock.certificates import Bundle

Offers = Iterable[type["Action"]]  # The kinds of action that a step offers.
Move = TypeVar("Move", bound="Action")


class Step:
    """One part of a round."""

    task: ClassVar[str] = "act"  # Completes "the game waits for PRR to ...".
    blocks: bool = True  # Whether play stops here. Such a step is skipped when it has nothing to offer.
    is_automatic: ClassVar[bool] = False  # Its one listed action is no decision, though game files record it.
    window: ClassVar[str | None] = None  # The name by which abilities refer to this part of an operating turn.
    stage: ClassVar[str | None] = None  # "track" or "token", for abilities of the operator's president.
    purpose: ClassVar[money.Purpose] = "other"  # What its payments are for.
    conditions: tuple[Callable[[State, Entity], bool], ...] = ()  # From `only_if` in the rulebook.

    def __init__(self, **options: Any) -> None:
        self.options = options
        self.blocks = options.get("blocks", self.blocks)

    def with_conditions(self) -> Self:
        """The step as it is played. Most have no conditions, and pay nothing for them."""
        if not self.conditions:
            return self
        gated = copy.copy(self)

        def offers(game: State, entity: Entity) -> Offers:
            takes_part = all([condition(game, entity) for condition in self.conditions])
            return type(self).offers(gated, game, entity) if takes_part else ()

        vars(gated)["offers"] = offers
        return gated

    def is_active(self, game: State) -> bool:
        return self not in game.done

    def actor(self, game: State) -> Entity | None:
        """Whom the step waits for."""
        return game.order[game.position] if game.order else None

    def candidates(self, game: State) -> Iterable[Entity]:
        """Everyone to whom the step might offer something."""
        actor = self.actor(game)
        return (actor,) if actor else ()

    def offers(self, game: State, entity: Entity) -> Offers:
        """The kinds of action that an entity may take. A generator is asked no further than is needed."""
        return ()

    def could_offer(self, kind: type[Action]) -> bool:
        """Whether it is ever worth asking this step about a kind of action."""
        return hasattr(self, kind.handler)

    def waits(self, game: State) -> bool:
        if self.blocks and (actor := self.actor(game)) and actor not in game.closed:
            kinds = self.offers(game, actor)
            if type(kinds) is not tuple:
                kinds = tuple(islice(kinds, 2))  # Steps yield a kind and `Pass` at one go.
            if kinds:
                game.offered = (self, actor, kinds)
                return True
        return False

    def choices(self, game: State, entity: Entity, kind: type[Action]) -> Iterable[Action]:
        """Each distinct legal action of a kind that is on offer. A kind with no fields needs no `list_<type>`."""
        lister = getattr(self, f"list_{kind.type}", None)
        return lister(game, entity) if lister else (kind(entity),)

    def perform(self, game: State, action: Action) -> None:
        getattr(self, action.handler)(game, action)

    def workable(self, game: State, actions: Iterable[Move]) -> Iterator[Move]:
        """The actions that this step would take, found by trying each. For lists that are short or rarely asked for."""
        for action in actions:
            try:
                self.perform(game.copy(), action)
            except IllegalAction:
                continue
            yield action

    def why_not_offered(self, game: State, action: Action) -> str | None:
        """A closer reason, for the actor, than that this kind of action is not on offer."""
        return None

    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Declined(action.entity, self.task))
        self.finish(game)

    def begin_round(self, game: State) -> None:
        """Set up what lasts for the round."""

    def skip(self, game: State) -> None:
        self.finish(game)

    def finish(self, game: State) -> None:
        game.done |= {self}

    def buying_power(self, game: State, entity: Entity) -> int:
        return money.budget(game, entity, self.purpose)

    def funds(self, game: State, entity: Entity) -> int:
        return money.funds(game, entity, self.purpose)

    def raise_cash(self, game: State, entity: Entity, amount: int) -> None:
        money.raise_cash(game, entity, amount, self.purpose)

    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        """Why a bundle cannot be sold while this step waits, if it cannot."""
        return "shares cannot be sold now"

    @override
    def __repr__(self) -> str:
        return f"<{type(self).__name__} step>"


class CompanyStep(Step):
    """A step that lets private companies act out of turn."""

    blocks = False

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return [company for company in game.companies if game.abilities[company] and game.owner[company]]


def refuse_if(objection: str | None) -> None:
    """Refuse the action in hand, if there is a reason to."""
    if objection:
        raise IllegalAction(objection)


def as_operator(entity: Entity | None) -> Operator:
    """The entity as an operator. The action in hand is refused if it is none."""
    if not isinstance(entity, Operator):
        raise IllegalAction("only a corporation or minor can do that")
    return entity
