"""Buying trains and ships. A ship does not do for a corporation that needs a train."""

from collections.abc import Iterator

from convert18.kit import (
    Bundle,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    Entity,
    Offers,
    Operator,
    Rulebook,
    SellShares,
    State,
    Train,
    abilities,
    as_operator,
    bankruptcy,
    buying,
    certificates,
    depot,
    emergency,
    issues,
    market,
    operators,
    override,
    refuse_if,
    stock_turn,
    trading,
    trains,
)
from convert18.mechanics import issuing
from convert18.rules.g_18_norway import private_companies, privileges
from convert18.rules.g_18_norway.sea import is_ship


def add_to(book: Rulebook) -> None:
    book.use_steps(BuyTrain=TrainStep)
    book.replace(buying.must_buy_train, _must_buy_train)
    book.replace(buying.may_buy, _one_ship_of_each_kind)
    book.adjust(trains.counted, lambda game, operator, usual: usual if _has_train(game, operator) else 0)
    book.adjust(depot.cheapest, _no_ship_for_the_trainless)
    book.replace(buying.spend_range, lambda game, buyer, train, budget: (1, budget))
    book.replace(emergency.emergency_issuable, _emergency_issuable)
    book.adjust(bankruptcy.emergency_funds, lambda game, president, operator, usual: usual + _discount(game, operator))
    book.after_taking(BuyTrain, _after_purchase)


def _has_train(game: State, operator: Operator) -> bool:
    return not all(is_ship(game, train) for train in game.trains[operator])


def _is_excused(game: State, operator: Operator) -> bool:
    return "brown" not in game.phase.tiles and abilities.has(game, operator, privileges.NO_TRAIN_NEEDED)


def _must_buy_train(game: State, operator: Operator) -> bool:
    return not _has_train(game, operator) and not _is_excused(game, operator)


def _one_ship_of_each_kind(game: State, buyer: Operator, train: Train) -> bool:
    return not is_ship(game, train) or not (_must_buy_train(game, buyer) or _owns_twin(game, buyer, train))


def _owns_twin(game: State, operator: Operator, train: Train) -> bool:
    return any(owned.symbol == train.symbol for owned in game.trains[operator])


def _cheapest_train(game: State) -> Train:
    return min((each for each in depot.on_offer(game) if not is_ship(game, each)), key=lambda each: each.front.price)


def _no_ship_for_the_trainless(game: State, usual: Train | None) -> Train | None:
    return _cheapest_train(game) if game.operator and not _has_train(game, game.operator) else usual


def _discount(game: State, buyer: Operator) -> int:
    """What a corporation's own discount takes off the cheapest train."""
    model = _cheapest_train(game).front
    aids = (each for each in game.abilities[buyer] if each.kind == "train_discount")
    return max((model.price - buying.discounted(each, model) for each in aids), default=0)


def _emergency_issuable(game: State, corporation: Corporation) -> list[Bundle]:
    """The fewest shares that pay for a new train, or else all that it can issue. One with a ship issues none."""
    cash = game.cash[corporation]
    if game.trains[corporation] or cash >= _cheapest_train(game).front.price - _discount(game, corporation):
        return []
    blocks = issuing.emergency_blocks(game, corporation)
    enough = [each for each in blocks if cash + certificates.price_of(game, each) >= game.upcoming[0].front.price]
    return sorted(enough, key=lambda each: certificates.price_of(game, each))[:1] or blocks[-1:]


def _after_purchase(game: State, purchase: BuyTrain) -> None:
    buyer = as_operator(purchase.entity)
    if is_ship(game, purchase.train):
        private_companies.pay_royalty(game, private_companies.SHIPYARD)
    if abilities.has(game, buyer, privileges.FREE_SHIP):
        _give_free_ship(game, buyer)


def _give_free_ship(game: State, buyer: Operator) -> None:
    """It is of the smallest kind, for as long as the depot has those."""
    smallest = next(train.symbol for train in game.rules.trains.values() if is_ship(game, train))
    ship = next((train for train in game.upcoming if train.symbol == smallest), None)
    if ship and not _owns_twin(game, buyer, ship):
        game.note("{} receives a free {} ship", buyer, ship.symbol)
        depot.give(game, ship, buyer)
        privileges.give_up(game, buyer, privileges.FREE_SHIP)
        private_companies.pay_royalty(game, private_companies.SHIPYARD)


class TrainStep(BuyTrainStep):
    """In an emergency the corporation issues first, and each share that anyone sells lowers its price by a step."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        usual = super().offers(game, entity)
        if entity is self.operator(game) and _must_buy_train(game, entity) and buying.must_issue_first(game, entity):
            return (*usual, SellShares)
        return usual

    @override
    def depot_trains(self, game: State, buyer: Operator) -> list[Train]:
        if _is_excused(game, buyer):
            return [train for train in depot.on_offer(game) if buying.may_buy(game, buyer, train)]
        return super().depot_trains(game, buyer)

    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        return super().shortfall(game, seller) - _discount(game, self.operator(game))

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        if not isinstance(seller, Corporation):
            return super().list_sell_shares(game, seller)
        # With a discount or a discarded train, the issue that the site proposes can be more than it then allows.
        allowed = [
            each for each in issuing.emergency_blocks(game, seller) if not self.sale_objection(game, seller, each)
        ]
        proposed = [each for each in _emergency_issuable(game, seller) if each in allowed]
        return (SellShares(seller, bundle) for bundle in proposed or allowed[-1:])

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        seller, bundle = action.entity, action.shares
        if isinstance(seller, Corporation):
            bundle = issues.one_of(game, bundle, [each.shares for each in self.list_sell_shares(game, seller)])
        else:
            refuse_if(stock_turn.form_objection(game, bundle))
        refuse_if(self.sale_objection(game, seller, bundle))
        trading.sell(game, bundle)
        market.move(game, bundle.corporation, "left", certificates.share_count(game, bundle))
        operators.reorder_remaining_operators(game)
