"""Rail cars, which a minor hires for one run and must then use: more towns, a richer offboard, or a call at a mine."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from convert18.kit import (
    BANK,
    Allowance,
    Bonus,
    Entity,
    Link,
    Operator,
    Route,
    RouteStep,
    Rulebook,
    RunBonus,
    RunRoutes,
    State,
    Stop,
    Train,
    TrainModel,
    TurnVar,
    money,
    routes,
    trains,
    turns,
)
from convert18.mechanics import special_steps
from convert18.rules.g_18_mag import finance

PLUS, OFFBOARD, MINE = "G&C", "RABA", "SNW"  # Each car goes by the corporation that hires it out.
HIRED = TurnVar[tuple[str, ...]](())
COUPLED = TurnVar[Mapping[str, Train] | None](None)  # While a run is searched for: the train that takes each car.
TOO_SHORT = "a route needs two stops that are not mines"

_SLEEPERS = "CIWL"
_FEE_FOR_EACH_EARLIER_CAR = 10
_TAKES_MINE_CAR = "mine_car"


def add_to(book: Rulebook) -> None:
    book.keep_standard("Route")
    book.adjust(special_steps.wares, _with_cars)
    book.replace(special_steps.buy_ware, _hire)

    book.adjust(routes.running_model, _with_its_cars)
    book.replace(routes.may_use_link, _may_use_link)
    book.replace(routes.required_stops, _required_stops)
    book.replace(routes.route_objection, _route_objection)
    book.replace(routes.run_objection, _run_objection)
    book.adjust(routes.stop_revenue, lambda game, stop, model, usual: 0 if is_mine(stop) else usual)
    book.replace(routes.run_bonuses, _offboard_bonus)
    book.replace(routes.route_subsidy, lambda game, route: _by_phase(game, "SNW_BONUS") * uses(game, route, MINE))
    book.replace(routes.may_earn_subsidy, lambda game, operator: False)  # Each legal run earns the same.
    if book.has_option("new_major"):
        book.replace(routes.route_bonuses, _red_to_red)
        book.after_taking(RunRoutes, _pay_for_sleepers)


def is_mine(stop: Stop) -> bool:
    return stop.is_city and not stop.visit_cost


def _by_phase(game: State, constant: str) -> int:
    return int(game.rules.constants[constant][game.phase.index])


def on_hire(game: State) -> dict[str, str]:
    """The cars, under the names that game files give them."""
    offboard = f"+{_by_phase(game, 'RABA_BONUS')} Offboard Bonus"
    if PLUS not in game.rules.corporations:
        return {f"{offboard} / Train Upgrade [{OFFBOARD}]": OFFBOARD}
    return {f"Plus Train Upgrade [{PLUS}]": PLUS, f"{offboard} [{OFFBOARD}]": OFFBOARD, f"Mine Access [{MINE}]": MINE}


def plus_car(game: State) -> str:
    """With two players there is one car, which serves for more towns or else for an offboard."""
    return PLUS if PLUS in game.rules.corporations else OFFBOARD


def fee(game: State) -> int:
    return _by_phase(game, "G18Mag::Step::Route::RAILCAR_BASE") + _FEE_FOR_EACH_EARLIER_CAR * len(HIRED[game])


def _with_cars(game: State, buyer: Entity, usual: Mapping[str, int]) -> Mapping[str, int]:
    if not isinstance(turns.waiting_step(game), RouteStep):
        return usual
    return {name: fee(game) for name, car in on_hire(game).items() if car not in HIRED[game]}


def _hire(game: State, buyer: Entity, ware: str, price: int) -> None:
    car = on_hire(game).get(ware)
    seller = game.rules.corporations[car] if car else BANK
    money.pay(game, buyer, price, seller)
    game.note("{} pays {:$} to {} for: {}", buyer, price, seller, ware)
    if car:
        HIRED[game] += (car,)


def _stops_and_towns(model: TrainModel) -> tuple[int, int]:
    """How many stops of any kind a train may make, and how many towns besides."""
    return (
        (model.distance, 0) if isinstance(model.distance, int) else (model.distance[1].visit, model.distance[0].visit)
    )


def with_more_towns(model: TrainModel, more: int) -> tuple[Allowance, ...]:
    stops, towns = _stops_and_towns(model)
    return Allowance(("town",), towns + more, towns + more), Allowance(("city", "offboard", "town"), stops, stops)


def _with_its_cars(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    coupled = COUPLED[game]
    if plus_car(game) in HIRED[game] and (coupled is None or coupled[plus_car(game)] is train):
        model = replace(model, distance=with_more_towns(model, _stops_and_towns(model)[0]))
    if MINE in HIRED[game] and (coupled is None or coupled[MINE] is train):
        model = replace(model, extras={**model.extras, _TAKES_MINE_CAR: True})
    return model


def _may_use_link(game: State, link: Link, model: TrainModel) -> bool:
    return _TAKES_MINE_CAR in model.extras or not (is_mine(link.start) or is_mine(link.end))


def _required_stops(game: State, model: TrainModel) -> Collection[str]:
    must_call = COUPLED[game] is not None and _TAKES_MINE_CAR in model.extras
    return [city.hex.id for city in game.slots if is_mine(city)] if must_call else ()


def _length(route: Route) -> int:
    return sum([stop.visit_cost for stop in route.stops])


def is_long(route: Route) -> bool:
    return _length(route) > _stops_and_towns(route.model)[0]


def _offboards(route: Route) -> int:
    return sum([stop.kind == "offboard" for stop in route.stops])


def uses(game: State, route: Route, car: str) -> bool:
    if car == MINE:
        return any(map(is_mine, route.stops))
    return (car == plus_car(game) and is_long(route)) or (car == OFFBOARD and _offboards(route) > 0)


def _route_objection(game: State, route: Route) -> str | None:
    if sum(map(is_mine, route.stops)) > 1:
        return "a route may call at only one mine"
    return TOO_SHORT if _length(route) < 2 else None


def _run_objection(game: State, run: Sequence[Route]) -> str | None:
    for car in HIRED[game]:
        if not any(uses(game, route, car) for route in run):
            return f"the rail car of {car} must be used"
    if sum(uses(game, route, MINE) for route in run) > 1:
        return "only one train may call at a mine"
    for route in [route for route in run if is_long(route) and COUPLED[game] is None][1:]:
        stops, towns = _stops_and_towns(trains.model(game, route.train))
        if _length(route) - min(towns, sum(stop.kind == "town" for stop in route.stops)) > stops:
            return "only the first long route can have the plus train"
    return None


def _offboard_bonus(game: State, operator: Operator) -> Sequence[RunBonus]:
    if OFFBOARD not in HIRED[game]:
        return ()
    bonus, is_either = _by_phase(game, "RABA_BONUS"), plus_car(game) == OFFBOARD

    def shares(run: Sequence[Route]) -> list[int]:
        first = None if is_either and any(map(is_long, run)) else next(filter(_offboards, run), None)
        return [bonus * (route is first) for route in run]

    return [RunBonus(bonus, shares)]


def _red_to_red(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
    red = [hex for hex, laid in game.laid.items() if laid.tile.color == "red"]
    return [Bonus(_by_phase(game, "SNW_BONUS"), *pair) for pair in combinations(red, 2)]


def _pay_for_sleepers(game: State, action: RunRoutes) -> None:
    count = sum(_offboards(route) == 2 for route in routes.TAKINGS[game].routes)
    finance.earn(game, _SLEEPERS, count * _by_phase(game, "G18Mag::Step::Route::CIWL_BASE"), "sleeping cars")
