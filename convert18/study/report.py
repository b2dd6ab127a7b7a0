"""The report on a game: one page, with no need of a network, that steps through it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import Any, NamedTuple

from convert18.engine import journal, money
from convert18.engine.routes.running import LATEST_TAKINGS, runner
from convert18.engine.state import State
from convert18.game import Game
from convert18.picture import colors_of, position_of
from convert18.render import MapDrawer
from convert18.render.charts import Series, line_chart
from convert18.render.market import placed_cells, zones_of
from convert18.render.pages import templates
from convert18.render.palette import ROUTE_COLORS, WHITE, color
from convert18.solver import best_routes
from convert18.study import standings
from convert18.study.tables import round_ends


class RunReview(NamedTuple):
    frame: int
    round: str
    operator: str
    taken: int
    best: int
    proven: bool

    @property
    def is_short(self) -> bool:
        return self.taken < self.best


class _Pool(dict[str, int]):
    """Numbers each distinct value, so that the page holds it once."""

    def number(self, value: Any) -> int:
        return self.setdefault(json.dumps(value), len(self))

    def values_in_order(self) -> list[Any]:
        return [json.loads(text) for text in self]


class _Film:
    """The frames of a game, each made of numbers from one pool."""

    def __init__(self, seconds_a_run: float) -> None:
        self.seconds_a_run = seconds_a_run
        self.pool = _Pool()
        self.frames: list[list[int]] = []
        self.log: list[str] = []
        self.runs: list[RunReview] = []
        self.drawer: MapDrawer | None = None
        self._before: State | None = None

    def shoot(self, positions: Iterable[Game]) -> Iterator[Game]:
        for game in positions:
            self._add(game, self._before)
            self._before = game.state
            yield game

    def _add(self, game: Game, before: State | None) -> None:
        state, number = game.state, self.pool.number
        self.drawer = self.drawer or MapDrawer(state.rules.setup)
        self.log += journal.lines(state, before.journal if before else None)
        routes = LATEST_TAKINGS[state].routes
        has_just_run = before is not None and LATEST_TAKINGS[state] is not LATEST_TAKINGS[before]
        if before and has_just_run:
            self._review(before, state)
        position = position_of(state, with_routes=has_just_run or bool(routes and routes[0].operator is state.operator))
        waiting = "the game is over" if game.finished else f"{game.acting} to act"
        action_id = (game.last_action or {}).get("id")
        parts = (
            standings.round_name(state),
            f"phase {state.phase.name}, {waiting}" + ("" if action_id is None else f" (after action id {action_id})"),
            [number(piece) for piece in self.drawer.pieces(position)],
            [number(row) for row in _player_rows(state)],
            [number(row) for row in _operator_rows(state)],
            list(_markers(state)),
        )
        self.frames.append([*map(number, parts), len(self.log)])

    def _review(self, before: State, after: State) -> None:
        takings, operator = LATEST_TAKINGS[after], runner(before)
        if operator and all(route.operator is operator for route in takings.routes):
            best = best_routes(before, operator, self.seconds_a_run)
            review = RunReview(
                len(self.frames), standings.round_name(before), operator.id, takings.revenue, best.paid, best.optimal
            )
            self.runs.append(review)


def _player_rows(game: State) -> Iterator[list[str]]:
    for each in standings.players(game):
        cash, worth = money.as_text(game, each.cash), money.as_text(game, each.worth)
        yield [each.player.name, cash, worth, standings.holdings_text(each.holdings), ", ".join(each.companies)]


def _operator_rows(game: State) -> Iterator[list[str]]:
    for each in standings.operators(game):
        price = "" if each.price is None else money.as_text(game, each.price)
        also = [*each.companies, *([f"{each.loans} loans"] if each.loans else [])]
        figures = [money.as_text(game, each.cash), price, f"{each.market_percent}%"]
        yield [each.operator.id, each.president, *figures, ", ".join(each.trains), ", ".join(also)]


def _markers(game: State) -> Iterator[list[str]]:
    for corporation in game.corporations:
        if cell := game.price.get(corporation):
            fill, ink = colors_of(game, corporation)
            yield [cell.id, corporation.id, color(fill), color(ink, WHITE)]


def write_report(positions: Iterable[Game], seconds_a_run: float) -> str:
    film = _Film(seconds_a_run)
    ends = list(round_ends(film.shoot(positions)))
    game, states = ends[-1][0], [state for _, state in ends]
    assert film.drawer
    labels, setup = [standings.round_name(state) for state in states], game.state.rules.setup
    worths = [{each.player: each.worth for each in standings.players(state)} for state in states]
    players = [
        Series(each.name, shade, [at.get(each) for at in worths])
        for each, shade in zip(game.players, cycle(ROUTE_COLORS))
    ]
    prices = [
        Series(
            each.id,
            colors_of(game.state, each)[0],
            [cell.price if (cell := state.price.get(each)) else None for state in states],
        )
        for each in dict.fromkeys(each for state in states for each in state.corporations if each in state.price)
    ]
    zones, result = zones_of(setup), game.result()
    return (
        templates()
        .get_template("game.html")
        .render(
            game=game,
            scores=sorted(((result.get(each.id, 0), each.name) for each in game.players), reverse=True),
            board=film.drawer.picture('<g id="board"></g>'),
            cells=list(placed_cells(setup.market, zones)),
            zones=list(zones.values()),
            charts=[
                (name, line_chart(name, labels, lines), lines)
                for name, lines in (("Worth", players), ("Share prices", prices))
            ],
            runs=film.runs,
            film={"pool": film.pool.values_in_order(), "frames": film.frames, "log": film.log},
        )
    )
