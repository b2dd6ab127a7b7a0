"""Edge tokens: in place of a station, a corporation doubles for itself the red area that its charter names."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Choose,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Stop,
    TokenStep,
    Train,
    abilities,
    as_operator,
    board,
    markers,
    money,
    override,
    reach,
    routes,
    trains,
)

_PLACE = "Place Edge Token"


def edge_tokens(book: Rulebook) -> None:
    book.use_steps(Token=EdgeTokenStep)
    book.adjust(routes.stop_bonus, _doubled)


def _doubled(game: State, operator: Operator, train: Train, stop: Stop, bonus: int) -> int:
    if markers.is_marked(game, stop.hex, operator.id):
        return bonus + routes.stop_revenue(game, stop, trains.model(game, train))
    return bonus


def _placeable(game: State, operator: Operator) -> Sequence[Ability]:
    return [
        ability
        for ability in game.abilities[operator]
        if ability.kind == "assign_hexes" and ability.cost <= game.cash[operator]
        if game.rules.hexes[ability.hexes[0]] in reach.of(game, operator).hexes
    ]


class EdgeTokenStep(TokenStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity is self.actor(game) and _placeable(game, as_operator(entity)):
            yield from (Choose, Pass)

    def list_choose(self, game: State, operator: Entity) -> list[Choose]:
        return [Choose(operator, _PLACE)]

    def on_choose(self, game: State, action: Choose) -> None:
        if action.choice != _PLACE:
            raise IllegalAction(f"the only choice is {_PLACE!r}")
        operator = as_operator(action.entity)
        (ability,) = _placeable(game, operator)
        hex = game.rules.hexes[ability.hexes[0]]
        markers.mark(game, hex, operator.id)
        board.remove_icons(game, hex, f"{operator.id}_edge")
        abilities.use(game, ability)
        money.pay(game, operator, ability.cost)
        game.note("{} places its edge token on {} for {:$}", operator, hex, ability.cost)
        self.finish(game)
