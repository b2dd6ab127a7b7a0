"""A game as the data that the report's scripts play: a frame for each action, made of numbers from one pool."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import cycle
from typing import Any

from convert18.engine.entities import Operator
from convert18.engine.narration import party
from convert18.engine.routes.earnings import TAKINGS
from convert18.engine.routes.running import LATEST_TAKINGS
from convert18.engine.state import State
from convert18.errors import Convert18Error
from convert18.game import Game
from convert18.picture import colors_of, position_of
from convert18.render import MapDrawer, Position, has_map, palette, wording
from convert18.study import standings
from convert18.study.report import ledger
from convert18.study.report.log import Log
from convert18.study.report.reviews import Review, Run, review

_BOARD = '<g data-layer="below"></g><g data-layer="routes"></g><g data-layer="above"></g><g data-layer="tags"></g>'
_SPARE_COLORS = [palette.line_color(each) for each in (*palette.PLAYER_COLORS, *palette.ROUTE_COLORS)]
_TABLE_WIDTH, _SEAT_COLUMN = 90, 4  # In characters. The first is what fits on a laptop's screen.


class _Pool(dict[str, int]):
    """Numbers each distinct value, so that the page holds it once."""

    def number(self, value: Any) -> int:
        return self.setdefault(json.dumps(value), len(self))

    def numbers(self, values: Iterable[Any]) -> int:
        """For a list whose items recur in other lists."""
        return self.number([self.number(value) for value in values])

    def values_in_order(self) -> list[Any]:
        return [json.loads(text) for text in self]


class Film:
    def __init__(self, game: Game, seconds_a_run: float) -> None:
        self.log = Log()
        self.runs: list[Review] = []
        self._setup, self._seconds_a_run = game.state.rules.setup, seconds_a_run
        self._drawer = MapDrawer(self._setup) if has_map(self._setup) else None
        self._pool = _Pool()
        self._frames: list[dict[str, Any]] = []
        self._comparisons: list[dict[str, Any]] = []
        self._parties: dict[str, dict[str, str]] = {}
        self._widths: dict[str, dict[str, int]] = {"players": {}, "operators": {}}
        self._before: State | None = None
        self._board: tuple[Position | None, dict[str, int]] = (None, {})

    @classmethod
    def shot(cls, positions: Iterable[Game], seconds_a_run: float) -> tuple[Film, Game]:
        """The film of what `Corpus.replay` yields, and the game as it ends."""
        film = None
        for game in positions:
            film = film or cls(game, seconds_a_run)
            film._add(game)
        if film is None:
            raise Convert18Error("a report needs at least one position of a game")
        return film, game

    def cash(self, amount: int) -> str:
        return wording.cash(self._setup, amount)

    def empty_board(self) -> str | None:
        return self._drawer.picture(_BOARD) if self._drawer else None

    def as_data(self, game: Game) -> dict[str, Any]:
        seats = [party(player) for player in game.players]
        players = {
            party(player): {"name": player.name, "line": shade}
            for player, shade in zip(game.players, cycle(palette.PLAYER_COLORS), strict=False)
        }
        usual = ("Price", *seats, *ledger.SHARE_COLUMNS, *ledger.OPERATOR_COLUMNS)
        notes = self._crowded_out(usual, seats)
        columns = {
            "players": self._columns("players", ledger.PLAYER_COLUMNS),
            "operators": [each for each in self._columns("operators", usual) if each not in notes],
            "notes": notes,
        }
        return {
            "pool": self._pool.values_in_order(),
            "fields": list(self._frames[0]),
            "frames": [list(frame.values()) for frame in self._frames],
            "log": self.log.lines(with_secrets=game.finished),
            "parties": self._parties | players,
            "seats": seats,
            "columns": columns,
            "runs": self._comparisons,
            "currency": self.cash(0).replace("0", "%s", 1),
        }

    def _columns(self, table: str, usual: Iterable[str]) -> list[str]:
        """Those that are ever filled in: the usual ones, and then the title's own."""
        used = self._widths[table]
        ordered = dict.fromkeys([*usual, *used])
        return sorted((each for each in ordered if each in used), key=lambda each: each == ledger.LAST_COLUMN)

    def _crowded_out(self, usual: Collection[str], seats: Collection[str]) -> list[str]:
        """The columns that go below the table of operators as notes, from the widest down, so that the rest fit."""
        widths = {
            heading: max(width, _SEAT_COLUMN if heading in seats else len(heading)) + 1
            for heading, width in self._widths["operators"].items()
        }
        staying = sorted((heading for heading in widths if heading not in usual), key=widths.__getitem__)
        room = _TABLE_WIDTH - sum(widths.get(heading, 0) for heading in usual)
        while staying and sum(widths[heading] for heading in staying) > room:
            staying.pop()
        return [heading for heading in widths if heading not in (*usual, *staying)]

    def _add(self, game: Game) -> None:
        state, before, action = game.state, self._before, game.last_action or {}
        number, books, acting = self._pool.number, ledger.Ledger(game), game.acting
        self.log.add(len(self._frames), before, state, action)
        board = position_of(state, with_routes=_shows_routes(before, state))
        if before and (found := review(len(self._frames), before, state, self._seconds_a_run)):
            self.runs.append(found)
            self._comparisons.append(self._comparison(found, position_of(before, with_routes=False)))
        for operator in books.in_play:
            self._introduce(state, operator)
        decider = game.decider
        who = f"{acting}" + (f" ({decider.name})" if decider and decider is not acting else "")
        waiting = f"{who} to {books.task}" if acting else "the game is over"
        self._frames.append(
            {
                "id": action.get("id"),
                "round": number(standings.round_name(state)),
                "status": number(f"phase {state.phase.name} · {waiting}" if self._setup.phases else waiting),
                "acting": number([party(each) for each in (acting, decider) if each]),
                **self._layers(board),
                "routes": self._pool.numbers(self._drawer.routes(board) if self._drawer else ()),
                "bank": number(list(books.bank())),
                "other": number(list(books.other_figures())),
                "players": self._table("players", books.players()),
                "operators": self._table("operators", books.operators()),
                "markers": number(ledger.market_markers(state)),
                "worths": number({party(each.player): each.worth for each in books.standings}),
            }
        )
        self._before = state

    def _introduce(self, game: State, operator: Operator) -> None:
        if party(operator) not in self._parties:
            fill, ink = palette.chip_colors(*colors_of(game, operator))
            # Minors are often all of one colour, but their lines must not be.
            used, own = {each["line"] for each in self._parties.values()}, palette.line_color(fill)
            line = next((each for each in (own, *_SPARE_COLORS) if each not in used), own)
            self._parties[party(operator)] = {
                "name": operator.id,
                "fill": fill,
                "ink": ink,
                "line": line,
            }

    def _table(self, name: str, rows: Iterable[ledger.Row]) -> int:
        filled = [row._replace(cells={key: text for key, text in row.cells.items() if text}) for row in rows]
        widths = self._widths[name]
        for heading, text in (cell for row in filled for cell in row.cells.items()):
            widths[heading] = max(widths.get(heading, 0), len(text))
        return self._pool.numbers(filled)

    def _layers(self, board: Position) -> dict[str, int]:
        if (bare := replace(board, routes=())) != self._board[0]:
            below, above = self._drawer.around_routes(bare) if self._drawer else ((), ())
            self._board = (bare, {"below": self._pool.numbers(below), "above": self._pool.numbers(above)})
        return self._board[1]

    def _comparison(self, found: Review, board: Position) -> dict[str, Any]:
        drawer = self._drawer
        assert drawer, "trains run only on a map"

        def side(run: Run) -> dict[str, Any]:
            drawn = replace(board, routes=run.drawn)
            routes, tags = self._pool.numbers(drawer.routes(drawn)), self._pool.numbers(drawer.stop_values(drawn))
            return {"revenue": run.revenue, "trains": self._pool.number(run.trains), "routes": routes, "tags": tags}

        better = [replace(route, color=palette.INK, dashed=True) for route in found.best.drawn if found.missed]
        hexes = {name for run in (found.taken, found.best) for route in run.drawn for name, _ in route.paths}
        return {
            **{name: getattr(found, name) for name in ("frame", "round", "operator", "president", "proven", "missed")},
            "taken": side(found.taken),
            "best": side(found.best),
            "overlay": self._pool.numbers(drawer.routes(replace(board, routes=better))),
            "view": drawer.view_of(hexes),
        }


def _shows_routes(before: State | None, game: State) -> bool:
    """A run stays on the board until its operator's turn ends."""
    takings = LATEST_TAKINGS[game]
    if before and takings is not LATEST_TAKINGS[before]:
        return True
    if not takings.routes or (operator := takings.routes[0].operator) is not game.operator:
        return False
    last = game.last_run.get(operator)
    return TAKINGS[game] is takings or bool(last and (last.turn, last.round_number) == (game.turn, game.round_number))
