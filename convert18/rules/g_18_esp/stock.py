"""The south's majors come in with phase 3, and the north starts cheaply before it. A debtor may buy nothing."""

from convert18.kit import (
    Bundle,
    Cell,
    Corporation,
    Entity,
    Offers,
    Par,
    Pass,
    PendingParStep,
    Rulebook,
    State,
    StockRound,
    StockTurnStep,
    auction,
    events,
    money,
    operators,
    override,
    stock_turn,
    turns,
)
from convert18.mechanics import auctions, company_prices, moves, player_debts, priority
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.moves.debts import PayoffPlayerDebt
from convert18.rules.g_18_esp import regions

_LATE_PAR_PRICES = 2  # The dearest ones.


def add_to(book: Rulebook) -> None:
    moves.use(book, PayoffPlayerDebt)
    book.use_rounds(Stock=StockRound)
    book.use_steps(SelectionAuction=AuctionStep, CompanyPendingPar=PendingParStep, BuySellParShares=TurnStep)
    priority.order_after_auction(book, "least_cash")
    book.set(next_sr_player_order="most_cash")
    book.adjust(operators.par_cells, _cheaper_in_the_early_north)
    book.forbid(Par, _early_objection)
    book.replace(stock_turn.purchase_objection, _debt_objection)
    book.replace(stock_turn.may_keep_excess, lambda game, player: True)

    company_prices.up_to_face_value(book)
    book.on_event("companies_bought_150", lambda game: company_prices.reprice(game, lambda value: (1, value * 3 // 2)))
    book.on_event("companies_bought_200", lambda game: company_prices.reprice(game, lambda value: (1, value * 2)))
    book.on_event("south_majors_available", lambda game: None)  # The rules read the phase itself.


def south_is_open(game: State) -> bool:
    return game.phase.index > 0


def _cheaper_in_the_early_north(game: State, corporation: Corporation, cells: list[Cell]) -> list[Cell]:
    is_early = regions.is_northern(game, corporation) and "higher_par_prices" not in game.phase.status
    return cells[_LATE_PAR_PRICES:] if is_early else cells


def _early_objection(game: State, action: Par) -> str | None:
    corporation = action.corporation
    if south_is_open(game) or game.trusting or is_minor(game, corporation) or regions.is_northern(game, corporation):
        return None
    return "a major of the south cannot be started in the first phase"


def _debt_objection(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    return f"{buyer} must first repay the bank" if money.DEBT[game, buyer] else None


class AuctionStep(auctions.SelectionAuctionStep):
    """Until there is a bid, every player is asked in turn, even one who cannot afford it."""

    @override
    def actor(self, game: State) -> Entity | None:
        return super().actor(game) if auction.BIDS[game] else turns.current(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if auction.BIDS[game]:
            self.drop_out(game, action.entity)
            return
        game.tell(events.Passed(action.entity))
        auctions.BIDDERS[game] = tuple(each for each in auctions.BIDDERS[game] if each is not action.entity)
        turns.note_pass(game, action.entity)
        if turns.everyone_passed(game):
            self.all_passed(game)
        self.next_selector(game)

    @override
    def next_selector(self, game: State) -> None:
        turns.advance(game)


class TurnStep(StockTurnStep):
    """A debt is repaid whole. A player who can do nothing else must repay it."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity is self.actor(game) and 0 < money.DEBT[game, entity] <= game.cash[entity]:
            yield PayoffPlayerDebt

    def on_payoff_player_debt(self, game: State, action: PayoffPlayerDebt) -> None:
        player_debts.repay(game, action, money.DEBT[game, action.entity])
