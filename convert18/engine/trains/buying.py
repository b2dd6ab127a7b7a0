"""Buying trains, with the president's help in an emergency."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import floor
from typing import ClassVar

from typing_extensions import override

from convert18.engine import events, money
from convert18.engine.actions import Action, BuyTrain, Pass, SellShares
from convert18.engine.entities import DEPOT, Corporation, Entity, Minor, Operator
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities
from convert18.engine.privates.ability import Ability
from convert18.engine.quirks.presumed_routes import PRESUMED_ROUTE, rely_on_glimpse, was_glimpsed
from convert18.engine.state import State
from convert18.engine.step import Offers, as_operator, refuse_if
from convert18.engine.stock import certificates
from convert18.engine.stock.certificates import Bundle
from convert18.engine.stock.emergency import EmergencySelling, emergency_issuable
from convert18.engine.track import reach
from convert18.engine.trains import depot, fleet, progress
from convert18.engine.trains.fleet import Train, TrainModel
from convert18.engine.variables import TurnVar

__all__ = [
    "CORPORATIONS_SOLD",
    "FROM_DEPOT",
    "HAS_ISSUED",
    "LAST_SALE",
    "buys_trains",
    "complete_purchase",
    "discounted",
    "face_value_only",
    "has_done_buying",
    "may_buy",
    "may_refuse_help",
    "must_buy_train",
    "must_issue_first",
    "president_may_pay",
    "spend_range",
    "take_from_president",
    "trade_ins",
    "waits_for_trains",
]

LAST_SALE = TurnVar[int | None](None)  # The price of the last share that the president sold in this emergency.
HAS_ISSUED = TurnVar(False)  # Whether shares have been issued for a train in this turn.
# Those whose shares the president has sold for a train in this turn.
CORPORATIONS_SOLD = TurnVar[frozenset[Corporation]](frozenset())
FROM_DEPOT = TurnVar[tuple[Train, ...]](())  # What the operator has bought from the depot in this turn.


@rule
def must_buy_train(game: State, operator: Operator) -> bool:
    """Whether an operator may not end its turn without buying a train."""
    duty = game.settings.must_buy_train
    if game.trains[operator] or not depot.on_offer(game):
        return False
    return duty == "always" or (
        duty == "route" and (reach.needs_train(game, operator) or operator in PRESUMED_ROUTE[game])
    )


def note_emergency(game: State, operator: Operator) -> None:
    """The site will not load the game if only a route that it glimpsed made the operator buy a train."""
    if was_glimpsed(game, operator) and game.settings.must_buy_train == "route":
        if not reach.needs_train(game, operator):
            rely_on_glimpse(game)


@rule
def trade_ins(game: State, buyer: Operator) -> list[BuyTrain]:
    """Each way to hand a train in towards a new one."""
    offered = [
        (train, model) for train in depot.on_offer(game) for model in depot.sides(game, train) if model.trade_ins
    ]
    return [
        BuyTrain(buyer, model.price - discount, train, model.name, old)
        for old in (game.trains[buyer] if offered else ())
        for train, model in offered
        if (discount := model.trade_ins.get(fleet.model(game, old).name, 0)) > 0
    ]


@rule
def buys_trains(game: State, operator: Operator) -> bool:
    """Whether an operator may buy trains at all."""
    return not isinstance(operator, Minor)


@rule
def may_buy(game: State, buyer: Operator, train: Train) -> bool:
    """Whether a train that the depot or another operator has for sale is open to this buyer now."""
    return True


@rule
def waits_for_trains(game: State, buyer: Operator, usual: bool) -> bool:
    """Whether the train step waits. Usually it does while the buyer has room for a train and could pay for one."""
    return usual


@rule
def has_done_buying(game: State, buyer: Operator, usual: bool) -> bool:
    """Whether a purchase closes the train step. Usually it does if the step would not wait for another."""
    return usual


@rule
def president_may_pay(game: State, operator: Operator) -> bool:
    """Whether the president makes up what the treasury lacks. The operator then cannot pass."""
    return must_buy_train(game, operator)


@rule
def may_refuse_help(game: State, operator: Operator) -> bool:
    """Whether an operator may pass although its president would pay."""
    return False


@rule
def must_issue_first(game: State, operator: Operator) -> bool:
    """Whether an operator has shares that it must issue before its president helps."""
    if not game.settings.must_emergency_issue_before_ebuy or HAS_ISSUED[game]:
        return False
    return isinstance(operator, Corporation) and bool(emergency_issuable(game, operator))


@rule
def spend_range(game: State, buyer: Operator, train: Train, budget: int) -> tuple[int, int]:
    """The least and the most that may be paid for another operator's train."""
    face, policy = fleet.model(game, train).price, game.settings.ebuy_from_others
    if policy == "never" or budget >= face:
        return 1, budget
    together, last_sale = budget + game.cash.get(game.owner[buyer] or DEPOT, 0), LAST_SALE[game]
    least = 1 if last_sale is None else together - last_sale + 1
    return least, min(face, together) if policy == "value" else together


@rule
def face_value_only(game: State, buyer: Operator, train: Train) -> bool:
    """Whether another operator's train changes hands only at its printed price."""
    return game.settings.always_buy_trains_at_face_value or any(
        ability.face_value
        for party in (buyer, game.train_owner[train])
        for ability in abilities.usable(game, party, "train_buy")[:1]
    )


@rule
def take_from_president(game: State, buyer: Operator, amount: int) -> None:
    """The president puts money into the treasury for a train, and borrows what they lack."""
    president = game.owner[buyer]
    assert president
    if amount > game.cash[president]:
        money.lend_to_player(game, president, amount - game.cash[president])
    money.pay(game, president, amount, buyer)
    game.tell(events.PresidentContributed(president, buyer, amount))


@rule
def complete_purchase(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    """Pay for a train and hand it over, with all that it sets off."""
    game.tell(events.TrainBought(buyer, fleet.model(game, train).name, seller, price))
    depot.sell(game, train, buyer, price)
    if seller is DEPOT:
        FROM_DEPOT[game] += (train,)
    progress.train_enters_play(game, train, buyer)


def discounted(ability: Ability, model: TrainModel) -> int:
    """A train's price under a `train_discount` ability."""
    if ability.trains and model.name not in ability.trains:
        return model.price
    discount = ability.discount
    discount = discount if isinstance(discount, int | float) else discount.get(model.name, 0)
    return model.price - int(discount if discount > 1 else floor(model.price * discount))


class BuyTrainStep(EmergencySelling):
    """The operator buys trains, with its president's help if it must."""

    task = "buy trains"
    purpose: ClassVar[money.Purpose] = "train"
    window: ClassVar[str | None] = "buy_train"
    lowest_price: ClassVar[int] = 1
    discount_times: tuple[str, ...] = (abilities.THIS_STEP, "buying_train", "owning_corp_or_turn")

    def operator(self, game: State) -> Operator:
        return as_operator(game.order[game.position])

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        operator = self.operator(game)
        return filter(None, (operator, game.owner[operator]))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if entity is game.owner[operator]:
            in_need = game.trusting or president_may_pay(game, operator) or must_buy_train(game, operator)
            return (SellShares,) if in_need and game.settings.ebuy_can_sell_shares else ()
        if entity is not operator or not buys_trains(game, operator):
            return ()
        if president_may_pay(game, operator) and not may_refuse_help(game, operator):
            return (BuyTrain,)
        return (BuyTrain, Pass) if self.can_buy(game, operator) else ()

    @override
    def why_not_offered(self, game: State, action: Action) -> str | None:
        must_buy = isinstance(action, Pass) and must_buy_train(game, self.operator(game))
        return f"{action.entity} has no train, and must buy one" if must_buy else None

    def can_buy(self, game: State, buyer: Operator) -> bool:
        return waits_for_trains(game, buyer, self.can_afford_any(game, buyer))

    def can_afford_any(self, game: State, buyer: Operator) -> bool:
        """Whether any train is within its means, leaving aside the limits on this turn."""
        power = self.buying_power(game, buyer)
        if fleet.has_room(game, buyer):
            aids = abilities.usable(game, buyer, "train_discount", times=self.discount_times)
            for train in depot.on_offer(game):
                for model in depot.sides(game, train):
                    if model.price <= power or any(discounted(ability, model) <= power for ability in aids):
                        return True
            if power > 0 and depot.held_by_others(game, buyer):
                return True
        return any([trade.price <= power for trade in trade_ins(game, buyer)])

    # What is on offer

    def has_room_for(self, game: State, buyer: Operator, train: Train) -> bool:
        return fleet.has_room(game, buyer)

    def buyable_trains(self, game: State, buyer: Operator) -> list[Train]:
        return [*self.depot_trains(game, buyer), *self.other_trains(game, buyer)]

    def depot_trains(self, game: State, buyer: Operator) -> list[Train]:
        offered, settings = list(depot.on_offer(game)), game.settings
        if offered and game.cash[buyer] < depot.min_price(game):
            if settings.ebuy_depot_train_must_be_cheapest:
                offered = [train for train in offered if train is depot.cheapest(game)]
            if settings.ebuy_sell_more_than_needed_sets_purchase_min:
                offered = [train for train in offered if self._costs_enough(game, buyer, train)]
        return [train for train in offered if may_buy(game, buyer, train)]

    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        others = [train for train in depot.held_by_others(game, buyer) if may_buy(game, buyer, train)]
        cash = game.cash[buyer]
        has_sold = LAST_SALE[game] is not None and cash < depot.min_price(game)
        if game.settings.ebuy_from_others == "never" and (has_sold or cash == 0):
            return []
        return [train for train in others if self._costs_enough(game, buyer, train)] if has_sold else others

    def _costs_enough(self, game: State, buyer: Operator, train: Train) -> bool:
        return fleet.model(game, train).price >= self.spend_range(game, buyer, train)[0]

    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        """The sides as which a train may be bought."""
        if game.train_owner[train] is not DEPOT:
            return [fleet.model(game, train)]
        sides = depot.sides(game, train)
        return [model for model in sides if model.price <= game.cash[buyer]] if must_issue_first(game, buyer) else sides

    def depot_price(self, game: State, buyer: Operator, train: Train, model: TrainModel) -> int:
        aids = abilities.usable(game, buyer, "train_discount", times=self.discount_times)
        price = min([model.price, *(discounted(ability, model) for ability in aids if ability.count is None)])
        return (
            money.percent_of(price, 100 - (game.settings.discarded_train_discount or 0))
            if train in game.discarded
            else price
        )

    def spend_range(self, game: State, buyer: Operator, train: Train) -> tuple[int, int]:
        return spend_range(game, buyer, train, self.buying_power(game, buyer))

    def list_buy_train(self, game: State, buyer: Operator) -> Iterator[BuyTrain]:
        return self._legal_purchases(game, buyer, self.buyable_trains(game, buyer))

    def list_from_depot(self, game: State, buyer: Operator) -> Iterator[BuyTrain]:
        """The listed purchases of the depot's trains. The others take far longer to list."""
        if type(self).list_buy_train is not BuyTrainStep.list_buy_train:
            return (each for each in self.list_buy_train(game, buyer) if game.train_owner.get(each.train) is DEPOT)
        new = [train for train in self.buyable_trains(game, buyer) if game.train_owner[train] is DEPOT]
        return self._legal_purchases(game, buyer, new)

    def _legal_purchases(self, game: State, buyer: Operator, trains: Iterable[Train]) -> Iterator[BuyTrain]:
        return (each for each in self._purchases(game, buyer, trains) if not self.purchase_objection(game, buyer, each))

    def _purchases(self, game: State, buyer: Operator, trains: Iterable[Train]) -> Iterator[BuyTrain]:
        seen = set()
        for train in trains:
            if not self.has_room_for(game, buyer, train):
                continue
            seller = game.train_owner[train]
            for model in self.models(game, buyer, train):
                if seller is DEPOT:
                    yield BuyTrain(buyer, self.depot_price(game, buyer, train, model), train, model.name)
                elif (seller, model.name) not in seen:
                    seen.add((seller, model.name))
                    yield self.bargain(game, buyer, train, model)
        yield from {
            (each.train, each.variant, each.exchange and fleet.model(game, each.exchange).name): each
            for each in trade_ins(game, buyer)
        }.values()

    def bargain(self, game: State, buyer: Operator, train: Train, model: TrainModel) -> BuyTrain:
        """The range of prices for another operator's train."""
        side = model.name if model.name in train.models else None  # A title may have rebuilt the train.
        if face_value_only(game, buyer, train):
            return BuyTrain(buyer, model.price, train, side)
        least, most = self.spend_range(game, buyer, train)
        if not president_may_pay(game, buyer):
            most = min(most, self.funds(game, buyer))
        return BuyTrain(buyer, max(least, 1), train, side, max_price=most)

    # Buying

    def purchase_objection(self, game: State, buyer: Operator, action: BuyTrain) -> str | None:
        train = action.train
        seller = game.train_owner.get(train)
        if (
            seller is None
            or seller is buyer
            or train not in (depot.on_offer(game) if seller is DEPOT else depot.held_by_others(game, buyer))
        ):
            return f"train {train} is not for sale"
        model = fleet.model(game, train) if action.variant is None else train.models.get(action.variant)
        if model is None:
            return f"train {train} has no variant {action.variant!r}"
        if action.price < self.lowest_price:
            return f"a train costs at least {self.lowest_price}"
        if seller is DEPOT and game.settings.ebuy_sell_more_than_needed_sets_purchase_min:
            if LAST_SALE[game] is not None and action.price < self.spend_range(game, buyer, train)[0]:
                return "more shares have been sold than that train needs"
        if seller is not DEPOT:
            least, most = self.spend_range(game, buyer, train)
            if not least <= action.price <= most:
                return (
                    f"{buyer} may pay from {money.as_text(game, least)} to {money.as_text(game, most)} for that train"
                )
            if action.price != model.price and face_value_only(game, buyer, train):
                return "that train changes hands only at face value"
        return (None if game.trusting else self.offer_objection(game, buyer, action, model)) or self.payment_objection(
            game, buyer, action, model
        )

    def offer_objection(self, game: State, buyer: Operator, action: BuyTrain, model: TrainModel) -> str | None:
        """Why a purchase is not one that the site would offer."""
        train = action.train
        if action.exchange:
            wanted = BuyTrain(buyer, action.price, train, model.name, action.exchange)
            return (
                None
                if wanted in trade_ins(game, buyer)
                else f"train {action.exchange} cannot be traded in on those terms"
            )
        if not self.has_room_for(game, buyer, train):
            return f"{buyer} is at its train limit"
        from_depot = game.train_owner[train] is DEPOT
        if train not in (self.depot_trains if from_depot else self.other_trains)(game, buyer):
            return f"{buyer} may not buy train {train} now"
        if all(model.name != each.name for each in self.models(game, buyer, train)):
            return f"{buyer} may not buy it as a {model.name} train"
        if from_depot and action.price not in (model.price, price := self.depot_price(game, buyer, train, model)):
            return f"a {model.name} train costs {money.as_text(game, price)}"
        return None

    def payment_objection(self, game: State, buyer: Operator, action: BuyTrain, model: TrainModel) -> str | None:
        lacking, president = action.price - self.buying_power(game, buyer), game.owner[buyer]
        if lacking <= 0 or president is None or not president_may_pay(game, buyer):
            return (
                None
                if action.price <= self.funds(game, buyer)
                else f"{buyer} cannot pay {money.as_text(game, action.price)}"
            )
        settings, cheapest = game.settings, depot.cheapest(game)
        if action.exchange:
            return "the president may not help with a trade-in"
        if settings.ebuy_depot_train_must_be_cheapest and cheapest:
            if settings.ebuy_from_others == "never" or game.train_owner[action.train] is DEPOT:
                if all(
                    model.name != each.name
                    for each in depot.sides(game, cheapest)
                    if each.price == depot.min_price(game)
                ):
                    return "with the president's money, only the cheapest train may be bought"
        if self.funds(game, buyer) + lacking < action.price:
            return f"{buyer} must raise its own money first"
        if lacking > game.cash[president] and not self.may_borrow(game, president):
            return f"{president} cannot make up the {money.as_text(game, lacking)} that is lacking"
        return None

    def may_borrow(self, game: State, president: Entity) -> bool:
        policy = game.settings.ebuy_can_take_player_loan
        if policy == "after_sell":
            return not any(self.list_sell_shares(game, president))
        return not CORPORATIONS_SOLD[game] if policy == "no_sell" else bool(policy)

    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        buyer = as_operator(action.entity)
        self.buy(game, buyer, action)
        if self.is_spent(game, buyer):
            self.finish(game)

    def is_spent(self, game: State, buyer: Operator) -> bool:
        return has_done_buying(game, buyer, not self.can_buy(game, buyer))

    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        refuse_if(self.purchase_objection(game, buyer, action))
        train, seller = action.train, game.train_owner[action.train]
        if action.variant not in (None, fleet.model(game, train).name):
            game.train_models[train] = train.models[action.variant or ""]
        lacking = action.price - self.buying_power(game, buyer)
        if lacking > 0:
            note_emergency(game, buyer)
            take_from_president(game, buyer, lacking)
        self.raise_cash(game, buyer, action.price)
        if action.exchange:
            game.tell(events.TrainTradedIn(buyer, fleet.model(game, action.exchange).name))
            depot.discard(game, action.exchange)
        complete_purchase(game, buyer, train, seller, action.price)

    # The president's sales

    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        operator = self.operator(game)
        price = depot.min_price(game) if game.settings.ebuy_depot_train_must_be_cheapest else depot.max_price(game)
        return price - game.cash[operator] - (0 if seller is operator else game.cash[seller])

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        operator = self.operator(game)
        if game.settings.must_sell_in_blocks and bundle.corporation in CORPORATIONS_SOLD[game]:
            return "a turn's sales of one corporation must be made at once"
        if seller is not operator and must_issue_first(game, operator):
            return "the corporation must issue shares first"
        return super().sale_objection(game, seller, bundle)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        price = certificates.unit_price(game, action.shares)
        super().on_sell_shares(game, action)
        if action.entity is not self.operator(game):
            LAST_SALE[game] = price
            CORPORATIONS_SOLD[game] |= {action.shares.corporation}
