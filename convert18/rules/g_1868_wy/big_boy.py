"""The Big Boy, a private company that lengthens one train."""

from collections.abc import Iterable
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Allowance,
    Choose,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Player,
    Rulebook,
    State,
    Step,
    Train,
    TrainModel,
    TurnVar,
    as_operator,
    depot,
    faults,
    override,
    routes,
    snapshot,
    trains,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_1868_wy.cards import BIG_BOY, holder

BIG_BOY_TRAIN = GameVar[str | None](None)  # By id, since the same trains may be coupled again in a later turn.
HAD_FIRST_CHOICE = GameVar(False)
BIG_BOY_RETURNS_TO = TurnVar[str | None](None)
BIG_BOY_MOVED = TurnVar(False)


def lengthens_a_train(book: Rulebook) -> None:
    book.use_steps(Choose=FirstChoiceStep)
    book.adjust(routes.running_model, _with_big_boy)
    book.before(depot.sell, lambda game, train, buyer, price: _lose_big_boy_with(game, train))
    book.before(depot.rust, _lose_big_boy_with)
    book.before(depot.discard, _note_discarded_big_boy)
    show_figures(book, _show_big_boy_train)
    book.adjust(snapshot.move_words, _words)


def reach_of(models: Iterable[TrainModel], extra: int = 0) -> TrainModel:
    """One train with all the cities and towns of these, and some more of each."""
    cities = towns = extra
    for model in models:
        if isinstance(model.distance, int):
            cities += model.distance
        else:
            towns += model.distance[0].pay
            cities += model.distance[1].pay
    distance = (Allowance(("town",), towns, towns), Allowance(("city", "offboard", "town"), cities, cities))
    return TrainModel(name=f"{cities}+{towns}", distance=distance)


def _with_big_boy(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    if train.id != BIG_BOY_TRAIN[game]:
        return model
    longer = reach_of([model], extra=1)
    return replace(model, name=longer.name, distance=longer.distance)


def could_have_big_boy(game: State, operator: Operator) -> bool:
    owner = holder(game, BIG_BOY)
    return owner is operator or (isinstance(owner, Player) and game.cash[operator] > 0)


def big_boy_choices(game: State, operator: Operator) -> list[Choose]:
    others = (train for train in game.trains[operator] if train.id != BIG_BOY_TRAIN[game])
    return [Choose(operator, train.id) for train in others if train not in game.obsolete]


def move_big_boy(game: State, action: Choose) -> None:
    if action not in big_boy_choices(game, as_operator(action.entity)):
        raise IllegalAction(f"the Big Boy cannot go to train {action.choice!r:.40}")
    BIG_BOY_TRAIN[game] = action.choice
    game.note("{} puts the Big Boy on train {}", action.entity, action.choice)


def _lose_big_boy_with(game: State, train: Train) -> None:
    if train.id == BIG_BOY_TRAIN[game]:
        BIG_BOY_TRAIN[game] = None


def _note_discarded_big_boy(game: State, train: Train) -> None:
    if train.id == BIG_BOY_TRAIN[game]:
        faults.SITE_FAULT[game] = "a train that is discarded with the Big Boy on it has no price"


def _show_big_boy_train(game: State) -> Figures:
    for train, owner in game.train_owner.items():
        if train.id == BIG_BOY_TRAIN[game]:
            yield owner, "Big Boy", f"on a {trains.model(game, train).name} train"


def _words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    is_big_boy = isinstance(action.entity, Operator)
    return ("move the Big Boy", f"to train {action.choice}") if isinstance(action, Choose) and is_big_boy else usual


class FirstChoiceStep(Step):
    """A corporation that buys the Big Boy may put it on a train at once."""

    task = "choose a train for the Big Boy"

    @override
    def is_active(self, game: State) -> bool:
        return not HAD_FIRST_CHOICE[game] and isinstance(holder(game, BIG_BOY), Corporation)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity is holder(game, BIG_BOY) and self.list_choose(game, as_operator(entity)) else ()

    @override
    def finish(self, game: State) -> None:
        HAD_FIRST_CHOICE[game] = True

    def list_choose(self, game: State, operator: Operator) -> list[Choose]:
        return big_boy_choices(game, operator)

    def on_choose(self, game: State, action: Choose) -> None:
        move_big_boy(game, action)
        self.finish(game)
