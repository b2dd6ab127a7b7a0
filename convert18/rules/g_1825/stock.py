"""The stock round: the companies are sold first, then majors band by band, and minors once they can pay for a train."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    BANK,
    DEPOT,
    Bundle,
    BuyCompany,
    BuyShares,
    Cell,
    Company,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Par,
    Rulebook,
    State,
    Train,
    certificates,
    company_sales,
    depot,
    events,
    market,
    money,
    opening,
    operators,
    override,
    stock_turn,
    trading,
)
from convert18.mechanics import moves
from convert18.mechanics.company_resale import ResaleStockStep
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.companies import SellCompany

_MINORS_FOLLOW = 71  # Minors come out when the majors of this par price or more are sold.
_DB2_LATECOMER = "SECR"

_FORMED = GameVar[tuple[Corporation, ...]](())
_SET_ASIDE = GameVar[tuple[Train, ...]](())  # For the minors that have yet to form.


def add_to(book: Rulebook) -> None:
    moves.use(book, SellCompany)
    book.use_steps(BuySellParSharesCompanies=_StockStep)
    book.after(opening.set_up, _set_trains_aside)
    book.after(opening.set_up, _deal)
    book.replace(operators.par_cells, _par_cells)
    book.forbid(Par, _band_objection)
    book.replace(stock_turn.sale_objection, _sale_objection)
    book.after_taking(Par, lambda game, action: _form(game, action.corporation))
    book.after_taking(BuyShares, lambda game, action: _form(game, action.shares.corporation))
    book.replace(operators.operating_order, _operating_order)
    show_figures(book, _show_terms)


def is_minor(game: State, operator: Entity) -> bool:
    return operator.id in game.rules.constants["REQUIRED_TRAIN"]


def _set_trains_aside(game: State) -> None:
    for minor in game.corporations:
        if is_minor(game, minor):
            name = game.rules.constants["REQUIRED_TRAIN"][minor.id]
            train = next(train for train in game.upcoming if train.symbol == name)
            depot.remove(game, train)
            game.unbuyable |= {train}
            _SET_ASIDE[game] += (train,)


def _own_train(game: State, corporation: Corporation) -> Train | None:
    name = game.rules.constants["REQUIRED_TRAIN"].get(corporation.id)
    return next((train for train in _SET_ASIDE[game] if train.symbol == name), None)


def _deal(game: State) -> None:
    """Each player buys a company, the cheapest first. If there are too few, the rest buy into the first major."""
    cheapest_first = sorted(game.companies, key=lambda company: game.terms[company].value)
    for player, company in zip(game.players, cheapest_first, strict=False):
        company_sales.sell_to_player(game, company, player, game.terms[company].value)
    first = game.corporations[0]
    for player in game.players[len(cheapest_first) :]:
        if first not in game.started:
            market.set_par(game, first, _par_cells(game, first)[0])
        bundle = Bundle.of(first, certificates.in_ipo(game, first)[0])
        trading.buy(game, player, bundle, certificates.price_of(game, bundle))


def _fixed_pars(game: State) -> dict[Corporation, int]:
    printed = game.rules.constants["PAR_BY_CORPORATION"]
    if "db2" in game.rules.setup.optional_rules:
        printed = {**printed, _DB2_LATECOMER: min(printed.values())}
    return {major: printed[symbol] for symbol, major in game.rules.corporations.items() if symbol in printed}


def _par_cells(game: State, corporation: Corporation) -> list[Cell]:
    """A minor may start at any price at which all its shares would more than pay for its train."""
    if train := _own_train(game, corporation):
        cells = game.rules.market.cells.values()
        return [cell for cell in cells if 10 * cell.price > train.front.price and cell.type != "endgame"]
    price = _fixed_pars(game)[corporation]
    return [cell for cell in game.rules.market.par_cells if cell.price == price]


def _unsold(game: State) -> list[Company]:
    return sorted((each for each in game.companies if not game.owner[each]), key=lambda each: game.terms[each].value)


def _is_out(game: State, corporation: Corporation) -> bool:
    """Majors of one par price are a band, which comes out when one major of the band before has sold all its shares."""
    pars = _fixed_pars(game)
    floor = pars[corporation] + 1 if corporation in pars else _MINORS_FOLLOW
    before = min((price for price in pars.values() if price >= floor), default=None)
    sold_out = (price for major, price in pars.items() if not certificates.in_ipo(game, major))
    return not _unsold(game) and (before is None or any(price <= before for price in sold_out))


def _band_objection(game: State, action: Par) -> str | None:
    return None if game.trusting or _is_out(game, action.corporation) else f"{action.corporation} is not for sale yet"


def _sale_objection(game: State, seller: Entity, bundle: Bundle) -> str | None:
    match stock_turn.TRADES[game]:
        case (*_, Par(corporation=bought) | BuyShares(shares=Bundle(corporation=bought))) if (
            bought is bundle.corporation
        ):
            return "shares cannot be sold straight after buying into the same corporation"
    return None


def _form(game: State, corporation: Corporation) -> None:
    """A major forms when it floats, and a minor when it can buy its train. That sets off no new phase."""
    train = _own_train(game, corporation)
    if corporation in _FORMED[game] or corporation not in game.floated:
        return
    if train:
        if game.cash[corporation] < train.front.price:
            return
        money.pay(game, corporation, train.front.price)
        game.tell(events.TrainBought(corporation, train.symbol, DEPOT, train.front.price))
        depot.give(game, train, corporation)
        _SET_ASIDE[game] = tuple(other for other in _SET_ASIDE[game] if other is not train)
    _FORMED[game] += (corporation,)


def _operating_order(game: State) -> list[Operator]:
    """Majors and then minors, by par price and then as they formed."""
    formed = (each for each in _FORMED[game] if each not in game.closed)
    return sorted(formed, key=lambda each: (is_minor(game, each), -game.par[each].price))


def _show_terms(game: State) -> Figures:
    pars = _fixed_pars(game)
    for each in game.corporations:
        if each not in _FORMED[game]:
            train = _own_train(game, each)
            terms = f"must buy a {train.symbol} train" if train else f"par {money.as_text(game, pars[each])}"
            yield each, "Terms", terms if _is_out(game, each) else f"{terms}, not yet for sale"


class _StockStep(ResaleStockStep):
    """Only a purchase keeps the round going."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity is self.actor(game) and self.may_sell_companies(game, entity):
            yield SellCompany  # Even for a player who is over the limit.

    @override
    def in_bank(self, game: State) -> Sequence[Company]:
        return (*_unsold(game), *game.privates[BANK])

    @override
    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        """While some have never been sold, only the cheapest of those."""
        unsold = _unsold(game)
        return (each for each in super().companies_on_offer(game, buyer) if not unsold or each.company is unsold[0])

    @override
    def finish(self, game: State) -> None:
        if not self.has_bought(game):
            stock_turn.TRADES[game] = ()
        super().finish(game)
