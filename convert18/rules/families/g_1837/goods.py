"""Goods trains: they alone run from mines, whose revenue goes to the treasury, and coal railways own no others."""

from collections.abc import Sequence

from convert18.kit import (
    Link,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Train,
    TrainModel,
    buying,
    markers,
    opening,
    phases,
    routes,
    standard,
)
from convert18.mechanics import train_trading
from convert18.rules.families.g_1837.railways import is_coal

_SECOND_HAND_PHASE = "3"


def goods_trains(book: Rulebook) -> None:
    mines = frozenset(book.setup.constants["MINE_HEXES"])

    def one_mine_at_most(game: State, route: Route, objection: str | None) -> str | None:
        return (
            "a route may visit only one mine" if sum([stop.hex.id in mines for stop in route.stops]) > 1 else objection
        )

    def only_goods_from_mines(game: State, link: Link, model: TrainModel) -> bool:
        return _carries_goods(model) or mines.isdisjoint((link.start.hex.id, link.end.hex.id))

    def mines_pay_no_dividend(game: State, stop: Stop, model: TrainModel, revenue: int) -> int:
        return 0 if stop.hex.id in mines else revenue

    def mine_revenue(game: State, operator: Operator, run: Sequence[Route]) -> int:
        value = standard(routes.stop_revenue)
        return sum([value(game, stop, route.model) for route in run for stop in route.stops if stop.hex.id in mines])

    def mark_mines(game: State) -> None:
        for hex in game.rules.hexes.values():
            if hex.id in mines:
                markers.mark(game, hex, "coal")

    book.after(opening.set_up, mark_mines)
    book.replace(routes.required_stops, lambda game, model: mines if _carries_goods(model) else ())
    book.replace(routes.may_use_link, only_goods_from_mines)
    book.adjust(routes.route_objection, one_mine_at_most)
    book.adjust(routes.stop_revenue, mines_pay_no_dividend)
    book.replace(routes.run_subsidy, mine_revenue)
    book.adjust(buying.may_buy, _coal_railways_buy_goods_trains)
    train_trading.second_hand_from(book, _SECOND_HAND_PHASE)
    book.on_event("buy_across", lambda game: None)  # It comes with the second phase, which says as much.


def is_goods(train: Train) -> bool:
    return _carries_goods(train.front)


def _carries_goods(model: TrainModel) -> bool:
    return model.name[-1] in "Gg"


def may_buy_across(game: State) -> bool:
    """Whether railways may buy each other's trains."""
    return phases.has_reached(game, _SECOND_HAND_PHASE)


def _coal_railways_buy_goods_trains(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
    return allowed and (is_goods(train) or not is_coal(game, buyer))
