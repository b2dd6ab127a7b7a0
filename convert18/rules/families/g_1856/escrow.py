"""Escrow: the bank keeps the price of a corporation's last five shares until track joins it to its destination."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bundle,
    Entity,
    GameTable,
    Hex,
    Leg,
    Offers,
    Operator,
    Rulebook,
    State,
    Step,
    Stop,
    Train,
    certificates,
    closing,
    markers,
    money,
    opening,
    operators,
    override,
    progress,
    reach,
    trading,
)
from convert18.mechanics import moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.track import DestinationConnection
from convert18.rules.families.g_1856.capital import NEW_CAPITALIZATION, capitalization_for


class Destination(NamedTuple):
    """The hex from which track must lead, and those of which it must reach one."""

    start: Hex
    goals: tuple[Hex, ...]


IN_ESCROW = GameTable[Operator, int](0)
DESTINATION = GameTable[Operator, Destination | None](None)  # Until it is reached, or no longer matters.
_PAID_AT_ONCE = 50  # Percent.


def escrow_until_connected(book: Rulebook, destinations: Mapping[str, Any]) -> None:
    def set_destinations(game: State) -> None:
        for name, places in destinations.items():
            corporation = game.rules.corporations[name]
            DESTINATION[game, corporation] = destination = _read(game, corporation, places)
            markers.mark(game, destination.goals[0], name)

    moves.use(book, DestinationConnection)
    book.use_steps(Escrow=EscrowStep)
    book.after(opening.set_up, set_destinations)
    book.after(progress.train_enters_play, _drop_idle_destinations)
    book.after(closing.close, _drop_destination)
    book.adjust(capitalization_for, _none_if_connected)
    book.adjust(trading.payee_for, _payee)
    book.before(trading.buy, _hold_back)
    show_figures(book, _show_escrow)


def _show_escrow(game: State) -> Figures:
    for corporation, destination in DESTINATION.items(game):
        if destination:
            yield corporation, "Destination", " or ".join(each.id for each in destination.goals)
            yield corporation, "Escrow", money.as_text(game, IN_ESCROW[game, corporation])


def _read(game: State, corporation: Operator, places: Any) -> Destination:
    """A title gives a hex, or a list: the goal, which may be several hexes, and perhaps a start other than the home."""
    goal, start, *_ = _listed(places) + game.charter[corporation].homes
    return Destination(game.rules.hexes[start], tuple(game.rules.hexes[each] for each in _listed(goal)))


def _listed(places: Any) -> tuple[Any, ...]:
    return (places,) if isinstance(places, str) else tuple(places)


def _none_if_connected(game: State, corporation: Operator, usual: str) -> str:
    return "incremental" if usual == "escrow" and DESTINATION[game, corporation] is None else usual


def _drop_destination(game: State, corporation: Operator) -> None:
    if destination := DESTINATION[game, corporation]:
        markers.unmark(game, destination.goals[0], corporation.id)
    DESTINATION[game, corporation], IN_ESCROW[game, corporation] = None, 0


def _drop_idle_destinations(game: State, train: Train, buyer: Operator | None) -> None:
    if NEW_CAPITALIZATION[game] != "escrow":
        for corporation, _ in DESTINATION.items(game):
            if corporation not in game.started:
                _drop_destination(game, corporation)


def _is_escrow_sale(game: State, bundle: Bundle) -> bool:
    return bundle.holder is bundle.corporation and game.charter[bundle.corporation].capitalization == "escrow"


def _payee(game: State, bundle: Bundle, usual: Entity) -> Entity:
    sold = 100 - certificates.percent_held(game, bundle.corporation, bundle.corporation)
    return bundle.corporation if _is_escrow_sale(game, bundle) and sold < _PAID_AT_ONCE else usual


def _hold_back(game: State, buyer: Entity, bundle: Bundle, price: int) -> None:
    if _is_escrow_sale(game, bundle) and trading.payee_for(game, bundle) is BANK:
        IN_ESCROW[game, bundle.corporation] += price


def _is_connected(game: State, corporation: Operator, destination: Destination | None) -> bool:
    """By anyone's track, whatever stations stand in the way. On the site it may also run through an offboard."""
    if destination is None:
        return False
    starts, behind = game.laid[destination.start].cities, set[Leg]()
    while starts:
        reached = reach.traced(game, corporation, starts=starts, through_tokens=True, avoid=behind)
        if any(goal in reached.hexes for goal in destination.goals):
            return True
        arrivals = (leg.node for leg in reached.legs if not leg.terminal)
        starts = tuple(stop for stop in arrivals if isinstance(stop, Stop) and stop.kind == "offboard")
        behind.update(way for leg in reached.legs for way in (leg, leg.reverse))
    return False


def _may_claim(game: State, corporation: Operator) -> bool:
    """Some old games were played to the alternate destinations without saying so, and the site still takes them."""
    destination = DESTINATION[game, corporation]
    if game.trusting or destination is None or _is_connected(game, corporation, destination):
        return True
    other = game.rules.constants["ALTERNATE_DESTINATIONS"].get(corporation.id)
    return other is not None and _is_connected(game, corporation, _read(game, corporation, other))


class EscrowStep(Step):
    """After each turn's track. The site takes its action unasked, and game files record that."""

    task = "check for destinations reached"
    is_automatic = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DestinationConnection,) if entity is self.actor(game) else ()

    def list_destination_connection(self, game: State, operator: Entity) -> list[DestinationConnection]:
        connected = (each for each in game.corporations if _is_connected(game, each, DESTINATION[game, each]))
        return [DestinationConnection(operator, tuple(connected))]

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        for corporation in action.corporations or ():
            if not _may_claim(game, corporation):
                raise IllegalAction(f"{corporation} is not connected to its destination")
            game.note("{} has reached its destination", corporation)
            if held := IN_ESCROW[game, corporation]:
                money.pay(game, BANK, held, corporation)
                game.note("{} gets {:$} out of escrow", corporation, held)
            _drop_destination(game, corporation)
            if game.charter[corporation].capitalization == "escrow":
                operators.amend(game, corporation, capitalization="incremental")
        self.finish(game)
