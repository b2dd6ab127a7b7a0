"""Investor companies, each of which is exchanged for a share that its railway holds back."""

from collections.abc import Iterable, Iterator

from convert18.kit import (
    BANK,
    Bundle,
    BuyShares,
    Certificate,
    Company,
    Corporation,
    Entity,
    ExchangeStep,
    GameVar,
    Rulebook,
    State,
    certificates,
    companies,
    exchanges,
    money,
    opening,
    trading,
)
from convert18.mechanics import company_powers

_MUST_EXCHANGE = GameVar(False)


def investor_shares(book: Rulebook) -> None:
    book.use_steps(Exchange=ExchangeStep)
    company_powers.exchange_is_a_purchase(book)
    book.adjust(exchanges.exchangeable, _once_floated)
    book.after_taking(BuyShares, _release_share)
    book.after(opening.set_up, _reserve_shares)
    book.on_event("must_exchange_investor_companies", _call_in_investors)
    book.round("stock").on_begin(_exchange_the_rest)


def _open_investors(game: State) -> Iterator[tuple[Company, Corporation]]:
    for symbol in game.rules.constants["INVESTOR_COMPANIES"]:
        company = game.rules.companies[symbol]
        for ability in game.abilities[company]:
            if ability.kind == "exchange":
                yield company, game.rules.corporations[ability.corporations[0]]


def _set_buyable(game: State, cert: Certificate, buyable: bool) -> None:
    for holder, certs in game.certs[cert.corporation].items():
        if cert in certs:
            changed = [each._replace(buyable=buyable) if each == cert else each for each in certs]
            certificates.set_held(game, holder, cert.corporation, changed)


def _reserve_shares(game: State) -> None:
    """The bank pays for them at once."""
    for _, corporation in _open_investors(game):
        _, *ordinary = certificates.held(game, corporation, corporation)
        _set_buyable(game, next(cert for cert in ordinary if cert.buyable), False)
        money.pay(game, BANK, game.charter[corporation].min_price, corporation)


def _call_in_investors(game: State) -> None:
    _MUST_EXCHANGE[game] = True


def _exchange_the_rest(game: State) -> None:
    if _MUST_EXCHANGE[game]:
        for company, corporation in _open_investors(game):
            cert = next(cert for cert in certificates.held(game, corporation, corporation) if not cert.buyable)
            trading.buy(game, game.owner[company] or BANK, Bundle.of(corporation, cert), 0)
            _set_buyable(game, cert, True)
            companies.close(game, company)


def _once_floated(game: State, company: Entity, bundles: Iterable[Bundle]) -> Iterable[Bundle]:
    if "investor_exchange" not in game.phase.status:
        return ()
    return (bundle for bundle in bundles if bundle.corporation in game.floated)


def _release_share(game: State, action: BuyShares) -> None:
    if isinstance(action.entity, Company):
        _set_buyable(game, action.shares.certs[0], True)
