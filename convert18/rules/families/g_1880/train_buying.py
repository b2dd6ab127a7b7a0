"""A kind of train that nobody buys for a whole round is scrapped. One private company becomes a free train."""

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    Assign,
    BuyTrain,
    BuyTrainStep,
    Company,
    Corporation,
    DiscardTrainStep,
    Entity,
    GameVar,
    Offers,
    Operator,
    Rulebook,
    State,
    Step,
    Train,
    TrainModel,
    TurnVar,
    buying,
    companies,
    depot,
    faults,
    override,
    progress,
    rule,
    trains,
)
from convert18.rules.families.g_1880 import investors, stock, timetable

_TRAIN_COMPANY = "P7"

_MAY_TRADE_TRAINS = GameVar(False)
_HAS_BOUGHT_NEW = TurnVar(False)


def add_to(book: Rulebook) -> None:
    book.use_steps(BuyTrain=TrainStep)
    book.replace(depot.cheapest, lambda game: game.upcoming[0])
    book.replace(buying.must_buy_train, lambda game, operator: all(map(_is_restored, game.trains[operator])))
    book.replace(buying.may_buy, _may_buy)
    book.replace(buying.has_done_buying, lambda game, buyer, usual: False)
    book.before(buying.complete_purchase, _take_marker)
    book.on_event("can_buy_trains", _allow_trade)
    book.after(stock.communists_take_over, _forfeit_free_train)
    book.round("operating").insert_after(DiscardTrainStep, FreeTrainStep())


def _is_restored(train: Train) -> bool:
    """Such a train is sold out of turn, one to a corporation, and does not meet the duty to own one."""
    return train.available_on is not None


def _may_buy(game: State, buyer: Operator, train: Train) -> bool:
    is_new = game.train_owner[train] is DEPOT
    if not _is_restored(train):
        return is_new or _MAY_TRADE_TRAINS[game]
    if any(map(_is_restored, game.trains[buyer])) or buying.CORPORATIONS_SOLD[game]:
        return False
    return game.cash[buyer] >= train.front.price if is_new else any(map(_is_restored, depot.on_offer(game)))


def _allow_trade(game: State) -> None:
    _MAY_TRADE_TRAINS[game] = True


def _take_marker(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    if seller is DEPOT and not _is_restored(train):
        _HAS_BOUGHT_NEW[game] = True
        if timetable.FINAL_ROUND[game] is None:
            timetable.TRAIN_MARKER[game] = buyer


@rule
def is_spared(game: State, train: Train) -> bool:
    """Whether a train stays in the depot when the rest of its kind are scrapped."""
    return False


@rule
def former_price(game: State, train: Train) -> int | None:
    """What the depot asked in the site's early games. It is still taken, but not listed."""
    return None


class TrainStep(BuyTrainStep):
    """When the trains are scrapped, the corporation that holds the marker may still buy the next kind."""

    @override
    def offer_objection(self, game: State, buyer: Operator, action: BuyTrain, model: TrainModel) -> str | None:
        if action.price == former_price(game, action.train):
            action = action.at_price(model.price)
        return super().offer_objection(game, buyer, action, model)

    @override
    def finish(self, game: State) -> None:
        if not self.is_kind_unwanted(game):
            super().finish(game)
            return
        symbol = game.upcoming[0].symbol
        game.note("Nobody has bought a {} train for a whole round", symbol)
        while game.upcoming[0].symbol == symbol and not is_spared(game, game.upcoming[0]):
            progress.export(game)
        timetable.pass_over_the_idle(game)

    def is_kind_unwanted(self, game: State) -> bool:
        if timetable.TRAIN_MARKER[game] is not self.operator(game) or _HAS_BOUGHT_NEW[game]:
            return False
        train = game.upcoming[0]
        stays = train.unlimited or (train.number > 0 and not timetable.calls_stock_round(game, train))
        return not stays and timetable.INTERRUPTED_ROUND[game] != game.round_number


def train_company(game: State) -> Company:
    """The private company that is exchanged for a train."""
    return game.rules.companies[_TRAIN_COMPANY]


def is_exchange_forced(game: State) -> bool:
    """Whether the communists have come while that company is still open."""
    return investors.EXPELLED[game] and train_company(game) not in game.closed


def exchange_for_train(game: State, corporation: Corporation) -> None:
    """Close that company, and give a corporation the depot's next train."""
    company, train = train_company(game), game.upcoming[0]
    game.note("{} gets a {} train for {}", corporation, train.symbol, company)
    companies.close(game, company)
    depot.give(game, train, corporation)
    progress.train_enters_play(game, train, corporation)


def _takers(game: State) -> list[Corporation]:
    own = [each for each in game.corporations if game.owner[each] is game.owner[train_company(game)]]
    return [each for each in own if trains.has_room(game, each)] or own


def _forfeit_free_train(game: State) -> None:
    if is_exchange_forced(game) and not _takers(game):
        companies.close(game, train_company(game))
        progress.export(game)


class FreeTrainStep(Step):
    """The company's owner must name a corporation of theirs for the train: one with room, if any has."""

    task = "give its train to a corporation"

    @override
    def is_active(self, game: State) -> bool:
        return is_exchange_forced(game)

    @override
    def actor(self, game: State) -> Entity | None:
        return train_company(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Assign,) if entity is self.actor(game) and _takers(game) else ()

    @override
    def skip(self, game: State) -> None:
        faults.SITE_FAULT[game] = (
            f"it waits for a corporation to take the train of {train_company(game)}, whose owner has none"
        )
        companies.close(game, train_company(game))

    def list_assign(self, game: State, company: Entity) -> list[Assign]:
        return [Assign(company, corporation) for corporation in _takers(game)]

    def on_assign(self, game: State, action: Assign) -> None:
        if not isinstance(action.target, Corporation) or not (game.trusting or action.target in _takers(game)):
            raise IllegalAction(f"the train goes to {' or '.join(each.id for each in _takers(game))}")
        exchange_for_train(game, action.target)
