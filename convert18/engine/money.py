"""Payments, and the loans that a player may be forced to take."""

from typing import Literal

from convert18.engine import events
from convert18.engine.entities import BANK, DEPOT, Entity
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.variables import GameTable
from convert18.errors import IllegalAction

__all__ = [
    "DEBT",
    "PENALTY",
    "as_text",
    "break_bank",
    "budget",
    "buying_power",
    "force_payment",
    "funds",
    "lend_to_player",
    "pay",
    "percent_of",
    "raise_cash",
    "surrender_cash",
]

Purpose = Literal["company", "shares", "station", "track", "train", "other"]  # What a payment is for.

DEBT = GameTable[Entity, int](0)  # What a player owes.
PENALTY = GameTable[Entity, int](0)  # What else comes off a player's score.


def as_text(game: State, amount: int) -> str:
    """An amount in the title's currency."""
    digits = str(abs(amount))
    return "-" * (amount < 0) + game.settings.currency_format_str.replace("%s", digits).replace("%d", digits)


def pay(game: State, payer: Entity, amount: int, payee: Entity = BANK) -> None:
    """Move cash. Only the bank may pay more than it has, which breaks it."""
    cash = game.cash
    if amount > cash[payer] and amount > 0:
        if payer is not BANK:
            raise IllegalAction(f"{payer} has {as_text(game, cash[payer])} and cannot pay {as_text(game, amount)}")
        break_bank(game)
    if amount:
        force_payment(game, payer, amount, BANK if payee is DEPOT else payee)


def force_payment(game: State, payer: Entity, amount: int, payee: Entity = BANK) -> None:
    """Move cash, even if the payer is left with less than none."""
    game.cash[payer] -= amount
    game.cash[payee] += amount
    game.jottings += ((payer, amount, payee),)  # A bare tuple is a payment: it costs a tenth of an event.


def surrender_cash(game: State, entity: Entity, payee: Entity = BANK) -> None:
    """Hand over all cash, or a negative balance."""
    force_payment(game, entity, game.cash[entity], payee)


@rule
def break_bank(game: State) -> None:
    """When the bank pays more than it has."""
    if not game.bank_broken and "bank" in game.rules.end_timings:
        game.bank_broken = True
        game.tell(events.BankBroke())


@rule
def buying_power(game: State, entity: Entity) -> int:
    """Cash, and whatever the entity could raise. It decides whether a step waits."""
    return game.cash[entity]


@rule
def budget(game: State, entity: Entity, purpose: Purpose) -> int:
    """An entity's buying power for one purpose."""
    return buying_power(game, entity)


@rule
def funds(game: State, entity: Entity, purpose: Purpose) -> int:
    """The most that an entity could pay now, once it had raised cash."""
    return game.cash[entity]


@rule
def raise_cash(game: State, entity: Entity, amount: int, purpose: Purpose) -> None:
    """Just before a payment. A title whose operators borrow as they need does so here, and adjusts `funds`."""


@rule
def lend_to_player(game: State, player: Entity, amount: int) -> None:
    """Lend a player money, at the title's rate of interest."""
    pay(game, BANK, amount, player)
    DEBT[game, player] += amount + percent_of(amount, game.settings.player_loan_interest_rate)
    PENALTY[game, player] += percent_of(amount, game.settings.player_loan_endgame_penalty)
    game.tell(events.LoanTaken(player, amount, DEBT[game, player]))


def percent_of(amount: int, percent: int) -> int:
    """Rounded up."""
    return -(-amount * percent // 100)
