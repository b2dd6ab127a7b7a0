"""What a person may ask to see at any question."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from convert18.engine import trains
from convert18.engine.board.graph import Hex
from convert18.engine.entities import Company, Operator
from convert18.engine.routes.running import runner
from convert18.hotseat import companies, tile_art
from convert18.hotseat.market_chart import show_market
from convert18.hotseat.overview import show_position
from convert18.hotseat.questions import proposal
from convert18.hotseat.sight import Sight
from convert18.hotseat.table import Table
from convert18.hotseat.terminal import Terminal
from convert18.hotseat.train_supply import show_trains
from convert18.solver import BestRoutes, best_routes

_LOG_LINES = 30
_SEARCH_SECONDS = 10
_Piece = TypeVar("_Piece", Company, Operator, Hex)


class Lookups:
    """Each takes what was typed after its name."""

    def __init__(self, table: Table, terminal: Terminal, sight: Sight) -> None:
        self.table, self.terminal, self.sight, self.game = table, terminal, sight, sight.state

    def show(self, name: str) -> None:
        show_position(self.terminal, self.sight, whole=True)

    def market(self, name: str) -> None:
        show_market(self.terminal, self.game)

    def trains(self, name: str) -> None:
        show_trains(self.terminal, self.sight)

    def log(self, name: str) -> None:
        for line in self.table.game.log[-_LOG_LINES:]:
            self.terminal.say(f"  {line}")

    def companies(self, name: str) -> None:
        game = self.game
        still_open = [company for company in game.companies if company not in game.closed]
        chosen = self._named(name, game.companies, "company") if name else still_open
        companies.show_cards(self.terminal, self.sight, sorted(chosen, key=lambda company: not game.owner[company]))
        if not name and not chosen:
            self.terminal.say("No company is open.")

    def hex(self, name: str) -> None:
        game, say = self.game, self.terminal.say
        for hex in self._named(name, game.laid, "hex"):
            laid = game.laid[hex]
            for line in tile_art.picture(laid.tile, hex, game.rules.setup.layout):
                say(line.rstrip())
            tile = "as printed" if laid.preprinted else f"tile {laid.tile.name}"
            say(f"{hex}: {tile} ({tile_art.features(laid.tile)}), {tile_art.track(laid.tile, hex)}.")
            if laid.tile.cost:
                say(f"The next tile costs {self.sight.money(laid.tile.cost)}.")
            for city in laid.stops:
                if tokens := game.slots.get(city):
                    say(f"City {city.index}: {', '.join(token.owner.id if token else 'free' for token in tokens)}.")

    def best(self, name: str) -> None:
        game = self.game
        in_play = [each for each in (*game.minors, *game.corporations) if game.owner[each]]
        if name:
            operators = self._named(name, in_play, "corporation in play")
        elif running := runner(game):
            operators = [running]
        elif not (operators := [each for each in in_play if game.owner[each] is self.sight.viewer]):
            self.terminal.say("You run no corporation. Name one, after `best`.")
        for operator in operators:
            fresh = game.scratch()
            fresh.has_run = frozenset()  # After a run, the question is what the next one would earn.
            if not trains.runnable(fresh, operator):
                self.terminal.say(f"{operator} has no train to run.")
                continue
            best = best_routes(fresh, operator, _SEARCH_SECONDS)
            self.terminal.say(f"{operator}, on the board as it stands: {run_summary(self.sight, best)}")
            show_run(self.terminal, self.sight, best)

    def hint(self, name: str) -> None:
        action = self.table.hint(self.sight.viewer)
        if action is None:
            self.terminal.say("There is no move to suggest.")
            return
        who = "" if action.entity is self.table.game.acting else f", using {action.entity}"
        self.terminal.say(f"A bot's move{who}: {proposal(self.game, action)}.")

    def _named(self, name: str, pieces: Iterable[_Piece], noun: str) -> list[_Piece]:
        found = [piece for piece in pieces if name.casefold() in (piece.id.casefold(), _long_name(piece).casefold())]
        if not name or not found:
            self.terminal.say(f"There is no {noun} called {name}." if name else f"Name the {noun} too.")
        return found if name else []


def _long_name(piece: Company | Operator | Hex) -> str:
    return (piece.location_name or piece.id) if isinstance(piece, Hex) else piece.name


class Lookup(NamedTuple):
    answer: Callable[[Lookups, str], None]
    argument: str
    meaning: str


LOOKUPS: Mapping[str, Lookup] = {
    "show": Lookup(Lookups.show, "", "The whole position"),
    "market": Lookup(Lookups.market, "", "The stock market"),
    "trains": Lookup(Lookups.trains, "", "The trains and phases to come"),
    "companies": Lookup(Lookups.companies, "[NAME]", "Each private company's income and power"),
    "hex": Lookup(Lookups.hex, "NAME", "A hex's track and stations"),
    "best": Lookup(Lookups.best, "[NAME]", "A corporation's best run"),
    "hint": Lookup(Lookups.hint, "", "What a bot would do"),
    "log": Lookup(Lookups.log, "", "What has happened lately"),
}


def run_summary(sight: Sight, best: BestRoutes) -> str:
    subsidy = f" and a subsidy of {sight.money(best.subsidy)}" if best.subsidy else ""
    return f"the best run{'' if best.optimal else ' found'}, {sight.money(best.paid)}{subsidy}"


def show_run(terminal: Terminal, sight: Sight, best: BestRoutes) -> None:
    hexes = {hex.id: str(hex) for hex in sight.state.laid}
    names = {train.id: trains.model(sight.state, train).name for train in sight.state.train_owner}
    for run in best.runs:
        stops = " - ".join(hexes.get(stop, stop) for stop in run.stops)
        terminal.say(f"  {names.get(run.train, run.train)} train, {sight.money(run.revenue)}: {stops}")
    if extra := best.action.extra_revenue:
        terminal.say(f"  plus {sight.money(extra)} that belongs to no route")
    if best.forfeit < 0:
        terminal.say(f"  plus {sight.money(-best.forfeit)} that comes with any run")
    elif best.forfeit:
        terminal.say(f"  less {sight.money(best.forfeit)} that is forfeited")
