"""The operating round: a turn ends with interest, loans and, for a corporation with no train, liquidation."""

from convert18.kit import (
    GameVar,
    Operator,
    Rulebook,
    State,
    Train,
    abilities,
    as_operator,
    buying,
    companies,
    money,
    operating_round,
    operators,
    ownership,
    payouts,
    phases,
    progress,
    rule,
    trains,
    turns,
)
from convert18.mechanics import dividends, shut_out
from convert18.rules.families.g_1817 import cash_crisis, charters, interest
from convert18.rules.families.g_1817.zones import ACQUISITION, LIQUIDATION, liquidate, zone

_ACQUISITION_PRICE = 40  # What a dividend is measured against in that zone, whose cells are worth nothing.
_SCRAPPED = GameVar[tuple[Train, ...]](())


def operating_rules(book: Rulebook) -> None:
    book.adjust(operators.operating_order, _without_the_liquidated)
    book.round("operating").on_begin(_fix_rate).on_begin(_set_mail_revenues)
    book.after(operating_round.settle_move, _settle_turn)
    book.adjust(buying.may_buy, lambda game, buyer, train, usual: usual and not _is_impounded(game, train))
    book.adjust(buying.waits_for_trains, lambda game, buyer, _, waits: waits or _waits_for_scrap(game, buyer))
    dividends.half_pay(book)
    book.adjust(payouts.withheld, _exact_half_for_a_sole_owner)
    book.replace(payouts.price_moves, _price_moves)
    shut_out.until_someone_builds(book)


def _without_the_liquidated(game: State, order: list[Operator]) -> list[Operator]:
    return [corporation for corporation in order if zone(game, corporation) != LIQUIDATION]


def _exact_half_for_a_sole_owner(game: State, corporation: Operator, kind: str, revenue: int, usual: int) -> int:
    return revenue // 2 if kind == "half" and charters.size(game, corporation) == 2 else usual


def _price_moves(game: State, corporation: Operator, paid_out: int) -> dividends.Moves:
    if paid_out <= 0:
        return [("left", 1)]
    price = _ACQUISITION_PRICE if zone(game, corporation) == ACQUISITION else game.price[corporation].price
    return [("right", steps_for_dividend(game, paid_out, price))]


@rule
def steps_for_dividend(game: State, paid_out: int, price: int) -> int:
    """How far a dividend raises the share price."""
    return min(paid_out // price, 2)


@rule
def has_train(game: State, corporation: Operator) -> bool:
    """Whether a corporation has a train that saves it from liquidation."""
    return bool(game.trains[corporation])


def scrap_trains(game: State, corporation: Operator) -> None:
    """Take a corporation's trains out of the game, with none of the effects of selling or rusting them."""
    _SCRAPPED[game] += game.trains[corporation]
    for train in game.trains[corporation]:
        del game.train_owner[train]
    game.trains[corporation] = ()


def _is_impounded(game: State, train: Train) -> bool:
    owner = game.train_owner[train]
    return isinstance(owner, Operator) and zone(game, owner) == LIQUIDATION


def _waits_for_scrap(game: State, buyer: Operator) -> bool:
    """The site waits while a scrapped train has not aged, although nobody may buy it."""
    seen = phases.SEEN_TRAINS[game]
    models = (trains.model(game, train) for train in _SCRAPPED[game] if train not in game.unbuyable)
    fresh = any(seen.isdisjoint(model.rusts_on + model.obsolete_on) for model in models)
    return fresh and trains.has_room(game, buyer) and money.budget(game, buyer, "train") > 0


def _settle_turn(game: State) -> None:
    """Interest falls due once the last step is over, and a turn that ends with no train ends in liquidation."""
    corporation = as_operator(turns.current(game))
    cash_crisis.FIRST_TO_SETTLE[game] = ownership.player_behind(game, corporation)
    if game.round.steps[-1] in game.done and not interest.INTEREST_SETTLED[game]:
        interest.INTEREST_SETTLED[game] = True
        interest.settle_interest(game, corporation)
        turns.reconsider(game)
    elif cash_crisis.anyone_owes(game):
        turns.reconsider(game)
    if turns.waiting_step(game) is None and corporation is game.operator and not has_train(game, corporation):
        liquidate(game, corporation, "has no train")


def _fix_rate(game: State) -> None:
    interest.RATE[game] = interest.going_rate(game)


def _set_mail_revenues(game: State) -> None:
    """A mail contract pays only a corporation that has a train."""
    for corporation in game.corporations:
        for company in game.privates[corporation]:
            for ability in abilities.usable(game, company, "revenue_change", times=("has_train",)):
                earning = game.trains[corporation]
                companies.amend(game, company, revenue=ability.revenue if earning else 0)


def export_all(game: State, symbol: str) -> None:
    while game.upcoming and game.upcoming[0].symbol == symbol:
        progress.export(game)


@rule
def export_trains(game: State) -> None:
    """After each operating round the next train goes or, while there are any, all the 2 trains."""
    if game.upcoming and game.upcoming[0].symbol == "2":
        export_all(game, "2")
    elif game.upcoming:
        progress.export(game)
