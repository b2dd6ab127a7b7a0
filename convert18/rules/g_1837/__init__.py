"""1837: coal railways feed the majors, minors form three national railways, and Italy is lost midway."""

from convert18.kit import Rulebook
from convert18.rules.families import g_1837 as family
from convert18.rules.g_1837 import bankruptcy, exchanges, start_packet, stock, track, trains

FINGERPRINT = "98b8f405d601fe5f"


def rules(book: Rulebook) -> None:
    family.shared_rules(book)
    start_packet.auction_and_sale(book)
    stock.stock_rules(book)
    exchanges.exchanges_and_nationals(book)
    track.track_and_stations(book)
    trains.train_rules(book)
    bankruptcy.receivership(book)
