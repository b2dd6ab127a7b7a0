"""A corporation that can reach its destination may make one extra run there, which earns it a third station."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    Bonus,
    Corporation,
    Direction,
    Dividend,
    DividendStep,
    Entity,
    GameTable,
    Hex,
    Offers,
    Operator,
    Pass,
    Route,
    RouteStep,
    Rulebook,
    RunRoutes,
    State,
    Step,
    Stop,
    Train,
    TurnVar,
    as_operator,
    board,
    chance,
    markers,
    opening,
    operators,
    override,
    payouts,
    routes,
    stations,
    trains,
)
from convert18.mechanics import moves
from convert18.mechanics.connection_runs import could_connect, one_train_must_connect
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.track import DestinationConnection

_DESTINATION = GameTable[Operator, Hex | None](None)  # Until the run has been made.
_CONNECTING = TurnVar(False)
_HAS_RUN = TurnVar(False)
_THIRD_STATION_PRICE = 100


def rules(book: Rulebook) -> None:
    undealt = (replace(card, coordinates=(), city=None, abilities=()) for card in book.setup.corporations)
    book.setup = replace(book.setup, corporations=tuple(undealt))
    book.after(opening.prepare, _deal)
    moves.use(book, DestinationConnection)
    book.use_steps(CheckConnection=CheckStep, ConnectionRoute=ExtraRunStep, ConnectionDividend=ExtraDividendStep)
    book.adjust(routes.route_bonuses, _destination_counts_twice)
    one_train_must_connect(book, _ends_to_connect, _connects)
    book.adjust(payouts.price_moves, _not_for_the_extra_run)
    show_figures(book, _show_destinations)


def _deal(game: State) -> None:
    for corporation, card in zip(
        game.corporations, chance.shuffled(game, game.rules.constants["CORP_DEST"]), strict=False
    ):
        operators.amend(game, corporation, homes=(card["corp_hex"],), home_cities=(card["corp_city"],))
        stations.place(
            game, game.tokens[corporation][0], board.tile_on(game, card["corp_hex"]).cities[card["corp_city"]]
        )
        destination = _DESTINATION[game, corporation] = game.rules.hexes[card["dest"]]
        markers.mark(game, destination, corporation.id)
        game.note("The destination of {} is {}", corporation, destination)


def _home(game: State, operator: Operator) -> Stop:
    return game.placed[game.tokens[operator][0]]


def _ends_to_connect(game: State, operator: Operator) -> tuple[Hex, Hex] | None:
    destination = _DESTINATION[game, operator] if _CONNECTING[game] and operator is game.operator else None
    return (_home(game, operator).hex, destination) if destination else None


def _connects(game: State, route: Route) -> bool:
    destination = _DESTINATION[game, route.operator]
    return _home(game, route.operator) in route.stops and any(stop.hex is destination for stop in route.stops)


def _destination_counts_twice(
    game: State, operator: Operator, train: Train, others: Sequence[Bonus]
) -> Sequence[Bonus]:
    if not (ends := _ends_to_connect(game, operator)):
        return others
    value = routes.stop_revenue(game, game.laid[ends[1]].stops[0], trains.model(game, train))
    return [*others, Bonus(value, *ends, worth=lambda route, paid: value if _connects(game, route) else 0)]


def _not_for_the_extra_run(
    game: State, operator: Operator, paid_out: int, usual: Sequence[tuple[Direction, int]]
) -> Sequence[tuple[Direction, int]]:
    return () if _HAS_RUN[game] and game.last_run[operator].takings.revenue else usual


class CheckStep(Step):
    """The site takes its action unasked, and game files record that."""

    task = "check for a destination run"
    is_automatic = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DestinationConnection,) if entity is self.actor(game) else ()

    def list_destination_connection(self, game: State, corporation: Corporation) -> list[DestinationConnection]:
        destination = _DESTINATION[game, corporation]
        goals = game.laid[destination].stops if destination else ()
        is_in_range = any(could_connect(game, corporation, _home(game, corporation), goal) for goal in goals)
        return [DestinationConnection(corporation, (corporation,) if is_in_range else ())]

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        corporation = action.entity
        assert isinstance(corporation, Corporation)
        if action.corporations:
            is_possible = set(action.corporations) == {corporation} and _DESTINATION[game, corporation]
            if not is_possible or not (
                game.trusting or self.list_destination_connection(game, corporation)[0].corporations
            ):
                raise IllegalAction(f"{corporation} cannot make a destination run now")
            game.note("{} can reach its destination", corporation)
            _CONNECTING[game] = True
        self.finish(game)


class ExtraRunStep(RouteStep):
    task = "make its destination run"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RunRoutes, Pass) if _CONNECTING[game] and entity is self.actor(game) else ()

    @override
    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        super().on_run_routes(game, action)
        _HAS_RUN[game] = True

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        _CONNECTING[game] = False
        super().on_pass(game, action)


class ExtraDividendStep(DividendStep):
    """The trains then run again as usual."""

    @override
    def is_active(self, game: State) -> bool:
        return _HAS_RUN[game] and bool(routes.TAKINGS[game].revenue)

    @override
    def on_dividend(self, game: State, action: Dividend) -> None:
        super().on_dividend(game, action)
        corporation = as_operator(action.entity)
        destination = _DESTINATION[game, corporation]
        assert destination
        markers.unmark(game, destination, corporation.id)
        _DESTINATION[game, corporation], _CONNECTING[game], _HAS_RUN[game] = None, False, False
        game.has_run = game.has_run.difference(game.trains[corporation])
        stations.add_token(game, corporation, _THIRD_STATION_PRICE)
        game.note("{} has made its destination run, and gets another station", corporation)


def _show_destinations(game: State) -> Figures:
    return ((each, "Destination", hex.id) for each, hex in _DESTINATION.items(game) if hex)
