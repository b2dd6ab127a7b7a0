"""Trains: their three kinds, warranties against rusting, and how a corporation with none pays for one."""

from collections.abc import Iterator, Sequence

from convert18.errors import UnplayableTitle
from convert18.kit import (
    DEPOT,
    Bundle,
    BuyTrain,
    Convert,
    Corporation,
    Entity,
    GameTable,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    Train,
    TrainModel,
    TurnVar,
    buying,
    certificates,
    depot,
    events,
    market,
    money,
    override,
    ownership,
    payouts,
    phases,
    progress,
    refuse_if,
    snapshot,
    trading,
    trains,
)
from convert18.mechanics import moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.trains import BuyTrainOnTerms
from convert18.rules.g_1862 import charters, mergers

_WARRANTIES = GameTable[Train, int](0)  # For so many more of its owner's turns, a train does not rust.
_HAS_RAISED_MONEY = TurnVar(False)  # It is for a new train, and no other.

_KIND_BY_LETTER = {kind[0].upper(): kind for kind in charters.KINDS}
_FREE_WARRANTY = "*"  # In a train's name.
_MOST_WARRANTIES = 3
_WARRANTY_COST = "G1862::Step::BuyTrain::WARRANTY_COST"


def add_to(book: Rulebook) -> None:
    if _WARRANTY_COST not in book.setup.constants:
        raise UnplayableTitle(
            "its file was written by an older release and lacks a warranty's cost, so import it again"
        )
    moves.use(book, BuyTrainOnTerms)
    book.use_steps(BuyTrain=BuyingStep)
    book.adjust(depot.sides, lambda game, train, usual: [model for model in usual if model is not train.front])
    book.adjust(trains.runnable, _with_a_permit)
    book.adjust(progress.rusts, lambda game, train, newcomer, usual: usual and not _WARRANTIES[game, train])
    book.replace(payouts.retire_obsolete_trains, _use_up_warranties)
    show_figures(book, _show_warranties)
    book.adjust(snapshot.move_words, lambda game, move, usual: ("refinance",) if isinstance(move, Convert) else usual)


def kind_of(model: TrainModel) -> str | None:
    return _KIND_BY_LETTER.get(model.name.rstrip(_FREE_WARRANTY)[1:][-1:])


def _with_a_permit(game: State, operator: Operator, usual: list[Train]) -> list[Train]:
    return [train for train in usual if kind_of(trains.model(game, train)) in charters.PERMITS[game, operator]]


def _use_up_warranties(game: State, operator: Operator) -> None:
    for train in game.trains[operator]:
        if _WARRANTIES[game, train]:
            _WARRANTIES[game, train] -= 1
            model = trains.model(game, train)
            if not _WARRANTIES[game, train] and not phases.SEEN_TRAINS[game].isdisjoint(model.rusts_on):
                game.tell(events.TrainRusted(operator, model.name))
                depot.rust(game, train)


def _show_warranties(game: State) -> Figures:
    for corporation in game.corporations:
        if covered := [train for train in game.trains[corporation] if _WARRANTIES[game, train]]:
            terms = (f"{_WARRANTIES[game, train]} on {trains.model(game, train).name}" for train in covered)
            yield corporation, "Warranties", ", ".join(terms)


def _has_room(game: State, buyer: Operator) -> bool:
    if "three_total" in game.phase.status:
        return trains.has_room(game, buyer)
    return any(_has_room_for(game, buyer, kind) for kind in charters.KINDS)


def _has_room_for(game: State, buyer: Operator, kind: str | None) -> bool:
    return sum(kind_of(trains.model(game, train)) == kind for train in game.trains[buyer]) < trains.limit(game, buyer)


def _price(game: State, train: Train) -> int:
    """A second-hand train costs half, once a newer one is out."""
    is_current = game.train_owner[train] is DEPOT or train.symbol == game.phase.name
    return train.front.price // (1 if is_current else 2)


def _on_sale(game: State, buyer: Operator) -> list[Train]:
    """What a corporation can afford."""
    used = [
        train
        for train, seller in game.train_owner.items()
        if isinstance(seller, Operator) and seller is not buyer and not ownership.in_receivership(game, seller)
        if _has_room_for(game, buyer, kind_of(trains.model(game, train)))
    ]
    is_new_only = _HAS_RAISED_MONEY[game] or charters.LNER_FORMED[game]
    offered = (*depot.on_offer(game), *(() if is_new_only else used))
    return [train for train in offered if _price(game, train) <= game.cash[buyer]]


def _shortfall(game: State, buyer: Operator) -> int:
    return depot.min_price(game) - game.cash[buyer]


def _treasury_covers(game: State, buyer: Corporation) -> bool:
    return certificates.shares_held(game, buyer, buyer) * game.price[buyer].price >= _shortfall(game, buyer)


def _refinancing_covers(game: State, buyer: Corporation) -> bool:
    return game.par[buyer].price * game.charter[buyer].total_shares >= _shortfall(game, buyer)


class BuyingStep(Step):
    """No president helps. A corporation that passes with no train sells its own shares, is refinanced, or fails."""

    task = "buy trains"
    purpose = "train"

    def buyer(self, game: State) -> Corporation:
        buyer = self.actor(game)
        assert isinstance(buyer, Corporation)
        return buyer

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        buyer = self.buyer(game)
        if entity is not buyer or ownership.in_receivership(game, buyer) or not _has_room(game, buyer):
            return ()
        purchase = (BuyTrain,) if _on_sale(game, buyer) else ()
        if game.trains[buyer]:
            return (BuyTrain, Pass) if purchase else ()
        if _shortfall(game, buyer) <= 0:
            return purchase
        if _treasury_covers(game, buyer) and _refinancing_covers(game, buyer):
            return (*purchase, Convert, Pass)
        return (BuyTrain, Pass) if purchase else ()

    def _models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        return [model for model in depot.sides(game, train) if _has_room_for(game, buyer, kind_of(model))]

    def _most_warranties(self, game: State, buyer: Operator, model: TrainModel) -> int:
        affordable: int = (game.cash[buyer] - model.price) // game.rules.constants[_WARRANTY_COST]
        return min(_MOST_WARRANTIES - model.name.count(_FREE_WARRANTY), affordable)

    def list_buy_train(self, game: State, buyer: Operator) -> Iterator[BuyTrain]:
        used: dict[tuple[Entity, str, int], Train] = {}
        for train in _on_sale(game, buyer):
            if (seller := game.train_owner[train]) is not DEPOT:
                used.setdefault((seller, trains.model(game, train).name, _WARRANTIES[game, train]), train)
                continue
            for model in self._models(game, buyer, train):
                for count in range(self._most_warranties(game, buyer, model) + 1):
                    yield BuyTrainOnTerms(buyer, model.price, train, model.name, warranties=count)
        for train in used.values():
            yield BuyTrainOnTerms(buyer, _price(game, train), train)

    def _objection(self, game: State, buyer: Operator, action: BuyTrain, warranties: int) -> str | None:
        train = action.train
        if train not in _on_sale(game, buyer) or action.exchange:
            return f"{buyer} cannot buy train {train} now"
        if action.price != (price := _price(game, train)) and not (game.trusting and action.price > 0):
            return f"train {train} costs {money.as_text(game, price)}"
        if game.train_owner[train] is not DEPOT:
            is_unchanged = not warranties and action.variant in (None, trains.model(game, train).name)
            return None if is_unchanged else "a second-hand train keeps its kind and its warranties"
        models = self._models(game, buyer, train)
        model = train.models.get(action.variant or "")
        if model is None or model not in models:
            return f"{buyer} has room for train {train} as {' or '.join(each.name for each in models) or 'no kind'}"
        most = self._most_warranties(game, buyer, model)
        return None if 0 <= warranties <= most else f"{buyer} can buy up to {most} warranties with it"

    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        buyer = self.buyer(game)
        warranties = (action.warranties or 0) if isinstance(action, BuyTrainOnTerms) else 0
        refuse_if(self._objection(game, buyer, action, warranties))
        self._buy(game, action)
        if warranties:
            _WARRANTIES[game, action.train] += warranties
            money.pay(game, buyer, cost := warranties * game.rules.constants[_WARRANTY_COST])
            game.note("{} pays {:$} for warranties", buyer, cost)

    def _buy(self, game: State, action: BuyTrain) -> None:
        train, seller = action.train, game.train_owner[action.train]
        if action.variant:
            game.train_models[train] = train.models[action.variant]
            _WARRANTIES[game, train] = action.variant.count(_FREE_WARRANTY)
        _HAS_RAISED_MONEY[game] = False
        buying.complete_purchase(game, self.buyer(game), train, seller, action.price)

    def on_convert(self, game: State, action: Convert) -> None:
        _HAS_RAISED_MONEY[game] = True
        mergers.refinance(game, self.buyer(game))

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if game.trains[self.buyer(game)]:
            super().on_pass(game, action)
        else:
            self._raise_money(game, self.buyer(game))

    @override
    def skip(self, game: State) -> None:
        buyer = self.buyer(game)
        if ownership.in_receivership(game, buyer):
            self._buy_in_receivership(game, buyer)
        elif game.trains[buyer]:
            self.finish(game)
        else:
            self._raise_money(game, buyer)

    def _raise_money(self, game: State, buyer: Corporation) -> None:
        game.note("{} must buy a train, and is short of cash", buyer)
        _HAS_RAISED_MONEY[game] = True
        if _treasury_covers(game, buyer):
            count = -(-_shortfall(game, buyer) // game.price[buyer].price)
            trading.sell(game, Bundle.of(buyer, *certificates.held(game, buyer, buyer)[:count]))
            market.move(game, buyer, "down", count)
            charters.fail_if_worthless(game, buyer)
        elif _refinancing_covers(game, buyer):
            mergers.refinance(game, buyer)
            if ownership.in_receivership(game, buyer):
                self._buy_in_receivership(game, buyer)
        else:
            charters.go_bankrupt(game, buyer)

    def _buy_in_receivership(self, game: State, buyer: Corporation) -> None:
        """One new train in each turn, if it can: an express before a freight train, and that before a local."""
        self.finish(game)
        train = depot.on_offer(game)[0]
        allowed = [
            model for model in self._models(game, buyer, train) if kind_of(model) in charters.PERMITS[game, buyer]
        ]
        if allowed and _shortfall(game, buyer) <= 0:
            model = min(allowed, key=lambda model: kind_of(model) or "")
            self._buy(game, BuyTrain(buyer, model.price, train, model.name))
        elif not game.trains[buyer]:
            charters.go_bankrupt(game, buyer)
