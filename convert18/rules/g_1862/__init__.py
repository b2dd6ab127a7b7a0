"""1862: corporations start by charter or without one, merge freely, and run three kinds of train as one network.

Freight, local and express trains each need a permit, may share track, and are paid for each stop only once.
"""

from convert18.kit import (
    BANK,
    Entity,
    Operator,
    Rulebook,
    State,
    money,
    ownership,
    payouts,
    routes,
    searching,
    standard,
)
from convert18.mechanics import dividends
from convert18.rules.g_1862 import charters, fleet, mergers, parliament, revenue, search, stale_reach, stock, track

FINGERPRINT = "3a2e62ac647b9330"

_MOST_STEPS_FOR_A_DIVIDEND = 4
_HUDSON = "hudson"  # George Hudson's manoeuvre: the treasury makes a dividend up to the share price.
_HUDSON_UNIT = 10


def rules(book: Rulebook) -> None:
    for subject in (charters, parliament, stock, mergers, track, fleet, revenue, stale_reach):
        subject.add_to(book)
    book.replace(searching.best_run, search.best_run)

    book.keep_standard("Route", "Dividend")
    dividends.price_follows_dividend(book, dividends.multiples_of_price(_MOST_STEPS_FOR_A_DIVIDEND))
    book.replace(payouts.dividend_kinds, _dividend_kinds)
    book.replace(payouts.share_out, _share_out)
    book.after(payouts.settle, lambda game, operator, kind: charters.fail_if_worthless(game, operator))

    # A corporation with no president only runs, withholds and buys a train. Under the LNER, nothing is built or merged.
    for step in ("Merge", "Track", "Token", "Acquire"):
        book.round("operating").only_if(step, _may_grow)
    book.end_when("lner", lambda game: charters.LNER_FORMED[game])
    book.end_when("bank", lambda game: game.bank_broken and not charters.LNER_FORMED[game])


def _may_grow(game: State, entity: Entity) -> bool:
    return not ownership.in_receivership(game, entity) and not charters.LNER_FORMED[game]


def _top_up(game: State, operator: Operator, earned: int) -> int:
    return -((earned - game.price[operator].price) // _HUDSON_UNIT) * _HUDSON_UNIT


def _dividend_kinds(game: State, operator: Operator) -> tuple[str, ...]:
    if ownership.in_receivership(game, operator):
        return ("withhold",)
    takings = routes.TAKINGS[game]
    affordable = 0 < _top_up(game, operator, takings.revenue) <= game.cash[operator] + takings.subsidy
    return (_HUDSON, "payout", "withhold") if affordable and takings.revenue > _HUDSON_UNIT else ("payout", "withhold")


def _share_out(game: State, operator: Operator, kind: str, takings: routes.Takings, kept: int) -> None:
    if kind == _HUDSON:
        top_up = _top_up(game, operator, takings.revenue)
        from_subsidy = min(top_up, takings.subsidy)
        if from_subsidy:
            game.note("{} adds {:$} of its subsidy to the dividend", operator, from_subsidy)
        if top_up > from_subsidy:
            game.note("{} adds {:$} from its treasury to the dividend", operator, top_up - from_subsidy)
            money.pay(game, operator, top_up - from_subsidy, BANK)
        takings = takings._replace(extra_revenue=top_up, subsidy=takings.subsidy - from_subsidy)
    standard(payouts.share_out)(game, operator, kind, takings, kept)
