"""Raising money for a train, and failing to. A bankrupt's corporation closes, and their others go to a receiver."""

from convert18.kit import (
    DEPOT,
    POOL,
    Bundle,
    Entity,
    Operator,
    Rulebook,
    State,
    TokenStep,
    TrackStep,
    bankruptcy,
    buying,
    certificates,
    closing,
    companies,
    depot,
    emergency,
    market,
    ownership,
    presidency,
    trading,
)
from convert18.mechanics import receivership, treasury_shares
from convert18.rules.g_21_moon import bases


def add_to(book: Rulebook) -> None:
    book.keep_standard("Bankrupt")
    book.replace(emergency.emergency_issuable, _holdings_to_sell)
    book.replace(buying.must_issue_first, lambda game, operator: bool(_holdings_to_sell(game, operator)))
    book.replace(bankruptcy.emergency_funds, _all_that_could_be_raised)
    book.replace(bankruptcy.wind_up, _wind_up)
    book.before(closing.close, _release_holdings)
    receivership.show_status(book, "in receivership", ownership.in_receivership)
    for step in (TrackStep, TokenStep):
        book.round("operating").only_if(step, receivership.has_president)


def buy_train_or_close(game: State, corporation: Operator) -> None:
    """The receiver buys the cheapest train, for the local base."""
    train, price = depot.cheapest(game), depot.min_price(game)
    if train and price <= game.cash[corporation]:
        buying.complete_purchase(game, corporation, train, DEPOT, price)
        bases.BASE[game, train] = bases.LOCAL
    else:
        game.note("The receiver cannot buy {} a train", corporation)
        closing.close(game, corporation)


def _holdings_to_sell(game: State, seller: Operator) -> list[Bundle]:
    """Of each corporation, no more than would pay for the train."""
    lacking = 0 if game.trains[seller] else depot.min_price(game) - game.cash[seller]
    sales = []
    for corporation in game.corporations if lacking > 0 else ():
        fitting = [
            each for each in certificates.bundles(game, seller, corporation) if certificates.fits_in_pool(game, each)
        ]
        sales += treasury_shares.no_more_than_needed(game, fitting, lacking)
    return sales


def _all_that_could_be_raised(game: State, president: Entity, operator: Operator) -> int:
    largest = {each.corporation: certificates.price_of(game, each) for each in _holdings_to_sell(game, operator)}
    return bankruptcy.liquidity(game, president) + game.cash[operator] + sum(largest.values())


def _wind_up(game: State, president: Entity, failed: Operator) -> None:
    """What may not be sold as usual goes to the market all the same, and moves no price."""
    bankruptcy.sell_largest_blocks(game, president, game.corporations)
    for corporation in market.by_share_price(game, game.corporations):
        for bundle in certificates.bundles(game, president, corporation)[-1:]:
            trading.sell(game, bundle)
        if game.owner[corporation] is president and corporation is not failed:
            presidency.appoint(game, corporation, POOL)
    for landing_site in game.minors:
        if game.owner[landing_site] is president:
            closing.withdraw(game, landing_site)  # Its station stays on the map.
            game.closed |= {landing_site}
    for company in game.privates[president]:
        companies.close(game, company)
    closing.close_worthless(game)
    if failed not in game.closed:
        closing.close(game, failed)


def _release_holdings(game: State, holder: Operator) -> None:
    for corporation in game.corporations:
        for cert in certificates.held(game, holder, corporation):
            trading.transfer(game, Bundle.of(holder, cert), POOL)
