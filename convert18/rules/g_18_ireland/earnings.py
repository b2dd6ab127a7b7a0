"""Trains count hexes on broad track. Each stop also earns for the narrow gauge that feeds it."""

from collections.abc import Sequence
from math import ceil

from convert18.kit import (
    BANK,
    Bonus,
    Corporation,
    Direction,
    Leg,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    State,
    Stop,
    Train,
    TrainModel,
    markers,
    money,
    payouts,
    reach,
    routes,
)
from convert18.mechanics import dividends, gauges, hex_trains

_PORT_BONUSES = {"CDSPC": 10, "TASPS": 20}  # By the company whose marker is on the hex and on the charter.


def revenue_rules(book: Rulebook) -> None:
    hex_trains.count_hexes(book)
    gauges.trains_keep_to_their_gauge(book)
    book.replace(routes.stop_bonus, lambda game, operator, train, stop: _feeder_revenue(game, stop, train.front))
    book.adjust(routes.route_bonuses, _port_bonuses)
    book.adjust(routes.run_bonuses, _shannon_bonus)


def dividend_rules(book: Rulebook) -> None:
    book.keep_standard("Dividend")
    book.replace(payouts.price_moves, _price_moves)
    book.replace(payouts.pay_shareholders, _pay_all_but_bankrupts)


def _is_narrow(leg: Leg) -> bool:
    return leg.path.track == "narrow"


def _feeder_revenue(game: State, start: Stop, model: TrainModel) -> int:
    """Of the stops along narrow track from here that have no other. The first way to any other stop ends there."""
    seen, revenue = {start}, 0
    trails = [(leg, leg.mask) for leg in reversed(start.legs) if _is_narrow(leg)]
    while trails:
        leg, used = trails.pop()
        if isinstance(stop := leg.node, Stop):
            is_new = stop not in seen
            seen.add(stop)
            if stop is start or used & stop.bit or (is_new and not all(map(_is_narrow, stop.legs))):
                continue
            revenue += routes.stop_revenue(game, stop, model) if is_new else 0
            used |= stop.bit
        onward = reversed(reach.legs_after(game, leg, None))
        trails += [(each, used | each.mask) for each in onward if _is_narrow(each) and not each.mask & used]
    return revenue


def _port_bonuses(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
    held = ((marker, amount) for marker, amount in _PORT_BONUSES.items() if markers.is_marked(game, operator, marker))
    return [
        *others,
        *(Bonus(amount, hex) for marker, amount in held for hex in game.laid if markers.is_marked(game, hex, marker)),
    ]


def _shannon_bonus(game: State, operator: Operator, others: Sequence[RunBonus]) -> Sequence[RunBonus]:
    """One train that stops at either end of the river also earns for the other end."""
    constants = game.rules.constants
    if game.owner[game.rules.companies[constants["SHANNON_COMPANY"]]] is not operator or not game.trains[operator]:
        return others
    model = game.trains[operator][0].front
    ends = [game.laid[game.rules.hexes[name]].cities[0] for name in constants["SHANNON_HEXES"]]
    values = (routes.stop_revenue(game, end, model) + _feeder_revenue(game, end, model) for end in reversed(ends))
    worth = dict(zip(ends, values, strict=True))

    def shares(run: Sequence[Route]) -> list[int]:
        ranks = [(max(worth.get(stop, 0) for stop in route.stops), place) for place, route in enumerate(run)]
        return [rank[0] if rank == max(ranks) else 0 for rank in ranks]

    return [*others, RunBonus(max(worth.values()), shares)]


def _price_moves(game: State, operator: Operator, paid_out: int) -> Sequence[tuple[Direction, int]]:
    """Only a minor can rise twice."""
    most = 2 if dividends.is_minor(game, operator) else 1
    steps = dividends.multiples_of_price(most)(paid_out, game.price[operator].price)
    return [("right" if steps > 0 else "left", abs(steps))]


def _pay_all_but_bankrupts(game: State, operator: Operator, amount: int) -> None:
    assert isinstance(operator, Corporation)
    charter = game.charter[operator]
    for holder in (*game.players, operator):
        if holder not in game.bankrupt and (stake := game.percent[operator].get(holder)):
            money.pay(game, BANK, ceil(stake / charter.share_percent * (amount / charter.total_shares)), holder)
