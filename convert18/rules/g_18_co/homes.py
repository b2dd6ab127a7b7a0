"""Late in the game, unstarted corporations lose their reservations, and close if their homes fill up for good."""

from convert18.kit import (
    Action,
    Corporation,
    Entity,
    HomeTokenStep,
    LaidTile,
    Offers,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Work,
    board,
    closing,
    construction,
    faults,
    flow,
    operators,
    override,
    stations,
    tokens,
    turns,
)


def homes_are_lost_late(book: Rulebook) -> None:
    book.on_event("unreserve_home_stations", _release_homes)
    book.after(operators.after_par, _reserve_again)
    book.after(construction.after_lay, _give_new_slots_to_those_waiting)
    book.after(turns.before_skipping, _place_awaited_home)
    book.after(flow.after_action, _close_the_homeless)
    book.use_steps(HomeToken=_HomeStep)


def _are_homes_open(game: State) -> bool:
    return "closable_corporations" in game.phase.status


def _home(game: State, corporation: Operator) -> LaidTile:
    return board.tile_on(game, game.charter[corporation].homes[0])


def _release_homes(game: State) -> None:
    for corporation in game.corporations:
        if corporation not in game.started:
            for city in _home(game, corporation).cities:
                stations.release_reservation(game, city, corporation)


def _reserve_again(game: State, corporation: Corporation) -> None:
    """With no slot free, it waits for the hex to be upgraded."""
    if not _are_homes_open(game):
        return
    home, printed = _home(game, corporation), game.charter[corporation].home_cities[0] or 0
    number = printed if printed < len(home.cities) else 0
    stations.reserve(game, home.hex, corporation, number)
    game.note("{} reserves its home on {}", corporation, home.hex)
    if number != printed and len(home.cities) > 1 and corporation in game.reserved.get(home.cities[number], ()):
        faults.SITE_FAULT[game] = f"it reserves a city for {corporation} that an upgrade has merged into another"


def _give_new_slots_to_those_waiting(game: State, work: Work) -> None:
    hex = work.old.hex
    if len(game.laid[hex].cities) == 1:
        for holder in game.reserved.pop(hex, ()):
            assert holder
            stations.reserve(game, hex, holder)


def _place_awaited_home(game: State, action: Action) -> None:
    """On the site this uses up the station of whichever corporation is operating."""
    for _, token, (hex,) in stations.PENDING[game]:
        held = (city for city in game.laid[hex].cities if stations.reserved_slot(game, city, token.owner) is not None)
        if (city := next(held, None)) is None:
            return
        stations.place(game, token, city)
        stations.PENDING[game] = stations.PENDING[game][1:]
        tokens.TOKENED[game] = True


def _close_the_homeless(game: State, action: Action) -> None:
    if isinstance(action, PlaceToken) and _are_homes_open(game):
        laid = action.city.laid
        if laid.tile.color == "red" or laid.tile.name in game.rules.constants["MAX_STATION_TILES"]:
            for corporation in game.corporations:
                if corporation not in game.started and _home(game, corporation) is laid:
                    if stations.token_objection(game, action.city, corporation):
                        game.note("{} can never have its home", corporation)
                        closing.close(game, corporation)


class _HomeStep(HomeTokenStep):
    """A corporation whose home is full goes on without a station."""

    @override
    def is_active(self, game: State) -> bool:
        pending = stations.PENDING[game]
        return bool(pending) and any(stations.open_slots(game, city) for city in game.laid[pending[0].hexes[0]].cities)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PlaceToken,) if entity is self.actor(game) and any(self.list_place_token(game, entity)) else ()

    @override
    def skip(self, game: State) -> None:
        if (chooser := self.actor(game)) not in game.closed:
            faults.SITE_FAULT[game] = f"it waits for {chooser} to place its home station, and refuses every city"
