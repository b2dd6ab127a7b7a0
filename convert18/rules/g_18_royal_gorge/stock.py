"""Railways and par prices come in by phase. Metal shares need no president, and two companies buy them cheaply."""

from collections.abc import Iterator

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyShares,
    Cell,
    Corporation,
    Direction,
    Entity,
    Fields,
    RoundVar,
    Rulebook,
    SellShares,
    State,
    StockTurnStep,
    certificates,
    companies,
    events,
    market,
    money,
    operators,
    override,
    presidency,
    stock_turn,
    trading,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.stock import BuySharesOnTerms
from convert18.rules.g_18_royal_gorge import dealing, metals

_BOUGHT_CHEAPLY = RoundVar[frozenset[Corporation]](frozenset())  # Through the metals investor.

_INVESTOR, _MINT_WORKER = "G5", "B6"
_PAR_TYPES = ("par", "par_1", "par_2")  # One more in each phase,
_RAILWAYS_PER_PHASE = 2  # and this many more, oldest first.


def add_to(book: Rulebook) -> None:
    moves.use(book, BuySharesOnTerms)
    book.add_actions(shares=_read_shares)
    book.set(president_sales_to_market=True, sell_movement="left_share_pres")
    book.use_steps(BuySellParShares=DiscountingStep)
    book.adjust(operators.can_start, _has_come_in)
    book.replace(operators.par_cells, _par_cells)
    book.forbid(
        BuyShares, lambda game, buy: "debt is not for sale" if buy.shares.corporation.id == metals.DEBT else None
    )
    book.adjust(certificates.pool_limit, lambda game, each, limit: 100 if _is_metal(game, each) else limit)
    book.adjust(presidency.can_dump, _metals_in_stock_rounds)
    book.adjust(trading.price_drop, _metals_hold_their_price)
    book.adjust(certificates.certificate_count, _without_the_miner)
    book.replace(stock_turn.sale_objection, _investor_objection)


def _is_metal(game: State, corporation: Corporation) -> bool:
    return game.charter[corporation].type == "metal"


def _has_come_in(game: State, corporation: Corporation, founder: Entity, can: bool) -> bool:
    return can and game.corporations.index(corporation) < _RAILWAYS_PER_PHASE * (game.phase.index + 1)


def _par_cells(game: State, corporation: Corporation) -> list[Cell]:
    types = _PAR_TYPES[: game.phase.index + 1]
    return [cell for cell in game.rules.market.rows[0][::-1] if cell and cell.type in types]


def _metals_in_stock_rounds(game: State, bundle: Bundle, usual: bool) -> bool:
    return usual or (game.round.kind == "stock" and _is_metal(game, bundle.corporation))


def _metals_hold_their_price(
    game: State, bundle: Bundle, by_president: bool, usual: tuple[Direction, int]
) -> tuple[Direction, int]:
    return ("left", 0) if _is_metal(game, bundle.corporation) else usual


def _without_the_miner(game: State, holder: Entity, count: float) -> float:
    return count - (holder is dealing.owner_of(game, metals.GOLD_MINER))


def _investor_objection(game: State, seller: Entity, bundle: Bundle) -> str | None:
    if bundle.corporation in _BOUGHT_CHEAPLY[game] and seller is dealing.owner_of(game, _INVESTOR):
        if bundle.percent == certificates.percent_held(game, seller, bundle.corporation):
            return "the share that the metals investor bought must be kept for this round"
    return None


def _bargains(game: State, player: Entity) -> Iterator[BuySharesOnTerms]:
    """The investor pays a step less for one share of each metal, and the mint worker half for one or two of gold."""

    def at(price: float, symbol: str, corporation: Corporation, count: int) -> Iterator[BuySharesOnTerms]:
        certs = certificates.held(game, POOL, corporation)[:count]
        if len(certs) == count and dealing.owner_of(game, symbol) is player:
            bundle = Bundle(corporation, POOL, certs, sum(cert.percent for cert in certs), price)
            yield BuySharesOnTerms(player, bundle, discounter=dealing.company(game, symbol))

    gold = metals.named(game, metals.GOLD)
    for metal in (metals.named(game, metals.STEEL), gold):
        if metal not in _BOUGHT_CHEAPLY[game]:
            yield from at(market.cell_after(game, metal, "left").price, _INVESTOR, metal, 1)
    half, odd = divmod(game.price[gold].price, 2)
    yield from at(half + odd, _MINT_WORKER, gold, 1)
    yield from at(half + 0.5 if odd else half, _MINT_WORKER, gold, 2)


def _discounter(action: BuyShares) -> Entity | None:
    return action.discounter if isinstance(action, BuySharesOnTerms) else None


def _read_shares(fields: Fields, key: str) -> Bundle:
    """On trust a sale of metal shares may state less than its certificates come to, as some files do."""
    if fields.game.trusting and fields.values["type"] == SellShares.type and fields.has("percent"):
        whole = fields.without("percent").bundle(key)
        if _is_metal(fields.game, whole.corporation) and 0 < fields.number("percent") < whole.percent:
            return whole._replace(percent=fields.number("percent"))
    return fields.bundle(key)


class DiscountingStep(StockTurnStep):
    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        seller, bundle = action.entity, action.shares
        if not (
            game.trusting and bundle.change_due and _is_metal(game, bundle.corporation) and bundle.holder is seller
        ):
            super().on_sell_shares(game, action)
            return
        price = certificates.price_of(game, bundle)  # The site pays for what is stated, and takes every certificate.
        game.tell(events.SharesSold(seller, bundle.corporation, bundle.percent + bundle.change_due, price))
        money.pay(game, BANK, price, seller)
        certificates.hand_over(game, bundle.certs, seller, POOL)
        stock_turn.SOLD[game, seller] |= {bundle.corporation}
        stock_turn.TRADES[game] += (action,)

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        """The site waits for a player who can pay for a bargain, whatever the limits."""
        bargains = () if self.has_bought(game) else _bargains(game, buyer)
        return super().can_buy_any(game, buyer) or any(self.can_afford(game, buyer, each.shares) for each in bargains)

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        yield from super().list_buy_shares(game, buyer)
        yield from (each for each in _bargains(game, buyer) if not self.purchase_objection(game, buyer, each.shares))

    @override
    def offer_objection(self, game: State, action: BuyShares) -> str | None:
        if (company := _discounter(action)) is None:
            return super().offer_objection(game, action)

        def terms(bundle: Bundle) -> object:
            return bundle.corporation, bundle.holder, bundle.percent, certificates.price_of(game, bundle)

        on_offer = [terms(each.shares) for each in _bargains(game, action.entity) if each.discounter is company]
        return None if terms(action.shares) in on_offer else f"{company} does not give those shares at that price"

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        super().on_buy_shares(game, action)
        if _discounter(action) is (mint_worker := dealing.company(game, _MINT_WORKER)):
            companies.close(game, mint_worker)
        elif _discounter(action) is dealing.company(game, _INVESTOR):
            _BOUGHT_CHEAPLY[game] |= {action.shares.corporation}
