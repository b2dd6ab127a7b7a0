"""Buying trains. A corporation may convert for the money, and is insolvent if it ends its turn with none."""

from convert18.kit import (
    DEPOT,
    BuyShares,
    Convert,
    Corporation,
    Entity,
    Offers,
    Operator,
    Pass,
    Player,
    RouteStep,
    Rulebook,
    RunRoutes,
    State,
    Step,
    Train,
    TurnVar,
    buying,
    depot,
    faults,
    operating_round,
    override,
    ownership,
    reach,
    trains,
    turns,
)
from convert18.mechanics import insolvency, treasury_trains
from convert18.rules.g_18_gb import conversion, stock

_HAS_CONVERTED = TurnVar(False)


def add_to(book: Rulebook) -> None:
    book.use_steps(Route=_RouteStep, BuyTrain=_TrainStep, EMRShareBuying=_PresidentsShareStep)
    book.round("operating").insert_before(_TrainStep, _ReceiverStep())
    treasury_trains.presidents_never_pay(book)
    treasury_trains.last_trains_are_kept(book)
    book.replace(buying.must_buy_train, _must_buy)
    book.adjust(buying.may_buy, _only_new_after_converting)
    book.replace(buying.spend_range, lambda game, buyer, train, budget: (1, 2 * trains.model(game, train).price))
    book.forbid(BuyShares, _share_objection)
    book.after(operating_round.begin_operating, insolvency.review_receiver)
    book.after(
        operating_round.end_operating, lambda game, own: insolvency.set_insolvent(game, own, not game.trains[own])
    )


def _must_buy(game: State, operator: Operator) -> bool:
    return not game.trains[operator] and 0 < depot.max_price(game) <= game.cash[operator]


def _only_new_after_converting(game: State, buyer: Operator, train: Train, usual: bool) -> bool:
    return usual and (game.train_owner[train] is DEPOT or not (_HAS_CONVERTED[game] and _must_buy(game, buyer)))


def _needs_capital(game: State, corporation: Corporation) -> bool:
    is_short = not game.trains[corporation] and game.cash[corporation] < depot.min_price(game)
    return is_short and conversion.is_small(game, corporation)


def _share_objection(game: State, action: BuyShares) -> str | None:
    if game.operator not in (None, action.shares.corporation):
        return f"only a share of {game.operator} may be bought"
    return None


class _RouteStep(RouteStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        """The site asks an insolvent corporation for its run even if the depot has no train left to lease."""
        if entity is self.actor(game) and isinstance(entity, Operator) and insolvency.is_insolvent(game, entity):
            return (RunRoutes,) if reach.can_run(game, entity) else ()
        return super().offers(game, entity)


class _TrainStep(treasury_trains.TreasuryTrainStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds = super().offers(game, entity)
        if entity is self.actor(game) and isinstance(entity, Corporation) and _needs_capital(game, entity):
            return (Convert, *(kinds or (Pass,)))
        return kinds

    def on_convert(self, game: State, action: Convert) -> None:
        assert isinstance(action.entity, Corporation)
        conversion.convert(game, action.entity, conversion.EMERGENCY_DROP)
        _HAS_CONVERTED[game] = True


class _ReceiverStep(Step):
    """After a leased run, a receiver converts if need be, and buys the dearest train that leaves it any money."""

    @override
    def skip(self, game: State) -> None:
        self.finish(game)
        corporation = turns.current(game)
        assert isinstance(corporation, Corporation)
        is_automatic = ownership.in_receivership(game, corporation) and insolvency.is_insolvent(game, corporation)
        if not (is_automatic and game.last_run[corporation].takings.routes):
            return
        buying_step = game.round.step(_TrainStep)
        if not buying_step.offers(game, corporation):
            faults.SITE_FAULT[game] = "it has a receiver pass in a step that was skipped"
        if _needs_capital(game, corporation):
            conversion.convert(game, corporation, conversion.EMERGENCY_DROP)
        affordable = [train for train in depot.on_offer(game) if train.front.price < game.cash[corporation]]
        if dearest := max(affordable, key=lambda train: train.front.price, default=None):
            buying.complete_purchase(game, corporation, dearest, DEPOT, dearest.front.price)
        elif _must_buy(game, corporation):
            faults.SITE_FAULT[game] = "it has a receiver pass that has just the price of a train"
        buying_step.finish(game)


class _PresidentsShareStep(stock.BuyingStep):
    """After an emergency conversion the president may buy a share."""

    task = "buy a share"

    @override
    def actor(self, game: State) -> Entity | None:
        president = game.owner[turns.current(game)] if _HAS_CONVERTED[game] else None
        return president if isinstance(president, Player) else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyShares, Pass) if entity is self.actor(game) and self.can_buy_any(game, entity) else ()

    @override
    def finish(self, game: State) -> None:
        Step.finish(self, game)
