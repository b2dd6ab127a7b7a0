"""A player hands a railway to a corporation: to start it, or for one of its shares if its president agrees."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bundle,
    BuyShares,
    Cell,
    Choose,
    Company,
    Corporation,
    Entity,
    Minor,
    Offers,
    Rulebook,
    State,
    Step,
    TurnVar,
    abilities,
    certificates,
    market,
    money,
    operators,
    override,
    refuse_if,
    snapshot,
    stations,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import auctions
from convert18.rules.families.g_1858 import railways, station_rules


class Request(NamedTuple):
    minor: Minor
    corporation: Corporation


REQUEST = TurnVar[Request | None](None)  # The exchange for a treasury share that awaits a president's answer.
REFUSED_BY = TurnVar[frozenset[Corporation]](frozenset())  # Those who have refused an exchange in this turn.

_APPROVE, _DENY = "approve", "deny"


def add_to(book: Rulebook) -> None:
    book.use_steps(Exchange=RailwayExchangeStep, ExchangeApproval=ApprovalStep)
    book.adjust(snapshot.move_words, _in_words)


def _in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(action, BuyShares) or not isinstance(action.entity, Company | Minor):
        return usual
    company, corporation = railways.company_of(game, action.entity), action.shares.corporation
    if isinstance(action.entity, Minor):
        return "exchange a railway", str(company), f"for a share of {corporation}"
    price = money.as_text(game, _par_cell(game, company).price)
    return "exchange a railway", str(company), f"with {price}, to start {corporation} at that price"


def seems_possible(game: State, player: Entity) -> bool:
    """The site waits for an exchange without looking at the map."""
    if any(game.owner[minor] is player for minor in game.minors):
        if any(certificates.held(game, each, each) for each in game.corporations):
            return True
    can_pay = any(_could_found(game, company) for company in game.privates[player])
    return can_pay and not game.started.issuperset(game.corporations)


def _could_found(game: State, company: Company) -> bool:
    owner = game.owner[company]
    if owner is None or game.turn == 1 or not abilities.has(game, company, "exchange"):
        return False
    return _par_cell(game, company).price <= game.cash[owner]


def _par_cell(game: State, company: Company) -> Cell:
    """The dearest that does not pass its face value."""
    cells = game.rules.market.par_cells
    return next((cell for cell in cells if cell.price <= game.terms[company].value), cells[0])


def _found(game: State, company: Company, player: Entity, presidency: Bundle) -> None:
    """The railway pays for one share, and the player for the other."""
    corporation, cell = presidency.corporation, _par_cell(game, company)
    railways.absorb(game, company, corporation)
    market.set_par(game, corporation, cell)
    trading.buy(game, player, presidency, cell.price)
    station_rules.offer_reserved_cities(game, corporation, company)
    operators.after_par(game, corporation)


def ask_for_share(game: State, minor: Minor, share: Bundle) -> None:
    """A president needs nobody's leave."""
    if game.owner[share.corporation] is game.owner[minor]:
        _take_treasury_share(game, minor, share)
    else:
        REQUEST[game] = Request(minor, share.corporation)
        game.note("{} asks to exchange {} for a share of {}", game.owner[minor], minor, share.corporation)


def first_share(game: State, holder: Entity, corporation: Corporation) -> Bundle:
    return Bundle.of(holder, certificates.held(game, holder, corporation)[0])


def _take_treasury_share(game: State, minor: Minor, share: Bundle) -> None:
    player, company = game.owner[minor], railways.company_of(game, minor)
    assert player
    trading.buy(game, player, share, 0)
    railways.absorb(game, minor, share.corporation)
    station_rules.offer_reserved_cities(game, share.corporation, company)
    if game.round.kind == "stock":
        stock_turn.TRADES[game] += (BuyShares(minor, share),)
    else:
        station_rules.hand_reservations_over(game, company, share.corporation)
        railways.close(game, company)


class RailwayExchangeStep(Step):
    """In its owner's stock turn. Game files name the company for a presidency, and the minor for a share."""

    blocks = False

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        if auctions.ON_THE_BLOCK[game] or REQUEST[game] or stations.PENDING[game]:
            return ()
        player = turns.current(game)
        return (*game.privates[player], *(minor for minor in game.minors if game.owner[minor] is player))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyShares,) if entity in self.candidates(game) else ()

    def list_buy_shares(self, game: State, railway: Entity) -> Iterator[BuyShares]:
        for corporation in game.corporations:
            if certificates.held(game, corporation, corporation):
                share = first_share(game, corporation, corporation)
                if not self.objection(game, railway, share):
                    yield BuyShares(railway, share)

    def objection(self, game: State, railway: Entity, share: Bundle) -> str | None:
        corporation = share.corporation
        if share.holder is not corporation or len(share.certs) > 1 or share.change_due:
            return "a railway is exchanged for one certificate from a treasury"
        if isinstance(railway, Company) and share.presidents_cert:
            if not _could_found(game, railway) or not game.charter[corporation].floatable:
                return f"{railway} cannot start {corporation} now"
            if not station_rules.free_reserved_cities(game, corporation, railway):
                return f"{railway} has no free city for a station"
        elif not isinstance(railway, Minor) or corporation not in game.started:
            return "a railway's company is exchanged for a presidency, and its minor for a started corporation's share"
        elif not railways.is_connected(game, corporation, railway):
            return f"{corporation} has no route to a home hex of {railway}"
        return None if game.trusting else trading.gain_objection(game, turns.current(game), share, True)

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        railway = action.entity
        refuse_if(self.objection(game, railway, action.shares))
        if isinstance(railway, Minor):
            ask_for_share(game, railway, action.shares)
        else:
            _found(game, railways.company_of(game, railway), turns.current(game), action.shares)
            stock_turn.TRADES[game] += (action,)


class ApprovalStep(Step):
    task = "approve or deny an exchange"

    @override
    def is_active(self, game: State) -> bool:
        return REQUEST[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        request = REQUEST[game]
        return request.corporation if request else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, corporation: Entity) -> list[Choose]:
        return [Choose(corporation, _APPROVE), Choose(corporation, _DENY)]

    def on_choose(self, game: State, action: Choose) -> None:
        if action.choice not in (_APPROVE, _DENY):
            raise IllegalAction(f"the answer is {_APPROVE} or {_DENY}")
        request, REQUEST[game] = REQUEST[game], None
        assert request
        minor, corporation = request
        if action.choice == _APPROVE:
            _take_treasury_share(game, minor, first_share(game, corporation, corporation))
        else:
            REFUSED_BY[game] |= {corporation}
            game.note("{} refuses to take {}", corporation, minor)
