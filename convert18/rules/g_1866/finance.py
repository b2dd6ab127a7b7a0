"""A corporation's capital: converting to ten shares, loans, issuing shares, and closing when it is worthless."""

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Bundle,
    Choose,
    Corporation,
    Entity,
    GameTable,
    Offers,
    Pass,
    PayoffLoan,
    Rulebook,
    State,
    Step,
    certificates,
    closing,
    depot,
    ending,
    events,
    issues,
    market,
    money,
    operators,
    override,
    snapshot,
    stations,
    trading,
    turns,
)
from convert18.mechanics import conversion, loans
from convert18.rules.g_1866 import finale, regions, setting_up

_TERMS = loans.LoanTerms(value=100, supply=130)
_INTEREST = 20
_FINAL_REPAYMENT = 2 * _TERMS.value
_LARGE_SHARES, _MOST_HELD = 10, 6
_LOAN_NUMBERS = GameTable[Entity, tuple[int, ...]](())  # Game files name each loan.


def add_to(book: Rulebook) -> None:
    book.adjust(snapshot.move_words, _in_words)

    loans.offer_loans(book, _TERMS)
    book.adjust(loans.limit, lambda game, corporation, usual: usual if regions.is_public(game, corporation) else 0)
    book.replace(loans.rate, lambda game: _INTEREST)
    book.replace(loans.interest_due, lambda game, borrower: _INTEREST * loans.HELD[game, borrower])
    book.after(loans.take, _after_borrowing)
    book.before(ending.end_game, _call_in_loans)

    book.replace(trading.issuable, _issuable)
    book.replace(trading.redeemable, _redeemable)
    book.replace(issues.issue, trading.sell_and_drop_price)
    book.replace(closing.close_worthless, lambda game: False)  # One has until the end of its turn to recover.


def charge_player(game: State, player: Entity, amount: int) -> None:
    """A player pays the bank, and borrows what they lack."""
    if amount > game.cash[player]:
        money.lend_to_player(game, player, amount - game.cash[player])
    money.pay(game, player, amount)


def _pay_with_help(game: State, corporation: Entity, amount: int, purpose: str) -> None:
    own, president = min(amount, game.cash[corporation]), game.owner[corporation]
    assert president
    money.pay(game, corporation, own)
    game.note("{} pays {:$} {}", corporation, own, purpose)
    if amount > own:
        game.note("{} pays the {:$} that {} lacks", president, amount - own, corporation)
        charge_player(game, president, amount - own)


def _in_bank(game: State) -> list[int]:
    """Those never lent come before those that have been repaid."""
    used = {number for _, numbers in _LOAN_NUMBERS.items(game) for number in numbers}
    return [*(number for number in range(_TERMS.supply) if number not in used), *_LOAN_NUMBERS[game, BANK]]


def _pass_loan(game: State, number: int, giver: Entity, taker: Entity) -> None:
    if number not in (_in_bank(game) if giver is BANK else _LOAN_NUMBERS[game, giver]):
        raise IllegalAction(f"{giver} does not hold loan {number}")
    _LOAN_NUMBERS[game, giver] = tuple([other for other in _LOAN_NUMBERS[game, giver] if other != number])
    _LOAN_NUMBERS[game, taker] += (number,)


def next_loan(game: State) -> int:
    return _in_bank(game)[0]


def take_numbered(game: State, borrower: Entity, number: int) -> None:
    usual = next_loan(game)
    loans.take(game, borrower)
    if number != usual:
        _pass_loan(game, number, BANK, borrower)
        _pass_loan(game, usual, borrower, BANK)


def _after_borrowing(game: State, borrower: Entity) -> None:
    assert isinstance(borrower, Corporation)
    _pass_loan(game, next_loan(game), BANK, borrower)
    market.move(game, borrower, "down")


def _cancel_loans(game: State, borrower: Entity) -> None:
    loans.restock(game, loans.write_off(game, borrower))
    for number in _LOAN_NUMBERS[game, borrower]:
        _pass_loan(game, number, borrower, BANK)


def _call_in_loans(game: State, reason: str) -> None:
    for corporation in game.corporations:
        if count := loans.HELD[game, corporation]:
            _pay_with_help(game, corporation, count * _FINAL_REPAYMENT, "for its loans, which double at the end")
            _cancel_loans(game, corporation)


def _may_trade_shares(game: State, corporation: Corporation) -> bool:
    return regions.is_public(game, corporation) and not finale.SHARES_FROZEN[game, corporation]


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    blocks = certificates.bundles(game, corporation, corporation) if _may_trade_shares(game, corporation) else []
    return [block for block in blocks if certificates.fits_in_pool(game, block)]


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    shares = certificates.bundles(game, POOL, corporation)[:1] if _may_trade_shares(game, corporation) else []
    return [share for share in shares if certificates.price_of(game, share) <= game.cash[corporation]]


def _in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    return ("convert to ten shares", f"buying {action.choice}") if isinstance(action, Choose) else usual


class ConvertStep(Step):
    """The choice is how many of the shares the president buys at once."""

    task = "convert to ten shares"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        is_small = entity is self.actor(game) and regions.kind(game, entity) == regions.FIVE_SHARE
        return (Choose, Pass) if is_small and "can_convert_corporation" in game.phase.status else ()

    def list_choose(self, game: State, corporation: Corporation) -> list[Choose]:
        president, price = game.owner[corporation], game.price[corporation].price
        assert president
        most = 0
        if _may_trade_shares(game, corporation) and not money.DEBT[game, president]:
            room = certificates.certificate_limit(game, president) - certificates.certificate_count(game, president)
            most = max(0, min(int(room), _MOST_HELD - certificates.shares_held(game, president, corporation)))
        return [Choose(corporation, str(count)) for count in range(most + 1) if count * price <= game.cash[president]]

    def on_choose(self, game: State, action: Choose) -> None:
        corporation, president = action.entity, game.owner[action.entity]
        assert isinstance(corporation, Corporation) and president
        if str(action.choice) not in (counts := [each.choice for each in self.list_choose(game, corporation)]):
            raise IllegalAction(f"the number of shares that {president} buys is one of {', '.join(counts)}")
        conversion.grow(game, corporation, _LARGE_SHARES)
        operators.amend(game, corporation, type=regions.TEN_SHARE)
        for cert in certificates.in_ipo(game, corporation)[: int(action.choice)]:
            trading.buy(game, president, Bundle.of(corporation, cert), game.price[corporation].price)
        self.finish(game)


class InterestStep(Step):
    @override
    def skip(self, game: State) -> None:
        if owed := loans.pay_interest(game, turns.current(game)):
            _pay_with_help(game, turns.current(game), owed, "in interest")
        self.finish(game)


class RepayStep(Step):
    task = "repay loans"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PayoffLoan, Pass) if entity is self.actor(game) and loans.can_repay(game, entity) else ()

    def list_payoff_loan(self, game: State, borrower: Entity) -> list[PayoffLoan]:
        return [PayoffLoan(borrower, _LOAN_NUMBERS[game, borrower][0])]

    def on_payoff_loan(self, game: State, action: PayoffLoan) -> None:
        assert isinstance(action.entity, Corporation)
        _pass_loan(game, action.loan, action.entity, BANK)
        loans.repay(game, action.entity)
        market.move(game, action.entity, "up")


class CloseStep(Step):
    """A corporation that ends its turn worthless keeps only its home stations, and may be started again."""

    @override
    def skip(self, game: State) -> None:
        self.finish(game)
        failed = turns.current(game)
        if isinstance(failed, Corporation) and regions.is_public(game, failed) and game.price[failed].type == "close":
            game.tell(events.OperatorClosed(failed, game.cash[failed]))
            money.surrender_cash(game, failed)
            _cancel_loans(game, failed)
            for token in game.tokens[failed]:
                stations.lift(game, token)
            for train in game.trains[failed]:
                depot.remove(game, train)
            closing.reset(game, failed)
            setting_up.place_homes(game, failed)
