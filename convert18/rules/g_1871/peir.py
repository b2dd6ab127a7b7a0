"""The Prince Edward Island Railway has a station and a share for each of five corporations, until that one floats."""

from dataclasses import replace

from convert18.kit import (
    BANK,
    DEPOT,
    POOL,
    Bundle,
    Company,
    Corporation,
    Entity,
    GameTable,
    Operator,
    Rulebook,
    State,
    Stop,
    Train,
    auction,
    board,
    buying,
    certificates,
    closing,
    companies,
    company_sales,
    construction,
    events,
    money,
    opening,
    operators,
    payouts,
    presidency,
    presumed_routes,
    reach,
    stations,
    trading,
)
from convert18.mechanics import rationed_trains
from convert18.rules.g_1871 import lines

_SYMBOL = "PEIR"
_KINGS_MAIL = "KM"
_CARD_LIKE = "UB"  # A share's card has the same powers: it never closes, and no corporation may buy it.
_SHARE_VALUE = 80
_TREASURY = 200
_STANDS_FOR = GameTable[Company, Corporation | None](None)  # For each share's card, the corporation that replaces it.


def island_railway(book: Rulebook) -> None:
    book.after(opening.prepare, _set_up)
    book.adjust(auction.opening_lots, lambda game, usual: [each for each in usual if each.id != _KINGS_MAIL])
    book.after(company_sales.hand_out_gifts, _hand_out_share)
    book.round("initial").on_end(lambda game: companies.give(game, game.rules.companies[_KINGS_MAIL], railway(game)))
    book.adjust(certificates.certificate_count, _with_other_companies)
    book.after(operators.float_corporation, _give_way)

    book.adjust(operators.operating_order, lambda game, usual: sorted(usual, key=is_railway))
    book.adjust(companies.for_sale, lambda game, buyer, usual: [] if is_railway(buyer) else usual)
    book.before(payouts.settle, _note_route)
    book.adjust(buying.must_buy_train, lambda game, buyer, usual: usual and not is_railway(buyer))
    book.adjust(buying.may_buy, _one_new_train_a_turn)
    rationed_trains.done_when_nothing_is_left(book)


def railway(game: State) -> Corporation:
    return game.rules.corporations[_SYMBOL]


def is_railway(entity: Entity) -> bool:
    return isinstance(entity, Corporation) and entity.id == _SYMBOL


def _home(game: State, corporation: Corporation) -> Stop:
    return board.tile_on(game, game.charter[corporation].homes[0]).cities[0]


def _set_up(game: State) -> None:
    peir = railway(game)
    model = next(card for card in game.rules.setup.companies if card.sym == _CARD_LIKE)
    others = [each for each in game.corporations if each in lines.DRAWN[game][2:]]
    for corporation, token in zip(others, game.tokens[peir], strict=True):
        stations.release_reservation(game, _home(game, corporation), corporation)
        stations.place(game, token, _home(game, corporation))
        company = Company(f"P{game.rules.constants['NUMBERS'][corporation.id]}", f"{peir} - {corporation.name}")
        opening.add_company(game, company, replace(model, value=_SHARE_VALUE))
        _STANDS_FOR[game, company] = corporation
    game.floated |= {peir}
    game.tell(events.Floated(peir, _TREASURY))
    money.pay(game, BANK, _TREASURY, peir)


def _share_of(game: State, company: Company) -> Bundle:
    number = [card for card, _ in _STANDS_FOR.items(game)].index(company)
    place = certificates.locate(game, railway(game), number)
    assert place
    return Bundle.of(*place)


def _hand_out_share(game: State, company: Company, player: Entity) -> None:
    if _STANDS_FOR[game, company]:
        certificates.hand_over(game, _share_of(game, company).certs, POOL, player)
        _elect(game)


def _elect(game: State) -> None:
    """The largest holder runs it. The lowest number breaks a tie."""
    peir = railway(game)
    held = {player: [cert.number for cert in certificates.held(game, player, peir)] for player in game.players}
    president = min(held, key=lambda player: (-len(held[player]), sorted(held[player])))
    if game.owner[peir] is not president:
        presidency.appoint(game, peir, president)


def _with_other_companies(game: State, holder: Entity, count: float) -> float:
    """A share and its card count as one."""
    return count + sum([not _STANDS_FOR[game, company] for company in game.privates[holder]])


def _give_way(game: State, corporation: Corporation) -> None:
    company = next((card for card, each in _STANDS_FOR.items(game) if each is corporation), None)
    if company is None:
        return
    peir, share = railway(game), _share_of(game, company)
    old = next(token for token in stations.tokens_in(game, _home(game, corporation)) if token.owner is peir)
    stations.lift(game, old)
    stations.strike_off(game, peir, old)
    stations.place(game, game.tokens[corporation][0], _home(game, corporation))

    companies.close(game, company)
    game.note("{} exchanges a share of {} for one of {}", share.holder, peir, corporation)
    kept = (cert for cert in certificates.held(game, share.holder, peir) if cert not in share.certs)
    certificates.set_held(game, share.holder, peir, kept)
    trading.transfer(game, Bundle.of(POOL, certificates.held(game, POOL, corporation)[0]), share.holder)
    if left := len(game.tokens[peir]):
        certificates.reprint(game, peir, lambda cert: cert._replace(percent=100 // left))
        operators.amend(game, peir, share_percent=100 // left, president_percent=100 // left)
        _elect(game)
    else:
        closing.close(game, peir)


def _note_route(game: State, operator: Operator, kind: str) -> None:
    """The site goes on counting on a route of a station that is gone."""
    if is_railway(operator) and reach.needs_train(game, operator):
        if game.trains[operator]:
            presumed_routes.see(game, operator)
        elif construction.LAID_HEXES[game]:
            presumed_routes.glimpse(game, operator)


def _one_new_train_a_turn(game: State, buyer: Operator, train: Train, usual: bool) -> bool:
    return usual and not (is_railway(buyer) and buying.FROM_DEPOT[game] and game.train_owner[train] is DEPOT)
