"""The stock round: starting without a charter, selling at half price with no train, and fines for unmet obligations."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Bundle,
    Cell,
    Choose,
    Corporation,
    Direction,
    Entity,
    IssueStep,
    Offers,
    Par,
    RoundTable,
    RoundVar,
    Rulebook,
    SellShares,
    State,
    Step,
    StockRound,
    certificates,
    companies,
    money,
    operators,
    override,
    ownership,
    presidency,
    refuse_if,
    seats,
    snapshot,
    standard,
    stations,
    stock_round,
    stock_turn,
    trading,
)
from convert18.mechanics import receivership
from convert18.rules.g_1862 import charters

_NEEDS_TOKENS = RoundVar[Corporation | None](None)  # It has just floated without a charter.
_FINES_LEVIED = RoundVar(False)
_FINE_OWED = RoundTable[Entity, int](0)

_FINE_IN_SHARES = 5
_FEWEST_TOKENS = 2
_SHARES_IGNORED = {"ignore_one_sale": 1, "ignore_two_sales": 2}  # In a sale by anyone but the president.


def add_to(book: Rulebook) -> None:
    book.use_rounds(Stock=ObligationRound)
    book.use_steps(BuySellParShares=TradingStep, BuyTokens=BuyTokensStep, ForcedSales=FineStep, RedeemShare=IssueStep)
    book.adjust(operators.par_cells, _par_cells)
    book.forbid(Par, lambda game, par: None if game.trusting else charters.start_objection(game, par.corporation))
    book.after(operators.float_corporation, _buy_tokens)
    book.adjust(snapshot.move_words, _tokens_in_words)

    receivership.trainless_shares_at_half(book)
    receivership.show_status(book, "in receivership", ownership.in_receivership)
    book.replace(presidency.can_dump, _can_dump)
    book.adjust(trading.price_drop, _price_drop)
    book.after(trading.sell_and_drop_price, lambda game, sold: charters.fail_if_worthless(game, sold.corporation))
    book.replace(trading.redeemable, _redeemable)
    book.after(stock_round.end_stock_round, _levy_fines)


def _par_cells(game: State, corporation: Corporation, usual: list[Cell]) -> list[Cell]:
    return usual if charters.is_chartered(game, corporation) else game.rules.market.of_type("par", "repar")


def par_for(game: State, price: int) -> Cell:
    """The chartered par price that stands for a share price, when a corporation is refinanced."""
    cells = game.rules.market.par_cells
    return next((cell for cell in cells if cell.price <= price), cells[-1])


class TradingStep(receivership.ReceivershipStockStep):
    """A corporation that starts here has no charter, and sells its shares for its own treasury."""

    @override
    def start(self, game: State, action: Par) -> None:
        corporation = action.corporation
        operators.amend(game, corporation, capitalization="incremental", always_market_price=True)
        game.tokens[corporation] = game.tokens[corporation][:_FEWEST_TOKENS]
        super().start(game, action)
        game.par[corporation] = par_for(game, action.share_price.price)

    @override
    def purchase_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        if receivership.is_vacant_presidency(bundle):
            return "a president's certificate leaves the market only in exchange for shares"
        return super().purchase_objection(game, buyer, bundle)

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        """The site also waits for a player who could afford a president's certificate that lies in the market."""
        abandoned = (each for each in game.corporations if ownership.in_receivership(game, each))
        lots = (lot for each in abandoned for lot in certificates.one_of_each_size(game, POOL, each))
        usual_objection = super().purchase_objection
        return super().can_buy_any(game, buyer) or any(not usual_objection(game, buyer, lot) for lot in lots)

    @override
    def must_sell(self, game: State, player: Entity) -> bool:
        return not charters.LNER_FORMED[game] and super().must_sell(game, player)


def _buy_tokens(game: State, corporation: Corporation) -> None:
    if not charters.is_chartered(game, corporation):
        _NEEDS_TOKENS[game] = corporation
        return
    companies.give(game, game.rules.companies[corporation.id], None)
    _pay_for_tokens(game, corporation, game.rules.constants["CHARTERED_TOKEN_COST"])


def _pay_for_tokens(game: State, corporation: Corporation, price: int) -> None:
    count = len(game.tokens[corporation])
    money.pay(game, corporation, count * price)
    game.note("{} buys {} tokens for {:$}", corporation, count, count * price)


class BuyTokensStep(Step):
    task = "choose how many tokens the new corporation buys"

    @override
    def is_active(self, game: State) -> bool:
        return _NEEDS_TOKENS[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        corporation = _NEEDS_TOKENS[game]
        return corporation and seats.decider_for(game, corporation)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        corporation, constants = _NEEDS_TOKENS[game], game.rules.constants
        assert corporation
        most = min(constants["NORM_TOKENS"], game.cash[corporation] // constants["UNCHARTERED_TOKEN_COST"])
        return [Choose(player, count) for count in range(_FEWEST_TOKENS, most + 1)]

    def on_choose(self, game: State, action: Choose) -> None:
        corporation = _NEEDS_TOKENS[game]
        counts = [str(each.choice) for each in self.list_choose(game, action.entity)]
        if corporation is None or str(action.choice) not in counts:
            raise IllegalAction(f"{corporation} buys from {counts[0]} to {counts[-1]} tokens")
        for _ in range(int(action.choice) - _FEWEST_TOKENS):
            stations.add_token(game, corporation)
        _pay_for_tokens(game, corporation, game.rules.constants["UNCHARTERED_TOKEN_COST"])
        _NEEDS_TOKENS[game] = None


def _tokens_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Choose) and _NEEDS_TOKENS[game]:
        cost = money.as_text(game, int(action.choice) * game.rules.constants["UNCHARTERED_TOKEN_COST"])
        return "buy tokens", f"{action.choice} for {cost}"
    return usual


def _can_dump(game: State, bundle: Bundle) -> bool:
    """The market takes a presidency too, if it can give change."""
    cert = bundle.presidents_cert
    if cert is None or bundle.percent >= cert.percent or standard(presidency.can_dump)(game, bundle):
        return True
    return certificates.percent_held(game, POOL, bundle.corporation) >= bundle.change_due


def _price_drop(game: State, bundle: Bundle, by_president: bool, usual: tuple[Direction, int]) -> tuple[Direction, int]:
    direction, steps = usual
    if bundle.corporation not in game.floated or charters.LNER_FORMED[game]:
        return direction, 0
    ignored = 0 if by_president else _SHARES_IGNORED.get(game.price[bundle.corporation].type or "", 0)
    return direction, max(steps - ignored, 0)


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    if ownership.in_receivership(game, corporation):
        return []
    first = [Bundle.of(POOL, cert) for cert in certificates.held(game, POOL, corporation)[:1]]
    return [bundle for bundle in first if certificates.price_of(game, bundle) <= game.cash[corporation]]


class ObligationRound(StockRound):
    """It goes on until the fines are settled, and the priority stays where the last pass left it."""

    @override
    def advance(self, game: State) -> None:
        if not _FINES_LEVIED[game]:
            super().advance(game)

    @override
    def is_over(self, game: State) -> bool:
        return game.finished or (super().is_over(game) and not _FINE_OWED.items(game))


def _levy_fines(game: State) -> None:
    if not isinstance(game.round, ObligationRound):
        return
    _FINES_LEVIED[game] = True
    for player in game.players:
        owed = 0
        for obligation in game.privates[player]:
            corporation = game.rules.corporations[obligation.id]
            owed += _fine(game, player, corporation)
            companies.give(game, obligation, None)
            charters.return_to_box(game, corporation)
        _carry_over(game, player, owed)


def _fine(game: State, player: Entity, corporation: Corporation) -> int:
    """Take what cash and the shares of the failed corporation cover, and return what is still owed."""
    fine = _FINE_IN_SHARES * game.par[corporation].price
    game.note("{} has not floated {}, and is fined {:$}", player, corporation, fine)
    owed = _collect(game, player, fine)
    for cert in sorted(certificates.held(game, player, corporation), key=lambda cert: cert.percent):
        if owed > 0:
            value = charters.share_value(game, corporation) * certificates.as_shares(game, corporation, cert.percent)
            game.note("{}% of {} is set against the fine, at {:$}", cert.percent, corporation, value)
            owed -= value
    if owed < 0:
        money.pay(game, BANK, -owed, player)
        game.note("{} gets {:$} in change", player, -owed)
    return max(owed, 0)


def _collect(game: State, player: Entity, owed: int) -> int:
    if paid := min(owed, game.cash[player]):
        money.pay(game, player, paid)
        game.note("{} pays {:$} of the fine", player, paid)
    return owed - paid


def _carry_over(game: State, player: Entity, owed: int) -> None:
    if owed and not any(certificates.held(game, player, each) for each in game.corporations):
        game.note("{} has nothing left to sell, and is forgiven {:$}", player, owed)
        owed = 0
    _FINE_OWED[game, player] = owed


class FineStep(Step):
    task = "sell shares to pay a fine"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_FINE_OWED.items(game))

    @override
    def actor(self, game: State) -> Entity | None:
        return next(player for player in game.players if _FINE_OWED[game, player])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (SellShares,) if entity is self.actor(game) else ()

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if bundle.holder is not seller:
            return "the certificates are not the seller's"
        return None if presidency.can_dump(game, bundle) else "the market cannot give change for the presidency"

    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        bundles = (bundle for each in game.corporations for bundle in certificates.bundles(game, seller, each))
        return (SellShares(seller, bundle) for bundle in bundles if not self.sale_objection(game, seller, bundle))

    def on_sell_shares(self, game: State, action: SellShares) -> None:
        seller, bundle = action.entity, action.shares
        refuse_if(self.sale_objection(game, seller, bundle) or stock_turn.form_objection(game, bundle))
        trading.sell_and_drop_price(game, bundle)
        _carry_over(game, seller, _collect(game, seller, _FINE_OWED[game, seller]))
