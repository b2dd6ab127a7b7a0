"""The rounds in which corporations pay dividends and issue shares, and companies go public."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Cell,
    Company,
    Corporation,
    Dividend,
    Entity,
    Offers,
    Par,
    Pass,
    Player,
    SellShares,
    State,
    Step,
    TurnRound,
    certificates,
    companies,
    events,
    market,
    money,
    operators,
    override,
    ownership,
    presidency,
    trading,
    turns,
)
from convert18.rules.families.g_rolling_stock import cards, prices

_DIVIDEND_KIND = "variable"
_PRICE_TO_DIVIDEND = 3  # A share pays at most this part of its price.


class _CorporationRound(TurnRound):
    kind = "operating"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return operators.operating_order(game)


class DividendRound(_CorporationRound):
    title = label = "Dividends"


class IssueRound(_CorporationRound):
    title = label = "Issues"


class FlotationRound(TurnRound):
    kind = "stock"
    title = label = "IPO"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return cards.by_value(game, [company for player in game.players for company in game.privates[player]])[::-1]


def _in_turn(game: State) -> Corporation:
    corporation = turns.current(game)
    assert isinstance(corporation, Corporation)
    return corporation


def _decides(game: State, entity: Entity) -> bool:
    return entity is turns.current(game) and not ownership.in_receivership(game, entity)


class PayDividendStep(Step):
    """A receiver pays nothing."""

    task = "pay a dividend"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Dividend,) if _decides(game, entity) else ()

    def amounts(self, game: State) -> range:
        payer = _in_turn(game)
        most = min(game.price[payer].price // _PRICE_TO_DIVIDEND, game.cash[payer] // prices.issued(game, payer))
        return range(most + 1)

    def list_dividend(self, game: State, payer: Entity) -> Iterator[Dividend]:
        return (Dividend(payer, _DIVIDEND_KIND, amount) for amount in self.amounts(game))

    def on_dividend(self, game: State, action: Dividend) -> None:
        if action.kind != _DIVIDEND_KIND and not game.trusting:
            raise IllegalAction(f"the only kind of dividend is {_DIVIDEND_KIND!r}")
        if action.amount is None or action.amount not in self.amounts(game):
            most = money.as_text(game, self.amounts(game)[-1])
            raise IllegalAction(f"the amount for each share must be from 0 to {most}")
        self.pay(game, action.amount)

    @override
    def skip(self, game: State) -> None:
        self.pay(game, 0)

    def pay(self, game: State, amount: int) -> None:
        payer = _in_turn(game)
        game.tell(events.ShareholdersPaid(payer, amount))
        for holder in (*game.players, POOL):
            due = amount * certificates.shares_held(game, holder, payer)
            money.pay(game, payer, due, BANK if holder is POOL else holder)
        prices.move(game, payer, prices.change_after_dividend(game, payer))
        self.finish(game)


class IssueShareStep(Step):
    """A receiver issues whenever it can."""

    task = "issue a share"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (SellShares, Pass) if _decides(game, entity) and any(self.list_sell_shares(game, entity)) else ()

    def list_sell_shares(self, game: State, entity: Entity) -> Iterator[SellShares]:
        issuer = _in_turn(game)
        for share in certificates.bundles(game, issuer, issuer)[:1]:
            yield SellShares(issuer, prices.quoted(game, share, prices.change_for_issue(game, issuer)))

    def on_sell_shares(self, game: State, action: SellShares) -> None:
        issuer = _in_turn(game)
        if action.shares.holder is not issuer:
            raise IllegalAction(f"{issuer} can issue only its own unissued shares")
        steps = prices.change_for_issue(game, issuer)
        prices.check_trade(game, action.shares, steps)
        prices.sell(game, action.shares, steps)
        self.finish(game)

    @override
    def skip(self, game: State) -> None:
        for issue in self.list_sell_shares(game, turns.current(game)):
            self.on_sell_shares(game, issue)
        self.finish(game)


class GoPublicStep(Step):
    """The owner swaps a company for enough shares to cover its value, and pays the rest. The bank buys as many."""

    task = "go public"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not turns.current(game) or game.started.issuperset(game.corporations):
            return ()
        company, founder = _founding(game)
        most = cards.value(game, company) + game.cash[founder]  # The site asks even if only one share is affordable.
        return (Par, Pass) if any(cell.price <= most for cell in _free_pars(game, company)) else ()

    def list_par(self, game: State, entity: Entity) -> Iterator[Par]:
        company, founder = _founding(game)
        cells = [cell for cell in _free_pars(game, company) if _top_up(game, company, cell) <= game.cash[founder]]
        return (Par(company, each, cell) for each in game.corporations if each not in game.started for cell in cells)

    def on_par(self, game: State, par: Par) -> None:
        (company, founder), corporation, cell = _founding(game), par.corporation, par.share_price
        if corporation in game.started:
            raise IllegalAction(f"{corporation} has already started")
        if cell not in _free_pars(game, company):
            raise IllegalAction(f"{company} cannot go public at {money.as_text(game, cell.price)}")
        count, top_up = _shares_for(game, company, cell), _top_up(game, company, cell)
        game.tell(events.Started(founder, corporation, cell.price))
        market.set_par(game, corporation, cell)
        game.started |= {corporation}
        game.floated |= {corporation}

        unissued = certificates.held(game, corporation, corporation)
        percent = count * game.charter[corporation].share_percent
        game.note("{} gives {} and {:$} for {}% of {}", founder, company, top_up, percent, corporation)
        money.pay(game, founder, top_up, corporation)
        companies.give(game, company, corporation)
        certificates.hand_over(game, unissued[:count], corporation, founder)
        presidency.appoint(game, corporation, founder)
        trading.sell(game, Bundle.of(corporation, *unissued[count : 2 * count]))
        self.finish(game)


def _founding(game: State) -> tuple[Company, Player]:
    company = turns.current(game)
    founder = game.owner[company]
    assert isinstance(company, Company) and isinstance(founder, Player)
    return company, founder


def _free_pars(game: State, company: Company) -> list[Cell]:
    allowed = game.rules.constants["PAR_PRICES"][str(cards.level(game, company))]
    return [cell for cell in map(game.rules.market.at_most, allowed) if cell not in game.price.values()]


def _shares_for(game: State, company: Company, cell: Cell) -> int:
    return -(-cards.value(game, company) // cell.price)


def _top_up(game: State, company: Company, cell: Cell) -> int:
    return _shares_for(game, company, cell) * cell.price - cards.value(game, company)
