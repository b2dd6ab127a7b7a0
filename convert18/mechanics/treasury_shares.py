"""Variations on what an incrementally capitalised corporation gets for the shares that it has not sold."""

from convert18.kit import BANK, POOL, Bundle, Corporation, Rulebook, State, certificates, money, payouts, trading

__all__ = ["capitalize_fully", "market_shares_pay_the_corporation"]


def market_shares_pay_the_corporation(book: Rulebook) -> None:
    """A corporation collects the dividends of its shares in the market, and not of those in its treasury."""
    book.replace(payouts.treasury_stake, lambda game, corporation: certificates.percent_held(game, POOL, corporation))


def capitalize_fully(game: State, corporation: Corporation, shares: int) -> None:
    """The bank pays for a number of shares, and all that the treasury holds go to the market."""
    amount = shares * game.price[corporation].price
    money.pay(game, BANK, amount, corporation)
    game.note("{} receives {:$}, and its unsold shares go to the market", corporation, amount)
    if unsold := certificates.held(game, corporation, corporation):
        trading.transfer(game, Bundle.of(corporation, *unsold), POOL)
