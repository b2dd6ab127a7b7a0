"""1861: minors have fixed homes, and the state railway runs the trains and companies that it takes over."""

from collections.abc import Sequence

from convert18.kit import (
    BuyCompanyStep,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    Ending,
    Entity,
    Operator,
    Rulebook,
    State,
    TokenStep,
    TrackStep,
    board,
    buying,
    companies,
    depot,
    ending,
    money,
    operating_round,
    operators,
    override,
    payouts,
    stations,
)
from convert18.rules.families.g_1867 import FINAL_SET_LENGTH, national, operating, shared_rules, starting
from convert18.rules.families.g_1867.national import is_railway

FINGERPRINT = "56a07d51643f99e1"


def rules(book: Rulebook) -> None:
    shared_rules(book)
    book.adjust(starting.auctionable_minors, _nikolaev_first)
    book.replace(
        stations.home_choices, lambda game, major: starting.unconnected(game, starting.vacant_hexes(game, major))
    )
    book.replace(national.take_assets, _hand_assets_to_railway)
    book.replace(ending.schedule, _schedule_last_set)

    turn = book.round("operating").on_begin(_appoint_railways_manager).replace(BuyTrainStep, _TrainStep)
    for step in (BuyCompanyStep, TrackStep, TokenStep, BuyTrainStep):
        turn.only_if(step, lambda game, entity: not is_railway(game, entity))
    book.replace(buying.may_buy, lambda game, buyer, train: not is_railway(game, game.train_owner[train]))
    book.adjust(operators.operating_order, lambda game, order: [*order, national.railway(game)])
    book.adjust(operating_round.sits_out, _railway_sits_out)
    book.before(operating_round.begin_operating, _place_railways_home)
    book.adjust(payouts.dividend_kinds, lambda game, who, usual: ("withhold",) if is_railway(game, who) else usual)


def _nikolaev_first(game: State, minors: Sequence[Corporation]) -> Sequence[Corporation]:
    nikolaev = game.rules.corporations["N"]
    return [nikolaev] if nikolaev in minors and not game.trusting else minors


def _hand_assets_to_railway(game: State, corporation: Corporation) -> None:
    railway = national.railway(game)
    money.surrender_cash(game, corporation, railway)
    for company in game.privates[corporation]:
        companies.give(game, company, railway)
    for train in game.trains[corporation]:
        depot.give(game, train, railway)


def _schedule_last_set(game: State, due: Ending) -> None:
    """If the last phase begins in the first operating round of a set, that set is the last."""
    if due.timing == "one_more_full_or_set":
        if game.round_number == 1:
            game.final_turn, game.set_length = game.turn, FINAL_SET_LENGTH
        else:
            game.final_turn = game.final_turn or game.turn + 1


def _railway_sits_out(game: State, operator: Entity, usual: bool) -> bool:
    return usual and not (is_railway(game, operator) and "national_operates" in game.phase.status)


def _place_railways_home(game: State, operator: Operator) -> None:
    if is_railway(game, operator) and (home := game.charter[operator].homes[0]) in national.AWAITED_HEXES[game]:
        national.place_station(game, board.tile_on(game, home).cities[-1])


def _appoint_railways_manager(game: State) -> None:
    """Someone has to choose its routes."""
    game.owner[national.railway(game)] = game.players[0]


class _TrainStep(operating.TrainStep):
    """The railway has no choice: it buys all the trains that it can."""

    @override
    def skip(self, game: State) -> None:
        buyer = self.operator(game)
        if not is_railway(game, buyer):
            super().skip(game)
            return
        # The step stays open, to spend what the majors that now give up may bring.
        if buying.must_buy_train(game, buyer) and (cheapest := depot.cheapest(game)):
            self.on_buy_train(game, BuyTrain(buyer, cheapest.front.price, cheapest))
        while game.cash[buyer] >= (train := game.upcoming[0]).front.price:
            self.on_buy_train(game, BuyTrain(buyer, train.front.price, train))
