"""18EU: fifteen auctioned minors build the first track, and are then exchanged for shares of the corporations."""

from dataclasses import replace

from convert18.kit import Rulebook, opening, schedule
from convert18.mechanics import priority, shut_out
from convert18.rules.g_18_eu import auction, bankruptcy, exchanges, final_round, operating, pullmans

FINGERPRINT = "4cc5feb0d8e11188"

_EXTRA_TRAINS = {"extra_three_train": "3", "second_extra_three_train": "3", "extra_four_train": "4"}


def rules(book: Rulebook) -> None:
    _add_optional_trains(book)
    book.use_steps(ModifiedDutchAuction=auction.DutchAuctionStep)
    book.replace(opening.home_reservers, lambda game: game.minors)
    book.replace(schedule.begin_usual_round, priority.operate_after_auction)
    operating.minor_rules(book)
    operating.track_rules(book)
    operating.earning_rules(book)
    pullmans.pullman_rules(book)
    exchanges.exchange_rules(book)
    final_round.last_minors_are_exchanged(book)
    bankruptcy.bankruptcy_rules(book)
    shut_out.until_someone_builds(book)


def _add_optional_trains(book: Rulebook) -> None:
    extra = [symbol for option, symbol in _EXTRA_TRAINS.items() if book.has_option(option)]
    trains = (replace(each, count=each.count and each.count + extra.count(each.name)) for each in book.setup.trains)
    book.setup = replace(book.setup, trains=tuple(trains))
