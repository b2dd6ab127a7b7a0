"""Running trains, and paying out or withholding what they earn."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from convert18.engine import companies, depot, market, money, reach, route_notation, routes, trains
from convert18.engine.actions import Dividend, RunRoutes
from convert18.engine.entities import BANK, POOL, Corporation, Entity, Operator
from convert18.engine.hooks import rule
from convert18.engine.route_notation import Claim
from convert18.engine.routes import TAKINGS, Route, Run, Takings
from convert18.engine.state import State
from convert18.engine.step import Offers, Step, as_operator
from convert18.engine.upgrades import PRESUMED_ROUTE
from convert18.engine.variables import GameVar
from convert18.errors import IllegalAction

LATEST_TAKINGS = GameVar(Takings())  # Of the last run by anyone. It outlasts the turn, for the game's record.


class RouteStep(Step):
    """The listed action has no routes: the solver, which sits above the engine, fills them in."""

    task = "run trains"
    window = "route"

    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Operator):
            if trains.runnable(game, entity) and (reach.can_run(game, entity) or entity in PRESUMED_ROUTE[game]):
                return (RunRoutes,)
        return ()

    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        operator = as_operator(action.entity)
        idle = trains.runnable(game, operator)
        for claim in action.routes:
            if claim.train not in idle:
                raise IllegalAction(f"train {claim.train} is not {operator}'s, or has already run")
            idle.remove(claim.train)
        takings = _as_recorded(game, operator, action) if game.trusting else _verified(game, operator, action)
        TAKINGS[game] = LATEST_TAKINGS[game] = takings
        for route in takings.routes:
            game.note(
                "{} runs a {} train for {:$}: {}",
                operator,
                route.model.name,
                route.revenue,
                [stop.hex.id for stop in route.stops],
            )
        self.finish(game)


def _verified(game: State, operator: Operator, action: RunRoutes) -> Takings:
    takings = routes.priced(game, operator, route_notation.read(game, operator, action.routes))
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
        found = list(routes.priced(game, operator, route_notation.read(game, operator, action.routes)).routes)
    else:
        found = [_likeliest(game, operator, claim) for claim in action.routes]
    for claim, route in zip(action.routes, found, strict=True):
        route.revenue = route.revenue if claim.revenue is None else claim.revenue
        route.subsidy = route.subsidy if claim.subsidy is None else claim.subsidy
    subsidy, forfeit = routes.run_subsidy(game, operator, found), routes.forfeit(game, operator, found)
    return Takings(tuple(found), action.extra_revenue or 0, subsidy, forfeit)


def _likeliest(game: State, operator: Operator, claim: Claim) -> Route:
    for route in route_notation.readings(game, operator, claim):
        routes.price_alone(game, route)
        return route
    return Route(operator, claim.train, routes.running_model(game, operator, claim.train), (), ())


@rule
def dividend_kinds(game: State, operator: Operator) -> Sequence[str]:
    """What the president chooses between. With one kind there is no choice, and it happens by itself."""
    return ("payout", "withhold")


@rule
def withheld(game: State, operator: Operator, kind: str, revenue: int) -> int:
    """How much of the revenue stays in the treasury."""
    return revenue if kind == "withhold" else 0


@rule
def price_moves(game: State, operator: Operator, paid_out: int) -> Sequence[tuple[market.Direction, int]]:
    return [("right" if paid_out > 0 else "left", 1)]


@rule
def pay_shareholders(game: State, operator: Operator, amount: int) -> None:
    if not isinstance(operator, Corporation):
        money.pay(game, BANK, amount, game.owner[operator] or BANK)
        return
    charter, stakes = game.charter[operator], game.percent[operator]
    per_share = amount / charter.total_shares  # The site divides as floats, and rounds up for each holder.
    for holder in (*game.players, *game.corporations):
        stake = treasury_stake(game, operator) if holder is operator else stakes.get(holder)
        if stake:
            money.pay(game, BANK, ceil(stake / charter.share_percent * per_share), holder)


@rule
def treasury_stake(game: State, corporation: Corporation) -> int:
    """The percentage whose dividends go to the corporation itself."""
    return game.percent[corporation].get(
        corporation if game.charter[corporation].capitalization == "incremental" else POOL, 0
    )


class DividendStep(Step):
    task = "pay out or withhold"
    window = "dividend"

    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and TAKINGS[game].revenue and len(dividend_kinds(game, as_operator(entity))) > 1:
            return (Dividend,)
        return ()

    def list_dividend(self, game: State, operator: Operator) -> list[Dividend]:
        return [Dividend(operator, kind) for kind in dividend_kinds(game, operator)]

    def on_dividend(self, game: State, action: Dividend) -> None:
        operator = as_operator(action.entity)
        if action.kind not in (kinds := dividend_kinds(game, operator)):
            raise IllegalAction(f"a dividend is one of {', '.join(kinds)}")
        self.settle(game, operator, action.kind)

    def skip(self, game: State) -> None:
        operator = as_operator(self.actor(game))
        kinds = dividend_kinds(game, operator)
        self.settle(game, operator, kinds[0] if len(kinds) == 1 and TAKINGS[game].revenue > 0 else "withhold")

    def settle(self, game: State, operator: Operator, kind: str) -> None:
        takings, previous = TAKINGS[game], game.last_run.get(operator)
        kept = withheld(game, operator, kind, takings.revenue)
        ordinal = previous.ordinal + (previous[:2] != (game.turn, game.round_number)) if previous else 1
        game.last_run[operator] = Run(game.turn, game.round_number, ordinal, takings, kind)
        if takings.routes:
            companies.close_on(game, operator, "ran_train")
        self.retire_trains(game, operator)
        TAKINGS[game] = Takings()

        paid_out = takings.revenue - kept
        game.note("{} pays out {:$} and keeps {:$}", operator, paid_out, kept + takings.subsidy)
        money.pay(game, BANK, kept + takings.subsidy, operator)
        if paid_out > 0:
            pay_shareholders(game, operator, paid_out)
        self.move_price(game, operator, paid_out)
        if ordinal == 1:
            companies.close_on(game, operator, "operated")
        self.finish(game)

    def retire_trains(self, game: State, operator: Operator) -> None:
        """Mark the trains as having run. Obsolete ones have now had their last run."""
        game.has_run = game.has_run.union(game.trains[operator])
        for train in game.trains[operator]:
            if train in game.obsolete:
                game.note("{}'s obsolete train {} rusts", operator, train)
                depot.rust(game, train)

    def move_price(self, game: State, operator: Operator, paid_out: int) -> None:
        if operator in game.price:
            for direction, times in price_moves(game, operator, paid_out):
                market.move(game, operator, direction, times)
