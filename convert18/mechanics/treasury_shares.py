"""Variations on what an incrementally capitalised corporation gets for the shares that it has not sold."""

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Corporation,
    Rulebook,
    State,
    certificates,
    issues,
    money,
    payouts,
    trading,
)

__all__ = [
    "affordable_in_market",
    "all_with_holders",
    "capitalize_fully",
    "fitting_in_market",
    "issuable_after_second_run",
    "issues_lower_the_price",
    "market_shares_pay_the_corporation",
    "no_more_than_needed",
]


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


def fitting_in_market(game: State, corporation: Corporation) -> list[Bundle]:
    """The blocks of its own shares for which the market has room."""
    unsold = certificates.bundles(game, corporation, corporation)
    return [bundle for bundle in unsold if certificates.fits_in_pool(game, bundle)]


def no_more_than_needed(game: State, blocks: list[Bundle], lacking: int) -> list[Bundle]:
    """Of blocks that grow in size, those up to the first that raises what is lacking."""
    too_small = sum(certificates.price_of(game, block) < lacking for block in blocks)
    return blocks[: too_small + 1] if lacking > 0 else []


def affordable_in_market(game: State, corporation: Corporation) -> list[Bundle]:
    """The blocks of its own shares in the market that it could pay for, at the share price."""
    in_market = certificates.bundles(game, POOL, corporation)
    return [bundle for bundle in in_market if certificates.price_of(game, bundle) <= game.cash[corporation]]


def issues_lower_the_price(book: Rulebook) -> None:
    """An issue moves the share price like any other sale."""
    book.replace(issues.issue, trading.sell_and_drop_price)


def issuable_after_second_run(game: State, corporation: Corporation) -> list[Bundle]:
    """As `fitting_in_market`, once a corporation has operated twice."""
    run = game.last_run.get(corporation)
    return fitting_in_market(game, corporation) if run and run.ordinal > 1 else []


def all_with_holders(game: State, corporation: Corporation) -> bool:
    """Whether neither the market nor the treasury has a share."""
    return not certificates.held(game, POOL, corporation) and not certificates.held(game, corporation, corporation)
