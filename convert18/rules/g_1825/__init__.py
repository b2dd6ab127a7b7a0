"""1825: three units and many kits that combine into one game, corporations that come out in bands of par price, and
receivers that build on credit and lease their trains."""

from convert18.kit import OperatingRound, Rulebook
from convert18.mechanics import notional_bank
from convert18.rules.g_1825 import boxes, operating, receivers, running, stock, track
from convert18.rules.g_1825.boxes import complete_setup

__all__ = ["FINGERPRINT", "complete_setup", "rules"]

FINGERPRINT = "448489390e986a1a"


def rules(book: Rulebook) -> None:
    book.use_rounds(Operating=OperatingRound)
    stock.add_to(book)
    track.add_to(book)
    running.add_to(book)
    operating.add_to(book)
    receivers.add_to(book)
    notional_bank.only_players_break_the_bank(book, boxes.bank_size(book.setup))
