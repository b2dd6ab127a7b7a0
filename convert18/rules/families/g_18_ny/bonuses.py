"""Bonuses that pay in every turn once claimed: for the first train to stop at a place, and the first track to coal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    FoundRun,
    GameTable,
    Hex,
    Leg,
    Offers,
    Operator,
    Pass,
    Route,
    RouteStep,
    Rulebook,
    RunBonus,
    RunRoutes,
    Searcher,
    State,
    Step,
    Stop,
    Train,
    TurnVar,
    as_operator,
    depot,
    markers,
    money,
    opening,
    override,
    reach,
    routes,
    running,
    searching,
    stations,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.track import ClaimHexToken

_BONUS = 10
_CONNECTION, _COAL = "connection_bonus", "coal"  # The markers on the places that are yet to be claimed.

_FOR_CONNECTIONS = GameTable[Operator, int](0)
_FOR_COAL = GameTable[Operator, int](0)
_IN_ROUTES = TurnVar(0)  # The new connection bonuses, which count in the revenues of this turn's routes.


def bonus_rules(book: Rulebook) -> None:
    book.after(opening.set_up, _mark_places)
    book.adjust(routes.stop_bonus, _add_unclaimed)
    book.adjust(routes.run_bonuses, _claim_each_once)
    book.adjust(searching.best_run, _with_standing_income)
    book.before(depot.remove, _lose_with_last_train)
    show_figures(book, _show_bonuses)


def _places(game: State, constant: str) -> list[list[Hex]]:
    entries = ([entry] if isinstance(entry, str) else entry for entry in game.rules.constants[constant])
    return [[game.rules.hexes[name] for name in entry] for entry in entries]


def _mark_places(game: State) -> None:
    for first, *_ in _places(game, "CONNECTION_BONUS_HEXES"):
        markers.mark(game, first, _CONNECTION)
    for *_, last in _places(game, "COAL_LOCATIONS"):
        markers.mark(game, last, _COAL)


def _show_bonuses(game: State) -> Figures:
    for heading, table in (("Connections", _FOR_CONNECTIONS), ("Coal", _FOR_COAL)):
        for operator, amount in table.items(game):
            if operator not in game.closed:
                yield operator, heading, money.as_text(game, amount)


def _standing_income(game: State, operator: Operator) -> int:
    return _FOR_CONNECTIONS[game, operator] + _FOR_COAL[game, operator]


def count_standing_income(game: State, operator: Operator) -> None:
    """It is paid even with no run. Game files leave it out, so it counts as a negative forfeit."""
    routes.TAKINGS[game] = routes.TAKINGS[game]._replace(forfeit=_IN_ROUTES[game] - _standing_income(game, operator))


def _with_standing_income(game: State, operator: Operator, searcher: Searcher, found: FoundRun) -> FoundRun:
    return found._replace(forfeit=found.forfeit - _standing_income(game, operator))


# Connections


def _unclaimed(game: State, stop: Stop) -> Hex | None:
    """Where the marker for a stop's place lies, if it still does. A hex that two places share has a stop for each."""
    hex = stop.hex
    if stop.laid.tile.color == "red":
        places = game.rules.constants["CONNECTION_BONUS_HEXES"]
        areas = [area for area in places if not isinstance(area, str) and hex.id in area]
        if not areas:
            return None
        hex = game.rules.hexes[areas[stop.laid.stops.index(stop) if len(areas) > 1 else 0][0]]
    return hex if markers.is_marked(game, hex, _CONNECTION) else None


def _add_unclaimed(game: State, operator: Operator, train: Train, stop: Stop, usual: int) -> int:
    return usual + _BONUS if _unclaimed(game, stop) else usual


def _claims(game: State, run: Sequence[Route]) -> Iterator[tuple[list[Hex], int]]:
    """For each route, what it claims that no earlier one has, and what it loses by the others' claims.

    A train that chooses its stops can make up for a lost bonus with another stop that is worth as much.
    """
    taken: set[Hex] = set()
    for route in run:
        paid = route.paid
        places = {stop: place for stop in route.stops if (place := _unclaimed(game, stop))}
        if not taken.isdisjoint(places.values()) and len(paid) < len(route.stops):
            trial = game.copy()
            for place in taken:
                markers.unmark(trial, place, _CONNECTION)
            paid = routes.paid_stops(trial, route)
        claimed = [places[stop] for stop in paid if stop in places and places[stop] not in taken]
        taken.update(claimed)
        yield claimed, _BONUS * (sum(stop in places for stop in route.paid) - len(claimed))


def _claim_each_once(game: State, operator: Operator, others: Sequence[RunBonus]) -> Sequence[RunBonus]:
    if len(game.trains[operator]) < 2 or not any(_unclaimed(game, stop) for stop in reach.of(game, operator).stops):
        return others
    return [*others, RunBonus(0, lambda run: [-lost for _, lost in _claims(game, run)])]


class ClaimingRouteStep(RouteStep):
    """A route's recorded revenue may leave out the bonuses that it claims, as the site's files do."""

    @override
    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        names = (name for claim in action.routes for hexes in (claim.hexes, *claim.connections) for name in hexes)
        hexes = filter(None, map(game.rules.hexes.get, names))
        may_claim = any(_unclaimed(game, stop) for hex in hexes for stop in game.laid[hex].stops)
        unpriced = replace(action, routes=[claim._replace(revenue=None) for claim in action.routes])
        super().on_run_routes(game, unpriced if may_claim else action)
        run = routes.TAKINGS[game].routes
        claimed = [places for places, _ in _claims(game, run)]
        for claim, route, places in zip(action.routes, run, claimed, strict=True):
            if claim.revenue not in (None, route.revenue, route.revenue - _BONUS * len(places)) and not game.trusting:
                raise IllegalAction(
                    f"train {claim.train} is recorded as earning {claim.revenue}, but its route earns {route.revenue}"
                )
        _claim_connections(game, as_operator(action.entity), [place for places in claimed for place in places])


def _claim_connections(game: State, operator: Operator, places: Sequence[Hex]) -> None:
    for place in dict.fromkeys(places):
        markers.unmark(game, place, _CONNECTION)
        _FOR_CONNECTIONS[game, operator] += _BONUS
        game.note("{} claims the connection bonus of {}", operator, place)
    _IN_ROUTES[game] = _BONUS * len(places)
    count_standing_income(game, operator)
    running.LATEST_TAKINGS[game] = routes.TAKINGS[game]


def _lose_with_last_train(game: State, train: Train) -> None:
    """Unless it goes in its owner's own turn."""
    owner = game.train_owner.get(train)
    if isinstance(owner, Operator) and owner is not game.operator and game.trains[owner] == (train,):
        if _FOR_CONNECTIONS[game, owner]:
            game.note("{} loses its connection bonuses with its last train", owner)
            _FOR_CONNECTIONS[game, owner] = 0


# Coal


def hand_over_coal(game: State, giver: Operator, taker: Operator) -> None:
    _FOR_COAL[game, taker] += _FOR_COAL[game, giver]
    _FOR_COAL[game, giver] = 0


def _open_coalfields(game: State, operator: Operator) -> list[list[Hex]]:
    """While the private company is open, only its owner can claim them."""
    company = game.rules.companies["PCF"]
    if company not in game.closed and game.owner[company] is not operator:
        return []
    fields = (field for field in _places(game, "COAL_LOCATIONS") if markers.is_marked(game, field[-1], _COAL))
    return [field for field in fields if any(hex in reach.of(game, operator).hexes for hex in field)]


def _hexes_depth_first(game: State, operator: Operator) -> list[Hex]:
    """The site takes a claim only for the hex of a field that such a walk comes to first."""
    own, order, reached = stations.cities_of(game, operator), list(game.rules.hexes.values()), reach.of(game, operator)
    waiting = [leg for city in sorted(own, key=lambda city: order.index(city.hex)) for leg in city.legs][::-1]
    walked: dict[Leg, None] = {}
    while waiting:
        leg = waiting.pop()
        if leg not in walked and leg in reached.legs:
            walked[leg] = None
            waiting += [] if leg.node in own else reach.legs_after(game, leg, operator)[::-1]
    return [*(leg.hex for leg in walked), *reached.hexes]


class ClaimCoalStep(Step):
    """The site takes these actions unasked, and game files record them."""

    task = "claim coal"
    is_automatic = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (ClaimHexToken, Pass) if entity is self.actor(game) else ()

    def list_claim_hex_token(self, game: State, operator: Operator) -> list[ClaimHexToken]:
        fields = _open_coalfields(game, operator)
        walk = _hexes_depth_first(game, operator) if fields else []
        return [ClaimHexToken(operator, next(hex for hex in walk if hex in field), _COAL) for field in fields]

    def list_pass(self, game: State, operator: Operator) -> list[Pass]:
        return [] if _open_coalfields(game, operator) else [Pass(operator)]

    def on_claim_hex_token(self, game: State, action: ClaimHexToken) -> None:
        operator = as_operator(action.entity)
        field = next((field for field in _open_coalfields(game, operator) if action.hex in field), None)
        if field is None:
            raise IllegalAction(f"{operator} can claim no coal on {action.hex.id}")
        markers.unmark(game, field[-1], _COAL)
        _FOR_COAL[game, operator] += _BONUS
        game.note("{} claims the coal of {}", operator, action.hex)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        operator = as_operator(action.entity)
        if income := _standing_income(game, operator):
            game.note("{} earns {:$} from connections and coal", operator, income)
        count_standing_income(game, operator)
        self.finish(game)
