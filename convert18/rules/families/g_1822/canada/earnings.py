"""What trains earn: the Pullman, grain and its ports, the sawmill, and small mail contracts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Allowance,
    Assign,
    AssignStep,
    Bonus,
    Choose,
    Entity,
    GameVar,
    Hex,
    Offers,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    State,
    Stop,
    Train,
    TrainModel,
    company_steps,
    override,
    routes,
    stations,
    trains,
    turns,
)
from convert18.mechanics import attached_trains, destination_tokens
from convert18.mechanics.attached_trains import Attachment
from convert18.rules.families.g_1822 import fleet, revenue
from convert18.rules.families.g_1822.cards import is_major, phase_number

SAWMILL = GameVar[Hex | None](None)  # Where it stands.
SAWMILL_BONUS = GameVar(0)  # It is 0 until the mill is declared open or closed.
SAWMILL_OWNER = GameVar[Entity | None](None)  # The only operator that a closed mill pays.
_SAWMILL_BONUSES = {"open": 20, "closed": 10}
_GRAIN, _DECLINED = "grain car", "None"
_ELEVATOR_BONUS, _PORT_BONUS, _GRAIN_CAR_PORT_BONUS = 10, 10, 20
_SMALL_MAIL = {3: 20, 4: 20, 5: 30, 6: 30, 7: 40}  # By phase.
_ANY_STOP = ("city", "offboard", "town")


def revenue_rules(book: Rulebook) -> None:
    constants = book.setup.constants
    car, elevator = constants["EXTRA_TRAIN_GRAIN"], constants["GRAIN_ELEVATOR_TYPE"]
    elevators = Allowance((elevator,), constants["GRAIN_ELEVATOR_COUNT"], constants["GRAIN_ELEVATOR_COUNT"])

    def with_grain(model: TrainModel) -> TrainModel:
        """Elevators do not count towards its distance."""
        usual = model.distance
        distance = (elevators, Allowance(_ANY_STOP, usual, usual)) if isinstance(usual, int) else (elevators, *usual)
        return replace(model, name=f"{model.name}-{car}", distance=distance, no_local=True)

    def kind(game: State, stop: Stop, model: TrainModel, usual: str) -> str:
        return str(elevator) if model.name.endswith(car) and stop.hex.id in constants["GRAIN_ELEVATORS"] else usual

    grain = Attachment(_GRAIN, _grain_hosts, with_grain, _DECLINED)
    attached_trains.offer(book, fleet.pullman(_with_twice_as_many_towns, _DECLINED), grain)
    book.adjust(routes.stop_kind, kind)
    book.adjust(routes.stop_bonus, _add_elevator_bonus)
    book.adjust(routes.route_bonuses, _add_port_bonuses)

    book.use_steps(AssignSawmill=SawmillStep)
    book.adjust(company_steps.assignable_hexes, _with_a_stop)
    book.adjust(routes.run_bonuses, _add_sawmill_bonus)
    book.adjust(revenue.mail, _add_small_contracts)
    book.adjust(routes.may_earn_subsidy, lambda game, operator, large: large or _small_contracts(game, operator) > 0)


def _with_twice_as_many_towns(model: TrainModel) -> TrainModel:
    stops = fleet.city_distance(model)
    distance = (Allowance(("town",), 2 * stops, 2 * stops), Allowance(_ANY_STOP, stops, stops))
    return replace(model, name=f"{model.name}+{2 * stops}", distance=distance)


def _may_carry_grain(game: State, train: Train) -> bool:
    has_pullman = attached_trains.is_attached(game, fleet.PULLMAN, train)
    return not has_pullman and not fleet.is_express(trains.model(game, train))


def _grain_hosts(game: State, operator: Operator) -> list[Train]:
    is_owned = fleet.has_car(game, operator, game.rules.constants["EXTRA_TRAIN_GRAIN"])
    return [train for train in trains.runnable(game, operator) if _may_carry_grain(game, train)] if is_owned else []


def _add_elevator_bonus(game: State, operator: Operator, train: Train, stop: Stop, bonus: int) -> int:
    if stop.hex.id not in game.rules.constants["GRAIN_ELEVATORS"] or not is_major(game, operator):
        return bonus
    is_paid = _may_carry_grain(game, train) and not attached_trains.is_attached(game, _GRAIN, train)
    return bonus + _ELEVATOR_BONUS * is_paid


def _add_port_bonuses(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    """A major's train that calls at an elevator earns for a port on each coast."""
    if not is_major(game, operator) or not _may_carry_grain(game, train):
        return others
    constants = game.rules.constants
    amount = _GRAIN_CAR_PORT_BONUS if attached_trains.is_attached(game, _GRAIN, train) else _PORT_BONUS
    coasts = (constants["EAST_PORTS"], constants["WEST_PORTS"])
    return [*others, *(Bonus(amount, constants["GRAIN_ELEVATORS"], ports) for ports in coasts)]


def _with_a_stop(game: State, ability: Ability, usual: Sequence[Hex]) -> Sequence[Hex]:
    return [hex for hex in usual if game.laid[hex].cities or game.laid[hex].tile.towns]


class SawmillStep(AssignStep):
    """The company puts its mill on a hex, and its owner must then say whether the mill is open to all."""

    task = "declare the sawmill open or closed"

    @override
    def waits(self, game: State) -> bool:
        return SAWMILL[game] is not None and not SAWMILL_BONUS[game]

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return (turns.current(game), *game.privates[turns.current(game)])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if self.waits(game):
            return (Choose,) if entity is self.actor(game) else ()
        return super().offers(game, entity)

    @override
    def on_assign(self, game: State, action: Assign) -> None:
        super().on_assign(game, action)
        assert isinstance(action.target, Hex)
        SAWMILL[game] = action.target

    def list_choose(self, game: State, operator: Entity) -> list[Choose]:
        return [Choose(operator, choice) for choice in _SAWMILL_BONUSES]

    def on_choose(self, game: State, action: Choose) -> None:
        if str(action.choice) not in _SAWMILL_BONUSES:
            raise IllegalAction(f"the sawmill is {' or '.join(_SAWMILL_BONUSES)}")
        SAWMILL_BONUS[game] = _SAWMILL_BONUSES[action.choice]
        SAWMILL_OWNER[game] = action.entity if action.choice == "closed" else None
        game.note("The sawmill is {}, and adds {:$} to one route", action.choice, SAWMILL_BONUS[game])


def _add_sawmill_bonus(game: State, operator: Operator, others: Sequence[RunBonus]) -> Sequence[RunBonus]:
    """One route earns it. It is doubled whenever the stop is: by an E train, and as the destination."""
    hex, amount = SAWMILL[game], SAWMILL_BONUS[game]
    if not amount or SAWMILL_OWNER[game] not in (None, operator):
        return others
    destination = destination_tokens.station(game, operator)

    def worth(route: Route, earns_destination: bool) -> int:
        stop = next((stop for stop in route.stops if stop.hex is hex), None)
        if stop is None or (fleet.is_express(route.model) and stop not in stations.cities_of(game, operator)):
            return 0
        return amount * route.model.multiplier * (2 if earns_destination and stop is destination else 1)

    def shares(run: Sequence[Route]) -> list[int]:
        doubled = revenue.to_the_best([revenue.destination_worth(game, route) for route in run])
        return revenue.to_the_best([worth(route, bool(each)) for route, each in zip(run, doubled, strict=True)])

    most = amount * max([trains.model(game, train).multiplier for train in game.trains[operator]], default=1)
    return [*others, RunBonus(most * (2 if destination and destination.hex is hex else 1), shares)]


def _small_contracts(game: State, operator: Operator) -> int:
    return revenue.contracts(game, operator, "PRIVATE_SMALL_MAIL_CONTRACTS")


def _add_small_contracts(game: State, operator: Operator, run: Sequence[Route], large: Sequence[int]) -> Sequence[int]:
    """Each contract needs a train of its own."""
    amounts = [_SMALL_MAIL.get(phase_number(game), 0)] * _small_contracts(game, operator)
    return sorted([*large, *amounts], reverse=True)[: len(run)]
