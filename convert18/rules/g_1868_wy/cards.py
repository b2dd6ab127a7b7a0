"""The companies and corporations that have rules of their own."""

from convert18.kit import Company, Corporation, Entity, Hex, Player, State, ownership

HELL_ON_WHEELS = "P1"
CAMPING, FORT_SUPPLY, REFINERY = "P2a", "P2b", "P2c"
UP_COAL, BONANZA, EXPEDITION = "P3a", "P3b", "P3c"
CREDIT_FONCIER, RAILROAD_ACTS = "P5b", "P5c"
STRIKEBREAKERS, TEAPOT_DOME, NO_BUST = "P6a", "P6b", "P6c"
BIG_BOY, PURE_OIL, HAHNS_PEAK, DURANT, AMES = "P7", "P8", "P9", "P10", "P11"


def card(game: State, symbol: str) -> Company:
    return game.rules.companies[symbol]


def holder(game: State, symbol: str) -> Entity | None:
    """Who owns a company. A closed one has no owner."""
    return game.owner[card(game, symbol)]


def player_with(game: State, symbol: str) -> Player | None:
    """Who owns a company, or presides over the corporation that does."""
    return ownership.player_behind(game, holder(game, symbol))


def union_pacific(game: State) -> Corporation:
    return game.rules.corporations["UP"]


def hexes_in(game: State, constant: str) -> list[Hex]:
    return [game.rules.hexes[name] for name in game.rules.constants[constant]]


def phase_number(game: State) -> int:
    return int(game.phase.name)
