"""1861: minors have fixed homes, and the state railway runs the trains and companies that it takes over."""

from collections.abc import Sequence

from convert18.kit import (
    BuyCompanyStep,
    BuyTrain,
    Corporation,
    Ending,
    Entity,
    Offers,
    Operator,
    Rulebook,
    State,
    Step,
    TokenStep,
    Train,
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
    book.use_steps(BuySellParShares=_NikolaevFirstStep)
    book.replace(
        stations.home_choices, lambda game, major: starting.unconnected(game, starting.vacant_hexes(game, major))
    )
    book.replace(national.take_assets, _hand_assets_to_railway)
    book.replace(ending.schedule, _schedule_last_set)

    steps = operating.operating_steps(_BuyCompanyStep, _TrackStep, _TokenStep, _BuyTrainStep)
    book.set_round("operating", _OperatingRound(steps))
    book.adjust(operators.operating_order, lambda game, order: [*order, national.railway(game)])
    book.adjust(operating_round.sits_out, _railway_sits_out)
    book.before(operating_round.begin_operating, _place_railways_home)
    book.adjust(payouts.dividend_kinds, lambda game, who, usual: ("withhold",) if is_railway(game, who) else usual)


class _NikolaevFirstStep(starting.StartingStep):
    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        minors, nikolaev = super().auctionable(game, player), game.rules.corporations["N"]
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


class _OperatingRound(operating.CreditRound):
    @override
    def begin(self, game: State) -> None:
        game.owner[national.railway(game)] = game.players[0]  # Someone has to choose its routes.
        super().begin(game)


class _NotForRailway(Step):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return () if is_railway(game, entity) else super().offers(game, entity)


class _BuyCompanyStep(_NotForRailway, BuyCompanyStep):
    pass


class _TrackStep(_NotForRailway, operating.TrackOnCreditStep):
    pass


class _TokenStep(_NotForRailway, TokenStep):
    pass


class _BuyTrainStep(_NotForRailway, operating.TrainOnCreditStep):
    """The railway sells no trains, and buys all that it can."""

    @override
    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        return [train for train in super().other_trains(game, buyer) if not is_railway(game, game.train_owner[train])]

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
