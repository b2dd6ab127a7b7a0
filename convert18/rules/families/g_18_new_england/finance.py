"""Money: a major gets its par price for each share of its initial offering, and an operator with no train may close."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    IPO,
    POOL,
    Bankrupt,
    BankruptStep,
    Bundle,
    BuyShares,
    BuyTrainStep,
    Corporation,
    Direction,
    Entity,
    IssueStep,
    Operator,
    Pass,
    Rulebook,
    SellShares,
    State,
    TurnVar,
    as_operator,
    buying,
    certificates,
    closing,
    events,
    issues,
    market,
    money,
    opening,
    operators,
    override,
    payouts,
    trading,
    turns,
)
from convert18.mechanics import dividends, treasury_shares
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.figures import Figures, show_figures

_SHARES_ISSUED = TurnVar(0)
_HAS_REDEEMED = TurnVar(False)


def dividend_rules(book: Rulebook) -> None:
    dividends.half_pay(book)
    dividends.minors_split_revenue(book)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(2))
    book.adjust(payouts.price_moves, _minors_keep_their_value)
    book.adjust(payouts.treasury_stake, lambda game, major, own: own + certificates.percent_held(game, IPO, major))


def share_rules(book: Rulebook) -> None:
    book.after(opening.set_up, _set_offerings_apart)
    book.after(trading.buy, _pay_par_price)
    book.replace(trading.redeemable, _redeemable)
    book.replace(trading.issuable, _issuable)
    book.use_steps(RedeemShares=RedeemStep, IssueShares=IssueAtEndStep)
    show_figures(book, _show_par_prices)


def insolvency_rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=BuyOrCloseStep, Bankrupt=ForfeitStep)
    book.replace(buying.may_refuse_help, is_minor)
    book.replace(buying.waits_for_trains, lambda game, buyer, usual: usual or buying.must_buy_train(game, buyer))


def _minors_keep_their_value(
    game: State, operator: Operator, paid_out: int, usual: Sequence[tuple[Direction, int]]
) -> Sequence[tuple[Direction, int]]:
    return () if is_minor(game, operator) else usual


def _set_offerings_apart(game: State) -> None:
    for major in game.corporations:
        if not is_minor(game, major):
            operators.separate_ipo(game, major)
            operators.amend(game, major, always_market_price=True)


def _pay_par_price(game: State, buyer: Entity, bundle: Bundle, price: int) -> None:
    """The buyer has paid the bank the share price."""
    if bundle.holder is IPO and not bundle.presidents_cert:
        major = bundle.corporation
        money.pay(game, BANK, game.par[major].price, major)
        game.note("{} receives its par price of {:$} for the share", major, game.par[major].price)


def _show_par_prices(game: State) -> Figures:
    for major in game.corporations:
        if major in game.par and certificates.held(game, IPO, major):
            yield major, "Par", money.as_text(game, game.par[major].price)


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    return [] if _SHARES_ISSUED[game] else treasury_shares.affordable_in_market(game, corporation)


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    """Redeemed shares fetch the share price, and those of the initial offering the par price."""
    if _HAS_REDEEMED[game]:
        return []
    unsold = (each for each in certificates.bundles(game, IPO, corporation) if certificates.fits_in_pool(game, each))
    at_par = [bundle._replace(share_price=game.par[corporation].price) for bundle in unsold]
    return [*treasury_shares.fitting_in_market(game, corporation), *at_par]


class RedeemStep(IssueStep):
    """Once, at any time in a turn with no issue."""

    blocks = False
    kinds = (BuyShares,)

    @override
    def finish(self, game: State) -> None:
        _HAS_REDEEMED[game] = True
        super().finish(game)


class IssueAtEndStep(IssueStep):
    """The price falls for each share, but only once the major has issued all that it wants to."""

    task = "issue shares"
    kinds = (SellShares,)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        major = action.entity
        assert isinstance(major, Corporation)
        bundle = issues.one_of(game, action.shares, trading.issuable(game, major))
        if bundle.holder is IPO:
            bundle = bundle._replace(share_price=game.par[major].price)
        price = certificates.price_of(game, bundle)
        game.tell(events.SharesIssued(major, bundle.percent, price))
        money.pay(game, BANK, price, major)
        trading.transfer(game, bundle, POOL)
        _SHARES_ISSUED[game] += certificates.share_count(game, bundle)

    @override
    def finish(self, game: State) -> None:
        if _SHARES_ISSUED[game]:
            market.move(game, as_operator(turns.current(game)), "left", _SHARES_ISSUED[game])
        super().finish(game)


class BuyOrCloseStep(BuyTrainStep):
    """A minor that passes with no train closes."""

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        operator = self.operator(game)
        if is_minor(game, operator) and not game.trains[operator]:
            closing.close(game, operator)
        else:
            super().on_pass(game, action)


class ForfeitStep(BankruptStep):
    """A bankrupt loses all cash and every presidency, but keeps other shares and plays on."""

    @override
    def objection(self, game: State, operator: Operator) -> str | None:
        return "a minor with no train closes instead" if is_minor(game, operator) else super().objection(game, operator)

    @override
    def on_bankrupt(self, game: State, action: Bankrupt) -> None:
        _, president = self.parties(game, action)
        game.note("{} is bankrupt, forfeits {:$} and every presidency, and plays on", president, game.cash[president])
        money.surrender_cash(game, president)
        for corporation in game.corporations:
            if game.owner[corporation] is president:
                turns.reconsider(game)
                closing.close(game, corporation)
