"""Mines and ports, whose tokens fill city slots until a station replaces them, and the forts."""

from convert18.kit import Entity, GameTable, Hex, Operator, State, Stop, Token, markers, stations

WAITING = GameTable[Hex, int](0)  # Mine or port tokens for which a city has no slot yet.
_KINDS = {"mine": "MINE_HEXES", "port": "PORT_HEXES"}


def set_out(game: State) -> None:
    constants, hexes = game.rules.constants, game.rules.hexes
    for listed in _KINDS.values():
        for name in constants[listed]:
            WAITING[game, hexes[name]] += 1
            fill_slot(game, hexes[name])
    for fort, name in constants["FORT_HEXES"].items():
        markers.mark(game, hexes[name], fort)


def kind_on(game: State, hex: Hex) -> str | None:
    return next((kind for kind, listed in _KINDS.items() if hex.id in game.rules.constants[listed]), None)


def is_site(token: Token | None) -> bool:
    return token is not None and token.kind in _KINDS


def put_token(game: State, city: Stop) -> None:
    kind = kind_on(game, city.hex)
    assert kind
    stations.put(game, Token(Operator(kind), 0, kind), city)


def fill_slot(game: State, hex: Hex) -> None:
    if WAITING[game, hex] and stations.open_slots(game, city := game.laid[hex].cities[0]):
        WAITING[game, hex] -= 1
        put_token(game, city)


def marker(game: State, hex: Hex) -> str:
    """What an operator holds once it has claimed a mine or port."""
    return f"{kind_on(game, hex)} {hex.id}"


def claim(game: State, operator: Entity, hex: Hex) -> None:
    markers.mark(game, operator, marker(game, hex))
    game.note("{} takes the {} token on {}", operator, kind_on(game, hex), hex)


def forts(game: State, holder: Entity | Hex) -> list[str]:
    return [fort for fort in game.rules.constants["FORT_HEXES"] if markers.is_marked(game, holder, fort)]
