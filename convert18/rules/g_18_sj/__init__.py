"""18SJ: a second tile for building the main lines, and nationalisation for a corporation caught without a train.

Four companies and a corporation are left out of each game. Two players are joined by a third that the rules play.
"""

from convert18.kit import (
    BuyTrain,
    OperatingRound,
    Round,
    Rulebook,
    State,
    StockRound,
    certificates,
    chance,
    closing,
    companies,
    depot,
    opening,
    stations,
)
from convert18.rules.g_18_sj import (
    edelsward,
    independent,
    main_lines,
    nationalisation,
    private_companies,
    revenue,
    stock,
)

FINGERPRINT = "8ae7caebe32ac9f7"


def rules(book: Rulebook) -> None:
    book.use_rounds(Auction=Round, Stock=StockRound, Operating=OperatingRound)
    book.keep_standard("WaterfallAuction", "BuySellParShares", "SpecialTrack", "BuyCompany", "IssueShares")
    book.keep_standard("Track", "Token", "Route", "Dividend", "SpecialBuyTrain", "BuyTrain")
    book.after(opening.prepare, _leave_some_out)
    private_companies.add_to(book)
    independent.add_to(book)
    stock.add_to(book)
    main_lines.add_to(book)
    revenue.add_to(book)
    nationalisation.add_to(book)
    book.after_taking(BuyTrain, _scrap_trade_in)
    if book.players == 2:
        edelsward.add_to(book)


def _leave_some_out(game: State) -> None:
    """One company of each pair, and one of four corporations."""
    constants = game.rules.constants
    for pair in "ABCD":
        company = game.rules.companies[chance.shuffled(game, constants[f"OPTIONAL_PRIVATE_{pair}"])[0]]
        game.note("{} is left out of this game", company)
        companies.remove_from_game(game, company)
    corporation = game.rules.corporations[chance.shuffled(game, constants["OPTIONAL_PUBLIC"])[0]]
    game.note("{} is left out of this game", corporation)
    stations.delete_reservations(game, corporation)
    closing.withdraw(game, corporation)
    certificates.update_certificate_limit(game)


def _scrap_trade_in(game: State, purchase: BuyTrain) -> None:
    if purchase.exchange:
        depot.remove(game, purchase.exchange)
