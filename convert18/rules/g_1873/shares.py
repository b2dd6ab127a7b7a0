"""Stock rounds: starting railways, forming public mining companies, and taking a corporation out of receivership."""

from collections.abc import Iterable, Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyShares,
    Corporation,
    Direction,
    Entity,
    Merge,
    Minor,
    Offers,
    Par,
    Player,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    TurnVar,
    certificates,
    companies,
    events,
    market,
    money,
    opening,
    operators,
    override,
    presidency,
    standard,
    stock_turn,
    trading,
)
from convert18.rules.g_1873 import concessions, equipment, mines
from convert18.rules.g_1873.charters import (
    MINES,
    face_value,
    in_receivership,
    is_blankenburg,
    is_public_mine,
    is_state_railway,
    state_railway,
)

CONTROL = 20  # The percentage that it takes to be president, whatever the size of a share.
REOPENING_LIMIT = 40  # Whoever takes a corporation out of receivership may buy up to this percentage at once.

FORMING = TurnVar[Corporation | None](None)
FOUNDERS = TurnVar[tuple[Entity, ...]](())  # Whose mines it has taken.
REOPENED = TurnVar[Corporation | None](None)


def trade_and_form_companies(book: Rulebook) -> None:
    book.use_steps(Form=FormStep, BuySellParShares=TradingStep)
    book.after(opening.set_up, float_state_railway)
    book.adjust(operators.can_start, can_start)
    book.after(operators.after_par, use_up_paper)
    book.replace(operators.float_corporation, sell_rest_to_market)
    book.replace(presidency.settle_presidency, settle_presidency)
    book.replace(stock_turn.purchase_objection, purchase_objection)
    book.replace(stock_turn.sale_objection, sale_objection)
    book.adjust(certificates.bundles, at_sale_price)
    book.adjust(stock_turn.price_objection, price_objection)
    book.adjust(trading.price_drop, price_drop)
    book.after(trading.sell_and_drop_price, go_under_equals)


def float_state_railway(game: State) -> None:
    railway = state_railway(game)
    market.set_par(game, railway, game.rules.market.at_most(game.rules.constants["MHE_START_PRICE"]))
    certificates.reprint(game, railway, lambda cert: cert._replace(president=False))
    certificates.hand_over(game, certificates.in_ipo(game, railway), railway, POOL)
    game.owner[railway] = POOL
    game.started |= {railway}
    game.floated |= {railway}


def holds_paper(game: State, player: Entity, corporation: Corporation) -> bool:
    """Whether a player has a corporation's concession or purchase option."""
    return game.owner[game.rules.companies[corporation.id]] is player


def use_up_paper(game: State, corporation: Corporation) -> None:
    companies.give(game, game.rules.companies[corporation.id], None)


def can_start(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    if not usual or not is_public_mine(game, corporation):
        return usual and holds_paper(game, founder, corporation)
    # The site counts mines that are already in a company, and so may wait for a player who cannot form one.
    worked = [mine for mine in mines.open_to(game, corporation) if game.owner[mine]]
    return len(worked) > 1 and bool(founding_mines(game, corporation, founder))


def founding_mines(game: State, company: Corporation, founder: Entity) -> list[Minor]:
    """The founder's mines that could be a company's first. In the first turn only Blankenburg's founds one."""
    own = [mine for mine in mines.open_to(game, company) if game.owner[mine] is founder]
    if game.turn > 1:
        return own
    return [mine for mine in own if mines.is_regional(game, company) and is_blankenburg(game, mines.hex_of(game, mine))]


def independent_mines(game: State, company: Corporation) -> list[Minor]:
    return [mine for mine in mines.open_to(game, company) if isinstance(game.owner[mine], Player)]


def sell_rest_to_market(game: State, corporation: Corporation) -> None:
    game.tell(events.Floated(corporation))
    issue_all(game, corporation)


def issue_all(game: State, corporation: Corporation) -> None:
    if certs := certificates.in_ipo(game, corporation):
        proceeds = len(certs) * game.price[corporation].price
        game.tell(events.SharesIssued(corporation, sum(cert.percent for cert in certs), proceeds))
        certificates.hand_over(game, certs, corporation, POOL)
        money.pay(game, BANK, proceeds, corporation)


def settle_presidency(game: State, bundle: Bundle, taker: Entity) -> None:
    corporation = bundle.corporation
    is_founders = concessions.is_pending(game, corporation) and game.owner[corporation] is not None
    if not is_founders and not is_state_railway(game, corporation):
        standard(presidency.settle_presidency)(game, bundle, taker)


def purchase_objection(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    if in_receivership(game, bundle.corporation) and not holds_paper(game, buyer, bundle.corporation):
        return f"only the holder of its purchase option may buy into {bundle.corporation}"
    return None


def sale_objection(game: State, seller: Entity, bundle: Bundle) -> str | None:
    corporation = bundle.corporation
    kept = certificates.percent_held(game, seller, corporation) - bundle.percent
    if game.owner[corporation] is not seller or kept >= CONTROL:
        return None
    if concessions.is_pending(game, corporation):
        return f"the founder must keep {CONTROL}% until the concession is fulfilled"
    if certificates.largest_rival_stake(game, seller, corporation) < CONTROL:
        return f"nobody else holds the {CONTROL}% that a president needs"
    return None


def is_untried(game: State, corporation: Corporation) -> bool:
    """Until it has operated, its shares sell for one step less, and sales do not move its price."""
    return corporation not in game.last_run and not is_state_railway(game, corporation)


def at_sale_price(game: State, holder: Entity, corporation: Corporation, usual: list[Bundle]) -> list[Bundle]:
    if not usual or not is_untried(game, corporation):
        return usual
    return [bundle._replace(share_price=market.cell_after(game, corporation, "left").price) for bundle in usual]


def price_objection(game: State, bundle: Bundle, usual: str | None) -> str | None:
    if not isinstance(bundle.holder, Player) or not is_untried(game, bundle.corporation):
        return usual
    price = market.cell_after(game, bundle.corporation, "left").price
    return None if bundle.share_price == price else f"the sale must state a share price of {money.as_text(game, price)}"


def price_drop(game: State, bundle: Bundle, by_president: bool, usual: tuple[Direction, int]) -> tuple[Direction, int]:
    is_fixed = is_untried(game, bundle.corporation) or equipment.has_fixed_price(game, bundle.corporation)
    return ("down", 0) if is_fixed else usual


def go_under_equals(game: State, bundle: Bundle) -> None:
    if is_untried(game, bundle.corporation):
        market.put_marker(game, bundle.corporation, game.price[bundle.corporation])


class TradingStep(StockTurnStep):
    """A railway's founder may buy a second share at once, and a rescuer several."""

    @override
    def buyable_corporations(self, game: State) -> Sequence[Corporation]:
        return game.corporations

    @override
    def may_buy_again(self, game: State, bundle: Bundle) -> bool:
        corporation, trades = bundle.corporation, stock_turn.TRADES[game]
        if REOPENED[game] is corporation:
            return certificates.percent_held(game, trades[-1].entity, corporation) < REOPENING_LIMIT
        last = trades[-1] if trades else None
        return isinstance(last, Par) and last.corporation is corporation and not is_public_mine(game, corporation)

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        """The site also waits for a player who could pay for a share in receivership, but has no option on it."""
        return super().can_buy_any(game, buyer) or any(
            game.price[each].price <= game.cash[buyer] and not self.has_bought(game)
            for each in game.corporations
            if in_receivership(game, each)
        )

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        for purchase in super().list_buy_shares(game, buyer):
            corporation = purchase.shares.corporation
            if not is_rescued_in_pairs(game, corporation):
                yield purchase
                continue
            ordinary = [cert for cert in certificates.held(game, POOL, corporation) if not cert.president]
            if self.can_afford(game, buyer, pair := Bundle.of(POOL, ordinary[-1], ordinary[-2])):
                yield BuyShares(buyer, pair)

    @override
    def offer_objection(self, game: State, action: BuyShares) -> str | None:
        bundle = action.shares
        if not is_rescued_in_pairs(game, bundle.corporation):
            return super().offer_objection(game, action)
        if bundle.percent != CONTROL:
            return f"it takes {CONTROL}% to bring {bundle.corporation} out of receivership"
        return stock_turn.form_objection(game, bundle)

    @override
    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        is_rescue = in_receivership(game, bundle.corporation)
        super().buy(game, buyer, bundle)
        if is_rescue:
            REOPENED[game] = bundle.corporation
            use_up_paper(game, bundle.corporation)

    @override
    def startable(self, game: State, player: Entity) -> Iterator[Corporation]:
        for corporation in game.corporations:
            if corporation not in game.started and operators.can_start(game, corporation, player):
                if is_public_mine(game, corporation) or game.charter[corporation].min_price <= game.cash[player]:
                    yield corporation

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        cells = game.rules.market.par_cells
        for corporation in self.startable(game, player):
            if not is_public_mine(game, corporation):
                yield from (Par(player, corporation, cell) for cell in cells if cell.price <= game.cash[player])
            elif len(independent_mines(game, corporation)) > 1:
                yield Par(player, corporation, cells[-1])  # Its mines will set the real price.

    @override
    def start(self, game: State, action: Par) -> None:
        company, founder = action.corporation, action.entity
        if not is_public_mine(game, company):
            super().start(game, action)
            return
        if not operators.can_start(game, company, founder) or len(independent_mines(game, company)) < 2:
            raise IllegalAction(f"{founder} has no mines from which to form {company}")
        game.note("{} forms the public mining company {}", founder, company)
        game.owner[company], FORMING[game] = founder, company
        stock_turn.TRADES[game] += (action,)


def is_rescued_in_pairs(game: State, corporation: Corporation) -> bool:
    return in_receivership(game, corporation) and game.charter[corporation].share_percent < CONTROL


class FormStep(Step):
    """A new company takes one of its founder's mines and one more, each for a share."""

    task = "choose a mine for the new company"

    @override
    def is_active(self, game: State) -> bool:
        return FORMING[game] is not None

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return filter(None, [FORMING[game]])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Merge,) if entity in (self.actor(game), FORMING[game]) else ()

    def eligible(self, game: State, company: Corporation) -> list[Minor]:
        if FOUNDERS[game]:
            return independent_mines(game, company)
        return founding_mines(game, company, game.order[game.position])

    def list_merge(self, game: State, entity: Entity) -> list[Merge]:
        company = FORMING[game]
        assert company
        return [Merge(company, minor=mine) for mine in self.eligible(game, company)]

    def on_merge(self, game: State, action: Merge) -> None:
        company, mine = FORMING[game], action.minor
        assert company
        if mine is None or mine not in self.eligible(game, company):
            raise IllegalAction(
                f"{company} must take one of the mines {', '.join(map(str, self.eligible(game, company)))}"
            )
        FOUNDERS[game] += (game.owner[mine] or BANK,)
        mines.take_in(game, company, mine)
        if len(FOUNDERS[game]) == len(certs := certificates.in_ipo(game, company)):
            for founder, cert in zip(FOUNDERS[game], certs, strict=True):
                certificates.hand_over(game, [cert], company, founder)
                game.note("{} receives a share of {}", founder, company)
            average = sum(face_value(game, each) for each in MINES[game, company]) // len(certs)
            market.set_par(game, company, game.rules.market.at_most(average))
            game.tell(events.Started(FOUNDERS[game][0], company, game.price[company].price))
            game.started |= {company}
            game.floated |= {company}
            FORMING[game] = None
