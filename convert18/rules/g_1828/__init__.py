"""1828: two corporations may merge into a system, with one treasury and a set of trains for each half."""

from convert18.kit import Rulebook, State, depot, opening
from convert18.mechanics import company_prices
from convert18.rules.g_1828 import coal, fleet, homes, merger, peterborough, private_auction, stock, systems, track

FINGERPRINT = "d775e17b7b474730"

_FULL_TABLE = 5
_TRAIN_LEFT_OUT = "6"  # One of these, at a smaller table.


def rules(book: Rulebook) -> None:
    private_auction.auction_by_rows(book)
    company_prices.priced_between(book, lambda value: (1, 2 * value))
    peterborough.minor_railway(book)

    stock.stock_rules(book)
    merger.mergers(book)
    systems.system_rules(book)

    homes.blocking_tokens(book)
    track.track_rules(book)
    coal.coal_markers(book)
    book.keep_standard("Token", "Route", "Dividend", "BuyCompany")

    fleet.trains_in_shells(book)
    if book.players < _FULL_TABLE:
        book.after(opening.set_up, _leave_out_a_train)


def _leave_out_a_train(game: State) -> None:
    depot.remove(game, [train for train in game.upcoming if train.symbol == _TRAIN_LEFT_OUT][-1])
