"""A train's rules boiled down to numbers: how far it may go, and the most that a route could earn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from convert18.engine import routes
from convert18.engine.board.graph import Stop
from convert18.engine.entities import Operator
from convert18.engine.hooks import is_standard
from convert18.engine.routes import Bonus
from convert18.engine.state import State
from convert18.engine.trains import Allowance, Train, TrainModel
from convert18.solver.network import Network


class Limit(NamedTuple):
    """Over a route's stops and links, these lengths may add up to no more than `most`."""

    most: int
    stops: tuple[int, ...]
    links: tuple[int, ...]


class Combination(NamedTuple):
    """An amount for a route that has a stop or link of each of these sets."""

    amount: int
    places: tuple[int, ...]
    limit: Callable[[Sequence[Stop]], int] | None = None  # If given, it takes the place of both for a whole route.


class Fare(NamedTuple):
    """A stop that competes for a paying place, with the others of its `group`."""

    bit: int
    value: int
    group: int


class Places(NamedTuple):
    """How a train that is not paid for every stop fills its paying places."""

    total: int
    by_group: tuple[int, ...]
    certain: tuple[Fare, ...]  # These always pay.
    stations: tuple[Fare, ...]  # Then one of these must. They and the rest are in order of value.
    rest: tuple[Fare, ...]

    def best(self, route: int) -> int:
        value, left, room = 0, self.total, list(self.by_group)
        for bit, amount, _ in self.certain:
            if route & bit:
                value, left = value + amount, left - 1
        if left <= 0:
            return value
        for bit, amount, group in self.stations:
            if route & bit:
                value, left, route = value + amount, left - 1, route ^ bit
                room[group] -= 1
                break
        for bit, amount, group in self.rest if left else ():
            if route & bit and room[group] > 0:
                value += amount
                room[group] -= 1
                if not (left := left - 1):
                    break
        return value


class TrainProfile(NamedTuple):
    """A route earns at most the values of its stops and links, its combinations and its paying places together."""

    is_local: bool
    limits: tuple[Limit, ...]
    stop_values: tuple[int, ...]
    link_values: tuple[int, ...]
    combinations: tuple[Combination, ...]
    places: Places | None
    passes: int  # How many full cities it may run through.
    lost_in_passing: tuple[int, ...]  # For each stop. Empty if it may pass none.
    required: int | None  # The stops of which a route must have one.


def profile_of(game: State, operator: Operator, train: Train, model: TrainModel, network: Network) -> TrainProfile:
    stops, distance = network.stops, model.distance
    values = [routes.stop_value(game, operator, train, model, stop) for stop in stops]
    lengths = [routes.stop_length(game, stop, model) for stop in stops]
    places, paid_as_usual = None, is_standard(game, routes.paid_stops)
    passes = routes.cities_passable(game, operator, train)
    if passes or not (paid_as_usual and isinstance(distance, int)):
        values = [max(value, 0) for value in values]  # A stop that costs money may go unpaid.
    if isinstance(distance, int):
        track = [0] * len(network.links)
        if not is_standard(game, routes.link_length):
            track = [routes.link_length(game, link, model) for link in network.links]
        limits = [Limit(distance, tuple(lengths), tuple(track))]
    else:
        kinds = [routes.stop_kind(game, stop, model) for stop in stops]
        rows = [frozenset([at for at, row in enumerate(distance) if kind in row.kinds]) for kind in kinds]
        limits = _limits(distance, rows, lengths, len(network.links))
        if paid_as_usual:
            values, places = _paying(network, model, distance, rows, values, lengths, routes.tops_up(game, model))
    if not is_standard(game, routes.may_use_link):
        barred = [int(not routes.may_use_link(game, link, model)) for link in network.links]
        limits.append(Limit(0, (0,) * len(stops), tuple(barred)))
    link_values, lost = [0] * len(network.links), tuple(values) if passes else ()
    if routes.passed_cities_pay(game):
        lost = (0,) * len(lost)
    together = _add_bonuses(network, routes.route_bonuses(game, operator, train), values, link_values)
    binding = [limit for limit in limits if sum(limit.stops) + sum(limit.links) > limit.most]
    hexes = routes.required_stops(game, model)
    required = sum([bit for stop, bit in network.stop_bits.items() if stop.hex.id in hexes]) if hexes else None
    return TrainProfile(
        model.is_local,
        tuple(binding),
        tuple(values),
        tuple(link_values),
        tuple(together),
        places,
        passes,
        lost,
        required,
    )


def _limits(
    distance: Sequence[Allowance], rows: Sequence[frozenset[int]], lengths: Sequence[int], link_count: int
) -> list[Limit]:
    """The stops that can only come under some allowances must fit into those."""
    choices = list(dict.fromkeys(rows))
    unions = {
        frozenset[int]().union(*some): None for size in range(len(choices)) for some in combinations(choices, size + 1)
    }
    return [
        Limit(
            sum([distance[at].visit for at in union]),
            tuple([length if own <= union else 0 for own, length in zip(rows, lengths, strict=True)]),
            (0,) * link_count,
        )
        for union in unions
    ]


def _paying(
    network: Network,
    model: TrainModel,
    distance: Sequence[Allowance],
    rows: Sequence[frozenset[int]],
    values: Sequence[int],
    lengths: Sequence[int],
    tops_up: bool,
) -> tuple[list[int], Places | None]:
    """The values that simply add up, or else the places for which the stops compete."""
    total = sum([row.pay for row in distance])
    paying = [frozenset([at for at in own if distance[at].pay]) for own in rows]
    all_fit = all(
        length and all(distance[at].pay >= distance[at].visit for at in own)
        for own, pays, length in zip(rows, paying, lengths, strict=True)
        if pays
    )
    if all_fit and not tops_up:
        return [value if pays else 0 for value, pays in zip(values, paying, strict=True)], None
    groups = list(dict.fromkeys(paying))
    room = [total if tops_up else sum([distance[at].pay for at in group]) for group in groups]
    fares = [
        Fare(bit, value, groups.index(pays))
        for bit, value, pays in zip(network.stop_bits.values(), values, paying, strict=True)
    ]
    certain = [fare for fare in fares if tops_up and all_fit and groups[fare.group]]
    rest = sorted([fare for fare in fares if fare not in certain], key=lambda fare: -fare.value)
    homes = [network.stop_bits[home] for home in network.homes]
    stations = [fare for fare in rest if fare.bit in homes]
    # The best station is the one to pay only if all of them compete for the same places.
    if (
        not model.requires_token
        or (tops_up and not all_fit)
        or len(stations) < len(homes)
        or len({fare.group for fare in stations}) > 1
    ):
        stations = []
    return [0] * len(values), Places(total, tuple(room), tuple(certain), tuple(stations), tuple(rest))


def _add_bonuses(
    network: Network, bonuses: Sequence[Bonus], stop_values: list[int], link_values: list[int]
) -> list[Combination]:
    """Add the bonuses that hang on one stop to its value, and return the others. Penalties do not lower a ceiling."""
    together = []
    crossed = None
    for bonus in bonuses:
        if bonus.limit and bonus.worth and not bonus.places:
            together.append(Combination(max(bonus.amount, 0), (), bonus.limit))
            continue
        if bonus.amount <= 0:
            continue
        places = [sum([bit for stop, bit in network.stop_bits.items() if stop.hex.id in at]) for at in bonus.places]
        if bonus.over == "track":
            crossed = crossed or [{leg.hex.id for leg in link.legs} for link in network.links]
            over = [[number for number, hexes in enumerate(crossed) if hexes & place] for place in bonus.places]
            if places == [0] and len(bonus.places[0]) == 1:  # Counted at each crossing, which is still a ceiling.
                for number in over[0]:
                    link_values[number] += bonus.amount
                continue
            places = [sum([1 << number for number in numbers]) for numbers in over]
        elif len(places) == 1 and places[0].bit_count() == 1:
            stop_values[places[0].bit_length() - 1 - len(network.links)] += bonus.amount
            continue
        if all(places):
            together.append(Combination(bonus.amount, tuple(places)))
    return together
