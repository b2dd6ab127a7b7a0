"""The minors: each comes with a company and a train, splits its revenue, and is traded in for a share."""

from convert18.kit import (
    BANK,
    Company,
    DividendStep,
    Entity,
    GameVar,
    Minor,
    Rulebook,
    State,
    Train,
    WaterfallAuctionStep,
    certificates,
    closing,
    companies,
    company_sales,
    depot,
    money,
    opening,
    progress,
    schedule,
    stations,
    trading,
)
from convert18.mechanics import company_minors, dividends
from convert18.rules.g_18_mex.national_shares import FOR_MINORS, set_buyable

_AUCTION_INCOME = 15  # For a minor, and again for its owner, each time that everyone passes in the auction.

_TRADE_IN_DUE = GameVar(False)


def add_to(book: Rulebook) -> None:
    book.use_steps(WaterfallAuction=WaterfallAuctionStep, Dividend=DividendStep)
    book.after(opening.set_up, company_minors.equip)
    book.after(company_sales.sell_to_player, _float_with_company)
    book.after(companies.pay_revenues, _pay_during_auction)
    dividends.minors_split_revenue(book)
    if book.has_option("delay_minor_close"):
        book.on_event("minors_closed", _put_off_trade_in)
        book.after(schedule.after_operating_set, _trade_in_if_due)
        book.adjust(progress.rusts, _spare_minors_trains)
    else:
        book.on_event("minors_closed", _trade_in_all)


def _float_with_company(game: State, company: Company, player: Entity, price: int) -> None:
    if minor := game.rules.minors.get(company.id):
        game.owner[minor] = player
        game.floated |= {minor}


def _pay_during_auction(game: State) -> None:
    for minor in game.minors if game.round.kind != "operating" else ():
        if owner := game.owner[minor]:
            game.note("{} and its owner each collect {:$}", minor, _AUCTION_INCOME)
            money.pay(game, BANK, _AUCTION_INCOME, minor)
            money.pay(game, BANK, _AUCTION_INCOME, owner)


def _put_off_trade_in(game: State) -> None:
    _TRADE_IN_DUE[game] = True


def _trade_in_if_due(game: State) -> None:
    if _TRADE_IN_DUE[game]:
        _trade_in_all(game)


def _spare_minors_trains(game: State, train: Train, newcomer: Train, rusts: bool) -> bool:
    return rusts and not isinstance(game.train_owner.get(train), Minor)


def _trade_in_all(game: State) -> None:
    for minor in game.minors:
        _trade_in(game, minor)


def _trade_in(game: State, minor: Minor) -> None:
    symbol, number = FOR_MINORS[minor.id]
    corporation, owner = game.rules.corporations[symbol], game.owner[minor]
    assert owner
    closing.announce_merger(game, corporation, minor)
    if corporation in game.closed:  # It has merged. The site hands out a worthless certificate, which still counts.
        certificates.set_held(game, owner, corporation, game.rules.printed.certs[corporation][corporation][-1:])
    else:
        trading.buy(game, owner, set_buyable(game, symbol, number, True), 0)
    money.surrender_cash(game, minor, corporation)
    stations.lift(game, game.tokens[minor][0])
    depot.remove(game, game.trains[minor][0])
    closing.withdraw(game, minor)
    game.closed |= {minor}
    companies.close(game, game.rules.companies[minor.id])
