"""Connection runs: between turns, each corporation that can newly reach its destination runs once more."""

from functools import partial

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Choose,
    Corporation,
    Dividend,
    Entity,
    Hex,
    Offers,
    Operator,
    RoundVar,
    Route,
    RouteStep,
    Rulebook,
    State,
    Step,
    as_operator,
    events,
    markers,
    market,
    money,
    opening,
    operators,
    override,
    payouts,
    routes,
    stations,
    turns,
)
from convert18.mechanics import moves
from convert18.mechanics.connection_runs import one_train_must_connect
from convert18.mechanics.moves.track import DestinationConnection
from convert18.rules.g_1870.destinations import (
    CONNECTED,
    DOUBLED_DESTINATION,
    can_connect,
    destination_bonus,
    home_and_destination,
    reaches_destination,
)

CONNECTING = RoundVar[tuple[Operator, ...]](())  # Those whose connection runs are due. The first is having its own.
_STAGE = RoundVar("token")  # Of that run: "token", "route" and "dividend".
_SPARE_TOKEN_PRICE = 100
_ON_MAP, _ON_CHARTER = "Map", "Charter"


def connection_runs(book: Rulebook, *, station_wars: bool) -> None:
    moves.use(book, DestinationConnection)
    book.use_steps(
        CheckConnection=ConnectionCheckStep,
        ConnectionToken=partial(DestinationTokenStep, takes_a_slot=station_wars),
        ConnectionRoute=ConnectionRouteStep,
        ConnectionDividend=ConnectionDividendStep,
    )
    book.after(opening.set_up, _mark_destinations)
    book.adjust(routes.route_bonuses, destination_bonus)
    one_train_must_connect(book, _ends_to_connect, _is_connection)


def _mark_destinations(game: State) -> None:
    for corporation in game.corporations:
        markers.mark(game, home_and_destination(game, corporation)[1], corporation.id)


class ConnectionCheckStep(Step):
    """It stands before and after each turn. The site takes its action unasked, and game files record that."""

    task = "check for connection runs"
    is_automatic = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DestinationConnection,) if entity is self.actor(game) else ()

    def list_destination_connection(self, game: State, operator: Entity) -> list[DestinationConnection]:
        """The operating corporation runs first. Only the round's first turn looks for connections as it begins."""
        is_due = not turns.earlier(game) or self is not game.round.step(ConnectionCheckStep)
        order = dict.fromkeys((operator, *game.order)) if is_due else ()
        found = (each for each in order if isinstance(each, Corporation) and can_connect(game, each))
        return [DestinationConnection(operator, tuple(found))]

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        """The site once allowed a stop too many, and still takes such files, so the train's length is not asked."""
        for corporation in dict.fromkeys(action.corporations or ()):
            is_possible = corporation in game.floated and corporation not in CONNECTED[game]
            if not is_possible or not (game.trusting or reaches_destination(game, corporation)):
                raise IllegalAction(f"{corporation} has no new connection to its destination")
            game.note("{} has reached its destination", corporation)
            CONNECTING[game] += (corporation,)
            CONNECTED[game] |= {corporation}
        self.finish(game)


class _ConnectionStep(Step):
    """One part of the run of the first corporation that is connecting."""

    part: str

    @override
    def is_active(self, game: State) -> bool:
        return bool(CONNECTING[game]) and _STAGE[game] == self.part

    @override
    def actor(self, game: State) -> Entity | None:
        return CONNECTING[game][0]


class DestinationTokenStep(_ConnectionStep):
    """The destination token goes beside that city's slots and doubles it, or onto the charter as one more station."""

    task = "place its destination token"
    part = "token"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, corporation: Operator) -> list[Choose]:
        _, destination = home_and_destination(game, corporation)
        is_there = any(city.hex is destination for city in stations.cities_of(game, corporation))
        return [Choose(corporation, place) for place in ((_ON_CHARTER,) if is_there else (_ON_MAP, _ON_CHARTER))]

    def on_choose(self, game: State, action: Choose) -> None:
        corporation = as_operator(action.entity)
        if action not in (allowed := self.list_choose(game, corporation)):
            raise IllegalAction(f"the choice is {' or '.join(each.choice for each in allowed)}")
        token = stations.add_token(game, corporation, _SPARE_TOKEN_PRICE)
        _, destination = home_and_destination(game, corporation)
        markers.unmark(game, destination, corporation.id)
        if action.choice == _ON_MAP:
            laid = game.laid[destination]
            takes_a_slot = self.options["takes_a_slot"] and laid.tile.color != "red"
            stations.place(game, token, laid.cities[0], squeeze=takes_a_slot, beside=not takes_a_slot)
            DOUBLED_DESTINATION[game, corporation] = destination
        else:
            game.note("{} keeps its destination token as a station, and gives up the bonus", corporation)
        game.has_run = game.has_run.difference(game.trains[corporation])
        _STAGE[game] = "route"


class ConnectionRouteStep(_ConnectionStep, RouteStep):
    task = "make its connection run"
    part = "route"
    window = None

    @override
    def finish(self, game: State) -> None:
        _STAGE[game] = "dividend"


class ConnectionDividendStep(_ConnectionStep):
    """All is paid out or all withheld, and the price does not fall."""

    task = "pay out or withhold"
    part = "dividend"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Dividend,) if entity is self.actor(game) and routes.TAKINGS[game].revenue else ()

    def list_dividend(self, game: State, corporation: Operator) -> list[Dividend]:
        return [Dividend(corporation, "payout"), Dividend(corporation, "withhold")]

    def on_dividend(self, game: State, action: Dividend) -> None:
        corporation, revenue = CONNECTING[game][0], routes.TAKINGS[game].revenue
        if action.kind == "payout":
            game.tell(events.DividendDeclared(corporation, action.kind, revenue, 0))
            payouts.pay_shareholders(game, corporation, revenue)
            market.move(game, corporation, "right")
        elif action.kind == "withhold":
            game.tell(events.DividendDeclared(corporation, action.kind, 0, revenue))
            money.pay(game, BANK, revenue, corporation)
        else:
            raise IllegalAction("a connection run's dividend is payout or withhold")
        self.finish(game)

    @override
    def finish(self, game: State) -> None:
        routes.TAKINGS[game] = routes.Takings()
        CONNECTING[game], _STAGE[game] = CONNECTING[game][1:], "token"
        operators.reorder_remaining_operators(game)


def _is_connection(game: State, route: Route) -> bool:
    return {route.stops[0].hex, route.stops[-1].hex} == set(home_and_destination(game, route.operator))


def _ends_to_connect(game: State, operator: Operator) -> tuple[Hex, Hex] | None:
    return home_and_destination(game, operator) if operator in CONNECTING[game] else None
