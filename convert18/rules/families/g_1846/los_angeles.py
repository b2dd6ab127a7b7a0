"""What both editions of 18 Los Angeles have: priority to the poorest, and freight trains that share track."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    AssignStep,
    Company,
    CompanyTokenStep,
    Entity,
    Minor,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Stop,
    TileLay,
    Train,
    TrainModel,
    construction,
    routes,
    schedule,
    stations,
    tokens,
)
from convert18.mechanics import bonuses, draft, priority, stubs
from convert18.rules.families.g_1846 import family_rules, independents, revenue

_ONE_LAY = (TileLay(lay=True, upgrade=True),)


def los_angeles_rules(book: Rulebook) -> None:
    family_rules(book)
    priority.cheapest_operates_first(book)
    bonuses.one_stop_a_hex(book)
    revenue.all_bonuses(book)

    book.use_steps(DraftDistribution=draft.SnakeDraftStep, Assign=AssignStep, SpecialToken=CompanyTokenStep)
    book.round("initial").on_end(_close_undrafted)
    book.replace(schedule.reorder_players, _keep_seats)
    book.before(schedule.begin_round, _poorest_first)
    book.adjust(construction.tile_lays, _one_for_a_minor)
    stubs.stubs_must_be_joined(book)
    book.adjust(tokens.ability_cities, _squeeze_only_where_full)
    book.after_taking(PlaceToken, _release_reservation)
    book.replace(routes.track_pool, _is_freight)


def _keep_seats(game: State) -> None:
    """Priority is settled as a stock round begins, and not as one ends."""


def _close_undrafted(game: State) -> None:
    independents.close_undrafted(game)
    draft.close_undrafted(game)
    revenue.clear_spent_icons(game)


def _poorest_first(game: State, name: str, number: int) -> None:
    if name == "stock":
        game.players = tuple(schedule.player_order(game, "least_cash"))
        game.note("The order of play is {}", game.players)


def _one_for_a_minor(game: State, entity: Entity, lays: Sequence[TileLay]) -> Sequence[TileLay]:
    return _ONE_LAY if isinstance(entity, Minor) else lays


def _is_freight(game: State, train: Train, model: TrainModel) -> bool:
    return "/" in model.name


def _squeeze_only_where_full(
    game: State, operator: Operator, ability: Ability, cities: Sequence[Stop]
) -> Sequence[Stop]:
    """Dewey, Cheatham, and Howe squeezes a station in only where there is no room for one."""
    return [city for city in cities if stations.token_objection(game, city, operator)] if ability.cheater else cities


def _release_reservation(game: State, action: PlaceToken) -> None:
    """A company's placement frees its owner's slot, even with a token that is not the owner's."""
    if isinstance(action.entity, Company) and (owner := game.owner[action.entity]):
        stations.release_reservation(game, action.city, owner)
