"""Stock turns: every share starts in the market, and once a round the Union Bank's owner may buy for the bank."""

from collections.abc import Iterable, Sequence
from functools import partial

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Action,
    Bundle,
    BuyShares,
    Cell,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Par,
    Player,
    RoundVar,
    Rulebook,
    State,
    StockRound,
    StockTurnStep,
    certificates,
    operators,
    override,
    refuse_if,
    stock_round,
    stock_turn,
    trading,
)
from convert18.mechanics import moves, reserved_shares
from convert18.mechanics.moves.stock import BuySharesOnTerms, ParOnTerms, Split
from convert18.rules.g_1871 import splitting, tranches, union_bank

_WITHDRAWN_PARS = GameVar[frozenset[Cell | None]](frozenset())
_BANK_HAS_BOUGHT = RoundVar(False)


def stock_rules(book: Rulebook) -> None:
    moves.use(book, BuySharesOnTerms, ParOnTerms)
    book.use_rounds(Stock=StockRound)
    book.use_steps(BuySellParSplitShares=_StockStep)
    tranches.start_in_tranches(book)
    for event in (event.type for train in book.setup.trains for event in train.events):
        if places := book.setup.constants.get(f"G1871::Game#event_{event}!"):
            book.on_event(event, partial(_withdraw_par, place=places[0]))
    book.adjust(operators.par_cells, _without_withdrawn)
    book.replace(stock_turn.may_keep_excess, lambda game, player: True)
    book.replace(stock_round.is_sold_out, _is_sold_out)


def _withdraw_par(game: State, place: Sequence[int]) -> None:
    _WITHDRAWN_PARS[game] |= {game.rules.market.at(*place)}


def _without_withdrawn(game: State, corporation: Corporation, cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell not in _WITHDRAWN_PARS[game]]


def _is_sold_out(game: State, corporation: Corporation) -> bool:
    return not certificates.held(game, POOL, corporation) and not reserved_shares.percent_for_sale(game, corporation)


def _could_exchange(game: State, player: Entity) -> bool:
    powers = (each for company in game.privates[player] for each in game.abilities[company] if each.kind == "exchange")
    return any(
        "reserved" in power.sources or certificates.held(game, POOL, corporation)
        for power in powers
        for corporation in game.corporations
        if corporation in game.started and corporation.id in power.corporations
    )


class _StockStep(StockTurnStep):
    task = "buy or sell shares, or split a corporation"

    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        yield from super().open_kinds(game, player)
        if not self.has_bought(game) and self.list_split(game, player):
            yield Split

    @override
    def has_bought(self, game: State) -> bool:
        return any(
            isinstance(trade, self.purchases) and isinstance(trade.entity, Player) for trade in stock_turn.TRADES[game]
        )

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        """The site waits if the bank's owner could pay with the cash of both, even once the bank has bought."""
        if super().can_buy_any(game, buyer) or _could_exchange(game, buyer):
            return True
        if buyer is not union_bank.owner(game) or self.has_bought(game):
            return False
        bank = union_bank.investor(game)
        return any(
            self.can_afford(game, bank, bundle) and not trading.gain_objection(game, taker, bundle, False)
            for corporation in game.corporations
            if corporation in game.started and corporation not in stock_turn.SOLD[game, buyer]
            for holder in (corporation, POOL)
            for bundle in certificates.one_of_each_size(game, holder, corporation)
            for taker in (buyer, bank)
        )

    @override
    def funds(self, game: State, entity: Entity) -> int:
        backer = union_bank.backer_of(game, entity)
        return game.cash[entity] + (0 if backer is entity else game.cash[backer])

    @override
    def founding_bundle(self, game: State, corporation: Corporation, cell: Cell | None = None) -> Bundle:
        office = Bundle.of(POOL, certificates.held(game, POOL, corporation)[0])
        return office._replace(share_price=cell.price) if cell else office

    @override
    def choices(self, game: State, entity: Entity, kind: type[Action]) -> Iterable[Action]:
        yield from super().choices(game, entity, kind)
        if entity is union_bank.owner(game) and not _BANK_HAS_BOUGHT[game]:
            bank = union_bank.investor(game)
            for purchase in self.list_buy_shares(game, bank) if kind is BuyShares else ():
                yield BuySharesOnTerms(entity, purchase.shares, purchase_for=bank, borrow_from=entity)
            for par in self.list_par(game, bank) if kind is Par else ():
                yield ParOnTerms(entity, par.corporation, par.share_price, purchase_for=bank, borrow_from=entity)

    def _buyer(self, game: State, action: Action) -> Entity:
        player, bank = action.entity, union_bank.investor(game)
        if not isinstance(action, BuySharesOnTerms | ParOnTerms) or action.purchase_for is None:
            return player
        if (action.purchase_for, player) != (bank, union_bank.owner(game)) or action.borrow_from not in (None, player):
            raise IllegalAction(f"only the owner of {bank} buys for another, and only for that bank")
        if _BANK_HAS_BOUGHT[game] and not game.trusting:
            raise IllegalAction(f"{bank} has already bought in this round")
        _BANK_HAS_BOUGHT[game] = True
        return bank

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if not game.trusting or action.shares.corporation not in game.started:
            refuse_if(self.offer_objection(game, action))
        self.buy(game, self._buyer(game, action), action.shares)
        stock_turn.TRADES[game] += (action,)

    @override
    def start(self, game: State, action: Par) -> None:
        super().start(game, Par(self._buyer(game, action), action.corporation, action.share_price))

    @override
    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        if buyer is union_bank.investor(game):
            refuse_if(self.purchase_objection(game, buyer, bundle))
            union_bank.top_up(game, certificates.price_of(game, bundle))
        super().buy(game, buyer, bundle)

    def list_split(self, game: State, player: Entity) -> list[Split]:
        return [Split(player, each) for each in game.corporations if splitting.can_split(game, each, player)]

    def on_split(self, game: State, action: Split) -> None:
        splitting.begin(game, action.corporation, action.entity)
        stock_turn.TRADES[game] += (action,)
        self.finish(game)
