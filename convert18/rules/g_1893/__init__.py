"""1893: five minors around Cologne vote on merging into two corporations, and the city sells bonds."""

from convert18.kit import OperatingRound, Rulebook, payouts
from convert18.mechanics import dividends, shut_out
from convert18.rules.g_1893 import eva, mergers, packet, stock, track, trains

FINGERPRINT = "8155e66d2d751ffc"


def rules(book: Rulebook) -> None:
    book.use_rounds(Operating=OperatingRound)
    book.keep_standard("Dividend")
    dividends.minors_split_revenue(book)
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)
    mergers.by_vote_or_by_force(book)
    packet.draft_and_auction(book)
    stock.stock_rules(book)
    eva.traded_between_players(book)
    track.track_rules(book)
    trains.train_rules(book)
    shut_out.until_someone_builds(book)
