"""Operating turns, routes and dividends. A corporation that no player controls is frozen, and only loses value."""

from collections.abc import Sequence

from convert18.kit import (
    Direction,
    OperatingRound,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    TrainModel,
    board,
    ending,
    market,
    operating_round,
    override,
    payouts,
    routes,
    turns,
)
from convert18.mechanics import receivership
from convert18.rules.g_1841 import control


def turns_and_runs(book: Rulebook) -> None:
    book.use_rounds(Operating=ChainedRound)
    book.keep_standard("Dividend")
    book.adjust(
        operating_round.sits_out, lambda game, each, usual: usual or game.finished or each in control.SPENT[game]
    )
    book.after(operating_round.begin_operating, _miss_turn_if_frozen)
    book.after(operating_round.end_operating, finish_turn)
    book.adjust(ending.is_due, lambda game, due, usual: usual or due.timing == "current_turn")
    book.adjust(routes.stop_revenue, _offboard_value)
    book.replace(routes.route_objection, _needs_two_proper_stops)
    book.replace(routes.run_objection, _one_train_in_yellow_milano)
    book.replace(payouts.price_moves, _price_moves)
    receivership.show_status(book, "frozen", control.is_frozen)


class ChainedRound(OperatingRound):
    """A turn goes on whoever the president is."""

    @override
    def move_on(self, game: State) -> None:
        if turns.waiting_step(game) is None:
            super().move_on(game)


def _miss_turn_if_frozen(game: State, operator: Operator) -> None:
    if control.is_frozen(game, operator):
        game.note("{} is frozen, and does not operate", operator)
        market.move(game, operator, "left", 2)
        turns.end_turn(game)


def finish_turn(game: State, operator: Operator) -> None:
    if (due := ending.check(game)) and due.timing == "current_turn":
        ending.end_game(game, due.reason)
    if operator not in control.SPENT[game]:
        control.OPERATED[game] |= {operator}


def _offboard_value(game: State, stop: Stop, model: TrainModel, usual: int) -> int:
    if stop.kind != "offboard" or isinstance(stop.revenue, int):
        return usual
    return stop.revenue[game.rules.constants["REAL_PHASE_TO_REV_PHASE"][game.phase.name]]


def _needs_two_proper_stops(game: State, route: Route) -> str | None:
    proper = [stop for stop in route.stops if stop.printed.route != "never"]
    return None if len(proper) > 1 else "a route needs two stops that are neither passes nor ports"


def _one_train_in_yellow_milano(game: State, run: Sequence[Route]) -> str | None:
    milano = board.tile_on(game, game.rules.constants["MILANO"])
    if milano.tile.color == "yellow" and sum(any(stop.laid is milano for stop in route.stops) for route in run) > 1:
        return f"only one train may visit {milano.hex} while it is yellow"
    return None


def _price_moves(game: State, operator: Operator, paid_out: int) -> Sequence[tuple[Direction, int]]:
    if paid_out <= 0:
        return [("left", 1)]
    return [("right", 1)] if paid_out > game.price[operator].price else []
