"""Owning trains: who must buy one, who is insolvent for want of one, and when the limit bites."""

from convert18.kit import (
    DEPOT,
    Operator,
    RouteStep,
    Rulebook,
    State,
    Step,
    Train,
    TurnVar,
    as_operator,
    buying,
    depot,
    operating_round,
    override,
    reach,
    trains,
    turns,
)
from convert18.mechanics import insolvency, treasury_trains
from convert18.rules.g_1860 import nationalisation
from convert18.rules.g_1860.bankruptcy import is_bankrupt

_BEGAN_OVER_LIMIT = TurnVar(False)


def add_to(book: Rulebook) -> None:
    book.use_steps(BuyTrain=treasury_trains.TreasuryTrainStep)
    treasury_trains.presidents_never_pay(book)
    treasury_trains.last_trains_are_kept(book)
    book.replace(
        buying.must_buy_train, lambda game, own: not game.trains[own] and game.cash[own] > depot.min_price(game)
    )
    book.adjust(buying.may_buy, _may_buy)
    book.replace(buying.waits_for_trains, _waits_for_trains)

    book.keep_standard("DiscardTrain")
    book.after(operating_round.begin_operating, _begin_turn)
    book.adjust(
        trains.must_discard, lambda game, own, usual: usual and own is game.operator and _BEGAN_OVER_LIMIT[game]
    )

    book.round("operating").insert_before(RouteStep, _SolvencyStep())
    book.after(operating_round.end_operating, _end_turn)


def _may_buy(game: State, buyer: Operator, train: Train, usual: bool) -> bool:
    seller = game.train_owner[train]
    if seller is DEPOT:
        return usual and game.cash[buyer] >= depot.min_price(game)
    can_pay = game.cash[buyer] >= game.rules.constants["TRAIN_PRICE_MIN"]
    return usual and can_pay and not is_bankrupt(game, seller) and not nationalisation.has_begun(game)


def _waits_for_trains(game: State, buyer: Operator, usual: bool) -> bool:
    for_sale = (*depot.on_offer(game), *depot.held_by_others(game, buyer))
    return usual and any(buying.may_buy(game, buyer, train) for train in for_sale)


def _begin_turn(game: State, operator: Operator) -> None:
    """A corporation discards down to the limit only now. Even a train that has run for another may run for it."""
    game.has_run = game.has_run.difference(game.trains[operator])
    _BEGAN_OVER_LIMIT[game] = trains.counted(game, operator) > trains.limit(game, operator)
    trains.recount(game)


def _end_turn(game: State, operator: Operator) -> None:
    if not is_bankrupt(game, operator) and (game.trains[operator] or reach.can_run(game, operator)):
        insolvency.set_insolvent(game, operator, not game.trains[operator])


class _SolvencyStep(Step):
    """Just before the run: a corporation that could buy a train is leased none."""

    @override
    def skip(self, game: State) -> None:
        operator = as_operator(turns.current(game))
        insolvency.review_receiver(game, operator)
        if insolvency.can_afford_a_train(game, operator):
            insolvency.set_insolvent(game, operator, False)
        self.finish(game)
