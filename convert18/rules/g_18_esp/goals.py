"""A major floats with four shares' capital. Its destination, an offboard and a harbour each bring more, and a token."""

from convert18.kit import (
    BANK,
    Corporation,
    DividendStep,
    Entity,
    GameTable,
    Hex,
    Leg,
    Offers,
    Operator,
    RouteStep,
    Rulebook,
    RunRoutes,
    State,
    Step,
    TrackStep,
    as_operator,
    board,
    events,
    faults,
    money,
    opening,
    operators,
    override,
    reach,
    refuse_if,
    routes,
    stations,
    tokens,
    turns,
)
from convert18.mechanics import moves
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.track import DestinationConnection

DESTINATION, _OFFBOARD, _HARBOUR = _GOALS = ("destination", "offboard", "harbour")

_LEFT = GameTable[Entity, tuple[str, ...]](())

_FIRST_CAPITAL = 4  # In shares.
_LATE_FLOAT_PERCENT = 60


def add_to(book: Rulebook) -> None:
    moves.use(book, DestinationConnection)
    book.use_steps(CheckDestinationConnection=DestinationStep)
    book.after(opening.set_up, _set_goals)
    book.replace(operators.float_corporation, _float)
    book.after_taking(RunRoutes, _credit_the_run)
    book.on_event("float_60", _waive_goals_of_latecomers)
    show_figures(book, _show_goals)


def _set_goals(game: State) -> None:
    for corporation in game.corporations:
        if not is_minor(game, corporation):
            _LEFT[game, corporation] = _GOALS
            for token in game.tokens[corporation][-len(_GOALS) :]:
                stations.strike_off(game, corporation, token)


def _float(game: State, corporation: Corporation) -> None:
    shares = _FIRST_CAPITAL if _LEFT[game, corporation] else game.charter[corporation].total_shares
    game.tell(events.Floated(corporation, capital := game.par[corporation].price * shares))
    money.pay(game, BANK, capital, corporation)


def _destination(game: State, corporation: Entity) -> Hex:
    card = next(card for card in game.rules.setup.corporations if card.sym == corporation.id)
    return game.rules.hexes[card.extra[DESTINATION]]


def _tick_off(game: State, corporation: Operator, goal: str) -> None:
    _LEFT[game, corporation] = tuple(other for other in _LEFT[game, corporation] if other != goal)
    stations.add_token(game, corporation, game.rules.printed.tokens[corporation][-1].price)
    if goal == DESTINATION:
        board.remove_icons(game, _destination(game, corporation), corporation.id)


def _reach_goal(game: State, corporation: Operator, goal: str) -> None:
    if goal in _LEFT[game, corporation]:
        _tick_off(game, corporation, goal)
        capital = game.par[corporation].price * (len(_GOALS) - len(_LEFT[game, corporation]))
        money.pay(game, BANK, capital, corporation)
        game.note("{} reaches its {} goal, and gets {:$} and a token", corporation, goal, capital)


def _credit_the_run(game: State, action: RunRoutes) -> None:
    stops = [stop for route in routes.TAKINGS[game].routes for stop in route.stops]
    if any(stop.kind == "offboard" for stop in stops):
        _reach_goal(game, as_operator(action.entity), _OFFBOARD)
    if any(stop.laid.tile.color == "blue" for stop in stops):
        _reach_goal(game, as_operator(action.entity), _HARBOUR)


def _waive_goals_of_latecomers(game: State) -> None:
    """They get all their capital and tokens at once, but must sell more to float."""
    for corporation in game.corporations:
        if corporation not in game.floated:
            operators.amend(game, corporation, float_percent=_LATE_FLOAT_PERCENT)
            for goal in _LEFT[game, corporation]:
                _tick_off(game, corporation, goal)


def _is_connected(game: State, corporation: Operator) -> bool:
    """On the site the way may even lead through offboards."""
    onward: list[Leg] = []
    while True:
        reached = reach.traced(game, corporation, through_tokens=True, from_track=onward)
        exits = (leg for stop in reached.stops if stop.kind == "offboard" for leg in stop.legs)
        unused = [leg for leg in exits if leg not in onward and leg.reverse not in reached.legs]
        if not unused:
            return _destination(game, corporation) in reached.hexes
        onward += unused


def _is_about_to_withhold(game: State) -> bool:
    """Whether nothing but its destination keeps a corporation from a dividend of nothing."""
    turn = (game.round.step(kind) for kind in (TrackStep, RouteStep, DividendStep))
    left = [step for step in turn if step.is_active(game)]
    return bool(left) and not any(step.waits(game) for step in left)


class DestinationStep(Step):
    """Track to the destination counts whatever blocks it. The site does not wait for this when it loads a game."""

    task = "note that it has reached its destination"
    is_automatic = True
    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or DESTINATION not in _LEFT[game, entity]:
            return ()
        return (DestinationConnection,) if game.trusting or _is_connected(game, as_operator(entity)) else ()

    @override
    def waits(self, game: State) -> bool:
        actor = self.actor(game)
        return not game.trusting and actor is not None and bool(self.offers(game, actor))

    def list_destination_connection(self, game: State, corporation: Corporation) -> list[DestinationConnection]:
        return [DestinationConnection(corporation, corporations=(corporation,))]

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        refuse_if(None if action.entity in (action.corporations or ()) else "a corporation notes its own destination")
        if not game.trusting and _is_about_to_withhold(game):
            faults.SITE_FAULT[game] = f"on loading, {action.entity} withholds before it has reached its destination"
        _reach_goal(game, as_operator(action.entity), DESTINATION)
        if not tokens.TOKENED[game]:
            turns.reopen(game, game.round.step(TrackStep))  # For the new token.


def _show_goals(game: State) -> Figures:
    for corporation in filter(game.started.__contains__, game.corporations):
        if left := _LEFT[game, corporation]:
            named = [_destination(game, corporation).id if goal == DESTINATION else goal for goal in left]
            yield corporation, "Goals left", ", ".join(named)
