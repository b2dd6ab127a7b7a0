"""The stock round: corporations come in four layers, and four companies can be exchanged for a reserved share."""

from collections.abc import Iterator
from itertools import islice

from convert18.kit import (
    BANK,
    Bundle,
    BuyCompany,
    BuyShares,
    Cell,
    Company,
    Corporation,
    Direction,
    Entity,
    ExchangeStep,
    GameVar,
    Par,
    Rulebook,
    State,
    abilities,
    certificates,
    companies,
    company_sales,
    exchanges,
    market,
    opening,
    operators,
    override,
    phases,
    stock_turn,
    trading,
)
from convert18.mechanics import moves
from convert18.mechanics.company_resale import ResaleStockStep
from convert18.mechanics.moves.companies import SellCompany
from convert18.rules.g_1860.bankruptcy import is_bankrupt

_FERRY, _FERRY_PHASE = "FFC", "6"
_NO_LIMIT = 999

_PRICES_HOLD = GameVar(False)


def add_to(book: Rulebook) -> None:
    moves.use(book, SellCompany)
    book.use_steps(BuySellParSharesCompanies=ResaleStockStep, Exchange=_ExchangeStep)
    book.after(opening.set_up, _prepare_corporations)
    book.forbid(Par, _layer_objection)
    book.replace(operators.par_cells, _par_cells)
    book.before(operators.float_corporation, lambda game, own: market.put_marker(game, own, game.price[own]))
    book.adjust(trading.price_drop, _price_drop)
    book.on_event("relax_cert_limit", _lift_limits)

    book.replace(exchanges.exchangeable, _exchangeable)
    book.replace(stock_turn.holds_turn_open, _has_last_chance_to_exchange)
    book.on_event("fishbourne_to_bank", lambda game: companies.give(game, game.rules.companies[_FERRY], BANK))
    book.after(company_sales.sell_to_player, _close_others_for_the_ferry)


def layer(game: State, corporation: Corporation) -> int:
    return int(game.rules.constants["LAYER_BY_NAME"][corporation.id])


def _layer_objection(game: State, action: Par) -> str | None:
    """A layer opens when a corporation of the one before has sold out or operated."""
    proven = (each for each in game.corporations if each in game.last_run or not certificates.in_ipo(game, each))
    if layer(game, action.corporation) > 1 + max((layer(game, each) for each in proven), default=0):
        return None if game.trusting else f"layer {layer(game, action.corporation)} is not open yet"
    return None


def _par_cells(game: State, corporation: Corporation) -> list[Cell]:
    again = is_bankrupt(game, corporation)
    least, most = game.rules.constants["REPAR_RANGE" if again else "PAR_RANGE"][str(layer(game, corporation))]
    cells = game.rules.market.of_type("par", "repar") if again else game.rules.market.par_cells
    return [cell for cell in cells if least <= cell.price <= most]


def _price_drop(game: State, bundle: Bundle, by_president: bool, usual: tuple[Direction, int]) -> tuple[Direction, int]:
    direction, steps = usual
    if _PRICES_HOLD[game] or bundle.corporation not in game.last_run:
        return direction, 0
    return direction, steps - (game.price[bundle.corporation].type == "ignore_one_sale")


def _lift_limits(game: State) -> None:
    _PRICES_HOLD[game], game.cert_limit = True, _NO_LIMIT
    game.note("There is no certificate limit any more, and sales no longer move share prices")


def _partners(game: State, company: Entity) -> list[Corporation]:
    named = (each.corporations for each in game.abilities[company] if each.kind == "exchange")
    return [game.rules.corporations[symbol] for symbols in named for symbol in symbols]


def _prepare_corporations(game: State) -> None:
    for corporation in game.corporations:
        operators.amend(game, corporation, float_excludes_market=True)
    for corporation in (each for company in game.companies for each in _partners(game, company)):
        *others, last = certificates.in_ipo(game, corporation)
        certificates.set_held(game, corporation, corporation, (*others, last._replace(buyable=False)))


def _release(game: State, corporation: Corporation) -> None:
    certificates.reprint(game, corporation, lambda cert: cert._replace(buyable=True))


def _exchangeable(game: State, company: Entity) -> Iterator[Bundle]:
    for corporation in _partners(game, company) if abilities.usable(game, company, "exchange") else ():
        if corporation in game.started:
            yield from (Bundle.of(corporation, cert) for cert in certificates.in_ipo(game, corporation))


def _has_last_chance_to_exchange(game: State, player: Entity) -> bool:
    """Once the next player might close every company, a purchase that allows an exchange does not end the turn."""
    if not phases.has_reached(game, _FERRY_PHASE):
        return False
    partners = [each for company in game.privates[player] for each in _partners(game, company)]
    return any(
        (isinstance(trade, BuyCompany) and trade.company.id != _FERRY)
        or (isinstance(trade, Par) and trade.corporation in partners)
        for trade in stock_turn.TRADES[game]
    )


def _close_others_for_the_ferry(game: State, company: Company, player: Entity, price: int) -> None:
    if company.id == _FERRY:
        for corporation in game.corporations:
            _release(game, corporation)
        for other in game.companies:
            if other is not company:
                companies.close(game, other)


class _ExchangeStep(ExchangeStep):
    """Whichever share is taken, none is reserved afterwards."""

    @override
    def list_buy_shares(self, game: State, company: Entity) -> Iterator[BuyShares]:
        return islice(super().list_buy_shares(game, company), 1)

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        super().on_buy_shares(game, action)
        _release(game, action.shares.corporation)
