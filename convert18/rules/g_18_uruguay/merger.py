"""Forming the state railway from the debtors that are within their limit of loans. The first two have no choice."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bundle,
    Cell,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Player,
    RemoveToken,
    State,
    Step,
    Token,
    certificates,
    closing,
    faults,
    market,
    money,
    operators,
    override,
    ownership,
    stations,
    trading,
)
from convert18.mechanics import loans, nationals, token_merging
from convert18.rules.g_18_uruguay import finance
from convert18.rules.g_18_uruguay.parties import state_railway

_COMPELLED = 2
_EXCHANGE_RATE = 2  # Of their shares, for one of the state railway.

_FOUNDERS = GameVar[tuple[Corporation, ...]](())
_VOLUNTEERS = GameVar[tuple[Corporation, ...]](())
_FIRST_SERVED = GameVar(0)  # A seat.
_HOMES = GameVar[tuple[Token, ...]](())  # The tokens that have taken the place of home stations.


def _is_debtor(game: State, entity: Entity) -> bool:
    if not isinstance(entity, Corporation) or entity in game.closed:
        return False
    return loans.HELD[game, entity] > 0 and not finance.excess_loans(game, entity)


def found(game: State, last_to_act: Entity | None) -> None:
    """Settle who is compelled, and the share price. With no debtor, there is no state railway."""
    national = state_railway(game)
    if isinstance(president := ownership.player_behind(game, last_to_act), Player):
        _FIRST_SERVED[game] = game.players.index(president)
    else:
        faults.SITE_FAULT[game] = f"it looks for the president of {last_to_act}, which has closed"
    debtors = [each for each in game.order if isinstance(each, Corporation) and _is_debtor(game, each)]
    _FOUNDERS[game] = founders = tuple(debtors[:_COMPELLED])
    if not founders:
        game.note("No corporation is nationalised, and {} leaves the game", national)
        closing.withdraw(game, national)
        game.closed |= {national}
        return
    nationals.open_at(
        game, national, _cell_for(game, sum(game.price[each].price for each in founders) // len(founders))
    )
    game.note("{} will take over {}, and starts at {:$}", national, founders, game.price[national].price)
    operators.amend(game, national, floatable=True)


def _cell_for(game: State, average: int) -> Cell:
    """The dearest that does not pass the average, as low down as there is one. The top left cell is the least."""
    cells = [cell for row in game.rules.market.rows[: game.rules.constants["RPTLA_STOCK_ROW"]] for cell in row if cell]
    if average < cells[0].price:
        return cells[0]
    return max((cell for cell in cells if cell.price <= average), key=lambda cell: (cell.price, cell.row))


def _founders_shares(game: State, player: Player) -> int:
    return sum(certificates.shares_held(game, player, each) for each in _FOUNDERS[game])


def _shares_due(game: State, player: Player) -> int:
    presidencies = sum(game.owner[each] is player for each in _VOLUNTEERS[game])
    return _founders_shares(game, player) // _EXCHANGE_RATE + presidencies


def may_join(game: State, entity: Entity) -> bool:
    if not _is_debtor(game, entity) or entity in _FOUNDERS[game]:
        return False
    return sum(_shares_due(game, player) for player in game.players) < game.charter[state_railway(game)].total_shares


def join(game: State, corporation: Corporation) -> None:
    game.note("{} is handed over to {}", corporation, state_railway(game))
    _VOLUNTEERS[game] += (corporation,)


def complete(game: State) -> None:
    """Exchange the shares, and hand everything over. Those that stay lose a step for each loan over their limit."""
    national, absorbed = state_railway(game), (*_FOUNDERS[game], *_VOLUNTEERS[game])
    first = _FIRST_SERVED[game]
    for player in (*game.players[first:], *game.players[:first]):
        _exchange_shares(game, player)
    if national in game.floated and game.owner[national] is None:
        faults.SITE_FAULT[game] = f"it looks for the president of {national}, which has none"
    for corporation in game.corporations:
        if excess := finance.excess_loans(game, corporation):
            market.move(game, corporation, "left", excess)
    for corporation in absorbed:
        nationals.take_over(game, national, corporation)
    _take_over_stations(game, absorbed)
    for corporation in absorbed:
        loans.write_off(game, corporation)
        closing.withdraw(game, corporation)
        game.closed |= {corporation}
    _set_certificate_limit(game)


def _exchange_shares(game: State, player: Player) -> None:
    """An odd share is paid for. The president's certificate comes only by a swap, unless one player gets everything."""
    national = state_railway(game)
    if due := _shares_due(game, player):
        certs = certificates.in_ipo(game, national)
        if due < game.charter[national].total_shares:
            certs = tuple(cert for cert in certs if not cert.president)[:due]
        bundle = Bundle.of(national, *certs)
        game.note("{} receives {}% of {}", player, bundle.percent, national)
        trading.transfer(game, bundle, player)
    if _founders_shares(game, player) % _EXCHANGE_RATE:
        amount = game.price[national].price // _EXCHANGE_RATE
        money.pay(game, BANK, amount, player)
        game.note("{} receives {:$} for an odd share", player, amount)


def _station_limit(game: State) -> int:
    return len(game.rules.printed.tokens[state_railway(game)])


def _take_over_stations(game: State, absorbed: Sequence[Corporation]) -> None:
    """Homes come first, and enough of them leave no room for the others."""
    national, placed = state_railway(game), token_merging.placed_tokens(game, absorbed)
    homes = [token for token in placed if token is game.tokens[token.owner][0]]
    others = [token for token in placed if token not in homes] if len(homes) < _station_limit(game) else []
    for _ in range(len(homes) + len(others) - _station_limit(game)):
        stations.add_token(game, national)
    for old in (*homes, *others):
        new = stations.unplaced(game, national)[0]
        if game.placed[old] not in stations.cities_of(game, national):
            stations.substitute(game, old, new)
            if old in homes:
                _HOMES[game] += (new,)
        elif old in others:
            stations.strike_off(game, national, new)
    for token in placed:
        stations.lift(game, token)


def _set_certificate_limit(game: State) -> None:
    """By the number of corporations that are left."""
    limits = game.rules.constants["CERT_LIMIT_NATIONALIZATION"][str(len(game.players))]
    fewest = min(map(int, limits))
    if len(game.corporations) < fewest:
        faults.SITE_FAULT[game] = f"it has no certificate limit for {len(game.corporations)} corporations"
    game.cert_limit = limits[str(max(len(game.corporations), fewest))]
    game.note("The certificate limit is now {}", game.cert_limit)


class SurplusStationStep(Step):
    """The state railway gives up stations until it is within its limit, and homes only if it has too many of those."""

    task = "give up a station"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        national = state_railway(game)
        has_too_many = len(stations.cities_of(game, national)) > _station_limit(game)
        return (RemoveToken,) if entity is national and entity is self.actor(game) and has_too_many else ()

    def list_remove_token(self, game: State, national: Operator) -> list[RemoveToken]:
        placed = token_merging.placed_tokens(game, [national])
        hexes = {game.placed[token].hex for token in [each for each in placed if each not in _HOMES[game]] or placed}
        spare = [(token, city) for token in placed if (city := game.placed[token]).hex in hexes]
        return [RemoveToken(national, city, game.slots[city].index(token)) for token, city in spare]

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        national = state_railway(game)
        if action not in self.list_remove_token(game, national):
            raise IllegalAction(f"slot {action.slot} on {action.city.hex.id} holds no station that may be given up")
        token = game.slots[action.city][action.slot]
        assert token
        stations.lift(game, token)
        stations.strike_off(game, national, token)
        game.note("{} gives up a station on {}", national, action.city.hex)
