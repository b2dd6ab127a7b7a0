"""1860: a corporation's routes must meet each other, one that fails is leased a train or goes back into the box, and
in the end all are nationalised, the poorest first."""

from convert18.kit import OperatingRound, Rulebook, payouts
from convert18.mechanics import dividends, insolvency, notional_bank, receivership
from convert18.rules.g_1860 import bankruptcy, fleet, nationalisation, opening_auction, running, stock, track

FINGERPRINT = "50104fb4c83230a7"


def rules(book: Rulebook) -> None:
    book.use_rounds(Operating=OperatingRound)
    opening_auction.add_to(book)
    stock.add_to(book)
    receivership.presidencies_go_to_market(book)
    receivership.trainless_shares_at_half(book, once_operated=book.has_option("non_operated_full_value"))

    track.add_to(book)
    running.add_to(book)
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(4))
    insolvency.insolvent_corporations_lease(book)
    fleet.add_to(book)

    bankruptcy.add_to(book)
    nationalisation.add_to(book)
    notional_bank.only_players_break_the_bank(book, book.setup.constants["BANK_CASH"], nationalisation.has_begun)
