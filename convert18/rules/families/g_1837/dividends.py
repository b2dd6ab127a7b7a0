"""Dividends: a minor pays half, each holder's part is rounded down, and no share earns twice in a round."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    POOL,
    Corporation,
    DividendStep,
    Entity,
    Operator,
    RoundTable,
    Rulebook,
    State,
    certificates,
    money,
    payouts,
)
from convert18.rules.families.g_1837.railways import is_minor

# The percentage that a holder got for a minor that had already run in this round.
ALREADY_PAID = RoundTable[tuple[Entity, Corporation], int](0)


def dividend_rules(book: Rulebook) -> None:
    book.use_steps(Dividend=DividendStep)
    book.adjust(payouts.dividend_kinds, _minors_pay_half)
    book.adjust(payouts.withheld, lambda game, operator, kind, revenue, kept: revenue // 2 if kind == "half" else kept)
    book.replace(payouts.pay_shareholders, _pay_shareholders)


def _minors_pay_half(game: State, operator: Operator, kinds: Sequence[str]) -> Sequence[str]:
    return ("half",) if is_minor(game, operator) else kinds


def _pay_shareholders(game: State, operator: Operator, amount: int) -> None:
    assert isinstance(operator, Corporation)
    for holder in (*game.players, POOL):
        earning = certificates.percent_held(game, holder, operator) - ALREADY_PAID[game, (holder, operator)]
        if holder is not POOL:
            money.pay(game, BANK, amount * earning // 100, holder)
        elif game.charter[operator].capitalization != "none":
            money.pay(game, BANK, amount * earning // 100, operator)
