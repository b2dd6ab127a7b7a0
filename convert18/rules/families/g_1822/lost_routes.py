"""Taking a town away can leave an operator with no route. The site goes on counting on any route that it has seen."""

from convert18.kit import (
    LaidTile,
    Operator,
    Rulebook,
    State,
    Work,
    construction,
    payouts,
    presumed_routes,
    reach,
    rule,
    trains,
)
from convert18.rules.families.g_1822.fleet import is_local


def lost_route_rules(book: Rulebook) -> None:
    book.before(payouts.settle, _seen_at_its_run)
    book.after(construction.after_lay, _seen_only_while_building)


def remember(game: State, operator: Operator) -> None:
    """The site looks at an operator's track, both in play and when it loads the game."""
    is_new = operator not in presumed_routes.PRESUMED_ROUTE[game] or presumed_routes.was_glimpsed(game, operator)
    if is_new and reach.needs_train(game, operator):
        presumed_routes.see(game, operator)


def _seen_at_its_run(game: State, operator: Operator, kind: str) -> None:
    """A local train needs no route, so its owner's is not looked for."""
    owned = game.trains[operator]
    if owned and not any([is_local(game, trains.model(game, train)) for train in owned]):
        remember(game, operator)


@rule
def is_checked(game: State, old: LaidTile) -> bool:
    """Whether the site checks a tile that takes a town away. Usually the first on a city with a twin town is exempt."""
    return not old.preprinted


def _seen_only_while_building(game: State, work: Work) -> None:
    """It looks after a tile, and before one that it checks."""
    builder, old = game.operator, work.old
    if builder and builder not in presumed_routes.PRESUMED_ROUTE[game]:
        has_removed_a_town = is_checked(game, old) and len(work.tile.towns) < len(old.tile.towns)
        if has_removed_a_town or reach.needs_train(game, builder):
            presumed_routes.glimpse(game, builder)
