"""Trains of two gauges, some of which count hexes. Old ones are wounded, and earn half, before they rust."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    Bundle,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    DiscardTrainStep,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Rulebook,
    ScrapTrain,
    SellShares,
    State,
    Stop,
    Train,
    TurnVar,
    as_operator,
    buying,
    certificates,
    depot,
    emergency,
    events,
    issues,
    market,
    override,
    payouts,
    progress,
    reach,
    routes,
    rule,
    trains,
)
from convert18.mechanics import gauges, treasury_shares

GRAY_TRAINS_SOLD = GameVar(0)  # By the depot. Their number says when the last of the old trains rust.
_ISSUED_AT = TurnVar[int | None](None)  # The price of the last share that was issued for a train in this turn.


def add_to(book: Rulebook) -> None:
    book.use_steps(DiscardTrain=DiscardInPriceOrderStep)
    gauges.trains_keep_to_their_gauge(book)
    book.replace(reach.can_run, lambda game, operator: True)
    book.replace(routes.link_length, lambda game, link, model: len(link.hexes) - 1)
    book.adjust(routes.stop_length, lambda game, stop, model, usual: 0 if isinstance(model.distance, int) else usual)
    book.adjust(routes.stop_bonus, _halve_if_wounded)
    book.replace(payouts.retire_obsolete_trains, lambda game, operator: None)
    book.replace(buying.president_may_pay, lambda game, operator: not trains.counted(game, operator))
    book.replace(emergency.emergency_issuable, _emergency_issuable)
    book.after(buying.complete_purchase, _count_gray_train)


def _halve_if_wounded(game: State, operator: Operator, train: Train, stop: Stop, usual: int) -> int:
    if train not in game.obsolete:
        return usual
    return usual - routes.stop_revenue(game, stop, trains.model(game, train)) // 2


def _count_gray_train(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    if seller is DEPOT and trains.model(game, train).name in game.rules.constants["GREY_TRAINS"]:
        GRAY_TRAINS_SOLD[game] += 1
        after_gray_train(game, GRAY_TRAINS_SOLD[game])


@rule
def after_gray_train(game: State, count: int) -> None:
    """When the depot has sold so many gray trains."""
    due = game.rules.constants["PHASE4_TRAINS_RUST"]
    if count == (due if isinstance(due, int) else due[str(game.rules.setup.players)]):
        for train in of_phase(game, "4"):
            progress.rust(game, train)


def of_phase(game: State, name: str) -> list[Train]:
    """The trains that are left of the kind which began a phase."""
    phase = next(phase for phase in game.rules.phases if phase.name == name)
    return [train for train in game.train_owner if train.symbol in phase.on]


def _emergency_issuable(game: State, corporation: Corporation) -> list[Bundle]:
    """With no train, it may issue up to as much as the depot's dearest needs."""
    lacking = depot.max_price(game) - game.cash[corporation]
    if trains.counted(game, corporation) or lacking <= 0:
        return []
    return treasury_shares.no_more_than_needed(game, treasury_shares.fitting_in_market(game, corporation), lacking)


def _is_closing(game: State, operator: Operator) -> bool:
    return game.price[operator].type == "close"


class DiscardInPriceOrderStep(DiscardTrainStep):
    @override
    def actor(self, game: State) -> Entity | None:
        return market.by_share_price(game, trains.crowded(game))[0]


class OptionalTrainStep(BuyTrainStep):
    """No train need be bought, unless shares were issued for one. To end with none lowers the share price."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.operator(game) and isinstance(entity, Corporation):
            if self.can_buy(game, entity):
                yield from (BuyTrain, Pass)
                if self.could_issue_enough(game, entity):
                    yield SellShares
            if self.has_wounded(game, entity):
                yield from (ScrapTrain, Pass)

    def could_issue_enough(self, game: State, corporation: Corporation) -> bool:
        blocks, president = emergency.emergency_issuable(game, corporation), game.owner[corporation]
        if not blocks or president is None:
            return False
        raised = certificates.price_of(game, blocks[-1])
        return depot.min_price(game) <= game.cash[corporation] + game.cash[president] + raised

    def has_wounded(self, game: State, operator: Operator) -> bool:
        return not game.obsolete.isdisjoint(game.trains[operator])

    def owes_a_purchase(self, game: State, operator: Operator) -> bool:
        return bool(_ISSUED_AT[game]) and not trains.counted(game, operator) and not _is_closing(game, operator)

    def refuse_dead_end(self, game: State, operator: Operator) -> None:
        """On the site, only an undo would lead on from there."""
        if self.owes_a_purchase(game, operator) and not game.trusting:
            ways = (kind for kind in self.offers(game, operator) if kind in (BuyTrain, SellShares))
            if not any(next(iter(self.choices(game, operator, kind)), None) for kind in ways):
                raise IllegalAction(f"{operator} could not then pay for the train that it has issued shares for")

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        assert isinstance(seller, Corporation)
        return self.workable(game, (SellShares(seller, each) for each in emergency.emergency_issuable(game, seller)))

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        assert isinstance(action.entity, Corporation)
        block = issues.one_of(game, action.shares, emergency.emergency_issuable(game, action.entity))
        _ISSUED_AT[game] = certificates.unit_price(game, block)
        issues.issue(game, block)
        self.refuse_dead_end(game, action.entity)

    @override
    def list_buy_train(self, game: State, buyer: Operator) -> Iterator[BuyTrain]:
        listed = super().list_buy_train(game, buyer)
        return self.workable(game, listed) if self.owes_a_purchase(game, buyer) else listed

    @override
    def purchase_objection(self, game: State, buyer: Operator, action: BuyTrain) -> str | None:
        if (share_price := _ISSUED_AT[game]) and not game.trains[buyer]:
            if game.train_owner.get(action.train) is not DEPOT:
                return "shares are issued only for a train from the depot"
            if game.cash[buyer] - share_price > action.price:
                return "more shares have been issued than that train needs"
        return super().purchase_objection(game, buyer, action)

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        super().buy(game, buyer, action)
        self.refuse_dead_end(game, buyer)

    @override
    def is_spent(self, game: State, buyer: Operator) -> bool:
        return super().is_spent(game, buyer) and not self.has_wounded(game, buyer)

    def list_scrap_train(self, game: State, operator: Operator) -> list[ScrapTrain]:
        wounded = [train for train in game.trains[operator] if train in game.obsolete]
        return [ScrapTrain(operator, train) for train in depot.one_of_each(game, wounded)]

    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        operator, train = as_operator(action.entity), action.train
        if train not in game.trains[operator] or train not in game.obsolete:
            raise IllegalAction(f"train {train} is not a wounded train of {operator}")
        game.tell(events.TrainDiscarded(operator, trains.model(game, train).name))
        depot.discard(game, train)

    def list_pass(self, game: State, operator: Operator) -> list[Pass]:
        return [] if self.owes_a_purchase(game, operator) else [Pass(operator)]

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if self.owes_a_purchase(game, self.operator(game)):
            raise IllegalAction(f"{action.entity} has issued shares for a train, and must buy one")
        super().on_pass(game, action)

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        operator = self.operator(game)
        if operator in game.price and not trains.counted(game, operator):
            game.note("{} has no train", operator)
            market.move(game, operator, "left")
