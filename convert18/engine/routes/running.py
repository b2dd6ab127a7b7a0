"""Running trains."""

from __future__ import annotations

from typing import ClassVar

from typing_extensions import override

from convert18.engine import events, trains, turns
from convert18.engine.actions import RunRoutes
from convert18.engine.entities import Entity, Operator
from convert18.engine.quirks.presumed_routes import PRESUMED_ROUTE, rely_on_glimpse, was_glimpsed
from convert18.engine.routes import claims, earnings, legality
from convert18.engine.routes.claims import Claim
from convert18.engine.routes.earnings import TAKINGS, Takings
from convert18.engine.routes.legality import Route
from convert18.engine.state import State
from convert18.engine.step import Offers, Step, as_operator
from convert18.engine.track import reach
from convert18.engine.variables import GameVar
from convert18.errors import IllegalAction

__all__ = ["LATEST_TAKINGS", "RouteStep"]

LATEST_TAKINGS = GameVar(Takings())  # Of the last run by anyone. It outlasts the turn, for the game's record.


class RouteStep(Step):
    """The listed action has no routes: the solver, which sits above the engine, fills them in."""

    task = "run trains"
    window: ClassVar[str | None] = "route"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Operator):
            if trains.runnable(game, entity) and (reach.can_run(game, entity) or entity in PRESUMED_ROUTE[game]):
                return (RunRoutes,)
        return ()

    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        operator = as_operator(action.entity)
        if was_glimpsed(game, operator) and not reach.can_run(game, operator):
            rely_on_glimpse(game)
        idle = trains.runnable(game, operator)
        for claim in action.routes:
            if claim.train not in idle:
                raise IllegalAction(f"train {claim.train} is not {operator}'s, or has already run")
            idle.remove(claim.train)
        takings = _as_recorded(game, operator, action) if game.trusting else _verified(game, operator, action)
        TAKINGS[game] = LATEST_TAKINGS[game] = takings
        for route in takings.routes:
            stops = tuple([stop.hex.id for stop in route.stops])
            game.tell(events.TrainRan(operator, route.model.name, route.revenue, stops))
        self.finish(game)


def runner(game: State) -> Operator | None:
    """Whose trains are next to run: the operating one's, unless a title has another run out of turn."""
    step = turns.waiting_step(game)
    actor = step.actor(game) if isinstance(step, RouteStep) else None
    return actor if isinstance(actor, Operator) else game.operator


def _verified(game: State, operator: Operator, action: RunRoutes) -> Takings:
    takings = earnings.priced(game, operator, claims.read(game, operator, action.routes))
    for claim, route in zip(action.routes, takings.routes, strict=True):
        if claim.revenue not in (None, route.revenue):
            raise IllegalAction(
                f"train {claim.train} is recorded as earning {claim.revenue}, but its route earns {route.revenue}"
            )
        if claim.subsidy not in (None, route.subsidy):
            raise IllegalAction(
                f"train {claim.train} has a recorded subsidy of {claim.subsidy}, but it earns {route.subsidy}"
            )
    if action.extra_revenue not in (None, takings.extra_revenue):
        raise IllegalAction(
            f"the extra revenue is recorded as {action.extra_revenue}, but comes to {takings.extra_revenue}"
        )
    return takings


def _as_recorded(game: State, operator: Operator, action: RunRoutes) -> Takings:
    if any(claim.revenue is None for claim in action.routes):
        found = list(earnings.priced(game, operator, claims.read(game, operator, action.routes)).routes)
    else:
        found = [_likeliest(game, operator, claim) for claim in action.routes]
    for claim, route in zip(action.routes, found, strict=True):
        route.revenue = route.revenue if claim.revenue is None else claim.revenue
        route.subsidy = route.subsidy if claim.subsidy is None else claim.subsidy
    subsidy, forfeit = earnings.run_subsidy(game, operator, found), earnings.forfeit(game, operator, found)
    return Takings(tuple(found), action.extra_revenue or 0, subsidy, forfeit)


def _likeliest(game: State, operator: Operator, claim: Claim) -> Route:
    for route in claims.readings(game, operator, claim):
        earnings.price_alone(game, route)
        return route
    return Route(operator, claim.train, legality.running_model(game, operator, claim.train), (), ())
