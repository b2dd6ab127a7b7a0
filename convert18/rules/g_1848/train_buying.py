"""No president pays for a train: the corporation borrows at a ruinous rate. The Ghan is outside the train limit."""

from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    Ability,
    BuyTrain,
    BuyTrainStep,
    CompanyStep,
    Entity,
    Offers,
    Operator,
    Rulebook,
    State,
    Train,
    TrainModel,
    as_operator,
    buying,
    depot,
    market,
    money,
    override,
    presumed_routes,
    reach,
    refuse_if,
    trains,
    turns,
)
from convert18.mechanics import loans
from convert18.rules.g_1848 import bank_of_england, private_companies
from convert18.rules.g_1848.running import GHAN

_GHAN_COMPANY = "P4"


def add_to(book: Rulebook) -> None:
    book.set(bankruptcy_allowed=False)
    book.use_steps(BuyTrain=TrainStep, SpecialBuyTrain=GhanDiscountStep)
    book.replace(trains.counted, lambda game, operator: sum(train.symbol != GHAN for train in game.trains[operator]))
    book.replace(buying.buys_trains, lambda game, operator: not bank_of_england.is_the_bank(game, operator))
    book.replace(buying.must_buy_train, _must_buy)
    book.replace(buying.may_buy, _may_buy)
    book.replace(buying.face_value_only, _is_from_a_rival)
    book.replace(buying.spend_range, _spend_range)


def _must_buy(game: State, operator: Operator) -> bool:
    if trains.counted(game, operator):
        return False
    return reach.needs_train(game, operator) or operator in presumed_routes.PRESUMED_ROUTE[game]


def _is_from_a_rival(game: State, buyer: Operator, train: Train) -> bool:
    return game.owner[game.train_owner[train]] is not game.owner[buyer]


def _spend_range(game: State, buyer: Operator, train: Train, budget: int) -> tuple[int, int]:
    face = trains.model(game, train).price
    return (face, face) if _is_from_a_rival(game, buyer, train) else (1, budget)


def _has_ghan(game: State, operator: Operator) -> bool:
    return any(train.symbol == GHAN for train in game.trains[operator])


def _ghan_discount(game: State, buyer: Operator) -> Ability | None:
    company = game.rules.companies[_GHAN_COMPANY]
    if game.owner[company] not in (buyer, game.owner[buyer]):
        return None
    return next((each for each in game.abilities[company] if each.kind == "train_discount"), None)


def _ghan_on_offer(game: State, buyer: Operator) -> BuyTrain | None:
    """At its lowest price, if the buyer has none and could pay that."""
    train = next((each for each in depot.on_offer(game) if each.symbol == GHAN), None)
    if train is None or _has_ghan(game, buyer):
        return None
    discount = _ghan_discount(game, buyer)
    price = buying.discounted(discount, train.front) if discount else train.front.price
    return BuyTrain(buyer, price, train, GHAN) if price <= game.cash[buyer] else None


def _may_buy(game: State, buyer: Operator, train: Train) -> bool:
    is_new = game.train_owner[train] is DEPOT
    if train.symbol == GHAN:
        return is_new and _ghan_on_offer(game, buyer) is not None
    return is_new or game.phase.index > 0


class TrainStep(BuyTrainStep):
    """A corporation that must buy takes forced loans until it can pay, or has fallen into receivership."""

    @override
    def has_room_for(self, game: State, buyer: Operator, train: Train) -> bool:
        return train.symbol == GHAN or trains.has_room(game, buyer)

    @override
    def can_afford_any(self, game: State, buyer: Operator) -> bool:
        return super().can_afford_any(game, buyer) or _ghan_on_offer(game, buyer) is not None

    @override
    def can_buy(self, game: State, buyer: Operator) -> bool:
        """The site also waits while a loan might pay for the Ghan, even before that is on sale."""
        could_borrow = loans.can_take(game, buyer) and game.cash[buyer] >= loans.terms(game).value
        return self.can_afford_any(game, buyer) or (could_borrow and not _has_ghan(game, buyer))

    @override
    def is_spent(self, game: State, buyer: Operator) -> bool:
        return not self.can_afford_any(game, buyer) and not _must_buy(game, buyer)

    @override
    def payment_objection(self, game: State, buyer: Operator, action: BuyTrain, model: TrainModel) -> str | None:
        if action.price <= game.cash[buyer]:
            return None
        if not _must_buy(game, buyer):
            return f"{buyer} cannot pay {money.as_text(game, action.price)}"
        return f"{buyer} must first take an ordinary loan" if bank_of_england.may_borrow(game, buyer) else None

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        refuse_if(self.purchase_objection(game, buyer, action))
        while game.cash[buyer] < action.price and game.price[buyer].type != "close":
            if loans.in_bank(game):
                bank_of_england.lend(game, buyer, extra_drop=1)
            else:
                game.note("No loan is left for {}", buyer)
                market.move(game, buyer, "left", game.price[buyer].column)
        if game.price[buyer].type != "close":
            super().buy(game, buyer, action)


class GhanDiscountStep(CompanyStep):
    """The company that lowers the Ghan's price acts for its owner's corporation, while that may buy trains."""

    def list_buy_train(self, game: State, company: Entity) -> list[BuyTrain]:
        buyer = as_operator(turns.current(game))
        discount = _ghan_discount(game, buyer) if company.id == _GHAN_COMPANY else None
        offer = _ghan_on_offer(game, buyer) if discount and game.round.step(TrainStep).is_active(game) else None
        return [replace(offer, entity=company)] if offer else []

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyTrain,) if self.list_buy_train(game, entity) else ()

    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        (offer,) = self.list_buy_train(game, action.entity)
        if (action.train, action.price) != (offer.train, offer.price):
            raise IllegalAction(f"{action.entity} buys train {offer.train} for {money.as_text(game, offer.price)}")
        buying.complete_purchase(game, as_operator(turns.current(game)), offer.train, DEPOT, offer.price)
        private_companies.use_up(game, action.entity)
