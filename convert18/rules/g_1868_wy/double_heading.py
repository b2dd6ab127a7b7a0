"""Double heading: several trains run as one."""

from collections.abc import Iterator
from itertools import combinations

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    Train,
    as_operator,
    depot,
    override,
    payouts,
    presumed_routes,
    reach,
    trains,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.trains import DoubleHeadTrains
from convert18.rules.g_1868_wy.big_boy import (
    BIG_BOY_RETURNS_TO,
    BIG_BOY_TRAIN,
    reach_of,
)
from convert18.rules.g_1868_wy.cards import BIG_BOY, holder


def trains_run_as_one(book: Rulebook) -> None:
    moves.use(book, DoubleHeadTrains)
    book.use_steps(DoubleHeadTrains=CoupleStep)
    book.before(payouts.retire_obsolete_trains, _uncouple)


def _uncoupled(game: State, operator: Operator) -> list[Train]:
    return [train for train in trains.runnable(game, operator) if train not in game.obsolete]


class CoupleStep(Step):
    """Any trains may run as one, which goes as far as all of them together."""

    task = "double-head trains"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Operator):
            if len(_uncoupled(game, entity)) > 1:
                has_route = entity in presumed_routes.PRESUMED_ROUTE[game] or reach.can_run(game, entity)
                return (DoubleHeadTrains, Pass) if has_route else ()
        return ()

    def list_double_head_trains(self, game: State, operator: Operator) -> Iterator[DoubleHeadTrains]:
        free = _uncoupled(game, operator)
        for size in range(2, len(free) + 1):
            yield from (DoubleHeadTrains(operator, team) for team in combinations(free, size))

    def on_double_head_trains(self, game: State, action: DoubleHeadTrains) -> None:
        operator, team = as_operator(action.entity), action.trains
        if len(team) < 2 or len(set(team).intersection(_uncoupled(game, operator))) < len(team):
            raise IllegalAction(f"{operator} must name two or more of its trains that have yet to run")
        ids = sorted(train.id for train in team)
        model = reach_of(trains.model(game, train) for train in team)
        coupled = Train("_".join(ids), 0, {"_".join(ids): model})
        depot.give(game, coupled, operator)
        game.has_run |= set(team)
        game.obsolete |= {coupled}
        trains.recount(game)
        game.note("{} runs trains {} as one {} train", operator, ", ".join(ids), model.name)
        if BIG_BOY_TRAIN[game] in ids:
            BIG_BOY_RETURNS_TO[game], BIG_BOY_TRAIN[game] = BIG_BOY_TRAIN[game], coupled.id


def _uncouple(game: State, operator: Operator) -> None:
    coupled = game.obsolete.intersection(game.trains[operator])
    for train in coupled:
        depot.remove(game, train)
    game.obsolete -= coupled
    game.has_run -= coupled
    if BIG_BOY_RETURNS_TO[game] and holder(game, BIG_BOY) is operator:
        BIG_BOY_TRAIN[game] = BIG_BOY_RETURNS_TO[game]
