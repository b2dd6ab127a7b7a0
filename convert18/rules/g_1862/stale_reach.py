"""A fault of the site: it does not see a bankrupt corporation's stations go, until a tile or station is next placed."""

from convert18.kit import (
    GameTable,
    Hex,
    Operator,
    Reach,
    Rulebook,
    State,
    Stop,
    Tile,
    Token,
    board,
    faults,
    operating_round,
    reach,
    stations,
    tokens,
)

# Whose reach the site remembers, and whether it also remembers if there was a city for a station.
_REMEMBERED = GameTable[Operator, bool | None](None)
_STILL_FULL = GameTable[Operator, frozenset[Stop]](frozenset())


def add_to(book: Rulebook) -> None:
    book.after(operating_round.end_operating, _remember)
    book.before(board.lay, _check_lay)
    book.after(tokens.after_placing, _check_station)
    book.adjust(tokens.has_free_city, _has_free_city)


def refresh(game: State) -> None:
    _REMEMBERED.clear(game)
    _STILL_FULL.clear(game)


def overlook(game: State, bankrupt: Operator) -> None:
    """Just before its stations leave the map."""
    full = {city for city in stations.cities_of(game, bankrupt) if not stations.open_slots(game, city)}
    for operator, _ in _REMEMBERED.items(game):
        _STILL_FULL[game, operator] |= full - set(stations.cities_of(game, operator))


def _remember(game: State, operator: Operator) -> None:
    _REMEMBERED[game, operator] = not tokens.TOKENED[game]


def _as_remembered(game: State, operator: Operator) -> Reach:
    return reach.traced(game, operator, avoid=[leg for city in _STILL_FULL[game, operator] for leg in city.legs])


def _has_free_city(game: State, operator: Operator, usual: bool) -> bool:
    if not (usual and _REMEMBERED[game, operator] and (full := _STILL_FULL[game, operator])):
        return usual
    cities = (stop for stop in _as_remembered(game, operator).stops if stop.is_city and stop not in full)
    return any(not stations.token_objection(game, city, operator) for city in cities)


def _check_lay(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    if (operator := game.operator) and _STILL_FULL[game, operator]:
        if _as_remembered(game, operator).edges.get(hex) != reach.of(game, operator).edges.get(hex):
            _note_fault(game, operator, hex)
    refresh(game)


def _check_station(game: State, operator: Operator, token: Token, city: Stop) -> None:
    if city.legs:  # A link to London has none.
        if _STILL_FULL[game, operator]:
            _note_fault(game, operator, city.hex)
        refresh(game)


def _note_fault(game: State, operator: Operator, hex: Hex) -> None:
    if not game.trusting:
        faults.SITE_FAULT[game] = f"a bankrupt corporation's stations may still keep {operator} from {hex.id}"
