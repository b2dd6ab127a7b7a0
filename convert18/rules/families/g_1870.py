"""The 1870 family: presidents protect their prices, corporations redeem and reissue shares, and may pay half."""

from convert18.kit import (
    Bundle,
    BuyTrainStep,
    Operator,
    Rulebook,
    State,
    StockRound,
    certificates,
    companies,
    opening,
    override,
    payouts,
    stock_turn,
)
from convert18.mechanics import dividends, price_protection, reissuing, shut_out


def family_rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound)
    book.use_steps(PriceProtection=price_protection.PriceProtectionStep, BuyTrain=SellDownTrainStep)
    book.keep_standard("BuySellParShares", "BuyCompany")
    book.set(sold_out_top_row_movement="down_right")
    price_protection.protect_prices(book)
    price_protection.market_ledge(book)
    reissuing.redeem_and_reissue(book)

    book.replace(stock_turn.may_keep_excess, lambda game, player: True)
    book.replace(stock_turn.sale_objection, lambda game, seller, bundle: _excess_left(game, bundle))

    dividends.half_pay(book)
    book.replace(payouts.price_moves, _only_full_dividends_raise_the_price)
    book.replace(payouts.treasury_stake, lambda game, own: certificates.percent_held(game, own, own))
    shut_out.until_someone_builds(book)


def early_companies(book: Rulebook, *names: str) -> None:
    """These can be bought in the first phase, for no more than their value."""

    def cap_prices(game: State, times_value: int) -> None:
        for company in map(game.rules.companies.__getitem__, names):
            companies.amend(game, company, max_price=times_value * game.terms[company].value)

    book.after(opening.set_up, lambda game: cap_prices(game, 1))
    book.on_event("companies_buyable", lambda game: cap_prices(game, 2))


def is_first_phase(game: State) -> bool:
    return game.phase.index == 0


def _excess_left(game: State, bundle: Bundle) -> str | None:
    """A player may keep what price protection has brought, but whoever sells at all must sell down to the limit."""
    left = certificates.percent_held(game, bundle.holder, bundle.corporation) - bundle.percent
    if certificates.may_hold(game, bundle.holder, bundle.corporation, left):
        return None
    return "a sale must bring the holding within its limit"


def _only_full_dividends_raise_the_price(game: State, operator: Operator, paid_out: int) -> dividends.Moves:
    if paid_out == 0:
        return [("left", 1)]
    return [("right", 1)] if paid_out == game.last_run[operator].takings.revenue else ()


class SellDownTrainStep(BuyTrainStep):
    """An emergency sale must come down to the limit too, even if that is more than the train needs."""

    @override
    def excess_objection(self, game: State, bundle: Bundle) -> str | None:
        if _excess_left(game, bundle._replace(percent=bundle.percent - 1)):
            return _excess_left(game, bundle)
        return super().excess_objection(game, bundle)
