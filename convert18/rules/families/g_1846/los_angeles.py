"""What both editions of 18 Los Angeles have: priority to the poorest, and freight trains that share track."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    AssignStep,
    CompanyTokenStep,
    Entity,
    LaidTile,
    Minor,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Stop,
    Tile,
    TileLay,
    Train,
    TrainModel,
    construction,
    override,
    routes,
    schedule,
    stations,
    upgrades,
)
from convert18.mechanics import bonuses, draft
from convert18.rules.families.g_1846 import cheapest_operates_first, family_rules, independents, revenue

_ONE_LAY = (TileLay(lay=True, upgrade=True),)


def los_angeles_rules(book: Rulebook) -> None:
    family_rules(book)
    cheapest_operates_first(book)
    bonuses.one_stop_a_hex(book)
    revenue.all_bonuses(book)

    book.use_steps(DraftDistribution=draft.SnakeDraftStep, Assign=AssignStep, SpecialToken=TokenByCompanyStep)
    book.replace(schedule.reorder_players, _keep_seats)
    book.before(schedule.begin_round, _prepare_stock_round)
    book.adjust(construction.tile_lays, _one_for_a_minor)
    book.adjust(upgrades.rotation_objection, _must_meet_stubs)
    book.replace(routes.track_pool, _is_freight)


def _keep_seats(game: State) -> None:
    """Priority is settled as a stock round begins, and not as one ends."""


def _prepare_stock_round(game: State, name: str, number: int) -> None:
    if name != "stock":
        return
    if game.round.name == "initial":
        independents.close_undrafted(game)
        draft.close_undrafted(game)
        revenue.clear_spent_icons(game)
    game.players = tuple(schedule.player_order(game, "least_cash"))
    game.note("The order of play is {}", game.players)


def _one_for_a_minor(game: State, entity: Entity, lays: Sequence[TileLay]) -> Sequence[TileLay]:
    return _ONE_LAY if isinstance(entity, Minor) else lays


def _must_meet_stubs(game: State, laid: LaidTile, tile: Tile, layer: Entity, objection: str | None) -> str | None:
    if objection is None and any(edge not in tile.exits for edge in laid.tile.stubs):
        return "it must join the stub of track that is printed on the hex"
    return objection


def _is_freight(game: State, train: Train, model: TrainModel) -> bool:
    return "/" in model.name


class TokenByCompanyStep(CompanyTokenStep):
    """Dewey, Cheatham, and Howe squeezes a station in only where there is no room for one."""

    @override
    def cities(self, game: State, operator: Operator, ability: Ability) -> list[Stop]:
        cities = super().cities(game, operator, ability)
        if ability.cheater:
            return [city for city in cities if stations.token_objection(game, city, operator)]
        return cities

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        super().on_place_token(game, action)
        if owner := game.owner[action.entity]:
            stations.release_reservation(game, action.city, owner)  # Even for a token that is not its own.
