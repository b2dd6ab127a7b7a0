"""18Carolinas: corporations buy power and make up their trains from it, and southern gauge gives way to standard."""

from convert18.kit import Rulebook, ownership, payouts
from convert18.mechanics import dividends
from convert18.rules.g_18_carolinas import conversion, power, running, stock, track

FINGERPRINT = "5b0a3bbcbbad1659"

_MOST_STEPS_FOR_A_DIVIDEND = 4


def rules(book: Rulebook) -> None:
    for subject in (stock, track, conversion, running, power):
        subject.add_to(book)

    book.keep_standard("Token", "Dividend")
    dividends.price_follows_dividend(book, _price_steps)
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)

    # A corporation with no president only runs, withholds and buys power.
    for step in ("Track", "Token"):
        book.round("operating").only_if(step, lambda game, entity: not ownership.in_receivership(game, entity))
    book.adjust(
        payouts.dividend_kinds,
        lambda game, operator, usual: ("withhold",) if ownership.in_receivership(game, operator) else usual,
    )


def _price_steps(paid_out: int, price: int) -> int:
    return -1 if paid_out < price // 2 else min(paid_out // price, _MOST_STEPS_FOR_A_DIVIDEND)
