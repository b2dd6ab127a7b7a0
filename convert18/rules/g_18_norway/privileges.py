"""What each corporation alone may do. One that closes and is started again has lost its privilege."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.kit import (
    Entity,
    LaidTile,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Tile,
    Train,
    TrainModel,
    abilities,
    laying,
    opening,
    reach,
    routes,
    stations,
    trains,
)
from convert18.mechanics import attached_trains, extra_lays, unrecorded_income
from convert18.mechanics.attached_trains import AttachingRouteStep, Attachment
from convert18.mechanics.places import hex_named
from convert18.mechanics.unrecorded_income import Income

OWN_TERMS, FREE_TUNNELS, FREE_SHIP, NO_TRAIN_NEEDED = "own_terms", "free_tunnels", "free_ship", "no_train_needed"
_SWITCHER, _SECOND_YELLOW, _MAIL = "switcher", "second_yellow", "mail_contract"
_PRIVILEGES = {
    "H": OWN_TERMS,
    "R": FREE_TUNNELS,
    "V": FREE_SHIP,
    "B": NO_TRAIN_NEEDED,
    "Ø": _SWITCHER,
    "S": _SECOND_YELLOW,
    "J": _MAIL,
}
_MAIL_RATE = 10  # For each colour of tile that is available, up to brown.


def add_to(book: Rulebook) -> None:
    book.after(opening.set_up, _grant)
    extra_lays.extra_yellow(book, lambda game, entity: abilities.has(game, entity, _SECOND_YELLOW))
    book.after(laying.count_lay, _end_second_yellow_at_oslo)
    unrecorded_income.add_to_each_run(book, "its mail contract", _mail)

    book.use_steps(Route=AttachingRouteStep)
    attached_trains.offer(book, Attachment(_SWITCHER, _switcher_hosts, _one_stop_longer))
    book.replace(routes.cities_passable, lambda game, operator, train: int(has_switcher(game, train)))
    book.adjust(routes.paid_stops, _skip_a_stop)


def give_up(game: State, operator: Entity, privilege: str) -> None:
    for ability in game.abilities[operator]:
        if ability.kind == privilege:
            abilities.remove(game, ability)


def has_switcher(game: State, train: Train) -> bool:
    return attached_trains.is_attached(game, _SWITCHER, train)


def full_cities_passed(game: State, route: Route) -> list[Stop]:
    return [stop for stop in route.stops[1:-1] if stop.is_city and stations.blocks(game, stop, route.operator)]


def _grant(game: State) -> None:
    for name, privilege in _PRIVILEGES.items():
        abilities.grant(game, abilities.new(game.rules.corporations[name], privilege))


def _end_second_yellow_at_oslo(game: State, builder: Entity, old: LaidTile, tile: Tile, is_upgrade: bool) -> None:
    if isinstance(builder, Operator) and abilities.has(game, builder, _SECOND_YELLOW):
        from_oslo = reach.traced(game, builder, starts=game.laid[hex_named(game, "Oslo")].cities, avoid=())
        if game.placed.get(game.tokens[builder][0]) in from_oslo.stops:
            game.note("{} has reached Oslo, and lays one tile a turn from now on", builder)
            give_up(game, builder, _SECOND_YELLOW)


def _mail(game: State, operator: Operator, revenue: int) -> Income:
    carries_mail = revenue > 0 and abilities.has(game, operator, _MAIL)
    return Income(_MAIL_RATE * sum(color != "gray" for color in game.phase.tiles) if carries_mail else 0)


def _switcher_hosts(game: State, operator: Operator) -> Sequence[Train]:
    return trains.runnable(game, operator) if abilities.has(game, operator, _SWITCHER) else ()


def _one_stop_longer(model: TrainModel) -> TrainModel:
    assert isinstance(model.distance, int)
    return replace(model, distance=model.distance + 1)


def _skip_a_stop(game: State, route: Route, stops: Sequence[Stop]) -> Sequence[Stop]:
    """With the switcher, a full city goes unpaid or else, on a route of full length, another stop.

    The site takes the richest for that, though never the route's only station.
    """
    if not has_switcher(game, route.train) or len(stops) <= 2:
        return stops
    skipped = next(iter(full_cities_passed(game, route)), None)
    if skipped is None and len(stops) == route.model.distance:
        own = [stop for stop in stops if stop in stations.cities_of(game, route.operator)]
        spare = [stop for stop in stops if [stop] != own]
        skipped = max(spare, key=lambda stop: routes.stop_revenue(game, stop, route.model))
    return [stop for stop in stops if stop is not skipped]
