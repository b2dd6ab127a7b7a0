"""A train is bought only from a railway that is connected, may rust its way into a full shed, and has a scrap value."""

from convert18.kit import (
    BANK,
    BuyTrainStep,
    Operator,
    Rulebook,
    State,
    Stop,
    Train,
    buying,
    depot,
    money,
    override,
    reach,
    stations,
    trains,
)


def add_to(book: Rulebook) -> None:
    book.use_steps(BuyTrain=ReplacingStep)
    book.adjust(trains.has_room, lambda game, buyer, has: has or _would_rust_own(game, buyer, game.upcoming[0]))
    book.replace(buying.may_buy, _is_within_reach)
    book.before(depot.rust, _salvage)


class ReplacingStep(BuyTrainStep):
    @override
    def has_room_for(self, game: State, buyer: Operator, train: Train) -> bool:
        return trains.counted(game, buyer) < trains.limit(game, buyer) or _would_rust_own(game, buyer, train)


def _would_rust_own(game: State, buyer: Operator, newcomer: Train) -> bool:
    return any(newcomer.symbol in train.front.rusts_on for train in game.trains[buyer])


def _is_within_reach(game: State, buyer: Operator, train: Train) -> bool:
    seller = game.train_owner[train]
    if not isinstance(seller, Operator):
        return True

    def joins(stop: Stop) -> bool:
        if not stop.is_city:
            return stop.kind == "town"
        is_own = any(token.owner in (buyer, seller) for token in stations.tokens_in(game, stop))
        return is_own or bool(stations.open_slots(game, stop))

    return any(stop in reach.of(game, buyer).stops and joins(stop) for stop in reach.of(game, seller).stops)


def _salvage(game: State, train: Train) -> None:
    owner, amount = game.train_owner.get(train), train.front.extras["salvage"]
    if isinstance(owner, Operator) and amount:
        money.pay(game, BANK, amount, owner)
        game.note("{} gets {:$} for the scrap", owner, amount)
