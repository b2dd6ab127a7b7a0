"""Cars that are coupled to a train for one run, and other choices that change how a train runs in this turn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Choose,
    Entity,
    Offers,
    Operator,
    RouteStep,
    Rulebook,
    State,
    Train,
    TrainModel,
    TurnVar,
    as_operator,
    override,
    routes,
    rule,
    snapshot,
    turns,
)

__all__ = ["AttachingRouteStep", "Attachment", "attachments", "is_attached", "next_question", "offer"]

ATTACHED = TurnVar[tuple[tuple[str, Train | None], ...]](())  # Each attachment that is settled, with its train.


class Attachment(NamedTuple):
    """`hosts` gives the trains that could take it: none, for an operator that lacks it. A choice is a place there."""

    name: str
    hosts: Callable[[State, Operator], Sequence[Train]]
    fitted: Callable[[TrainModel], TrainModel]
    declined_by: str | None = None  # The choice that leaves it unused. An operator may also just run.
    by_id: bool = False  # Whether a choice is the train's id instead.


def offer(book: Rulebook, *kinds: Attachment) -> None:
    """Before its run an operator is asked about these, in this order. The title plays `AttachingRouteStep`."""
    fittings = {each.name: each.fitted for each in kinds}

    def fit(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
        for name, host in ATTACHED[game]:
            if host is train:
                model = fittings[name](model)
        return model

    book.replace(attachments, lambda game: kinds)
    book.adjust(routes.running_model, fit)
    book.adjust(snapshot.move_words, _in_words)


def _in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Choose) and isinstance(turns.waiting_step(game), AttachingRouteStep):
        if question := next_question(game, as_operator(action.entity)):
            attachment, answers = question
            if train := answers.get(str(action.choice)):
                return f"attach the {attachment.name}", f"train {train}"
    return usual


@rule
def attachments(game: State) -> Sequence[Attachment]:
    """What can be attached to a train in this title."""
    return ()


def is_attached(game: State, name: str, train: Train) -> bool:
    """Whether a train runs with an attachment in this turn."""
    return (name, train) in ATTACHED[game]


def next_question(game: State, operator: Operator) -> tuple[Attachment, dict[str, Train | None]] | None:
    """The attachment that an operator may settle now, and the train that each answer stands for."""
    settled = dict(ATTACHED[game])
    for each in attachments(game):
        if each.name not in settled and (hosts := each.hosts(game, operator)):
            answers: dict[str, Train | None] = {
                train.id if each.by_id else str(place): train for place, train in enumerate(hosts)
            }
            return each, answers | ({each.declined_by: None} if each.declined_by else {})
    return None


class AttachingRouteStep(RouteStep):
    """The operator may attach its cars, and then runs."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if kinds := tuple(super().offers(game, entity)):
            return (*kinds, Choose) if next_question(game, as_operator(entity)) else kinds
        return ()

    def list_choose(self, game: State, operator: Operator) -> list[Choose]:
        question = next_question(game, operator)
        return [Choose(operator, answer) for answer in question[1]] if question else []

    def on_choose(self, game: State, action: Choose) -> None:
        operator = as_operator(action.entity)
        question = next_question(game, operator)
        assert question
        attachment, answers = question
        if str(action.choice) not in answers:
            raise IllegalAction(f"the choice of a train for the {attachment.name} is one of {', '.join(answers)}")
        train = answers[str(action.choice)]
        if train:
            model = routes.running_model(game, operator, train)
            game.note("{} runs its {} train with the {}", operator, model.name, attachment.name)
        else:
            game.note("{} does not use the {}", operator, attachment.name)
        ATTACHED[game] += ((attachment.name, train),)
