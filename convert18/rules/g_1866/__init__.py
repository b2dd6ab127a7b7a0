"""1866: there are no stock rounds. Players buy stock turn tokens, which take their turns among the corporations.

Nationals run within their borders, and a corporation may go abroad only where its president holds the national.
"""

from convert18.kit import DiscardTrainStep, DividendStep, IssueStep, RouteStep, Rulebook, TokenStep
from convert18.rules.g_1866 import (
    building,
    finale,
    finance,
    fleet,
    initial_auction,
    nations,
    order,
    revenue,
    setting_up,
    stock,
)

FINGERPRINT = "e5cc064735fc7041"


def rules(book: Rulebook) -> None:
    turn = [
        stock.TokenTurnStep(),
        fleet.FirstTrainStep(),
        finance.ConvertStep(),
        building.BuildStep(),
        TokenStep(),
        RouteStep(),
        DividendStep(),
        DiscardTrainStep(),
        fleet.FinancedTrainStep(),
        fleet.InfrastructureStep(),
        finance.InterestStep(),
        finance.RepayStep(),
        IssueStep(),
        finance.CloseStep(),
    ]
    book.set_round("operating", order.NumberedRound(turn))
    for subject in (setting_up, initial_auction, order, stock, nations, building, revenue, fleet, finance, finale):
        subject.add_to(book)
