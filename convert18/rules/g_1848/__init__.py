"""1848: Australia. The Bank of England lends at the cost of share price, and gets the stations of those that fail."""

from convert18.kit import OperatingRound, Rulebook, StockRound, TileLay, construction
from convert18.mechanics import shut_out
from convert18.rules.g_1848 import bank_of_england, commonwealth, private_companies, receivership, running, train_buying

FINGERPRINT = "ab1fd19ce83590d0"


def rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound, Operating=OperatingRound)
    private_companies.add_to(book)
    bank_of_england.add_to(book)
    commonwealth.add_to(book)
    running.add_to(book)
    train_buying.add_to(book)
    receivership.add_to(book)

    book.keep_standard("Track")
    two_lays = tuple(TileLay(**lay) for lay in book.setup.constants["EXTRA_TILE_LAYS"])
    book.adjust(construction.tile_lays, lambda game, entity, usual: two_lays if game.phase.index else usual)
    for event in ("take_out_loans", "lay_second_tile", "can_buy_trains"):
        book.on_event(event, lambda game: None)  # Their rules ask whether the first phase is over.
    shut_out.until_someone_builds(book)
