"""The New York Central. In two rounds, minors that are connected to Albany trade themselves for its shares."""

from collections.abc import Iterator, Sequence
from math import ceil

from convert18.errors import IllegalAction, UnplayableTitle
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Cell,
    Corporation,
    Entity,
    GameVar,
    Hex,
    Merge,
    Offers,
    Operator,
    Pass,
    Player,
    Purpose,
    Round,
    RoundVar,
    Rulebook,
    State,
    Step,
    Stop,
    Token,
    certificates,
    closing,
    construction,
    market,
    money,
    opening,
    operating_round,
    operators,
    override,
    reach,
    refuse_if,
    sale_timing,
    stations,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import loans, token_merging
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.moves.track import DestinationConnection
from convert18.mechanics.places import hex_named
from convert18.rules.families.g_18_ny import acquisitions, fleet

_CORE_MINORS = "G18NY::Step::MergeWithNYC#mandatory_merge?"  # They count as connected, and must join.
_ROUNDS = 2

_IS_CALLED = GameVar(False)
_ROUNDS_PLAYED = GameVar(0)
_PAR = GameVar[Cell | None](None)
_FIRST_TO_JOIN = GameVar[Entity | None](None)  # The player whose minor formed it.
_JUST_CONNECTED = RoundVar(False)
_UNDECIDED = RoundVar[tuple[Corporation, ...]](())


def formation_rules(book: Rulebook) -> None:
    if _CORE_MINORS not in book.setup.constants:
        raise UnplayableTitle("its file was written by an older release and lacks the core minors, so import it again")
    book.after(opening.set_up, _float_like_the_others)
    book.after(operating_round.settle_move, _look_for_connection)
    book.on_event("nyc_formation", _call_formation)
    formation = FormationRound([JoinStep(), fleet.SalvageExcessStep()])
    book.add_round("formation", formation, after="operating", when=_is_due)
    book.round("formation").on_begin(_open_round).on_end(_close_round)

    book.adjust(operators.can_start, lambda game, each, founder, usual: usual and not _is_held_back(game, each))
    book.replace(stations.home_choices, _home_choices)
    book.adjust(
        sale_timing.is_time_to_sell, lambda game, seller, sale, usual: usual or is_formed(game, sale.corporation)
    )
    book.replace(stock_turn.purchase_objection, _second_share_first)
    book.replace(stock_turn.sale_objection, _keep_first_share)
    book.adjust(loans.can_take, lambda game, each, usual: usual or _has_unlimited_credit(game, each))
    book.adjust(money.funds, _with_unlimited_credit)


def railway(game: State) -> Corporation:
    return game.rules.corporations["NYC"]


def is_formed(game: State, corporation: Corporation) -> bool:
    """Whether this is the Central, and minors have formed it."""
    return corporation is railway(game) and _FIRST_TO_JOIN[game] is not None


def owes_second_share(game: State, player: Entity) -> bool:
    """While it has no president, the first to have joined must buy into the presidency."""
    return player is _FIRST_TO_JOIN[game] and railway(game) in game.started and game.owner[railway(game)] is None


def _second_share_first(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    is_astray = owes_second_share(game, buyer) and bundle.corporation is not railway(game)
    return f"{buyer} must buy a second share of {railway(game)}" if is_astray else None


def _keep_first_share(game: State, seller: Entity, bundle: Bundle) -> str | None:
    is_needed = owes_second_share(game, seller) and bundle.corporation is railway(game)
    return f"{seller} must become the president of {railway(game)}" if is_needed else None


def _is_held_back(game: State, corporation: Corporation) -> bool:
    return corporation is railway(game) and not _IS_CALLED[game]


def _has_unlimited_credit(game: State, borrower: Entity) -> bool:
    return borrower is railway(game) and _ROUNDS_PLAYED[game] < _ROUNDS


def _with_unlimited_credit(game: State, payer: Entity, purpose: Purpose, usual: int) -> int:
    if purpose == "track" and _has_unlimited_credit(game, payer):
        return game.cash[payer] + loans.in_bank(game) * loans.terms(game).proceeds
    return usual


def _float_like_the_others(game: State) -> None:
    least = min(game.charter[each].float_percent for each in game.corporations)
    operators.amend(game, railway(game), float_percent=least)


def _home_choices(game: State, operator: Operator) -> Sequence[Hex] | None:
    """If no minor joins, it starts like any major: in Albany or, if that is full, wherever there is room."""
    if stations.cities_of(game, operator):
        return None
    hexes, albany = [city.hex for city in game.slots if stations.open_slots(game, city)], hex_named(game, "Albany")
    return [albany] if albany in hexes else hexes


# Calling the formation


def _leads_to_albany(game: State, starts: Sequence[Stop]) -> bool:
    return hex_named(game, "Albany") in reach.traced(game, railway(game), starts=starts, through_tokens=True).hexes


def _look_for_connection(game: State) -> None:
    if not _IS_CALLED[game] and construction.LAID_HEXES[game]:
        _JUST_CONNECTED[game] = _leads_to_albany(game, game.laid[hex_named(game, "Buffalo")].cities)
        turns.reconsider(game)


def _call_formation(game: State) -> None:
    _JUST_CONNECTED[game] = False
    if not _IS_CALLED[game]:
        _IS_CALLED[game] = True
        game.note("{} is to form after this set of operating rounds, and no more minors can start", railway(game))
        for minor in game.corporations:
            if is_minor(game, minor) and minor not in game.floated:
                closing.close(game, minor)


class ConnectionStep(Step):
    task = "note that Albany and Buffalo are connected"
    is_automatic = True
    blocks = False

    @override
    def waits(self, game: State) -> bool:
        return _JUST_CONNECTED[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DestinationConnection,) if entity is self.actor(game) and (self.waits(game) or game.trusting) else ()

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        game.note("Albany and Buffalo are connected")
        _call_formation(game)


# The rounds


class FormationRound(Round):
    title = "NYC formation round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return [railway(game)]


def _is_due(game: State) -> bool:
    return _IS_CALLED[game] and _ROUNDS_PLAYED[game] < _ROUNDS and game.round_number == game.set_length


def _minors(game: State) -> list[Corporation]:
    return market.by_share_price(
        game, (each for each in game.floated if isinstance(each, Corporation) and is_minor(game, each))
    )


def _is_core(game: State, minor: Corporation) -> bool:
    return minor.id in game.rules.constants[_CORE_MINORS][0]


def _is_connected(game: State, minor: Corporation) -> bool:
    starts = (*stations.cities_of(game, minor), *reach.home_stops(game, minor))
    return _is_core(game, minor) or _leads_to_albany(game, starts)


def _open_round(game: State) -> None:
    """The par price is the one nearest to what the connected minors are worth on average."""
    is_first = _ROUNDS_PLAYED[game] == 0
    if is_first and (prices := [game.price[minor].price for minor in _minors(game) if _is_connected(game, minor)]):
        worth = ceil(2 * sum(prices) / len(prices))
        _PAR[game] = cell = min(game.rules.market.of_type("par_2"), key=lambda cell: abs(cell.price - worth))
        game.note("A share of {} is worth {:$}", railway(game), cell.price)
    if is_first or is_formed(game, railway(game)):
        _UNDECIDED[game] = tuple(_minors(game))


def _close_round(game: State) -> None:
    central = railway(game)
    if _ROUNDS_PLAYED[game] == 0 and not is_formed(game, central):
        game.note("No minor has joined, so {} can be started like any other major", central)
        operators.amend(game, central, floatable=True)
    loans.borrow_up_to(game, central, 0)
    _ROUNDS_PLAYED[game] += 1
    if _ROUNDS_PLAYED[game] == _ROUNDS:
        for minor in _minors(game):
            _liquidate(game, minor)
    elif (player := _FIRST_TO_JOIN[game]) and owes_second_share(game, player):
        game.note("{} must buy a second share of {}, to become its president", player, central)


def _liquidate(game: State, minor: Corporation) -> None:
    if isinstance(owner := game.owner[minor], Player):
        market.move(game, minor, "left")
        money.pay(game, BANK, 2 * game.price[minor].price, owner)
        game.note("{} is wound up, and {} receives {:$}", minor, owner, 2 * game.price[minor].price)
    closing.close(game, minor)


def _balance(game: State, minor: Corporation) -> int:
    """What a minor is worth over a share. Its owner gets that, or pays it if it is negative."""
    cell = game.price.get(railway(game)) or _PAR[game]
    assert cell
    return 2 * game.price[minor].price - cell.price


def _next_share(game: State) -> Bundle | None:
    central = railway(game)
    for holder in (central, POOL):
        for cert in certificates.held(game, holder, central):
            if not cert.president or holder is POOL:
                return Bundle.of(holder, cert)
    return None


def _joining_objection(game: State, minor: Corporation) -> str | None:
    owner = game.owner[minor]
    if not isinstance(owner, Player):
        return f"{minor} has no president"
    if not _is_connected(game, minor):
        return f"{minor} is not connected to Albany"
    if game.cash[owner] + _balance(game, minor) < 0:
        return f"{owner} cannot pay what a share is worth over {minor}"
    return None if _next_share(game) else f"no share of {railway(game)} is left"


def _form(game: State, founder: Entity) -> None:
    central, cell = railway(game), _PAR[game]
    assert cell
    game.note("{} forms", central)
    operators.amend(game, central, floatable=True, float_percent=game.charter[central].share_percent)
    market.set_par(game, central, cell)
    game.started |= {central}
    _FIRST_TO_JOIN[game] = founder


def _join(game: State, minor: Corporation) -> None:
    """For a share from the market, the bank takes the Central's part."""
    central, owner, share = railway(game), game.owner[minor], _next_share(game)
    assert owner and share
    if not is_formed(game, central):
        _form(game, owner)
    party, balance = central if share.holder is central else BANK, _balance(game, minor)
    payer, payee = (party, owner) if balance > 0 else (owner, party)
    game.note("{} trades {} for a share of {}, and {} pays {:$}", owner, minor, central, payer, abs(balance))
    if balance:
        (money.pay if payer is BANK else money.force_payment)(game, payer, abs(balance), payee)
    trading.transfer(game, share, owner)
    if party is central:
        acquisitions.take_assets(game, minor, central)
        _take_home(game, minor, central)
    closing.close(game, minor)


def _take_home(game: State, minor: Corporation, central: Corporation) -> None:
    """The Central gains a token, which stays on its charter if it already has a station there."""
    placed, spare = token_merging.placed_tokens(game, [central]), stations.unplaced(game, central)
    token = Token(central, game.rules.printed.tokens[central][-1].price)
    game.tokens[central] = (*placed, token, *spare)
    for home in token_merging.placed_tokens(game, [minor]):
        if game.placed[home] not in stations.cities_of(game, central):
            token_merging.exchange(game, home, token)


class JoinStep(Step):
    """Each minor decides in turn. One that can join must do so if it is a core minor, or in the second round."""

    task = "join the New York Central"

    @override
    def actor(self, game: State) -> Entity | None:
        return next(iter(_UNDECIDED[game]), None)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Merge, Pass) if entity is self.actor(game) else ()

    @override
    def skip(self, game: State) -> None:
        """It is over when no minor is left to ask."""

    def list_merge(self, game: State, minor: Corporation) -> Iterator[Merge]:
        return self.workable(game, [Merge(minor, minor)])

    def list_pass(self, game: State, minor: Corporation) -> Iterator[Pass]:
        return self.workable(game, [Pass(minor)])

    def on_merge(self, game: State, action: Merge) -> None:
        minor, *rest = _UNDECIDED[game]
        refuse_if(_joining_objection(game, minor))
        _UNDECIDED[game] = tuple(rest)
        _join(game, minor)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        minor, *rest = _UNDECIDED[game]
        objection = _joining_objection(game, minor)
        if not objection and not game.trusting and (_is_core(game, minor) or _ROUNDS_PLAYED[game]):
            raise IllegalAction(f"{minor} must join {railway(game)}")
        game.note("{} stays out: {}", minor, objection or "it declines to join")
        _UNDECIDED[game] = tuple(rest)
