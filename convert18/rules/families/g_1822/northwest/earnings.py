"""What trains earn: timber from forests, a paper mill and a ski house, less the toll for portages."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Ability,
    AssignStep,
    Bonus,
    Hex,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    State,
    Train,
    company_steps,
    markers,
    money,
    payouts,
    routes,
    stations,
    trains,
)
from convert18.rules.families.g_1822 import fleet, revenue
from convert18.rules.families.g_1822.cards import owner_of, phase_number
from convert18.rules.families.g_1822.northwest import special_tiles
from convert18.rules.families.g_1822.northwest.special_tiles import FOREST, PORTAGE, SKI_HAUS

LUMBER_BARON = "P14"
_PAPER_MILL = "P15"
_TIMBER, _SKIING, _TOLL = 10, 30, 10
_EARLY_MILL, _LATE_MILL, _LATE_MILL_FROM_PHASE = 10, 30, 5


def revenue_rules(book: Rulebook) -> None:
    book.use_steps(Assign=AssignStep)
    book.adjust(company_steps.assignable_hexes, _sites)
    book.adjust(routes.route_bonuses, _add_what_lies_along_the_track)
    book.adjust(routes.run_bonuses, _add_lumber_baron)
    book.adjust(routes.run_bonuses, _add_paper_mill)
    book.before(payouts.settle, _pay_tolls)


def _marked(game: State, marker: str) -> list[Hex]:
    return [place for place, names in game.markers.items() if marker in names and isinstance(place, Hex)]


def _sites(game: State, ability: Ability, usual: Sequence[Hex]) -> Sequence[Hex]:
    """The mill's city must have track to a forest next door."""

    def has_timber(hex: Hex) -> bool:
        ways = ((game.neighbors[hex][edge], (edge + 3) % 6) for edge in game.laid[hex].tile.exits)
        return any(
            way and markers.is_marked(game, way, FOREST) and back in game.laid[way].tile.exits for way, back in ways
        )

    if ability.holder.id == _PAPER_MILL:
        return [hex for hex in usual if has_timber(hex)]
    return [hex for hex in usual if not special_tiles.is_mine(game.laid[hex])]


def _tolled(game: State, operator: Operator) -> list[Hex]:
    """The portages for which an operator must pay."""
    if owner_of(game, PORTAGE) is operator:
        return []
    return [hex for hex, laid in game.laid.items() if special_tiles.is_portage(laid.tile)]


def _add_what_lies_along_the_track(
    game: State, operator: Operator, train: Train, others: Sequence[Bonus]
) -> list[Bonus]:
    """An E train pays tolls, but earns nothing on its way."""
    amounts = [(-_TOLL, hex) for hex in _tolled(game, operator)]
    if not fleet.is_express(trains.model(game, train)):
        amounts += [(_TIMBER, hex) for hex in _marked(game, FOREST)]
        amounts += [(_SKIING, hex) for hex in _marked(game, SKI_HAUS)]
    return [*others, *(Bonus(amount, hex, over="track") for amount, hex in amounts)]


def _pay_tolls(game: State, operator: Operator, kind: str) -> None:
    owner, run = owner_of(game, PORTAGE), routes.TAKINGS[game].routes
    if run and isinstance(owner, Operator):
        portages = set(_tolled(game, operator))
        if tolls := _TOLL * sum([len(portages.intersection(route.hexes)) for route in run]):
            money.pay(game, BANK, tolls, owner)
            game.note("{} receives {:$} for the use of its portages", owner, tolls)


def _add_lumber_baron(game: State, operator: Operator, others: Sequence[RunBonus]) -> Sequence[RunBonus]:
    """The route with most timber earns it twice."""
    if owner_of(game, LUMBER_BARON) is not operator:
        return others
    forests = set(_marked(game, FOREST))

    def timber(route: Route) -> int:
        return 0 if fleet.is_express(route.model) else _TIMBER * len(forests.intersection(route.hexes))

    return [*others, RunBonus(_TIMBER * len(forests), lambda run: revenue.to_the_best([timber(each) for each in run]))]


def _add_paper_mill(game: State, operator: Operator, others: Sequence[RunBonus]) -> Sequence[RunBonus]:
    """One route of any operator earns it. An E train doubles it, but only at its own station."""
    mills = _marked(game, _PAPER_MILL)
    if not mills:
        return others
    amount = _LATE_MILL if phase_number(game) >= _LATE_MILL_FROM_PHASE else _EARLY_MILL
    has_station = game.laid[mills[0]].cities[0] in stations.cities_of(game, operator)

    def for_train(is_express: bool) -> int:
        return 2 * amount * has_station if is_express else amount

    def worth(route: Route) -> int:
        return for_train(fleet.is_express(route.model)) if any(stop.hex is mills[0] for stop in route.stops) else 0

    most = max([for_train(fleet.is_express(trains.model(game, train))) for train in game.trains[operator]], default=0)
    return [*others, RunBonus(most, lambda run: revenue.to_the_best([worth(route) for route in run]))]
