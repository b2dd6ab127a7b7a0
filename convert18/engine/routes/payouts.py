"""Paying out or withholding what the trains have earned."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from typing_extensions import override

from convert18.engine import events, money
from convert18.engine.actions import Dividend
from convert18.engine.entities import BANK, POOL, Corporation, Entity, Operator
from convert18.engine.hooks import rule
from convert18.engine.privates import companies
from convert18.engine.routes.earnings import TAKINGS, Run, Takings
from convert18.engine.state import State
from convert18.engine.step import Offers, Step, as_operator
from convert18.engine.stock import market
from convert18.engine.trains import depot, fleet
from convert18.errors import IllegalAction

__all__ = [
    "DividendStep",
    "dividend_kinds",
    "pay_shareholders",
    "price_moves",
    "retire_obsolete_trains",
    "settle",
    "share_out",
    "treasury_stake",
    "withheld",
]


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
    """How a dividend moves the share price: directions, each with a number of steps."""
    return [("right" if paid_out > 0 else "left", 1)]


@rule
def pay_shareholders(game: State, operator: Operator, amount: int) -> None:
    """Share a dividend out."""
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
    charter = game.charter[corporation]
    holder = corporation if charter.separate_ipo or charter.capitalization == "incremental" else POOL
    return game.percent[corporation].get(holder, 0)


@rule
def settle(game: State, operator: Operator, kind: str) -> None:
    """Record the run, share out its takings and move the share price. An operator that has not run withholds."""
    takings, previous = TAKINGS[game], game.last_run.get(operator)
    kept = withheld(game, operator, kind, takings.revenue)
    ordinal = previous.ordinal + (previous[:2] != (game.turn, game.round_number)) if previous else 1
    game.last_run[operator] = Run(game.turn, game.round_number, ordinal, takings, kind)
    if takings.routes:
        companies.close_on(game, operator, "ran_train")
    game.has_run = game.has_run.union(game.trains[operator])
    retire_obsolete_trains(game, operator)
    TAKINGS[game] = Takings()
    share_out(game, operator, kind, takings, kept)
    if ordinal == 1:
        companies.close_on(game, operator, "operated")


@rule
def share_out(game: State, operator: Operator, kind: str, takings: Takings, kept: int) -> None:
    """Pay a run's takings to the treasury and the shareholders, and move the share price."""
    paid_out = takings.revenue - kept
    game.tell(events.DividendDeclared(operator, kind, paid_out, kept + takings.subsidy))
    money.pay(game, BANK, kept + takings.subsidy, operator)
    if paid_out > 0:
        pay_shareholders(game, operator, paid_out)
    if operator in game.price:
        for direction, times in price_moves(game, operator, paid_out):
            market.move(game, operator, direction, times)


@rule
def retire_obsolete_trains(game: State, operator: Operator) -> None:
    """Rust an operator's obsolete trains, which have had their last run."""
    for train in game.trains[operator]:
        if train in game.obsolete:
            game.tell(events.TrainRusted(operator, fleet.model(game, train).name))
            depot.rust(game, train)


class DividendStep(Step):
    """The president pays out or withholds. Skipping it withholds."""

    task = "pay out or withhold"
    window = "dividend"

    @override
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
        settle(game, operator, action.kind)
        self.finish(game)

    @override
    def skip(self, game: State) -> None:
        operator = as_operator(self.actor(game))
        kinds = dividend_kinds(game, operator)
        settle(game, operator, kinds[0] if len(kinds) == 1 and TAKINGS[game].revenue > 0 else "withhold")
        self.finish(game)
