"""Shares: each corporation has a sixth, which is kept back until the last day."""

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyCompany,
    Corporation,
    Entity,
    Offers,
    Pass,
    RoundVar,
    Rulebook,
    State,
    StockTurnStep,
    certificates,
    money,
    opening,
    override,
    standard,
    stock_round,
    stock_turn,
    trading,
)
from convert18.rules.families.g_18_zoo import powers

_MOST_FROM_TREASURY = 80  # Percent. A player buys more only from the market.
_MARKET_SHARE_INCOME = 2

# The very certificates that someone other than their president has sold in this round, and how much of them.
SOLD_BEFORE = RoundVar[frozenset[tuple[tuple[str, ...], int]]](frozenset())


def share_rules(book: Rulebook, reserve_sold_from: int) -> None:
    def release_reserve(game: State) -> None:
        if game.turn == reserve_sold_from:
            game.note("The reserved shares are for sale")
            for corporation in game.corporations:
                certificates.reprint(game, corporation, lambda cert: cert._replace(buyable=True))

    book.use_steps(BuySellParShares=_TurnStep)
    book.after(opening.set_up, _reserve_last_shares)
    book.round("stock").on_begin(release_reserve)
    book.replace(stock_turn.purchase_objection, _too_much_from_treasury)
    book.forbid(BuyCompany, _hand_is_full)
    book.forbid(BuyCompany, _not_the_banks_price)
    book.replace(trading.sell_and_drop_price, _sell)
    book.replace(stock_round.is_sold_out, _is_sold_out)
    book.round("operating").on_begin(_pay_for_market_shares)


def _reserve_last_shares(game: State) -> None:
    for corporation in game.corporations:
        *others, last = certificates.held(game, corporation, corporation)
        certificates.set_held(game, corporation, corporation, (*others, last._replace(buyable=False)))


def _too_much_from_treasury(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    stake = certificates.percent_held(game, buyer, bundle.corporation)
    if bundle.holder is bundle.corporation and stake >= _MOST_FROM_TREASURY:
        return f"a player with {_MOST_FROM_TREASURY}% buys more only from the market"
    return None


def _hand_is_full(game: State, action: BuyCompany) -> str | None:
    if game.trusting or powers.has_room(game, action.entity):
        return None
    return f"{action.entity} already has {powers.MOST_POWERS} powers"


def _not_the_banks_price(game: State, action: BuyCompany) -> str | None:
    value = game.terms[action.company].value
    if game.round.kind == "stock" and game.owner[action.company] is BANK and action.price != value:
        return f"{action.company} costs {money.as_text(game, value)}"
    return None


def _sell(game: State, bundle: Bundle) -> None:
    """Certificates that are bought from the market and sold again in one round lower the price only for a president."""
    if game.round.kind == "stock" and game.owner[bundle.corporation] is not bundle.holder:
        sale = (tuple(cert.id for cert in bundle.certs), bundle.percent)
        if sale in SOLD_BEFORE[game]:
            trading.sell(game, bundle)
            return
        SOLD_BEFORE[game] |= {sale}
    standard(trading.sell_and_drop_price)(game, bundle)


def _is_sold_out(game: State, corporation: Corporation) -> bool:
    unsold = (*certificates.held(game, corporation, corporation), *certificates.held(game, POOL, corporation))
    return not any(cert.buyable for cert in unsold)


def _pay_for_market_shares(game: State) -> None:
    for corporation in game.corporations:
        if income := _MARKET_SHARE_INCOME * certificates.shares_held(game, POOL, corporation):
            money.pay(game, BANK, income, corporation)
            game.note("{} gets {:$} for its shares in the market", corporation, income)


class _TurnStep(StockTurnStep):
    """While a power is for sale or could be used, the site lets a player pass: even one who is over a limit."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity is self.actor(game):
            if game.privates[BANK] and not self.has_bought(game):
                yield from (BuyCompany, Pass)
            elif stock_turn.holds_turn_open(game, entity):
                yield Pass
