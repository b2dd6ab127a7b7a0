"""Stock turns: all shares but the president's start in the market, bonds are traded, and a fund pays for two of RAG."""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Assign,
    Bundle,
    BuyCompany,
    BuyShares,
    Certificate,
    Company,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Par,
    Pass,
    RoundTable,
    Rulebook,
    SellShares,
    State,
    StockTurnStep,
    TurnVar,
    bankruptcy,
    certificates,
    companies,
    company_sales,
    depot,
    events,
    faults,
    money,
    operators,
    override,
    refuse_if,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.companies import SellCompany
from convert18.rules.g_1893 import eva, packet

_FUND, _FUNDED, _SHARES_FOR_FUND = "FdSD", "RAG", 2

_FUND_EXPIRES = GameVar(False)  # It closes when its owner next buys a share.
_PENDING_PAR = TurnVar[Par | None](None)  # The founder has yet to say whether the fund pays for it.
_HAS_SOLD_BOND = RoundTable[Entity, bool](False)


def stock_rules(book: Rulebook) -> None:
    moves.use(book, SellCompany)
    book.use_steps(BuySellParShares=CologneTurn)
    book.replace(operators.par_cells, lambda game, corporation: game.rules.market.of_type("par"))
    book.after(operators.after_par, to_market)
    book.on_event("fdsd_closed", _let_fund_expire)
    book.before(bankruptcy.wind_up, _note_bonds_of_bankrupt)


def to_market(game: State, corporation: Corporation) -> None:
    """Move the shares that are for sale from the initial offering to the market."""
    game.note("The shares of {} go to the market", corporation)
    certs = [cert for cert in certificates.in_ipo(game, corporation) if cert.buyable]
    certificates.hand_over(game, certs, corporation, POOL)


def _let_fund_expire(game: State) -> None:
    _FUND_EXPIRES[game] = True


def _fund_of(game: State, player: Entity) -> Company | None:
    fund = game.rules.companies[_FUND]
    return fund if game.owner[fund] is player else None


def _bonds(game: State, holder: Entity) -> list[Company]:
    return [each for each in game.companies if game.owner[each] is holder and packet.is_bond(game, each)]


def _note_bonds_of_bankrupt(game: State, president: Entity, operator: Operator) -> None:
    in_bonds = sum([game.terms[bond].value for bond in _bonds(game, president)])
    if bankruptcy.emergency_funds(game, president, operator) + in_bonds >= depot.min_price(game):
        faults.SITE_FAULT[game] = (
            f"it counts the bonds of {president} against bankruptcy, but does not let them be sold"
        )


class CologneTurn(StockTurnStep):
    """In the first stock round, a player who has passed once is out."""

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return filter(None, (turns.current(game), _fund_of(game, turns.current(game))))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        player = turns.current(game)
        if _PENDING_PAR[game]:
            return (Assign, Pass) if entity is player else ()
        if self.has_bought(game) or player in packet.WITHDRAWN[game]:
            return ()
        if entity is not player:
            return (BuyShares,) if entity is _fund_of(game, player) and self.fund_shares(game, player) else ()
        kinds = list(super().offers(game, player))
        is_free = BuyShares in kinds or Par in kinds or SellShares in kinds
        if self.fund_shares(game, player):
            kinds += [BuyShares, Pass]
        if any(self.companies_on_offer(game, player)):  # Even for a player who is over a limit.
            kinds += [BuyCompany, Pass]
        if self.list_sell_company(game, player):
            kinds += [SellCompany, Pass]
        return [*kinds, BuyCompany] if is_free and Pass in kinds and any(eva.purchases(game, player)) else kinds

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if game.turn == 1:
            packet.WITHDRAWN[game] += (action.entity,)
        if _PENDING_PAR[game]:
            self.complete_par(game, with_fund=False)
        else:
            super().on_pass(game, action)

    # Companies and bonds

    @override
    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        if certificates.certificate_count(game, buyer) < certificates.certificate_limit(game, buyer):
            for company in (*packet.on_offer(game), *(() if _HAS_SOLD_BOND[game, buyer] else _bonds(game, BANK))):
                if game.terms[company].value <= game.cash[buyer]:
                    yield BuyCompany(buyer, game.terms[company].value, company)

    @override
    def list_buy_company(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        twins = _bonds(game, BANK)[1:]
        yield from (each for each in self.companies_on_offer(game, buyer) if each.company not in twins)
        yield from eva.purchases(game, buyer)

    @override
    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        if game.owner[action.company] is not BANK:
            eva.check(game, action)
            companies.give(game, action.company, BANK)  # In a stock round the site pays the seller nothing.
            company_sales.sell_to_player(game, action.company, action.entity, action.price)
            stock_turn.TRADES[game] += (action,)
        else:
            super().on_buy_company(game, action)

    def list_sell_company(self, game: State, player: Entity) -> list[SellCompany]:
        return [SellCompany(player, game.terms[bond].value, bond) for bond in _bonds(game, player) if game.turn > 1]

    def on_sell_company(self, game: State, action: SellCompany) -> None:
        if action not in self.list_sell_company(game, action.entity):
            raise IllegalAction("a player sells only their own bonds, at face value")
        game.tell(events.CompanyBought(BANK, action.company, action.entity, action.price))
        money.pay(game, BANK, action.price, action.entity)
        companies.give(game, action.company, BANK)
        _HAS_SOLD_BOND[game, action.entity] = True
        stock_turn.TRADES[game] += (action,)

    # The fund

    def fund_shares(self, game: State, player: Entity) -> tuple[Certificate, ...]:
        """What a player could have from the market for the fund."""
        in_market = certificates.held(game, POOL, game.rules.corporations[_FUNDED])
        return in_market[:_SHARES_FOR_FUND] if _fund_of(game, player) else ()

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        if not isinstance(buyer, Company):
            yield from super().list_buy_shares(game, buyer)
            return
        first = Bundle.of(POOL, self.fund_shares(game, turns.current(game))[0])
        if not trading.gain_objection(game, turns.current(game), first, True):
            yield BuyShares(buyer, first)

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        player = turns.current(game)
        fund = _fund_of(game, player)
        if action.entity is fund:
            shares = Bundle.of(POOL, *self.fund_shares(game, player))
            if (action.shares.corporation, action.shares.holder) != (shares.corporation, POOL):
                raise IllegalAction(f"{fund} is exchanged for shares of {shares.corporation} from the market")
            if not game.trusting:
                refuse_if(trading.gain_objection(game, player, Bundle.of(POOL, shares.certs[0]), True))
            trading.buy(game, player, shares, 0)
            stock_turn.TRADES[game] += (action,)
        else:
            super().on_buy_shares(game, action)
        if fund and (action.entity is fund or _FUND_EXPIRES[game]):
            companies.close(game, fund)

    def is_funded(self, game: State, player: Entity, corporation: Corporation) -> bool:
        return corporation.id == _FUNDED and corporation not in game.started and bool(_fund_of(game, player))

    @override
    def purchase_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        if self.is_funded(game, buyer, bundle.corporation):
            return None
        return super().purchase_objection(game, buyer, bundle)

    @override
    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        """The site lets the fund's owner buy its corporation past any limit, and even after selling it."""
        if bundle.holder is POOL and bundle.corporation.id == _FUNDED and _fund_of(game, buyer):
            stock_turn.take_shares(game, buyer, bundle, certificates.price_of(game, bundle))
        else:
            super().buy(game, buyer, bundle)

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        yield from (par for par in super().list_par(game, player) if not self.is_funded(game, player, par.corporation))
        if self.is_funded(game, player, funded := game.rules.corporations[_FUNDED]):
            yield from self.workable(game, [Par(player, funded, cell) for cell in operators.par_cells(game, funded)])

    @override
    def start(self, game: State, action: Par) -> None:
        if not self.is_funded(game, action.entity, action.corporation):
            super().start(game, action)
            return
        _PENDING_PAR[game] = action
        if game.cash[action.entity] < action.share_price.price * _SHARES_FOR_FUND:
            self.complete_par(game, with_fund=True)
        else:
            game.note("{} may hand in {} to start {}", action.entity, _fund_of(game, action.entity), action.corporation)

    def list_assign(self, game: State, player: Entity) -> Iterator[Assign]:
        return self.workable(game, [Assign(player, game.rules.companies[_FUND])])

    def on_assign(self, game: State, action: Assign) -> None:
        if action.target is not _fund_of(game, action.entity):
            raise IllegalAction(f"only {game.rules.companies[_FUND]} can pay for the presidency")
        self.complete_par(game, with_fund=True)

    def complete_par(self, game: State, *, with_fund: bool) -> None:
        par, _PENDING_PAR[game] = _PENDING_PAR[game], None
        assert par
        if with_fund and (fund := _fund_of(game, par.entity)):
            price = par.share_price.price * _SHARES_FOR_FUND
            game.note("{} hands in {} for {:$}", par.entity, fund, price)
            money.pay(game, BANK, price, par.entity)
            companies.close(game, fund)
        super().start(game, par)
