"""The report on a game: one page, with no need of a network, that steps through it."""

from __future__ import annotations

from collections.abc import Iterable

from convert18.game import Game
from convert18.render.market import placed_cells, zones_of
from convert18.render.pages import templates
from convert18.render.wording.endings import end_reason
from convert18.study.report.film import Film
from convert18.study.report.reviews import misses_by_president


def write_report(positions: Iterable[Game], seconds_a_run: float) -> str:
    film, game = Film.shot(positions, seconds_a_run)
    setup, result = game.state.rules.setup, game.result()
    zones = zones_of(setup)
    scores = [(each.name, result[each.id]) for each in game.players if each.id in result]
    return (
        templates()
        .get_template("game.html")
        .render(
            game=game,
            ending=f"Game over. {end_reason(setup, game.end_reason or '')}" if game.finished else "Unfinished",
            scores=[(name, film.cash(score)) for name, score in sorted(scores, key=lambda each: -each[1])],
            board=film.empty_board(),
            cells=list(placed_cells(setup.market, zones)),
            zones=list(zones.values()),
            runs=film.runs,
            misses=misses_by_president(film.runs),
            picks=film.log.picks if game.finished else {},
            cash=film.cash,
            film=film.as_data(game),
        )
    )
