"""Mines and harbours pay the treasury. Passes and two long connections add to a route, and limit where it may go."""

from collections.abc import Sequence

from convert18.kit import (
    Bonus,
    Direction,
    GameVar,
    Hex,
    Operator,
    Route,
    Rulebook,
    RunRoutes,
    State,
    Stop,
    Train,
    payouts,
    routes,
    standard,
    stations,
    trains,
)
from convert18.mechanics import places
from convert18.mechanics.dividends import is_minor
from convert18.rules.g_18_esp import fleet, regions

_STRAWBERRY_TRAIN_HAS_RUN = GameVar(False)
_NORTHERN_PORTS = ("Gijón", "Bilbao")


def add_to(book: Rulebook) -> None:
    book.keep_standard("Dividend")
    book.approaches_merge = False
    book.adjust(routes.stop_revenue, lambda game, stop, model, revenue: 0 if stop.kind == "halt" else revenue)
    book.replace(routes.route_subsidy, _mines_and_harbours)
    book.replace(routes.stop_bonus, _pass_and_doubling)
    book.adjust(routes.route_bonuses, _add_connections)
    book.replace(routes.route_objection, _route_objection)
    book.after_taking(RunRoutes, _note_strawberry_run)
    book.adjust(payouts.withheld, _minors_keep_half)
    book.adjust(payouts.price_moves, _twice_in_the_last_round)


def _mines_and_harbours(game: State, route: Route) -> int:
    mine = game.rules.constants["BASE_MINE_BONUS"][game.phase.tiles[-1]]
    halts = [stop for stop in route.stops if stop.kind == "halt"]
    printed = standard(routes.stop_revenue)
    return sum([printed(game, stop, route.model) if stop.laid.tile.color == "blue" else mine for stop in halts])


def _pass_and_doubling(game: State, operator: Operator, train: Train, stop: Stop) -> int:
    on_a_pass: int = game.rules.constants["MOUNTAIN_PASS_TOKEN_BONUS"].get(stop.hex.id, 0)
    bonus = on_a_pass if on_a_pass and stop in stations.cities_of(game, operator) else 0
    if regions.is_last_round_of_northerner(game, operator):
        return 2 * bonus + routes.stop_revenue(game, stop, trains.model(game, train))
    return bonus


def _add_connections(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
    def labelled(*labels: str) -> tuple[Hex, ...]:
        return tuple([hex for hex, laid in game.laid.items() if laid.tile.label in labels])

    amount = game.rules.constants["BONUS"] * (1 + regions.is_last_round_of_northerner(game, operator))
    ports = tuple(places.hex_named(game, name) for name in _NORTHERN_PORTS)
    return [*others, Bonus(amount, labelled("E"), labelled("W")), Bonus(amount, labelled("M", "B"), ports)]


def _joins_madrid_to_aranjuez(game: State, route: Route) -> bool:
    ends = {game.rules.constants["ARANJUEZ_HEX"], game.rules.constants["MADRID_HEX"]}
    return ends.issubset(stop.hex.id for stop in route.stops)


def _route_objection(game: State, route: Route) -> str | None:
    hexes = [stop.hex for stop in route.stops if stop.hex.id not in game.rules.constants["DOUBLE_HEX"]]
    passes = [hex for hex in hexes if regions.is_pass(game, hex)]
    if len(set(hexes)) < len(hexes):
        return "a route may stop only once in that hex"
    if len(passes) > 1:
        return "a route may use only one pass"
    if is_minor(game, route.operator) and any([stop.kind == "offboard" for stop in route.stops]):
        return "a minor may not run off the map"
    if fleet.COMBINED[game, route.train]:
        sides = {regions.lies_north(game, stop.hex) for stop in route.stops if stop.hex not in passes}
        if not passes or len(sides) < 2:
            return "a combined train must cross a pass, and stop on both sides"
    if fleet.is_permanent_gift(game, route.train) and not _STRAWBERRY_TRAIN_HAS_RUN[game]:
        return None if _joins_madrid_to_aranjuez(game, route) else "its first run must join Madrid and Aranjuez"
    return None


def _note_strawberry_run(game: State, action: RunRoutes) -> None:
    for route in routes.TAKINGS[game].routes:
        if fleet.is_permanent_gift(game, route.train) and _joins_madrid_to_aranjuez(game, route):
            _STRAWBERRY_TRAIN_HAS_RUN[game] = True


def _minors_keep_half(game: State, operator: Operator, kind: str, revenue: int, usual: int) -> int:
    return revenue // 2 if kind == "payout" and is_minor(game, operator) else usual


def _twice_in_the_last_round(
    game: State, operator: Operator, paid_out: int, usual: Sequence[tuple[Direction, int]]
) -> Sequence[tuple[Direction, int]]:
    return [("right", 2)] if paid_out and regions.is_last_round_of_northerner(game, operator) else usual
