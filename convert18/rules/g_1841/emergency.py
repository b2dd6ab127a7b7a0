"""A train that must be bought is paid for by each president up the chain in turn, who sells shares at half price."""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Bankrupt,
    BankruptStep,
    Bundle,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    Entity,
    Offers,
    Operator,
    Pass,
    Player,
    Rulebook,
    SellShares,
    State,
    Train,
    TrainModel,
    TurnVar,
    as_operator,
    bankruptcy,
    buying,
    certificates,
    companies,
    depot,
    events,
    market,
    money,
    operators,
    override,
    ownership,
    presidency,
    refuse_if,
    snapshot,
    trading,
    turns,
)
from convert18.mechanics import corporate_holdings, moves
from convert18.mechanics.moves.debts import BankruptWithOption
from convert18.rules.g_1841 import control, operating

_HAS_SOLD = TurnVar(False)
_RESIGN, _BORROW = 0, 1  # A bankrupt's options.


def money_comes_down_the_chain(book: Rulebook) -> None:
    moves.use(book, BankruptWithOption)
    book.use_steps(BuyTrain=ChainTrainStep, Bankrupt=ResignOrBorrowStep)
    book.replace(buying.spend_range, lambda game, buyer, train, budget: (1, budget))
    book.replace(
        buying.take_from_president, lambda game, buyer, amount: collect(game, buyer, game.cash[buyer] + amount)
    )
    book.adjust(snapshot.move_words, _in_words)


def at_half_price(game: State, bundle: Bundle) -> Bundle:
    price = game.price[bundle.corporation].price
    return bundle._replace(share_price=price / 2 if price % 2 else price // 2)


def collect(game: State, operator: Operator, needed: int, up_to: Entity | None = None) -> None:
    """Fill a treasury from each president in turn."""
    for president in control.chain(game, operator):
        amount = min(needed - game.cash[operator], game.cash.get(president, 0))
        if president is not operator and amount > 0:
            money.pay(game, president, amount, operator)
            game.tell(events.PresidentContributed(president, operator, amount))
        if president is up_to:
            return


def _keeps_control(game: State, operator: Operator, bundle: Bundle) -> bool:
    """No presidency in the operator's chain may be given up, nor one that a concession fixes."""
    seller, corporation = bundle.holder, bundle.corporation
    if game.owner[corporation] is not seller:
        return True
    if corporation not in control.chain(game, operator) and not control.is_conceded(game, corporation):
        return True
    left = certificates.percent_held(game, seller, corporation) - bundle.percent
    return not bundle.presidents_cert and left >= certificates.largest_rival_stake(game, seller, corporation)


def _has_change(game: State, bundle: Bundle) -> bool:
    """Whether anyone could give change for a presidency that is sold in part."""
    if not bundle.change_due or certificates.held(game, POOL, bundle.corporation) or presidency.can_dump(game, bundle):
        return True
    return len(bundle.certs) > 1 and certificates.largest_rival_stake(game, bundle.holder, bundle.corporation) > 10


def _bundles(game: State, operator: Operator, seller: Entity, corporation: Corporation) -> list[Bundle]:
    whole = certificates.bundles(game, seller, corporation)
    return [
        at_half_price(game, each) for each in whole if _keeps_control(game, operator, each) and _has_change(game, each)
    ]


def corporate_sales(game: State, operator: Operator, needed: int) -> list[Bundle]:
    """What the first corporation in the chain with shares may sell: others' before its own, and only what is needed."""
    for seller in control.chain(game, operator):
        needed -= game.cash.get(seller, 0)
        if needed <= 0 or not isinstance(seller, Corporation):
            break
        for corporations in (corporate_holdings.holdings(game, seller), [seller]):
            found = []
            for corporation in corporations:
                bundles = _bundles(game, operator, seller, corporation)
                modest = [b for b in bundles if certificates.price_of(game, b) < needed + (b.share_price or 0)]
                found += [b for b in bundles if b in modest or len(b.certs) == 1]
            if found:
                return found
    return []


def sell(game: State, operator: Operator, action: SellShares, needed: int) -> None:
    bundle = action.shares
    if bundle.corporation not in game.started or bundle.holder not in control.chain(game, operator):
        raise IllegalAction(f"those shares cannot be sold for {operator}")
    if not _keeps_control(game, operator, bundle) or not _has_change(game, bundle):
        raise IllegalAction("that presidency cannot be given up in this emergency")
    if not game.trusting and bundle != at_half_price(game, bundle):
        raise IllegalAction("an emergency sale is at half the share price")
    trading.sell_and_drop_price(game, bundle)
    collect(game, operator, needed, bundle.holder)
    operators.reorder_remaining_operators(game)


def cash_in_chain(game: State, operator: Operator) -> int:
    return sum(game.cash.get(each, 0) for each in control.chain(game, operator))


class ChainTrainStep(BuyTrainStep):
    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        operator = self.operator(game)
        return filter(None, (operator, ownership.player_behind(game, operator)))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if operator in control.SPENT[game] or entity not in self.candidates(game):
            return ()
        if not buying.must_buy_train(game, operator):
            return (BuyTrain, Pass) if entity is operator and self.can_buy(game, operator) else ()
        if entity is not operator:
            return (SellShares,)
        return (BuyTrain, SellShares) if corporate_sales(game, operator, depot.min_price(game)) else (BuyTrain,)

    @override
    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        return [] if _HAS_SOLD[game] and not game.trains[buyer] else depot.held_by_others(game, buyer)

    @override
    def payment_objection(self, game: State, buyer: Operator, action: BuyTrain, model: TrainModel) -> str | None:
        if action.price <= game.cash[buyer]:
            return None
        if not buying.must_buy_train(game, buyer) or action.price > cash_in_chain(game, buyer):
            return f"{buyer} cannot pay {money.as_text(game, action.price)}"
        if action.price > depot.min_price(game):
            return "with a president's money, only the cheapest train may be bought"
        return "shares must be sold first" if corporate_sales(game, buyer, action.price) else None

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        operator, price = self.operator(game), depot.min_price(game)
        bundles = corporate_sales(game, operator, price)
        if seller is not operator:
            must_sell = not bundles and cash_in_chain(game, operator) < price
            held = corporate_holdings.holdings(game, seller) if must_sell else ()
            bundles = [bundle for each in held for bundle in _bundles(game, operator, seller, each)]
        return (SellShares(seller, bundle) for bundle in bundles)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        if isinstance(action.entity, Player) != isinstance(action.shares.holder, Player):
            raise IllegalAction("the certificates are not the seller's")
        sell(game, self.operator(game), action, depot.min_price(game))
        _HAS_SOLD[game] = True


def _best_sale(game: State, operator: Operator, seller: Entity, corporation: Corporation) -> Bundle | None:
    return max(_bundles(game, operator, seller, corporation), key=lambda bundle: bundle.percent, default=None)


def _means(game: State, operator: Operator) -> int:
    """As the site reckons them: without a player's shares that have not operated, or the cash at hand above it."""
    total, is_at_hand = game.cash[operator], True
    for seller in control.chain(game, operator):
        is_player = isinstance(seller, Player)
        if is_player or not is_at_hand:
            total += game.cash.get(seller, 0)
        for corporation in game.corporations:
            if bundle := _best_sale(game, operator, seller, corporation):
                is_at_hand = False
                if not is_player:
                    total += certificates.price_of(game, bundle)
                elif corporation in control.OPERATED[game]:
                    total += certificates.price_of(game, bundle._replace(share_price=None)) // 2
    return total


def _in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, BankruptWithOption):
        return ("go bankrupt", "take a loan and play on" if action.option == _BORROW else "resign")
    return usual


class ResignOrBorrowStep(BankruptStep):
    """A bankrupt loses everything, and may start again with a loan. The corporation needs no train in this round."""

    @override
    def objection(self, game: State, operator: Operator) -> str | None:
        if not isinstance(turns.waiting_step(game), BuyTrainStep) or not buying.must_buy_train(game, operator):
            return "only a train that must be bought can cause bankruptcy"
        means, price = _means(game, operator), depot.min_price(game)
        if means >= price:
            return f"{money.as_text(game, means)} can be raised, and a train costs {money.as_text(game, price)}"
        return None

    @override
    def list_bankrupt(self, game: State, operator: Operator) -> list[Bankrupt]:
        return (
            []
            if self.objection(game, operator)
            else [BankruptWithOption(operator, each) for each in (_RESIGN, _BORROW)]
        )

    @override
    def on_bankrupt(self, game: State, action: Bankrupt) -> None:
        operator = as_operator(action.entity)
        refuse_if(self.objection(game, operator))
        option = (action.option if isinstance(action, BankruptWithOption) else None) or _RESIGN
        if option not in (_RESIGN, _BORROW):
            raise IllegalAction(f"the option is {_RESIGN} to resign, or {_BORROW} to take a loan")
        player = ownership.player_behind(game, operator)
        assert player
        self.sell_up(game, player, operator)
        if option == _BORROW:
            loan = game.rules.constants["BANKRUPTCY_LOAN"]
            money.pay(game, BANK, loan, player)
            money.DEBT[game, player] += loan
            game.tell(events.LoanTaken(player, loan, money.DEBT[game, player]))
        else:
            bankruptcy.declare_bankrupt(game, player)
        operating.finish_turn(game, operator)
        control.SPENT[game] |= {operator}

    def sell_up(self, game: State, player: Player, operator: Operator) -> None:
        for corporation in market.by_share_price(game, corporate_holdings.holdings(game, player)):
            if bundle := _best_sale(game, operator, player, corporation):
                trading.sell_and_drop_price(game, bundle)
        for corporation in market.by_share_price(game, corporate_holdings.holdings(game, player)):
            trading.sell(game, at_half_price(game, Bundle.of(player, *certificates.held(game, player, corporation))))
            if game.owner[corporation] is player:
                presidency.appoint(game, corporation, POOL)
        game.tell(events.PresidentContributed(player, operator, game.cash[player]))
        money.surrender_cash(game, player, operator)
        for company in game.privates[player]:
            companies.give(game, company, BANK)
