"""Dealing in shares: by players in stock rounds, and by corporations at the end of their turns."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyCompany,
    BuyShares,
    Cell,
    Company,
    Corporation,
    Direction,
    Entity,
    Offers,
    Operator,
    Par,
    Player,
    Rulebook,
    SellShares,
    State,
    StockRound,
    StockTurnStep,
    certificates,
    market,
    operators,
    override,
    presidency,
    refuse_if,
    sale_timing,
    standard,
    stock_round,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import corporate_holdings, moves
from convert18.mechanics.moves.stock import BuySharesOnTerms
from convert18.rules.g_1841 import concessions, control, founding

_FOUNDERS_PERCENT = 40  # What a founder may buy up to at once.


def players_and_corporations_deal(book: Rulebook) -> None:
    book.set(president_sales_to_market=True, buy_share_from_other_player=False, home_token_timing="never")
    book.use_rounds(Stock=StockRound)
    book.use_steps(CorporateBuySellParShares=CorporateDealingStep)
    if book.has_option("p2p_purchases"):
        moves.use(book, BuySharesOnTerms)
    book.use_steps(BuySellParShares=HagglingStep if book.has_option("p2p_purchases") else PlayerDealingStep)
    corporate_holdings.corporations_may_preside(book)
    book.adjust(presidency.seats_apart, _place_in_succession)
    book.replace(presidency.settle_presidency, _settle_unless_conceded)
    book.adjust(presidency.can_dump, _conceded_presidency_stays)
    book.adjust(operators.can_start, _may_start)
    book.adjust(operators.par_cells, _low_pars_for_minors)
    book.replace(stock_turn.holds_turn_open, _could_pay_for_closed)
    book.forbid(Par, _no_home_left)
    book.replace(sale_timing.is_time_to_sell, lambda game, seller, bundle: bundle.corporation in control.OPERATED[game])
    book.replace(certificates.certificate_count, _certificates_of_others)
    book.adjust(certificates.certificate_limit, _corporate_limit)
    book.replace(trading.gain_objection, gain_objection)
    book.replace(market.next_cell, _next_cell_under_ceiling)
    book.replace(stock_round.end_stock_round, _move_prices)


def _place_in_succession(game: State, previous: Entity | None, heir: Entity, usual: int) -> int:
    if previous in (None, POOL):
        return 0
    line: list[Entity] = [*turns.clockwise_from(game, previous), *market.by_share_price(game, game.corporations)]
    return line.index(heir)


def _settle_unless_conceded(game: State, bundle: Bundle, taker: Entity) -> None:
    if game.owner[bundle.corporation] is None or not control.is_conceded(game, bundle.corporation):
        standard(presidency.settle_presidency)(game, bundle, taker)


def _conceded_presidency_stays(game: State, bundle: Bundle, usual: bool) -> bool:
    return usual and not (bundle.presidents_cert and control.is_conceded(game, bundle.corporation))


def _may_start(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    if not control.is_historical(game, corporation):
        return usual and "start_non_hist" in game.phase.status
    return usual and any(company.id == corporation.id for company in game.privates[founder])


def _could_pay_for_closed(game: State, buyer: Entity) -> bool:
    if any(isinstance(trade, BuyShares | Par | BuyCompany) for trade in stock_turn.TRADES[game]):
        return False
    prices = (price for each, price in control.CLOSED_AT.items(game) if each not in stock_turn.SOLD[game, buyer])
    has_room = _certificates_of_others(game, buyer) < certificates.certificate_limit(game, buyer)
    return has_room and any(price <= game.cash[buyer] for price in prices)


def _low_pars_for_minors(game: State, corporation: Corporation, cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.type == "par" or control.is_major(game, corporation)]


def _no_home_left(game: State, action: Par) -> str | None:
    if game.charter[action.corporation].homes or founding.home_cities(game, action.corporation):
        return None
    return f"no city is free to be the home of {action.corporation}"


def _certificates_of_others(game: State, holder: Entity) -> float:
    return sum([len(held.get(holder, ())) for corporation, held in game.certs.items() if corporation is not holder])


def _corporate_limit(game: State, holder: Entity, usual: int) -> int:
    return int(game.rules.constants["MAX_CORPORATE_CERTS"]) if isinstance(holder, Corporation) else usual


def gain_objection(game: State, buyer: Entity, bundle: Bundle, by_exchange: bool) -> str | None:
    corporation = bundle.corporation
    if corporation in control.chain(game, buyer):
        return "a corporation may buy no shares of itself, or of one that controls it"
    if control.controlled_percent(game, buyer, corporation) + bundle.percent > _most(game, corporation):
        return "one player would control too much of that corporation"
    if _certificates_of_others(game, buyer) >= certificates.certificate_limit(game, buyer):
        return "that would pass the certificate limit"
    return None


def _most(game: State, corporation: Corporation) -> int:
    return game.charter[corporation].max_ownership_percent


def _next_cell_under_ceiling(game: State, corporation: Operator, cell: Cell, direction: Direction) -> Cell:
    stops_minor = "max_price" in cell.types and not control.is_major(game, corporation)
    stops_all = "max_price_1" in cell.types and game.phase is not game.rules.phases[-1]
    is_stopped = direction == "right" and (stops_minor or stops_all)
    return standard(market.next_cell)(game, corporation, cell, "up" if is_stopped else direction)


def _move_prices(game: State) -> None:
    for corporation in market.by_share_price(game, [each for each in game.corporations if each in game.floated]):
        is_frozen = control.is_frozen(game, corporation)
        if certificates.held(game, POOL, corporation):
            market.move(game, corporation, "down", 2 if is_frozen else 1)
        elif not is_frozen and not certificates.in_ipo(game, corporation):
            market.move(game, corporation, "up")


def _just_started(game: State) -> list[Corporation]:
    return [trade.corporation for trade in stock_turn.TRADES[game] if isinstance(trade, Par)]


class DealingStep(StockTurnStep):
    @override
    def buyable_corporations(self, game: State) -> Sequence[Corporation]:
        return _just_started(game) if self.has_bought(game) else game.corporations

    @override
    def may_buy_again(self, game: State, bundle: Bundle) -> bool:
        held = certificates.percent_held(game, turns.current(game), bundle.corporation)
        return bundle.corporation in _just_started(game) and held + bundle.percent <= _FOUNDERS_PERCENT

    @override
    def purchase_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        if bundle.holder is POOL and bundle.presidents_cert and control.is_conceded(game, bundle.corporation):
            return "that presidency comes only with its concession"
        return super().purchase_objection(game, buyer, bundle)

    @override
    def must_sell(self, game: State, player: Entity) -> bool:
        if _certificates_of_others(game, player) > certificates.certificate_limit(game, player):
            return any(self.list_sell_shares(game, player))
        above = control.chain(game, player)
        return any(
            (each in above or control.controlled_percent(game, player, each) > _most(game, each))
            and any(self.sellable(game, player, each))
            for each in corporate_holdings.holdings(game, player)
        )

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        for corporation in _just_started(game):
            founding.found(game, corporation)


class CorporateDealingStep(DealingStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return () if entity in control.SPENT[game] else super().offers(game, entity)

    @override
    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        return iter(())

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        super().on_sell_shares(game, action)
        operators.reorder_remaining_operators(game)


class PlayerDealingStep(DealingStep):
    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        """The site judges all that a corporation holds, even of others, by its first certificate and its smallest."""
        heaps = [[Bundle.of(POOL, cert) for cert in certificates.held(game, POOL, each)] for each in game.corporations]
        for holder in game.corporations:
            if holder in game.started:
                held = (holder, *corporate_holdings.holdings(game, holder))
                heaps.append(
                    [Bundle.of(holder, cert) for each in held for cert in certificates.held(game, holder, each)]
                )
        for heap in filter(None, heaps):
            smallest = min(heap, key=lambda bundle: bundle.percent)
            if self.can_afford(game, buyer, smallest) and not self.turn_objection(game, buyer, heap[0]):
                if not gain_objection(game, buyer, smallest, False):
                    return True
        return False

    def presidency_with(self, game: State, concession: Company) -> Bundle | None:
        """A concession brings with it the presidency, if its seller has that. The bank sells the market's."""
        seller, corporation = game.owner[concession], concessions.corporation_of(game, concession)
        holder = seller if isinstance(seller, Player) else POOL
        held = certificates.held(game, holder, corporation) if corporation else ()
        return next((Bundle.of(holder, cert) for cert in held if cert.president), None)

    def may_take(self, game: State, buyer: Entity, concession: Company) -> bool:
        office = self.presidency_with(game, concession)
        return not office or not gain_objection(game, buyer, office, False)

    @override
    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        for company in game.privates[BANK] if game.turn > 1 else ():
            office, value = self.presidency_with(game, company), game.terms[company].value
            cost = value + (certificates.price_of(game, office) if office else 0)
            if cost <= game.cash[buyer] and self.may_take(game, buyer, company):
                yield BuyCompany(buyer, value, company)

    @override
    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        office = self.presidency_with(game, action.company)
        super().on_buy_company(game, action)
        if office:
            trading.buy(
                game, action.entity, office, certificates.price_of(game, office) if office.holder is POOL else 0
            )
            presidency.appoint(game, office.corporation, action.entity)


def _pick_change_as_site(game: State, bundle: Bundle, buyer: Entity) -> None:
    """Before giving change for a presidency, the site has the buyer swap two certificates with themselves."""
    seller, corporation = bundle.holder, bundle.corporation
    held = (*certificates.held(game, seller, corporation), *certificates.held(game, buyer, corporation))
    change, *kept = sorted((*held[2:], *held[:2]), key=lambda cert: cert.president)
    certificates.set_held(game, seller, corporation, [change])
    certificates.set_held(game, buyer, corporation, kept)


class HagglingStep(PlayerDealingStep):
    """Players may also buy shares and concessions from each other, at any price that they agree on."""

    def rivals_bundles(self, game: State, buyer: Entity) -> Iterator[Bundle]:
        for seller in game.players if game.cash[buyer] > 0 and not self.has_bought(game) else ():
            for corporation in corporate_holdings.holdings(game, seller) if seller is not buyer else ():
                for bundle in certificates.bundles(game, seller, corporation):
                    if not self.deal_objection(game, buyer, bundle):
                        yield bundle

    def deal_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        corporation = bundle.corporation
        if bundle.holder is buyer or self.has_bought(game):
            return "that purchase is not open in this turn"
        if bundle.presidents_cert and control.is_conceded(game, corporation):
            return "that presidency comes only with its concession"
        if (
            bundle.change_due
            and not certificates.held(game, buyer, corporation)
            and not presidency.can_dump(game, bundle)
        ):
            return "nobody holds enough to take over the presidency"
        whole = Bundle.of(bundle.holder, *bundle.certs)
        return self.turn_objection(game, buyer, bundle) or gain_objection(game, buyer, whole, False)

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        return super().can_buy_any(game, buyer) or any(self.rivals_bundles(game, buyer))

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        """A deal is listed at the market price, or at all that the buyer has."""
        yield from (BuySharesOnTerms(buyer, each.shares) for each in super().list_buy_shares(game, buyer))
        for bundle in self.rivals_bundles(game, buyer):
            yield BuySharesOnTerms(
                buyer, bundle, total_price=min(certificates.price_of(game, bundle), game.cash[buyer])
            )

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if not isinstance(action.shares.holder, Player):
            super().on_buy_shares(game, action)
            return
        price = action.total_price if isinstance(action, BuySharesOnTerms) else None
        if price is None or price < 0:
            raise IllegalAction("a purchase from a player must state its total price")
        refuse_if(
            stock_turn.form_objection(game, action.shares) or self.deal_objection(game, action.entity, action.shares)
        )
        trading.buy(game, action.entity, action.shares, price)
        if action.shares.change_due and game.owner[action.shares.corporation] is action.entity:
            _pick_change_as_site(game, action.shares, action.entity)
        stock_turn.TRADES[game] += (action,)

    @override
    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        """The site holds the turn open even for a player's own concession."""
        yield from super().companies_on_offer(game, buyer)
        for company in game.companies if game.cash[buyer] > 0 else ():
            if isinstance(game.owner[company], Player) and self.may_take(game, buyer, company):
                yield BuyCompany(buyer, 1, company, max_price=game.cash[buyer])

    @override
    def list_buy_company(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        return (each for each in self.companies_on_offer(game, buyer) if game.owner[each.company] is not buyer)
