"""Runs: what may be attached to a train, where it may go, and what it earns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    Bonus,
    Choose,
    Entity,
    Offers,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    RunRoutes,
    State,
    Stop,
    Train,
    TrainModel,
    TurnVar,
    as_operator,
    override,
    routes,
    running,
    stations,
    trains,
)
from convert18.rules.families.g_1817.charters import owns
from convert18.rules.g_18_usa import areas, markers, privates, subsidies, tiles
from convert18.rules.g_18_usa.privates import EXTENDER, SWITCHER
from convert18.rules.g_18_usa.trains import PULLMAN, pullmans

_BONUS = 10
_PULLMAN_BONUS = 20
_MOST_TRAINS_TO_MEXICO = 2
_ATTACHED = TurnVar[tuple[tuple[str, Train], ...]](())


def running_rules(book: Rulebook) -> None:
    book.adjust(routes.running_model, _lengthened)
    book.replace(routes.cities_passable, lambda game, operator, train: _ATTACHED[game].count((SWITCHER, train)))
    book.adjust(routes.route_objection, lambda game, route, usual: usual or _route_objection(game, route))
    book.replace(routes.run_objection, _two_to_mexico)
    book.adjust(routes.paid_stops, _switcher_skips_one)
    book.adjust(routes.stop_bonus, _stop_bonus)
    book.adjust(routes.route_bonuses, _route_bonuses)
    book.replace(routes.run_bonuses, _northern_bonus_once)


class RouteStep(running.RouteStep):
    """Before the run, the switcher, the extender and a Pullman may each be attached to a train."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if RunRoutes in super().offers(game, entity):
            yield RunRoutes
            if self.attachments(game, as_operator(entity)):
                yield Choose

    def attachments(self, game: State, corporation: Operator) -> dict[str, tuple[str, Train]]:
        """By the name that game files give each choice: the train's place among those that fit, and the part's."""
        parts = [symbol for symbol in (SWITCHER, EXTENDER) if owns(game, corporation, symbol)]
        parts += [PULLMAN] if pullmans(game, corporation) else []
        used = [part for part, _ in _ATTACHED[game]]
        found: dict[str, tuple[str, Train]] = {}
        for number, part in enumerate(part for part in parts if part not in used):
            fitting = (each for each in trains.runnable(game, corporation) if part != EXTENDER or _ages(game, each))
            found |= {f"{place}-{number}": (part, train) for place, train in enumerate(fitting)}
        return found

    def list_choose(self, game: State, corporation: Operator) -> list[Choose]:
        return [Choose(corporation, name) for name in self.attachments(game, corporation)]

    def on_choose(self, game: State, action: Choose) -> None:
        choices = self.attachments(game, as_operator(action.entity))
        if str(action.choice) not in choices:
            raise IllegalAction(f"the choices are {', '.join(choices)}")
        part, train = choices[action.choice]
        _ATTACHED[game] += ((part, train),)
        game.note("{} attaches {} to a {} train", action.entity, game.rules.companies.get(part, "a Pullman"), train)


def _ages(game: State, train: Train) -> bool:
    model = trains.model(game, train)
    return bool(model.rusts_on or model.obsolete_on)


def _lengthened(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    more = sum([(part, train) in _ATTACHED[game] for part in (SWITCHER, EXTENDER)])
    return replace(model, distance=model.distance + more) if more and isinstance(model.distance, int) else model


def _is_rural(game: State, stop: Stop) -> bool:
    return tiles.is_one_of(game, stop.laid.tile, "RURAL_TILES")


def _route_objection(game: State, route: Route) -> str | None:
    if _is_rural(game, route.stops[0]) or _is_rural(game, route.stops[-1]):
        return "a route may not end at a rural junction"
    exits = Counter(leg.hex for link in route.links for leg in link.legs if leg.node is None)
    if any(count > 1 and tiles.resources_of(game, game.laid[hex].tile) for hex, count in exits.items()):
        return "a route may cross a resource only once"
    return None


def _two_to_mexico(game: State, run: Sequence[Route]) -> str | None:
    mexico = game.rules.constants["MEXICO_HEXES"]
    if sum(any(stop.hex.id in mexico for stop in route.stops) for route in run) > _MOST_TRAINS_TO_MEXICO:
        return "only two trains may run to Mexico"
    return None


def _switcher_skips_one(game: State, route: Route, stops: Sequence[Stop]) -> Sequence[Stop]:
    """On a run of its whole length it skips the stop that it misses least, unless it has skipped a full city."""
    if (SWITCHER, route.train) not in _ATTACHED[game] or routes.cities_passed(game, route):
        return stops
    counted = [stop for stop in stops if stop.visit_cost]
    if len(counted) != route.model.distance:
        return stops
    own = [stop for stop in counted if stop in stations.cities_of(game, route.operator)]
    choices = ([stop for stop in stops if stop is not skipped] for skipped in counted if [skipped] != own)
    return max(choices, key=lambda paid: routes.route_revenue(game, route, paid))


def _stop_bonus(game: State, operator: Operator, train: Train, stop: Stop, bonus: int) -> int:
    if (PULLMAN, train) in _ATTACHED[game] and not _is_rural(game, stop):
        bonus += _PULLMAN_BONUS
    if tiles.is_one_of(game, stop.laid.tile, "COMPANY_TOWN_TILES") and stop not in stations.cities_of(game, operator):
        bonus -= _BONUS
    marks = game.markers.get(stop.hex, ())
    if subsidies.PLUS_TEN_OR_TWENTY in marks:
        return bonus + _BONUS * (1 + tiles.is_late(game))
    return bonus + _BONUS * (subsidies.PLUS_TEN in marks)


def _route_bonuses(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
    found, constants = [*others, *_northern_bonuses(game, operator)], game.rules.constants
    for name in dict.fromkeys(constants["COAL_HEXES"] + constants["ORE_HEXES"] + constants["OIL_HEXES"]):
        tile = game.laid[game.rules.hexes[name]].tile
        if resources := tiles.resources_of(game, tile):
            doubled = tiles.is_one_of(game, tile, "ORE20_TILES") + ("oil" in resources and tiles.is_late(game))
            found.append(Bonus(_BONUS * (len(resources) + doubled), name, over="track"))
    if freight := markers.freight_token(game, operator):
        found.append(Bonus(_BONUS, tuple(areas.area_of(game, freight.hex))))
    return found


def _northern_bonuses(game: State, corporation: Operator) -> list[Bonus]:
    """The whole line takes in the half, so it adds the difference."""
    if not owns(game, corporation, privates.GREAT_NORTHERN):
        return []
    constants = game.rules.constants
    half, full = constants["GNR_HALF_BONUS"], constants["GNR_FULL_BONUS"]
    return [Bonus(half, *constants["GNR_HALF_BONUS_HEXES"]), Bonus(full - half, *constants["GNR_FULL_BONUS_HEXES"])]


def _northern_bonus_once(game: State, corporation: Operator) -> Sequence[RunBonus]:
    """Only the first of the routes that qualify best keeps it."""
    bonuses = _northern_bonuses(game, corporation)

    def forfeits(run: Sequence[Route]) -> list[int]:
        earned = [sum([bonus.earned(route, route.paid) for bonus in bonuses]) for route in run]
        return [0 if place == earned.index(max(earned)) else -amount for place, amount in enumerate(earned)]

    return [RunBonus(0, forfeits)] if bonuses else ()
