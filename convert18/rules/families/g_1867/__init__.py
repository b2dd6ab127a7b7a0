"""1861 and 1867: minors start by auction, borrow, and merge into majors; a national railway takes those that fail."""

from collections.abc import Sequence

from convert18.kit import (
    Bonus,
    Corporation,
    GameVar,
    Operator,
    Rulebook,
    State,
    Train,
    chance,
    closing,
    companies,
    depot,
    ending,
    opening,
    operators,
    routes,
    schedule,
    stations,
    trains,
)
from convert18.mechanics import bonuses, company_prices
from convert18.mechanics.dividends import is_minor
from convert18.rules.families.g_1867 import auction, finance, mergers, national, operating, starting

__all__ = ["FINAL_SET_LENGTH", "shared_rules"]

FINAL_SET_LENGTH = 3
_TWO_PLAYER_HOLDING_LIMIT = 70
_CAPITAL_BONUS = 40

_HELD_BACK = GameVar[tuple[Corporation, ...]](())  # The majors and the green minors, until the green phase.


def shared_rules(book: Rulebook) -> None:
    """The title says where homes may be, and what becomes of a nationalised corporation's assets."""
    book.after(opening.set_up, _set_up)
    if book.players == 2:
        book.after(opening.prepare, _shrink_for_two)
        book.after(closing.reset, _raise_holding_limit)
    company_prices.up_to_face_value(book)

    book.use_steps(SingleItemAuction=auction.FallingPriceAuctionStep)
    starting.stock_rules(book)
    operating.operating_rules(book)
    bonuses.one_stop_a_hex(book)
    bonuses.hex_bonuses(book)
    book.replace(routes.tops_up, lambda game, model: True)
    book.adjust(routes.route_bonuses, _add_capital_bonus)
    finance.loan_rules(book)
    finance.market_rules(book)
    national.nationalisation_rules(book)
    mergers.merger_rules(book)

    book.on_event("green_minors_available", _release_held_back)
    book.on_event("minors_cannot_start", _remove_unstarted_minors)
    book.adjust(schedule.set_length, lambda game, usual: usual if game.final_turn is None else FINAL_SET_LENGTH)
    book.before(ending.end_game, finance.settle_loans)


def _set_up(game: State) -> None:
    closing.withdraw(game, national.railway(game))
    green = game.rules.constants["GREEN_CORPORATIONS"]
    _HELD_BACK[game] = tuple(each for each in game.corporations if each.id in green or not is_minor(game, each))
    game.corporations = tuple(each for each in game.corporations if each not in _HELD_BACK[game])


def _shrink_for_two(game: State) -> None:
    for corporation in game.corporations:
        _raise_holding_limit(game, corporation)
    for symbol, count in game.rules.constants["TRAINS_REMOVE_2_PLAYER"].items():
        for train in [train for train in game.upcoming if train.symbol == symbol][-count:]:
            depot.remove(game, train)
    for company in chance.shuffled(game, auction.real_companies(game))[:2]:
        companies.remove_from_game(game, company)


def _raise_holding_limit(game: State, corporation: Corporation) -> None:
    if game.charter[corporation].type == "major":
        operators.amend(game, corporation, max_ownership_percent=_TWO_PLAYER_HOLDING_LIMIT)


def _release_held_back(game: State) -> None:
    game.corporations += _HELD_BACK[game]
    companies.close(game, game.rules.companies[auction.YELLOW_PHASE_BLOCKER])
    for token in [token for token in game.placed if token.kind == "neutral"]:
        stations.lift(game, token)


def _remove_unstarted_minors(game: State) -> None:
    for corporation in game.corporations:
        if corporation not in game.started and is_minor(game, corporation):
            stations.delete_reservations(game, corporation)
            closing.withdraw(game, corporation)


def _add_capital_bonus(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
    """One remote city pays more on a route to a capital."""
    amount, constants = _CAPITAL_BONUS * trains.model(game, train).multiplier, game.rules.constants
    return [*others, Bonus(amount, constants["BONUS_REVENUE"], tuple(constants["BONUS_CAPITALS"]))]
