"""In place of its tiles, a corporation may convert the southern track between two cities to standard gauge."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Choose,
    Entity,
    Hex,
    Offers,
    Operator,
    Pass,
    Route,
    Rulebook,
    RunRoutes,
    State,
    Step,
    TrackStep,
    TurnVar,
    as_operator,
    board,
    claims,
    construction,
    override,
    reach,
    refuse_if,
    routes,
    running,
    snapshot,
)
from convert18.mechanics import gauges
from convert18.rules.g_18_carolinas import track

_CHOICE = "conversion"
_MARKER_TRAIN = "Convert-0"  # Game files write the stretch as a route of this train.
_IS_CONVERTING = TurnVar(False)


class Conversion(RunRoutes, abstract=True):
    """A listed stretch. Unlike a listed run, it is not left to the solver."""


def add_to(book: Rulebook) -> None:
    book.use_steps(Track=TrackOrConversionStep, ConvertTrack=ConversionStep)
    book.adjust(snapshot.move_words, _in_words)


def _in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Conversion):
        return "convert track", "-".join(dict.fromkeys(hex for way in action.routes[0].connections for hex in way))
    return usual


def _objection(game: State, stretch: Route) -> str | None:
    first, *between, last = stretch.stops
    if first.kind == "town" or last.kind == "town" or any(stop.kind != "town" for stop in between):
        return "a stretch runs from one city or offboard to the next"
    if len(set(stretch.stops)) < len(stretch.stops) or routes.why_illegal_together(game, [stretch]):
        return "a stretch uses nothing twice"
    if any(stop.visit_cost > 1 for stop in stretch.stops) or any(link.crosses_terminal for link in stretch.links):
        return "no train could run over that stretch"
    if any(stop.hex not in reach.of(game, stretch.operator).hexes for stop in stretch.stops):
        return f"{stretch.operator} must reach every stop of the stretch"
    return None


def _has_southern_track(stretch: Route) -> bool:
    return any(gauges.under(link) != {"broad"} for link in stretch.links)


def _stretches(game: State, operator: Operator) -> Iterator[Route]:
    train = game.rules.trains[_MARKER_TRAIN]
    ends = (stop for hex in reach.of(game, operator).hexes for stop in game.laid[hex].stops if stop.kind != "town")
    begun = [Route(operator, train, train.front, (stop,), ()) for stop in ends]
    for so_far in begun:
        for link in board.links_of(game, so_far.stops[-1]):
            if link.end not in so_far.stops:
                longer = Route(operator, train, train.front, (*so_far.stops, link.end), (*so_far.links, link))
                if link.end.kind == "town":
                    begun.append(longer)
                elif _has_southern_track(longer) and not _objection(game, longer):
                    yield longer


def _to_flip(game: State, stretch: Route) -> list[Hex]:
    return [
        hex
        for hex in stretch.hexes
        if track.gauges_of(tile := game.laid[hex].tile) == {"narrow"} and track.back_of(game, tile) and not tile.label
    ]


def _priced(game: State, stretch: Route) -> Route:
    """It earns nothing, but game files give the sum of its stops, if one of its cities has a free slot."""
    if any(None in game.slots.get(stop, ()) for stop in stretch.stops):
        stretch.revenue = sum(routes.stop_revenue(game, stop, stretch.model) for stop in stretch.stops)
    return stretch


class TrackOrConversionStep(TrackStep):
    task = "lay or convert track"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity is self.actor(game) and track.is_standardised(game) and not construction.LAYS_USED[game]:
            yield from (Choose, Pass)

    def list_choose(self, game: State, operator: Entity) -> list[Choose]:
        return [Choose(operator, _CHOICE)]

    def on_choose(self, game: State, action: Choose) -> None:
        if action.choice != _CHOICE:
            raise IllegalAction(f"the choice is {_CHOICE}")
        game.note("{} will convert track", action.entity)
        _IS_CONVERTING[game] = True
        self.finish(game)


class ConversionStep(Step):
    task = "choose the track to convert"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RunRoutes, Pass) if _IS_CONVERTING[game] and entity is self.actor(game) else ()

    def list_run_routes(self, game: State, operator: Operator) -> list[Conversion]:
        """One stretch for each set of tiles that can be flipped."""
        distinct = {frozenset(_to_flip(game, stretch)): stretch for stretch in _stretches(game, operator)}
        return [Conversion(operator, [claims.write(_priced(game, each))]) for hexes, each in distinct.items() if hexes]

    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        operator = as_operator(action.entity)
        if [claim.train.id for claim in action.routes] != [_MARKER_TRAIN]:
            raise IllegalAction(f"a conversion is one route of train {_MARKER_TRAIN}")
        readings = claims.readings(game, operator, action.routes[0])
        stretches = [each for each in readings if _has_southern_track(each)]
        if not stretches:
            raise IllegalAction("the stretch must follow connected track, some of which is southern")
        stretch = min(stretches, key=lambda each: _objection(game, each) is not None)
        if not game.trusting:
            refuse_if(_objection(game, stretch))
        running.LATEST_TAKINGS[game] = routes.Takings((_priced(game, stretch),))
        hexes = _to_flip(game, stretch)
        for hex in hexes:
            laid = game.laid[hex]
            back = track.back_of(game, laid.tile)
            assert back
            board.lay(game, hex, back, laid.copy)
        game.note("{} converts {} to standard gauge", operator, ", ".join(hex.id for hex in hexes) or "no tile")
        self.finish(game)
