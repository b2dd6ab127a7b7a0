"""1862's own search, against trying every run."""

from itertools import product
from math import prod

from digests import recorded_game

from convert18 import Corpus
from convert18.kit import Route, board, routes, trains
from convert18.records import counted_actions

MOST_RUNS = 400


def every_route(game, train):
    model = trains.model(game, train)
    longest = model.distance + 1 if isinstance(model.distance, int) else model.distance[0].visit
    found, ways = [], [((stop,), ()) for laid in game.laid.values() for stop in laid.stops]
    for stops, links in ways:
        route = Route(game.operator, train, model, stops, links)
        if stops[0].signature < stops[-1].signature and not routes.why_illegal(game, route):
            found.append(route)
        if sum(stop.kind != "town" for stop in stops) < longest:
            onward = (link for link in board.links_of(game, stops[-1]) if link.end not in stops)
            ways += [((*stops, link.end), (*links, link)) for link in onward]
    return found


def most_paid(game, choices):
    runs = ([route for route in choice if route] for choice in product(*choices))
    legal = (run for run in runs if not routes.why_illegal_together(game, run))
    return max(routes.priced(game, game.operator, run).revenue for run in legal)


def test_no_run_is_paid_more_than_the_one_that_is_proven_best(upstream, imported):
    record = recorded_game(upstream, "1862/46925")
    game, fleets = Corpus(imported("g_1862")).load_game({**record, "actions": []}), []
    for action in counted_actions(record):
        if action["type"] == "run_routes" and game.state.phase.index < 3:
            choices = [[None, *every_route(game.state, each)] for each in trains.runnable(game.state, game.acting)]
            if prod(map(len, choices)) <= MOST_RUNS:
                best = game.best_routes()
                assert (best.revenue, best.optimal) == (most_paid(game.state, choices), True)
                fleets.append(len(choices))
        for each in (action, *action.get("auto_actions", ())):
            game.apply({**each, "auto_actions": []}, trust=True)
    assert len(fleets) > 10
    assert max(fleets) > 2
