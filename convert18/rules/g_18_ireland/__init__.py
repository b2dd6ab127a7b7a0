"""18Ireland: narrow gauge feeds the broad lines, rusted trains return at half their range, and mergers go to a vote."""

from convert18.kit import Rulebook
from convert18.mechanics import shut_out
from convert18.rules.g_18_ireland import earnings, fleet, mergers, privates, stock, track

FINGERPRINT = "3808ba9895c27baf"


def rules(book: Rulebook) -> None:
    privates.private_rules(book)
    stock.stock_rules(book)
    track.track_rules(book)
    earnings.revenue_rules(book)
    earnings.dividend_rules(book)
    fleet.fleet_rules(book)
    fleet.bankruptcy_rules(book)
    mergers.merger_rules(book)
    shut_out.until_someone_builds(book)
