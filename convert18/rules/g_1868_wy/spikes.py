"""The two spikes. Each lies behind a western edge, and pays the first train that comes to it from the east."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from convert18.kit import (
    Bonus,
    GameVar,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    RunRoutes,
    State,
    Stop,
    Train,
    board,
    companies,
    reach,
    routes,
    trains,
)
from convert18.rules.g_1868_wy.cards import HELL_ON_WHEELS, card
from convert18.rules.g_1868_wy.revenue import printed_bonus

Plan = Mapping[str, Any]  # A spike's hex, where its run starts, and each hex through which it is reached.

GOLDEN = "golden"
DRIVEN = GameVar[frozenset[str]](frozenset())


def two_spikes(book: Rulebook) -> None:
    _join_spikes_to_map(book)
    book.adjust(routes.is_dead_end, _gateways_are_open)
    book.adjust(routes.route_objection, _spike_objection)
    book.adjust(routes.route_bonuses, _prizes)
    book.adjust(routes.run_bonuses, _followers_earn_new_values)
    book.after_taking(RunRoutes, _drive_spikes)


def plans(game: State) -> Mapping[str, Plan]:
    spikes: Mapping[str, Plan] = game.rules.constants["SPIKE"]
    return spikes


def _undriven(game: State) -> list[Plan]:
    return [plan for name, plan in plans(game).items() if name not in DRIVEN[game]]


def _join_spikes_to_map(book: Rulebook) -> None:
    """The northern spike is drawn far from the hexes whose track leads to it."""
    leads_to = {
        (gateway, edge): plan["spike_hex_id"]
        for plan in book.setup.constants["SPIKE"].values()
        for gateway, terms in plan["end_hex_meta"].items()
        for edge in terms["exits"]
    }
    hexes = (
        replace(hex, adjacent=tuple(leads_to.get((hex.id, edge), usual) for edge, usual in enumerate(hex.adjacent)))
        for hex in book.setup.hexes
    )
    book.setup = replace(book.setup, hexes=tuple(hexes))


def _gateways_are_open(game: State, operator: Operator, stop: Stop, usual: bool) -> bool:
    return usual and (stop.is_city or all(stop.hex.id not in plan["end_hex_meta"] for plan in _undriven(game)))


def _places(route: Route) -> list[str]:
    return [stop.hex.id for stop in route.stops]


def _spike_objection(game: State, route: Route, usual: str | None) -> str | None:
    places = _places(route)
    for plan in _undriven(game):
        if plan["spike_hex_id"] in places:
            if set(places).isdisjoint(plan["start_hex_ids"]):
                return f"a run to the spike must start from {plan['start_desc']}"
        elif gateway := next((place for place in places[1:-1] if place in plan["end_hex_meta"]), None):
            return f"a route may run through {gateway} only to the spike"
    return usual


def _within_reach(game: State, operator: Operator) -> list[Plan]:
    if not (undriven := _undriven(game)):
        return []
    reached = {stop.hex.id for stop in reach.of(game, operator).stops}
    return [plan for plan in undriven if reached & set(plan["start_hex_ids"]) and reached & set(plan["end_hex_meta"])]


def _prizes(game: State, operator: Operator, train: Train, usual: Sequence[Bonus]) -> list[Bonus]:
    prizes = [
        Bonus(terms["bonus"], plan["start_hex_ids"], gateway, plan["spike_hex_id"], over="visited")
        for plan in _undriven(game)
        for gateway, terms in plan["end_hex_meta"].items()
    ]
    return [*usual, *prizes]


def _followers_earn_new_values(game: State, operator: Operator, usual: Sequence[RunBonus]) -> list[RunBonus]:
    """The spike is driven first, so the operator's other trains already earn what its gateways are worth after."""
    bonuses, followers = list(usual), len(trains.runnable(game, operator)) - 1
    for plan in _within_reach(game, operator) if followers > 0 else ():
        east = max(printed_bonus(laid.tile) for laid in game.laid.values() if laid.tile.label == "E")
        most = max(_gain(game, terms, east) for terms in plan["end_hex_meta"].values())
        bonuses.append(RunBonus(followers * most, partial(_gains, game, plan)))
    return bonuses


def _gain(game: State, terms: Plan, east: int) -> int:
    gain: int = terms["added_revenue"][len(game.phase.tiles) - 1] + (east and east + terms["west"])
    return gain


def _gains(game: State, plan: Plan, run: Sequence[Route]) -> list[int]:
    drives = [plan["spike_hex_id"] in _places(route) for route in run]
    gains = [0] * len(run)
    for number, route in enumerate(run):
        gateways = [plan["end_hex_meta"][place] for place in _places(route) if place in plan["end_hex_meta"]]
        if gateways and any(drives) and not drives[number]:
            east = sum(printed_bonus(stop.laid.tile) for stop in route.stops if stop.laid.tile.label == "E")
            gains[number] = _gain(game, gateways[0], east)
    return gains


def _drive_spikes(game: State, action: RunRoutes) -> None:
    visited = {place for route in routes.TAKINGS[game].routes for place in _places(route)}
    for name, plan in plans(game).items():
        spike = plan["spike_hex_id"]
        if name in DRIVEN[game] or spike not in visited:
            continue
        DRIVEN[game] |= {name}
        game.note("{} drives the {} spike", action.entity, name)
        _relay(game, spike, f"{spike}-spike")
        for gateway, terms in plan["end_hex_meta"].items():
            _relay(game, gateway, terms["tile"].rpartition("-")[0])
        if name == GOLDEN:
            companies.close(game, card(game, HELL_ON_WHEELS))


def _relay(game: State, hex_id: str, name: str) -> None:
    laid, tile = board.tile_on(game, hex_id), game.rules.tiles[name]
    board.exchange_with_supply(game, tile, 0, laid)
    board.lay(game, laid.hex, tile, 0)
