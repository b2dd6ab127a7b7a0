"""The nationalisation. The trust is wound up at once, and three rounds follow the turn: loans, offers and stations."""

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Action,
    Choose,
    Corporation,
    DiscardTrainStep,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    certificates,
    closing,
    depot,
    events,
    market,
    money,
    operating_round,
    operators,
    override,
    progress,
    schedule,
    snapshot,
    stations,
    turns,
)
from convert18.mechanics.nationals import NationalizationRound
from convert18.rules.g_18_uruguay import finance, goods, merger
from convert18.rules.g_18_uruguay.parties import NATIONALISED, state_railway, the_trust
from convert18.rules.g_18_uruguay.train_buying import state_train

_EXPORT_DIVIDEND = 5  # A share, for each good in the trust's last shipment.

_ROUNDS_ARE_DUE = GameVar(False)
_LAST_TO_ACT = GameVar[Entity | None](None)  # The shareholders are served from its president's seat on.


def add_to(book: Rulebook) -> None:
    book.on_event("nationalization", _begin)
    book.end_when("nationalized", lambda game: NATIONALISED[game])
    book.adjust(operators.can_start, lambda game, each, founder, usual: usual and each is not state_railway(game))
    book.replace(stations.home_choices, lambda game, operator: None)
    book.after(operating_round.end_operating, _hold_rounds)

    book.adjust(snapshot.move_words, _repayment_in_words)
    book.set_round("repayment", NationalizationRound([TreasuryRepaymentStep(), RepaymentStep()]))
    book.set_round("offers", NationalizationRound([OfferStep()]))
    book.set_round("surplus", NationalizationRound([DiscardTrainStep(), merger.SurplusStationStep()]))
    book.round("repayment").on_end(lambda game: merger.found(game, _LAST_TO_ACT[game]))
    book.round("offers").on_end(merger.complete).on_end(goods.clear_map)


def _begin(game: State) -> None:
    NATIONALISED[game] = _ROUNDS_ARE_DUE[game] = True
    _LAST_TO_ACT[game] = game.operator
    _last_export(game)
    _wind_up_trust(game)
    for farm in game.minors:
        closing.withdraw(game, farm)
        game.closed |= {farm}
    train = state_train(game)
    game.note("{} receives a {} train", state_railway(game), train.symbol)
    depot.give(game, train, state_railway(game))
    progress.train_enters_play(game, train, state_railway(game))


def _last_export(game: State) -> None:
    trust = the_trust(game)
    if goods.IN_HARBOUR[game]:
        per_share = _EXPORT_DIVIDEND * min(goods.IN_HARBOUR[game], goods.capacity(game, game.trains[trust]))
        game.note("{} ships its last goods", trust)
        _pay_shareholders(game, trust, per_share)
        rises = per_share * game.charter[trust].total_shares >= game.price[trust].price
        market.move(game, trust, "right" if rises else "left")


def _wind_up_trust(game: State) -> None:
    trust = the_trust(game)
    _pay_shareholders(game, trust, game.price[trust].price)
    game.tell(events.OperatorClosed(trust, game.cash[trust]))
    money.surrender_cash(game, trust)
    closing.withdraw(game, trust)
    game.closed |= {trust}


def _pay_shareholders(game: State, corporation: Corporation, per_share: int) -> None:
    game.tell(events.ShareholdersPaid(corporation, per_share))
    for player in game.players:
        money.pay(game, BANK, per_share * certificates.shares_held(game, player, corporation), player)


def _hold_rounds(game: State, operator: Operator) -> None:
    if _ROUNDS_ARE_DUE[game]:
        _ROUNDS_ARE_DUE[game] = False
        schedule.interrupt(game, "repayment", "offers", "surplus")


def _repayment_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Choose) and isinstance(turns.waiting_step(game), RepaymentStep):
        return "repay with the president's cash", f"loans: {action.choice}"
    return usual


class RepaymentStep(Step):
    """Once the treasury has repaid what it can, the president may repay more. A choice is a number of loans."""

    task = "have its president repay loans"

    def affordable(self, game: State, corporation: Entity) -> int:
        return finance.affordable_loans(game, corporation, game.owner[corporation] or corporation)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity is self.actor(game) and self.affordable(game, entity) else ()

    def list_choose(self, game: State, corporation: Entity) -> list[Choose]:
        return [Choose(corporation, str(count)) for count in range(1, self.affordable(game, corporation) + 1)]

    def on_choose(self, game: State, action: Choose) -> None:
        corporation = action.entity
        assert isinstance(corporation, Corporation)
        if Choose(corporation, str(action.choice)) not in self.list_choose(game, corporation):
            raise IllegalAction(f"the president can repay from 1 to {self.affordable(game, corporation)} loans")
        finance.repay(game, corporation, int(action.choice), game.owner[corporation] or corporation)
        market.move(game, corporation, "left", finance.excess_loans(game, corporation))
        _LAST_TO_ACT[game] = corporation
        self.finish(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        _LAST_TO_ACT[game] = action.entity
        super().on_pass(game, action)


class TreasuryRepaymentStep(Step):
    """A treasury repays what it can, with no choice."""

    @override
    def skip(self, game: State) -> None:
        finance.repay_from_treasury(game, turns.current(game))
        super().skip(game)


class OfferStep(Step):
    """While the state railway has shares left, each further debtor's president may hand it over for one of them."""

    task = "accept or decline nationalisation"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) and merger.may_join(game, entity) else ()

    def list_choose(self, game: State, corporation: Entity) -> list[Choose]:
        return [Choose(corporation, "handover"), Choose(corporation, "decline")]

    def on_choose(self, game: State, action: Choose) -> None:
        assert isinstance(action.entity, Corporation)
        if action not in self.list_choose(game, action.entity):
            raise IllegalAction("the choice is handover or decline")
        if action.choice == "handover":
            merger.join(game, action.entity)
        else:
            game.tell(events.Declined(action.entity, "be nationalised"))
        self.finish(game)
