"""A bankrupt's shares all go to the market. A corporation whose presidency goes there closes, and can start afresh."""

from convert18.kit import (
    POOL,
    Bundle,
    Corporation,
    Entity,
    Operator,
    Rulebook,
    State,
    bankruptcy,
    certificates,
    closing,
    depot,
    events,
    market,
    money,
    operators,
    schedule,
    trading,
    turns,
)
from convert18.mechanics import reopening
from convert18.rules.g_18_eu.exchanges import discard_minor, minors_of


def bankruptcy_rules(book: Rulebook) -> None:
    book.keep_standard("Bankrupt")
    book.replace(bankruptcy.wind_up, _wind_up)
    book.before(schedule.begin_round, _reopen_closed)


def _has_lost_presidency(game: State, corporation: Operator) -> bool:
    in_market = certificates.held(game, POOL, corporation) if isinstance(corporation, Corporation) else ()
    return any(cert.president for cert in in_market)


def _wind_up(game: State, president: Entity, operator: Operator) -> None:
    for corporation in market.by_share_price(game, game.corporations):
        while sale := bankruptcy.largest_sale(game, president, corporation):
            trading.sell_and_drop_price(game, sale)
    for corporation in game.corporations:
        for cert in certificates.held(game, president, corporation):  # One by one, even if a swap has moved it.
            if place := certificates.locate(game, corporation, cert.number):
                trading.transfer(game, Bundle.of(*place), POOL)
    if not _has_lost_presidency(game, operator):
        game.tell(events.PresidentContributed(president, operator, game.cash[president]))
        money.surrender_cash(game, president, operator)
    else:
        game.note("{} forfeits {:$}", president, game.cash[president])
        money.surrender_cash(game, president)
    for corporation in game.corporations:
        if _has_lost_presidency(game, corporation):
            for train in game.trains[corporation]:
                depot.discard(game, train)
            turns.reconsider(game)
            closing.close(game, corporation)
    for minor in minors_of(game, president):
        discard_minor(game, minor)
    operators.reorder_remaining_operators(game)


def _reopen_closed(game: State, name: str, number: int) -> None:
    for corporation in game.rules.corporations.values():
        if corporation in game.closed:
            reopening.reopen(game, corporation)
