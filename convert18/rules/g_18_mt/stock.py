"""Stock rounds in which corporations are shareholders too, and can become presidents."""

from collections.abc import Iterable

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bundle,
    BuyShares,
    Corporation,
    Entity,
    GameTable,
    Operator,
    Player,
    Rulebook,
    SellShares,
    State,
    StockTurnStep,
    override,
    payouts,
    presidency,
    stock_turn,
    trading,
)
from convert18.mechanics import corporate_holdings

# The order in which the site lists a corporation's holdings: as it first bought each, or saw it pay a dividend.
_ENCOUNTERED = GameTable[Entity, tuple[Entity, ...]](())


def share_rules(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=_StockStep)
    corporate_holdings.players_buy_holdings(book)
    book.replace(stock_turn.purchase_objection, _holdings_are_for_the_president)
    book.replace(stock_turn.sale_objection, _sale_objection)
    corporate_holdings.corporations_may_preside(book)
    book.before(presidency.seats_apart, _refuse_to_win_back)
    book.after(trading.buy, lambda game, buyer, bundle, price: _encounter(game, [buyer], bundle.corporation))
    book.after(payouts.pay_shareholders, lambda game, payer, amount: _encounter(game, game.corporations, payer))


def _encounter(game: State, holders: Iterable[Entity], corporation: Operator) -> None:
    for holder in holders:
        if corporation not in _ENCOUNTERED[game, holder]:
            _ENCOUNTERED[game, holder] += (corporation,)


def _refuse_to_win_back(game: State, first: Entity | None, second: Entity) -> None:
    if isinstance(first, Corporation) and isinstance(second, Player):
        raise IllegalAction(f"a player cannot win a presidency back from {first}")


def _holdings_are_for_the_president(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    holder = bundle.holder
    if isinstance(holder, Corporation) and holder is not bundle.corporation and game.owner[holder] is not buyer:
        if "corporate_shares_open" not in game.phase.status:
            return f"only the president of {holder} may buy its holdings in this phase"
    return None


def _sale_objection(game: State, seller: Entity, bundle: Bundle) -> str | None:
    corporation = bundle.corporation
    if any(isinstance(each, SellShares) and each.shares.corporation is corporation for each in stock_turn.TRADES[game]):
        return "a turn's sales of one corporation must be made at once"
    if game.owner[corporation] is seller:
        stakes = game.percent[corporation]
        others = (holder for holder in stakes if holder is not seller)
        largest = max(others, key=lambda holder: (stakes[holder], isinstance(holder, Player)))
        if isinstance(largest, Corporation) and largest is not corporation:
            if stakes[largest] > stakes[seller] - bundle.percent:
                return f"that would make {largest} the president"
    return None


class _StockStep(StockTurnStep):
    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        """Of each corporation's holdings in others, the site looks only at the first."""
        for purchase in self.list_buy_shares(game, buyer):
            corporation, holder = purchase.shares[:2]
            if holder is corporation or not isinstance(holder, Corporation):
                return True
            if not self.has_bought(game):
                if corporation is min(corporate_holdings.holdings(game, holder), key=_ENCOUNTERED[game, holder].index):
                    return True
        return False

    @override
    def choices(self, game: State, entity: Entity, kind: type[Action]) -> Iterable[Action]:
        """While a corporation presides over another, some trades would hand that back to a player."""
        listed = super().choices(game, entity, kind)
        if kind is BuyShares and any(isinstance(game.owner[each], Corporation) for each in game.corporations):
            return self.workable(game, listed)
        return listed
