"""Trains count hexes, and fetch a quarter of their price as salvage. A corporation with none may borrow for one."""

from collections.abc import Iterator
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    DEPOT,
    POOL,
    Bundle,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    DiscardTrain,
    DiscardTrainStep,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    ScrapTrain,
    SellShares,
    State,
    TakeLoan,
    Train,
    TrainModel,
    TurnVar,
    buying,
    certificates,
    depot,
    emergency,
    faults,
    money,
    override,
    routes,
    trains,
)
from convert18.mechanics import hex_trains, loans
from convert18.mechanics.dividends import is_minor
from convert18.rules.families.g_18_ny.track import is_free

_MOST_IN_MARKET = 5  # Shares, after an emergency issue.

_HAS_SALVAGED = TurnVar(False)
_HAS_BORROWED = TurnVar(False)  # For a train that it has yet to buy.


def fleet_rules(book: Rulebook) -> None:
    hex_trains.count_hexes(book, is_free)
    book.adjust(routes.running_model, _express_need_not_count_a_station)
    book.before(depot.rust, _pay_salvage)
    book.adjust(buying.must_buy_train, lambda game, operator, usual: usual and not is_minor(game, operator))
    book.adjust(buying.president_may_pay, lambda game, operator, usual: usual and not _HAS_SALVAGED[game])
    book.replace(buying.has_done_buying, lambda game, buyer, usual: False)
    book.adjust(buying.spend_range, _face_value_for_debtors)
    book.after(buying.complete_purchase, _loan_is_spent)
    book.forbid(BuyTrain, _loans_buy_the_cheapest)
    book.replace(emergency.emergency_issuable, _emergency_issuable)


def _express_need_not_count_a_station(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    return model if isinstance(model.distance, int) else replace(model, requires_token=False)


def _salvage_value(game: State, train: Train) -> int:
    return trains.model(game, train).price // 4


def _pay_salvage(game: State, train: Train) -> None:
    if isinstance(owner := game.train_owner.get(train), Operator):
        value = _salvage_value(game, train)
        money.pay(game, BANK, value, owner)
        game.note("{} gets {:$} of salvage for a {} train", owner, value, trains.model(game, train).name)


def _face_value_for_debtors(
    game: State, buyer: Operator, train: Train, budget: int, usual: tuple[int, int]
) -> tuple[int, int]:
    """A seller with loans may take no less, and a buyer with loans pay no more."""
    (least, most), face = usual, trains.model(game, train).price
    return face if loans.HELD[game, game.train_owner[train]] else least, min(most, face) if loans.HELD[
        game, buyer
    ] else most


def _loan_is_spent(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    _HAS_BORROWED[game] = False


def _loans_buy_the_cheapest(game: State, action: BuyTrain) -> str | None:
    if _HAS_BORROWED[game] and isinstance(action.entity, Operator) and game.train_owner.get(action.train) is DEPOT:
        cheapest = depot.cheapest(game)
        if cheapest and action.train.symbol != cheapest.symbol:
            return "with a loan, only the cheapest train may be bought"
    return None


def _emergency_issuable(game: State, major: Corporation) -> list[Bundle]:
    """No more than the next new train needs."""
    price = game.price[major].price
    lacking = max(model.price for model in depot.sides(game, depot.on_offer(game)[0])) - game.cash[major]
    room = min(_MOST_IN_MARKET, loans.limit(game, major)) - certificates.shares_held(game, POOL, major)
    most = min(room, -(-lacking // price)) if price else 0
    return [each for each in certificates.bundles(game, major, major) if certificates.share_count(game, each) <= most]


class SalvageExcessStep(DiscardTrainStep):
    @override
    def on_discard_train(self, game: State, action: DiscardTrain) -> None:
        _pay_salvage(game, action.train)
        super().on_discard_train(game, action)


class BuyOrSalvageStep(BuyTrainStep):
    """An operator that borrows or salvages its last train must buy one. Moves that lead nowhere are not listed."""

    task = "buy or salvage trains"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator, kinds = self.operator(game), list(super().offers(game, entity))
        if entity is not operator:
            return kinds
        kinds += [SellShares] if buying.president_may_pay(game, operator) else []
        kinds += [ScrapTrain] if game.trains[operator] else []
        kinds += [TakeLoan] if self.may_borrow_for_train(game, operator) else []
        if self.is_committed(game, operator) and not self.is_at_dead_end(game, operator):
            return [BuyTrain, *(kind for kind in kinds if kind not in (BuyTrain, Pass))]
        return [*kinds, Pass] if Pass not in kinds and (kinds or self.is_committed(game, operator)) else kinds

    def is_committed(self, game: State, operator: Operator) -> bool:
        gave_up_last = _HAS_SALVAGED[game] and not game.trains[operator]
        return _HAS_BORROWED[game] or gave_up_last or buying.must_buy_train(game, operator)

    def is_at_dead_end(self, game: State, operator: Operator) -> bool:
        """It has spent on other things what the train needed. On the site, the only way on is to undo."""
        has_help = buying.president_may_pay(game, operator) or self.may_borrow_for_train(game, operator)
        return not has_help and not any(self.list_buy_train(game, operator))

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if self.is_committed(game, self.operator(game)):
            faults.SITE_FAULT[game] = f"it waits for {action.entity} to buy a train that it cannot pay for"
        super().on_pass(game, action)

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if _HAS_SALVAGED[game] and not game.trusting:
            return "nobody may help a corporation that has salvaged a train in this turn"
        return super().sale_objection(game, seller, bundle)

    def may_borrow_for_train(self, game: State, operator: Operator) -> bool:
        is_in_need = not game.trains[operator] and game.cash[operator] < depot.min_price(game)
        return is_in_need and not _HAS_SALVAGED[game] and loans.can_take(game, operator)

    def could_buy_with(self, game: State, operator: Operator, cash: int) -> bool:
        """From the depot, or from an operator that needs no rival's consent."""
        own = (
            each
            for each in depot.held_by_others(game, operator)
            if game.owner[game.train_owner[each]] is game.owner[operator]
        )
        prices = (buying.spend_range(game, operator, train, cash)[0] for train in own)
        return any(price <= cash for price in (depot.min_price(game), *prices))

    def list_take_loan(self, game: State, operator: Operator) -> list[TakeLoan]:
        if buying.must_buy_train(game, operator) or _HAS_BORROWED[game]:
            return [TakeLoan(operator, 0)]
        return (
            [TakeLoan(operator, 0)]
            if self.could_buy_with(game, operator, loans.borrowing_power(game, operator))
            else []
        )

    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        loans.take(game, action.entity)
        _HAS_BORROWED[game] = True

    def list_scrap_train(self, game: State, operator: Operator) -> Iterator[ScrapTrain]:
        for train in depot.one_of_each(game, list(game.trains[operator])):
            cash = game.cash[operator] + _salvage_value(game, train)
            can_buy_back = cash >= trains.model(game, train).price
            if len(game.trains[operator]) > 1 or can_buy_back or self.could_buy_with(game, operator, cash):
                yield ScrapTrain(operator, train)

    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        if game.train_owner.get(action.train) is not action.entity:
            raise IllegalAction(f"train {action.train} is not {action.entity}'s")
        _HAS_SALVAGED[game] = True
        _pay_salvage(game, action.train)
        depot.discard(game, action.train)

    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        price = depot.min_price(game) if _HAS_BORROWED[game] else depot.max_price(game)
        return price - game.cash[self.operator(game)] - game.cash[seller]

    @override
    def excess_objection(self, game: State, bundle: Bundle) -> str | None:
        major = bundle.holder
        if not isinstance(major, Corporation):
            return super().excess_objection(game, bundle)
        allowed = emergency.emergency_issuable(game, major) if game.cash[major] < depot.max_price(game) else ()
        is_allowed = game.trusting or any(each.percent == bundle.percent for each in allowed)
        return None if is_allowed else "that is more than may be issued for a train"
