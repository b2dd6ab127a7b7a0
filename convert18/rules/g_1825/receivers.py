"""A corporation with no president builds on credit against its run, may lease a train, and buys one when it can."""

from collections.abc import Mapping

from convert18.kit import (
    BANK,
    DEPOT,
    BuyTrain,
    Entity,
    Offers,
    Operator,
    Player,
    Purpose,
    RouteStep,
    Rulebook,
    RunRoutes,
    State,
    TrackAndTokenStep,
    Train,
    TurnVar,
    as_operator,
    buying,
    depot,
    faults,
    money,
    override,
    ownership,
    reach,
    routes,
    seats,
    trains,
    turns,
)
from convert18.mechanics import receivership, special_steps, treasury_trains
from convert18.rules.g_1825 import boxes
from convert18.rules.g_1825.stock import is_minor

_CREDIT = 200
_LEASE_COST = 10

_OWED = TurnVar(0)
_LEASED = TurnVar[Train | None](None)


def add_to(book: Rulebook) -> None:
    receivership.presidencies_go_to_market(book)
    book.adjust(seats.decider_for, _receiver)
    book.round("operating").only_if(TrackAndTokenStep, lambda game, operator: not _is_dormant(game, operator))
    book.adjust(reach.can_run, lambda game, operator, usual: usual and not _is_dormant(game, operator))

    book.adjust(money.budget, _with_credit)
    book.adjust(money.funds, _with_credit)
    book.replace(money.raise_cash, _borrow)
    book.replace(routes.forfeit, lambda game, operator, run: min(_OWED[game], sum(route.revenue for route in run)))

    book.round("operating").insert_before(TrackAndTokenStep, special_steps.SpecialBuyStep())
    book.replace(special_steps.wares, _leases)
    book.replace(special_steps.buy_ware, _lease)
    book.adjust(trains.runnable, _with_leased)
    book.use_steps(Route=_RouteStep, BuyTrain=_TrainStep)


def _is_dormant(game: State, entity: Entity) -> bool:
    """A minor in receivership does nothing, unless the game is of Unit 3 alone."""
    if not (ownership.in_receivership(game, entity) and is_minor(game, entity)):
        return False
    return boxes.has_box(game.rules.setup, "unit1") or boxes.has_box(game.rules.setup, "unit2")


def _receiver(game: State, entity: Entity, usual: Player) -> Player:
    """The first player who is no president, if there is one."""
    if not ownership.in_receivership(game, entity):
        return usual
    presidents = {game.owner[corporation] for corporation in game.corporations}
    return min(game.players, key=lambda player: player in presidents)


def _with_credit(game: State, entity: Entity, purpose: Purpose, usual: int) -> int:
    return usual + _CREDIT * (purpose != "train" and ownership.in_receivership(game, entity))


def _borrow(game: State, entity: Entity, amount: int, purpose: Purpose) -> None:
    if (lacking := amount - game.cash[entity]) > 0 and ownership.in_receivership(game, entity):
        _OWED[game] += lacking
        money.pay(game, BANK, lacking, entity)
        game.note("{} is advanced {:$}, which comes off its run", entity, lacking)


def _leases(game: State, entity: Entity) -> Mapping[str, int]:
    """On offer while it could lay a tile, and before its run."""
    if _LEASED[game] or not ownership.in_receivership(game, entity):
        return {}
    step = turns.waiting_step(game)
    if isinstance(step, RouteStep) or (isinstance(step, TrackAndTokenStep) and step.can_lay(game, as_operator(entity))):
        return {train.symbol: _LEASE_COST for train in depot.on_offer(game)}
    return {}


def _lease(game: State, lessee: Entity, symbol: str, price: int) -> None:
    _LEASED[game] = next(train for train in depot.on_offer(game) if train.symbol == symbol)
    money.pay(game, lessee, price)
    game.note("{} leases a {} train for {:$}", lessee, symbol, price)


def _with_leased(game: State, operator: Operator, own: list[Train]) -> list[Train]:
    leased = _LEASED[game]
    return [*own, leased] if leased and operator is game.operator and leased not in game.has_run else own


class _RouteStep(RouteStep):
    """A receiver is asked for its run even with no train, since it could lease one."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and ownership.in_receivership(game, entity):
            return (RunRoutes,) if reach.can_run(game, as_operator(entity)) else ()
        return super().offers(game, entity)

    @override
    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        super().on_run_routes(game, action)
        if routes.TAKINGS[game].forfeit < _OWED[game]:
            faults.SITE_FAULT[game] = "it wants a receiver's moves undone, since its run does not pay for them"


class _TrainStep(treasury_trains.TreasuryTrainStep):
    """A receiver with a route buys what it can afford, and is asked only if it has a choice."""

    def due(self, game: State, operator: Operator) -> list[Train]:
        if not (trains.has_room(game, operator) and reach.can_run(game, operator)):
            return []
        return [train for train in depot.on_offer(game) if train.front.price <= game.cash[operator]]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and ownership.in_receivership(game, entity):
            return (BuyTrain,) if len(self.due(game, self.operator(game))) > 1 else ()
        return super().offers(game, entity)

    @override
    def skip(self, game: State) -> None:
        self.finish(game)
        operator = self.operator(game)
        if ownership.in_receivership(game, operator):
            for train in self.due(game, operator):
                buying.complete_purchase(game, operator, train, DEPOT, train.front.price)
