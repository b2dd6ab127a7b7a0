"""The stock turn, in which the holder of a concession must start its public company or go bankrupt."""

from collections.abc import Iterator

from convert18.kit import (
    BANK,
    POOL,
    Bankrupt,
    Bundle,
    BuyShares,
    Cell,
    Corporation,
    Entity,
    Offers,
    Par,
    RoundVar,
    Rulebook,
    SellShares,
    State,
    StockTurnStep,
    bankruptcy,
    certificates,
    companies,
    events,
    operators,
    override,
    refuse_if,
    schedule,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics.company_resale import ResaleStockStep
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.moves.companies import SellCompany
from convert18.rules.g_18_ardennes import concessions, exchanges, insolvency, takeover

LAST_TO_ACT = RoundVar[Entity | None](None)


def concessions_come_first(book: Rulebook) -> None:
    book.use_steps(BuySellParSharesCompanies=StockStep)
    book.replace(operators.par_cells, lambda game, corporation: game.rules.market.of_type("par_2"))
    book.adjust(operators.can_start, _has_concession)
    book.replace(stock_turn.may_keep_excess, lambda game, player: True)
    book.adjust(trading.gain_objection, _market_has_no_holding_limit)
    book.replace(schedule.reorder_players, _priority_after_last_to_act)


def _has_concession(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    return usual and any(each.id == corporation.id for each in concessions.held_by(game, founder))


def _has_room(game: State, player: Entity) -> bool:
    return certificates.certificate_count(game, player) < certificates.certificate_limit(game, player)


def _market_has_no_holding_limit(
    game: State, buyer: Entity, bundle: Bundle, by_exchange: bool, usual: str | None
) -> str | None:
    return None if usual and bundle.holder is POOL and _has_room(game, buyer) else usual


def _priority_after_last_to_act(game: State) -> None:
    if game.round.name != concessions.ROUND:
        players, last = game.players, LAST_TO_ACT[game]
        after = players.index(last) + 1 if last in players else 0
        first = next(each for each in players[after:] + players if each not in game.bankrupt)
        game.players = turns.clockwise_from(game, first)
        game.tell(events.PriorityTaken(game.players[0]))


def _cost_to_start(game: State, major_id: str, cell: Cell) -> int:
    """The president's certificate, and a third share in exchange for the pledged minor."""
    minor = concessions.PLEDGED[game, major_id]
    assert minor
    return 2 * cell.price + takeover.surcharge(game, minor, cell)


def _why_unsaleable(game: State, bundle: Bundle) -> str | None:
    if not game.price[bundle.corporation].price:
        return "shares cannot be bought at a price of nothing"
    if is_minor(game, bundle.corporation) and concessions.regions_apply(game):
        return "18xx.games cannot sell a minor from the market until a public company is under way"
    return None


class StockStep(ResaleStockStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or entity in game.bankrupt or self.has_bought(game):
            return ()
        owed = concessions.held_by(game, entity)
        if owed:
            lowest = game.rules.market.of_type("par_2")[-1]
            if min(_cost_to_start(game, each.id, lowest) for each in owed) > concessions.means(game, entity):
                return (Bankrupt,)
        elif not self.must_sell(game, entity):
            return super().offers(game, entity)
        open_now = {
            Par: _has_room(game, entity),
            SellShares: any(self.list_sell_shares(game, entity)),
            SellCompany: self.may_sell_companies(game, entity),
        }
        return [kind for kind, is_open in open_now.items() if is_open] or (Bankrupt,)

    @override
    def finish(self, game: State) -> None:
        if stock_turn.TRADES[game]:
            LAST_TO_ACT[game] = self.actor(game)
        super().finish(game)

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        """The site also waits for one who could afford an exchange, or a share that is worth nothing."""
        return any(super().list_buy_shares(game, buyer)) or exchanges.could_afford_one(game, buyer)

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        return (each for each in super().list_buy_shares(game, buyer) if not _why_unsaleable(game, each.shares))

    @override
    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        """A presidency in the market is bought whole."""
        refuse_if(_why_unsaleable(game, bundle))
        StockTurnStep.buy(self, game, buyer, bundle)

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        for par in super().list_par(game, player):
            if _cost_to_start(game, par.corporation.id, par.share_price) <= game.cash[player]:
                yield par

    @override
    def start(self, game: State, action: Par) -> None:
        super().start(game, action)
        major = action.corporation
        minor, concessions.PLEDGED[game, major.id] = concessions.PLEDGED[game, major.id], None
        assert minor
        companies.close(game, game.rules.companies[major.id])
        takeover.exchange(game, minor, Bundle.of(major, certificates.in_ipo(game, major)[0]), may_decline=False)

    @override
    def may_sell_companies(self, game: State, player: Entity) -> bool:
        return bool(self.list_sell_company(game, player))

    @override
    def list_sell_company(self, game: State, player: Entity) -> list[SellCompany]:
        return insolvency.company_sales(game, player)

    def on_bankrupt(self, game: State, action: Bankrupt) -> None:
        insolvency.sell_up(game, action.entity, BANK)
        bankruptcy.declare_bankrupt(game, action.entity)
