"""The snapshot form: the state of a game as plain data, for comparing with other engines."""

from __future__ import annotations

from typing import Any

from convert18.engine import turns
from convert18.engine.actions import Action
from convert18.engine.board import stations
from convert18.engine.entities import BANK, POOL, Corporation, Entity, Operator, Player
from convert18.engine.hooks import rule
from convert18.engine.play import ending
from convert18.engine.state import State
from convert18.engine.stock import certificates

__all__ = ["figures", "holdable", "loan_count", "move_words", "named_as_acting", "token_hexes", "unseated_players"]


def snapshot(game: State) -> dict[str, Any]:
    """The game as `Game.snapshot` gives it."""
    acting = None if game.finished else named_as_acting(game)
    listed = [
        *(each for each in game.corporations if each in game.price),
        *(each for each in game.minors if isinstance(game.owner[each], Player)),
    ]
    return {
        "finished": game.finished,
        "round": None if game.finished else game.round.kind,
        "acting": acting.id if acting else None,
        "phase": game.phase.name if game.rules.setup.phases else None,
        "bank": game.cash[BANK],
        "players": {player.id: _player(game, player) for player in (*game.players, *unseated_players(game))},
        "corporations": {operator.id: _operator(game, operator) for operator in listed},
        "tiles": {
            hex.id: f"{laid.tile.name}:{laid.tile.rotation}" for hex, laid in game.laid.items() if not laid.preprinted
        },
    }


def _player(game: State, player: Player) -> dict[str, Any]:
    return {
        "cash": game.cash[player],
        "worth": ending.worth(game, player),
        "shares": {each.id: percent for each in holdable(game) if (percent := game.percent[each].get(player))},
        "companies": sorted(company.id for company in game.privates[player]),
    }


def _operator(game: State, operator: Operator) -> dict[str, Any]:
    owner, cell = game.owner[operator], game.price.get(operator)
    return {
        "cash": game.cash[operator],
        "owner": owner.id if isinstance(owner, Player) else None,
        "price": cell.id if cell else None,
        "pool": certificates.percent_held(game, POOL, operator) if isinstance(operator, Corporation) else 0,
        "trains": sorted(train.id for train in game.trains[operator]),
        "tokens": sorted(token_hexes(game, operator)),
        "companies": sorted(company.id for company in game.privates[operator]),
        "loans": loan_count(game, operator),
    }


@rule
def named_as_acting(game: State) -> Entity | None:
    """Whom a snapshot says that the game waits for. Where several may act at once, the site may name another."""
    return turns.acting(game)


@rule
def unseated_players(game: State) -> list[Player]:
    """The players that the rules play themselves. A snapshot lists them, but they have no turn and no score."""
    return []


@rule
def holdable(game: State) -> tuple[Corporation, ...]:
    """The corporations whose shares a snapshot lists for a player."""
    return game.corporations


@rule
def token_hexes(game: State, operator: Operator) -> list[str]:
    """The hexes that a snapshot lists as an operator's stations."""
    return [city.hex.id for city in stations.cities_of(game, operator)]


@rule
def figures(game: State) -> dict[Entity, dict[str, str]]:
    """The title's own public figures, worded for players: by whose they are, each under its heading."""
    return {}


@rule
def move_words(game: State, action: Action) -> tuple[str, ...]:
    """For a move that its kind and fields would misdescribe: what players call it, then each choice that it makes."""
    return ()


@rule
def loan_count(game: State, operator: Operator) -> int:
    """How many loans a snapshot shows for an operator."""
    return 0
