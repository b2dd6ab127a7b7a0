"""Dividends: shares in the treasury and the market both pay the corporation, and the island railway may pay half."""

from collections.abc import Sequence

from convert18.kit import BANK, POOL, Corporation, Operator, Rulebook, State, certificates, events, money, payouts
from convert18.mechanics import reserved_shares
from convert18.rules.g_1871 import peir, union_bank

_TOP_PRICE_BONUS = 40  # For each share, at the top of the market.


def dividend_rules(book: Rulebook) -> None:
    book.keep_standard("Dividend")
    book.adjust(payouts.dividend_kinds, _kinds)
    book.adjust(
        payouts.withheld, lambda game, operator, kind, revenue, usual: -(-revenue // 2) if kind == "half" else usual
    )
    book.replace(payouts.pay_shareholders, _pay_shareholders)


def _kinds(game: State, operator: Operator, usual: Sequence[str]) -> Sequence[str]:
    return ("payout", "half", "withhold") if peir.is_railway(operator) else usual


def _pay_shareholders(game: State, operator: Operator, amount: int) -> None:
    """A share's dividend is rounded up. Shares that are kept for an exchange earn nothing."""
    assert isinstance(operator, Corporation)
    charter = game.charter[operator]
    per_share = -(-amount // charter.total_shares)
    if operator in game.price and "pays_bonus" in game.price[operator].types:
        per_share += _TOP_PRICE_BONUS
        game.tell(events.ShareholdersPaid(operator, per_share))
    stakes = {
        each: certificates.percent_held(game, each, operator) for each in (*game.players, union_bank.investor(game))
    }
    own = reserved_shares.percent_for_sale(game, operator) + certificates.percent_held(game, POOL, operator)
    for holder, stake in (*stakes.items(), (operator, own)):
        money.pay(game, BANK, stake // charter.share_percent * per_share, holder)
