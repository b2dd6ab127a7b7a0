"""Homes: some corporations have two, and the founder of a late one chooses its home."""

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    Corporation,
    Entity,
    GameVar,
    Hex,
    Offers,
    Operator,
    Par,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    Stop,
    TurnVar,
    faults,
    operators,
    override,
    standard,
    stations,
)

LATE_ONES_OPEN = GameVar(False)
HOMELESS = TurnVar[Corporation | None](None)  # It has just been started, and its home must be chosen.


def home_rules(book: Rulebook) -> None:
    book.on_event("late_corporations_available", _open_late_ones)
    book.on_event("last_or_set_triggered", lambda game: game.note("The next set of operating rounds is the last"))
    book.adjust(operators.can_start, _not_too_early)
    book.forbid(Par, _nowhere_to_start)
    book.after(operators.after_par, _ask_for_home)
    book.round("stock").insert_before(StockTurnStep, _ChooseHomeStep())
    book.replace(stations.place_home_token, _place_homes)


def _is_late(game: State, corporation: Corporation) -> bool:
    return corporation.id not in game.rules.constants["REGULAR_CORPORATIONS"]


def _open_late_ones(game: State) -> None:
    LATE_ONES_OPEN[game] = True


def _not_too_early(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    return usual and (LATE_ONES_OPEN[game] or not _is_late(game, corporation))


def _nowhere_to_start(game: State, action: Par) -> str | None:
    is_shut_out = _is_late(game, action.corporation) and not _possible_homes(game, action.corporation)
    return f"no city is left for the home of {action.corporation}" if is_shut_out else None


def _ask_for_home(game: State, corporation: Corporation) -> None:
    if _is_late(game, corporation):
        HOMELESS[game] = corporation


def open_cities(game: State, hex: Hex, corporation: Operator) -> list[Stop]:
    return [city for city in game.laid[hex].cities if not stations.token_objection(game, city, corporation)]


def _possible_homes(game: State, corporation: Corporation) -> dict[str, Hex]:
    """The open cities of its country, as game files name them. Those with no tile must be taken first."""
    constants = game.rules.constants
    country = "FRENCH" if corporation.id in constants["FRENCH_LATE_CORPORATIONS"] else "BELGIAN"
    hexes = [game.rules.hexes[name] for name in constants[f"{country}_LATE_CORPORATIONS_HOME_HEXES"]]
    free = [hex for hex in hexes if not game.reserved.get(hex) and open_cities(game, hex, corporation)]
    bare = [hex for hex in free if game.laid[hex].tile.color == "white"]
    return {f"{hex.location_name} ({hex.id})": hex for hex in bare or free}


def _place_homes(game: State, corporation: Operator) -> None:
    if corporation in game.last_run:
        return
    homes = [game.rules.hexes[name] for name in game.charter[corporation].homes]
    if len(homes) == 1:
        standard(stations.place_home_token)(game, corporation)
        return
    for home, token in zip(homes, game.tokens[corporation], strict=False):
        laid = game.laid[home]
        if stations.PENDING[game] and laid.tile.color == "brown":
            faults.SITE_FAULT[game] = f"it uses one token for both homes of {corporation}"
        reserved = [city for city in laid.cities if stations.reserved_slot(game, city, corporation) is not None]
        if reserved:
            stations.place(game, token, reserved[0])
        else:
            stations.ask_for_city(game, corporation, token, [home])


class _ChooseHomeStep(Step):
    """In Paris a late corporation gets the second city. On a split tile, the choice waits while both are open."""

    task = "choose a home"

    @override
    def is_active(self, game: State) -> bool:
        return HOMELESS[game] is not None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        corporation = HOMELESS[game]
        return [Choose(player, place) for place in _possible_homes(game, corporation)] if corporation else []

    def on_choose(self, game: State, action: Choose) -> None:
        corporation = HOMELESS[game]
        assert corporation
        homes = _possible_homes(game, corporation)
        home = next((hex for hex in homes.values() if str(action.choice).endswith(f"({hex.id})")), None)
        if home is None:
            raise IllegalAction(f"the home of {corporation} must be {' or '.join(homes)}")
        cities = [game.laid[home].cities.index(city) for city in open_cities(game, home, corporation)]
        city = 1 if home.id == game.rules.constants["PARIS_HEX"] else cities[0] if len(cities) == 1 else None
        stations.reserve(game, home, corporation, city)
        operators.amend(game, corporation, homes=(home.id,), home_cities=(city,))
        game.note("The home of {} is {}", corporation, home)
        HOMELESS[game] = None
