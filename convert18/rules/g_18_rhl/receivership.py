"""The game outlasts a bankruptcy. A corporation that is left with no president borrows for its train, and withholds."""

from convert18.kit import (
    DEPOT,
    POOL,
    Bundle,
    Entity,
    Operator,
    Rulebook,
    State,
    Train,
    bankruptcy,
    buying,
    certificates,
    companies,
    depot,
    market,
    money,
    ownership,
    payouts,
    presidency,
    progress,
    trading,
)

_LOAN_FEE = 100


def add_to(book: Rulebook) -> None:
    book.keep_standard("Bankrupt")
    book.replace(bankruptcy.wind_up, _wind_up)
    for step in ("Track", "Token"):
        book.round("operating").only_if(step, _has_a_president)
    book.adjust(
        payouts.dividend_kinds,
        lambda game, operator, usual: usual if _has_a_president(game, operator) else ("withhold",),
    )
    book.adjust(buying.president_may_pay, lambda game, operator, usual: usual and _has_a_president(game, operator))
    book.replace(buying.may_buy, _receivers_do_not_trade)


def _has_a_president(game: State, entity: Entity) -> bool:
    return not ownership.in_receivership(game, entity)


def _receivers_do_not_trade(game: State, buyer: Operator, train: Train) -> bool:
    seller = game.train_owner[train]
    return seller is DEPOT or (_has_a_president(game, buyer) and _has_a_president(game, seller))


def _wind_up(game: State, president: Entity, operator: Operator) -> None:
    """What cannot be sold goes to the market for nothing."""
    bankruptcy.sell_largest_blocks(game, president, game.corporations)
    for corporation in market.by_share_price(game, game.corporations):
        if corporation in game.price and (held := certificates.held(game, president, corporation)):
            game.note(
                "{} gives up {}% of {}", president, certificates.percent_held(game, president, corporation), corporation
            )
            trading.transfer(game, Bundle.of(president, *held), POOL)
            if game.owner[corporation] is president:
                presidency.appoint(game, corporation, POOL)
    buying.LAST_SALE[game] = None
    for company in game.privates[president]:
        companies.close(game, company)
    contribution = game.cash[president]
    money.surrender_cash(game, president)
    game.note("The bank takes the last {:$} of {}", contribution, president)
    if not _has_a_president(game, operator) and (train := depot.cheapest(game)):
        due = train.front.price - contribution + _LOAN_FEE
        money.force_payment(game, operator, due)
        game.note(
            "{} is charged {:$} for a {} train, with the fee for what it must borrow", operator, due, train.symbol
        )
        depot.give(game, train, operator)
        progress.train_enters_play(game, train, operator)
