"""The Denver Pacific, which starts in any free city, and must find another if all its stations bust."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    Corporation,
    Entity,
    GameVar,
    HomeTokenStep,
    LaidTile,
    Operator,
    Pass,
    PlaceToken,
    RouteStep,
    Rulebook,
    State,
    Stop,
    Tile,
    TokenStep,
    board,
    company_steps,
    construction,
    faults,
    operators,
    override,
    refuse_if,
    standard,
    stations,
    tokens,
    turns,
    upgrades,
)

HAS_SETTLED = GameVar(False)  # Whether it has had its first home.


def chooses_its_home(book: Rulebook) -> None:
    book.use_steps(HomeToken=HomeStep)
    book.adjust(operators.can_start, _has_somewhere_to_start)
    book.after(operators.after_par, _choose_first_home)
    book.replace(stations.place_home_token, _place_home)
    book.adjust(company_steps.can_buy_company, lambda game, buyer, waits, usual: usual and not is_homeless(game, buyer))
    book.adjust(upgrades.restriction_objection, _must_make_room)
    book.replace(tokens.waits_for_station, lambda game, operator, usual: usual or is_homeless(game, operator))
    book.adjust(tokens.token_reach, _anywhere_if_homeless)
    book.round("operating").only_if(RouteStep, lambda game, operator: not is_homeless(game, operator))
    book.forbid(Pass, _must_use_new_city)


def _railroad(game: State) -> Corporation:
    return game.rules.corporations["DPR"]


def is_homeless(game: State, entity: Entity) -> bool:
    railroad = _railroad(game)
    return entity is railroad and not stations.cities_of(game, railroad)


def possible_homes(game: State) -> list[Stop]:
    """The free cities that have track, or are printed as cities."""
    return [
        city
        for city in game.slots
        if (city.laid.legs or not city.printed.boom) and not stations.token_objection(game, city, _railroad(game))
    ]


def _has_somewhere_to_start(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    return usual and (corporation is not _railroad(game) or bool(possible_homes(game)))


def _choose_first_home(game: State, corporation: Corporation) -> None:
    if corporation is _railroad(game):
        stations.ask_for_city(game, corporation, game.tokens[corporation][0], [c.hex for c in possible_homes(game)])


def _place_home(game: State, operator: Operator) -> None:
    if operator is not _railroad(game):
        standard(stations.place_home_token)(game, operator)
    elif game.charter[operator].homes and not HAS_SETTLED[game]:
        HAS_SETTLED[game] = True
        if board.tile_on(game, game.charter[operator].homes[0]).cities:
            standard(stations.place_home_token)(game, operator)
        else:
            faults.SITE_FAULT[game] = f"the city that {operator} has reserved busts before it floats"


class HomeStep(HomeTokenStep):
    """Until the railroad floats, the city that it chooses is only held for it."""

    @override
    def list_place_token(self, game: State, chooser: Entity) -> Iterator[PlaceToken]:
        return self.placements_in(game, chooser, _railroad(game), possible_homes(game))

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        railroad, hex = _railroad(game), action.city.hex
        operators.amend(game, railroad, homes=(hex.id,), home_cities=(None,))
        if railroad in game.floated:
            HAS_SETTLED[game] = True
            super().on_place_token(game, action)
            return
        refuse_if(None if action.city in possible_homes(game) else f"{railroad} cannot start on {hex}")
        stations.reserve(game, hex, railroad)
        stations.PENDING[game] = ()
        game.note("{} reserves {} as its home", railroad, hex)


def _must_make_room(game: State, laid: LaidTile, tile: Tile, operator: Operator, usual: str | None) -> str | None:
    if not is_homeless(game, operator):
        return usual
    (old,), (new,) = laid.cities, tile.cities
    has_room = new.slots > old.printed.slots or not stations.token_objection(game, old, operator)
    return None if has_room else f"the tile must make room for a station of {operator}"


def _anywhere_if_homeless(game: State, operator: Operator, usual: Sequence[Stop]) -> Sequence[Stop]:
    return [city for city in game.slots if city.laid.legs] if is_homeless(game, operator) else usual


def _must_use_new_city(game: State, action: Pass) -> str | None:
    if is_homeless(game, action.entity) and construction.LAYS_USED[game] and possible_homes(game):
        if isinstance(turns.waiting_step(game), TokenStep):
            return f"{action.entity} has built to make room for a station, and must place it"
    return None
