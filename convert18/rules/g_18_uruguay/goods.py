"""Goods: farms bring them to towns, trains carry them to a port, and ships earn for each that they take on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, islice, takewhile

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Action,
    Assign,
    Choose,
    Entity,
    GameVar,
    Hex,
    Minor,
    Offers,
    Operator,
    Route,
    RouteStep,
    Rulebook,
    RunRoutes,
    State,
    Step,
    Train,
    TrainModel,
    TurnVar,
    abilities,
    as_operator,
    markers,
    opening,
    override,
    reach,
    routes,
    snapshot,
    trains,
    turns,
)
from convert18.mechanics.company_minors import minors_come_with_companies
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_18_uruguay.parties import NATIONALISED, is_railway, the_trust

IN_HARBOUR = GameVar(3)
_GOODS_A_FIELD = 2
_EXPRESS = "4D"  # It earns double, and never runs to a port.

_FIELD = TurnVar[Hex | None](None)  # From which the farm is about to deliver.
_PICKUPS = TurnVar[tuple[tuple[Train, Hex], ...]](())  # Where each train that carries a good takes it on.
_CARGO = TurnVar(0)  # How many goods the trust has put on its ships.


def add_to(book: Rulebook) -> None:
    minors_come_with_companies(book)
    book.after(opening.set_up, _sow)
    book.use_steps(Farm=FarmStep, Route=FreightStep, RouteRptla=ShippingStep)
    book.adjust(routes.route_objection, lambda game, route, usual: usual or _port_objection(game, route))
    book.replace(routes.run_objection, _too_few_goods)
    book.adjust(routes.running_model, _with_multiplier)
    show_figures(book, _show_harbour)
    book.adjust(snapshot.move_words, _loading_in_words)


def capacity(game: State, ships: Iterable[Train]) -> int:
    return sum([game.rules.constants["SHIP_CAPACITY"].get(trains.model(game, ship).name, 0) for ship in ships])


def clear_map(game: State) -> None:
    for hex in game.laid:
        game.markers.pop(hex, None)


def _sow(game: State) -> None:
    for farm in game.minors:
        produce, numbers = farm.id.rpartition("_")[2].lower(), count(1)
        for ability in game.abilities[farm]:
            for name in ability.hexes:
                for number in islice(numbers, _GOODS_A_FIELD):
                    markers.mark(game, game.rules.hexes[name], f"{produce} {number}")


def _goods_on(game: State, hex: Hex) -> list[str]:
    return sorted(game.markers.get(hex, ()))


def _take_good(game: State, hex: Hex) -> str:
    if not (goods := _goods_on(game, hex)):
        raise IllegalAction(f"{hex.id} has no good left")
    markers.unmark(game, hex, goods[0])
    return goods[0]


def _show_harbour(game: State) -> Figures:
    if not NATIONALISED[game]:
        yield the_trust(game), "Goods", str(IN_HARBOUR[game])


def _loading_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    step = turns.waiting_step(game)
    if isinstance(action, Choose) and isinstance(step, ShippingStep):
        return "load ships", f"goods: {int(action.choice) + 1}"
    if isinstance(action, Choose) and isinstance(step, FreightStep):
        train, hex = step.loadings(game, as_operator(action.entity))[action.choice]
        return ("load a train", f"train {train}", str(hex)) if hex else ("unload a train", f"train {train}")
    return usual


def _port_objection(game: State, route: Route) -> str | None:
    """Until the nationalisation, a train runs to a port if it carries a good, and not otherwise."""
    hexes = [stop.hex for stop in route.stops]
    calls_at_port = any(hex.id in game.rules.constants["PORTS"] for hex in hexes)
    if calls_at_port and route.model.name == _EXPRESS:
        return f"a {_EXPRESS} train may not run to a port"
    if pickup := dict(_PICKUPS[game]).get(route.train):
        return None if calls_at_port and pickup in hexes else f"its good must be taken from {pickup.id} to a port"
    return "only a train that carries a good may run to a port" if calls_at_port and not NATIONALISED[game] else None


def _too_few_goods(game: State, run: Sequence[Route]) -> str | None:
    running = [route.train for route in run]
    hexes = [hex for train, hex in _PICKUPS[game] if train in running]
    short = next((hex for hex in hexes if hexes.count(hex) > len(_goods_on(game, hex))), None)
    return f"{short.id} has too few goods for all the trains that load there" if short else None


def _with_multiplier(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    """The ships are filled in order, and each earns once for each good."""
    if operator is the_trust(game):
        ships = trains.runnable(game, operator)
        left = _CARGO[game] - capacity(game, takewhile(lambda ship: ship is not train, ships))
        return replace(model, multiplier=max(0, min(left, capacity(game, [train]))))
    return replace(model, multiplier=2) if model.name == _EXPRESS else model


class FarmStep(Step):
    """A farm names one of its fields, and then the town or city beside it to which a good goes."""

    task = "deliver a good"

    def ability(self, game: State, farm: Entity) -> Ability | None:
        return next(iter(game.abilities[farm]), None) if isinstance(farm, Minor) else None

    def markets(self, game: State, field: Hex) -> list[Hex]:
        beside = filter(None, game.neighbors[field])
        return [hex for hex in beside if game.laid[hex].tile.cities or game.laid[hex].tile.towns]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Assign,) if entity is self.actor(game) and self.ability(game, entity) else ()

    def list_assign(self, game: State, farm: Entity) -> list[Assign]:
        if field := _FIELD[game]:
            return [Assign(farm, hex) for hex in self.markets(game, field)]
        fields = (game.rules.hexes[name] for ability in game.abilities[farm] for name in ability.hexes)
        return [Assign(farm, hex) for hex in fields if _goods_on(game, hex)]

    def on_assign(self, game: State, action: Assign) -> None:
        farm, target, field = action.entity, action.target, _FIELD[game]
        if not isinstance(target, Hex) or action not in self.list_assign(game, farm):
            raise IllegalAction(
                f"{farm} can name {' or '.join(str(each.target.id) for each in self.list_assign(game, farm))}"
            )
        if field is None:
            _FIELD[game] = target
            game.note("{} takes a good from {}", farm, target)
            return
        markers.mark(game, target, _take_good(game, field))
        game.note("{} delivers the good to {}", farm, target)
        abilities.use(game, game.abilities[farm][0])
        self.finish(game)


class FreightStep(RouteStep):
    """Before its run, a railway may give each train one good to carry."""

    def loadings(self, game: State, railway: Operator) -> dict[str, tuple[Train, Hex | None]]:
        """By the names that game files give them. One with no hex unloads the train."""
        pickups = dict(_PICKUPS[game])
        reached = dict.fromkeys(stop.hex for stop in reach.of(game, railway).stops)
        stocked = [hex for hex in reached if _goods_on(game, hex)]
        found: dict[str, tuple[Train, Hex | None]] = {}
        for number, train in enumerate(trains.runnable(game, railway), 1):
            if train in pickups:
                found[f"train#{number}"] = train, None
            else:
                found |= {f"train#{number}_{hex.id}": (train, hex) for hex in stocked}
        return found

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RunRoutes, Choose) if is_railway(entity) and super().offers(game, entity) else ()

    def list_choose(self, game: State, railway: Operator) -> list[Choose]:
        return [Choose(railway, name) for name in self.loadings(game, railway)]

    def on_choose(self, game: State, action: Choose) -> None:
        loadings = self.loadings(game, as_operator(action.entity))
        if str(action.choice) not in loadings:
            raise IllegalAction(f"the choice is one of {', '.join(loadings)}" if loadings else "no good is in reach")
        train, hex = loadings[str(action.choice)]
        pickups = [each for each in _PICKUPS[game] if each[0] is not train]
        if hex:
            pickups.append((train, hex))
            game.note(
                "{} will carry a good from {} with a {} train", action.entity, hex, trains.model(game, train).name
            )
        else:
            game.note("{} unloads a {} train", action.entity, trains.model(game, train).name)
        _PICKUPS[game] = tuple(sorted(pickups, key=lambda each: each[0].id))

    @override
    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        super().on_run_routes(game, action)
        for train, hex in _PICKUPS[game]:
            if any(claim.train is train for claim in action.routes):
                _take_good(game, hex)
                IN_HARBOUR[game] += 1
                game.note("{} brings a good from {} to the harbour", action.entity, hex)
        _PICKUPS[game] = ()


class ShippingStep(RouteStep):
    """The trust loads its ships and runs them. A choice is one less than the number of goods."""

    task = "ship goods"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RunRoutes, Choose) if entity is self.actor(game) and entity is the_trust(game) else ()

    def list_choose(self, game: State, trust: Operator) -> list[Choose]:
        most = min(IN_HARBOUR[game], capacity(game, trains.runnable(game, trust)))
        return [Choose(trust, str(number)) for number in range(most)]

    def on_choose(self, game: State, action: Choose) -> None:
        choices = [each.choice for each in self.list_choose(game, as_operator(action.entity))]
        if str(action.choice) not in choices:
            raise IllegalAction(f"{action.entity} can load no more than {len(choices)} goods")
        _CARGO[game] = int(action.choice) + 1
        game.note("{} loads its ships; goods: {}", action.entity, _CARGO[game])

    @override
    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        super().on_run_routes(game, action)
        IN_HARBOUR[game] -= _CARGO[game]
