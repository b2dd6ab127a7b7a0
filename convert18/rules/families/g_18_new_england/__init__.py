"""18NewEngland and its Northern States: players start only minors, which merge in pairs or convert into majors."""

from convert18.kit import Rulebook
from convert18.mechanics import shut_out
from convert18.rules.families.g_18_new_england import finance, founding, mergers, operating

__all__ = ["shared_rules"]


def shared_rules(book: Rulebook) -> None:
    founding.founding_rules(book)
    operating.track_rules(book)
    operating.running_rules(book)
    finance.dividend_rules(book)
    finance.share_rules(book)
    finance.insolvency_rules(book)
    mergers.merger_rules(book)
    shut_out.until_someone_builds(book)
