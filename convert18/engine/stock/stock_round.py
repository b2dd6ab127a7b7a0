"""The stock round, and the prices that move when it ends."""

from __future__ import annotations

from typing_extensions import override

from convert18.engine import turns
from convert18.engine.entities import POOL, Corporation
from convert18.engine.hooks import rule
from convert18.engine.quirks.faults import SITE_FAULT
from convert18.engine.rounds import CirclingRound
from convert18.engine.state import State
from convert18.engine.stock import certificates, market

__all__ = ["end_stock_round", "is_sold_out", "move_price_after_stock_round", "reward_sold_out"]


class StockRound(CirclingRound):
    """Players take turns until all have passed in a row."""

    kind = "stock"
    title = "Stock round"

    @override
    def after_closure(self, game: State) -> None:
        """If the next player's forced pass then ends the round, the site moves no share prices."""
        if self._begin_next_turn(game) and not self.is_over(game):
            if turns.waiting_step(game) is None:
                SITE_FAULT[game] = "after a closure, it waits for a player who has no move"
            self.move_on(game)

    @override
    def move_on(self, game: State) -> None:
        """Give the turn to the next player who can act, or end the round."""
        while (game.waiting or turns.waiting_step(game)) is None and self._begin_next_turn(game):
            continue

    def _begin_next_turn(self, game: State) -> bool:
        """Say whether there is one. If not, the round ends."""
        turns.advance(game)
        if self.is_over(game):
            end_stock_round(game)
            return False
        turns.begin_turn(game)
        turns.skip_idle_steps(game)
        return True

    @override
    def is_over(self, game: State) -> bool:
        return game.finished or turns.everyone_passed(game)


@rule
def end_stock_round(game: State) -> None:
    """When all have passed."""
    floated = (each for each in game.corporations if each in game.floated and each in game.price)
    for corporation in market.by_share_price(game, floated):
        if game.charter[corporation].type != "minor":
            move_price_after_stock_round(game, corporation)


@rule
def move_price_after_stock_round(game: State, corporation: Corporation) -> None:
    """Move one share price for being sold out, or for its shares in the market."""
    if game.settings.sold_out_increase and is_sold_out(game, corporation):
        reward_sold_out(game, corporation)
    in_pool = certificates.percent_held(game, POOL, corporation) // game.charter[corporation].share_percent
    drop = game.settings.pool_share_drop
    if in_pool > 0 and drop in ("down_block", "down_share", "left_block"):
        market.move(
            game, corporation, "left" if drop == "left_block" else "down", in_pool if drop == "down_share" else 1
        )


@rule
def is_sold_out(game: State, corporation: Corporation) -> bool:
    """Whether a corporation counts as sold out when a stock round ends."""
    return sum(certificates.player_stakes(game, corporation).values()) == 100


@rule
def reward_sold_out(game: State, corporation: Corporation) -> None:
    """Move the price of a corporation that is sold out."""
    market.move(game, corporation, "up")
