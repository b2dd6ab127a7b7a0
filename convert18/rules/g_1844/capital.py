"""Most corporations get half of their capital when they float, and the rest when track joins home and destination."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    BankruptStep,
    Bundle,
    Corporation,
    Entity,
    GameTable,
    GameVar,
    Hex,
    Offers,
    OperatingRound,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    TokenStep,
    TrackStep,
    certificates,
    closing,
    markers,
    money,
    opening,
    operators,
    override,
    reach,
    stations,
    trading,
    turns,
)
from convert18.mechanics import moves, nationals
from convert18.mechanics.moves.track import DestinationConnection
from convert18.rules.g_1844 import alps
from convert18.rules.g_1844.kinds import HISTORICAL, REGIONAL, is_a

_SHARES_TO_MARKET = 3  # Of the corporation whose presidency comes with a company, so that it floats at once.

DESTINATION = GameTable[Operator, Hex | None](None)  # Until it is reached, or no longer matters.
_FULL_CAPITAL = GameVar(False)


def half_at_destination(book: Rulebook) -> None:
    moves.use(book, DestinationConnection)
    round = book.round("operating").played_as(DestinationsFirst).insert_before(BankruptStep, ClaimStep())
    round.insert_after(TrackStep, Pause()).insert_after(TokenStep, Pause())
    book.after(opening.set_up, _mark_destinations)
    book.after(operators.after_par, _equip)
    book.replace(operators.float_corporation, _float)
    book.after(closing.close, _forget_destination)
    book.on_event("full_capitalization", _capitalize_fully)


def _mark_destinations(game: State) -> None:
    for card in game.rules.setup.corporations:
        for hex_id in card.destination_coordinates:
            DESTINATION[game, game.rules.corporations[card.sym]] = game.rules.hexes[hex_id]
            markers.mark(game, game.rules.hexes[hex_id], card.sym)


def _forget_destination(game: State, operator: Operator) -> None:
    if hex := DESTINATION[game, operator]:
        markers.unmark(game, hex, operator.id)
        DESTINATION[game, operator] = None


def _equip(game: State, corporation: Corporation) -> None:
    """A historical corporation has one token at the lowest par price, and one more for each step up."""
    if is_a(game, corporation, HISTORICAL):
        count = sum(cell.price <= game.par[corporation].price for cell in operators.par_cells(game, corporation))
        game.tokens[corporation] = game.tokens[corporation][:count]
        game.note("The number of tokens of {} is {}", corporation, count)
    if game.round.name == "initial":
        certs = certificates.in_ipo(game, corporation)[:_SHARES_TO_MARKET]
        game.note("{} shares of {} go to the market", len(certs), corporation)
        trading.transfer(game, Bundle.of(corporation, *certs), POOL)
        operators.float_corporation(game, corporation)


def _half_capital(game: State, corporation: Operator) -> int:
    return game.par[corporation].price * game.charter[corporation].total_shares // 2


def _float(game: State, corporation: Corporation) -> None:
    in_full = is_a(game, corporation, REGIONAL) or _FULL_CAPITAL[game]
    nationals.float_with(game, corporation, _half_capital(game, corporation) * (2 if in_full else 1))


def _capitalize_fully(game: State) -> None:
    _FULL_CAPITAL[game] = True
    for corporation in game.corporations:
        if is_a(game, corporation, HISTORICAL) and corporation not in game.floated:
            _forget_destination(game, corporation)


def _arrivals(game: State) -> tuple[Corporation, ...]:
    return tuple([each for each in game.corporations if each in game.floated and _has_arrived(game, each)])


def _has_arrived(game: State, corporation: Corporation) -> bool:
    """A destination in the mountains is reached when anyone builds its tunnel."""
    goal = DESTINATION[game, corporation]
    if goal is None:
        return False
    cities = game.laid[game.rules.hexes[game.charter[corporation].homes[0]]].cities
    own = stations.cities_of(game, corporation)
    home = [city for city in cities if city in own or stations.reserved_slot(game, city, corporation) is not None][:1]
    if home and goal.id in game.rules.constants["TUNNEL_HEXES"]:
        return alps.has_tunnel(game.laid[goal])
    return goal in reach.traced(game, corporation, starts=home).hexes


class ClaimStep(Step):
    """Whoever is operating records the corporations that have reached their destinations."""

    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DestinationConnection,) if entity is self.actor(game) and (game.trusting or _arrivals(game)) else ()

    def list_destination_connection(self, game: State, operator: Entity) -> list[DestinationConnection]:
        return [DestinationConnection(operator, arrivals)] if (arrivals := _arrivals(game)) else []

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        if not action.corporations:
            raise IllegalAction("name the corporations that have reached their destinations")
        for corporation in action.corporations:
            if corporation not in game.par or not (game.trusting or corporation in _arrivals(game)):
                raise IllegalAction(f"{corporation} has no destination that it has just reached")
            _forget_destination(game, corporation)
            game.note("{} reaches its destination, and receives {:$}", corporation, _half_capital(game, corporation))
            money.pay(game, BANK, _half_capital(game, corporation), corporation)


class DestinationsFirst(OperatingRound):
    """The site records an arrival unasked, so nothing else is listed while one is due.

    In older games it waited for the corporation's home station, so until then the arrival is only one of the moves.
    """

    @override
    def openings(self, game: State) -> Iterator[tuple[Step, Entity, type[Action]]]:
        is_due = any(stations.cities_of(game, each) for each in _arrivals(game))
        if is_due and turns.acting(game) is turns.current(game):
            return iter([(self.step(ClaimStep), turns.current(game), DestinationConnection)])
        return super().openings(game)


class Pause(Step):
    """The site looks for arrivals after track and after stations, and game files record a pass there."""

    task = "check for destinations reached"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Pass,) if entity is self.actor(game) else ()

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        self.finish(game)
