"""Rusted trains return to the depot for local railways, which may buy no others. A game survives a bankruptcy."""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    DEPOT,
    BankruptStep,
    BuyTrain,
    BuyTrainStep,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Rulebook,
    ScrapTrain,
    SellShares,
    State,
    Train,
    TurnVar,
    as_operator,
    bankruptcy,
    buying,
    certificates,
    closing,
    companies,
    depot,
    market,
    money,
    override,
    progress,
    trading,
)
from convert18.rules.g_18_neb.stock import is_local

_RUSTED = GameVar[frozenset[Train]](frozenset())
_HAS_SCRAPPED = TurnVar(False)


def purchase_rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=_BuyTrainStep, Bankrupt=BankruptStep)
    book.replace(depot.rust, _rust_into_depot)
    book.adjust(progress.outdated_by, _not_yet_rusted)
    book.replace(depot.cheapest, _cheapest_for_operator)
    book.adjust(buying.may_buy, _only_if_suited)
    book.adjust(buying.spend_range, _treasury_or_president)
    book.replace(bankruptcy.wind_up, _wind_up)


def _rust_into_depot(game: State, train: Train) -> None:
    _RUSTED[game] |= {train}
    depot.discard(game, train)


def _not_yet_rusted(game: State, newcomer: Train, outdated: list[Train]) -> list[Train]:
    """In the order of their numbers, which is then the order in which the depot sells them."""
    return sorted((train for train in outdated if train not in _RUSTED[game]), key=lambda train: train.number)


def _suited_to(game: State, buyer: Operator | None, trains: Iterable[Train]) -> list[Train]:
    wants_rusted = buyer is not None and is_local(game, buyer)
    return [train for train in trains if (train in _RUSTED[game]) == wants_rusted]


def _cheapest_for_operator(game: State) -> Train | None:
    return min(_suited_to(game, game.operator, depot.on_offer(game)), key=lambda train: train.front.price, default=None)


def _only_if_suited(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
    """Once the president has sold shares, it must also come from the depot."""
    is_open = game.train_owner[train] is DEPOT or buying.LAST_SALE[game] is None
    return allowed and is_open and bool(_suited_to(game, buyer, [train]))


def _treasury_or_president(
    game: State, buyer: Operator, train: Train, budget: int, usual: tuple[int, int]
) -> tuple[int, int]:
    """Only for an empty treasury does the president help to buy second-hand."""
    return usual[0], game.cash[buyer] or game.cash[game.owner[buyer] or BANK]


def _length(train: Train) -> int:
    distance = train.front.distance
    return distance if isinstance(distance, int) else sum(allowance.visit for allowance in distance)


class _BuyTrainStep(BuyTrainStep):
    """A local railway may scrap its train if it can afford a longer one, and must then buy."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator, kinds = self.operator(game), super().offers(game, entity)
        if entity is operator and _HAS_SCRAPPED[game]:
            return (BuyTrain,)
        return (*kinds, ScrapTrain, Pass) if entity is operator and self.list_scrap_train(game, operator) else kinds

    def list_scrap_train(self, game: State, operator: Operator) -> list[ScrapTrain]:
        if not is_local(game, operator):
            return []
        affordable = (each for each in self.buyable_trains(game, operator) if each.front.price <= game.cash[operator])
        longest = max(map(_length, affordable), default=0)
        return [ScrapTrain(operator, train) for train in game.trains[operator] if _length(train) < longest]

    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        operator = as_operator(action.entity)
        if action not in self.list_scrap_train(game, operator):
            raise IllegalAction(f"{operator} may not scrap train {action.train}")
        game.note("{} scraps a {} train", operator, action.train)
        depot.discard(game, action.train)
        _HAS_SCRAPPED[game] = True

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        """The site lets a president sell towards trains that are not for this buyer, and then can sell it none."""
        operator = self.operator(game)
        dearest = max((train.front.price for train in _suited_to(game, operator, depot.on_offer(game))), default=0)
        lacking = dearest - game.cash[operator] - game.cash[seller]
        for sale in super().list_sell_shares(game, seller):
            last_share = certificates.unit_price(game, sale.shares)
            if certificates.price_of(game, sale.shares) - last_share < lacking:
                yield sale


def _wind_up(game: State, president: Entity, operator: Operator) -> None:
    """The president sells what they can, with no fall in price. Each corporation of which they keep a share closes."""
    money.surrender_cash(game, president, operator)
    by_price = market.by_share_price(game, game.corporations)
    for corporation in by_price:
        if bundle := bankruptcy.largest_sale(game, president, corporation):
            trading.sell(game, bundle)
    for corporation in by_price:
        if certificates.held(game, president, corporation):
            closing.close(game, corporation)
    for company in game.privates[president]:
        companies.close(game, company)
    money.surrender_cash(game, president)
