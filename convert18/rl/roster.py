"""A fixed place for each player, operator and company, whoever is looking and whatever is made in play."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from convert18.game import Game

Position = Mapping[str, Any]

_INSTITUTIONS = ("bank", "market", "ipo", "depot")
_SPARE_PLACES = 8


class Roster:
    """Its names are the parties of a position, but that seats are counted from the viewer's."""

    def __init__(self, opening: Game) -> None:
        position = opening.position()
        self._seated = [f"player:{player.id}" for player in opening.players]
        dummies = [party for party in _parties(position, "players") if party not in self._seated]
        self.players = (*(f"seat +{number}" for number in range(len(self._seated))), *dummies)
        self.operators = (*_parties(position, "corporations"), *_spares("corporations"))
        self.companies = (*_parties(position, "companies"), *_spares("companies"))
        self.holders = (*self.players, *self.operators, *_INSTITUTIONS)
        self.everyone = (*self.holders, *self.companies)
        self._own_names = {name: name for name in self.everyone}

    def names(self, position: Position, seat: int) -> dict[str, str]:
        """The name of each party that has a place, as one seat sees them."""
        names = self._own_names | dict(zip(self._seated[seat:] + self._seated[:seat], self.players, strict=False))
        for section in ("corporations", "companies"):
            newcomers = [party for party in _parties(position, section) if party not in names]
            names.update(zip(newcomers, _spares(section), strict=False))
        return names


_KINDS = {"players": "player", "corporations": "corporation", "companies": "company"}


def _parties(position: Position, section: str) -> list[str]:
    return [f"{_KINDS[section]}:{name}" for name in position[section]]


def _spares(section: str) -> list[str]:
    return [f"new {_KINDS[section]} {number}" for number in range(1, _SPARE_PLACES + 1)]
