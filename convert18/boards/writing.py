"""From a game's position to the board form, and what is lost on the way."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from typing import Any

from convert18.boards import building
from convert18.boards.blank import blank
from convert18.boards.running import best_run
from convert18.engine import trains
from convert18.engine.board.graph import Hex
from convert18.engine.board.stations import Token
from convert18.engine.entities import Entity, Operator
from convert18.engine.notation.plain import plain, variables
from convert18.engine.state import State


def write(game: State) -> tuple[dict[str, Any], list[str]]:
    """The board form, and a sentence for each piece that it has no name for."""
    writer, setup = _Writer(game), game.rules.setup
    written = {
        "title": setup.title,
        "players": setup.players,
        "optional_rules": list(setup.optional_rules),
        "phase": game.phase.name,
        "tiles": writer.tiles(),
        "tokens": writer.tokens(),
        "trains": writer.by_operator("train", building.cards(writer.empty), writer.train_names),
        "companies": writer.by_operator("company", {each.id for each in writer.empty.terms}, writer.company_names),
        "markers": writer.markers(),
    }
    return written, [f"the board lacks {omission}" for omission in writer.omissions]


class _Writer:
    def __init__(self, game: State) -> None:
        self.game, self.empty = game, blank(game.rules)
        self.operators = building.operators(self.empty)
        self.omissions: list[str] = []
        self._slots = {city.signature: len(slots) for city, slots in self.empty.slots.items()}

    def tiles(self) -> dict[str, str]:
        tiles = {}
        for hex, laid in self.game.laid.items():
            name, unlaid = laid.tile.name, self.empty.laid[hex]
            if name == unlaid.tile.name and laid.tile.rotation == unlaid.tile.rotation:
                continue
            if (tile := self.game.rules.tiles.get(name)) is None:
                self.omissions.append(f"tile {name} on {hex.id}, which is not in the title's supply")
                continue
            tiles[hex.id] = f"{name}:{laid.tile.rotation}"
            for city in unlaid.cities:
                del self._slots[city.signature]
            self._slots |= {f"{hex.id}-{city.index}": city.slots for city in tile.cities}
        return tiles

    def tokens(self) -> dict[str, list[str]]:
        """After `tiles`, which says how many slots each city has."""
        game = self.game
        tokens: dict[str, list[str]] = {}
        in_order = dict.fromkeys([*(token for held in game.tokens.values() for token in held), *game.placed])
        for token in (token for token in in_order if token in game.placed):
            if game.placed[token].signature not in self._slots:
                self.omissions.append(f"the token of {token.owner} on {game.placed[token].hex.id}")
                continue
            is_known = token.owner.id in self.operators
            entries, entry = tokens.setdefault(token.owner.id if is_known else building.NOBODY, []), self._token(token)
            is_twin = is_known and entry in entries and ":" not in entry
            entries.append(f"{entry}:{building.BESIDE}" if is_twin else entry)
        return tokens

    def _token(self, token: Token) -> str:
        city = self.game.placed[token]
        notes = [token.kind] if token.kind != "normal" else []
        if notes and token.kind not in building.token_kinds(self.empty):
            self.omissions.append(f"the kind ({notes.pop()}) of {token.owner}'s token on {city.hex.id}")
        if token not in self.game.slots[city][: self._slots[city.signature]]:
            notes.append(building.BESIDE)
        return ":".join([city.signature if len(city.laid.cities) > 1 else city.hex.id, *notes])

    def train_names(self, operator: Operator) -> list[str]:
        return [trains.model(self.game, train).name for train in self.game.trains[operator]]

    def company_names(self, operator: Operator) -> list[str]:
        return [company.id for company in self.game.privates[operator]]

    def by_operator(
        self, what: str, known: Container[str], names: Callable[[Operator], list[str]]
    ) -> dict[str, list[str]]:
        held: dict[str, list[str]] = {}
        for operator in self.game.charter:
            for name in names(operator):
                if name in known and operator.id in self.operators:
                    held.setdefault(operator.id, []).append(name)
                else:
                    self.omissions.append(f"the {what} {name} of {operator}")
        return held

    def markers(self) -> dict[str, list[str]]:
        return {
            place.id: sorted(placed)
            for place, placed in self.game.markers.items()
            if placed and (isinstance(place, Hex) or (isinstance(place, Operator) and place.id in self.operators))
        }


def changed_runs(game: State, board: State, time_limit: float) -> Iterator[str]:
    """A sentence for each operator whose best run on the board is not, or may not be, that in the game."""
    for name, twin in building.operators(board).items():
        operator = building.operators(game).get(name)
        if operator is None or not game.trains[operator]:
            continue
        real, typed = best_run(game, operator, time_limit)[0], best_run(board, twin, time_limit)[0]
        if not (real.optimal and typed.optimal):
            yield f"{name}'s best run was not proven in {time_limit:g} s, so the board's may differ from the game's"
        elif (real.revenue, real.paid, real.subsidy) != (typed.revenue, typed.paid, typed.subsidy):
            figures = [
                f"{each.paid} (and a subsidy of {each.subsidy})" if each.subsidy else each.paid
                for each in (real, typed)
            ]
            causes = "; ".join(_not_held(game, board, operator, twin)) or "the state of the turn"
            yield f"{name} runs for {figures[0]} in the game but {figures[1]} on the board, which cannot hold: {causes}"


def _not_held(game: State, board: State, operator: Operator, twin: Operator) -> Iterator[str]:
    redrawn = [hex.id for hex, laid in game.laid.items() if laid.tile.design.parts != board.laid[hex].tile.design.parts]
    if redrawn:
        yield f"changes to the tiles on {', '.join(redrawn)}"
    models = [plain(trains.model(board, train), board) for train in board.trains[twin]]
    for train in game.trains[operator]:
        model = trains.model(game, train)
        if train in game.obsolete or plain(model, game) not in models:
            yield f"its {'obsolete' if train in game.obsolete else 'changed'} {model.name} train"
    if gained := _powers(game, operator) ^ _powers(board, twin):
        yield f"abilities gained or used up ({', '.join(sorted(gained))})"
    if game.charter[operator].type != board.charter[twin].type:
        yield f"its type, {game.charter[operator].type}"
    own, typed = (_title_state(each) for each in (game, board))
    if names := [name for name, value in own.items() if value != typed.get(name)]:
        yield f"the title's own state ({', '.join(names)})"


def _title_state(game: State) -> dict[str, Any]:
    held: dict[Any, Any] = game.game_vars | game.round_vars | game.turn_vars
    return variables({key: held[key] for key in held if not key.address[0].startswith("convert18.engine")}, game)


def _powers(game: State, operator: Operator) -> set[str]:
    holders: tuple[Entity, ...] = (operator, *game.privates[operator])
    return {f"{holder.id}'s {ability.kind}" for holder in holders for ability in game.abilities[holder]}
