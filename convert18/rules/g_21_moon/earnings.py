"""What trains earn: minerals whose worth follows the tile's colour, bonuses for crossing the map, and who gets it."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.kit import (
    BANK,
    Bonus,
    Corporation,
    Entity,
    GameTable,
    Operator,
    Player,
    Route,
    Rulebook,
    RunRoutes,
    State,
    Stop,
    Train,
    TrainModel,
    certificates,
    chance,
    ending,
    opening,
    ownership,
    payouts,
    routes,
)
from convert18.mechanics import dividends
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_21_moon import bases
from convert18.rules.g_21_moon.bases import BASE
from convert18.title.tile import Icon

# The corners of the map whose tokens each corporation has won.
CORNERS = GameTable[Entity, tuple[str, ...]](())

_DEPOSITS = "XXXHHHHRRRRAAAAMM"  # Dealt to the shuffled mineral hexes.
_EAST, _WEST = ("NE", "SE"), ("NW", "SW")


def add_to(book: Rulebook) -> None:
    book.after(opening.set_up, _deal_minerals)
    book.adjust(routes.stop_revenue, _add_minerals)
    book.adjust(routes.route_bonuses, _add_crossings)
    book.adjust(routes.running_model, _as_based)
    book.replace(routes.required_stops, _base_of_a_lone_train)
    book.replace(routes.route_objection, _length_objection)
    book.replace(routes.run_objection, _base_objection)

    book.replace(payouts.dividend_kinds, lambda game, operator: ("split",))
    book.replace(payouts.withheld, _earned_at_home)
    book.after(payouts.settle, _leave_trains_fresh)
    dividends.price_follows_dividend(book, _price_steps)

    book.after_taking(RunRoutes, _win_corners)
    book.adjust(ending.worth, lambda game, player, worth: worth + game.finished * _corner_bonus(game, player))
    book.adjust(ending.scores, _with_corners_to_come)
    show_figures(book, _show_corners)
    show_figures(book, _show_minerals)


def _deal_minerals(game: State) -> None:
    constants, hexes = game.rules.constants, game.rules.hexes
    icons = dict(zip(chance.shuffled(game, constants["MINERAL_HEXES"]), _DEPOSITS, strict=True))
    icons |= {game.charter[corporation].homes[0]: bases.LOCAL for corporation in game.corporations}
    for hex, name in icons.items():
        game.icons[hexes[hex]] = (Icon(constants["ICON_PREFIX"] + name, name, sticky=True),)


def _show_minerals(game: State) -> Figures:
    tables = game.rules.constants["ICON_REVENUES"]
    worth = ", ".join(f"{name} {'/'.join(map(str, table.values()))}" for name, table in tables.items())
    yield BANK, "Worth by tile colour", worth


def _add_minerals(game: State, stop: Stop, model: TrainModel, revenue: int) -> int:
    constants = game.rules.constants
    tables = [constants["ICON_REVENUES"][icon.name] for icon in game.icons.get(stop.hex, ())]
    tables += [constants["ASSIGNMENT_REVENUES"][marker] for marker in game.markers.get(stop.hex, ())]
    return revenue + sum([int(table.get(stop.laid.tile.color, 0)) for table in tables])


def _hexes(game: State, corners: Sequence[str]) -> tuple[str, ...]:
    return tuple([hex for corner in corners for hex in game.rules.constants[f"{corner}_HEXES"]])


def _add_crossings(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
    constants, east = game.rules.constants, _hexes(game, _EAST)
    return [
        *others,
        Bonus(constants["EW_BONUS"], east, _hexes(game, _WEST)),
        Bonus(constants["T_BONUS"], east, constants["T_HEX"]),
    ]


def _has_terminal(game: State) -> bool:
    return not game.laid[game.rules.hexes[game.rules.constants["T_HEX"]]].preprinted


def _as_based(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    """The name tells the solver that like trains of the two bases differ. The terminal may be an extra stop."""
    assert isinstance(model.distance, int)
    return replace(model, name=f"{model.name} {BASE[game, train]}", distance=model.distance + _has_terminal(game))


def _length_objection(game: State, route: Route) -> str | None:
    if not _has_terminal(game) or len(route.stops) != route.model.distance:
        return None
    visited = {stop.hex.id for stop in route.stops}
    if game.rules.constants["T_HEX"] in visited and not visited.isdisjoint(_hexes(game, _EAST)):
        return None
    return "only a route from the terminal to the east may have an extra stop"


def _base_of_a_lone_train(game: State, model: TrainModel) -> list[str]:
    """This follows from `_base_objection`, but spares the solver the routes that it would refuse."""
    operator, base = game.operator, model.name.split()[-1]
    is_alone = operator and len(bases.trains_at(game, operator, base)) == 1
    return [bases.hex_of(game, operator, base).id] if operator and is_alone else []


def _base_objection(game: State, run: Sequence[Route]) -> str | None:
    for base in bases.BOTH if run else ():
        hex = bases.hex_of(game, run[0].operator, base)
        fleet = [route for route in run if BASE[game, route.train] == base]
        anchored = {stop for route in fleet if any([stop.hex is hex for stop in route.stops]) for stop in route.stops}
        if any(anchored.isdisjoint(route.stops) for route in fleet):
            return f"a train of {bases.NAMES[base]} must call there, or meet one of its trains that does"
    return None


def _earned_at_home(game: State, operator: Operator, kind: str, revenue: int) -> int:
    if ownership.in_receivership(game, operator):
        return revenue
    return sum([route.revenue for route in routes.TAKINGS[game].routes if BASE[game, route.train] == bases.LOCAL])


def _leave_trains_fresh(game: State, operator: Operator, kind: str) -> None:
    """On the site a train that has run may run again for its next owner in the same round."""
    game.has_run = frozenset()


def _price_steps(paid_out: int, price: int) -> int:
    return 2 if paid_out >= 2 * price else 1 if paid_out >= price // 2 else 0 if paid_out else -1


def _win_corners(game: State, action: RunRoutes) -> None:
    corporation = action.entity
    for route in routes.TAKINGS[game].routes:
        visited = {stop.hex.id for stop in route.stops}
        ends = [corner for corner in (*_EAST, *_WEST) if not visited.isdisjoint(_hexes(game, [corner]))]
        if len(ends) == 2 and ends[0] in _EAST and ends[1] in _WEST:
            for corner in ends:
                taken = sum(corner in won for _, won in CORNERS.items(game))
                if corner not in CORNERS[game, corporation] and taken < game.rules.constants["END_BONUS_COUNT"]:
                    CORNERS[game, corporation] += (corner,)
                    game.note("{} wins a {} bonus token", corporation, corner)


def _corner_bonus(game: State, player: Player) -> int:
    each: int = game.rules.constants["END_BONUS_VALUE"]
    return sum(
        each * len(won) * certificates.shares_held(game, player, corporation)
        for corporation, won in CORNERS.items(game)
        if isinstance(corporation, Corporation)
    )


def _with_corners_to_come(game: State, scores: dict[Player, int]) -> dict[Player, int]:
    if game.finished:
        return scores
    totals = {player: score + _corner_bonus(game, player) for player, score in scores.items()}
    return dict(sorted(totals.items(), key=lambda entry: -entry[1]))


def _show_corners(game: State) -> Figures:
    return ((corporation, "Bonus tokens", ", ".join(won)) for corporation, won in CORNERS.items(game))
